"""Reading a stored record, and refusing one that does not hang together."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from narrate.content import limits
from narrate.content.cast import QUARRY
from narrate.content.files import convert, read_text
from narrate.engine import events as ev
from narrate.engine.record import FORMAT, Record, bare
from narrate.engine.state import State
from narrate.errors import refusal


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
    if any(id != card.id or card != bare(card) for id, card in record.stunts.items()):
        yield "stunts", "a stunt is not as narrate files it"
    if any(id != card.id or card != bare(card) for id, card in record.attacks.items()):
        yield "attacks", "an attack is not as narrate files it"
    if any(zone != bare(zone) for zone in record.route.zones):
        yield "route.zones", "a zone is not as narrate files it"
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
