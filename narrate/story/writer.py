"""From beats to sentences: choosing a line for each, and keeping what the line leaves behind."""

from collections import ChainMap
from collections.abc import Iterable
from typing import NamedTuple

from narrate.content.notation import ROLES, THINGS, parse
from narrate.content.pools import ZONE_WORDS
from narrate.content.records import Line, Stunt
from narrate.engine.draws import Draws
from narrate.engine.record import Voice
from narrate.story.beats import BREAK, JUST_ARRIVED, PAUSE, Beat, Scene
from narrate.story.deck import DRONING, OPENER, REPEATING, Card, Deck, Stack, own_cards, pool_cards
from narrate.story.figures import Figure, Party
from narrate.story.grammar import Grammar
from narrate.story.reference import Speaker
from narrate.story.stage import Stage, Trace

HARDLY_BEGUN = 35
LONG_ENOUGH = 110
FAVORED = 65
EACH_FAVORED = 8
OUTCOMES = ("success", "failure", "crash")
ASIDES = ("callback", "reminder", "edge")
LEAD_INS = ("stunt.beyond", "fight.astray", "fight.link", "gun.draw", "blast.draw")


class Told(NamedTuple):
    """A line that was told: for audits, and for tests that tie words to events."""

    id: str
    pool: str
    about: tuple[str, ...]
    other: str | None
    line: Line
    text: str


