"""Users' own content: starting it, checking it, playing it, and doing without it."""

import json
import shutil
from pathlib import Path

import pytest

SETTING = Path("pack/stunts/fairground/setting.toml")
FAIR = ("--pack", "pack", "--setting", "fairground")


@pytest.fixture
def pack(cli):
    cli("new", "pack", "pack")


def edit(old, new):
    text = SETTING.read_text(encoding="utf-8")
    assert old in text
    SETTING.write_text(text.replace(old, new), encoding="utf-8")


def test_a_new_scenario_runs_as_it_is_with_its_own_gear_and_stunt(cli):
    cli("new", "scenario", "mine.toml")
    cli("check", "mine.toml")
    cast = json.loads(cli("run", "mine.toml", "--format", "json").stdout)["cast"]
    assert (cast[0]["vehicle"]["name"], cast[-1]["weapon"]["damage"]) == ("taxi", 9)
    assert "Under the Customs Barrier" in cli("handout", "mine.toml", "--chases", 5).stdout


def test_a_new_pack_can_be_checked_run_played_and_printed(cli, pack):
    assert "no problems" in cli("check", "pack").stdout
    assert "the midway" in cli("run", *FAIR, "--seed", 1).stdout
    assert "the Ghost Train" in cli("play", *FAIR, typed="auto\n").stdout
    assert "| 5–6 | Through the Ghost Train" in cli("handout", *FAIR, "--chases", 5).stdout
    assert "fairground" in cli("list", "settings", "--pack", "pack").stdout


def test_a_scenario_finds_its_packs_from_where_it_lies(cli, pack):
    Path("elsewhere").mkdir()
    Path("elsewhere/fair.toml").write_text('packs = ["../pack"]\nsetting = "fairground"')
    assert "the midway" in cli("run", "elsewhere/fair.toml").stdout


def test_a_pack_as_windows_saves_it_gives_the_same_chase(cli, pack):
    clean = cli("run", *FAIR, "--seed", 1).stdout
    edit('["heavy"]', '[" Heavy"]')
    edit('"opening.start"', "opening.start")
    edit("difficulty = 10", 'difficulty = "10"')
    SETTING.write_bytes(b"\xef\xbb\xbf" + SETTING.read_bytes().replace(b"\n", b"\r\n"))
    assert cli("run", *FAIR, "--seed", 1).stdout == clean


def test_a_record_and_a_save_outlive_their_pack(cli, pack):
    cli("run", *FAIR, "--seed", 1, "-o", "chase.json")
    cli("play", *FAIR, "--seed", 1, "--save", "game.json", typed="1\n")
    assert cli("tell", "chase.json").stdout == cli("run", *FAIR, "--seed", 1).stdout
    shutil.rmtree("pack")
    told = cli("tell", "chase.json", "--explain")
    assert "is gone" in told.stderr and len(told.stdout.split()) > 300
    assert "To start the next chase" in cli("play", "--resume", "game.json", typed="auto\n").stdout


def test_a_record_does_not_spell_out_the_home_folder(cli):
    cli("new", "pack", Path.home() / "pack")
    stored = cli("run", "--pack", Path.home() / "pack", "--format", "json").stdout
    assert json.loads(stored)["scenario"]["packs"] == ["~/pack"]


def test_check_reports_every_problem_at_once(cli, pack):
    faults = {
        (
            "hinders =",
            "hindres =",
        ): 'stunts[bumper-cars].hindres: unknown key "hindres". Did you mean "hinders"?',
        (
            '["following"]',
            '["following", "dammaged"]',
        ): 'success[2]: unknown tag "dammaged". Did you mean "damaged"?',
        (
            "{driver skates}",
            "{driver skates",
        ): "stunts[bumper-cars].success[1]: a brace has no partner",
        ("A steel rink", "A #metal# rink"): 'setup[1]: unknown symbol "metal"',
        ('"caramel"', '"#coating#"'): "#coating# leads back to itself",
        (', loses = ["mirror"]', ""): 'says "mirror". Add "mirror" to needs',
        ("{driver slips} by", "{driver} slips by"): "Put its verb with it: {driver slips}",
        ("without shaking an apple.", "and all is well."): '"is" would stay in the present tense',
        (
            ', needs = ["smashed"] },\n]\nfailure',
            " },\n]\nfailure",
        ): "before or after the fruit stand",
        ("{vehicle hits}", "{vehical hits}"): "names no role",
        (
            'name = "Through the Ghost Train"',
            'name = "Bumper Cars"',
        ): 'the id "bumper-cars" is already taken',
    }
    for old, new in faults:
        edit(old, new)
    report = cli("check", "pack", status=2).stderr
    assert [message for message in faults.values() if message not in report] == []
    assert all(str(SETTING) in line for line in report.splitlines())
    assert "unknown key" in cli("run", *FAIR, status=2).stderr


def test_advice_from_check_does_not_stop_a_run(cli, pack):
    edit(', loses = ["mirror"]', "")
    cli("check", "pack", status=2)
    cli("run", *FAIR)


def test_check_finds_a_zone_that_can_run_dry(cli, pack):
    edit("difficulty = 13", 'difficulty = 13\nzones = ["midwya"]')
    report = cli("check", "pack", status=2).stderr
    assert "setting.zones[midway]: can run dry" in report and 'Did you mean "midway"?' in report


@pytest.mark.parametrize(
    ("each", "levels", "message"), [(1, 30, "nest over 10 deep"), (30, 8, "can grow past 4,000")]
)
def test_a_grammar_past_its_limits_is_refused_unexpanded(cli, pack, each, levels, message):
    symbols = "".join(f'w{n} = ["{f"#w{n + 1}#" * each}"]\n' for n in range(levels))
    text = f'[words]\n{symbols}w{levels} = ["x"]\n[lines]\nresolve = ["#w0#"]'
    Path("pack/prose/bomb.toml").write_text(text)
    assert message in cli("run", *FAIR, status=2).stderr


def test_check_shows_a_stunt_in_each_voice(cli, pack):
    shown = cli("check", "pack", "--show", "bumper-cars").stdout
    for words in (
        "Ada skates",
        "You skate across",
        "I skated across the rink and touched nothing.",
    ):
        assert words in shown
