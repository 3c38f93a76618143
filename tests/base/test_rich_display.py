"""What ends a cell draws itself, keeps the game's secrets and leaves text as text."""

from dataclasses import replace

import pytest

import cryptogames as cg
from cryptogames.catalog import BUILT_IN
from cryptogames.games.moon.deck import Card, Deck, built_in
from cryptogames.market import made_up
from tests.support import finish

MARKUP = "<img src=x>"
PRICES = cg.read_prices(b"date,close\n2001-01-01,100\n2001-01-02,200\n2001-01-03,50\n", name=MARKUP)


def test_prices_are_a_line_and_landmarks_are_dots():
    assert 'd="M0.0 70.0L300.0 0.0L600.0 105.0"' in PRICES._repr_html_()
    assert 'd="M0.0 70.0h0M300.0 0.0h0M600.0 105.0h0"' in replace(PRICES, landmarks=True)._repr_html_()
    assert "h0" in PRICES.between(end="2001-01-01")._repr_html_()
    assert "Made up" in (html := made_up.coin()._repr_html_()) and len(html) < 12_000


def test_text_stays_text():
    deck = Deck(MARKUP, (Card(MARKUP, btc=5000),), about=MARKUP)
    game = finish(cg.new_game("moon", 1, 1, deck=deck, rounds=2), ["cash"])
    for thing in (PRICES, deck, game):
        assert "<img" not in thing._repr_html_() and "&lt;img" in thing._repr_html_()


def test_a_deck_lists_its_cards_unless_they_come_in_order():
    assert all(card.headline[:6] in built_in("bear")._repr_html_() for card in built_in("bear").cards[:3])
    past = cg.history_deck(PRICES, PRICES)
    for html in (past._repr_html_(), cg.new_game("moon", 1, 1, deck=past)._repr_html_()):
        assert "2001" not in html and "75%" not in html and past.cards[0].headline not in html


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_game_shows_no_more_than_a_spectator_sees(name):
    first, *others = (cg.new_game(name, seed=seed) for seed in range(987_650, 987_656))
    assert "To move: Player" in first._repr_html_() and "98765" not in first._repr_html_()
    for other in others:
        if first.view(None) == other.view(None):
            assert first._repr_html_() == other._repr_html_()
