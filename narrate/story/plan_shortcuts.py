"""Planning a pursuer's shortcut: a scene of its own if something comes of it, or two lines."""

from collections.abc import Sequence

from narrate.engine.events import OWN_STUNT
from narrate.story import plan_asides, plan_gaps
from narrate.story.attempts import Attempts
from narrate.story.beats import BREAK, Beat, insisting, together
from narrate.story.figures import Figure
from narrate.story.moments import Moment
from narrate.story.planning import Beats, Planning
from narrate.story.spotlight import News, news_of


def shortcut(plan: Planning, moment: Moment, id: str, drivers: Sequence[Figure]) -> Beats:
    stage = plan.stage
    attempt = Attempts(plan, moment, id)
    in_full = _deserves_a_scene(plan, moment, attempt, drivers)
    stage.habits.last_shortcut = stage.habits.last_pursuit = plan.exchange
    stage.habits.shortcuts += 1
    yield BREAK
    if not id.startswith(OWN_STUNT):
        yield from _turning_off(plan, moment, attempt, drivers, in_full)
    parties = attempt.in_order(drivers)
    if not in_full:
        for party in parties:
            yield from _rejoining(plan, moment, party, False)
        return
    first = parties[0][0]
    if not attempt.seen_before:
        yield from attempt.setup(first)
    for party in parties:
        for part in filter(None, (party[:1], party[1:])) if party[0] is first else (party,):
            yield from attempt.outcome(part, None if part[0] is first else first)
        yield from _rejoining(plan, moment, party, True)


def _deserves_a_scene(
    plan: Planning, moment: Moment, attempt: Attempts, drivers: Sequence[Figure]
) -> bool:
    stage = plan.stage
    if attempt.card.id.startswith(OWN_STUNT) or any(moment.harms(d.id) for d in drivers):
        return True
    if attempt.seen_before:
        return False
    if moment.end or not stage.leads.isdisjoint(drivers):
        return True
    return not all(driver.id in moment.outs for driver in drivers)


def _turning_off(
    plan: Planning, moment: Moment, attempt: Attempts, drivers: Sequence[Figure], in_full: bool
) -> Beats:
    stage, habits = plan.stage, plan.stage.habits
    first, *rest = plan.leaving_together(list(drivers))
    if len(drivers) == 1:
        yield from plan_asides.edge(plan, moment, drivers[0], stage.quarry)
        yield from plan_asides.callback(plan, drivers[0])
    # A set-up brings its place on for itself, so the line before it names only the turning.
    doubles_back = in_full and attempt.seen_before
    byways = None if doubles_back else stage.zone.words.get("byway")
    unused = [byway for byway in byways or () if byway not in habits.byways]
    place = plan.draws.pick(unused) if unused else attempt.scene.place
    habits.byways.add(place)
    beat = together("cut-off", first, stage.quarry)
    for option in (beat, *beat.otherwise):
        option.slots = {"place": place}
    if attempt.seen_before and not unused:
        beat = insisting(beat, "again")
    elif habits.shortcutters.issuperset(first):
        beat = insisting(beat, "another")
    habits.shortcutters = set(drivers)
    yield beat
    for party in rest:
        yield Beat("cut-off.too", party, stage.quarry)


def _rejoining(plan: Planning, moment: Moment, party: Sequence[Figure], in_full: bool) -> Beats:
    yield from plan_gaps.exits(plan, moment, party, "rejoin.never")
    going = tuple(driver for driver in party if not driver.out and driver.id in moment.grounds)
    # A shortcut that corners the quarry comes out in the ending itself.
    if not going or (moment.end and moment.end.outcome == "caught"):
        return
    ground = moment.grounds[going[0].id]
    reach = "distant" if ground.range == "fading" and ground.change != "lost" else ground.range
    # To leave the route and come back level is to have gained, even for one who left it level.
    change = "gained" if reach == "alongside" else ground.change
    news = news_of(moment, going[0]) or News(change, reach)
    yield from plan_gaps.position(plan, moment, "rejoin", going, news, in_full)
