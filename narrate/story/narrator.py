"""The narrator: it tells a chase one finished exchange at a time, by the outline."""

from collections.abc import Sequence
from dataclasses import dataclass

from narrate.content.library import Library
from narrate.content.records import Stunt
from narrate.engine import events as ev
from narrate.engine.draws import Draws
from narrate.engine.record import Record, Voice
from narrate.story import planner
from narrate.story.attempts import own_setup
from narrate.story.beats import Beat
from narrate.story.outline import Outline
from narrate.story.planning import Planning
from narrate.story.stage import Stage
from narrate.story.tally import Entry, tally
from narrate.story.writer import Told, Writer

UNTITLED = "The Chase"


@dataclass(frozen=True)
class Passage:
    exchange: int
    """0 for the opening."""
    paragraphs: tuple[str, ...]
    notes: tuple[str, ...] = ()
    lines: tuple[Told, ...] = ()


@dataclass(frozen=True)
class Story:
    title: str
    passages: tuple[Passage, ...]
    tally: tuple[Entry, ...]

    @property
    def paragraphs(self) -> list[str]:
        return [paragraph for passage in self.passages for paragraph in passage.paragraphs]


class Narrator:
    def __init__(self, record: Record, library: Library, voice: Voice) -> None:
        self._voice = voice
        self._stage = Stage(record, library, voice)
        self._outline = Outline(self._stage)
        self._writer = Writer(self._stage, voice)
        self._key = f"{record.seed}|{voice.wording}"
        self._shown = record.told if voice == record.voice else ()
        title = record.scenario.title or self._writer.glimpse(Beat("title"), f"{self._key}|title")
        self.title = title or UNTITLED
        self.passages = [self._passage(0, ())]

    def catch_up(self, record: Record) -> list[Passage]:
        """Tell the exchanges that have been finished since the last call."""
        self._stage.record = record
        told = len(self.passages)
        for number, events in enumerate(record.exchanges[told - 1 :], told):
            self.passages.append(self._passage(number, events))
        return self.passages[told:]

    def story(self) -> Story:
        entries = tally(self._stage, self._voice.pov) if self._stage.record.end else ()
        return Story(self.title, tuple(self.passages), entries)

    def glimpse(self, stunt: Stunt, driver: str, zone: str) -> str:
        """The set-up that a stunt would have in the coming exchange, if it has one."""
        stage = self._stage
        scene, here = stage.stunt_scene(stunt), stage.zone.id
        stage.enter(zone)
        beat = own_setup(scene, stage.figures[driver], stage.quarry.facts.own)
        text = self._writer.glimpse(beat, self._key_for(len(self.passages)))
        stage.enter(here)
        return text

    def _key_for(self, exchange: int) -> str:
        return f"{self._key}|{exchange}|{self._voice.reworded.count(exchange)}"

    def _passage(self, exchange: int, events: Sequence[ev.AnyEvent]) -> Passage:
        key = self._key_for(exchange)
        self._stage.exchange = exchange
        plan = Planning(self._stage, self._outline, Draws(f"{key}|plan"))
        self._writer.turn_to(key)
        beats = planner.exchange(plan, events) if exchange else planner.opening(plan)
        paragraphs = self._writer.write(beats)
        if exchange < len(self._shown):
            paragraphs = self._shown[exchange]
        notes = tuple(event.text for event in events if isinstance(event, ev.Note))
        return Passage(exchange, paragraphs, notes, tuple(self._writer.told))


def tell(record: Record, library: Library, voice: Voice) -> Story:
    narrator = Narrator(record, library, voice)
    narrator.catch_up(record)
    return narrator.story()
