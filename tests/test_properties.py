"""What holds of any chase, over random casts."""

import json
import re
from pathlib import Path

from casts import LIBRARY, SEEDS, VOICES, scenarios
from hypothesis import given
from msgspec.structs import replace

import narrate
from narrate.content.files import convert
from narrate.content.scenario import Driver
from narrate.engine import events as ev
from narrate.engine.record import Player

ACTS = (ev.Choice, ev.Roll, ev.StuntTaken, ev.Maneuver, ev.Strike, ev.Help, ev.Smash, ev.Gap)


@given(scenarios(), SEEDS)
def test_every_chase_ends_once_and_nobody_who_is_out_acts_again(scenario, seed):
    record = narrate.run(scenario, seed)
    assert [event for event in record.events if isinstance(event, ev.End)] == [record.events[-1]]
    out = set()
    for event in record.events:
        if isinstance(event, ACTS):
            assert event.actor not in out
        if isinstance(event, ev.Crash | ev.Out):
            out |= {m.id for m in record.cast if event.actor in (m.id, m.rides_with)}


@given(scenarios(), SEEDS)
def test_a_stored_record_loads_back_equal(scenario, seed):
    record = narrate.run(scenario, seed)
    Path("chase.json").write_text(record.to_json(), encoding="utf-8")
    assert narrate.load_record("chase.json") == record


@given(scenarios(), SEEDS, VOICES)
def test_any_voice_and_format_tells_the_same_events_with_no_markup_left(scenario, seed, voice):
    record = narrate.run(scenario, seed)
    stored = json.loads(narrate.tell(record, voice, "json"))
    assert stored["events"] == json.loads(record.to_json())["events"]
    assert not re.search(r"[{}#]|\(\(|  |\bNone\b[.,']", narrate.tell(record, voice))
    for format in ("text", "markdown", "html"):
        assert f"Exchange {len(record.exchanges)}:" in narrate.tell(record, voice, format, True)


@given(scenarios(), SEEDS, VOICES)
def test_part_of_a_played_record_tells_as_the_start_of_the_whole(scenario, seed, voice):
    record = replace(narrate.run(scenario, seed), player=Player("quarry"))
    half = len(record.exchanges) // 2 + 1
    events = tuple(e for e in record.events if e.exchange <= half and not isinstance(e, ev.End))
    start = narrate.story_of(replace(record, events=events), voice).passages
    assert start == narrate.story_of(record, voice).passages[:half]


@given(scenarios(), SEEDS)
def test_no_stunt_is_played_again_while_its_zone_has_three_fresh_ones(scenario, seed):
    stunts, played = LIBRARY.location(scenario.setting).stunts, set()
    for event in narrate.run(scenario, seed).events:
        if isinstance(event, ev.Begin):
            fresh = {id for id, stunt in stunts.items() if event.zone in stunt.zones} - played
        elif isinstance(event, ev.StuntTaken):
            played.add(event.stunt)
        elif isinstance(event, ev.Deal) and event.actor == "quarry" and event.stunts[0] in stunts:
            assert len(set(event.stunts)) == 3
            assert len(fresh.intersection(event.stunts)) == min(3, len(fresh))


def test_the_pursuers_are_called_off_after_40_exchanges():
    level = [{"difficulty": 9, "results": [9, 9]}] * 40
    scenario = convert({"script": level}, narrate.Scenario, "level")
    record = narrate.run(replace(scenario, pursuers=(Driver(name="Bram"),)), 1)
    assert (record.end.exchange, record.end.outcome, record.end.how) == (
        40,
        "escaped",
        "called-off",
    )
    assert narrate.story_of(record).passages[-1].lines[-2].pool == "ending.called-off"
