"""The bundled content: it checks out, it is deep enough, and every line is grammatical."""

import re
from collections import ChainMap
from functools import cache
from itertools import product

import lemminflect
import pytest
from casts import LIBRARY

import narrate
from narrate.content.check import Inspection
from narrate.content.files import read_toml, tidy
from narrate.content.library import BUNDLED
from narrate.content.notation import SYMBOL, Mention, Verb, parse
from narrate.content.passages import passages
from narrate.content.pools import POOLS, ZONE_WORDS
from narrate.content.records import as_line
from narrate.content.scenario import bundled_scenarios
from narrate.engine import events as ev
from narrate.story.samples import VOICES, in_voice
from narrate.story.verbs import base_form, past_tense

SLIPS = re.compile(
    r"[{}#]|  | [,.;!?]|^[a-z]|\b(?:the|an?|his|their|your|my) (?:the|an|his|their|your|my)\b"
    r"|\b(?:I|[Yy]ou|[Tt]hey|riders) (?:is|has|does|doesn't)\b|\b(?:[Ss]he|Ada) (?:are|have|am)\b"
    r"|(?:^|\. )(?:Me|Him|Them)\b|\bI (?:are|were)\b|\b[Yy]ou was\b|\b(?:I|[Yy]ou|[Mm]e)'s\b"
)
PREPOSITIONS = (
    "of|on|to|at|behind|for|from|with|and|beside|around|after|under|over|near|past|touches|touched"
)
AUXILIARIES = {"be", "have", "do", "can", "will", "may", "must", "might", "could", "would", "shall"}
# The lexicon has only "durst" and "leapt", and takes "slew" for the past of "slay".
UNKNOWN_TO_IT = {"dare", "leap", "slew"}


@cache
def bundled_lines():
    """Every line, with the symbols that it can use."""
    inspection = Inspection(BUNDLED)
    files = {**inspection.gear, **inspection.prose}
    for id in LIBRARY.setting_ids:
        files |= inspection.setting_files(id)
    anywhere = ChainMap(*(getattr(file, "words", {}) for file in files.values()), ZONE_WORDS)
    found = [
        (as_line(line), anywhere.new_child(passage.words))
        for file in files.values()
        for passage in passages(file)
        for line in passage.lines
        if passage.field != "lines.title"
    ]
    for scenario in map(narrate.load_scenario, bundled_scenarios()):
        found += [(as_line(line), anywhere) for lines in scenario.lines.values() for line in lines]
    return found


def without_speech(text):
    return re.sub(r'"[^"]*"', '"..."', text)


def test_the_bundled_content_passes_check(cli):
    assert "no problems" in cli("check").stdout


def test_the_bundled_files_need_no_tidying():
    assert [path for path in BUNDLED.files() if tidy(raw := read_toml(path)) != raw] == []


@pytest.mark.parametrize("voice", VOICES)
def test_every_line_comes_out_whole_in_every_voice(voice):
    said = (
        without_speech(in_voice(line.text, voice, symbols)) for line, symbols in bundled_lines()
    )
    # After a preposition, a role is not the subject of the verb that follows it.
    said = (
        re.sub(rf"\b({PREPOSITIONS}) (you|Ada|both riders|the riders)\b", r"\1 it", text)
        for text in said
    )
    assert [text for text in said if SLIPS.search(text)] == []


def test_every_verb_inflects_as_lemminflect_says():
    tokens = (token for line, _ in bundled_lines() for token in parse(line.text))
    verbs = {
        t.word if isinstance(t, Verb) else t.verb for t in tokens if isinstance(t, Verb | Mention)
    }
    wrong = []
    for verb in sorted(verb for verb in verbs if verb.isalpha()):
        lemmas = lemminflect.getAllLemmas(verb, "VERB").get("VERB", ())
        if not lemmas or base_form(verb) in UNKNOWN_TO_IT or AUXILIARIES.intersection(lemmas):
            continue
        base = base_form(verb)
        forms = lemminflect.getAllInflections(base, "VERB")
        if base not in lemmas or past_tense(base) not in forms.get("VBD", ()):
            wrong.append((verb, base, past_tense(base)))
    assert wrong == []


