"""Planning what is said between the action: old marks, the stakes and changes of scene.

An aside is told beside something that its subject is doing, never as a paragraph of its own.
"""

from narrate.story.beats import PAUSE, Beat, first_of
from narrate.story.figures import NEAR, Figure
from narrate.story.moments import Moment
from narrate.story.planning import Beats, Planning

# A callback waits at least this many lines, so that it comes back rather than repeats.
CALLBACK_AFTER = 5
RESOLVE_FROM = 3
# The rows of a chase chart at which a mark shows in the story.
READS_THEM = 2
PREDICTS_THEM = 5


def arrival(plan: Planning, in_combat: bool) -> Beats:
    """A breath as the chase enters a zone."""
    stage, habits = plan.stage, plan.stage.habits
    told = stage.lines_told
    if not in_combat:
        yield from callback(plan, stage.quarry)
    if stage.lines_told == told and not in_combat and plan.exchange >= RESOLVE_FROM:
        if not habits.resolved and plan.draws.percent(60):
            habits.resolved = True
            yield Beat("resolve", (stage.quarry,))
        elif plan.draws.percent(25):
            yield Beat("reminder", (stage.quarry,))
    yield Beat("arrive", (stage.quarry,), scene=stage.zone_scene())
    yield PAUSE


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
    if ripe and stage.habits.last_aside < plan.exchange:
        stage.habits.last_aside = plan.exchange
        # What a scene left is more worth coming back to than a missing part.
        trace = plan.draws.pick([trace for trace in ripe if trace.scene] or ripe)
        stage.traces.remove(trace)
        general = Beat("reminder", (figure,), insists=trace.tag)
        own = Beat("callback", (figure,), scene=trace.scene, insists=trace.tag)
        yield first_of(own, general) if trace.scene else general


def edge(plan: Planning, moment: Moment, reader: Figure, read: Figure) -> Beats:
    """A mark high on a chart shows as one of a near pair learning to read the other.

    It is told only just before it pays off.
    """
    habits = plan.stage.habits
    rows = [m.row for m in moment.marks if (m.actor, m.against) == (reader.id, read.id)]
    pursuer = read if reader.is_quarry else reader
    fresh = reader not in habits.readers and habits.last_aside < plan.exchange
    in_sight = pursuer.told_range in NEAR and plan.exchange >= RESOLVE_FROM
    if fresh and reader.member.named and in_sight and max(rows, default=0) >= READS_THEM:
        habits.readers.add(reader)
        habits.last_aside = plan.exchange
        facts = ("strong",) * (max(rows) >= PREDICTS_THEM)
        yield Beat("edge", (reader,), read, facts, favors="strong")
