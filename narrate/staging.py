"""Setting up a chase from a scenario, or none, and the options that override it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from narrate.content.files import keyword
from narrate.content.library import library_with
from narrate.content.scenario import Driver, Rules, Scenario, load_scenario, with_packs
from narrate.content.setup import Setup, prepare, usual_setting
from narrate.errors import refusal
from narrate.invention import invent
from narrate.opposition import Opposition, with_opposition


@dataclass(frozen=True)
class Staging:
    scenario: str | None = None
    rules: Rules | None = None
    setting: str | None = None
    by_the_book: bool = False
    packs: tuple[Path, ...] = ()
    quarry: str | None = None
    pursuers: tuple[str, ...] = ()
    opposition: Opposition | None = None

    def setup(self, seed: str) -> Setup:
        if self.scenario is None:
            return prepare(self._recast(invent(seed, self.setting, self.rules, self.packs)), "")
        return self._written

    @cached_property
    def _written(self) -> Setup:
        name = self.scenario or ""
        scenario = with_packs(load_scenario(name), self.packs)
        if self.setting and keyword(self.setting) != scenario.setting:
            scenario = _moved(scenario, keyword(self.setting))
        if self.rules:
            own = prepare(scenario, name).rules if scenario.script else self.rules
            if own != self.rules:
                message = f'was rolled under "{own}", so it cannot be played under "{self.rules}".'
                raise refusal(name, "script", f"{message} Drop --rules, or the script.")
            scenario = replace(scenario, rules=self.rules)
        return prepare(self._recast(scenario), name)

    def _recast(self, scenario: Scenario) -> Scenario:
        scenario = replace(scenario, by_the_book=scenario.by_the_book or self.by_the_book)
        if self.quarry is not None or self.pursuers:
            from narrate.content.cast_option import read_driver

            library = library_with(tuple(map(Path, scenario.packs)))
            quarry = scenario.quarry
            if self.quarry is not None:
                quarry = read_driver(self.quarry, "--quarry", scenario, library, quarry)
            pursuers = tuple(
                read_driver(text, "--pursuer", scenario, library, Driver())
                for text in self.pursuers
            )
            # The premise speaks of the old cast by name.
            pursuers = pursuers or scenario.pursuers
            scenario = replace(scenario, quarry=quarry, pursuers=pursuers, premise=None)
        if self.opposition:
            scenario = with_opposition(scenario, self.opposition, self.scenario or "")
        return scenario


def _moved(scenario: Scenario, setting: str) -> Scenario:
    """A scenario in another setting leaves behind whatever belonged to its own."""
    if scenario.setting is None and setting == usual_setting(scenario):
        return replace(scenario, setting=setting)
    return replace(
        scenario,
        setting=setting,
        premise=None,
        time=None,
        weather=None,
        include=(),
        avoid=(),
        places={},
        stunts=tuple(stunt for stunt in scenario.stunts if not stunt.zones),
        script=tuple(replace(s, stunt=None) if s.difficulty else s for s in scenario.script),
    )
