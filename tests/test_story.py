"""Words are tied to events, and people stay apart."""

import re
from itertools import product

import pytest
from casts import SEEDS, VOICES, scenarios
from hypothesis import given, settings
from msgspec.structs import replace

import narrate
from narrate.content.cast import body_of
from narrate.content.files import convert
from narrate.content.library import library_with
from narrate.content.vocabulary import ALL_PARTS, PARTS
from narrate.engine import events as ev

LIBRARY = library_with()
NATASHA = narrate.load_scenario("natasha")
NEAR = ("alongside", "close")
EXITS = re.compile(
    r"crash|stunt\.crash|crash\.(?!wound|passenger)\w+|shaken-off|rejoin\.never|collapse|plain\.out"
)
AFTERWARDS = re.compile(r"crash\.\w+|plain\.\w+|ending\..*|closing\..*")


def lines_of(record, voice=None):
    return [line for passage in narrate.story_of(record, voice).passages for line in passage.lines]


def is_a_smash(told):
    return "smash" in told.pool or "smashing" in told.line.needs


@settings(max_examples=250)
@given(scenarios(), SEEDS, VOICES)
def test_every_crash_exit_wound_and_ending_is_told_and_so_is_the_first_fruit_stand(
    scenario, seed, voice
):
    record = narrate.run(scenario, seed)
    passages = narrate.story_of(record, voice).passages
    fruit = next((e for e in record.events if getattr(e, "thing", "") == "fruit stand"), None)
    for event in record.events:
        lines = passages[event.exchange].lines
        actor = getattr(event, "actor", None)
        about = [line for line in lines if actor in line.about]
        pools = [line.pool for line in about]
        shot = [line.pool for line in lines if line.other == actor]
        hurt = {"crash.wound", "plain.wound", "plain.out"}.intersection(pools)
        hurt |= {pool for pool in shot if pool.endswith((".wound", ".down"))}
        if isinstance(event, ev.Crash) or (isinstance(event, ev.Out) and event.how == "lost"):
            assert any(map(EXITS.fullmatch, pools)), event
        elif (
            isinstance(event, ev.Out)
            or getattr(event, "to", getattr(event, "track", "")) == "person"
        ):
            assert hurt, event
        elif event is fruit:
            assert any(map(is_a_smash, about)), event
    assert passages[-1].lines[-2].pool.startswith("ending.")
    assert passages[-1].lines[-1].pool == f"closing.{record.outcome}"


@settings(max_examples=250)
@given(scenarios(), SEEDS, VOICES)
def test_no_line_is_untrue_or_told_twice_and_nobody_who_is_out_goes_on(scenario, seed, voice):
    record = narrate.run(scenario, seed)
    driver_of = {member.id: member.rides_with or member.id for member in record.cast}
    has = {m.id: {body_of(m.vehicle), *PARTS[body_of(m.vehicle)]} for m in record.cast if m.vehicle}
    sky = {"day", "dusk", "night", "clear", "rain", "fog", "snow", "wind", "heat"}
    now, out, told = {record.scenario.time, record.scenario.weather}, set(), set()
    for id, pool, about, other, line, _ in lines_of(record, voice):
        assert id not in told or pool.startswith("plain.")
        told.add(id)
        assert sky.intersection(line.needs) <= now and not now.intersection(line.unless)
        assert len(about) < 2 or pool == "opening.pack" or {"group", "or-group"} & set(line.needs)
        assert AFTERWARDS.fullmatch(pool) or not out.intersection(map(driver_of.get, about)), id
        for tag in {*line.needs, *line.loses}:
            name = tag.removeprefix("other-")
            for person in about if name == tag else [other]:
                if name in ALL_PARTS | {"car", "bike"}:
                    assert name in has[driver_of[person]], id
                if tag in line.loses:
                    has[driver_of[person]].remove(name)
        if EXITS.fullmatch(pool):
            out.update(person for person in about if driver_of[person] == person)


def test_one_line_in_five_at_most_is_a_joke_and_none_when_straight():
    jokes = 0
    for seed in range(20):
        record = narrate.run(NATASHA, seed)
        lines = lines_of(record)
        jokes += (here := sum(told.line.joke for told in lines))
        assert 5 * here <= len(lines)
        assert not any(told.line.joke for told in lines_of(record, narrate.Voice(tone="straight")))
    assert jokes > 20


@pytest.mark.parametrize("rules", ["road-rage", "fate"])
def test_what_is_said_of_a_gap_agrees_with_the_dice(rules):
    checked = set()
    for seed in range(80):
        record = narrate.run(replace(NATASHA, rules=rules), seed)
        ranges = {member.id: "close" for member in record.cast}
        for events, passage in zip(
            record.exchanges, narrate.story_of(record).passages[1:], strict=True
        ):
            grounds = [event for event in events if isinstance(event, ev.Ground)]
            held = {*ranges.items(), *((g.actor, g.range) for g in grounds)}
            moves = {(g.actor, g.change) for g in grounds}
            # To leave the route and come back alongside is told as a gain.
            moves |= {(g.actor, "gained") for g in grounds if g.range == "alongside"}
            for line in passage.lines:
                if line.pool.endswith((".gained", ".lost", ".held")):
                    assert {(id, line.pool.split(".")[1]) for id in line.about} <= moves
                elif line.pool in ("emerge", "gap.returned"):
                    assert {(line.about[0], reach) for reach in NEAR} & held
                elif line.pool == "near-miss":
                    assert (line.about[0], "gained") in moves
                checked.add(line.pool)
            ranges |= {g.actor: g.range for g in grounds}
    assert checked >= {"gap.gained", "gap.lost", "rejoin.gained", "emerge", "near-miss"}


