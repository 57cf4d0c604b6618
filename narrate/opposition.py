"""Building pursuers to match a quarry, by trying them out."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from narrate.api import play_out
from narrate.content import limits
from narrate.content.cast import LOWEST_SKILL
from narrate.content.scenario import Driver, Scenario
from narrate.content.setup import prepare
from narrate.engine.draws import nth_seed
from narrate.simulation import margin_of_error

Opposition = Literal["easy", "even", "hard"]

CATCH_RATES = {"easy": 0.25, "even": 0.5, "hard": 0.75}
TRIALS = 320
TRIALS_A_LOOK = 40
NEAR_ENOUGH = 0.025
# Ways to add less than a point of skill is worth: the chief's luck, and unnamed drivers.
BACKUP = ((0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (3, 2), (3, 3), (4, 4))
BACKUP_SKILL_LESS = 2


def with_opposition(scenario: Scenario, level: Opposition, source: str) -> Scenario:
    """Replace the pursuers. The chief among them keeps their name, vehicle and passengers."""
    setup = prepare(replace(scenario, script=()), source)
    scenario = replace(setup.scenario, premise=None)
    target = CATCH_RATES[level]
    tried: dict[tuple[int, int], float] = {}

    def miss(skill: int, backup: int) -> float:
        if (skill, backup) not in tried:
            candidate = _roster(scenario, skill, *BACKUP[backup])
            tried[skill, backup] = _catch_rate(candidate, target) - target
        return tried[skill, backup]

    skill = max(LOWEST_SKILL, setup.cast[0].skill)
    while skill > LOWEST_SKILL and miss(skill, 0) > NEAR_ENOUGH:
        skill -= 1
    while skill < limits.SKILL and miss(skill + 1, 0) <= NEAR_ENOUGH:
        skill += 1
    low, high = 0, len(BACKUP)
    while high - low > 1 and abs(miss(skill, low)) > NEAR_ENOUGH:
        middle = (low + high) // 2
        low, high = (middle, high) if miss(skill, middle) <= NEAR_ENOUGH else (low, middle)
    miss(skill, low)
    skill, backup = min(tried, key=lambda key: abs(tried[key]))
    return _roster(scenario, skill, *BACKUP[backup])


def _roster(scenario: Scenario, skill: int, luck: int, helpers: int) -> Scenario:
    chief = max(scenario.pursuers, key=lambda driver: driver.name is not None)
    pack = next((driver for driver in scenario.pursuers if driver.name is None), None)
    pack = pack or Driver(vehicle=chief.vehicle, knack=chief.knack, pronouns=chief.pronouns)
    extras = tuple(rider for rider in pack.passengers if rider.name is None)
    lesser = max(LOWEST_SKILL, skill - BACKUP_SKILL_LESS)
    backup = replace(pack, count=helpers, skill=lesser, passengers=extras)
    chief = replace(chief, count=1, skill=skill, luck=luck)
    return replace(scenario, pursuers=(backup, chief) if helpers else (chief,))


def _catch_rate(scenario: Scenario, target: float) -> float:
    """Stops early once the rate is plainly not the one wanted."""
    caught = 0
    for played, outcome in enumerate(_outcomes(scenario), 1):
        caught += outcome
        rate = caught / played
        if played % TRIALS_A_LOOK == 0 and abs(rate - target) > 1.3 * margin_of_error(rate, played):
            break
    return rate


def _outcomes(scenario: Scenario) -> Iterator[bool]:
    setup = prepare(scenario)
    for number in range(1, TRIALS + 1):
        end = play_out(setup, nth_seed("opposition", number)).state.end
        yield end is not None and end.outcome == "caught"
