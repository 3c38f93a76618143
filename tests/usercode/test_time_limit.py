"""Bots that never return, under each of the alarms."""

import re
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import cryptogames as cg
from cryptogames.usercode.mistakes import Fault, move_bot
from cryptogames.usercode.time_limit import Overdue, TimeLimit

QUICK = 0.1


@pytest.fixture(params=["timer", "windows", "another thread", "browser"])
def run(request, monkeypatch):
    """Calls a function as that platform would."""
    if request.param == "windows":
        monkeypatch.delattr(signal, "setitimer", raising=False)
    if request.param == "browser":
        monkeypatch.setattr(sys, "platform", "emscripten")
    with ThreadPoolExecutor(1) as pool:
        yield lambda work: pool.submit(work).result() if request.param == "another thread" else work()


def spins(view, legal_moves, rng):
    while view.round < 5:
        pass


def naps(view, legal_moves, rng):
    while True:
        time.sleep(0.01)


def swallows(view, legal_moves, rng):
    while True:
        try:
            while True:
                try:  # noqa: SIM105
                    time.sleep(0.01)
                except:  # noqa: E722
                    pass
        except:  # noqa: E722
            continue


def gives_up(view, legal_moves, rng):
    try:
        spins(view, legal_moves, rng)
    except:  # noqa: E722
        return legal_moves[0]


@pytest.mark.parametrize("bot", [spins, naps, swallows, gives_up])
def test_a_bot_that_never_returns_is_reported_with_its_line(run, bot):
    threads, tracer = threading.active_count(), sys.gettrace()
    handler = signal.getsignal(signal.SIGINT)
    check = run(lambda: cg.check_bot("moon", bot, move_seconds=QUICK))
    assert not check and "did not return within 0.1 s" in repr(check)
    assert re.search(r"in (spins|naps|swallows), line \d+: (while|pass|time.sleep|try)", repr(check))
    assert threading.active_count() <= threads + 1  # the pool's
    assert sys.gettrace() is tracer and signal.getsignal(signal.SIGINT) is handler


def test_a_loop_on_one_line_is_stopped(run):
    made = {}
    exec("def bot(view, legal_moves, rng):\n    while True: pass", made)
    assert "in bot, line 2" in repr(run(lambda: cg.check_bot("moon", made["bot"], move_seconds=QUICK)))


def test_it_loses_only_the_games_in_which_it_hangs(run):
    def in_seat_one(view, legal_moves, rng):
        while view.turn == 1:
            pass
        return cg.bots_for("moon")["miner"](view, legal_moves, rng)

    result = run(lambda: cg.tournament("moon", [in_seat_one, "cash"], 4, seed=1, move_seconds=0.3))
    assert result.win_rates[0] == 0.5
    assert "failed in 2 of its 4 games" in result.problems["in_seat_one"]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer's signal")
@pytest.mark.parametrize("work", [lambda: time.sleep(600), lambda: re.match("(a+)+b", "a" * 99)])
def test_one_long_call_is_stopped_and_an_earlier_timer_is_given_back(work):
    before = signal.getsignal(signal.SIGALRM), signal.getitimer(signal.ITIMER_REAL)[0] > 0
    with TimeLimit(QUICK) as watch, pytest.raises(Overdue):
        watch.call(work)
    assert (signal.getsignal(signal.SIGALRM), signal.getitimer(signal.ITIMER_REAL)[0] > 0) == before


def test_a_second_hang_is_cut_short():
    limits = []
    with TimeLimit(0.2) as watch:
        for _ in range(2):
            with pytest.raises(Overdue) as overdue:
                watch.call(naps, None, None, None)
            limits.append(overdue.value.seconds)
    assert limits == [0.2, 0.05]


def test_the_stop_button_still_stops_a_tournament(monkeypatch):
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    try:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.delattr(signal, "setitimer", raising=False)
            cg.tournament("moon", [lambda view, legal, rng: signal.raise_signal(signal.SIGINT)], 1)
    finally:
        signal.signal(signal.SIGINT, usual)


def test_a_table_gives_up_on_it_too(monkeypatch):
    monkeypatch.setattr("cryptogames.usercode.mistakes.TimeLimit", lambda: TimeLimit(QUICK))
    game = cg.new_game("moon", 1)
    with pytest.raises(Fault, match="did not return"):
        move_bot(game, 0, spins, Random(0), game.play)


def test_the_limit_is_checked_and_can_be_lifted():
    assert cg.check_bot("moon", "cash", move_seconds=None, rounds=1)
    with pytest.raises(ValueError, match="move_seconds is a number above 0"):
        cg.check_bot("moon", "cash", move_seconds=0)
