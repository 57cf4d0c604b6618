"""What the player sees: the story, the road, the dice and the choices. It reads without color."""

import re
import sys
from collections.abc import Mapping, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from narrate.cli.terminal import Terminal
from narrate.engine import events as ev
from narrate.engine.loop import Gauge
from narrate.engine.state import Actor
from narrate.render.explain import describe, explain
from narrate.render.labels import ENDINGS, Labels, reading
from narrate.solo.game import Game
from narrate.solo.menu import Item
from narrate.story.narrator import Passage

WIDTH = 80
ROOM_FOR_STORY_AND_MENU = 45
NAME_WIDTH = 20
MOST_PURSUERS_SHOWN = 5
CELLS_A_STEP = 4
# A longer menu gives each choice two lines, and its modifiers without their reasons.
ROOMY_MENU = 4
REASONS = re.compile(r"(?<=[+−]\d) (?!to |damage)[^,]+")
# What is worth knowing in the middle of an exchange, whoever it happened to.
NEWS = (ev.Strike, ev.Damage, ev.CloseCall, ev.Crash, ev.Out)


class Screen(Terminal):
    def __init__(self, game: Game, with_dice: bool) -> None:
        super().__init__(WIDTH)
        self.game = game
        self._with_dice = with_dice
        self._reported: int | None = None
        self._last_status: list[Text] = []

    @property
    def is_cramped(self) -> bool:
        return self.console.is_terminal and self.console.height < ROOM_FOR_STORY_AND_MENU

    def warn(self, message: str) -> None:
        self.say(message, "bold yellow")

    def prompt(self, text: str) -> None:
        self.console.print(Text(f"{text} > ", "bold"), end="", soft_wrap=True)

    def answered(self) -> None:
        if not sys.stdin.isatty():
            self.say()

    def taken_back(self) -> None:
        self.say("Taken back.", "dim")
        self._reported, self._last_status = len(self.game.record.events), []

    def help(self, commands: Mapping[str, str], legend: str) -> None:
        for command, meaning in commands.items():
            self.say(Text.assemble((f"  {command:11}", "bold"), meaning))
        self.say(legend, "dim")

    def story_so_far(self, passages: Sequence[Passage]) -> None:
        """New passages, each after the dice that the player has not yet seen of it."""
        record = self.game.record
        if self._reported is None:
            self.title(self.game.narrator.title)
            self._reported = len(record.events)
        explained = explain(record) if self._with_dice and passages else {}
        unseen = record.events[self._reported :]
        self._reported = len(record.events)
        for passage in passages:
            self._dice([event for event in unseen if event.exchange == passage.exchange], False)
            self.passages([passage], explained)
        if not record.end:
            self._dice([event for event in unseen if event.exchange > len(record.exchanges)], True)

    def _dice(self, events: Sequence[ev.AnyEvent], with_news: bool) -> None:
        own = {person.id for person in self.game.driver.occupants}
        labels = Labels(self.game.record)
        lines = [
            line
            for event in events
            if (isinstance(event, ev.Roll) and event.actor in own)
            or (isinstance(event, ev.Contest) and own & {event.actor, event.against})
            or (with_news and isinstance(event, NEWS))
            for line in describe(event, labels)
        ]
        if lines and not self.game.automatic:
            self.say()
            for line in lines:
                self.say(line, "dim", indent=2)

    def status(self) -> None:
        """The road and everyone's condition, unless nothing has changed since it was last shown."""
        game = self.game
        state, route = game.table.state, game.record.route
        zone = next((zone.name for zone in route.zones if zone.id == state.zone), "")
        heading = f"Exchange {state.exchange}: {game.record.scenario.places.get(state.zone, zone)}"
        shown = sorted(state.pursuers, key=lambda p: (p is not game.driver, p.gap))
        shown = [p for p in state.pursuers if p in shown[:MOST_PURSUERS_SHOWN]]
        lines = [Text(f"-- {heading} ".ljust(self.console.width - 1, "-"), "bold red")]
        lines += self._rows([state.quarry, *shown])
        if more := len(state.pursuers) - len(shown):
            lines.append(Text(f"  and {more} more", "dim"))
        if lines != self._last_status:
            self._last_status = lines
            self.say()
            for line in lines:
                self.say(line)

    def _rows(self, drivers: Sequence[Actor]) -> list[Text]:
        game = self.game
        state, rules, labels = game.table.state, game.rules, Labels(game.record)
        standing = rules.standing(state, drivers[-1])
        harm = [gauge.name for gauge in rules.harm(state.quarry)]
        rows = [["", *(gauge.name for gauge in standing), *harm, "luck"]]
        for driver in drivers:
            if driver is state.quarry:
                places = [_road(g._replace(value=0), "Q") if g.unit else "" for g in standing]
            else:
                places = [
                    _road(g, ">") if g.unit else reading(g) for g in rules.standing(state, driver)
                ]
            hurts = {gauge.name: reading(gauge) for gauge in rules.harm(driver)}
            name = ("* " if driver is game.driver else "  ") + labels.subject(driver.id)
            rows.append([name, *places, *(hurts.get(key, "-") for key in harm), str(driver.luck)])
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        styles = ["dim", *("bold" if driver is game.driver else "" for driver in drivers)]
        gutter = "  " if NAME_WIDTH + sum(width + 2 for width in widths[1:]) < WIDTH else " "
        lines = []
        for (name, *cells), style in zip(rows, styles, strict=True):
            figures = gutter.join(map(set_cell_size, cells, widths[1:])).rstrip()
            # A long name takes a line of its own rather than being cut short.
            if cell_len(name) > NAME_WIDTH:
                lines.append(Text(name, style))
                name = ""
            lines.append(
                Text(f"{set_cell_size(name, min(widths[0], NAME_WIDTH))} {figures}", style)
            )
        return lines

    def menu(self, question: str, items: Sequence[Item]) -> None:
        self.say()
        self.say(question, "bold")
        for number, item in enumerate(items, 1):
            label = Text.assemble((f"{number}. ", "bold cyan"), (item.label, "bold"))
            figures = Text(item.chances, "yellow")
            details = Text(item.fiction)
            if item.terms and len(items) <= ROOMY_MENU:
                details.append(f" ({item.terms})", "dim")
            elif item.terms:
                figures.append(f" ({REASONS.sub('', item.terms)})", "dim")
                details = Text(_first_words(item.fiction, WIDTH - 4))
            fits = label.cell_len + figures.cell_len + 2 < WIDTH
            self.say(Text("  ").join((label, figures)) if fits and figures else label)
            for line in filter(None, (None if fits else figures, details)):
                self.say(line, indent=3)

    def ending(self) -> None:
        game = self.game
        self.tally(game.narrator.story().tally)
        if end := game.record.end:
            self.say(f"\nThe quarry: {ENDINGS[end.how]}.", "bold")
        for person in game.driver.occupants:
            if person is game.driver or person.member.named:
                keys = game.rules.carried_over(person)
                keys |= {"luck": person.luck} if person is game.driver else {}
                self.say(f"\nTo start the next chase as {person.member.name} ends this one:")
                for key, value in keys.items():
                    self.say(f"{key} = {value}", "yellow", indent=2)


def _road(gauge: Gauge, marker: str) -> str:
    """The road up to the quarry, with a vehicle on it."""
    length, behind = (CELLS_A_STEP * value // 10 for value in (gauge.limit, gauge.value))
    figure = "" if marker == "Q" else reading(gauge)
    return f"{'.' * (length - behind)}{marker}{'.' * behind} {figure:>4}"


def _first_words(text: str, width: int) -> str:
    return text if len(text) <= width else text[: max(0, width - 3)].rpartition(" ")[0] + "..."
