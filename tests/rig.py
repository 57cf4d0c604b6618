"""A table with loaded dice and set choices, for playing one ruling at a time."""

import dataclasses
from itertools import product

from narrate.content.files import convert
from narrate.content.records import Stunt
from narrate.content.scenario import Scenario
from narrate.content.setup import prepare
from narrate.engine import events as ev
from narrate.engine.dice import FUDGE
from narrate.engine.table import ChaseOver, Table
from narrate.rules import RULE_SETS

Q, P, P2 = "quarry", "pursuer-1", "pursuer-2"
GUN, GUN2 = "passenger-1", "passenger-2"


def faces_for(total, handful):
    """The handfuls that add up to a total."""
    if handful.sides == FUDGE:
        return [next(faces for faces in product(FUDGE, repeat=4) if sum(faces) == total)]
    if handful.size == 1:
        return [(total,)]
    if abs(total) <= 4:
        return [(1 + max(total, 0), 1 + max(-total, 0))]
    sixes, rest = divmod(abs(total), 6)
    other = 2 if rest == 5 else 1
    chain = [6] * (sixes + (rest == 5)) + [(rest + other) % 6]
    first = (chain[0], other) if total > 0 else (other, chain[0])
    return [first, *((face,) for face in chain[1:])]


class Rig:
    """Unless told otherwise the dice total 0, and everyone takes the first option."""

    def __init__(self, rules, quarry=None, pursuers=({},), extras=False, stunt=None, **keys):
        written = {
            "rules": rules,
            "by_the_book": not extras,
            "quarry": {"name": "Ada", "luck": 0} | (quarry or {}),
            "pursuers": [
                {"name": f"P{n}", "luck": 0} | driver for n, driver in enumerate(pursuers, 1)
            ],
        }
        setup = prepare(convert(written | keys, Scenario, "rig"))
        numbers = {"difficulty": 9} | (stunt or {})
        stunts = {f"s{n}": Stunt(id=f"s{n}", name=f"S{n}", **numbers) for n in range(5)}
        location = dataclasses.replace(setup.location, stunts=stunts, collateral={})
        self.table = Table(dataclasses.replace(setup, location=location), "rig", self, self)
        self.rules = RULE_SETS[rules]
        self.state = self.table.state

    def __getitem__(self, id):
        return self.state.actors[id]

    def play(self, *totals, dice=None, picks=None):
        """One exchange. `totals` are stunt dice in cast order; `dice` is by actor and purpose."""
        drivers = [self.state.quarry, *self.state.pursuers]
        self._dice = {(d.id, "stunt"): [total] for d, total in zip(drivers, totals, strict=False)}
        self._dice |= {key: list(value) for key, value in (dice or {}).items()}
        self._picks = {key: list(value) for key, value in (picks or {}).items()}
        self._pending, self.asked = [], []
        start = len(self.table.events)
        try:
            self.table.begin(self.table.setup.zone_ids[0], self.rules.in_combat(self.state))
            self.rules.play_exchange(self.table)
        except ChaseOver:
            pass
        self.events = self.table.events[start:]
        return self

    def found(self, kind, **fields):
        matching = (event for event in self.events if isinstance(event, kind))
        return [e for e in matching if all(getattr(e, k) == v for k, v in fields.items())]

    def roll(self, actor, purpose="stunt"):
        return self.found(ev.Roll, actor=actor, purpose=purpose)[0]

    def modifiers(self, actor, purpose="stunt"):
        return {m.reason: m.amount for m in self.roll(actor, purpose).modifiers}

    def offered(self, actor, kind):
        return [d.options for d in self.asked if (d.driver.id, d.kind) == (actor, kind)]

    def choose(self, table, decision):
        self.asked.append(decision)
        wanted = self._picks.get((decision.driver.id, decision.kind))
        kind, _, target = (wanted.pop(0) if wanted else "").partition("@")
        picked = next(
            option
            for option in decision.options
            if kind in ("", option.kind) and target in ("", option.target)
        )
        return ev.Choice(table.exchange, decision.driver.id, decision.kind, picked, "player")

    def throws_for(self, roller):
        return True

    def throw(self, table, roller, purpose, handful):
        if not self._pending:
            queued = self._dice.get((roller.id, purpose))
            total = queued.pop(0) if queued else int(handful.size == 1)
            self._pending = [total] if isinstance(total, tuple) else faces_for(total, handful)
        return self._pending.pop(0)
