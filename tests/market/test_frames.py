"""pandas in and out."""

import subprocess
import sys
from dataclasses import replace
from datetime import date
from random import Random

import numpy as np
import pandas as pd
import pytest

import cryptogames as cg
from cryptogames.charts import prices as charts
from cryptogames.charts import swings, whatif
from cryptogames.market import made_up
from tests.support import finish

rng = Random(18)
CLOSES = [100.0]
for _ in range(499):
    CLOSES.append(CLOSES[-1] * (0.95 + 0.1 * rng.random()))
DAYS = pd.date_range("2021-01-04", periods=500)
COIN = pd.Series(CLOSES, DAYS)
CANDLES = pd.DataFrame({"Open": COIN * 1.01, "High": COIN * 1.1, "Close": COIN, "Volume": 7}).rename_axis(
    "Date"
)


def yahoo(**tickers):
    return pd.concat(tickers, axis=1, names=["Ticker", "Price"]).swaplevel(axis=1).sort_index(axis=1)


SHAPES = {
    "a series": COIN,
    "a series of opens": COIN.rename("Open"),
    "nullable": COIN.astype("Float64"),
    "as text": COIN.map(repr).set_axis(DAYS.strftime("%Y-%m-%d")),
    "dates": COIN.set_axis(DAYS.date),
    "periods": COIN.to_period("D"),
    "newest first": COIN[::-1],
    "shuffled": COIN.sample(frac=1, random_state=1),
    "Tokyo": COIN.tz_localize("Asia/Tokyo"),
    "late in New York": COIN.shift(freq="23h").tz_localize("America/New_York"),
    "late in UTC": COIN.shift(freq="22h").tz_localize("UTC"),
    "padded": COIN.reindex(pd.date_range("2020-12-01", "2022-07-01")),
    "one nameless column": COIN.to_frame(),
    "candles": CANDLES,
    "a date column": CANDLES.reset_index(),
    "a date column, newest first": CANDLES.reset_index()[::-1],
    "a named row number": CANDLES.reset_index().rename_axis("id"),
    "yfinance": yahoo(BTC=CANDLES),
    "yfinance by ticker": yahoo(BTC=CANDLES).swaplevel(axis=1),
    "yfinance with a date column": yahoo(BTC=CANDLES).reset_index(),
    "yfinance's closes": yahoo(BTC=CANDLES)["Close"],
    "yfinance's column": yahoo(BTC=CANDLES)["Close", "BTC"],
    "stacked": yahoo(BTC=CANDLES).stack(future_stack=True),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_prices(shape):
    prices = cg.read_prices(SHAPES[shape])
    assert prices.dates == tuple(DAYS.date) and prices.closes == tuple(CLOSES)
    assert cg.max_drawdown(SHAPES[shape]) == cg.max_drawdown(CLOSES)
    assert cg.volatility(SHAPES[shape]) == cg.volatility(prices)


@pytest.mark.parametrize(
    ("days", "volatility"),
    [(DAYS, 0.5515687516040617), (pd.bdate_range(DAYS[0], periods=500), 0.4583038356661692)],
)
def test_the_figures_are_empyricals(days, volatility):
    """From empyrical-reloaded 0.7.1: max_drawdown, and annual_volatility of log returns at 365 and at 252."""
    for series in (COIN.set_axis(days), COIN.set_axis(days).asfreq("D")[::-1]):
        assert cg.max_drawdown(series) == pytest.approx(0.359551432911068, rel=1e-12)
        assert cg.volatility(series) == pytest.approx(volatility, rel=1e-12)


@pytest.mark.parametrize("zone", ["Europe/London", "Europe/Berlin", "Asia/Tokyo"])
@pytest.mark.parametrize("shown_in", ["UTC", None])
def test_local_midnights_in_utc_have_the_days_that_their_file_has(zone, shown_in):
    days = pd.bdate_range("2021-01-04", periods=500)
    series = COIN.set_axis(days.tz_localize(zone).tz_convert(shown_in)).rename("Close").rename_axis("Date")
    if (zone, shown_in) == ("Asia/Tokyo", None):  # 15:00 from Sunday to Thursday may be a closing time.
        assert "midnights=True" in repr(cg.read_prices(series))
        assert cg.read_prices(series, midnights=True).dates == tuple(days.date)
    else:
        from_file = cg.read_prices(series.to_csv().encode())
        assert cg.read_prices(series).dates == from_file.dates == tuple(days.date)


def test_several_tickers_are_chosen_from_or_compared():
    both = yahoo(**{"BTC-USD": CANDLES, "ETH-USD": CANDLES * 2})
    with pytest.raises(ValueError, match=r"several assets.*ETH-USD.*read_prices"):
        cg.max_drawdown(both)
    ether = cg.read_prices(both, asset="ETH-USD")
    assert (ether.name, ether.currency, ether.closes[0]) == ("ETH-USD", "$", 200)
    for frame in (both, both["Close"]):
        assert charts.compare_chart(frame).title == "The deepest fall was 36% for BTC-USD, 36% for ETH-USD"


def test_charts_and_decks_take_frames():
    prices = cg.read_prices(CANDLES)
    for chart in (charts.price_chart, charts.phase_chart, swings.volatility_chart, whatif.buying_chart):
        assert chart(CANDLES).title == chart(prices).title
    assert charts.drawdown_chart(prices=COIN).title == charts.drawdown_chart(prices).title
    assert cg.history_deck(COIN, alt=CANDLES[::-1]) == cg.history_deck(prices, prices)


def test_closes_without_dates_have_a_drawdown_but_no_volatility():
    assert cg.max_drawdown(pd.Series([100, np.nan, 1000, 100])) == 0.9
    with pytest.raises(ValueError, match="No column of dates"):
        cg.volatility(pd.Series(CLOSES))


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (COIN[:0], "Series is empty"),
        (COIN.pct_change(), "Unreadable rows"),
        (COIN.mask(DAYS[9] == DAYS, -5), "not a number above zero"),
        (pd.concat([COIN, pd.Series([1.0], pd.to_datetime(["2099-01-01"]))]), "in the future"),
        (pd.concat([COIN, COIN * 2]), "different prices"),
    ],
)
def test_a_statistic_never_leaves_out_a_price_in_silence(frame, cause):
    with pytest.raises(ValueError, match=cause):
        cg.max_drawdown(frame)


