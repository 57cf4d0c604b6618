"""Planning who is where: gaps that open and close, and pursuers who drop out."""

from collections.abc import Sequence

from narrate.engine import events as ev
from narrate.story.beats import IN_SCENE, Beat, together
from narrate.story.figures import Figure, Party
from narrate.story.moments import Moment
from narrate.story.planning import Beats, Planning, wreck

READS_THEM = 2
PREDICTS_THEM = 5
# The percent chance of telling a change that leaves someone at the same range.
WORTH_A_LINE = {"gained": 70, "lost": 35, "held": 12}


def after(plan: Planning, moment: Moment, drivers: Sequence[Figure], quiet: bool = False) -> Beats:
    """Where a result has left these drivers. When `quiet`, only if the reader would be misled."""
    yield from _exits(plan, moment, drivers, "shaken-off", not quiet)
    if not quiet:
        yield from _edge(plan, moment, drivers, by_quarry=True)
    parties = _by_ground(plan, moment, drivers)
    for party in parties:
        ground = moment.grounds[party[0].id]
        if moment.end and moment.end.outcome == "caught" and ground.change != "gained":
            continue
        level = ground.change == "held" and ground.range == "alongside"
        said_before = party[0].told_change == ground.change
        chance = 0 if quiet or level else WORTH_A_LINE[ground.change] // (1 + 3 * said_before)
        if is_news(moment, party) or plan.draws.percent(chance):
            yield from _position(plan, moment, "gap", party, not quiet and not parties[1:])
    if not quiet:
        yield from _edge(plan, moment, drivers, by_quarry=False)


def rejoining(plan: Planning, moment: Moment, drivers: Sequence[Figure]) -> Beats:
    yield from _exits(plan, moment, drivers, "rejoin.never", True)
    # A side road that corners the quarry comes out in the ending itself.
    cornered = moment.end is not None and moment.end.by in [driver.id for driver in drivers]
    for party in () if cornered else _by_ground(plan, moment, drivers):
        yield from _position(plan, moment, "rejoin", party, len(drivers) == 1)
    yield from _edge(plan, moment, drivers, by_quarry=False)


def hanging_back(plan: Planning, moment: Moment, party: Party) -> Beats:
    """Easing off says for itself that ground is lost."""
    habits = plan.stage.habits
    due = is_news(moment, party) or habits.last_hang_back < plan.exchange - 2
    if due and party[0].id not in moment.outs:
        habits.last_hang_back = plan.exchange
        yield together("hang-back", party, plan.stage.quarry)
        for figure in party:
            if ground := moment.grounds.get(figure.id):
                figure.told_range = ground.range
    yield from after(plan, moment, party, quiet=True)


def catching_up(plan: Planning, moment: Moment) -> Beats:
    """While others fight, those behind are told of only if they arrive or come to grief."""
    drivers = [plan.figure(id) for id in moment.grounds]
    for driver in drivers:
        if driver.id in moment.crashes:
            yield wreck("crash.alone", driver)
            yield from plan.aftermath(moment, driver)
    yield from after(plan, moment, drivers, quiet=True)


def is_news(moment: Moment, drivers: Sequence[Figure]) -> bool:
    """Whether any of these drivers is not where the reader last saw them."""
    grounds = ((driver, moment.grounds.get(driver.id)) for driver in drivers)
    return any(ground and ground.range != driver.told_range for driver, ground in grounds)


def _exits(
    plan: Planning, moment: Moment, drivers: Sequence[Figure], pool: str, follows_result: bool
) -> Beats:
    lost = [driver for driver in drivers if moment.outs.get(driver.id) == "lost" and not driver.out]
    for party in plan.alike(lost, lambda _: None):
        ground = moment.grounds.get(party[0].id)
        beat = together(pool, party, plan.stage.quarry, exits=True)
        if pool == "shaken-off" and follows_result and ground and _against_the_run(moment, ground):
            contrast = Beat(pool, party, beat.other, ("despite",), insists="despite", exits=True)
            contrast.otherwise = (beat,)
            beat = contrast
        yield beat


def _by_ground(plan: Planning, moment: Moment, drivers: Sequence[Figure]) -> list[Party]:
    if plan.stage.quarry.id in moment.crashes:
        return []
    going = [driver for driver in drivers if not driver.out and driver.id in moment.grounds]
    return plan.alike(going, lambda f: (moment.grounds[f.id].change, moment.grounds[f.id].range))


def _position(
    plan: Planning, moment: Moment, pool: str, party: Party, follows_result: bool
) -> Beats:
    ground, habits = moment.grounds[party[0].id], plan.stage.habits
    # To leave the route and come back level is to have gained, even for one who left it level.
    change = "gained" if pool == "rejoin" and ground.range == "alongside" else ground.change
    reach: str = ground.range
    was_all_but_gone = pool == "gap" and party[0].told_range == "fading"
    if change != "lost" and (reach == "fading" or was_all_but_gone):
        reach = "distant"
    elif reach == "distant" and party[0].told_range in ("alongside", "close"):
        reach = "slipping"  # No line needs this, so one that claims no distance is told.
    attempt = moment.attempts.get(party[0].id)
    facts = [reach] if attempt and attempt.grade in ("light", "heavy") else [reach, "clean"]
    facts += [IN_SCENE] * (pool == "gap" and follows_result)
    contrasts = (
        follows_result and _against_the_run(moment, ground) and not moment.touches(party[0].id)
    )
    if contrasts and habits.last_despite < plan.exchange - 1:
        habits.last_despite = plan.exchange
        facts.append("despite")
    beat = together(f"{pool}.{change}", party, plan.stage.quarry, *facts)
    arrives = reach == "alongside" and change == "gained"
    for option in (beat, *beat.otherwise):
        option.insists = reach if arrives or reach == "fading" else None
        option.favors = "despite"
    yield beat
    for figure in party:
        figure.told_range, figure.told_change = ground.range, ground.change
    if change == "gained" and reach != "distant" and len(party) == 1 and not moment.end:
        pair = (party[0], plan.stage.quarry)
        speaker, other = pair if plan.draws.percent(75) else pair[::-1]
        yield from plan.talk("taunt", speaker, 55 if arrives else 15, other, reach)


def _against_the_run(moment: Moment, ground: ev.Ground) -> bool:
    attempt = moment.attempts.get(ground.actor)
    failed = attempt is not None and attempt.grade in ("light", "heavy")
    return attempt is not None and ground.change == ("gained" if failed else "lost")


def _edge(plan: Planning, moment: Moment, drivers: Sequence[Figure], by_quarry: bool) -> Beats:
    """A mark high on a chart shows as one of a pair learning to read the other, from close by."""
    habits, pursuer = plan.stage.habits, drivers[-1]
    if moment.end or pursuer.out or drivers[1:] or habits.last_edge >= plan.exchange - 2:
        return
    for mark in moment.marks if pursuer.told_range in ("alongside", "close") else ():
        reader, read = plan.figure(mark.actor), plan.figure(mark.against)
        if (
            pursuer is (read if by_quarry else reader)
            and reader.member.named
            and mark.row >= READS_THEM
        ):
            strong = mark.row >= PREDICTS_THEM
            if plan.draws.percent(90 if strong else 40):
                habits.last_edge = plan.exchange
                yield Beat("edge", (reader,), read, ("strong",) * strong, favors="strong")
                return