@cache
def is_only_ever_a_present_verb(word):
    if word in (
        "is",
        "are",
        "has",
        "does",
        "isn't",
        "aren't",
        "doesn't",
        "cannot",
        "can't",
        "won't",
    ):
        return True
    kinds = lemminflect.getAllLemmas(word)
    return (
        set(kinds) == {"VERB"}
        and word.endswith("s")
        and word not in kinds["VERB"]
        and word != "was"
    )


def test_no_verb_is_left_in_the_present():
    """By lemminflect's lexicon, which knows nothing of our braces."""
    left = []
    for line, symbols in bundled_lines():
        text = without_speech(in_voice(line.text, "she, past", symbols))
        for before, word in re.findall(r"(?=\b([\w']+) ([a-z']+))[\w']+", text):
            follows_a_subject = before.lower() in (
                "it",
                "she",
                "he",
                "that",
                "which",
                "who",
                "there",
                "ada",
                "bram",
            )
            if is_only_ever_a_present_verb(word) and (
                follows_a_subject or word in ("is", "are", "has")
            ):
                left.append((word, text))
    assert left == []


@pytest.mark.parametrize("id", LIBRARY.setting_ids)
def test_each_setting_is_deep_and_offers_real_choices(id):
    place = LIBRARY.location(id)
    stunts = list(place.stunts.values())
    assert len(stunts) >= 30
    assert all(
        len(s.setup) >= 4 and min(len(s.success), len(s.failure)) >= 6 and len(s.crash) >= 3
        for s in stunts
    )
    things = [s.smashes for s in stunts] + [c.thing for c in place.collateral.values()]
    assert things.count("fruit stand") >= 3
    kinds = [v.traits for v in LIBRARY.vehicles.values()]
    kinds = [("climber",), ("sprinter",), ("bruiser",)] if place.setting.on_foot else kinds
    for zone, traits in product(place.setting.zones, map(set, kinds)):
        here = [stunt for stunt in stunts if zone.id in stunt.zones]
        assert min(s.difficulty for s in here) <= 7 and max(s.difficulty for s in here) >= 14
        assert any(traits & set(s.suits) and not traits & set(s.hinders) for s in here), (
            zone.id,
            traits,
        )
        assert any(traits & set(s.hinders) and not traits & set(s.suits) for s in here), (
            zone.id,
            traits,
        )


@pytest.mark.parametrize("id", LIBRARY.setting_ids)
def test_most_chases_smash_a_fruit_stand(id):
    records = [narrate.run(narrate.invent(seed, id), seed) for seed in range(100)]
    smashed = [
        any(isinstance(e, ev.Smash) and e.thing == "fruit stand" for e in r.events) for r in records
    ]
    assert sum(smashed) >= 80


def test_no_line_is_written_twice():
    texts = [SYMBOL.sub("", line.text).lower() for line, _ in bundled_lines()]
    assert len(texts) - len(set(texts)) <= len(texts) // 1000


def test_every_pool_has_lines():
    books = [LIBRARY.phrasebook(False), LIBRARY.location("mountain").phrasebook]
    assert {pool for book in books for pool in book.lines} == set(POOLS)


def test_the_scenarios_cover_the_library():
    scenarios = list(map(narrate.load_scenario, bundled_scenarios()))
    drivers = [driver for scenario in scenarios for driver in (scenario.quarry, *scenario.pursuers)]
    assert len(scenarios) == 12
    assert {scenario.setting for scenario in scenarios} == set(LIBRARY.setting_ids)
    assert {d.vehicle for d in drivers} >= {vehicle.name for vehicle in LIBRARY.vehicles.values()}
