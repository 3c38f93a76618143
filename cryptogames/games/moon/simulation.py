"""Bitcoin Moon!'s built-in strategies over thousands of shuffles, fast enough to follow a slider."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cryptogames.base.words import say
from cryptogames.experiments.standings import Results, numbered, seed_or_new, standing, whole
from cryptogames.games.moon.batch import Array, Batch
from cryptogames.games.moon.options import load
from cryptogames.games.moon.rules import Moon
from cryptogames.games.moon.strategies import LOOK_BACK, STRATEGIES, Strategy

MOST_GAMES = 100_000
BATCH = 10_000  # games at a time, which bounds the memory


@dataclass(frozen=True, repr=False, eq=False)
class Simulation(Results):
    """`win_rates` has one rate a seat. Each array has a row for each game."""

    wins: Array  # each seat's share of the win
    wealth: Array  # each seat's, at the end
    prices: Array  # Bitcoin's and Altcoin's, at the end
    rounds: Array

    def notes(self) -> list[str]:
        return [
            say(
                "{games:,} simulated games, seed {seed}. Each bot kept its seat, and a shared win is "
                "split. The median game lasted {rounds:g} rounds.",
                games=self.games,
                seed=self.seed,
                rounds=np.median(self.rounds),
            )
        ]


def simulate(
    strategies: Sequence[str], games: int = 10_000, seed: int | None = None, **options: object
) -> Simulation:
    """Play Bitcoin Moon! many times, with one built-in strategy for each seat.

    The options are those of `new_game("moon")`. The same seed gives the same shuffles, whoever plays. A
    history deck is shuffled too: the same moves in other orders.
    """
    seated = _seated(strategies)
    games, seed = whole("games", games, 1, MOST_GAMES), seed_or_new(seed)
    if "players" in options:
        raise ValueError("simulate has no option 'players': there is one seat for each strategy.")
    like = Moon(len(seated), 0, **load(options))
    parts = [
        play_out(like, seated, Batch(like, min(BATCH, games - first), (*divmod(seed, 2**32), first)))
        for first in range(0, games, BATCH)
    ]
    wins, wealth, prices, rounds = map(np.concatenate, zip(*parts, strict=True))
    rates = wins.mean(axis=0).tolist()
    standings = [standing(name, rate, games) for name, rate in zip(numbered(strategies), rates, strict=True)]
    return Simulation(tuple(standings), games, like.players, seed, wins, wealth, prices, rounds)


def _seated(strategies: Sequence[str]) -> list[Strategy]:
    if not isinstance(strategies, (list, tuple)):
        raise ValueError('simulate takes a list with a strategy for each seat, such as ["miner", "holder"].')
    Moon.check_players(len(strategies))
    for name in strategies:
        if not isinstance(name, str) or name not in STRATEGIES:
            raise ValueError(
                f"simulate has no strategy {name!r:.60}. It has: {', '.join(STRATEGIES)}. "
                "To play a bot of your own, use tournament."
            )
    return [STRATEGIES[name] for name in strategies]


def play_out(like: Moon, seated: list[Strategy], batch: Batch) -> tuple[Array, Array, Array, Array]:
    """Play a batch to its end: the wins, wealth, prices and rounds of each game."""
    games, target = len(batch.games), like.options.target
    wins, wealth = np.zeros((2, games, like.players))
    prices, rounds = np.zeros((games, 2), np.int64), np.zeros(games, np.int64)
    playing = np.ones(games, bool)

    def finish(ended: Array) -> Array:
        numbers = batch.games[ended]
        wealth[numbers], prices[numbers] = batch.wealth(ended).T, batch.prices[:, ended].T
        rounds[numbers] = -(-batch.drawn // like.players)
        playing[ended] = False
        return numbers

    batch.remember = max(LOOK_BACK.get(strategy, 0) for strategy in seated)
    for seat, strategy in enumerate(seated):
        strategy(batch, batch.purse(seat))  # the opening purchases
    for turn in range(len(like.deck.cards) if like.deck.history else like.rounds * like.players):
        seat = turn % like.players
        if target and turn:
            wins[finish(np.flatnonzero(playing & (batch.purse(seat).wealth() >= target))), seat] = 1
            if not playing.any():
                break
            if playing.mean() < 0.8:  # dropping finished games takes a copy, so let a few gather
                batch.keep(np.flatnonzero(playing))
                playing = playing[playing]
        seated[seat](batch, batch.purse(seat))
        batch.draw(seat)
    on_wealth = finish(np.flatnonzero(playing))
    wins[on_wealth] = shares_of_the_win(wealth[on_wealth])
    return wins, wealth, prices, rounds


def shares_of_the_win(wealth: Array) -> Array:
    """From a row of wealth for each game: the richest wins, and a tie is split."""
    richest = wealth == wealth.max(axis=1, keepdims=True)
    return richest / richest.sum(axis=1, keepdims=True)
