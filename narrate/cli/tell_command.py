"""narrate tell"""

from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from narrate.api import missing_packs
from narrate.cli import options
from narrate.cli.output import Destination, say
from narrate.cli.telling import STORY_FORMATS, deliver
from narrate.engine.reading import load_record
from narrate.errors import refusal


@click.command("tell", short_help="Tell a stored chase again, in any voice or format.")
@click.argument("path", metavar="RECORD", type=Path)
@options.voice
@options.driver
@click.option(
    "--reword",
    type=click.IntRange(0),
    multiple=True,
    metavar="N",
    help="Redraw the words of exchange N (0 is the opening). Repeat it to draw again.",
)
@options.explain
@options.packs
@options.output(*STORY_FORMATS)
def command(path: Path, reword: tuple[int, ...], packs: tuple[Path, ...], **given: Any) -> None:
    """Tell a record or a save again. With no options, it gets the words that it first had.

    \b
    Examples:
      narrate run natasha -o chase.json
      narrate tell chase.json --tense past --pov first
      narrate tell chase.json --reword 3
    """
    to = Destination.of(given["format"], given["output"], given["force"], STORY_FORMATS)
    record = load_record(path)
    if reword and max(reword) > len(record.exchanges):
        last = len(record.exchanges)
        raise refusal(path, "--reword", f"the chase has {last} exchanges. Choose from 0 to {last}.")
    if reword:
        # The exchanges before it keep the very words that a player was shown.
        reworded = replace(record.voice, reworded=record.voice.reworded + reword)
        record = replace(record, voice=reworded, told=record.told[: min(reword)])
    voice = options.following(options.voice_from(record.voice, given), given["driver"], record.cast)
    for pack in () if packs else missing_packs(record):
        say(f"The pack {pack} is gone, so general lines stand in. If it moved, use --pack DIR.")
    deliver(record, voice, to, given["explain"], packs)
