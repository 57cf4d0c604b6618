"""What a round of stunts is worth telling: which pursuers, and whether the quarry's own scene.

A story that reports every driver in every exchange is a log. This one follows the quarry and one
pursuer at a time, and turns to the others when something becomes of them.
"""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from narrate.engine.events import OWN_STUNT, Range
from narrate.story.figures import NEAR, Figure, Party
from narrate.story.moments import Moment
from narrate.story.planning import Planning

# After this many scenes, one in which nothing happens may be passed over; and then two running.
SCENES_BEFORE_SKIPPING = (3, 6)
SHORTCUTS_ENOUGH = 3
CROWDED = 2
RANGES = get_args(Range)


class News(NamedTuple):
    """A change of range, by the reader's lights."""

    change: str
    range: str


def news_of(moment: Moment, pursuer: Figure) -> News | None:
    ground, told = moment.grounds.get(pursuer.id), pursuer.told_range
    if ground is None or ground.range == told or moment.is_out(pursuer.id):
        return None
    if ground.range == "alongside":
        return News("gained", "alongside")
    # One who has never been placed is taken to have started somewhere between close and distant.
    was = RANGES.index(told) if told else RANGES.index("distant") - 0.5
    change = "gained" if RANGES.index(ground.range) < was else "lost"
    return News(change, ground.range) if change == ground.change else None


def must_be_told(plan: Planning, moment: Moment, pursuer: Figure) -> bool:
    attempt = moment.attempts.get(pursuer.id)
    return (
        moment.touches(pursuer.id)
        or pursuer in plan.stage.leads
        or (moment.end is not None and moment.end.by == pursuer.id)
        or (attempt is not None and attempt.stunt.startswith(OWN_STUNT))
    )


def spares_the_quarry(plan: Planning, moment: Moment, pursuer: Figure) -> bool:
    """Whether a pursuer last seen near was away on a shortcut just when the quarry blundered.

    The story makes a point of that only once.
    """
    is_away = pursuer.told_range in NEAR and moment.cuts_off(pursuer.id)
    return is_away and moment.failed(plan.stage.quarry.id) and not plan.stage.habits.reprieved


def interest(plan: Planning, moment: Moment, party: Sequence[Figure]) -> int:
    """How much a result deserves telling. The most deserving is told last."""
    return max(_interest(plan, moment, pursuer) for pursuer in party)


def _interest(plan: Planning, moment: Moment, pursuer: Figure) -> int:
    news, attempt = news_of(moment, pursuer), moment.attempts.get(pursuer.id)
    score = 32 * bool(moment.end and moment.end.by == pursuer.id)
    score += 12 * (pursuer.id in moment.crashes) + 4 * (pursuer in plan.stage.leads)
    score += 3 * pursuer.member.named + 2 * pursuer.seems_near + moment.failed(pursuer.id)
    score += 2 * bool(attempt and attempt.grade in ("heavy", "spectacular"))
    score += 5 * plan.has_forgotten(pursuer)
    if news:
        score += 9 if news.range == "alongside" else 5 if news.change == "gained" else 1
    return score + 2 * (not moment.cuts_off(pursuer.id))


def featured(plan: Planning, moment: Moment) -> list[Figure]:
    """The pursuers whose stunts are told: those who must be, and perhaps one party more."""
    driving = [pursuer for pursuer in plan.stage.chasing if pursuer.id in moment.attempts]
    driving = [pursuer for pursuer in driving if not _has_no_scene(plan, moment, pursuer)]
    musts = [pursuer for pursuer in driving if must_be_told(plan, moment, pursuer)]
    others = [p for p in driving if p not in musts and _has_a_story(plan, moment, p)]
    # The story cannot follow the quarry past a stunt and then go back to it.
    if moment.strays(plan.stage.quarry.id):
        others = [pursuer for pursuer in others if moment.cuts_off(pursuer.id)]
    if not others or (moment.end and moment.end.outcome == "caught"):
        return musts
    best = max(by_result(plan, moment, others), key=lambda party: interest(plan, moment, party))
    news = news_of(moment, best[0])
    closes_in = news is not None and news.change == "gained"
    matters = best[0].member.named or (news is not None and news.range == "alongside")
    has_room = not musts or (closes_in and matters and len(musts) <= CROWDED)
    return [*musts, *best] if has_room else musts


