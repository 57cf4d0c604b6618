"""Inventing a chase from a seed: a setting, a premise that belongs to it, and a cast to match."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, get_args

from msgspec.structs import replace

from narrate.content.files import keyword
from narrate.content.library import Library, Location, library_with
from narrate.content.records import Extra, Knack, Premise, Pronouns
from narrate.content.scenario import Character, Driver, Rules, Scenario, Temperament
from narrate.engine.draws import Draws

# For a setting that brings no people or premises of its own.
STAND_INS = (
    Extra(name="Ines Okafor", pronouns="she"),
    Extra(name="Viktor Sand", pronouns="he"),
    Extra(name="Mara Quill", pronouns="she"),
    Extra(name="Theo Lindqvist", pronouns="he"),
)
ANY_PREMISE = Premise(stakes="the package", stakes_kind="object", titles=("The Package",))
USUAL_VEHICLES = ("sedan", "motorcycle", "pickup")
CHIEFS: tuple[Temperament, ...] = ("cunning", "cunning", "cunning", "reckless", "cautious")
HEROES: tuple[Temperament, ...] = ("cunning", "cunning", "cunning", "reckless")
QUARRY_SKILL = 11
HENCHMAN_SKILL = 9


class Scale(NamedTuple):
    """What things are worth, in points of the catch rate. Fitted to simulated chases."""

    bare: int
    """How far short of even a lone pursuer of equal skill falls, before the rest is counted."""
    toughness: int
    helper: int
    recklessness: int
    step: int
    skill_a_step: int


SCALES = {"road-rage": Scale(-7, 3, 7, 20, 17, 1), "fate": Scale(4, 0, 15, 10, 34, 2)}
GUN = 8
HENCHMAN = 2


def invent(
    seed: str | int,
    setting: str | None = None,
    rules: Rules | None = None,
    packs: Sequence[Path] = (),
) -> Scenario:
    library = library_with(packs)
    location = _location(library, Draws(f"{seed}|setting"), setting, rules)
    on_foot = location.setting.on_foot
    draws = Draws(f"{seed}|invention")
    usual: Rules = "fate" if draws.percent(30) or on_foot else "road-rage"
    premise = draws.pick(location.premises or [ANY_PREMISE])
    quarry, pursuers = _cast(draws, location, premise)
    pools = {"opening.stakes": premise.opening, "closing.escaped": premise.escaped}
    pools["closing.caught"] = premise.caught
    return Scenario(
        title=draws.pick(premise.titles),
        rules=rules or usual,
        setting=location.id,
        stakes=premise.stakes,
        stakes_kind=premise.stakes_kind,
        hero=premise.hero,
        packs=tuple(map(str, packs)),
        quarry=quarry,
        pursuers=_matched(library, rules or usual, quarry, pursuers),
        lines={pool: lines for pool, lines in pools.items() if lines},
    )


def _location(library: Library, draws: Draws, setting: str | None, rules: Rules | None) -> Location:
    if setting:
        return library.location(keyword(setting))
    shuffled = map(library.location, draws.sample(library.setting_ids, len(library.setting_ids)))
    return next(place for place in shuffled if rules != "road-rage" or not place.setting.on_foot)


def _cast(draws: Draws, location: Location, premise: Premise) -> tuple[Driver, list[Driver]]:
    on_foot = location.setting.on_foot
    people = location.people if len(location.people) > 1 else STAND_INS
    hero, *others = draws.sample(people, len(people))
    # Leads with different pronouns can be "he" and "she" without confusion.
    chief = next((p for p in others if p.pronouns not in (hero.pronouns, "they")), others[0])
    theirs = premise.pursuer_vehicles or USUAL_VEHICLES

    def driver(vehicles: Sequence[str], **keys: object) -> Driver:
        if on_foot:
            return replace(Driver(knack=draws.pick(get_args(Knack))), **keys)
        return replace(Driver(vehicle=draws.pick(vehicles)), **keys)

    quarry = driver(
        premise.quarry_vehicles or USUAL_VEHICLES,
        name=hero.name,
        pronouns=hero.pronouns,
        skill=QUARRY_SKILL,
        temperament=draws.pick(HEROES),
    )
    if premise.stakes_kind == "person" and premise.hero == "quarry":
        quarry = replace(
            quarry,
            passengers=(Character(name=premise.stakes, pronouns=premise.stakes_pronouns, skill=7),),
        )
    spare = [vehicle for vehicle in theirs if vehicle != quarry.vehicle] or theirs
    leader = driver(spare, name=chief.name, pronouns=chief.pronouns, temperament=draws.pick(CHIEFS))
    pronouns: Pronouns = "she" if hero.pronouns == "he" and draws.percent(35) else "he"
    if premise.role and premise.role.endswith("man"):
        pronouns = "she" if premise.role.endswith("woman") else "he"
    if premise.armed and (on_foot or leader.vehicle == "motorcycle"):
        leader = replace(leader, guns=HENCHMAN_SKILL)
    elif premise.armed:
        weapon = draws.pick(("pistol", "pistol", "shotgun"))
        # "Priya's shooter draws her pistol" would seem to be Priya's pistol.
        own: Pronouns = "he" if chief.pronouns == "she" else pronouns
        leader = replace(leader, passengers=(Character(pronouns=own, guns=8, weapon=weapon),))
    spare = [vehicle for vehicle in spare if vehicle != leader.vehicle] or spare
    count = draws.pick((0, 1, 1, 2, 2))
    pack = driver(spare, count=count, role=premise.role, pronouns=pronouns, skill=HENCHMAN_SKILL)
    return quarry, [pack, leader] if count else [leader]


def _matched(
    library: Library, rules: Rules, quarry: Driver, pursuers: list[Driver]
) -> tuple[Driver, ...]:
    """Give the chief pursuer the skill and luck that make it a roughly even chase."""
    *packs, chief = pursuers
    scale = SCALES[rules]
    vehicle = library.vehicles.get(keyword(quarry.vehicle or ""))
    armed = chief.guns is not None or bool(chief.passengers)
    shortfall = (
        scale.bare
        + scale.toughness * (vehicle.toughness if vehicle else 0)
        + scale.helper * len(quarry.passengers)
        + scale.recklessness * (chief.temperament == "reckless")
        - GUN * armed
        - HENCHMAN * sum(pack.count for pack in packs)
    )
    steps, rest = divmod(shortfall + scale.step // 4, scale.step)
    luck = 1 + (rest > scale.step // 2) + (rest > 3 * scale.step // 4)
    return (*packs, replace(chief, skill=QUARRY_SKILL + steps * scale.skill_a_step, luck=luck))
