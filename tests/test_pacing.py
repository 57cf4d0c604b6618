"""The story selects, and what it leaves out is never something that a person asked for."""

from itertools import groupby

import pytest
from casts import SEEDS, VOICES, scenarios
from hypothesis import given, settings
from msgspec.structs import replace

import narrate
from narrate.content.files import convert
from narrate.engine import events as ev
from narrate.engine.record import Player

NATASHA = narrate.load_scenario("natasha")
SCENES = {"setup", "stunt.setup", "stunt.again"}


def passages_of(record, voice=None):
    return narrate.story_of(record, voice).passages


def quarrys_scenes(record):
    return {
        passage.exchange
        for passage in passages_of(record)
        if any(line.pool in SCENES and line.about == ("quarry",) for line in passage.lines)
    }


def quarrys_stunts(record):
    attempts = [event for event in record.events if isinstance(event, ev.Attempt)]
    return {event.exchange: event.stunt for event in attempts if event.actor == "quarry"}


def long_chases(scenario=NATASHA):
    records = (narrate.run(scenario, seed) for seed in range(60))
    return [record for record in records if len(quarrys_stunts(record)) >= 8]


def test_a_long_chase_passes_over_stunts_in_which_nothing_happens():
    records = long_chases()
    shorter = [r for r in records if len(quarrys_scenes(r)) < len(quarrys_stunts(r))]
    assert len(shorter) > len(records) / 2 > 0


def test_a_player_is_told_every_stunt():
    for record in long_chases():
        played = replace(record, player=Player("quarry"))
        assert quarrys_scenes(played) == set(quarrys_stunts(record))


def test_a_stunt_that_the_writer_included_is_told():
    wanted = list(quarrys_stunts(long_chases()[0]).values())[-3:]
    for record in long_chases(replace(NATASHA, include=tuple(dict.fromkeys(wanted)))):
        asked = {number for number, id in quarrys_stunts(record).items() if id in wanted}
        assert asked <= quarrys_scenes(record)


@settings(max_examples=150)
@given(scenarios(), SEEDS, VOICES)
def test_gap_lines_do_not_pile_up_or_repeat_what_the_reader_knows(scenario, seed, voice):
    lines = [line for p in passages_of(narrate.run(scenario, seed), voice) for line in p.lines]
    for is_gap, run in groupby(lines, lambda line: line.pool == "gap.lost"):
        about = [person for line in run for person in line.about]
        assert not is_gap or len(about) == len(set(about))


@pytest.mark.parametrize("rules", ["road-rage", "fate"])
def test_hanging_back_is_told_once_and_no_aside_stands_alone(rules):
    for seed in range(40):
        passages = passages_of(narrate.run(replace(NATASHA, rules=rules), seed))
        assert sum(any(line.pool == "hang-back" for line in p.lines) for p in passages) <= 1
        for passage in passages:
            asides = {t.text for t in passage.lines if t.pool in ("callback", "reminder", "edge")}
            assert asides.isdisjoint(passage.paragraphs)


def test_a_color_is_dropped_only_where_nobody_else_could_be_meant():
    written = {
        "setting": "rooftops",
        "quarry": {"name": "Ada", "pronouns": "she"},
        "pursuers": [{"role": "guard", "count": 2}],
    }
    scenario, dropped = convert(written, narrate.Scenario, "test"), 0
    for seed in range(30):
        for paragraph in narrate.story_of(narrate.run(scenario, seed)).paragraphs:
            before, bare, _ = paragraph.lower().replace("guard in ", "#").partition("the guard ")
            if bare:
                dropped += 1
                assert ("#red" in before) != ("#black" in before) or "guards" in before, paragraph
    assert dropped
