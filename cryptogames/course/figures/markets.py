"""The lessons' charts of real markets. Each uses daily closes if they are kept, and else dated facts."""

from __future__ import annotations

from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np
from babel.dates import format_skeleton

from cryptogames.base import language
from cryptogames.base.words import apart, money, percent, phrase, say
from cryptogames.charts.captions import chart_of, headline, price_axis, subject
from cryptogames.charts.chart import Chart
from cryptogames.charts.prices import phase_chart, price_chart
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
from cryptogames.course.figures.bars import Bar, bar_chart, credited
from cryptogames.market import landmarks, made_up
from cryptogames.market.history import dated_closes, every_day, history
from cryptogames.market.series import Prices
from cryptogames.market.store import as_ticker

if TYPE_CHECKING:
    from matplotlib.axes import Axes

STAKE = 1_000
CROWD_YEARS = date(2015, 1, 14), date(2022, 11, 21)

FALLS = (*sorted(sorted(landmarks.CYCLES, key=lambda cycle: -cycle.fall)[:3]), landmarks.CYCLES[-1])
"""Bitcoin's three deepest, and its latest."""
MOST_BORROWED = 100
LONG_BULL = timedelta(days=700)  # has room for its name

PERIODS = {
    phrase("The 2018 crash"): (date(2017, 12, 16), date(2018, 12, 15)),
    phrase("The 2019–2021 boom"): (date(2018, 12, 15), date(2021, 11, 8)),
    phrase("The 2022 crash"): (date(2021, 11, 8), date(2022, 11, 21)),
}


def bear_markets(coin: str = "BTC", fall: float = 0.2) -> Chart:
    """Seven years of a coin, with each fall of this size shaded. Without daily closes, the real counts."""
    coin = as_ticker(coin)
    first, last = landmarks.BEAR_YEARS
    if prices := every_day(coin, first, last):
        return phase_chart(prices, fall)
    if coin not in landmarks.BEARS or fall not in landmarks.BEAR_FALLS:
        chart = phase_chart(history(coin, first, last), fall)
    else:
        found = {each: counts[landmarks.BEAR_FALLS.index(fall)] for each, counts in landmarks.BEARS.items()}
        bars = [
            Bar(
                say(landmarks.NAMES[each]),
                bears,
                say("{n} {n:bear market|bear markets}", n=bears),
                "down" if each == coin else "soft",
            )
            for each, bears in found.items()
        ]
        title = say(
            "{name} had {n} {n:bear market|bear markets} in {time}, counting falls of {fall} or more",
            name=say(landmarks.NAMES[coin]),
            n=found[coin],
            time=duration((last - first).days),
            fall=percent(fall),
        )
        note = say(
            "Counted in real daily closes from {first} to {last}. Each ends with a rise of {rise}.",
            first=first.year,
            last=last.year,
            rise=percent(fall),
        )
        note = credited(note, landmarks.SOURCE, landmarks.SHARES_SOURCE)
        chart = bar_chart(title, bars, max(found.values()), note)
    return replace(chart, wants_prices=coin in landmarks.COINS)


def bulls_and_bears() -> Chart:
    """Bitcoin's price, with its big falls and the rises between them shaded, and the longest named."""
    cycles = landmarks.CYCLES
    prices = every_day("BTC", cycles[0].peak_day, landmarks.AS_OF) or dated_closes("BTC")
    bears = [(cycle.peak_day, cycle.trough_day) for cycle in cycles]
    bulls = [(before.trough_day, after.peak_day) for before, after in pairwise(cycles)]

    def draw(axes: Axes) -> None:
        for tint, spans in (("down", bears), ("up", bulls)):
            for first, last in spans:
                axes.axvspan(first.toordinal(), last.toordinal(), color=colour(tint), alpha=0.16, linewidth=0)
        closes = np.array(prices.closes)
        axes.plot(*thinned(ordinals(prices.dates), closes), color=colour("ink"), linewidth=1.4)
        date_axis(axes, prices.dates[0], prices.dates[-1])
        price_axis(axes, prices, closes, log=True)
        labels = []
        for cycle in FALLS:
            named = say("Bear {fall}", fall=percent(-cycle.fall, 0))
            labels.append(Label(cycle.trough_day.toordinal(), cycle.trough, named, "down", False, dot=True))
        for cycle in cycles:
            if cycle not in FALLS:  # below it, the others' names leave no room
                middle = (cycle.peak_day.toordinal() + cycle.trough_day.toordinal()) / 2
                labels.append(Label(middle, cycle.peak, percent(-cycle.fall, 0), "down"))
        for first, last in bulls:
            if last - first > LONG_BULL:
                middle = (first.toordinal() + last.toordinal()) / 2
                labels.append(Label(middle, closes.max(), say("Bull"), "up"))
        place(axes, labels, optional=True)

    title = say("Since 2013, {n} Bitcoin booms have ended in a fall of more than half", n=len(cycles))
    alt = " ".join(f"{_span(cycle)}: {percent(-cycle.fall, 0)}." for cycle in cycles)
    note = say(
        "Red: its biggest bear markets. Green: the bull markets between them, which had smaller falls of "
        "their own."
    )
    chart = chart_of([prices], title, alt, draw, f"{note} {_so_far()}")
    return replace(chart, badge=_how_few(prices), wants_prices=prices.landmarks)


