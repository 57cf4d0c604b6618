"""Guns and Blast, at a car or at its driver."""

from collections.abc import Iterable, Sequence

from narrate.engine import events as ev
from narrate.engine.events import Option
from narrate.engine.state import Actor
from narrate.engine.table import Decision, Table
from narrate.rules import common
from narrate.rules.road_rage import numbers, rolls
from narrate.rules.road_rage.rolls import Check, outcome_of

AT_CAR = "fire-at-vehicle"
AT_DRIVER = "fire-at-person"
HEAVY_HIT = 7


def fire_options(table: Table, driver: Actor) -> list[Option]:
    if not numbers.gunners(driver, table.extras):
        return []
    return [
        Option(aim, target=enemy.id)
        for enemy in common.enemies_of(table, driver)
        if max(enemy.gap, driver.gap) <= numbers.GUN_RANGE
        for aim in (AT_CAR, AT_DRIVER)
    ]


def shot_check(shooter: Actor, target: Actor) -> Check:
    modifiers = numbers.shot_modifiers(shooter)
    return Check("attack", shooter.member.guns or 0, modifiers, numbers.fire_dodge(target))


def exchange_fire(table: Table, drivers: Iterable[Actor]) -> None:
    offers = [(driver, fire_options(table, driver)) for driver in drivers if not driver.out]
    if any(options for _, options in offers):
        table.phase("fire")
        orders = [
            (
                shooter,
                table.ask(Decision("fire", driver, (*options, common.HOLD_FIRE), None, shooter)),
            )
            for driver, options in offers
            if options
            for shooter in numbers.gunners(driver, table.extras)
        ]
        volley(table, orders)


def volley(table: Table, orders: Sequence[tuple[Actor, Option]]) -> None:
    """Everyone fires at once, so no shot is lost to another."""
    shots = []
    for shooter, order in orders:
        if order.target:
            target = table.state.actors[order.target]
            roll = rolls.roll(table, shooter, shot_check(shooter, target))
            shots.append((shooter, target, order.kind == AT_CAR, outcome_of(roll)))
    wrecked: dict[Actor, int] = {}
    for shooter, target, at_car, outcome in shots:
        member = target.member
        power = shooter.member.weapon.damage if shooter.member.weapon else 0
        aim: ev.Aim = "vehicle" if at_car else "person"
        toughness = numbers.vehicle_of(member).toughness if at_car else member.toughness
        reason = rolls.hit_reason(outcome, "weapon", power, toughness)
        if at_car:
            amount = numbers.hit_damage(outcome, power, toughness)
        else:
            amount = numbers.shot_wounds(outcome, power, toughness, member.named)
            reason = reason if member.named else f"Outcome {outcome} drops an unnamed person"
        common.record_shot(table, shooter, target, aim, blow(outcome, amount, HEAVY_HIT))
        if at_car:
            rolls.damage_car(table, target, amount, "shot", reason)
        elif amount:
            table.emit(ev.Damage(table.exchange, target.id, aim, amount, "shot", reason))
        if rolls.is_wrecked(target):
            wrecked.setdefault(target, outcome)
    for _, target, _, _ in shots:
        rolls.drop_if_spent(table, target)
    for target, outcome in wrecked.items():
        rolls.crash(table, target, outcome, "shot", table.extras and not target.down)
    rolls.check_end(table, table.extras)


def blow(outcome: int, amount: int, heavy_from: int) -> ev.Blow:
    if not amount:
        return "miss" if outcome < 0 else "harmless"
    return "heavy" if amount >= heavy_from else "light"
