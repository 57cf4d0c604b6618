"""Searching seeds for a fair chase that fits a writer's needs. The dice are never bent."""

from collections.abc import Callable
from dataclasses import dataclass

from narrate.api import play_out
from narrate.content.setup import Setup
from narrate.engine.draws import nth_seed
from narrate.engine.record import Record, record_of
from narrate.engine.state import State
from narrate.errors import refusal

LENGTHS = {"short": range(1, 6), "medium": range(6, 10), "long": range(10, 41)}
MOST_SEEDS = 1000
MOST_EVENTS = 400_000


@dataclass(frozen=True)
class Wanted:
    ending: str | None = None
    length: str | None = None

    def fits(self, setup: Setup, state: State) -> bool:
        return (
            state.end is not None
            and self.ending in (None, state.end.outcome)
            and (self.length is None or state.exchange in LENGTHS[self.length])
            and all(id in state.played for id in setup.scenario.include)
        )


def find_chase(setup_for: Callable[[str], Setup], seed: str, wanted: Wanted) -> Record:
    """The first chase that fits, from SEED itself and then SEED/1, SEED/2 and so on."""
    events = 0
    for number in range(MOST_SEEDS):
        candidate = nth_seed(seed, number) if number else seed
        setup = setup_for(candidate)
        table = play_out(setup, candidate)
        if wanted.fits(setup, table.state):
            return record_of(table)
        events += len(table.events)
        if events > MOST_EVENTS:
            break
    needs = [f"ends {wanted.ending}"] if wanted.ending else []
    needs += [f"is {wanted.length}"] if wanted.length else []
    needs += ["plays every included stunt"] if setup.scenario.include else []
    message = f"none of {number + 1:,} fair chases {' and '.join(needs)}."
    raise refusal(setup.source, "", f"{message} Ask for less, or change the cast's skills.")
