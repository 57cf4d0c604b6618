"""The state of a chase, which is what its events add up to."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from narrate.content.cast import Member
from narrate.engine import events as ev

ROWS = (0, 1, 2, 5, 7)
Chart = tuple[int, ...]
"""How many boxes are marked in each of the ROWS."""
BLANK: Chart = (0,) * len(ROWS)
ACTIONS = frozenset({"stunt", "ram", "closing", "attack", "help"})
DRIVING = frozenset({"stunt", "ram", "closing"})


def marked(chart: Chart, row: int) -> Chart:
    index = ROWS.index(row)
    return (*chart[:index], chart[index] + 1, *chart[index + 1 :])


def _unclipped(chart: Chart) -> Chart:
    return (chart[0], 0, *chart[2:]) if chart[1] else chart


class Actor:
    """A member of the cast as things stand. A driver also stands for their vehicle."""

    # What most of the cast has for most of a chase.
    out = crashed = down = False
    had_close_call = rested = helping = helped = defensive = False
    person_track = vehicle_track = BLANK
    range: ev.Range = "close"
    # A pursuer holds both charts of their pair, and whether each has just marked row 1.
    chart = quarry_chart = BLANK
    has_jump = quarry_has_jump = False

    def __init__(self, member: Member, driver: "Actor | None") -> None:
        self.member = member
        self.id = member.id
        self.driver = driver or self
        self.occupants = [self]
        self.wounds = member.wounds
        self.damage = member.damage
        self.gap = member.gap
        self.luck = member.luck
        vehicle = member.vehicle
        self.traits: tuple[str, ...] = vehicle.traits if vehicle else (member.knack or "",)
        if driver:
            driver.occupants.append(self)


class State:
    def __init__(self, cast: Sequence[Member], events: Iterable[ev.Event] = ()) -> None:
        self.actors: dict[str, Actor] = {}
        for member in cast:
            driver = self.actors[member.rides_with] if member.rides_with else None
            self.actors[member.id] = Actor(member, driver)
        self.drivers = [actor for actor in self.actors.values() if actor.driver is actor]
        self.quarry = self.drivers[0]
        self.pursuers = self.drivers[1:]
        """Those still in the chase."""
        self.exchange = 0
        self.zone = ""
        self.exchanges_here = self.stunts_here = 0
        self.played: dict[str, int] = {}
        """The exchange in which each stunt was last played."""
        self.smashed: dict[str, ev.Smash] = {}
        self.last_exit: ev.Crash | ev.Out | None = None
        self.end: ev.End | None = None
        for event in events:
            self.apply(event)

    def apply(self, event: ev.Event) -> None:
        if effect := EFFECTS.get(type(event)):
            effect(self, event)

    def _begin(self, event: ev.Begin) -> None:
        self.exchange = event.exchange
        if event.zone != self.zone:
            self.zone = event.zone
            self.exchanges_here = self.stunts_here = 0
        self.exchanges_here += 1
        for actor in self.actors.values():
            actor.helping = actor.helped = actor.defensive = False

    def _stunt(self, event: ev.StuntTaken) -> None:
        self.stunts_here += self.played.get(event.stunt) != event.exchange
        self.played[event.stunt] = event.exchange

    def _maneuver(self, event: ev.Maneuver) -> None:
        if event.maneuver == "hang-back":
            self.actors[event.actor].rested = True

    def _help(self, event: ev.Help) -> None:
        helper = self.actors[event.actor]
        helper.helping = True
        helper.driver.helped = event.success

    def _defensive(self, event: ev.Defensive) -> None:
        self.actors[event.actor].defensive = True

    def _luck(self, event: ev.Luck) -> None:
        self.actors[event.actor].luck -= 1

    def _roll(self, event: ev.Roll) -> None:
        """A roll uses up whatever lasted until the next one."""
        actor = self.actors[event.actor]
        if event.purpose in ACTIONS:
            actor.person_track = _unclipped(actor.person_track)
            actor.vehicle_track = _unclipped(actor.vehicle_track)
        if event.purpose in DRIVING:
            actor.helped = False
        if event.purpose == "stunt":
            actor.rested = actor.has_jump = actor.quarry_has_jump = False

    def _gap(self, event: ev.Gap) -> None:
        self.actors[event.actor].gap = event.meters

    def _ground(self, event: ev.Ground) -> None:
        self.actors[event.actor].range = event.range

    def _damage(self, event: ev.Damage) -> None:
        if event.to == "vehicle":
            self.actors[event.actor].damage += event.amount
        else:
            self.actors[event.actor].wounds += event.amount

    def _mark(self, event: ev.Mark) -> None:
        actor = self.actors[event.actor]
        if event.track == "vehicle":
            actor.vehicle_track = marked(actor.vehicle_track, event.row)
        elif event.track == "person":
            actor.person_track = marked(actor.person_track, event.row)
        elif actor is self.quarry:
            pair = self.actors[event.against]
            pair.quarry_chart = marked(pair.quarry_chart, event.row)
            pair.quarry_has_jump = event.row == 1
        else:
            actor.chart = marked(actor.chart, event.row)
            actor.has_jump = event.row == 1

    def _smash(self, event: ev.Smash) -> None:
        self.smashed[event.stunt or f"collateral {event.collateral}"] = event

    def _close_call(self, event: ev.CloseCall) -> None:
        actor = self.actors[event.actor]
        actor.had_close_call = True
        actor.damage = event.damage

    def _exit(self, event: ev.Crash | ev.Out) -> None:
        actor = self.actors[event.actor]
        if isinstance(event, ev.Crash):
            actor.crashed = True
        elif event.how == "down":
            actor.down = True
        for occupant in actor.occupants:
            occupant.out = True
        if actor in self.pursuers:
            self.last_exit = event
            self.pursuers = [pursuer for pursuer in self.pursuers if pursuer is not actor]

    def _end(self, event: ev.End) -> None:
        self.end = event


EFFECTS: dict[type[ev.Event], Callable[[State, Any], None]] = {
    ev.Begin: State._begin,
    ev.StuntTaken: State._stunt,
    ev.Maneuver: State._maneuver,
    ev.Help: State._help,
    ev.Defensive: State._defensive,
    ev.Luck: State._luck,
    ev.Roll: State._roll,
    ev.Gap: State._gap,
    ev.Ground: State._ground,
    ev.Damage: State._damage,
    ev.Mark: State._mark,
    ev.Smash: State._smash,
    ev.CloseCall: State._close_call,
    ev.Crash: State._exit,
    ev.Out: State._exit,
    ev.End: State._end,
}
