"""What a price history did: returns, volatility, drawdowns, and bull and bear phases.

Returns, falls and thresholds are fractions: 0.84 is 84%.
"""

import math
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cryptogames.base.words import Refused, phrase
from cryptogames.market.frames import closes_of, takes_frames
from cryptogames.market.landmarks import Year
from cryptogames.market.series import Prices, is_frame

Floats = NDArray[np.float64]
Closes = Prices | Sequence[float] | Floats

COIN_DAYS = 365
SHARE_DAYS = 252


class Fall(NamedTuple):
    """From a record high to the lowest close before the record was regained."""

    peak_day: date
    trough_day: date
    depth: float
    recovered: date | None
    """The first close at or above the old peak; None if the series ends first."""

    @property
    def days_to_recover(self) -> int | None:
        """Counted from the peak."""
        return (self.recovered - self.peak_day).days if self.recovered else None


class Phase(NamedTuple):
    kind: Literal["bull", "bear"]
    start: date
    end: date
    change: float


class Tails(NamedTuple):
    """The best and worst days, beside a bell curve with the same mean and spread of log returns."""

    worst: list[tuple[date, float]]
    best: list[tuple[date, float]]
    mean: float
    spread: float
    extreme_days: int
    """Days further from the mean than the number of standard deviations asked for."""
    bell_curve_days: float
    """How many such days the bell curve expects."""


def returns(prices: Closes) -> Floats:
    """The change from each close to the next."""
    return np.expm1(log_returns(prices))


def log_returns(prices: Closes) -> Floats:
    return np.diff(np.log(as_array(prices)))


@takes_frames
def periods_per_year(prices: Prices) -> float:
    """365 for daily coins, 252 for daily shares (no weekends); otherwise as the spacing of the dates says."""
    need(prices, 2)
    need_even(prices, phrase("A yearly rate needs evenly spaced closes."))
    gaps = np.diff([day.toordinal() for day in prices.dates])
    weekend_share = sum(day.weekday() >= 5 for day in prices.dates) / len(prices)
    breaks = float(np.mean(gaps >= 3))
    # Some exchanges trade from Sunday to Thursday: they too shut for two days in seven.
    shuts_weekly = (weekend_share < 0.05 and breaks > 0) or (weekend_share < 0.23 and 0.15 < breaks < 0.25)
    if np.median(gaps) == 1 and shuts_weekly:
        return SHARE_DAYS
    return COIN_DAYS / float(gaps.mean())


@takes_frames
def volatility(prices: Prices) -> float:
    """The standard deviation of log returns, annualised: 0.62 for 62%."""
    need(prices, 3)
    need_even(prices, phrase("Volatility needs evenly spaced closes."))
    return float(log_returns(prices).std(ddof=1)) * math.sqrt(periods_per_year(prices))


@takes_frames
def rolling_volatility(prices: Prices, window: int = 90) -> Floats:
    """The annualised volatility of the last `window` returns, for each of `prices.dates[window:]`."""
    if window < 2:
        raise ValueError(f"The window must be at least 2 days, not {window}.")
    need(prices, window + 1)
    spans = np.lib.stride_tricks.sliding_window_view(log_returns(prices), window)
    return np.asarray(spans.std(axis=1, ddof=1) * math.sqrt(periods_per_year(prices)))


@takes_frames
def by_year(prices: Prices) -> dict[int, Year]:
    """Each calendar year with two returns or more. A year's first return is from the year before's close."""
    prices.need_daily(phrase("A year's worst day needs daily closes."))
    logs, scale = log_returns(prices), math.sqrt(periods_per_year(prices))
    years = np.array([day.year for day in prices.dates[1:]])
    table = {}
    for year in np.unique(years):
        days = np.flatnonzero(years == year)
        if len(days) > 1:
            spread, worst = float(logs[days].std(ddof=1)), math.expm1(logs[days].min())
            table[int(year)] = Year(prices.closes[days[-1] + 1], spread * scale, worst)
    return table


def drawdowns(prices: Closes) -> Floats:
    """How far each close is below the highest one so far."""
    closes = as_array(prices)
    return 1 - closes / np.maximum.accumulate(closes)


def max_drawdown(prices: Closes) -> float:
    """The deepest fall from a peak: 0.84 for 84%."""
    return float(drawdowns(prices).max())


def rise_to_recover(fall: float) -> float:
    """The rise that undoes a fall: 4.0 (400%) for 0.8."""
    if not 0 <= fall < 1:
        raise ValueError(f"A fall is a fraction from 0 to below 1 (0.8 for 80%), not {fall}.")
    return fall / (1 - fall)


