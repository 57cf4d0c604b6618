"""Building the prospects that the AI weighs and the record keeps."""

from functools import lru_cache

from msgspec.structs import replace

from narrate.engine.events import Prospect

NOTHING = Prospect(0.0)
SCALE = 1_000_000

# Bounded, so that memory stays flat however many chases are played.
remembered = lru_cache(maxsize=20_000)


def _rounded(value: float) -> float:
    """So that a record is the same on every Python, whatever its last bit of a sum."""
    return (value * SCALE + 0.5) // 1 / SCALE


def prospect(
    worth: float,
    risk: float = 0.0,
    success: float | None = None,
    crash: float | None = None,
    ground: float | None = None,
    spared: bool = False,
) -> Prospect:
    """For a driver who will be `spared` by a close call, the chance of a crash is that of one."""
    crash = crash and _rounded(crash)
    return Prospect(
        _rounded(worth),
        risk and _rounded(risk),
        success and _rounded(success),
        0.0 if spared else crash,
        ground and _rounded(ground),
        crash if spared else None,
    )


def keeping_luck(without_luck: Prospect, worth: float) -> Prospect:
    return replace(without_luck, worth=_rounded(without_luck.worth + worth))
