"""narrate run"""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import click

from narrate.bulk import spread
from narrate.cli import options
from narrate.cli.output import Destination, progress_bar, say
from narrate.cli.telling import STORY_FORMATS, deliver
from narrate.content import limits
from narrate.engine.draws import nth_seed
from narrate.engine.record import Record, Voice
from narrate.render import SUFFIXES
from narrate.search import LENGTHS, Wanted, find_chase
from narrate.staging import Staging
from narrate.storage import make_folder, refuse_to_replace

SMALLEST_SHARE = 10


@dataclass(frozen=True)
class Order:
    """Everything about a chase but its seed."""

    staging: Staging
    wanted: Wanted
    voice: Voice
    driver: str | None
    explain: bool

    def play(self, seed: str) -> tuple[Record, Voice]:
        record = find_chase(self.staging.setup, seed, self.wanted)
        return record, options.following(self.voice, self.driver, record.cast)


@click.command("run", short_help="Play a whole chase and tell it.")
@options.staging
@click.option(
    "--ending", type=options.Word(["caught", "escaped"]), help="Search seeds for this end."
)
@click.option(
    "--length",
    type=options.Word(list(LENGTHS)),
    help="Search seeds for up to 5 exchanges, 6 to 9, or 10 and more.",
)
@options.voice
@options.driver
@options.explain
@options.output(*STORY_FORMATS)
@click.option(
    "--count", type=click.IntRange(1, limits.CHASES), help="Write this many into the folder -o."
)
@options.jobs
def command(staging: Staging, seed: str | None, count: int | None, **given: Any) -> None:
    """Play a whole chase and tell it. SCENARIO is a bundled name or a file; with none, a chase is
    invented.

    \b
    Examples:
      narrate run natasha --seed 7 --explain
      narrate run --quarry "Mara Voss, she, motorcycle" --ending escaped -o mara.html
      narrate run --setting city --count 20 -o chases
    """
    wanted = Wanted(given["ending"], given["length"])
    order = Order(
        staging, wanted, options.voice_from(Voice(), given), given["driver"], given["explain"]
    )
    seed = options.seed_or_fresh(seed)
    if count is None:
        to = Destination.of(given["format"], given["output"], given["force"], STORY_FORMATS)
        record, voice = order.play(seed)
        deliver(record, voice, to, order.explain)
        say(f"seed: {record.seed}")
    elif given["output"] is None:
        raise click.UsageError("--count writes one file a chase. Name their folder with -o DIR.")
    else:
        batch = Batch(order, seed, count, given["output"], given["format"] or "text")
        batch.write(given["jobs"], given["force"])
        say(f"seed: {seed} (chase N has the seed {nth_seed(seed, 'N')})")


@dataclass(frozen=True)
class Batch:
    order: Order
    seed: str
    count: int
    folder: Path
    format: str

    def path(self, number: int) -> Path:
        return self.folder / f"chase-{number:0{len(str(self.count))}}.{SUFFIXES[self.format]}"

    def write(self, jobs: int, force: bool) -> None:
        # Bad input shows here, before a folder is made. It also loads what the workers will share.
        self.order.play(nth_seed(self.seed, 1))
        if self.folder.exists() and not force:
            for number in range(1, self.count + 1):
                refuse_to_replace(self.path(number))
        make_folder(self.folder)
        with progress_bar("Writing chases", self.count) as advance:
            for written in spread(
                partial(Batch.write_share, self), self.count, jobs, SMALLEST_SHARE
            ):
                advance(written)

    def write_share(self, numbers: range) -> int:
        for number in numbers:
            record, voice = self.order.play(nth_seed(self.seed, number))
            deliver(record, voice, Destination(self.format, self.path(number)), self.order.explain)
        return len(numbers)
