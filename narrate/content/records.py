"""The typed records that settings, stunts, vehicles and prose files load into."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from narrate.content.limits import Amount, Difficulty, Name, Text

Time = Literal["day", "dusk", "night"]
Weather = Literal["clear", "rain", "fog", "snow", "wind", "heat"]
Pronouns = Literal["he", "she", "they"]
StakesKind = Literal["object", "knowledge", "person"]
Hero = Literal["quarry", "pursuers"]
Knack = Literal["climber", "sprinter", "bruiser"]
VehicleTrait = Literal[
    "two-wheels", "fast", "low", "everyday", "off-road", "heavy", "bulky", "armored"
]
Trait = VehicleTrait | Knack
Trade = Annotated[int, Meta(ge=-10, le=10)]


class Content(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Anything that a person writes in a file."""


class Line(Content, frozen=True, omit_defaults=True):
    """A sentence or two of prose, with when it may be told and what it leaves behind."""

    text: Text
    needs: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    leaves: tuple[str, ...] = ()
    loses: tuple[str, ...] = ()
    scenery: tuple[str, ...] = ()
    joke: bool = False


Lines = tuple[Text | Line, ...]
Words = dict[str, Annotated[tuple[Text, ...], Meta(min_length=1)]]


def as_line(written: str | Line) -> Line:
    return Line(written) if isinstance(written, str) else written


class Stunt(Content, frozen=True):
    name: Text
    difficulty: Difficulty
    id: str = ""
    zones: tuple[str, ...] = ()
    suits: tuple[Trait, ...] = ()
    hinders: tuple[Trait, ...] = ()
    tight: bool = False
    place: Name | None = None
    smashes: Name | None = None
    words: Words = field(default_factory=dict)
    setup: Lines = ()
    success: Lines = ()
    failure: Lines = ()
    crash: Lines = ()
    callback: Lines = ()


class Attack(Content, frozen=True):
    """A way to ram. It trades accuracy, damage and harm to the attacker."""

    name: Name
    id: str = ""
    summary: str = ""
    by: Literal["anyone", "quarry", "pursuer"] = "anyone"
    using: Literal["anything", "car", "bike"] = "anything"
    against: Literal["anything", "car", "bike"] = "anything"
    accuracy: Trade = 0
    damage: Trade = 0
    recoil: Amount = 0
    hit: Lines = ()
    miss: Lines = ()


class Collateral(Content, frozen=True):
    """Something beside the route that a driver in trouble may go through."""

    id: Name
    thing: Name
    place: Name
    zones: tuple[str, ...] = ()
    words: Words = field(default_factory=dict)
    smash: Lines = ()
    callback: Lines = ()


class Zone(Content, frozen=True):
    id: Name
    name: Name
    indoors: bool = False
    passengers: Text = "Watch the way ahead and call out what is coming."
    words: Words = field(default_factory=dict)
    arrive: Lines = ()
    backdrop: Lines = ()


class Extra(Content, frozen=True):
    """A name for the cast of an invented chase."""

    name: Name
    pronouns: Pronouns


class Premise(Content, frozen=True):
    """Why an invented chase is happening, and what would be driven in it."""

    stakes: Name
    stakes_kind: StakesKind
    titles: Annotated[tuple[Name, ...], Meta(min_length=1)]
    stakes_pronouns: Pronouns = "they"
    hero: Hero = "quarry"
    role: Name | None = None
    armed: bool = False
    quarry_vehicles: tuple[Name, ...] = ()
    pursuer_vehicles: tuple[Name, ...] = ()
    opening: Lines = ()
    escaped: Lines = ()
    caught: Lines = ()


class Setting(Content, frozen=True):
    name: Name
    zones: Annotated[tuple[Zone, ...], Meta(min_length=1)]
    summary: str = ""
    on_foot: bool = False
    times: Annotated[tuple[Time, ...], Meta(min_length=1)] = ("day", "dusk", "night")
    weathers: Annotated[tuple[Weather, ...], Meta(min_length=1)] = ("clear",)


class Vehicle(Content, frozen=True):
    name: Name
    toughness: Amount
    size: Amount
    speed: Annotated[int, Meta(ge=0, le=20)]
    traits: tuple[VehicleTrait, ...] = ()
    short: Name | None = None


class Weapon(Content, frozen=True):
    name: Name
    damage: Amount
    long_range: bool = False


class SettingFile(Content, frozen=True):
    """Any file in a setting's folder. One of them holds the `[setting]` table."""

    setting: Setting | None = None
    stunts: tuple[Stunt, ...] = ()
    collateral: tuple[Collateral, ...] = ()
    people: tuple[Extra, ...] = ()
    premises: tuple[Premise, ...] = ()
    words: Words = field(default_factory=dict)
    lines: dict[str, Lines] = field(default_factory=dict)


class GearFile(Content, frozen=True):
    """A file beside the settings' folders: what can be used in any of them."""

    vehicles: tuple[Vehicle, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    attacks: tuple[Attack, ...] = ()


class ProseFile(Content, frozen=True):
    """Shared lines, by pool."""

    only: Literal["driving", "on-foot"] | None = None
    words: Words = field(default_factory=dict)
    lines: dict[str, Lines] = field(default_factory=dict)