@takes_frames
def falls(prices: Prices, threshold: float = 0.2) -> list[Fall]:
    """Every fall from a record high that went at least `threshold` deep, oldest first."""
    _check_threshold(threshold)
    prices.need_daily(phrase("Dating each fall and its recovery needs daily closes."))
    depth = drawdowns(prices)
    peaks = np.flatnonzero(depth == 0).tolist()
    found = []
    for peak, after in zip(peaks, [*peaks[1:], len(prices)], strict=True):
        trough = peak + int(depth[peak:after].argmax())
        if _reaches(depth[trough], threshold):
            recovered = prices.dates[after] if after < len(prices) else None
            found.append(Fall(prices.dates[peak], prices.dates[trough], float(depth[trough]), recovered))
    return found


@takes_frames
def phases(prices: Prices, threshold: float = 0.2, rise: float | None = None) -> list[Phase]:
    """Bull and bear markets from turn to turn, oldest first.

    A peak is known only once the price has fallen `threshold` from it, and a trough once it has risen `rise`
    (by default the same). The last phase runs to the last day, and has not ended.
    """
    rise = threshold if rise is None else rise
    _check_threshold(threshold)
    if not 0 < rise < math.inf:
        raise ValueError(f"The rise must be a fraction above 0 (0.2 for 20%), not {rise}.")
    prices.need_daily(phrase("Counting bear markets needs daily closes."))
    closes = prices.closes
    turns: list[int] = []
    bull: bool | None = None  # not known until the first large move
    high = low = 0
    for day, close in enumerate(closes):
        high = day if close > closes[high] else high
        low = day if close < closes[low] else low
        if bull is not False and _reaches(1 - close / closes[high], threshold):
            turns.append(high)
            bull, low = False, day
        elif bull is not True and _reaches(close / closes[low] - 1, rise):
            turns.append(low)
            bull, high = True, day
    found = []
    for start, end in pairwise([*turns, len(closes) - 1]):
        change = closes[end] / closes[start] - 1
        # The last phase is still running, and may have given back its whole move.
        rising = bull if start == turns[-1] else change > 0
        found.append(Phase("bull" if rising else "bear", prices.dates[start], prices.dates[end], change))
    return found


@takes_frames
def tails(prices: Prices, count: int = 5, sigmas: float = 4) -> Tails:
    need(prices, 3)
    need_even(prices, phrase("Comparing one move with another needs evenly spaced closes."))
    logs = log_returns(prices)
    mean, spread = float(logs.mean()), float(logs.std(ddof=1))
    ranked = [(prices.dates[i + 1], math.expm1(logs[i])) for i in np.argsort(logs).tolist()]
    extreme = int(np.sum(np.abs(logs - mean) > sigmas * spread))
    expected = len(logs) * math.erfc(sigmas / math.sqrt(2))
    return Tails(ranked[:count], ranked[::-1][:count], mean, spread, extreme, expected)


def as_array(prices: Closes) -> Floats:
    prices = closes_of(prices) if is_frame(prices) else prices
    try:
        closes = np.asarray(prices.closes if isinstance(prices, Prices) else prices, dtype=float)
    except (TypeError, ValueError):
        raise ValueError("Expected prices: the result of read_prices, or a list of closes.") from None
    if closes.ndim != 1 or not closes.size or not np.all(np.isfinite(closes) & (closes > 0)):
        raise ValueError("Expected at least one close, each a number above zero.")
    return closes


def need(prices: Prices, count: int) -> None:
    """Refuse a series that is too short."""
    if not isinstance(prices, Prices):
        raise ValueError("This needs dated prices, such as read_prices gives.")
    if len(prices) < count:
        raise Refused(
            "This needs at least {n:,} prices, and {name} has {has:,}.",
            n=count,
            name=prices.label,
            has=len(prices),
        )


def need_even(prices: Prices, need: str) -> None:
    """Refuse a series whose moves span very different times."""
    if not prices.even:
        raise prices.lacking(need)


def _check_threshold(threshold: float) -> None:
    if not 0 < threshold < 1:
        raise ValueError(f"The threshold is a fraction between 0 and 1 (0.2 for 20%), not {threshold}.")


def _reaches(change: float, threshold: float) -> bool:
    """From 100 to 80 is a fall of 20%, whatever the rounding."""
    return bool(change >= threshold - 1e-12)
