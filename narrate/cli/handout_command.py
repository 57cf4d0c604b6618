"""narrate handout"""

from typing import Any

import click

from narrate.cli import options
from narrate.cli.output import Destination, progress_bar, say
from narrate.content.cast import QUARRY
from narrate.content.setup import Setup
from narrate.engine.record import Voice
from narrate.render.handout import Handout
from narrate.simulation import odds
from narrate.staging import Staging

FORMATS = ("markdown", "html")


@click.command("handout", short_help="Make a sheet for running a chase at the table.")
@options.staging
@click.option("--players", is_flag=True, help="The players' sheet, with nothing secret on it.")
@options.driver
@options.voice
@options.chases(500, "How many to simulate for the odds.")
@options.jobs
@options.output(*FORMATS)
def command(staging: Staging, seed: str | None, players: bool, chases: int, **given: Any) -> None:
    """Make a game master's sheet, or the players' one. Print the HTML from a browser.

    \b
    Examples:
      narrate handout natasha -o sheet.html
      narrate handout natasha --players -o players.html
    """
    to = Destination.of(given["format"], given["output"], given["force"], FORMATS)
    seed = options.seed_or_fresh(seed)
    setup = staging.setup(seed)
    voice = options.voice_from(Voice(viewpoint=_hero(setup)), given)
    voice = options.following(voice, given["driver"], setup.cast)
    handout = Handout(setup, seed)
    if players:
        to.write(handout.players(to.format, voice.viewpoint))
    else:
        with progress_bar("Simulating", chases) as advance:
            figures = odds(setup, chases, seed, given["jobs"], advance)
        to.write(handout.game_masters(to.format, figures, voice))
    say(f"seed: {seed}")


def _hero(setup: Setup) -> str:
    if setup.scenario.hero == "quarry":
        return QUARRY
    pursuers = [member for member in setup.cast[1:] if member.rides_with is None]
    return max(pursuers, key=lambda member: member.named).id
