"""Weighing a Road Rage decision: reading the table, and pricing each option from what is on it."""

from typing import cast

from msgspec import Struct

from narrate.content.records import Stunt
from narrate.engine.events import Option, Prospect
from narrate.engine.state import Actor
from narrate.engine.table import Decision, Table
from narrate.rules import common, extras
from narrate.rules.common import total
from narrate.rules.road_rage import closing, combat, gunfire, numbers, rolls
from narrate.rules.road_rage.closing import Answer, Run
from narrate.rules.road_rage.rolls import Check
from narrate.tactics import road_rage_odds as odds
from narrate.tactics import road_rage_worth as worth
from narrate.tactics.prospects import NOTHING, keeping_luck, prospect
from narrate.tactics.road_rage_worth import Condition


class Car(Struct):
    """What anyone at the table can see of a driver."""

    actor: Actor
    base: int
    """Skill and modifiers on a stunt, before its fit."""
    condition: Condition
    menace: float


class Appraisal:
    def __init__(self, table: Table, decision: Decision) -> None:
        self.table = table
        self.decision = decision
        self._wear = rolls.wear(table)
        self._cars: dict[Actor, Car] = {}
        self.own = self._car(decision.driver)

    def _car(self, driver: Actor) -> Car:
        if driver not in self._cars:
            table, skill = self.table, driver.member.skill
            left = -((driver.damage - numbers.crashes_at(driver)) // self._wear)
            self._cars[driver] = Car(
                driver,
                skill + total(numbers.readiness(driver)),
                (left, numbers.has_close_call(driver, table.extras)),
                worth.menace(skill - table.state.quarry.member.skill),
            )
        return self._cars[driver]

    def option(self, option: Option) -> Prospect:
        table, kind, about = self.table, option.kind, self.decision.about
        if isinstance(about, Run):
            if kind == "hang-back":
                return worth.hanging_back(
                    self.own.actor.gap, self.own.actor.rested, self.own.condition
                )
            return self._answering(
                about, table.stunts[option.stunt] if option.stunt else about.stunt
            )
        if option.stunt:
            run = closing.plan_run(table, table.stunts[option.stunt], kind == "break-away")
            return self._leading(run, False)
        if kind == "ram":
            return self._ramming(option, False)
        if option.target is None:
            return NOTHING
        target = table.state.actors[option.target]
        if kind == "help":
            return self._helping(target)
        shooters = (
            [about] if isinstance(about, Actor) else numbers.gunners(self.own.actor, table.extras)
        )
        return self._firing(shooters, target, kind == gunfire.AT_CAR)

    def with_luck(self, lucky: bool) -> Prospect:
        about = self.decision.about
        if isinstance(about, Run):
            return self._leading(about, lucky)
        if isinstance(about, Answer):
            return self._answering(about.run, about.stunt, lucky)
        if isinstance(about, Option):
            return self._ramming(about, lucky)
        check = cast(Check, about)
        throw = (check.base, check.difficulty, lucky)
        return worth.catching_up(throw, self.own.actor.gap, self.own.condition)

    def _base(self, car: Car, stunt: Stunt) -> int:
        if not self.table.extras:
            return car.base
        return car.base + worth.fit(car.actor.traits, stunt.suits, stunt.hinders)

    def _answering(self, run: Run, stunt: Stunt, lucky: bool = False) -> Prospect:
        own, check = self.own, run.check
        return worth.pursuit(
            (self._base(own, stunt), stunt.difficulty, lucky),
            (check.base, check.difficulty, check.lucky),
            run.nerve,
            stunt.id == run.stunt.id,
            own.actor.gap,
            closing.closes_by(run, stunt),
            own.condition,
        )

    def _leading(self, run: Run, lucky: bool) -> Prospect:
        """The quarry reckons on being followed, since the side roads are not dealt yet."""
        stunt = run.stunt
        throw = (run.check.base, stunt.difficulty, lucky)
        gain = pulls_away = 0.0
        nearest = None
        for pursuer in run.rivals:
            car = self._car(pursuer)
            cost, outrun = worth.followed(
                self._base(car, stunt), throw, run.nerve, pursuer.gap, car.condition
            )
            gain += cost * car.menace
            if nearest is None or (pursuer.gap, -car.menace) < nearest:
                nearest, pulls_away = (pursuer.gap, -car.menace), outrun
        cost, crash = worth.stunt_toll(throw, None, self.own.condition)
        risk = worth.QUARRY * cost
        return prospect(gain, risk, odds.success(throw), crash, pulls_away, self.own.condition[1])

    def _stake(self, car: Car) -> float:
        """What a driver's whole health is worth."""
        if car.actor is self.table.state.quarry:
            return worth.QUARRY
        return worth.PURSUER * worth.THREAT[car.actor.gap] * car.menace

    def _ramming(self, option: Option, lucky: bool) -> Prospect:
        table, own = self.table, self.own
        target = self._car(table.state.actors[option.target or ""])
        attack = table.attacks[option.attack] if option.attack else None
        check = combat.ram_check(own.actor, target.actor, attack)
        return worth.ramming(
            (check.base, check.difficulty, lucky),
            numbers.ram_damage(own.actor, attack, table.extras),
            numbers.vehicle_of(target.actor.member).toughness,
            attack.recoil if attack else 0,
            (own.condition, self._stake(own)),
            (target.condition, self._stake(target)),
        )

    def _firing(self, shooters: list[Actor], target: Actor, at_car: bool) -> Prospect:
        member, car = target.member, self._car(target)
        done, all_miss = 0.0, 1.0
        for shooter in shooters:
            check = gunfire.shot_check(shooter, target)
            edge = check.base - check.difficulty
            power = shooter.member.weapon.damage if shooter.member.weapon else 0
            all_miss *= 1 - odds.at_least(-edge, False)
            if at_car:
                toughness = numbers.vehicle_of(member).toughness
                done += worth.hit_toll(edge, False, power, toughness, car.condition)
            else:
                share = worth.wound_toll(edge, power, member.toughness, member.named, target.wounds)
                done += share * worth.health(*car.condition)
        return prospect(self._stake(car) * done, success=1 - all_miss)

    def _helping(self, helper: Actor) -> Prospect:
        """Help is worth its bonus, less the shot that the helper might have had."""
        check = rolls.help_check(helper)
        chance = odds.success((check.base, check.difficulty, False))
        forgone = 0.0
        if helper.member.weapon:
            nearest = min(common.enemies_of(self.table, helper.driver), key=lambda enemy: enemy.gap)
            beyond = max(nearest.gap, helper.driver.gap) - numbers.GUN_RANGE
            in_range = 1.0 if beyond < 0 else 0.6 if beyond == 0 else 0.3
            forgone = self._firing([helper], nearest, at_car=True).worth * in_range
        return prospect(chance * extras.HELP_BONUS * worth.BONUS - forgone, success=chance)


def appraise(table: Table, decision: Decision) -> list[Prospect]:
    appraisal = Appraisal(table, decision)
    if decision.kind != "luck":
        return [appraisal.option(option) for option in decision.options]
    later = worth.LUCK * worth.health(*appraisal.own.condition)
    return [keeping_luck(appraisal.with_luck(False), later), appraisal.with_luck(True)]
