import pytest

from cryptogames.market import store
from cryptogames.market.files.reading import read_prices
from cryptogames.market.series import Prices

TICKERS = ("BTC", "ETH", "SP500", "BCC", "LUNA", "FTT")


@pytest.fixture(scope="session")
def full_history(shared):
    """Real daily prices. Without their files, `shared` skips the test and says why."""
    return {ticker: read_prices(shared / "prices" / f"{ticker.lower()}.csv") for ticker in TICKERS}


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
        request.getfixturevalue("kept_prices")
    return request.param == "real prices"
