"""FATE, as the exchange loop sees it."""

from math import ceil

from narrate.content.cast import CRASH_MARGIN, Member
from narrate.content.ladder import rung_name
from narrate.content.records import Stunt
from narrate.engine.loop import Gauge
from narrate.engine.state import Actor, Chart, State
from narrate.engine.table import Table
from narrate.rules import common
from narrate.rules.fate import driving, gunfire, numbers, rolls, summary
from narrate.rules.road_rage.numbers import IMPAIRED_AT

TITLE = "FATE"
CHANCES = ("win", "out")

brief = summary.brief
play_scripted = driving.play_scripted
skill_label = rung_name


def in_combat(state: State) -> bool:
    return False


def play_exchange(table: Table) -> None:
    common.offer_help(table, rolls.roll_to_help)
    gunfire.exchange_fire(table, driving.drive(table))


def _gauge(name: str, chart: Chart, boxes: Chart) -> Gauge:
    rows = tuple((marks, size) for marks, size in zip(chart, boxes, strict=True) if size)
    return Gauge(name, sum(chart), sum(boxes), rows)


def standing(state: State, pursuer: Actor) -> list[Gauge]:
    return [
        _gauge("chart", pursuer.chart, numbers.CHASE_BOXES),
        _gauge("quarry's chart", pursuer.quarry_chart, numbers.CHASE_BOXES),
    ]


def harm(actor: Actor) -> list[Gauge]:
    person = _gauge("wounds", numbers.person_track(actor), numbers.DAMAGE_BOXES)
    vehicle = _gauge("damage", numbers.vehicle_track(actor), numbers.DAMAGE_BOXES)
    return [vehicle, person] if actor.member.vehicle else [person]


def carried_over(actor: Actor) -> dict[str, int]:
    """Only Injured outlasts a chase. Whatever was taken out starts with both of its boxes."""
    member, most = actor.member, numbers.DAMAGE_BOXES[numbers.INJURED]
    boxes = most if actor.down else numbers.person_track(actor)[numbers.INJURED]
    keys = {"wounds": max(member.wounds, (0, *IMPAIRED_AT)[boxes])}
    if member.vehicle:
        boxes = most if actor.crashed else numbers.vehicle_track(actor)[numbers.INJURED]
        third = (member.vehicle.toughness + CRASH_MARGIN) / numbers.THIRDS
        keys["damage"] = max(member.damage, ceil(round(boxes * third, 6)))
    return keys


def stunt_modifiers(table: Table, driver: Actor, stunt: Stunt) -> common.Modifiers:
    return numbers.driving_modifiers(driver) + numbers.terrain(driver, stunt)


def figures(member: Member) -> dict[str, int]:
    return {}
