import pytest

import cryptogames as cg
from cryptogames.course.outcomes import of_players, of_win_rate
from cryptogames.course.work import played
from cryptogames.lessons import Lesson
from tests.support import finish


def choice(question, game, seat=0):
    return of_players(question, {1: played(game, seat).figures}, own_pace=True, students=1)[1].choice


def test_only_the_holder_of_bitconnect_failed_to_dodge():
    games = [finish(cg.new_game("bitconnect", 3, seed)) for seed in range(3)]
    stuck = [choice("dodge", game, seat) == "caught" for game in games for seat in game.seats]
    assert stuck == ["bitconnect" in hand for game in games for hand in game.hands]
    assert any(stuck)


@pytest.mark.parametrize(("bot", "mistake"), [("trusting", "trusting"), ("paranoid", "wary")])
def test_offers_names_the_commoner_mistake(bot, mistake):
    assert choice("spot-the-scam", finish(cg.new_game("offers", 1, 1), [bot])) == mistake


def market(peak, first=None):
    whole = {"rounds": 15, "market_peak": peak, "first_market_peak": first, "first_market_rounds": 15}
    return whole | {"shared_rounds": 15, "shared_peak": peak, "first_shared_peak": first}


@pytest.mark.parametrize(
    ("question", "figures", "came_true"),
    [
        ("bubble-peak", market(800), "near"),
        ("bubble-peak", market(1249), "near"),
        ("bubble-peak", market(1250), "small"),
        ("bubble-peak", market(1500), "bubble"),
        ("second-market", market(1799, 2000), "lower"),
        ("second-market", market(1800, 2000), "same"),
        ("second-market", market(2201, 2000), "higher"),
    ],
)
def test_the_fullest_market_settles_a_prediction_about_its_peak(question, figures, came_true):
    everyone = {1: market(9000, 100), 2: figures, 3: figures}
    assert of_players(question, everyone, own_pace=False, students=3).choice == came_true
    assert of_players(question, everyone, own_pace=True, students=3)[2].choice == came_true


def test_a_card_reports_its_game_only_at_the_end_and_the_next_follows_on():
    lesson, said = Lesson("Bubbles"), []
    first, second = lesson.play("bubble"), lesson.play("bubble")
    first.send = said.append
    first.receive({"type": "table", "whose": "Ana"}, [])
    assert not said
    game = finish(first.child.game)
    first.child.over = True
    second.receive({"type": "table", "whose": "Ana", "follows": said[-1]["played"]["sequel"]}, [])
    assert second.child.game.options.earlier == game.prices


def test_a_win_rate_falls_in_its_band():
    assert [of_win_rate(rate).choice for rate in (0.19, 0.2, 0.4, 0.41)] == ["low", "even", "even", "high"]


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(ValueError, match="dodge, forty-a-month"):
        Lesson("Scams").predict("doge")


def test_a_bad_option_is_explained_on_the_card():
    card = Lesson("Volatility").play("moon", players=99)
    card.receive({"type": "table", "whose": "Ana"}, [])
    assert card.child is None and "99" in card.problem
