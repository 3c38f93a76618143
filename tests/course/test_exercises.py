"""The cells in which a reader works a lesson's figures out in numpy, against the figures themselves."""

import matplotlib.pyplot as plt
import pytest
from pytest import approx

from cryptogames import lessons
from cryptogames.games.bubble.types import WORTH
from cryptogames.market import stats
from tests.course.reading import run
from tests.course.test_figures import answer
from tests.support import finish


@pytest.fixture(autouse=True)
def no_windows():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def test_the_drawdown_and_the_climb_back():
    shown, names = run("bull-and-bear", exercises=True)
    assert shown["python-drawdown"] == approx(stats.max_drawdown(lessons.hidden_year(0)))
    assert names["deepest_fall"](2) == approx(stats.max_drawdown(lessons.hidden_year(2)))
    assert f"{shown['python-climb']:.0%}" == answer("climb-back")


def test_the_volatility_and_the_seesaw():
    shown, names = run("volatility", exercises=True)
    prices = [point.btc for point in names["game"].points]
    assert shown["python-volatility"] == approx(stats.log_returns(prices).std(ddof=1))
    assert lessons.seesaw(0.3, 12).title.endswith(f"${shown['python-seesaw']:.2f}")


def test_the_schemes_cash_and_the_promise():
    shown, names = run("scams", exercises=True)
    books = names["books"]
    assert shown["python-books"] == books[-1].till == 0
    assert names["cash_left"](books[:5], 1) == books[4].till > 0
    assert f"${shown['python-promise']:,.0f}" in lessons.promise(0.4).title


def test_supply_and_demand_in_the_readers_own_market_and_the_worth():
    shown, names = run("bubbles", exercises=True)
    card = names["market"]
    assert shown["python-curves"] == lessons.game_of(card).volumes[2] > 0
    assert shown["python-worth"] == approx(WORTH)
    card.receive({"type": "table", "whose": "Ana"}, [])
    assert lessons.game_of(card) is not card.child.game
    own = finish(card.child.game)
    assert lessons.game_of(card) is own
    assert tuple(names["tokens_traded"](number) for number in range(1, 16)) == own.volumes
    with pytest.raises(ValueError, match="rounds 1 to 15"):
        names["tokens_traded"](0)
    card.receive({"type": "table", "whose": None}, [])
