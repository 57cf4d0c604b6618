"""Bad input gets one clear message, odd input gets the clean result, and names stay names."""

import html
import json
import re
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt
from processes import on_a_terminal

CLEAN = """title = "T"
rules = "road-rage"
[quarry]
name = "Ada"
pronouns = "she"
skill = 11
vehicle = "sports car"
[[pursuers]]
skill = "Good"
count = 2
"""
NAMES = [
    *("Unit #9", "Max [Mad] Rock", "AC\\DC", "{driver}", "{{ 7*7 }}", "[/x]", ":car:", "<b>"),
    *("*Star* | Co.", "Smith, Jr.", "de la Cruz", "Zoë", "李小龍", "1. A &amp; B", "_x_ `y`"),
]


def write(text, name="chase.toml"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def refused(cli, *arguments):
    result = cli(*arguments, status=2)
    assert result.stdout == ""
    return result.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "vehicle =",
            "vehical =",
            'quarry.vehical: unknown key "vehical". Did you mean "vehicle"?',
        ),
        (
            "sports car",
            "sportscar",
            'quarry.vehicle: unknown vehicle "sportscar". Did you mean "sports car"?',
        ),
        ('title = "T"', 'setting = "rooftops"', "rules: Road Rage is for vehicles"),
        ('title = "T"', 'setting = "moutain"', 'Did you mean "mountain"?'),
        ('title = "T"', 'weather = "heat"', 'weather: "mountain" has no "heat"'),
        ('title = "T"', 'avoid = ["hairpin"]', 'Did you mean "hairpins"?'),
        ("skill = 11", "skill = 2", 'write the rung, as in "Good"'),
        ("skill = 11", "skill = 31", "quarry.skill: is outside 5 to 30"),
        ('"Good"', '"Goood"', 'pursuers[1].skill: unknown skill "Goood". Did you mean "good"?'),
        ('"she"', '"shee"', 'quarry.pronouns: unknown value "shee". Did you mean "she"?'),
        ("count = 2", "count = 41", "pursuers[1].count: should be a whole number from 1 to 40"),
        ("count = 2", "count = 30\n[[pursuers]]\ncount = 30", "pursuers: there are more than 40"),
        ("count = 2", 'name = "ada"', 'two people are called "ada"'),
        ("count = 2", "gap = 15", "pursuers[1].gap: should be 0, 10"),
        ("count = 2", "damage = 11", "a sedan crashes at 11"),
        (CLEAN, "\n", "is empty"),
        ('title = "T"', 'words = { road = ["#road#"] }', "#road# leads back to itself"),
        ("[[pursuers]]", "[pursuers]", "pursuers: should be a list"),
        ('"Ada"', "Ada", "line 4: not valid TOML"),
        ('"Ada"', "“Ada”", "straight quotes"),
        ('"Ada"', '"' + "a" * 121 + '"', "quarry.name: should be text in quotes, 1 to 120"),
        (
            "count = 2",
            "[[script]]\ndifficulty = 9\nresults = [9]",
            "script[1].results: has 1 results",
        ),
        (
            "count = 2",
            "gap = 0\n[[script]]\ndifficulty = 9\nresults = [9, 9]",
            "combat cannot be scripted",
        ),
        ('title = "T"', "title = " + "[" * 50 + "]" * 50, "nests more than"),
        ('title = "T"', "#" + "x" * 2_000_000, "over the limit of 2,000,000 bytes"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_scenario_gets_one_message_naming_file_field_and_fix(cli, old, new, message):
    (line,) = refused(cli, "run", write(CLEAN.replace(old, new))).splitlines()
    assert line.startswith("Error: chase.toml: ") and message in line


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("run", "nowhere.toml"), "nowhere.toml: no such file"),
        (("run", "natascha"), 'Did you mean "natasha"?'),
        (("rnu",), 'Did you mean "run"?'),
        (("run", "--setting", "rooftops", "--rules", "road-rage"), "Road Rage is for vehicles"),
        (("run", "worked-example", "--rules", "fate"), 'script: was rolled under "road-rage"'),
        (("run", "natasha", "--as", "Samy"), "Did you mean"),
        (("run", "--quarry", "Mara, motorcyle"), 'Did you mean "motorcycle"?'),
        (("run", "--count", 3), "-o DIR"),
        (("run", "--count", 10**6 + 1, "-o", "x"), "1000000"),
        (("odds", "--chases", 0), "--chases"),
        (("run", "--pack", "nowhere"), "nowhere: is not a pack"),
        (("tell", "nowhere.json"), "nowhere.json: cannot be read"),
        (("handout", "-o", "sheet.json"), "markdown or html"),
    ],
)
def test_faulty_options(cli, arguments, message):
    assert message in refused(cli, *arguments)


