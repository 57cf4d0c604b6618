"""narrate play"""

import shlex
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from narrate.api import library_for, play_out, with_voice
from narrate.cli import options
from narrate.cli.journal import Journal
from narrate.cli.output import say
from narrate.cli.prompts import Prompts, Quit
from narrate.engine.reading import load_record
from narrate.engine.record import Player, Record, Voice, record_of
from narrate.engine.table import Table
from narrate.errors import refusal
from narrate.solo import saves
from narrate.solo.game import Game
from narrate.staging import Staging
from narrate.storage import refuse_to_replace
from narrate.tactics.ai import AI

LATEST = "the latest"


@click.command("play", short_help="Take the wheel yourself.")
@options.staging
@click.option(
    "--as", "driver", type=options.Typed(), metavar="NAME", help="Play a pursuer, not the quarry."
)
@click.option(
    "--dice", type=options.Word(["auto", "manual"]), help="Manual asks for your own rolls."
)
@click.option("--save", type=Path, metavar="FILE", help="Save here, not in your data folder.")
@click.option(
    "--resume",
    is_flag=False,
    flag_value=LATEST,
    metavar="[FILE]",
    help="Take up a save; by default the latest unfinished one.",
)
@options.voice
@options.explain
@click.option(
    "-o", "--output", type=Path, metavar="FILE", help="Write the journal here at the end."
)
@click.option("--append", is_flag=True, help="Add the journal to the note that -o names.")
@options.force
def command(staging: Staging, resume: str | None, save: Path | None, **given: Any) -> None:
    """Drive a chase yourself, a numbered choice at a time. It is saved after every decision.

    \b
    Examples:
      narrate play natasha
      narrate play natasha --as Sammy --dice manual
      narrate play --resume -o campaign.md --append
    """
    journal = Journal(given["output"], given["append"], given["force"])
    if resume is None:
        record, source = _new_game(staging, given), None
    elif staging != Staging(packs=staging.packs) or given["seed"] or given["driver"]:
        raise click.UsageError("A resumed chase keeps its scenario, seed and driver. Drop those.")
    else:
        source = saves.latest_unfinished() if resume == LATEST else Path(resume)
        record = _saved_game(source)
    if save and not given["force"] and not (source and save.resolve() == source.resolve()):
        refuse_to_replace(save)
    record = with_voice(record, options.voice_from(record.voice, given))
    if record.player and given["dice"]:
        record = replace(
            record, player=replace(record.player, manual_dice=given["dice"] == "manual")
        )
    game = Game(record, library_for(record, staging.packs), save or source or saves.new_save_path())
    saves.remember(game.save_path)
    say(f"seed: {record.seed}")
    prompts = Prompts(game, given["explain"])
    try:
        game.play(prompts)
    except (Quit, KeyboardInterrupt):
        prompts.make_sure_of_save()
        prompts.screen.say(
            f"\nSaved. Go on with: narrate play --resume {shlex.quote(str(game.save_path))}"
        )
        return
    prompts.screen.ending()
    journal.offer(game, prompts)
    prompts.make_sure_of_save()
    prompts.screen.say(f"To tell it again: narrate tell {shlex.quote(str(game.save_path))}", "dim")


def _new_game(staging: Staging, given: dict[str, Any]) -> Record:
    seed = options.seed_or_fresh(given["seed"])
    setup = staging.setup(seed)
    if setup.scenario.script:
        play_out(setup, seed)  # A script that does not fit is refused before the game starts.
    voice = options.following(Voice(), given["driver"], setup.cast)
    return replace(record_of(Table(setup, seed, AI())), voice=voice, player=Player(voice.viewpoint))


def _saved_game(path: Path) -> Record:
    record = load_record(path)
    if record.player is None:
        raise refusal(
            path, "player", "is missing: this chase was run, not played. Use narrate tell."
        )
    return record
