"""Who has just been spoken of, and so where a pronoun cannot be misread."""

from collections import Counter
from collections.abc import Sequence

from narrate.content.cast import Member
from narrate.content.notation import Mention
from narrate.story.figures import Figure, Party
from narrate.story.hearing import Heard

# After this many lines of "she", the name comes back.
LONGEST_PRONOUN_RUN = 2


class Thread:
    """What a reader has in mind, part of the way through a paragraph."""

    def __init__(self, cast: Sequence[Member], viewpoint: Figure | None, own_pronoun: str) -> None:
        self.own_pronoun = own_pronoun
        self._viewpoint = viewpoint
        self._known: set[Party] = {(viewpoint,)} if viewpoint else set()
        """Those whose pronoun the reader has met."""
        self._sharing: Counter[str] = Counter(member.pronouns for member in cast)
        self.new_paragraph()

    def new_paragraph(self) -> None:
        self.in_paragraph: set[Party] = set()
        self._previous: list[Party] = []
        self._previously_in_person: set[Party] = set()
        self._previous_had_a_plural = False
        self._previous_subject: Party | None = None
        self._unnamed_for: dict[Party, int] = {}

    def begin_line(self, coming: Sequence[Party], has_onlooker: bool, leads_on: bool) -> None:
        """A line that only leads on to the next is the place for a name to come back."""
        self._leads_on = leads_on
        self.line: list[Party] = []
        self._in_person: set[Party] = set()
        """Those named as more than the owner of a vehicle."""
        self.subject: Party | None = None
        self._coming = coming
        self._bystander = self._bystander_lately = self._has_onlooker = has_onlooker
        self._past_first_sentence = self._heard_a_plural = self._interrupted = False
        """Whether a bystander has done something since one of the cast was last named."""

    def hear(self, heard: Heard, before_a_verb: bool) -> None:
        self._heard_a_plural |= heard.plural
        self._past_first_sentence |= heard.sentence_end
        if heard.bystander:
            self._bystander = self._bystander_lately = True
            self._interrupted |= before_a_verb

    def end_line(self) -> None:
        is_upstaged = self._bystander_lately or (self._bystander and self.subject is None)
        self._previous = [] if is_upstaged else self.line
        self._previously_in_person = self._in_person
        self._previous_subject = self.subject
        self._previous_had_a_plural = self._heard_a_plural

    def note(self, party: Party, named: bool, in_person: bool = True) -> None:
        if in_person:
            self._in_person.add(party)
            self._bystander_lately = self._has_onlooker
        if named:
            self._unnamed_for[party] = 0
            self._interrupted = False
        else:
            self._known.add(party)
            self._unnamed_for[party] = self._unnamed_for.get(party, 0) + (party not in self.line)
        self.line.append(party)
        self.in_paragraph.add(party)

    def pronoun(self, party: Party) -> str:
        if len(party) > 1:
            return "they"
        return self.own_pronoun if party[0] is self._viewpoint else party[0].member.pronouns

    def pronoun_for(self, token: Mention, party: Party) -> str | None:
        pronoun = self.pronoun(party)
        if pronoun in ("I", "you") or token.case == "reflexive":
            return pronoun
        alike = [other for other in self.line if self.pronoun(other) == pronoun]
        contested = any(other != party for other in alike)
        if party in alike:
            bound = self.subject == party and (token.as_pronoun or token.case == "possessive")
            upstaged = self._interrupted or (self._bystander and self.subject != party)
            if token.case == "subject" and (upstaged or party not in self._in_person):
                clear = False
            elif pronoun == "they" and token.opens and token.verb and len(party) == 1:
                # With several of anything about, it would be read as a plural.
                is_alone = self.in_paragraph == {party} and not party[0].passengers
                clear = is_alone and not self._heard_a_plural
            elif token.as_pronoun:
                clear = not contested or bound or (alike[-1] == party and not self.subject)
            else:
                is_doubtful = contested or self._bystander or pronoun == "they"
                clear = bound or (party in self._in_person and not is_doubtful)
            return pronoun if clear else None
        if len(party) > 1:
            goes_on = token.verb and token.opens and self._previous_subject == party
            goes_on = goes_on and party in self._previous and not self._previous_had_a_plural
            return pronoun if token.as_pronoun or (goes_on and not self._bystander) else None
        if contested or not self._carries_over(party, pronoun):
            return None
        # It needs a person to point back at, and for a subject, nobody else in between.
        other = self._previous_subject not in (None, party, (self._viewpoint,))
        if token.case == "subject" and (self.line or other):
            return None
        if token.case == "possessive" and self._previous_subject != party:
            return None
        return pronoun if party in self._previously_in_person else None

    def _carries_over(self, party: Party, pronoun: str) -> bool:
        """Whether a pronoun can reach back into the line before."""
        if pronoun == "they" or self._bystander or party not in self._previous:
            return False
        if any(o != party and self.pronoun(o) == pronoun for o in (*self._previous, *self._coming)):
            return False
        # Until told, the reader cannot know that Jules or "the guard" is not a he.
        around = {*self.line, *filter(None, [self._previous_subject])} - {party}
        has_an_extra = any(not other[0].member.named for other in (party, *self.line))
        if not around <= self._known or (self.line and has_an_extra):
            return False
        subject = self._previous_subject[0] if self._previous_subject else party[0]
        rivals = any(o != party and self.pronoun(o) == pronoun for o in self.in_paragraph)
        is_topic = self._previous_subject == party
        if party not in self._known and (not is_topic or (rivals and pronoun != "he")):
            return False
        only_one = self._sharing[pronoun] == 1 or not rivals
        unmistakable = only_one and not subject.member.rides_with
        fresh = self._unnamed_for.get(party, 0) + self._leads_on < LONGEST_PRONOUN_RUN
        if self._past_first_sentence:
            return fresh and party[0].member.named and self._sharing[pronoun] == 1
        is_latest = self._previous[-1] == party or self._previous_subject is not None
        return fresh and ((unmistakable and is_latest) or is_topic)
