"""Solo play, from a pipe."""

import json
import random
import re
from pathlib import Path

import pytest

import narrate
from narrate.content.files import convert
from narrate.engine import events as ev

GAMES = [
    ("natasha",),
    ("natasha", "--as", "Sammy"),
    ("bill-of-lading",),
    ("hungry-ghosts", "--by-the-book"),
    ("over-the-tiles", "--as", "Kasim"),
    ("natasha", "--rules", "fate", "--as", "rider in red"),
]
PROMPT = re.compile(r"(?m)^(?:1-(\d+)|Roll (.*)|(Journal:)).* > $")


def saved(name="game.json"):
    return narrate.load_record(name)


def answer_for(screen, chance):
    """Something that the last prompt will take, or None at the end of the game."""
    choices, dice, _ = PROMPT.findall(screen)[-1]
    if dice:
        example = dice.rpartition("like ")[2].split(" >")[0].split()
        faces = "+0-" if "Fudge" in dice else "123456"
        return " ".join(chance.choice(faces) for _ in example)
    return str(chance.randint(1, int(choices))) if choices else None


@pytest.mark.parametrize("dice", ["auto", "manual"])
@pytest.mark.parametrize("seed", range(12))
def test_a_game_stopped_at_every_prompt_ends_as_one_played_straight_through(cli, seed, dice):
    options = (*GAMES[seed % len(GAMES)], "--seed", seed, "--dice", dice)
    chance, answers, pending = random.Random(seed), [], []
    screen = cli("play", *options, "--save", "game.json", typed="").stdout
    while (answer := answer_for(screen, chance)) is not None:
        before, pending = saved(), [*pending, answer]
        screen = cli("play", "--resume", "game.json", typed="\n".join([*pending, ""])).stdout
        if saved() == before:  # Only an inner menu was opened.
            continue
        if not saved().end and chance.random() < 0.25:
            screen = cli("play", "--resume", typed="undo\n").stdout
            assert saved() == before
        else:
            answers += pending
        pending = []
    cli("play", *options, "--save", "straight.json", typed="\n".join([*answers, ""]))
    assert saved().end and saved() == saved("straight.json")


def test_the_game_is_on_disk_at_each_prompt(cli, monkeypatch):
    from narrate.cli.screen import Screen

    on_disk = []
    monkeypatch.setattr(Screen, "prompt", lambda *_: on_disk.append(saved()))
    cli("play", "natasha", "--seed", 1, "--save", "game.json", typed="1\n1\n")
    chosen = [sum(getattr(e, "chooser", "") == "player" for e in r.events) for r in on_disk]
    assert chosen == [0, 1, 2]


def test_undo_gives_luck_back_and_the_same_choice_gets_the_same_dice(cli):
    start = ("play", "natasha", "--seed", 2, "--force", "--save", "game.json")
    cli(*start, typed="1\n2\n")
    spent = saved()
    assert any(isinstance(e, ev.Luck) and e.actor == "quarry" for e in spent.events)
    cli(*start, typed="1\n2\nundo\n")
    assert not any(isinstance(e, ev.Luck) for e in saved().events)
    cli(*start, typed="1\n2\nundo\n2\n")
    assert saved() == spent


def test_the_journal_holds_the_words_that_were_read(cli):
    typed = "note Rain again.\n1\nundo\nown leap the *gate*\n9\nauto\n"
    screen = cli(
        "play", "natasha", "--seed", 3, "--save", "game.json", "-o", "j.md", typed=typed
    ).stdout
    paragraphs = narrate.story_of(saved()).paragraphs
    assert all(paragraph in screen for paragraph in paragraphs)
    assert "leap the *gate*" in " ".join(paragraphs)
    journal = Path("j.md").read_text(encoding="utf-8")
    assert journal == cli("tell", "game.json", "--format", "markdown").stdout
    assert "> **Note:** Rain again." in journal


def test_a_save_keeps_its_words_when_the_library_changes(cli):
    cli("play", "natasha", "--seed", 3, "--save", "game.json", typed="1\n1\n")
    stored = json.loads(Path("game.json").read_bytes())
    stored["told"][0] = ["Words from an older library."]
    Path("game.json").write_text(json.dumps(stored))
    assert "Words from an older library." in cli("tell", "game.json").stdout
    assert "(The chase is not over)" in cli("tell", "game.json").stdout
    assert "Words from an older library." in cli("play", "--resume", typed="auto\n").stdout


