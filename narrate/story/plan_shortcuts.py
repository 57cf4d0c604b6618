"""Planning shortcuts: a pursuer drops out of sight, and is followed there or only seen again."""

from collections.abc import Sequence

from narrate.engine.events import OWN_STUNT
from narrate.story import plan_gaps
from narrate.story.attempts import Attempts
from narrate.story.beats import BREAK, PAUSE, Beat, insisting, together
from narrate.story.figures import NEAR, Figure, Party
from narrate.story.moments import Moment
from narrate.story.planning import Beats, Planning
from narrate.story.spotlight import News, interest, news_of


def out_of_sight(plan: Planning, moment: Moment) -> Beats:
    """A scene with no pursuer in it ends with one coming out of a shortcut, or being missed."""
    stage, leg = plan.stage, plan.leg
    drivers = [p for p in stage.chasing if moment.cuts_off(p.id) and not moment.is_out(p.id)]
    if leg.cutaways or moment.end:
        return
    has_company = any(p.told_range in NEAR for p in stage.chasing)
    later = plan.outline.next_told(leg)
    drivers.sort(key=lambda driver: interest(plan, moment, (driver,)), reverse=True)
    for driver in () if has_company else drivers:
        news = news_of(plan, moment, driver)
        if _only_passes(plan, moment, driver):
            if driver.member.named and not stage.habits.had_near_miss and later and later.scene:
                stage.habits.had_near_miss = True
                yield PAUSE
                yield Beat("near-miss", (driver,), stage.quarry)
                driver.go_away()
                return
        elif news and news.change == "gained":
            yield PAUSE
            yield from plan_gaps.closing_in(plan, driver, news.range, by_shortcut=True)
            yield from plan_gaps.greeting(plan, driver)
            return
    due = (*later.followers, *later.cutaways) if later else ()
    if has_company or any(driver.id in due for driver in drivers):
        drivers = [d for d in drivers if d.member.named and d.id not in due]
    yield from _missing(plan, [driver for driver in drivers if driver.told_range not in NEAR])


def _missing(plan: Planning, drivers: Sequence[Figure]) -> Beats:
    """Where the pursuit has got to, if the scene has had none of it or has lost its chief."""
    stage = plan.stage
    chief = max(drivers, key=lambda driver: driver.member.named, default=None)
    is_seen = any(p.last_told == plan.exchange or p.told_range in NEAR for p in stage.pursuers)
    is_lonely = not (plan.leg.followers or is_seen)
    if chief is None or chief in stage.leads:
        return
    is_missed = plan.has_forgotten(chief) or (not chief.last_told and plan.exchange > 1)
    if is_lonely and chief.is_away:
        yield Beat("unseen", (chief,), stage.quarry, insists="away")
    elif is_lonely or (chief.member.named and is_missed and not chief.is_away):
        others = [d for d in drivers if is_lonely and not d.is_away and d not in stage.leads]
        party = tuple(others) or (chief,)
        is_unfollowed = is_lonely and all(p.is_away or p in party for p in stage.chasing)
        yield Beat("unseen", party, stage.quarry, ("unfollowed",) * is_unfollowed)
        for driver in party:
            driver.go_away()


def _only_passes(plan: Planning, moment: Moment, driver: Figure) -> bool:
    """Whether a shortcut brings a pursuer near, only for them to be off on another next."""
    ground, later = moment.grounds[driver.id], plan.outline.next_told(plan.leg)
    if ground.change != "gained" or ground.range not in NEAR or plan.is_in_a_gunfight(driver):
        return False
    coming = plan.outline.legs[plan.exchange : later.number if later else 0]
    return bool(coming) and coming[0].cuts_off(driver.id) and coming[-1].cuts_off(driver.id)


def cutaways(plan: Planning, moment: Moment) -> Beats:
    courses: dict[str, list[Figure]] = {}
    for pursuer in plan.stage.chasing:
        if pursuer.id in plan.leg.cutaways:
            courses.setdefault(moment.attempts[pursuer.id].stunt, []).append(pursuer)
    last: list[Figure] = []
    for id in sorted(courses, key=lambda id: interest(plan, moment, courses[id])):
        yield from _cutaway(plan, moment, id, courses[id], last)
        last = courses[id]