def opening(text, quarry="she", pursuer="he", **voice):
    written = {
        "quarry": {"name": "Ada Quill", "pronouns": quarry},
        "pursuers": [{"name": "Bram", "pronouns": pursuer}],
        "lines": {"opening.stakes": [text]},
    }
    record = narrate.run(convert(written, narrate.Scenario, "test"), 1)
    return lines_of(record, narrate.Voice(**voice))[0].text


LINE = "{driver sees} what {other has} done and {+grips} {his} keys. {he is} late, and it {shows}."


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (
            {},
            "Ada Quill sees what Bram has done and grips her keys. She is late, and it shows.",
        ),
        (
            {"quarry": "they"},
            "Ada Quill sees what Bram has done and grips their keys. Ada is late, and it shows.",
        ),
        (
            {"pov": "second"},
            "You see what Bram has done and grip your keys. You are late, and it shows.",
        ),
        (
            {"pov": "first"},
            "I see what Bram has done and grip my keys. I am late, and it shows.",
        ),
        (
            {"pov": "first", "tense": "past"},
            "I saw what Bram had done and gripped my keys. I was late, and it showed.",
        ),
        (
            {"pov": "first", "viewpoint": "pursuer-1"},
            "Ada Quill sees what I have done and grips her keys. She is late, and it shows.",
        ),
    ],
)
def test_one_line_serves_every_voice(options, expected):
    assert opening(LINE, **options) == expected


def test_a_shared_pronoun_gives_way_to_short_names():
    text = "{driver passes} {other}. {other follows} {driver}."
    assert opening(text) == "Ada Quill passes Bram. He follows her."
    assert opening(text, pursuer="she") == "Ada Quill passes Bram. Bram follows Ada."


def test_a_lone_they_is_used_only_where_it_cannot_be_read_as_two_people():
    assert (
        opening("{driver runs}. {he is} late.", quarry="they") == "Ada Quill runs. They are late."
    )


def test_a_name_comes_back_after_a_bystander():
    text = "{driver swerves}. A carver {jumps} clear, and {he drives} on."
    assert opening(text) == "Ada Quill swerves. A carver jumps clear, and Ada drives on."


@pytest.mark.parametrize(
    ("aside", "expected"),
    [
        ("before {other does}, and never {+guesses}", "before you do, and never guesses"),
        ("wherever {other looks}, and {+finds}", "wherever you look, and finds"),
        ("the way {other does}, and {+finds}", "the way you do, and finds"),
    ],
)
def test_a_verb_agrees_with_its_own_subject_across_an_aside(aside, expected):
    told = opening(f"{{driver turns}} {aside} it.", pov="second", viewpoint="pursuer-1")
    assert told == f"Ada Quill turns {expected} it."


def test_a_bystander_who_only_stands_by_takes_nobodys_pronoun():
    text = "{driver refuses} a doctor until {he has} finished."
    assert opening(text) == "Ada Quill refuses a doctor until she has finished."


def test_the_tally_counts_every_smash_that_was_told():
    numbers = {"a": 1, "an": 1, "two": 2, "three": 3, "four": 4, "five": 5}
    for seed in range(40):
        record = narrate.run(NATASHA, seed)
        items = dict(narrate.story_of(record).tally).get("Smashed", "").split("; ")
        counted = sum(numbers[item.split()[0]] for item in items if item)
        assert counted == sum(map(is_a_smash, lines_of(record)))


@pytest.mark.parametrize("setting", LIBRARY.setting_ids)
def test_the_opening_tells_both_the_dark_and_the_weather(setting):
    skies = LIBRARY.location(setting).setting
    for seed, (time, weather) in enumerate(product(skies.times, skies.weathers)):
        scenario = replace(narrate.invent(seed, setting), time=time, weather=weather)
        lines = narrate.story_of(narrate.run(scenario, seed)).passages[0].lines
        told = {tag for told in lines for tag in told.line.needs}
        assert told >= {time, weather} - {"day", "clear"}


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("{other waits}. {driver backs} up until {he stops}.", "would be the other"),
        ("{driver sees} {other}, and both of them {stop}.", "one of them is I or you"),
    ],
)
def test_check_catches_a_pronoun_that_would_mean_the_wrong_people(cli, tmp_path, line, advice):
    (tmp_path / "own.toml").write_text(f'[lines]\n"opening.stakes" = ["{line}"]\n')
    assert advice in cli("check", tmp_path / "own.toml", status=2).stderr


def test_a_possessive_is_not_hung_on_a_color_when_another_line_will_do():
    written = {
        "setting": "rooftops",
        "pursuers": [{"role": "guard", "count": 2, "skill": 14}],
        "lines": {"closing.caught": ["{Other's} hand {falls} on {driver}.", "{Other wins}."]},
    }
    scenario = convert(written, narrate.Scenario, "test")
    records = (narrate.run(scenario, seed) for seed in range(20))
    closings = [lines_of(record)[-1].text for record in records if record.outcome == "caught"]
    assert len(closings) > 5 and all(text.endswith(" wins.") for text in closings)


def test_a_pronoun_may_come_before_its_own_subject():
    assert opening("Ducking {his} head, {driver runs}.") == "Ducking her head, Ada Quill runs."


def test_identical_cars_are_told_apart_by_their_drivers():
    assert opening("{vehicle bumps} {other-vehicle}.") == "Ada Quill's sedan bumps Bram's sedan."


def test_a_reworded_exchange_leaves_the_earlier_ones_alone():
    record = narrate.run(narrate.load_scenario("worked-example"), 3)
    before, after = (
        narrate.story_of(record, narrate.Voice(reworded=n)).passages for n in ((), (2,))
    )
    assert before[:2] == after[:2]
    assert before[2].paragraphs != after[2].paragraphs
