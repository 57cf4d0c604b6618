"""Play out an action-movie chase by tabletop rules, and tell it as a story.

record = narrate.run(narrate.load_scenario("natasha"), seed="7")
print(narrate.tell(record, narrate.Voice(tense="past")))
"""

from narrate.api import Format, run, story_of, tell
from narrate.content.scenario import Scenario, load_scenario
from narrate.engine.record import Record, Voice, load_record
from narrate.errors import NarrateError
from narrate.invention import invent
from narrate.simulation import Odds, odds
from narrate.story.narrator import Story
from narrate.version import VERSION as __version__

__all__ = [
    "Format",
    "NarrateError",
    "Odds",
    "Record",
    "Scenario",
    "Story",
    "Voice",
    "__version__",
    "invent",
    "load_record",
    "load_scenario",
    "odds",
    "run",
    "story_of",
    "tell",
]
