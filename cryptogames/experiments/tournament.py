"""Any bots in any game. Each shuffle is played once from every seat, so no bot gets better cards."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from math import ceil
from random import Random

from tqdm.auto import tqdm

from cryptogames.base.words import say
from cryptogames.catalog import spec_for
from cryptogames.engine import Bot
from cryptogames.experiments.referee import Entrant, entrant, play_out
from cryptogames.experiments.scoring import Played, Scores, seatings
from cryptogames.experiments.standings import Results, numbered, seed_or_new, whole
from cryptogames.spec import Spec
from cryptogames.usercode.memories import noting_changes
from cryptogames.usercode.time_limit import MOVE_SECONDS, TimeLimit

MOST_GAMES = 100_000
MOST_BOTS = 100


@dataclass(frozen=True, repr=False, eq=False)
class Tournament(Results):
    """`win_rates` has one rate a bot. `problems` has a report for each bot that failed, by its name."""

    shuffles: int
    problems: dict[str, str]
    failures: dict[str, int]  # for each of those bots, the games that it lost by a mistake
    no_contest: bool  # every game was shared by the whole table

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(self.problems.get(bot.name, "") for bot in self.standings)

    def finding(self) -> str:
        if self.failures:
            name = next(iter(self.failures))
            return say(
                "{name} needs a fix: it made a mistake in {failed:,} of its {all:,} games",
                name=name,
                failed=self.failures[name],
                all=self.shuffles * self.players,
            )
        if self.no_contest and self.players > 1:
            return "Nobody came out ahead: the whole table shared every game"
        return super().finding()

    def _in_place_of_rate(self, name: str) -> str:
        return say("failed in every game") if self.failures.get(name) == self.shuffles * self.players else ""

    def notes(self) -> list[str]:
        method = say(
            "{games:,} games for {players}, seed {seed}: every bot played each of {shuffles:,} "
            "shuffles from every seat. A shared win is split.",
            games=self.games,
            players=self.players,
            seed=self.seed,
            shuffles=self.shuffles,
        )
        return [*self.problems.values(), method]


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
    shuffles, seed = ceil(whole("games", games, 1, MOST_GAMES) / len(entrants)), seed_or_new(seed)
    games = shuffles * len(entrants)

    scores = Scores(len(entrants), players, shuffles)
    no_contest = True
    schedule = rotations(spec, entrants, players, shuffles, seed, options, move_seconds)
    # The finished bar stays, because Voilà shows an error in place of a widget that has been closed.
    with closing(schedule):
        for played in tqdm(schedule, spec.title, games, unit="game", delay=0.5, disable=not progress):
            scores.add(played)
            if len(played.winners) < players:
                no_contest = False

    names = numbered([bot.name for bot in entrants])
    failures, problems = {}, {}
    for number, count in sorted(scores.failures.items()):
        failures[names[number]] = count
        problems[names[number]] = (
            f"{names[number]} failed in {count:,} of its {shuffles * players:,} games, and lost those. "
            f"The first time, {entrants[number].name} {scores.first_faults[number]}"
        )
    return Tournament(scores.standings(names), games, players, seed, shuffles, problems, failures, no_contest)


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
    with noting_changes(player.bot for player in entrants), TimeLimit(move_seconds) as time_limit:
        for shuffle in range(shuffles):
            deal, rings = seatings(len(entrants), players, rng := Random(f"{seed} {shuffle}"))
            for seated in rings:
                game = spec.game(players, deal, **options)
                faults = play_out(spec, game, [entrants[number] for number in seated], rng, time_limit)
                yield Played(shuffle, game, seated, faults)
