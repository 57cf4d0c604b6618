"""Exact chances in Road Rage, found by running the rules' own functions over the dice."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from narrate.engine.dice import exact_odds
from narrate.rules.road_rage import numbers
from narrate.tactics.prospects import remembered

Odds = dict[int, float]

# Totals beyond this are counted as this. They come up less than once in 100,000 rolls.
FARTHEST = 36
WRECK = 1000
"""Stands for a dramatic failure among amounts of damage."""

Throw = tuple[int, int, bool]
"""A roll before its dice: skill and modifiers, the difficulty, and whether luck is on it."""


def _tally(weighted: Iterable[tuple[int, float]]) -> Odds:
    odds: Odds = defaultdict(float)
    for value, chance in weighted:
        odds[value] += chance
    return dict(odds)


@cache
def _first_throw() -> dict[int | None, float]:
    return exact_odds(numbers.swing)


def boxcars() -> float:
    return _first_throw()[None]


@cache
def dice(lucky: bool) -> Odds:
    """Boxcars are thrown afresh, so the total does not depend on whether they came up."""
    if lucky:
        fortune = exact_odds(lambda throw: throw(numbers.FORTUNE)[0])
        return _tally((a + b, p * q) for a, p in dice(False).items() for b, q in fortune.items())
    return _tally(
        (max(-FARTHEST, min(FARTHEST, total)), chance / (1 - boxcars()))
        for total, chance in _first_throw().items()
        if total is not None
    )


@remembered
def at_least(needed: int, lucky: bool) -> float:
    return sum(chance for total, chance in dice(lucky).items() if total >= needed)


def success(throw: Throw) -> float:
    base, difficulty, lucky = throw
    return at_least(difficulty - base, lucky)


@remembered
def dramatic(throw: Throw) -> float:
    base, difficulty, lucky = throw
    return sum(
        chance * _dramatic_share(base + total, difficulty) for total, chance in dice(lucky).items()
    )


@remembered
def _dramatic_share(result: int, difficulty: int) -> float:
    plain, after_boxcars = (numbers.is_dramatic(result, difficulty, b) for b in (False, True))
    return plain * (1 - boxcars()) + after_boxcars * boxcars()


@remembered
def contest(edge: int, lucky: bool, quarry_lucky: bool) -> tuple[float, float, float]:
    """The chances that a pursuer's Outcome is higher, level and lower, given an edge in skill."""
    theirs = dice(quarry_lucky).items()
    higher = sum(chance * at_least(total - edge + 1, lucky) for total, chance in theirs)
    not_lower = sum(chance * at_least(total - edge, lucky) for total, chance in theirs)
    return higher, not_lower - higher, 1 - not_lower


@remembered
def stunt_damage(throw: Throw, quarry: Throw | None) -> Odds:
    """The damage from a stunt. Give the quarry's throw when following it."""
    base, difficulty, lucky = throw
    found = []
    for total, chance in dice(lucky).items():
        result = base + total
        if result >= difficulty:
            found.append((0, chance))
            continue
        wrecks = _dramatic_share(result, difficulty)
        found.append((WRECK, chance * wrecks))
        if wrecks < 1:
            amounts = _damage_at(result, difficulty, quarry)
            found += [(amount, chance * (1 - wrecks) * p) for amount, p in amounts.items()]
    return _tally(found)


@remembered
def _damage_at(result: int, difficulty: int, quarry: Throw | None) -> Odds:
    if quarry is None:
        return {numbers.failure_damage(result, difficulty): 1.0}
    return _tally(
        (numbers.failure_damage(result, difficulty, theirs), chance)
        for theirs, chance in _results_that_matter(quarry).items()
    )


@remembered
def _results_that_matter(quarry: Throw) -> Odds:
    """To a follower, all of the quarry's successes are alike, and so are its worst failures."""
    base, difficulty, lucky = quarry
    return _tally(
        (max(0, min(base + total, difficulty)), chance) for total, chance in dice(lucky).items()
    )


@remembered
def hit_damage(edge: int, lucky: bool, power: int, toughness: int, named: bool | None) -> Odds:
    """The damage from an attack with an edge in skill. `named` is None for a car."""
    return _tally(
        (
            numbers.hit_damage(edge + total, power, toughness)
            if named is None
            else numbers.shot_wounds(edge + total, power, toughness, named),
            chance,
        )
        for total, chance in dice(lucky).items()
    )
