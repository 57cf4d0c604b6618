"""Planning a stunt: the hazard, the quarry's go at it, and each pursuer's answer."""

import re
from collections.abc import Sequence

from narrate.engine.events import OWN_STUNT
from narrate.story import plan_gaps
from narrate.story.beats import BREAK, IN_SCENE, PAUSE, Beat, Scene, first_of, plainly_out, together
from narrate.story.figures import Figure, Party
from narrate.story.moments import Moment
from narrate.story.phrases import with_article
from narrate.story.planning import Beats, Planning, general_smash

FAILED = ("light", "heavy")
MOST_FOLLOWERS_TOLD = 3
MOST_HELPS = 2
# What people type before the verb, though the line supplies it.
LEAD_IN = re.compile(r"^(?:I )?(?:(?:try|tries) )?(?:to )?")


def stunt(plan: Planning, moment: Moment, helpers: Sequence[str] = ()) -> Beats:
    quarry = plan.stage.quarry
    if quarry.id not in moment.attempts:
        return
    lead = moment.attempts[quarry.id].stunt
    courses: dict[str, list[Figure]] = {lead: []}
    for id, tried in moment.attempts.items():
        if id != quarry.id:
            courses.setdefault(tried.stunt, []).append(plan.figure(id))
    followers = courses.pop(lead)
    resting = [plan.figure(id) for id, kind in moment.maneuvers.items() if kind == "hang-back"]
    if quarry.id in moment.crashes:
        yield from _last_stunt(plan, moment, lead, followers, courses, resting)
        return
    attempt = Attempts(plan, moment, lead)
    yield from attempt.setup(quarry)
    yield from _help(plan, helpers)
    yield from attempt.outcome((quarry,), None)
    yield from _reaction(plan, moment)
    if followers[1:] or resting:
        yield PAUSE
    yield from _followers(plan, moment, attempt, followers)
    for party in plan.alike(resting, lambda figure: figure.id in moment.outs):
        yield from plan_gaps.hanging_back(plan, moment, party)
    ranked = sorted(courses.items(), key=lambda course: _interest(plan, moment, course[1]))
    for id, drivers in ranked:
        if _deserves_a_scene(plan, moment, id, drivers, best=id == ranked[-1][0]):
            yield from _cut_off(plan, moment, id, drivers)
        else:
            yield from plan_gaps.after(plan, moment, drivers, quiet=True)


def _last_stunt(
    plan: Planning,
    moment: Moment,
    lead: str,
    followers: list[Figure],
    courses: dict[str, list[Figure]],
    resting: list[Figure],
) -> Beats:
    """The quarry's crash is the climax. Other exits come first, and lesser results not at all."""
    quarry = plan.stage.quarry
    for id, drivers in courses.items():
        if told := [driver for driver in drivers if moment.touches(driver.id)]:
            yield from _cut_off(plan, moment, id, told)
    for driver in (*followers, *resting):
        if moment.outs.get(driver.id) == "lost":
            yield together("shaken-off", (driver,), quarry, exits=True)
    yield BREAK
    attempt = Attempts(plan, moment, lead)
    yield from attempt.setup(quarry)
    yield from attempt.outcome((quarry,), None)
    for driver in followers:
        if driver.id in moment.crashes:
            yield from attempt.outcome((driver,), quarry)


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

    def setup(self, driver: Figure) -> Beats:
        who, place = (driver,), {"place": self.scene.place}
        if self.card.id.startswith(OWN_STUNT):
            yield _own_words(driver, self.card.name)
        elif self.seen_before:
            yield first_of(*(Beat(f"stunt.{p}", who, slots=place) for p in ("again", "setup")))
        else:
            general = Beat("stunt.setup", who, slots=place)
            yield first_of(Beat("setup", who, scene=self.scene), general)
            # A stunt's own outcomes lean on the props that its own set-up brings on.
            self.own_lines = self.scene.shown or not getattr(self.scene.source, "setup", ())
            self.scene.shown = True

    def outcome(self, party: Party, leader: Figure | None) -> Beats:
        driver = party[0]
        wrecks_it = self.smash is not None and self.smash.actor == driver.id
        yield self._beat(party, leader, wrecks_it)
        if self.smash and wrecks_it:
            self.scene.smashed = True
            self.plan.stage.smashed.append(with_article(self.smash.thing))
        for figure in party:
            if self.moment.attempts[figure.id].grade in FAILED and figure.noun:
                figure.ride.add("damaged")
            beyond = Beat("stunt.beyond", (figure,), slots={"place": self.scene.place})
            yield from self.plan.aftermath(self.moment, figure, beyond)

    def _beat(self, party: Party, leader: Figure | None, wrecks_it: bool) -> Beat:
        grade = self.moment.attempts[party[0].id].grade
        crashed = party[0].id in self.moment.crashes
        pool = "crash" if crashed else "failure" if grade in FAILED else "success"
        # Nobody follows a leader who is lying in the road.
        order = ("leading",) if leader is None else () if leader.out else ("following",)
        facts = (grade, *order)
        general = Beat(
            f"stunt.{pool}", party, leader, (*facts, *(IN_SCENE,) * self.own_lines), exits=crashed
        )
        if (
            self.own_lines
            and leader
            and not self.moment.touches(party[0].id)
            and not self.seen_before
        ):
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


