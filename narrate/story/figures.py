"""The cast as the story sees it: what each person is called, and what they carry with them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from narrate.content.cast import QUARRY, Member, body_of
from narrate.content.epithets import vehicle_noun
from narrate.content.files import keyword
from narrate.content.vocabulary import ALL_PARTS, PARTS
from narrate.engine.events import Range

NEAR = ("alongside", "close")
GUNS = frozenset({"pistol", "magnum", "shotgun", "rifle", "blast"})


class Facts:
    """Tags that hold of someone, kept also in the form that a line uses for the other driver."""

    def __init__(self, tags: Iterable[str] = ()) -> None:
        self.own: set[str] = set()
        self.other: set[str] = set()
        self.add(*tags)

    def add(self, *tags: str) -> None:
        self.own.update(tags)
        self.other.update([f"other-{tag}" for tag in tags])

    def remove(self, tag: str) -> None:
        self.own.discard(tag)
        self.other.discard(f"other-{tag}")


class Figure:
    def __init__(self, member: Member, driver: "Figure | None", has_company: bool) -> None:
        self.member = member
        self.id = member.id
        self.driver = driver or self
        self.is_quarry = self.driver.id == QUARRY
        self.passengers: list[Figure] = []
        self.facts = Facts(_personal_tags(member, self.is_quarry, has_company))
        self.ride: Facts = driver.ride if driver else Facts(_vehicle_tags(member))
        self.noun = vehicle_noun(member, member.vehicle) if member.vehicle else ""
        self.noun_is_shared = False
        self.lost_parts: list[str] = []
        self.out = self.crashed = self.down = self.introduced = self.has_fired = False
        self.last_told = self.last_line = 0
        """The exchange in which a line was last about them, and that line's number."""
        self.range: Range = "close"
        self.moved_by: str | None = None
        """The maneuver by which they last gained ground, or stopped being near."""
        self.told_range: Range | None = None
        """Where the reader last saw them, which may lag behind where they are."""
        self.is_away = self.has_been_away = False
        """Whether the reader knows them to be off on a shortcut."""
        if driver:
            driver.passengers.append(self)

    def lose(self, part: str) -> None:
        if part in ALL_PARTS:
            self.ride.remove(part)
            self.ride.add(f"lost-{part}", "damaged")
            self.driver.lost_parts.append(part)

    def place(self, reach: Range | None) -> None:
        self.told_range, self.is_away = reach, False

    def go_away(self) -> None:
        self.told_range, self.is_away, self.has_been_away = None, True, True

    @property
    def seems_near(self) -> bool:
        return (self.told_range or self.range) in NEAR and not self.is_away

    @property
    def company(self) -> list["Figure"]:
        """Named passengers, whose fate is worth telling."""
        return [passenger for passenger in self.passengers if passenger.member.named]

    @property
    def weapon_tags(self) -> frozenset[str]:
        weapon = self.member.weapon
        return GUNS & {keyword(weapon.name)} if weapon else frozenset()


Party = tuple[Figure, ...]
"""One person, or several who act together."""


def _personal_tags(member: Member, is_quarry: bool, has_company: bool) -> Iterable[str]:
    yield "quarry" if is_quarry else "pursuer"
    yield "named" if member.named else "unnamed"
    yield "accompanied" if has_company else "alone"
    yield "passenger" if member.rides_with else "at-wheel"
    if not member.rides_with:
        yield member.temperament
    if member.knack:
        yield member.knack
    if member.weapon:
        yield "armed"
    if member.wounds:
        yield "wounded"


def _vehicle_tags(member: Member) -> Iterable[str]:
    if member.vehicle:
        body = body_of(member.vehicle)
        yield body
        yield from PARTS[body]
        yield from ("heavyweight" if trait == "heavy" else trait for trait in member.vehicle.traits)
        if member.damage:
            yield "damaged"


def cast_figures(cast: Sequence[Member], stakes_ride_along: bool) -> dict[str, Figure]:
    crewed = {member.rides_with for member in cast} | ({QUARRY} if stakes_ride_along else set())
    figures: dict[str, Figure] = {}
    for member in cast:
        driver = figures[member.rides_with] if member.rides_with else None
        figures[member.id] = Figure(member, driver, bool(driver) or member.id in crewed)
    nouns = Counter(figure.noun for figure in figures.values())
    for figure in figures.values():
        figure.noun_is_shared = nouns[figure.noun] > 1
    return figures
