"""Trade a year of prices without knowing which year it is. A player is either all in or all out."""

from collections.abc import Sequence
from datetime import date, timedelta

from msgspec import Struct

from cryptogames.base.words import apart
from cryptogames.course.outcomes import Outcome, outcome
from cryptogames.market import made_up
from cryptogames.market.history import every_day

PREDICTION = "sell-the-top"
STAKE = 1_000
FEE = 0.01
TRADES = 3
STEP = 14  # days between choices
STEPS = 26
WATCHED = 4  # steps that have passed before the first choice

CHOICES = STEPS - WATCHED
STARTS = (date(2017, 5, 20), date(2023, 3, 15), date(2021, 7, 19))
"""The same years for everyone: a late top, hardly a turn, an early top. Each top falls on a choice."""
HIDDEN_YEARS = len(STARTS)
SEEDS = (9209, 148, 6857)
"""Made-up years of the same three kinds, for when Bitcoin's daily closes are not kept."""


class Trade(Struct, frozen=True):
    day: int
    kind: str


class Ending(Struct, frozen=True):
    name: str
    span: tuple[date, ...]  # its first and last day, if it is real
    top_day: int
    held: int  # what the stake would be with no trade
    verdict: Outcome


class MarketView(Struct, frozen=True):
    """The year so far. Prices are scaled so that the first is the stake."""

    year: int
    years: int
    days: int
    step: int
    stake: int
    fee: float
    prices: tuple[int, ...]
    wealth: tuple[int, ...]
    holding: bool
    trades: tuple[Trade, ...]
    trades_left: int
    simulated: bool
    source: str
    ending: Ending | None


def play(year: int, swaps: Sequence[bool], simulated: bool = False) -> MarketView:
    """The view after these choices: True swaps coins for cash or back, and False waits.

    Choices after the year's end are left out, and a swap after the last trade is a wait. The coin is
    Bitcoin if its daily closes are kept. Otherwise, or to finish a year begun as `simulated`, it is made up.
    """
    if year not in range(len(STARTS)):
        raise ValueError(f"The hidden years are numbered 0 to {len(STARTS) - 1}, not {year!r:.20}.")
    start = STARTS[year]
    end = start + timedelta(STEPS * STEP)
    real = None if simulated else every_day("BTC", start, end)
    coin = real or made_up.coin(STEPS * STEP + 1, SEEDS[year])
    choices = [*[False] * WATCHED, *swaps][:STEPS]
    days = range(len(choices) * STEP + 1)
    prices = [STAKE * coin.on(coin.dates[0] + timedelta(day)) / coin.closes[0] for day in days]

    wealth, holding = [float(STAKE)], True
    trades: list[Trade] = []
    for day in days[:-1]:
        kept = 1.0
        if day % STEP == 0 and choices[day // STEP] and len(trades) < TRADES:
            trades.append(Trade(day, "Sold" if holding else "Bought"))
            holding, kept = not holding, 1 - FEE
        wealth.append(wealth[-1] * kept * (prices[day + 1] / prices[day] if holding else 1))

    ending = None
    if len(choices) == STEPS:
        top_day = prices.index(max(prices))
        span = (start, end) if real else ()
        ending = Ending(coin.name, span, top_day, round(prices[-1]), _verdict(prices, trades))
    return MarketView(
        year=year,
        years=len(STARTS),
        days=STEPS * STEP,
        step=STEP,
        stake=STAKE,
        fee=FEE,
        prices=tuple(map(round, prices)),
        wealth=tuple(map(round, wealth)),
        holding=holding,
        trades=tuple(trades),
        trades_left=TRADES - len(trades),
        simulated=coin.simulated,
        source=coin.source,
        ending=ending,
    )


def _verdict(prices: list[float], trades: list[Trade]) -> Outcome:
    sales = [prices[trade.day] for trade in trades if trade.kind == "Sold"]
    if not sales:
        return outcome(PREDICTION, "far", "unsold")
    short = 1 - max(sales) / max(prices)
    kind = "near" if short <= 0.1 else "short" if short <= 0.3 else "far"
    places = max(apart(short, line) for line in (0, 0.1, 0.3))
    return outcome(PREDICTION, kind, "below" if short else "top", percent=round(100 * short, places or None))
