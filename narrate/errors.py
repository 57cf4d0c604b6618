"""The one error that narrate raises for bad input."""

from collections.abc import Iterable
from typing import NamedTuple

MOST_CHOICES_LISTED = 12


class Problem(NamedTuple):
    """Something wrong in a file or an option. The message says how to fix it."""

    file: str
    field: str
    message: str

    def __str__(self) -> str:
        return ": ".join(part for part in self if part)


class NarrateError(Exception):
    """Bad input, with every problem that was found in it."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refusal(file: object, field: str, message: str) -> NarrateError:
    return NarrateError(Problem(str(file), field, message))


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    """Say that a word is unknown, and offer the nearest one or else the choices."""
    from difflib import get_close_matches

    choices = list(known)
    word = word[:60]
    said = f'unknown {kind} "{word}".'
    folded = {choice.lower(): choice for choice in choices}
    if near := get_close_matches(word.lower(), folded, n=1, cutoff=0.65):
        return f'{said} Did you mean "{folded[near[0]]}"?'
    if not choices:
        return f"{said} Remove it."
    more = ", ..." if len(choices) > MOST_CHOICES_LISTED else "."
    return f"{said} Choose from: {', '.join(choices[:MOST_CHOICES_LISTED])}{more}"
