"""Combat at 0 m: initiative, shots and rams."""

from functools import lru_cache

from narrate.content.cast import body_of
from narrate.content.library import Library
from narrate.content.records import Attack
from narrate.engine import events as ev
from narrate.engine import route
from narrate.engine.events import Option
from narrate.engine.state import Actor
from narrate.engine.table import Decision, Table
from narrate.rules import common, extras
from narrate.rules.road_rage import closing, gunfire, numbers, rolls
from narrate.rules.road_rage.rolls import Check, outcome_of


def fight(table: Table) -> None:
    state = table.state
    quarry = state.quarry
    closers = [pursuer for pursuer in state.pursuers if pursuer.gap]
    table.phase("initiative")
    fighters = [driver for driver in (quarry, *state.pursuers) if not driver.gap]
    shots = {driver: _initiative(table, driver) for driver in fighters}
    ways_out = route.deal_to_quarry(table)
    while len(shots) > 1:
        # The first of equals wins, which is the quarry and then the listed order.
        driver = max(shots, key=shots.__getitem__)
        if shots[driver] <= 0:
            break
        options = _ram_options(table, driver) + gunfire.fire_options(table, driver)
        if driver is quarry:
            options += [Option("break-away", id) for id in ways_out]
        picked = table.ask(Decision("action", driver, tuple(options), None, shots[driver]))
        shots[driver] -= numbers.SHOTS_AN_ACTION
        _act(table, driver, picked)
        if picked.stunt:
            ways_out = ()
        shots = {car: shot for car, shot in shots.items() if not car.out and not car.gap}
    if closers := [pursuer for pursuer in closers if not pursuer.out]:
        closing.catch_up(table, closers)
        gunfire.exchange_fire(table, closers)


def _initiative(table: Table, driver: Actor) -> int:
    speed = numbers.vehicle_of(driver.member).speed
    (die,) = table.thrower(driver, "initiative", [])(numbers.INITIATIVE)
    table.emit(
        ev.Roll(table.exchange, driver.id, "initiative", speed, die, speed + die, (), (die,))
    )
    return speed + die


def _act(table: Table, driver: Actor, picked: Option) -> None:
    if picked.stunt:
        table.phase("stunt")
        stunt = common.take_stunt(table, driver, table.stunts[picked.stunt])
        closing.drive(table, stunt, breaking_away=True)
    elif picked.kind == "ram":
        table.phase("ram")
        _ram(table, driver, picked)
    else:
        table.phase("fire")
        gunfire.volley(table, [(p, picked) for p in numbers.gunners(driver, table.extras)])


def _body(driver: Actor) -> str:
    return body_of(numbers.vehicle_of(driver.member))


@lru_cache(maxsize=64)
def _usable(library: Library, side: str, body: str, against: frozenset[str]) -> list[str]:
    return [
        id
        for id, attack in library.attacks.items()
        if attack.by in ("anyone", side)
        and attack.using in ("anything", body)
        and (attack.against == "anything" or attack.against in against)
    ]


def _ram_options(table: Table, driver: Actor) -> list[Option]:
    targets = {e.id: _body(e) for e in common.enemies_of(table, driver) if not e.gap}
    dealt: tuple[str, ...] = ()
    if table.extras:
        side = "quarry" if driver is table.state.quarry else "pursuer"
        usable = _usable(table.setup.library, side, _body(driver), frozenset(targets.values()))
        dealt = table.deal(driver, table.draws("attacks").sample(usable, extras.ATTACK_DEAL))
    options = []
    for target, body in targets.items():
        fitting = [id for id in dealt if table.attacks[id].against in ("anything", body)]
        rams = [Option("ram", None, id, target) for id in fitting]
        options += rams or [Option("ram", target=target)]
    return options


def ram_check(driver: Actor, target: Actor, attack: Attack | None) -> Check:
    modifiers = numbers.ram_modifiers(driver, attack)
    return Check("ram", driver.member.skill, modifiers, numbers.ram_dodge(target))


def _ram(table: Table, driver: Actor, picked: Option) -> None:
    target = table.state.actors[picked.target or ""]
    attack = table.attacks[picked.attack] if picked.attack else None
    check = ram_check(driver, target, attack)
    check.lucky = common.offer_luck(table, driver, picked)
    roll = rolls.roll(table, driver, check)
    outcome = outcome_of(roll)
    power = numbers.ram_damage(driver, attack, table.extras)
    toughness = numbers.vehicle_of(target.member).toughness
    amount = numbers.hit_damage(outcome, power, toughness)
    result = gunfire.blow(outcome, amount * rolls.wear(table), numbers.HEAVY_FROM)
    table.emit(
        ev.Strike(table.exchange, driver.id, target.id, "ram", "vehicle", result, picked.attack)
    )
    rolls.damage_car(
        table, target, amount, "rammed", rolls.hit_reason(outcome, "ram", power, toughness)
    )
    if attack and outcome >= 0:
        rolls.damage_car(table, driver, attack.recoil, "botched", f"the price of {attack.name}")
    if rolls.is_wrecked(target):
        rolls.crash(table, target, outcome, "rammed", table.extras)
    elif result == "heavy":
        route.risk_collateral(table, target)
    if roll.dramatic or rolls.is_wrecked(driver):
        rolls.crash(table, driver, outcome, "botched", table.extras)
    elif result == "miss":
        route.risk_collateral(table, driver)
    rolls.check_end(table, table.extras)
