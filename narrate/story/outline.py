"""The outline: which scenes of a chase the story tells.

A story that reports every exchange is a log. A finished chase is outlined whole, so that only its
best scenes are told. One that is being played is told as it comes, and leaves out no stunt of the
quarry's.
"""

from collections.abc import Sequence

from narrate.content.cast import QUARRY
from narrate.content.vocabulary import FRUIT_STAND
from narrate.engine import events as ev
from narrate.story.legs import Leg, leg_of
from narrate.story.moments import HITS, Moment
from narrate.story.stage import Stage

LEAST_SCENES = 3
EXCHANGES_A_SCENE = 3
CUTAWAYS_ENOUGH = 2
FIGHTS_ENOUGH = 2
HARD_STUNT = 12


class Outline:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.legs: list[Leg] = []
        self.is_live = stage.record.player is not None or stage.record.end is None
        self._has_fruit = False
        if not self.is_live:
            self._outline_whole(stage.record.exchanges)

    def leg(self, number: int, events: Sequence[ev.AnyEvent]) -> Leg:
        if self.is_live:
            self._add(events)
            self._consider_cutaway(self.legs[-1])
        return self.legs[number - 1]

    def next_told(self, leg: Leg) -> Leg | None:
        return next((later for later in self.legs[leg.number :] if later.is_told), None)

    def passed_over(self, leg: Leg) -> list[Leg]:
        """The run of untold legs that leads up to this one."""
        earlier = self.legs[: leg.number - 1]
        last_told = max((other.number for other in earlier if other.has_action), default=0)
        return earlier[last_told:]

    def has_a_part(self, id: str) -> bool:
        """Whether a passenger will, or might, be seen to do something."""
        moments = [moment for leg in self.legs if leg.is_told for moment in leg.moments]
        return self.is_live or any(
            id in (*moment.helpers, *(strike.actor for strike in moment.strikes))
            for moment in moments
        )

    def _outline_whole(self, exchanges: Sequence[Sequence[ev.AnyEvent]]) -> None:
        for events in exchanges:
            self._add(events)
        if not self.legs:
            return
        last = self.legs[-1]
        last.scene |= self._is_fresh(last) and not last.has_action
        for leg in self.legs:
            self._consider_cutaway(leg)
        ranked = sorted(self.legs, key=self._interest, reverse=True)
        # Each zone is seen, since the way into one may speak of the one before.
        for leg in ranked:
            here = [other for other in self.legs if other.zone == leg.zone]
            if not any(other.scene or other.fight for other in here):
                leg.scene = self._is_fresh(leg) and not self._is_upstaged(leg, here)
        for leg in ranked:
            told = sum(other.scene + other.fight + bool(other.cutaways) for other in self.legs)
            has_room = told < LEAST_SCENES + len(self.legs) // EXCHANGES_A_SCENE
            if (has_room or self._parts_cutaways(leg)) and not self._would_be_a_list(leg):
                leg.scene |= self._is_fresh(leg)

    def _add(self, events: Sequence[ev.AnyEvent]) -> None:
        """Take in an exchange, and mark what the story cannot leave out of it."""
        start: dict[str, ev.Range] = {pursuer.id: "close" for pursuer in self.stage.pursuers}
        leg = leg_of(events, self.legs[-1].after if self.legs else start)
        if moment := leg.stunt:
            needed = {id for id in moment.attempts if self._is_needed(moment, id)}
            leg.cutaways = set(filter(leg.cuts_off, needed))
            is_asked_for = self.is_live or self.stage.is_asked_for(moment.attempts[QUARRY])
            leg.scene = is_asked_for or needed != leg.cutaways
        leg.fight = self._is_worth_a_fight(leg)
        self._has_fruit |= any(s.thing == FRUIT_STAND for m in leg.moments for s in m.smashes)
        self.legs.append(leg)

    def _is_needed(self, moment: Moment, id: str) -> bool:
        smashed = [smash.thing for smash in moment.smashes if smash.actor == id]
        attempt, end = moment.attempts[id], moment.end
        corners = end is not None and end.how == "cornered" and end.by == id
        return (
            id in (*moment.crashes, *moment.close_calls)
            or (bool(smashed) if self.is_live else FRUIT_STAND in smashed and not self._has_fruit)
            or (id != QUARRY and self.stage.figures[id] in self.stage.leads)
            or attempt.stunt.startswith(ev.OWN_STUNT)
            or (corners and not self._is_stale(attempt))
        )

    def _is_worth_a_fight(self, leg: Leg) -> bool:
        fights, rams = sum(other.fight for other in self.legs), leg.rams
        if self.is_live or not fights:
            return bool(rams)
        lands = fights < FIGHTS_ENOUGH and any(ram.strikes[0].result in HITS for ram in rams)
        return lands or any(ram.is_decisive for ram in rams)

    def _consider_cutaway(self, leg: Leg) -> None:
        """Now and then the story leaves the quarry, for a shortcut that pays."""
        moment, stage = leg.stunt, self.stage
        others = [other for other in self.legs if other.cutaways]
        is_crowded = any(abs(other.number - leg.number) <= 1 for other in others)
        if moment is None or is_crowded or moment.end or stage.viewpoint is stage.quarry:
            return
        if len(others) >= CUTAWAYS_ENOUGH and not self.is_live:
            return
        drivers = [stage.figures[id] for id in moment.attempts if leg.cuts_off(id)]
        for driver in sorted(drivers, key=lambda driver: not driver.member.named)[:1]:
            pays = leg.closes_in(driver.id) or moment.harms(driver.id)
            if pays and not self._is_stale(moment.attempts[driver.id]):
                leg.cutaways.add(driver.id)

    def _is_stale(self, attempt: ev.Attempt) -> bool:
        """Whether a stunt is told elsewhere in the story, or already lies in ruins."""
        for leg in self.legs:
            if moment := leg.stunt:
                told = [moment.attempts[id].stunt for id in (*leg.cutaways, *(QUARRY,) * leg.scene)]
                ruined = [smash.stunt for smash in moment.smashes if leg.number < attempt.exchange]
                if attempt.stunt in (*told, *ruined):
                    return True
        return False

    def _is_fresh(self, leg: Leg) -> bool:
        return leg.stunt is not None and not self._is_stale(leg.stunt.attempts[QUARRY])

    def _is_upstaged(self, leg: Leg, zone: Sequence[Leg]) -> bool:
        """Whether the chase ends so soon in a zone that the quarry's last stunt only delays it."""
        return zone == self.legs[-1:] and bool(leg.cutaways) and bool(self.legs[1:])

    def _interest(self, leg: Leg) -> int:
        """How good a scene the quarry's stunt makes. The best have a pursuer in them."""
        moment, figures = leg.stunt, self.stage.figures
        if moment is None:
            return 0
        attempt, followers = moment.attempts[QUARRY], leg.followers
        score = 4 * bool(followers) + 3 * any(figures[id].member.named for id in followers)
        score += 2 * any(map(moment.failed, followers)) + 4 * any(map(moment.is_lost, followers))
        score += 3 * any(map(moment.harms, (QUARRY, *followers)))
        score += 2 * any(map(leg.closes_in, moment.grounds))
        score += 2 * (attempt.grade != "success") + 2 * leg.is_told
        score += 6 * (attempt.grade == "heavy")
        score += 4 * any(strike.result == "heavy" for m in leg.moments for strike in m.strikes)
        return score + (self.stage.record.stunts[attempt.stunt].difficulty >= HARD_STUNT)

    def _neighbors(self, leg: Leg) -> list[Leg]:
        """The legs with the last thing told before the quarry's stunt in this one, and the next."""
        before = [other for other in self.legs[: leg.number - 1] if other.has_action]
        after = [other for other in self.legs[leg.number - 1 :] if other.has_action]
        return before[-1:] + after[:1]

    def _parts_cutaways(self, leg: Leg) -> bool:
        """Whether, without this scene, one pursuer's shortcut would run straight into the next."""
        return sum(bool(other.cutaways) and not other.scene for other in self._neighbors(leg)) == 2

    def _would_be_a_list(self, leg: Leg) -> bool:
        """Whether the quarry would take two stunts running with nobody in sight."""

        def is_lonely(other: Leg) -> bool:
            return not (other.followers or other.fight or other.cutaways)

        return is_lonely(leg) and any(o.scene and is_lonely(o) for o in self._neighbors(leg))
