"""The player's side of the conversation: plain lines in, asked for again if they make no sense."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from narrate.cli.screen import Screen
from narrate.content import limits
from narrate.content.files import plain, user_path
from narrate.engine import events as ev
from narrate.engine.dice import Handful
from narrate.engine.state import Actor
from narrate.engine.table import Decision
from narrate.errors import NarrateError, refusal
from narrate.render.labels import Labels
from narrate.solo import answers, menu, saves
from narrate.solo.game import Game, Undo
from narrate.story.narrator import Passage
from narrate.tactics import ai

T = TypeVar("T")

COMMANDS = {
    "own": "describe a stunt of your own, and set its difficulty",
    "hint": "what the AI would do, and why",
    "undo": "take back your last answer; the same choice gets the same dice",
    "note TEXT": "add a line to the journal",
    "story": "show the story so far",
    "save FILE": "save to another file from now on",
    "auto": "let the AI finish the chase",
    "quit": "stop here; the game is saved",
}
LEGEND = (
    "Gain is the chance of gaining ground; for the quarry, on the nearest pursuer, and harder "
    "stunts gain more. A close call spares you one crash. Out is losing the chase on this roll. "
    "The quarry's chances are for pursuers who follow, and a win is over all of them. "
    "On a chart, x is a marked box, and the rows run from the smallest margin to the 7+ box."
)


class Quit(Exception):
    """The player has stopped, or their input has ended."""


class Prompts:
    def __init__(self, game: Game, explain: bool) -> None:
        self.game = game
        self.screen = Screen(game, explain)
        self._decision: Decision | None = None
        self._unread = False

    def show(self, passages: Sequence[Passage]) -> None:
        self.screen.story_so_far(passages)
        self._unread |= bool(passages)

    def not_saved(self, error: NarrateError) -> None:
        self.screen.warn(f"NOT SAVED. {error} Type: save FILE")

    def choose(self, decision: Decision) -> ev.Option | None:
        self._decision = decision
        self._let_them_read()
        if self.game.automatic:
            return None
        top = shown = menu.items(self.game, decision)
        question = menu.question(self.game, decision)
        self.screen.status()
        while True:
            item = self._pick(decision, question, shown, can_go_back=shown is not top)
            if item is None or item.option:
                return item and item.option
            shown = list(item.inner) or top

    def _let_them_read(self) -> None:
        """On a small screen, the choices would push the story out of sight."""
        unread, self._unread = self._unread, False
        if unread and sys.stdin.isatty() and self.screen.is_cramped:
            self.screen.say()
            self._obey(self._line("Enter to go on"))

    def _pick(
        self, decision: Decision, question: str, shown: list[menu.Item], can_go_back: bool
    ) -> menu.Item | None:
        shown = shown + [menu.Item("Back", "", "", "", None)] * can_go_back
        own_kind = next((option.kind for option in decision.options if option.stunt), None)
        self.screen.menu(question, shown)

        def read(line: str) -> menu.Item | None:
            if own_kind and line.lower().partition(" ")[0] == "own":
                return self._own_stunt(decision.driver, own_kind, line[len("own") :].strip())
            number = answers.read_number(line, 1, len(shown))
            return shown[number - 1] if number else None

        choices = f"1-{len(shown)}" if shown[1:] else "1"
        prompt = f"{choices}{', own' if own_kind else ''}, hint, undo or help"
        return self._ask(prompt, read, f"Type a number from 1 to {len(shown)}, or help.")

    def _own_stunt(self, driver: Actor, kind: str, attempt: str) -> menu.Item | None:
        attempt = attempt or self._line(f"{driver.member.short_name} tries to ...")
        while attempt and (
            line := self._line("Difficulty (7 easy, 10 risky, 14 mad; Enter to go back)")
        ):
            if difficulty := answers.read_number(line, 1, limits.SKILL):
                stunt = self.game.table.own_stunt(driver, attempt, difficulty)
                return menu.Item("", "", "", "", ev.Option(kind, stunt.id))
            self.screen.warn(f"Type a number from 1 to {limits.SKILL}.")
        return None

    def throw(self, roller: Actor, purpose: str, handful: Handful) -> tuple[int, ...] | None:
        self._decision = None
        self._let_them_read()
        self.screen.status()
        example = answers.dice_example(handful)
        whose = f"{roller.member.short_name}, {self._for_what(roller, purpose)}"
        prompt = f"Roll {handful.name} ({whose}), like {example}"
        complaint = f"Those dice cannot show that. Type what each shows, like {example}."
        return self._ask(prompt, lambda line: answers.read_dice(line, handful), complaint)

    def _for_what(self, roller: Actor, purpose: str) -> str:
        """The stunt by name, for someone who resumes a game in the middle of a roll."""
        table = self.game.table
        drivers = (roller.id, table.state.quarry.id)
        taken = [
            table.stunts[event.stunt].name
            for event in table.events
            if isinstance(event, ev.StuntTaken) and event.actor in drivers
        ]
        return taken[-1] if purpose == "stunt" and taken else purpose

    def _ask(self, prompt: str, read: Callable[[str], T | None], complaint: str) -> T | None:
        """Ask until there is an answer, or None once the AI has been handed the wheel."""
        while not self.game.automatic:
            line = self._line(prompt)
            if (answer := read(line)) is not None:
                return answer
            if not self._obey(line):
                self.screen.warn(complaint)
        return None

    def _obey(self, line: str) -> bool:
        game, screen = self.game, self.screen
        word, _, rest = line.partition(" ")
        match word.lower(), rest:
            case ("quit" | "q" | "exit", ""):
                raise Quit
            case ("undo" | "u", "") if game.can_undo():
                screen.taken_back()
                raise Undo
            case ("undo" | "u", ""):
                screen.warn("There is nothing to undo yet.")
            case ("auto", ""):
                game.automatic = True
            case ("hint", "") if self._decision:
                choice = ai.decide(game.table, self._decision, "cunning")
                screen.say(f"The AI would pick {Labels(game.record).reasoning(choice)}.", "cyan")
            case ("note", _):
                if text := rest or self._line("Note"):
                    game.note(text)
                    screen.say("Noted.", "dim")
            case ("story", ""):
                screen.passages(game.narrator.passages, {})
            case ("save", _):
                self._save_as(_as_path(rest) or self.ask_path("Save to which file?"))
            case ("own", _) if self._decision is None or not any(
                o.stunt for o in self._decision.options
            ):
                screen.warn(
                    "A stunt of your own has to wait until there are stunts to choose from."
                )
            case ("own", _):
                screen.say("No stunt of your own, then.", "dim")
            case ("help" | "?", ""):
                screen.help(COMMANDS, LEGEND)
            case _:
                return False
        return True

    def _save_as(self, path: Path | None) -> None:
        game = self.game
        if path and os.path.lexists(path) and path.resolve() != game.save_path.resolve():
            self.screen.warn(f"{path} already exists. Choose another name.")
            return
        before = game.save_path
        game.save_path, game.saved = path or before, True
        game.save()
        if game.saved:
            saves.remember(game.save_path)
            self.screen.say(f"Saved to {game.save_path}.")
        elif path:
            game.save_path = before

    def make_sure_of_save(self) -> None:
        """A last chance to save elsewhere, if the game is about to be lost."""
        if not self.game.saved:
            self.game.save()
        try:
            while not self.game.saved and (path := self.ask_path("Not saved. Save to which file?")):
                self._save_as(path)
        except (Quit, KeyboardInterrupt):
            self.screen.say()
        if not self.game.saved:
            raise refusal(
                self.game.save_path, "", "could not be written, so the game is not saved."
            )

    def ask_path(self, prompt: str) -> Path | None:
        return _as_path(self._line(prompt))

    def confirm(self, question: str) -> bool:
        return self._line(f"{question} y or n").lower() in ("y", "yes")

    def _line(self, prompt: str) -> str:
        while True:
            self.screen.prompt(prompt)
            line = sys.stdin.readline(limits.TEXT_LENGTH + 1)
            if not line:
                raise Quit
            self.screen.answered()
            if line.endswith("\n") or len(line) <= limits.TEXT_LENGTH:
                return plain(line.removeprefix("\ufeff"))
            while line and not line.endswith("\n"):
                line = sys.stdin.readline(limits.TEXT_LENGTH)
            self.screen.warn(f"That is over {limits.TEXT_LENGTH:,} characters. Try again.")


def _as_path(text: str) -> Path | None:
    """A file dragged onto a terminal arrives in quotes."""
    return user_path(text.strip("'\"")) if text else None
