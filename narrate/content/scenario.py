"""The scenario: who is chasing whom, where and why."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from narrate.content import limits
from narrate.content.files import keyword, load, user_path
from narrate.content.library import SCENARIOS, toml_files
from narrate.content.limits import Amount, Difficulty, Name, Text
from narrate.content.records import (
    Content,
    Hero,
    Knack,
    Lines,
    Pronouns,
    StakesKind,
    Stunt,
    Time,
    Vehicle,
    Weapon,
    Weather,
    Words,
)
from narrate.errors import refusal, unknown

Rules = Literal["road-rage", "fate"]
Temperament = Literal["cunning", "reckless", "cautious", "dogged", "erratic"]
Skill = int | str
Result = Annotated[int, Meta(ge=-100, le=100)]


class Character(Content, frozen=True):
    name: Name | None = None
    short_name: Name | None = None
    role: Name | None = None
    pronouns: Pronouns = "they"
    skill: Skill | None = None
    guns: Skill | None = None
    sorcery: Skill | None = None
    weapon: Name | None = None
    toughness: Amount = 5
    wounds: Annotated[int, Meta(ge=0, le=34)] = 0


class Driver(Character, frozen=True):
    count: Annotated[int, Meta(ge=1, le=limits.PURSUERS)] = 1
    vehicle: Name | None = None
    vehicle_name: Name | None = None
    knack: Knack | None = None
    temperament: Temperament | None = None
    gap: Annotated[int, Meta(ge=0, le=50)] = 20
    damage: Amount = 0
    luck: Annotated[int, Meta(ge=0, le=10)] | None = None
    passengers: Annotated[tuple[Character, ...], Meta(max_length=limits.PASSENGERS)] = ()


class Scripted(Content, frozen=True):
    """An exchange that was already rolled at the table."""

    results: tuple[Result, ...]
    difficulty: Difficulty | None = None
    stunt: Name | None = None
    describe: Text | None = None


class Endings(Content, frozen=True):
    caught: Text | None = None
    escaped: Text | None = None


class Scenario(Content, frozen=True):
    title: Name | None = None
    premise: Text | None = None
    rules: Rules | None = None
    by_the_book: bool = False
    setting: Name | None = None
    time: Time | None = None
    weather: Weather | None = None
    stakes: Name | None = None
    stakes_kind: StakesKind = "object"
    hero: Hero = "quarry"
    packs: tuple[Text, ...] = ()
    quarry: Driver = field(default_factory=Driver)
    pursuers: Annotated[tuple[Driver, ...], Meta(max_length=limits.PURSUERS)] = ()
    script: Annotated[tuple[Scripted, ...], Meta(max_length=limits.EXCHANGES)] = ()
    vehicles: tuple[Vehicle, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    stunts: tuple[Stunt, ...] = ()
    include: tuple[Name, ...] = ()
    avoid: tuple[Name, ...] = ()
    places: dict[str, Name] = field(default_factory=dict)
    opening: Text | None = None
    endings: Endings = field(default_factory=Endings)
    words: Words = field(default_factory=dict)
    lines: dict[str, Lines] = field(default_factory=dict)


def bundled_scenarios() -> dict[str, Path]:
    return {path.stem: path for path in toml_files(SCENARIOS)}


def find_scenario(name: str | Path) -> Path:
    path, bundled = Path(name), bundled_scenarios()
    looks_like_a_file = path.suffix or len(path.parts) > 1
    try:
        if path.exists() and not (path.is_dir() and keyword(str(name)) in bundled):
            return path
    except OSError:
        return path  # Reading it will say what is wrong.
    if looks_like_a_file:
        beside = [str(other) for other in toml_files(path.parent)]
        hint = unknown("file", str(path), beside).partition('". ')[2] if beside else ""
        raise refusal(path, "", f"no such file. {hint or 'Check the path.'}")
    if keyword(str(name)) not in bundled:
        raise refusal("", "", unknown("scenario", str(name), bundled))
    return bundled[keyword(str(name))]


def load_scenario(name: str | Path) -> Scenario:
    """Read a bundled scenario by name, or a file."""
    path = find_scenario(name)
    return found_at(path, load(path, Scenario))


def with_packs(scenario: Scenario, packs: Sequence[Path]) -> Scenario:
    return replace(scenario, packs=(*scenario.packs, *map(str, packs)))


def found_at(path: Path, scenario: Scenario) -> Scenario:
    """A scenario's packs are named from where it lies."""
    packs = tuple(str(path.parent / user_path(pack)) for pack in scenario.packs)
    return replace(scenario, packs=packs)
