"""Road Rage, as the exchange loop sees it."""

from narrate.content.cast import Member
from narrate.content.records import Stunt
from narrate.engine.loop import Gauge
from narrate.engine.state import Actor, State
from narrate.engine.table import Table
from narrate.rules import common
from narrate.rules.road_rage import closing, combat, gunfire, numbers, rolls, summary

TITLE = "Road Rage"
CHANCES = ("success", "crash")

brief = summary.brief
play_scripted = closing.play_scripted


def in_combat(state: State) -> bool:
    return any(pursuer.gap == 0 for pursuer in state.pursuers)


def play_exchange(table: Table) -> None:
    common.offer_help(table, rolls.roll_to_help)
    if in_combat(table.state):
        combat.fight(table)
    else:
        table.phase("stunt")
        closing.drive(table, common.choose_stunt(table))
        gunfire.exchange_fire(table, (table.state.quarry, *table.state.pursuers))


def standing(state: State, pursuer: Actor) -> list[Gauge]:
    return [Gauge("gap", pursuer.gap, numbers.LOST_AT, unit="m")]


def harm(actor: Actor) -> list[Gauge]:
    car = [Gauge("damage", actor.damage, numbers.crashes_at(actor))] if actor.member.vehicle else []
    return car + ([Gauge("wounds", actor.wounds, numbers.OUT_AT)] if actor.member.named else [])


def carried_over(actor: Actor) -> dict[str, int]:
    """Someone who was put out, and a car that was wrecked, start again one point short of it."""
    keys = {"wounds": min(actor.wounds, numbers.OUT_AT - 1)}
    if actor.member.vehicle:
        worst = numbers.crashes_at(actor) - 1
        keys["damage"] = worst if actor.crashed else min(actor.damage, worst)
    return keys


def stunt_modifiers(table: Table, driver: Actor, stunt: Stunt) -> common.Modifiers:
    if driver is table.state.quarry:
        return closing.plan_run(table, stunt, in_combat(table.state)).check.modifiers
    return closing.stunt_check(table, driver, stunt).modifiers


def skill_label(skill: int) -> str:
    return str(skill)


def figures(member: Member) -> dict[str, int]:
    found: dict[str, int] = {}
    if vehicle := member.vehicle:
        found |= {"Toughness": vehicle.toughness, "Size": vehicle.size, "Speed": vehicle.speed}
    if member.named:
        found["own Toughness"] = member.toughness
    if member.weapon:
        found["weapon damage"] = member.weapon.damage
    return found