def test_a_file_that_is_not_utf8_is_refused_by_line(cli):
    assert "line 4: is not UTF-8" in refused(
        cli, "run", write(CLEAN.replace("Ada", "Zoë").encode("cp1252"))
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("title", "\ufefftitle"),
        ("\n", "\r\n"),
        ("sports car", "Sports Car"),
        ("sports car", "sports-car"),
        ('"she"', '"She/Her"'),
        ("11", '"11"'),
        ("2", '" 2"'),
        ('"Ada"', '"  Ada "  '),
        ("Good", "good"),
        ("road-rage", "Road Rage"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_chase(cli, old, new):
    clean = cli("run", write(CLEAN), "--seed", 1, "--format", "json").stdout
    assert (
        cli("run", write(CLEAN.replace(old, new)), "--seed", 1, "--format", "json").stdout == clean
    )


def everything_called(name):
    text = json.dumps(name, ensure_ascii=False)
    return write(
        f"title = {text}\nstakes = {text}\n[quarry]\nname = {text}\n[[pursuers]]\nname = 'Bram'\n"
        f"vehicle_name = {text}\n[[stunts]]\nname = {text}\nid = 'own'\ndifficulty = 9\n"
    )


def visible(page):
    return html.unescape(re.sub(r"(?s)<style>.*</style>|<[^>]*>", "", page))


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_names_in_every_format(cli, name):
    def output(command, format, *more):
        few = () if command == "run" else ("--chases", 5)
        return cli(
            command, everything_called(name), "--seed", 1, "--format", format, *few, *more
        ).stdout

    def rendered(markdown):
        return visible(MarkdownIt("commonmark").enable("table").render(markdown))

    times = output("run", "text").count(name)
    assert times > 5
    assert json.loads(output("run", "json"))["cast"][0]["name"] == name
    _, matter, body = output("run", "markdown").split("---\n", 2)
    assert yaml.safe_load(matter)["title"] == name
    assert rendered(body).count(name) == times
    assert visible(output("run", "html")).count(name) == times + 1
    assert (
        rendered(output("odds", "markdown")).count(name) == output("odds", "text").count(name) == 2
    )
    assert rendered(output("handout", "markdown")).count(name) >= 8
    assert visible(output("handout", "html")).count(name) >= 8
    played = cli(
        "play", "chase.toml", "--seed", 1, typed=f"note {name}\nown {name}\n9\nauto\n"
    ).stdout
    assert f"* {name}" in played and f"Note: {name}" in played and f" {name}" in played


def test_a_terminal_is_sent_names_as_typed_and_no_control_codes():
    name = "[bold]:car:\\u001b]0;x\\u0007\\u001b[2J\\u009b[/x]"
    write(f'title = "{name}"\n"\\u001b[2J" = 1')
    assert "\x1b[2J" not in on_a_terminal("run", "chase.toml")
    write(f'title = "{name}"\n[quarry]\nname = "{name}"')
    for command in ("run", "odds", "play"):
        shown = on_a_terminal(command, "chase.toml")
        assert "[bold]:car:]0;x[/x]" in shown
        assert not re.search("\x07|\x9b|\x1b]0|\x1b\\[2J", shown)


def test_a_title_never_steers_a_path(cli, tmp_path):
    write('title = "../../escape"')
    cli("run", "chase.toml", "--count", 2, "-o", "out")
    cli("play", "chase.toml", typed="quit\n")
    assert not any(
        "escape" in path.name for path in tmp_path.parent.rglob("*escape*") if path.is_file()
    )
    assert sorted(path.name for path in Path("out").iterdir()) == ["chase-1.txt", "chase-2.txt"]
