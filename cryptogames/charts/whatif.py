"""Charts of what might have been: other days to buy on, other ways to buy, and other futures."""

from __future__ import annotations

from dataclasses import replace
from datetime import timedelta
from typing import TYPE_CHECKING

import numpy as np

from cryptogames.base.words import money, percent, phrase, say
from cryptogames.charts.captions import chart_of, price_axis, subject
from cryptogames.charts.chart import Chart
from cryptogames.charts.style import (
    Label,
    colour,
    compact,
    date_axis,
    day_name,
    duration,
    ordinals,
    place,
    thinned,
    value_axis,
)
from cryptogames.market import whatif
from cryptogames.market.frames import takes_frames
from cryptogames.market.series import Prices
from cryptogames.market.stats import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

NO_PROMISE = phrase("No fees or taxes. The past is no promise.")


@takes_frames
def buying_chart(prices: Prices, hold_days: int | None = 365) -> Chart:
    """What 100 became for each day it could have been invested, held for `hold_days` or to the last day."""
    outcomes = whatif.buying_each_day(prices, hold_days)
    x, y = ordinals(outcomes.starts), _worth(outcomes)
    best, worst = int(y.argmax()), int(y.argmin())

    def draw(axes: Axes) -> None:
        days, worth = thinned(x, y)
        for tint, side in (("up", worth.clip(100)), ("down", worth.clip(None, 100))):
            axes.fill([x[0], *days, x[-1]], [100, *side, 100], color=colour(tint), alpha=0.3, linewidth=0)
        axes.plot(days, worth, color=colour("ink"), linewidth=0.9)
        _outcome_axes(axes, outcomes, y)
        labels = [
            Label(
                x[best],
                y[best],
                say("Best {change}", change=percent(outcomes.returns[best], signed=True)),
                "up",
                dot=True,
            ),
            Label(
                x[worst],
                y[worst],
                say("Worst {change}", change=percent(outcomes.returns[worst], signed=True)),
                "down",
                False,
                True,
            ),
        ]
        place(axes, labels)

    facts = {"coin": subject(prices), "share": percent(outcomes.losing_share)}
    if hold_days is None:
        title = say(
            "Holding {coin} until {last} lost money from {share} of starting days",
            last=day_name(prices.dates[-1]),
            **facts,
        )
    else:
        title = say(
            "Holding {coin} for {time} lost money from {share} of starting days",
            time=duration(hold_days),
            **facts,
        )
    alt = say(
        "Line chart of what 100 became, by the day of buying. Best: {best}, bought on "
        "{best_day}. Worst: {worst}, bought on {worst_day}.",
        best=money(y[best], ""),
        best_day=day_name(outcomes.starts[best]),
        worst=money(y[worst], ""),
        worst_day=day_name(outcomes.starts[worst]),
    )
    note = say("Below the dashed line is a loss.")
    return chart_of([prices], title, alt, draw, f"{note} {say(NO_PROMISE)}")


@takes_frames
def plans_chart(prices: Prices, months: int = 12) -> Chart:
    """A lump sum against the same money in monthly parts, for each starting day."""
    plans = whatif.lump_sum_and_regular(prices, months)
    x, lump, regular = ordinals(plans.lump_sum.starts), _worth(plans.lump_sum), _worth(plans.regular)
    worst_lump, worst_regular = (percent(plan.returns.min(), signed=True) for plan in plans)

    def draw(axes: Axes) -> None:
        axes.plot(*thinned(x, lump), color=colour("btc"), linewidth=0.9)
        axes.plot(*thinned(x, regular), color=colour("accent"), linewidth=2.2)
        _outcome_axes(axes, plans.lump_sum, np.concatenate([lump, regular]))
        labels = [
            Label(x[lump.argmax()], lump.max(), say("All at once (thin)"), "btc", dot=True),
            Label(x[regular.argmin()], regular.min(), say("Monthly (thick)"), "accent", False, True),
        ]
        place(axes, labels)

    title = say(
        "Buying {coin} all at once beat monthly buying from {share} of starting days; at "
        "worst it gave {worst_lump}, and monthly {worst_regular}",
        coin=subject(prices),
        share=percent(plans.lump_sum_wins),
        worst_lump=worst_lump,
        worst_regular=worst_regular,
    )
    alt = say(
        "Two lines of what 100 became in {months} months. All at once: {low} to {high}. "
        "Monthly: {least} to {most}.",
        months=months,
        low=money(lump.min(), ""),
        high=money(lump.max(), ""),
        least=money(regular.min(), ""),
        most=money(regular.max(), ""),
    )
    note = say("Both are valued after {months} months, and money that waits earns nothing.", months=months)
    return chart_of([prices], title, alt, draw, f"{note} {say(NO_PROMISE)}")


