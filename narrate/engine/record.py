"""The record: the one stored form of a chase, finished or not."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from narrate.content import limits
from narrate.content.cast import QUARRY, Member
from narrate.content.files import user_path
from narrate.content.library import Library, Location
from narrate.content.pools import OWN_POOLS
from narrate.content.records import Attack, Setting, SettingFile, Stunt, Zone
from narrate.content.scenario import Rules, Scenario
from narrate.engine import events as ev
from narrate.engine.draws import Draws
from narrate.engine.table import Table
from narrate.version import VERSION

Card = TypeVar("Card", Stunt, Attack, Zone)

FORMAT = 1
LARGEST_CAST = (limits.PURSUERS + 1) * (limits.PASSENGERS + 1)


class Voice(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How a chase is told. None of it changes what happened."""

    tense: Literal["present", "past"] = "present"
    pov: Literal["third", "second", "first"] = "third"
    viewpoint: str = QUARRY
    tone: Literal["wry", "straight"] = "wry"
    wording: str = ""
    reworded: tuple[int, ...] = ()
    """An exchange's words are drawn afresh for each time that it is listed."""


class Player(Struct, frozen=True, forbid_unknown_fields=True):
    driver: str
    manual_dice: bool = False


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    format: int = FORMAT
    version: str = VERSION
    seed: str
    rules: Rules
    scenario: Scenario
    route: Setting
    cast: Annotated[tuple[Member, ...], Meta(min_length=2, max_length=LARGEST_CAST)]
    stunts: dict[str, Stunt]
    attacks: dict[str, Attack]
    events: tuple[ev.AnyEvent, ...]
    voice: Voice = field(default_factory=Voice)
    player: Player | None = None
    told: tuple[tuple[str, ...], ...] = ()
    """In a save, the paragraphs already shown: the opening's, then each exchange's."""

    @property
    def end(self) -> ev.End | None:
        return next((e for e in reversed(self.events) if isinstance(e, ev.End)), None)

    @property
    def outcome(self) -> str:
        return self.end.outcome if self.end else "unfinished"

    @cached_property
    def exchanges(self) -> list[list[ev.AnyEvent]]:
        """The events of each finished exchange."""
        split: list[list[ev.AnyEvent]] = []
        for event in self.events:
            if isinstance(event, ev.Begin):
                split.append([])
            split[-1].append(event)
        return split if self.end else split[:-1]

    def to_json(self) -> str:
        return as_json(self)


def as_json(data: object) -> str:
    return msgspec.json.format(msgspec.json.encode(data), indent=1).decode() + "\n"


def record_of(table: Table) -> Record:
    setup, setting = table.setup, table.setup.location.setting
    draws = Draws(f"{table.seed}|sky")
    time, weather = draws.pick(setting.times), draws.pick(setting.weathers)
    scenario = setup.scenario
    scenario = replace(
        scenario,
        time=scenario.time or time,
        weather=scenario.weather or weather,
        packs=tuple(map(_portable, scenario.packs)),
    )
    ids: dict[str, None] = {}
    for event in table.events:
        if isinstance(event, ev.Deal):
            ids.update(dict.fromkeys(event.stunts))
        elif isinstance(event, ev.StuntTaken):
            ids[event.stunt] = None
        elif isinstance(event, ev.Choice) and event.picked.stunt:
            ids[event.picked.stunt] = None
    return Record(
        seed=table.seed,
        rules=setup.rules,
        scenario=scenario,
        route=replace(setting, zones=tuple(map(bare, setting.zones))),
        cast=setup.cast,
        stunts={id: bare(table.stunts[id]) for id in ids if id in table.stunts},
        attacks={id: bare(table.attacks[id]) for id in ids if id in table.attacks},
        events=tuple(table.events),
    )


def bare(card: Card) -> Card:
    """A record keeps names, numbers and tags. Lines are looked up when it is told."""
    prose = (name for name in card.__struct_fields__ if name in OWN_POOLS or name == "words")
    return replace(card, **{name: {} if name == "words" else () for name in prose})


def location_for(record: Record, library: Library) -> Location:
    """The record's setting, or as much of it as the record holds if its pack is gone."""
    id = record.scenario.setting or ""
    if id in library.setting_ids and library.location(id).setting.on_foot == record.route.on_foot:
        return library.location(id)
    kept = [
        replace(s, zones=()) for s in record.stunts.values() if not s.id.startswith(ev.OWN_STUNT)
    ]
    return Location.merged(id, record.route, [SettingFile(stunts=tuple(kept))])


def _portable(pack: str) -> str:
    """A record gets passed around, so it does not spell out the user's home folder."""
    path = user_path(pack).resolve()
    home = Path.home().resolve()
    return (Path("~") / path.relative_to(home) if path.is_relative_to(home) else path).as_posix()
