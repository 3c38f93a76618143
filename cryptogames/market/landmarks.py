"""Dated prices that ship with the package, in US dollars. Vendors differ by about a day or a percent."""

from datetime import date
from typing import NamedTuple

from cryptogames.base.words import phrase

SOURCE = phrase("Daily closes: CoinMarketCap to 2021-07-06 (Bitcoin Cash to 2018-02-20), CoinGecko after")
SHARES_SOURCE = phrase("S&P 500 closes: FRED")
INFLATION_SOURCE = phrase("Consumer prices: US Bureau of Labor Statistics, CPI-U")

COINS = ("BTC", "ETH", "XMR", "BCH", "LTC")

NAMES = {
    "BTC": "Bitcoin",
    "ETH": "Ethereum",
    "XMR": "Monero",
    "BCH": "Bitcoin Cash",
    "LTC": "Litecoin",
    "SP500": "S&P 500",
    "BCC": "BitConnect",
    "LUNA": phrase("Terra's LUNA"),
    "FTT": phrase("FTX's token"),
}


class Cycle(NamedTuple):
    """A peak and the lowest close that followed it."""

    peak_day: date
    peak: float
    trough_day: date
    trough: float

    @property
    def fall(self) -> float:
        return 1 - self.trough / self.peak


class Year(NamedTuple):
    """A calendar year: its last close, its annualised volatility, and the return of its worst day."""

    close: float
    volatility: float
    worst_day: float


class Holds(NamedTuple):
    """Of one-year holds begun on each day of `HOLDS_BEGUN`: the share that gained, and the worst return."""

    gained: float
    worst: float


CYCLES = (
    Cycle(date(2013, 12, 4), 1_151, date(2015, 1, 14), 178),
    Cycle(date(2017, 12, 16), 19_497, date(2018, 12, 15), 3_237),
    Cycle(date(2019, 6, 26), 13_016, date(2020, 3, 12), 4_971),
    Cycle(date(2021, 4, 13), 63_504, date(2021, 7, 20), 29_972),
    Cycle(date(2021, 11, 8), 67_617, date(2022, 11, 9), 15_742),
    Cycle(date(2025, 10, 6), 124_774, date(2026, 6, 30), 58_573),
)
"""Bitcoin's big falls. The last trough is only the lowest close up to `AS_OF`."""

AS_OF = date(2026, 7, 18)

YEARS: dict[str, dict[int, Year]] = {
    "BTC": {
        2017: Year(14_156, 0.94, -0.187),
        2018: Year(3_743, 0.82, -0.169),
        2019: Year(7_194, 0.67, -0.141),
        2020: Year(29_002, 0.77, -0.372),
        2021: Year(46_320, 0.80, -0.138),
        2022: Year(16_541, 0.64, -0.158),
        2023: Year(42_208, 0.43, -0.078),
        2024: Year(93_508, 0.52, -0.082),
        2025: Year(87_520, 0.42, -0.086),
    },
    "SP500": {
        2017: Year(2_674, 0.07, -0.018),
        2018: Year(2_507, 0.17, -0.041),
        2019: Year(3_231, 0.12, -0.030),
        2020: Year(3_756, 0.35, -0.120),
        2021: Year(4_766, 0.13, -0.026),
        2022: Year(3_840, 0.24, -0.043),
        2023: Year(4_770, 0.13, -0.020),
        2024: Year(5_882, 0.13, -0.030),
        2025: Year(6_846, 0.19, -0.060),
    },
}

LATEST = 64_796
"""Bitcoin's close on `AS_OF`."""

SHARES = {
    date(2017, 12, 15): 2_676,
    date(2018, 12, 14): 2_600,
    date(2020, 2, 19): 3_386,
    date(2020, 3, 23): 2_237,
    date(2021, 11, 8): 4_702,
    date(2022, 1, 3): 4_797,
    date(2022, 10, 12): 3_577,
    date(2022, 11, 21): 3_950,
}
"""The S&P 500 at the ends of its two bear markets, and on the last trading day up to four of `DAYS`."""

