"""The geometry of charts. Layouts turn it into SVG or text."""

from collections.abc import Mapping
from typing import NamedTuple

from narrate.render.explain import Explained
from narrate.render.labels import Labels

LONGEST_HISTOGRAM = 16


class Series(NamedTuple):
    label: str
    color: int
    dashed: bool
    points: list[tuple[int, int]]


class LineChart(NamedTuple):
    caption: str
    last: int
    ticks: range
    series: list[Series]


def standing_chart(explained: Mapping[int, Explained], labels: Labels) -> LineChart:
    """Each pursuer's gap, or the boxes on each chart, exchange by exchange."""
    series = []
    for color, (id, gauges) in enumerate(explained[0].gauges.items()):
        for index, gauge in enumerate(gauges):
            points = [
                (n, e.gauges[id][index].value) for n, e in explained.items() if id in e.gauges
            ]
            label = labels.subject(id) + (f": {gauge.name}" if gauges[1:] else "")
            series.append(Series(label, color, index > 0, points))
    gauge = next(iter(explained[0].gauges.values()))[0]
    caption = f"The {gauge.name} in {gauge.unit}" if gauge.unit else "Boxes marked"
    ticks = range(0, gauge.limit + 2, max(2, gauge.limit // 6))
    return LineChart(f"{caption}, by exchange", max(1, *explained), ticks, series)


def histogram(lengths: Mapping[int, float]) -> dict[str, float]:
    """Shares by number of exchanges, with the long tail in one bar."""
    last = min(max(lengths), LONGEST_HISTOGRAM)
    bars = {str(length): lengths.get(length, 0.0) for length in range(1, last + 1)}
    if tail := sum(share for length, share in lengths.items() if length > last):
        bars[f"{last + 1}+"] = tail
    return bars
