"""Every figure that the course writes out, worked out again from the data or the games."""

import re
from datetime import date, timedelta
from itertools import combinations
from math import comb
from statistics import fmean

import pytest

from cryptogames import lessons
from cryptogames.base import language
from cryptogames.course.activities import hidden_market
from cryptogames.course.activities.gifts import features
from cryptogames.course.figures import markets, replays
from cryptogames.course.figures.drawing import CHARTS
from cryptogames.course.figures.replays import BOTS
from cryptogames.course.figures.tuning import SETTINGS, YEARS
from cryptogames.course.figures.two_cards import SIDE
from cryptogames.course.questions import QUESTIONS
from cryptogames.games.bubble import types as bubble
from cryptogames.games.match.deck import deck_size
from cryptogames.games.moon.deck import built_in
from cryptogames.games.moon.simulation import simulate
from cryptogames.games.moon.types import RULES, START_CASH, TARGET
from cryptogames.market import store
from cryptogames.market.landmarks import COLLAPSES, CYCLES
from cryptogames.market.landmarks import YEARS as YEARLY
from cryptogames.market.ponzi import LIMITS, Terms, run_scheme
from cryptogames.market.series import Prices
from cryptogames.market.stats import rise_to_recover
from tests.course.reading import notebook, prose


def answer(name):
    return QUESTIONS[name].choices[QUESTIONS[name].answer]


def number(pattern, text):
    return int(re.search(pattern, text)[1].replace(",", ""))


def test_each_question_has_distinct_choices_and_each_exit_question_an_answer():
    for question in QUESTIONS.values():
        assert len(set(question.choices)) == len(question.choices) > 1
        assert question.answer in range(len(question.choices)) or question.kind == "prediction"


def test_the_arithmetic_of_falls():
    assert answer("climb-back") == f"{rise_to_recover(0.8):.0%}"
    assert answer("back-from-half") == f"{rise_to_recover(0.5):.0%}"
    assert answer("ten-a-week") == f"About ${round(100 * 1.1**52, -3):,.0f}"
    assert answer("another-token") == f"${20 / 0.05:.0f}"
    assert answer("seesaw") == f"About ${100 * (1.3 * 0.7) ** 6:.0f}"
    assert lessons.seesaw(0.3, 12).title.endswith(f"${100 * (1.3 * 0.7) ** 6:.2f}")
    assert f"costs {1 - 1.3 * 0.7:.0%}" in QUESTIONS["seesaw"].explanation


def test_bitcoins_bulls_and_bears_are_named_and_a_thin_line_says_so(true_prices):
    chart = lessons.bulls_and_bears()
    assert f"{len(CYCLES)} Bitcoin booms" in chart.title and min(cycle.fall for cycle in CYCLES) > 0.5
    labels = re.findall(r">(Bull|Bear [^<]+)</text>", chart.svg(470, 205))
    assert {"Bull", "Bear −85%", "Bear −83%", "Bear −77%"} <= set(labels)
    for thin in (chart, lessons.collapse()):
        assert bool(re.match(r"Only \d+ real closes", thin.badge)) != true_prices


def test_the_hidden_years_top_out_where_the_guide_says(true_prices):
    first, second, third = (hidden_market.play(year, [False] * 26).ending.top_day / 7 for year in range(3))
    guide = prose("guide-bull-and-bear")
    assert f"first tops out in week {first:g}," in guide and f"third tops out in week {third:g}." in guide
    assert second >= 50


def test_the_games_are_as_the_prose_says():
    assert hidden_market.WATCHED * hidden_market.STEP == 8 * 7 and hidden_market.TRADES == 3
    assert f"Eight weeks ago you put ${hidden_market.STAKE:,} into a coin. You get three" in prose(
        "bull-and-bear"
    )
    assert f"${START_CASH:,}" in prose("volatility") and TARGET == 10**6
    assert f"{deck_size(4)}-card deck" in prose("guide-bull-and-bear")
    assert f"try {len(SETTINGS)} settings" in prose("build-a-bot")


def test_bubble_is_as_its_lesson_says():
    assert answer("token-worth") == f"${bubble.WORTH:,}" and bubble.BubbleOptions().tokens == 4
    for words in (
        f"{bubble.ROUNDS} rounds",
        f"{bubble.INTEREST}% interest",
        f"${bubble.DIVIDEND} or nothing",
    ):
        assert words in prose("bubbles")


def test_the_best_bot_wins_about_half_and_most_lose_without_the_gifts():
    assert 0.45 < max(simulate(list(BOTS), 2_000, 1).win_rates) < 0.6
    assert "half" in answer("luck-or-skill")
    classic, real = (number(r"(\d+)%", lessons.who_loses(rules).title) for rules in ("classic", "realistic"))
    assert classic < 30 and real > 52 and answer("without-gifts") == "More than half"


def test_bitcoin_beside_shares():
    coin, shares = (YEARLY[ticker].values() for ticker in ("BTC", "SP500"))
    assert round(fmean(year.volatility for year in coin) / fmean(year.volatility for year in shares)) == 4
    assert min(year.volatility for year in coin) > max(year.volatility for year in shares)
    worst = [f"{-min(year.worst_day for year in years):.0%}" for years in (shares, coin)]
    assert re.findall(r"\d+%", QUESTIONS["beside-shares"].try_this) == worst
    quick = [cycle for cycle in CYCLES if (cycle.trough_day - cycle.peak_day).days < 182 and cycle.fall > 0.5]
    assert quick and "halved in under six months" in QUESTIONS["money-you-need"].explanation


