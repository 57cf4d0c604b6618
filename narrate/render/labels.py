"""Plain names for the things in a record: options, chances, modifiers and gauges."""

from collections.abc import Iterable

from narrate.content.records import Attack
from narrate.engine import events as ev
from narrate.engine.loop import Gauge
from narrate.engine.record import Record
from narrate.rules import RULE_SETS

ENDINGS = {
    "crashed": "caught after a crash",
    "shot": "caught when shot down",
    "cornered": "cornered and caught",
    "wrecked": "escaped, the last pursuer crashed or down",
    "outrun": "escaped, the last pursuer left behind",
    "afoot": "escaped on foot from the wreck",
    "called-off": "escaped, the pursuers called off",
}
PLAIN_OPTIONS = {
    "follow": "follow",
    "hang-back": "hang back",
    "hold-fire": "hold fire",
    "no-help": "no help",
    "keep-luck": "keep luck",
    "spend-luck": "spend luck",
    "flat-out": "go flat out",
    "defensive": "go defensive",
}


def percent(share: float) -> str:
    """Never 0% or 100% for something that might go the other way."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


def signed(amount: int) -> str:
    return f"{amount:+d}".replace("-", "−")


def terms(modifiers: Iterable[ev.Modifier]) -> list[str]:
    return [f"{signed(modifier.amount)} {modifier.reason}" for modifier in modifiers]


def attack_terms(attack: Attack) -> str:
    trade = f"{signed(attack.accuracy)} to hit, {signed(attack.damage)} damage"
    return f"{trade}, {attack.recoil} to self" if attack.recoil else trade


def boxes(gauge: Gauge) -> str:
    """A chart's rows from lowest to highest, with an x for each mark."""
    return "|".join("x" * marks + "." * (size - marks) for marks, size in gauge.boxes)


def reading(gauge: Gauge) -> str:
    if gauge.boxes:
        return boxes(gauge)
    return f"{gauge.value} {gauge.unit}" if gauge.unit else f"{gauge.value}/{gauge.limit}"


class Labels:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.members = {member.id: member for member in record.cast}

    def name(self, id: str) -> str:
        return self.members[id].short_name

    def subject(self, id: str) -> str:
        """A name at the head of a line."""
        name = self.name(id)
        return "T" + name[1:] if name.startswith("the ") else name

    def option(self, option: ev.Option) -> str:
        stunt = self.record.stunts[option.stunt].name if option.stunt else ""
        target = self.name(option.target) if option.target else ""
        attack = f": {self.record.attacks[option.attack].name}" if option.attack else ""
        return {
            "stunt": stunt,
            "cut-off": f"cut off: {stunt}",
            "break-away": f"break away: {stunt}",
            "ram": f"ram {target}{attack}",
            "fire-at-vehicle": f"fire at {target}'s vehicle",
            "fire-at-person": f"fire at {target}",
            "help": f"help from {target}",
        }.get(option.kind) or PLAIN_OPTIONS.get(option.kind, option.kind)

    def chances(self, option: ev.Option, prospect: ev.Prospect) -> str:
        success, failure = RULE_SETS[self.record.rules].CHANCES
        if option.kind == "ram" or option.kind.startswith("fire"):
            success = "hit"
        elif option.kind == "help":
            success = "success"
        named = ((prospect.success, success), (prospect.ground, "gain"), (prospect.crash, failure))
        if prospect.close_call:
            named = (*named[:2], (prospect.close_call, "close call"))
        return ", ".join(
            f"{percent(chance)} {name}" for chance, name in named if chance is not None
        )

    def reasoning(self, choice: ev.Choice) -> str:
        """Why the AI chose as it did, with the chances that it weighed."""
        weighed = dict(zip(choice.options, choice.prospects, strict=False))
        picked = weighed.pop(choice.picked, None)
        if picked is None or not weighed:
            return self.option(choice.picked)

        def described(option: ev.Option, prospect: ev.Prospect) -> str:
            figures = self.chances(option, prospect)
            return f"{self.option(option)} ({figures})" if figures else self.option(option)

        runner_up = max(weighed, key=lambda option: weighed[option].worth - weighed[option].risk)
        return (
            f"{described(choice.picked, picked)} over {described(runner_up, weighed[runner_up])}: "
            f"{_reason(choice, picked, weighed[runner_up])}"
        )


def _reason(choice: ev.Choice, picked: ev.Prospect, other: ev.Prospect) -> str:
    if choice.chooser == "erratic":
        return "on a whim"
    if choice.chooser == "dogged" and choice.decision == "maneuver":
        return "always follows"
    if choice.chooser == "reckless" and choice.options[-1].kind == "hang-back":
        return "takes it as a dare" if choice.picked.kind == "follow" else "will not ease off"
    if choice.picked.kind == "hang-back":
        return "a better roll next time is worth the ground"
    if choice.picked.kind == "no-help":
        return "the shot is worth more"
    if choice.decision == "luck":
        return "worth it now" if choice.picked.kind == "spend-luck" else "worth more later"
    gains_more, risks_less = picked.worth > other.worth, picked.risk < other.risk
    if gains_more:
        return "more to gain, at no more risk" if picked.risk <= other.risk else "worth the risk"
    return "less to lose" if risks_less else "nothing to choose between them"
