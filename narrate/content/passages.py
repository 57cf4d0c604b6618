"""Finding every list of lines in a file, and the problems in them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from narrate.content.check_lines import Context, line_faults
from narrate.content.library import with_id
from narrate.content.pools import OWN_POOLS, POOLS, Pool
from narrate.content.records import (
    Attack,
    Collateral,
    GearFile,
    Lines,
    Premise,
    ProseFile,
    Setting,
    SettingFile,
    Stunt,
    Words,
    Zone,
    as_line,
)
from narrate.errors import Problem, unknown

Owner = Stunt | Attack | Collateral | Zone | Premise
ANY_POOL = OWN_POOLS["backdrop"]
ID_TAKEN = 'the id "{}" is already taken. Give this one its own.'


class Passage(NamedTuple):
    """One list of lines, and where it stands in its file."""

    field: str
    pool: Pool | None
    lines: Lines
    words: Words


def word_passages(field: str, words: Words) -> Iterator[Passage]:
    """Symbols are checked for themselves, since lines elsewhere may draw on them."""
    for symbol in words:
        yield Passage(f"{field}.{symbol}", ANY_POOL, (f"#{symbol}#",), words)


def own_passages(field: str, owner: Owner) -> Iterator[Passage]:
    for name, pool in OWN_POOLS.items():
        if lines := getattr(owner, name, ()):
            yield Passage(f"{field}.{name}", pool, lines, getattr(owner, "words", {}))


def pool_passages(lines: dict[str, Lines]) -> Iterator[Passage]:
    for name, written in lines.items():
        yield Passage(f"lines.{name}", POOLS.get(name), written, {})


def passages(file: GearFile | ProseFile | SettingFile) -> Iterator[Passage]:
    if isinstance(file, GearFile):
        for attack in map(with_id, file.attacks):
            for passage in own_passages(f"attacks[{attack.id}]", attack):
                yield passage._replace(lines=_with_kinds(passage.lines, attack))
        return
    yield from pool_passages(file.lines)
    if isinstance(file, SettingFile):
        for stunt in map(with_id, file.stunts):
            yield from own_passages(f"stunts[{stunt.id}]", stunt)
        for thing in file.collateral:
            yield from own_passages(f"collateral[{thing.id}]", thing)
        for number, premise in enumerate(file.premises, 1):
            yield from own_passages(f"premises[{number}]", premise)
        for zone in file.setting.zones if file.setting else ():
            yield from own_passages(f"setting.zones[{zone.id}]", zone)


def symbol_passages(file: GearFile | ProseFile | SettingFile) -> Iterator[Passage]:
    if not isinstance(file, GearFile):
        yield from word_passages("words", file.words)
    if isinstance(file, SettingFile):
        for stunt in map(with_id, file.stunts):
            yield from word_passages(f"stunts[{stunt.id}].words", stunt.words)
        for thing in file.collateral:
            yield from word_passages(f"collateral[{thing.id}].words", thing.words)
        for zone in file.setting.zones if file.setting else ():
            yield from word_passages(f"setting.zones[{zone.id}].words", zone.words)


def _with_kinds(lines: Lines, attack: Attack) -> Lines:
    """An attack's lines can count on the kinds of vehicle that the attack is limited to."""
    kinds = tuple(tag for tag in (attack.using, f"other-{attack.against}") if "any" not in tag)
    return tuple(structs.replace(line, needs=line.needs + kinds) for line in map(as_line, lines))


def marks_left(found: Iterable[Passage]) -> frozenset[str]:
    lines = (as_line(line) for passage in found for line in passage.lines)
    return frozenset(mark.removeprefix("other-") for line in lines for mark in line.leaves)


def passage_problems(file: str, found: Iterable[Passage], context: Context) -> Iterator[Problem]:
    for field, pool, lines, words in found:
        if pool is None:
            yield Problem(file, field, unknown("pool", field.removeprefix("lines."), POOLS))
            continue
        around = replace(context, symbols={**context.symbols, **words})
        for number, line in enumerate(lines, 1):
            for fault in dict.fromkeys(line_faults(as_line(line), pool, around)):
                yield Problem(file, f"{field}[{number}]", fault)


def zone_problems(file: str, field: str, zones: Sequence[str], setting: Setting) -> list[Problem]:
    known = [zone.id for zone in setting.zones]
    return [
        Problem(file, f"{field}.zones", unknown("zone", zone, known))
        for zone in zones
        if zone not in known
    ]
