"""The facts that a line can need, and the words that commit a line to a fact."""

import re
from typing import get_args

from narrate.content.records import Knack, StakesKind, Time, VehicleTrait, Weather
from narrate.content.scenario import Temperament

COMMON_PARTS = frozenset({"mirror", "headlight", "taillight", "plate", "muffler", "fender"})
PARTS = {
    "car": COMMON_PARTS
    | {"windshield", "side-window", "rear-window", "front-bumper", "rear-bumper"}
    | {"hubcap", "antenna", "grille"},
    "bike": COMMON_PARTS | {"fairing", "visor"},
}
ALL_PARTS = PARTS["car"] | PARTS["bike"]

# True of the whole chase, or of the moment.
WORLD_FACTS = frozenset(
    {
        *get_args(Time),
        *get_args(Weather),
        *get_args(StakesKind),
        *(
            "driving",
            "on-foot",
            "hero-quarry",
            "hero-pursuers",
            "one-pursuer",
            "many-pursuers",
            "indoors",
        ),
    }
)

# True of the line's driver; with `other-` in front, of the other.
DRIVER_FACTS = frozenset(
    {
        *("quarry", "pursuer", "named", "unnamed", "car", "bike", "at-wheel", "passenger"),
        *("alone", "accompanied", "armed", "damaged", "wounded"),
        *get_args(VehicleTrait),
        *get_args(Knack),
        *get_args(Temperament),
        *ALL_PARTS,
        *(f"lost-{part}" for part in ALL_PARTS),
    }
) - {"heavy"} | {"heavyweight"}  # In a line, `heavy` is how hard something hit.

FRUIT_STAND = "fruit stand"
SUNK = "sunk"
"""The mark that a crash into deep water leaves, so that the ending stays on the bank."""

# A line is for one driver unless it has one of these.
NUMBER_FACTS = frozenset({"group", "or-group"})

# A line that uses one of these words must need one of its facts, or call the word scenery.
VEHICLE_WORDS = {
    r"the car|doors?|roof|hood|dash(?:board)?|steering wheel|the wheel|seat ?belt|cab|wipers?"
    r"|(?:four|all) (?:wheels|tires)|(?:front|back|rear) (?:wheels|tires)|airbags?|glove ?box"
    r"|(?:back|passenger) seat": ("car",),
    r"the bike|handlebars?|saddle|(?:foot)?pegs?|kickstand|helmet|forks": ("bike",),
    r"windows?": ("side-window", "rear-window", "lost-side-window", "lost-rear-window"),
    r"bumpers?(?! cars?)": ("front-bumper", "rear-bumper", "lost-front-bumper", "lost-rear-bumper"),
    r"license plate": ("plate", "lost-plate"),
    **{
        f"{part}s?": (part, f"lost-{part}")
        for part in sorted(ALL_PARTS - {"plate"})
        if "-" not in part
    },
}
WORLD_WORDS = {
    r"sun(?:light|lit|shine)?|daylight": ("day", "dusk"),
    r"noon|afternoon": ("day",),
    r"sunset|dusk|twilight": ("dusk",),
    r"moon(?:light|lit)?|starlight|midnight|tonight|the night": ("night",),
    r"rain|drizzle|downpour": ("rain",),
    r"fog|mist": ("fog",),
    r"snow|snowfall|sleet": ("snow",),
}

VEHICLE_PART = re.compile(
    r" (?:(?:front|rear|back|left|right|side|own) )?(engine|tires?|tail|nose|flanks?|wheels?|brakes"
    r"|exhaust|paint|suspension|frame|mirrors?|headlights?|taillights?|windshield|bumper|fender"
    r"|doors?|roof|hood|window|grille|muffler|plate|radiator|bodywork)\b"
)
