import shutil
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from cryptogames.market import landmarks, made_up, stats, store
from cryptogames.market.history import every_day, history, latest, prices_on, real_days, tickers
from cryptogames.market.series import Prices
from tests.market.files.layouts import CLOSES, DATES

TOY = Prices(DATES, CLOSES, "Toy", "toy.csv")


def flat(days):
    return Prices(days, [1] * len(days))


YEAR = [date(2021, 1, 1) + timedelta(day) for day in range(365)]


@pytest.mark.parametrize("ticker", landmarks.NAMES)
def test_with_nothing_kept_a_real_name_has_only_its_dated_closes(ticker):
    prices = history(ticker)
    assert dict(zip(prices.dates, prices.closes, strict=True)) == landmarks.points(ticker)
    assert not (prices.simulated or prices.daily or prices.even) and "not every day" in repr(prices)
    with pytest.raises(ValueError, match="only a few dated closes"):
        prices.on(prices.dates[0] + timedelta(1))
    with pytest.raises(ValueError, match="only a few dated closes"):
        stats.volatility(prices)


@pytest.mark.parametrize("span", [("2000-01-01", None), (None, "2040-01-01"), ("2019-02-01", "2019-03-01")])
def test_a_span_that_real_closes_do_not_cover_is_refused(span):
    store.save("SP500", flat(YEAR))
    with pytest.raises(ValueError, match=r"do not cover .* from 2021-01-01 to 2021-12-31"):
        history("SP500", *span)


@pytest.mark.parametrize(
    ("keep", "as_coin", "as_shares"),
    [
        (lambda day: True, True, True),
        (lambda day: day != date(2021, 5, 5), True, True),
        (lambda day: day.weekday() < 5, False, True),
        (lambda day: day.weekday() < 5 and day.month != 6, False, False),
        (lambda day: not date(2021, 5, 10) < day < date(2021, 5, 16), False, False),
        (lambda day: day.toordinal() % 2 == 0, False, False),
        (lambda day: day.weekday() == 4, False, False),
        (lambda day: day.day == 1 or day == YEAR[-1], False, False),
        (lambda day: day > YEAR[1], False, True),
    ],
)
def test_only_a_file_with_every_trading_day_is_taken_for_one(keep, as_coin, as_shares):
    for ticker, wanted in (("BTC", as_coin), ("SP500", as_shares)):
        store.save(ticker, flat([*filter(keep, YEAR)]))
        assert bool(every_day(ticker, YEAR[0], YEAR[-1])) == wanted


def test_a_longer_monthly_file_does_not_hide_a_daily_one():
    store.save("BTC", flat([date(year, month, 1) for year in range(1980, 2026) for month in range(1, 13)]))
    store.save("BTC", flat(YEAR), "downloaded")
    assert history("BTC", "2021-02-01", "2021-11-01").daily and every_day("BTC", YEAR[0], YEAR[-1])


def test_made_up_prices_have_no_real_name_or_date():
    for prices in (made_up.coin(), made_up.other_coin(), made_up.shares()):
        assert prices.simulated and prices.daily and prices.name.startswith("Pretend")
        assert prices.span == "day 1 to day 4,200" and "Made up" in repr(prices)


def test_kept_prices_are_used_for_the_spans_that_they_cover():
    store.save("Bitcoin", TOY)
    assert history("btc") == replace(TOY, name="Bitcoin")
    assert history("BTC", "2023-03-01", "2023-03-02").closes == CLOSES[9:11]
    assert history("BTC", "2018-01-01", "2023-03-02").landmarks


def test_a_download_and_an_added_file_are_both_kept_and_the_longer_serves():
    store.save("BTC", TOY.between("2023-03-01"))
    store.save("BTC", TOY, "downloaded")
    assert history("BTC") == replace(TOY, name="Bitcoin")
    assert (store.remove("BTC"), store.remove("BTC")) == ("added", "downloaded")
    assert history("BTC").landmarks


def test_the_first_stored_format_is_still_read():
    shutil.copytree(Path(__file__).parent / "saves", store.folder())
    assert history("toy") == Prices(
        (date(2024, 1, 1), date(2024, 1, 2)), (1.5, 2), "Toy coin", "toy.csv", currency="€"
    )
    assert tickers()["TOY"] == "Toy coin"


def test_a_damaged_file_is_passed_over_and_listed():
    store.save("BTC", TOY)
    [path] = store.folder().iterdir()
    path.write_bytes(path.read_bytes()[:50])
    assert history("BTC").landmarks and store.damaged() == [path]


@pytest.mark.parametrize(
    ("name", "ticker"), [("BTC-USD", "BTC"), ("S&P 500", "SP500"), ("../../x y", "X-Y"), ("usdt", "USDT")]
)
def test_names_become_tickers_inside_the_folder(name, ticker):
    assert store.save(name, TOY).ticker == ticker
    assert [path.name for path in store.folder().iterdir()] == [f"{ticker}.added.json"]


def test_what_cannot_be_kept_or_found(monkeypatch):
    monkeypatch.setattr(store, "MAX_KEPT", 1)
    store.save("A", TOY)
    for call, cause in [
        (lambda: store.save("B", TOY), "At most 1"),
        (lambda: store.save("A", made_up.coin()), "Simulated"),
        (lambda: store.save("..", TOY), "cannot name"),
        (lambda: history("DOGE"), "Choose from BTC"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_the_calculator_gets_real_dollar_prices_only():
    assert latest() == (date(2024, 12, 31), landmarks.DAYS[date(2024, 12, 31)])
    later = Prices((date(2026, 1, 1), date(2026, 1, 2)), (5, 6))
    for coin in landmarks.COINS[:-1]:
        store.save(coin, later)
    store.save("LTC", replace(later, currency="€"))
    with pytest.raises(ValueError, match="no real price for Litecoin"):
        prices_on("2026-01-01")
    store.save("LTC", later.between(end="2026-01-01"), "downloaded")
    assert latest() == (date(2026, 1, 1), dict.fromkeys(landmarks.COINS, 5))
    assert real_days() == [*landmarks.DAYS, date(2026, 1, 1)]


@pytest.mark.parametrize("span", [("2021-06-01", "2021-12-01"), ("2021-01-10", "2021-06-01")])
def test_a_span_that_starts_or_ends_in_a_hole_is_not_cut_short(span):
    store.save("TOY", flat([day for day in YEAR if not 4 <= day.month <= 8]))
    with pytest.raises(
        ValueError, match=r"do not cover .* gaps: the longest is from 2021-03-31 to 2021-09-01"
    ):
        history("TOY", *span)
    assert history("TOY", "2021-09-01").daily and not history("TOY", "2021-01-10", "2021-12-01").even
    store.save("TOY", flat(YEAR[::30]))
    assert history("TOY", *span).even


def test_a_monthly_row_is_not_taken_for_its_days_close():
    firsts = [day for day in YEAR if day.day == 1]
    for coin in landmarks.COINS:
        store.save(coin, Prices(firsts, [7] * 12))
    assert real_days() == [*landmarks.DAYS]
    for coin in landmarks.COINS:
        store.save(coin, flat(YEAR), "downloaded")
    assert prices_on("2021-03-01") == dict.fromkeys(landmarks.COINS, 1)
