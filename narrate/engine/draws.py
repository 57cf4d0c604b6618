"""Keyed randomness: a draw depends on its key alone, never on what was drawn before."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

SPENT = 1 << 64


class Draws:
    """A stream of uniform choices, read off the hash of a key."""

    __slots__ = ("_bits", "_block")

    def __init__(self, key: str) -> None:
        self._block = key.encode()
        self._bits = 0

    def below(self, limit: int) -> int:
        if self._bits < SPENT:
            self._block = blake2b(self._block, digest_size=32).digest()
            self._bits = int.from_bytes(self._block)
        self._bits, value = divmod(self._bits, limit)
        return value

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        left = list(items)
        return [left.pop(self.below(size)) for size in range(len(left), 0, -1)[:count]]

    def percent(self, chance: int) -> bool:
        return self.below(100) < chance


def nth_seed(seed: str, number: int | str) -> str:
    """The seed of one chase in a batch, a search or a simulation."""
    return f"{seed}/{number}"
