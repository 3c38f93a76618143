"""A league's first places, as a chart. The last places are not for a projector."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cryptogames.base.words import percent, say
from cryptogames.charts.chart import Chart
from cryptogames.charts.experiments import SIMULATED_GAMES
from cryptogames.charts.style import LETTER_WIDTH, colour, percent_tick, room

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from cryptogames.leagues.results import League

MOST_PLACES = 10


def league_chart(league: League) -> Chart:
    ranked = [row for row in league.rows if row.place]
    shown: list[Any] = [row for n, row in enumerate(ranked) if n < MOST_PLACES or row.benchmark]

    def draw(axes: Axes) -> None:
        frame, width = axes.get_position(), axes.figure.bbox.width
        letters = int(0.36 * width / LETTER_WIDTH)
        labels = [f"{row.place}. {row.name}" for row in shown]
        labels = [it if len(it) <= letters else f"{it[: letters - 1]}…" for it in labels]
        left = (max(map(len, labels)) * LETTER_WIDTH + 12) / width
        axes.set_position((left, frame.y0, frame.x1 - left, frame.height))
        for y, row in enumerate(shown):
            tint = colour("soft" if row.benchmark else "accent")
            axes.barh(y, row.high - row.low, 0.56, row.low, color=tint, alpha=0.28)
            axes.plot(row.win_rate, y, "o", color=tint, markersize=8, clip_on=False)
            axes.plot(row.repeat_win_rate, y, "x", color=colour("btc"), markersize=7, mew=2, clip_on=False)
        axes.axvline(1 / league.players, color=colour("soft"), linestyle="--", linewidth=1)
        most = max(1 / league.players, *(max(row.high, row.repeat_win_rate) for row in shown))
        axes.set(
            xlim=(0, min(most * 1.06, 1)), ylim=(len(shown) - 0.4, -0.6), xlabel=say("Share of its games won")
        )
        axes.set_yticks(range(len(shown)), labels, color=colour("ink"))
        axes.tick_params(axis="y", pad=8)
        axes.locator_params(axis="x", nbins=room(axes, 60), steps=[1, 2, 5, 10])
        axes.xaxis.set_major_formatter(lambda share, _: percent_tick(share))
        axes.figure.text(0.002, 1, say("● The contest"), va="top", color=colour("accent"), weight="bold")
        axes.figure.text(
            120 / width, 1, say("× Fresh shuffles"), va="top", color=colour("btc"), weight="bold"
        )

    rates = "; ".join(
        say(
            "{name} {rate}, then {again}",
            name=it.name,
            rate=percent(it.win_rate),
            again=percent(it.repeat_win_rate),
        )
        for it in shown
    )
    note = say(
        "Bands are 95% intervals, grey for benchmarks. The dashed line is an even share. {method}",
        method=league.method(),
    )
    alt = say("Win rates in the contest, and then on fresh shuffles: {rates}.", rates=rates)
    return Chart(league.finding(), alt, draw, note, say(SIMULATED_GAMES))
