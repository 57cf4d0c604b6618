"""English verbs: from the form that a line is written in to any person and tense."""

import re
from functools import lru_cache
from typing import Literal

Agreement = Literal["singular", "plural", "first"]

IRREGULAR_PAST = dict(
    pair.split(":")
    for pair in """
    arise:arose awake:awoke bear:bore beat:beat become:became begin:began bend:bent bet:bet
    bid:bid bind:bound bite:bit bleed:bled blow:blew break:broke breed:bred bring:brought
    broadcast:broadcast build:built burst:burst buy:bought cast:cast catch:caught choose:chose
    cling:clung come:came cost:cost creep:crept cut:cut deal:dealt dig:dug dive:dove do:did
    draw:drew drink:drank drive:drove eat:ate fall:fell feed:fed feel:felt fight:fought
    find:found fit:fit flee:fled fling:flung fly:flew forbid:forbade forget:forgot
    forgive:forgave freeze:froze get:got give:gave go:went grind:ground grow:grew hang:hung
    have:had hear:heard hide:hid hit:hit hold:held hurt:hurt keep:kept kneel:knelt know:knew
    lay:laid lead:led leave:left lend:lent let:let lie:lay light:lit lose:lost make:made
    mean:meant meet:met pay:paid put:put quit:quit read:read rid:rid ride:rode ring:rang
    rise:rose run:ran say:said see:saw seek:sought sell:sold send:sent set:set shake:shook
    shed:shed shine:shone shoot:shot shrink:shrank shut:shut sing:sang sink:sank sit:sat
    sleep:slept slide:slid sling:slung slink:slunk slit:slit speak:spoke speed:sped spend:spent
    spin:spun spit:spat split:split spread:spread spring:sprang stand:stood steal:stole
    stick:stuck sting:stung stink:stank stride:strode strike:struck string:strung strive:strove
    swear:swore sweep:swept swim:swam swing:swung take:took teach:taught tear:tore tell:told
    think:thought throw:threw thrust:thrust tread:trod wake:woke wear:wore weave:wove weep:wept
    win:won wind:wound wring:wrung write:wrote panic:panicked mimic:mimicked picnic:picnicked
    can:could cannot:could_not can't:couldn't will:would won't:wouldn't may:might must:had_to
    shall:would could:could would:would should:should might:might don't:didn't haven't:hadn't
    """.replace("\n", " ").split()
)
PREFIXES = ("over", "under", "out", "with", "mis", "fore", "un", "up", "re", "be")
NOT_PREFIXED = frozenset({"relay", "belay", "behave", "belie"})
STRESSED_LAST = frozenset(
    """admit commit compel control defer embed emit equip expel occur omit patrol permit prefer
    propel rebel refer regret repel submit transfer transmit zigzag leapfrog kidnap
    sideslip sidestep dogleg slingshot""".split()
)
BASE_FORMS = {
    "has": "have",
    "hasn't": "haven't",
    "doesn't": "don't",
    "aches": "ache",
    "unties": "untie",
    "toes": "toe",
    "shoes": "shoe",
    "tiptoes": "tiptoe",
    "focuses": "focus",
    "avalanches": "avalanche",
}
BE = {
    ("singular", False): "is",
    ("plural", False): "are",
    ("first", False): "am",
    ("singular", True): "was",
    ("plural", True): "were",
    ("first", True): "was",
}
ONE_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][^aeiouwxy]")


@lru_cache(maxsize=8192)
def inflect(verb: str, agreement: Agreement | None, past: bool) -> str:
    """With no agreement given, the verb keeps the number that it was written in."""
    stem = verb.removesuffix("n't")
    if stem in ("is", "are", "was", "were"):
        written: Agreement = "singular" if stem in ("is", "was") else "plural"
        form = BE[agreement or written, past or stem in ("was", "were")]
        return form if stem == verb else "am not" if form == "am" else f"{form}n't"
    if past:
        return past_tense(base_form(verb))
    return verb if agreement in (None, "singular") else base_form(verb)


def base_form(verb: str) -> str:
    if verb in BASE_FORMS:
        return BASE_FORMS[verb]
    if verb.endswith("ies") and len(verb) > len("dies"):
        return verb[:-3] + "y"
    if verb.endswith(("sses", "shes", "ches", "xes", "zzes", "tzes", "oes")):
        return verb[:-2]
    return verb if verb.endswith(("ss", "us")) else verb.removesuffix("s")


def past_tense(verb: str) -> str:
    if verb in IRREGULAR_PAST:
        return IRREGULAR_PAST[verb].replace("_", " ")
    head, hyphen, tail = verb.rpartition("-")
    if hyphen:
        return f"{head}-{past_tense(tail)}"
    for prefix in PREFIXES if verb not in NOT_PREFIXED else ():
        rest = verb.removeprefix(prefix)
        short = prefix in ("over", "out", "un") and ONE_SHORT_SYLLABLE.fullmatch(rest)
        if rest != verb and (rest in IRREGULAR_PAST or (short and len(rest) > 2)):
            return prefix + past_tense(rest)
    if verb.endswith("e"):
        return verb + "d"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ied"
    if verb in STRESSED_LAST or (ONE_SHORT_SYLLABLE.fullmatch(verb) and verb != "arc"):
        return verb + verb[-1] + "ed"
    return verb + "ed"
