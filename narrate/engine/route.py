"""The route: which zone the chase is in, which stunts it offers, and what gets smashed."""

from collections.abc import Sequence

from narrate.content.records import Stunt
from narrate.content.vocabulary import FRUIT_STAND
from narrate.engine import events as ev
from narrate.engine.state import Actor
from narrate.engine.table import Table

QUARRY_DEAL = 3
EXCHANGES_A_ZONE = 2
STUNTS_A_ZONE = 3
# Percent chances that a driver who is off line goes through something beside the route.
FIRST_FRUIT_STAND = 65
OTHER_COLLATERAL = 12


def next_zone(table: Table) -> str:
    setup, state = table.setup, table.state
    zones = setup.zone_ids
    here = zones.index(state.zone) if state.zone in zones else 0
    script = setup.scenario.script
    if state.exchange < len(script) and (id := script[state.exchange].stunt) in table.stunts:
        return next((z for z in zones[here:] if z in table.stunts[id].zones), zones[here])
    spent = state.exchanges_here >= EXCHANGES_A_ZONE or state.stunts_here >= STUNTS_A_ZONE
    if setup.scenario.include and state.exchange:
        # Wanted stunts hold the chase in their zone, and hurry it toward the next of them.
        spent = not _wanted(table, zones[here]) and (spent or any(_wanted(table, z) for z in zones))
    return zones[min(here + spent, len(zones) - 1)]


def _wanted(table: Table, zone: str) -> list[str]:
    here = table.setup.stunts_by_zone[zone]
    return [
        id for id in table.setup.scenario.include if id in here and id not in table.state.played
    ]


def deal_to_quarry(table: Table) -> tuple[str, ...]:
    wanted = _wanted(table, table.state.zone)[:1]
    return table.deal(table.state.quarry, wanted or draw_stunts(table, QUARRY_DEAL))


def draw_stunts(table: Table, count: int, besides: Stunt | None = None) -> list[str]:
    """Unplayed stunts of this zone, made up if need be from the least recently played."""
    played = table.state.played
    here = table.setup.stunts_by_zone[table.state.zone]
    if besides:
        here = [id for id in here if id != besides.id and id not in table.setup.scenario.include]
    drawn = table.draws("deal").sample([id for id in here if id not in played], count)
    if len(drawn) < count:
        drawn += sorted((id for id in here if id in played), key=played.__getitem__)
    return drawn[:count]


def smash_scene(table: Table, stunt: Stunt, attempts: Sequence[ev.Attempt]) -> None:
    """The first driver to fail wrecks what a stunt smashes. If none fails, the last one does."""
    if stunt.smashes and stunt.id not in table.state.smashed:
        failed = (attempt for attempt in attempts if attempt.grade in ("light", "heavy"))
        culprit = next(failed, attempts[-1])
        table.emit(ev.Smash(table.exchange, culprit.actor, stunt.smashes, stunt=stunt.id))


def risk_collateral(table: Table, driver: Actor) -> None:
    """This is scenery: it changes nothing in the rules, and has draws of its own."""
    state = table.state
    if driver.out or state.quarry.out:
        return
    had_fruit = False
    for smash in state.smashed.values():
        if smash.exchange == table.exchange:
            return
        had_fruit = had_fruit or smash.thing == FRUIT_STAND
    standing = [
        thing
        for thing in table.setup.location.collateral.values()
        if (state.zone in thing.zones or not thing.zones)
        and (thing.thing == FRUIT_STAND) != had_fruit
        and f"collateral {thing.id}" not in state.smashed
    ]
    draws = table.draws("collateral")
    if standing and draws.percent(OTHER_COLLATERAL if had_fruit else FIRST_FRUIT_STAND):
        thing = draws.pick(standing)
        table.emit(ev.Smash(table.exchange, driver.id, thing.thing, collateral=thing.id))