class Writer:
    def __init__(self, stage: Stage, voice: Voice) -> None:
        self.stage = stage
        self._voice = voice
        self._deck = Deck(allow_jokes=voice.tone != "straight")
        self._speaker = Speaker(stage.figures, voice)
        self._grammar = Grammar()
        self._shared = stage.library.phrasebook(stage.record.route.on_foot)
        self._local = stage.location.phrasebook
        self._words = (stage.scenario.words, self._local.words, self._shared.words)
        self._openers = ["", ""]
        self._wording = f"{stage.record.seed}|{voice.wording}"
        self.turn_to("")

    def turn_to(self, key: str) -> None:
        """Start a passage, whose words are drawn by this key."""
        self._key = key
        self._draws = Draws(f"{key}|lines")
        self._paragraphs: list[list[str]] = [[]]
        self.told: list[Told] = []
        self._speaker.new_paragraph()

    def write(self, beats: Iterable[Beat]) -> tuple[str, ...]:
        for beat in beats:
            self._tell(beat)
        return tuple(" ".join(sentences) for sentences in self._paragraphs if sentences)

    def glimpse(self, beat: Beat, key: str) -> str:
        """What a beat would say under a key, without its being told."""
        self._key = key
        card = self._choose(beat, Draws(key))
        # A speaker remembers what the reader has been told, and this has not been.
        speaker = Speaker(self.stage.figures, self._voice)
        return self._words_for(card, beat, speaker, Grammar(), Draws(key)) if card else ""

    def _tell(self, beat: Beat) -> None:
        sentences = self._paragraphs[-1]
        if beat is BREAK or beat is PAUSE:
            if sentences and (beat is BREAK or _length(sentences) >= HARDLY_BEGUN):
                self._new_paragraph()
            return
        if beat.typed is not None:
            sentences.append(beat.typed)
            self._speaker.new_paragraph()
            for figure in self.stage.figures.values():
                figure.introduced |= figure.member.name in beat.typed
            return
        card = self._choose(beat, self._draws)
        if card is None:
            for fallback in beat.otherwise:
                self._tell(fallback)
            return
        turns_to_another = self.told and self.told[-1].about != tuple(f.id for f in beat.who)
        if turns_to_another and _length(sentences) >= LONG_ENOUGH:
            self._new_paragraph()
        text = self._words_for(card, beat, self._speaker, self._grammar, self._draws)
        is_droning = text.startswith("The ") and self._monotony(card, beat) >= DRONING
        if is_droning and self._is_next_in_turn(beat):
            text = f"Then the {text[4:]}"
        self._paragraphs[-1].append(text)
        self._remember(card, beat, text)

    def _is_next_in_turn(self, beat: Beat) -> bool:
        """Whether this is one driver's go at a stunt, straight after another's."""
        last = self.told[-1] if self.told else None
        if last is None or beat.pool not in OUTCOMES or last.pool not in OUTCOMES:
            return False
        return last.about != tuple(figure.id for figure in beat.who)

    def _new_paragraph(self) -> None:
        self._paragraphs.append([])
        self._speaker.new_paragraph()

    def _facts(self, beat: Beat) -> set[str]:
        stage = self.stage
        facts = {stage.zone.id, *stage.world, *beat.facts}
        if beat.insists:
            facts.add(beat.insists)
        facts.add("many-pursuers" if len(stage.chasing) > 1 else "one-pursuer")
        if stage.just_arrived:
            facts.add(JUST_ARRIVED)
        if stage.zone.indoors:
            facts.add("indoors")
        facts.add("group" if len(beat.who) > 1 else "solo")
        if beat.who:
            facts |= set.intersection(*[f.facts.own | f.ride.own for f in beat.who])
        if beat.other:
            facts |= beat.other.facts.other
            facts |= beat.other.ride.other
        return facts

    def _stacks(self, beat: Beat) -> Iterable[Stack]:
        if scene := beat.scene:
            yield own_cards(f"{scene.key}.{beat.pool}", getattr(scene.source, beat.pool, ()))
            return
        if lines := self.stage.scenario.lines.get(beat.pool):
            yield own_cards(f"scenario.{beat.pool}", lines)
        yield pool_cards(beat.pool, self._shared, self._local)

    def _choose(self, beat: Beat, draws: Draws) -> Card | None:
        facts = self._facts(beat)
        for stack in self._stacks(beat):
            cards = self._deck.fitting(stack, facts)
            if beat.insists:
                cards = [card for card in cards if beat.insists in card.needs]
            cards = self._smoothest(cards, beat)
            if beat.favors and (favored := [card for card in cards if beat.favors in card.needs]):
                # A few favored lines would soon wear out.
                cards = (
                    favored if draws.percent(min(FAVORED, EACH_FAVORED * len(favored))) else cards
                )
            if cards and beat.scene and beat.pool == "setup":
                # Keyed by the stunt, so that a player is told the set-up that they chose by.
                order = Draws(f"{self._key}|{beat.scene.key}").sample(stack.cards, len(stack.cards))
                fitting = (card for card in order if card in cards)
                return min(fitting, key=lambda card: self._jars_as_setup(card, beat))
            if cards:
                return self._deck.pick(cards, draws, lambda card: self._monotony(card, beat))
        return None

    def _smoothest(self, cards: list[Card], beat: Beat) -> list[Card]:
        """Best not said: "the guard in red's hands", and a "they" that might mean two people."""
        for role, figure in (("driver", beat.who[-1] if beat.who else None), ("other", beat.other)):
            if figure is None or figure is self.stage.viewpoint:
                continue
            if " in " in figure.member.short_name:
                smooth = [card for card in cards if role not in card.owners]
                cards = smooth if smooth or beat.pool in ASIDES else cards
            if figure.member.pronouns == "they":
                smooth = [card for card in cards if role not in card.pronouns]
                cards = smooth if smooth or beat.pool in ASIDES else cards
        return cards

    def _jars_as_setup(self, card: Card, beat: Beat) -> tuple[bool, bool]:
        """Once the ways have parted, a set-up has to say whose way it lies on."""
        have_parted = any(pursuer.is_away for pursuer in self.stage.chasing)
        is_adrift = have_parted and not card.has_a_driver and not self.stage.record.player
        return is_adrift, self._monotony(card, beat) >= DRONING

    def _monotony(self, card: Card, beat: Beat) -> int:
        just_said = self.stage.last_line.text
        if '"' in card.line.text and '"' in just_said:
            return DRONING
        is_a_switch = beat.pool in OUTCOMES and self.stage.last_about not in beat.who
        if is_a_switch and not card.names_at_once:
            return DRONING
        before, last = self._openers
        first, second = [*card.openers, "", ""][:2]
        if first == "vehicle" and "{vehicle " in just_said.rpartition(". ")[2]:
            return DRONING if self.stage.last_about in beat.who else 0
        if last not in self._sounds_like(first, beat):
            return 0
        return DRONING if before == last or last in self._sounds_like(second, beat) else REPEATING

    def _sounds_like(self, opener: str, beat: Beat) -> tuple[str, ...]:
        """The words that a line's opening role or symbol may turn out to start with."""
        role = ROLES.get(opener)
        figure = beat.other if role == "other" else beat.who[0] if role and beat.who else None
        if role in THINGS or opener in ("wall", "place", "zone"):
            return ("the",)
        if figure is None:
            return ("a",) if opener in ("onlooker", "obstacle") else (opener,)
        if figure is self.stage.viewpoint:
            return ("i", "you")
        return (figure.member.short_name.split()[0].lower(), figure.member.pronouns)

    def _words_for(
        self, card: Card, beat: Beat, speaker: Speaker, grammar: Grammar, draws: Draws
    ) -> str:
        stage, scene, text = self.stage, beat.scene, card.line.text
        if "#" in text:
            symbols = ChainMap(stage.zone.words, *self._words, ZONE_WORDS)
            if scene and not scene.key.startswith("zone."):
                symbols = symbols.new_child(self._scene_words(scene, symbols))
            text = grammar.fill(text, symbols, draws)
        other: Party = (beat.other,) if beat.other else ()
        chasing = stage.chasing
        roles = {"driver": beat.who, "vehicle": beat.who, "other": other, "other-vehicle": other}
        roles |= {"pack": beat.who, "pursuers": tuple(chasing or stage.pursuers)}
        weapon = beat.who[0].member.weapon if beat.who else None
        slots = {
            "zone": stage.zone_name,
            "stakes": stage.scenario.stakes or "",
            "place": scene.place if scene else "",
            "weapon": weapon.name if weapon else "weapon",
            **(beat.slots or {}),
        }
        has_onlooker = card.brings_someone_on or ("person" in stage.world and "{stakes}" in text)
        return speaker.say(parse(text), roles, slots, chasing, has_onlooker, beat.pool in LEAD_INS)

    def _scene_words(
        self, scene: Scene, around: ChainMap[str, tuple[str, ...]]
    ) -> dict[str, tuple[str, ...]]:
        if not scene.words:
            own = getattr(scene.source, "words", {})
            # Not keyed by the exchange: a player may glimpse a scene before it is played.
            draws, grammar = Draws(f"{self._wording}|{scene.key}"), Grammar()
            for name in own:
                # The space keeps the words from being capitalized as the start of a sentence.
                drawn = grammar.fill(f" #{name}#", around.new_child(own), draws)
                scene.words[name] = (drawn[1:],)
        return scene.words

    def _remember(self, card: Card, beat: Beat, text: str) -> None:
        stage, line = self.stage, card.line
        self._deck.spend(card, reusable=beat.pool.startswith("plain."))
        stage.lines_told += 1
        stage.last_line, stage.last_pool = line, beat.pool
        self._openers = [*self._openers, *OPENER.findall(text.lower())][-2:]
        about = tuple(figure.id for figure in beat.who)
        self.told.append(
            Told(card.id, beat.pool, about, beat.other.id if beat.other else None, line, text)
        )
        for figure in beat.who:
            figure.driver.last_told, figure.driver.last_line = stage.exchange, stage.lines_told
            stage.last_about = figure.driver
        when = stage.exchange, stage.lines_told
        for part in line.loses:
            for figure, name in _bearers(part, beat):
                figure.lose(name)
                stage.traces.append(Trace(figure.driver, f"lost-{name}", None, *when))
        for mark in line.leaves:
            for figure, name in _bearers(mark, beat):
                figure.facts.add(name)
                if beat.pool != "setup":
                    stage.traces.append(Trace(figure, name, beat.scene, *when))
        if beat.scene and isinstance(beat.scene.source, Stunt):
            beat.scene.shown = True
        for figure in beat.who if beat.exits else ():
            for person in (figure, *figure.passengers):
                person.out = True


def _bearers(tag: str, beat: Beat) -> list[tuple[Figure, str]]:
    if tag.startswith("other-"):
        return [(beat.other, tag.removeprefix("other-"))] if beat.other else []
    return [(figure, tag) for figure in beat.who]


def _length(sentences: list[str]) -> int:
    return sum(sentence.count(" ") + 1 for sentence in sentences)
