"""The story's own state: the cast, the place, the scenes so far and the marks that they left."""

from dataclasses import dataclass, field
from typing import NamedTuple

from narrate.content.cast import QUARRY
from narrate.content.check_scenario import tellable
from narrate.content.library import Library, with_id
from narrate.content.records import Attack, Collateral, Line, Stunt, Zone
from narrate.engine.events import Attempt
from narrate.engine.record import Record, Voice, location_for
from narrate.story.beats import Scene
from narrate.story.figures import Figure, cast_figures


class Trace(NamedTuple):
    """Something that a line left on someone, which a later line can come back to."""

    figure: Figure
    tag: str
    scene: Scene | None
    exchange: int
    line_number: int


@dataclass
class Habits:
    """When the story last did each of the things that it should do only now and then."""

    last_talk: int = -1
    last_speaker: Figure | None = None
    last_fight: int = -2
    last_shot: int = -2
    last_aside: int = 0
    last_reminder: int = 0
    last_quarry_attack: int = -2
    stretches: int = 0
    callbacks: int = 0
    helps: int = 0
    weaves: int = 0
    misses: int = 0
    vehicle_hits: int = 0
    crew_shown: bool = False
    resolved: bool = False
    had_near_miss: bool = False
    byways: set[str] = field(default_factory=set)


class Stage:
    def __init__(self, record: Record, library: Library, voice: Voice) -> None:
        self.record = record
        self.library = library
        self.location = location_for(record, library)
        self.scenario = scenario = tellable(record.scenario, library, self.location)
        self.figures = cast_figures(record.cast, scenario.stakes_kind == "person")
        self.quarry = self.figures[QUARRY]
        self.pursuers = [f for f in self.figures.values() if f.driver is f and not f.is_quarry]
        self.viewpoint = None if voice.pov == "third" else self.figures[voice.viewpoint]
        player = self.figures[record.player.driver] if record.player else None
        self.leads = {figure for figure in (self.viewpoint, player) if figure}
        """Those whose every move is told."""
        self.world = frozenset(
            filter(
                None,
                (
                    *(scenario.time, scenario.weather, scenario.stakes_kind),
                    *(f"hero-{scenario.hero}", "on-foot" if record.route.on_foot else "driving"),
                ),
            )
        )
        self._zones = {z.id: z for z in (*record.route.zones, *self.location.setting.zones)}
        self.zone = self._zones[record.route.zones[0].id]
        self._own_stunts = {stunt.id: stunt for stunt in map(with_id, scenario.stunts)}
        self._scenes: dict[str, Scene] = {}
        self.traces: list[Trace] = []
        self.smashed: list[tuple[str, str | None]] = []
        """Each kind of thing, with any more particular name that the story gave it."""
        self.exchange = self.lines_told = 0
        self.last_about: Figure | None = None
        self.last_line, self.last_pool = Line(""), ""
        self.just_arrived = False
        self.habits = Habits()

    @property
    def chasing(self) -> list[Figure]:
        return [pursuer for pursuer in self.pursuers if not pursuer.out]

    @property
    def zone_name(self) -> str:
        return self.scenario.places.get(self.zone.id, self.zone.name)

    def is_asked_for(self, attempt: Attempt) -> bool:
        """Whether a writer chose this scene, and so expects to read it."""
        written = attempt.stunt in self.scenario.include or attempt.stunt in self._own_stunts
        return written or attempt.exchange <= len(self.scenario.script)

    def enter(self, zone: str) -> bool:
        """Move to a zone, and say whether it is a new one."""
        moved = zone != self.zone.id
        self.zone = self._zones[zone]
        return moved

    def stunt_scene(self, card: Stunt) -> Scene:
        """Lines are looked up by id. A stunt that is gone is told from the record's card."""
        stunt = self._own_stunts.get(card.id) or self.location.stunts.get(card.id) or card
        return self._scene(f"stunt.{card.id}", stunt, stunt.place or as_place(stunt.name))

    def attack_scene(self, id: str) -> Scene:
        return self._scene(f"attack.{id}", self.library.attacks.get(id) or self.record.attacks[id])

    def collateral_scene(self, id: str) -> Scene | None:
        thing = self.location.collateral.get(id)
        return self._scene(f"collateral.{id}", thing, thing.place) if thing else None

    def zone_scene(self) -> Scene:
        return self._scene(f"zone.{self.zone.id}", self.zone)

    def _scene(
        self, key: str, source: Stunt | Attack | Collateral | Zone, place: str = ""
    ) -> Scene:
        if key not in self._scenes:
            self._scenes[key] = Scene(key, source, place)
        return self._scenes[key]


def as_place(name: str) -> str:
    """A stunt's name as a noun phrase: "Across the Ice" is a way past "the Ice"."""
    words = name.split()
    for index, word in enumerate(words[:3]):
        if word.lower() in ("the", "a", "an") and words[index + 1 :]:
            return " ".join(["the", *words[index + 1 :]])
    return name if "'s " in name else f"the {name}"
