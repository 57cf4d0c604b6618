"""The dice, against icepool's independent arithmetic."""

from collections import Counter
from math import sqrt

import icepool
import pytest

import narrate
from narrate.content.setup import prepare
from narrate.engine.state import Actor
from narrate.engine.table import Table
from narrate.rules.fate import rolls as fate_rolls
from narrate.rules.road_rage import rolls
from narrate.tactics import fate_worth, road_rage_odds
from narrate.tactics.ai import AI

MORE = icepool.d6.explode(depth=12)
FUDGE = 4 @ icepool.Die([-1, 0, 1])


def _swing(plus, minus):
    if plus == minus == 6:
        return icepool.Reroll
    return (plus + MORE if plus == 6 else plus) - (minus + MORE if minus == 6 else minus)


SWING = icepool.map(_swing, icepool.d6, icepool.d6)


def chance(die, outcome):
    return float(die.probability(outcome))


def test_exact_odds_of_the_swing():
    for total in range(-30, 31):
        assert road_rage_odds.dice(False)[total] == pytest.approx(chance(SWING, total), abs=1e-7)
    assert road_rage_odds.boxcars() == pytest.approx(1 / 36)


def test_exact_odds_of_fudge_dice():
    assert fate_worth.dice() == pytest.approx({n: chance(FUDGE, n) for n in range(-4, 5)})


def road_rage_dice(table: Table, driver: Actor):
    return rolls.roll(table, driver, rolls.Check("stunt", 0, (), 0)).dice


def fate_dice(table: Table, driver: Actor):
    return fate_rolls.throw(table, driver, "stunt")[0]


@pytest.mark.parametrize(("throw", "exact"), [(road_rage_dice, SWING), (fate_dice, FUDGE)])
def test_seeded_dice_match_their_distribution(throw, exact):
    table, rolls_made = Table(prepare(narrate.Scenario()), "dice", AI()), 40_000
    counts = Counter(throw(table, table.state.quarry) for _ in range(rolls_made))
    for total in range(-14, 15):
        expected = chance(exact, total) * rolls_made
        assert abs(counts[total] - expected) <= 4 * sqrt(expected), total
