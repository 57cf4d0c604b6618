"""The brace notation that lets one line serve every person, number and tense."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

Case = Literal["subject", "object", "possessive", "reflexive", "name"]

ROLES = {
    **dict.fromkeys(("driver", "runner", "shooter", "speaker", "passenger"), "driver"),
    **{role: role for role in ("other", "pursuers", "pack", "vehicle", "other-vehicle")},
}
THINGS = frozenset({"vehicle", "other-vehicle"})
VEHICLE_SLOTS = frozenset({"a-vehicle", "body", "driving"})
SLOTS = frozenset(
    {"place", "zone", "stakes", "hazard", "weapon", "attempt", "thing", "crew", *VEHICLE_SLOTS}
)
PRONOUNS: dict[str, tuple[bool, Case]] = {
    "he": (False, "subject"),
    "him": (False, "object"),
    "his": (False, "possessive"),
    "himself": (False, "reflexive"),
    "it": (True, "object"),
    "its": (True, "possessive"),
    "itself": (True, "reflexive"),
}
OTHER_PRONOUNS = frozenset({"she", "her", "hers", "herself", "they", "them", "their", "you", "i"})

BRACES = re.compile(r"\{([^{}]*)\}")
VERB = re.compile(r"[a-z]+(?:-[a-z]+)*(?:n't)?")
SENTENCE_BREAK = re.compile(r'(?:[.!?]|\.") "?$')
SUBORDINATE = re.compile(r"\b(?:that|where|wherever|which way|whether|what|whatever) $")
ASIDE = re.compile(r"(?:(?:^|[a-z]) (?:as|while|until|before|if|when|because|than|way)|, which) $")
RESUMES = re.compile(r", (?:and|but|then)(?: \w+)? $")
SPEECH = re.compile(r'"[^"]*"')
SYMBOL = re.compile(r"#([\w-]+)((?:\.\w+)*)#")


class NotationError(ValueError):
    """A line that cannot be parsed. The message says how to mend it."""


class Mention(NamedTuple):
    """Someone or something in the chase, with its verb if it is a subject."""

    role: str
    case: Case
    verb: str
    adverb: str
    as_pronoun: bool
    opens: bool
    leads: bool = False
    """Whether it is the subject that later verbs and pronouns go with."""


class Verb(NamedTuple):
    word: str
    agrees_with: int | None
    """The place in the line of its subject."""
    opens: bool


class Slot(NamedTuple):
    name: str
    opens: bool


Token = str | Mention | Verb | Slot


@lru_cache(maxsize=8192)
def parse(text: str) -> tuple[Token, ...]:
    tokens: list[Token] = []
    pieces = BRACES.split(text)
    for index, piece in enumerate(pieces):
        if index % 2:
            before = pieces[index - 1]
            opens = (index == 1 and before in ("", '"')) or bool(SENTENCE_BREAK.search(before))
            # After a cry in quotation marks, only the writer's capital can say so.
            opens |= before.endswith(('!" ', '?" ')) and piece[:1].isupper()
            token = _token(piece, opens, tokens)
            if isinstance(token, Mention) and token.verb and not SUBORDINATE.search(before):
                token = token._replace(leads=True)
            tokens.append(token)
        elif "{" in piece or "}" in piece:
            raise NotationError("a brace has no partner. Close every { with a }.")
        elif piece:
            tokens.append(piece)
    return tuple(tokens)


def _token(inside: str, opens: bool, earlier: list[Token]) -> Token:
    head, *rest = inside.lower().split() or [""]
    if rest and not VERB.fullmatch(rest[-1]):
        raise NotationError(f"{{{inside}}} should end with a verb, as in {{driver turns}}.")
    verb, adverb = "".join(rest[-1:]), " ".join(rest[:-1])
    if head in PRONOUNS:
        is_thing, case = PRONOUNS[head]
        if (verb and head not in ("he", "it")) or (head == "he" and not verb):
            raise NotationError(f"{{{inside}}}: {{he ...}} needs a verb, and only it takes one.")
        role = _antecedent(earlier, is_thing)
        return Mention(role, "subject" if verb else case, verb, adverb, True, opens)
    if head in ROLES:
        return Mention(ROLES[head], "subject" if verb else "object", verb, adverb, False, opens)
    if rest:
        raise NotationError(f"{{{inside}}} names no role. Start it with driver, other or vehicle.")
    return _single_word(head, opens, earlier)


def _single_word(word: str, opens: bool, earlier: list[Token]) -> Token:
    endings: dict[str, Case] = {"'s": "possessive", "'": "possessive", ".name": "name"}
    for ending, case in endings.items():
        if word.endswith(ending) and word.removesuffix(ending) in ROLES:
            return Mention(ROLES[word.removesuffix(ending)], case, "", "", False, opens)
    if word in SLOTS:
        return Slot(word, opens)
    if word in OTHER_PRONOUNS:
        raise NotationError(f"write {{he ...}}, {{him}} or {{his}} for {{{word}}}; they adapt.")
    if not VERB.fullmatch(word.removeprefix("+")):
        raise NotationError(f"{{{word}}} is not a role, a slot or a verb. Correct or remove it.")
    if not word.startswith("+"):
        return Verb(word, None, opens)
    return Verb(word[1:], _subject_of(word, earlier), opens)


def _subject_of(word: str, earlier: list[Token]) -> int:
    subjects = {
        n: token for n, token in enumerate(earlier) if isinstance(token, Mention) and token.verb
    }
    if not subjects:
        raise NotationError(f"{{{word}}} has no subject to agree with. Drop the +.")
    *others, latest = [n for n, token in subjects.items() if token.leads] or list(subjects)
    # In "She ducks as he fires, and runs", the comma closes the aside.
    aside = ASIDE.search(str(earlier[latest - 1])) and RESUMES.search(str(earlier[-1]))
    return others[-1] if others and aside else latest


def _antecedent(earlier: list[Token], is_thing: bool) -> str:
    """A pronoun stands for the first person, or the first vehicle, that the line names."""
    for token in earlier:
        if isinstance(token, Mention) and (token.role in THINGS) == is_thing:
            return token.role
    return "vehicle" if is_thing else "driver"
