"""Writing files so that a failure loses nothing."""

import os
import shutil
from pathlib import Path

from narrate.errors import NarrateError, refusal


def refuse_to_replace(path: Path) -> None:
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long.)
        raise refusal(path, "", "already exists. Choose another name, or add --force.")


def write_atomically(path: Path, text: str, durable: bool = False) -> None:
    """The file is afterwards either as it was or whole. `durable` waits for the disk."""
    data = text.encode()
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe cannot be replaced.
        else:
            _replace(path.resolve() if path.is_symlink() else path, data, durable)
    except OSError as error:
        raise unwritable(path, error) from None


def _replace(path: Path, data: bytes, durable: bool) -> None:
    scratch = path.with_name(f".narrate-{os.getpid()}.tmp")
    try:
        with scratch.open("wb") as file:
            if path.exists():
                shutil.copymode(path, scratch)
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        scratch.replace(path)
    except BaseException:
        scratch.unlink(missing_ok=True)
        raise


def append_atomically(path: Path, text: str) -> None:
    """Add to a note after a blank line, leaving its own bytes as they are."""
    try:
        before = path.read_bytes()
        newline = "\r\n" if b"\r\n" in before else "\n"
        gap = newline * (2 - before.endswith(b"\n")) if before else ""
        _replace(path.resolve(), before + (gap + text.replace("\n", newline)).encode(), True)
    except OSError as error:
        raise unwritable(path, error) from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def unwritable(path: object, error: OSError) -> NarrateError:
    return refusal(path, "", f"cannot be written: {error.strerror}. Choose another place.")
