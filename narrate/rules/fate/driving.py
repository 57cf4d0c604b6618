"""The chase track: one roll each, and a mark for the winner of every pair."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from narrate.content.ladder import rung
from narrate.content.records import Stunt
from narrate.engine import events as ev
from narrate.engine.events import Option
from narrate.engine.state import Actor
from narrate.engine.table import Decision, Table
from narrate.rules import common, extras
from narrate.rules.common import Modifiers, total
from narrate.rules.fate import numbers, rolls

Courses = Mapping[Actor, Stunt]

FLAT_OUT = Option("flat-out")
DEFENSIVE = Option("defensive")
DRAWS_LEVEL = 3
HEAVY_LOSS = 4
CRASHING_LOSS = 5


class Pairing(Struct, frozen=True, gc=False):
    """A pursuer against the quarry, once the dice are down."""

    lead: int
    """The pursuer's total less the quarry's."""
    cut_off: bool
    daring: bool

    def shifted(self, by: int) -> "Pairing":
        return Pairing(self.lead + by, self.cut_off, self.daring)

    def margin(self, shift: int = 0) -> int:
        lead = self.lead + shift
        return lead + total(numbers.widening(lead, self.cut_off, self.daring))


def rows_marked(pursuer: Actor, margin: int) -> tuple[ev.Row | None, ev.Row | None]:
    """The rows that a margin marks on the pursuer's chart and on the quarry's."""
    return (
        numbers.row_for(pursuer.chart, numbers.CHASE_BOXES, margin) if margin >= 0 else None,
        numbers.row_for(pursuer.quarry_chart, numbers.CHASE_BOXES, -margin)
        if margin <= 0
        else None,
    )


def drive(table: Table) -> Courses:
    quarry = table.state.quarry
    table.phase("stunt")
    lead = common.choose_stunt(table)
    _offer_defense(table, quarry, lead, lead)
    chosen = common.choose_maneuvers(table, lead, extras.FATE_CUT_OFF_DEAL, ())
    courses = {quarry: lead} | {pursuer: stunt or lead for pursuer, stunt in chosen.items()}
    for pursuer in chosen:
        _offer_defense(table, pursuer, courses[pursuer], lead)
    modifiers = {
        driver: numbers.driving_modifiers(driver) + numbers.terrain(driver, stunt)
        for driver, stunt in courses.items()
    }
    thrown = {driver: rolls.throw(table, driver, "stunt") for driver in courses}
    _settle(table, courses, modifiers, thrown, table.extras)
    return courses


def play_scripted(table: Table, stunt: Stunt, results: Sequence[int]) -> None:
    state = table.state
    table.phase("stunt")
    common.take_stunt(table, state.quarry, stunt)
    common.all_follow(table, state.pursuers, stunt)
    courses = dict.fromkeys((state.quarry, *state.pursuers), stunt)
    thrown: dict[Actor, rolls.Thrown] = {
        driver: (result - rung(driver.member.skill), ())
        for driver, result in zip(courses, results, strict=True)
    }
    _settle(table, courses, dict.fromkeys(courses, ()), thrown, with_extras=False)


def _offer_defense(table: Table, driver: Actor, stunt: Stunt, lead: Stunt) -> None:
    covered = driver.member.vehicle or table.extras
    if covered and any(map(common.shooters_in, common.enemies_of(table, driver))):
        # With no terrain bonus to give up, there is nothing to decide.
        options = (FLAT_OUT, DEFENSIVE) if numbers.terrain(driver, stunt) else (DEFENSIVE,)
        if table.ask(Decision("defense", driver, options, lead, stunt)) == DEFENSIVE:
            table.emit(ev.Defensive(table.exchange, driver.id))


def _settle(
    table: Table,
    courses: Courses,
    modifiers: dict[Actor, Modifiers],
    thrown: Mapping[Actor, rolls.Thrown],
    with_extras: bool,
) -> None:
    quarry, pursuers = table.state.quarry, table.state.pursuers
    results = {d: rung(d.member.skill) + thrown[d][0] + total(modifiers[d]) for d in courses}
    charts = {pursuer: numbers.pair_modifiers(pursuer) for pursuer in pursuers}

    def pairing(pursuer: Actor) -> Pairing:
        return Pairing(
            results[pursuer] - results[quarry] + total(charts[pursuer]),
            courses[pursuer].id != courses[quarry].id,
            numbers.is_daring(courses[pursuer], with_extras),
        )

    for driver in (*pursuers, quarry) if with_extras else ():
        if driver.luck > 0:
            pairs = {p: pairing(p) for p in (pursuers if driver is quarry else [driver])}
            if _spends_luck(table, driver, pairs, courses[quarry]):
                modifiers[driver] += (numbers.LUCK,)
                results[driver] += extras.FATE_LUCK
    for driver in courses:
        skill = rung(driver.member.skill)
        rolls.roll(table, driver, "stunt", skill, modifiers[driver], thrown[driver])
    margins = {}
    for pursuer in pursuers:
        pair = pairing(pursuer)
        margins[pursuer] = margin = pair.margin()
        why = charts[pursuer] + numbers.widening(pair.lead, pair.cut_off, pair.daring)
        contest = (results[pursuer], results[quarry], margin, why)
        table.emit(ev.Contest(table.exchange, pursuer.id, quarry.id, *contest))
    _mark_charts(table, courses, margins)


def _spends_luck(table: Table, driver: Actor, pairs: Mapping[Actor, Pairing], lead: Stunt) -> bool:
    """Luck is offered only when it would change a mark."""
    quarry = table.state.quarry
    sign = -1 if driver is quarry else 1
    shift = sign * extras.FATE_LUCK
    if all(
        rows_marked(p, pair.margin()) == rows_marked(p, pair.margin(shift))
        for p, pair in pairs.items()
    ):
        return False
    margins = {
        option: {
            (p if driver is quarry else quarry).id: sign * pair.margin(by)
            for p, pair in pairs.items()
        }
        for option, by in ((common.KEEP_LUCK, 0), (common.SPEND_LUCK, shift))
    }
    return common.offer_luck(table, driver, pairs, lead, margins)


def _mark_charts(table: Table, courses: Courses, margins: Mapping[Actor, int]) -> None:
    quarry = table.state.quarry
    best = max(margins.values())
    # FATE has no failing a stunt. Being outdriven is what the story shows as one.
    tried = [(quarry, courses[quarry], _grade(1 - best if best > 0 else -best))]
    tried += [(pursuer, courses[pursuer], _grade(margin)) for pursuer, margin in margins.items()]
    common.record_attempts(table, tried)
    shaken, master = [], None
    for pursuer, margin in margins.items():
        own, theirs = rows_marked(pursuer, margin)
        if own is not None:
            table.emit(ev.Mark(table.exchange, pursuer.id, quarry.id, "chase", own, margin))
        if theirs is not None:
            table.emit(ev.Mark(table.exchange, quarry.id, pursuer.id, "chase", theirs, -margin))
        table.emit(_ground(table, pursuer, margin))
        if theirs == numbers.X:
            shaken.append(pursuer)
        elif own == numbers.X:
            master = master or pursuer
    for pursuer in shaken:
        if -margins[pursuer] >= CRASHING_LOSS:
            table.emit(ev.Crash(table.exchange, pursuer.id, "stunt"))
        else:
            table.emit(ev.Out(table.exchange, pursuer.id, "lost"))
    if master:
        table.finish("caught", "cornered", master)
    common.risk_collateral_after(table, tried)
    common.check_end(table)


def _grade(margin: int) -> ev.Grade:
    if margin >= -1:
        return "spectacular" if margin >= numbers.X else "success"
    return "heavy" if -margin >= HEAVY_LOSS else "light"


def _ground(table: Table, pursuer: Actor, margin: int) -> ev.Ground:
    """Near after a win or a tie, and far after a loss. The finer shades are the story's."""
    was = pursuer.range
    if margin < 0:
        # With the quarry's 5-6 row full, the X is next.
        fades = was in ("distant", "fading") and pursuer.quarry_chart[3] == numbers.CHASE_BOXES[3]
        return ev.Ground(table.exchange, pursuer.id, "lost", "fading" if fades else "distant")
    if was == "alongside" or not margin:
        return ev.Ground(table.exchange, pursuer.id, "held", was if was == "alongside" else "close")
    draws_level = was == "close" and margin >= DRAWS_LEVEL
    return ev.Ground(table.exchange, pursuer.id, "gained", "alongside" if draws_level else "close")
