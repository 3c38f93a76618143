"""How tournaments and leagues seat their bots and count their wins, on shuffles that all of them play."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from cryptogames.engine import AnyGame, Seat, shuffled
from cryptogames.experiments.standings import Standing, standing


class Played(NamedTuple):
    """A finished game. Entrants go by their number in the contest's list."""

    shuffle: int
    game: AnyGame
    seated: Sequence[int]  # the entrant in each seat
    faults: Mapping[Seat, str]  # what each bot that failed did, in words that follow its name

    @property
    def winners(self) -> set[Seat]:
        """A seat whose bot failed has lost, whatever became of it."""
        return set(self.game.winners()) - self.faults.keys()


class Scores:
    """Each entrant's wins and mistakes, over shuffles that it plays once from every seat."""

    def __init__(self, entrants: int, players: int, shuffles: int) -> None:
        self.players = players
        self.failures: Counter[int] = Counter()  # games
        self.first_faults: dict[int, str] = {}
        self._rates = [[0.0] * shuffles for _ in range(entrants)]

    def add(self, played: Played) -> None:
        winners = played.winners
        for seat in winners:
            self._rates[played.seated[seat]][played.shuffle] += 1 / len(winners) / self.players
        for seat, fault in played.faults.items():
            self.failures[played.seated[seat]] += 1
            self.first_faults.setdefault(played.seated[seat], fault)

    def standings(self, names: Sequence[str]) -> tuple[Standing, ...]:
        named = zip(names, self._rates, strict=True)
        return tuple(over_shuffles(name, rates, self.players) for name, rates in named)


def seatings(entrants: int, players: int, rng: Random) -> tuple[int, list[list[int]]]:
    """A shuffle's seed, and who sits where in each of its games: a new ring, turned past the seats."""
    deal, ring = int(rng.random() * 2**32), shuffled(range(entrants), rng)
    return deal, [(ring[first:] + ring[:first])[:players] for first in range(entrants)]


def over_shuffles(name: str, rates: Sequence[float], seats: int) -> Standing:
    """From a win rate on each shuffle. Games on one shuffle are alike, so they count as fewer trials."""
    rate = min(fmean(rates), 1)
    spread = variance(rates) if len(rates) > 1 else 0
    worth = min(max(rate * (1 - rate) / spread, 1), seats) if spread else 1
    return standing(name, rate, len(rates) * worth)
