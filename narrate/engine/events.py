"""Everything that can happen in a chase. Events are all that the story gets from the engine."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from narrate.content import limits

OWN_STUNT = "own/"
"""How the id of a stunt in someone's own words begins."""

Grade = Literal["spectacular", "success", "light", "heavy"]
Range = Literal["alongside", "close", "distant", "fading"]
Change = Literal["gained", "held", "lost"]
Aim = Literal["vehicle", "person"]
Track = Literal["chase", "vehicle", "person"]
Row = Literal[0, 1, 2, 5, 7]
Blow = Literal["miss", "harmless", "light", "heavy"]
Cause = Literal["stunt", "rammed", "shot", "botched", "closing", "crash"]
Outcome = Literal["caught", "escaped"]
Finish = Literal["wrecked", "outrun", "afoot", "called-off", "crashed", "shot", "cornered"]
PhaseName = Literal["help", "stunt", "initiative", "ram", "fire", "closing"]


class Data(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Modifier(Data, frozen=True):
    reason: str
    amount: int


class Option(Data, frozen=True):
    """One answer to a decision. Its ids name a stunt, an attack stunt or a member of the cast."""

    kind: str
    stunt: str | None = None
    attack: str | None = None
    target: str | None = None


class Prospect(Data, frozen=True):
    """An option weighed: its exact chances, what it stands to win and what it stands to lose."""

    worth: float
    risk: float = 0.0
    success: float | None = None
    crash: float | None = None
    ground: float | None = None
    close_call: float | None = None


class Event(Data, frozen=True, tag_field="type"):
    exchange: Annotated[int, Meta(ge=1, le=limits.EXCHANGES)]


class Begin(Event, frozen=True, tag="exchange"):
    zone: str
    combat: bool = False


class Phase(Event, frozen=True, tag="phase"):
    """Opens one action, or one set of simultaneous rolls."""

    name: PhaseName


class Note(Event, frozen=True, tag="note"):
    text: limits.Text


class Acted(Event, frozen=True):
    actor: str


class Deal(Acted, frozen=True, tag="deal"):
    stunts: tuple[str, ...]


class Choice(Acted, frozen=True, tag="choice"):
    decision: str
    picked: Option
    chooser: str
    options: tuple[Option, ...] = ()
    prospects: tuple[Prospect, ...] = ()


class TypedDice(Acted, frozen=True, tag="dice"):
    faces: tuple[int, ...]


class StuntTaken(Acted, frozen=True, tag="stunt"):
    stunt: str
    difficulty: int


class Maneuver(Acted, frozen=True, tag="maneuver"):
    maneuver: Literal["follow", "cut-off", "hang-back"]


class Help(Acted, frozen=True, tag="help"):
    success: bool


class Defensive(Acted, frozen=True, tag="defensive"):
    pass


class Luck(Acted, frozen=True, tag="luck"):
    pass


class Roll(Acted, frozen=True, tag="roll"):
    purpose: str
    skill: int
    dice: int
    result: int
    modifiers: tuple[Modifier, ...]
    faces: tuple[int, ...] = ()
    difficulty: int | None = None
    boxcars: bool = False
    dramatic: bool = False


class Contest(Acted, frozen=True, tag="contest"):
    """Two rolls compared. The margin is the actor's, so it is negative when the actor lost."""

    against: str
    own: int
    theirs: int
    margin: int
    modifiers: tuple[Modifier, ...] = ()


class Attempt(Acted, frozen=True, tag="attempt"):
    stunt: str
    grade: Grade


class Gap(Acted, frozen=True, tag="gap"):
    meters: limits.Amount


class Ground(Acted, frozen=True, tag="ground"):
    """Where a pursuer stands, in terms that every rule set shares."""

    change: Change
    range: Range


class Strike(Acted, frozen=True, tag="attack"):
    target: str
    means: Literal["ram", "gun", "blast"]
    aim: Aim
    result: Blow
    attack: str | None = None


class Damage(Acted, frozen=True, tag="damage"):
    to: Aim
    amount: int
    cause: Cause
    reason: str = ""


class Mark(Acted, frozen=True, tag="mark"):
    against: str
    track: Track
    row: Row
    margin: int


class Smash(Acted, frozen=True, tag="smash"):
    thing: str
    stunt: str | None = None
    collateral: str | None = None


class CloseCall(Acted, frozen=True, tag="close-call"):
    damage: int


class Crash(Acted, frozen=True, tag="crash"):
    cause: Cause


class Out(Acted, frozen=True, tag="out"):
    how: Literal["lost", "down"]


class End(Event, frozen=True, tag="end"):
    outcome: Outcome
    how: Finish
    by: str | None = None


AnyEvent = (
    Begin
    | Phase
    | Note
    | Deal
    | Choice
    | TypedDice
    | StuntTaken
    | Maneuver
    | Help
    | Defensive
    | Luck
    | Roll
    | Contest
    | Attempt
    | Gap
    | Ground
    | Strike
    | Damage
    | Mark
    | Smash
    | CloseCall
    | Crash
    | Out
    | End
)
