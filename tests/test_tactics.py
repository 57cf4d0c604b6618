"""The AI: its chances are right, it cannot see ahead, and its temperaments differ."""

import json
from collections import Counter, defaultdict
from math import sqrt

import icepool
import pytest
from msgspec.structs import replace
from rig import P, Q, Rig
from test_dice import FUDGE, SWING

import narrate
from narrate.api import play_out
from narrate.content.scenario import Character, Driver, bundled_scenarios
from narrate.content.setup import prepare
from narrate.engine import events as ev
from narrate.tactics import ai

NATASHA = narrate.load_scenario("natasha")


class Watching(Rig):
    def choose(self, table, decision):
        weighed = zip(decision.options, ai.appraise(table, decision), strict=True)
        self.weighed |= {(decision.driver.id, option.kind): odds for option, odds in weighed}
        return super().choose(table, decision)

    def play(self, **keys):
        self.weighed = {}
        return super().play(**keys).weighed


def probability(test, *dice):
    return pytest.approx(float(icepool.map(test, *dice, star=False).probability(True)), abs=2e-5)


@pytest.mark.parametrize(
    ("skill", "difficulty", "damage"), [(9, 12, 0), (11, 9, 6), (6, 14, 3), (15, 7, 10)]
)
def test_road_rage_chances_agree_with_icepool(skill, difficulty, damage):
    pursuer = {"name": None, "skill": skill, "damage": damage, "luck": 1}
    weighed = Watching("road-rage", None, [pursuer], True, {"difficulty": difficulty}).play()
    own, theirs, boxcars = (
        (SWING + skill).clip(-25, 45),
        (SWING + 11).clip(-25, 45),
        icepool.coin(1, 36),
    )

    def crashes(result, measure, dramatic):
        shortfall = max(1, min(measure, difficulty) - result)
        return result < difficulty and (dramatic or result < 0 or damage + shortfall >= 11)

    follow = weighed[P, "follow"]
    assert follow.success == probability(lambda result: result >= difficulty, own)
    assert follow.ground == probability(lambda a, b: a > b + difficulty - 7, own, theirs)
    assert follow.crash == probability(crashes, own, theirs, boxcars)
    assert weighed[P, "cut-off"].crash == probability(crashes, own, difficulty, boxcars)
    assert weighed[Q, "stunt"].ground == probability(
        lambda a, b: a < b + difficulty - 7, own, theirs
    )
    lucky = weighed[P, "spend-luck"].success
    assert lucky == probability(lambda result: result >= difficulty, own + icepool.d6)


@pytest.mark.parametrize("edge", [-2, 0, 3])
def test_fate_chances_agree_with_icepool(edge):
    weighed = Watching("fate", None, [{"skill": 11 + 2 * edge}, {}], True).play()
    lead = FUDGE - FUDGE + edge
    assert weighed[P, "follow"].success == probability(lambda n: n > 0, lead)
    assert weighed[P, "follow"].crash == probability(lambda n: n <= -7, lead)
    assert weighed[P, "cut-off"].crash == probability(lambda n: n <= -5, lead)
    quarry, dice = weighed[Q, "stunt"], (FUDGE, FUDGE + edge, FUDGE)
    assert quarry.success == probability(lambda q, a, b: q > max(a, b), *dice)
    assert quarry.crash == probability(lambda q, a, b: max(a, b) - q >= 7, *dice)


def promised_and_delivered(events):
    """Each chance shown to a pursuer who picks a stunt, and whether it then came true."""
    for index, choice in enumerate(events):
        if isinstance(choice, ev.Choice) and choice.picked.kind in ("follow", "cut-off"):
            odds, own = choice.prospects[choice.options.index(choice.picked)], defaultdict(list)
            for event in events[index:]:
                if isinstance(event, ev.Phase | ev.Begin):
                    break
                if getattr(event, "actor", None) == choice.actor:
                    own[type(event)].append(event)
            roll, margin = own[ev.Roll][0], own[ev.Contest][0].margin
            if roll.difficulty is None:
                yield "win", odds.success, margin > 0
                yield "out", odds.crash, bool(own[ev.Crash] or own[ev.Out])
            else:
                yield "success", odds.success, roll.result >= roll.difficulty
                yield "gain", odds.ground, margin > 0
                yield "crash", odds.crash, bool(own[ev.Crash])
                yield "close call", odds.close_call or 0, bool(own[ev.CloseCall])


