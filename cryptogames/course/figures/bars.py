"""A few labelled bars, one under another: the chart that reads best on a phone."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from cryptogames.base.words import say
from cryptogames.charts.chart import Chart
from cryptogames.charts.style import colour

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Bar(NamedTuple):
    label: str
    value: float
    text: str
    colour: str = "accent"


def credited(note: str, *sources: str) -> str:
    """A note, and after it where the figures are from."""
    return " ".join([note, *(f"{say(source)}." for source in sources)])


def bar_chart(title: str, bars: list[Bar], full: float, note: str, badge: str = "") -> Chart:
    """Each bar lies on a pale track that is `full` long."""

    def draw(axes: Axes) -> None:
        axes.set_position((0.002, 0, 0.996, 1))
        axes.set_axis_off()
        rows, reach = range(len(bars)), max(full, *(bar.value for bar in bars))
        axes.barh(rows, full, 0.36, color=colour("table"))
        axes.barh(rows, [bar.value for bar in bars], 0.36, color=[colour(bar.colour) for bar in bars])
        for row, bar in enumerate(bars):
            axes.text(0, row - 0.28, bar.label, size=14)
            axes.text(reach, row - 0.28, bar.text, size=14, weight="bold", ha="right")
        axes.set(xlim=(0, reach), ylim=(len(bars) - 0.65, -0.65))

    alt = " ".join([say("Bars."), *(f"{bar.label}: {bar.text}." for bar in bars)])
    return Chart(title, alt, draw, note, badge)
