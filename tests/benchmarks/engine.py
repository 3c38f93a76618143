"""Moves a second of random play, in CPU time, beside RLCard's UNO and OpenSpiel's crazy eights.

    pip install ".[bench]"
    python -m tests.benchmarks.engine

Every contender plays whole four-player games from a Python loop, dealing included: it lists the legal
moves, picks one at random and plays it. They take turns in short slices and each keeps its best, so that
a busy moment favours nobody. The deals and draws of crazy eights are chance moves: timed, but not counted.
"""

import time
from functools import partial
from random import Random

import cryptogames as cg

GAMES = ("moon", "match", "bitconnect")
UNO = "RLCard UNO (builds a view)"
PLAYERS = 4
SLICE = 0.25  # seconds
SLICES = 8


def ours(name, views, rng):
    game, moves = cg.new_game(name, PLAYERS, rng.getrandbits(32)), 0
    while seats := game.to_move():
        seat = seats[0] if len(seats) == 1 else rng.choice(seats)
        if views:
            game.view(seat)
        game.play(seat, rng.choice(game.legal_moves(seat)))
        moves += 1
    return moves


def uno():
    from rlcard.games.uno.game import UnoGame

    game = UnoGame(num_players=PLAYERS)

    def play(rng):
        (state, _), moves = game.init_game(), 0
        while not game.is_over():
            state, _ = game.step(rng.choice(state["legal_actions"]))  # builds the next mover's state
            moves += 1
        return moves

    return play


def crazy_eights():
    import pyspiel

    game = pyspiel.load_game("crazy_eights", {"players": PLAYERS})

    def play(rng):
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))  # its chance moves are all equally likely
        return moves

    return play


def rate(play, rng):
    start, moves = time.process_time(), 0
    while (spent := time.process_time() - start) < SLICE:
        moves += play(rng)
    return moves / spent


def replay_costs():
    """Microseconds a move to replay records of growing length: level, if time is in proportion to length."""
    game, rng = cg.new_game("moon", 6, 1, rounds=1000, target=10**12), Random(1)
    while seats := game.to_move():
        game.play(seats[0], rng.choice(game.legal_moves(seats[0])[:3]))
    record = game.record()
    for moves in (100, 1_000, 10_000):
        start = time.process_time()
        for _ in range(repeats := 50_000 // moves):
            cg.replay(record.__replace__(moves=record.moves[:moves])).view(0)
        yield moves, (time.process_time() - start) / repeats / moves * 1e6


def main():
    contenders = {f"{name}, with the mover's view": partial(ours, name, True) for name in GAMES}
    contenders |= {f"{name}, without": partial(ours, name, False) for name in GAMES}
    for label, load in (
        (UNO, uno),
        ("OpenSpiel crazy_eights (no view)", crazy_eights),
    ):
        try:
            contenders[label] = load()
        except ImportError as error:
            print(f"{label} is left out: {error}. Install the bench extra.")
    rng, best = Random(1), dict.fromkeys(contenders, 0.0)
    for _ in range(SLICES):
        for label, play in contenders.items():
            best[label] = max(best[label], rate(play, rng))
    for label, moves in best.items():
        beside = f"{moves / best[UNO]:>6.2f} times UNO" if UNO in best else ""
        print(f"{label:<36}{moves:>10,.0f} moves/s{beside}")
    for moves, cost in replay_costs():
        print(f"{f'Replaying {moves:,} moves of Moon':<36}{cost:>10.1f} µs a move")


if __name__ == "__main__":
    main()
