"""Checking a scenario's own stunts, lines and words."""

from collections.abc import Iterator

from msgspec.structs import replace

from narrate.content.check_lines import Context
from narrate.content.library import Library, Location, with_id
from narrate.content.passages import (
    ID_TAKEN,
    marks_left,
    own_passages,
    passage_problems,
    pool_passages,
    word_passages,
    zone_problems,
)
from narrate.content.pools import ZONE_WORDS
from narrate.content.scenario import Scenario
from narrate.errors import Problem


def scenario_problems(
    scenario: Scenario, library: Library, location: Location, source: str, advises: bool
) -> Iterator[Problem]:
    setting = location.setting
    found = [*pool_passages(scenario.lines), *word_passages("words", scenario.words)]
    taken = set(location.stunts)
    for stunt in map(with_id, scenario.stunts):
        field = f"stunts[{stunt.id}]"
        found += [*own_passages(field, stunt), *word_passages(f"{field}.words", stunt.words)]
        yield from zone_problems(source, field, stunt.zones, setting)
        if stunt.id in taken and advises:
            yield Problem(source, field, ID_TAKEN.format(stunt.id))
        taken.add(stunt.id)
    times = (scenario.time,) if scenario.time else setting.times
    weathers = (scenario.weather,) if scenario.weather else setting.weathers
    if not found:
        return
    shared = library.phrasebook(setting.on_foot).words
    context = Context(
        {**ZONE_WORDS, **shared, **location.phrasebook.words, **scenario.words},
        marks_left(found),
        frozenset(zone.id for zone in setting.zones),
        setting.on_foot,
        frozenset((*times, *weathers)),
        advises,
    )
    yield from passage_problems(source, found, context)


def tellable(scenario: Scenario, library: Library, location: Location) -> Scenario:
    """A stored scenario, less its own prose if that no longer works, as when its pack is gone."""
    if any(scenario_problems(scenario, library, location, "", advises=False)):
        return replace(scenario, lines={}, words={}, stunts=())
    return scenario
