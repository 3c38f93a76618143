"""Charts of how much prices swing: daily changes, volatility, the bell curve and volatility drag."""

from __future__ import annotations

import math
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

import numpy as np

from cryptogames.base.words import Refused, apart, money, percent, phrase, say
from cryptogames.charts.captions import chart_of, period, short_name, subject
from cryptogames.charts.chart import Chart
from cryptogames.charts.prices import LINES, shared_span
from cryptogames.charts.style import (
    Label,
    colour,
    compact,
    date_axis,
    day_name,
    duration,
    ordinals,
    percent_tick,
    place,
    room,
    thinned,
    value_axis,
)
from cryptogames.market import landmarks, stats, whatif
from cryptogames.market.frames import takes_frames, takes_wide_frames
from cryptogames.market.series import Prices

if TYPE_CHECKING:
    from matplotlib.axes import Axes

KEY_ROW = 16  # pixels
VOLATILITY = phrase(
    "Volatility is the standard deviation of log returns from close to close, scaled to a year."
)
STEPS = {  # by the days between closes
    (0, 2): (phrase("day"), phrase("days")),
    (6, 8): (phrase("week"), phrase("weeks")),
    (27, 32): (phrase("month"), phrase("months")),
    (360, 370): (phrase("year"), phrase("years")),
    (0, math.inf): (phrase("step"), phrase("steps")),
}


@takes_frames
def returns_chart(prices: Prices) -> Chart:
    """Each day's change, with the best and the worst."""
    tails = stats.tails(prices)
    (worst_day, worst), (best_day, best) = tails.worst[0], tails.best[0]
    x, y = ordinals(prices.dates[1:]), stats.returns(prices)
    step = _step(prices)

    def draw(axes: Axes) -> None:
        days, changes = thinned(x, y)
        width = min(max(0.7 * axes.bbox.width / len(days), 0.8), 8)
        for tint, side in (("up", changes > 0), ("down", changes < 0)):
            strokes = np.column_stack([0 * changes[side], changes[side], np.nan * changes[side]]).ravel()
            axes.plot(days[side].repeat(3), strokes, color=colour(tint), lw=width, solid_capstyle="butt")
        date_axis(axes, prices.dates[0], prices.dates[-1])
        value_axis(
            axes,
            [0, worst, best],
            say("Change in one {step}", step=step),
            lambda tick: percent_tick(tick, True),
        )
        labels = [
            Label(
                worst_day.toordinal(),
                worst,
                f"{percent(worst, signed=True)}, {day_name(worst_day)}",
                "down",
                False,
            ),
            Label(best_day.toordinal(), best, f"{percent(best, signed=True)}, {day_name(best_day)}", "up"),
        ]
        place(axes, labels)

    title = say(
        "On a typical {step} {coin} moved {move}; its worst was {worst} and its best {best}",
        step=step,
        coin=subject(prices),
        move=percent(float(np.median(np.abs(y))), 1),
        worst=percent(worst, signed=True),
        best=percent(best, signed=True),
    )
    alt = say(
        "Bar chart of changes, {period}. Worst: {worst}. Best: {best}.",
        period=period(prices),
        worst=day_name(worst_day),
        best=day_name(best_day),
    )
    return chart_of([prices], title, alt, draw)


