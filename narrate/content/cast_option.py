"""A driver from the command line: a few words, or a character file."""

import re
from difflib import get_close_matches
from typing import get_args

from msgspec.structs import replace

from narrate.content.files import convert, keyword, load, plain, user_path
from narrate.content.ladder import RUNGS
from narrate.content.library import Library
from narrate.content.records import Knack, Pronouns
from narrate.content.scenario import Driver, Scenario, Temperament
from narrate.errors import refusal, unknown

COUNT = re.compile(r"x(\d{1,4})|(\d{1,4})x")
PRONOUN_PAIRS = ("he/him", "she/her", "they/them", "he/him/his", "she/her/hers", "they/them/theirs")


def read_driver(
    text: str, option: str, scenario: Scenario, library: Library, base: Driver
) -> Driver:
    """`Mara Voss, she, motorcycle, 12`. What the words leave out is taken from `base`."""
    if text.strip().lower().endswith(".toml"):
        return load(user_path(text.strip()), Driver)
    known = {
        **dict.fromkeys((*get_args(Pronouns), *PRONOUN_PAIRS), "pronouns"),
        **dict.fromkeys(RUNGS, "skill"),
        **dict.fromkeys(get_args(Temperament), "temperament"),
        **dict.fromkeys(get_args(Knack), "knack"),
        **dict.fromkeys((*library.weapons, *(keyword(w.name) for w in scenario.weapons)), "weapon"),
        **dict.fromkeys(
            (*library.vehicles, *(keyword(v.name) for v in scenario.vehicles)), "vehicle"
        ),
    }
    first, *rest = plain(text).split(",")
    keys: dict[str, str] = {}
    # A name may hold commas, so details are read off the end until one is not a detail.
    while rest and (detail := _detail(rest[-1].strip(), known, option)) is not None:
        keys = detail | keys
        rest.pop()
    name = ",".join((first, *rest)).strip()
    if name and not rest and not name[0].isupper() and (keyword(name) in known or _is_keyed(name)):
        keys = (_detail(name, known, option) or {}) | keys
    elif name:
        keys["name"] = name
    given = convert(keys, Driver, option)
    fresh = Driver(
        skill=base.skill, vehicle=base.vehicle, knack=base.knack, passengers=base.passengers
    )
    kept = fresh if "vehicle" in keys else replace(fresh, vehicle_name=base.vehicle_name)
    return replace(kept, **{key: getattr(given, key) for key in keys})


def _is_keyed(part: str) -> bool:
    return "=" in part or part.isdecimal() or bool(COUNT.fullmatch(part.lower()))


def _detail(part: str, known: dict[str, str], option: str) -> dict[str, str] | None:
    word = keyword(part)
    if not part:
        return {}
    if "=" in part:
        key, _, value = part.partition("=")
        return {keyword(key).replace("-", "_"): value}
    if count := COUNT.fullmatch(word):
        return {"count": count[1] or count[2]}
    if part.lstrip("+-").isdecimal():
        return {"skill": part}
    if word in known:
        return {known[word]: part}
    if part[0].islower() or get_close_matches(word, known, cutoff=0.85):
        hint = "For a make of vehicle, write vehicle_name=Ferrari."
        raise refusal(option, "", f"{unknown('detail', part, known)} {hint}")
    return None
