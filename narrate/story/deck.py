"""Lines as cards, dealt so that none is told twice and none is told when it is untrue."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from collections.abc import Set as AbstractSet
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import get_args

from narrate.content.library import Phrasebook
from narrate.content.notation import ROLES, Mention, parse
from narrate.content.records import Line, Lines, Weather, as_line
from narrate.content.vocabulary import VEHICLE_PART
from narrate.engine.draws import Draws
from narrate.story.beats import IN_SCENE, JUST_ARRIVED

LINES_A_JOKE = 5
TRIES = 5
SITUATIONS_KEPT = 256
SHORT_SENTENCE, LONG_SENTENCE = 6, 24
# After this many lines without a short sentence, or a long one, the rhythm wants one.
LONG_BREATH = 4
PATIENCE = 10
# How much it counts against a line to open two sentences running alike, or three.
REPEATING, DRONING = 2, 5
WEATHERS = frozenset(get_args(Weather))
OPENER = re.compile(r'(?:^|[.!?]"? )"?[{#]?([\w-]+)')
SUBJECT = re.compile(r"\{(?:driver|runner|he)\b")
WORD = re.compile(r"[a-z-]+")
FILLER = frozenset({*ROLES, "he", "his", "s", "a", "the", "and", "of", "to", "is", "has"})
TELLING_WORD = re.compile(r"(?<![{#])\b[a-z]{6,}")


class Card:
    def __init__(self, id: str, line: Line) -> None:
        self.id = id
        self.line = line
        self.joke = line.joke
        # A line is for one driver unless it says otherwise.
        number = () if "group" in line.needs or "or-group" in line.needs else ("solo",)
        self.needs = frozenset(line.needs + line.loses + number) - {"or-group"}
        self.unless = frozenset(line.unless)

    @cached_property
    def openers(self) -> list[str]:
        """The first word, role or symbol of each sentence."""
        return OPENER.findall(self.line.text.lower())

    @cached_property
    def sentences(self) -> frozenset[str]:
        """Different lines now and then end alike, whichever role they name it by."""
        return frozenset(SUBJECT.sub("", self.line.text.lower()).rstrip(".").split(". "))

    @cached_property
    def brings_someone_on(self) -> bool:
        return any(mark in self.line.text for mark in ("#onlooker", "{crew}", "{pack"))

    @cached_property
    def has_a_driver(self) -> bool:
        return any(isinstance(token, Mention) for token in parse(self.line.text))

    @cached_property
    def names_at_once(self) -> bool:
        """Whether its first sentence says whom it is about."""
        first = self.line.text.lower().partition(". ")[0]
        return bool(SUBJECT.search(first)) or "{vehicle" in first

    @cached_property
    def extremes(self) -> frozenset[str]:
        """Whether it has a short sentence, a long one, or both."""
        gaps = [sentence.count(" ") for sentence in self.line.text.split(". ")]
        has = {"short": min(gaps) < SHORT_SENTENCE, "long": max(gaps) >= LONG_SENTENCE}
        return frozenset(filter(has.get, has))

    @cached_property
    def owners(self) -> frozenset[str]:
        """The roles that the line first names as the owner of something, a vehicle's part aside."""
        first: dict[str, bool] = {}
        for token, after in pairwise((*parse(self.line.text), "")):
            if isinstance(token, Mention) and not token.as_pronoun and token.case != "name":
                of_a_part = isinstance(after, str) and VEHICLE_PART.match(after)
                first.setdefault(token.role, token.case == "possessive" and not of_a_part)
        return frozenset(role for role, owns in first.items() if owns)

    @cached_property
    def pronouns(self) -> frozenset[str]:
        """The roles that the line can only call he, she or they."""
        mentions = [token for token in parse(self.line.text) if isinstance(token, Mention)]
        return frozenset(m.role for m in mentions if m.as_pronoun)

    @cached_property
    def phrases(self) -> frozenset[tuple[str, ...]]:
        """Each run of three words, leaving out roles and small words."""
        words = [word for word in WORD.findall(self.line.text.lower()) if word not in FILLER]
        return frozenset(zip(words, words[1:], words[2:], strict=False))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(TELLING_WORD.findall(self.line.text))


Cards = Sequence[Card]


class Stack:
    """A pool's cards, which remembers those that are true in each situation that it has met."""

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        self._tags = frozenset(tag for card in cards for tag in card.needs | card.unless)
        self._true_of = lru_cache(maxsize=SITUATIONS_KEPT)(self._sift)

    def true_of(self, facts: AbstractSet[str]) -> Cards:
        return self._true_of(self._tags.intersection(facts))

    def _sift(self, facts: frozenset[str]) -> Cards:
        return [c for c in self.cards if c.needs <= facts and c.unless.isdisjoint(facts)]


def as_cards(prefix: str, lines: Lines) -> Cards:
    return [Card(f"{prefix}.{number}", as_line(line)) for number, line in enumerate(lines, 1)]


@lru_cache(maxsize=4096)
def own_cards(prefix: str, lines: Lines) -> Stack:
    return Stack(as_cards(prefix, lines))


@lru_cache(maxsize=2048)
def pool_cards(pool: str, shared: Phrasebook, local: Phrasebook) -> Stack:
    anywhere = as_cards(pool, shared.lines.get(pool, ()))
    for card in anywhere:
        if not card.needs.isdisjoint(WEATHERS):
            card.unless |= {"indoors"}
        if "#wall" in card.line.text or "#obstacle" in card.line.text:
            card.unless |= {IN_SCENE}
        if "{zone}" in card.line.text:
            card.unless |= {JUST_ARRIVED}
    return Stack([*anywhere, *as_cards(f"setting.{pool}", local.lines.get(pool, ()))])


class Deck:
    def __init__(self, allow_jokes: bool) -> None:
        self._allow_jokes = allow_jokes
        self._used: set[str] = set()
        self._said: set[str] = set()
        self._since_joke = LINES_A_JOKE
        self._since = {"short": 0, "long": 0}
        self._phrases: set[tuple[str, ...]] = set()
        self._recent: deque[frozenset[str]] = deque(maxlen=3)

    def fitting(self, stack: Stack, facts: AbstractSet[str]) -> list[Card]:
        jokes = self._allow_jokes and self._since_joke >= LINES_A_JOKE - 1
        used = self._used
        return [c for c in stack.true_of(facts) if c.id not in used and (jokes or not c.joke)]

    def pick(self, cards: Cards, draws: Draws, monotony: Callable[[Card], int]) -> Card:
        """Any of the cards, though rather not one that echoes what has just been said."""
        best, least = cards[0], 4 * DRONING
        wanted = {length for length, lines in self._since.items() if lines >= LONG_BREATH}
        for tried in range(1, PATIENCE):
            card = draws.pick(cards)
            echo = monotony(card) + any(not card.words.isdisjoint(words) for words in self._recent)
            echo += DRONING * (not card.sentences.isdisjoint(self._said))
            echo += DRONING * (not card.phrases.isdisjoint(self._phrases))
            echo += bool(wanted) and wanted.isdisjoint(card.extremes)
            if echo < least:
                best, least = card, echo
            if not least or (tried >= TRIES and least < DRONING):
                break
        return best

    def spend(self, card: Card, reusable: bool = False) -> None:
        if not reusable:
            self._used.add(card.id)
        self._said |= card.sentences
        self._since_joke = 0 if card.joke else self._since_joke + 1
        for length, lines in self._since.items():
            self._since[length] = 0 if length in card.extremes else lines + 1
        self._phrases |= card.phrases
        self._recent.append(card.words)