BEAR_YEARS = date(2018, 1, 1), date(2024, 12, 31)
BEAR_FALLS = tuple(percent / 100 for percent in range(10, 81, 5))
BEARS = {
    "BTC": (61, 36, 20, 14, 9, 8, 8, 6, 5, 4, 4, 2, 2, 2, 1),
    "ETH": (84, 50, 27, 21, 17, 11, 9, 8, 6, 6, 5, 4, 3, 2, 1),
    "SP500": (7, 4, 2, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
}
"""The bear markets that `stats.phases` counts in daily closes of `BEAR_YEARS`, at each of `BEAR_FALLS`."""

HOLDS_BEGUN = date(2016, 2, 12), date(2025, 2, 11)
HOLDS = {"SP500": Holds(0.85, -0.21), "BTC": Holds(0.75, -0.83)}

CONSUMER_PRICES = {2017: 246.524, 2025: 324.054}
"""The US consumer price index in December: CPI-U, all items, not seasonally adjusted."""

DAYS: dict[date, dict[str, float]] = {
    date(2017, 12, 16): {"BTC": 19_497, "ETH": 696, "XMR": 327, "BCH": 1_802, "LTC": 299},
    date(2018, 1, 16): {"BTC": 11_491, "ETH": 1_054, "XMR": 320, "BCH": 1_772, "LTC": 188},
    date(2018, 12, 15): {"BTC": 3_237, "ETH": 84, "XMR": 39, "BCH": 77, "LTC": 24},
    date(2020, 3, 12): {"BTC": 4_971, "ETH": 112, "XMR": 33, "BCH": 150, "LTC": 31},
    date(2021, 11, 8): {"BTC": 67_617, "ETH": 4_815, "XMR": 275, "BCH": 640, "LTC": 229},
    date(2022, 11, 21): {"BTC": 15_814, "ETH": 1_110, "XMR": 127, "BCH": 103, "LTC": 61},
    date(2024, 12, 31): {"BTC": 93_508, "ETH": 3_337, "XMR": 194, "BCH": 434, "LTC": 103},
}
"""The five coins on seven days."""

DAY_NOTES = {
    date(2017, 12, 16): phrase("Bitcoin's 2017 peak"),
    date(2018, 1, 16): phrase("BitConnect collapses"),
    date(2018, 12, 15): phrase("Bitcoin's 2018 low"),
    date(2020, 3, 12): phrase("The March 2020 crash"),
    date(2021, 11, 8): phrase("Bitcoin's 2021 peak"),
    date(2022, 11, 21): phrase("After FTX failed"),
    date(2024, 12, 31): phrase("The end of 2024"),
}

COLLAPSES: dict[str, dict[date, float]] = {
    "BCC": {
        date(2017, 1, 20): 0.15,
        date(2017, 6, 1): 22,
        date(2017, 10, 1): 139,
        date(2017, 12, 29): 463,
        date(2018, 1, 15): 256,
        date(2018, 1, 16): 19.28,
        date(2018, 2, 20): 3.52,
    },
    "LUNA": {
        date(2022, 4, 4): 116,
        date(2022, 5, 8): 64,
        date(2022, 5, 10): 17,
        date(2022, 5, 11): 1.06,
        date(2022, 5, 13): 0.0001,
    },
    "FTT": {date(2021, 9, 9): 80.49, date(2022, 11, 7): 22, date(2022, 11, 8): 5.47, date(2022, 11, 9): 2.20},
}
"""Each includes the coin's highest close."""


def last_trading_day(ticker: str, year: int) -> date:
    """Coins trade on 31 December whatever the day; shares stop on the last weekday."""
    day = date(year, 12, 31)
    return day.replace(day=31 - max(0, day.weekday() - 4)) if ticker == "SP500" else day


def points(ticker: str) -> dict[date, float]:
    """Every landmark of one ticker, oldest first; empty if it has none."""
    known = {day: prices[ticker] for day, prices in DAYS.items() if ticker in prices}
    known |= {last_trading_day(ticker, year): row.close for year, row in YEARS.get(ticker, {}).items()}
    known |= COLLAPSES.get(ticker, {})
    if ticker == "SP500":
        known |= SHARES
    if ticker == "BTC":
        known[AS_OF] = LATEST
        known |= {cycle.peak_day: cycle.peak for cycle in CYCLES}
        known |= {cycle.trough_day: cycle.trough for cycle in CYCLES}
    return dict(sorted(known.items()))


def source(ticker: str) -> str:
    return SHARES_SOURCE if ticker == "SP500" else SOURCE
