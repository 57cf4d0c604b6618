"""Turning a failed load into messages that name the line or field, and the fix."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, get_args, get_origin

import msgspec
from msgspec import inspect

from narrate.content.files import plain
from narrate.errors import Problem, unknown

Found = Iterator[tuple[str, str]]


def syntax_problem(file: str, text: str, message: str) -> Problem:
    place = re.search(r"line (\d+)", message)
    cause = plain(message.strip().splitlines()[-1])[:200]
    if not place:
        return Problem(file, "", f"is not valid TOML: {cause}")
    line = "".join(text.split("\n")[int(place[1]) - 1 :][:1])
    if line.startswith("```"):
        fix = "Remove the ``` lines that came with it from Markdown."
    elif re.search(r"=\s*[“”‘’]", line):
        fix = 'Use straight quotes (") around text, not curly ones.'
    elif re.search(r"\w:\s", line) and "=" not in line:
        fix = "Write key = value, with an equals sign."
    elif "\\" in line:
        fix = "Put text that has a backslash in 'single quotes'."
    elif re.search(r"=\s*(?!true|false)[^\W\d]", line):
        fix = 'Put text in "double quotes".'
    elif not line.isascii() and not line.isprintable():
        fix = "Retype the line: it holds an invisible character, such as a no-break space."
    else:
        fix = f"Correct this line: {plain(line)[:80]}"
    return Problem(file, f"line {place[1]}", f"not valid TOML ({cause}). {fix}")


def field_problems(raw: Any, kind: Any, path: str = "") -> Found:
    """Every field that fails, where msgspec stops at the first."""
    try:
        msgspec.convert(raw, kind, strict=False)
    except msgspec.ValidationError as error:
        yield from list(_inside(raw, kind, path)) or [(path, _wanted(raw, kind, str(error)))]


def _inside(raw: Any, kind: Any, path: str) -> Found:
    origin, args = get_origin(kind), get_args(kind)
    if origin in (tuple, list):
        for number, item in enumerate(raw if isinstance(raw, list) else (), 1):
            label = item.get("id", number) if isinstance(item, dict) else number
            yield from field_problems(item, args[0], f"{path}[{label}]")
    elif origin is dict:
        for key, item in raw.items() if isinstance(raw, dict) else ():
            yield from field_problems(item, args[1], f"{path}.{key}")
    elif origin:
        for arg in filter(_is_type, args):
            yield from _inside(raw, arg, path)
    elif isinstance(raw, dict) and _is_struct(kind) and kind.__struct_config__.tag is None:
        yield from _in_table(raw, kind, f"{path}." if path else "")


def salvage(raw: Any, kind: Any) -> Any:
    """The data without its faulty parts, so that the rest can be checked; or else None."""
    if not any(field_problems(raw, kind)):
        return raw
    origin, args = get_origin(kind), get_args(kind)
    kept: Any = None
    if origin in (tuple, list) and isinstance(raw, list):
        kept = [item for item in (salvage(item, args[0]) for item in raw) if item is not None]
    elif origin and origin is not dict:
        kept = next(filter(None, (salvage(raw, arg) for arg in args if _is_type(arg))), None)
    elif isinstance(raw, dict) and (origin is dict or _is_struct(kind)):
        types = dict.fromkeys(raw, args[1]) if origin else {f.name: f.type for f in _fields(kind)}
        parts = {key: salvage(value, types[key]) for key, value in raw.items() if key in types}
        kept = {key: value for key, value in parts.items() if value is not None}
    return None if kept is None or any(field_problems(kept, kind)) else kept


def _is_type(arg: object) -> bool:
    return isinstance(arg, type) or get_origin(arg) is not None


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, msgspec.Struct)


_fields = cache(msgspec.structs.fields)


def _in_table(raw: dict[str, Any], kind: type[msgspec.Struct], prefix: str) -> Found:
    fields = {field.name: field for field in _fields(kind)}
    for key, value in raw.items():
        if key in fields:
            yield from field_problems(value, fields[key].type, prefix + key)
        else:
            yield prefix + key[:60], unknown("key", key, fields)
    if raw.keys() <= fields.keys():
        for name, field in fields.items():
            if field.required and name not in raw:
                yield prefix + name, "is missing. Add it."


def _wanted(raw: Any, kind: Any, fallback: str) -> str:
    info = inspect.type_info(kind)
    options = info.types if isinstance(info, inspect.UnionType) else (info,)
    words = [str(v) for o in options if isinstance(o, inspect.LiteralType) for v in o.values]
    if words:
        return unknown("value", str(raw), words)
    if isinstance(raw, dict) and isinstance(options[0], inspect.StructType):
        return f"{plain(fallback)[:200]}. Correct or remove it."
    wanted = " or ".join(filter(None, dict.fromkeys(map(_describe, options))))
    return f"should be {wanted}. Change it."


def _describe(info: inspect.Type) -> str:
    match info:
        case inspect.IntType(ge=int(low), le=int(high)):
            return f"a whole number from {low} to {high}"
        case inspect.IntType():
            return "a whole number"
        case inspect.StrType(max_length=int(most)):
            return f"text in quotes, 1 to {most:,} characters long"
        case inspect.StrType():
            return "text in quotes"
        case inspect.BoolType():
            return "true or false"
        case inspect.CollectionType():
            size = f" of at most {info.max_length}" if info.max_length else ""
            size += " with something in it" if info.min_length else ""
            tables = isinstance(info.item_type, inspect.StructType)
            return f"a list{size}, " + ("headed [[like this]]" if tables else "in [brackets]")
        case inspect.NoneType():
            return ""
    return "a table, headed [like this]"
