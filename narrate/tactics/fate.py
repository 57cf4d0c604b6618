"""What each option is worth in FATE: one step of look-ahead, at exact odds.

Worth and risk are the expected rise and fall in a rough chance of winning the chase.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from math import exp, prod
from typing import NamedTuple, cast

from narrate.content.ladder import rung
from narrate.content.records import Stunt
from narrate.engine.dice import exact_odds
from narrate.engine.events import Option, Prospect
from narrate.engine.state import ROWS, Actor, Chart, marked
from narrate.engine.table import Decision, Table
from narrate.rules import common, extras
from narrate.rules.common import total
from narrate.rules.fate import driving, gunfire, numbers
from narrate.rules.fate.driving import Pairing
from narrate.rules.fate.gunfire import Shot
from narrate.tactics.prospects import NOTHING, keeping_luck, prospect

remembered = lru_cache(maxsize=20_000)

# How far a lasting point of advantage, and each marked box, tilts a pair's odds.
POINT = 1.15
JUMP = 0.3
BOX = (0.02, 0.07, 0.25, 0.45, 0.0)
SIDE_ROAD_SUITS = 0.75
LUCK_WORTH = 0.16
BONUS_WORTH = 0.06
# What a box in each row of a damage track costs its side.
HARM = {1: 0.05, 2: 0.16, 5: 0.2, 7: 0.55}
SECOND_HURT = 0.04
BYSTANDER = 0.3


class Standing(NamedTuple):
    """A pair's two charts, and the pursuer's lasting edge in skill."""

    own: Chart
    theirs: Chart
    edge: int


@cache
def dice() -> dict[int, float]:
    return exact_odds(numbers.fudge)


@cache
def difference() -> dict[int, float]:
    odds: dict[int, float] = defaultdict(float)
    for own, p in dice().items():
        for theirs, q in dice().items():
            odds[own - theirs] += p * q
    return dict(odds)


@remembered
def _band(pair: Pairing) -> int:
    """The lowest margin of the row that a pairing falls in, negative if the pursuer lost."""
    margin = pair.margin()
    row = max(row for row in ROWS if row <= abs(margin))
    return row if margin > 0 else -row


@remembered
def _bands(pair: Pairing) -> tuple[tuple[int, float], ...]:
    odds: dict[int, float] = defaultdict(float)
    for shift, chance in difference().items():
        odds[_band(pair._replace(lead=pair.lead + shift))] += chance
    return tuple(odds.items())


@remembered
def _strength(chart: Chart) -> float:
    boxes = sum(weight * marks for weight, marks in zip(BOX, chart, strict=True))
    return POINT * numbers.chart_bonus(chart, False) + boxes


@remembered
def _growth(chart: Chart, margin: int) -> float | None:
    """What a mark adds to a chart's strength, or None if it is the X."""
    row = numbers.row_for(chart, numbers.CHASE_BOXES, margin)
    if row == numbers.X:
        return None
    return _strength(marked(chart, row)) - _strength(chart) + JUMP * (row == 1)


@remembered
def _catch_chances(standing: Standing) -> dict[int | None, float]:
    """The pursuer's rough chance of winning this pair: now (None), and after each band."""
    tilt = POINT * standing.edge + _strength(standing.own) - _strength(standing.theirs)
    chances: dict[int | None, float] = {None: 1 / (1 + exp(-tilt))}
    for band in (*ROWS, *(-row for row in ROWS[1:])):
        own = _growth(standing.own, band) if band >= 0 else 0.0
        theirs = _growth(standing.theirs, -band) if band <= 0 else 0.0
        if theirs is None or own is None:
            chances[band] = 0.0 if theirs is None else 1.0
        else:
            chances[band] = 1 / (1 + exp(theirs - own - tilt))
    return chances


@remembered
def _pursuit(standing: Standing, pair: Pairing) -> Prospect:
    chances = _catch_chances(standing)
    now = chances[None]
    rise = fall = wins = shaken = 0.0
    for band, chance in _bands(pair):
        change = chance * (chances[band] - now)
        if band > 0:
            rise += change
            wins += chance
        else:
            fall -= change
            shaken += chance * (_growth(standing.theirs, -band) is None)
    return prospect(rise, fall, wins, shaken)


