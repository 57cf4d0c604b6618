"""Tracery, with seeded draws and with words that stay fixed for a scene."""

import re
from collections.abc import Mapping, Sequence

import tracery

from narrate.content.notation import SENTENCE_BREAK, SYMBOL
from narrate.engine.draws import Draws
from narrate.story.phrases import capitalized, with_article

Symbols = Mapping[str, Sequence[str]]


class Grammar(tracery.Grammar):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__({})
        self.add_modifiers({"a": with_article, "capitalize": capitalized})
        self._drawn: set[str] = set()

    def fill(self, text: str, symbols: Symbols, draws: Draws) -> str:
        if "#" not in text:
            return text
        self._symbols, self._draws = symbols, draws
        return SYMBOL.sub(self._expand, text)

    def _expand(self, symbol: re.Match[str]) -> str:
        # Only the symbol goes through Tracery, whose parser would otherwise crawl the whole line.
        words: str = self.flatten(symbol[0])
        before = symbol.string[: symbol.start()]
        return capitalized(words) if not before or SENTENCE_BREAK.search(before) else words

    def select_rule(self, key: str, node: object, errors: list[str]) -> str:
        """Words that have not come up yet go first, so one onlooker is not met twice."""
        choices = self._symbols[key]
        rule = self._draws.pick([word for word in choices if word not in self._drawn] or choices)
        self._drawn.add(rule)
        return rule
