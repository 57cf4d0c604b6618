"""How the temperaments fare against each other, and how chases go.

python benchmarks/balance.py [CHASES]
"""

import sys
from collections import Counter
from functools import partial

from msgspec.structs import replace

import narrate
from narrate.api import play_out
from narrate.bulk import every_core, spread
from narrate.content.scenario import Driver
from narrate.content.setup import prepare
from narrate.engine import events as ev

CASTS = {
    "natasha": narrate.load_scenario("natasha"),
    "duel": narrate.Scenario(quarry=Driver(name="Ada"), pursuers=(Driver(name="Bram"),)),
}


def count(setup, numbers):
    counts = Counter()
    for number in numbers:
        table = play_out(setup, f"balance/{number}")
        counts["caught"] += table.state.end.outcome == "caught"
        counts["4 to 14"] += 4 <= table.exchange <= 14
        counts["combat"] += any(type(e) is ev.Begin and e.combat for e in table.events)
        counts["crashes"] += sum(driver.crashed for driver in table.state.drivers[1:])
        for event in table.events:
            if type(event) is not ev.Choice:
                continue
            counts[event.decision, event.picked.kind] += 1
            if event.decision == "stunt":
                easiest = min(table.stunts[option.stunt].difficulty for option in event.options)
                counts["easiest"] += table.stunts[event.picked.stunt].difficulty == easiest
    return counts


def simulate(scenario, chases, quarry="cunning", pursuers="cunning"):
    scenario = replace(
        scenario,
        quarry=replace(scenario.quarry, temperament=quarry),
        pursuers=tuple(replace(driver, temperament=pursuers) for driver in scenario.pursuers),
    )
    return sum(spread(partial(count, prepare(scenario)), chases, every_core(), 50), Counter())


def shares(counts, decision):
    picks = {key[1]: n for key, n in counts.items() if key[0] == decision}
    return {kind: 100 * n / sum(picks.values()) for kind, n in sorted(picks.items())}


def figures(scenario, chases):
    def share(counts, key):
        return 100 * counts[key] / chases

    best = simulate(scenario, chases)
    others = {
        name: simulate(scenario, chases, pursuers=name)
        for name in ("dogged", "erratic", "reckless", "cautious")
    }
    caught = share(best, "caught")
    return {
        "caught, all cunning": caught,
        "cunning pursuers over dogged": caught - share(others["dogged"], "caught"),
        "cunning pursuers over erratic": caught - share(others["erratic"], "caught"),
        "cunning quarry over erratic": share(simulate(scenario, chases, "erratic"), "caught")
        - caught,
        "commonest maneuver": max(shares(best, "maneuver").values()),
        "quarry takes the easiest stunt": 100 * best["easiest"] / best["stunt", "stunt"],
        "chases that reach combat": share(best, "combat"),
        "chases of 4 to 14 exchanges": share(best, "4 to 14"),
        "crashes a hundred chases, reckless": share(others["reckless"], "crashes"),
        "crashes a hundred chases, cautious": share(others["cautious"], "crashes"),
    } | {
        f"{decision}: {kind}": value
        for decision in ("maneuver", "action", "defense", "help", "fire")
        for kind, value in shares(best, decision).items()
    }


def main(chases, rule_sets=("road-rage", "fate")):
    columns = {
        f"{rules} {name}": figures(replace(scenario, rules=rules), chases)
        for rules in rule_sets
        for name, scenario in CASTS.items()
    }
    print(f"{'':36}", *(f"{name:>18}" for name in columns))
    for row in dict.fromkeys(row for column in columns.values() for row in column):
        cells = (f"{column[row]:.1f}" if row in column else "" for column in columns.values())
        print(f"{row:36}", *(f"{cell:>18}" for cell in cells))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5000)
