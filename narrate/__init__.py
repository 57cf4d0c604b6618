"""Play out an action-movie chase by tabletop rules, and tell it as a story.

record = narrate.run(narrate.load_scenario("natasha"), seed="7")
print(narrate.tell(record, narrate.Voice(tense="past")))
"""

from importlib import import_module
from typing import TYPE_CHECKING

from narrate.errors import NarrateError as NarrateError
from narrate.version import VERSION

__version__ = VERSION

# Loaded on first use, so that each command imports only what it needs.
_HOMES = {
    "api": ("Format", "run", "story_of", "tell"),
    "content.scenario": ("Scenario", "load_scenario"),
    "engine.reading": ("load_record",),
    "engine.record": ("Record", "Voice"),
    "invention": ("invent",),
    "simulation": ("Odds", "odds"),
    "story.narrator": ("Story",),
}

if TYPE_CHECKING:
    from narrate.api import Format as Format
    from narrate.api import run as run
    from narrate.api import story_of as story_of
    from narrate.api import tell as tell
    from narrate.content.scenario import Scenario as Scenario
    from narrate.content.scenario import load_scenario as load_scenario
    from narrate.engine.reading import load_record as load_record
    from narrate.engine.record import Record as Record
    from narrate.engine.record import Voice as Voice
    from narrate.invention import invent as invent
    from narrate.simulation import Odds as Odds
    from narrate.simulation import odds as odds
    from narrate.story.narrator import Story as Story
else:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"narrate.{module}"), name)
        raise AttributeError(f"module 'narrate' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted(["NarrateError", *(name for names in _HOMES.values() for name in names)])
