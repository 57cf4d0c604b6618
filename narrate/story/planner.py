"""The shape of the whole story: the opening, each exchange, and the ending."""

from collections.abc import Sequence

from narrate.content.cast import is_blast
from narrate.content.epithets import role_noun
from narrate.engine import events as ev
from narrate.story import plan_endings, plan_fights, plan_gunfire, plan_lulls, plan_stunts
from narrate.story.beats import PAUSE, Beat, first_of
from narrate.story.figures import Figure
from narrate.story.phrases import crew_phrase, pack_phrase
from narrate.story.planning import Beats, Planning


def opening(plan: Planning) -> Beats:
    stage = plan.stage
    quarry, scenario = stage.quarry, stage.scenario
    chief = max(stage.pursuers, key=lambda figure: figure.member.named)
    yield Beat("opening.stakes", (quarry,), chief, typed=scenario.opening)
    # Later lines count on the reader knowing that it is dark, or raining.
    dark = scenario.time if scenario.time != "day" else None
    sky = scenario.weather if scenario.weather != "clear" else None
    yield first_of(Beat("opening.weather", insists=dark or sky), Beat("opening.weather"))
    if sky and sky not in stage.last_line.needs:
        yield Beat("opening.weather", insists=sky)
    yield first_of(Beat("opening.start", (quarry,)), Beat("plain.start", (quarry,)))
    yield from _passengers(plan, quarry)
    yield PAUSE
    for index, party in enumerate(_entrances(plan)):
        facts = ("later" if index else "first", *("known",) * party[0].introduced)
        if party[0].member.named or party[0] is stage.viewpoint:
            yield Beat("opening.pursuer", party, quarry, facts, favors="later")
        else:
            slots = {"pack": pack_phrase(party, plan.draws)}
            yield Beat("opening.pack", party, quarry, (*facts, "solo"), slots=slots, favors="later")
        for driver in party:
            yield from _passengers(plan, driver)
    if plan.draws.percent(25):
        yield Beat("backdrop", scene=stage.zone_scene())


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
            is_known = passenger.member.name == plan.stage.scenario.stakes
            facts = (*passenger.weapon_tags, *("known",) * is_known)
            yield Beat("opening.aboard", (passenger,), driver, facts, favors="armed")
    crew = [passenger for passenger in driver.passengers if not passenger.member.named]
    is_shown = driver.member.color and plan.stage.habits.crew_shown
    if any(plan.outline.has_a_part(person.id) for person in crew) and not is_shown:
        plan.stage.habits.crew_shown = True
        arms = {"blast" if is_blast(p.member.weapon) else "guns" for p in crew if p.member.weapon}
        yield Beat("opening.crew", (driver,), None, tuple(arms), slots={"crew": crew_phrase(crew)})
        for passenger in crew:
            passenger.introduced = True


def exchange(plan: Planning, events: Sequence[ev.AnyEvent]) -> Beats:
    leg = plan.outline.leg(plan.exchange, events)
    if not leg.is_told:
        for moment in leg.moments:
            plan.move_on(moment)
        return
    yield from plan_lulls.lull(plan)
    yield from plan_fights.fight(plan) if leg.combat else _running(plan)
    if end := leg.moments[-1].end:
        yield from plan_endings.ending(plan, leg.moments[-1], end)


def _running(plan: Planning) -> Beats:
    for moment in plan.leg.moments:
        if moment is plan.leg.stunt:
            yield from plan_stunts.stunt(plan, moment)
        elif moment.name == "fire":
            yield from plan_gunfire.volley(plan, moment)
        plan.move_on(moment)
