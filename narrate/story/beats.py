"""A beat: one thing that the story means to say, before it has words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from narrate.content.records import Attack, Collateral, Stunt, Words, Zone
from narrate.story.figures import Figure, Party


@dataclass(eq=False)
class Scene:
    """A stunt, an attack, a zone or a piece of collateral, whose own lines are being told."""

    key: str
    source: Stunt | Attack | Collateral | Zone
    place: str = ""
    words: Words = field(default_factory=dict)
    """Its symbols, each drawn once."""
    shown: bool = False
    smashed: bool = False
    visitors: set[Figure] = field(default_factory=set)


@dataclass(slots=True)
class Beat:
    pool: str
    """One of the scene's own lists if there is a scene, and otherwise a shared pool."""
    who: Party = ()
    other: Figure | None = None
    facts: tuple[str, ...] = ()
    scene: Scene | None = None
    insists: str | None = None
    """A tag that holds, and that the line itself must need."""
    favors: str | None = None
    """A tag whose lines are taken first, more often than not."""
    otherwise: tuple["Beat", ...] = ()
    """What is told instead when no line fits."""
    slots: Mapping[str, str] | None = None
    exits: bool = False
    """Whether those that it is about are out of the chase once it is told."""
    typed: str | None = None
    """A user's own words, told as they are."""


IN_SCENE = "in-scene"
"""The fact that a stunt's own props are in view, so that the roadside's are not."""
JUST_ARRIVED = "just-arrived"
"""The fact that the zone has been named in this exchange, and need not be again."""

BREAK = Beat("break")
"""A new paragraph."""
PAUSE = Beat("pause")
"""A new paragraph, unless the current one has hardly begun."""


def first_of(*beats: Beat) -> Beat:
    """Tell the first of these for which there is a line."""
    for beat, fallback in pairwise(beats):
        beat.otherwise = (fallback,)
    return beats[0]


def insisting(beat: Beat, tag: str) -> Beat:
    """The same beat, by a line that needs this tag if there is one."""
    return replace(beat, insists=tag, otherwise=(beat,))


def together(
    pool: str, group: Party, other: Figure | None, *facts: str, exits: bool = False
) -> Beat:
    """One line for several drivers, or a line each."""
    each = tuple(Beat(pool, (figure,), other, facts, exits=exits) for figure in group)
    for beat in each if exits else ():
        beat.otherwise = (plainly_out(beat.who[0]),)
    return (
        each[0] if len(each) == 1 else Beat(pool, group, other, facts, otherwise=each, exits=exits)
    )


def plainly_out(figure: Figure) -> Beat:
    return Beat("plain.out", (figure,), exits=True)
