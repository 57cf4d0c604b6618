"""Checking a body of content, so that every problem is reported at once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from narrate.content.check_lines import Context, line_faults
from narrate.content.files import keyword, load_what_is_sound
from narrate.content.library import BUNDLED, Source, toml_files, with_id
from narrate.content.pools import OWN_POOLS, POOLS, ZONE_WORDS, Pool
from narrate.content.records import (
    Attack,
    Collateral,
    GearFile,
    Lines,
    Premise,
    ProseFile,
    Setting,
    SettingFile,
    Stunt,
    Words,
    Zone,
    as_line,
)
from narrate.content.setup import Setup
from narrate.errors import Problem, unknown

File = TypeVar("File", GearFile, ProseFile, SettingFile)
Owner = Stunt | Attack | Collateral | Zone | Premise
FULL_DEAL = 3
ID_TAKEN = 'the id "{}" is already taken. Give this one its own.'


class Passage(NamedTuple):
    """One list of lines, and where it stands in its file."""

    field: str
    pool: Pool | None
    lines: Lines
    words: Words


def own_passages(field: str, owner: Owner) -> Iterator[Passage]:
    for name, pool in OWN_POOLS.items():
        if lines := getattr(owner, name, ()):
            yield Passage(f"{field}.{name}", pool, lines, getattr(owner, "words", {}))


def pool_passages(lines: dict[str, Lines]) -> Iterator[Passage]:
    for name, written in lines.items():
        yield Passage(f"lines.{name}", POOLS.get(name), written, {})


def passages(file: GearFile | ProseFile | SettingFile) -> Iterator[Passage]:
    if isinstance(file, GearFile):
        for attack in map(with_id, file.attacks):
            for passage in own_passages(f"attacks[{attack.id}]", attack):
                yield passage._replace(lines=_with_kinds(passage.lines, attack))
        return
    yield from pool_passages(file.lines)
    if isinstance(file, SettingFile):
        for stunt in map(with_id, file.stunts):
            yield from own_passages(f"stunts[{stunt.id}]", stunt)
        for thing in file.collateral:
            yield from own_passages(f"collateral[{thing.id}]", thing)
        for number, premise in enumerate(file.premises, 1):
            yield from own_passages(f"premises[{number}]", premise)
        for zone in file.setting.zones if file.setting else ():
            yield from own_passages(f"setting.zones[{zone.id}]", zone)


def _with_kinds(lines: Lines, attack: Attack) -> Lines:
    """An attack's lines can count on the kinds of vehicle that the attack is limited to."""
    from msgspec.structs import replace as changed

    kinds = tuple(tag for tag in (attack.using, f"other-{attack.against}") if "any" not in tag)
    return tuple(changed(line, needs=line.needs + kinds) for line in map(as_line, lines))


def marks_left(found: Iterable[Passage]) -> frozenset[str]:
    lines = (as_line(line) for passage in found for line in passage.lines)
    return frozenset(mark.removeprefix("other-") for line in lines for mark in line.leaves)


def passage_problems(file: str, found: Iterable[Passage], context: Context) -> Iterator[Problem]:
    for field, pool, lines, words in found:
        if pool is None:
            yield Problem(file, field, unknown("pool", field.removeprefix("lines."), POOLS))
            continue
        around = replace(context, symbols={**context.symbols, **words})
        for number, line in enumerate(lines, 1):
            for fault in dict.fromkeys(line_faults(as_line(line), pool, around)):
                yield Problem(file, f"{field}[{number}]", fault)


def zone_problems(file: str, field: str, zones: Sequence[str], setting: Setting) -> list[Problem]:
    known = [zone.id for zone in setting.zones]
    return [
        Problem(file, f"{field}.zones", unknown("zone", zone, known))
        for zone in zones
        if zone not in known
    ]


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
        folders = [source.setting_folders().get(id) for source in self.sources]
        return self._load([folder for folder in folders if folder], SettingFile)

    def context_in(self, setting: Setting, files: Sequence[SettingFile]) -> Context:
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
            self.problems += passage_problems(str(path), passages(file), context)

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
        context = self.context_in(setting, list(files.values()))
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
        for zone in setting.zones:
            self._check_zone_words(home, zone, context)
        if all_loaded:
            self._check_depth(home, setting, [stunt for _, stunt in stunts])

    def _check_zone_words(self, path: Path, zone: Zone, context: Context) -> None:
        """Any shared line may draw on these, so they are checked though no line here uses them."""
        probe = Passage(
            f"setting.zones[{zone.id}].words",
            OWN_POOLS["backdrop"],
            tuple(f"#{symbol}#" for symbol in {**ZONE_WORDS, **zone.words}),
            zone.words,
        )
        self.problems += passage_problems(str(path), [probe], context)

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
    words: Words = {}
    for file in files:
        for symbol, choices in file.words.items():
            words[symbol] = words.get(symbol, ()) + choices
    return words


def scenario_problems(setup: Setup, advises: bool) -> Iterator[Problem]:
    """What is wrong with a scenario's own stunts and lines."""
    scenario, setting = setup.scenario, setup.location.setting
    stunts = [with_id(stunt) for stunt in scenario.stunts]
    found = list(pool_passages(scenario.lines))
    taken = set(setup.location.stunts)
    for stunt in stunts:
        field = f"stunts[{stunt.id}]"
        found += own_passages(field, stunt)
        yield from zone_problems(setup.source, field, stunt.zones, setting)
        if stunt.id in taken and advises:
            yield Problem(setup.source, field, ID_TAKEN.format(stunt.id))
        taken.add(stunt.id)
    context = Context(
        {**ZONE_WORDS, **setup.location.phrasebook.words, **scenario.words},
        marks_left(found),
        frozenset(setup.zone_ids),
        setting.on_foot,
        frozenset((scenario.time,) if scenario.time else setting.times)
        | frozenset((scenario.weather,) if scenario.weather else setting.weathers),
        advises,
    )
    yield from passage_problems(setup.source, found, context)