def _own_words(driver: Figure, words: str) -> Beat:
    """A whole sentence stands as it is. Anything else completes "tries to"."""
    if words[0].isupper() and words.endswith((".", "!", "?")) and not words.startswith("I "):
        return Beat("typed", typed=words)
    attempt = LEAD_IN.sub("", words).rstrip(".") or words
    slots = {"attempt": attempt}
    return first_of(
        *(Beat(f"{kind}.custom", (driver,), slots=slots) for kind in ("stunt", "plain"))
    )


def _help(plan: Planning, helpers: Sequence[str]) -> Beats:
    habits = plan.stage.habits
    for helper in map(plan.figure, helpers):
        if helper.is_quarry and habits.helps < MOST_HELPS and plan.draws.percent(60):
            habits.helps += 1
            yield Beat("help", (helper,), helper.driver)


def _reaction(plan: Planning, moment: Moment) -> Beats:
    quarry = plan.stage.quarry
    attempt = moment.attempts[quarry.id]
    failed = attempt.grade in FAILED
    if moment.end or (moment.touches(quarry.id) and not failed):
        return
    feat = attempt.grade == "spectacular" or plan.stage.record.stunts[attempt.stunt].difficulty > 11
    mood = "rattled" if failed else "pleased"
    for passenger in quarry.passengers:
        yield from plan.talk("passenger", passenger, 30, quarry, mood)
    yield from plan.talk(mood, quarry, 35 if failed or feat else 8)


def _interest(plan: Planning, moment: Moment, drivers: Sequence[Figure]) -> int:
    """How much a result deserves telling. The most deserving is told last."""
    most = 0
    for driver in drivers:
        ground = moment.grounds.get(driver.id)
        score = 8 * moment.touches(driver.id) + 3 * driver.member.named
        score += 16 * bool(moment.end and moment.end.by == driver.id)
        score += 4 * (driver is plan.stage.viewpoint)
        score += 2 * (moment.attempts[driver.id].grade in ("heavy", "spectacular"))
        score += 2 * bool(ground and ground.range == "alongside")
        most = max(most, score + bool(ground and ground.change != "held"))
    return most


def _parties(
    plan: Planning, moment: Moment, attempt: Attempts, drivers: Sequence[Figure]
) -> list[Party]:
    def result(figure: Figure) -> object:
        return figure if moment.touches(figure.id) else moment.attempts[figure.id].grade in FAILED

    def order(party: Party) -> tuple[int, int]:
        # Whoever wrecks the scene comes after the successes, and before other failures.
        wrecks_it = attempt.smash and attempt.smash.actor == party[0].id
        failed = moment.attempts[party[0].id].grade in FAILED
        return (1 if wrecks_it else 2 * failed) if attempt.smash else 0, _interest(
            plan, moment, party
        )

    parties = plan.alike(drivers, result)
    by_interest = sorted(parties, key=lambda party: -_interest(plan, moment, party))
    told = [
        party
        for rank, party in enumerate(by_interest)
        if moment.touches(party[0].id)
        or rank == 0
        or (rank < MOST_FOLLOWERS_TOLD and _interest(plan, moment, party))
    ]
    return sorted(told, key=order)


def _followers(plan: Planning, moment: Moment, attempt: Attempts, followers: list[Figure]) -> Beats:
    told: list[Figure] = []
    for party in _parties(plan, moment, attempt, followers):
        yield from attempt.outcome(party, plan.stage.quarry)
        # After a smash or a near wreck, a small change of ground is an anticlimax.
        yield from plan_gaps.after(
            plan,
            moment,
            party,
            quiet=moment.touches(party[0].id) and party[0].id not in moment.outs,
        )
        told += party
    yield from plan_gaps.after(plan, moment, [f for f in followers if f not in told], quiet=True)


def _deserves_a_scene(
    plan: Planning, moment: Moment, id: str, drivers: list[Figure], best: bool
) -> bool:
    stage = plan.stage
    for driver in drivers:
        catches = moment.end is not None and moment.end.by == driver.id
        if catches or driver is stage.viewpoint or moment.touches(driver.id):
            return True
    if id.startswith(OWN_STUNT):
        return True
    if not best or stage.stunt_scene(stage.record.stunts[id]).shown:
        return False
    rested = stage.habits.last_cut_off < plan.exchange - 1
    alone = len(stage.chasing) == 1
    return plan.draws.percent(
        10 + 25 * alone + 40 * rested + 25 * plan_gaps.is_news(moment, drivers)
    )


def _cut_off(plan: Planning, moment: Moment, id: str, drivers: list[Figure]) -> Beats:
    """A side road, as a scene of its own."""
    plan.stage.habits.last_cut_off = plan.exchange
    attempt = Attempts(plan, moment, id)
    yield BREAK
    for party in () if id.startswith(OWN_STUNT) else plan.leaving_together(drivers):
        leaving = together("cut-off", party, plan.stage.quarry)
        for beat in (leaving, *leaving.otherwise):
            beat.slots = {"place": attempt.scene.place}
        yield leaving
    first, *rest = _parties(plan, moment, attempt, drivers)
    if not attempt.seen_before:
        yield from attempt.setup(first[0])
    for party in filter(None, (first[:1], first[1:], *rest)):
        # A place that has had its scene is not gone through again, unless something comes of it.
        if not attempt.seen_before or moment.touches(party[0].id):
            yield from attempt.outcome(party, None if party[0] is first[0] else first[0])
    yield from plan_gaps.rejoining(plan, moment, drivers)
