"""A game master's sheet and the players' one: everything needed to run a chase from paper."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from narrate.content.cast import body_of
from narrate.content.records import Attack, Stunt
from narrate.content.setup import Setup
from narrate.engine import route
from narrate.engine.draws import Draws
from narrate.engine.loop import Gauge
from narrate.engine.record import Record, Voice, record_of
from narrate.engine.state import Actor, State
from narrate.engine.table import Table
from narrate.render.charts import histogram
from narrate.render.labels import ENDINGS, Labels, attack_terms
from narrate.render.layouts import lay_out
from narrate.rules import RULE_SETS
from narrate.rules.common import favors
from narrate.simulation import Odds
from narrate.story.narrator import Narrator
from narrate.story.samples import for_any_driver
from narrate.tactics.ai import AI

T = TypeVar("T")

FACES = 6
BLANK_TRACKS = 4


class Block(NamedTuple):
    """A person's stat block."""

    name: str
    is_driver: bool
    figures: list[str]
    harm: list[Gauge]
    spends: dict[str, int]
    """What can be used up, and how many times."""
    tactics: str


class StuntRow(NamedTuple):
    roll: str
    stunt: Stunt
    suits: str
    hinders: str
    setup: str
    success: str
    failure: str


class ZoneTable(NamedTuple):
    name: str
    passengers: str
    rows: list[StuntRow]


