"""A story or a set of odds as a finished document."""

from typing import TYPE_CHECKING

from narrate.engine.record import Record, as_json
from narrate.render.labels import ENDINGS, Labels
from narrate.render.layouts import lay_out
from narrate.rules import RULE_SETS
from narrate.story.narrator import Story

if TYPE_CHECKING:
    from narrate.simulation import Odds


def story_document(
    record: Record, story: Story, format: str, explain: bool = False, as_section: bool = False
) -> str:
    """`as_section` leaves out the front matter, for adding to a longer note."""
    values: dict[str, object] = {"explained": {}, "chart": None}
    if explain:
        from narrate.render.charts import standing_chart
        from narrate.render.explain import explain as explanations

        explained = explanations(record)
        values = {"explained": explained, "chart": standing_chart(explained, Labels(record))}
    rules = RULE_SETS[record.rules].TITLE
    return lay_out(
        "story", format, record=record, story=story, rules=rules, as_section=as_section, **values
    )


def odds_document(odds: "Odds", format: str) -> str:
    from narrate.render.charts import histogram

    if format == "json":
        return as_json(odds)
    rules = RULE_SETS[odds.rules].TITLE
    return lay_out(
        "odds", format, odds=odds, rules=rules, bars=histogram(odds.lengths), endings=ENDINGS
    )
