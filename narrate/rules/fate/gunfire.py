"""Gunfire, and the damage track that vehicles and people share."""

from typing import NamedTuple

from narrate.content.ladder import rung
from narrate.engine import events as ev
from narrate.engine.events import Option
from narrate.engine.state import Actor, Chart
from narrate.engine.table import Decision, Table
from narrate.rules import common
from narrate.rules.common import Modifiers
from narrate.rules.fate import numbers, rolls
from narrate.rules.fate.driving import Courses

AT_VEHICLE = "fire-at-vehicle"
AT_PERSON = "fire-at-person"
HEAVY_FROM = 5


class Shot(NamedTuple):
    shooter: Actor
    target: Actor
    at_vehicle: bool
    skill: int
    modifiers: Modifiers
    defender: Actor
    defense: int
    defense_modifiers: Modifiers

    @property
    def track(self) -> Chart:
        return (numbers.vehicle_track if self.at_vehicle else numbers.person_track)(self.target)


def aim(
    table: Table, shooter: Actor, target: Actor, at_vehicle: bool, tight: bool, defensive: bool
) -> Shot:
    pursuer = target.driver if shooter.driver is table.state.quarry else shooter.driver
    modifiers = (
        numbers.penalties(shooter)
        + numbers.cover(target, at_vehicle, tight, defensive, table.extras)
        + numbers.range_modifiers(shooter, near=pursuer.range in ("alongside", "close"))
    )
    defender, defense = numbers.defender(target, at_vehicle)
    return Shot(
        *(shooter, target, at_vehicle, rung(shooter.member.guns or 0), modifiers),
        *(defender, defense, numbers.penalties(defender, acting=False)),
    )


def targets_in(enemy: Actor) -> list[tuple[Actor, bool]]:
    """Each thing to shoot at, and whether it is the vehicle."""
    vehicle = [(enemy, True)] if enemy.member.vehicle else []
    return vehicle + [(person, False) for person in enemy.occupants if not person.out]


def exchange_fire(table: Table, courses: Courses) -> None:
    """Each vehicle attacks at most once, and all at the same time."""
    drivers = (table.state.quarry, *table.state.pursuers)
    shooters = list(filter(None, map(numbers.best_shooter, drivers)))
    if not shooters:
        return
    table.phase("fire")
    shots = []
    for shooter in shooters:
        offered = {
            Option(AT_VEHICLE if at_vehicle else AT_PERSON, target=target.id): aim(
                table, shooter, target, at_vehicle, courses[enemy].tight, enemy.defensive
            )
            for enemy in common.enemies_of(table, shooter.driver)
            for target, at_vehicle in targets_in(enemy)
        }
        options = (*offered, common.HOLD_FIRE)
        picked = table.ask(Decision("fire", shooter.driver, options, None, offered))
        shots += [offered[picked]] if picked in offered else []
    margins = [_roll(table, shot) for shot in shots]
    taken_out: dict[tuple[Actor, bool], None] = {}
    for shot, margin in zip(shots, margins, strict=True):
        if _land(table, shot, margin) == numbers.X:
            taken_out[shot.target, shot.at_vehicle] = None
    for target, at_vehicle in taken_out:
        if at_vehicle:
            table.emit(ev.Crash(table.exchange, target.id, "shot"))
        else:
            table.emit(ev.Out(table.exchange, target.id, "down"))
    common.check_end(table)


def _roll(table: Table, shot: Shot) -> int:
    own = rolls.roll(table, shot.shooter, "attack", shot.skill, shot.modifiers)
    theirs = rolls.roll(table, shot.defender, "defense", shot.defense, shot.defense_modifiers)
    table.emit(
        ev.Contest(table.exchange, shot.shooter.id, shot.defender.id, own, theirs, own - theirs)
    )
    return own - theirs


def row_hit(track: Chart, margin: int) -> ev.Row | None:
    return numbers.row_for(track, numbers.DAMAGE_BOXES, margin) if margin >= 1 else None


def _land(table: Table, shot: Shot, margin: int) -> ev.Row | None:
    row = row_hit(shot.track, margin)
    struck: ev.Aim = "vehicle" if shot.at_vehicle else "person"
    result: ev.Blow = "miss" if row is None else "heavy" if row >= HEAVY_FROM else "light"
    common.record_shot(table, shot.shooter, shot.target, struck, result)
    if row is not None and not shot.track[-1]:
        table.emit(ev.Mark(table.exchange, shot.target.id, shot.shooter.id, struck, row, margin))
    return row
