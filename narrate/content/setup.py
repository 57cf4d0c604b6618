"""A scenario made ready to play: checked, cast, and joined to its setting."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from narrate.content.cast import Casting, Member
from narrate.content.check_scenario import scenario_problems
from narrate.content.epithets import with_names
from narrate.content.files import keyword
from narrate.content.library import Library, Location, library_with, with_id
from narrate.content.records import Attack, Stunt
from narrate.content.scenario import Rules, Scenario
from narrate.errors import NarrateError, Problem, refusal, unknown

DRIVING_SETTING = "mountain"
FOOT_SETTING = "rooftops"
USUAL_STAKES = {"object": "the package", "knowledge": "the secret", "person": "the witness"}


@dataclass(frozen=True, eq=False)
class Setup:
    scenario: Scenario
    rules: Rules
    cast: tuple[Member, ...]
    library: Library
    location: Location
    source: str = "scenario"

    def __reduce__(self) -> tuple[object, tuple[Scenario, str]]:
        """Another process is sent the scenario, not the whole library."""
        return prepare, (self.scenario, self.source)

    @cached_property
    def stunts(self) -> dict[str, Stunt]:
        own = {stunt.id: stunt for stunt in map(with_id, self.scenario.stunts)}
        return self.location.stunts | own

    @cached_property
    def zone_ids(self) -> list[str]:
        return [zone.id for zone in self.location.setting.zones]

    @cached_property
    def stunts_by_zone(self) -> dict[str, list[str]]:
        wanted = [stunt for id, stunt in self.stunts.items() if id not in self.scenario.avoid]
        return {
            zone: [stunt.id for stunt in wanted if zone in stunt.zones or not stunt.zones]
            for zone in self.zone_ids
        }

    @property
    def attacks(self) -> dict[str, Attack]:
        return self.library.attacks


def prepare(scenario: Scenario, source: str = "scenario", advises: bool = False) -> Setup:
    """Check a scenario against the library, reporting every problem at once."""
    library = library_with(tuple(map(Path, scenario.packs)))
    setting_id = scenario.setting or usual_setting(scenario)
    if setting_id not in library.setting_ids:
        raise refusal(source, "setting", unknown("setting", setting_id, library.setting_ids))
    location = library.location(setting_id)
    on_foot = location.setting.on_foot
    rules: Rules = scenario.rules or ("fate" if on_foot else "road-rage")
    casting = Casting(
        source,
        library.vehicles | {keyword(item.name): item for item in scenario.vehicles},
        library.weapons | {keyword(item.name): item for item in scenario.weapons},
        on_foot,
    )
    scenario = replace(
        casting.fill(scenario),
        rules=rules,
        setting=setting_id,
        stakes=scenario.stakes or USUAL_STAKES[scenario.stakes_kind],
        places={keyword(id): name for id, name in scenario.places.items()},
    )
    cast = () if casting.problems else with_names(casting.members)
    setup = Setup(scenario, rules, cast, library, location, source)
    problems = casting.problems + [Problem(source, *fault) for fault in _faults(setup)]
    problems += scenario_problems(scenario, library, location, source, advises)
    if problems:
        raise NarrateError(*problems)
    return setup


def usual_setting(scenario: Scenario) -> str:
    drivers = (scenario.quarry, *scenario.pursuers)
    runs = any(driver.knack for driver in drivers) and not any(d.vehicle for d in drivers)
    return FOOT_SETTING if runs else DRIVING_SETTING


def _faults(setup: Setup) -> Iterator[tuple[str, str]]:
    scenario, setting = setup.scenario, setup.location.setting
    if setting.on_foot and setup.rules != "fate":
        yield (
            "rules",
            f'Road Rage is for vehicles, and "{scenario.setting}" is run on foot. '
            'Use the "fate" rules, or a driving setting.',
        )
    for field, chosen, offered in (
        ("time", scenario.time, setting.times),
        ("weather", scenario.weather, setting.weathers),
    ):
        if chosen and chosen not in offered:
            yield field, f'"{scenario.setting}" has no "{chosen}". Use: {", ".join(offered)}.'
    mentioned = [("include", id) for id in scenario.include]
    mentioned += [("avoid", id) for id in scenario.avoid]
    mentioned += [
        (f"script[{n}].stunt", s.stunt) for n, s in enumerate(scenario.script, 1) if s.stunt
    ]
    for field, id in mentioned:
        if id not in setup.stunts:
            yield field, unknown("stunt", id, setup.stunts)
    for id in sorted(set(scenario.include) & set(scenario.avoid)):
        yield "avoid", f'"{id}" is also in include. Keep it in one of them.'
    for id in scenario.places:
        if id not in setup.zone_ids:
            yield "places", unknown("zone", id, setup.zone_ids)
    for zone, stunts in setup.stunts_by_zone.items():
        if not stunts:
            yield (
                "avoid" if scenario.avoid else "setting",
                f'the zone "{zone}" is left with no stunts. Avoid fewer, or add some.',
            )
    for number, scripted in enumerate(scenario.script, 1):
        if scripted.difficulty is None and scripted.stunt is None:
            yield f"script[{number}].difficulty", "is missing. Add it, or name a stunt."
        if scripted.stunt and scripted.describe:
            yield f"script[{number}].describe", "names a stunt as well. Keep one of the two."
