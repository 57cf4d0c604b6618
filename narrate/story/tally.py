"""The count of wreckage and wounds that follows the story."""

from typing import NamedTuple

from narrate.story.figures import Figure
from narrate.story.phrases import counted, listed, with_article
from narrate.story.stage import Stage

STANDS = ("stand", "stall")
OWN_WORDS = {"first": ("me", "my"), "second": ("you", "your")}


class Entry(NamedTuple):
    heading: str
    items: str


def tally(stage: Stage, pov: str) -> tuple[Entry, ...]:
    def person(figure: Figure) -> str:
        return OWN_WORDS[pov][0] if figure is stage.viewpoint else figure.member.name

    def vehicle(figure: Figure) -> str:
        member = figure.member
        if figure is stage.viewpoint:
            return f"{OWN_WORDS[pov][1]} {figure.noun}"
        if member.named:
            return f"{member.short_name}'s {figure.noun}"
        kind = member.vehicle.name if member.vehicle else ""
        return " ".join(filter(None, ("the", member.color, member.vehicle_name or kind)))

    figures = stage.figures.values()
    vehicles = [figure for figure in figures if figure.noun]
    entries = {
        "Wrecked": [vehicle(figure) for figure in vehicles if figure.crashed],
        "Battered": [
            vehicle(figure) + _missing(figure)
            for figure in vehicles
            if "damaged" in figure.ride.own and not figure.crashed
        ],
        "Smashed": _smashed(stage),
        "Came to grief": [
            person(figure) for figure in figures if figure.crashed and not figure.noun
        ],
        "Hurt": [
            person(figure) + (" (badly)" if figure.down else "")
            for figure in figures
            if "wounded" in figure.facts.own or figure.down
        ],
    }
    return tuple(Entry(heading, "; ".join(items)) for heading, items in entries.items() if items)


def _smashed(stage: Stage) -> list[str]:
    """A cherry stall is counted among the fruit stands, if there are others."""
    general = {thing for thing, name in stage.smashed if not name}
    return counted(
        with_article(thing) if not name or (thing in general and name.endswith(STANDS)) else name
        for thing, name in stage.smashed
    )


def _missing(figure: Figure) -> str:
    parts = [part.replace("-", " ") for part in figure.lost_parts if part != "visor"]
    return f" (minus {listed(parts)})" if parts else ""
