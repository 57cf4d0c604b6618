"""Making a FATE roll."""

from narrate.content.ladder import rung
from narrate.engine import events as ev
from narrate.engine.state import Actor
from narrate.engine.table import Table
from narrate.rules import extras
from narrate.rules.common import Modifiers, total
from narrate.rules.fate import numbers

Thrown = tuple[int, tuple[int, ...]]


def throw(table: Table, roller: Actor, purpose: str) -> Thrown:
    faces: list[int] = []
    return numbers.fudge(table.thrower(roller, purpose, faces)), tuple(faces)


def roll(
    table: Table,
    roller: Actor,
    purpose: str,
    skill: int,
    modifiers: Modifiers,
    thrown: Thrown | None = None,
    difficulty: int | None = None,
) -> int:
    dice, faces = thrown or throw(table, roller, purpose)
    result = skill + dice + total(modifiers)
    table.emit(
        ev.Roll(
            table.exchange, roller.id, purpose, skill, dice, result, modifiers, faces, difficulty
        )
    )
    return result


def roll_to_help(table: Table, helper: Actor) -> bool:
    skill, needed = rung(helper.member.skill), extras.FATE_HELP_DIFFICULTY
    return roll(table, helper, "help", skill, numbers.penalties(helper), None, needed) >= needed
