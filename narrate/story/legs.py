"""A leg: one exchange as the outline sees it, and which parts of it the story will tell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from narrate.content.cast import QUARRY
from narrate.engine import events as ev
from narrate.story.figures import NEAR
from narrate.story.moments import Moment, moments_of


@dataclass(eq=False)
class Leg:
    number: int
    zone: str
    combat: bool
    moments: list[Moment]
    before: Mapping[str, ev.Range]
    """Where each pursuer is as it begins."""
    after: Mapping[str, ev.Range]
    stunt: Moment | None
    """The moment in which the quarry drives a stunt."""
    scene: bool = False
    """Whether the quarry's stunt is told."""
    cutaways: set[str] = field(default_factory=set)
    """The pursuers whose shortcuts are told as scenes of their own."""
    fight: bool = False

    @property
    def has_action(self) -> bool:
        return self.scene or self.fight or bool(self.cutaways)

    @property
    def is_told(self) -> bool:
        return self.has_action or any(moment.must_be_told for moment in self.moments)

    @property
    def rams(self) -> list[Moment]:
        return [moment for moment in self.moments if moment.name == "ram" and moment.strikes]

    @property
    def followers(self) -> list[str]:
        """The pursuers who drive the quarry's stunt."""
        drivers = self.stunt.attempts if self.stunt else ()
        return [id for id in drivers if id != QUARRY and not self.cuts_off(id)]

    def cuts_off(self, id: str) -> bool:
        return self.stunt is not None and self.stunt.cuts_off(id)

    def closes_in(self, id: str) -> bool:
        return self.before[id] not in NEAR and self.after[id] in NEAR


def leg_of(events: Sequence[ev.AnyEvent], before: Mapping[str, ev.Range]) -> Leg:
    begin, moments, after = events[0], moments_of(events), dict(before)
    assert isinstance(begin, ev.Begin)
    for moment in moments:
        for id, ground in moment.grounds.items():
            # A FATE tie brings a pursuer within range of a gun, but gains nothing to be seen.
            if ground.change == "held" and after[id] not in NEAR and ground.range in NEAR:
                moment.grounds[id] = replace(ground, range=after[id])
            else:
                after[id] = ground.range
    stunt = next((moment for moment in moments if QUARRY in moment.attempts), None)
    return Leg(begin.exchange, begin.zone, begin.combat, moments, before, after, stunt)
