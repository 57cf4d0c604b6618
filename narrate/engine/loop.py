"""The exchange loop, and the small interface behind which a rule set plugs in."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from narrate.content import limits
from narrate.content.cast import Member
from narrate.content.records import Stunt
from narrate.content.setup import Setup
from narrate.engine import route
from narrate.engine.events import Modifier
from narrate.engine.state import Actor, State
from narrate.engine.table import ChaseOver, Table
from narrate.errors import refusal


class Gauge(NamedTuple):
    """One figure of a driver's status."""

    name: str
    value: int
    limit: int
    boxes: tuple[tuple[int, int], ...] = ()
    """For a chart: how many boxes are marked in each row, and how many it holds."""
    unit: str = ""


class Brief(NamedTuple):
    """A rule set in a few paragraphs, each under its heading, for running it from paper."""

    rules: dict[str, str]
    options: dict[str, dict[str, str]]
    """What a player may do, for the "quarry" and for the "pursuers"."""
    tactics: dict[str, str]
    """How to play each temperament."""
    quarry_tactics: str
    rows: dict[str, tuple[str, ...]]
    """The headings of each chart's rows, by the name of its gauge."""
    has_attack_stunts: bool = False
    has_close_calls: bool = False
    has_hindrance: bool = False
    has_tight_spots: bool = False


class RuleSet(Protocol):
    TITLE: str
    CHANCES: tuple[str, str]
    """What a stunt's chances of success and of a crash are called."""

    def in_combat(self, state: State) -> bool: ...

    def play_exchange(self, table: Table) -> None: ...

    def play_scripted(self, table: Table, stunt: Stunt, results: Sequence[int]) -> None: ...

    def standing(self, state: State, pursuer: Actor) -> list[Gauge]:
        """Where a pursuer stands against the quarry."""

    def harm(self, actor: Actor) -> list[Gauge]:
        """What a person, and their vehicle if they drive it, has suffered."""

    def carried_over(self, actor: Actor) -> dict[str, int]:
        """The scenario keys with which someone starts their next chase."""

    def stunt_modifiers(
        self, table: Table, driver: Actor, stunt: Stunt
    ) -> tuple[Modifier, ...]: ...

    def brief(self, setup: Setup) -> Brief: ...

    def skill_label(self, skill: int) -> str: ...

    def figures(self, member: Member) -> dict[str, int]:
        """The numbers besides skills that these rules read off someone and their vehicle."""


def play(table: Table, rules: RuleSet) -> None:
    """Play on from wherever the table stands until the chase is over."""
    script = table.setup.scenario.script
    try:
        while table.state.end is None:
            if table.exchange >= limits.EXCHANGES:
                table.finish("escaped", "called-off")
            table.begin(route.next_zone(table), rules.in_combat(table.state))
            if table.exchange <= len(script):
                _play_scripted(table, rules)
            else:
                rules.play_exchange(table)
    except ChaseOver:
        if table.exchange < len(script):
            field = f"script[{table.exchange + 1}]"
            message = f"the chase is over after exchange {table.exchange}. End the script there."
            raise refusal(table.setup.source, field, message) from None


def _play_scripted(table: Table, rules: RuleSet) -> None:
    state, source = table.state, table.setup.source
    scripted = table.setup.scenario.script[table.exchange - 1]
    field = f"script[{table.exchange}]"
    if rules.in_combat(state):
        message = "a pursuer is at 0 m, and combat cannot be scripted. End the script before this."
        raise refusal(source, field, message)
    drivers = [state.quarry, *state.pursuers]
    if len(scripted.results) != len(drivers):
        names = ", ".join(driver.member.short_name for driver in drivers)
        message = f"has {len(scripted.results)} results. Give one for each of: {names}."
        raise refusal(source, f"{field}.results", message)
    difficulty = scripted.difficulty or table.stunts[scripted.stunt or ""].difficulty
    if scripted.describe:
        stunt = table.own_stunt(state.quarry, scripted.describe, difficulty)
    elif scripted.stunt in table.stunts:
        stunt = table.stunts[scripted.stunt]
    else:
        offered = [table.stunts[id] for id in route.draw_stunts(table, route.QUARRY_DEAL)]
        stunt = min(offered, key=lambda stunt: abs(stunt.difficulty - difficulty))
    rules.play_scripted(table, replace(stunt, difficulty=difficulty), scripted.results)
