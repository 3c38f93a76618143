"""Several people at one screen. Any game with secret hands would do; this one also has interruptions."""

import msgspec
import pytest

import cryptogames as cg
from cryptogames.tables.dealer import Player
from cryptogames.tables.saves import Seating
from cryptogames.tables.session import Session
from tests.games.bitconnect.support import arranged
from tests.support import FakeLoop


class Screen:
    """A running table, as its browser knows it."""

    def __init__(self, game, bots=(), timed=True):
        players = tuple(Player(f"P{seat}", "careful" if seat in bots else None) for seat in game.seats)
        self.loop, self.states, self.said = FakeLoop(), [], []
        self.session = Session(
            game, Seating(players, timed, None), self.loop, self.states.append, self.said.append, 1
        )
        self.session.begin()
        self.session.receive({"type": "pause", "paused": False})

    def look(self, seat):
        self.session.receive({"type": "look", "seat": seat})

    def play(self, seat, kind, **fields):
        self.session.receive({"type": "move", "seat": seat, "move": {"kind": kind, **fields}})

    def wait(self, seconds):
        for _ in range(seconds):
            self.session.receive({"type": "watch", "watching": True})
            self.loop.advance(1)

    @property
    def seat(self):
        return self.states[-1]["seat"]

    @property
    def view(self):
        return self.states[-1]["view"]


def test_with_nothing_to_hide_the_screen_follows_whoever_is_to_move():
    game = cg.new_game("moon", 2, seed=1)
    screen = Screen(game)
    while game.to_move() == (0,):
        assert screen.seat == 0
        screen.play(0, game.default_move(0).kind)
    assert screen.seat == 1


def test_one_person_has_no_curtain_and_cannot_look_at_a_bot():
    screen = Screen(arranged("BTC", "ETH"), bots=[1])
    screen.look(None)
    screen.look(1)
    screen.play(1, "draw")
    assert {state["seat"] for state in screen.states} == {0}
    assert [message["type"] for message in screen.said] == ["refused", "refused"]


def test_the_table_opens_behind_the_curtain_and_the_clock_waits_for_the_player():
    screen = Screen(arranged("BTC", "ETH"))
    screen.wait(100)
    assert (screen.seat, screen.view.hand, screen.view.pile_size) == (None, (), 3)
    screen.look(0)
    assert (screen.view.hand, screen.states[-1]["clock"].running) == (("BTC",), True)


def test_a_drawn_card_stays_on_show_and_nothing_moves_until_it_is_hidden():
    screen = Screen(arranged("BTC", "ETH", "XMR"), bots=[1])
    screen.look(0)
    screen.play(0, "draw")
    screen.wait(100)
    assert (screen.seat, screen.view.phase, screen.view.pile_size) == (0, "sec", 2)
    screen.look(None)
    screen.wait(100)
    assert (screen.seat, screen.view.phase, screen.view.turn) == (None, "turn", 2)


def test_the_curtain_falls_for_an_action_and_anyone_may_interrupt_whatever_they_hold():
    screen = Screen(arranged("futures", "BTC", "stop"))
    screen.look(0)
    screen.play(0, "futures")
    assert screen.seat is None
    for seat in (1, 2):
        screen.wait(1)
        screen.look(seat)
        screen.wait(100)
        assert screen.view.phase == "stop"
        screen.look(None)
    screen.look(2)
    screen.play(2, "stop")
    assert (screen.seat, screen.view.action.stops) == (None, (2,))
    screen.wait(5)
    assert (screen.seat, screen.view.log[-1].kind) == (None, "stopped")


def test_a_hand_stays_up_for_a_player_who_moves_again_or_only_arms_a_card():
    screen = Screen(arranged("bitconnect bitconnect_free", "sec"))
    screen.look(0)
    screen.play(0, "bitconnect_free")
    assert screen.seat == 0
    screen.look(1)
    screen.play(1, "sec", target=0)
    assert (screen.seat, screen.states[-1]["armed"].kind) == (1, "sec")
    screen.look(None)
    assert screen.states[-1]["armed"] is None


def test_nobody_moves_over_the_head_of_whoever_is_looking():
    screen = Screen(arranged("BTC", "ETH"))
    screen.look(1)
    screen.play(0, "draw")
    assert (screen.said[-1]["words"], screen.view.pile_size) == ("It is not your move.", 3)


def test_untimed_each_person_confirms_and_need_not_look():
    screen = Screen(arranged("futures", "BTC", "ETH"), timed=False)
    screen.look(0)
    screen.play(0, "futures")
    for seat in (1, 2):
        screen.wait(100)
        assert screen.view.phase == "stop"
        screen.play(seat, "pass")
    assert (screen.seat, screen.view.phase, screen.view.known) == (None, "turn", ())


@pytest.mark.parametrize("timed", [True, False])
def test_no_hand_is_ever_sent_that_was_not_asked_for(timed):
    game = cg.new_game("bitconnect", 3, seed=2)
    screen = Screen(game, bots=[2], timed=timed)
    while game.to_move():
        screen.wait(1)
        for seat in set(game.to_move()) & {0, 1}:
            screen.states.clear()
            screen.look(seat)
            if moves := game.legal_moves(seat):
                screen.play(seat, **msgspec.to_builtins(moves[0]))
            screen.look(None)
            assert {state["view"].seat for state in screen.states} <= {seat, None}
    assert screen.seat is None
