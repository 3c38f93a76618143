"""What the lessons and guides say of the past, against the real daily closes, whatever prices are kept."""

import re
import tomllib
from datetime import date, timedelta
from importlib.resources import files
from itertools import pairwise
from statistics import fmean

import pytest
from pytest import approx

from cryptogames import lessons
from cryptogames.charts.chart import SIMULATED
from cryptogames.course.activities import hidden_market
from cryptogames.course.figures import markets
from cryptogames.course.questions import QUESTIONS
from cryptogames.games.bubble.charts import bitcoin_chart
from cryptogames.market import landmarks, stats, whatif
from cryptogames.market.files.reading import read_prices
from tests.course.reading import prose
from tests.course.test_figures import answer, number

REAL_WORDS = r"Bitcoin|BTC|S&P|\b(19|20)\d\d\b"


@pytest.fixture(scope="module")
def real(shared):
    return {ticker: read_prices(shared / "prices" / f"{ticker.lower()}.csv") for ticker in landmarks.NAMES}


def cases():
    return tomllib.loads(files("cryptogames.debriefs").joinpath("scams.toml").read_text("utf-8"))["cases"]


def figures(text):
    return [float(found.replace(",", "")) for found in re.findall(r"\$([\d,]*\d)", text)]


def test_every_count_of_bear_markets(real, true_prices):
    for coin in landmarks.BEARS:
        prices = real[coin].between("2018-01-01", "2024-12-31")
        for fall in landmarks.BEAR_FALLS:
            bears = sum(phase.kind == "bear" for phase in stats.phases(prices, fall))
            title = lessons.bear_markets(coin, fall).title
            assert re.match(rf"{landmarks.NAMES[coin]} had {bears} bear markets? in 7 years", title)
    coin, shares = (number(r"had (\d+)", lessons.bear_markets(each).title) for each in ("BTC", "SP500"))
    assert f"had {coin} in those seven years, and US stocks had {shares}." in (
        QUESTIONS["count-the-bears"].explanation
    )
    assert round(coin / 7) == 3 and "three" in answer("count-the-bears")


def test_the_hidden_years_are_real_or_have_no_date(real, true_prices):
    for year, start in enumerate(hidden_market.STARTS):
        view = hidden_market.play(year, [False] * 26)
        if true_prices:
            assert view.ending.held == round(
                1000 * real["BTC"].on(start + timedelta(364)) / real["BTC"].on(start)
            )
        else:
            assert view.simulated and not re.search(r"Bitcoin|May|March|July", repr(view))


def test_the_crowd(true_prices):
    charts = [lessons.crowd(0), lessons.crowd(1), lessons.crowd(1, later=True)]
    calm, eager, later = (number(r"(\d+)% of a made-up crowd", chart.title) for chart in charts)
    assert calm < 35 and 70 <= eager <= 80 and later < 20 and "three quarters" in answer("who-lost")
    assert "reckoned in 2022, near that year’s low" in QUESTIONS["who-lost"].explanation
    if true_prices:
        said = f"{eager}% of the made-up crowd had lost in November 2022, and {later}% in July 2026"
        assert said in prose("guide-bull-and-bear")


def test_offers_dates_the_share_who_lost_too():
    assert "In 2022, near that year's low" in cases()["retail"]["text"]


def test_a_made_up_chart_has_no_real_name_or_date_and_offers_real_prices(true_prices):
    for chart in (lessons.crowd(), lessons.one_year(), lessons.next_year(), lessons.next_year(2021)):
        assert (chart.badge == SIMULATED) == chart.wants_prices == (not true_prices)
        assert bool(re.search(REAL_WORDS, f"{chart.title} {chart.alt} {chart.note}")) == true_prices


def test_the_search_and_its_chart_crown_the_same_setting(true_prices):
    best = max(range(5, 201, 5), key=lambda days: lessons.backtest(days, 6))
    assert f" of {'2021' if true_prices else 'year 6'}, {best} days," in lessons.next_year(6).title
    assert best == 40 or not true_prices


@pytest.mark.parametrize(("coin", "took"), [("BCC", "53 days"), ("LUNA", "39 days"), ("FTT", "14 months")])
def test_each_collapse(real, true_prices, coin, took):
    prices, end = real[coin], max(landmarks.COLLAPSES[coin])
    peak = max(prices.closes)
    title = lessons.collapse(coin).title
    assert number(r"\$(\d+)", title) == int(peak) and title.endswith(f"in {took}")
    assert float(re.search(r"([\d.]+)%", title)[1]) == approx(100 * (1 - prices.on(end) / peak), abs=0.5)
    assert coin != "LUNA" or "lost 99.9999%" in title
    top = max(landmarks.COLLAPSES[coin].items(), key=lambda item: item[1])[0]
    assert prices.dates[prices.closes.index(peak)] == top


@pytest.mark.parametrize("period", markets.PERIODS)
def test_baskets_hold_everything_over_the_same_days(real, true_prices, period):
    start, end = markets.PERIODS[period]
    grown = {
        ticker: 1000 * real[ticker].on(end) / real[ticker].on(start) for ticker in (*landmarks.COINS, "SP500")
    }
    shares = grown.pop("SP500")
    five = fmean(grown.values())
    wanted = [grown["BTC"], five, shares, fmean([five, shares, 1000])]
    assert figures(lessons.baskets(period).alt) == approx(wanted, rel=0.005, abs=1)
    assert len({each > 1000 for each in grown.values()}) == 1