def _how_few(prices: Prices) -> str:
    return say("Only {n} real closes, joined by straight lines", n=len(prices)) if prices.landmarks else ""


def collapse(coin: str = "BCC") -> Chart:
    """The rise and end of a coin: "BCC" is BitConnect, and "LUNA" and "FTT" also work."""
    coin = as_ticker(coin)
    if known := landmarks.COLLAPSES.get(coin):
        prices = every_day(coin, min(known), max(known)) or dated_closes(coin)
    else:
        prices = history(coin)
        prices.need_daily(phrase("Finding a coin's peak needs daily closes."))
    peak = max(prices.closes)
    after = prices.between(prices.dates[prices.closes.index(peak)])
    low = after.closes[-1] if known else min(after.closes)
    days = ((after.dates[-1] if known else after.dates[after.closes.index(low)]) - after.dates[0]).days
    fall = 1 - low / peak
    lost = percent(fall, apart(fall, 1))
    title = say(
        "{coin} peaked at {peak}, then lost {lost} in {time}",
        coin=prices.label,
        peak=money(peak),
        lost=lost,
        time=duration(days),
    )
    # On an ordinary scale, dots that are days apart near zero would share one label.
    crowded = prices.landmarks and prices.dates[-1] - prices.dates[-2] < timedelta(7)
    chart = price_chart(prices, log=crowded)

    def draw(axes: Axes) -> None:
        if prices.landmarks:
            axes.plot(
                ordinals(prices.dates), prices.closes, color=colour("accent"), linewidth=1.4, zorder=1.6
            )
        chart.draw(axes)
        if prices.landmarks:
            for label in axes.texts:  # over the line, which would strike through it, and under the dots
                label.set(bbox={"facecolor": colour("panel"), "linewidth": 0, "pad": 0}, zorder=1.8)

    return replace(chart, title=headline(title, prices), draw=draw, badge=chart.badge or _how_few(prices))


def crowd(fomo: float = 1, later: bool = False) -> Chart:
    """A made-up crowd buys a coin each month, in numbers that go as the price to the power of `fomo`.

    Its losers are counted when the buying ends, after a crash, or else some years `later`.
    """
    if not 0 <= fomo <= 5:
        raise ValueError(f"fomo is a number from 0 to 5, not {fomo}.")
    if prices := every_day("BTC", *CROWD_YEARS):
        later_day, later_price = landmarks.AS_OF, float(landmarks.LATEST)
    else:
        whole = made_up.coin()
        prices = whole.between(end=whole.dates[0] + (CROWD_YEARS[1] - CROWD_YEARS[0]))
        later_day, later_price = whole.dates[-1], whole.closes[-1]
    first, last = prices.dates[0], prices.dates[-1]
    counted, final = (later_day, later_price) if later else (last, prices.closes[-1])
    days = [first + timedelta(day) for day in range(0, (last - first).days, 30)]
    paid = np.array([prices.on(day) for day in days])
    buyers = paid**fomo / np.sum(paid**fomo)
    lost = paid > final

    def draw(axes: Axes) -> None:
        x, closes = ordinals(days), np.array(prices.closes)
        axes.plot(*thinned(ordinals(prices.dates), closes), color=colour("soft"), linewidth=0.8)
        axes.axhline(final, color=colour("ink"), linestyle="--", linewidth=1)
        sizes = buyers * axes.bbox.width * 9
        for tint, side in (("down", lost), ("up", ~lost)):
            axes.scatter(x[side], paid[side], sizes[side], colour(tint), alpha=0.55, linewidths=0, zorder=3)
        date_axis(axes, first, last)
        price_axis(axes, prices, [0, closes.max(), final], log=False)
        place(axes, [Label(x[0], final, say("Paid more: lost"), "down")])

    title = say(
        "By {day}, {coin} had grown {times}-fold, and {share} of a made-up crowd had lost",
        day=day_name(counted),
        coin=subject(prices),
        times=round(final / paid[0]),
        share=percent(buyers[lost].sum()),
    )
    alt = say("The price, with a dot for each month’s new buyers. Those above the dashed line lost money.")
    note = say(
        "The crowd is made up. A bigger dot is more new buyers, and the dashed line is the price on {day}.",
        day=day_name(counted),
    )
    return replace(chart_of([prices], title, alt, draw, note), wants_prices=prices.simulated)


