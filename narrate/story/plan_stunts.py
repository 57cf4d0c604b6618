"""Planning a round of stunts: the hazard, the quarry's go at it, and the pursuit's answer."""

from collections.abc import Sequence

from narrate.story import plan_asides, plan_gaps, plan_shortcuts, spotlight
from narrate.story.attempts import Attempts
from narrate.story.beats import BREAK, PAUSE, Beat
from narrate.story.figures import NEAR, Figure
from narrate.story.moments import Moment
from narrate.story.outline import HARD_STUNT
from narrate.story.planning import Beats, Planning

MOST_HELPS = 2


def stunt(plan: Planning, moment: Moment, foe: Figure | None = None) -> Beats:
    """In a fight, the foe is whom the quarry has been said to be breaking away from."""
    if plan.stage.quarry.id in moment.crashes:
        yield from _last_stunt(plan, moment)
        return
    if plan.leg.scene:
        followers = spotlight.featured(plan, moment)
        followers += [foe] if foe and foe not in followers else []
        for fallen in [f for f in followers if f.id in moment.crashes and f.told_range in NEAR][:1]:
            yield from plan_asides.edge(plan, plan.stage.quarry, fallen)
        yield from _scene(plan, moment, followers)
        yield from plan_shortcuts.out_of_sight(plan, moment)
    # Nothing comes between the shortcut that ends a chase and its ending.
    if moment.end and moment.end.outcome == "caught":
        yield from plan_gaps.leaving(plan, moment, besides=plan.leg.cutaways)
    yield from plan_shortcuts.cutaways(plan, moment)
    yield from plan_gaps.leaving(plan, moment)


def _scene(plan: Planning, moment: Moment, followers: Sequence[Figure]) -> Beats:
    stage, quarry = plan.stage, plan.stage.quarry
    attempt = Attempts(plan, moment, moment.attempts[quarry.id].stunt)
    yield from attempt.setup(quarry)
    yield from _help(plan)
    yield from attempt.outcome((quarry,), None)
    # Whoever loses the trail from far behind is past being seen to drive well.
    parties = attempt.in_order([f for f in followers if not _fades_away(plan, moment, f)])
    yield from _reaction(plan, moment)
    yield from plan_gaps.hanging_back(plan, moment)
    # A follower with nothing to add shares the quarry's paragraph.
    has_news = any(spotlight.news_of(plan, moment, f) or moment.touches(f.id) for f in followers)
    begun = 0 if has_news or parties[1:] else stage.lines_told
    for party in parties:
        if stage.lines_told > begun + 1:
            yield PAUSE
        begun = stage.lines_told
        if not attempt.is_left_behind:
            yield from plan_gaps.back_on_the_trail(plan, party, attempt.scene.place)
        yield from attempt.outcome(party, quarry)
    # Whoever has been seen to botch the stunt is no longer level, whatever the gap.
    for follower in (f for f in followers if f.told_range == "alongside" and moment.failed(f.id)):
        if not spotlight.news_of(plan, moment, follower):
            follower.place("close")
    for party in parties[-1:]:
        yield from plan_gaps.after_outcome(plan, moment, party, followers)


def _fades_away(plan: Planning, moment: Moment, follower: Figure) -> bool:
    unharmed = not moment.harms(follower.id) and not moment.failed(follower.id)
    unwatched = follower.told_range not in NEAR and follower not in plan.stage.leads
    return moment.is_lost(follower.id) and unharmed and unwatched


def _last_stunt(plan: Planning, moment: Moment) -> Beats:
    """The quarry's crash is the climax. Other exits come first, and lesser results not at all."""
    quarry = plan.stage.quarry
    yield from plan_shortcuts.cutaways(plan, moment)
    yield from plan_gaps.leaving(plan, moment)
    if plan.stage.last_pool != "arrive":
        yield BREAK
    attempt = Attempts(plan, moment, moment.attempts[quarry.id].stunt)
    yield from attempt.setup(quarry)
    yield from attempt.outcome((quarry,), None)
    for driver in map(plan.figure, plan.leg.followers):
        if driver.id in (*moment.crashes, *moment.close_calls):
            yield PAUSE
            yield from plan_gaps.back_on_the_trail(plan, (driver,), attempt.scene.place)
            yield from attempt.outcome((driver,), quarry)


def _help(plan: Planning) -> Beats:
    habits = plan.stage.habits
    for helper in (plan.figure(id) for moment in plan.leg.moments for id in moment.helpers):
        if helper.is_quarry and habits.helps < MOST_HELPS and plan.draws.percent(60):
            habits.helps += 1
            yield Beat("help", (helper,), helper.driver)


def _reaction(plan: Planning, moment: Moment) -> Beats:
    quarry = plan.stage.quarry
    attempt, failed = moment.attempts[quarry.id], moment.failed(quarry.id)
    if moment.end or (moment.touches(quarry.id) and not failed):
        return
    is_hard = plan.stage.record.stunts[attempt.stunt].difficulty >= HARD_STUNT
    mood, told = "rattled" if failed else "pleased", plan.stage.lines_told
    for passenger in quarry.passengers:
        yield from plan.talk("passenger", passenger, 35, quarry, mood)
    yield from plan.talk(
        mood, quarry, 40 if failed or is_hard or attempt.grade == "spectacular" else 10
    )
    if failed and plan.stage.lines_told == told:
        yield from plan_asides.resolve(plan)
