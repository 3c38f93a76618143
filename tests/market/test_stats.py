import math
import statistics
from datetime import date, timedelta
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from cryptogames.market import landmarks, stats, whatif
from cryptogames.market.files.reading import read_prices
from cryptogames.market.series import Prices
from tests.market.files.layouts import CLOSES


def day(n):
    return date(2024, 1, 1) + timedelta(n)


def daily(*closes, step=1):
    return Prices([day(n * step) for n in range(len(closes))], closes)


@pytest.fixture(scope="module")
def real(shared):
    return {ticker: read_prices(shared / "prices" / f"{ticker.lower()}.csv") for ticker in landmarks.NAMES}


@pytest.mark.parametrize("ticker", landmarks.YEARS)
def test_real_prices_reproduce_the_yearly_table(real, ticker):
    measured = stats.by_year(real[ticker])
    for year, row in landmarks.YEARS[ticker].items():
        assert measured[year].close == approx(row.close, abs=0.5)
        assert (round(measured[year].volatility, 2), round(measured[year].worst_day, 3)) == row[1:]


def test_real_prices_reproduce_the_cycles_and_the_other_landmarks(real):
    bears = [phase for phase in stats.phases(real["BTC"], 0.5, rise=1) if phase.kind == "bear"][1:]
    assert [bear.start for bear in bears] == [cycle.peak_day for cycle in landmarks.CYCLES]
    assert [bear.end for bear in bears[:-1]] == [cycle.trough_day for cycle in landmarks.CYCLES[:-1]]
    assert stats.falls(real["BTC"], 0.5)[-1].trough_day == landmarks.CYCLES[-1].trough_day
    for ticker, prices in real.items():
        for when, close in landmarks.points(ticker).items():
            assert prices.on(when) == approx(close, rel=0.04 if close > 0.01 else 0.2), (ticker, when)


def test_real_bitcoin_in_round_figures(real):
    assert stats.volatility(real["BTC"].between("2020-01-01", "2024-12-31")) == approx(0.65, abs=0.01)
    assert stats.max_drawdown(real["BTC"]) == approx(0.845, abs=0.001)
    bears = sum(phase.kind == "bear" for phase in stats.phases(real["BTC"]))
    assert round(bears / (len(real["BTC"]) / 365)) == 3


@pytest.mark.parametrize(
    ("trades", "periods"),
    [
        (lambda d: True, 365),
        (lambda d: d.weekday() < 5, 252),
        (lambda d: d.weekday() not in (4, 5), 252),
        (lambda d: d.weekday() == 4, 365 / 7),
        (lambda d: d.toordinal() % 3 == 0, 365 / 3),
    ],
)
def test_the_dates_say_how_to_annualise(trades, periods):
    prices = Prices([d for d in map(day, range(300)) if trades(d)][:30], CLOSES)
    spread = statistics.stdev(math.log(b / a) for a, b in pairwise(CLOSES))
    assert stats.volatility(prices) == approx(spread * math.sqrt(periods))
    assert stats.rolling_volatility(prices, 29) == approx([stats.volatility(prices)])


def test_falls_and_the_time_to_recover():
    prices = daily(100, 80, 100, 200, 190, 210, 42, 60)
    assert stats.max_drawdown(prices) == stats.max_drawdown(list(prices.closes)) == approx(0.8)
    assert stats.rise_to_recover(0.8) == approx(4)
    first, last = stats.falls(prices, 0.2)
    assert (first.peak_day, first.trough_day, first.days_to_recover) == (day(0), day(1), 2)
    assert (last.peak_day, last.depth, last.days_to_recover) == (day(5), approx(0.8), None)


def test_phases_run_from_turn_to_turn():
    prices = daily(100, 110, 88, 80, 95, 96, 200, 170, 150, 160)
    assert [(p.kind, p.start.day - 1, p.end.day - 1) for p in stats.phases(prices)] == [
        ("bear", 1, 3),
        ("bull", 3, 6),
        ("bear", 6, 9),
    ]
    assert stats.phases(prices, 0.5) == [("bull", day(3), day(9), 1.0)]
    assert stats.phases(daily(100, 101)) == []


def test_one_wild_day_stands_outside_the_bell_curve():
    tails = stats.tails(daily(*[100, 101] * 50, 50.5))
    assert (tails.worst[0], tails.extreme_days) == ((day(100), approx(-0.5)), 1)
    assert tails.bell_curve_days == approx(100 * 6.334e-5, rel=1e-3)


def test_buying_on_each_day():
    prices = daily(100, 200, 50, 100)
    assert whatif.buying_each_day(prices).returns == approx([0, -0.5, 1])
    held = whatif.buying_each_day(prices, 2)
    assert (held.starts, list(held.returns), held.losing_share) == ((day(0), day(1)), [-0.5, -0.5], 1)


def test_regular_buying_gets_more_coins_in_a_dip():
    plans = whatif.lump_sum_and_regular(daily(*[100] * 30, *[50] * 31, 100), months=2)
    assert (list(plans.lump_sum.returns), list(plans.regular.returns), plans.lump_sum_wins) == ([0], [0.5], 0)


def test_futures_are_seeded_and_as_wide_as_the_past():
    prices = daily(*CLOSES)
    paths = whatif.futures(prices, 365, 2000, seed=3)
    growth = np.log(paths[:, -1] / CLOSES[-1])
    assert paths.shape == (2000, 366) and set(paths[:, 0]) == {CLOSES[-1]}
    assert (growth.mean(), growth.std()) == approx((0, stats.volatility(prices)), abs=0.04)
    assert np.array_equal(paths, whatif.futures(prices, 365, 2000, seed=3))
    assert whatif.futures(daily(1, 2, 4), 3, 1, trend=True)[0] == approx([4, 8, 16, 32])


def test_volatility_drag():
    assert whatif.seesaw(0.5, 2) == approx([1, 1.5, 0.75])
    assert whatif.drag(daily(100, 150, 75, step=365)) == approx((0, math.sqrt(0.75) - 1))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: stats.volatility(daily(1, 2)), "at least 3"),
        (lambda: stats.volatility([1, 2, 3]), "dated prices"),
        (lambda: stats.max_drawdown([1, -1]), "above zero"),
        (lambda: stats.max_drawdown("btc.csv"), "read_prices"),
        (lambda: stats.phases(daily(1, 2, 3, step=30)), "needs daily closes. Prices has gaps"),
        (lambda: stats.falls(daily(1, 2, 3, step=7)), "needs daily closes"),
        (lambda: stats.by_year(daily(1, 2, 3, step=30)), "needs daily closes"),
        (lambda: whatif.buying_each_day(daily(1, 2, 3, step=30), 7), "needs daily closes"),
        (lambda: stats.tails(Prices([*map(day, range(9)), day(99)], [1] * 10)), "2024-01-09 to 2024-04-09"),
        (lambda: stats.phases(daily(1, 2), 20), "0.2 for 20%"),
        (lambda: whatif.buying_each_day(daily(1, 2), 5), "needs 5 days"),
        (lambda: whatif.futures(daily(1, 2, 3), paths=10**9), "at most"),
    ],
)
def test_bad_requests_name_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
