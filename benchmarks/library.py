"""How the library is used: which stunts and lines come up, and how much two chases share.

python benchmarks/library.py [CHASES] [SETTING...]
"""

import sys
from collections import Counter
from functools import partial
from itertools import pairwise
from statistics import fmean

import narrate
from narrate.bulk import every_core, spread
from narrate.content.library import library_with
from narrate.content.scenario import bundled_scenarios
from narrate.engine import events as ev


def line_ids(record):
    return {line.id for passage in narrate.story_of(record).passages for line in passage.lines}


def shared(tellings):
    """The share of one chase's lines that the next also has, on average."""
    return fmean(len(a & b) / len(a) for a, b in pairwise(tellings))


def count(setting, numbers):
    counts = Counter()
    for number in numbers:
        seed = f"library/{number}"
        record = narrate.run(narrate.invent(seed, setting), seed)
        events = record.events
        counts.update({("stunt", e.stunt) for e in events if isinstance(e, ev.StuntTaken)})
        counts["fruit"] += any(isinstance(e, ev.Smash) and e.thing == "fruit stand" for e in events)
        counts["caught"] += record.outcome == "caught"
        if record.rules == "road-rage":
            counts["road rage"] += 1
            counts["crash"] += any(isinstance(event, ev.Crash) for event in events)
    return counts


def settings(chases, ids):
    print("setting    caught  fruit  crash  unplayed  commonest stunt       lines shared")
    for id in ids:
        counts = sum(spread(partial(count, id), chases, every_core(), 50), Counter())
        played = {stunt: counts["stunt", stunt] for stunt in library_with().location(id).stunts}
        top = max(played, key=played.get)
        cast = narrate.invent("one cast", id)
        overlap = shared([line_ids(narrate.run(cast, f"library/{n}")) for n in range(200)])
        crash = f"{counts['crash'] / counts['road rage']:.0%}" if counts["road rage"] else "-"
        print(
            f"{id:10} {counts['caught'] / chases:6.0%} {counts['fruit'] / chases:6.0%} {crash:>6}"
            f" {list(played.values()).count(0):9}"
            f"  {played[top] / chases:.0%} {top:22} {overlap:.1%}"
        )


def scenarios(chases):
    print("scenario          caught  4 to 14  lines shared")
    for id in bundled_scenarios():
        scenario = narrate.load_scenario(id)
        odds = narrate.odds(scenario, chases, "library", every_core())
        usual = sum(share for length, share in odds.lengths.items() if 4 <= length <= 14)
        overlap = shared([line_ids(narrate.run(scenario, f"library/{n}")) for n in range(200)])
        print(f"{id:17} {odds.caught:6.0%} {usual:8.0%} {overlap:13.1%}")


if __name__ == "__main__":
    number = int(sys.argv[1]) if sys.argv[1:] else 2000
    settings(number, sys.argv[2:] or library_with().setting_ids)
    if not sys.argv[2:]:
        scenarios(number)
