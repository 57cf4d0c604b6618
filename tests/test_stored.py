"""Files in format 1 must always open. Never regenerate the fixtures: add new ones beside them."""

import json
from pathlib import Path

import pytest

import narrate

STORED = Path(__file__).parent / "fixtures" / "format-1"
RECORDS = sorted(STORED.glob("*.json"))


def altered(change, source="road-rage.json"):
    stored = json.loads((STORED / source).read_bytes())
    change(stored)
    Path("chase.json").write_text(json.dumps(stored))
    return "chase.json"


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.name)
def test_records_and_saves_open_whole_and_tell(cli, path):
    assert json.loads(cli("tell", path, "--format", "json").stdout) == json.loads(path.read_bytes())
    assert "Exchange 1:" in cli("tell", path, "--explain").stdout


def test_a_save_is_taken_up_where_it_stopped(cli):
    before = narrate.load_record(STORED / "save.json")
    cli("play", "--resume", STORED / "save.json", "--save", "game.json", typed="auto\n")
    after = narrate.load_record("game.json")
    assert after.end and after.told[: len(before.told)] == before.told
    assert after.exchanges[: len(before.exchanges)] == before.exchanges


def test_a_scenario_and_its_pack_still_run(cli):
    cli("check", STORED / "scenario.toml", STORED / "pack")
    assert "Mara" in cli("run", STORED / "scenario.toml").stdout
    assert "the midway" in cli("run", "--pack", STORED / "pack", "--setting", "fairground").stdout


def test_a_record_tells_after_its_stunts_are_renamed(cli):
    text = (STORED / "road-rage.json").read_text(encoding="utf-8")
    stored = json.loads(text)
    for id in [*stored["stunts"], *stored["attacks"]]:
        text = text.replace(f'"{id}"', f'"old-{id}"')
    Path("chase.json").write_text(text, encoding="utf-8")
    lines = [
        line
        for p in narrate.story_of(narrate.load_record("chase.json")).passages
        for line in p.lines
    ]
    assert {"stunt.setup", f"closing.{stored['events'][-1]['outcome']}"} <= {
        line.pool for line in lines
    }


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda r: r.update(format=2), "Upgrade narrate"),
        (lambda r: r.pop("format"), "not a chase record"),
        (lambda r: r.pop("cast"), "cast: is missing"),
        (lambda r: r["events"].pop(0), "events[1]: it is out of order"),
        (lambda r: r["events"][-2].update(actor="nobody"), '"nobody" is not in the record'),
        (lambda r: r["events"][3].update(type="dance"), "events[4]"),
        (lambda r: r["stunts"].clear(), "not in the record"),
    ],
)
def test_an_invalid_record_is_refused(cli, change, message):
    assert message in cli("tell", altered(change), status=2).stderr


def test_a_record_whose_own_lines_no_longer_work_is_told_without_them(cli):
    broken = {"lines": {"opening.stakes": ["#gone# {driver"]}, "words": {"road": ["#road#"]}}
    assert "Lena" in cli("tell", altered(lambda record: record["scenario"].update(broken))).stdout


def test_a_truncated_record_is_refused(cli):
    Path("chase.json").write_bytes((STORED / "fate.json").read_bytes()[:5000])
    assert "chase.json: is damaged" in cli("tell", "chase.json", status=2).stderr
