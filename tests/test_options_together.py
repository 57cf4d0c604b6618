"""Options and files that are each sound alone must also work together."""

from pathlib import Path

import pytest

import narrate


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize("driver", ["Bob, poor", "Bob, guns=terrible", "Bob, sorcery=poor"])
def test_a_prepared_scenario_with_low_rungs_can_be_prepared_again(cli, driver):
    cli("run", "natasha", "--quarry", driver, "--seed", 1, "--format", "json", "-o", "r.json")
    record = narrate.load_record("r.json")
    assert narrate.run(record.scenario, 1).cast == record.cast


def test_opposition_leaves_a_named_passenger_in_one_car(cli):
    write("s.toml", '[quarry]\nname = "Ada"\n[[pursuers]]\npassengers = [{name = "Boss"}]\n')
    cli("run", "s.toml", "--opposition", "hard", "--seed", 1, "--format", "json", "-o", "r.json")
    assert [member.name for member in narrate.load_record("r.json").cast].count("Boss") == 1


@pytest.mark.parametrize("option, name", [("--pack", "~nobodys"), ("--quarry", "~nobodys.toml")])
def test_a_tilde_that_is_nobodys_home_is_part_of_the_name(cli, option, name):
    result = cli("run", option, name, status=None)
    assert result.exit_code and name in result.output


def test_a_scenario_may_use_the_words_of_its_pack(cli):
    write("pack/prose/words.toml", '[words]\ndish = ["goulash"]\n')
    write("s.toml", '[quarry]\nname = "Ada"\n[words]\nsupper = ["cold #dish#"]\n')
    assert "dish" in cli("check", "s.toml", status=None).output
    assert "hairpin" in cli("check", "s.toml", "--pack", "pack", "--show", "hairpins").output


def test_a_scenario_leaves_the_stunts_of_the_default_setting_behind(cli):
    write("s.toml", 'include = ["through-the-woods"]\n[quarry]\nname = "Ada"\n')
    assert "Ada" in cli("run", "s.toml", "--setting", "city", "--seed", 1).output


def test_a_journal_is_never_a_file_called_dash(cli):
    assert "-o" in cli("play", "natasha", "-o", "-", status=2).output


@pytest.mark.parametrize(
    "field, arguments",
    [
        ("format", {"format": "md"}),
        ("pov", {"voice": narrate.Voice(pov="fourth")}),
        ("viewpoint", {"voice": narrate.Voice(pov="first", viewpoint="Nobody")}),
    ],
)
def test_tell_names_a_bad_argument(field, arguments):
    record = narrate.run(narrate.load_scenario("natasha"), 1)
    with pytest.raises(narrate.NarrateError, match=field):
        narrate.tell(record, **arguments)
