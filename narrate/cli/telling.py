"""Sending a told chase to wherever it is going."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast, get_args

from narrate import api
from narrate.cli.output import Destination
from narrate.engine.record import Record, Voice

STORY_FORMATS = get_args(api.Format)


def deliver(
    record: Record, voice: Voice, to: Destination, explain: bool, packs: Sequence[Path] = ()
) -> None:
    if to.is_styled:
        from narrate.cli.terminal import Terminal

        Terminal().story(record, api.story_of(record, voice, packs), explain)
    else:
        to.write(api.tell(record, voice, cast(api.Format, to.format), explain, packs))
