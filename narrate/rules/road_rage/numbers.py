"""Road Rage as arithmetic. The engine and the AI both call these, so each rule is written once."""

from bisect import bisect
from functools import lru_cache

from narrate.content.cast import CRASH_MARGIN, GAP_STEP, Member
from narrate.content.records import Attack, Stunt, Vehicle
from narrate.engine.dice import D6, Handful, Thrower
from narrate.engine.events import Modifier, Range
from narrate.engine.state import Actor
from narrate.rules import extras
from narrate.rules.common import Modifiers, favors, shooters_in

CAR_LENGTH = GAP_STEP
LOST_AT = 60
GUN_RANGE = 20
CLOSING_DIFFICULTY = 10
SHOTS_AN_ACTION = 3
DROPS_UNNAMED = 5
IMPAIRED_AT = (25, 30)
OUT_AT = 35
HEAVY_FROM = 4

PAIR = Handful("the plus die, then the minus die", 2, D6)
PLUS_AGAIN = Handful("the plus die again, for its six", 1, D6)
MINUS_AGAIN = Handful("the minus die again, for its six", 1, D6)
FORTUNE = Handful("the Fortune die", 1, D6)
INITIATIVE = Handful("one die", 1, D6)

SUITED = Modifier("suits the vehicle", extras.FIT)
HINDERED = Modifier("hinders the vehicle", -extras.FIT)
RESTED = Modifier("hung back", extras.HANG_BACK_BONUS)
HELPED = Modifier("a passenger's help", extras.HELP_BONUS)
BREAKING_AWAY = Modifier("breaking away", extras.BREAK_AWAY_BONUS)
AT_THE_WHEEL = Modifier("firing while driving", extras.FIRING_WHILE_DRIVING)


def swing(throw: Thrower) -> int | None:
    """One die less another, with each six rolled again. Boxcars give None: throw afresh."""
    plus, minus = throw(PAIR)
    if plus == minus == 6:
        return None
    if plus == 6:
        plus += _rolled_again(throw, PLUS_AGAIN)
    elif minus == 6:
        minus += _rolled_again(throw, MINUS_AGAIN)
    return plus - minus


def _rolled_again(throw: Thrower, die: Handful) -> int:
    (face,) = throw(die)
    return face + _rolled_again(throw, die) if face == 6 else face


def is_dramatic(result: int, difficulty: int, boxcars: bool) -> bool:
    return result < difficulty and (boxcars or result < 0)


def failure_damage(result: int, difficulty: int, quarry_result: int | None = None) -> int:
    """A follower is measured against the quarry when the quarry failed too."""
    if result >= difficulty:
        return 0
    mark = difficulty if quarry_result is None else min(difficulty, quarry_result)
    return max(1, mark - result)


def nerve(stunt: Stunt) -> int:
    return stunt.difficulty - extras.NERVE_FROM


def gap_after(gap: int, lead: int, closes: int = CAR_LENGTH) -> int:
    """`lead` is the pursuer's Outcome less the quarry's. A tie holds the gap."""
    if lead == 0:
        return gap
    return max(0, gap - closes) if lead > 0 else min(LOST_AT, gap + CAR_LENGTH)


def range_at(gap: int) -> Range:
    if gap <= GUN_RANGE:
        return "close" if gap else "alongside"
    return "fading" if gap >= LOST_AT - CAR_LENGTH else "distant"


def hit_damage(outcome: int, weapon_damage: int, toughness: int) -> int:
    return max(0, outcome + weapon_damage - toughness) if outcome >= 0 else 0


def shot_wounds(outcome: int, weapon_damage: int, toughness: int, named: bool) -> int:
    """An unnamed person is either dropped outright or unharmed."""
    if named:
        return hit_damage(outcome, weapon_damage, toughness)
    return OUT_AT if outcome >= DROPS_UNNAMED else 0


def crash_wounds(outcome: int, toughness: int) -> int:
    return max(0, abs(outcome) - toughness)


def vehicle_of(member: Member) -> Vehicle:
    assert member.vehicle, "Road Rage is refused on foot."
    return member.vehicle


def crashes_at(driver: Actor) -> int:
    return vehicle_of(driver.member).toughness + CRASH_MARGIN


def wear(exchange: int, with_extras: bool) -> int:
    """What damage to a car is multiplied by. Without this, a duel of equals drags on."""
    return 1 + bisect(extras.WEAR_FROM, exchange) if with_extras else 1


def has_close_call(driver: Actor, with_extras: bool) -> bool:
    return with_extras and driver.member.named and not driver.had_close_call


def ram_damage(driver: Actor, attack: Attack | None, with_extras: bool) -> int:
    size = vehicle_of(driver.member).size
    return size - with_extras * extras.RAM_SIZE_LESS + (attack.damage if attack else 0)


def impairment(person: Actor) -> int:
    return -bisect(IMPAIRED_AT, person.wounds)


def personal_modifiers(person: Actor) -> Modifiers:
    return (Modifier("wounds", impairment(person)),) if person.wounds >= IMPAIRED_AT[0] else ()


def driving_modifiers(driver: Actor) -> Modifiers:
    modifiers = personal_modifiers(driver) if driver.wounds else ()
    return (*modifiers, HELPED) if driver.helped else modifiers


def readiness(driver: Actor) -> Modifiers:
    """What a driver brings to any stunt."""
    return driving_modifiers(driver) + ((RESTED,) if driver.rested else ())


@lru_cache(maxsize=1024)
def fit(traits: tuple[str, ...], suits: tuple[str, ...], hinders: tuple[str, ...]) -> Modifiers:
    return (SUITED,) * favors(traits, suits) + (HINDERED,) * favors(traits, hinders)


def stunt_modifiers(driver: Actor, stunt: Stunt, with_extras: bool) -> Modifiers:
    return readiness(driver) + (
        fit(driver.traits, stunt.suits, stunt.hinders) if with_extras else ()
    )


def ram_modifiers(driver: Actor, attack: Attack | None) -> Modifiers:
    trade = (Modifier(attack.name, attack.accuracy),) if attack and attack.accuracy else ()
    return driving_modifiers(driver) + trade


def shot_modifiers(shooter: Actor) -> Modifiers:
    return personal_modifiers(shooter) + ((AT_THE_WHEEL,) if shooter.driver is shooter else ())


def gunners(driver: Actor, with_extras: bool) -> list[Actor]:
    return [shooter for shooter in shooters_in(driver) if with_extras or shooter is not driver]


def ram_dodge(driver: Actor) -> int:
    return driver.member.skill + impairment(driver)


def fire_dodge(driver: Actor) -> int:
    covering = [(p.member.guns or 0) + impairment(p) for p in gunners(driver, with_extras=False)]
    return max([ram_dodge(driver), *covering])
