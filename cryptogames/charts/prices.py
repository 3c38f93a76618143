"""Charts of what prices did: the price itself, bull and bear markets, and falls."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from cryptogames.base.words import Refused, apart, money, percent, phrase, say, told
from cryptogames.charts.captions import chart_of, period, price_axis, short_name, subject, trace
from cryptogames.charts.chart import Chart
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
    thinned,
    value_axis,
)
from cryptogames.market import stats
from cryptogames.market.frames import takes_frames, takes_wide_frames
from cryptogames.market.series import Prices

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LINES = (("accent", "-"), ("btc", "-"), ("seat-2", "--"), ("seat-1", "--"), ("seat-7", ":"))
DOTS = phrase("Each dot is a close. The days between are not shown.")


@takes_frames
def price_chart(prices: Prices, log: bool = True) -> Chart:
    """The closes. On a log scale, equal heights are equal percentages."""
    stats.need(prices, 2)
    x, y = ordinals(prices.dates), stats.as_array(prices)
    top, bottom = int(y.argmax()), int(y.argmin())
    first, last, high, low = (money(y[i], prices.currency) for i in (0, -1, top, bottom))

    def draw(axes: Axes) -> None:
        trace(axes, prices, y, "accent")
        date_axis(axes, prices.dates[0], prices.dates[-1])
        price_axis(axes, prices, y if log or prices.even else [0, y[top]], log)
        if prices.landmarks:
            # Where labels collide, the higher dot keeps its own: a lower one's would seem to be its.
            ends = [bottom, len(y) - 1] if log else []
            order = dict.fromkeys([top, *ends, *np.argsort(-y).tolist()][:8])
            below = len(y) - 1 if log and top != len(y) - 1 else None
            labels = [Label(x[i], y[i], money(y[i], prices.currency), above=i != below) for i in order]
            place(axes, labels, optional=True)
        else:
            labels = [
                Label(x[top], y[top], say("High {high}", high=high), dot=True),
                Label(x[bottom], y[bottom], say("Low {low}", low=low), above=False, dot=True),
            ]
            place(axes, labels)

    if stats.max_drawdown(prices):
        words = phrase("{coin} went from {first} to {last}, with a fall of {fall} on the way")
    elif prices.daily:
        words = phrase("{coin} went from {first} to {last} without a fall")
    else:
        words = phrase("{coin} went from {first} to {last}")
    title = say(words, coin=subject(prices), first=first, last=last, fall=_deepest(prices))
    kind = (
        phrase("Line chart of {coin}, {period}.") if prices.even else phrase("Dot chart of {coin}, {period}.")
    )
    alt = say(kind, coin=short_name(prices), period=period(prices)) + " "
    alt += say(
        "Highest shown: {high} on {top}. Lowest: {low} on {bottom}.",
        high=high,
        top=day_name(prices.dates[top]),
        low=low,
        bottom=day_name(prices.dates[bottom]),
    )
    return chart_of([prices], title, alt, draw, "" if prices.even else say(DOTS))


@takes_wide_frames
def compare_chart(*series: Prices) -> Chart:
    """What 100 put into each became, over the days that they share."""
    series = shared_span(series)
    grown = [100 * stats.as_array(prices) / prices.closes[0] for prices in series]

    def draw(axes: Axes) -> None:
        labels = []
        for prices, y, (tint, dashes) in zip(series, grown, LINES, strict=False):
            x = ordinals(prices.dates)
            trace(axes, prices, y, tint, dashes)
            labels.append(Label(x[-1], y[-1], f"{short_name(prices)}: {money(y[-1], '')}", tint, dot=True))
        date_axis(axes, series[0].dates[0], series[0].dates[-1])
        value_axis(axes, np.concatenate(grown), say("Value of 100 invested (log scale)"), compact, log=True)
        place(axes, labels)

    worst = ", ".join(
        say("{share} for {coin}", share=_deepest(prices), coin=subject(prices)) for prices in series
    )
    ends = "; ".join(
        say("{coin} at {value}", coin=short_name(p), value=money(y[-1], ""))
        for p, y in zip(series, grown, strict=True)
    )
    return chart_of(
        series,
        say("The deepest fall was {worst}", worst=worst),
        say("Lines that start at 100 and end: {ends}.", ends=ends),
        draw,
    )


@takes_frames
def phase_chart(prices: Prices, threshold: float = 0.2, rise: float | None = None) -> Chart:
    """Bear markets shaded on the price: each a fall of `threshold`, ended by a like rise or `rise`.

    Closes that are not daily would miss most of them, so those are drawn with no count.
    """
    stats.need(prices, 2)
    if not prices.daily:
        plain = price_chart(prices)
        title = say(
            "Counting bear markets takes daily closes, and {coin} has only these {n:,}",
            coin=subject(prices),
            n=len(prices),
        )
        return replace(plain, title=title, note=f"{told(prices.lacking())} {plain.note}".strip())
    bears = [phase for phase in stats.phases(prices, threshold, rise) if phase.kind == "bear"]
    deepest = sorted(bears, key=lambda phase: phase.change)
    x, y = ordinals(prices.dates), stats.as_array(prices)

    def draw(axes: Axes) -> None:
        spans = [(phase.start.toordinal(), (phase.end - phase.start).days) for phase in bears]
        axes.broken_barh(
            spans, (0, 1), transform=axes.get_xaxis_transform(), color=colour("down"), alpha=0.2, lw=0
        )
        axes.plot(*thinned(x, y), color=colour("ink"), linewidth=1.2)
        date_axis(axes, prices.dates[0], prices.dates[-1])
        price_axis(axes, prices, y, log=True)
        labels = [
            Label(phase.end.toordinal(), prices.on(phase.end), percent(phase.change), "down", False, dot=True)
            for n, phase in enumerate(deepest[:6])
            if all(abs((phase.end - deeper.end).days) > (x[-1] - x[0]) / 12 for deeper in deepest[:n])
        ]
        place(axes, labels, optional=True)

    title = say(
        "{name} had {n} {n:bear market|bear markets} in {time}, counting falls of {fall} or more",
        name=subject(prices),
        n=len(bears),
        time=duration(int(x[-1] - x[0])),
        fall=percent(threshold),
    )
    listed = "; ".join(
        say(
            "{change} from {first} to {last}",
            change=percent(p.change),
            first=day_name(p.start),
            last=day_name(p.end),
        )
        for p in deepest[:3]
    )
    alt = (
        say("Line chart of the price with bear markets shaded.")
        + " "
        + (say("The deepest: {listed}.", listed=listed) if bears else "")
    )
    note = say(
        "Shaded: bear markets, from peak to trough. Clear: bull markets. A turn is known only afterwards."
    )
    return chart_of([prices], title, alt.strip(), draw, note)


@takes_frames
def drawdown_chart(prices: Prices) -> Chart:
    """How far below its record the price was, and how long the deepest fall took to undo."""
    stats.need(prices, 2)
    prices.need_daily(phrase("Dating each fall and its recovery needs daily closes."))
    x, depth = ordinals(prices.dates), stats.drawdowns(prices)
    falls = sorted(stats.falls(prices, depth.max() / 3), key=lambda f: -f.depth) if depth.max() > 0 else []

    def draw(axes: Axes) -> None:
        days, below = thinned(x, -depth)
        axes.fill([x[0], *days, x[-1]], [0, *below, 0], color=colour("down"), alpha=0.2, linewidth=0)
        axes.plot(days, below, color=colour("down"), linewidth=1)
        date_axis(axes, prices.dates[0], prices.dates[-1])
        value_axis(axes, [0, -depth.max()], say("Below the highest close so far"), percent_tick)
        labels = [
            Label(f.trough_day.toordinal(), -f.depth, percent(-f.depth), above=False, dot=True) for f in falls
        ]
        place(axes, labels[:6], optional=True)

    def about(fall: stats.Fall, regained: str, still_down: str) -> str:
        return say(
            still_down if fall.days_to_recover is None else regained,
            coin=subject(prices),
            peak=day_name(fall.peak_day),
            fall=percent(fall.depth),
            time=duration(fall.days_to_recover or 0),
            last=day_name(prices.dates[-1]),
        )

    if not falls:
        title = say("{coin} never fell", coin=subject(prices))
        return chart_of([prices], title, say("A level line at zero."), draw)
    title = about(
        falls[0],
        phrase("At worst {coin} fell {fall}, and took {time} to regain its peak"),
        phrase("At worst {coin} fell {fall}, and had not recovered by {last}"),
    )
    each = (
        phrase("From {peak} it fell {fall} and took {time} to regain its peak."),
        phrase("From {peak} it fell {fall} and had not recovered by {last}."),
    )
    alt = " ".join([say("Area chart of falls from the record."), *(about(fall, *each) for fall in falls[:4])])
    return chart_of([prices], title, alt, draw)


def recovery_chart(fall: float = 0.8) -> Chart:
    """100, what is left of it after a fall, and the rise that it then needs."""
    rise, left = stats.rise_to_recover(fall), 100 * (1 - fall)
    places = apart(fall, rise, least=1)
    down, up = (percent(change, places, trimmed=True) for change in (fall, rise))

    def draw(axes: Axes) -> None:
        axes.bar([0, 1, 2], [100, left, left], 0.7, color=colour("soft"))
        axes.bar(1, 100 - left, 0.7, bottom=left, fill=False, edgecolor=colour("down"), linestyle="--")
        axes.bar(2, 100 - left, 0.7, bottom=left, color=colour("up"))
        axes.set_xticks([0, 1, 2], [say("Before"), say("The fall"), say("Back again")])
        axes.set_xlim(-0.5, 2.5)
        value_axis(axes, [0, 100], say("Value in dollars"), lambda value: compact(value, "$"))
        texts = ("$100", "ink"), (f"−{down}", "down"), (f"+{up}", "up")
        place(axes, [Label(x, 100, text, tint) for x, (text, tint) in enumerate(texts)])

    title = say("A fall of {down} needs a rise of {up} to get back", down=down, up=up)
    sums = say(
        "{lost} lost is {down} of $100, but {up} of the {left} left.",
        lost=money(100 - left),
        down=down,
        up=up,
        left=money(left),
    )
    return Chart(title, say("Three bars. {sums}", sums=sums), draw, sums)


def shared_span(series: tuple[Prices, ...]) -> tuple[Prices, ...]:
    """Each series, cut to the span that all of them cover, so that they start and end on the same days."""
    if not 1 <= len(series) <= len(LINES):
        raise ValueError(f"Compare 1 to {len(LINES)} price series, not {len(series)}.")
    start, end = max(prices.dates[0] for prices in series), min(prices.dates[-1] for prices in series)
    common = set.intersection(*(set(prices.dates) for prices in series))
    if len(common) > 1 or not all(prices.even for prices in series):
        start, end = min(common, default=end), max(common, default=end)
    if start >= end:
        spans = "; ".join(f"{short_name(prices)}, {period(prices)}" for prices in series)
        raise Refused("These prices do not overlap: {spans}.", spans=spans)
    return tuple(prices.between(start, end) for prices in series)


def _deepest(prices: Prices) -> str:
    """Closes that are not daily may miss both the peak and the low."""
    fall = stats.max_drawdown(prices)
    return (
        percent(fall)
        if prices.daily
        else say("at least {share}", share=percent(math.floor(fall * 100 + 1e-09) / 100))
    )
