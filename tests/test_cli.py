"""run, tell, odds and list, as a user calls them."""

import json
import re
from pathlib import Path

import pytest
import yaml
from processes import narrate_process, on_a_terminal

import narrate
from narrate.cli import COMMANDS
from narrate.content.scenario import bundled_scenarios


def record(cli, *arguments):
    return json.loads(cli("run", *arguments, "--format", "json").stdout)


def exchanges(stored):
    return stored["events"][-1]["exchange"]


@pytest.mark.parametrize("name", bundled_scenarios())
def test_every_bundled_scenario_tells_a_story(cli, name):
    told = cli("run", name, "--seed", 1).stdout
    assert told.startswith(narrate.load_scenario(name).title)
    assert len(told.split()) > 150


def test_a_run_names_its_seed_and_the_seed_repeats_it(cli):
    first = cli("run")
    seed = re.fullmatch(r"seed: (\S+)\n", first.stderr)[1]
    assert cli("run", "--seed", seed).stdout == first.stdout


@pytest.mark.parametrize("arguments", [(), ("natasha", "--explain"), ("payday", "--rules", "fate")])
def test_the_same_seed_gives_the_same_bytes_under_any_hash_seed(arguments):
    runs = (
        narrate_process("run", *arguments, "--seed", "é 1", env={"PYTHONHASHSEED": n})
        for n in "123"
    )
    (told,) = {run.stdout for run in runs}
    assert len(told) > 1000


def test_tell_gives_the_words_of_the_run_and_wording_changes_only_those(cli):
    options = ("natasha", "--seed", 5, "--tense", "past", "--pov", "first", "--as", "Sammy")
    cli("run", *options, "-o", "chase.json")
    told = cli("run", *options).stdout
    assert cli("tell", "chase.json").stdout == told
    assert cli("tell", "chase.json", "--wording", "b").stdout != told
    reworded = json.loads(cli("tell", "chase.json", "--wording", "b", "--format", "json").stdout)
    assert reworded["events"] == json.loads(Path("chase.json").read_bytes())["events"]
    assert "Sammy" not in re.sub(r'"[^"]*"', "", told.rpartition("\n\n")[0])


def test_the_python_api_gives_what_the_command_gives(cli):
    chase = narrate.run(narrate.load_scenario("natasha"), seed=7)
    assert (
        narrate.tell(chase, format="markdown")
        == cli("run", "natasha", "--seed", 7, "--format", "markdown").stdout
    )
    assert narrate.tell(narrate.run(narrate.invent(7), 7)) == cli("run", "--seed", 7).stdout


def test_markdown_opens_with_front_matter(cli):
    cli("run", "natasha", "--seed", "007", "-o", "chase.md")
    matter = yaml.safe_load(Path("chase.md").read_text(encoding="utf-8").split("---\n")[1])
    outcome = record(cli, "natasha", "--seed", "007")["events"][-1]["outcome"]
    expected = {
        "title": "Out of the Mountain",
        "seed": "007",
        "rules": "road-rage",
        "outcome": outcome,
    }
    assert matter == expected | {"version": narrate.__version__}


@pytest.mark.parametrize(("rules", "lines"), [("road-rage", 3), ("fate", 6)])
def test_html_with_explain_charts_each_pursuer(cli, rules, lines):
    page = cli("run", "natasha", "--rules", rules, "--format", "html", "--explain").stdout
    assert page.count("<polyline") == lines
    assert not re.search(r"src=|href=|url\(|@import", page)


def test_a_batch_is_the_same_at_any_job_count_and_each_chase_repeats(cli):
    for jobs in (1, 2):
        assert (
            narrate_process(
                "run", "--seed", "s", "--count", 24, "-o", jobs, "--jobs", jobs
            ).returncode
            == 0
        )
    one, two = ({p.name: p.read_bytes() for p in Path(folder).iterdir()} for folder in "12")
    assert one == two and len(one) == 24
    assert one["chase-07.txt"].decode() == cli("run", "--seed", "s/7").stdout


def test_odds_count_the_chases_that_run_would_play_at_any_job_count(cli):
    arguments = ("odds", "natasha", "--seed", "s", "--chases", 120, "--format", "json")
    odds = json.loads(cli(*arguments, "--jobs", 1).stdout)
    assert json.loads(narrate_process(*arguments, "--jobs", 2).stdout) == odds
    played = [narrate.run(narrate.load_scenario("natasha"), f"s/{n}") for n in range(1, 121)]
    assert odds["caught"] == sum(chase.outcome == "caught" for chase in played) / 120
    assert odds["lengths"]["5"] == sum(len(chase.exchanges) == 5 for chase in played) / 120
    assert 0.07 < odds["margin"] < 0.09
    for format in ("text", "markdown"):
        assert f"Caught {odds['caught']:.1%}" in cli(*arguments[:-1], format, "--jobs", 1).stdout


