"""Planning who is where: ranges that change, and pursuers who drop out."""

from collections.abc import Sequence

from narrate.engine import events as ev
from narrate.story import plan_asides
from narrate.story.beats import BREAK, IN_SCENE, PAUSE, Beat, insisting, together
from narrate.story.figures import NEAR, Figure, Party
from narrate.story.moments import Moment
from narrate.story.planning import Beats, Planning, wreck
from narrate.story.spotlight import RANGES, News, news_of

ALONGSIDE = News("gained", "alongside")


def after_outcome(plan: Planning, moment: Moment, party: Party, others: Sequence[Figure]) -> Beats:
    """Where a stunt has left some followers, along with any others who fared alike."""
    leads = plan.stage.leads
    others = [f for f in others if f not in party and leads.isdisjoint([f, *party])]
    if moment.is_lost(party[0].id):
        yield from exits(plan, moment, [*party, *others], "shaken-off", follows_outcome=True)
    elif news := news_of(moment, party[0]):
        beside = [f for f in others if f.told_range in NEAR and not moment.cuts_off(f.id)]
        party += tuple(figure for figure in beside if news_of(moment, figure) == news)
        yield from position(plan, moment, "gap", party, news, follows_outcome=True)
    elif (ground := moment.grounds.get(party[0].id)) and _is_unplaced(party[0], ground):
        yield from position(plan, moment, "gap", party, News("held", ground.range), True)


def _is_unplaced(pursuer: Figure, ground: ev.Ground) -> bool:
    """Whether a pursuer who matters holds a place that the reader has never been given."""
    holds = ground.change == "held" and ground.range in ("close", "distant")
    return holds and pursuer.member.named and not pursuer.out and pursuer.told_range is None


def falling_back(plan: Planning, moment: Moment, drivers: Sequence[Figure], busy: bool) -> Beats:
    """One line for those, otherwise untold, whom the reader still takes to be near."""
    stage = plan.stage
    ranges = _ranges(moment, drivers)
    placed = [d for d in ranges if not moment.is_out(d.id) and d not in stage.leads]
    dropped = [
        driver
        for driver in placed
        if ranges[driver] not in NEAR
        and (driver.told_range in NEAR or (driver.member.named and not (driver.told_range or busy)))
        and (_cause(moment, driver) or (driver.member.named and plan.exchange > 1))
    ]
    if dropped:
        cause = _cause(moment, max(dropped, key=lambda driver: driver.member.named))
        party = tuple(driver for driver in dropped if _cause(moment, driver) == cause)
        if cause == "resting" and not (busy or stage.habits.hung_back):
            yield from hanging_back(plan, moment, party)
            return
        beat = Beat("gap.meanwhile", party, stage.quarry)
        yield insisting(beat, cause) if cause else beat
        stage.habits.last_pursuit = plan.exchange
        if cause == "cutting":
            stage.habits.shortcutters = set(party)
        for driver in party:
            driver.told_range = "distant"
    elif not moment.failed(stage.quarry.id):
        news = News("lost", "close")
        if party := tuple(driver for driver in placed if news_of(moment, driver) == news):
            yield from position(plan, moment, "gap", party, news)


def _ranges(moment: Moment, drivers: Sequence[Figure]) -> dict[Figure, ev.Range]:
    return {d: moment.grounds[d.id].range for d in drivers if d.id in moment.grounds}


def _cause(moment: Moment, pursuer: Figure) -> str | None:
    """Why a pursuer has fallen behind, unless it was for want of pace."""
    maneuver = moment.maneuvers.get(pursuer.id) if pursuer.range in NEAR else pursuer.fell_by
    return {"cut-off": "cutting", "hang-back": "resting"}.get(maneuver or "")


def hanging_back(plan: Planning, moment: Moment, party: Party) -> Beats:
    """Easing off says for itself that ground is lost."""
    plan.stage.habits.hung_back = True
    plan.stage.habits.shortcutters -= set(party)
    yield together("hang-back", party, plan.stage.quarry)
    for figure, reach in _ranges(moment, party).items():
        figure.told_range = reach


def back_in_range(plan: Planning, pursuer: Figure) -> Beats:
    """Nobody shoots from close by who was last seen far behind."""
    if pursuer.range in NEAR and not pursuer.seems_near:
        pursuer.told_range = "close"
        yield Beat("gap.returned", (pursuer,), plan.stage.quarry)


