"""A decision as a player meets it: a question, and numbered choices with their chances."""

from collections.abc import Mapping
from typing import NamedTuple

from narrate.content.records import Stunt
from narrate.engine import events as ev
from narrate.engine.state import Actor
from narrate.engine.table import Decision
from narrate.render.labels import Labels, attack_terms, terms
from narrate.solo.game import Game
from narrate.story.phrases import capitalized
from narrate.tactics import ai

LONGEST_MENU = 9
QUESTIONS = {
    "stunt": "Which way?",
    "maneuver": "What do you do?",
    "action": "Your move, at close quarters.",
    "fire": "Where does the shot go?",
    "help": "Should someone help you? A helper does not fire.",
    "defense": "Guns are out. The terrain suits you: use it, or keep your head down?",
    "luck": "Spend a point of luck on this roll?",
}
FICTION = {
    "follow": "Stay on their line, whatever it costs.",
    "hang-back": "Ease off and study them: ground lost now, a bonus on the next stunt.",
    "ram": "Use the vehicle itself.",
    "fire-at-vehicle": "Go for the tires and the engine.",
    "fire-at-person": "Wait for a clear shot at them.",
    "hold-fire": "Let the moment pass.",
    "help": "A second pair of eyes on the way ahead.",
    "no-help": "Keep every gun in play.",
    "keep-luck": "There may be worse to come.",
    "spend-luck": "Now, if ever.",
    "flat-out": "Take the +1 and trust to speed.",
    "defensive": "Give up the +1, and be harder to hit.",
}


class Item(NamedTuple):
    label: str
    chances: str
    terms: str
    fiction: str
    option: ev.Option | None
    inner: tuple["Item", ...] = ()
    """The choices behind this one, when there are too many to show at once."""


def question(game: Game, decision: Decision) -> str:
    asked = QUESTIONS[decision.kind]
    if decision.kind == "maneuver" and decision.lead:
        quarry = Labels(game.record).subject(game.table.state.quarry.id)
        return f"{quarry} goes for {decision.lead.name}. {asked}"
    if isinstance(decision.about, Actor):
        return f"Where does {decision.about.member.short_name} fire?"
    return f"The dice are down. {asked}" if decision.margins else asked


def _margins(labels: Labels, margins: Mapping[str, int]) -> str:
    """A roll that is already made has results, not chances."""
    return ", ".join(
        f"{'beat' if margin > 0 else 'lose to'} {labels.name(id)} by {abs(margin)}"
        if margin
        else f"tie with {labels.name(id)}"
        for id, margin in margins.items()
    )


def items(game: Game, decision: Decision) -> list[Item]:
    prospects = ai.appraise(game.table, decision)
    labels = Labels(game.record)
    found = [
        _item(game, decision, labels, option, prospect)
        for option, prospect in zip(decision.options, prospects, strict=True)
    ]
    return found if len(found) <= LONGEST_MENU else _nested(found, labels)


def _item(
    game: Game, decision: Decision, labels: Labels, option: ev.Option, prospect: ev.Prospect
) -> Item:
    table = game.table
    figures, fiction = "", FICTION.get(option.kind, "")
    stunt = table.stunts[option.stunt] if option.stunt else None
    stunt = decision.lead if option.kind == "follow" else stunt
    if stunt:
        modifiers = game.rules.stunt_modifiers(table, decision.driver, stunt)
        figures = ", ".join([f"difficulty {stunt.difficulty}", *terms(modifiers)])
        leader = decision.driver if option.stunt else table.state.quarry
        fiction = _setup(game, stunt, leader) or fiction
    elif option.attack:
        attack = table.attacks[option.attack]
        figures, fiction = attack_terms(attack), attack.summary or fiction
    odds = labels.chances(option, prospect)
    if decision.margins:
        odds = _margins(labels, decision.margins[option]) + ", and be out" * (prospect.crash == 1)
    return Item(capitalized(labels.option(option)), odds, figures, fiction, option)


def _setup(game: Game, stunt: Stunt, driver: Actor) -> str:
    if stunt.id.startswith(ev.OWN_STUNT):
        return ""
    return game.narrator.glimpse(stunt, driver.id, game.table.state.zone)


def _nested(found: list[Item], labels: Labels) -> list[Item]:
    groups: dict[str, list[Item]] = {}
    for item in found:
        option = item.option or ev.Option("")
        target = f"Attack {labels.name(option.target)}" if option.target else ""
        groups.setdefault(target or ("Break away" if option.stunt else item.label), []).append(item)
    return [
        group[0]
        if len(group) == 1
        else Item(f"{name}...", f"{len(group)} ways", "", "", None, tuple(group))
        for name, group in groups.items()
    ]
