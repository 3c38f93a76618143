"""Who wins how often: the chart of a tournament, a simulation and a league."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cryptogames.base.words import percent, say
from cryptogames.charts.chart import Chart
from cryptogames.charts.experiments import SIMULATED_GAMES
from cryptogames.charts.style import LETTER_WIDTH, colour, percent_tick, room

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ROOMY_ROW = 25  # pixels that hold a bar with its label above it


class WinRate(NamedTuple):
    """One bar, with the ends of its 95% interval."""

    name: str
    rate: float
    low: float
    high: float
    repeat: float | None = None  # its rate on fresh shuffles
    colour: str = "accent"
    instead: str = ""  # words to show in place of a rate that would mislead


def win_rate_chart(title: str, bars: Sequence[WinRate], players: int, note: str) -> Chart:
    """The bars from the top down, beside the even share of a table for so many `players`."""
    even = 1 / players
    most = max(even, *(max(bar.high, bar.repeat or 0) for bar in bars))

    def draw(axes: Axes) -> None:
        axes.set(xlim=(0, min(most * 1.12, 1)), xlabel=say("Share of its games won"))
        thickness = _label_above(axes, bars) if _is_roomy(axes, bars) else _label_beside(axes, bars)
        for row, bar in enumerate(bars):
            if bar.instead:
                continue
            axes.barh(row, bar.rate, thickness, color=colour(bar.colour), alpha=0.55)
            axes.plot([bar.low, bar.high], [row, row], "|-", color=colour("ink"), linewidth=1.4)
            if bar.repeat is not None:
                axes.plot(bar.repeat, row, "x", color=colour("btc"), markersize=7, mew=2, clip_on=False)
        axes.axvline(even, color=colour("soft"), linestyle="--", linewidth=1)
        above_the_plot = {"y": 1.02, "transform": axes.get_xaxis_transform(), "color": colour("soft")}
        axes.text(even, s=say("Even share"), ha="center" if even < 0.5 else "right", **above_the_plot)  # type: ignore[arg-type]
        if any(bar.repeat is not None for bar in bars):
            axes.figure.text(0.002, 1, say("× Fresh shuffles"), va="top", color=colour("btc"), weight="bold")
        axes.locator_params(axis="x", nbins=room(axes, 60), steps=[1, 2, 5, 10])
        axes.xaxis.set_major_formatter(lambda share, _: percent_tick(share))

    alt = say("Bar chart of win rates: {rates}.", rates="; ".join(map(_in_words, bars)))
    note = f"{note} {say('The lines are 95% confidence intervals.')}"
    return Chart(title, alt, draw, note, say(SIMULATED_GAMES))


def _is_roomy(axes: Axes, bars: Sequence[WinRate]) -> bool:
    return axes.bbox.height / len(bars) >= ROOMY_ROW


def _label_above(axes: Axes, bars: Sequence[WinRate]) -> float:
    """Gives the thickness that is left for a bar, in rows."""
    frame = axes.get_position()
    axes.set_position((frame.x0 / 4, frame.y0, frame.x1 - frame.x0 / 4, frame.height))
    axes.set(ylim=(len(bars) - 0.6, -0.8), yticks=[])
    behind = {"facecolor": colour("panel"), "linewidth": 0, "pad": 0.5}
    for row, bar in enumerate(bars):
        axes.text(0, row - 0.21, _label(bar, axes.bbox.width), va="bottom", weight="bold", bbox=behind)
    return 0.36


def _label_beside(axes: Axes, bars: Sequence[WinRate]) -> float:
    """Gives the thickness that is left for a bar, in rows."""
    frame, width = axes.get_position(), axes.figure.bbox.width
    labels = [_label(bar, 0.45 * width) for bar in bars]
    left = (max(map(len, labels)) * LETTER_WIDTH + 12) / width
    axes.set_position((left, frame.y0, frame.x1 - left, frame.height))
    axes.set_ylim(len(bars) - 0.4, -0.6)
    axes.set_yticks(range(len(bars)), labels, color=colour("ink"))
    axes.tick_params(axis="y", pad=8)
    return 0.6


def _label(bar: WinRate, pixels: float) -> str:
    figure = f": {bar.instead or percent(bar.rate)}"
    letters = max(int(pixels / LETTER_WIDTH) - len(figure), 4)
    name = bar.name if len(bar.name) <= letters else f"{bar.name[: letters - 1]}…"
    return name + figure


def _in_words(bar: WinRate) -> str:
    if bar.instead:
        return f"{bar.name} {bar.instead}"
    rate = percent(bar.rate)
    if bar.repeat is not None:
        return say("{name} {rate}, then {again}", name=bar.name, rate=rate, again=percent(bar.repeat))
    low, high = percent(bar.low), percent(bar.high)
    return say("{name} {rate} ({low} to {high})", name=bar.name, rate=rate, low=low, high=high)
