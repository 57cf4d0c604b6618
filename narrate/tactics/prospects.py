"""Building the prospects that the AI weighs and the record keeps."""

from msgspec.structs import replace

from narrate.engine.events import Prospect

NOTHING = Prospect(0.0)
SCALE = 1_000_000


def _rounded(value: float) -> float:
    """So that a record is the same on every Python, whatever its last bit of a sum."""
    return (value * SCALE + 0.5) // 1 / SCALE


def prospect(
    worth: float,
    risk: float = 0.0,
    success: float | None = None,
    crash: float | None = None,
    ground: float | None = None,
) -> Prospect:
    return Prospect(
        _rounded(worth),
        risk and _rounded(risk),
        success and _rounded(success),
        crash and _rounded(crash),
        ground and _rounded(ground),
    )


def keeping_luck(without_luck: Prospect, worth: float) -> Prospect:
    return replace(without_luck, worth=_rounded(without_luck.worth + worth))