def on_a_die(items: Sequence[T]) -> list[tuple[str, T]]:
    """Up to six things spread over the faces of a d6, with no gap and no overlap."""
    edges = [FACES * index // max(1, len(items)) for index in range(len(items) + 1)]
    faces = [(low + 1, high) for low, high in pairwise(edges)]
    rolls = [str(low) if low == high else f"{low}–{high}" for low, high in faces]
    return list(zip(rolls, items, strict=True))


class Handout:
    def __init__(self, setup: Setup, seed: str) -> None:
        self.setup = setup
        self.seed = seed
        self.rules = RULE_SETS[setup.rules]
        self.brief = self.rules.brief(setup)
        self.record: Record = record_of(Table(setup, seed, AI()))
        self.state = State(setup.cast)
        self.labels = Labels(self.record)

    def game_masters(self, format: str, odds: Odds, voice: Voice) -> str:
        state, narrator = self.state, Narrator(self.record, self.setup.library, voice)
        return self._sheet(
            "handout",
            format,
            narrator,
            premise=self.record.scenario.premise or "",
            read_aloud=narrator.passages[0].paragraphs,
            blocks=[self._block(person) for driver in state.drivers for person in driver.occupants],
            tracks=[
                (self.labels.subject(p.id), self.rules.standing(state, p)) for p in state.pursuers
            ],
            zones=[self._zone(zone) for zone in self.setup.zone_ids],
            attacks=self._attacks() if self.brief.has_attack_stunts else [],
            pace=(route.EXCHANGES_A_ZONE, route.STUNTS_A_ZONE),
            odds=odds,
            bars=histogram(odds.lengths),
            endings=ENDINGS,
        )

    def players(self, format: str, driver_id: str) -> str:
        state, driver = self.state, self.state.actors[driver_id]
        is_quarry = driver is state.quarry
        narrator = Narrator(self.record, self.setup.library, Voice())
        scenario, opening = self.record.scenario, narrator.passages[0].lines
        # How many pursuers there are, and where, is the game master's to reveal.
        gauges = self.rules.standing(state, state.pursuers[0] if is_quarry else driver)
        blank = [gauge if gauge.boxes else gauge._replace(value=-1) for gauge in gauges]
        return self._sheet(
            "players",
            format,
            narrator,
            premise=scenario.premise or scenario.opening or (opening[0].text if opening else ""),
            blocks=[self._block(person)._replace(tactics="") for person in driver.occupants],
            tracks=[("", blank)] * BLANK_TRACKS
            if is_quarry
            else [(self.labels.subject(driver.id), gauges)],
            options=self.brief.options["quarry" if is_quarry else "pursuers"],
        )

    def _sheet(self, layout: str, format: str, narrator: Narrator, **values: object) -> str:
        scenario, setting = self.record.scenario, self.setup.location.setting
        facts = (setting.name, f"{scenario.time}, {scenario.weather}", self.rules.TITLE)
        return lay_out(
            layout,
            format,
            title=narrator.title,
            facts=" · ".join(facts) + (", by the book" if scenario.by_the_book else ""),
            stakes=scenario.stakes,
            on_foot=setting.on_foot,
            brief=self.brief,
            seed=self.seed,
            **values,
        )

    def _block(self, actor: Actor) -> Block:
        member, label = actor.member, self.rules.skill_label
        drives = actor.driver is actor
        skill = "Helping" if not drives else "Driving" if member.vehicle else "Running"
        figures = [f"{skill} {label(member.skill)}"]
        if member.weapon:
            figures.append(f"{member.weapon.name} {label(member.guns or 0)}")
        if member.vehicle:
            figures.append(
                f"{member.vehicle_name or member.vehicle.name} ({', '.join(actor.traits)})"
            )
        if member.knack:
            figures.append(member.knack)
        figures += [f"{name} {value}" for name, value in self.rules.figures(member).items()]
        name = member.name if member.named else self.labels.subject(member.id)
        spends = {"Luck": member.luck * (not self.setup.scenario.by_the_book)}
        spends["Close call"] = drives and member.named and self.brief.has_close_calls
        spends = {key: count for key, count in spends.items() if count}
        return Block(name, drives, figures, self.rules.harm(actor), spends, self._tactics(actor))

    def _tactics(self, actor: Actor) -> str:
        if actor not in self.state.pursuers:
            return self.brief.quarry_tactics if actor is self.state.quarry else ""
        temperament = actor.member.temperament
        first = next(p for p in self.state.pursuers if p.member.temperament == temperament)
        how = self.brief.tactics[temperament] if actor is first else "As above."
        return f"{temperament.title()}. {how}"

    def _zone(self, id: str) -> ZoneTable:
        setup = self.setup
        zone = next(zone for zone in setup.location.setting.zones if zone.id == id)
        name = setup.scenario.places.get(id, zone.name)
        here = [setup.stunts[stunt] for stunt in setup.stunts_by_zone[id]]
        own = [
            s for s in here if s.id in setup.scenario.include or s.id not in setup.location.stunts
        ]
        others = [stunt for stunt in here if stunt not in own]
        drawn = own + Draws(f"{self.seed}|handout|{id}").sample(others, FACES)
        rows = [
            StuntRow(
                *(roll, stunt, self._fit(stunt.suits), self._fit(stunt.hinders)),
                *for_any_driver(setup, self.record.scenario, zone, stunt),
            )
            for roll, stunt in on_a_die(sorted(drawn[:FACES], key=lambda stunt: stunt.difficulty))
        ]
        return ZoneTable(name, zone.passengers, rows)

    def _fit(self, traits: tuple[str, ...]) -> str:
        """The kinds in this cast that have one of the traits."""
        members = [driver.member for driver in self.state.drivers if favors(driver.traits, traits)]
        kinds = (
            member.vehicle.name if member.vehicle else member.knack or "" for member in members
        )
        return ", ".join(dict.fromkeys(kinds))

    def _attacks(self) -> list[tuple[str, Attack, str]]:
        """Those that anyone can use come first, so that nobody's deal is empty for long."""
        bodies = {body_of(d.member.vehicle) for d in self.state.drivers if d.member.vehicle}
        usable = [
            attack
            for attack in self.setup.attacks.values()
            if attack.by == "anyone"
            and attack.against == "anything"
            and attack.using in ("anything", *bodies)
        ]
        drawn = Draws(f"{self.seed}|handout|attacks").sample(usable, len(usable))
        drawn = sorted(drawn, key=lambda attack: attack.using != "anything")[:FACES]
        return [
            (
                roll,
                attack,
                attack_terms(attack) + f"; {attack.using}s only" * (attack.using != "anything"),
            )
            for roll, attack in on_a_die(drawn)
        ]
