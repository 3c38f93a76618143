import pytest

from cryptogames.course.activities.hidden_market import FEE, STEP, STEPS, TRADES, WATCHED, play

WAIT = [False]


def test_the_view_holds_nothing_of_the_future():
    view = play(0, WAIT * 3)
    assert len(view.prices) == len(view.wealth) == (WATCHED + 3) * STEP + 1
    assert view.ending is None and "2017" not in repr(view)


def test_holding_follows_the_price():
    view = play(0, WAIT * STEPS)
    assert view.wealth == view.prices and view.ending.held == view.wealth[-1]
    assert view.ending.verdict.detail == "You never sold."


def test_cash_stands_still_and_each_trade_pays_the_fee():
    view = play(0, [True, False, True, False])
    sold, bought = (trade.day for trade in view.trades)
    assert len(set(view.wealth[sold + 1 : bought + 1])) == 1
    expected = view.prices[sold] * (1 - FEE) ** 2 * view.prices[-1] / view.prices[bought]
    assert view.wealth[-1] == pytest.approx(expected, abs=3)


def test_trades_run_out():
    view = play(0, [True] * STEPS)
    assert [trade.kind for trade in view.trades] == ["Sold", "Bought", "Sold"]
    assert len(view.trades) == TRADES and not view.trades_left and not view.holding


def test_the_top_can_be_hit_and_an_early_sale_is_far_from_it(true_prices):
    waits = play(0, WAIT * STEPS).ending.top_day // STEP - WATCHED
    perfect, early = (play(0, [*WAIT * before, True, *WAIT * STEPS]).ending.verdict for before in (waits, 0))
    assert (perfect.choice, perfect.detail) == ("near", "You sold at the very top.")
    assert early.choice == "far"


def test_it_says_whether_the_prices_are_real(request):
    made_up = play(0, WAIT * STEPS)
    assert made_up.simulated and (made_up.ending.name, made_up.ending.span) == ("Pretendcoin", ())
    request.getfixturevalue("kept_prices")
    real = play(0, WAIT * STEPS)
    assert not real.simulated and real.ending.name == "Bitcoin"
    assert [str(day) for day in real.ending.span] == ["2017-05-20", "2018-05-19"]


def test_there_are_three_years():
    with pytest.raises(ValueError, match="0 to 2"):
        play(3, [])