def _cutaway(
    plan: Planning, moment: Moment, id: str, drivers: Sequence[Figure], last: Sequence[Figure]
) -> Beats:
    attempt = Attempts(plan, moment, id)
    if plan.stage.last_pool != "arrive":
        yield BREAK
    if not id.startswith(OWN_STUNT):
        yield from _turning_off(plan, moment, attempt, drivers, last)
    parties = attempt.in_order(drivers)
    first = parties[0][0]
    # A place already passed is no way to get ahead, so the story does not name it again.
    if not attempt.seen_before:
        yield from attempt.setup(first)
    for party in filter(None, (parties[0][:1], parties[0][1:], *parties[1:])):
        yield from attempt.outcome(party, None if party[0] is first else first)
    yield from _rejoining(plan, moment, parties[-1])


def _turning_off(
    plan: Planning,
    moment: Moment,
    attempt: Attempts,
    drivers: Sequence[Figure],
    last: Sequence[Figure],
) -> Beats:
    stage = plan.stage
    first, *rest = plan.leaving_together(list(drivers), wherever=True)
    facts: tuple[str, ...] = ("doomed",) * all(driver.id in moment.crashes for driver in first)
    facts += ("botched",) * all(moment.failed(driver.id) for driver in first)
    beat = together("cut-off", first, stage.quarry, *facts)
    slots = {"place": _byway(plan) or attempt.scene.place}
    if plan.leg.scene and stage.quarry.id not in moment.crashes:
        hazard = stage.record.stunts[moment.attempts[stage.quarry.id].stunt]
        slots["hazard"] = stage.stunt_scene(hazard).place
    for option in (beat, *beat.otherwise):
        option.slots = slots
    occasion = _occasion(plan, moment, first, last, "hazard" in slots)
    has_just_left = stage.last_pool == "peel-off" and first == (stage.last_about,)
    if not has_just_left:
        yield insisting(beat, occasion) if occasion else beat
    for party in rest:
        yield Beat("cut-off.too", party, stage.quarry)
    for driver in drivers:
        driver.go_away()


def _occasion(
    plan: Planning, moment: Moment, party: Party, last: Sequence[Figure], has_hazard: bool
) -> str | None:
    """What ties a shortcut to the story so far."""
    if last:
        both_crash = all(driver.id in moment.crashes for driver in (*last, *party))
        return "likewise" if both_crash else "elsewhere"
    if all(driver.is_away for driver in party):
        return "away"
    if has_hazard and not any(driver.is_away for driver in party) and plan.draws.percent(75):
        return "avoiding"
    return "another" if all(driver.has_been_away for driver in party) else None


def _byway(plan: Planning) -> str | None:
    """A set-up brings its place on for itself, so the line before it names only the turning."""
    byways, used = plan.stage.zone.words.get("byway", ()), plan.stage.habits.byways
    if not byways:
        return None
    byway = plan.draws.pick([byway for byway in byways if byway not in used] or byways)
    used.add(byway)
    return byway


def _rejoining(plan: Planning, moment: Moment, party: Party) -> Beats:
    yield from plan_gaps.exits(plan, moment, party, "rejoin.never")
    going = tuple(driver for driver in party if not driver.out and driver.id in moment.grounds)
    # A shortcut that corners the quarry comes out in the ending itself.
    if not going or (moment.end and moment.end.how == "cornered"):
        return
    if not going[1:] and _only_passes(plan, moment, going[0]):
        yield Beat("near-miss", going, plan.stage.quarry, insists="cutting")
        return
    ground = moment.grounds[going[0].id]
    # To leave the route and come back level is to have gained, even for one who left it level.
    change = "gained" if ground.range == "alongside" else ground.change
    reach = "distant" if ground.range == "fading" and change != "lost" else ground.range
    news = news_of(plan, moment, going[0]) or News(change, reach)
    yield from plan_gaps.position(plan, moment, "rejoin", going, news)
