"""Skills as Feng Shui numbers and as rungs of the FATE ladder."""

LADDER = (
    *("Abysmal", "Terrible", "Poor", "Mediocre", "Average", "Fair"),
    *("Good", "Great", "Superb", "Epic", "Legendary"),
)
RUNGS = {name.lower(): index - LADDER.index("Average") for index, name in enumerate(LADDER)}
AVERAGE_SKILL = 7


def rung(skill: int) -> int:
    return (skill - AVERAGE_SKILL) // 2


def skill_at(rung: int) -> int:
    return AVERAGE_SKILL + 2 * rung


def rung_name(skill: int) -> str:
    index = min(max(rung(skill) + LADDER.index("Average"), 0), len(LADDER) - 1)
    return f"{LADDER[index]} ({rung(skill):+d})"
