import math
from datetime import date, timedelta

import pytest

from cryptogames.market import store
from cryptogames.market.files.reading import read_prices
from cryptogames.market.series import Prices
from tests.conftest import SHARED

TICKERS = ("BTC", "ETH", "SP500", "BCC", "LUNA", "FTT")


def made_up(ticker):
    days = [date(2014, 1, 1) + timedelta(day) for day in range(12 * 366)]
    closes = [
        100 * math.exp(day / 1500 + math.sin(day / 90) + math.sin(day) / 30) for day in range(len(days))
    ]
    return Prices(days, closes, f"Made-up {ticker}", "made up for tests")


@pytest.fixture(scope="session")
def full_history():
    """Real daily prices where the files are at hand, and made-up ones elsewhere."""
    files = {ticker: SHARED / "prices" / f"{ticker.lower()}.csv" for ticker in TICKERS}
    return {
        ticker: read_prices(file) if file.is_file() else made_up(ticker) for ticker, file in files.items()
    }


@pytest.fixture
def kept_prices(home, full_history):
    for ticker, prices in full_history.items():
        store.save(ticker, prices)
    return home


@pytest.fixture(params=["landmarks", "real prices", "monthly files"])
def true_prices(request):
    """For a claim that must hold offline, with real prices kept, and with files that are too thin to use."""
    if request.param == "monthly files":
        for ticker, prices in request.getfixturevalue("full_history").items():
            store.save(ticker, Prices(prices.dates[::30], prices.closes[::30], prices.name))
    if request.param == "real prices":
        request.getfixturevalue("shared")
        request.getfixturevalue("kept_prices")
    return request.param == "real prices"
