"""Reading files as people save them, into typed records."""

import os
import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import rtoml

from narrate.content import limits
from narrate.errors import NarrateError, Problem, refusal

T = TypeVar("T")

# Fields that hold one of our own words, which people capitalize and space as they like.
KEYWORD_FIELDS = frozenset(
    {
        *("rules", "setting", "hero", "stakes_kind", "temperament", "knack", "time", "weather"),
        *("id", "stunt", "zones", "include", "avoid", "times", "weathers", "only"),
        *("suits", "hinders", "traits", "by", "using", "against"),
        *("needs", "unless", "leaves", "loses"),
    }
)
FREE_TABLES = frozenset({"words", "places"})
CONTROL_CODES = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
SEPARATORS = re.compile(r"[\s_-]+")


def plain(text: str) -> str:
    """One line of text, with nothing in it that a terminal would obey."""
    if not text.isprintable():
        text = CONTROL_CODES.sub("", text)
    elif "  " not in text:
        return text.strip()
    return " ".join(text.split())


def user_path(path: str | Path) -> Path:
    """Unlike `Path.expanduser`, this leaves a `~name` that is nobody's home as it was typed."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def keyword(text: str) -> str:
    """`Sports Car`, `sports_car` and `sports-car` are one word to us."""
    return SEPARATORS.sub("-", plain(text).lower())


def tidy(value: Any, key: str = "", depth: int = 0) -> Any:
    if type(value) is str:
        if key == "pronouns":
            return keyword(value.split("/")[0])
        return keyword(value) if key in KEYWORD_FIELDS else plain(value)
    if depth > limits.NESTING:
        raise RecursionError
    if type(value) is list:
        return [tidy(item, key, depth + 1) for item in value]
    if type(value) is dict:
        free = key in FREE_TABLES
        value = _dotted(value) if key == "lines" else value
        return {plain(k): tidy(v, "" if free else k, depth + 1) for k, v in value.items()}
    return value


def _dotted(pools: dict[str, Any]) -> dict[str, Any]:
    """Without quotes, TOML reads the pool `gap.lost` as a table within a table."""
    flat: dict[str, Any] = {}
    for name, value in pools.items():
        inner = value.items() if isinstance(value, dict) else ()
        flat |= {f"{name}.{rest}": lines for rest, lines in inner} or {name: value}
    return flat


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise refusal(path, "", f"is over the limit of {limit:,} bytes. Split or shorten it.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise refusal(path, "", f"cannot be read: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise refusal(path, f"line {line}", "is not UTF-8 text. Save it as UTF-8.") from None


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if not text.strip():
        raise refusal(path, "", "is empty. Fill it in, or check that it was saved.")
    try:
        return rtoml.loads(text)
    except rtoml.TomlParsingError as error:
        from narrate.content.diagnose import syntax_problem

        raise NarrateError(syntax_problem(str(path), text, str(error))) from None


def convert(raw: object, kind: type[T], source: object) -> T:
    """Tidy raw data and check it against a record, reporting every field that is wrong."""
    try:
        raw = tidy(raw)
        return msgspec.convert(raw, kind, strict=False)
    except RecursionError:
        raise refusal(source, "", f"nests more than {limits.NESTING} deep. Flatten it.") from None
    except msgspec.ValidationError:
        from narrate.content.diagnose import field_problems

        found = field_problems(raw, kind)
        raise NarrateError(*(Problem(str(source), *problem) for problem in found)) from None


def load(path: Path, kind: type[T]) -> T:
    return convert(read_toml(path), kind, path)


def load_trusted(path: Path, kind: type[T]) -> T:
    """For the bundled files, which a test holds to be tidy. Tidying is a tenth of a cold start."""
    return msgspec.convert(read_toml(path), kind)


def load_what_is_sound(path: Path, kind: type[T]) -> tuple[T | None, tuple[Problem, ...]]:
    """For checking: a file's problems, and whatever can be loaded in spite of them."""
    try:
        return load(path, kind), ()
    except NarrateError as error:
        from narrate.content.diagnose import salvage

        try:
            return convert(salvage(tidy(read_toml(path)), kind), kind, path), error.problems
        except (NarrateError, RecursionError):
            return None, error.problems
