"""Dodge Bitconnect at a live table: its pace, its form, its debrief, and all that it sends."""

from datetime import date
from random import Random

import msgspec
import pytest

import cryptogames as cg
from cryptogames.games.bitconnect.debrief import debrief
from cryptogames.games.bitconnect.table import LIMITS, PAUSES, SPEC
from cryptogames.tables.dealer import Dealer, Player
from cryptogames.tables.saves import Seating
from cryptogames.tables.session import Session
from tests.games.bitconnect.case import disguise
from tests.games.bitconnect.support import arranged, deal, move, resolved
from tests.support import FakeLoop, finish, play_on

TYPED = {"day": "typed", "BTC": "$20,000", "BCH": "1,234.5", "ETH": "3", "XMR": "2", "LTC": "0.5"}


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("CRYPTOGAMES_HOME", str(tmp_path))


def seated(*names):
    return tuple(Player(name, name if name in SPEC.bots else None) for name in names)


def dealing(game, *names, timed=True):
    loop = FakeLoop()
    dealer = Dealer(game, seated(*names), loop, timed=timed, speed=1)
    dealer.start()
    return dealer, loop


def watched(game, *names, timed=True):
    """A dealer, its loop, and a list that gathers each screen of seat 0 with the time that it was sent."""
    dealer, loop = dealing(game, *names, timed=timed)
    screens = []
    dealer.on_change = lambda: screens.append((loop.now, msgspec.json.encode(dealer.screen(0))))
    return dealer, loop, screens


# No tell


@pytest.mark.parametrize("timed", [True, False])
@pytest.mark.parametrize("bot", ["careful", "detective"])
def test_a_bot_that_keeps_its_stop_and_sec_looks_like_one_that_has_none(bot, timed):
    def sent(hand):
        dealer, loop, screens = watched(deal("futures", hand, pile="LTC " * 20), "Ana", bot, timed=timed)
        loop.advance(2)
        dealer.play(0, {"kind": "futures"})
        loop.advance(10)
        assert dealer.game.view(0).known
        return screens

    assert sent("stop sec") == sent("BTC bitconnect")


@pytest.mark.parametrize("bot", SPEC.bots)
def test_a_bot_takes_as_long_over_an_ico_whatever_it_has_to_give(bot):
    def times(hand):
        dealer, loop, screens = watched(arranged("ico", hand), "Ana", bot)
        dealer.play(0, {"kind": "ico", "target": 1})
        loop.advance(10)
        return [time for time, _ in screens]

    assert times("skip skip") == times("BTC ETH")


def test_an_early_pass_neither_shortens_the_pause_nor_shows():
    dealer, loop = dealing(arranged("futures", "BTC", "stop"), "Ana", "Ben", "Cy")
    dealer.play(0, {"kind": "futures"})
    before = dealer.screen(0)
    dealer.play(1, {"kind": "pass"})
    dealer.play(2, {"kind": "pass"})
    assert dealer.screen(0) == before
    loop.advance(PAUSES["stop"] - 0.01)
    assert dealer.game.view().phase == "stop"
    loop.advance(0.02)
    assert dealer.game.view().phase == "turn"


def test_an_armed_sec_shows_to_nobody_else_and_is_played_before_its_victims_turn():
    dealer, loop = dealing(arranged("BTC", "ETH", "LTC", "sec"), "Ana", "Ben", "Cy", "Di")
    before = [dealer.screen(seat) for seat in (None, 0, 1, 2)]
    dealer.play(3, {"kind": "sec", "target": 2})
    assert [dealer.screen(seat) for seat in (None, 0, 1, 2)] == before
    assert dealer.screen(3).armed.target == 2
    dealer.play(0, {"kind": "draw"})
    loop.advance(2)
    dealer.play(1, {"kind": "draw"})
    assert (dealer.game.view().action.card, dealer.screen(3).armed) == ("sec", None)
    loop.advance(6)
    assert dealer.game.to_move() == (3,)


def test_an_armed_sec_can_be_withdrawn():
    dealer, _ = dealing(arranged("sec", "ETH"), "Ana", "Ben")
    for kind in ({"kind": "sec", "target": 1}, {"kind": "sec", "target": 1}, {"kind": "draw"}):
        dealer.play(0, kind)
    assert "sec" in dealer.game.hands[0]


def test_only_the_two_players_learn_which_card_was_taken_or_given():
    def views(card):
        game = arranged("hacker ico", card, card, "LTC")
        resolved(game, 0, "hacker", target=1)
        move(game, 0, "pick", index=0)
        resolved(game, 0, "ico", target=2)
        move(game, 2, "give", card=card)
        return [game.view(seat) for seat in (0, 1, 2, 3, None)]

    assert [a == b for a, b in zip(views("BTC"), views("bitconnect"), strict=True)] == [False] * 3 + [
        True
    ] * 2


