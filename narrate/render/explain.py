"""The dice beside the story: every roll, modifier and ruling of an exchange, in plain words."""

from collections.abc import Iterator
from typing import NamedTuple

from narrate.engine import events as ev
from narrate.engine.loop import Gauge
from narrate.engine.record import Record
from narrate.engine.state import ROWS, State
from narrate.render.labels import ENDINGS, Labels, reading, signed, terms
from narrate.rules import RULE_SETS

ROW_NAMES = {0: "0", 1: "1", 2: "2–4", 5: "5–6", 7: "7+"}
HARM_NAMES = {1: "Clipped", 2: "Hurt", 5: "Injured", 7: "Taken Out"}
CRASHES = {
    "stunt": "on the stunt",
    "rammed": "from the ram",
    "shot": "under fire",
    "botched": "in the attempt",
    "closing": "while closing",
}


class Explained(NamedTuple):
    heading: str
    lines: list[str]
    standings: list[str]
    gauges: dict[str, list[Gauge]]
    """Where each pursuer who took part stood at the end of the exchange."""


def explain(record: Record) -> dict[int, Explained]:
    """By exchange, with 0 for how things stood at the start."""
    rules, labels, state = RULE_SETS[record.rules], Labels(record), State(record.cast)
    zones = {zone.id: record.scenario.places.get(zone.id, zone.name) for zone in record.route.zones}
    cast = [f"{labels.subject(m.id)}: {cast_line(record, m.id)}" for m in record.cast]
    book = ", by the book" if record.scenario.by_the_book else ""
    start = {pursuer.id: rules.standing(state, pursuer) for pursuer in state.pursuers}
    explained = {0: Explained(f"{rules.TITLE}{book}", cast, [], start)}
    for number, events in enumerate(record.exchanges, 1):
        drivers = [state.quarry, *state.pursuers]
        lines: list[str] = []
        for event in events:
            state.apply(event)
            lines += describe(event, labels)
        gauges = {driver.id: rules.standing(state, driver) for driver in drivers[1:]}
        standings = [
            f"{labels.subject(actor.id)}: {', '.join(readings)}"
            for driver in drivers
            for actor in driver.occupants
            if (
                readings := [f"{gauge.name} {reading(gauge)}" for gauge in gauges.get(actor.id, [])]
                + [f"{gauge.name} {reading(gauge)}" for gauge in rules.harm(actor) if gauge.value]
                + ["out"] * (actor.out and actor is driver)
            )
        ]
        notes = [zones[state.zone]]
        notes += ["combat"] * any(isinstance(e, ev.Begin) and e.combat for e in events)
        notes += ["scripted"] * (number <= len(record.scenario.script))
        explained[number] = Explained(
            f"Exchange {number}: {', '.join(notes)}", lines, standings, gauges
        )
    return explained


def cast_line(record: Record, id: str) -> str:
    member = next(member for member in record.cast if member.id == id)
    rules = RULE_SETS[record.rules]
    parts = [f"skill {rules.skill_label(member.skill)}"]
    if member.vehicle:
        parts.append(member.vehicle.name)
    if member.knack:
        parts.append(member.knack)
    if member.weapon:
        parts.append(f"{member.weapon.name} at {rules.skill_label(member.guns or 0)}")
    parts += [f"{name} {value}" for name, value in rules.figures(member).items()]
    if member.rides_with is None:
        parts += [member.temperament, f"luck {member.luck}"]
    return ", ".join(parts)


def describe(event: ev.AnyEvent, labels: Labels) -> Iterator[str]:
    if isinstance(event, ev.End):
        yield f"The quarry is {ENDINGS[event.how]}.".replace("is escaped", "has escaped")
    elif isinstance(event, ev.Acted) and (deed := _deed(event, labels)):
        yield f"{labels.subject(event.actor)} {deed}."


def _deed(event: ev.Acted, labels: Labels) -> str | None:
    match event:
        case ev.Choice(chooser="player"):
            return f"chooses {labels.option(event.picked)}"
        case ev.Choice():
            return f"({event.chooser}) picks {labels.reasoning(event)}"
        case ev.StuntTaken():
            return f"tries {labels.record.stunts[event.stunt].name}, difficulty {event.difficulty}"
        case ev.Maneuver(maneuver="hang-back"):
            return "hangs back: no roll, ground lost, and a bonus on the next stunt"
        case ev.Help():
            return "helps the driver" if event.success else "is no help"
        case ev.Defensive():
            return "is on the defensive, with no bonus from the terrain"
        case ev.Roll():
            return _roll(event)
        case ev.Contest():
            sum_up = ", ".join([f"{event.own} to {event.theirs}", *terms(event.modifiers)])
            verdict = "wins" if event.margin > 0 else "loses"
            result = f"{verdict} by {abs(event.margin)}" if event.margin else "a tie"
            return f"against {labels.name(event.against)}: {sum_up}: {result}"
        case ev.Gap():
            return f"is at {event.meters} m"
        case ev.Strike():
            return _strike(event, labels)
        case ev.Damage():
            what = "damage" if event.to == "vehicle" else "wounds"
            return f"takes {event.amount} {what} ({event.reason or event.cause})"
        case ev.Mark():
            return _mark(event, labels)
        case ev.Smash():
            return f"smashes the {event.thing} (scenery)"
        case ev.CloseCall():
            return f"would crash, but has a close call: damage stands at {event.damage}"
        case ev.Crash():
            return f"crashes {CRASHES.get(event.cause, '')}, and is out"
        case ev.Out():
            return "has lost the quarry" if event.how == "lost" else "is down, and out"
    return None


def _roll(roll: ev.Roll) -> str:
    faces = f" ({' '.join(map(str, roll.faces))})" if roll.faces[1:] else ""
    base = "Speed" if roll.purpose == "initiative" else "skill"
    parts = [f"{base} {roll.skill}", f"dice {signed(roll.dice)}{faces}", *terms(roll.modifiers)]
    text = f"rolls {roll.purpose}: {', '.join(parts)} = {roll.result}"
    if roll.difficulty is not None:
        text += f" against {roll.difficulty}, Outcome {signed(roll.result - roll.difficulty)}"
    if roll.boxcars:
        text += ", after boxcars"
    return f"{text}: a dramatic failure" if roll.dramatic else text


def _strike(strike: ev.Strike, labels: Labels) -> str:
    target = labels.name(strike.target) + ("'s vehicle" if strike.aim == "vehicle" else "")
    if strike.result != "harmless":
        return f"{'misses' if strike.result == 'miss' else 'hits'} {target}"
    if strike.aim == "person" and not labels.members[strike.target].named:
        return f"hits {target}, but by too little to drop an unnamed person"
    return f"hits {target}, but Toughness absorbs it"


def _mark(mark: ev.Mark, labels: Labels) -> str:
    moved_up = mark.row != max(row for row in ROWS if row <= max(0, mark.margin))
    note = ", moved up from a full row" if moved_up else ""
    if mark.track == "chase":
        return f"marks row {ROW_NAMES[mark.row]} against {labels.name(mark.against)}{note}"
    return f"marks {HARM_NAMES.get(mark.row)} on the {mark.track}'s track{note}"
