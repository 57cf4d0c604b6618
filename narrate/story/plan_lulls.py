"""Planning what joins two scenes: the exchanges passed over, and the way into a new zone."""

from collections.abc import Sequence

from narrate.story import plan_asides, plan_gaps
from narrate.story.beats import BREAK, PAUSE, Beat, insisting, together
from narrate.story.figures import NEAR, Figure
from narrate.story.legs import Leg
from narrate.story.planning import Beats, Planning

LONG_LULL = 2
MOST_STRETCHES = 2


def lull(plan: Planning) -> Beats:
    """Bring the reader's picture up to date, before anything new happens."""
    stage, leg = plan.stage, plan.leg
    passed, told = plan.outline.passed_over(leg), stage.lines_told
    has_room = leg.has_action and not leg.combat and stage.habits.stretches < MOST_STRETCHES
    if len(passed) >= LONG_LULL and has_room:
        yield from _stretch(plan, passed)
    yield from _dropping_back(plan)
    has_spoken = stage.lines_told > told
    if len(passed) >= LONG_LULL:
        yield PAUSE
    stage.just_arrived = stage.enter(leg.zone)
    if stage.just_arrived:
        yield Beat("arrive", (stage.quarry,), scene=stage.zone_scene())
    if leaving := [pursuer for pursuer in stage.chasing if _turns_off(plan, pursuer)]:
        yield from _peeling_off(plan, leaving)
    elif stage.just_arrived and leg.scene and not (leg.combat or has_spoken):
        yield from plan_asides.callback(plan, stage.quarry)
    yield BREAK if (has_spoken or leaving) and leg.has_action else PAUSE


def _stretch(plan: Planning, passed: Sequence[Leg]) -> Beats:
    """Several exchanges in one line, which follows the pursuer who matters most."""
    stage = plan.stage
    chief = max(stage.chasing, key=lambda p: (p.told_range in NEAR, p.member.named, p.seems_near))
    course = _course(chief, passed)
    if course == "cutting" and chief.told_range in NEAR:
        yield from _peeling_off(plan, [chief])
        return
    if course is None or not _is_needed(plan, chief, course):
        return
    stage.habits.stretches += 1
    if stage.zone.id == plan.leg.zone and plan.draws.percent(50):
        yield Beat("backdrop", scene=stage.zone_scene())
    if course != "cutting" and chief.is_away:
        yield from plan_gaps.back_on_the_trail(plan, (chief,))
    yield Beat("stretch", (chief,), stage.quarry, insists=course)
    if course == "cutting":
        chief.go_away()
    else:
        chief.place("close" if chief.range in NEAR and course == "close" else None)
    if course == "distant":
        yield from plan_asides.resolve(plan)


def _is_needed(plan: Planning, chief: Figure, course: str) -> bool:
    """Whether a stretch would neither repeat nor undo what is told on either side of it."""
    leg = plan.leg
    if plan.stage.last_pool in ("unseen", "near-miss"):
        return False
    if course == "cutting":
        return leg.scene
    return chief.told_range != "alongside" and not (chief.is_away and leg.cuts_off(chief.id))


def _course(pursuer: Figure, passed: Sequence[Leg]) -> str | None:
    """What a pursuer has been doing all this while, if one line can say it."""
    id = pursuer.id
    if sum(leg.cuts_off(id) for leg in passed) >= LONG_LULL:
        return "cutting"
    nearness = {leg.after[id] in NEAR for leg in passed} | {passed[0].before[id] in NEAR}
    if nearness == {True}:
        return "close" if pursuer.told_range != "distant" else None
    if nearness == {False} and pursuer.told_range not in NEAR:
        return "distant"
    changes = {m.grounds[id].change for leg in passed for m in leg.moments if id in m.grounds}
    return "seesaw" if changes >= {"gained", "lost"} and len(nearness) > 1 else None


def _dropping_back(plan: Planning) -> Beats:
    """Those whom the reader takes to be near, and who no longer are."""
    stage = plan.stage
    dropped = [p for p in stage.chasing if p.told_range in NEAR and p.range not in NEAR]
    following = plan.leg.followers if plan.leg.scene else ()
    gone = [p for p in dropped if p.moved_by == "cut-off" and p.id not in following]
    yield from _peeling_off(plan, gone)
    for extra in [p for p in dropped if not (p.member.named or p.is_away) and stage.chasing[1:]]:
        extra.place(None)
    for party in plan.leaving_together([p for p in dropped if p.told_range in NEAR]):
        beat = together("gap.meanwhile", party, stage.quarry)
        yield insisting(beat, "resting") if all(p.moved_by == "hang-back" for p in party) else beat
        for pursuer in party:
            pursuer.place("distant")


def _turns_off(plan: Planning, pursuer: Figure) -> bool:
    """Whether a near pursuer would be missed in the coming scene.

    A shortcut that is told in full can say so itself, unless the quarry blunders meanwhile.
    """
    leg = plan.leg
    if not (leg.stunt and leg.scene and leg.cuts_off(pursuer.id) and pursuer.told_range in NEAR):
        return False
    return pursuer.id not in leg.cutaways or leg.stunt.failed(plan.stage.quarry.id)


def _peeling_off(plan: Planning, pursuers: list[Figure]) -> Beats:
    for party in plan.leaving_together(pursuers):
        beat = together("peel-off", party, plan.stage.quarry, party[0].told_range or "close")
        yield insisting(beat, "another") if all(p.has_been_away for p in party) else beat
        for pursuer in party:
            pursuer.go_away()