def _has_no_scene(plan: Planning, moment: Moment, pursuer: Figure) -> bool:
    """Whether a harmless shortcut goes by a place already seen, or only loses the trail."""
    stage, id = plan.stage, pursuer.id
    if not moment.cuts_off(id) or moment.harms(id) or pursuer in stage.leads:
        return False
    card = stage.record.stunts[moment.attempts[id].stunt]
    is_stale = stage.stunt_scene(card).shown or (id in moment.outs and not moment.end)
    return is_stale and not card.id.startswith(OWN_STUNT)


def _has_a_story(plan: Planning, moment: Moment, pursuer: Figure) -> bool:
    habits, news = plan.stage.habits, news_of(moment, pursuer)
    overdue = habits.last_pursuit < plan.exchange - 1
    if moment.cuts_off(pursuer.id):
        if spares_the_quarry(plan, moment, pursuer) and habits.shortcuts <= SHORTCUTS_ENOUGH:
            return True
        if habits.shortcuts_by[pursuer] >= SHORTCUTS_ENOUGH - 1 and plan.stage.chasing[1:]:
            return False
        if news and news.range == "alongside":
            return habits.shortcuts <= SHORTCUTS_ENOUGH or habits.last_shortcut < plan.exchange - 1
        if habits.last_shortcut >= plan.exchange - 1:
            return False
        if news and news.change == "gained":
            return habits.shortcuts < SHORTCUTS_ENOUGH or plan.has_forgotten(pursuer)
        matters = overdue or plan.has_forgotten(pursuer) or (bool(news) and pursuer.member.named)
        return matters and habits.shortcuts < SHORTCUTS_ENOUGH - 1
    if news:
        # To do well and fall behind takes explaining, which palls.
        unlucky = news.change == "lost" and not moment.failed(pursuer.id)
        return not unlucky or habits.last_despite < plan.exchange - 2
    is_due = overdue or plan.has_forgotten(pursuer)
    return pursuer.seems_near or moment.failed(pursuer.id) or is_due


def by_result(plan: Planning, moment: Moment, drivers: Sequence[Figure]) -> list[Party]:
    def result(figure: Figure) -> object:
        stunt = moment.attempts[figure.id].stunt
        fate = (moment.failed(figure.id), moment.is_out(figure.id), news_of(moment, figure))
        return figure if moment.harms(figure.id) else (stunt, figure.seems_near, *fate)

    return plan.alike(drivers, result)


def tells_the_quarrys_scene(plan: Planning, moment: Moment, told: Sequence[Figure]) -> bool:
    stage, habits = plan.stage, plan.stage.habits
    attempt = moment.attempts[stage.quarry.id]
    followers = [pursuer for pursuer in told if moment.attempts[pursuer.id].stunt == attempt.stunt]
    if (
        moment.end
        or moment.touches(stage.quarry.id)
        or attempt.stunt.startswith(OWN_STUNT)
        or stage.is_asked_for(attempt.stunt)
        or any(moment.harms(p.id) or p in stage.leads for p in followers)
    ):
        return True
    if stage.stunt_scene(stage.record.stunts[attempt.stunt]).shown:
        return False
    may_skip = sum(habits.scenes >= count for count in SCENES_BEFORE_SKIPPING)
    if plan.stage.just_arrived or plan.exchange - habits.last_scene > may_skip:
        return True
    # The quarry's scene keeps other events apart, and gives a change of range its cause.
    keeps_apart = (
        plan.has_gunplay
        or bool(moment.outs)
        or (habits.last_shortcut >= habits.last_scene and len(told) > len(followers))
    )
    has_news = any(news_of(moment, p) or moment.attempts[p.id].grade == "heavy" for p in followers)
    return keeps_apart or has_news or attempt.grade in ("heavy", "spectacular")
