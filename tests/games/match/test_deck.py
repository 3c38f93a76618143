import re
from collections import Counter
from itertools import combinations
from math import dist, hypot

import pytest

import cryptogames as cg
from cryptogames.base.paths import data_folder
from cryptogames.games.match.deck import ORDERS, coins, deck_size, plane
from cryptogames.games.match.layout import Spot, layout

every_order = pytest.mark.parametrize("order", [2, 3, 4, 5, 7, 8, 9])


@every_order
def test_every_pair_of_cards_shares_exactly_one_coin(order):
    faces = cg.new_game("match", order=order).faces
    assert len(faces) == order**2 + order + 1
    assert all(len(set(face)) == order + 1 for face in faces)
    assert all(len(set(one) & set(other)) == 1 for one, other in combinations(faces, 2))
    assert Counter(coin for face in faces for coin in face) == {
        coin.ticker: order + 1 for coin in coins()[: len(faces)]
    }


@pytest.mark.parametrize("order", [-1, 0, 1, 6, 10, 11, 10**9])
def test_another_order_is_refused_with_those_that_work(order):
    with pytest.raises(ValueError, match="2, 3, 4, 5, 7, 8, 9"):
        cg.new_game("match", order=order)


@every_order
def test_logos_vary_stay_on_the_card_and_never_overlap(order):
    layouts = [layout(order, card) for card in range(deck_size(order))]
    assert len(set(layouts)) == len(layouts)
    for spots, card in zip(layouts, plane(order), strict=True):
        assert len({spot.radius for spot in spots}) == len(card)
        assert len({spot.turn for spot in spots}) > len(card) / 2
        assert all(0.16 < spot.radius < 0.96 - hypot(spot.x, spot.y) for spot in spots)
        for a, b in combinations(spots, 2):
            assert dist((a.x, a.y), (b.x, b.y)) > a.radius + b.radius + 0.02


def test_a_layout_is_the_same_on_every_computer():
    assert layout(7, 0)[0] == Spot(x=-0.606, y=0.217, radius=0.295, turn=277)


def test_every_coin_has_a_logo_that_can_be_inlined_and_a_dated_line():
    assert len(coins()) == deck_size(max(ORDERS))
    for coin in coins():
        logo = (data_folder("widgets") / "logos" / f"{coin.ticker.lower()}.svg").read_text(encoding="utf-8")
        assert 'viewBox="0 0 32 32"' in logo
        assert not re.search(r" id=|<script|<style|href", logo)
        assert re.search(r"\b20\d\d\b", coin.line)
    assert {coin.ticker for coin in coins() if coin.fate == "fraud"} == {"BCC", "SAFEMOON"}


def test_every_name_means_its_own_coin():
    game = cg.new_game("match", order=9)
    for coin in coins():
        assert {game.ticker_of(name) for name in (coin.ticker, coin.name, *coin.aliases)} == {coin.ticker}
