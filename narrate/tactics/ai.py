"""The AI: it weighs every option by the rules' own arithmetic, and picks by temperament."""

from collections.abc import Callable, Sequence

from narrate.engine.events import Choice, Prospect
from narrate.engine.table import Decision, Table
from narrate.tactics import fate, road_rage

APPRAISERS: dict[str, Callable[[Table, Decision], list[Prospect]]] = {
    "road-rage": road_rage.appraise,
    "fate": fate.appraise,
}
# How much each temperament minds a risk, against 1 for the best play.
CAUTION = {"cunning": 1.0, "dogged": 1.0, "reckless": 0.25, "cautious": 3.0}
# Where a stunt can be failed, the reckless take the quarry's as a dare, and will not ease off.
DARES = {"follow": 0.07, "hang-back": -1.0}
# Options this near the best are as good as it, so the seed picks among them.
CLOSE_ENOUGH = 0.004
# Doing nothing is never one of those.
LAST_RESORTS = frozenset({"hold-fire"})


def appraise(table: Table, decision: Decision) -> list[Prospect]:
    """Each option's prospects, from what is on the table and never from a coming roll."""
    return APPRAISERS[table.setup.rules](table, decision)


def decide(table: Table, decision: Decision, temperament: str) -> Choice:
    prospects = appraise(table, decision)
    liked = _liked(decision, prospects, temperament)
    index = liked[0]
    if len(liked) > 1:
        index = table.whim().pick(liked)
    return Choice(
        table.exchange,
        decision.driver.id,
        decision.kind,
        decision.options[index],
        temperament,
        decision.options,
        tuple(prospects),
    )


def _liked(decision: Decision, prospects: Sequence[Prospect], temperament: str) -> Sequence[int]:
    options = decision.options
    if temperament == "erratic":
        return range(len(options))
    if temperament == "dogged" and decision.kind == "maneuver":
        return [index for index, option in enumerate(options) if option.kind == "follow"]
    caution = CAUTION[temperament]
    scores = [prospect.worth - caution * prospect.risk for prospect in prospects]
    if temperament == "reckless" and options[-1].kind == "hang-back":
        scores = [score + DARES.get(o.kind, 0) for o, score in zip(options, scores, strict=True)]
    good = max(scores) - CLOSE_ENOUGH
    liked = [index for index, score in enumerate(scores) if score >= good]
    return liked[:-1] if liked[1:] and options[liked[-1]].kind in LAST_RESORTS else liked


class AI:
    """A seat that plays each driver by their own temperament."""

    def choose(self, table: Table, decision: Decision) -> Choice:
        return decide(table, decision, decision.driver.member.temperament)
