"""Running a chase and telling it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

from msgspec.structs import asdict, replace

from narrate.content.files import convert, plain, user_path
from narrate.content.library import Library, library_with
from narrate.content.scenario import Scenario
from narrate.content.setup import Setup, prepare
from narrate.engine.loop import play
from narrate.engine.record import Record, Voice, record_of
from narrate.engine.table import Table
from narrate.errors import refusal, unknown
from narrate.rules import RULE_SETS
from narrate.story import narrator
from narrate.story.narrator import Story
from narrate.tactics.ai import AI

Format = Literal["text", "markdown", "html", "json"]


def ready(scenario: Scenario | Setup) -> Setup:
    return scenario if isinstance(scenario, Setup) else prepare(scenario)


def play_out(setup: Setup, seed: str) -> Table:
    table = Table(setup, seed, AI())
    play(table, RULE_SETS[setup.rules])
    return table


def run(scenario: Scenario | Setup, seed: str | int) -> Record:
    """Play a whole chase, with the AI at every wheel."""
    return record_of(play_out(ready(scenario), plain(str(seed))))


def missing_packs(record: Record) -> list[str]:
    return [pack for pack in record.scenario.packs if not user_path(pack).is_dir()]


def library_for(record: Record, packs: Sequence[Path] = ()) -> Library:
    """The packs that a record was made with, as far as they are still there, and any others."""
    gone = missing_packs(record)
    return library_with([*(Path(p) for p in record.scenario.packs if p not in gone), *packs])


def story_of(record: Record, voice: Voice | None = None, packs: Sequence[Path] = ()) -> Story:
    """A record's title, paragraphs and tally. With no voice, in the one that it was stored with."""
    return narrator.tell(record, library_for(record, packs), _checked(voice, record))


def _checked(voice: Voice | None, record: Record) -> Voice:
    if voice is None:
        return record.voice
    voice = convert(asdict(voice), Voice, "voice")
    ids = [member.id for member in record.cast]
    if voice.viewpoint not in ids:
        raise refusal("voice", "viewpoint", unknown("id", voice.viewpoint, ids))
    return voice


def with_voice(record: Record, voice: Voice) -> Record:
    """Words that were kept belong to the voice that they were shown in."""
    return record if voice == record.voice else replace(record, voice=voice, told=())


def tell(
    record: Record,
    voice: Voice | None = None,
    format: Format = "text",
    explain: bool = False,
    packs: Sequence[Path] = (),
) -> str:
    """A record as a finished document. `explain` sets the dice beside the story."""
    if format not in get_args(Format):
        raise refusal("", "format", unknown("format", format, get_args(Format)))
    if format == "json":
        return with_voice(record, _checked(voice, record)).to_json()
    from narrate.render.documents import story_document

    return story_document(record, story_of(record, voice, packs), format, explain)
