"""narrate check"""

from pathlib import Path

import click

from narrate.checking import pack_of, problems_in
from narrate.cli import options
from narrate.content.files import keyword, plain
from narrate.content.records import as_line
from narrate.content.scenario import Scenario, load_scenario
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
        _show(keyword(show), _setups(paths, packs))


def _setups(paths: tuple[Path, ...], packs: tuple[Path, ...]) -> list[Setup]:
    """Every scenario that was named, and a plain one for each setting."""
    folders = (*packs, *filter(None, map(pack_of, paths)))
    named = [prepare(load_scenario(p)) for p in paths if p.suffix == ".toml" and not pack_of(p)]
    anywhere = Scenario(packs=tuple(map(str, folders)))
    settings = prepare(anywhere).library.setting_ids
    return named + [prepare(Scenario(packs=anywhere.packs, setting=id)) for id in settings]


def _show(id: str, setups: list[Setup]) -> None:
    setup = next((setup for setup in setups if id in setup.stunts), None)
    if setup is None:
        raise refusal("", "--show", unknown("stunt", id, (id for s in setups for id in s.stunts)))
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
