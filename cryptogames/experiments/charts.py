"""Who wins how often, as a chart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cryptogames.base.words import percent, say
from cryptogames.charts.chart import Chart
from cryptogames.charts.experiments import SIMULATED_GAMES
from cryptogames.charts.style import LETTER_WIDTH, colour, percent_tick, room

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_BARS = 8


def wins_chart(
    ranking: Sequence[tuple[str, float, float, float]], players: int, title: str, method: str
) -> Chart:
    """Each bot's win rate and its 95% interval, best first. `results.plot()` gives this."""
    shown = ranking[:MOST_BARS]
    even = 1 / players

    def draw(axes: Axes) -> None:
        frame = axes.get_position()
        axes.set_position((frame.x0 / 4, frame.y0, frame.x1 - frame.x0 / 4, frame.height))
        letters = int(axes.bbox.width / LETTER_WIDTH) - 8
        behind = {"facecolor": colour("panel"), "linewidth": 0, "pad": 0.5}
        for row, (name, rate, low, high) in enumerate(shown):
            axes.barh(row, rate, 0.36, color=colour("accent"), alpha=0.55)
            axes.plot([low, high], [row, row], "|-", color=colour("ink"), linewidth=1.4)
            words = f"{name if len(name) <= letters else name[: letters - 1] + '…'}: {percent(rate)}"
            axes.text(0, row - 0.21, words, va="bottom", weight="bold", bbox=behind)
        axes.axvline(even, color=colour("soft"), linestyle="--", linewidth=1)
        most = min(max(shown[0][3], even) * 1.12, 1)
        across = axes.get_xaxis_transform()
        axes.text(
            even,
            1.02,
            say("Even share"),
            transform=across,
            color=colour("soft"),
            ha="center" if even < 1 else "right",
        )
        axes.set(
            xlim=(0, most), ylim=(len(shown) - 0.6, -0.8), yticks=[], xlabel=say("Share of its games won")
        )
        axes.locator_params(axis="x", nbins=room(axes, 70), steps=[1, 2, 5, 10])
        axes.xaxis.set_major_formatter(lambda share, _: percent_tick(share))

    rates = (
        say(
            "{name} {rate} ({low} to {high})",
            name=name,
            rate=percent(rate),
            low=percent(low),
            high=percent(high),
        )
        for name, rate, low, high in shown
    )
    left_out = say("The best {n} are shown.", n=MOST_BARS) if len(ranking) > MOST_BARS else ""
    note = " ".join([say("The lines are 95% confidence intervals."), method, left_out]).strip()
    return Chart(
        title,
        say("Bar chart of win rates: {rates}.", rates="; ".join(rates)),
        draw,
        note,
        say(SIMULATED_GAMES),
    )
