"""Lines outside any chase: for a sheet that any driver can use, and for showing every voice."""

from collections import ChainMap
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from narrate.content.cast import QUARRY, Member
from narrate.content.notation import SLOTS, parse
from narrate.content.pools import ZONE_WORDS
from narrate.content.records import Line, Lines, Pronouns, Stunt, Vehicle, Zone, as_line
from narrate.content.scenario import Scenario
from narrate.content.setup import Setup
from narrate.engine.draws import Draws
from narrate.engine.record import Voice
from narrate.story.figures import cast_figures
from narrate.story.grammar import Grammar, Symbols
from narrate.story.reference import Speaker
from narrate.story.stage import as_place

PERSONS: dict[str, tuple[Voice, Pronouns, int]] = {
    "she": (Voice(), "she", 1),
    "they": (Voice(), "they", 1),
    "you": (Voice(pov="second"), "she", 1),
    "I": (Voice(pov="first"), "she", 1),
    "group": (Voice(), "he", 2),
}
VOICES = {
    f"{label}, {tense}": (replace(voice, tense=tense), pronouns, number)
    for tense in ("present", "past")
    for label, (voice, pronouns, number) in PERSONS.items()
}
SAMPLE_SLOTS = {name: f"the {name}" for name in SLOTS} | {
    "weapon": "pistol",
    "attempt": "jump the gap",
    "thing": "a fruit stand",
    "pack": "a van",
    "crew": "a gunman",
}
# What a sheet says where a stunt has no line that holds for everyone.
GENERAL = {
    "setup": "The way on {leads} through {place}.",
    "success": "{driver comes} through cleanly.",
    "failure": "{driver comes} through it badly, and {+is} lucky to keep going.",
}


def _member(id: str, name: str, pronouns: Pronouns, vehicle: str, named: bool = True) -> Member:
    kind = Vehicle(name=vehicle, toughness=0, size=0, speed=0)
    return Member(
        id=id, name=name, short_name=name, named=named, pronouns=pronouns, skill=0, vehicle=kind
    )


def in_voice(
    text: str,
    voice_name: str,
    symbols: Symbols,
    slots: Mapping[str, str] = SAMPLE_SLOTS,
    vehicles: tuple[str, str] = ("sedan", "van"),
) -> str:
    """A line told of stand-ins, in one of the VOICES."""
    voice, pronouns, number = VOICES[voice_name]
    riders = [
        _member(f"rider-{n}", "the rider", pronouns, "bike", named=False) for n in range(number)
    ]
    cast = [
        _member(QUARRY, "Ada", pronouns, vehicles[0]),
        _member("other", "Bram", "he", vehicles[1]),
    ]
    figures = cast_figures([*cast, *riders], stakes_ride_along=False)
    quarry, other, *pack = figures.values()
    for figure in pack:
        figure.member = replace(figure.member, role="rider")
    who = tuple(pack) if number > 1 else (quarry,)
    roles = dict.fromkeys(("driver", "vehicle", "pack"), who)
    roles |= dict.fromkeys(("other", "other-vehicle", "pursuers"), (other,))
    text = Grammar().fill(text, symbols, Draws(text))
    return Speaker(figures, voice).say(parse(text), roles, slots, [other, *pack])


def symbols_for(setup: Setup, zone: Zone, stunt: Stunt) -> Symbols:
    """A stunt's own words are fixed at their first choice, so that its lines agree."""
    shared = setup.library.phrasebook(setup.location.setting.on_foot)
    fixed = {name: choices[:1] for name, choices in stunt.words.items()}
    local = setup.location.phrasebook
    return ChainMap(fixed, zone.words, setup.scenario.words, local.words, shared.words, ZONE_WORDS)


def for_any_driver(setup: Setup, scenario: Scenario, zone: Zone, stunt: Stunt) -> Sequence[str]:
    """A set-up, a success and a failure, told to "you" and true whoever is driving."""
    world = {scenario.time or "", scenario.weather or "", zone.id, "or-group"}
    slots = {
        "place": stunt.place or as_place(stunt.name),
        "zone": scenario.places.get(zone.id, zone.name),
        "stakes": scenario.stakes or "",
    }
    symbols = symbols_for(setup, zone, stunt)
    return [
        in_voice(
            _plainest(getattr(stunt, pool), world | facts) or GENERAL[pool],
            *("you, present", symbols, slots, ("vehicle", "vehicle")),
        )
        for pool, facts in (
            ("setup", set()),
            ("success", {"intact"}),
            ("failure", {"smashing", "light", "heavy"}),
        )
    ]


def _plainest(lines: Lines, facts: set[str]) -> str | None:
    def holds(line: Line) -> bool:
        ruled_out = set(line.unless) - {"day", "dusk", "night"} or facts.intersection(line.unless)
        return facts.issuperset(line.needs) and not (ruled_out or line.loses or line.joke)

    return min((line.text for line in map(as_line, lines) if holds(line)), key=len, default=None)
