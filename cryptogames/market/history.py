"""The real closes at hand: those downloaded or added, and otherwise the few that ship with the package."""

from dataclasses import replace
from datetime import date, timedelta

from cryptogames.base.words import Refused
from cryptogames.market import landmarks, store
from cryptogames.market.series import GET_DAILY, Day, Prices, as_day

SLACK = timedelta(days=4)
"""A series still covers a span whose ends fall on a weekend or a holiday."""


def history(ticker: str = "BTC", start: Day | None = None, end: Day | None = None) -> Prices:
    """Real closes from `start` to `end`. Check `.daily` before taking them for every day.

    Of the kept series that cover the span, the fullest is used. If none does, the landmarks are, and a span
    that they do not cover either is refused.
    """
    ticker = store.as_ticker(ticker)
    kept = [_named(entry) for entry in store.entries(ticker)]
    shipped = [dated_closes(ticker)] if ticker in landmarks.NAMES else []
    if not kept + shipped:
        raise ValueError(
            f"There are no prices for {ticker}. Choose from {', '.join(tickers())}, or add a file."
        )
    first, last = (None if day is None else as_day(day) for day in (start, end))
    if found := _cut(kept, first, last, SLACK) or _cut(shipped, first, last, SLACK):
        return max(found, key=len)
    have = max(kept or shipped, key=len)
    hole = f" {have.spacing}" if any(have.skips(day) for day in (first, last) if day) else ""
    raise ValueError(
        f"Real prices of {have.name} here do not cover {first or 'their start'} to {last or 'their end'}: "
        f"there are {len(have):,} closes, from {have.span}.{hole} {GET_DAILY}"
    )


def every_day(ticker: str, start: date, end: date) -> Prices | None:
    """Kept dollar closes for each trading day of the span, under the market's usual name; or else None."""
    ticker = store.as_ticker(ticker)
    never_shuts = ticker in landmarks.NAMES and ticker != "SP500"
    found = [
        prices
        for prices in _cut(_in_dollars(ticker), start, end, timedelta() if never_shuts else SLACK)
        if prices.daily
        and (
            not never_shuts
            or (len(prices) > 0.98 * (end - start).days and prices.span == f"{start} to {end}")
        )
    ]
    if not found:
        return None
    best = max(found, key=len)
    return replace(best, currency="$") if never_shuts else best


def dated_closes(ticker: str) -> Prices:
    """The landmarks of one of `landmarks.NAMES`, whatever is kept."""
    points, name, sign = landmarks.points(ticker), landmarks.NAMES[ticker], "" if ticker == "SP500" else "$"
    return Prices(
        tuple(points), tuple(points.values()), name, landmarks.source(ticker), currency=sign, landmarks=True
    )


def tickers() -> dict[str, str]:
    """Every ticker that `history` knows, with its name."""
    kept = {entry.ticker: entry.prices.name for entry in store.entries()}
    return landmarks.NAMES | {ticker: name for ticker, name in kept.items() if ticker not in landmarks.NAMES}


def real_days() -> list[date]:
    """The days with real dollar prices for all five coins, oldest first: the landmarks and any kept."""
    kept = [{day for prices in _in_dollars(coin) for day in prices.dates} for coin in landmarks.COINS]
    return sorted(set.intersection(*kept) | landmarks.DAYS.keys())


def prices_on(day: Day) -> dict[str, float]:
    """The five coins' real closes on one of `real_days()`."""
    day = as_day(day)
    if day in landmarks.DAYS:
        return dict(landmarks.DAYS[day])
    found = {}
    for coin in landmarks.COINS:
        prices = next((prices for prices in _in_dollars(coin) if day in prices.dates), None)
        if prices is None:
            raise Refused(
                "There is no real price for {name} on {day}. Choose another day, or download prices first.",
                name=landmarks.NAMES[coin],
                day=day,
            )
        found[coin] = prices.on(day)
    return found


def latest() -> tuple[date, dict[str, float]]:
    """The last day with real prices for all five coins, and those prices."""
    day = real_days()[-1]
    return day, prices_on(day)


def _named(entry: store.Entry) -> Prices:
    """Under the market's usual name, whatever its file was called."""
    usual = landmarks.NAMES.get(entry.ticker)
    return replace(entry.prices, name=usual) if usual else entry.prices


def _in_dollars(coin: str) -> list[Prices]:
    """Fullest first. Weekly and monthly files are left out: many date a period's close on its first day."""
    kept = map(_named, store.entries(coin))
    usable = [prices for prices in kept if prices.currency in ("$", "") and (prices.daily or not prices.even)]
    return sorted(usable, key=len, reverse=True)


def _reaches(prices: Prices, day: date, slack: timedelta) -> bool:
    """Whether the day is neither beyond the series' ends nor in a hole in it."""
    return prices.dates[0] - slack <= day <= prices.dates[-1] + slack and not prices.skips(day)


def _cut(series: list[Prices], start: date | None, end: date | None, slack: timedelta) -> list[Prices]:
    """Those that reach both ends of the span and have a close in it, cut to it."""
    return [
        prices.between(start, end)
        for prices in series
        if all(_reaches(prices, day, slack) for day in (start, end) if day)
        and any((start or day) <= day <= (end or day) for day in prices.dates)
    ]
