"""Planning a fight: it opens, the blows that matter land, and the rest blur into feints."""

from collections.abc import Sequence

from narrate.engine import events as ev
from narrate.story import plan_gaps, plan_gunfire, plan_rams, plan_stunts
from narrate.story.beats import BREAK, PAUSE, Beat, together
from narrate.story.moments import HITS, Moment
from narrate.story.planning import Beats, Planning

FORCES = ("harmless", "miss", "light", "heavy")


def fight(plan: Planning) -> Beats:
    actions = [m for m in plan.leg.moments if m.strikes or m.attempts or m.grounds]
    rams = plan.leg.rams
    chosen = _chosen(plan, rams) if plan.leg.fight else []
    volleys = _volleys(actions, len(chosen))
    engaged = False
    told: list[ev.Strike] = []
    for moment in actions:
        if moment in chosen:
            if not engaged:
                yield PAUSE
                yield from _opening(plan, chosen[chosen.index(moment) :])
                engaged = True
            elif moment.crashes or len(told) == 2:
                yield PAUSE
            yield from plan_rams.ram(plan, moment, told, rams)
            told += moment.strikes
        elif moment in volleys:
            lines = plan.stage.lines_told
            yield from plan_gunfire.volley(plan, moment)
            if plan.stage.lines_told > lines + 1:
                yield PAUSE
        elif moment is plan.leg.stunt and plan.leg.scene:
            yield BREAK if told else PAUSE
            yield from _breaking_away(plan, moment)
            yield BREAK
            engaged, told = False, []
        elif not moment.strikes:
            yield from plan_gaps.catching_up(plan, moment)
        plan.move_on(moment)


def _breaking_away(plan: Planning, moment: Moment) -> Beats:
    stage = plan.stage
    beside = [p for p in stage.chasing if p.id in moment.attempts]
    facts = ("fought",) * (stage.habits.last_quarry_attack >= plan.exchange - 1)
    foe = max(beside, key=lambda p: (p.told_range == "alongside", p.last_line), default=None)
    if foe:
        yield from plan_gaps.closing_in(plan, foe, "alongside")
        yield Beat("fight.break", (stage.quarry,), foe, facts)
    yield from plan_stunts.stunt(plan, moment, foe)


def _opening(plan: Planning, blows: Sequence[Moment]) -> Beats:
    stage = plan.stage
    foes = list(dict.fromkeys(plan.pursuer_in(blow.strikes[0]) for blow in blows))
    party = next(party for party in plan.leaving_together(foes) if foes[0] in party)
    level = all(foe.told_range == "alongside" for foe in party)
    going_on = level and stage.habits.last_fight >= plan.exchange - 1
    stage.habits.last_fight = plan.exchange
    if foes[0].told_range != "alongside":
        return  # The first blow brings its own arrival, which is opening enough.
    party = party if level else party[:1]
    if going_on and not plan.has_spoken and plan.draws.percent(60):
        yield Beat("backdrop", scene=stage.zone_scene())
    beat = together("fight.on" if going_on else "fight.open", party, stage.quarry)
    beat.otherwise = beat.otherwise[:1]
    yield beat


def _chosen(plan: Planning, rams: Sequence[Moment]) -> list[Moment]:
    """Every blow that must be told, the hardest, and the best of those that lead up to it."""

    def force(moment: Moment) -> int:
        return len(FORCES) if moment.is_decisive else FORCES.index(moment.strikes[0].result)

    peak = max(reversed(rams), key=force)
    before = [moment for moment in rams[: rams.index(peak)] if not moment.is_decisive]
    # A blow from the other side makes the hardest one an answer.
    before.sort(key=lambda m: (force(m), m.strikes[0].actor != peak.strikes[0].actor))
    is_first = plan.stage.habits.last_fight < 0
    lands = peak.strikes[0].result in HITS
    lead_up = [m for m in before[-1:] if (is_first and lands) or m.strikes[0].result in HITS]
    heavy = [moment for moment in rams if moment.strikes[0].result == "heavy"]
    return [m for m in rams if m.is_decisive or m in (peak, *lead_up, *heavy[:2])]


def _volleys(actions: Sequence[Moment], blows: int) -> list[Moment]:
    """The shots that must be told, or else the best of them if the fight leaves room."""
    volleys = [moment for moment in actions if moment.name == "fire" and moment.strikes]
    musts = [moment for moment in volleys if moment.must_be_told]
    volleys.sort(key=lambda moment: -max(FORCES.index(s.result) for s in moment.strikes))
    hits = [moment for moment in volleys if any(s.result in HITS for s in moment.strikes)]
    return musts or (hits if blows else volleys)[:1]
