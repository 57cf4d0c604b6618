"""What things are worth in Road Rage: one step of look-ahead, at exact odds.

Worth and risk are rough shares of the whole chase, so that any two options can be compared.
Every function takes plain numbers, so each answer is worked out once.
"""

from math import exp

from narrate.engine.events import Prospect
from narrate.rules import extras
from narrate.rules.common import total
from narrate.rules.road_rage import numbers
from narrate.tactics import road_rage_odds as odds
from narrate.tactics.prospects import prospect, remembered
from narrate.tactics.road_rage_odds import Throw

# How much of a threat a sound car is at each gap.
THREAT = {0: 1.0, 10: 0.74, 20: 0.55, 30: 0.38, 40: 0.23, 50: 0.10, 60: 0.0}
PURSUER = 0.6
QUARRY = 2.3
POINTS_OF_COMFORT = 8
CLOSE_CALL_POINTS = 3
# A point on the next roll, and a point of luck kept for later.
BONUS = 0.022
LUCK = 0.11

Condition = tuple[int, bool]
"""The damage that would crash a car, and whether its driver still has a close call."""


@remembered
def menace(edge: int) -> float:
    """How much the quarry has to fear from a pursuer with an edge in skill. An equal is 1."""
    return max(0.2, min(1.3, 1 + 0.2 * edge))


@remembered
def fit(traits: tuple[str, ...], suits: tuple[str, ...], hinders: tuple[str, ...]) -> int:
    return total(numbers.fit(traits, suits, hinders))


@remembered
def health(left: int, close_call: bool) -> float:
    if left <= 0:
        return health(1, False) if close_call else 0.0
    return 1 - 0.85 * exp(-(left + close_call * CLOSE_CALL_POINTS) / POINTS_OF_COMFORT)


def _toll(damage: odds.Odds, condition: Condition) -> tuple[float, float]:
    """The health that some damage is expected to cost, and the chance that it wrecks the car."""
    left, close_call = condition
    after = wrecked = 0.0
    for amount, chance in damage.items():
        if amount < left:
            after += chance * health(left - amount, close_call)
        else:
            wrecked += chance
    return health(left, close_call) - after - wrecked * health(0, close_call), wrecked


@remembered
def stunt_toll(throw: Throw, quarry: Throw | None, condition: Condition) -> tuple[float, float]:
    return _toll(odds.stunt_damage(throw, quarry), condition)


@remembered
def hit_toll(edge: int, lucky: bool, power: int, toughness: int, condition: Condition) -> float:
    return _toll(odds.hit_damage(edge, lucky, power, toughness, None), condition)[0]


@remembered
def wound_toll(edge: int, power: int, toughness: int, named: bool, wounds: int) -> float:
    """The share of a driver that a shot is expected to take. Wounds count most near the end."""
    before = (wounds / numbers.OUT_AT) ** 2
    return sum(
        chance * (min(1.0, (wounds + amount) / numbers.OUT_AT) ** 2 - before)
        for amount, chance in odds.hit_damage(edge, False, power, toughness, named).items()
    )


@remembered
def _threat_after(
    throw: Throw, quarry: Throw, nerve: int, gap: int, closes: int
) -> tuple[float, float, float]:
    """A pursuer's expected threat, and its chances of gaining and of losing ground."""
    (base, difficulty, lucky), (their_base, their_difficulty, their_luck) = throw, quarry
    edge = base - difficulty - (their_base - their_difficulty) - nerve
    gains, holds, loses = odds.contest(edge, lucky, their_luck)
    near, same, far = (THREAT[numbers.gap_after(gap, lead, closes)] for lead in (1, 0, -1))
    return gains * near + holds * same + loses * far, gains, loses


def _stakes(threat: float, gap: int, cost: float, condition: Condition) -> tuple[float, float]:
    return PURSUER * health(*condition) * (threat - THREAT[gap]), PURSUER * threat * cost


@remembered
def pursuit(
    throw: Throw,
    quarry: Throw,
    nerve: int,
    follows: bool,
    gap: int,
    closes: int,
    condition: Condition,
) -> Prospect:
    """A pursuer's stunt against the quarry's."""
    threat, gains, _ = _threat_after(throw, quarry, nerve, gap, closes)
    cost, crash = stunt_toll(throw, quarry if follows else None, condition)
    worth, risk = _stakes(threat, gap, cost, condition)
    return prospect(worth, risk, odds.success(throw), crash, gains, condition[1])


@remembered
def followed(
    base: int, quarry: Throw, nerve: int, gap: int, condition: Condition
) -> tuple[float, float]:
    """What following the quarry is expected to cost a pursuer, and its chance of losing ground."""
    throw = (base, quarry[1], False)
    threat, _, loses = _threat_after(throw, quarry, nerve, gap, numbers.CAR_LENGTH)
    worth, risk = _stakes(threat, gap, stunt_toll(throw, quarry, condition)[0], condition)
    return risk - worth, loses


@remembered
def hanging_back(gap: int, rested: bool, condition: Condition) -> Prospect:
    after = THREAT[numbers.gap_after(gap, -1)]
    bonus = 0 if rested or not after else extras.HANG_BACK_BONUS * BONUS
    return prospect(
        health(*condition) * (PURSUER * (after - THREAT[gap]) + bonus), crash=0.0, ground=0.0
    )


@remembered
def _driving_toll(throw: Throw, recoil: int, condition: Condition) -> tuple[float, float]:
    """For a roll that only hurts by a dramatic failure, or by the recoil from a success."""
    succeeds, wrecks = odds.success(throw), odds.dramatic(throw)
    damage = {odds.WRECK: wrecks, 0: 1 - wrecks - succeeds}
    damage[recoil] = damage.get(recoil, 0.0) + succeeds
    return _toll(damage, condition)


@remembered
def catching_up(throw: Throw, gap: int, condition: Condition) -> Prospect:
    chance = odds.success(throw)
    cost, crash = _driving_toll(throw, 0, condition)
    threat = chance * THREAT[numbers.gap_after(gap, 1)] + (1 - chance) * THREAT[gap]
    return prospect(*_stakes(threat, gap, cost, condition), chance, crash, chance, condition[1])


@remembered
def ramming(
    throw: Throw,
    power: int,
    toughness: int,
    recoil: int,
    own: tuple[Condition, float],
    target: tuple[Condition, float],
) -> Prospect:
    """Each car is given by its condition and what its whole health is worth."""
    base, difficulty, lucky = throw
    done = hit_toll(base - difficulty, lucky, power, toughness, target[0])
    cost, crash = _driving_toll(throw, recoil, own[0])
    return prospect(target[1] * done, own[1] * cost, odds.success(throw), crash, spared=own[0][1])
