"""Crypto Match under the dealer: its pace, its bots and its debrief."""

from random import Random
from statistics import mean, median, pstdev

import pytest

import cryptogames as cg
from cryptogames.games.match.bots import BOTS, reaction
from cryptogames.games.match.debrief import Search, debrief
from cryptogames.games.match.table import BETWEEN_CALLS, COUNTDOWN, LOCKOUT, SPEC
from cryptogames.tables.dealer import Dealer, Player
from tests.games.match.calls import right_call, wrong_call
from tests.support import FakeLoop, finish


def sit(*bots, seed=1, **options):
    """A started table, where None is a person."""
    game, loop = cg.new_game("match", len(bots), seed, **options), FakeLoop()
    dealer = Dealer(game, [Player(bot or "Ada", bot) for bot in bots], loop, speed=1)
    dealer.start()
    return game, dealer, loop


def test_nobody_calls_before_the_countdown_ends():
    game, dealer, loop = sit(None, "sharp")
    loop.advance(COUNTDOWN - 0.01)
    with pytest.raises(cg.IllegalMove, match="countdown"):
        dealer.play(0, right_call(game, 0))
    assert not game.steps


def test_simultaneous_calls_award_exactly_one_card_and_the_losers_pay_nothing():
    game, dealer, loop = sit(*[None] * 8)
    loop.advance(COUNTDOWN)
    calls = {seat: right_call(game, seat) for seat in game.seats}
    dealer.play(5, calls.pop(5))
    for wait in (0, BETWEEN_CALLS + 0.01):
        loop.advance(wait)
        for seat, call in calls.items():
            with pytest.raises(cg.IllegalMove, match="Player 6 was faster"):
                dealer.play(seat, call)
    assert game.view(None).counts == (1, 1, 1, 1, 1, 2, 1, 1)
    assert not any(dealer.screen(0).clock.locked)


def test_a_wrong_call_locks_out_only_its_caller():
    game, dealer, loop = sit(None, None)
    loop.advance(COUNTDOWN)
    dealer.play(0, wrong_call(game, 0))
    assert (dealer.screen(0).clock.locked, dealer.screen(0).clock.hold) == ((LOCKOUT, 0), 0)
    with pytest.raises(cg.IllegalMove, match="Wait"):
        dealer.play(0, right_call(game, 0))
    loop.advance(LOCKOUT)
    dealer.play(0, right_call(game, 0))
    assert game.view(0).counts == (2, 1)


def share_won(rival, seconds_needed, order=7):
    """The share of cards that a person takes from a bot, if each takes them `seconds_needed(rng)` to find."""
    rng, taken = Random(1), []
    for seed in range(4):
        game, dealer, loop = sit(None, rival, seed=seed, order=order)
        while game.to_move():
            calls, ready = game.calls, loop.now + dealer.screen(0).clock.hold + seconds_needed(rng)
            while loop.now < ready and game.calls == calls and game.to_move():
                loop.advance(0.1)
            if game.calls == calls and game.to_move():
                dealer.play(0, right_call(game, 0))
        taken.append(game.view(0).counts[0] / len(game.faces))
    return mean(taken)


def test_a_beginner_who_needs_nine_seconds_beats_the_gentlest_and_loses_to_the_sharpest():
    def beginner(rng):
        return 9 * rng.lognormvariate(0, 0.5)

    assert share_won("gentle", beginner) > 0.7
    assert share_won("sharp", beginner) < 0.1


@pytest.mark.parametrize("order", [3, 7, 9])
def test_trying_every_coin_loses_to_looking(order):
    assert share_won("steady", lambda rng: 0.3 + LOCKOUT * rng.randrange(order + 1), order) < 0.45


def test_bots_run_from_gentle_to_sharp_with_varied_times_and_the_odd_mistake():
    game, rng = cg.new_game("match", 2, 1), Random(1)
    view, legal, right = game.view(0), game.legal_moves(0), right_call(game, 0)
    times = [[reaction(bot, view, rng) for _ in range(300)] for bot in BOTS]
    assert [median(each) for each in times] == sorted(map(median, times), reverse=True)
    assert all(min(each) > 0.5 and pstdev(each) > 0.2 * mean(each) for each in times)
    for bot in BOTS.values():
        assert 0.01 < mean(bot(view, legal, rng) != right for _ in range(500)) < 0.2


@pytest.mark.parametrize("market", ["bull", "bear"])
def test_the_sharp_bot_goes_after_the_leader(market):
    game = cg.new_game("match", 3, 1, exchange="decentralized", market=market, bell=30)
    game.play(2, right_call(game, 2, 1))
    assert BOTS["sharp"](game.view(0), game.legal_moves(0), Random(1)).rival == 2


def test_a_table_turns_the_bell_on_for_decentralized_games_only():
    assert "bell" not in SPEC.read_form({}, {}, 2).options
    assert SPEC.at_table({"exchange": "decentralized"}, 2)["bell"] == 30
    assert SPEC.read_form({"exchange": "decentralized", "bell": "off"}, {}, 2).options["bell"] is None


def test_an_untimed_table_waits_for_ever_and_locks_nobody_out():
    game, dealer, loop = sit(None, "sharp", **SPEC.read_form({"pace": "untimed"}, {}, 2).options)
    loop.advance(3600)
    assert not game.steps
    dealer.play(0, wrong_call(game, 0))
    assert not any(dealer.screen(0).clock.locked)
    loop.advance(3600)
    assert [step.seat for step in game.steps] == [0, 1]


def test_every_seat_is_shown_the_same_faces():
    game, dealer, loop = sit(None, None)
    assert dealer.screen(0).props["faces"] == {}, "not during the countdown"
    loop.advance(3)
    faces = dealer.screen(0).props["faces"]
    assert faces == dealer.screen(1).props["faces"] == dealer.screen(None).props["faces"]
    assert tuple(coin for coin, _ in faces[str(game.view(0).centre_card)]) == game.view(0).centre


def test_the_debrief_times_calls_from_the_cards_turning_up():
    game, dealer, loop = sit(None, None, bell=3)
    sought = []
    for wait, seat, call in [
        (COUNTDOWN + 2, 0, right_call),
        (BETWEEN_CALLS + 1, 0, wrong_call),
        (6, 1, right_call),
        (BETWEEN_CALLS + 4, 0, right_call),
    ]:
        loop.advance(wait)
        sought.append(right_call(game, 0).coin)
        dealer.play(seat, call(game, seat))
    mine, theirs = debrief(game, 0).reports
    assert (mine.right, mine.wrong, mine.times, mine.typical, theirs.times) == (2, 1, (2, 4), 3, (7,))
    assert mine.slowest[0] == Search(sought[2], 7, "beaten")


@pytest.mark.parametrize(("market", "dear", "lucky"), [("bull", 166, 1597), ("bear", 5834, 282)])
def test_the_debrief_prices_a_hurry_both_ways_and_has_no_times_without_a_race(market, dear, lucky):
    game = finish(cg.new_game("match", 4, 1, exchange="decentralized", market=market, bell=9, turns=True))
    told = debrief(game, None)
    assert (told.dear.worth, told.lucky.worth, told.raced) == (dear, lucky, False)
    assert sum(report.right + report.wrong for report in told.reports) == len(game.steps)
    assert all(report.typical is None for report in told.reports)