@pytest.mark.parametrize("rules", ["road-rage", "fate"])
def test_chances_agree_with_simulated_frequencies(rules):
    pursuers = (Driver(name="Bram", luck=0, temperament="erratic"), Driver(count=2, vehicle="jeep"))
    setup = prepare(
        narrate.Scenario(rules=rules, quarry=Driver(name="Ada", luck=0), pursuers=pursuers)
    )
    expected, happened, variance = Counter(), Counter(), Counter()
    for seed in range(700):
        for name, chance, did in promised_and_delivered(play_out(setup, str(seed)).events):
            expected[name] += chance
            happened[name] += did
            variance[name] += chance * (1 - chance)
    assert len(expected) >= 2
    for name in expected:
        assert happened[name] > 20
        assert abs(happened[name] - expected[name]) < 3.5 * sqrt(variance[name]), name


def test_prospects_do_not_depend_on_the_coming_dice():
    def first_sight(seed):
        rig = Watching("road-rage", extras=True)
        rig.table.seed, rig.table.hand = seed, None
        return rig.play()

    assert first_sight("one") == first_sight("another")


def with_temperament(scenario, temperament):
    pursuers = tuple(replace(driver, temperament=temperament) for driver in scenario.pursuers)
    return replace(scenario, pursuers=pursuers)


@pytest.mark.parametrize("rules", ["road-rage", "fate"])
def test_cunning_pursuers_catch_most(rules):
    scenario = replace(NATASHA, rules=rules)
    cunning, dogged, erratic = (
        narrate.odds(with_temperament(scenario, name), 500).caught
        for name in ("cunning", "dogged", "erratic")
    )
    assert cunning > max(dogged, erratic) + 0.07


def test_the_reckless_crash_more_than_the_cautious():
    reckless, cautious = (
        sum(
            driver.crashed
            for driver in narrate.odds(with_temperament(NATASHA, name), 300).drivers[1:]
        )
        for name in ("reckless", "cautious")
    )
    assert reckless > 1.5 * cautious


def test_the_dogged_always_follow():
    events = [
        e
        for seed in range(20)
        for e in narrate.run(with_temperament(NATASHA, "dogged"), seed).events
    ]
    assert {event.maneuver for event in events if isinstance(event, ev.Maneuver)} == {"follow"}


@pytest.mark.parametrize(
    ("rules", "kinds"),
    [
        ("road-rage", "follow cut-off hang-back ram break-away"),
        ("fate", "follow cut-off flat-out defensive"),
    ],
)
def test_every_option_is_best_somewhere_and_none_everywhere(rules, kinds):
    best, passed_over = set(), set()
    for skill, name in enumerate(bundled_scenarios(), 5):
        scenario = narrate.load_scenario(name)
        if scenario.script or not scenario.quarry.vehicle:
            continue
        navigator = Character(skill=skill, guns=22 - skill)
        armed = replace(scenario.quarry, guns=12, passengers=(navigator,))
        setup = prepare(replace(scenario, rules=rules, quarry=armed))
        for choice in (e for seed in range(25) for e in play_out(setup, str(seed)).events):
            if isinstance(choice, ev.Choice) and choice.chooser == "cunning":
                best.add(choice.picked.kind)
                passed_over |= {option.kind for option in choice.options} - {choice.picked.kind}
    shared = "keep-luck spend-luck help no-help fire-at-vehicle fire-at-person"
    assert set(f"{kinds} {shared}".split()) <= best & passed_over


@pytest.mark.parametrize(("level", "rate"), [("easy", 0.25), ("even", 0.5), ("hard", 0.75)])
@pytest.mark.parametrize("rules", ["road-rage", "fate"])
def test_opposition_matches_the_quarry(cli, rules, level, rate):
    options = ("--quarry", "Mara, 13, jeep", "--opposition", level, "--rules", rules, "--seed", 1)
    odds = json.loads(
        cli("odds", "natasha", *options, "--chases", 400, "--jobs", 1, "--format", "json").stdout
    )
    assert odds["caught"] == pytest.approx(rate, abs=0.12)