def _span(fall: landmarks.Cycle) -> str:
    locale = language.catalog().locale
    first, last = (format_skeleton("yMMM", day, locale=locale) for day in (fall.peak_day, fall.trough_day))
    return say("{first} to {last}", first=first, last=last)


def _so_far() -> str:
    return say("The last low is only the lowest up to {day}.", day=day_name(landmarks.AS_OF))


def big_falls() -> Chart:
    """Bitcoin's latest fall beside its three deepest."""
    latest = FALLS[-1]
    bars = [
        Bar(_span(cycle), cycle.fall, percent(-cycle.fall), "down" if cycle is latest else "soft")
        for cycle in FALLS
    ]
    title = say(
        "From October 2025 Bitcoin fell {fall}, counting up to {day}. It had fallen further before",
        fall=percent(latest.fall),
        day=day_name(landmarks.AS_OF, "yMMM"),
    )
    note = say("Its three deepest falls since late 2013, and its latest.")
    return bar_chart(title, bars, 1, credited(f"{note} {_so_far()}", landmarks.SOURCE))


def borrowing(times: float = 10) -> Chart:
    """The fall that wipes out a stake which borrowing has multiplied, beside each year's worst day."""
    if not 1 <= times <= MOST_BORROWED:
        raise ValueError(f"times is a number from 1 (nothing borrowed) to {MOST_BORROWED}, not {times}.")
    worst = {year: -row.worst_day for year, row in landmarks.YEARS["BTC"].items()}
    fatal, fall = [year for year in worst if worst[year] >= 1 / times], percent(1 / times, 1, trimmed=True)

    def draw(axes: Axes) -> None:
        tints = [colour("down" if year in fatal else "soft") for year in worst]
        axes.bar([*worst], [*worst.values()], 0.7, color=tints, alpha=0.75)
        axes.axhline(1 / times, color=colour("ink"), linestyle="--", linewidth=1.2)
        axes.set_xticks([*worst][::2], [str(year) for year in worst][::2])
        value_axis(axes, [0, max(1 / times, *worst.values())], say("Bitcoin’s worst day’s fall"), percent)
        place(axes, [Label(max(worst), 1 / times, say("Wiped out: {fall}", fall=fall))])

    title = say(
        "At {times:g} times, a fall of {fall} wipes you out, however slow. "
        "Bitcoin had such a day in {n} of {all} years",
        times=times,
        fall=fall,
        n=len(fatal),
        all=len(worst),
    )
    if times == 1:
        title = say("With nothing borrowed, only a fall to zero wipes you out")
    note = say(
        "From one close to the next. A dip within a day, a slide over several days, fees and interest all "
        "end a stake sooner."
    )
    alt = say("Bars of each year’s worst day, and a dashed line at {fall}.", fall=fall)
    days = " ".join(f"{year}: {percent(lost, 1)}." for year, lost in worst.items())
    return Chart(title, f"{alt} {days}", draw, credited(note, landmarks.SOURCE))


