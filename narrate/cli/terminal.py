"""Stories and figures, styled for a terminal. Users' text is never read as markup."""

from collections.abc import Iterable, Mapping, Sequence

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from narrate.content.notation import SPEECH
from narrate.engine.record import Record
from narrate.render.explain import Explained, explain
from narrate.story.narrator import Passage, Story
from narrate.story.tally import Entry

MEASURE = 88
WRAPPED = frozenset({"title", "summary", "traits", "hinders"})


class PipeConsole(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with an error, and a closed pipe is not one."""
        self.quiet = True
        raise BrokenPipeError


class Terminal:
    def __init__(self, widest: int = MEASURE) -> None:
        self.console = PipeConsole(markup=False, emoji=False, highlight=False)
        self.console.width = min(self.console.width, widest)

    def say(self, text: str | Text = "", style: str = "", indent: int = 0) -> None:
        line = text if isinstance(text, Text) else Text(text, style)
        if self.console.is_terminal:
            self.console.print(Padding(line, (0, 0, 0, indent), expand=False) if indent else line)
        else:
            self.console.print(" " * indent + line.plain, soft_wrap=True)

    def story(self, record: Record, story: Story, with_dice: bool) -> None:
        self.title(story.title)
        self.passages(story.passages, explain(record) if with_dice else {})
        self.tally(story.tally)
        if not record.end:
            self.say("\n(The chase is not over)", "dim")

    def title(self, title: str) -> None:
        self.say()
        self.say(title, "bold red")

    def passages(self, passages: Iterable[Passage], explained: Mapping[int, Explained]) -> None:
        for passage in passages:
            for paragraph in passage.paragraphs:
                text = Text(paragraph)
                text.highlight_regex(SPEECH, "cyan")
                self.say()
                self.say(text)
            for note in passage.notes:
                self.say(f"\nNote: {note}", "italic")
            if dice := explained.get(passage.exchange):
                self.say()
                self.say(dice.heading, "bold", indent=4)
                for line in dice.lines:
                    self.say(line, "dim", indent=6)
                for line in dice.standings:
                    self.say(line, "yellow", indent=4)

    def tally(self, entries: Sequence[Entry]) -> None:
        if entries:
            self.say()
        for entry in entries:
            self.say(Text.assemble((f"{entry.heading}: ", "bold"), entry.items))

    def chart(self, document: str) -> None:
        text = Text(document.rstrip("\n"))
        text.highlight_regex("█+", "red")
        text.highlight_regex(r"(?m)^\S.*$", "bold")
        self.say(text)

    def table(self, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
        for column in columns:
            table.add_column(column.capitalize(), overflow="fold", no_wrap=column not in WRAPPED)
        for row in rows:
            table.add_row(*map(Text, row))
        return table
