"""Planning gunfire and Blast: hits are told, and misses only now and then."""

from dataclasses import replace

from narrate.engine import events as ev
from narrate.story import plan_gaps
from narrate.story.beats import BREAK, PAUSE, Beat, first_of, insisting, plainly_out
from narrate.story.figures import NEAR, Figure
from narrate.story.moments import HITS, Moment
from narrate.story.planning import Beats, Planning, wreck

VEHICLE_HITS_TOLD = 2
MISSES_TOLD = 2


def volley(plan: Planning, moment: Moment) -> Beats:
    strikes = _worth_telling(plan, moment)
    if strikes:
        pursuer, is_first = plan.pursuer_in(strikes[0]), not plan.figure(strikes[0].actor).has_fired
        if plan.stage.last_about not in (pursuer, plan.stage.quarry):
            yield BREAK
        elif strikes[1:] or moment.is_decisive or is_first or plan.stage.last_about is not pursuer:
            yield PAUSE
    finishing = {(strike.target, strike.aim): strike for strike in strikes if strike.result in HITS}
    for index, strike in enumerate(strikes):
        target = plan.figure(strike.target)
        last = finishing.get((strike.target, strike.aim)) is strike
        # They all fire at once, so nobody's fall is told before their own shot.
        fires_later = any(
            plan.figure(s.actor).driver is target.driver for s in strikes[index + 1 :]
        )
        still_hit = any(plan.figure(s.target).driver is target.driver for s in strikes[index + 1 :])
        settled = last and not fires_later and not still_hit
        downs = settled and strike.aim == "person" and target.id in moment.outs
        yield from _shot(plan, moment, strike, downs)
        if downs:
            yield from _fallen(plan, moment, target)
        elif settled and strike.aim == "vehicle":
            yield from _stopped(plan, moment, target)
        elif index == len(strikes) - 1 and strike.result not in HITS and not moment.end:
            yield from plan.talk("shot-at", target, 35)
    for person in map(plan.figure, moment.outs):
        if not person.down and person.driver.id not in moment.crashes:
            yield first_of(Beat("collapse", (person,), exits=True), plainly_out(person))
            yield from _fallen(plan, moment, person)
    for id in [*moment.crashes, *moment.close_calls]:
        yield from _stopped(plan, moment, plan.figure(id))


def _worth_telling(plan: Planning, moment: Moment) -> list[ev.Strike]:
    """Every shot that hurts or stops someone, or failing those a lesser one."""
    habits = plan.stage.habits
    told = list(filter(moment.is_telling, moment.strikes))
    later = plan.outline.next_told(plan.leg)
    is_upstaged = later is not None and not later.has_action
    if not told and habits.last_shot < plan.exchange and plan.leg.has_action and not is_upstaged:
        told = _lesser_shot(plan, moment)
    if told:
        habits.last_shot = plan.exchange

    def weight(strike: ev.Strike) -> tuple[bool, bool, bool]:
        fatal = strike.result in HITS and moment.touches(strike.target)
        return fatal, strike.result in HITS, plan.figure(strike.target).is_quarry

    return sorted(told, key=weight)


def _lesser_shot(plan: Planning, moment: Moment) -> list[ev.Strike]:
    """One at most, and less often as guns pall."""
    habits = plan.stage.habits
    rested = habits.last_shot < plan.exchange - 1
    shots = [s for s in moment.strikes if plan.outline.is_live or _is_in_the_picture(plan, s)]
    holes = [shot for shot in shots if shot.result in HITS]
    if holes and (rested or habits.vehicle_hits < VEHICLE_HITS_TOLD):
        habits.vehicle_hits += 1
        return holes[:1]
    misses = [s for s in shots if s.result == "miss" and plan.pursuer_in(s).seems_near]
    has_room = rested and habits.misses < MISSES_TOLD and not moment.end
    if holes or not (misses and has_room) or _would_hide_a_hit(plan):
        return []
    habits.misses += 1
    silent = [strike for strike in misses if not plan.figure(strike.actor).has_fired]
    return [plan.draws.pick(silent or misses)]