@pytest.mark.parametrize(
    ("ending", "length", "wanted"),
    [("caught", "long", range(10, 41)), ("escaped", "short", range(6))],
)
@pytest.mark.parametrize("scenario", [(), ("natasha",)])
def test_a_search_finds_a_fair_chase_that_its_seed_repeats(cli, scenario, ending, length, wanted):
    found = record(cli, *scenario, "--seed", 1, "--ending", ending, "--length", length)
    assert found["events"][-1]["outcome"] == ending and exchanges(found) in wanted
    assert record(cli, *scenario, "--seed", found["seed"]) == found


def test_a_search_says_when_nothing_turns_up(cli):
    hopeless = ("--quarry", "Ada, 30", "--pursuer", "5", "--by-the-book", "--rules", "fate")
    assert (
        "none of 1,000 fair chases"
        in cli("run", "natasha", *hopeless, "--ending", "caught", status=2).stderr
    )


def test_a_cast_from_the_command_line_and_a_character_file(cli):
    Path("jo.toml").write_text('name = "Jo Park"\npronouns = "they"\nvehicle = "jeep"\nluck = 3\n')
    options = (
        "--quarry",
        "Smith, Jr., he/him, Sports Car, 13",
        "--pursuer",
        "jo.toml",
        "--pursuer",
        "x2, van, Fair, dogged",
    )
    cast = record(cli, "natasha", *options)["cast"]
    assert [(m["name"], m["pronouns"], m["vehicle"]["name"], m["skill"]) for m in cast] == [
        ("Smith, Jr.", "he", "sports car", 13),
        ("Jo Park", "they", "jeep", 11),
        ("the driver in red", "they", "van", 9),
        ("the driver in black", "they", "van", 9),
    ]
    assert (cast[1]["luck"], cast[2]["temperament"]) == (3, "dogged")


def test_a_writer_can_make_the_chase_their_own(cli):
    Path("own.toml").write_text(
        'opening = "It began with #soup# and {regret}."\ninclude = ["through-the-woods"]\n'
        'avoid = ["hairpins"]\ntime = "night"\nweather = "fog"\n'
        '[places]\nforest = "Crow Wood"\n[endings]\ncaught = "The end."\nescaped = "The end."\n'
    )
    for seed in range(8):
        told, stored = (
            cli("run", "own.toml", "--seed", seed).stdout,
            record(cli, "own.toml", "--seed", seed),
        )
        assert "\n\nIt began with #soup# and {regret}. " in told and "\n\nThe end.\n" in told
        assert "Crow Wood" in told and "the pine forest" not in told
        assert "hairpins" not in stored["stunts"]
        assert any(
            e["type"] == "stunt" and e["stunt"] == "through-the-woods" for e in stored["events"]
        )


def test_a_scripted_stunt_can_be_in_your_own_words(cli):
    Path("own.toml").write_text(
        'rules = "fate"\n[quarry]\nname = "Ada"\n[[script]]\ndifficulty = 9\n'
        'describe = "jump the #1 [gate]"\nresults = [8, 1]\n'
    )
    assert "jump the #1 [gate]" in cli("run", "own.toml").stdout
    assert exchanges(record(cli, "own.toml")) == 1


def test_list_filters_stunts(cli):
    stunts = json.loads(
        cli(
            "list", "stunts", "--setting", "City", "--difficulty", "13-15", "--format", "json"
        ).stdout
    )
    assert {(s["setting"], s["difficulty"] >= 13) for s in stunts} == {("city", True)}
    assert stunts[0]["id"] in cli("list", "stunts", "--setting", "city").stdout
    everything = json.loads(cli("list", "stunts", "--format", "json").stdout)
    assert sum(stunt["setting"] is None for stunt in everything) >= 20


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_an_example(cli, command):
    assert f"narrate {command} " in cli(command, "--help").stdout.partition("Examples:")[2]


def test_version(cli):
    assert narrate.__version__ in cli("--version").stdout


def test_a_terminal_gets_color_and_wrapping_unless_told_not_to():
    colored = on_a_terminal("run", "natasha", "--seed", 1)
    assert "\x1b[1;31m" in colored
    plain = on_a_terminal("run", "natasha", "--seed", 1, env={"NO_COLOR": "1"})
    assert not re.search(r"\x1b\[[\d;]*3\dm", plain)
    assert max(map(len, re.sub(r"\x1b\[\d+m", "", plain).splitlines())) <= 88


def test_a_terminal_gets_a_progress_bar():
    assert "Writing chases" in on_a_terminal("run", "natasha", "--count", 30, "-o", "out")
