"""What a line's plain words bring to a reader's mind, that a later pronoun might seem to mean."""

import re
from functools import lru_cache
from typing import NamedTuple

PEOPLE = frozenset(
    """abbess angler announcer attendant auctioneer auditor baker barber barker bookmaker bookseller
    bricklayer bride builder buyer bystander camper captain carver cheesemaker chef child
    cleaner clerk clockmaker cobbler commuter conductor cook courier crabber curator customer
    cyclist dancer dealer deckhand dentist digger dishwasher dispatcher doctor drover drummer
    engineer farmer farmhand flagger gardener glazier governor grandfather grandmother
    greengrocer grinder grocer groom grower guest gunfighter headwaiter herder hiker
    hitchhiker inspector ironworker janitor jeweler laborer locksmith logger mayor mechanic
    mender miller monk motorist neighbor notary nun occupant operator organist owner packer
    painter passerby patient picker porter potter priest professor prospector raker riveter
    ropemaker sailor sandblaster seller sentry shepherd shopper singer skipper somebody
    someone stallholder steward stowaway stranger surgeon surveyor teacher technician tenant
    tourist trainee trucker vendor villager voice waiter welder woodcarver worker""".split()
)
PEOPLE_ENDINGS = ("man", "boy", "girl", "keeper")
WORD = re.compile(r"[a-z']+")
PLURAL = re.compile(r"[a-z]{2,}[^'isu]s|they|people")


class Heard(NamedTuple):
    bystander: bool
    plural: bool
    thing: bool
    sentence_end: bool


@lru_cache(maxsize=32768)
def heard_in(text: str) -> Heard:
    words = WORD.findall(text.lower())
    return Heard(
        bystander=any(word in PEOPLE or word.endswith(PEOPLE_ENDINGS) for word in words),
        plural=any(map(PLURAL.fullmatch, words)),
        thing=not {"the", "a", "an"}.isdisjoint(words),
        sentence_end=any(mark in text for mark in ".!?"),
    )
