"""The FATE chase in brief, for a sheet that has to stand in for the rulebook."""

from narrate.content.limits import EXCHANGES
from narrate.content.setup import Setup
from narrate.engine.loop import Brief
from narrate.rules import extras as x

CHASE_ROWS = ("0", "1", "2–4", "5–6", "7+")
DAMAGE_ROWS = ("1", "2–4", "5–6", "7+")
ROWS = {
    **dict.fromkeys(("chart", "quarry's chart"), CHASE_ROWS),
    **dict.fromkeys(("damage", "wounds"), DAMAGE_ROWS),
}
TACTICS = {
    "cunning": "Follows when behind on bonuses, and otherwise cuts off by any stunt that suits "
    "them; spends luck to reach a bonus row or to stay off an X.",
    "reckless": "Cuts off by the hardest stunt on offer, unless that would lose a +1, and never "
    "gives up a +1 for defense.",
    "cautious": "Cuts off only to gain a +1 or to avoid a daring stunt, and always defends when "
    "guns are out.",
    "dogged": "Always follows the quarry's stunt.",
    "erratic": "Roll a d6 for every choice, counting round the options.",
}
CUT_OFF = (
    "Take any other stunt on the table, with its own +1; cross it off. A win adds "
    f"{x.CUT_OFF_WON} to the margin, and a loss {x.CUT_OFF_LOST}."
)


def _rules(on_foot: bool) -> dict[str, str]:
    skill = "Running" if on_foot else "Driving"
    target = "a person" if on_foot else "a vehicle or someone in it"
    armor = "" if on_foot else ", −1 for armor (armored car −2, motorcycle 0)"
    rules = {
        "Rolling": "Skill + four Fudge dice (on a d6, 1–2 is −1 and 5–6 is +1). Both sides roll, "
        "and the margin is the winner's result less the loser's.",
        "An exchange": "Roll three times on the zone's table, and the quarry picks one of those "
        f"stunts; cross it off. All roll {skill}, at +1 if the stunt suits them. Compare each "
        "pursuer with the quarry's one roll, and read the failure line to anyone beaten by 2 or "
        "more. Then shoot.",
        "The charts": "Each pair has two. The winner marks their own in the margin's row, and a "
        "tie marks row 0 on both. A full row passes the mark up. Row 1 gives +1 on the next roll; "
        "any mark in 2–4 gives +1, and any in 5–6 gives +2, for good and within that pair only.",
        "Shooting": f"Each side's best shot fires once at {target}, all together: Gunfighting "
        f"against {skill} (a person may use their own Gunfighting), −1 for movement (−2 in a tight "
        f"stunt){armor}, and −1 if the pair's pursuer lost this exchange, except with a rifle.",
        "Damage": "Below 1 is a miss, and a vehicle's penalties fall on its driver. "
        "Mark the margin's row; a full row passes it up. 1 is Clipped: −1 on the next "
        "action, then erase. 2–4 is Hurt: −1, however many. 5–6 is Injured: −1 a box. 7+ is out.",
        "The end": "The quarry's 7+ box shakes off that pursuer, and a pursuer's catches the "
        f"quarry. The quarry escapes when none is left, or after {EXCHANGES} exchanges, and is "
        "otherwise caught when out.",
    }
    if not on_foot:
        rules["Defensive driving"] = "Give up the stunt's +1, and shots at the vehicle are at −1."
    return rules


EXTRAS = {
    "Cutting off": f"A pursuer need not follow. {CUT_OFF}",
    "Daring": f"A stunt of difficulty {x.DARING_FROM} or more adds {x.DARING} to the margin of "
    "each pursuer who took it, won or lost. A tie stays a tie.",
    "Evasion": f"Whoever gives up the stunt's +1, or has none, is a further −{-x.EVASION} to hit, "
    "and so is everyone with them.",
    "Luck": f"After the chase rolls, spend a point for +{x.FATE_LUCK}. Pursuers decide first.",
    "Help": "First in an exchange, one companion may give up shooting to roll their skill against "
    f"Fair (+{x.FATE_HELP_DIFFICULTY}): +{x.FATE_HELP_BONUS} on the chase roll.",
}


def brief(setup: Setup) -> Brief:
    with_extras = not setup.scenario.by_the_book
    rules = _rules(setup.location.setting.on_foot) | (EXTRAS if with_extras else {})
    both = {
        name: text for name, text in rules.items() if name not in ("An exchange", "Cutting off")
    }
    quarry = {
        "Pick a stunt": "Choose one of three. Roll once against everyone, at +1 if it suits you."
    }
    pursuers = {"Follow": "Roll against the quarry, at +1 if the quarry's stunt suits you."}
    if with_extras:
        pursuers["Cut off"] = CUT_OFF
    return Brief(
        rules,
        {"quarry": quarry | both, "pursuers": pursuers | both},
        TACTICS if with_extras else dict.fromkeys(TACTICS, TACTICS["dogged"]),
        "Takes a stunt that suits it, and if it can, one that does not suit the pursuers. It "
        "avoids daring ones when behind, and spends luck to keep a pursuer off a high row.",
        ROWS,
        has_tight_spots=True,
    )