@remembered
def _against_all(pairs: tuple[tuple[Pairing, frozenset[int]], ...]) -> tuple[float, float]:
    """The quarry's chances of beating every pursuer, and of being caught, on one shared roll."""
    beats_all = caught = 0.0
    for own, chance in dice().items():
        fates = [_given_quarry(pair._replace(lead=pair.lead - own), fatal) for pair, fatal in pairs]
        beats_all += chance * prod(beaten for beaten, _ in fates)
        caught += chance * (1 - prod(1 - catches for _, catches in fates))
    return beats_all, caught


@remembered
def _given_quarry(pair: Pairing, fatal: frozenset[int]) -> tuple[float, float]:
    bands = [(_band(pair._replace(lead=pair.lead + own)), p) for own, p in dice().items()]
    return sum(p for band, p in bands if band < 0), sum(p for band, p in bands if band in fatal)


@remembered
def _fatal_bands(own: Chart, theirs: Chart) -> frozenset[int]:
    fatal = {row for row in ROWS if _growth(own, row) is None}
    return frozenset(fatal - {0} if _growth(theirs, 0) is None else fatal)


def _lasting(driver: Actor) -> int:
    return rung(driver.member.skill) + total(numbers.penalties(driver, acting=False))


def _base(driver: Actor) -> int:
    return rung(driver.member.skill) + total(numbers.driving_modifiers(driver))


class Duel:
    """One pursuer against the quarry, before the stunts are counted."""

    def __init__(self, quarry: Actor, pursuer: Actor) -> None:
        self.pursuer = pursuer
        edge = _lasting(pursuer) - _lasting(quarry)
        self.standing = Standing(pursuer.chart, pursuer.quarry_chart, edge)
        self.lead = _base(pursuer) - _base(quarry) + total(numbers.pair_modifiers(pursuer))

    def pairing(self, table: Table, lead: Stunt, stunt: Stunt, shift: int = 0) -> Pairing:
        own = len(numbers.terrain(self.pursuer, stunt))
        theirs = len(numbers.terrain(table.state.quarry, lead))
        daring = numbers.is_daring(stunt, table.extras)
        return Pairing(self.lead + own - theirs + shift, stunt.id != lead.id, daring)


def appraise(table: Table, decision: Decision) -> list[Prospect]:
    state, driver, options = table.state, decision.driver, decision.options
    if decision.kind == "fire":
        shots = cast(Mapping[Option, Shot], decision.about)
        return [_firing(table, shots[option]) if option in shots else NOTHING for option in options]
    if decision.kind == "help":
        return [_helping(table, state.actors[o.target]) if o.target else NOTHING for o in options]
    duels = [
        Duel(state.quarry, p) for p in (state.pursuers if driver is state.quarry else [driver])
    ]
    if decision.kind == "stunt":
        return [_leading(table, duels, table.stunts[option.stunt or ""]) for option in options]
    lead = cast(Stunt, decision.lead)
    if decision.kind == "maneuver":
        stunts = [table.stunts[option.stunt] if option.stunt else lead for option in options]
        return [_pursuit(duels[0].standing, duels[0].pairing(table, lead, s)) for s in stunts]
    if decision.kind == "defense":
        return [_defending(table, decision, duels, o == driving.DEFENSIVE) for o in options]
    pairs = cast(Mapping[Actor, Pairing], decision.about)
    keep, spend = (_settled(driver is state.quarry, duels, pairs, n) for n in (0, extras.FATE_LUCK))
    return [keeping_luck(keep, LUCK_WORTH), spend]


def _leading(table: Table, duels: list[Duel], stunt: Stunt, shift: int = 0) -> Prospect:
    """The chances are for pursuers who follow. The worth allows for their finding a better way."""
    rise = fall = 0.0
    pairs = []
    for duel in duels:
        pair = duel.pairing(table, stunt, stunt, shift)
        theirs = _pursuit(duel.standing, pair)
        if table.extras and not numbers.terrain(duel.pursuer, stunt):
            theirs = _or_cutting_off(duel.standing, pair)
        rise += theirs.risk
        fall += theirs.worth
        pairs.append((pair, _fatal_bands(duel.standing.own, duel.standing.theirs)))
    return prospect(rise, fall, *_against_all(tuple(pairs)))