def quiet_stretch(plan: Planning, moment: Moment) -> Beats:
    """Time passing, with the nearest pursuer where the reader left them."""
    stage, habits = plan.stage, plan.stage.habits
    ranges = _ranges(moment, stage.chasing)
    nearest = min(ranges, key=lambda p: (RANGES.index(ranges[p]), not p.member.named), default=None)
    if nearest is None or habits.last_stretch >= plan.exchange - 1 or moment.is_out(nearest.id):
        return
    reach = ranges[nearest]
    falters = moment.maneuvers.get(nearest.id) == "hang-back" or moment.failed(nearest.id)
    if reach in ("close", "distant") and nearest.told_range in (None, reach) and not falters:
        habits.last_stretch = habits.last_pursuit = plan.exchange
        nearest.told_range, told = reach, stage.lines_told
        yield BREAK
        if plan.draws.percent(40):
            yield Beat("backdrop", scene=stage.zone_scene())
        yield Beat("stretch", (nearest,), stage.quarry, (reach,))
        if stage.lines_told == told + 1:
            yield from plan_asides.callback(plan, nearest)


def drawing_level(plan: Planning, pursuer: Figure) -> Beats:
    """Nobody trades blows who has not been seen to draw level."""
    if pursuer.told_range != "alongside":
        pursuer.told_range = "alongside"
        yield Beat("gap.gained", (pursuer,), plan.stage.quarry, insists="alongside")


def catching_up(plan: Planning, moment: Moment) -> Beats:
    """While others fight, those behind are told of only if they come to grief."""
    drivers = [plan.figure(id) for id in moment.grounds]
    for driver in drivers:
        if driver.id in moment.crashes:
            yield BREAK
            yield wreck("crash.alone", driver)
            yield from plan.aftermath(moment, driver)
            yield BREAK
    yield from leaving(plan, moment, drivers)


def leaving(plan: Planning, moment: Moment, drivers: Sequence[Figure]) -> Beats:
    """Those who lose the trail with no stunt to show for it."""
    if any(moment.is_lost(driver.id) and not driver.out for driver in drivers):
        yield PAUSE
        yield from exits(plan, moment, drivers, "shaken-off")


def exits(
    plan: Planning,
    moment: Moment,
    drivers: Sequence[Figure],
    pool: str,
    follows_outcome: bool = False,
) -> Beats:
    lost = [driver for driver in drivers if moment.is_lost(driver.id) and not driver.out]
    for party in plan.leaving_together(lost):
        beat = together(pool, party, plan.stage.quarry, exits=True)
        contrasts = follows_outcome and not moment.failed(party[0].id)
        yield insisting(beat, "despite") if contrasts else beat


def position(
    plan: Planning,
    moment: Moment,
    pool: str,
    party: Party,
    news: News,
    follows_outcome: bool = False,
) -> Beats:
    stage, habits, driver = plan.stage, plan.stage.habits, party[0]
    caught = moment.end is not None and moment.end.outcome == "caught"
    # After a smash or a near wreck, lost ground is an anticlimax.
    upstaged = caught or (pool == "gap" and follows_outcome and moment.has_mishap(driver.id))
    # Nor can a quarry who has just come to grief be seen to pull away from someone who has not.
    limping = moment.failed(stage.quarry.id) and not moment.failed(driver.id)
    upstaged |= pool == "gap" and (limping or moment.has_mishap(stage.quarry.id))
    is_moot = pool == "gap" and stage.quarry.id in moment.crashes
    if is_moot or (upstaged and news.change != "gained"):
        return
    failed = moment.failed(driver.id)
    facts = [news.range, *["clean"] * (not (failed and follows_outcome))]
    facts += [IN_SCENE] * (pool == "gap" and follows_outcome)
    beat = together(f"{pool}.{news.change}", party, stage.quarry, *facts)
    for option in (beat, *beat.otherwise) if news.range in ("alongside", "fading") else ():
        option.insists = news.range if pool == "gap" or news.change == "gained" else None
    is_mixed = moment.harms(driver.id) and not failed
    if follows_outcome and not is_mixed and news.change == ("gained" if failed else "lost"):
        habits.last_despite = plan.exchange
        beat = insisting(beat, "despite")
    yield beat
    habits.last_pursuit = plan.exchange
    for figure in party:
        figure.told_range = news.range
    if news.change == "gained" and news.range in NEAR and len(party) == 1 and not moment.end:
        told, pair = stage.lines_told, (driver, stage.quarry)
        speaker, other = pair if plan.draws.percent(75) else pair[::-1]
        yield from plan.talk("taunt", speaker, 55 if news == ALONGSIDE else 25, other, news.range)
        is_armed = any(person.member.weapon for person in (driver, *driver.passengers))
        if stage.lines_told == told and not (failed and follows_outcome) and not is_armed:
            yield from plan_asides.callback(plan, driver)