def test_the_worst_days_that_the_lessons_quote(real):
    before, after = (real["BCC"].on(f"2018-01-{day}") for day in (15, 16))
    assert f"16 January 2018, the real coin lost {1 - after / before:.0%}" in prose("scams")
    worst = [f"{-stats.by_year(real[ticker])[2020].worst_day:.0%}" for ticker in ("SP500", "BTC")]
    assert re.findall(r"\d+%", QUESTIONS["beside-shares"].try_this) == worst
    assert stats.max_drawdown(real["BTC"].between("2021-04-01", "2021-09-01")) > 0.5  # "halved"


def test_the_years_in_which_one_day_wiped_out_a_borrower(real):
    worst = [stats.by_year(real["BTC"])[year].worst_day for year in range(2017, 2026)]
    for times in range(2, 101):
        wiped = sum(100 * times * (1 + day) <= 100 * (times - 1) for day in worst)  # coins against debt
        assert f"such a day in {wiped} of 9 years" in lessons.borrowing(times).title
        assert (wiped == 0) == (times == 2)
    assert "Only 2 times or less survives" in prose("volatility")
    assert f"a fall of {answer('borrowed')} wipes" in lessons.borrowing(10).title
    assert "only a fall to zero" in lessons.borrowing(1).title


def test_the_run_on_terra(real):
    assert f"cost ${real['LUNA'].on('2022-05-08'):.0f} on 8 May" in QUESTIONS["the-run"].text
    assert real["LUNA"].on("2022-05-13") < 0.01 and answer("the-run") == "Less than a cent"


def test_the_three_deepest_falls_and_the_latest(real):
    falls = sorted(stats.falls(real["BTC"].between("2013-11-01"), 0.5), key=lambda fall: -fall.depth)[:3]
    drawn = lessons.bulls_and_bears().alt
    for fall in falls:
        assert f"{fall.peak_day:%b %Y} to {fall.trough_day:%b %Y}: −{fall.depth:.0%}" in drawn
        assert fall.days_to_recover > 2 * 365
    latest = stats.falls(real["BTC"], 0.5)[-1]
    assert latest.recovered is None and real["BTC"].dates[-1] == landmarks.AS_OF
    falls.append(latest)
    assert figures(lessons.savings(1).alt) == approx([1000 * (1 - each.depth) for each in falls], abs=1)
    bars = lessons.big_falls().alt
    for fall in falls:
        assert f"{fall.peak_day:%b %Y} to {fall.trough_day:%b %Y}: −{fall.depth:.0%}" in bars
    assert f"October 2025 Bitcoin fell {latest.depth:.0%}" in lessons.big_falls().title
    assert f"fell {latest.depth:.0%} from October 2025 to June 2026" in bitcoin_chart([]).note
    assert f"6 October 2025 to 30 June 2026 it fell {latest.depth:.0%}" in cases()["bitcoin"]["text"]
    assert [fall.recovered is None for fall in stats.falls(real["BTC"])].count(True) == 1


def test_bitcoin_beside_shares(real, true_prices):
    coin, shares = (
        fmean(stats.by_year(real[ticker])[year].volatility for year in range(2017, 2026))
        for ticker in ("BTC", "SP500")
    )
    assert re.findall(r"\d+%", QUESTIONS["beside-shares"].explanation) == [f"{coin:.0%}", f"{shares:.0%}"]
    assert round(coin / shares) == 4 and "four" in answer("beside-shares")
    assert "about 4 times" in lessons.beside_shares().title


def test_a_year_in_shares(real, true_prices):
    first, last = landmarks.HOLDS_BEGUN
    question, chart = QUESTIONS["a-year-in-shares"], lessons.one_year_holds()
    for ticker, name in (("SP500", "Stocks"), ("BTC", "Bitcoin")):
        holds = whatif.buying_each_day(real[ticker].between(first, last + timedelta(365)), 365)
        gained, worst = round(100 * (holds.returns > 0).mean()), f"{-holds.returns.min():.0%}"
        assert f"{name}: years that gained: {gained}%" in chart.alt
        assert f"{name}: the worst year lost: {worst}" in chart.alt and f"lost {worst}" in chart.title
        if ticker == "SP500":
            assert f"{gained} times in 100" in answer(question.id) and f"lost {worst}" in question.explanation
    crash = stats.max_drawdown(real["SP500"].between("2020-01-01", "2020-04-01"))
    assert f"US stocks lost {crash:.0%} in early 2020" in prose("guide-bull-and-bear")


def test_shares_against_inflation_and_against_a_promise(real, true_prices):
    ends = [real["SP500"].on(date(year, 12, 31)) for year in range(2017, 2026)]
    cash = 1000 * 246.524 / 324.054
    assert figures(lessons.inflation().alt) == approx([1000, cash, cash * ends[-1] / ends[0]], abs=1)
    best = max(later / earlier for earlier, later in pairwise(ends))
    assert figures(lessons.promise().alt)[-1] == approx(1000 * best, abs=1)


def test_a_fee_takes_the_same_share_whatever_the_fund_earns():
    free = charged = 1000
    for year in range(40):
        growth = 1.3 if year % 3 else 0.8
        free, charged = free * growth, charged * growth * 0.99
    assert f"a fee of 1% a year takes {1 - charged / free:.0%}" in lessons.fees(0.01).title
