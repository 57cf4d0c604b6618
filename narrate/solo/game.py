"""A chase with a player in one seat. It saves as it goes, and can be resumed or wound back."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from msgspec.structs import replace

from narrate.content.library import Library
from narrate.content.setup import Setup
from narrate.engine import events as ev
from narrate.engine.dice import Handful
from narrate.engine.loop import play
from narrate.engine.record import Record, location_for, record_of
from narrate.engine.state import Actor
from narrate.engine.table import Decision, Table
from narrate.errors import NarrateError
from narrate.rules import RULE_SETS
from narrate.storage import write_atomically
from narrate.story.narrator import Narrator, Passage
from narrate.tactics import ai

PLAYER = "player"


class Front(Protocol):
    """Whatever shows the game to the player and takes their answers."""

    def show(self, passages: Sequence[Passage]) -> None: ...

    def choose(self, decision: Decision) -> ev.Option | None:
        """The player's answer, or None once they have handed over to the AI."""

    def throw(self, roller: Actor, purpose: str, handful: Handful) -> tuple[int, ...] | None: ...

    def not_saved(self, error: NarrateError) -> None: ...


class Undo(Exception):
    """Unwinds the exchange, so that it can be played again without the player's last answer."""


class Game:
    def __init__(self, record: Record, library: Library, save_path: Path) -> None:
        assert record.player, "A game needs a player."
        self.player = record.player
        self.library = library
        self.save_path = save_path
        self.saved = True
        self.automatic = False
        self.rules = RULE_SETS[record.rules]
        self.record = record
        location = location_for(record, library)
        self._setup = Setup(record.scenario, record.rules, record.cast, library, location)
        self._lay_table()

    def _lay_table(self) -> None:
        record = self.record
        self.table = Table(
            self._setup, record.seed, self, self if self.player.manual_dice else None
        )
        # What was dealt keeps the numbers that it was dealt with.
        self.table.stunts |= record.stunts
        self.table.attacks |= record.attacks
        self.table.take_up(record.events)
        self.narrator = Narrator(record, self.library, record.voice)
        self.narrator.catch_up(record)

    @property
    def driver(self) -> Actor:
        return self.table.state.actors[self.player.driver]

    def play(self, front: Front) -> None:
        """Play to the end. Whatever the front raises at a prompt finds the game already saved."""
        self._front = front
        front.show(self.narrator.passages)
        while True:
            try:
                play(self.table, self.rules)
                break
            except Undo:
                self._wind_back()
        self._settle()

    def choose(self, table: Table, decision: Decision) -> ev.Choice:
        driver = decision.driver
        if driver is self.driver and not self.automatic:
            self._settle()
            if picked := self._front.choose(decision):
                return ev.Choice(table.exchange, driver.id, decision.kind, picked, PLAYER)
        return ai.decide(table, decision, driver.member.temperament)

    def throws_for(self, roller: Actor) -> bool:
        return roller.driver is self.driver and not self.automatic

    def throw(
        self, table: Table, roller: Actor, purpose: str, handful: Handful
    ) -> tuple[int, ...] | None:
        self._settle()
        return self._front.throw(roller, purpose, handful)

    def note(self, text: str) -> None:
        self.table.emit(ev.Note(self.table.exchange, text))
        self._settle()

    def can_undo(self) -> bool:
        return any(map(_is_the_players, self.table.events))

    def save(self) -> None:
        try:
            write_atomically(self.save_path, self.record.to_json(), durable=True)
            self.saved = True
        except NarrateError as error:
            if self.saved:
                self._front.not_saved(error)
            self.saved = False

    def _settle(self) -> None:
        """Bring the story and the save up to date, before the player is asked anything."""
        fresh = record_of(self.table)
        record = replace(
            self.record, events=fresh.events, stunts=fresh.stunts, attacks=fresh.attacks
        )
        passages = self.narrator.catch_up(record)
        self.record = replace(record, told=tuple(p.paragraphs for p in self.narrator.passages))
        self.save()
        self._front.show(passages)

    def _wind_back(self) -> None:
        events = self.record.events
        cut = max(index for index, event in enumerate(events) if _is_the_players(event))
        exchange = events[cut].exchange
        notes = [ev.Note(exchange, e.text) for e in events[cut:] if isinstance(e, ev.Note)]
        kept = (*events[:cut], *notes)
        self.record = replace(self.record, events=kept, told=self.record.told[:exchange])
        self._lay_table()


def _is_the_players(event: ev.AnyEvent) -> bool:
    chosen = isinstance(event, ev.Choice) and event.chooser == PLAYER
    return chosen or isinstance(event, ev.TypedDice)
