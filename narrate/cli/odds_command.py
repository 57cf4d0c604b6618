"""narrate odds"""

from typing import Any

import click

from narrate.cli import options
from narrate.cli.output import Destination, progress_bar, say
from narrate.render.documents import odds_document
from narrate.simulation import odds
from narrate.staging import Staging

FORMATS = ("text", "markdown", "json")


@click.command("odds", short_help="Simulate many chases and report the odds.")
@options.staging
@options.chases(1000, "How many to simulate.")
@options.jobs
@options.output(*FORMATS)
def command(staging: Staging, seed: str | None, chases: int, jobs: int, **given: Any) -> None:
    """Simulate a scenario many times: how often the quarry is caught, how soon, and who crashes.

    \b
    Examples:
      narrate odds natasha --chases 5000
      narrate odds natasha --rules fate --format json
    """
    to = Destination.of(given["format"], given["output"], given["force"], FORMATS)
    seed = options.seed_or_fresh(seed)
    setup = staging.setup(seed)
    with progress_bar("Simulating", chases) as advance:
        document = odds_document(odds(setup, chases, seed, jobs, advance), to.format)
    if to.is_styled:
        from narrate.cli.terminal import Terminal

        Terminal().chart(document)
    else:
        to.write(document)
    say(f"seed: {seed}")