@takes_frames
def fan_chart(
    prices: Prices, days: int = 365, paths: int = 500, *, trend: bool = False, seed: int = 0
) -> Chart:
    """A fan of simulated futures, made of past days drawn at random."""
    futures = whatif.futures(prices, days, paths, trend=trend, seed=seed)
    steps = np.unique(np.linspace(0, futures.shape[1] - 1, 120).round().astype(int))
    today, futures = prices.dates[-1], futures[:, steps]
    x = today.toordinal() + steps * days / steps[-1]
    bands = np.percentile(futures, [5, 25, 50, 75, 95], axis=0)
    low, middle, high = (money(bands[i, -1], prices.currency) for i in (0, 2, 4))
    past = prices.between(today - min(timedelta(max(days // 2, 1)), today - prices.dates[0]))

    def draw(axes: Axes) -> None:
        for inner in (0, 1):
            axes.fill_between(
                x, bands[inner], bands[4 - inner], color=colour("accent"), alpha=0.16, linewidth=0
            )
        axes.plot(x, futures[:6].T, color=colour("accent"), linewidth=0.7, alpha=0.6)
        axes.plot(x, bands[2], "--", color=colour("ink"), linewidth=1.2)
        axes.plot(*thinned(ordinals(past.dates), np.array(past.closes)), color=colour("ink"), linewidth=1.3)
        date_axis(axes, past.dates[0], today + timedelta(days))
        price_axis(axes, prices, np.concatenate([bands.ravel(), past.closes]), log=True)
        labels = [
            Label(x[-1], bands[4, -1], say("1 in 20 above {high}", high=high), dot=True),
            Label(x[-1], bands[0, -1], say("1 in 20 below {low}", low=low), above=False, dot=True),
        ]
        place(axes, labels)

    title = say(
        "After {time}, 9 in 10 made-up futures for {coin} end between {low} and {high}",
        time=duration(days),
        coin=subject(prices),
        low=low,
        high=high,
    )
    alt = say(
        "A fan that widens from {price} on {day}. The middle future ends at {middle}.",
        price=money(prices.closes[-1], prices.currency),
        day=day_name(today),
        middle=middle,
    )
    if trend:
        note = say("{n:,} futures made of past moves drawn at random, with the past's trend kept.", n=paths)
    else:
        note = say(
            "{n:,} futures made of past moves drawn at random, with the past's trend taken out.", n=paths
        )
    note += " " + say("Real futures can fall outside the fan.")
    chart = chart_of([prices], title, alt, draw, note)
    return replace(chart, badge=chart.badge or say("Simulated futures, not a forecast"))


def _worth(outcomes: whatif.Outcomes) -> Floats:
    return np.maximum(100 * (1 + outcomes.returns), 1e-12)


def _outcome_axes(axes: Axes, outcomes: whatif.Outcomes, worth: Floats) -> None:
    axes.axhline(100, color=colour("ink"), linestyle="--", linewidth=1)
    date_axis(axes, outcomes.starts[0], outcomes.starts[-1])
    unit = say("What 100 became, by starting day (log scale)")
    value_axis(axes, [100, worth.min(), worth.max()], unit, compact, log=True)
