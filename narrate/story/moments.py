"""An exchange's events, sorted into the moments that the planner weighs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from narrate.engine import events as ev

HITS = ("light", "heavy")


@dataclass(eq=False)
class Moment:
    """One action, or one set of simultaneous rolls, with all that came of it."""

    name: str
    attempts: dict[str, ev.Attempt] = field(default_factory=dict)
    maneuvers: dict[str, str] = field(default_factory=dict)
    grounds: dict[str, ev.Ground] = field(default_factory=dict)
    strikes: list[ev.Strike] = field(default_factory=list)
    smashes: list[ev.Smash] = field(default_factory=list)
    crashes: dict[str, ev.Crash] = field(default_factory=dict)
    outs: dict[str, str] = field(default_factory=dict)
    close_calls: list[str] = field(default_factory=list)
    crash_wounds: list[ev.Damage] = field(default_factory=list)
    dented: set[str] = field(default_factory=set)
    marks: list[ev.Mark] = field(default_factory=list)
    helpers: list[str] = field(default_factory=list)
    weaving: list[str] = field(default_factory=list)
    end: ev.End | None = None

    @property
    def is_decisive(self) -> bool:
        """Whether somebody crashes, nearly crashes, smashes something or goes out."""
        return bool(self.crashes or self.outs or self.close_calls or self.smashes)

    @property
    def must_be_told(self) -> bool:
        is_grave = self.crashes or self.outs or self.close_calls or self.end
        return bool(is_grave or any(map(self.is_telling, self.strikes)))

    def is_telling(self, shot: ev.Strike) -> bool:
        """Whether a shot hurts somebody or stops them."""
        matters = shot.aim == "person" or self.touches(shot.target)
        return shot.means != "ram" and shot.result in HITS and matters

    def failed(self, id: str) -> bool:
        return id in self.attempts and self.attempts[id].grade in ("light", "heavy")

    def cuts_off(self, id: str) -> bool:
        return self.maneuvers.get(id) == "cut-off"

    def is_lost(self, id: str) -> bool:
        return self.outs.get(id) == "lost"

    def is_out(self, id: str) -> bool:
        return id in self.crashes or id in self.outs

    def strays(self, id: str) -> bool:
        """Whether this driver went through something beside the route."""
        return any(smash.actor == id and smash.collateral for smash in self.smashes)

    def has_mishap(self, id: str) -> bool:
        return id in self.close_calls or self.strays(id)

    def harms(self, id: str) -> bool:
        """Whether this driver crashed, nearly crashed or smashed something."""
        smashed = any(smash.actor == id for smash in self.smashes)
        return smashed or id in self.crashes or id in self.close_calls

    def touches(self, id: str) -> bool:
        """Whether something that must be told happened to this driver."""
        return self.harms(id) or id in self.outs


def moments_of(events: Sequence[ev.AnyEvent]) -> list[Moment]:
    moments = [Moment("start")]
    for event in events:
        if type(event) in UNTOLD:
            continue
        moment = moments[-1]
        match event:
            case ev.Phase():
                moments.append(Moment(event.name))
            case ev.Attempt():
                moment.attempts[event.actor] = event
            case ev.Ground():
                moment.grounds[event.actor] = event
            case ev.Maneuver():
                moment.maneuvers[event.actor] = event.maneuver
            case ev.Strike():
                moment.strikes.append(event)
            case ev.Mark(track="chase"):
                moment.marks.append(event)
            case ev.Damage(cause="crash"):
                moment.crash_wounds.append(event)
            case ev.Damage(to="vehicle"):
                moment.dented.add(event.actor)
            case ev.Smash():
                moment.smashes.append(event)
            case ev.Crash():
                moment.crashes[event.actor] = event
            case ev.Out():
                moment.outs[event.actor] = event.how
            case ev.CloseCall():
                moment.close_calls.append(event.actor)
            case ev.Help(success=True):
                moment.helpers.append(event.actor)
            case ev.Defensive():
                moment.weaving.append(event.actor)
            case ev.End():
                moment.end = event
    return moments


UNTOLD = frozenset({ev.Roll, ev.Choice, ev.Deal, ev.Contest, ev.Gap, ev.StuntTaken, ev.Luck})
