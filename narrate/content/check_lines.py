"""Checking one line of prose, and the Tracery symbols behind it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from narrate.content import limits
from narrate.content.notation import (
    BRACES,
    ROLES,
    SLOTS,
    SPEECH,
    SYMBOL,
    THINGS,
    VEHICLE_SLOTS,
    Mention,
    NotationError,
    Slot,
    Verb,
    parse,
)
from narrate.content.pools import POOLS, Pool
from narrate.content.records import Line
from narrate.content.vocabulary import (
    ALL_PARTS,
    COMMON_PARTS,
    DRIVER_FACTS,
    NUMBER_FACTS,
    PARTS,
    SUNK,
    VEHICLE_WORDS,
    WORLD_FACTS,
    WORLD_WORDS,
)
from narrate.errors import unknown

Symbols = Mapping[str, Sequence[str]]
SEVERAL = re.compile(r"\{(?:other|stakes)[ }']")
OF_THEM = re.compile(
    r"\b(?:(?:both|either|neither|the two) of them|(?:both|neither) (?:driver|runner)s?)\b",
    re.IGNORECASE,
)
BARE_SUBJECT = re.compile(r"(?:^|[.!?] )\{(driver|other|runner|shooter|speaker)\} \{?([a-z]+s)\b")
BARE_VERB = re.compile(r"\b(?:is|are|has|does|cannot)\b|(?:(?<=\band it )|(?<=\. It ))[a-z]+s\b")
MODIFIERS = ("a", "capitalize")
VERBS_LIKE_ROLES = frozenset(
    {"drive", "drives", "places", "attempts", "packs", "pursues", "takes", "bother"}
)


@cache
def _telling_words(on_foot: bool) -> list[tuple[re.Pattern[str], set[str]]]:
    table = WORLD_WORDS if on_foot else VEHICLE_WORDS | WORLD_WORDS
    return [(re.compile(rf"\b(?:{words})\b", re.I), set(facts)) for words, facts in table.items()]


@dataclass(frozen=True)
class Context:
    """What surrounds a line."""

    symbols: Symbols
    marks: frozenset[str]
    zones: frozenset[str]
    on_foot: bool | None
    possible: frozenset[str]
    """The times and weathers that can come up."""
    advises: bool
    """Whether to report what only might read wrongly, as well as what cannot be told."""


def line_faults(line: Line, pool: Pool, context: Context) -> Iterator[str]:
    yield from _tag_faults(line, pool, context)
    if faults := list(symbol_faults(line.text, context.symbols)):
        yield from faults
        return
    try:
        yield from _slot_faults(line, pool, context)
        yield from _doubts(line) if context.advises and pool is not POOLS["title"] else ()
    except NotationError as error:
        yield str(error)
    yield from _word_faults(line, context) if context.advises else ()


def symbol_faults(text: str, symbols: Symbols) -> Iterator[str]:
    try:
        _extent(text, symbols, (), {})
    except NotationError as error:
        yield str(error)


def _extent(
    text: str, symbols: Symbols, trail: tuple[str, ...], known: dict[tuple[str, int], int]
) -> int:
    """The most that a text can grow to, found without expanding it."""
    if re.search(r"[#\[\]\\]", SYMBOL.sub("", text)):
        raise NotationError("has a stray #, [, ] or \\. Remove it, or write a symbol as #name#.")
    length = len(text)
    for name, modifiers in SYMBOL.findall(text):
        if name not in symbols:
            raise NotationError(unknown("symbol", name, symbols) + " Or add it under words.")
        if name in trail:
            raise NotationError(f"#{name}# leads back to itself. Break the circle.")
        if len(trail) >= limits.GRAMMAR_DEPTH:
            raise NotationError(f"symbols nest over {limits.GRAMMAR_DEPTH} deep. Flatten them.")
        for modifier in set(modifiers.split(".")[1:]).difference(MODIFIERS):
            raise NotationError(unknown("modifier", modifier, MODIFIERS))
        if (key := (name, len(trail))) not in known:
            if any("{" in word or "}" in word for word in symbols[name]):
                raise NotationError(f"#{name}# has braces in its words. Keep them in the line.")
            known[key] = max(_extent(w, symbols, (*trail, name), known) for w in symbols[name])
        length += known[key]
    if length > limits.EXPANSION_LENGTH:
        raise NotationError(f"can grow past {limits.EXPANSION_LENGTH:,} characters. Shorten it.")
    return length


def _tag_faults(line: Line, pool: Pool, context: Context) -> Iterator[str]:
    personal = DRIVER_FACTS | context.marks | {SUNK}
    for tag in line.needs + line.unless:
        if tag in personal or tag in pool.facts or tag in WORLD_FACTS or tag in context.zones:
            continue
        if tag in NUMBER_FACTS or ("other" in pool.slots and _bare(tag) in personal):
            continue
        yield unknown("tag", tag, sorted(pool.facts) + sorted(personal | WORLD_FACTS))
    for part in line.loses:
        if _bare(part) not in ALL_PARTS:
            yield unknown("part", part, sorted(ALL_PARTS))
    for mark in line.leaves:
        if _bare(mark) in DRIVER_FACTS | WORLD_FACTS | pool.facts:
            yield f'"{mark}" is a tag that the narrator sets. Give the mark another name.'
    if "other" not in pool.slots and any(t != _bare(t) for t in line.loses + line.leaves):
        yield 'there is no other driver in this pool. Drop "other-".'


def _slot_faults(line: Line, pool: Pool, context: Context) -> Iterator[str]:
    for token in parse(line.text):
        if isinstance(token, Mention | Slot):
            name = token.role if isinstance(token, Mention) else token.name
            if name not in pool.slots:
                yield f"{{{name}}} has no meaning here. Use: {', '.join(sorted(pool.slots))}."
            elif name in THINGS | VEHICLE_SLOTS and not _drives(line, context):
                yield f'{{{name}}} cannot be told on foot. Add "driving" to needs.'
            elif name.startswith("other") and "following" in pool.facts - set(line.needs):
                yield f'{{{name}}} is whoever went first. Add "following" to needs.'


def _doubts(line: Line) -> Iterator[str]:
    driver_named = False
    narration = SPEECH.sub("", line.text)
    for bare in BARE_SUBJECT.findall(narration):
        yield f"{{{bare[0]}}} alone is an object. Put its verb with it: {{{' '.join(bare)}}}."
    for verb in BARE_VERB.findall(BRACES.sub("_", narration)):
        yield f'"{verb}" would stay in the present tense. Write {{{verb}}}.'
    if SEVERAL.search(narration) and (found := OF_THEM.search(narration)):
        yield f'"{found[0]}" is wrong when one of them is I or you. Reword it.'
    for_a_group = bool(NUMBER_FACTS.intersection(line.needs))
    for token in parse(line.text):
        if isinstance(token, Verb) and (meant := _misspelled_role(token.word)):
            yield f"{{{token.word}}} would be read as a verb. Did you mean {{{meant}}}?"
        if not isinstance(token, Mention):
            continue
        driver_named |= token.role == "driver"
        if token.as_pronoun and token.role == "other" and driver_named:
            yield "a pronoun here would be the other, who is named first. Name the role instead."
        if for_a_group and token.role in ("driver", "vehicle"):
            for_a_group = False
            if token.case == "possessive":
                yield "a group cannot start as a possessive. Make it the subject first."


@lru_cache(maxsize=4096)
def _misspelled_role(word: str) -> str | None:
    from difflib import get_close_matches

    near = get_close_matches(word, [*ROLES, *SLOTS], n=1, cutoff=0.9)
    return near[0] if near and word not in VERBS_LIKE_ROLES else None


def _drives(line: Line, context: Context) -> bool:
    if context.on_foot is not None:
        return not context.on_foot
    return bool({"driving", "car", "bike", *ALL_PARTS} & set(map(_bare, line.needs + line.loses)))


def _word_faults(line: Line, context: Context) -> Iterator[str]:
    text = re.sub(r"\{[^{}]*\}|#[\w.-]+#", "_", line.text)
    needed = set(map(_bare, line.needs + line.loses))
    for kind, parts in PARTS.items():
        if needed & (parts - COMMON_PARTS):
            needed.add(kind)
    ruled_out = set(line.unless)
    for pattern, facts in _telling_words(bool(context.on_foot)):
        for word in map(str.lower, pattern.findall(text)):
            if facts & needed or word in line.scenery or _always(facts, ruled_out, context):
                continue
            tags = " or ".join(f'"{fact}"' for fact in sorted(facts) if "lost-" not in fact)
            yield f'says "{word}". Add {tags} to needs, or "{word}" to scenery if it is just that.'


def _always(facts: set[str], ruled_out: set[str], context: Context) -> bool:
    times = {"day", "dusk", "night"}
    rivals = context.possible & times if facts <= times else context.possible - times
    return bool(rivals) and rivals - ruled_out <= facts


def _bare(tag: str) -> str:
    return tag.removeprefix("other-")
