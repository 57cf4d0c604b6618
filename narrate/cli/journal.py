"""Offering a finished game as Markdown: a new file, or the next entry in a campaign's note."""

from pathlib import Path

import click

from narrate.cli.prompts import Prompts, Quit
from narrate.errors import NarrateError, refusal
from narrate.render.documents import story_document
from narrate.solo.game import Game
from narrate.storage import append_atomically, write_atomically


class Journal:
    def __init__(self, path: Path | None, append: bool, force: bool) -> None:
        if append and path is None:
            raise click.UsageError("--append adds to a note. Name it with -o FILE.")
        if path == Path("-"):
            raise click.UsageError("The game itself is on the screen. Give -o a file's name.")
        if path and path.exists() and not (append or force):
            raise refusal(path, "", "already exists. Add --append to add to it, or --force.")
        self._path = path
        self._append = append

    def offer(self, game: Game, prompts: Prompts) -> None:
        if self._path and self._write(game, prompts, self._path, self._append):
            return
        try:
            while path := prompts.ask_path(
                "\nJournal: name a Markdown file, or press Enter to skip"
            ):
                exists = path.is_file()
                if exists and not prompts.confirm(f"{path} exists. Add the journal to its end?"):
                    continue
                if self._write(game, prompts, path, exists):
                    return
        except (Quit, KeyboardInterrupt):
            prompts.screen.say()

    def _write(self, game: Game, prompts: Prompts, path: Path, append: bool) -> bool:
        append = append and path.exists()
        entry = story_document(game.record, game.narrator.story(), "markdown", as_section=append)
        try:
            if path.resolve() == game.save_path.resolve():
                raise refusal(path, "", "is the save itself. Choose another name.")
            (append_atomically if append else write_atomically)(path, entry)
        except NarrateError as error:
            prompts.screen.warn(str(error))
            return False
        prompts.screen.say(f"{'Added to' if append else 'Wrote'} {path}.")
        return True
