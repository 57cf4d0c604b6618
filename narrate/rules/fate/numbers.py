"""FATE as arithmetic. The engine and the AI both call these, so each rule is written once."""

from functools import lru_cache
from typing import cast

from narrate.content.cast import CRASH_MARGIN
from narrate.content.ladder import rung
from narrate.content.records import Stunt
from narrate.engine.dice import FUDGE, Handful, Thrower
from narrate.engine.events import Modifier, Row
from narrate.engine.state import BLANK, ROWS, Actor, Chart
from narrate.rules import extras
from narrate.rules.common import Modifiers, favors, shooters_in
from narrate.rules.road_rage.numbers import IMPAIRED_AT

FOUR_DICE = Handful("four Fudge dice", 4, FUDGE)
X = 7
CHASE_BOXES = (3, 3, 2, 2, 1)
DAMAGE_BOXES = (0, 2, 2, 2, 1)
CLIPPED, HURT, INJURED = 1, 2, 3
# A vehicle that starts damaged has an Injured box for each third of the way to a crash.
THIRDS = 3

TERRAIN = Modifier("the terrain suits", 1)
HELPED = Modifier("a passenger's help", extras.FATE_HELP_BONUS)
LUCK = Modifier("luck", extras.FATE_LUCK)


def fudge(throw: Thrower) -> int:
    return sum(throw(FOUR_DICE))


@lru_cache(maxsize=8192)
def row_for(chart: Chart, boxes: Chart, margin: int) -> Row:
    """A mark that falls on a full row moves up to the next with a free box, as far as the X."""
    index = sum(margin >= row for row in ROWS[1:])
    while index < len(ROWS) - 1 and chart[index] >= boxes[index]:
        index += 1
    return cast(Row, ROWS[index])


def chart_bonus(chart: Chart, has_jump: bool) -> int:
    """Rows 2-4 and 5-6 each count once, and add up. Row 1 counts for the next roll only."""
    return has_jump + bool(chart[2]) + 2 * bool(chart[3])


def pair_modifiers(pursuer: Actor) -> Modifiers:
    own = chart_bonus(pursuer.chart, pursuer.has_jump)
    theirs = chart_bonus(pursuer.quarry_chart, pursuer.quarry_has_jump)
    own_chart = (Modifier("own chart", own),) if own else ()
    return own_chart + ((Modifier("the quarry's chart", -theirs),) if theirs else ())


@lru_cache(maxsize=1024)
def widening(margin: int, cut_off: bool, daring: bool) -> Modifiers:
    """What the extras add to a pursuer's margin, won or lost. Neither changes a tie."""
    modifiers: Modifiers = ()
    if margin and cut_off:
        amount = extras.CUT_OFF_WON if margin > 0 else -extras.CUT_OFF_LOST
        modifiers += (Modifier("cutting off", amount),)
    if margin and daring:
        modifiers += (Modifier("daring", extras.DARING if margin > 0 else -extras.DARING),)
    return modifiers


def is_daring(stunt: Stunt, with_extras: bool) -> bool:
    return with_extras and stunt.difficulty >= extras.DARING_FROM


def person_track(person: Actor) -> Chart:
    start = person.member.wounds
    return _injured(person.person_track, sum(start >= at for at in IMPAIRED_AT) if start else 0)


def vehicle_track(driver: Actor) -> Chart:
    vehicle, start = driver.member.vehicle, driver.member.damage
    boxes = THIRDS * start // (vehicle.toughness + CRASH_MARGIN) if vehicle else 0
    return _injured(driver.vehicle_track, boxes)


def _injured(track: Chart, boxes: int) -> Chart:
    return (*track[:INJURED], track[INJURED] + boxes, *track[INJURED + 1 :]) if boxes else track


def penalties(person: Actor, acting: bool = True) -> Modifiers:
    """Clipped falls on the next action, so it does not count on a roll to defend."""
    modifiers: Modifiers = ()
    if person.person_track is person.vehicle_track is BLANK and not person.wounds + person.damage:
        return modifiers
    for whose, track in (("", person_track(person)), ("vehicle ", vehicle_track(person))):
        if track[CLIPPED] and acting:
            modifiers += (Modifier(f"{whose}Clipped", -1),)
        if track[HURT]:
            modifiers += (Modifier(f"{whose}Hurt", -1),)
        if track[INJURED]:
            modifiers += (Modifier(f"{whose}Injured", -track[INJURED]),)
    return modifiers


def driving_modifiers(driver: Actor) -> Modifiers:
    return penalties(driver) + ((HELPED,) if driver.helped else ())


def terrain(driver: Actor, stunt: Stunt) -> Modifiers:
    return (TERRAIN,) if favors(driver.traits, stunt.suits) and not driver.defensive else ()


def best_shooter(driver: Actor) -> Actor | None:
    """A passenger fires rather than a driver who is no better."""
    shooters = shooters_in(driver)[::-1]
    return max(shooters, key=lambda p: rung(p.member.guns or 0)) if shooters else None


def cover(
    target: Actor, at_vehicle: bool, tight: bool, defensive: bool, with_extras: bool
) -> Modifiers:
    """What counts against a shot at a vehicle, or at someone in it."""
    driver = target.driver
    modifiers = [Modifier("a tight spot", -2) if tight else Modifier("a moving target", -1)]
    if driver.member.vehicle and "two-wheels" not in driver.traits:
        modifiers.append(Modifier("armor", -2 if "armored" in driver.traits else -1))
    if defensive and at_vehicle:
        modifiers.append(Modifier("defensive driving", -1))
    if defensive and with_extras:
        modifiers.append(Modifier("evasion", extras.EVASION))
    return tuple(modifiers)


def range_modifiers(shooter: Actor, near: bool) -> Modifiers:
    weapon = shooter.member.weapon
    return () if near or (weapon and weapon.long_range) else (Modifier("far", -1),)


def defender(target: Actor, at_vehicle: bool) -> tuple[Actor, int]:
    """Who rolls against a shot, and at what rung."""
    driving = rung(target.driver.member.skill)
    guns = target.member.guns
    if not at_vehicle and guns is not None and rung(guns) > driving:
        return target, rung(guns)
    return target.driver, driving
