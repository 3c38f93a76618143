"""A chart of any prices, with those of shares beside them where there are some for the same time."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from cryptogames.base.words import Refused, say
from cryptogames.charts.captions import period
from cryptogames.charts.chart import Chart
from cryptogames.charts.prices import shared_span
from cryptogames.market import made_up
from cryptogames.market.history import history
from cryptogames.market.series import Prices

ENOUGH = timedelta(4 * 365)


def with_shares(prices: Prices, show: Callable[..., Chart]) -> Chart:
    """`show(prices, shares)`, if shares cover four years or half of the span. Otherwise the prices alone."""
    shares = made_up.shares() if prices.simulated else history("SP500")
    with suppress(Refused):  # They share no days, or this chart needs more closes of shares.
        shared, _ = shared_span((prices, shares))
        if _length(shared) >= min(ENOUGH, _length(prices) / 2):
            return show(prices, shares)
    alone = show(prices)
    why = say(
        "Shares are left out: the {n:,} closes here, {period}, are too few for this span.",
        n=len(shares),
        period=period(shares),
    )
    return replace(alone, note=f"{why} {alone.note}")


def _length(prices: Prices) -> timedelta:
    return prices.dates[-1] - prices.dates[0]
