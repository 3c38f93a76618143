import json
from dataclasses import replace
from datetime import date

import msgspec
import pytest

import cryptogames as cg
from cryptogames.games.moon.deck import BUILT_IN, built_in, shares
from cryptogames.games.moon.table import SPEC
from cryptogames.market import store
from cryptogames.market.made_up import coin, other_coin
from tests.games.moon.case import BOOM_AND_BUST, made_up
from tests.support import finish


def test_the_standard_deck_explains_why_prices_move():
    cards = built_in("standard").cards
    assert len(cards) == 50
    assert all(card.why for card in cards)
    assert {"halving", "hack", "law", "celebrity", "rug", "power"} <= {card.topic for card in cards}


def test_each_deck_has_the_character_of_its_name():
    trend = {name: sum(card.btc + card.alt for card in built_in(name).cards) for name in BUILT_IN}
    swing = {name: sum(card.btc**2 + card.alt**2 for card in built_in(name).cards) for name in BUILT_IN}
    assert trend["bear"] < 0 < trend["standard"] < trend["bull"]
    assert swing["wild"] > 3 * swing["standard"]


@pytest.mark.parametrize("name", BUILT_IN)
def test_realistic_changes_average_zero_and_keep_their_direction(name):
    deck = built_in(name)
    for column, field in enumerate(("btc", "alt")):
        changes = [pair[column] for pair in shares(deck)]
        assert sum(changes) == pytest.approx(0, abs=1e-12)
        assert [change > 0 for change in changes] == [getattr(card, field) > 0 for card in deck.cards]


def test_a_record_carries_its_deck():
    record = json.loads(msgspec.json.encode(cg.new_game("moon").record()))
    assert len(record["options"]["deck"]["cards"]) == 50


def test_a_history_is_played_in_order_to_its_last_date_whatever_the_seed():
    for seed in (1, 2):
        view = finish(cg.new_game("moon", 3, seed, deck=BOOM_AND_BUST), ["holder"] * 3).view(0)
        assert (view.ending, view.rules, view.target, len(view.points)) == ("history", "realistic", None, 21)
        assert [point.btc for point in view.points[:3]] == [20_000, 26_000, 32_000]
        assert view.prices == pytest.approx({"BTC": 20_000, "ALT": 20_000 / 7}, abs=5)


def test_the_dates_are_hidden_until_the_end():
    game = finish(cg.new_game("moon", 2, deck=BOOM_AND_BUST), ["cash"] * 2, moves=21)
    assert b"2001-" not in msgspec.json.encode(game.view(0))
    assert finish(game).view(0).history.dates[::20] == ("2001-01-01", "2001-03-02")


def test_no_card_of_a_made_up_history_claims_the_past():
    deck = cg.history_deck(coin(), other_coin())
    assert all("prices are made up" in card.why for card in deck.cards)
    assert all("from the past" in card.why for card in BOOM_AND_BUST.cards)


def test_the_history_form_speaks_of_made_up_coins_only_while_it_deals_them():
    def hint():
        return next(field.hint for field in SPEC.form() if field.name == "btc")

    assert (
        "made-up" in hint() and SPEC.read_form({"deck": "history"}, {}, 2).options["deck"].history.simulated
    )
    for ticker in ("BTC", "ETH"):
        store.save(ticker, replace(made_up(range(1, 99)), simulated=False))
    assert "made-up" not in hint()
    assert not SPEC.read_form({"deck": "history"}, {}, 2).options["deck"].history.simulated
    with pytest.raises(ValueError, match="needs daily closes"):
        SPEC.read_form({"deck": "history", "btc": "LTC", "alt": "XMR"}, {}, 2)


def test_a_history_takes_no_target():
    with pytest.raises(ValueError, match="last date"):
        cg.new_game("moon", deck=BOOM_AND_BUST, target=100_000)


@pytest.mark.parametrize("players", range(1, 7))
def test_mining_falls_evenly_on_the_seats(players):
    cards = cg.history_deck(made_up([1] * 99), made_up([1] * 99)).cards
    counts = [sum(bool(card.mine) for card in cards[seat::players]) for seat in range(players)]
    assert max(counts) - min(counts) <= 1 < min(counts)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"start": "2000-01-01"}, "no price for 2000-01-01"),
        ({"start": "2001-01-05", "end": "2001-01-02"}, "no days from"),
        ({"end": "soon"}, "not a day"),
        ({"cards": 10**9}, "1 to 500"),
        ({"alt": made_up([1, 2], date(2020, 1, 1))}, "no days from"),
        ({"alt": "eth.csv"}, "read_prices"),
    ],
)
def test_a_history_that_cannot_be_built_says_why(arguments, reason):
    with pytest.raises(ValueError, match=reason):
        cg.history_deck(**{"btc": made_up(range(1, 20)), "alt": made_up(range(1, 20)), **arguments})


def test_2017_to_2018_follows_the_real_prices(shared):
    btc, eth = (cg.read_prices(shared / "prices" / name) for name in ("btc.csv", "eth.csv"))
    deck = cg.history_deck(btc, eth, "2017-01-01", "2018-12-31")
    points = finish(cg.new_game("moon", 4, deck=deck)).view(0).points
    for point, day in zip(points, deck.history.dates, strict=True):
        assert point.btc == pytest.approx(20_000 * btc.on(day) / btc.on("2017-01-01"), rel=1e-3)
        assert point.alt == pytest.approx(20_000 * eth.on(day) / eth.on("2017-01-01"), rel=1e-3)
