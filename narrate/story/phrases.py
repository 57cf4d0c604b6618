"""Small pieces of English: articles, plurals, lists, and names for several people at once."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from narrate.content.cast import body_of
from narrate.content.epithets import job_noun, role_noun
from narrate.engine.draws import Draws
from narrate.story.figures import Figure

NUMBERS = """no one two three four five six seven eight nine ten eleven twelve""".split()
MOST_LISTED = 3
MOST_COLORS = 4
SOUNDS_LIKE_A_VOWEL = re.compile(
    r"(?i:(?!uni|us[eu]|ut|eu|ewe|one\b)[aeiou]|hour|honest|heir)|[FHLMNRSX](?:[A-Z\d-]{1,2}\b|\d)|8"
)


def with_article(noun: str) -> str:
    return f"{'an' if SOUNDS_LIKE_A_VOWEL.match(noun) else 'a'} {noun}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def plural(noun: str) -> str:
    if noun.endswith("man") and noun.islower() and noun not in ("human", "shaman"):
        return noun[:-3] + "men"
    if noun.endswith("thief"):
        return noun[:-1] + "ves"
    if re.search(r"[^aeiou]y$", noun) and noun.islower():
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def _kind(figure: Figure, vehicles: bool) -> str:
    return figure.noun if vehicles else role_noun(figure.member)


def collective(
    group: Sequence[Figure], chasing: Sequence[Figure], vehicles: bool, again: bool
) -> str | None:
    """One phrase for several drivers or their vehicles, or None if they are best listed."""
    kind = _kind(group[0], vehicles)
    count = len(group)
    if all(_kind(figure, vehicles) == kind and not figure.member.named for figure in group):
        kinds = plural(kind)
        # Everyone in a car is a driver, so "both drivers" would not say who.
        if kind != "driver" and all(f in group for f in chasing if _kind(f, vehicles) == kind):
            whole = f"both {kinds}" if count == 2 else f"all {number(count)} {kinds}"
            return f"the {kinds}" if again else whole
        if again:
            return f"the {number(count)} {kinds}"
        colors = [figure.member.color or "" for figure in group]
        if count <= MOST_LISTED and all(colors):
            return (
                f"the {listed(colors)} {kinds}" if vehicles else f"the {kinds} in {listed(colors)}"
            )
        if count > MOST_LISTED:
            return f"{number(count)} of the {kinds}"
    if count > 2 and all(figure in group for figure in chasing):
        return "the pursuers" if again else f"all {number(count)} pursuers"
    return f"{number(count)} of the pursuers" if count > MOST_LISTED else None


def pack_phrase(pack: Sequence[Figure], draws: Draws) -> str:
    """Unnamed pursuers of one kind on first sight, with the colors that they will be known by."""
    member = pack[0].member
    colors = [figure.member.color or "" for figure in pack]
    noun = (member.vehicle_name or member.vehicle.name) if member.vehicle else role_noun(member)
    if member.vehicle and member.role:
        return _mounted(
            pack, member.role, noun, "on" if body_of(member.vehicle) == "bike" else "in"
        )
    if len(pack) == 1:
        marked = f"{colors[0]} {noun}" if member.vehicle else f"{noun} in {colors[0]}"
        return with_article(marked if colors[0] else noun)
    if len(pack) > MOST_COLORS or not all(colors):
        return f"{number(len(pack))} {plural(noun)}"
    colors = draws.sample(colors, len(colors))
    if len(pack) > 2:
        return f"{number(len(pack))} {plural(noun)} in {listed(colors)}"
    if member.vehicle:
        return f"{with_article(colors[0])} {noun} and {with_article(colors[1])} one"
    return f"{with_article(noun)} in {colors[0]} and another in {colors[1]}"


def _mounted(pack: Sequence[Figure], role: str, vehicle: str, preposition: str) -> str:
    colors = [figure.member.color for figure in pack if figure.member.color]
    painted = f"{listed(colors)} {vehicle}" if 0 < len(colors) <= MOST_COLORS else vehicle
    if len(pack) == 1:
        return f"{with_article(role)} {preposition} {with_article(painted)}"
    if len(colors) == 2:
        first, second = (f"{preposition} {with_article(color)}" for color in colors)
        return f"{with_article(role)} {first} {vehicle} and another {second} one"
    return f"{number(len(pack))} {plural(role)} {preposition} {plural(painted)}"


def crew_phrase(crew: Sequence[Figure]) -> str:
    return listed(counted(with_article(job_noun(figure.member)) for figure in crew))


def counted(things: Iterable[str]) -> list[str]:
    """Things with their articles, with any repeats as "two fruit stands"."""
    return [
        thing if count == 1 else f"{number(count)} {plural(thing.partition(' ')[2])}"
        for thing, count in Counter(things).items()
    ]