@takes_wide_frames
def volatility_chart(*series: Prices, window: int = 90) -> Chart:
    """Volatility over a moving window, for one series or several over the days that they share."""
    series = shared_span(series)
    overall = [stats.volatility(prices) for prices in series]
    window = min(window, max(2, min(map(len, series)) // 3))
    lines = [(ordinals(prices.dates[window:]), stats.rolling_volatility(prices, window)) for prices in series]

    def draw(axes: Axes) -> None:
        # The lines cross each other too often for labels, so their key has a band of its own above them.
        for row, (prices, (x, y), (tint, dashes)) in enumerate(zip(series, lines, LINES, strict=False)):
            axes.plot(*thinned(x, y), dashes, color=colour(tint))
            level = 1 - (row + 0.5) * KEY_ROW / axes.bbox.height
            ends = [0.01, 0.01 + 22 / axes.bbox.width]
            axes.plot(ends, [level, level], dashes, color=colour(tint), transform=axes.transAxes)
            text = say("{coin}, up to {share}", coin=short_name(prices), share=percent(y.max()))
            look: dict[str, Any] = {"color": colour(tint), "weight": "bold", "va": "center"}
            axes.text(ends[1] + 0.015, level, text, transform=axes.transAxes, **look)
        date_axis(axes, series[0].dates[0], series[0].dates[-1])
        value_axis(axes, [0, *(y.max() for _, y in lines)], say("Volatility, % a year"), percent_tick)
        axes.set_ylim(top=axes.get_ylim()[1] / (1 - len(series) * KEY_ROW / axes.bbox.height))

    first = say(
        "Volatility was {share} a year for {coin}", share=percent(overall[0]), coin=subject(series[0])
    )
    others = (
        say("{share} for {coin}", share=percent(value), coin=subject(prices))
        for prices, value in zip(series[1:], overall[1:], strict=True)
    )
    title = ", ".join([first, *others])
    alt = (
        say("Line chart of volatility over time.")
        + " "
        + " ".join(
            say(
                "{coin} ranged from {low} to {high}.",
                coin=short_name(prices),
                low=percent(y.min()),
                high=percent(y.max()),
            )
            for prices, (_, y) in zip(series, lines, strict=True)
        )
    )
    covers = say("Each point covers the last {n} prices.", n=window)
    return chart_of(series, title, alt, draw, f"{say(VOLATILITY)} {covers}")


def yearly_chart() -> Chart:
    """Bitcoin's volatility beside that of shares, year by year. These are real figures, with no download."""
    years = list(landmarks.YEARS["BTC"])
    coin, shares = (
        np.array([landmarks.YEARS[t][year].volatility for year in years]) for t in ("BTC", "SP500")
    )

    def draw(axes: Axes) -> None:
        x = np.array(years)
        axes.bar(x - 0.21, coin, 0.4, color=colour("accent"))
        axes.bar(x + 0.21, shares, 0.4, color=colour("btc"))
        wide = room(axes, 45) >= len(years)
        axes.set_xticks(x, [str(year) if wide else f"’{year % 100}" for year in years])
        axes.set_xlim(x[0] - 0.6, x[-1] + 0.6)
        value_axis(axes, [0, coin.max()], say("Volatility, % a year"), percent_tick)
        top = int(shares.argmax())
        labels = [
            Label(x[0] - 0.21, coin[0], "Bitcoin", "accent"),
            Label(x[top] + 0.21, shares[top], say("Stocks"), "btc"),
        ]
        place(axes, labels)

    title = say(
        "On average from {first} to {last}, Bitcoin’s swings were about {times:.0f} times as "
        "big as those of stocks",
        first=years[0],
        last=years[-1],
        times=coin.mean() / shares.mean(),
    )
    pairs = "; ".join(
        say("{year}: {coin} and {shares}", year=y, coin=percent(c), shares=percent(s))
        for y, c, s in zip(years, coin, shares, strict=True)
    )
    note = say("Each year's left bar is Bitcoin and its right bar the S&P 500.")
    note += f" {say(VOLATILITY)} {say(landmarks.SOURCE)}. {say(landmarks.SHARES_SOURCE)}."
    return Chart(
        title, say("Bar chart of volatility, Bitcoin then stocks. {pairs}.", pairs=pairs), draw, note
    )


@takes_frames
def bell_chart(prices: Prices) -> Chart:
    """How often each size of change came, against a bell curve with the same spread."""
    tails, logs, step = stats.tails(prices), stats.log_returns(prices), _step(prices)
    if tails.spread < 1e-9:
        raise Refused(
            "{coin} changes alike every {step}, so there is no curve to draw.",
            coin=short_name(prices),
            step=step,
        )
    (worst_day, worst), (best_day, best) = tails.worst[0], tails.best[0]
    low, high = min(logs.min(), 0), max(logs.max(), 0)
    edges = np.linspace(low - tails.spread, high + tails.spread, min(61, 11 + len(logs) // 8))
    counts, _ = np.histogram(logs, edges)
    bell, grid = NormalDist(tails.mean, tails.spread), np.linspace(edges[0], edges[-1], 300)
    curve = np.array([bell.pdf(x) for x in grid]) * len(logs) * (edges[1] - edges[0])

    def draw(axes: Axes) -> None:
        axes.stairs(counts.clip(0.1), edges, baseline=0.1, fill=True, color=colour("accent"), alpha=0.45)
        axes.plot(grid, curve.clip(0.01), color=colour("ink"))
        unit = say("Number of {steps} with that change (log scale)", steps=_step(prices, many=True))
        value_axis(axes, [1, max(counts.max(), curve.max(), 10)], unit, compact, log=True)
        axes.set_ylim(bottom=0.5)
        _change_axis(axes, edges[0], edges[-1])
        labels = [
            Label(logs.min(), 1, say("Worst {change}", change=percent(worst, signed=True)), "down", dot=True),
            Label(logs.max(), 1, say("Best {change}", change=percent(best, signed=True)), "up", dot=True),
            Label(tails.mean, curve.max(), say("Bell curve")),
        ]
        place(axes, labels)

    expected = f"{tails.bell_curve_days:.0f}" if tails.bell_curve_days >= 1 else say("fewer than one")
    title = say(
        "{coin} had {n:,} extreme {steps}; a bell curve expects {expected}",
        coin=subject(prices),
        n=tails.extreme_days,
        steps=_step(prices, many=tails.extreme_days != 1),
        expected=expected,
    )
    note = say("Extreme: over four standard deviations from the average.")
    if prices.simulated:
        year, row = min(landmarks.YEARS["BTC"].items(), key=lambda item: item[1].worst_day)
        note += " " + (
            say(
                "These days were drawn from a bell curve, and real ones are not: on one day in "
                "{year}, Bitcoin lost {fall}.",
                year=year,
                fall=percent(-row.worst_day),
            )
        )
    alt = say(
        "Histogram of changes with a bell curve. Worst: {worst} on {worst_day}. Best: {best} on {best_day}.",
        worst=percent(worst, signed=True),
        worst_day=day_name(worst_day),
        best=percent(best, signed=True),
        best_day=day_name(best_day),
    )
    return chart_of([prices], title, alt, draw, note)


def seesaw_chart(swing: float = 0.3, steps: int = 20) -> Chart:
    """Volatility drag in its simplest form: up and down by the same percentage, in turn."""
    y = 100 * whatif.seesaw(swing, steps)

    def draw(axes: Axes) -> None:
        axes.axhline(100, color=colour("soft"), linestyle="--", linewidth=1.2)
        axes.plot(y, color=colour("accent"))
        ticks = range(0, steps + 1, max(1, steps // 4))
        axes.set_xticks(
            ticks, [say("Move {tick}", tick=tick) if n == 1 else str(tick) for n, tick in enumerate(ticks)]
        )
        axes.set_xlim(0, steps)
        value_axis(axes, [0, y.max()], say("Value in dollars"), lambda value: compact(value, "$"))
        place(
            axes,
            [
                Label(steps, y[-1], money(y[-1]), "accent", False, True),
                Label(steps, 100, say("No swings"), "soft"),
            ],
        )

    title = say(
        "Up {swing}, down {swing}: after {steps} moves, $100 is {end}",
        swing=percent(swing),
        steps=steps,
        end=money(y[-1]),
    )
    loss = percent(swing**2, 2, trimmed=True)
    note = say("An example, not a market. Each pair of moves averages zero, yet loses {loss}.", loss=loss)
    return Chart(
        title,
        say("A zigzag line from $100 to {end}, beside a level one at $100.", end=money(y[-1])),
        draw,
        note,
    )


@takes_frames
def drag_chart(prices: Prices) -> Chart:
    """What a holder got, beside what the same average day would give with no swings."""
    step = _step(prices)
    x, held = ordinals(prices.dates), 100 * stats.as_array(prices) / prices.closes[0]
    average = float(stats.returns(prices).mean())
    steady = 100 * np.exp((math.log1p(average) * np.arange(len(x))).clip(-100, 100))

    def draw(axes: Axes) -> None:
        axes.plot(*thinned(x, steady), "--", color=colour("soft"))
        axes.plot(*thinned(x, held), color=colour("accent"), linewidth=1.3)
        date_axis(axes, prices.dates[0], prices.dates[-1])
        value_axis(
            axes, np.concatenate([held, steady]), say("Value of 100 invested (log scale)"), compact, log=True
        )
        labels = [
            Label(
                x[-1], steady[-1], say("No swings: {value}", value=money(steady[-1], "")), "soft", dot=True
            ),
            Label(x[-1], held[-1], say("Held: {value}", value=money(held[-1], "")), "accent", False, True),
        ]
        place(axes, labels)

    days = (prices.dates[-1] - prices.dates[0]).days
    if days < 365:  # A yearly rate would be one that nobody got.
        words = phrase("In {time}, the average {step} of {coin} suggests {average}; a holder got {got}")
        suggested, got = steady[-1] / 100 - 1, held[-1] / 100 - 1
    else:
        words = phrase("The average {step} of {coin} suggests {average} a year; a holder got {got} a year")
        suggested, got = whatif.drag(prices)
    places = apart(suggested, got, least=1)
    title = say(
        words,
        time=duration(days),
        step=step,
        coin=subject(prices),
        average=percent(suggested, places),
        got=percent(got, places),
    )
    alt = say(
        "Two lines from 100: held, it ends at {held}; steady, at {steady}.",
        held=money(held[-1], ""),
        steady=money(steady[-1], ""),
    )
    note = say(
        "The dashed line changes by the average, {average}, every {step}. The gap is volatility drag.",
        average=percent(average, 2, signed=True),
        step=step,
    )
    return chart_of([prices], title, alt, draw, note)


def _step(prices: Prices, many: bool = False) -> str:
    """What one return spans."""
    gap = 365 / stats.periods_per_year(prices)
    return say(
        next(several if many else one for (low, high), (one, several) in STEPS.items() if low < gap < high)
    )


def _change_axis(axes: Axes, low: float, high: float) -> None:
    """An x axis of log returns, marked in round percentages that keep clear of each other."""
    rounds = [lead * 10.0**power for power in range(-4, 3) for lead in (1, 2, 3, 4, 5)]
    ticks = {0.0: "0%"}
    for change in sorted([*rounds, *(-size for size in [*rounds, 0.9, 0.99] if size < 1)], key=abs):
        at = math.log1p(change)
        if low <= at <= high and all(abs(at - other) > (high - low) / room(axes, 45) for other in ticks):
            ticks[at] = percent_tick(change, signed=True)
    axes.set_xticks(list(ticks), list(ticks.values()))
    axes.set_xlim(low, high)
