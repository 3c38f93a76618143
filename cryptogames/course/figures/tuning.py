"""A trading rule with one setting, to tune on one year of prices and then test on the next.

A year from 2016 is Bitcoin's. A year numbered from 1 is Bitcoin's too, counting from 2016, where its daily
closes are kept, and otherwise a made-up coin's.
"""

from __future__ import annotations

from dataclasses import replace
from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cryptogames.base.words import money, say
from cryptogames.charts.captions import chart_of
from cryptogames.charts.chart import Chart
from cryptogames.charts.prices import price_chart
from cryptogames.charts.style import Label, colour, compact, place, value_axis
from cryptogames.market import made_up
from cryptogames.market.history import every_day
from cryptogames.market.series import GET_DAILY, Prices

if TYPE_CHECKING:
    from matplotlib.axes import Axes

STAKE = 1_000
SETTINGS = range(5, 201, 5)
YEARS = range(2016, 2026)
LEAD = timedelta(SETTINGS[-1])


class TradingYear(NamedTuple):
    name: str
    first: date
    prices: Prices
    """From `LEAD` before its first day, for the longest average, to its last."""

    def closes(self) -> list[float]:
        start, end = self.prices.dates[0], self.prices.dates[-1]
        return [self.prices.on(start + timedelta(day)) for day in range((end - start).days + 1)]


def backtest(days: int, year: int) -> int:
    """What $1,000 became in `year`, in the coin only after a close above the average of the last `days`."""
    if type(days) is not int or not 2 <= days <= SETTINGS[-1]:
        raise ValueError(f"The average is of 2 to {SETTINGS[-1]} days, not {days!r:.40}.")
    index = _index(year, len(YEARS))
    found = _real(index) if year in YEARS else _with_next(index)[0]
    if not found:
        raise ValueError(
            f"A backtest on {year} needs Bitcoin's daily closes. {GET_DAILY} "
            f"Until then, the years 1 to {len(YEARS)} are a made-up coin's."
        )
    return _follow(found.closes(), days)


def one_year(year: int = 6) -> Chart:
    """The prices that `backtest` uses for this year."""
    found = _with_next(_index(year, len(YEARS)))[0]
    chart = price_chart(found.prices.between(found.first), log=False)
    return replace(chart, wants_prices=found.prices.simulated)


def next_year(year: int = 6) -> Chart:
    """Every setting's result in `year` and in the year after, with the first year's champion marked."""
    before, after = _with_next(_index(year, len(YEARS) - 1))
    tuned, tested = _results(before), _results(after)
    best = tuned.index(max(tuned))
    rank = 1 + sum(result > tested[best] for result in tested)
    made, later = money(tuned[best]), money(tested[best])

    def draw(axes: Axes) -> None:
        axes.plot(SETTINGS, tuned, color=colour("accent"))
        axes.plot(SETTINGS, tested, "--", color=colour("btc"))
        axes.axvline(SETTINGS[best], color=colour("soft"), linewidth=1, linestyle=":")
        axes.set_xlabel(say("The setting: days in the average"))
        value_axis(
            axes, tuned + tested, say("What $1,000 became (log scale)"), lambda y: compact(y, "$"), log=True
        )
        labels = [
            Label(
                SETTINGS[best],
                tuned[best],
                say("Tuned on {year}: {sum}", year=before.name, sum=made),
                "accent",
                dot=True,
            ),
            Label(
                SETTINGS[best],
                tested[best],
                say("In {year}: {sum}", year=after.name, sum=later),
                "btc",
                dot=True,
            ),
        ]
        place(axes, labels)

    title = say(
        "The best setting of {year}, {days} days, ranked {rank} of {all} in {next}",
        year=before.name,
        days=SETTINGS[best],
        rank=rank,
        all=len(SETTINGS),
        next=after.name,
    )
    alt = say("Two lines. That setting made {sum}, and a year later {later}.", sum=made, later=later)
    first, second = before.prices.between(before.first), after.prices.between(after.first)
    both = replace(first, dates=first.dates + second.dates, closes=first.closes + second.closes)
    chart = chart_of(
        [both, first, second], title, alt, draw, say("The coin is {coin}. No fees or taxes.", coin=both.label)
    )
    return replace(chart, wants_prices=both.simulated)


def _index(year: int, choices: int) -> int:
    for first in (1, YEARS[0]):
        if type(year) is int and year - first in range(choices):
            return year - first
    raise ValueError(
        f"Choose a year from 1 to {choices}, or from {YEARS[0]} to {YEARS[choices - 1]}, not {year!r:.40}."
    )


def _with_next(index: int) -> list[TradingYear]:
    """A year and the next, if there is one. Both are real, or neither is."""
    indexes = range(len(YEARS))[index : index + 2]
    real = [year for each in indexes if (year := _real(each))]
    return real if len(real) == len(indexes) else [_made_up(each) for each in indexes]


def _real(index: int) -> TradingYear | None:
    first = date(YEARS[index], 1, 1)
    prices = every_day("BTC", first - LEAD, first.replace(month=12, day=31))
    return TradingYear(str(first.year), first, prices) if prices else None


def _made_up(index: int) -> TradingYear:
    first = date.min + LEAD + timedelta(365 * index)
    name = say("year {number}", number=index + 1)
    return TradingYear(name, first, made_up.coin().between(first - LEAD, first + timedelta(364)))


def _results(year: TradingYear) -> list[int]:
    closes = year.closes()
    return [_follow(closes, days) for days in SETTINGS]


def _follow(closes: list[float], days: int) -> int:
    """Each day's choice rests only on the closes before it."""
    past = np.lib.stride_tricks.sliding_window_view(closes[SETTINGS[-1] - days : -1], days)
    changes = np.array(closes[SETTINGS[-1] :]) / past[:, -1]
    return round(STAKE * float(changes[past[:, -1] > past.mean(axis=1)].prod()))
