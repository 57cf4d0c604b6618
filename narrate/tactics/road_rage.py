"""What each option is worth in Road Rage: one step of look-ahead, at exact odds.

Worth and risk are rough shares of the whole chase, so that any two options can be compared.
"""

from math import ceil, exp
from typing import cast

from narrate.content.records import Stunt
from narrate.engine.events import Option, Prospect
from narrate.engine.state import Actor
from narrate.engine.table import Decision, Table
from narrate.rules import common, extras
from narrate.rules.road_rage import closing, combat, gunfire, numbers, rolls
from narrate.rules.road_rage.closing import Answer, Run
from narrate.rules.road_rage.rolls import Check
from narrate.tactics import road_rage_odds as odds
from narrate.tactics.prospects import NOTHING, keeping_luck, prospect
from narrate.tactics.road_rage_odds import Throw, remembered

# How much of a threat a sound car is at each gap.
THREAT = {0: 1.0, 10: 0.74, 20: 0.55, 30: 0.38, 40: 0.23, 50: 0.10, 60: 0.0}
PURSUER_WORTH = 0.6
QUARRY_WORTH = 2.3
POINTS_OF_COMFORT = 8
CLOSE_CALL_POINTS = 3
# A point on the next roll, and a point of luck kept for later.
BONUS_WORTH = 0.022
LUCK_WORTH = 0.11

Condition = tuple[int, bool]
"""The damage that would crash a car, and whether its driver still has a close call."""


def appraise(table: Table, decision: Decision) -> list[Prospect]:
    driver = decision.driver
    if decision.kind == "luck":
        keep, spend = (_with_luck(table, decision, lucky) for lucky in (False, True))
        return [keeping_luck(keep, LUCK_WORTH * _health(*_condition(table, driver))), spend]
    return [_option(table, decision, option) for option in decision.options]


def _option(table: Table, decision: Decision, option: Option) -> Prospect:
    driver = decision.driver
    match option.kind:
        case "stunt" | "break-away":
            stunt = table.stunts[option.stunt or ""]
            return _leading(table, closing.plan_run(table, stunt, option.kind == "break-away"))
        case "follow" | "cut-off":
            run = cast(Run, decision.about)
            stunt = table.stunts[option.stunt] if option.stunt else run.stunt
            return _answering(table, driver, run, stunt, False)
        case "hang-back":
            return _hanging_back(driver.gap, driver.rested, _condition(table, driver))
        case "ram":
            return _ramming(table, driver, option, False)
        case gunfire.AT_CAR | gunfire.AT_DRIVER:
            one = decision.kind == "fire"
            shooters = (
                [cast(Actor, decision.about)] if one else numbers.gunners(driver, table.extras)
            )
            return _firing(table, shooters, option)
        case "help":
            return _helping(table, table.state.actors[option.target or ""])
    return NOTHING


def _with_luck(table: Table, decision: Decision, lucky: bool) -> Prospect:
    driver, about = decision.driver, decision.about
    if isinstance(about, Run):
        return _leading(table, about._replace(check=about.check._replace(lucky=lucky)))
    if isinstance(about, Answer):
        return _answering(table, driver, about.run, about.stunt, lucky)
    if isinstance(about, Option):
        return _ramming(table, driver, about, lucky)
    check = cast(Check, about)
    return _catching_up(
        Throw(check.base, check.difficulty, lucky), driver.gap, _condition(table, driver)
    )


def _throw(check: Check) -> Throw:
    return Throw(check.base, check.difficulty, check.lucky)


def _condition(table: Table, driver: Actor) -> Condition:
    left = ceil((numbers.crashes_at(driver) - driver.damage) / rolls.wear(table))
    return left, numbers.has_close_call(driver, table.extras)


@remembered
def _health(left: int, close_call: bool) -> float:
    if left <= 0:
        return _health(1, False) if close_call else 0.0
    return 1 - 0.85 * exp(-(left + close_call * CLOSE_CALL_POINTS) / POINTS_OF_COMFORT)


def _toll(damage: odds.Odds, condition: Condition) -> tuple[float, float]:
    """The health that some damage is expected to cost, and the chance that it ends in a crash."""
    left, close_call = condition
    after = sum(chance * _health(left - amount, close_call) for amount, chance in damage.items())
    wrecked = sum(chance for amount, chance in damage.items() if amount >= left)
    return _health(*condition) - after, 0.0 if close_call else wrecked


@remembered
def _stunt_toll(throw: Throw, quarry: Throw | None, condition: Condition) -> tuple[float, float]:
    return _toll(odds.stunt_damage(throw, quarry), condition)


@remembered
def _pursuit(
    throw: Throw,
    quarry: Throw,
    nerve: int,
    follows: bool,
    gap: int,
    closes: int,
    condition: Condition,
) -> Prospect:
    """A pursuer's stunt against the quarry's."""
    edge = throw.base - throw.difficulty - (quarry.base - quarry.difficulty) - nerve
    chances = odds.contest(edge, throw.lucky, quarry.lucky)
    threat = sum(
        chance * THREAT[numbers.gap_after(gap, lead, closes)]
        for lead, chance in zip((1, 0, -1), chances, strict=True)
    )
    cost, crash = _stunt_toll(throw, quarry if follows else None, condition)
    worth = PURSUER_WORTH * _health(*condition) * (threat - THREAT[gap])
    return prospect(worth, PURSUER_WORTH * threat * cost, odds.success(throw), crash, chances[0])


