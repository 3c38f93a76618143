import subprocess
import sys

import pytest

from cryptogames.catalog import spec_for
from cryptogames.engine import TimeUp
from cryptogames.games.bubble.charts import bitcoin_chart, experience_chart, forecast_chart, verdict
from cryptogames.games.bubble.findings import forecasts, result
from cryptogames.spec import Seated
from tests.games.bubble.support import market_of

SPEC = spec_for("bubble")


@pytest.mark.parametrize(
    ("prices", "title"),
    [
        ((1400, 2000, 900), "A bubble: the price reached 2.0 times the worth, then fell 55%"),
        (
            (700, 2000, 1900),
            "A bubble: the price reached 2.0 times the worth, and ended at $1,900",
        ),
        ((1320, 950), "A small bubble: the price peaked 32% above the worth"),
        ((1150, 950), "No real bubble: the price peaked 15% above the worth"),
        ((1120, 600), "No bubble: the price sank as far as 40% below the worth"),
        ((1100, 900), "No bubble: the price stayed within 10% of the worth"),
        ((), "Nothing was traded, so the market set no price"),
    ],
)
def test_the_title_is_true_of_any_market(prices, title):
    assert verdict(prices, [1] * len(prices)) == title


def test_forecasts_are_said_to_trail_only_where_they_did():
    def title(*made):
        game = market_of(1200, 1500, 1500, 1000, forecasts=made)
        return forecast_chart(game.prices, forecasts(game, game.seats)).title

    assert title(1000, 1200, 1500, 1500) == "Forecasts trailed the price in 3 of 3 moves"
    assert title(1200, 1600, None, 1400) == "Forecasts kept up with the price in 2 of 3 moves"
    assert title(None, None, 1700, None).startswith("The price stood still")


def test_a_second_market_is_said_to_be_calmer_only_if_it_was():
    assert "peaked lower: $1,200, against $2,000" in experience_chart([2000], [1200]).title
    assert "peaked higher: $2,500, against $2,000" in experience_chart([2000], [2500]).title
    assert "before its first round" in experience_chart([2000], []).title


@pytest.mark.parametrize(
    ("first", "second", "shared", "verdict"),
    [
        ([1100] * 6 + [3000] * 9, [1300] * 6, (6, 1300, 1100), "higher: $1,300, against $1,100"),
        ([1300] * 6, [1100] * 6 + [3000] * 9, (6, 1100, 1300), "lower: $1,100, against $1,300"),
        ([], [1300] * 6, (None, None, None), "A small bubble"),
    ],
)
def test_two_markets_are_compared_over_the_rounds_that_both_had(first, second, shared, verdict):
    game = market_of(*second, earlier=first, cash=100_000)
    seated = [Seated(1, game, 0, game, 0, frozenset(), False)]
    figures = SPEC.figures(seated)
    assert (figures["shared_rounds"], figures["shared_peak"], figures["first_shared_peak"]) == shared
    title = SPEC.end_screen(game, 0).charts[0].title
    assert verdict in title and ("up to round 6" in title) == bool(first)
    assert SPEC.class_debrief(seated)[0].title == title


def test_the_class_sees_who_bought_above_the_worth_and_what_it_cost():
    game = market_of(1500, 2000, 900)
    game.play(None, TimeUp())
    buyer = result(game, 0)
    assert (buyer.bought_above, buyer.overpaid) == (2, 1500)
    assert buyer.gain == pytest.approx(-result(game, 1).gain, abs=5) and buyer.gain < -1400
    seated = [Seated(seat + 1, game, seat, game, 0, frozenset(), False) for seat in range(3)]
    price, paid, _ = SPEC.class_debrief(seated)
    assert price.levels == (("Worth $1,000", 1000),)
    assert paid.title == "1 of 3 students bought above the worth, paying $1,500 extra"
    assert (paid.values, paid.students) == ([1500, 0, 0], [1, 2, 3])
    assert f"they averaged −${-buyer.gain:,} and the others +$" in paid.note


def test_bitcoin_is_shown_by_real_dated_closes_with_what_they_cannot_show():
    chart = bitcoin_chart([2000, 1000])
    assert [bar.words for bar in chart.bars] == ["−50%", "−83%", "−77%"]
    assert chart.bars[1].detail == "$178 (2015-01-14) → $19,497 (2017-12-16) → $3,237 (2018-12-15)"
    assert "a coin has no known worth" in chart.title


def test_the_game_and_its_ending_need_no_numpy_or_matplotlib():
    code = """
import sys
sys.modules["numpy"] = sys.modules["matplotlib"] = None
import cryptogames.tables.session
from cryptogames.catalog import spec_for
from cryptogames.games.bubble.findings import bots_alone
print(spec_for("bubble").end_screen(bots_alone(2), 0).charts[0].title)
"""
    assert "A bubble" in subprocess.check_output([sys.executable, "-c", code], text=True)
