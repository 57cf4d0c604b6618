"""From a scenario's drivers to the cast: one member a person, with every default filled in."""

import re
from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from narrate.content import limits
from narrate.content.files import keyword
from narrate.content.ladder import RUNGS, skill_at
from narrate.content.limits import Amount
from narrate.content.records import Knack, Pronouns, Vehicle, Weapon
from narrate.content.scenario import Character, Driver, Scenario, Skill, Temperament
from narrate.errors import Problem, unknown

Gear = TypeVar("Gear", Vehicle, Weapon)
Written = TypeVar("Written", Character, Driver)

QUARRY = "quarry"
NAMED_SKILL = 11
ORDINARY_SKILL = 9
LOWEST_SKILL = 5
CRASH_MARGIN = 5
GAP_STEP = 10


class Member(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str
    name: str
    named: bool
    short_name: str
    pronouns: Pronouns
    skill: int
    role: str | None = None
    color: str | None = None
    guns: int | None = None
    weapon: Weapon | None = None
    toughness: Amount = 5
    wounds: Amount = 0
    rides_with: str | None = None
    vehicle: Vehicle | None = None
    vehicle_name: str | None = None
    knack: Knack | None = None
    temperament: Temperament = "cunning"
    gap: Amount = 0
    damage: Amount = 0
    luck: Amount = 0


def body_of(vehicle: Vehicle) -> str:
    return "bike" if "two-wheels" in vehicle.traits else "car"


def is_blast(weapon: Weapon | None) -> bool:
    return weapon is not None and keyword(weapon.name) == "blast"


def _without_article(name: str | None) -> str | None:
    return name and re.sub(r"^(?:[Tt]he|an?) (?=\S)", "", name)


def _readable(skill: int | None, written: Skill | None) -> Skill | None:
    """The lowest rungs stay words, since their numbers would be refused when read again."""
    return written if skill is not None and skill < LOWEST_SKILL else skill


class Casting:
    """Checks a scenario's people against the gear on offer, and collects what is wrong."""

    def __init__(
        self,
        source: str,
        vehicles: Mapping[str, Vehicle],
        weapons: Mapping[str, Weapon],
        on_foot: bool,
    ) -> None:
        self.source = source
        self.vehicles = vehicles
        self.weapons = weapons
        self.on_foot = on_foot
        self.problems: list[Problem] = []
        self._drivers: list[Member] = []
        self._passengers: list[Member] = []
        self._names: set[str] = set()

    @property
    def members(self) -> list[Member]:
        return self._drivers + self._passengers

    def fill(self, scenario: Scenario) -> Scenario:
        """Cast everyone, and return the scenario with their defaults written out."""
        if sum(pursuer.count for pursuer in scenario.pursuers) > limits.PURSUERS:
            self._fault("pursuers", f"there are more than {limits.PURSUERS}. Remove some.")
            return scenario
        quarry = self._driver(scenario.quarry, "quarry")
        listed = enumerate(scenario.pursuers or (Driver(),), 1)
        pursuers = tuple(self._driver(driver, f"pursuers[{n}]") for n, driver in listed)
        return replace(scenario, quarry=quarry, pursuers=pursuers)

    def _fault(self, field: str, message: str) -> None:
        self.problems.append(Problem(self.source, field, message))

    def _driver(self, driver: Driver, field: str) -> Driver:
        is_quarry = field == "quarry"
        # The story's quarry is never a nameless extra, whatever the file calls them.
        named = is_quarry or driver.name is not None
        if named and driver.count > 1:
            self._fault(f"{field}.count", "only unnamed pursuers come in numbers. Remove it.")
        if driver.gap % GAP_STEP:
            self._fault(f"{field}.gap", "should be 0, 10, 20, 30, 40 or 50 meters. Round it.")
        vehicle = self._vehicle(driver, field)
        driver, person = self._person(driver, field, named, NAMED_SKILL if named else None)
        aboard = [
            self._person(rider, f"{field}.passengers[{n}]", rider.name is not None, None)
            for n, rider in enumerate(driver.passengers, 1)
        ]
        temperament = driver.temperament or ("cunning" if named else "reckless")
        luck = int(named) if driver.luck is None else driver.luck
        for _ in range(driver.count):
            id = QUARRY if is_quarry else f"pursuer-{len(self._drivers)}"
            self._drivers.append(
                replace(
                    person,
                    id=id,
                    vehicle=vehicle,
                    vehicle_name=_without_article(driver.vehicle_name) if vehicle else None,
                    knack=driver.knack if self.on_foot else None,
                    temperament=temperament,
                    gap=0 if is_quarry else driver.gap,
                    damage=driver.damage if vehicle else 0,
                    luck=luck,
                )
            )
            for _, rider in aboard:
                seat = f"passenger-{len(self._passengers) + 1}"
                self._passengers.append(replace(rider, id=seat, rides_with=id))
        return replace(
            driver,
            vehicle=vehicle.name if vehicle else None,
            temperament=temperament,
            luck=luck,
            passengers=tuple(written for written, _ in aboard),
        )

    def _vehicle(self, driver: Driver, field: str) -> Vehicle | None:
        vehicle = self._gear("vehicle", driver.vehicle or "sedan", self.vehicles, field)
        if vehicle and driver.damage >= (wrecked := vehicle.toughness + CRASH_MARGIN):
            self._fault(f"{field}.damage", f"a {vehicle.name} crashes at {wrecked}. Lower it.")
        return None if self.on_foot else vehicle

    def _person(
        self, written: Written, field: str, named: bool, usual_skill: int | None
    ) -> tuple[Written, Member]:
        if written.name is not None:
            if written.name.casefold() in self._names:
                self._fault(f"{field}.name", f'two people are called "{written.name}". Rename one.')
            self._names.add(written.name.casefold())
        if written.sorcery is not None and written.guns is not None:
            self._fault(f"{field}.sorcery", "a person fires with guns or sorcery. Keep one.")
        skill = self._skill(written.skill, f"{field}.skill") or usual_skill or ORDINARY_SKILL
        sorcery = self._skill(written.sorcery, f"{field}.sorcery")
        guns = sorcery or self._skill(written.guns, f"{field}.guns")
        weapon = None
        if guns or written.weapon:
            name = written.weapon or ("blast" if sorcery else "pistol")
            weapon = self._gear("weapon", name, self.weapons, field)
        member = Member(
            id="",
            name=written.name or "",
            named=named,
            short_name=written.short_name or "",
            pronouns=written.pronouns,
            skill=skill,
            role=written.role,
            guns=(guns or ORDINARY_SKILL) if weapon else None,
            weapon=weapon,
            toughness=written.toughness,
            wounds=written.wounds,
        )
        filled = replace(
            written,
            skill=_readable(skill, written.skill),
            guns=None if sorcery else _readable(member.guns, written.guns),
            sorcery=_readable(sorcery, written.sorcery),
            weapon=weapon.name if weapon else None,
        )
        return filled, member

    def _gear(self, kind: str, name: str, known: Mapping[str, Gear], field: str) -> Gear | None:
        if keyword(name) not in known:
            self._fault(f"{field}.{kind}", unknown(kind, name, (g.name for g in known.values())))
        return known.get(keyword(name))

    def _skill(self, written: Skill | None, field: str) -> int | None:
        if written is None:
            return None
        word = str(written).lower()
        if word in RUNGS:
            return skill_at(RUNGS[word])
        if not (word.lstrip("+-").isdecimal() and word[1:].count("-") + word[1:].count("+") == 0):
            self._fault(field, unknown("skill", str(written), RUNGS) + " Or give a number.")
        elif len(word) > len("+00") or int(word) > limits.SKILL:
            self._fault(field, f"is outside {LOWEST_SKILL} to {limits.SKILL}. Change it.")
        elif int(word) < LOWEST_SKILL:
            name = next((n for n, value in RUNGS.items() if value == int(word)), "good").title()
            self._fault(
                field,
                f"{word} is too low for a Feng Shui skill, which starts at {LOWEST_SKILL}. "
                f'If it is a FATE number, write the rung, as in "{name}".',
            )
        else:
            return int(word)
        return None
