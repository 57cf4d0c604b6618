"""What things are worth in FATE: one step of look-ahead, at exact odds.

Worth and risk are the expected rise and fall in a rough chance of winning the chase.
Every function takes plain numbers, so each answer is worked out once.
"""

from collections import defaultdict
from functools import cache
from math import exp, prod

from msgspec import Struct

from narrate.engine.dice import exact_odds
from narrate.engine.events import Prospect
from narrate.engine.state import ROWS, Chart, marked
from narrate.rules.fate import gunfire, numbers
from narrate.rules.fate.driving import Pairing
from narrate.tactics.prospects import prospect, remembered

# How far a lasting point of advantage, and each marked box, tilts a pair's odds.
POINT = 1.0
JUMP = 0.3
BOX = (0.02, 0.07, 0.25, 0.45, 0.0)
SIDE_ROAD_SUITS = 0.9
LUCK = 0.16
BONUS = 0.06
# What a box in each row of a damage track costs its side.
HARM = {1: 0.05, 2: 0.16, 5: 0.2, 7: 0.55}
SECOND_HURT = 0.04
BYSTANDER = 0.3


class Standing(Struct, frozen=True, gc=False):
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
def band_of(pair: Pairing) -> int:
    """The lowest margin of the row that a pairing falls in, negative if the pursuer lost."""
    margin = pair.margin()
    row = max(row for row in ROWS if row <= abs(margin))
    return row if margin > 0 else -row


@remembered
def _bands(pair: Pairing) -> tuple[tuple[int, float], ...]:
    odds: dict[int, float] = defaultdict(float)
    for shift, chance in difference().items():
        odds[band_of(pair.shifted(shift))] += chance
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
def catch_chances(standing: Standing) -> dict[int | None, float]:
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
def pursuit(standing: Standing, pair: Pairing) -> Prospect:
    chances = catch_chances(standing)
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
def against_all(pairs: tuple[tuple[Pairing, frozenset[int]], ...]) -> tuple[float, float]:
    """The quarry's chances of beating every pursuer, and of being caught, on one shared roll."""
    beats_all = caught = 0.0
    for own, chance in dice().items():
        fates = [_given_quarry(pair.shifted(-own), fatal) for pair, fatal in pairs]
        beats_all += chance * prod(beaten for beaten, _ in fates)
        caught += chance * (1 - prod(1 - catches for _, catches in fates))
    return beats_all, caught


@remembered
def _given_quarry(pair: Pairing, fatal: frozenset[int]) -> tuple[float, float]:
    bands = [(band_of(pair.shifted(own)), p) for own, p in dice().items()]
    return sum(p for band, p in bands if band < 0), sum(p for band, p in bands if band in fatal)


@remembered
def fatal_bands(own: Chart, theirs: Chart) -> frozenset[int]:
    fatal = {row for row in ROWS if _growth(own, row) is None}
    return frozenset(fatal - {0} if _growth(theirs, 0) is None else fatal)


@remembered
def or_cutting_off(standing: Standing, pair: Pairing) -> Prospect:
    """A pursuer whom the quarry's stunt does not suit may be dealt a side road that does."""
    follow = pursuit(standing, pair)
    cut = pursuit(standing, Pairing(pair.lead + numbers.TERRAIN.amount, True, False))
    share = SIDE_ROAD_SUITS * (cut.worth - cut.risk > follow.worth - follow.risk)
    return Prospect(
        follow.worth + share * (cut.worth - follow.worth),
        follow.risk + share * (cut.risk - follow.risk),
    )


@remembered
def harm(edge: int, track: Chart) -> tuple[float, float]:
    """What a shot with an edge in skill is expected to cost its target, and its chance to hit."""
    cost = hits = 0.0
    for shift, chance in difference().items():
        if row := gunfire.row_hit(track, edge + shift):
            cost += chance * (SECOND_HURT if row == 2 and track[numbers.HURT] else HARM[row])
            hits += chance
    return cost, hits
