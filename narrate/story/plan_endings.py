"""Planning the ending, which grows from the last event and returns to the stakes."""

from narrate.content.vocabulary import SUNK
from narrate.engine import events as ev
from narrate.story import plan_asides
from narrate.story.beats import BREAK, Beat, insisting
from narrate.story.figures import NEAR, Figure
from narrate.story.moments import Moment
from narrate.story.planning import Beats, Planning, in_view


def ending(plan: Planning, moment: Moment, end: ev.End) -> Beats:
    stage = plan.stage
    quarry, endings = (stage.quarry,), stage.scenario.endings
    sunk = SUNK if SUNK in stage.quarry.facts.own else None
    yield BREAK
    if end.outcome == "caught":
        catcher = plan.figure(end.by) if end.by else stage.pursuers[0]
        if pool := {"crashed": "wreck", "shot": "shot"}.get(end.how):
            forgotten = plan.has_forgotten(catcher)
            if forgotten or not catcher.seems_near:
                yield Beat("ending.approach", (catcher,), facts=("forgotten",) * forgotten)
            yield Beat(f"ending.{pool}", quarry, catcher, insists=sunk, favors=stage.zone.id)
        else:
            yield from _cornering(plan, moment, catcher)
        rest = tuple(pursuer for pursuer in stage.chasing if pursuer is not catcher)
        if rest and stage.viewpoint not in rest:
            close = "close" if any(pursuer.range in NEAR for pursuer in rest) else None
            yield Beat("ending.others", rest, catcher, insists=close)
        yield BREAK
        yield Beat("closing.caught", quarry, catcher, typed=endings.caught)
        return
    if stage.quarry.down:
        yield Beat("ending.down", quarry)
    elif stage.quarry.crashed:
        hunted = "hunted" if stage.chasing else "unhunted"
        yield Beat("ending.afoot", quarry, None, (hunted,), insists=sunk or hunted)
    elif end.how == "called-off":
        yield Beat("ending.called-off", quarry)
    else:
        # The quarry cannot look back at a wreck that happened somewhere else.
        seen = any(in_view(moment, plan.figure(id)) for id in moment.crashes)
        facts = (end.how,) if seen or end.how != "wrecked" else ()
        yield Beat("ending.clear", quarry, facts=facts, favors=stage.zone.id)
    if (stage.quarry.crashed or not stage.quarry.noun) and not stage.quarry.down:
        for passenger in stage.quarry.company:
            hurt = "wounded" if "wounded" in passenger.facts.own else None
            yield Beat("ending.companion", (passenger,), stage.quarry, insists=hurt)
    yield BREAK
    yield Beat("closing.escaped", quarry, typed=endings.escaped)


def _cornering(plan: Planning, moment: Moment, catcher: Figure) -> Beats:
    """A pursuer who is near does it in one move. Any other has to get in front first."""
    stage = plan.stage
    facts = ("alongside",) * (catcher.told_range == "alongside")
    stop = Beat("ending.cornered", (stage.quarry,), catcher, facts, favors=stage.zone.id)
    if catcher.seems_near and not moment.cuts_off(catcher.id):
        yield stop
        return
    by_shortcut = catcher.id in plan.leg.cutaways
    if not by_shortcut:
        yield from plan_asides.edge(plan, catcher, stage.quarry)
    yield Beat("overtake", (catcher,), stage.quarry, insists="cutting" if by_shortcut else None)
    yield stop if stop.pool in stage.scenario.lines else insisting(stop, "ahead")
