"""What might have been: other days to buy on, other ways to buy, and other futures. No fees or taxes."""

import math
import random
from datetime import date
from typing import NamedTuple

import numpy as np

from cryptogames.base.words import Refused, phrase
from cryptogames.market.frames import takes_frames
from cryptogames.market.series import Prices
from cryptogames.market.stats import Floats, as_array, log_returns, need, periods_per_year

MAX_DRAWS = 5_000_000


class Outcomes(NamedTuple):
    """The return for each day on which one might have started."""

    starts: tuple[date, ...]
    returns: Floats

    @property
    def losing_share(self) -> float:
        return float(np.mean(self.returns < 0))


class Plans(NamedTuple):
    """The same sum invested at once, or in equal monthly parts, and valued on the same day."""

    lump_sum: Outcomes
    regular: Outcomes

    @property
    def lump_sum_wins(self) -> float:
        return float(np.mean(self.lump_sum.returns > self.regular.returns))


class Drag(NamedTuple):
    """Yearly rates of growth: the one that the average day suggests, and a holder's."""

    average: float
    compound: float


@takes_frames
def buying_each_day(prices: Prices, hold_days: int | None = None) -> Outcomes:
    """What buying on each day returned after `hold_days` calendar days, or by the last day if None."""
    closes = as_array(prices)
    need(prices, 2)
    prices.need_daily(phrase("Buying on each day needs daily closes."))
    if hold_days is None:
        return Outcomes(prices.dates[:-1], closes[-1] / closes[:-1] - 1)
    [later] = _closes_after(prices, [hold_days])
    return Outcomes(prices.dates[: len(later)], later / closes[: len(later)] - 1)


@takes_frames
def lump_sum_and_regular(prices: Prices, months: int = 12) -> Plans:
    """For each starting day, both plans valued `months` later. Money that waits earns nothing."""
    if not 2 <= months <= 600:
        raise ValueError(f"Regular buying takes from 2 to 600 months, not {months}.")
    prices.need_daily(phrase("Buying on each day needs daily closes."))
    *paid, last = _closes_after(prices, [round(month * 365 / 12) for month in range(months + 1)])
    starts = prices.dates[: len(last)]
    regular = np.mean([last / price for price in paid], axis=0)
    return Plans(Outcomes(starts, last / paid[0] - 1), Outcomes(starts, regular - 1))


@takes_frames
def futures(
    prices: Prices, days: int = 365, paths: int = 500, *, trend: bool = False, seed: int = 0
) -> Floats:
    """Simulated prices, a row for each path, from the last close over the next `days` calendar days.

    Each step repeats a past step drawn at random. The past's rise or fall is taken out unless `trend` is set.
    """
    need(prices, 3)
    if not (1 <= days <= 36_500 and 1 <= paths <= MAX_DRAWS // days):
        raise ValueError(f"Simulate 1 to 36,500 days and at most {MAX_DRAWS:,} days × paths.")
    steps = max(1, round(days * periods_per_year(prices) / 365))
    logs = log_returns(prices)
    # The legacy generator is the one whose stream numpy promises to keep.
    draws = np.random.RandomState(random.Random(seed).getrandbits(32)).random_sample((paths, steps))
    moves = (logs if trend else logs - logs.mean())[(draws * len(logs)).astype(int)]
    growth = np.hstack([np.zeros((paths, 1)), moves.cumsum(axis=1)])
    return np.asarray(prices.closes[-1] * np.exp(growth.clip(-200, 200)))


@takes_frames
def drag(prices: Prices) -> Drag:
    logs, per_year = log_returns(prices), periods_per_year(prices)
    rates = math.log(np.exp(logs).mean()), float(logs.mean())
    return Drag(*(math.expm1(min(rate * per_year, 700)) for rate in rates))


def seesaw(swing: float, steps: int = 20) -> Floats:
    """What 1 becomes as it rises by `swing` and falls by `swing` in turn. The average move is zero."""
    if not 0 <= swing < 1 or not 1 <= steps <= 10_000:
        raise ValueError("The swing is a fraction from 0 to below 1 (0.5 for 50%), over 1 to 10,000 steps.")
    return np.cumprod([1.0, *(1 + swing * (-1) ** step for step in range(steps))])


def _closes_after(prices: Prices, waits: list[int]) -> list[Floats]:
    """For each wait, the close that many days after each start that leaves room for the longest wait."""
    span, longest = (prices.dates[-1] - prices.dates[0]).days, max(waits)
    if longest < 1:
        raise ValueError(f"Hold for at least 1 day, not {longest}.")
    if longest > span:
        raise Refused(
            "This needs {days:,} days of prices, and {name} spans {span:,}.",
            days=longest,
            name=prices.label,
            span=span,
        )
    closes, days = as_array(prices), np.array([day.toordinal() for day in prices.dates])
    starts = days[days + longest <= days[-1]]
    return [closes[np.searchsorted(days, starts + wait, side="right") - 1] for wait in waits]
