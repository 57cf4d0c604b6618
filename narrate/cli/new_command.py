"""narrate new"""

import shlex
from pathlib import Path

import click

from narrate.cli import options
from narrate.cli.output import say
from narrate.content.library import TEMPLATES
from narrate.storage import make_folder, refuse_to_replace, write_atomically

STARTERS = TEMPLATES / "starters"


@click.command("new", short_help="Start a scenario or a pack.")
@click.argument("kind", type=options.Word(["scenario", "pack"]))
@click.argument("path", type=Path)
@options.force
def command(kind: str, path: Path, force: bool) -> None:
    """Write a commented scenario file, or a pack folder, that runs as it is.

    \b
    Examples:
      narrate new scenario heist.toml
      narrate new pack my-pack
    """
    shown = shlex.quote(str(path))
    if kind == "scenario":
        copies = {path: STARTERS / "scenario.toml"}
        try_it = f"narrate run {shown}"
    else:
        pack = STARTERS / "pack"
        copies = {path / file.relative_to(pack): file for file in sorted(pack.rglob("*.toml"))}
        try_it = f"narrate run --pack {shown} --setting fairground"
    for copy in () if force else copies:
        refuse_to_replace(copy)
    for copy, starter in copies.items():
        make_folder(copy.parent)
        write_atomically(copy, starter.read_text(encoding="utf-8"))
    say(f"Wrote {shown}. Try it with: {try_it}")
