"""Any bots in any game. Each shuffle is played once from every seat, so no bot gets better cards."""

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from tqdm.auto import tqdm

from cryptogames.base.words import say
from cryptogames.catalog import spec_for
from cryptogames.engine import AnyGame, Bot, shuffled
from cryptogames.experiments.referee import Entrant, entrant, play_out
from cryptogames.experiments.standings import Results, Standing, numbered, seed_or_new, standing, whole
from cryptogames.spec import Spec
from cryptogames.usercode.time_limit import MOVE_SECONDS, TimeLimit

MOST_GAMES = 100_000
MOST_BOTS = 100


class Played(NamedTuple):
    """One game of a tournament. Entrants go by their place in its list."""

    shuffle: int
    game: AnyGame
    wins: dict[int, float]  # each seated entrant's share of the win, in the order of the seats
    faults: dict[int, str]


@dataclass(frozen=True, repr=False, eq=False)
class Tournament(Results):
    """`win_rates` has one rate a bot. `problems` has a report for each bot that failed, by its name."""

    shuffles: int
    problems: dict[str, str]
    no_contest: bool  # every game was shared by the whole table

    def finding(self) -> str:
        if self.no_contest and self.players > 1:
            return "Nobody came out ahead: the whole table shared every game"
        return super().finding()

    def notes(self) -> list[str]:
        method = say(
            "{games:,} games for {players}, seed {seed}: every bot played each of {shuffles:,} "
            "shuffles from every seat. A shared win is split.",
            games=self.games,
            players=self.players,
            seed=self.seed,
            shuffles=self.shuffles,
        )
        return [method, *self.problems.values()]


def tournament(
    name: str,
    bots: Sequence[str | Bot] | Mapping[str, str | Bot],
    games: int = 200,
    seed: int | None = None,
    *,
    players: int | None = None,
    progress: bool = True,
    move_seconds: float | None = MOVE_SECONDS,
    **options: object,
) -> Tournament:
    """Play bots against each other: built-in names or functions, in a list or in a dict that names them.

    `games` is rounded up to whole rotations of the seats. All the bots sit at one table if they fit, and
    otherwise take turns at a table for `players`. A bot that raises, moves illegally, stalls or takes more
    than `move_seconds` over a move loses that game and is reported. Other options go to `new_game`.
    """
    spec = spec_for(name)
    entrants = _entrants(spec, bots)
    players = min(len(entrants), spec.game.seating[-1]) if players is None else players
    spec.game.check_players(players)
    if players > len(entrants):
        raise ValueError(
            f"A table for {players} needs as many bots, not {len(entrants)}. A bot may enter twice."
        )
    shuffles, seed = -(-whole("games", games, 1, MOST_GAMES) // len(entrants)), seed_or_new(seed)
    games = shuffles * len(entrants)

    scores = [[0.0] * shuffles for _ in entrants]
    reports: dict[int, str] = {}
    failures: Counter[int] = Counter()
    no_contest = True
    schedule = rotations(spec, entrants, players, shuffles, seed, options, move_seconds)
    # The finished bar stays, because Voilà shows an error in place of a widget that has been closed.
    with closing(schedule):
        for played in tqdm(schedule, spec.title, games, unit="game", delay=0.5, disable=not progress):
            for number, share in played.wins.items():
                scores[number][played.shuffle] += share / players
            reports = played.faults | reports
            failures.update(played.faults.keys())
            no_contest &= all(played.wins.values())

    names = numbered([each.name for each in entrants])
    standings = tuple(over_shuffles(name, score, players) for name, score in zip(names, scores, strict=True))
    problems = {
        names[number]: f"{names[number]} failed in {count:,} of its {shuffles * players:,} games, and lost "
        f"those. The first time, {reports[number]}"
        for number, count in failures.items()
    }
    return Tournament(standings, games, players, seed, shuffles, problems, no_contest)


def _entrants(spec: Spec, bots: object) -> list[Entrant]:
    if not isinstance(bots, (list, tuple, Mapping)) or not 1 <= len(bots) <= MOST_BOTS:
        example = [*spec.bots][:2]
        raise ValueError(f"A tournament takes a list of 1 to {MOST_BOTS} bots, such as {example}.")
    if isinstance(bots, Mapping):
        return [entrant(spec, bot, str(name)) for name, bot in bots.items()]
    return [entrant(spec, bot) for bot in bots]


def rotations(
    spec: Spec,
    entrants: list[Entrant],
    players: int,
    shuffles: int,
    seed: int,
    options: dict[str, object],
    move_seconds: float | None = MOVE_SECONDS,
) -> Generator[Played, None, None]:
    """For each shuffle, stand the entrants in a new ring and turn it past the seats. Close it after use."""
    options = spec.table_options(spec.load(options), players, timed=True)
    with TimeLimit(move_seconds) as time_limit:
        for shuffle in range(shuffles):
            deal, rings = seatings(len(entrants), players, rng := Random(f"{seed} {shuffle}"))
            for seated in rings:
                game = spec.game(players, deal, **options)
                faults = play_out(spec, game, [entrants[number] for number in seated], rng, time_limit)
                wins = dict(zip(seated, shares(game, faults), strict=True))
                yield Played(shuffle, game, wins, {seated[seat]: report for seat, report in faults.items()})


def seatings(entrants: int, players: int, rng: Random) -> tuple[int, list[list[int]]]:
    """A shuffle's seed, and who sits where in each of its games."""
    deal, ring = int(rng.random() * 2**32), shuffled(range(entrants), rng)
    return deal, [(ring[first:] + ring[:first])[:players] for first in range(entrants)]


def shares(game: AnyGame, faults: Mapping[int, str]) -> list[float]:
    """Each seat's share of the win. One whose bot failed has none."""
    winners = set(game.winners()) - faults.keys()
    return [1 / len(winners) if seat in winners else 0 for seat in game.seats]


def over_shuffles(name: str, scores: Sequence[float], seats: int) -> Standing:
    """From a win rate on each shuffle. Games on one shuffle are alike, so they count as fewer trials."""
    rate = min(fmean(scores), 1)
    spread = variance(scores) if len(scores) > 1 else 0
    worth = min(max(rate * (1 - rate) / spread, 1), seats) if spread else 1
    return standing(name, rate, len(scores) * worth)
