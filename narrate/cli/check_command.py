"""narrate check"""

from pathlib import Path

import click

from narrate.checking import is_character, pack_of, problems_in
from narrate.cli import options
from narrate.content.files import keyword, plain
from narrate.content.library import library_with
from narrate.content.records import as_line
from narrate.content.scenario import Scenario, load_scenario, with_packs
from narrate.content.setup import Setup, prepare
from narrate.errors import NarrateError, refusal, unknown
from narrate.story.samples import SAMPLE_SLOTS, VOICES, in_voice, symbols_for
from narrate.story.stage import as_place


@click.command("check", short_help="Find every problem in a scenario or a pack.")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=Path)
@click.option(
    "--show", metavar="STUNT", type=options.Typed(), help="Print a stunt's lines in each voice."
)
@options.packs
def command(paths: tuple[Path, ...], show: str | None, packs: tuple[Path, ...]) -> None:
    """Check scenarios, character files, packs and records. With no PATH, check what is bundled.

    \b
    Examples:
      narrate check heist.toml my-pack
      narrate check --show hairpins
    """
    checked = paths or (() if show else (None,))
    problems = [problem for path in checked for problem in problems_in(path, packs)]
    if problems:
        raise NarrateError(*dict.fromkeys(problems))
    for path in checked:
        click.echo(f"{plain(str(path or 'The bundled content'))}: no problems.")
    if show:
        _show(keyword(show), _setup_with(keyword(show), paths, packs))


def _setup_with(id: str, paths: tuple[Path, ...], packs: tuple[Path, ...]) -> Setup:
    """A scenario that was named, or else a plain one, in which a stunt can come up."""
    folders = (*packs, *filter(None, map(pack_of, paths)))
    library = library_with(folders)
    for path in paths:
        if path.suffix == ".toml" and not pack_of(path) and not is_character(path):
            setup = prepare(with_packs(load_scenario(path), folders))
            if id in setup.stunts:
                return setup
    places = [library.location(setting) for setting in library.setting_ids]
    for place in places:
        if id in place.stunts:
            return prepare(Scenario(packs=tuple(map(str, folders)), setting=place.id))
    raise refusal("", "--show", unknown("stunt", id, (id for p in places for id in p.stunts)))


def _show(id: str, setup: Setup) -> None:
    stunt = setup.stunts[id]
    zone = next(z for z in setup.location.setting.zones if z.id in stunt.zones or not stunt.zones)
    slots = SAMPLE_SLOTS | {"place": stunt.place or as_place(stunt.name), "zone": zone.name}
    for pool in ("setup", "success", "failure", "crash", "callback"):
        for number, line in enumerate(map(as_line, getattr(stunt, pool)), 1):
            click.echo(f"\n{pool}[{number}] {' '.join(line.needs)}".rstrip())
            said: dict[str, str] = {}
            for voice in VOICES:
                is_group = voice.startswith("group")
                if "or-group" in line.needs or is_group == ("group" in line.needs):
                    text = in_voice(line.text, voice, symbols_for(setup, zone, stunt), slots)
                    said.setdefault(text, voice)
            for text, voice in said.items():
                click.echo(f"  {voice + ':':16}{text}")
