"""Finding and merging content: the bundled folders first, then each pack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from narrate.content import limits
from narrate.content.files import T, keyword, load, load_trusted, user_path
from narrate.content.records import (
    Attack,
    Collateral,
    Extra,
    GearFile,
    Lines,
    Premise,
    ProseFile,
    Setting,
    SettingFile,
    Stunt,
    Vehicle,
    Weapon,
    Words,
)
from narrate.errors import NarrateError, refusal, unknown

# These folders are packages, so that they are found in editable and ordinary installs alike.
SCENARIOS, STUNTS, TEMPLATES = (
    Path(import_module(f"narrate.{name}").__path__[0])
    for name in ("scenarios", "stunts", "templates")
)

Identified = TypeVar("Identified", Stunt, Attack)


def with_id(item: Identified) -> Identified:
    return item if item.id else replace(item, id=keyword(item.name))


def toml_files(folder: Path) -> list[Path]:
    # Editors and archives leave hidden copies beside the real files.
    return sorted(path for path in folder.glob("*.toml") if not path.name.startswith("."))


@dataclass(frozen=True)
class Source:
    """Where one body of content lives."""

    stunts: Path
    prose: Path

    @classmethod
    def of_pack(cls, folder: Path) -> "Source":
        source = cls(folder / "stunts", folder / "prose")
        if not (source.stunts.is_dir() or source.prose.is_dir()):
            fix = "Check the path, or start one with: narrate new pack"
            raise refusal(folder, "", f"is not a pack: it has no stunts or prose folder. {fix}")
        if sum(path.stat().st_size for path in source.files()) > limits.PACK_BYTES:
            raise refusal(folder, "", f"is over {limits.PACK_BYTES:,} bytes. Split the pack.")
        return source

    def setting_folders(self) -> dict[str, Path]:
        folders = sorted(self.stunts.glob("[!._]*"))
        return {keyword(folder.name): folder for folder in folders if folder.is_dir()}

    def files(self) -> Iterator[Path]:
        for folder in (self.stunts, *self.setting_folders().values(), self.prose):
            yield from toml_files(folder)


BUNDLED = Source(STUNTS, TEMPLATES / "prose")


def folders_of(setting: str, sources: Sequence[Source]) -> list[Path]:
    return [folder for source in sources if (folder := source.setting_folders().get(setting))]


def _load(path: Path, kind: type[T]) -> T:
    is_bundled = path.is_relative_to(BUNDLED.stunts) or path.parent == BUNDLED.prose
    return (load_trusted if is_bundled else load)(path, kind)


@dataclass(eq=False)
class Phrasebook:
    """Lines by pool, and the Tracery symbols that they use."""

    lines: dict[str, Lines] = field(default_factory=dict)
    words: Words = field(default_factory=dict)

    def add(self, file: SettingFile | ProseFile) -> None:
        for pool, lines in file.lines.items():
            self.lines[pool] = self.lines.get(pool, ()) + lines
        for symbol, words in file.words.items():
            self.words[symbol] = self.words.get(symbol, ()) + words


@dataclass(eq=False)
class Location:
    """A setting with everything in its folders."""

    id: str
    setting: Setting
    stunts: dict[str, Stunt]
    collateral: dict[str, Collateral]
    people: list[Extra]
    premises: list[Premise]
    phrasebook: Phrasebook

    @classmethod
    def merged(cls, id: str, setting: Setting, files: Sequence[SettingFile]) -> "Location":
        phrasebook = Phrasebook()
        for file in files:
            phrasebook.add(file)
        return cls(
            id,
            setting,
            {stunt.id: stunt for file in files for stunt in map(with_id, file.stunts)},
            {thing.id: thing for file in files for thing in file.collateral},
            [person for file in files for person in file.people],
            [premise for file in files for premise in file.premises],
            phrasebook,
        )


class Library:
    """All the content on offer. Files are read when they are first needed."""

    def __init__(self, packs: Sequence[Source] = ()) -> None:
        self.sources = [BUNDLED, *packs]
        self._locations: dict[str, Location] = {}
        self._phrasebooks: dict[bool, Phrasebook] = {}

    @cached_property
    def _gear(self) -> list[GearFile]:
        return [_load(path, GearFile) for s in self.sources for path in toml_files(s.stunts)]

    @cached_property
    def vehicles(self) -> dict[str, Vehicle]:
        return {keyword(item.name): item for file in self._gear for item in file.vehicles}

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        return {keyword(item.name): item for file in self._gear for item in file.weapons}

    @cached_property
    def attacks(self) -> dict[str, Attack]:
        return {item.id: item for file in self._gear for item in map(with_id, file.attacks)}

    @cached_property
    def setting_ids(self) -> list[str]:
        return sorted({id for source in self.sources for id in source.setting_folders()})

    def location(self, id: str) -> Location:
        if id not in self._locations:
            if id not in self.setting_ids:
                raise refusal("", "--setting", unknown("setting", id, self.setting_ids))
            folders = folders_of(id, self.sources)
            files = [_load(path, SettingFile) for folder in folders for path in toml_files(folder)]
            settings = [file.setting for file in files if file.setting]
            if not settings:
                raise refusal(f"stunts/{id}", "setting", "is missing. Add a [setting] table.")
            self._locations[id] = Location.merged(id, settings[-1], files)
        return self._locations[id]

    def phrasebook(self, on_foot: bool) -> Phrasebook:
        if on_foot not in self._phrasebooks:
            book = Phrasebook()
            for source in self.sources:
                for path in toml_files(source.prose):
                    file = _load(path, ProseFile)
                    if file.only != ("driving" if on_foot else "on-foot"):
                        book.add(file)
            self._phrasebooks[on_foot] = book
        return self._phrasebooks[on_foot]


@cache
def _bundled_library() -> Library:
    return Library()


def library_with(packs: Sequence[Path] = ()) -> Library:
    """The bundled content and some packs. A faulty pack is refused before anything is played."""
    if not packs:
        return _bundled_library()
    sources = tuple(
        Source.of_pack(pack) for pack in dict.fromkeys(user_path(p).resolve() for p in packs)
    )
    stamps = tuple((path, path.stat().st_mtime_ns) for s in sources for path in s.files())
    return _checked_library(sources, stamps)


@lru_cache(maxsize=8)
def _checked_library(sources: tuple[Source, ...], stamps: object) -> Library:
    """The files' stamps are part of the key, so that an edited pack is read again."""
    from narrate.content.check import Inspection

    for index, source in enumerate(sources):
        if problems := Inspection(source, (BUNDLED, *sources[:index]), advises=False).run():
            raise NarrateError(*problems)
    return Library(sources)
