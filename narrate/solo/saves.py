"""Where games are saved, and how the latest unfinished one is found again."""

import contextlib
import os
from datetime import datetime
from hashlib import blake2b
from pathlib import Path

from platformdirs import user_data_path

from narrate.engine.reading import load_record
from narrate.errors import refusal


def folder() -> Path:
    return user_data_path("narrate", appauthor=False) / "saves"


def new_save_path() -> Path:
    with contextlib.suppress(OSError):  # The first save will report it.
        folder().mkdir(parents=True, exist_ok=True)
    return folder() / f"{datetime.now():%Y-%m-%d-%H%M%S}-{os.urandom(3).hex()}.json"


def remember(path: Path) -> None:
    """Leave a pointer to a save that is kept elsewhere, so that a bare --resume finds it."""
    path = path.absolute()
    if path.parent != folder():
        name = blake2b(os.fsencode(path), digest_size=6).hexdigest()
        # The save itself does not depend on this.
        with contextlib.suppress(OSError):
            folder().mkdir(parents=True, exist_ok=True)
            (folder() / f"{name}.link").write_bytes(os.fsencode(path))


def latest_unfinished() -> Path:
    """A damaged save stops the search, rather than an older game being taken up in its place."""
    elsewhere = [Path(os.fsdecode(link.read_bytes())) for link in folder().glob("*.link")]
    saves = [path for path in (*folder().glob("*.json"), *elsewhere) if path.is_file()]
    for path in sorted(saves, key=lambda path: path.stat().st_mtime_ns, reverse=True):
        record = load_record(path)
        if record.player and not record.end:
            return path
    raise refusal("", "--resume", "there is no unfinished chase. Start one with: narrate play")
