"""Where a result goes: a file, a pipe or a terminal."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import click

from narrate.storage import refuse_to_replace, write_atomically

FORMATS = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".json": "json",
}


@dataclass(frozen=True)
class Destination:
    format: str
    path: Path | None

    @classmethod
    def of(
        cls, format: str | None, path: Path | None, force: bool, offered: Sequence[str]
    ) -> "Destination":
        """Refuses at once, before any work is done, if a file would be lost."""
        path = None if path == Path("-") else path
        if path and not force:
            refuse_to_replace(path)
        format = format or (FORMATS.get(path.suffix.lower()) if path else None) or offered[0]
        if format not in offered:
            raise click.UsageError(f"This command writes {' or '.join(offered)}, not {format}.")
        return cls(format, path)

    @property
    def is_styled(self) -> bool:
        return self.path is None and self.format == "text" and sys.stdout.isatty()

    def write(self, document: str) -> None:
        if self.path:
            write_atomically(self.path, document)
        else:
            sys.stdout.write(document)
            sys.stdout.flush()


def say(message: str) -> None:
    click.echo(message, err=True)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that advances the bar. Only a terminal is shown one."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread: worker processes are forked while the bar is up.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, advance=done, refresh=True)
