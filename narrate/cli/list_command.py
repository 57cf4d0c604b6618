"""narrate list"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from narrate.cli import options
from narrate.cli.output import Destination
from narrate.content.files import keyword
from narrate.content.library import Library, library_with
from narrate.content.scenario import bundled_scenarios, load_scenario
from narrate.engine.record import as_json

Row = dict[str, object]

FORMATS = ("text", "markdown", "json")
COLUMNS = {
    "scenarios": ("id", "title", "rules", "setting"),
    "settings": ("id", "travel", "stunts", "summary"),
    "stunts": ("id", "setting", "zones", "difficulty", "suits", "hinders"),
    "vehicles": ("id", "toughness", "size", "speed", "traits"),
}
WIDEST = 120


@click.command("list", short_help="List scenarios, settings, stunts or vehicles.")
@click.argument("kind", type=options.Word(list(COLUMNS)), default="scenarios")
@click.option("--setting", type=options.Typed(), help="Only this setting's stunts or scenarios.")
@click.option("--difficulty", metavar="N[-M]", help="Only stunts of this difficulty, or range.")
@options.packs
@options.output(*FORMATS)
def command(
    kind: str, setting: str | None, difficulty: str | None, packs: tuple[Path, ...], **given: Any
) -> None:
    """List what there is to choose from.

    \b
    Examples:
      narrate list scenarios
      narrate list stunts --setting city --difficulty 12-15
    """
    to = Destination.of(given["format"], given["output"], given["force"], FORMATS)
    if (difficulty and kind != "stunts") or (setting and kind not in ("stunts", "scenarios")):
        raise click.UsageError("--difficulty filters stunts, and --setting stunts or scenarios.")
    library = library_with(packs)
    setting = setting and library.location(keyword(setting)).id
    wanted = _difficulties(difficulty) if difficulty else None
    rows = [
        row
        for row in _rows(kind, library, setting)
        if (not setting or row["setting"] == setting)
        and (not wanted or row["difficulty"] in wanted)
    ]
    if to.format == "json":
        to.write(as_json(rows))
    else:
        columns = tuple(key for key in COLUMNS[kind] if not (setting and key == "setting"))
        _write_table(to, columns, [[_cell(row[key]) for key in columns] for row in rows])


def _write_table(to: Destination, columns: tuple[str, ...], cells: list[list[str]]) -> None:
    if to.is_styled:
        from narrate.cli.terminal import Terminal

        terminal = Terminal(WIDEST)
        terminal.console.print(terminal.table(columns, cells))
    else:
        from narrate.render.layouts import lay_out

        widths = [max(map(len, column)) for column in zip(columns, *cells, strict=True)]
        to.write(lay_out("list", to.format, columns=columns, rows=cells, widths=widths))


def _difficulties(text: str) -> range:
    match = re.fullmatch(r"\s*(\d{1,2})\s*(?:(?:-|–|\.\.)\s*(\d{1,2})\s*)?", text)
    if not match or int(match[2] or match[1]) < int(match[1]):
        raise click.BadParameter(
            "give a number or a range, such as 10 or 12-15.", param_hint="--difficulty"
        )
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def _cell(value: object) -> str:
    return ", ".join(value) if isinstance(value, tuple) else "-" if value is None else str(value)


def _fields(item: object, *names: str) -> Row:
    return {name: getattr(item, name) for name in names}


def _rows(kind: str, library: Library, setting: str | None) -> Iterator[Row]:
    if kind == "scenarios":
        for id, path in bundled_scenarios().items():
            yield {"id": id} | _fields(load_scenario(path), "title", "rules", "setting", "premise")
    elif kind == "vehicles":
        for vehicle in library.vehicles.values():
            yield {"id": vehicle.name} | _fields(vehicle, "toughness", "size", "speed", "traits")
    elif kind == "settings":
        for place in map(library.location, library.setting_ids):
            yield {
                "id": place.id,
                "travel": "on foot" if place.setting.on_foot else "driving",
                "stunts": len(place.stunts),
                "zones": tuple(zone.id for zone in place.setting.zones),
            } | _fields(place.setting, "name", "summary", "times", "weathers")
    else:
        yield from _stunts(library, setting)


def _stunts(library: Library, setting: str | None) -> Iterator[Row]:
    for place in map(library.location, [setting] if setting else library.setting_ids):
        route = [zone.id for zone in place.setting.zones]
        stunts = sorted(place.stunts.values(), key=lambda stunt: stunt.difficulty)
        for stunt in sorted(stunts, key=lambda stunt: route.index((*stunt.zones, route[0])[0])):
            details = _fields(stunt, "name", "zones", "difficulty", "suits", "hinders", "smashes")
            yield {"id": stunt.id, "setting": place.id} | details
    for attack in library.attacks.values():
        blank: Row = {
            "setting": None,
            "zones": ("attack",),
            "difficulty": None,
            "suits": (),
            "hinders": (),
        }
        yield {"id": attack.id} | blank | _fields(attack, "name", "accuracy", "damage", "recoil")
