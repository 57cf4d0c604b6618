"""Every pool of lines that the narrator draws from: what it tells, and what a line may use."""

from typing import NamedTuple

from narrate.content.notation import VEHICLE_SLOTS


class Pool(NamedTuple):
    tells: str
    slots: frozenset[str]
    facts: frozenset[str]


EVERYWHERE = frozenset({"zone", "stakes"})


def _pool(tells: str, slots: str = "", facts: str = "") -> Pool:
    names = set(slots.split())
    if "driver" in names:
        names |= {"vehicle", *VEHICLE_SLOTS}
    if "other" in names:
        names.add("other-vehicle")
    return Pool(tells, EVERYWHERE | names, frozenset(facts.split()))


ONE = "driver"
TWO = "driver other"
ORDER = "leading following"
SCENE = f"{ORDER} intact smashing smashed"
FORCE = "light heavy"
RANGE = "alongside close distant"
BLOW = "again reply"
GUNS = f"pistol magnum shotgun rifle {RANGE} {BLOW}"

# Written inside a stunt, an attack, a piece of collateral, a zone or a premise.
OWN_POOLS = {
    "setup": _pool("The hazard, and perhaps the decision to take it.", f"{ONE} place"),
    "success": _pool("The driver gets through.", f"{TWO} place", f"{SCENE} spectacular"),
    "failure": _pool("The driver comes off badly but goes on.", f"{TWO} place", f"{SCENE} {FORCE}"),
    "crash": _pool("The stunt puts the driver out for good.", f"{TWO} place", SCENE),
    "callback": _pool("Later on, a mark that the scene left.", f"{ONE} place"),
    "hit": _pool("The attempt and the blow; the other drives on.", TWO, f"{FORCE} {BLOW} final"),
    "miss": _pool("The attempt, and how the other avoids it.", TWO, f"{BLOW} final"),
    "smash": _pool("Brings the thing on and wrecks it; the driver goes on.", f"{ONE} place"),
    "arrive": _pool("The chase, led by the driver, enters the zone.", ONE),
    "backdrop": _pool("The zone going by, with nobody named."),
    "opening": _pool("Who the quarry is and why the other is after them.", TWO),
    "escaped": _pool("The last word, when the quarry got away.", ONE),
    "caught": _pool("The last word, when the other caught the quarry.", TWO),
}

