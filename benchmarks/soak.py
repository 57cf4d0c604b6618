"""Tell a great many chases over random casts, settings, rules and voices.

It fails on any exception or leftover markup, and lists the bundled lines that never came up.

python benchmarks/soak.py [CHASES]
"""

import random
import re
import sys
from typing import get_args

import narrate
from narrate.bulk import every_core, spread
from narrate.content.check import Inspection
from narrate.content.files import convert
from narrate.content.library import BUNDLED, library_with
from narrate.content.passages import passages
from narrate.content.records import Knack, Pronouns, as_line
from narrate.content.scenario import Temperament
from narrate.render.documents import story_document

LIBRARY = library_with()
MARKUP = re.compile(r"[{}#]|\(\(|  |\bNone\b[.,']")


def person(chance, names):
    keys = {"pronouns": chance.choice(get_args(Pronouns)), "skill": chance.randint(8, 13)}
    if chance.random() < 0.6:
        keys |= {"name": next(names), "wounds": chance.choice([0, 0, 0, 26])}
    if chance.random() < 0.35:
        keys |= {"guns": chance.randint(8, 16), "weapon": chance.choice(list(LIBRARY.weapons))}
    return keys


def driver(chance, names):
    keys = person(chance, names) | {
        "vehicle": chance.choice([*LIBRARY.vehicles, "motorcycle", "motorcycle"]),
        "knack": chance.choice(get_args(Knack)),
        "temperament": chance.choice(get_args(Temperament)),
        "gap": chance.choice([0, 10, 20, 20, 20, 40]),
        "passengers": [person(chance, names) for _ in range(chance.choice([0, 0, 1, 2]))],
    }
    return keys if "name" in keys else keys | {"count": chance.randint(1, 3)}


def scenario(chance):
    setting = chance.choice(LIBRARY.setting_ids)
    if chance.random() < 0.15:
        return narrate.invent(chance.random(), setting)
    names = (f"Name{chr(97 + n)} Surname" for n in range(26))
    on_foot = LIBRARY.location(setting).setting.on_foot
    written = {
        "setting": setting,
        "rules": "fate" if on_foot or chance.random() < 0.35 else "road-rage",
        "by_the_book": chance.random() < 0.2,
        "stakes_kind": chance.choice(["object", "knowledge", "person"]),
        "hero": chance.choice(["quarry", "pursuers"]),
        "quarry": driver(chance, names) | {"count": 1},
        "pursuers": [driver(chance, names) for _ in range(chance.randint(1, 3))],
    }
    return convert(written, narrate.Scenario, "soak")


def tell_share(numbers):
    told = set()
    for number in numbers:
        chance = random.Random(number)
        record = narrate.run(scenario(chance), number)
        voice = narrate.Voice(
            tense=chance.choice(["present", "past"]),
            pov=chance.choice(["third", "second", "first"]),
            viewpoint=chance.choice(["quarry", "pursuer-1"]),
            tone=chance.choice(["wry", "wry", "wry", "straight"]),
        )
        story = narrate.story_of(record, voice)
        assert not MARKUP.search(story_document(record, story, "text")), number
        told |= {line.line.text for passage in story.passages for line in passage.lines}
        told.add(story.title)
    return told


def main(chases):
    told = set().union(*spread(tell_share, chases, every_core(), 50))
    inspection = Inspection(BUNDLED)
    files = {**inspection.gear, **inspection.prose}
    for id in LIBRARY.setting_ids:
        files |= inspection.setting_files(id)
    lines = [
        (f"{path.parent.name}/{path.stem}", passage.field, as_line(line))
        for path, file in files.items()
        for passage in passages(file)
        for line in passage.lines
    ]
    unseen = [(file, field, line) for file, field, line in lines if line.text not in told]
    for file, field, line in unseen:
        print(file, field, list(line.needs), line.text[:60])
    print(f"{chases:,} chases told; {len(unseen):,} of {len(lines):,} lines never came up.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
