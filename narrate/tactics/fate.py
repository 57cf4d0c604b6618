"""Weighing a FATE decision: reading the table, and pricing each option from what is on it."""

from collections.abc import Mapping
from typing import cast

from narrate.content.ladder import rung
from narrate.content.records import Stunt
from narrate.engine.events import Option, Prospect
from narrate.engine.state import Actor
from narrate.engine.table import Decision, Table
from narrate.rules import common, extras
from narrate.rules.common import total
from narrate.rules.fate import driving, gunfire, numbers
from narrate.rules.fate.driving import Pairing
from narrate.rules.fate.gunfire import Shot
from narrate.tactics import fate_worth as worth
from narrate.tactics.fate_worth import Standing
from narrate.tactics.prospects import NOTHING, keeping_luck, prospect


def _lasting(driver: Actor) -> int:
    return rung(driver.member.skill) + total(numbers.penalties(driver, acting=False))


def _base(driver: Actor) -> int:
    return rung(driver.member.skill) + total(numbers.driving_modifiers(driver))


class Duel:
    """One pursuer against the quarry, before the stunts are counted."""

    def __init__(self, quarry: Actor, pursuer: Actor) -> None:
        self.pursuer = pursuer
        edge = _lasting(pursuer) - _lasting(quarry)
        self.standing = Standing(pursuer.chart, pursuer.quarry_chart, edge)
        self.lead = _base(pursuer) - _base(quarry) + total(numbers.pair_modifiers(pursuer))

    def pairing(self, table: Table, lead: Stunt, stunt: Stunt, shift: int = 0) -> Pairing:
        own = len(numbers.terrain(self.pursuer, stunt))
        theirs = len(numbers.terrain(table.state.quarry, lead))
        daring = numbers.is_daring(stunt, table.extras)
        return Pairing(self.lead + own - theirs + shift, stunt.id != lead.id, daring)


def appraise(table: Table, decision: Decision) -> list[Prospect]:
    state, driver, options = table.state, decision.driver, decision.options
    if decision.kind == "fire":
        shots = cast(Mapping[Option, Shot], decision.about)
        return [_firing(table, shots[option]) if option in shots else NOTHING for option in options]
    if decision.kind == "help":
        return [_helping(table, state.actors[o.target]) if o.target else NOTHING for o in options]
    duels = [
        Duel(state.quarry, p) for p in (state.pursuers if driver is state.quarry else [driver])
    ]
    if decision.kind == "stunt":
        return [_leading(table, duels, table.stunts[option.stunt or ""]) for option in options]
    lead = cast(Stunt, decision.lead)
    if decision.kind == "maneuver":
        stunts = [table.stunts[option.stunt] if option.stunt else lead for option in options]
        return [worth.pursuit(duels[0].standing, duels[0].pairing(table, lead, s)) for s in stunts]
    if decision.kind == "defense":
        return [_defending(table, decision, duels, o == driving.DEFENSIVE) for o in options]
    pairs = cast(Mapping[Actor, Pairing], decision.about)
    keep, spend = (_settled(driver is state.quarry, duels, pairs, n) for n in (0, extras.FATE_LUCK))
    return [keeping_luck(keep, worth.LUCK), spend]


def _leading(table: Table, duels: list[Duel], stunt: Stunt, shift: int = 0) -> Prospect:
    """The chances are for pursuers who follow. The worth allows for their finding a better way."""
    rise = fall = 0.0
    pairs = []
    for duel in duels:
        pair = duel.pairing(table, stunt, stunt, shift)
        theirs = worth.pursuit(duel.standing, pair)
        if table.extras and not numbers.terrain(duel.pursuer, stunt):
            theirs = worth.or_cutting_off(duel.standing, pair)
        rise += theirs.risk
        fall += theirs.worth
        pairs.append((pair, worth.fatal_bands(duel.standing.own, duel.standing.theirs)))
    return prospect(rise, fall, *worth.against_all(tuple(pairs)))


def _settled(
    is_quarry: bool, duels: list[Duel], pairs: Mapping[Actor, Pairing], luck: int
) -> Prospect:
    """With the dice down, nothing is left to chance."""
    value, wins, loses = 0.0, True, False
    sign = -1 if is_quarry else 1
    for duel in duels:
        pair = pairs[duel.pursuer]
        band = worth.band_of(pair.shifted(sign * luck))
        chances = worth.catch_chances(duel.standing)
        value += sign * (chances[band] - chances[None])
        own, theirs = driving.rows_marked(duel.pursuer, band)
        wins = wins and sign * band > 0
        loses = loses or (own == numbers.X != theirs if is_quarry else theirs == numbers.X)
    # Luck is no use to someone who is out, so being out costs it too.
    return prospect(value - loses * worth.LUCK, success=float(wins), crash=float(loses))


def _defending(table: Table, decision: Decision, duels: list[Duel], defensive: bool) -> Prospect:
    driver, stunt = decision.driver, cast(Stunt, decision.about)
    given_up = defensive * numbers.TERRAIN.amount
    if driver is table.state.quarry:
        driven = _leading(table, duels, stunt, given_up)
    else:
        pair = duels[0].pairing(table, cast(Stunt, decision.lead), stunt, -given_up)
        driven = worth.pursuit(duels[0].standing, pair)
    shooters = filter(None, map(numbers.best_shooter, common.enemies_of(table, driver)))
    danger = sum(_best_shot(table, shooter, driver, stunt.tight, defensive) for shooter in shooters)
    return prospect(driven.worth, driven.risk + danger, driven.success, driven.crash)


def _firing(table: Table, shot: Shot) -> Prospect:
    edge = shot.skill + total(shot.modifiers) - shot.defense - total(shot.defense_modifiers)
    cost, hits = worth.harm(edge, shot.track)
    target, quarry = shot.target, table.state.quarry
    if target is not target.driver:
        cost *= worth.BYSTANDER * bool(target.member.weapon)
    if target.driver is not quarry:
        pursuer = target.driver
        standing = Standing(
            pursuer.chart, pursuer.quarry_chart, _lasting(pursuer) - _lasting(quarry)
        )
        cost *= min(1.0, 0.1 + 2 * worth.catch_chances(standing)[None])
    return prospect(cost, success=hits)


def _best_shot(table: Table, shooter: Actor, enemy: Actor, tight: bool, defensive: bool) -> float:
    """Of the shots that count most: at the vehicle, and at its driver."""
    return max(
        _firing(table, gunfire.aim(table, shooter, enemy, at_vehicle, tight, defensive)).worth
        for target, at_vehicle in gunfire.targets_in(enemy)
        if target is enemy
    )


def _helping(table: Table, helper: Actor) -> Prospect:
    """Help is worth its bonus, less the shot that the helper might have had."""
    needed = extras.FATE_HELP_DIFFICULTY - _base(helper)
    chance = sum(p for thrown, p in worth.dice().items() if thrown >= needed)
    forgone = 0.0
    if helper is numbers.best_shooter(helper.driver):
        enemies = common.enemies_of(table, helper.driver)
        forgone = max(_best_shot(table, helper, enemy, False, True) for enemy in enemies)
    return prospect(chance * extras.FATE_HELP_BONUS * worth.BONUS - forgone, success=chance)
