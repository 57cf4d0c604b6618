"""Planning a fight: it opens, the blows that matter land, and the rest blur into feints."""

from collections.abc import Sequence

from narrate.engine import events as ev
from narrate.story import plan_gaps, plan_gunfire, plan_stunts
from narrate.story.beats import BREAK, PAUSE, Beat, first_of, together
from narrate.story.moments import Moment
from narrate.story.plan_gunfire import HITS
from narrate.story.planning import Beats, Planning, wreck

BLOWS_TOLD = 3


def fight(plan: Planning, moments: Sequence[Moment]) -> Beats:
    actions = [m for m in moments if m.strikes or m.attempts or m.grounds]
    rams = [moment for moment in actions if moment.name == "ram" and moment.strikes]
    chosen = _chosen(plan, rams)
    engaged = False
    told: list[ev.Strike] = []
    passed: list[ev.Strike] = []
    for index, moment in enumerate(actions):
        if moment.name == "ram" and moment.strikes and moment not in chosen:
            passed += moment.strikes
            continue
        yield from _blur(plan, passed, told, engaged)
        passed = []
        if moment.name == "ram" and moment.strikes:
            if not engaged:
                yield from _opening(plan, actions[index:])
                engaged = True
            elif moment.crashes or len(told) == 2:
                yield PAUSE
            yield from _ram(plan, moment, told)
            told += moment.strikes
        elif moment.name == "fire":
            yield from plan_gunfire.volley(plan, moment, [])
        elif moment.name == "stunt":
            yield BREAK if told else PAUSE
            yield from _breaking_away(plan, moment)
            yield from plan_stunts.stunt(plan, moment)
            yield BREAK
            engaged = False
        else:
            yield PAUSE
            yield from plan_gaps.catching_up(plan, moment)
    yield from _blur(plan, passed, told, engaged)


def _breaking_away(plan: Planning, moment: Moment) -> Beats:
    stage = plan.stage
    beside = [plan.figure(id) for id in moment.attempts if id != stage.quarry.id]
    facts = ("fought",) * (stage.habits.last_quarry_attack >= plan.exchange - 1)
    if beside:
        yield Beat("fight.break", (stage.quarry,), max(beside, key=lambda f: f.member.named), facts)


def _opening(plan: Planning, actions: Sequence[Moment]) -> Beats:
    stage = plan.stage
    rams = [strike for moment in actions if moment.name == "ram" for strike in moment.strikes]
    ramming = {id for strike in rams for id in (strike.actor, strike.target)}
    for pursuer in stage.chasing:
        # Someone who starts the chase at 0 m has not been seen to arrive.
        if pursuer.id in ramming and pursuer.told_range != "alongside":
            pursuer.told_range = "alongside"
            yield Beat("gap.gained", (pursuer,), stage.quarry, ("alongside",), insists="alongside")
    beside = [pursuer for pursuer in stage.chasing if pursuer.id in ramming]
    going_on = stage.habits.last_fight >= plan.exchange - 1
    stage.habits.last_fight = plan.exchange
    for party in plan.leaving_together(beside)[-1:]:
        beat = together("fight.on" if going_on else "fight.open", party, stage.quarry)
        beat.otherwise = beat.otherwise[-1:]
        yield beat


def _chosen(plan: Planning, rams: Sequence[Moment]) -> list[Moment]:
    """Every blow that must be told, then the hardest of the rest."""

    def weight(moment: Moment) -> int:
        strike = moment.strikes[0]
        force = ("miss", "harmless", "light", "heavy").index(strike.result)
        return 2 * force + plan.figure(strike.actor).member.named + 2 * (moment is rams[0])

    going_on = plan.stage.habits.last_fight == plan.exchange - 1
    decisive = [moment for moment in rams if moment.decisive]
    rest = sorted((moment for moment in rams if not moment.decisive), key=weight, reverse=True)
    # One blow that does nothing is enough.
    harmless = [moment for moment in rest if moment.strikes[0].result == "harmless"]
    rest = [moment for moment in rest if moment not in harmless[1:]]
    return decisive + rest[: max(1, BLOWS_TOLD - going_on - len(decisive))]


def _blur(
    plan: Planning, passed: Sequence[ev.Strike], told: Sequence[ev.Strike], engaged: bool
) -> Beats:
    """Several lesser blows in one line, or in none."""
    hits = [strike for strike in passed if strike.result in HITS]
    pairs = {(strike.actor, strike.target) for strike in passed}
    for strike in hits:
        plan.figure(strike.target).ride.add("damaged")
    habits = plan.stage.habits
    if not (passed and engaged) or habits.last_blur == plan.exchange:
        return
    habits.last_blur = plan.exchange
    if hits:
        attacker, target = plan.figure(hits[0].actor), plan.figure(hits[0].target)
        repeated = sum(s.actor == attacker.id for s in hits) > 1
        again = repeated and any(s.actor == attacker.id and s.result in HITS for s in told)
        yield Beat(
            "fight.barrage" if again else "fight.hit", (attacker,), target, (hits[0].result,)
        )
    elif mutual := [pair for pair in sorted(pairs) if pair[::-1] in pairs]:
        attacker, target = map(plan.figure, plan.draws.pick(mutual))
        yield Beat("fight.feints", (attacker,), target)


def _ram(plan: Planning, moment: Moment, told: Sequence[ev.Strike]) -> Beats:
    strike = moment.strikes[0]
    attacker, target = plan.figure(strike.actor), plan.figure(strike.target)
    if attacker.is_quarry:
        plan.stage.habits.last_quarry_attack = plan.exchange
    link = None
    if told and (told[-1].actor, told[-1].target) == (strike.target, strike.actor):
        link = "reply"
    elif any(
        (s.actor, s.target, s.attack) == (strike.actor, strike.target, strike.attack) for s in told
    ):
        link = "again"
    force = "heavy" if target.id in (*moment.crashes, *moment.close_calls) else strike.result
    facts = (force, link) if link else (force,)
    pool = "hit" if strike.result in HITS else "miss" if strike.result == "miss" else "shrug"
    beat = Beat(f"fight.{pool}", (attacker,), target, facts)
    if strike.attack and pool != "shrug":
        scene = plan.stage.attack_scene(strike.attack)
        beat = first_of(Beat(pool, (attacker,), target, facts, scene), beat)
    yield beat
    if pool == "hit":
        target.ride.add("damaged")
    for driver, cause in ((target, "rammed"), (attacker, "botched")):
        if driver.id in moment.crashes:
            yield wreck(f"crash.{cause}", driver)
        elif driver is attacker and driver.id in moment.close_calls:
            yield Beat("fight.fumble", (attacker,), target)
        astray = Beat("fight.astray", (attacker,), target) if driver is attacker else None
        yield from plan.aftermath(moment, driver, astray)
    if not moment.decisive and strike.result == "heavy":
        yield from plan.talk("rattled", target, 30)
    elif not moment.decisive and pool == "hit":
        yield from plan.talk("taunt", attacker, 30, target, "alongside")