def savings(in_bitcoin: float = 0.5) -> Chart:
    """What Bitcoin's `FALLS` left of savings with this share in it, and the rest in cash."""
    if not 0 <= in_bitcoin <= 1:
        raise ValueError(f"The share in Bitcoin is a fraction from 0 to 1, not {in_bitcoin}.")
    left = {cycle: STAKE * (1 - in_bitcoin * cycle.fall) for cycle in FALLS}
    bars = [Bar(_span(cycle), sum_, say("{sum} left", sum=money(sum_))) for cycle, sum_ in left.items()]
    least = money(min(left.values()))
    title = say(
        "With {share} in Bitcoin, the worst of these crashes left {sum} of $1,000",
        share=percent(in_bitcoin),
        sum=least,
    )
    notes = [say("From each peak to its low."), _so_far(), say("A bigger share also gains more in a boom.")]
    return bar_chart(title, bars, STAKE, credited(" ".join(notes), landmarks.SOURCE))


def baskets(period: str = "The 2022 crash") -> Chart:
    """The same sum in one coin, five coins, stocks, or a mix, over one of `PERIODS`."""
    if period not in PERIODS:
        raise ValueError(f"There is no period called {period!r:.40}. Choose from: {', '.join(PERIODS)}.")
    start, end = PERIODS[period]
    grown = {coin: landmarks.DAYS[end][coin] / landmarks.DAYS[start][coin] for coin in landmarks.COINS}
    five = fmean(grown.values())
    bought, sold = (landmarks.SHARES[day - timedelta(max(0, day.weekday() - 4))] for day in (start, end))
    shares = sold / bought
    growth = {
        say("Only Bitcoin"): grown["BTC"],
        say("Five different coins"): five,
        say("500 US companies"): shares,
        say("Coins, stocks and cash"): fmean([five, shares, 1]),
    }
    bars = [Bar(label, STAKE * times, money(STAKE * times)) for label, times in growth.items()]
    if min(grown.values()) > 1:
        title = say("{period:phrase}: all five coins rose together, and $1,000 became…", period=period)
    else:
        title = say("{period:phrase}: all five coins fell together, and $1,000 became…", period=period)
    note = say(
        "A mix is split equally. From {first} to {last}, at closes rounded to the dollar. Stocks are "
        "without dividends, and at Friday’s close on a weekend.",
        first=day_name(start),
        last=day_name(end),
    )
    return bar_chart(title, bars, STAKE, credited(note, landmarks.SOURCE, landmarks.SHARES_SOURCE))


def promise(monthly: float = 0.4) -> Chart:
    """What a promised monthly return would make of the stake, beside the best recent year for stocks."""
    if not 0 <= monthly <= 1:
        raise ValueError(f"The monthly return is a fraction from 0 to 1 (0.4 for 40%), not {monthly}.")
    promised = STAKE * (1 + monthly) ** np.arange(13)
    index = landmarks.YEARS["SP500"]
    best = STAKE * max(index[year].close / index[before].close for before, year in pairwise(index))

    def draw(axes: Axes) -> None:
        axes.bar(range(13), promised, 0.7, color=colour("accent"), alpha=0.75)
        axes.axhline(best, color=colour("ink"), linestyle="--", linewidth=1.2)
        axes.set_xticks([0, 6, 12], [say("Now"), say("6 months"), say("1 year")])
        value_axis(
            axes, [0, max(promised[-1], best)], say("Promised balance"), lambda value: compact(value, "$")
        )
        labels = [Label(12, promised[-1], money(promised[-1]), "accent")]
        place(axes, [*labels, Label(-1, best, say("Stocks: {sum}", sum=money(best)))])

    sums = {"sum": money(promised[-1]), "shares": money(best)}
    title = say(
        "{rate} a month would turn $1,000 into {sum} in a year. Stocks’ best year of {years} gave {shares}",
        rate=percent(monthly),
        years=len(index) - 1,
        **sums,
    )
    note = say(
        "The dashed line is the best calendar year for US stocks from {first} to {last}, without dividends.",
        first=min(index) + 1,
        last=max(index),
    )
    alt = say("Monthly bars up to {sum}. A great year for stocks gives {shares}.", **sums)
    badge = say("A promise, not a real return")
    return Chart(title, alt, draw, credited(note, landmarks.SHARES_SOURCE), badge)
