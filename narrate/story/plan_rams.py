"""Planning one ram: the blow, what ties it to the last, and what comes of it."""

from collections.abc import Sequence
from dataclasses import replace

from narrate.engine import events as ev
from narrate.story import plan_gaps
from narrate.story.beats import PAUSE, Beat, first_of, insisting
from narrate.story.moments import HITS, Moment
from narrate.story.planning import Beats, Planning, wreck


def ram(plan: Planning, moment: Moment, told: Sequence[ev.Strike], rams: Sequence[Moment]) -> Beats:
    strike = moment.strikes[0]
    attacker, target = plan.figure(strike.actor), plan.figure(strike.target)
    foe = plan.pursuer_in(strike)
    arrives = foe.told_range != "alongside"
    if told and foe is not plan.pursuer_in(told[-1]):
        yield PAUSE
    yield from plan_gaps.closing_in(plan, foe, "alongside")
    if attacker.is_quarry:
        plan.stage.habits.last_quarry_attack = plan.exchange
    force = "heavy" if target.id in (*moment.crashes, *moment.close_calls) else strike.result
    facts = (force, *("final",) * moment.is_decisive)
    pool = "hit" if strike.result in HITS else "miss" if strike.result == "miss" else "shrug"
    beat = Beat(f"fight.{pool}", (attacker,), target, facts)
    if strike.attack and pool != "shrug":
        scene = plan.stage.attack_scene(strike.attack)
        beat = first_of(Beat(pool, (attacker,), target, facts, scene), beat)
    if blur := _blur(plan, moment, told, rams):
        beat = first_of(blur, beat)
    elif told and not arrives:
        beat = _linked(plan, beat, strike, next(r for r in rams if r.strikes[0] is told[-1]))
    yield beat
    if pool == "hit":
        target.ride.add("damaged")
    if attacker.id in moment.dented:
        attacker.ride.add("damaged")
    for driver, cause in ((target, "rammed"), (attacker, "botched")):
        if driver.id in moment.crashes:
            yield wreck(f"crash.{cause}", driver)
        elif driver is attacker and driver.id in moment.close_calls:
            yield Beat("fight.fumble", (attacker,), target)
        astray = Beat("fight.astray", (attacker,), target) if driver is attacker else None
        yield from plan.aftermath(moment, driver)
        yield from plan.collateral(moment, driver, astray)
    if moment.strays(foe.id):
        foe.place("close")
    if not moment.is_decisive and strike.result == "heavy":
        yield from plan.talk("rattled", target, 30)
    elif not moment.is_decisive and pool == "hit":
        yield from plan.talk("taunt", attacker, 30, target, "alongside")


def _linked(plan: Planning, blow: Beat, strike: ev.Strike, before: Moment) -> Beat:
    """A blow, tied to the one before by its own line or by a short one in front of it."""
    last, foe = before.strikes[0], plan.pursuer_in(strike)
    if foe is not plan.pursuer_in(last):
        if plan.pursuer_in(last).out:
            return blow
        link = "joining"
    elif before.harms(strike.actor):
        link = "recovering"
    elif before.is_decisive or (last.actor != strike.actor and last.result not in HITS):
        return blow
    else:
        link = "again" if last.actor == strike.actor else "reply"
    bridged = (Beat("fight.link", blow.who, blow.other, insists=link), blow)
    is_same = link == "again" and last.attack == strike.attack
    if (is_same or link == "reply") and plan.draws.percent(50):
        return replace(insisting(blow, link), otherwise=bridged)
    return Beat("none", otherwise=bridged)


def _blur(
    plan: Planning, moment: Moment, told: Sequence[ev.Strike], rams: Sequence[Moment]
) -> Beat | None:
    """One line for a run of like blows, of which this is the last."""
    if moment.is_decisive:
        return None
    strike = moment.strikes[0]
    who, other = (plan.figure(strike.actor),), plan.figure(strike.target)
    earlier = [ram.strikes[0] for ram in rams[: rams.index(moment)]]
    untold = [s for s in earlier if not any(s is blow for blow in told)]
    if strike.result in HITS:
        landed = [s for s in earlier if s.actor == strike.actor and s.result in HITS]
        repeats = any(s in told for s in landed) and any(s in untold for s in landed)
        return Beat("fight.barrage", who, other, (strike.result,)) if repeats else None
    mutual = any(s.actor == strike.target for s in untold)
    all_miss = all(ram.strikes[0].result == "miss" for ram in rams)
    return Beat("fight.feints", who, other) if mutual and all_miss and not told else None
