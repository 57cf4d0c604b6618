"""Planning what is said between the action: old marks, the stakes and the reading of a foe.

An aside is told beside something that its subject is doing, never as a paragraph of its own.
"""

from narrate.story.beats import Beat, first_of
from narrate.story.figures import Figure
from narrate.story.planning import Beats, Planning

# A callback waits at least this many lines, so that it comes back rather than repeats.
CALLBACK_AFTER = 5
MOST_CALLBACKS = 2
RESOLVE_FROM = 3
# The rows of a chase chart at which a mark shows in the story.
READS_THEM = 2
PREDICTS_THEM = 5


def resolve(plan: Planning) -> Beats:
    """Once a chase, when things go badly or slowly, the quarry thinks of the stakes."""
    habits = plan.stage.habits
    if plan.exchange >= RESOLVE_FROM and not habits.resolved:
        habits.resolved = True
        yield Beat("resolve", (plan.stage.quarry,))


def callback(plan: Planning, figure: Figure) -> Beats:
    """Something that an earlier line left on this driver, at most once an exchange."""
    stage = plan.stage
    ripe = [
        trace
        for trace in stage.traces
        if trace.figure is figure
        and trace.exchange < plan.exchange
        and stage.lines_told - trace.line_number >= CALLBACK_AFTER
    ]
    has_room = stage.habits.callbacks < MOST_CALLBACKS or plan.outline.is_live
    if ripe and has_room and stage.habits.last_aside < plan.exchange:
        stage.habits.callbacks += 1
        stage.habits.last_aside = plan.exchange
        # What a scene left is more worth coming back to than a missing part.
        trace = plan.draws.pick([trace for trace in ripe if trace.scene] or ripe)
        stage.traces.remove(trace)
        general = Beat("reminder", (figure,), insists=trace.tag)
        own = Beat("callback", (figure,), scene=trace.scene, insists=trace.tag)
        yield first_of(own, general) if trace.scene else general


def edge(plan: Planning, reader: Figure, read: Figure) -> Beats:
    """Marks high on a chart show as one of a pair having learned to read the other.

    It is told only just before it pays off.
    """
    moments = [moment for leg in plan.outline.legs[: plan.exchange] for moment in leg.moments]
    marks = [mark for moment in moments for mark in moment.marks]
    rows = [mark.row for mark in marks if (mark.actor, mark.against) == (reader.id, read.id)]
    if reader.member.named and sum(row >= READS_THEM for row in rows) > 1:
        facts = ("strong",) * (max(rows) >= PREDICTS_THEM)
        yield Beat("edge", (reader,), read, facts, favors="strong")