def test_the_stunt_is_told_with_the_set_up_that_it_was_chosen_by(cli):
    for seed in range(6):
        options = (
            "natasha",
            "--seed",
            seed,
            "--tone",
            "straight",
            "--force",
            "--save",
            "game.json",
        )
        screen = cli("play", *options, typed="2\nauto\n").stdout
        offered = re.search(r"(?m)^2\. .*\n   (.*) \(difficulty", screen)[1]
        assert offered in saved().told[1][0] or "Natasha" in offered


def test_the_journal_can_be_added_to_a_note(cli):
    note = Path("campaign.md")
    note.write_bytes(b"# Campaign\r\nSo far")
    cli("play", "natasha", "-o", note, typed="auto\n", status=2)
    cli("play", "natasha", "-o", note, "--append", typed="auto\n")
    cli("play", "payday", typed="auto\ncampaign.md\nn\ncampaign.md\ny\n")
    text = note.read_bytes()
    assert text.startswith(b"# Campaign\r\nSo far\r\n\r\n## Out of the Mountain\r\n")
    assert text.count(b"## Payday") == 1 and b"outcome:" not in text


@pytest.mark.parametrize("rules", ["road-rage", "fate"])
def test_the_end_gives_keys_that_start_the_next_chase(cli, rules):
    for seed in range(6):
        screen = cli("play", "natasha", "--rules", rules, "--seed", seed, typed="auto\n").stdout
        keys = dict(re.findall(r"(?m)^  (\w+) = (\d+)$", screen))
        assert keys.keys() == {"wounds", "damage", "luck"}
        scenario = convert({"quarry": keys | {"vehicle": "sports car"}}, narrate.Scenario, "next")
        assert narrate.run(scenario, 1).cast[0].damage == int(keys["damage"])


def test_nonsense_asks_again_and_loses_nothing(cli):
    start = ("play", "natasha", "--seed", 2, "--dice", "manual", "--force", "--save", "game.json")
    cli(*start, typed="1\n1\n6 6\n6 2\n3\n")
    clean = saved()
    junk = f"\nx\n0\n99\n-1\n²\n{'1' * 9000}\nhint\nhelp\nundo now\n"
    screen = cli(*start, typed=f"{junk}1\n{junk}1\n7 1\n1 2 3\n6 6\n{junk}6,2\n0\n3\n").stdout
    assert saved() == clean and "The AI would pick" in screen
    roll = next(e for e in clean.events if isinstance(e, ev.Roll) and e.actor == "quarry")
    assert (roll.dice, roll.boxcars) == (7, True)


def test_every_roll_of_the_players_vehicle_is_asked_for(cli):
    typed = "1\n+ 0 - +\n" * 200
    cli(
        "play",
        "the-last-train",
        "--seed",
        1,
        "--dice",
        "manual",
        "--save",
        "game.json",
        typed=typed,
    )
    rolls = [
        e for e in saved().events if isinstance(e, ev.Roll) and e.actor in ("quarry", "passenger-1")
    ]
    assert {roll.actor for roll in rolls} == {"quarry", "passenger-1"}
    assert {roll.faces for roll in rolls} == {(1, 0, -1, 1)}


def test_a_save_that_cannot_be_written_is_reported_and_can_go_elsewhere(cli):
    start = ("play", "natasha", "--seed", 1, "--save", "nowhere/game.json")
    screen = cli(*start, typed="1\nsave game.json\nquit\n").stdout
    assert screen.index("NOT SAVED") < screen.index("Which way?")
    assert any(getattr(event, "chooser", "") == "player" for event in saved().events)
    cli(*start, typed="quit\nlast.json\n")
    assert saved("last.json").player
    assert "not saved" in cli(*start, typed="", status=2).stderr


def test_a_damaged_save_is_refused_and_left_as_it_was(cli):
    cli("play", "natasha", "--save", "game.json", typed="1\n")
    damaged = Path("game.json").read_bytes()[:-200]
    Path("game.json").write_bytes(damaged)
    for arguments in (("--resume",), ("--resume", "game.json")):
        assert "game.json: is damaged" in cli("play", *arguments, status=2).stderr
    assert Path("game.json").read_bytes() == damaged


def test_resume_takes_up_the_latest_unfinished_chase(cli):
    assert "no unfinished chase" in cli("play", "--resume", status=2).stderr
    assert "narrate play --resume" in cli("play", "payday", typed="").stdout
    cli("play", "natasha", typed="auto\n")
    assert "Payday" in cli("play", "--resume", typed="quit\n").stdout


def test_ctrl_c_says_how_to_resume(cli, monkeypatch):
    from narrate.cli.screen import Screen

    def interrupt(screen):
        raise KeyboardInterrupt

    monkeypatch.setattr(Screen, "answered", interrupt)
    assert (
        "narrate play --resume game.json" in cli("play", "--save", "game.json", typed="1\n").stdout
    )
    assert not saved().end
