"""Reading what a player types: numbers and dice."""

import re

from narrate.engine.dice import FUDGE, Handful

FUDGE_FACES = {"+1": 1, "-1": -1, "+": 1, "-": -1, "0": 0, "1": 1}


def read_number(text: str, lowest: int, highest: int) -> int | None:
    digits = text.rstrip(".)")
    if digits.isdecimal() and len(digits) < 5 and lowest <= int(digits) <= highest:
        return int(digits)
    return None


def read_dice(text: str, handful: Handful) -> tuple[int, ...] | None:
    """`4 2`, `4,2` or `42`; for Fudge dice `+ 0 - +`, `+0-+` or `1 0 -1 1`."""
    token = r"[+-]1|[-+01]" if handful.sides == FUDGE else r"[1-6]"
    text = text.replace("−", "-")
    if re.sub(rf"{token}|[\s,]", "", text):
        return None
    found = re.findall(token, text)
    faces = tuple(FUDGE_FACES[face] if handful.sides == FUDGE else int(face) for face in found)
    return faces if len(faces) == handful.size else None


def dice_example(handful: Handful) -> str:
    faces = ("+", "0", "-", "+") if handful.sides == FUDGE else ("4", "2")
    return " ".join(faces[: handful.size])
