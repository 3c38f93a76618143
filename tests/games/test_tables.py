"""Each game at a table on one's own screen: how long its bots take, and what its ending deals next."""

import pytest

import cryptogames as cg
from cryptogames.catalog import spec_for
from cryptogames.tables.dealer import Dealer, Player
from cryptogames.tables.saves import Seating
from cryptogames.tables.session import Session
from tests.support import FakeLoop, finish


def waits(name, players, seed, **options):
    """The seconds for which one person, who always makes the default move at once, has nothing to decide."""
    spec, loop = spec_for(name), FakeLoop()
    bots = [
        Player(f"Bot {seat}", spec.usual_bots[seat % len(spec.usual_bots)]) for seat in range(players - 1)
    ]
    game = cg.new_game(name, players, seed, **options)
    dealer = Dealer(game, [Player("Ana"), *bots], loop, speed=1)
    dealer.start()
    since = 0
    while game.to_move():
        screen = dealer.screen(0)
        if screen.moves and not screen.passed:
            if not screen.clock.fixed:
                yield loop.now - since
                since = loop.now
            dealer.play(0, spec.sit_out(game, 0))
        loop.advance(0.05)


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("moon", 4, {"rounds": 15}),
        ("moon", 6, {"rounds": 15}),
        ("match", 3, {"turns": True, "order": 3}),
        ("match", 8, {"turns": True, "order": 4}),
        ("bitconnect", 4, {}),
        ("offers", 4, {}),
        ("bubble", 8, {}),
    ],
)
def test_the_bots_take_under_three_seconds_between_a_persons_turns(name, players, options):
    assert 0 < max(wait for seed in range(2) for wait in waits(name, players, seed, **options)) < 3


def next_game(name, twist, **options):
    game, said = finish(cg.new_game(name, 2, 1, **options)), []
    session = Session(game, Seating((Player("Ana"), Player("Ben"))), FakeLoop(), lambda _: None, said.append)
    session.begin()
    session.receive({"type": "again", "twist": twist})
    return game, session, said


@pytest.mark.parametrize(
    ("name", "twist", "options", "dealt"),
    [
        (
            "moon",
            "realistic",
            {},
            {"rules": "realistic", "rounds": 15, "target": None, "draw": "independent"},
        ),
        ("moon", "realistic", {"rounds": 5}, {"rules": "realistic", "rounds": 5}),
        ("match", "market", {"order": 2}, {"market": "bear", "order": 2}),
        ("match", "market", {"order": 2, "market": "bear"}, {"market": "bull"}),
        ("bitconnect", "secret_day", {}, {"day": None, "prices": None}),
        ("pump", "trick", {}, {"trick": "rug"}),
    ],
)
def test_an_endings_button_deals_what_it_suggests(name, twist, options, dealt):
    _, session, said = next_game(name, twist, **options)
    assert not said
    assert {option: getattr(session.dealer.game.options, option) for option in dealt} == dealt


def test_offers_played_again_are_new_ones():
    game, session, _ = next_game("offers", None)
    assert session.dealer.game.options.offers != game.options.offers


def test_an_unknown_twist_is_refused():
    game, session, said = next_game("pump", "realistic")
    assert session.dealer.game is game
    assert "cannot be played that way" in said[0]["words"]
