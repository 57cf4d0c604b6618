"""The count of wreckage and wounds that follows the story."""

from collections import Counter
from typing import NamedTuple

from narrate.story.figures import Figure
from narrate.story.phrases import listed, number, plural
from narrate.story.stage import Stage


class Entry(NamedTuple):
    heading: str
    items: str


def tally(stage: Stage) -> tuple[Entry, ...]:
    figures = stage.figures.values()
    vehicles = [figure for figure in figures if figure.noun]
    entries = {
        "Wrecked": [_vehicle(figure) for figure in vehicles if figure.crashed],
        "Battered": [
            _vehicle(figure) + _missing(figure)
            for figure in vehicles
            if "damaged" in figure.ride.own and not figure.crashed
        ],
        "Smashed": [
            thing if count == 1 else f"{number(count)} {plural(thing.partition(' ')[2])}"
            for thing, count in Counter(stage.smashed).items()
        ],
        "Fallen": [f.member.name for f in figures if f.crashed and not f.noun],
        "Hurt": [
            figure.member.name + (" (badly)" if figure.down else "")
            for figure in figures
            if "wounded" in figure.facts.own or figure.down
        ],
    }
    return tuple(Entry(heading, "; ".join(items)) for heading, items in entries.items() if items)


def _vehicle(figure: Figure) -> str:
    member = figure.member
    if member.named:
        return f"{member.short_name}'s {figure.noun}"
    kind = member.vehicle.name if member.vehicle else ""
    return " ".join(filter(None, ("the", member.color, member.vehicle_name or kind)))


def _missing(figure: Figure) -> str:
    parts = [part.replace("-", " ") for part in figure.lost_parts]
    return f" (minus {listed(parts)})" if parts else ""
