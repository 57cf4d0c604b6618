"""The story selects, and what it leaves out is never something that a person asked for."""

from itertools import groupby, pairwise

import pytest
from casts import SEEDS, VOICES, scenarios
from hypothesis import given, settings
from msgspec.structs import replace

import narrate
from narrate.content.files import convert
from narrate.engine import events as ev
from narrate.engine.record import Player

NATASHA = narrate.load_scenario("natasha")
SCENES = {"setup", "stunt.setup", "stunt.again", "stunt.ruins"}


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


def test_a_player_is_told_every_smash():
    for record in long_chases():
        lines = [t for p in passages_of(replace(record, player=Player("quarry"))) for t in p.lines]
        told = sum("smash" in t.pool or "smashing" in t.line.needs for t in lines)
        assert told == sum(isinstance(event, ev.Smash) for event in record.events)


@pytest.mark.parametrize("name", ["natasha", "over-the-tiles"])
def test_a_pursuer_who_has_turned_off_is_seen_to_come_back_before_following(name):
    leaves = {"peel-off", "unseen", "near-miss"}
    returns = {"gap.reminder", "stunt.back", "emerge", "cut-off", "cut-off.too"}
    followed = 0
    for seed in range(80):
        away = set()
        for passage in passages_of(narrate.run(narrate.load_scenario(name), seed)):
            for told, after in pairwise([*passage.lines, None]):
                # The story may go along with them.
                is_followed = after and after.pool in SCENES and after.about == told.about
                if told.pool in leaves and not is_followed:
                    away.update(told.about)
                elif told.pool in returns:
                    followed += not away.isdisjoint(told.about)
                    away.difference_update(told.about)
                elif told.pool in ("success", "failure", "crash", "hit", "miss"):
                    assert away.isdisjoint(told.about), (seed, told.text)
    assert followed > 10


def test_a_fate_tie_is_never_told_as_a_gain():
    ties = 0
    for seed in range(60):
        record = narrate.run(narrate.load_scenario("over-the-tiles"), seed)
        passages = passages_of(record)
        for tie in (e for e in record.events if isinstance(e, ev.Contest) and not e.margin):
            ties += 1
            lines = [told for told in passages[tie.exchange].lines if tie.actor in told.about]
            closings = [t for t in lines if t.pool in ("gap.gained", "near-miss", "emerge")]
            assert not closings, (seed, tie)
    assert ties > 50


def test_a_river_already_crossed_is_met_again_and_not_for_the_first_time():
    scenario = replace(NATASHA, include=("mill-weir", "cable-ferry"))
    crossings = []
    for seed in range(40):
        lines = [told for p in passages_of(narrate.run(scenario, seed)) for told in p.lines]
        own = [t.line for t in lines if "over-river" in t.line.leaves and t.about == ("quarry",)]
        crossings.append(["over-river" in line.needs for line in own])
    assert [False, True] in crossings
    assert all(told == [False, *[True] * len(told)][: len(told)] for told in crossings)


def test_a_passenger_is_not_left_at_the_wreck_hurt_or_not():
    written = {
        "setting": "mountain",
        "quarry": {"name": "Ada", "skill": 7, "passengers": [{"name": "Bo"}]},
        "pursuers": [{"skill": 5}],
    }
    scenario, hurt = convert(written, narrate.Scenario, "test"), 0
    for seed in range(200):
        lines = [told for p in passages_of(narrate.run(scenario, seed)) for told in p.lines]
        if any(told.pool == "ending.afoot" for told in lines):
            (companion,) = [told for told in lines if told.pool == "ending.companion"]
            hurt += "wounded" in companion.line.needs
    assert hurt
