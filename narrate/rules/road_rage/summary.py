"""Road Rage in brief, for a sheet that has to stand in for the rulebook."""

from narrate.content.cast import CRASH_MARGIN
from narrate.content.limits import EXCHANGES
from narrate.content.setup import Setup
from narrate.engine.loop import Brief
from narrate.rules import extras as x
from narrate.rules.road_rage import numbers as n

RULES = {
    "Rolling": "Skill + d6 − d6; roll each 6 again and add it to that die. Outcome is the result "
    "less the difficulty, and 0 succeeds. Throw double sixes afresh: a failure after them is "
    "dramatic, as is any result below 0.",
    "An exchange": "Roll three times on the zone's table, and the quarry picks one of those "
    "stunts; cross it off. Every driver rolls Driving against it. A pursuer with a higher Outcome "
    f"than the quarry's closes {n.CAR_LENGTH} m, a lower one drops {n.CAR_LENGTH} m, and a tie "
    f"holds. Gaps stop at 0 m; at {n.LOST_AT} m a pursuer is lost. Then shoot.",
    "Failing": "The car takes the shortfall as damage. If the quarry failed too, a follower "
    "measures from the quarry's result, and takes at least 1.",
    "Crashes": f"A car is out at Toughness + {CRASH_MARGIN} damage, or on a dramatic Driving "
    "failure. Named occupants take that roll's Outcome, without its sign, less their Toughness.",
    "Shooting": f"Each armed passenger within {n.GUN_RANGE} m fires once, both sides together, "
    "against the higher of the target's Driving and its best free gunner's skill. A hit does "
    "Outcome + weapon − Toughness to the car or its driver. An unnamed person is out on Outcome "
    f"{n.DROPS_UNNAMED} or more, and otherwise unhurt. The named are at −1 from "
    f"{n.IMPAIRED_AT[0]} wounds, −2 from {n.IMPAIRED_AT[1]}, and out at {n.OUT_AT}.",
    "Combat": "If an exchange starts with anyone at 0 m, those cars and the quarry roll d6 + "
    f"Speed. The highest acts (ties to the quarry) and subtracts {n.SHOTS_AN_ACTION}, while above "
    "0. Ram: Driving against Driving, for Outcome + Size − Toughness. Fire: as above. Break away "
    "(quarry, once): one of three stunts, which the cars at 0 m must follow; any that drop "
    "back stop acting. Then cars "
    f"still closing roll against {n.CLOSING_DIFFICULTY} to gain {n.CAR_LENGTH} m, and may shoot.",
    "The end": "A driver who is out takes the car out. The quarry escapes when no pursuer is "
    f"left, or after {EXCHANGES} exchanges, and is otherwise caught when out.",
}
LUCK = "Before a Driving roll, spend a point to add a plain d6."
HELP = (
    f"First in an exchange, one passenger may give up shooting to roll their skill against "
    f"{x.HELP_DIFFICULTY}: +{x.HELP_BONUS} on the driver's next roll."
)
CUT_OFF = (
    "Drive one of two other stunts rolled on the table, and cross it off. Compare Outcomes as "
    f"usual, but a win closes {x.CUT_OFF_METERS} m, and damage is your own shortfall."
)
HANG_BACK = f"No roll: drop {n.CAR_LENGTH} m, and take +{x.HANG_BACK_BONUS} on your next stunt."
NERVE = (
    f"In every comparison, add its stunt's difficulty less {x.NERVE_FROM} to the quarry's Outcome."
)
EXTRAS = {
    "Fit": f"+{x.FIT} if a stunt suits the vehicle, −{x.FIT} if it hinders it.",
    "Nerve": NERVE,
    "Cutting off": f"A pursuer need not follow. {CUT_OFF}",
    "Hanging back": HANG_BACK,
    "Luck": LUCK,
    "Help": HELP,
    "Armed drivers": f"They may shoot too, at −{-x.FIRING_WHILE_DRIVING}.",
    "Wear": f"Damage to cars is doubled from exchange {x.WEAR_FROM[0]}, and tripled from "
    f"{x.WEAR_FROM[1]}.",
    "Close call": "A named driver's first crash instead leaves the car one point short of it.",
    "Walking away": f"A crashed quarry escapes on foot if nobody is within {x.WALK_AWAY_METERS} m.",
}
TACTICS = {
    "cunning": "Takes whichever stunt is easiest after fit, cutting off on a tie; hangs back when "
    "all need +2 or more on the dice and the gap is 20 m or less; rams at 0 m.",
    "reckless": "Follows, unless a side road is at least 3 easier after fit; never hangs back; "
    "rams with whatever does the most damage.",
    "cautious": "Takes the easiest stunt after fit, but hangs back if it needs more than +0 on "
    "the dice and the gap is under 50 m; at 0 m, shoots if anyone can.",
    "dogged": "Always follows the quarry's stunt, and rams at 0 m.",
    "erratic": "Roll a d6 for every choice, counting round the options.",
}


def brief(setup: Setup) -> Brief:
    with_extras = not setup.scenario.by_the_book
    rules = RULES
    if with_extras:
        combat = RULES["Combat"].replace(
            "Size", f"(Size − {x.RAM_SIZE_LESS}) + the attack stunt's damage"
        )
        combat = combat.replace("(quarry, once)", f"(quarry, once, at +{x.BREAK_AWAY_BONUS})")
        rules = RULES | {"Combat": combat} | EXTRAS
    for_one_side = ("An exchange", "Nerve", "Cutting off", "Hanging back")
    both = {name: text for name, text in rules.items() if name not in for_one_side}
    quarry = {
        "Pick a stunt": "Choose one of three, and roll Driving. Beat a pursuer's Outcome to "
        f"gain {n.CAR_LENGTH} m on them. At {n.LOST_AT} m you have lost them."
    }
    pursuers = {
        "Follow": "Roll Driving against the quarry's stunt. A higher Outcome closes "
        f"{n.CAR_LENGTH} m, and a lower one drops {n.CAR_LENGTH} m."
    }
    if with_extras:
        quarry["Nerve"] = NERVE
        pursuers |= {"Cut off": CUT_OFF, "Hang back": HANG_BACK}
    return Brief(
        rules,
        {"quarry": quarry | both, "pursuers": pursuers | both},
        TACTICS if with_extras else dict.fromkeys(TACTICS, TACTICS["dogged"]),
        "Takes the hardest stunt that it makes on dice of 0 after fit, or else the easiest. At 0 m "
        "it breaks away, then rams. It spends luck when a failure could wreck it.",
        {},
        has_attack_stunts=with_extras,
        has_close_calls=with_extras,
        has_hindrance=with_extras,
    )
