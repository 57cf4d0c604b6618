"""Planning a fight: it opens, the blows that matter land, and the rest blur into feints."""

from collections.abc import Sequence

from narrate.engine import events as ev
from narrate.story import plan_gaps, plan_gunfire, plan_rams, plan_stunts
from narrate.story.beats import BREAK, PAUSE, Beat, together
from narrate.story.moments import Moment
from narrate.story.plan_gunfire import HITS
from narrate.story.planning import Beats, Planning

FORCES = ("harmless", "miss", "light", "heavy")


def fight(plan: Planning, moments: Sequence[Moment]) -> Beats:
    actions = [m for m in moments if m.strikes or m.attempts or m.grounds]
    rams = [moment for moment in actions if moment.name == "ram" and moment.strikes]
    chosen = _chosen(plan, rams)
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
            yield from plan_gunfire.volley(plan, moment, [])
            if plan.stage.lines_told > lines + 1:
                yield PAUSE
        elif moment.name == "stunt":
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
    foe = max(beside, key=lambda p: (p.told_range == "alongside", p.member.named), default=None)
    if foe:
        yield from plan_gaps.drawing_level(plan, foe)
        yield Beat("fight.break", (stage.quarry,), foe, facts)
    yield from plan_stunts.stunt(plan, moment, foe=foe)


def _opening(plan: Planning, blows: Sequence[Moment]) -> Beats:
    stage = plan.stage
    foes = list(dict.fromkeys(plan.pursuer_in(blow.strikes[0]) for blow in blows))
    party = next(party for party in plan.leaving_together(foes) if foes[0] in party)
    level = all(foe.told_range == "alongside" for foe in party)
    going_on = level and stage.habits.last_fight >= plan.exchange - 1
    stage.habits.last_fight = stage.habits.last_pursuit = plan.exchange
    if foes[0].told_range != "alongside":
        return  # The first blow brings its own arrival, which is opening enough.
    party = party if level else party[:1]
    if going_on and not plan.has_spoken and plan.draws.percent(60):
        yield Beat("backdrop", scene=stage.zone_scene())
    beat = together("fight.on" if going_on else "fight.open", party, stage.quarry)
    beat.otherwise = beat.otherwise[:1]
    yield beat


def _chosen(plan: Planning, rams: Sequence[Moment]) -> list[Moment]:
    """Every blow that must be told, and a rising run of lesser ones that leads to the hardest."""

    def force(moment: Moment) -> int:
        return len(FORCES) if moment.decisive else FORCES.index(moment.strikes[0].result)

    if not rams:
        return []
    peak = max(reversed(rams), key=force)
    going_on = plan.stage.habits.last_fight == plan.exchange - 1
    if going_on and force(peak) < FORCES.index("light") and not plan.stage.record.player:
        return []
    before = [moment for moment in rams[: rams.index(peak)] if not moment.decisive]
    hits = [moment for moment in before if moment.strikes[0].result in HITS]
    # A blow from the other side makes the hardest one an answer.
    answered = [moment for moment in before if moment.strikes[0].actor != peak.strikes[0].actor]
    misses = [moment for moment in answered or before if moment.strikes[0].result == "miss"]
    heavy = [moment for moment in rams if moment.strikes[0].result == "heavy"]
    told = [peak, *heavy[:2], *([m for m in hits if m in answered] or hits)[-1:]]
    if len(set(told)) < (2 if going_on else 3):
        told += misses[:1]
    return [moment for moment in rams if moment.decisive or moment in told]


def _volleys(actions: Sequence[Moment], blows: int) -> list[Moment]:
    """The shots that must be told, or else the best of them if the fight leaves room."""
    volleys = [moment for moment in actions if moment.name == "fire" and moment.strikes]
    musts = [
        moment
        for moment in volleys
        if moment.decisive or any(plan_gunfire.must_be_told(moment, s) for s in moment.strikes)
    ]
    volleys.sort(key=lambda moment: -max(FORCES.index(s.result) for s in moment.strikes))
    hits = [moment for moment in volleys if any(s.result in HITS for s in moment.strikes)]
    return musts or (hits if blows else volleys)[:1]
