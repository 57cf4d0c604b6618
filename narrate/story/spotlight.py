"""Within a scene that is told: which pursuers are seen, and what is said of where they are."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from narrate.engine.events import OWN_STUNT, Range
from narrate.story.figures import NEAR, Figure, Party
from narrate.story.moments import Moment
from narrate.story.planning import Planning

RANGES: tuple[Range, ...] = get_args(Range)


class News(NamedTuple):
    """A change of range, by the reader's lights."""

    change: str
    range: Range


def news_of(plan: Planning, moment: Moment, pursuer: Figure) -> News | None:
    """Only as much of a gain or a loss as will still hold when the story next looks."""
    ground, told = moment.grounds.get(pursuer.id), pursuer.told_range
    if ground is None or ground.change == "held" or moment.is_out(pursuer.id):
        return None
    gained = ground.change == "gained"
    now, then = RANGES.index(ground.range), RANGES.index(plan.next_range(pursuer) or ground.range)
    reach = (now if RANGES[then] in NEAR else max(now, then)) if gained else min(now, then)
    # One who has not been placed is taken to be somewhere between close and distant.
    was = RANGES.index(told) if told else RANGES.index("distant") - 0.5
    is_news = (reach < was and RANGES[reach] in NEAR) if gained else reach > was
    return News(ground.change, RANGES[reach]) if is_news else None


def interest(plan: Planning, moment: Moment, party: Sequence[Figure]) -> int:
    """How much a result deserves telling. The most deserving is told last."""
    return max(_interest(plan, moment, pursuer) for pursuer in party)


def _interest(plan: Planning, moment: Moment, pursuer: Figure) -> int:
    news, attempt = news_of(plan, moment, pursuer), moment.attempts.get(pursuer.id)
    score = 32 * bool(moment.end and moment.end.by == pursuer.id)
    score += 12 * (pursuer.id in moment.crashes) + 4 * (pursuer in plan.stage.leads)
    score += 4 * pursuer.member.named + 2 * pursuer.seems_near + moment.failed(pursuer.id)
    score += 2 * bool(attempt and attempt.grade in ("heavy", "spectacular"))
    if news:
        score += 9 if news.range == "alongside" else 5 if news.change == "gained" else 1
    return score


def featured(plan: Planning, moment: Moment) -> list[Figure]:
    """The followers whose go at the quarry's stunt is told: those who must be, or else the best."""
    followers = [plan.figure(id) for id in plan.leg.followers]
    musts = [follower for follower in followers if _must_be_seen(plan, moment, follower)]
    others = [follower for follower in followers if follower not in musts]
    # The story cannot follow the quarry past a stunt and then go back to it.
    is_left_behind = moment.strays(plan.stage.quarry.id)
    if not others or is_left_behind or (moment.end and moment.end.outcome == "caught"):
        return musts
    best = max(by_result(plan, moment, others), key=lambda party: interest(plan, moment, party))
    news = news_of(plan, moment, best[0])
    matters = best[0].member.named or (news is not None and news.change == "gained")
    return [*musts, *best] if not musts or (matters and not musts[1:]) else musts


def _must_be_seen(plan: Planning, moment: Moment, follower: Figure) -> bool:
    is_missed = follower.member.named or moment.grounds[follower.id].range not in NEAR
    return (
        moment.touches(follower.id)
        or (follower.told_range in NEAR and is_missed)
        or follower in plan.stage.leads
        or plan.is_in_a_gunfight(follower)
        or (moment.end is not None and moment.end.by == follower.id)
        or moment.attempts[follower.id].stunt.startswith(OWN_STUNT)
    )


def by_result(plan: Planning, moment: Moment, drivers: Sequence[Figure]) -> list[Party]:
    def result(figure: Figure) -> object:
        id = figure.id
        fate = (moment.failed(id), moment.is_out(id), news_of(plan, moment, figure))
        return figure if moment.harms(id) else (figure.seems_near, *fate)

    return plan.alike(drivers, result)
