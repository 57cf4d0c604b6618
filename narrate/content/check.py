"""Checking a body of content, so that every problem is reported at once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from narrate.content.check_lines import Context
from narrate.content.files import keyword, load_what_is_sound
from narrate.content.library import BUNDLED, Phrasebook, Source, folders_of, toml_files, with_id
from narrate.content.passages import (
    ID_TAKEN,
    marks_left,
    passage_problems,
    passages,
    symbol_passages,
    zone_problems,
)
from narrate.content.pools import ZONE_WORDS
from narrate.content.records import (
    GearFile,
    Premise,
    ProseFile,
    Setting,
    SettingFile,
    Stunt,
    Words,
    as_line,
)
from narrate.errors import Problem, unknown

File = TypeVar("File", GearFile, ProseFile, SettingFile)
FULL_DEAL = 3
SCENE_STATES = frozenset({"intact", "smashing", "smashed"})


class Inspection:
    """Checks one source in the company of those that it adds to.

    Without `advises`, it finds only what would stop a chase from being told.
    """

    def __init__(
        self, source: Source, beside: Sequence[Source] = (BUNDLED,), advises: bool = True
    ) -> None:
        self.advises = advises
        self.sources = list(dict.fromkeys([*beside, source]))
        self.source = source
        self.own = set(source.files())
        self.problems: list[Problem] = []
        self.gear = self._load([s.stunts for s in self.sources], GearFile)
        self.prose = self._load([s.prose for s in self.sources], ProseFile)
        shared: list[GearFile | ProseFile] = [*self.gear.values(), *self.prose.values()]
        symbols = {**ZONE_WORDS, **_merged_words(self.prose.values())}
        marks = marks_left(passage for file in shared for passage in passages(file))
        self.anywhere = Context(symbols, marks, frozenset(), None, frozenset(), advises)

    def run(self) -> list[Problem]:
        for path, gear in self.gear.items():
            self._check_lines(path, gear, replace(self.anywhere, on_foot=False))
        self._check_ids(
            "attacks", [(p, with_id(a).id) for p, f in self.gear.items() for a in f.attacks]
        )
        for path, prose in self.prose.items():
            on_foot = None if prose.only is None else prose.only == "on-foot"
            self._check_lines(path, prose, replace(self.anywhere, on_foot=on_foot))
        for id, folder in self.source.setting_folders().items():
            self._check_setting(id, folder)
        return self.problems

    def setting_files(self, id: str) -> dict[Path, SettingFile]:
        return self._load(folders_of(id, self.sources), SettingFile)

    def _context_in(self, setting: Setting, files: Sequence[SettingFile]) -> Context:
        return Context(
            {**self.anywhere.symbols, **_merged_words([*self.prose.values(), *files])},
            self.anywhere.marks | marks_left(p for file in files for p in passages(file)),
            frozenset(zone.id for zone in setting.zones),
            setting.on_foot,
            frozenset((*setting.times, *setting.weathers)),
            self.advises,
        )

    def _load(self, folders: Sequence[Path], kind: type[File]) -> dict[Path, File]:
        loaded = {}
        for path in (path for folder in folders for path in toml_files(folder)):
            file, problems = load_what_is_sound(path, kind)
            self.problems += problems
            if file is not None:
                loaded[path] = file
        return loaded

    def _check_lines(
        self, path: Path, file: GearFile | ProseFile | SettingFile, context: Context
    ) -> None:
        if path in self.own:
            found = [*passages(file), *symbol_passages(file)]
            self.problems += passage_problems(str(path), found, context)

    def _check_ids(self, table: str, ids: Sequence[tuple[Path, str]]) -> None:
        seen: set[str] = set()
        for path, id in ids:
            if id in seen and path in self.own and self.advises:
                self.problems.append(Problem(str(path), f"{table}[{id}]", ID_TAKEN.format(id)))
            seen.add(id)

    def _check_setting(self, id: str, folder: Path) -> None:
        known_problems = len(self.problems)
        files = self.setting_files(id)
        all_loaded = len(self.problems) == known_problems
        homes = [(path, file.setting) for path, file in files.items() if file.setting]
        if not homes:
            if all_loaded:
                message = "is missing. Add a [setting] table to one file in this folder."
                self.problems.append(Problem(str(folder), "setting", message))
            return
        self._check_ids("setting", [(path, id) for path, _ in homes])
        home, setting = homes[-1]
        context = self._context_in(setting, list(files.values()))
        stunts = [(path, with_id(stunt)) for path, file in files.items() for stunt in file.stunts]
        things = [(path, thing) for path, file in files.items() for thing in file.collateral]
        self._check_ids("setting.zones", [(home, zone.id) for zone in setting.zones])
        self._check_ids("stunts", [(path, stunt.id) for path, stunt in stunts])
        self._check_ids("collateral", [(path, thing.id) for path, thing in things])
        for path, stunt in stunts:
            self.problems += zone_problems(str(path), f"stunts[{stunt.id}]", stunt.zones, setting)
        for path, thing in things:
            field = f"collateral[{thing.id}]"
            self.problems += zone_problems(str(path), field, thing.zones, setting)
        for path, file in files.items():
            self._check_lines(path, file, context)
            self._check_premises(path, file.premises)
        for path, stunt in stunts if self.advises else ():
            self._check_smash(path, stunt)
        if files.keys() >= set(toml_files(folder)):
            self._check_depth(home, setting, [stunt for _, stunt in stunts])

    def _check_smash(self, path: Path, stunt: Stunt) -> None:
        for pool in ("success", "failure", "crash") if stunt.smashes else ():
            for number, line in enumerate(map(as_line, getattr(stunt, pool)), 1):
                if SCENE_STATES.isdisjoint(line.needs):
                    message = (
                        f"could be told before or after the {stunt.smashes} is wrecked. "
                        'Add "intact", "smashing" or "smashed" to needs.'
                    )
                    self.problems.append(
                        Problem(str(path), f"stunts[{stunt.id}].{pool}[{number}]", message)
                    )

    def _check_premises(self, path: Path, premises: Sequence[Premise]) -> None:
        known = [vehicle.name for file in self.gear.values() for vehicle in file.vehicles]
        for number, premise in enumerate(premises, 1):
            for name in premise.quarry_vehicles + premise.pursuer_vehicles:
                if keyword(name) not in map(keyword, known):
                    message = unknown("vehicle", name, known)
                    self.problems.append(Problem(str(path), f"premises[{number}]", message))

    def _check_depth(self, path: Path, setting: Setting, stunts: Sequence[Stunt]) -> None:
        everywhere = [zone.id for zone in setting.zones]
        counts = Counter(zone for stunt in stunts for zone in stunt.zones or everywhere)
        for zone in everywhere:
            if counts[zone] < (FULL_DEAL if self.advises else 1):
                message = (
                    f"can run dry: it has {counts[zone]} of the {FULL_DEAL} stunts that a deal "
                    f'takes. Add "{zone}" to the zones of more stunts.'
                )
                self.problems.append(Problem(str(path), f"setting.zones[{zone}]", message))


def _merged_words(files: Iterable[ProseFile | SettingFile]) -> Words:
    book = Phrasebook()
    for file in files:
        book.add(file)
    return book.words
