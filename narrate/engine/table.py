"""The table at which a chase is played: it holds the events, asks for choices and throws dice."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import NoReturn, Protocol, TypeVar

from msgspec import Struct

from narrate.content.records import Stunt
from narrate.content.setup import Setup
from narrate.engine import events as ev
from narrate.engine.dice import Handful, Thrower, ways_to_fall
from narrate.engine.draws import Draws
from narrate.engine.state import Actor, State

Input = TypeVar("Input", ev.Deal, ev.Choice, ev.TypedDice)


class Decision(Struct):
    """A question for a driver, with what they can see on the table as they answer it."""

    kind: str
    driver: Actor
    options: tuple[ev.Option, ...]
    lead: Stunt | None = None
    """The quarry's stunt, once it is known."""
    about: object = None
    """Whatever else the rule set shows for this kind of decision."""
    margins: Mapping[ev.Option, Mapping[str, int]] | None = None
    """When the dice are already down: the driver's margin over each rival, for each option."""


class Seat(Protocol):
    """Whoever answers for a driver: the AI or a player."""

    def choose(self, table: "Table", decision: Decision) -> ev.Choice: ...


class Hand(Protocol):
    """A player who throws real dice."""

    def throws_for(self, roller: Actor) -> bool: ...

    def throw(
        self, table: "Table", roller: Actor, purpose: str, handful: Handful
    ) -> tuple[int, ...] | None:
        """What the dice show, or None to leave this throw to the seed."""


class ChaseOver(Exception):
    """Unwinds the exchange in which the chase ended."""


class Table:
    def __init__(self, setup: Setup, seed: str, seat: Seat, hand: Hand | None = None) -> None:
        self.setup = setup
        self.seed = seed
        self.seat = seat
        self.hand = hand
        self.extras = not setup.scenario.by_the_book
        self.stunts = dict(setup.stunts)
        self.attacks = dict(setup.attacks)
        self.state = State(setup.cast)
        self.events: list[ev.AnyEvent] = []
        self.exchange = 0
        self._stored: deque[ev.AnyEvent] = deque()
        self._counts: dict[str, int] = {}
        self._asked = 0

    def take_up(self, events: Sequence[ev.AnyEvent]) -> None:
        """Add up the finished exchanges, and keep the last one's inputs to be given again."""
        finished = any(isinstance(event, ev.End) for event in events)
        for event in events:
            if finished or event.exchange < events[-1].exchange:
                self.emit(event)
            elif isinstance(event, ev.Deal | ev.Choice | ev.TypedDice | ev.Note):
                self._stored.append(event)
        self.exchange = self.state.exchange

    def emit(self, event: ev.AnyEvent) -> None:
        self.events.append(event)
        self.state.apply(event)

    def begin(self, zone: str, combat: bool) -> None:
        self.exchange += 1
        self._counts.clear()
        self._asked = 0
        self.emit(ev.Begin(self.exchange, zone, combat))

    def phase(self, name: ev.PhaseName) -> None:
        self.events.append(ev.Phase(self.exchange, name))

    def finish(self, outcome: ev.Outcome, how: ev.Finish, by: Actor | None = None) -> NoReturn:
        self.emit(ev.End(self.exchange, outcome, how, by.id if by else None))
        raise ChaseOver

    def draws(self, stream: str) -> Draws:
        """The stream's next draws, keyed by how often it has been drawn on in this exchange."""
        count = self._counts[stream] = self._counts.get(stream, 0) + 1
        return Draws(f"{self.seed}|{stream}|{self.exchange}|{count}")

    def whim(self) -> Draws:
        """Draws for the decision in hand. Asking twice, as a hint does, gives the same ones."""
        return Draws(f"{self.seed}|choice|{self.exchange}|{self._asked}")

    def deal(self, driver: Actor, fresh: list[str]) -> tuple[str, ...]:
        stored = self._recall(ev.Deal, driver) if self._stored else None
        event = stored or ev.Deal(self.exchange, driver.id, tuple(fresh))
        self.events.append(event)
        return event.stunts

    def ask(self, decision: Decision) -> ev.Option:
        if len(decision.options) == 1 and decision.kind != "stunt":
            return decision.options[0]
        choice = self._stored_choice(decision) if self._stored else None
        choice = choice or self.seat.choose(self, decision)
        self.events.append(choice)
        self._asked += 1
        return choice.picked

    def own_stunt(self, driver: Actor, attempt: str, difficulty: int) -> Stunt:
        """A stunt in someone's own words, good for this one moment."""
        id = f"{ev.OWN_STUNT}{self.exchange}/{driver.id}"
        self.stunts[id] = Stunt(id=id, name=attempt, difficulty=difficulty)
        return self.stunts[id]

    def thrower(self, roller: Actor, purpose: str, thrown: list[int]) -> Thrower:
        """The dice for one roll. Every face is added to `thrown`."""
        draws = self.draws(f"dice|{roller.id}|{purpose}")

        def throw(handful: Handful) -> tuple[int, ...]:
            faces = self._typed(roller, purpose, handful) if self.hand or self._stored else None
            if faces is None:
                faces = draws.pick(ways_to_fall(handful))
            thrown.extend(faces)
            return faces

        return throw

    def _typed(self, roller: Actor, purpose: str, handful: Handful) -> tuple[int, ...] | None:
        stored = self._recall(ev.TypedDice, roller)
        if stored and len(stored.faces) == handful.size and set(stored.faces) <= set(handful.sides):
            faces: tuple[int, ...] | None = stored.faces
        elif self.hand and self.hand.throws_for(roller):
            self._forget()
            faces = self.hand.throw(self, roller, purpose, handful)
        else:
            return None
        if faces is not None:
            self.events.append(ev.TypedDice(self.exchange, roller.id, faces))
        return faces

    def _recall(self, kind: type[Input], actor: Actor) -> Input | None:
        """The next stored input, if it is the one that the rules are asking for."""
        event = next((e for e in self._stored if not isinstance(e, ev.Note)), None)
        if not (isinstance(event, kind) and event.actor == actor.id):
            return None
        # A note was written at a prompt, so it belongs just before the answer.
        while (note := self._stored.popleft()) is not event:
            self.events.append(note)
        return event

    def _forget(self) -> None:
        """Stored inputs that no longer fit the rules are asked for afresh. Notes are kept."""
        self.events += [event for event in self._stored if isinstance(event, ev.Note)]
        self._stored.clear()

    def _stored_choice(self, decision: Decision) -> ev.Choice | None:
        if choice := self._recall(ev.Choice, decision.driver):
            picked = choice.picked
            own = picked.stunt in self.stunts and (picked.stunt or "").startswith(ev.OWN_STUNT)
            may_own = any(
                option.kind == picked.kind and option.stunt for option in decision.options
            )
            if picked in decision.options or (own and may_own):
                return choice
        self._forget()
        return None
