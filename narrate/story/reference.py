"""Filling a line's braces: names, epithets, vehicles, pronouns and the verbs that go with them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from narrate.content.epithets import role_noun, seat_noun
from narrate.content.notation import THINGS, VEHICLE_SLOTS, Case, Mention, Token, Verb
from narrate.content.vocabulary import VEHICLE_PART
from narrate.engine.record import Voice
from narrate.story.figures import Figure, Party
from narrate.story.hearing import heard_in
from narrate.story.phrases import capitalized, collective, listed, with_article
from narrate.story.pronouns import Thread
from narrate.story.verbs import Agreement, inflect

CASES: tuple[Case, ...] = ("subject", "object", "possessive", "reflexive")
PRONOUNS = {
    forms[0]: dict(zip(CASES, forms, strict=True))
    for forms in map(
        str.split,
        (
            *("he him his himself", "she her her herself", "they them their themselves"),
            *("it it its itself", "I me my myself", "you you your yourself"),
        ),
    )
}
AGREEMENT: dict[str, Agreement] = {"I": "first", "you": "plural", "they": "plural"}
ALSO_BODY_PARTS = frozenset({"nose", "flank", "flanks", "frame"})
DENIAL = re.compile(r"^(?:never| cannot|\S* \S+ (?:\w+ )?not?\b)")
ANYONE = frozenset({"driver", "runner", "man", "woman"})


class Speaker:
    """Says lines in one voice, and remembers who has just been spoken of."""

    def __init__(self, figures: Mapping[str, Figure], voice: Voice) -> None:
        self.past = voice.tense == "past"
        self.viewpoint = None if voice.pov == "third" else figures[voice.viewpoint]
        self._cast = [figure.member for figure in figures.values()]
        self._thread = Thread(self._cast, self.viewpoint, "I" if voice.pov == "first" else "you")
        riders = [member for member in self._cast if member.rides_with and not member.named]
        self._seats = Counter(seat_noun(member, self._cast) for member in riders)
        self._ahead: Sequence[Token] = ()
        self._chasing: Sequence[Figure] = ()
        self._last_machine: Party | None = None
        """The vehicle that is the latest subject, with no other thing named since."""
        self._seen: set[Figure] = set()
        """The drivers in this paragraph so far, whether by name or by vehicle."""
        self._machines_seen: set[Figure] = set()

    def new_paragraph(self) -> None:
        self._seen, self._machines_seen = set(), set()
        self._last_machine = None
        self._thread.new_paragraph()

    def say(
        self,
        tokens: Sequence[Token],
        roles: Mapping[str, Party],
        slots: Mapping[str, str],
        chasing: Sequence[Figure],
        has_onlooker: bool = False,
        leads_on: bool = False,
    ) -> str:
        self._chasing = chasing
        self._roles = roles
        mentions = [token for token in tokens if type(token) is Mention]
        people = [roles[token.role] for token in mentions if token.role not in THINGS]
        self._thread.begin_line(people, has_onlooker, leads_on)
        self._coming = {figure.driver for token in mentions for figure in roles[token.role]}
        self._clause_begun = False
        agreements: dict[int | None, Agreement] = {}
        words, last = [], len(tokens) - 1
        for index, token in enumerate(tokens):
            if isinstance(token, str):
                self._hear(text := token, index < last and isinstance(tokens[index + 1], Verb))
            elif isinstance(token, Mention):
                self._ahead, self._is_first_word = tokens[index + 1 :], index == 0
                self._is_denied = bool(
                    DENIAL.search(f"{token.adverb} {token.verb}{self._next_words}")
                )
                text, agreements[index] = self._clause(token, roles[token.role], slots)
            elif isinstance(token, Verb):
                text = self._verb(token, agreements.get(token.agrees_with))
            else:
                text = self._slot(token.name, roles, slots)
                text = capitalized(text) if token.opens else text
            words.append(text)
        self._thread.end_line()
        return "".join(words)

    @property
    def _next_words(self) -> str:
        return self._ahead[0] if self._ahead and isinstance(self._ahead[0], str) else ""

    def _hear(self, words: str, before_a_verb: bool) -> None:
        heard = heard_in(words)
        self._thread.hear(heard, before_a_verb)
        self._clause_begun &= not heard.sentence_end
        if heard.thing:
            self._last_machine = None

    def _clause(
        self, token: Mention, party: Party, slots: Mapping[str, str]
    ) -> tuple[str, Agreement]:
        """A mention, with its verb if it has one."""
        text, number = self._mention(token, party, slots)
        if not token.as_pronoun:
            self._seen.update(party)
        if token.verb:
            self._clause_begun = True
            self._last_machine = party if token.role in THINGS else None
            verb = inflect(token.verb, number, self.past)
            text = " ".join(filter(None, (text, token.adverb, verb)))
        return text, number

    def _verb(self, token: Verb, number: Agreement | None) -> str:
        self._clause_begun = True
        if token.agrees_with is None:
            self._last_machine = None
        text = inflect(token.word, number, self.past)
        return capitalized(text) if token.opens else text

    def _slot(self, name: str, roles: Mapping[str, Party], slots: Mapping[str, str]) -> str:
        if name not in VEHICLE_SLOTS:
            return slots[name]
        member = roles["driver"][0].driver.member
        if name == "driving":
            return "riding" if "bike" in roles["driver"][0].ride.own else "driving"
        if name == "body":
            vehicle = member.vehicle
            return (
                "car" if not vehicle or "low" in vehicle.traits else vehicle.short or vehicle.name
            )
        kind = member.vehicle_name or (member.vehicle.name if member.vehicle else "")
        return with_article(f"{member.color} {kind}" if member.color else kind)

    def _mention(
        self, token: Mention, party: Party, slots: Mapping[str, str]
    ) -> tuple[str, Agreement]:
        number: Agreement = "plural" if len(party) > 1 else "singular"
        pronoun = None
        if token.role == "pack":
            text = slots["pack"]
            self._thread.note(party, named=True, in_person=False)
            self._thread.subject = party if token.leads else self._thread.subject
        elif token.role in THINGS:
            goes_on = self._is_first_word and bool(token.verb) and party == self._last_machine
            is_it = token.as_pronoun or (goes_on and len(party) == 1)
            pronoun = ("they" if len(party) > 1 else "it") if is_it else None
            text = "" if pronoun else self._vehicles(party, token)
            self._machines_seen.update(figure.driver for figure in party)
            self._thread.subject = None if token.leads else self._thread.subject
        elif token.case == "name":
            return party[0].member.short_name, number
        elif self._owns_a_part(token, party):
            text = self._vehicle(party[0], token.case)
        elif token.as_pronoun and self._is_named_next(party):
            pronoun, text = self._thread.pronoun(party), ""
        else:
            pronoun = self._thread.pronoun_for(token, party)
            text = "" if pronoun else self._people(party, token.case)
            self._thread.note(party, named=not pronoun)
            self._thread.subject = party if token.leads else self._thread.subject
        if pronoun:
            text, number = PRONOUNS[pronoun][token.case], AGREEMENT.get(pronoun, "singular")
        elif token.case == "possessive":
            text += "'" if len(party) > 1 and text.endswith("s") else "'s"
        # A name keeps its own capitals, even at the head of a sentence.
        if (
            token.opens
            and text[0].islower()
            and (text[:4] == "the " or not _is_name(text, party[0]))
        ):
            text = capitalized(text)
        return text, number

    def _owns_a_part(self, token: Mention, party: Party) -> bool:
        """Whether to say "the red bike's mirror" in place of "the rider in red's mirror"."""
        figure = party[0]
        if token.case != "possessive" or party[1:] or not figure.noun:
            return False
        part = VEHICLE_PART.match(self._next_words)
        if not part or token.as_pronoun or self._thread.pronoun_for(token, party):
            return False
        return not figure.member.named or part[1] in ALSO_BODY_PARTS

    def _is_named_next(self, party: Party) -> bool:
        """Whether this comes before its own subject, as in "Ducking his head, Sammy turns"."""
        if party in self._thread.line:
            return False
        for token in self._ahead:
            if isinstance(token, str) and heard_in(token).sentence_end:
                break
            if isinstance(token, Mention) and token.verb and not token.as_pronoun:
                return token.role not in THINGS and self._roles[token.role] == party
        return False

    def _people(self, party: Party, case: Case) -> str:
        if len(party) > 1:
            # "Both riders want no part of it" is not English.
            again = self._is_denied or party in self._thread.in_paragraph
            phrase = collective(party, self._chasing, False, again)
            return phrase or listed([self._name(figure) for figure in party])
        figure = party[0]
        if figure.driver is not figure and not figure.member.named and figure.introduced:
            seat = seat_noun(figure.member, self._cast)
            if self._seats[seat] == 1 and (
                case == "possessive" or party in self._thread.in_paragraph
            ):
                return f"the {seat}"
        if figure.driver is figure and not figure.member.named and self._is_plain_which(figure):
            role = role_noun(figure.member)
            return self._name(figure) if role in ANYONE else f"the {role}"
        return self._name(figure)

    def _is_plain_which(self, figure: Figure) -> bool:
        """Whether a color can be dropped, since this paragraph has given it and has no rival."""
        rivals = (self._seen | self._coming) - {figure}
        if figure not in self._seen or figure is self.viewpoint or not figure.member.color:
            return False
        return all(f.member.named and (not f.noun or f.noun != figure.noun) for f in rivals)

    def _name(self, figure: Figure) -> str:
        member = figure.member
        if figure is self.viewpoint:
            return self._thread.own_pronoun
        if figure.driver is self.viewpoint and not member.named:
            whose = PRONOUNS[self._thread.own_pronoun]["possessive"]
            return f"{whose} {seat_noun(member, self._cast)}"
        name = member.short_name if figure.introduced else member.name
        figure.introduced = True
        return name

    def _vehicles(self, party: Party, token: Mention) -> str:
        if len(party) == 1:
            driver = party[0].driver
            # In "she slams the pickup into a wall", the pickup would seem to be hers.
            is_new = not (driver in self._machines_seen or driver.member.vehicle_name)
            is_target = token.role == "other-vehicle" and not token.verb and is_new
            return self._vehicle(driver, token.case, token.opens or bool(token.verb), is_target)
        phrase = collective(party, self._chasing, True, party in self._thread.in_paragraph)
        self._thread.in_paragraph.add(party)
        return phrase or listed([self._vehicle(figure, token.case) for figure in party])

    def _vehicle(self, driver: Figure, case: Case, opens: bool = True, owned: bool = False) -> str:
        member, owner = driver.member, (driver,)
        if member.color and driver is not self.viewpoint:
            has_twin = any(f.noun == driver.noun for f in self._machines_seen - {driver})
            just_named = self._coming == {driver} and owner in self._thread.line and not has_twin
            color = "" if just_named or self._is_plain_which(driver) else f"{member.color} "
            return f"the {color}{driver.noun}"
        # Readers forget who drives what, so a pursuer's vehicle comes back with its owner's name.
        is_somebody = member.named or bool(member.role)
        forgotten = (
            is_somebody
            and not driver.is_quarry
            and driver not in self._seen
            and owner not in self._thread.in_paragraph
        )
        needs_owner = forgotten or (owned and (member.named or driver is self.viewpoint))
        if not (driver.noun_is_shared or (needs_owner and case != "possessive")):
            return f"the {driver.noun}"
        if not (opens or self._clause_begun) and self._is_named_next(owner):
            return f"{PRONOUNS[self._thread.pronoun(owner)]['possessive']} {driver.noun}"
        pronoun = self._thread.pronoun_for(
            Mention("driver", "possessive", "", "", False, False), owner
        )
        self._thread.note(owner, named=not pronoun, in_person=False)
        whose = PRONOUNS[pronoun]["possessive"] if pronoun else f"{self._name(driver)}'s"
        return f"{whose} {driver.noun}"


def _is_name(text: str, figure: Figure) -> bool:
    """Whether a phrase starts with the name of this person, or of their driver."""
    members = [member for member in (figure.member, figure.driver.member) if member.named]
    names = [name for member in members for name in (member.name, member.short_name)]
    return any(text.startswith(name) and not text[len(name) :][:1].isalnum() for name in names)