POOLS = {
    "title": _pool("A title for a chase that has none."),
    "opening.stakes": _pool("The quarry and the stakes. The other leads the pursuit.", TWO),
    "opening.weather": _pool("The hour and the weather, with nobody named."),
    "opening.start": _pool("The quarry sets off.", ONE),
    "opening.pursuer": _pool(
        "A named pursuer comes on, after the other.", TWO, "first later known"
    ),
    "opening.pack": _pool(
        "Unnamed pursuers come on, after the other.", "pack other", "first later"
    ),
    "opening.aboard": _pool(
        "A named passenger, riding with the other.", f"{TWO} weapon", "blast known"
    ),
    "opening.crew": _pool("The driver has unnamed company: {crew}.", f"{ONE} crew", "guns blast"),
    "stunt.setup": _pool("A stunt with no set-up of its own.", f"{ONE} place"),
    "stunt.custom": _pool("A stunt in a player's words: tries to {attempt}.", f"{ONE} attempt"),
    "stunt.again": _pool("The route comes back to a place already seen.", f"{ONE} place"),
    "stunt.ruins": _pool("The driver comes to a thing that is already wrecked.", f"{ONE} thing"),
    "stunt.success": _pool("Any stunt, made.", TWO, f"{ORDER} spectacular"),
    "stunt.failure": _pool("Any stunt, botched.", TWO, f"{ORDER} {FORCE}"),
    "stunt.crash": _pool("Any stunt puts the driver out.", TWO, ORDER),
    "stunt.smash": _pool("Something with no lines of its own is wrecked.", f"{ONE} thing"),
    "stunt.beyond": _pool(
        "The driver leaves a botched stunt, about to hit something.", f"{ONE} place"
    ),
    "stunt.back": _pool("The story returns to a stunt, for the next driver.", f"{ONE} place"),
    "close-call": _pool("The blow just told should have been the end, and is not.", ONE, "stunt"),
    "help": _pool("A passenger helps the other with the stunt just set up.", TWO),
    "hang-back": _pool("A pursuer eases off, skips the stunt and studies the other.", TWO),
    "peel-off": _pool(
        "A pursuer who was near leaves for a shortcut, and the story stays with the other.",
        TWO,
        "alongside close another",
    ),
    "near-miss": _pool(
        "A shortcut almost heads the other off, and the pursuer tries another.", TWO, "cutting"
    ),
    "unseen": _pool("A pursuer is out of sight, on a shortcut.", TWO, "away unfollowed"),
    "emerge": _pool(
        "A pursuer comes out of an untold shortcut, near the other.", TWO, "alongside close"
    ),
    "cut-off": _pool(
        "The story follows a pursuer off the other's trail, into a shortcut.",
        f"{TWO} place hazard",
        "botched doomed avoiding another away elsewhere likewise",
    ),
    "cut-off.too": _pool("Another pursuer takes the same shortcut.", TWO),
    "rejoin.gained": _pool("A pursuer's other way has gained ground.", TWO, f"{RANGE} despite"),
    "rejoin.held": _pool("A pursuer's other way has changed nothing.", TWO),
    "rejoin.lost": _pool("A pursuer's other way has cost ground.", TWO, "despite"),
    "rejoin.never": _pool("After the other way, a pursuer never finds the other again.", TWO),
    "gap.gained": _pool("A pursuer is nearer to the other.", TWO, f"{RANGE} despite"),
    "gap.lost": _pool("A pursuer is farther back.", TWO, "close distant fading despite"),
    "gap.meanwhile": _pool("A pursuer, last seen near, has fallen well behind.", TWO, "resting"),
    "gap.reminder": _pool(
        "A pursuer long unseen is on the other's trail.", f"{TWO} place", "away arriving"
    ),
    "gap.returned": _pool(
        "A pursuer has come up near the other meanwhile.", TWO, "alongside close"
    ),
    "stretch": _pool(
        "Several exchanges pass, with a pursuer after the other.",
        TWO,
        "close distant cutting seesaw",
    ),
    "shaken-off": _pool("A pursuer loses the other for good.", TWO, "close despite away forgotten"),
    "edge": _pool("The driver has learned to read the other. No change of place.", TWO, "strong"),
    "weave": _pool("The driver moves so as to spoil anyone's aim.", ONE),
    "fight.open": _pool("A pursuer already beside the other means to fight.", TWO),
    "fight.on": _pool("The two are still side by side, and the fight goes on.", TWO),
    "fight.link": _pool("The driver is about to strike.", TWO, f"{BLOW} recovering joining"),
    "fight.hit": _pool("Any ram that lands.", TWO, f"{FORCE} {BLOW} final"),
    "fight.miss": _pool("Any ram that misses.", TWO, f"{BLOW} final"),
    "fight.shrug": _pool("A ram lands and does no harm.", TWO, BLOW),
    "fight.feints": _pool("Both try to ram, and neither does any harm.", TWO),
    "fight.barrage": _pool("The driver rams the other again, more than once.", TWO),
    "fight.astray": _pool("A missed ram sends the driver off line.", TWO),
    "fight.fumble": _pool("The driver's own ram ends in a heavy knock.", TWO),
    "fight.break": _pool(
        "The quarry looks for a way to shed the other, who is alongside.", TWO, "fought"
    ),
    "crash.rammed": _pool("The blow just told wrecks the driver, plainly for good.", ONE),
    "crash.shot": _pool("The hit just told wrecks the driver's vehicle.", ONE),
    "crash.botched": _pool("The driver's own ram, just told, wrecks the driver.", ONE),
    "crash.alone": _pool("Away from the others, a pursuer crashes: a small scene of its own.", ONE),
    "crash.driverless": _pool("With its driver down, the vehicle stops.", ONE),
    "crash.passenger": _pool("A named passenger comes unhurt through the crash just told.", ONE),
    "crash.wound": _pool("Someone is hurt in the crash just told, and stays there.", ONE, FORCE),
    **{
        f"{kind}.{name}": _pool(tells, f"{TWO} weapon", f"{GUNS} {facts}")
        for kind in ("gun", "blast")
        for name, tells, facts in (
            ("draw", "The shooter gets ready, for a first shot or a long one.", ""),
            ("miss", "The shooter fires at the other and does no harm.", ""),
            ("vehicle", "The shooter hits the other's vehicle, which goes on.", f"{FORCE} final"),
            ("wound", "The shooter wounds the other, who goes on.", FORCE),
            ("down", "The shooter puts the other out, alive.", ""),
        )
    },
    "collapse": _pool("A wound just told puts someone out after all.", ONE),
    "talk.taunt": _pool("The speaker, close to the other, needles them.", TWO, "alongside close"),
    "talk.pleased": _pool("The speaker has just made a stunt.", ONE),
    "talk.rattled": _pool("The speaker has just taken a knock.", ONE),
    "talk.shot-at": _pool("The speaker has just been shot at.", ONE),
    "talk.foe-out": _pool("The quarry sees a pursuer crash. Others remain.", ONE),
    "talk.ally-out": _pool("A pursuer sees another crash, and goes on.", ONE),
    "talk.passenger": _pool("A passenger on the other's stunt.", TWO, "pleased rattled"),
    "reminder": _pool("Later on, a lost part or a mark that a shared line left.", ONE),
    "resolve": _pool("In mid-chase, the quarry remembers the stakes.", ONE),
    "overtake": _pool("A pursuer outwits the other, just before cornering them.", TWO, "cutting"),
    "ending.clear": _pool("The last pursuer is out; the quarry goes on.", ONE, "wrecked outrun"),
    "ending.afoot": _pool("The quarry leaves the wreck and slips away.", ONE, "hunted unhunted"),
    "ending.companion": _pool("A passenger gets away on foot with the other.", TWO),
    "ending.approach": _pool(
        "A pursuer who was well back is about to reach the quarry.", ONE, "forgotten"
    ),
    "ending.others": _pool("More pursuers arrive, once the other has the quarry.", TWO, "close"),
    "ending.down": _pool("The quarry is badly hurt, but nobody is left to come.", ONE),
    "ending.called-off": _pool("The pursuers give up.", f"{ONE} pursuers"),
    "ending.wreck": _pool("The other reaches the quarry, who has crashed.", TWO),
    "ending.shot": _pool("The other reaches the quarry, who is down and hurt.", TWO),
    "ending.cornered": _pool(
        "The other cuts the quarry off and forces a stop.", TWO, "ahead alongside"
    ),
    "closing.escaped": _pool("The last word: the quarry is free, and the stakes too.", ONE),
    "closing.caught": _pool("The last word: the other has the quarry and the stakes.", TWO),
    # The last resorts, and the only lines that may be told twice.
    "plain.start": _pool("The quarry sets off, in a setting with no start of its own.", ONE),
    "plain.out": _pool("The driver is out of the chase.", ONE),
    "plain.wound": _pool("The driver is hurt.", ONE),
    "plain.custom": _pool("The driver tries a player's own stunt.", f"{ONE} attempt"),
    "plain.smash": _pool("The driver wrecks something.", f"{ONE} thing"),
}

# Tracery symbols that every zone fills in, so that shared lines belong to the place.
ZONE_WORDS: dict[str, tuple[str, ...]] = {
    "road": ("road",),
    "wall": ("a low wall",),
    "obstacle": ("a signpost",),
    "onlooker": ("a passerby",),
}
