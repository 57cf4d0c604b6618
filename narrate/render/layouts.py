"""The Jinja layouts, and the escaping that keeps users' text as text."""

import json
import re
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from narrate.content.library import TEMPLATES
from narrate.render import SUFFIXES
from narrate.render.labels import percent
from narrate.story.phrases import capitalized
from narrate.version import VERSION

MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)|^[#=-]|^\+(?= |$)|#$")
LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def markdown(text: object) -> str:
    return LIST_NUMBER.sub(r"\1\\\2", MARKDOWN_MARKS.sub(r"\\\g<0>", str(text)))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / "layouts"),
        autoescape=lambda name: name is not None and ".html" in name,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters |= {
        "md": markdown,
        "quoted": lambda text: json.dumps(text, ensure_ascii=False),
        "percent": percent,
        "upfirst": capitalized,
    }
    environment.globals["version"] = VERSION
    return environment


def lay_out(name: str, format: str, **values: object) -> str:
    return _environment().get_template(f"{name}.{SUFFIXES[format]}.jinja").render(values)
