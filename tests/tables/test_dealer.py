import pytest

import cryptogames as cg
from cryptogames.tables.dealer import Dealer, Player
from tests.support import FakeLoop

ANA, BOT = Player("Ana"), Player("Bot", "cash")


def table(*players, **how):
    loop = FakeLoop()
    dealer = Dealer(cg.new_game("moon", len(players), 1), players, loop, **{"speed": 1, **how})
    dealer.start()
    return dealer, loop


def test_a_bot_takes_its_time_and_a_person_is_waited_for():
    dealer, loop = table(BOT, ANA)
    loop.advance(0.3)
    assert dealer.game.to_move() == (0,)
    loop.advance(3600)
    assert [step.seat for step in dealer.game.steps] == [0]


def test_moves_are_stamped_with_the_time_played_not_counting_pauses():
    dealer, loop = table(ANA)
    loop.advance(2)
    dealer.stop()
    loop.advance(100)
    with pytest.raises(cg.IllegalMove, match="paused"):
        dealer.play(0, {"kind": "ready"})
    dealer.start()
    loop.advance(1)
    dealer.play(0, {"kind": "ready"})
    assert dealer.game.steps[0].at == 3000


def test_the_clock_runs_only_when_no_reason_to_stop_is_left():
    dealer, loop = table(BOT)
    dealer.stop("one")
    dealer.stop("two")
    dealer.start("one")
    loop.advance(60)
    assert not dealer.game.steps
    dealer.start("two")
    loop.advance(60)
    assert dealer.game.steps


def test_seats_that_change_hands_together_are_one_change():
    changes = []
    dealer, _ = table(ANA, ANA, ANA, on_change=lambda: changes.append("changed"))
    dealer.stand_in(1, True)
    changes.clear()
    dealer.forget([0, 1, 2])
    assert (changes, dealer.stand_ins) == (["changed"], set())


def test_a_time_limit_becomes_one_recorded_move():
    dealer, loop = table(BOT, BOT, minutes=1)
    loop.advance(3600)
    assert [step.at for step in dealer.game.steps if step.seat is None] == [60_000]
    assert cg.replay(dealer.game.record()).view(0).ending == "time"


def test_a_resumed_game_keeps_its_time():
    dealer, loop = table(BOT, BOT, minutes=1)
    loop.advance(40)
    resumed = Dealer(cg.replay(dealer.game.record()), [BOT, BOT], loop, minutes=1, speed=1)
    assert resumed.screen(0).clock.game_left == pytest.approx(20, abs=2)


def test_when_patience_runs_out_the_default_is_played():
    dealer, loop = table(ANA, patience=30)
    loop.advance(61)
    assert [(step.move.kind, step.at) for step in dealer.game.steps] == [("ready", 30_000), ("draw", 60_000)]


def test_a_stand_in_only_draws_until_the_person_returns():
    dealer, loop = table(ANA)
    dealer.stand_in(0, True)
    loop.advance(10)
    assert {step.move.kind for step in dealer.game.steps} == {"ready", "draw"}
    dealer.stand_in(0, False)
    made = len(dealer.game.steps)
    loop.advance(60)
    assert len(dealer.game.steps) == made


def test_each_move_is_reported_before_the_change_and_nothing_after_closing():
    calls = []
    dealer, loop = table(BOT, on_move=calls.append, on_change=lambda: calls.append("changed"))
    loop.advance(1)
    dealer.close()
    loop.advance(60)
    assert calls == ["changed", dealer.game.steps[0], "changed"]


@pytest.mark.parametrize(
    ("players", "how", "reason"),
    [
        ([Player(" ")], {}, "needs a name"),
        ([Player("x" * 25)], {}, "24"),
        ([Player("Z", "oracle")], {}, "no bot called 'oracle'"),
        ([ANA], {"minutes": 0}, "time limit"),
    ],
)
def test_a_bad_table_is_refused(players, how, reason):
    with pytest.raises(ValueError, match=reason):
        table(*players, **how)