def _would_hide_a_hit(plan: Planning) -> bool:
    """A miss must not be all that the reader sees of guns that have hit."""
    volleys = (m for leg in plan.outline.legs for m in leg.moments if m.name == "fire")
    return not plan.stage.habits.vehicle_hits and any(
        s.result in HITS and not m.is_telling(s) for m in volleys for s in m.strikes
    )


def _is_in_the_picture(plan: Planning, strike: ev.Strike) -> bool:
    """A stray shot is no paragraph by itself, and comes from someone just spoken of."""
    pursuer = plan.pursuer_in(strike)
    is_there = pursuer.last_told == plan.exchange or pursuer.told_range in NEAR
    return plan.has_spoken and (strike.result == "heavy" or (is_there and not pursuer.is_away))


def _shot(plan: Planning, moment: Moment, strike: ev.Strike, downs: bool) -> Beats:
    shooter, target = plan.figure(strike.actor), plan.figure(strike.target)
    habits = plan.stage.habits
    pursuer = plan.pursuer_in(strike)
    if pursuer.range in NEAR and not (pursuer.seems_near and pursuer.last_told):
        yield from plan_gaps.closing_in(plan, pursuer, "close")
    elif pursuer.is_away:
        yield from plan_gaps.back_on_the_trail(plan, (pursuer,))
    reach = "distant" if pursuer.range == "fading" else pursuer.range
    # Where the reader's picture is out of date, a line that claims no distance is told.
    agrees = pursuer.told_range in (None, pursuer.range)
    force = "heavy" if moment.touches(target.id) else strike.result
    facts = (
        *(reach,) * agrees,
        force,
        *shooter.weapon_tags,
        *("again",) * shooter.has_fired,
        *("reply",) * target.has_fired,
    )

    def line(name: str) -> Beat:
        return Beat(f"{strike.means}.{name}", (shooter,), target, facts)

    # Unless the range is given, a shot seems to bring a far pursuer near.
    is_far = reach == "distant" and pursuer.told_range not in NEAR
    if not shooter.has_fired:
        shooter.has_fired = True
        yield insisting(line("draw"), "distant") if is_far else line("draw")
    elif is_far and not plan.stage.last_pool.startswith(strike.means):
        yield replace(line("draw"), insists="distant")
    if strike.result not in HITS:
        is_weaving = any(target.id in other.weaving for other in plan.leg.moments)
        if is_weaving and habits.weaves < 2 and plan.draws.percent(45):
            habits.weaves += 1
            yield Beat("weave", (target,))
        yield line("miss")
    elif strike.aim == "vehicle":
        # What comes of it is told next, so the hit itself must not name the damage.
        yield insisting(line("vehicle"), "final") if moment.touches(target.id) else line("vehicle")
        target.ride.add("damaged")
    elif downs:
        yield first_of(line("down"), plainly_out(target))
    else:
        wound = first_of(line("wound"), Beat("plain.wound", (target,)))
        # Or it would read as the first hit, told twice.
        is_second = "again" in facts and "wounded" in target.facts.own
        yield insisting(wound, "again") if is_second else wound
        target.facts.add("wounded")


def _fallen(plan: Planning, moment: Moment, person: Figure) -> Beats:
    person.down = True
    person.facts.add("wounded")
    if person.id in moment.crashes:
        yield from _stopped(plan, moment, person)
    elif person.noun:
        yield wreck("crash.driverless", person)
    for occupant in (person, *person.passengers):
        occupant.out = True


def _stopped(plan: Planning, moment: Moment, driver: Figure) -> Beats:
    """What the hits did to a vehicle, told once."""
    if driver.id in moment.crashes and not driver.crashed:
        yield wreck("crash.shot", driver)
        yield from plan.aftermath(moment, driver)
        for person in (driver, *driver.passengers):
            person.down |= person.id in moment.outs
    elif driver.id in moment.close_calls:
        yield from plan.aftermath(moment, driver)
        moment.close_calls.remove(driver.id)
