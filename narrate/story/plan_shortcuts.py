"""Planning a pursuer's shortcut: the turning, its stunt and the way back."""

from collections.abc import Sequence

from narrate.engine.events import OWN_STUNT
from narrate.story import plan_asides, plan_gaps
from narrate.story.attempts import Attempts
from narrate.story.beats import BREAK, Beat, insisting, together
from narrate.story.figures import Figure
from narrate.story.moments import Moment
from narrate.story.planning import Beats, Planning
from narrate.story.spotlight import News, news_of, spares_the_quarry


def shortcut(plan: Planning, moment: Moment, id: str, drivers: Sequence[Figure]) -> Beats:
    habits = plan.stage.habits
    attempt = Attempts(plan, moment, id)
    habits.last_shortcut = habits.last_pursuit = plan.exchange
    habits.shortcuts += 1
    habits.shortcuts_by.update(drivers)
    yield BREAK
    if not id.startswith(OWN_STUNT):
        yield from _turning_off(plan, moment, attempt, drivers)
    parties = attempt.in_order(drivers)
    first = parties[0][0]
    # A place already passed is no way to get ahead, so the story does not name it again.
    if not attempt.seen_before:
        yield from attempt.setup(first)
    for party in filter(None, (parties[0][:1], parties[0][1:], *parties[1:])):
        yield from attempt.outcome(party, None if party[0] is first else first)
    if moment.strays(parties[-1][0].id):
        yield from attempt.beyond()
    yield from _rejoining(plan, moment, parties[-1])
    yield from attempt.beyond()
    yield from plan_gaps.exits(plan, moment, drivers, "rejoin.never")


def _turning_off(
    plan: Planning, moment: Moment, attempt: Attempts, drivers: Sequence[Figure]
) -> Beats:
    stage, habits = plan.stage, plan.stage.habits
    first, *rest = plan.leaving_together(sorted(drivers, key=lambda d: not d.seems_near))
    # Why did someone so near not pounce on the quarry's blunder?
    is_reprieve = spares_the_quarry(plan, moment, first[0]) and stage.last_about is stage.quarry
    if len(drivers) == 1 and not is_reprieve:
        yield from plan_asides.callback(plan, drivers[0])
    # A set-up brings its place on for itself, so the line before it names only the turning.
    byways = stage.zone.words.get("byway", ())
    unused = [byway for byway in byways if byway not in habits.byways]
    stalest = [min(byways, key=habits.byways.__getitem__)] if byways and not unused else []
    place = plan.draws.pick(unused or stalest or [attempt.scene.place])
    habits.byways[place] = stage.lines_told
    beat = together("cut-off", first, stage.quarry)
    for option in (beat, *beat.otherwise):
        option.slots = {"place": place}
    if is_reprieve:
        habits.reprieved = True
        beat = insisting(beat, "reprieve")
    elif habits.shortcutters.issuperset(first):
        beat = insisting(beat, "another")
    yield beat
    habits.shortcutters = set(drivers)
    for party in rest:
        yield Beat("cut-off.too", party, stage.quarry)


def _rejoining(plan: Planning, moment: Moment, party: Sequence[Figure]) -> Beats:
    yield from plan_gaps.exits(plan, moment, party, "rejoin.never")
    going = tuple(driver for driver in party if not driver.out and driver.id in moment.grounds)
    # A shortcut that corners the quarry comes out in the ending itself.
    if not going or (moment.end and moment.end.how == "cornered"):
        return
    ground = moment.grounds[going[0].id]
    reach = "distant" if ground.range == "fading" and ground.change != "lost" else ground.range
    # To leave the route and come back level is to have gained, even for one who left it level.
    change = "gained" if reach == "alongside" else ground.change
    news = news_of(moment, going[0]) or News(change, reach)
    yield from plan_gaps.position(plan, moment, "rejoin", going, news, follows_outcome=True)
