"""Finding every problem in whatever a user points at."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from narrate.api import play_out
from narrate.content.check import Inspection
from narrate.content.files import load_what_is_sound, read_toml
from narrate.content.library import BUNDLED, Source
from narrate.content.scenario import Driver, Scenario, bundled_scenarios, find_scenario, found_at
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
        return _scenario_problems(find_scenario(path), packs)
    except NarrateError as error:
        return list(error.problems)


def _scenario_problems(path: Path, packs: Sequence[Path]) -> list[Problem]:
    keys = read_toml(path).keys()
    if keys & set(Driver.__struct_fields__) and not keys & set(Scenario.__struct_fields__):
        character, problems = load_what_is_sound(path, Driver)
        scenario = Scenario(pursuers=(character,)) if character else None
    else:
        scenario, problems = load_what_is_sound(path, Scenario)
    if scenario is not None:
        scenario = found_at(path, scenario)
        try:
            setup = prepare(
                replace(scenario, packs=(*scenario.packs, *map(str, packs))),
                str(path),
                advises=True,
            )
            if scenario.script and not problems:
                play_out(setup, "check")  # Only playing a script shows whether it fits.
        except NarrateError as error:
            problems += error.problems
    return list(problems)
