"""Random scenarios and voices, for property tests."""

from typing import get_args

from hypothesis import strategies as st

from narrate import Scenario, Voice
from narrate.content.files import convert
from narrate.content.library import library_with
from narrate.content.records import Knack, Pronouns
from narrate.content.scenario import Temperament

LIBRARY = library_with()
NAMES = ["Ada Quill", "Bram", "Cleo Marsh", "Dov", "Esme", "Finn Oak", "Gil", "Hana", "Ivo", "Jo"]


def one_of(literal):
    return st.sampled_from(get_args(literal))


PERSON = {
    "pronouns": one_of(Pronouns),
    "skill": st.integers(5, 16),
    "guns": st.integers(7, 16),
    "weapon": st.sampled_from(list(LIBRARY.weapons)),
    "wounds": st.integers(0, 34),
    "named": st.booleans(),
}
DRIVERS = st.fixed_dictionaries(
    {"vehicle": st.sampled_from(list(LIBRARY.vehicles)), "knack": one_of(Knack)},
    optional=PERSON
    | {
        "temperament": one_of(Temperament),
        "gap": st.sampled_from([0, 10, 20, 50]),
        "damage": st.integers(0, 8),
        "luck": st.integers(0, 3),
        "passengers": st.lists(st.fixed_dictionaries({}, optional=PERSON), max_size=2),
    },
)
SEEDS = st.integers(0, 10**6).map(str)
VOICES = st.builds(
    Voice,
    tense=st.sampled_from(["present", "past"]),
    pov=st.sampled_from(["third", "second", "first"]),
    viewpoint=st.sampled_from(["quarry", "pursuer-1"]),
    tone=st.sampled_from(["wry", "straight"]),
    wording=st.sampled_from(["", "other"]),
)


@st.composite
def scenarios(draw):
    setting = draw(st.sampled_from(LIBRARY.setting_ids))
    on_foot = LIBRARY.location(setting).setting.on_foot
    drivers = draw(st.lists(DRIVERS, min_size=2, max_size=5))
    names = iter(NAMES)
    for person in [*drivers, *(p for driver in drivers for p in driver.get("passengers", ()))]:
        if person.pop("named", True) and (name := next(names, None)):
            person["name"] = name
    written = {
        "setting": setting,
        "rules": "fate" if on_foot else draw(st.sampled_from(["road-rage", "fate"])),
        "by_the_book": draw(st.booleans()),
        "stakes_kind": draw(st.sampled_from(["object", "knowledge", "person"])),
        "hero": draw(st.sampled_from(["quarry", "pursuers"])),
        "quarry": drivers[0],
        "pursuers": drivers[1:],
    }
    return convert(written, Scenario, "random")
