"""Dice as a rule asks for them, and the exact odds of any way of throwing them."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from itertools import product
from typing import NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)

D6 = (1, 2, 3, 4, 5, 6)
FUDGE = (-1, 0, 1)
NEGLIGIBLE = 1e-9


class Handful(NamedTuple):
    """Dice that are thrown together."""

    name: str
    size: int
    sides: tuple[int, ...]


Thrower = Callable[[Handful], tuple[int, ...]]


@cache
def ways_to_fall(handful: Handful) -> tuple[tuple[int, ...], ...]:
    return tuple(product(handful.sides, repeat=handful.size))


class _NeedsMore(Exception):
    def __init__(self, handful: Handful) -> None:
        self.handful = handful


def exact_odds(rule: Callable[[Thrower], T]) -> dict[T, float]:
    """Run a rule on every way that the dice can fall, down to one chance in a billion."""
    odds: dict[T, float] = defaultdict(float)
    paths: list[tuple[tuple[tuple[int, ...], ...], float]] = [((), 1.0)]
    while paths:
        thrown, chance = paths.pop()
        try:
            odds[rule(_repeating(thrown))] += chance
        except _NeedsMore as more:
            ways = ways_to_fall(more.handful)
            share = chance / len(ways)
            if share > NEGLIGIBLE:
                paths += [((*thrown, faces), share) for faces in ways]
    return dict(odds)


def _repeating(thrown: tuple[tuple[int, ...], ...]) -> Thrower:
    left = iter(thrown)

    def thrower(handful: Handful) -> tuple[int, ...]:
        for faces in left:
            return faces
        raise _NeedsMore(handful)

    return thrower
