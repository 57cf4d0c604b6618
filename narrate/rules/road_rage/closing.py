"""Closing: the quarry's stunt, the pursuers' answers, and what they do to the gaps."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from narrate.content.records import Stunt
from narrate.engine import events as ev
from narrate.engine.state import Actor
from narrate.engine.table import Table
from narrate.rules import common, extras
from narrate.rules.road_rage import numbers, rolls
from narrate.rules.road_rage.rolls import Check, outcome_of

Courses = Mapping[Actor, Stunt | None]


class Run(Struct):
    """The quarry's go at a stunt, as the pursuers see it before anyone rolls."""

    stunt: Stunt
    check: Check
    rivals: Sequence[Actor]
    nerve: int


class Answer(Struct):
    """A pursuer's go at a stunt, against the quarry's."""

    run: Run
    stunt: Stunt


def stunt_check(table: Table, driver: Actor, stunt: Stunt) -> Check:
    modifiers = numbers.stunt_modifiers(driver, stunt, table.extras)
    return Check("stunt", driver.member.skill, modifiers, stunt.difficulty)


def plan_run(table: Table, stunt: Stunt, breaking_away: bool = False) -> Run:
    state = table.state
    check = stunt_check(table, state.quarry, stunt)
    rivals = [p for p in state.pursuers if p.gap == 0] if breaking_away else state.pursuers
    if breaking_away and table.extras:
        check = Check(
            "stunt", check.skill, (*check.modifiers, numbers.BREAKING_AWAY), stunt.difficulty
        )
    return Run(stunt, check, rivals, numbers.nerve(stunt) if table.extras else 0)


def closes_by(run: Run, stunt: Stunt) -> int:
    return numbers.CAR_LENGTH if stunt.id == run.stunt.id else extras.CUT_OFF_METERS


def drive(table: Table, stunt: Stunt, breaking_away: bool = False) -> None:
    quarry = table.state.quarry
    run = plan_run(table, stunt, breaking_away)
    run.check.lucky = common.offer_luck(table, quarry, run, stunt)
    if breaking_away:
        courses = common.all_follow(table, run.rivals, stunt)
    else:
        courses = common.choose_maneuvers(
            table, stunt, extras.CUT_OFF_DEAL, (common.HANG_BACK,), run
        )
    checks = {quarry: run.check}
    for pursuer, course in courses.items():
        if course:
            checks[pursuer] = stunt_check(table, pursuer, course)
            checks[pursuer].lucky = common.offer_luck(table, pursuer, Answer(run, course), stunt)
    made = {driver: rolls.roll(table, driver, check) for driver, check in checks.items()}
    _resolve(table, run, courses, made, table.extras)


def play_scripted(table: Table, stunt: Stunt, results: Sequence[int]) -> None:
    state = table.state
    table.phase("stunt")
    common.take_stunt(table, state.quarry, stunt)
    courses = common.all_follow(table, state.pursuers, stunt)
    made = {}
    for driver, result in zip((state.quarry, *state.pursuers), results, strict=True):
        skill = driver.member.skill
        made[driver] = ev.Roll(
            *(table.exchange, driver.id, "stunt", skill, result - skill, result, ()),
            difficulty=stunt.difficulty,
            dramatic=numbers.is_dramatic(result, stunt.difficulty, boxcars=False),
        )
        table.emit(made[driver])
    check = Check("stunt", state.quarry.member.skill, (), stunt.difficulty)
    run = Run(stunt, check, state.pursuers, 0)
    _resolve(table, run, courses, made, with_extras=False)


def _resolve(
    table: Table, run: Run, courses: Courses, made: Mapping[Actor, ev.Roll], with_extras: bool
) -> None:
    quarry = table.state.quarry
    lead = made[quarry]
    tried = []
    harm = {}
    for driver, roll in made.items():
        stunt = courses.get(driver) or run.stunt
        followed = driver is not quarry and stunt.id == run.stunt.id
        measure = lead.result if followed else None
        harm[driver] = numbers.failure_damage(roll.result, stunt.difficulty, measure)
        tried.append((driver, stunt, _grade(driver, roll, harm[driver] * rolls.wear(table))))
    common.record_attempts(table, tried)
    for driver, amount in harm.items():
        if amount:
            rolls.damage_car(table, driver, amount, "stunt", _shortfall(made[driver], amount, lead))
    theirs = outcome_of(lead) + run.nerve
    nerve = (ev.Modifier("the quarry's nerve", -run.nerve),) if run.nerve else ()
    for pursuer, course in courses.items():
        if course is None:
            rolls.move(table, pursuer, numbers.gap_after(pursuer.gap, -1))
            continue
        own = outcome_of(made[pursuer])
        margin = own - theirs
        contest = (own, outcome_of(lead), margin, nerve)
        table.emit(ev.Contest(table.exchange, pursuer.id, quarry.id, *contest))
        gap = numbers.gap_after(pursuer.gap, margin, closes_by(run, course))
        rolls.move(table, pursuer, gap)
    for driver, roll in made.items():
        if roll.dramatic or rolls.is_wrecked(driver):
            rolls.crash(table, driver, outcome_of(roll), "stunt", with_extras)
    for pursuer in courses:
        if pursuer.gap >= numbers.LOST_AT and not pursuer.out:
            table.emit(ev.Out(table.exchange, pursuer.id, "lost"))
    common.risk_collateral_after(table, tried)
    rolls.check_end(table, with_extras)


def _shortfall(roll: ev.Roll, amount: int, lead: ev.Roll) -> str:
    if amount == -outcome_of(roll):
        return f"{roll.result} is short of the difficulty, {roll.difficulty}"
    return f"the quarry failed too, so {roll.result} is measured from its {lead.result}; at least 1"


def _grade(driver: Actor, roll: ev.Roll, harm: int) -> ev.Grade:
    if not harm:
        return "spectacular" if roll.boxcars else "success"
    wrecks = roll.dramatic or driver.damage + harm >= numbers.crashes_at(driver)
    return "heavy" if wrecks or harm >= numbers.HEAVY_FROM else "light"


def catch_up(table: Table, pursuers: Sequence[Actor]) -> None:
    """While others fight, the cars still closing roll against a fixed difficulty."""
    table.phase("closing")
    checks = {}
    for pursuer in pursuers:
        modifiers = numbers.driving_modifiers(pursuer)
        check = Check("closing", pursuer.member.skill, modifiers, numbers.CLOSING_DIFFICULTY)
        check.lucky = common.offer_luck(table, pursuer, check)
        checks[pursuer] = check
    for pursuer, check in checks.items():
        roll = rolls.roll(table, pursuer, check)
        rolls.move(table, pursuer, numbers.gap_after(pursuer.gap, int(outcome_of(roll) >= 0)))
        if roll.dramatic:
            rolls.crash(table, pursuer, outcome_of(roll), "closing", table.extras)
    rolls.check_end(table, table.extras)
