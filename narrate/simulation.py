"""The odds: many chases from the one engine, counted."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import sqrt

from msgspec import Struct

from narrate.api import play_out, ready
from narrate.bulk import spread
from narrate.content import limits
from narrate.content.scenario import Scenario
from narrate.content.setup import Setup
from narrate.engine.draws import nth_seed
from narrate.errors import refusal

SMALLEST_SHARE = 50
Z_95 = 1.96

Counts = Counter[tuple[str, str]]


class DriverOdds(Struct, frozen=True):
    id: str
    name: str
    crashed: float
    lost: float
    shot: float


class Odds(Struct, frozen=True):
    """Every figure but `chases` and the lengths' keys is a share from 0 to 1."""

    title: str | None
    seed: str
    rules: str
    chases: int
    caught: float
    margin: float
    """Half the width of the 95% interval around `caught`."""
    lengths: dict[int, float]
    endings: dict[str, float]
    drivers: tuple[DriverOdds, ...]

    @property
    def median_length(self) -> int:
        below = 0.0
        return next(n for n, share in self.lengths.items() if (below := below + share) >= 0.5)


def _count(setup: Setup, seed: str, numbers: range) -> Counts:
    counts: Counts = Counter()
    for number in numbers:
        state = play_out(setup, nth_seed(seed, number)).state
        assert state.end
        counts["outcome", state.end.outcome] += 1
        counts["ending", state.end.how] += 1
        counts["length", str(state.exchange)] += 1
        for driver in state.drivers:
            if driver.out:
                counts[
                    "crashed" if driver.crashed else "shot" if driver.down else "lost", driver.id
                ] += 1
    return counts


def margin_of_error(share: float, chases: int) -> float:
    """Wilson's interval, which stays honest near 0 and 1."""
    spread_of_share = share * (1 - share) / chases + Z_95**2 / (4 * chases**2)
    return Z_95 * sqrt(spread_of_share) / (1 + Z_95**2 / chases)


def odds(
    scenario: Scenario | Setup,
    chases: int = 1000,
    seed: str | int = "odds",
    jobs: int = 1,
    progress: Callable[[int], None] | None = None,
) -> Odds:
    """Simulate chases. Chase i has the seed SEED/i, so the figures are the same at any `jobs`."""
    if not 1 <= chases <= limits.CHASES:
        raise refusal("", "chases", f"should be from 1 to {limits.CHASES:,}. Change it.")
    setup = ready(scenario)
    counts: Counts = Counter()
    work = partial(_count, setup, str(seed))
    for share in spread(work, chases, jobs, SMALLEST_SHARE):
        counts.update(share)
        if progress:
            progress(share["outcome", "caught"] + share["outcome", "escaped"])

    def shares(kind: str) -> dict[str, float]:
        return {key: n / chases for (group, key), n in sorted(counts.items()) if group == kind}

    caught = counts["outcome", "caught"] / chases
    return Odds(
        title=setup.scenario.title,
        seed=str(seed),
        rules=setup.rules,
        chases=chases,
        caught=caught,
        margin=round(margin_of_error(caught, chases), 4),
        lengths=dict(sorted((int(length), share) for length, share in shares("length").items())),
        endings=dict(sorted(shares("ending").items(), key=lambda ending: -ending[1])),
        drivers=tuple(
            DriverOdds(
                m.id, m.name, *(counts[k, m.id] / chases for k in ("crashed", "lost", "shot"))
            )
            for m in setup.cast
            if m.rides_with is None
        ),
    )
