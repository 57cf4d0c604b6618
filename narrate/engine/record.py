"""The record: the one stored form of a chase, finished or not."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from narrate.content import limits
from narrate.content.cast import QUARRY, Member
from narrate.content.files import convert, read_text
from narrate.content.library import Library, Location
from narrate.content.records import Attack, Setting, SettingFile, Stunt, Zone
from narrate.content.scenario import Rules, Scenario
from narrate.engine import events as ev
from narrate.engine.draws import Draws
from narrate.engine.state import State
from narrate.engine.table import Table
from narrate.errors import refusal
from narrate.version import VERSION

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
    bare: dict[str, object] = {
        "words": {},
        "setup": (),
        "success": (),
        "failure": (),
        "crash": (),
        "callback": (),
    }
    return Record(
        seed=table.seed,
        rules=setup.rules,
        scenario=scenario,
        route=replace(setting, zones=tuple(Zone(id=z.id, name=z.name) for z in setting.zones)),
        cast=setup.cast,
        stunts={id: replace(table.stunts[id], **bare) for id in ids if id in table.stunts},
        attacks={
            id: replace(table.attacks[id], hit=(), miss=()) for id in ids if id in table.attacks
        },
        events=tuple(table.events),
    )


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
    path = Path(pack).expanduser().resolve()
    home = Path.home().resolve()
    return (Path("~") / path.relative_to(home) if path.is_relative_to(home) else path).as_posix()


def load_record(path: str | Path) -> Record:
    """Read a record or a save."""
    fix = "Give a file from `narrate run --format json` or `narrate play`."
    try:
        raw = msgspec.json.decode(read_text(Path(path), limits.RECORD_BYTES))
    except (msgspec.DecodeError, RecursionError) as error:
        raise refusal(path, "", f"is damaged, or is not a chase record ({error}). {fix}") from None
    if not isinstance(raw, dict) or type(raw.get("format")) is not int or raw["format"] < 1:
        raise refusal(path, "format", f"is missing, so this is not a chase record. {fix}")
    if raw["format"] > FORMAT:
        message = f"is {raw['format']}, and this narrate reads up to {FORMAT}. Upgrade narrate."
        raise refusal(path, "format", message)
    record = convert(raw, Record, path)
    for where, fault in _damage(record):
        raise refusal(path, where, f"{fault}, so the record is damaged. Restore it from a copy.")
    return record


def _damage(record: Record) -> Iterator[tuple[str, str]]:
    """Whatever does not hang together, though every field has the right type."""
    drivers: set[str] = set()
    people: set[str] = set()
    for number, member in enumerate(record.cast, 1):
        drives = member.rides_with is None
        if member.id in people or (member.id == QUARRY) != (number == 1):
            yield f"cast[{number}]", "its id is out of place"
        if not (member.name and member.short_name and (drives or member.rides_with in drivers)):
            yield f"cast[{number}]", "it lacks a name or a driver"
        if (member.vehicle is not None) != (drives and not record.route.on_foot):
            yield f"cast[{number}]", "its vehicle does not fit the setting"
        if max(abs(member.skill), abs(member.guns or 0)) > limits.SKILL:
            yield f"cast[{number}]", "a skill is out of range"
        people.add(member.id)
        drivers |= {member.id} if drives else set()
    if len(drivers) < 2 or (record.player and record.player.driver not in drivers):
        yield "cast", "a driver is missing"
    if record.voice.viewpoint not in people:
        yield "voice.viewpoint", "it names nobody in the cast"
    if record.route.on_foot and record.rules != "fate":
        yield "rules", "they do not fit the setting"
    for id, card in (record.stunts | record.attacks).items():
        if card.id != id:
            yield "stunts", f'"{id}" is filed under the wrong id'
    known = {
        **dict.fromkeys(("actor", "target", "against", "by"), people),
        "zone": {zone.id for zone in record.route.zones},
        "stunt": set(record.stunts),
        "attack": set(record.attacks),
    }
    state = State(record.cast)
    for number, event in enumerate(record.events, 1):
        where = f"events[{number}]"
        if state.end or event.exchange != state.exchange + isinstance(event, ev.Begin):
            yield where, "it is out of order"
        options = (event.picked, *event.options) if isinstance(event, ev.Choice) else ()
        for part in (event, *options):
            for name, ids in known.items():
                if (found := getattr(part, name, None)) is not None and found not in ids:
                    yield f"{where}.{name}", f'"{found[:60]}" is not in the record'
        if isinstance(event, ev.Deal) and not set(event.stunts) <= known["stunt"] | known["attack"]:
            yield f"{where}.stunts", "a stunt is not in the record"
        state.apply(event)