def test_the_gifts():
    words = " ".join(feature.why for feature in features())
    (first, high), *_, (last, low) = COLLAPSES["LUNA"].items()
    assert f"from ${high}" in words and last - first < timedelta(weeks=6) and low < 0.01
    assert f"lose {-YEARLY['BTC'][2020].worst_day:.0%}" in words
    assert number(r"total \+\$([\d,]+)", words) == sum(card.btc for card in built_in("standard").cards) > 0
    assert f"${RULES['classic'].floor:,}." in features()[1].text
    assert sum(feature.gift for feature in features()) == 4


def test_savings_and_baskets():
    assert f"left ${500 + 500 * 178 / 1_151:.0f} of $1,000" in lessons.savings(0.5).title
    assert "left $1,000 of $1,000" in lessons.savings(0).title
    moved = [re.search(r"coins (\w+)", lessons.baskets(period).title)[1] for period in markets.PERIODS]
    assert moved == ["fell", "rose", "fell"]
    assert f"Only Bitcoin: ${1000 * 15_814 / 67_617:.0f}." in lessons.baskets("The 2022 crash").alt


def test_bitconnect():
    assert answer("forty-a-month") == f"About ${round(1000 * 1.4**12, -3):,.0f}"
    assert f"${1000 * 1.4**12:,.0f}" in lessons.promise(0.4).title
    assert f"about ${1000 * 1.4**48 / 1e9:.0f} billion" in QUESTIONS["forty-a-month"].explanation
    assert lessons.collapse().title == "BitConnect peaked at $463, then lost 99% in 53 days"
    before, after = (COLLAPSES["BCC"][date(2018, 1, day)] for day in (15, 16))
    assert f"16 January 2018, the real coin lost {1 - after / before:.0%}" in prose("scams")


@pytest.mark.parametrize("rate", LIMITS["rate"])
@pytest.mark.parametrize("recruitment", LIMITS["recruitment"])
def test_no_ponzi_scheme_pays_everyone(rate, recruitment):
    assert min(account.gain for account in run_scheme(Terms(rate, recruitment, cut=0)).crowd) < 0


def test_six_wins_in_ten_is_often_luck():
    assert (
        f"{sum(comb(10, wins) for wins in range(6, 11)) / 2**10:.0%}" in QUESTIONS["six-of-ten"].explanation
    )


def test_last_years_champion_could_rank_anywhere(true_prices):
    ranks = [number(r"ranked (\d+)", lessons.next_year(year).title) for year in YEARS[:-1]]
    assert min(ranks) <= 3 and max(ranks) > 30
    assert sum(rank <= len(SETTINGS) / 10 for rank in ranks) < len(ranks) / 3


def test_a_backtest_acts_only_on_the_day_after_it_sees_a_price():
    """The price doubles, triples and halves. The rule misses the first move, and takes the other two."""
    days = [date(2020, 1, 1) + timedelta(day) for day in range(731)]
    steps = {date(2021, 3, 1): 200, date(2021, 3, 2): 600, date(2021, 3, 3): 300}
    store.save("BTC", Prices(days, [steps.get(day, 100 if day < min(steps) else 300) for day in days]))
    assert lessons.backtest(5, 2021) == 1000 * 3 / 2


def test_the_deck_in_the_lesson_works_for_primes_alone(capsys):
    (source,) = (cell.source for cell in notebook("build-a-bot").cells if cell.id == "deck")
    for size in range(2, 10):
        exec(source.replace("n=7", f"n={size}"), {})
        assert capsys.readouterr().out.endswith(": {1}\n") == (size in (2, 3, 5, 7))


def test_the_two_cards_meet_where_the_title_says():
    for slope, height in combinations(range(SIDE), 2):
        title = lessons.two_cards(slope, height).title
        if slope == 1:
            assert title.startswith("Parallel")
        else:
            x, y = number(r"x = (\d)", title), number(r"y = (\d)", title)
            assert x == y == (slope * x + height) % SIDE


@pytest.mark.parametrize(
    ("chart", "arguments", "cause"),
    [
        (lessons.savings, [50], "fraction from 0 to 1"),
        (lessons.promise, [40], "0.4 for 40%"),
        (lessons.borrowing, [0], "from 1 .nothing borrowed. to 100"),
        (lessons.crowd, [-1], "from 0 to 5"),
        (lessons.baskets, ["1929"], "The 2018 crash"),
        (lessons.backtest, [500, 2021], "2 to 200 days"),
        (lessons.backtest, [50, 1999], "from 2016 to 2025"),
        (lessons.backtest, [50, 2021], "needs Bitcoin's daily closes"),
        (lessons.fees, [1], "0.01 for 1%"),
        (lessons.next_year, [2025], "from 2016 to 2024"),
    ],
)
def test_a_changed_number_is_refused_in_plain_words(chart, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        chart(*arguments)


@pytest.mark.parametrize(
    ("chart", "caveat"),
    [
        (lessons.one_year_holds, "a good decade"),
        (lessons.inflation, "earning no interest .* unusually good years"),
        (lessons.promise, r"best year of 8 gave \$1,289"),
        (lessons.crowd, "a made-up crowd"),
        (lessons.big_falls, "counting up to Jul 2026"),
        (lessons.borrowing, "however slow"),
    ],
)
def test_a_caveat_that_changes_the_meaning_is_in_the_title_since_a_projector_shows_no_note(chart, caveat):
    assert re.search(caveat, chart().title)


def test_no_chart_of_a_market_is_partly_english_in_spanish(true_prices):
    english = r"\b(the|of|and|in|to|for|from|Pretendcoin)\b|[’']s\b"
    with language.speaking("es"):
        charts = [lessons.collapse(coin) for coin in COLLAPSES]
        charts += [draw() for draw in CHARTS.values() if draw.__module__ != replays.__name__]
    words = [text for chart in charts for text in (chart.title, chart.alt, chart.note, chart.badge)]
    assert [text for text in words if re.search(english, text)] == []
