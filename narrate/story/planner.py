"""The shape of the whole story: the opening, each exchange, and the ending."""

from collections.abc import Sequence

from narrate.content.cast import is_blast
from narrate.content.epithets import role_noun
from narrate.content.vocabulary import SUNK
from narrate.engine import events as ev
from narrate.story import plan_fights, plan_gunfire, plan_stunts
from narrate.story.beats import BREAK, PAUSE, Beat, first_of
from narrate.story.figures import Figure
from narrate.story.moments import moments_of
from narrate.story.phrases import crew_phrase, pack_phrase
from narrate.story.planning import Beats, Planning

# A callback waits at least this many lines, so that it comes back rather than repeats.
CALLBACK_AFTER = 6
RESOLVE_FROM = 3


def opening(plan: Planning) -> Beats:
    stage = plan.stage
    quarry, scenario = stage.quarry, stage.scenario
    chief = max(stage.pursuers, key=lambda figure: figure.member.named)
    yield Beat("opening.stakes", (quarry,), chief, typed=scenario.opening)
    # Later lines count on the reader knowing that it is dark.
    dark = scenario.time if scenario.time != "day" else None
    yield first_of(Beat("opening.weather", insists=dark), Beat("opening.weather"))
    yield first_of(Beat("opening.start", (quarry,)), Beat("plain.start", (quarry,)))
    yield from _passengers(plan, quarry)
    yield PAUSE
    for index, party in enumerate(_entrances(plan)):
        facts = ("later" if index else "first",)
        if party[0].member.named or party[0] is stage.viewpoint:
            yield Beat("opening.pursuer", party, quarry, facts, favors="later")
        else:
            slots = {"pack": pack_phrase(party, plan.draws)}
            yield Beat("opening.pack", party, quarry, (*facts, "solo"), slots=slots, favors="later")
        for driver in party:
            yield from _passengers(plan, driver)


def _entrances(plan: Planning) -> list[tuple[Figure, ...]]:
    """The unnamed come on by kind, and then the named one by one."""
    parties: dict[object, list[Figure]] = {}
    for figure in plan.stage.pursuers:
        alone = figure.member.named or figure is plan.stage.viewpoint
        kind = figure if alone else (figure.noun, role_noun(figure.member))
        parties.setdefault(kind, []).append(figure)
    return sorted(map(tuple, parties.values()), key=lambda party: party[0].member.named)


def _passengers(plan: Planning, driver: Figure) -> Beats:
    for passenger in driver.passengers:
        if passenger.member.named:
            facts = tuple(passenger.weapon_tags)
            yield Beat("opening.aboard", (passenger,), driver, facts, favors="armed")
    crew = [passenger for passenger in driver.passengers if not passenger.member.named]
    if crew and not (driver.member.color and plan.stage.habits.crew_shown):
        plan.stage.habits.crew_shown = True
        arms = {"blast" if is_blast(p.member.weapon) else "guns" for p in crew if p.member.weapon}
        yield Beat("opening.crew", (driver,), None, tuple(arms), slots={"crew": crew_phrase(crew)})
        for passenger in crew:
            passenger.introduced = True


def exchange(plan: Planning, events: Sequence[ev.AnyEvent]) -> Beats:
    begin, moments = events[0], moments_of(events)
    assert isinstance(begin, ev.Begin)
    yield from _lull(plan, begin)
    if begin.combat:
        yield from plan_fights.fight(plan, moments)
    else:
        helpers = [id for moment in moments for id in moment.helpers]
        weaving = [id for moment in moments for id in moment.weaving]
        for moment in moments:
            if moment.name == "stunt":
                yield from plan_stunts.stunt(plan, moment, helpers)
            elif moment.name == "fire":
                yield from plan_gunfire.volley(plan, moment, weaving)
    for event in events:
        if isinstance(event, ev.Damage) and event.to == "vehicle":
            plan.figure(event.actor).ride.add("damaged")
    if end := moments[-1].end:
        yield from _ending(plan, end, moments[-1].maneuvers.get(end.by or "") == "cut-off")


def _lull(plan: Planning, begin: ev.Begin) -> Beats:
    """A breath between exchanges: an old mark or the stakes, and any change of scene."""
    stage, habits = plan.stage, plan.stage.habits
    told = stage.lines_told
    if begin.exchange > 1 and plan.draws.percent(35 if begin.combat else 75):
        yield from _callback(plan)
    quiet = stage.lines_told == told and not begin.combat
    if quiet and begin.exchange >= RESOLVE_FROM and not habits.resolved and plan.draws.percent(45):
        habits.resolved = True
        yield Beat("resolve", (stage.quarry,))
    elif quiet and begin.exchange > 1 and plan.draws.percent(25):
        yield Beat("reminder", (stage.quarry,))
    if stage.enter(begin.zone):
        yield Beat("arrive", (stage.quarry,), scene=stage.zone_scene())
    elif (
        begin.exchange > 1
        and stage.lines_told == told
        and plan.draws.percent(45 if begin.combat else 20)
    ):
        yield Beat("backdrop", scene=stage.zone_scene())
        # Left beside a set-up, its scenery would be taken for part of the stunt.
        yield PAUSE if begin.combat else BREAK
    if stage.lines_told > told + 1:
        yield PAUSE


def _callback(plan: Planning) -> Beats:
    stage = plan.stage
    ripe = [
        trace
        for trace in stage.traces
        if stage.lines_told - trace.line_number >= CALLBACK_AFTER and not trace.figure.out
    ]
    if ripe:
        # What a scene left is more worth coming back to than a missing part.
        trace = plan.draws.pick([trace for trace in ripe if trace.scene] or ripe)
        stage.traces.remove(trace)
        general = Beat("reminder", (trace.figure,), insists=trace.tag)
        own = Beat("callback", (trace.figure,), scene=trace.scene, insists=trace.tag)
        yield first_of(own, general) if trace.scene else general
        # What comes next is the quarry's, and must not seem to be this pursuer's.
        if not trace.figure.is_quarry:
            yield BREAK


def _ending(plan: Planning, end: ev.End, by_side_road: bool) -> Beats:
    stage = plan.stage
    quarry, endings = (stage.quarry,), stage.scenario.endings
    sunk = SUNK if SUNK in stage.quarry.facts.own else None
    yield BREAK
    if end.outcome == "caught":
        catcher = plan.figure(end.by) if end.by else stage.pursuers[0]
        pool = {"crashed": "wreck", "shot": "shot"}.get(end.how, "cornered")
        if pool == "cornered":
            cutting = "cutting" if by_side_road else None
            yield Beat(
                "overtake", (catcher,), stage.quarry, ("cutting",) * by_side_road, insists=cutting
            )
        yield Beat(f"ending.{pool}", quarry, catcher, insists=sunk, favors=stage.zone.id)
        yield BREAK
        yield Beat("closing.caught", quarry, catcher, typed=endings.caught)
        return
    if stage.quarry.down:
        yield Beat("ending.down", quarry)
    elif stage.quarry.crashed:
        hunted = "hunted" if stage.chasing else "unhunted"
        yield Beat("ending.afoot", quarry, None, (hunted,), insists=sunk, favors=hunted)
    elif end.how == "called-off":
        yield Beat("ending.called-off", quarry)
    else:
        yield Beat("ending.clear", quarry, facts=(end.how,), favors=stage.zone.id)
    yield BREAK
    yield Beat("closing.escaped", quarry, typed=endings.escaped)
