"""One stunt as a scene: its set-up, and each driver's go at it."""

import re
from collections.abc import Container, Sequence

from narrate.content.records import as_line
from narrate.engine.events import OWN_STUNT
from narrate.story.beats import IN_SCENE, PAUSE, Beat, Scene, first_of, plainly_out
from narrate.story.figures import Figure, Party
from narrate.story.moments import Moment
from narrate.story.phrases import with_article
from narrate.story.planning import Beats, Planning, general_smash
from narrate.story.spotlight import by_result, interest

# What people type before the verb, though the line supplies it.
LEAD_IN = re.compile(r"^(?:I )?(?:(?:try|tries) )?(?:to )?")


class Attempts:
    """One stunt, and everyone who drives it in this moment."""

    def __init__(self, plan: Planning, moment: Moment, id: str) -> None:
        self.plan = plan
        self.moment = moment
        self.card = plan.stage.record.stunts[id]
        self.scene: Scene = plan.stage.stunt_scene(self.card)
        self.seen_before = self.scene.shown
        smashes = [smash for smash in moment.smashes if smash.stunt == id]
        self.smash = smashes[0] if smashes else None
        self.own_lines = False
        self._is_set = False
        self.is_left_behind = False
        """Whether the story has followed somebody on past it."""

    def setup(self, driver: Figure) -> Beats:
        who, place = (driver,), {"place": self.scene.place}
        self._is_set = True
        if self.card.id.startswith(OWN_STUNT):
            yield _own_words(driver, self.card.name)
            return
        general = Beat("stunt.setup", who, slots=place)
        if driver in self.scene.visitors:
            yield first_of(Beat("stunt.again", who, slots=place), general)
        elif self.scene.smashed:
            thing = {"thing": with_article(self.card.smashes or "")}
            yield first_of(Beat("stunt.ruins", who, slots=thing), general)
        else:
            yield first_of(own_setup(self.scene, driver, self.plan.trail), general)
        # A stunt's own outcomes lean on the props that its own set-up brings on.
        self.own_lines = self.scene.shown or not getattr(self.scene.source, "setup", ())

    def in_order(self, drivers: Sequence[Figure]) -> list[Party]:
        """Whoever wrecks the scene comes after the successes, and before other failures.

        Otherwise crashes come first, since only the last to be told is followed any farther.
        """

        def order(party: Party) -> tuple[int, bool, int]:
            place = 0
            if self.smash:
                wrecks_it = self.smash.actor == party[0].id
                place = 1 if wrecks_it else 2 * self.moment.failed(party[0].id)
            goes_on = party[0].id not in self.moment.crashes
            return place, goes_on, interest(self.plan, self.moment, party)

        return sorted(by_result(self.plan, self.moment, drivers), key=order)

    def outcome(self, party: Party, leader: Figure | None) -> Beats:
        driver, place = party[0], {"place": self.scene.place}
        if self.is_left_behind:
            self.is_left_behind = False
            yield PAUSE
            yield Beat("stunt.back", party, slots=place)
            for figure in party:
                figure.is_away = False
        wrecks_it = self.smash is not None and self.smash.actor == driver.id
        beat = self._beat(party, leader, wrecks_it)
        if not self._is_set and driver.id in self.moment.crashes and not wrecks_it:
            beat = first_of(Beat("crash.alone", party, exits=True), beat)
        yield beat
        self.scene.visitors.update(party)
        if self.smash and wrecks_it:
            self.scene.smashed = True
            self.plan.stage.smashed.append((self.smash.thing, None))
        for figure in party:
            if self.moment.failed(figure.id) and figure.noun:
                figure.ride.add("damaged")
            yield from self.plan.aftermath(self.moment, figure)
            bridge = Beat("stunt.beyond", (figure,), slots=place)
            yield from self.plan.collateral(self.moment, figure, bridge)
            self.is_left_behind |= self.moment.strays(figure.id)

    def _beat(self, party: Party, leader: Figure | None, wrecks_it: bool) -> Beat:
        grade = self.moment.attempts[party[0].id].grade
        crashed = party[0].id in self.moment.crashes
        pool = "crash" if crashed else "failure" if self.moment.failed(party[0].id) else "success"
        # Nobody follows a leader who is lying in the road, or out of sight.
        apart = leader is not None and (leader.out or party[0].told_range == "fading")
        order = ("leading",) if leader is None else () if apart else ("following",)
        facts = (grade, *order)
        general = Beat(
            f"stunt.{pool}", party, leader, (*facts, *(IN_SCENE,) * self.own_lines), exits=crashed
        )
        if self.own_lines and leader and not self.moment.touches(party[0].id):
            # A line that could be about any stunt is worse than none, in a scene with its own.
            general = general if party[1:] or party[0].member.named else Beat("none")
        if len(party) > 1:
            general.otherwise = tuple(self._beat((figure,), leader, False) for figure in party[:2])
        elif crashed:
            general.otherwise = (plainly_out(party[0]),)
        instead: tuple[Beat, ...] = (general,)
        if self.smash and wrecks_it:
            instead = (general_smash(party[0], self.smash.thing), general)
        if not self.own_lines:
            return Beat("none", otherwise=instead)
        state = "smashing" if wrecks_it else "smashed" if self.scene.smashed else "intact"
        own = Beat(pool, party, leader, (*facts, state), self.scene, exits=crashed)
        own.insists = "smashing" if wrecks_it else None
        own.favors = "spectacular" if grade == "spectacular" else None
        own.otherwise = instead
        return own


def own_setup(scene: Scene, driver: Figure, trail: Container[str]) -> Beat:
    """Its mark may be on the driver or the trail already, as when a river is crossed twice."""
    lines = [as_line(line) for line in getattr(scene.source, "setup", ())]
    marks = [tag for line in lines for tag in line.leaves if tag in line.needs]
    again = next((mark for mark in marks if mark in driver.facts.own or mark in trail), None)
    return Beat("setup", (driver,), scene=scene, insists=again)


def _own_words(driver: Figure, words: str) -> Beat:
    """A whole sentence stands as it is. Anything else completes "tries to"."""
    if words[0].isupper() and words.endswith((".", "!", "?")) and not words.startswith("I "):
        return Beat("typed", typed=words)
    attempt = LEAD_IN.sub("", words).rstrip(".") or words
    slots = {"attempt": attempt}
    return first_of(
        *(Beat(f"{kind}.custom", (driver,), slots=slots) for kind in ("stunt", "plain"))
    )
