"""Our parsers and loaders, given nonsense: a result or a refusal, and never a traceback.

FUZZ=50 pytest tests/test_fuzz.py runs fifty times as many cases.
"""

import json
import os
import tomllib
from pathlib import Path

import pytest
import rtoml
from hypothesis import given, settings
from hypothesis import strategies as st

from narrate.content.library import TEMPLATES
from narrate.content.pools import POOLS

STORED = Path(__file__).parent / "fixtures" / "format-1"
fuzz = settings(max_examples=60 * int(os.environ.get("FUZZ", "1")))

WORDS = [
    *("quarry", "pursuer-1", "passenger-1", "sedan", "fate", "rooftops", "summit", "hairpins", ""),
    *("stunt", "roll", "out", "crash", "chase", "person", "down", "luck", "own/1/quarry", "~x/y"),
]
TEXT = st.text(st.characters(exclude_categories=["Cs"]), max_size=8)
VALUES = st.recursive(
    st.integers(-3, 61)
    | st.sampled_from([10**12, 0.5])
    | st.booleans()
    | st.sampled_from(WORDS)
    | TEXT,
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=2)
    ),
    max_leaves=3,
)
NOTATION = st.lists(
    st.sampled_from(
        [
            *(
                "{",
                "}",
                "#",
                "[",
                "]",
                "\\",
                " ",
                ". ",
                '"',
                "+",
                "{driver}",
                "{other's}",
                "{he is}",
            ),
            *(
                "{vehicle spins}",
                "{+goes}",
                "{itself}",
                "{his}",
                "{pack comes}",
                "{place}",
                "{zone}",
            ),
            *(
                "{pursuers}",
                "{other.name}",
                "{a-vehicle}",
                "{weapon}",
                "#road#",
                "#wall.a#",
                "{is}",
            ),
            *("{driver never looks}", "{it slides}", "{other-vehicle}", "{}", "{stakes}", "word"),
        ]
    ),
    min_size=1,
    max_size=5,
).map("".join)


def places_in(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places_in(value)


def mutated(data, draw):
    places = list(places_in(data))
    holder, key = places[draw(st.integers(0, 10**9)) * 7919 % len(places)]
    if draw(st.integers(0, 3)):
        holder[key] = draw(VALUES)
    else:
        del holder[key]
    return data


def accepted(result):
    assert result.exit_code in (0, 2)
    assert result.exit_code == 0 or "Error: " in result.stderr
    return result.exit_code == 0


@fuzz
@given(st.data())
def test_scenarios(cli, data):
    source = data.draw(
        st.sampled_from([TEMPLATES / "starters/scenario.toml", STORED / "scenario.toml"])
    )
    written = mutated(tomllib.loads(source.read_text(encoding="utf-8")), data.draw)
    Path("chase.toml").write_text(rtoml.dumps(written), encoding="utf-8")
    ran = accepted(cli("run", "chase.toml", "--explain", "--seed", 1, status=None))
    assert accepted(cli("check", "chase.toml", status=None)) or not ran or "script" in written


@fuzz
@given(st.data())
def test_packs(cli, data):
    source = TEMPLATES / "starters/pack/stunts/fairground/setting.toml"
    path = Path("pack/stunts/fair/setting.toml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        rtoml.dumps(mutated(tomllib.loads(source.read_text(encoding="utf-8")), data.draw)),
        encoding="utf-8",
    )
    if accepted(cli("check", "pack", status=None)):
        cli("run", "--pack", "pack", "--setting", "fair", "--seed", 1)
        cli("handout", "--pack", "pack", "--setting", "fair", "--seed", 1, "--chases", 1)


@fuzz
@given(st.data())
def test_records_and_saves(cli, data):
    name = data.draw(st.sampled_from(["road-rage.json", "fate.json", "save.json"]))
    Path("chase.json").write_text(
        json.dumps(mutated(json.loads((STORED / name).read_bytes()), data.draw))
    )
    accepted(cli("tell", "chase.json", "--explain", "--format", "html", status=None))
    accepted(cli("play", "--resume", "chase.json", typed="1\nundo\nauto\n", status=None))


@fuzz
@given(NOTATION, st.sampled_from(sorted(POOLS)), st.sampled_from(["mountain", "station"]))
def test_the_notation(cli, text, pool, setting):
    written = {
        "setting": setting,
        "lines": {pool: [text]},
        "pursuers": [{"count": 2}, {"name": "B", "guns": 12}],
    }
    Path("chase.toml").write_text(rtoml.dumps(written), encoding="utf-8")
    result = cli("run", "chase.toml", "--seed", 1, status=None)
    assert not accepted(result) or not set("{}#") & set(result.stdout)


@fuzz
@given(
    st.lists(
        st.sampled_from([*WORDS, "x3", "she/her", "12", "a=b", "luck=2", "gap=x", "Good"]) | TEXT,
        max_size=4,
    )
)
@pytest.mark.parametrize("option", ["--quarry", "--pursuer"])
def test_cast_options(cli, option, parts):
    accepted(cli("run", "natasha", f"{option}={','.join(parts)}", "--seed", 1, status=None))


@fuzz
@given(
    st.lists(
        st.sampled_from(
            [
                "1",
                "2",
                "4",
                "own",
                "own x",
                "9",
                "undo",
                "hint",
                "note",
                "story",
                "6 6",
                "3 1",
                "+-0+",
                "",
            ]
        )
        | TEXT,
        max_size=25,
    ),
    st.sampled_from(["natasha", "bill-of-lading"]),
    st.sampled_from(["auto", "manual"]),
)
def test_play_input(cli, lines, scenario, dice):
    # No line may be taken for a path: the journal prompt would write there.
    typed = "\n".join(lines).replace("/", "").replace("~", "").replace("\\", "")
    cli(
        "play", scenario, "--seed", 1, "--dice", dice, "--save", "game.json", "--force", typed=typed
    )
    cli("tell", "game.json")
