"""What everyone is called: short names for the named, fixed epithets for the rest."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from narrate.content.cast import QUARRY, Member, body_of, is_blast
from narrate.content.records import Vehicle

COLORS = (
    *("red", "black", "white", "green", "blue", "gray", "yellow", "brown", "silver", "orange"),
    *("tan", "purple", "gold", "maroon", "olive", "navy", "cream", "copper", "teal", "pink"),
)
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
# A name that starts with one of these cannot be cut down to its first word.
TITLES = frozenset(
    """the a agent aunt auntie baron baroness big black boss brother captain chief colonel
    commander constable count countess dame deputy detective doc doctor don dr el father
    general inspector iron judge king la lady le lieutenant little lord mad madam madame
    major mama marshal master miss mister mother mr mrs ms nurse officer old papa prince
    princess professor queen ranger red saint senator sergeant sheriff sir sister trooper
    uncle unit van von warden white young""".split()
)
TWO_PLAIN_WORDS = re.compile(r"([^\W\d_]+(?:-[^\W\d_]+)?) [^\W\d_][^\W\d_'’-]*(?:['’-]?[^\W\d_])+")


def short_name(name: str) -> str:
    match = TWO_PLAIN_WORDS.fullmatch(name)
    capitalized = all(word[0].isupper() for word in name.split())
    return match[1] if match and capitalized and match[1].lower() not in TITLES else name


def vehicle_noun(member: Member, vehicle: Vehicle) -> str:
    return member.vehicle_name or vehicle.short or vehicle.name


def role_noun(member: Member) -> str:
    if member.role:
        return member.role
    if member.vehicle:
        return "rider" if body_of(member.vehicle) == "bike" else "driver"
    return {"he": "man", "she": "woman", "they": "runner"}[member.pronouns]


def with_names(members: Sequence[Member]) -> tuple[Member, ...]:
    shorts = Counter(m.short_name or short_name(m.name) for m in members)
    drivers = [member for member in members if member.rides_with is None]
    kinds = Counter(vehicle_noun(m, m.vehicle) if m.vehicle else role_noun(m) for m in drivers)
    roles = Counter(role_noun(member) for member in drivers if not member.named)
    colors = iter([*COLORS, *(f"dark {color}" for color in COLORS)])
    done: dict[str, Member] = {}
    for member in members:
        color = None
        if member.name:
            short = short_name(member.name)
            short = member.short_name or (short if shorts[short] == 1 else member.name)
            done[member.id] = replace(member, short_name=short)
            continue
        role = role_noun(member)
        if member.rides_with:
            name = _passenger_epithet(member, done[member.rides_with], members)
        elif member.id == QUARRY:
            name = f"the {member.role or 'fugitive'}"
        elif not member.vehicle:
            color = next(colors) if roles[role] > 1 or not member.role else None
            name = f"the {role} in {color}" if color else f"the {role}"
        elif kinds[noun := vehicle_noun(member, member.vehicle)] > 1:
            color = next(colors)
            name = f"the {role} in {color}"
        elif role != "driver" and roles[role] == 1:
            name = f"the {role}"
        else:
            name = f"the {noun} {'rider' if body_of(member.vehicle) == 'bike' else 'driver'}"
        done[member.id] = replace(member, name=name, short_name=name, color=color)
    return tuple(done.values())


def seat_noun(member: Member, members: Sequence[Member]) -> str:
    """What an unnamed passenger is to their driver: "gunman", or "second gunman"."""
    alike = [
        other.id
        for other in members
        if other.rides_with == member.rides_with
        and not other.named
        and job_noun(other) == job_noun(member)
    ]
    return (
        f"{ORDINALS[alike.index(member.id)]} {job_noun(member)}" if alike[1:] else job_noun(member)
    )


def job_noun(member: Member) -> str:
    if member.role:
        return member.role
    if is_blast(member.weapon):
        return "sorceress" if member.pronouns == "she" else "sorcerer"
    if member.weapon:
        return "gunman" if member.pronouns == "he" else "shooter"
    return "partner"


def _passenger_epithet(member: Member, driver: Member, members: Sequence[Member]) -> str:
    owner = driver.short_name
    if not driver.named and driver.vehicle:
        owner = " ".join(filter(None, ("the", driver.color, vehicle_noun(driver, driver.vehicle))))
    return f"{owner}'s {seat_noun(member, members)}"
