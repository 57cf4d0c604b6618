"""The steps that both rule sets take in the same way."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from narrate.content.cast import is_blast
from narrate.content.records import Stunt
from narrate.engine import events as ev
from narrate.engine import route
from narrate.engine.events import Modifier, Option
from narrate.engine.state import Actor
from narrate.engine.table import Decision, Table

Modifiers = tuple[Modifier, ...]

FOLLOW = Option("follow")
HANG_BACK = Option("hang-back")
HOLD_FIRE = Option("hold-fire")
NO_HELP = Option("no-help")
SPEND_LUCK = Option("spend-luck")
KEEP_LUCK = Option("keep-luck")


def total(modifiers: Iterable[Modifier]) -> int:
    amount = 0
    for modifier in modifiers:
        amount += modifier.amount
    return amount


@lru_cache(maxsize=1024)
def favors(own: tuple[str, ...], wanted: tuple[str, ...]) -> bool:
    """Whether a vehicle or a runner has any of the traits that a stunt names."""
    return not set(own).isdisjoint(wanted)


def shooters_in(driver: Actor) -> list[Actor]:
    """Everyone aboard who is armed, and free to fire."""
    return [p for p in driver.occupants if p.member.weapon and not p.out and not p.helping]


def enemies_of(table: Table, driver: Actor) -> list[Actor]:
    return table.state.pursuers if driver is table.state.quarry else [table.state.quarry]


def offer_help(table: Table, roll_to_help: Callable[[Table, Actor], bool]) -> None:
    """One passenger in each vehicle may help its driver, and then does not fire."""
    opened = False
    for driver in (table.state.quarry, *table.state.pursuers) if table.extras else ():
        if len(driver.occupants) == 1:
            continue
        helpers = [p for p in driver.occupants[1:] if not p.out]
        idle = [p for p in helpers if not p.member.weapon]
        # Someone with nothing to fire helps for free, so only a better hand is an alternative.
        free = max(idle, key=lambda p: p.member.skill, default=None)
        options = [Option("help", target=free.id) if free else NO_HELP]
        options += [
            Option("help", target=p.id)
            for p in helpers
            if p.member.weapon and (free is None or p.member.skill > free.member.skill)
        ]
        if not opened:
            table.phase("help")
            opened = True
        if helper := table.ask(Decision("help", driver, tuple(options))).target:
            success = roll_to_help(table, table.state.actors[helper])
            table.emit(ev.Help(table.exchange, helper, success))


def choose_stunt(table: Table) -> Stunt:
    options = tuple([Option("stunt", id) for id in route.deal_to_quarry(table)])
    picked = table.ask(Decision("stunt", table.state.quarry, options))
    return take_stunt(table, table.state.quarry, table.stunts[picked.stunt or ""])


def take_stunt(table: Table, driver: Actor, stunt: Stunt) -> Stunt:
    table.emit(ev.StuntTaken(table.exchange, driver.id, stunt.id, stunt.difficulty))
    return stunt


def choose_maneuvers(
    table: Table, lead: Stunt, dealt: int, others: tuple[Option, ...], about: object = None
) -> dict[Actor, Stunt | None]:
    """Each pursuer's stunt: the quarry's, a cut-off, or none at all."""
    if not table.extras:
        return all_follow(table, table.state.pursuers, lead)
    # Everyone is offered the same side roads, since they are all in the same place.
    side_roads = route.draw_stunts(table, dealt, besides=lead)
    courses: dict[Actor, Stunt | None] = {}
    for pursuer in table.state.pursuers:
        cut_offs = [Option("cut-off", id) for id in table.deal(pursuer, side_roads)]
        picked = table.ask(Decision("maneuver", pursuer, (FOLLOW, *cut_offs, *others), lead, about))
        if picked.stunt:
            table.emit(ev.Maneuver(table.exchange, pursuer.id, "cut-off"))
            courses[pursuer] = take_stunt(table, pursuer, table.stunts[picked.stunt])
        elif picked == FOLLOW:
            courses |= all_follow(table, [pursuer], lead)
        else:
            table.emit(ev.Maneuver(table.exchange, pursuer.id, "hang-back"))
            courses[pursuer] = None
    return courses


def all_follow(table: Table, pursuers: Sequence[Actor], lead: Stunt) -> dict[Actor, Stunt | None]:
    for pursuer in pursuers:
        table.emit(ev.Maneuver(table.exchange, pursuer.id, "follow"))
    return dict.fromkeys(pursuers, lead)


def offer_luck(
    table: Table,
    driver: Actor,
    about: object,
    lead: Stunt | None = None,
    margins: Mapping[Option, Mapping[str, int]] | None = None,
) -> bool:
    if not (table.extras and driver.luck > 0):
        return False
    decision = Decision("luck", driver, (KEEP_LUCK, SPEND_LUCK), lead, about, margins)
    spent = table.ask(decision) == SPEND_LUCK
    if spent:
        table.emit(ev.Luck(table.exchange, driver.id))
    return spent


def record_attempts(table: Table, tried: Sequence[tuple[Actor, Stunt, ev.Grade]]) -> None:
    scenes: dict[str, tuple[Stunt, list[ev.Attempt]]] = {}
    for driver, stunt, grade in tried:
        attempt = ev.Attempt(table.exchange, driver.id, stunt.id, grade)
        table.emit(attempt)
        if stunt.smashes:
            scenes.setdefault(stunt.id, (stunt, []))[1].append(attempt)
    for stunt, attempts in scenes.values():
        route.smash_scene(table, stunt, attempts)


def risk_collateral_after(table: Table, tried: Sequence[tuple[Actor, Stunt, ev.Grade]]) -> None:
    for driver, stunt, grade in tried:
        has_room = not (stunt.tight or stunt.smashes or driver.had_close_call)
        if has_room and grade in ("light", "heavy"):
            route.risk_collateral(table, driver)


def record_shot(table: Table, shooter: Actor, target: Actor, aim: ev.Aim, result: ev.Blow) -> None:
    blast = is_blast(shooter.member.weapon)
    table.emit(
        ev.Strike(table.exchange, shooter.id, target.id, "blast" if blast else "gun", aim, result)
    )


def check_end(table: Table, may_walk_away: bool = False) -> None:
    """Escaped when no pursuer is left, and otherwise caught when the quarry is out."""
    state = table.state
    quarry = state.quarry
    if not state.pursuers:
        lost = isinstance(state.last_exit, ev.Out) and state.last_exit.how == "lost"
        table.finish("escaped", "outrun" if lost else "wrecked")
    if quarry.out:
        if may_walk_away:
            table.finish("escaped", "afoot")
        nearest = min(state.pursuers, key=_place_in_line)
        table.finish("caught", "crashed" if quarry.crashed else "shot", nearest)


def _place_in_line(pursuer: Actor) -> tuple[int, int, bool]:
    ranges = ("alongside", "close", "distant", "fading")
    return ranges.index(pursuer.range), pursuer.gap, not pursuer.member.named
