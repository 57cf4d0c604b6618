"""The manual's examples run, and its samples and tables are true."""

import re
import shlex
from pathlib import Path
from typing import get_args

import pytest

import narrate
from narrate.content.pools import OWN_POOLS, POOLS
from narrate.content.scenario import Driver
from narrate.engine import events as ev

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_examples_run_and_links_lead_somewhere(cli, path):
    text = page(path)
    for language, code in re.findall(r"(?ms)^```(\w*)\n(.*?)^```", text):
        if language == "toml" and code.startswith("# "):
            file = Path(code.splitlines()[0][2:])
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(code, encoding="utf-8")
        elif language == "python":
            exec(code, {})
        elif language == "sh":
            for command in re.findall(r"(?m)^narrate (.*)", code):
                cli(*shlex.split(command, comments=True), typed="1\n")
    for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
        linked = path.parent / target if target else path
        assert linked.exists()
        assert not anchor or f"# {anchor}\n".replace("-", " ") in page(linked).lower()


def test_the_readme_excerpt_is_real_output(cli):
    command, excerpt = re.search(
        r"(?s)`narrate (run [^`]*)`:\n\n((?:>[^\n]*\n)+)", page("README.md")
    ).groups()
    words = " ".join(excerpt.replace(">", "").split())
    assert len(words) > 300
    assert words in " ".join(cli(*shlex.split(command)).stdout.split())


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("pools.md", [*POOLS, *OWN_POOLS]),
        ("record.md", [kind.__struct_config__.tag for kind in get_args(ev.AnyEvent)]),
        ("record.md", narrate.Record.__struct_fields__),
        ("scenarios.md", [*narrate.Scenario.__struct_fields__, *Driver.__struct_fields__]),
    ],
)
def test_the_reference_leaves_nothing_out(name, terms):
    text = page(f"docs/{name}")
    assert [term for term in terms if not re.search(rf"`\[*{re.escape(term)}[]`.]", text)] == []