@remembered
def _or_cutting_off(standing: Standing, pair: Pairing) -> Prospect:
    """A pursuer whom the quarry's stunt does not suit may be dealt a side road that does."""
    follow = _pursuit(standing, pair)
    cut = _pursuit(standing, Pairing(pair.lead + numbers.TERRAIN.amount, True, False))
    share = SIDE_ROAD_SUITS * (cut.worth - cut.risk > follow.worth - follow.risk)
    return Prospect(
        follow.worth + share * (cut.worth - follow.worth),
        follow.risk + share * (cut.risk - follow.risk),
    )


def _settled(
    is_quarry: bool, duels: list[Duel], pairs: Mapping[Actor, Pairing], luck: int
) -> Prospect:
    """With the dice down, nothing is left to chance."""
    worth, wins, loses = 0.0, True, False
    sign = -1 if is_quarry else 1
    for duel in duels:
        pair = pairs[duel.pursuer]
        band = _band(pair._replace(lead=pair.lead + sign * luck))
        chances = _catch_chances(duel.standing)
        worth += sign * (chances[band] - chances[None])
        own, theirs = driving.rows_marked(duel.pursuer, band)
        wins = wins and sign * band > 0
        loses = loses or (own == numbers.X != theirs if is_quarry else theirs == numbers.X)
    # Luck is no use to someone who is out, so being out costs it too.
    return prospect(worth - loses * LUCK_WORTH, success=float(wins), crash=float(loses))


def _defending(table: Table, decision: Decision, duels: list[Duel], defensive: bool) -> Prospect:
    driver, stunt = decision.driver, cast(Stunt, decision.about)
    given_up = defensive * numbers.TERRAIN.amount
    if driver is table.state.quarry:
        driven = _leading(table, duels, stunt, given_up)
    else:
        pair = duels[0].pairing(table, cast(Stunt, decision.lead), stunt, -given_up)
        driven = _pursuit(duels[0].standing, pair)
    shooters = filter(None, map(numbers.best_shooter, common.enemies_of(table, driver)))
    danger = sum(_best_shot(table, shooter, driver, stunt.tight, defensive) for shooter in shooters)
    return prospect(driven.worth, driven.risk + danger, driven.success, driven.crash)


@remembered
def _harm(edge: int, track: Chart) -> tuple[float, float]:
    """What a shot with an edge in skill is expected to cost its target, and its chance to hit."""
    cost = hits = 0.0
    for shift, chance in difference().items():
        if row := gunfire.row_hit(track, edge + shift):
            cost += chance * (SECOND_HURT if row == 2 and track[numbers.HURT] else HARM[row])
            hits += chance
    return cost, hits


def _firing(table: Table, shot: Shot) -> Prospect:
    edge = shot.skill + total(shot.modifiers) - shot.defense - total(shot.defense_modifiers)
    cost, hits = _harm(edge, shot.track)
    target, quarry = shot.target, table.state.quarry
    if target is not target.driver:
        cost *= BYSTANDER * bool(target.member.weapon)
    if target.driver is not quarry:
        pursuer = target.driver
        standing = Standing(
            pursuer.chart, pursuer.quarry_chart, _lasting(pursuer) - _lasting(quarry)
        )
        cost *= min(1.0, 0.1 + 2 * _catch_chances(standing)[None])
    return prospect(cost, success=hits)


def _best_shot(table: Table, shooter: Actor, enemy: Actor, tight: bool, defensive: bool) -> float:
    """Of the shots that count most: at the vehicle, and at its driver."""
    return max(
        _firing(table, gunfire.aim(table, shooter, enemy, at_vehicle, tight, defensive)).worth
        for target, at_vehicle in gunfire.targets_in(enemy)
        if target is enemy
    )


def _helping(table: Table, helper: Actor) -> Prospect:
    """Help is worth its bonus, less the shot that the helper might have had."""
    needed = extras.FATE_HELP_DIFFICULTY - _base(helper)
    chance = sum(p for thrown, p in dice().items() if thrown >= needed)
    forgone = 0.0
    if helper is numbers.best_shooter(helper.driver):
        enemies = common.enemies_of(table, helper.driver)
        forgone = max(_best_shot(table, helper, enemy, False, True) for enemy in enemies)
    return prospect(chance * extras.FATE_HELP_BONUS * BONUS_WORTH - forgone, success=chance)
