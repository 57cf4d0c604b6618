"""Planning who is where: ranges that change, and pursuers who drop out."""

from collections.abc import Container, Sequence

from narrate.engine.events import Range
from narrate.story import plan_asides
from narrate.story.beats import BREAK, IN_SCENE, PAUSE, Beat, insisting, together
from narrate.story.figures import NEAR, Figure, Party
from narrate.story.moments import Moment
from narrate.story.planning import Beats, Planning, wreck
from narrate.story.spotlight import News, news_of


def after_outcome(plan: Planning, moment: Moment, party: Party, others: Sequence[Figure]) -> Beats:
    """Where a stunt has left some followers, along with any others who fared alike."""
    leads = plan.stage.leads
    others = [f for f in others if f not in party and leads.isdisjoint([f, *party])]
    if moment.is_lost(party[0].id):
        yield from exits(plan, moment, [*party, *others])
    elif (news := news_of(plan, moment, party[0])) and not _is_upstaged(plan, moment, party, news):
        beside = [f for f in others if f.told_range in NEAR and news_of(plan, moment, f) == news]
        yield from position(plan, moment, "gap", (*party, *beside), news)


def _is_upstaged(plan: Planning, moment: Moment, party: Party, news: News) -> bool:
    """Lost ground is an anticlimax after a smash, and a quarry in trouble cannot pull away."""
    quarry, id = plan.stage.quarry.id, party[0].id
    is_limping = moment.has_mishap(quarry) or (moment.failed(quarry) and not moment.failed(id))
    is_caught = moment.end is not None and moment.end.outcome == "caught"
    return news.change == "lost" and (is_limping or is_caught or moment.has_mishap(id))


def position(plan: Planning, moment: Moment, pool: str, party: Party, news: News) -> Beats:
    """Where the stunt just told has left these pursuers."""
    driver, failed = party[0], moment.failed(party[0].id)
    facts = (news.range, *(IN_SCENE,) * (pool == "gap"))
    beat = together(f"{pool}.{news.change}", party, plan.stage.quarry, *facts)
    if news.range in ("alongside", "fading") and (pool == "gap" or news.change == "gained"):
        for option in (beat, *beat.otherwise):
            option.insists = news.range
    is_clean = not (failed or moment.harms(driver.id))
    is_despite = failed if news.change == "gained" else is_clean and news.change == "lost"
    yield insisting(beat, "despite") if is_despite else beat
    for figure in party:
        # "Farther behind" tells the reader nothing of how far.
        figure.place(news.range if pool == "gap" or news.change == "gained" else None)
    if news.change == "gained" and news.range in NEAR and not party[1:] and not moment.end:
        yield from greeting(plan, driver)


def greeting(plan: Planning, pursuer: Figure) -> Beats:
    """What is said, or seen, as a pursuer comes near."""
    stage, reach = plan.stage, pursuer.told_range or "close"
    told, pair = stage.lines_told, (pursuer, stage.quarry)
    later = plan.outline.next_told(plan.leg)
    if later and later.cuts_off(pursuer.id):
        return
    speaker, other = pair if plan.draws.percent(75) else pair[::-1]
    yield from plan.talk("taunt", speaker, 75 if reach == "alongside" else 45, other, reach)
    if stage.lines_told == told:
        yield from plan_asides.callback(plan, pursuer)


def closing_in(plan: Planning, pursuer: Figure, reach: Range, by_shortcut: bool = False) -> Beats:
    """Nobody trades blows, or shoots from close by, who has not been seen to get there."""
    if pursuer.told_range in (reach, "alongside"):
        return
    has_rejoined = plan.stage.last_pool.startswith("rejoin") and plan.stage.last_about is pursuer
    is_arriving = pursuer.moved_by == "cut-off" and not (pursuer.told_range in NEAR or has_rejoined)
    pool = "emerge" if by_shortcut or is_arriving or pursuer.is_away else "gap.returned"
    yield Beat(pool, (pursuer,), plan.stage.quarry, insists=reach)
    pursuer.place(reach)


def back_on_the_trail(plan: Planning, party: Party, place: str | None = None) -> Beats:
    """A word for pursuers who are about to be seen again, after a shortcut or a long silence."""
    is_away = all(pursuer.is_away for pursuer in party)
    habits = plan.stage.habits
    # For the merely forgotten, once a scene is enough: twice is a roll call.
    if is_away or (all(map(plan.has_forgotten, party)) and habits.last_reminder < plan.exchange):
        habits.last_reminder = plan.exchange
        facts = ("away",) * is_away + ("arriving",) * bool(place)
        slots, occasion = {"place": place or ""}, "arriving" if place else "away"
        yield Beat("gap.reminder", party, plan.stage.quarry, facts, insists=occasion, slots=slots)
    for pursuer in party:
        pursuer.is_away = False


def hanging_back(plan: Planning, moment: Moment) -> Beats:
    """Easing off says for itself that ground is lost."""
    stage = plan.stage
    watched = [p for p in stage.chasing if p.told_range in NEAR or p in stage.leads]
    resting = [p for p in watched if moment.maneuvers.get(p.id) == "hang-back"]
    for party in plan.leaving_together([p for p in resting if not moment.is_out(p.id)]):
        yield together("hang-back", party, stage.quarry)
        for pursuer in party:
            pursuer.place(None)


def catching_up(plan: Planning, moment: Moment) -> Beats:
    """While others fight, those behind are told of only if they come to grief."""
    for driver in map(plan.figure, moment.crashes):
        yield BREAK
        yield wreck("crash.alone", driver)
        yield from plan.aftermath(moment, driver)
        yield BREAK
    yield from leaving(plan, moment)


def leaving(plan: Planning, moment: Moment, besides: Container[str] = ()) -> Beats:
    """Those who lose the trail with no stunt to show for it."""
    if lost := [p for p in plan.stage.chasing if moment.is_lost(p.id) and p.id not in besides]:
        yield PAUSE
        yield from exits(plan, moment, lost)


def exits(
    plan: Planning, moment: Moment, drivers: Sequence[Figure], pool: str = "shaken-off"
) -> Beats:
    lost = [driver for driver in drivers if moment.is_lost(driver.id) and not driver.out]
    for party in plan.leaving_together(lost, wherever=True):
        beat = together(pool, party, plan.stage.quarry, exits=True)
        occasion = _how_last_seen(plan, party) if pool == "shaken-off" else None
        yield insisting(beat, occasion) if occasion else beat


def _how_last_seen(plan: Planning, party: Party) -> str | None:
    if any(driver.told_range in NEAR for driver in party):
        return "close"
    if all(driver.is_away for driver in party):
        return "away"
    if plan.stage.last_about not in party:
        return "forgotten"
    return "despite" if plan.stage.last_pool in ("success", "stunt.success") else None
