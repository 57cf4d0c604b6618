"""The `narrate` command. This package is the only code that prints or prompts."""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from narrate.errors import NarrateError, unknown
from narrate.version import VERSION

COMMANDS = ("run", "tell", "play", "odds", "handout", "list", "new", "check")
MOST_PROBLEMS_SHOWN = 200
BAD_INPUT = 2
INTERRUPTED = 130


class Narrate(click.Group):
    """Loads a command's module only when it is wanted, and turns failures into messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(unknown("command", name, COMMANDS))
        # Loading makes many objects and little garbage, and so does playing.
        gc.set_threshold(100_000)
        command: click.Command = import_module(f"narrate.cli.{name}_command").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except NarrateError as error:
            _report(error)
        except BrokenPipeError:
            _drop_output()
            ctx.exit(0)
        except OSError as error:
            _drop_output()
            click.echo(f"Error: {error.filename or 'the output'}: {error.strerror}.", err=True)
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(INTERRUPTED)
        raise click.exceptions.Exit(BAD_INPUT)


def _report(error: NarrateError) -> None:
    from narrate.content.files import plain

    for problem in error.problems[:MOST_PROBLEMS_SHOWN]:
        click.echo(f"Error: {plain(str(problem))}", err=True)
    if unshown := error.problems[MOST_PROBLEMS_SHOWN:]:
        click.echo(f"... and {len(unshown):,} more.", err=True)


def _drop_output() -> None:
    """Python would otherwise fail again, noisily, as it flushes on the way out."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())


@click.group(cls=Narrate, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="narrate")
def main() -> None:
    """Play out an action-movie chase by tabletop rules, and tell it as a story.

    \b
    Examples:
      narrate run
      narrate run natasha --rules fate --tense past
      narrate play natasha
    """
    # Python would otherwise comb through all that was loaded, on its way out.
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
