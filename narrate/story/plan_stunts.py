"""Planning a round of stunts: the hazard, the quarry's go at it, and the pursuit's answer."""

from collections.abc import Sequence

from narrate.story import plan_asides, plan_gaps, plan_shortcuts, spotlight
from narrate.story.attempts import Attempts
from narrate.story.beats import BREAK, PAUSE, Beat
from narrate.story.figures import Figure
from narrate.story.moments import Moment
from narrate.story.planning import Beats, Planning

MOST_HELPS = 2
HARD_STUNT = 12
LONG_FORGOTTEN = 4


def stunt(
    plan: Planning, moment: Moment, helpers: Sequence[str] = (), foe: Figure | None = None
) -> Beats:
    """In a fight, the foe is whom the quarry has been said to be breaking away from."""
    quarry = plan.stage.quarry
    if quarry.id not in moment.attempts:
        return
    lead = moment.attempts[quarry.id].stunt
    featured = spotlight.featured(plan, moment)
    featured += [foe] if foe and foe not in featured else []
    others = [pursuer for pursuer in plan.stage.chasing if pursuer not in featured]
    courses: dict[str, list[Figure]] = {lead: []}
    for pursuer in featured:
        courses.setdefault(moment.attempts[pursuer.id].stunt, []).append(pursuer)
    followers = courses.pop(lead)
    if quarry.id in moment.crashes:
        yield from _last_stunt(plan, moment, followers, courses, others)
        return
    if foe or spotlight.tells_the_quarrys_scene(plan, moment, featured):
        if not (foe or plan.stage.just_arrived):
            yield from _lead_in(plan, moment, followers)
        yield from _scene(plan, moment, followers, others, helpers)
        if not (featured or moment.end) and plan.stage.habits.last_pursuit < plan.exchange - 1:
            yield from plan_gaps.quiet_stretch(plan, moment)
    else:
        if not courses:
            yield from plan_gaps.quiet_stretch(plan, moment)
        yield from plan_gaps.leaving(plan, moment, [*followers, *others])
    for id in sorted(courses, key=lambda id: spotlight.interest(plan, moment, courses[id])):
        yield from plan_shortcuts.shortcut(plan, moment, id, courses[id])


def _lead_in(plan: Planning, moment: Moment, followers: Sequence[Figure]) -> Beats:
    quarry = plan.stage.quarry
    for follower in followers:
        if moment.failed(follower.id) and not moment.failed(quarry.id):
            yield from plan_asides.edge(plan, moment, quarry, follower)
    if plan.draws.percent(50):
        yield from plan_asides.callback(plan, quarry)


def _scene(
    plan: Planning,
    moment: Moment,
    followers: Sequence[Figure],
    others: Sequence[Figure],
    helpers: Sequence[str],
) -> Beats:
    stage, quarry = plan.stage, plan.stage.quarry
    stage.habits.last_scene = plan.exchange
    attempt = Attempts(plan, moment, moment.attempts[quarry.id].stunt)
    yield from attempt.setup(quarry)
    yield from _help(plan, helpers)
    yield from attempt.outcome((quarry,), None)
    # Whoever loses the trail from far behind is past being seen to drive well.
    unseen = [f for f in followers if _fades_away(plan, moment, f)]
    parties = attempt.in_order([follower for follower in followers if follower not in unseen])
    if not (parties and moment.strays(quarry.id)):
        yield from attempt.beyond()
        yield from _reaction(plan, moment)
    if parties[1:] or any(spotlight.news_of(moment, f) or moment.touches(f.id) for f in followers):
        yield PAUSE
    for lead in stage.leads.intersection(others):
        if lead.id not in moment.outs:
            yield from plan_gaps.hanging_back(plan, moment, (lead,))
    begun = stage.lines_told
    for party in parties:
        stage.habits.last_pursuit = plan.exchange
        if party is not parties[0] and stage.lines_told > begun + 1:
            yield PAUSE
        if all(plan.exchange - driver.last_told > LONG_FORGOTTEN for driver in party):
            yield Beat("gap.reminder", party)
        begun = stage.lines_told
        yield from attempt.outcome(party, quarry)
    for party in parties[-1:]:
        if moment.strays(party[0].id):
            yield from attempt.beyond()
        yield from plan_gaps.after_outcome(plan, moment, party, [*followers, *others])
    is_crowded = bool(parties[1:] or moment.outs) or stage.lines_told > begun + 1
    yield from attempt.beyond()
    if not (moment.end or is_crowded):
        yield from plan_gaps.falling_back(plan, moment, others, busy=bool(followers))
    yield from plan_gaps.leaving(plan, moment, [*followers, *others])


def _fades_away(plan: Planning, moment: Moment, follower: Figure) -> bool:
    unharmed = not moment.harms(follower.id) and not moment.failed(follower.id)
    unwatched = not follower.seems_near and follower not in plan.stage.leads
    return moment.is_lost(follower.id) and unharmed and unwatched


def _last_stunt(
    plan: Planning,
    moment: Moment,
    followers: Sequence[Figure],
    courses: dict[str, list[Figure]],
    others: Sequence[Figure],
) -> Beats:
    """The quarry's crash is the climax. Other exits come first, and lesser results not at all."""
    quarry = plan.stage.quarry
    for id, drivers in courses.items():
        if told := [driver for driver in drivers if moment.touches(driver.id)]:
            yield from plan_shortcuts.shortcut(plan, moment, id, told)
    yield from plan_gaps.leaving(plan, moment, [*followers, *others])
    if courses:
        yield BREAK
    attempt = Attempts(plan, moment, moment.attempts[quarry.id].stunt)
    yield from attempt.setup(quarry)
    yield from attempt.outcome((quarry,), None)
    for driver in followers:
        if driver.id in (*moment.crashes, *moment.close_calls):
            yield PAUSE
            yield from attempt.outcome((driver,), quarry)


def _help(plan: Planning, helpers: Sequence[str]) -> Beats:
    habits = plan.stage.habits
    for helper in map(plan.figure, helpers):
        if helper.is_quarry and habits.helps < MOST_HELPS and plan.draws.percent(60):
            habits.helps += 1
            yield Beat("help", (helper,), helper.driver)


def _reaction(plan: Planning, moment: Moment) -> Beats:
    quarry = plan.stage.quarry
    attempt, failed = moment.attempts[quarry.id], moment.failed(quarry.id)
    if moment.end or (moment.touches(quarry.id) and not failed):
        return
    is_hard = plan.stage.record.stunts[attempt.stunt].difficulty >= HARD_STUNT
    mood = "rattled" if failed else "pleased"
    for passenger in quarry.passengers:
        yield from plan.talk("passenger", passenger, 30, quarry, mood)
    yield from plan.talk(
        mood, quarry, 35 if failed or is_hard or attempt.grade == "spectacular" else 8
    )