def test_no_screen_tells_what_a_rival_drew_peeked_at_or_where_bitconnect_went():
    def sent(pile, depth):
        game = arranged("LTC", "futures airdrop bitconnect bitconnect_free", pile=pile, first=1)
        dealer, loop, screens = watched(game, "Ana", "Ben")
        for played in ({"kind": "futures"}, {"kind": "airdrop"}, {"kind": "bitconnect_free", "depth": depth}):
            dealer.play(1, played)
            loop.advance(5)
        dealer.play(1, {"kind": "draw"})
        return screens

    assert sent("BTC stop sec ETH", 0) == sent("XMR skip LTC BCH", 3)


def test_nothing_that_the_widget_sends_depends_on_what_is_hidden():
    """Its states and its messages, in games that differ in each hidden card, the seed and the last day."""

    def sent(game):
        everything = []
        seating = Seating(seated("You", "careful", "random"), True, None)
        session = Session(game, seating, FakeLoop(), everything.append, everything.append, 1)
        session.begin()
        session.receive({"type": "pause", "paused": False})
        session.receive({"type": "look", "seat": 1})
        for seat, attempt in [
            (1, {"kind": "stop"}),
            (0, {"kind": "give", "card": "hacker"}),
            (0, {"kind": "x"}),
        ]:
            session.receive({"type": "move", "seat": seat, "move": attempt})
        return msgspec.json.encode(everything)

    rng = Random(1)
    game = cg.new_game("bitconnect", 3, seed=1, bought_on="2017-12-16")
    for number, _ in enumerate(play_on(game, rng)):
        if number % 10 == 0:
            twin = cg.replay(game.record())
            twin.seed = 2
            disguise(twin, 0, rng)
            assert sent(twin) == sent(game)


# Pace


@pytest.mark.parametrize("seed", range(5))
def test_one_person_against_three_bots_finishes_in_under_ten_minutes_even_asleep(seed):
    dealer, loop = dealing(cg.new_game("bitconnect", seed=seed), "You", *SPEC.opponents)
    loop.advance(600)
    assert dealer.game.winners()


def test_every_pending_choice_has_a_harmless_default():
    dealer, loop = dealing(arranged("ico hacker", "BTC LTC stop", pile="ETH ETH"), "Ana", "Ben")
    dealer.play(0, {"kind": "ico", "target": 1})
    loop.advance(PAUSES["stop"] + LIMITS["give"])
    assert dealer.game.hands == [("LTC", "hacker"), ("BTC", "stop")]
    dealer.play(0, {"kind": "hacker", "target": 1})
    loop.advance(PAUSES["stop"] + LIMITS["pick"] + LIMITS["turn"])
    assert (dealer.game.view().hand_sizes, dealer.game.view().turn) == ((3, 1), 1)


def test_an_untimed_table_waits_for_each_person_whatever_they_hold():
    dealer, loop = dealing(deal("futures", "BTC"), "careful", "Ben", timed=False)
    for phase in ("sec", "stop"):
        loop.advance(3600)
        assert (dealer.game.view().phase, dealer.game.to_move()) == (phase, (1,))
        dealer.play(1, {"kind": "pass"})


# The form and the debrief


def dealt(**answers):
    return cg.new_game("bitconnect", 3, **SPEC.read_form(answers, {}, 3).options)


def test_the_form_takes_typed_prices_and_dates_them():
    view = dealt(**TYPED, typed_day="2025-03-01").view()
    assert (view.values["BTC"], view.values["BCH"], view.day) == (20_000, 1234.5, date(2025, 3, 1))
    assert dealt(**TYPED).view().day is not None


def test_the_form_sets_the_other_options():
    options = dealt(worth="stake", bought_on="2020-03-12", first="2", proof="yes").options
    assert (options.bought_on, options.first, options.proof) == (date(2020, 3, 12), 2, True)
    assert not SPEC.read_form({"clock": "untimed"}, {}, 3).timed


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        (TYPED | {"ETH": ""}, "price of Ether"),
        (TYPED | {"XMR": "lots"}, "Monero.*lots"),
        ({"first": "3"}, "only 3"),
    ],
)
def test_the_form_names_what_is_wrong(answers, reason):
    with pytest.raises(ValueError, match=reason):
        dealt(**answers)


def test_the_debrief_shows_who_would_have_won_on_the_other_days():
    told = debrief(finish(arranged("BCH", "ETH", pile="")), None)
    assert [outcome.winners for outcome in told.coins] == [(0,), (0,), (1,), (0,), (1,), (1,), (1,)]
    assert told.coins[0].totals == (1802, 696)
    assert (told.bought_on, told.stakes[0].totals) == (date(2018, 1, 16), (43.45, 79.7))
    assert (told.peak[1], told.wreck[1]) == (463, 3.52)
