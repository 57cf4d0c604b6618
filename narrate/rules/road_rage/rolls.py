"""Making a Feng Shui roll, and what follows when a car has had enough."""

from msgspec import Struct

from narrate.engine import events as ev
from narrate.engine.state import DRIVING, Actor
from narrate.engine.table import Table
from narrate.rules import common, extras
from narrate.rules.common import Modifiers, total
from narrate.rules.road_rage import numbers


class Check(Struct):
    """A roll that is about to be made."""

    purpose: str
    skill: int
    modifiers: Modifiers
    difficulty: int
    lucky: bool = False
    base: int = 0

    def __post_init__(self) -> None:
        self.base = self.skill + total(self.modifiers)


def roll(table: Table, roller: Actor, check: Check) -> ev.Roll:
    purpose, skill, modifiers, difficulty = (
        check.purpose,
        check.skill,
        check.modifiers,
        check.difficulty,
    )
    faces: list[int] = []
    throw = table.thrower(roller, purpose, faces)
    boxcars = False
    while (dice := numbers.swing(throw)) is None:
        boxcars = True
    if check.lucky:
        (fortune,) = table.thrower(roller, "fortune", [])(numbers.FORTUNE)
        modifiers += (ev.Modifier("luck", fortune),)
    result = skill + dice + total(modifiers)
    dramatic = purpose in DRIVING and numbers.is_dramatic(result, difficulty, boxcars)
    event = ev.Roll(
        table.exchange,
        roller.id,
        purpose,
        skill,
        dice,
        result,
        modifiers,
        tuple(faces),
        difficulty,
        boxcars,
        dramatic,
    )
    table.emit(event)
    return event


def outcome_of(event: ev.Roll) -> int:
    return event.result - (event.difficulty or 0)


def help_check(helper: Actor) -> Check:
    modifiers = numbers.personal_modifiers(helper)
    return Check("help", helper.member.skill, modifiers, extras.HELP_DIFFICULTY)


def roll_to_help(table: Table, helper: Actor) -> bool:
    return outcome_of(roll(table, helper, help_check(helper))) >= 0


def damage_car(table: Table, driver: Actor, amount: int, cause: ev.Cause, reason: str) -> None:
    if amount:
        times = wear(table)
        reason += f"; times {times} for wear" if times > 1 else ""
        table.emit(ev.Damage(table.exchange, driver.id, "vehicle", amount * times, cause, reason))


def wear(table: Table) -> int:
    scripted = table.exchange <= len(table.setup.scenario.script)
    return numbers.wear(table.exchange, table.extras and not scripted)


def hit_reason(outcome: int, weapon: str, power: int, toughness: int) -> str:
    return f"Outcome {outcome} + {weapon} {power} − Toughness {toughness}"


def is_wrecked(driver: Actor) -> bool:
    return driver.damage >= numbers.crashes_at(driver)


def crash(table: Table, driver: Actor, outcome: int, cause: ev.Cause, with_extras: bool) -> None:
    """`outcome` is that of the roll that caused it."""
    if numbers.has_close_call(driver, with_extras):
        table.emit(ev.CloseCall(table.exchange, driver.id, numbers.crashes_at(driver) - 1))
        return
    table.emit(ev.Crash(table.exchange, driver.id, cause))
    for person in driver.occupants:
        wounds = numbers.crash_wounds(outcome, person.member.toughness)
        if person.member.named and wounds:
            reason = f"Outcome {abs(outcome)} − Toughness {person.member.toughness}"
            table.emit(ev.Damage(table.exchange, person.id, "person", wounds, "crash", reason))
            drop_if_spent(table, person)


def drop_if_spent(table: Table, person: Actor) -> None:
    if person.wounds >= numbers.OUT_AT and not person.down:
        table.emit(ev.Out(table.exchange, person.id, "down"))


def move(table: Table, pursuer: Actor, gap: int) -> None:
    change: ev.Change = "held" if gap == pursuer.gap else "gained" if gap < pursuer.gap else "lost"
    table.emit(ev.Gap(table.exchange, pursuer.id, gap))
    table.emit(ev.Ground(table.exchange, pursuer.id, change, numbers.range_at(gap)))


def check_end(table: Table, with_extras: bool) -> None:
    quarry, pursuers = table.state.quarry, table.state.pursuers
    common.check_end(
        table,
        may_walk_away=with_extras
        and quarry.crashed
        and not quarry.down
        and all(pursuer.gap > extras.WALK_AWAY_METERS for pursuer in pursuers),
    )
