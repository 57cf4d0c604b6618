"""Options that several commands share, so that each means the same wherever it appears."""

import os
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click
from msgspec.structs import replace

from narrate.bulk import every_core
from narrate.content import limits
from narrate.content.cast import Member
from narrate.content.files import keyword, plain
from narrate.content.scenario import Rules
from narrate.engine.record import Voice
from narrate.errors import refusal, unknown
from narrate.opposition import Opposition
from narrate.staging import Staging

Command = Callable[..., None]
Decorator = Callable[[Command], Command]
VOICE_OPTIONS = ("tense", "pov", "tone", "wording")


class Typed(click.ParamType[str]):
    """Text as it was typed, whatever the locale, and with no control codes."""

    name = "text"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        text = plain(os.fsencode(value).decode(errors="replace"))
        if len(text) > limits.TEXT_LENGTH:
            self.fail(f"is over {limits.TEXT_LENGTH:,} characters. Shorten it.", param, ctx)
        return text


class Word(click.Choice[str]):
    """One of our own words, however it is capitalized or spaced."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if keyword(value) not in self.choices:
            self.fail(unknown("value", plain(value), self.choices), param, ctx)
        return keyword(value)


def all_of(*decorators: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


packs = click.option(
    "--pack",
    "packs",
    multiple=True,
    type=Path,
    metavar="DIR",
    help="Add a pack of your own content.",
)
explain = click.option("--explain", is_flag=True, help="Set the dice and rulings beside the story.")
force = click.option("--force", is_flag=True, help="Replace a file that already exists.")
jobs = click.option(
    "--jobs",
    type=click.IntRange(1, limits.JOBS),
    default=every_core,
    help="Processes to use; by default, one a core.",
)
driver = click.option(
    "--as", "driver", type=Typed(), metavar="NAME", help="The driver to follow, if not the quarry."
)
voice = all_of(
    click.option("--tense", type=Word(["present", "past"]), help="Present by default."),
    click.option("--pov", type=Word(["third", "second", "first"]), help="Third person by default."),
    click.option("--tone", type=Word(["wry", "straight"]), help="Straight drops the jokes."),
    click.option(
        "--wording", type=Typed(), metavar="SEED", help="Other words for the same events."
    ),
)


def staging(command: Command) -> Command:
    """The options that set up a chase. The command gets them as `staging` and `seed`."""

    @wraps(command)
    def staged(**options: Any) -> None:
        given = {field.name: options.pop(field.name) for field in fields(Staging)}
        command(staging=Staging(**given), **options)

    return all_of(
        click.argument("scenario", required=False),
        click.option("--seed", type=Typed(), help="Any text. The same seed gives the same chase."),
        click.option("--rules", type=Word(get_args(Rules)), help="The rule set."),
        click.option(
            "--setting", type=Typed(), help="Where it happens: see `narrate list settings`."
        ),
        click.option("--by-the-book", is_flag=True, help="Turn off our additions to the rules."),
        packs,
        click.option(
            "--quarry",
            type=Typed(),
            metavar="WHO",
            help='Such as "Mara Voss, she, motorcycle, 12", or a character file.',
        ),
        click.option(
            "--pursuer",
            "pursuers",
            type=Typed(),
            multiple=True,
            metavar="WHO",
            help='Likewise, or "x2, jeep". Repeatable.',
        ),
        click.option(
            "--opposition",
            type=Word(get_args(Opposition)),
            help="Build pursuers who catch the quarry 25%, 50% or 75% of the time.",
        ),
    )(staged)


def chases(default: int, help: str) -> Decorator:
    within_limits = click.IntRange(1, limits.CHASES)
    return click.option(
        "--chases", type=within_limits, default=default, show_default=True, help=help
    )


def output(*formats: str) -> Decorator:
    return all_of(
        click.option(
            "--format", type=Word(formats), help=f"By default {formats[0]}, or as -o's suffix."
        ),
        click.option(
            "-o", "--output", type=Path, metavar="FILE", help="Write here, not to stdout."
        ),
        force,
    )


def seed_or_fresh(seed: str | None) -> str:
    return str(int.from_bytes(os.urandom(4)) % 1_000_000) if seed is None else seed


def voice_from(base: Voice, options: dict[str, Any]) -> Voice:
    return replace(base, **{key: options[key] for key in VOICE_OPTIONS if options[key] is not None})


def following(voice: Voice, name: str | None, cast: Sequence[Member]) -> Voice:
    return voice if name is None else replace(voice, viewpoint=driver_called(name, cast))


def driver_called(name: str, cast: Sequence[Member]) -> str:
    drivers = [member for member in cast if member.rides_with is None]
    wanted = keyword(name).removeprefix("the-")
    for member in drivers:
        names = (member.name, member.short_name, member.id)
        if wanted in (keyword(known).removeprefix("the-") for known in names):
            return member.id
    partly = [member.id for member in drivers if wanted in keyword(member.name).split("-")]
    if len(partly) == 1:
        return partly[0]
    raise refusal("", "--as", unknown("driver", name, (member.short_name for member in drivers)))
