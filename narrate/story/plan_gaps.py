"""Planning who is where: gaps that open and close, and pursuers who drop out."""

from collections.abc import Sequence

from narrate.engine import events as ev
from narrate.story.beats import Beat, together
from narrate.story.figures import Figure
from narrate.story.moments import Moment
from narrate.story.planning import Beats, Planning, wreck
from narrate.story.reference import Party

READS_THEM = 2
PREDICTS_THEM = 5


def after(plan: Planning, moment: Moment, drivers: Sequence[Figure], quiet: bool = False) -> Beats:
    """Where a result has left these drivers. When `quiet`, only if the reader would be misled."""
    yield from _exits(plan, moment, drivers)
    if plan.stage.quarry.id in moment.crashes:
        return
    parties = _by_ground(plan, moment, drivers)
    for party in parties:
        ground = moment.grounds[party[0].id]
        stands_out = party[0].member.named or len(plan.stage.chasing) == len(party)
        chance = 0 if quiet else 12 if ground.change == "held" else 50 if stands_out else 20
        if is_news(moment, party) or plan.draws.percent(chance):
            yield from _position(
                plan, moment, "gap", party, follows_result=not quiet and not parties[1:]
            )


def rejoining(
    plan: Planning, moment: Moment, drivers: Sequence[Figure], results_told: bool
) -> Beats:
    lost = [driver for driver in drivers if moment.outs.get(driver.id) == "lost"]
    for party in plan.leaving_together(lost) if plan.stage.quarry.id not in moment.crashes else ():
        yield together("rejoin.lost", party, plan.stage.quarry)
    yield from _exits(plan, moment, drivers)
    parties = [] if plan.stage.quarry.id in moment.crashes else _by_ground(plan, moment, drivers)
    for party in parties:
        yield from _position(plan, moment, "rejoin", party, results_told and len(drivers) == 1)


def hanging_back(plan: Planning, moment: Moment, party: Party) -> Beats:
    """Easing off says for itself that ground is lost."""
    yield from _exits(plan, moment, party)
    habits = plan.stage.habits
    if not party[0].out and habits.last_hang_back >= plan.exchange - 2:
        yield from after(plan, moment, party, quiet=True)
    elif not party[0].out:
        habits.last_hang_back = plan.exchange
        yield together("hang-back", party, plan.stage.quarry)
        for figure in party:
            if (ground := moment.grounds.get(figure.id)) and ground.range != "fading":
                figure.told_range = ground.range
        yield from after(plan, moment, party, quiet=True)


def is_news(moment: Moment, drivers: Sequence[Figure]) -> bool:
    """Whether any of these drivers is not where the reader last saw them."""
    grounds = ((driver, moment.grounds.get(driver.id)) for driver in drivers)
    return any(ground and ground.range != driver.told_range for driver, ground in grounds)


def catching_up(plan: Planning, moment: Moment) -> Beats:
    """While others fight, those behind are told of only if they arrive or come to grief."""
    drivers = [plan.figure(id) for id in moment.grounds]
    for driver in drivers:
        if driver.id in moment.crashes:
            yield wreck("crash.alone", driver)
            yield from plan.aftermath(moment, driver)
    yield from after(plan, moment, drivers, quiet=True)


def _exits(plan: Planning, moment: Moment, drivers: Sequence[Figure]) -> Beats:
    lost = [driver for driver in drivers if moment.outs.get(driver.id) == "lost" and not driver.out]
    for party in plan.alike(lost, lambda _: None):
        yield together("shaken-off", party, plan.stage.quarry, exits=True)


def _by_ground(plan: Planning, moment: Moment, drivers: Sequence[Figure]) -> list[Party]:
    going = [driver for driver in drivers if not driver.out and driver.id in moment.grounds]
    return plan.alike(going, lambda f: (moment.grounds[f.id].change, moment.grounds[f.id].range))


def _position(
    plan: Planning, moment: Moment, pool: str, party: Party, follows_result: bool
) -> Beats:
    ground = moment.grounds[party[0].id]
    # Far behind but gaining is "distant": "fading" is for those who are dropping away.
    reach = "distant" if ground.range == "fading" and ground.change != "lost" else ground.range
    despite = (
        follows_result and not moment.touches(party[0].id) and _against_the_run(moment, ground)
    )
    habits = plan.stage.habits
    if despite := despite and habits.last_despite < plan.exchange - 1:
        habits.last_despite = plan.exchange
    facts = (reach, "despite") if despite else (reach,)
    beat = together(f"{pool}.{ground.change}", party, plan.stage.quarry, *facts)
    arrives = reach == "alongside" and ground.change == "gained"
    for option in (beat, *beat.otherwise):
        option.insists = "alongside" if arrives else None
        option.favors = "despite" if despite else None
    yield beat
    for figure in party:
        figure.told_range = ground.range
    if ground.change == "gained" and reach != "distant" and len(party) == 1 and not moment.end:
        yield from plan.talk("taunt", party[0], 55 if arrives else 15, plan.stage.quarry, reach)


def _against_the_run(moment: Moment, ground: ev.Ground) -> bool:
    attempt = moment.attempts.get(ground.actor)
    failed = attempt is not None and attempt.grade in ("light", "heavy")
    return attempt is not None and ground.change == ("gained" if failed else "lost")


def edge(plan: Planning, moment: Moment) -> Beats:
    """A mark high on a chart shows as one driver learning to read the other."""
    habits = plan.stage.habits
    marks = [
        mark
        for mark in moment.marks
        if mark.row >= READS_THEM
        and not (plan.figure(mark.actor).out or plan.figure(mark.against).out)
        and plan.figure(mark.actor).member.named
    ]
    if marks and not moment.end and habits.last_edge < plan.exchange - 1:
        mark = max(marks, key=lambda mark: (mark.row, plan.figure(mark.against).member.named))
        if mark.row >= PREDICTS_THEM or plan.draws.percent(45):
            habits.last_edge = plan.exchange
            facts = ("strong",) if mark.row >= PREDICTS_THEM else ()
            reader, read = plan.figure(mark.actor), plan.figure(mark.against)
            yield Beat("edge", (reader,), read, facts, favors="strong")
