"""What every part of the planner shares: aftermaths, talk, and telling like drivers together.

Planners are generators. Each beat is told before the next is planned, so a plan can look at the
stage as the story has left it so far.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass

from narrate.engine import events as ev
from narrate.engine.draws import Draws
from narrate.story.beats import Beat, first_of, plainly_out
from narrate.story.figures import NEAR, Figure, Party
from narrate.story.legs import Leg
from narrate.story.moments import Moment
from narrate.story.outline import Outline
from narrate.story.phrases import with_article
from narrate.story.stage import Stage

Beats = Iterator[Beat]

HEAVY_WOUND = 4
# A reader loses track of someone who goes unmentioned for this many lines.
FORGOTTEN_AFTER = 14


@dataclass
class Planning:
    stage: Stage
    outline: Outline
    draws: Draws

    def __post_init__(self) -> None:
        self._lines_before = self.stage.lines_told
        self.trail = frozenset(self.stage.quarry.facts.own)
        """The quarry's marks as the exchange begins."""

    @property
    def exchange(self) -> int:
        return self.stage.exchange

    @property
    def leg(self) -> Leg:
        return self.outline.legs[self.exchange - 1]

    def is_in_a_gunfight(self, pursuer: Figure) -> bool:
        """Whether this exchange has a shot that must be told, to or from a pursuer's vehicle."""
        shots = (shot for m in self.leg.moments for shot in m.strikes if m.is_telling(shot))
        return any(self.pursuer_in(shot) is pursuer for shot in shots)

    def next_range(self, pursuer: Figure) -> ev.Range | None:
        """Where a pursuer will be when the story next looks, if that is after this exchange."""
        later = self.outline.next_told(self.leg)
        return later.before[pursuer.id] if later and not self.is_in_a_gunfight(pursuer) else None

    @property
    def has_spoken(self) -> bool:
        """Whether anything of this exchange has been told yet."""
        return self.stage.lines_told > self._lines_before

    def figure(self, id: str) -> Figure:
        return self.stage.figures[id]

    def has_forgotten(self, pursuer: Figure) -> bool:
        return self.stage.lines_told - pursuer.last_line > FORGOTTEN_AFTER

    def pursuer_in(self, strike: ev.Strike) -> Figure:
        """The pursuing driver whose vehicle deals an attack or takes it."""
        attacker = self.figure(strike.actor)
        return self.figure(strike.target).driver if attacker.is_quarry else attacker.driver

    def move_on(self, moment: Moment) -> None:
        """Note where a moment has left everyone, told or not."""
        for id, ground in moment.grounds.items():
            figure = self.figure(id)
            if (figure.range in NEAR) != (ground.range in NEAR) or ground.change == "gained":
                figure.moved_by = moment.maneuvers.get(id)
            figure.range = ground.range
        for smash in moment.smashes:
            if smash.stunt:
                self.stage.stunt_scene(self.stage.record.stunts[smash.stunt]).smashed = True

    def talk(
        self, pool: str, speaker: Figure, chance: int, other: Figure | None = None, *facts: str
    ) -> Beats:
        """Named people speak rarely, and not the same one twice running."""
        habits = self.stage.habits
        waited = self.exchange - habits.last_talk
        if not speaker.member.named or speaker.out or self.stage.quarry.out:
            return
        if '"' in self.stage.last_line.text:
            return
        if waited > (2 if speaker is habits.last_speaker else 0) and self.draws.percent(chance):
            habits.last_talk, habits.last_speaker = self.exchange, speaker
            favors = None if speaker.member.rides_with else speaker.member.temperament
            yield Beat(f"talk.{pool}", (speaker,), other, facts, favors=favors)

    def alike(self, figures: Iterable[Figure], result: Callable[[Figure], Hashable]) -> list[Party]:
        """Drivers with the same result, to be told in one line. Leads keep their own."""
        figures = list(figures)
        crowded = len(figures) > 3
        groups: dict[Hashable, list[Figure]] = {}
        for figure in figures:
            apart = figure in self.stage.leads or (figure.member.named and not crowded)
            key = figure if apart else (result(figure), figure.member.named)
            groups.setdefault(key, []).append(figure)
        return [tuple(group) for group in groups.values()]

    def leaving_together(self, figures: list[Figure], wherever: bool = False) -> list[Party]:
        """Those who are near each other share a line, but for the one who is "I" or "you"."""
        parties: dict[object, list[Figure]] = {}
        for figure in figures:
            place = wherever or (figure.seems_near, figure.is_away)
            parties.setdefault(figure if figure is self.stage.viewpoint else place, []).append(
                figure
            )
        return list(map(tuple, parties.values()))

    def collateral(self, moment: Moment, driver: Figure, bridge: Beat | None = None) -> Beats:
        """Anything beside the route that a driver goes through. The bridge gets them there."""
        for smash in moment.smashes:
            if smash.collateral and smash.actor == driver.id:
                yield from filter(None, (bridge, self._collateral(smash, driver)))

    def aftermath(self, moment: Moment, driver: Figure) -> Beats:
        """What follows a blow to a driver, once the blow itself and any crash have been told."""
        if driver.id in moment.close_calls:
            driver.ride.add("damaged")
            yield Beat("close-call", (driver,), facts=("stunt",) * (driver.id in moment.attempts))
        if driver.id in moment.crashes:
            driver.crashed = True
            for wound in moment.crash_wounds:
                person = self.figure(wound.actor)
                if person.driver is driver:
                    person.down |= person.id in moment.outs
                    force = "heavy" if wound.amount >= HEAVY_WOUND or person.down else "light"
                    hurt = Beat("crash.wound", (person,), facts=(force,))
                    yield first_of(hurt, Beat("plain.wound", (person,)))
                    person.facts.add("wounded")
            for passenger in driver.company if driver.noun else ():
                if "wounded" not in passenger.facts.own:
                    yield Beat("crash.passenger", (passenger,))
            if not moment.end and len(moment.crashes) == 1 and in_view(moment, driver):
                yield from self._witnesses(driver, moment)

    def _witnesses(self, fallen: Figure, moment: Moment) -> Beats:
        """Someone with a stunt of their own to drive has no time to remark on it."""
        chasing = self.stage.chasing
        free = [p for p in chasing if p.id not in moment.attempts and not moment.touches(p.id)]
        allies = [pursuer for pursuer in free if pursuer.member.named]
        if allies and self.draws.percent(70):
            yield from self.talk("ally-out", self.draws.pick(allies), 70)
        elif chasing and not fallen.is_quarry:
            yield from self.talk("foe-out", self.stage.quarry, 40)

    def _collateral(self, smash: ev.Smash, driver: Figure) -> Beat:
        scene = self.stage.collateral_scene(smash.collateral or "")
        self.stage.smashed.append((smash.thing, scene.place if scene else None))
        general = general_smash(driver, smash.thing)
        return first_of(Beat("smash", (driver,), scene=scene), general) if scene else general


def in_view(moment: Moment, pursuer: Figure) -> bool:
    """Whether the rest of the chase can see what becomes of this pursuer."""
    return pursuer.seems_near and not moment.cuts_off(pursuer.id)


def general_smash(driver: Figure, thing: str) -> Beat:
    slots = {"thing": with_article(thing)}
    return first_of(*(Beat(f"{kind}.smash", (driver,), slots=slots) for kind in ("stunt", "plain")))


def wreck(pool: str, driver: Figure) -> Beat:
    return first_of(Beat(pool, (driver,), exits=True), plainly_out(driver))