def _answering(table: Table, pursuer: Actor, run: Run, stunt: Stunt, lucky: bool) -> Prospect:
    base = pursuer.member.skill + common.total(
        numbers.stunt_modifiers(pursuer, stunt, table.extras)
    )
    return _pursuit(
        Throw(base, stunt.difficulty, lucky),
        _throw(run.check),
        run.nerve,
        stunt.id == run.stunt.id,
        pursuer.gap,
        closing.closes_by(run, stunt),
        _condition(table, pursuer),
    )


def _leading(table: Table, run: Run) -> Prospect:
    """The quarry reckons on being followed, since the pursuers' side roads are not dealt yet."""
    throw = _throw(run.check)
    worth = 0.0
    for pursuer in run.rivals:
        theirs = _answering(table, pursuer, run, run.stunt, False)
        worth += (theirs.risk - theirs.worth) * _menace(table, pursuer)
    cost, crash = _stunt_toll(throw, None, _condition(table, table.state.quarry))
    return prospect(worth, QUARRY_WORTH * cost, odds.success(throw), crash)


def _menace(table: Table, pursuer: Actor) -> float:
    """How much the quarry has to fear from a pursuer, where 1 is an equal."""
    edge = pursuer.member.skill - table.state.quarry.member.skill
    return max(0.2, min(1.3, 1 + 0.2 * edge))


@remembered
def _hanging_back(gap: int, rested: bool, condition: Condition) -> Prospect:
    after = THREAT[numbers.gap_after(gap, -1)]
    bonus = 0 if rested or not after else extras.HANG_BACK_BONUS * BONUS_WORTH
    worth = _health(*condition) * (PURSUER_WORTH * (after - THREAT[gap]) + bonus)
    return prospect(worth, crash=0.0, ground=0.0)


@remembered
def _catching_up(throw: Throw, gap: int, condition: Condition) -> Prospect:
    chance = odds.success(throw)
    cost, crash = _toll({odds.WRECK: odds.dramatic(throw), 0: 1 - odds.dramatic(throw)}, condition)
    gain = chance * _health(*condition) * (THREAT[numbers.gap_after(gap, 1)] - THREAT[gap])
    return prospect(PURSUER_WORTH * gain, PURSUER_WORTH * THREAT[gap] * cost, chance, crash, chance)


def _stake(table: Table, driver: Actor) -> float:
    """What a driver's whole health is worth."""
    if driver is table.state.quarry:
        return QUARRY_WORTH
    return PURSUER_WORTH * THREAT[driver.gap] * _menace(table, driver)


@remembered
def _hit_toll(edge: int, lucky: bool, power: int, toughness: int, condition: Condition) -> float:
    return _toll(odds.hit_damage(edge, lucky, power, toughness, None), condition)[0]


@remembered
def _ram_toll(throw: Throw, recoil: int, condition: Condition) -> tuple[float, float]:
    hits, wrecks = odds.success(throw), odds.dramatic(throw)
    damage = {odds.WRECK: wrecks, 0: 1 - wrecks - hits}
    damage[recoil] = damage.get(recoil, 0.0) + hits
    return _toll(damage, condition)


def _ramming(table: Table, driver: Actor, option: Option, lucky: bool) -> Prospect:
    target = table.state.actors[option.target or ""]
    attack = table.attacks[option.attack] if option.attack else None
    check = combat.ram_check(driver, target, attack)
    throw = Throw(check.base, check.difficulty, lucky)
    done = _hit_toll(
        throw.base - throw.difficulty,
        lucky,
        numbers.ram_damage(driver, attack, table.extras),
        numbers.vehicle_of(target.member).toughness,
        _condition(table, target),
    )
    cost, crash = _ram_toll(throw, attack.recoil if attack else 0, _condition(table, driver))
    worth, risk = _stake(table, target) * done, _stake(table, driver) * cost
    return prospect(worth, risk, odds.success(throw), crash)


@remembered
def _wound_toll(edge: int, power: int, toughness: int, named: bool, wounds: int) -> float:
    """The share of a driver that a shot is expected to take. Wounds count most near the end."""
    before = (wounds / numbers.OUT_AT) ** 2
    return sum(
        chance * (min(1.0, (wounds + amount) / numbers.OUT_AT) ** 2 - before)
        for amount, chance in odds.hit_damage(edge, False, power, toughness, named).items()
    )


def _firing(table: Table, shooters: list[Actor], option: Option) -> Prospect:
    target = table.state.actors[option.target or ""]
    member, condition = target.member, _condition(table, target)
    done, all_miss = 0.0, 1.0
    for shooter in shooters:
        check = gunfire.shot_check(shooter, target)
        edge = check.base - check.difficulty
        power = shooter.member.weapon.damage if shooter.member.weapon else 0
        all_miss *= 1 - odds.at_least(-edge, False)
        if option.kind == gunfire.AT_CAR:
            done += _hit_toll(edge, False, power, numbers.vehicle_of(member).toughness, condition)
        else:
            share = _wound_toll(edge, power, member.toughness, member.named, target.wounds)
            done += share * _health(*condition)
    return prospect(_stake(table, target) * done, success=1 - all_miss)


def _helping(table: Table, helper: Actor) -> Prospect:
    """Help is worth its bonus, less the shot that the helper might have had."""
    driver = helper.driver
    chance = odds.success(_throw(rolls.help_check(helper)))
    nearest = min(common.enemies_of(table, driver), key=lambda enemy: enemy.gap)
    beyond = max(nearest.gap, driver.gap) - numbers.GUN_RANGE
    in_range = 1.0 if beyond < 0 else 0.6 if beyond == 0 else 0.3
    shot = Option(gunfire.AT_CAR, target=nearest.id)
    forgone = _firing(table, [helper], shot).worth * in_range if helper.member.weapon else 0.0
    return prospect(chance * extras.HELP_BONUS * BONUS_WORTH - forgone, success=chance)
