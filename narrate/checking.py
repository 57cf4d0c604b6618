"""Finding every problem in whatever a user points at."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from narrate.api import play_out
from narrate.content.check import Inspection
from narrate.content.files import load_what_is_sound, read_toml
from narrate.content.library import BUNDLED, Source
from narrate.content.scenario import (
    Driver,
    Scenario,
    bundled_scenarios,
    find_scenario,
    found_at,
    with_packs,
)
from narrate.content.setup import prepare
from narrate.engine.reading import load_record
from narrate.errors import NarrateError, Problem


def pack_of(path: Path) -> Path | None:
    """The pack that a path is, or lies in."""
    if path.is_dir() and path.name not in ("stunts", "prose") and path.parent.name != "stunts":
        return path
    inside = [part for part in (path, *path.parents[:2]) if part.name in ("stunts", "prose")]
    return inside[0].parent if inside and path.exists() else None


def problems_in(path: Path | None, packs: Sequence[Path] = ()) -> list[Problem]:
    """With no path, the problems in the bundled content."""
    try:
        if path is None:
            scenarios = bundled_scenarios().values()
            return Inspection(BUNDLED).run() + [p for s in scenarios for p in problems_in(s)]
        if pack := pack_of(path):
            return Inspection(Source.of_pack(pack), (BUNDLED, *map(Source.of_pack, packs))).run()
        if path.suffix.lower() == ".json":
            load_record(path)
            return []
        path = find_scenario(path)
        return (_character_problems if is_character(path) else _scenario_problems)(path, packs)
    except NarrateError as error:
        return list(error.problems)


def is_character(path: Path) -> bool:
    keys = read_toml(path).keys()
    return bool(keys & set(Driver.__struct_fields__)) and not keys & set(Scenario.__struct_fields__)


def _character_problems(path: Path, packs: Sequence[Path]) -> list[Problem]:
    character, problems = load_what_is_sound(path, Driver)
    found = _setup_problems(Scenario(pursuers=(character or Driver(),)), path, packs)
    return [*problems, *(p._replace(field=p.field.removeprefix("pursuers[1].")) for p in found)]


def _scenario_problems(path: Path, packs: Sequence[Path]) -> list[Problem]:
    scenario, problems = load_what_is_sound(path, Scenario)
    if scenario is None:
        return list(problems)
    # With a driver dropped as faulty, the script could not fit.
    scenario = found_at(path, replace(scenario, script=()) if problems else scenario)
    return [*problems, *_setup_problems(scenario, path, packs)]


def _setup_problems(scenario: Scenario, path: Path, packs: Sequence[Path]) -> Sequence[Problem]:
    scenario = with_packs(scenario, packs)
    try:
        setup = prepare(scenario, str(path), advises=True)
        if scenario.script:
            play_out(setup, "check")  # Only playing a script shows whether it fits.
    except NarrateError as error:
        return error.problems
    return ()
