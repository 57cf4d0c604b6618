"""Imports follow the design's arrows."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import narrate

SOURCE = Path(narrate.__file__).parent
MAY_IMPORT = {
    "content": {"errors"},
    "engine": {"errors", "version", "content"},
    "rules": {"content", "engine"},
    "tactics": {"content", "engine", "rules"},
    "story": {"content", "engine"},
    "render": {"version", "content", "engine", "rules", "story", "tactics", "simulation"},
    "solo": {"errors", "storage", "content", "engine", "rules", "story", "tactics", "render"},
}


def imports(folder, pattern="**/*.py"):
    for path in (SOURCE / folder).glob(pattern):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_what_lies_before_it(package):
    ours = {name.split(".")[1] for name in imports(package) if name.startswith("narrate.")}
    assert ours - {package} <= MAY_IMPORT[package]


def test_the_story_knows_no_dice():
    engine = {name.split(".")[2] for name in imports("story") if name.startswith("narrate.engine.")}
    assert engine == {"events", "record", "draws"}


def test_only_the_cli_talks_to_the_user_and_nothing_uses_global_random():
    names = [*imports(".", "*.py"), *(name for package in MAY_IMPORT for name in imports(package))]
    assert not {name.split(".")[0] for name in names} & {"click", "rich", "random"}


def test_a_piped_run_does_not_load_what_it_does_not_need():
    command = [sys.executable, "-X", "importtime", "-m", "narrate", "run", "natasha"]
    loaded = subprocess.run(
        command, capture_output=True, text=True, encoding="utf-8", check=True
    ).stderr
    assert " jinja2" in loaded
    assert " rich" not in loaded and " multiprocessing" not in loaded