def test_prices_go_out_and_come_back():
    prices = replace(cg.read_prices(COIN.rename("Gold")), currency="€")
    series = prices.to_pandas()
    assert series.name == "Gold" and series["2021-01-05"] == CLOSES[1]
    assert charts.price_chart(series).title == charts.price_chart(prices).title
    assert cg.read_prices(series).on(date(2021, 1, 5)) == CLOSES[1]


def test_made_up_prices_stay_made_up():
    series = made_up.coin().to_pandas()
    assert series.index[0] == 1
    assert charts.price_chart(series).badge and cg.volatility(series) == cg.volatility(made_up.coin())


def test_results_have_a_row_for_each_bot():
    for results in (cg.simulate(["cash", "miner"], 20, 1), cg.tournament("moon", ["cash", "miner"], 4, 1)):
        frame = results.to_pandas()
        assert [*frame] == ["name", "win_rate", "low", "high"]
        assert [*frame.name] == ["cash", "miner"] and tuple(frame.win_rate) == results.win_rates


def test_a_record_has_a_row_for_each_move():
    game = cg.new_game("moon", 2, 1, rounds=2)
    assert game.record().to_pandas().empty
    game.play(0, {"kind": "buy", "coin": "ALT", "amount": 2}, at=1500)
    frame = finish(game, ["cash", "cash"]).record().to_pandas()
    assert frame.loc[1].to_dict() == {"seat": 0, "seconds": 1.5, "kind": "buy", "coin": "ALT", "amount": 2}
    assert [*frame.kind] == [step.move.kind for step in game.steps]


def test_pandas_is_optional():
    program = (
        "import sys; sys.modules['pandas'] = None; import cryptogames as cg;"
        "assert cg.max_drawdown([2, 1]) == 0.5; cg.new_game('moon').record().to_pandas()"
    )
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert said.splitlines()[-1].endswith("needs pandas. Install it with: pip install pandas")
