"""The rule sets. Each is a module that fits `engine.loop.RuleSet`."""

from narrate.engine.loop import RuleSet
from narrate.rules.fate import ruleset as fate
from narrate.rules.road_rage import ruleset as road_rage

RULE_SETS: dict[str, RuleSet] = {"road-rage": road_rage, "fate": fate}
