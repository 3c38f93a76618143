"""Many games at once. A message to a process costs more than a move, so each serves several games."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from math import ceil
from random import Random
from typing import Any, NamedTuple

from cryptogames.engine import IllegalMove, Move, Record, Seat
from cryptogames.experiments.referee import Entrant, Referee
from cryptogames.experiments.scoring import Played, Scores, seatings
from cryptogames.experiments.standings import Standing
from cryptogames.leagues import wire
from cryptogames.leagues.process import Process, Unlisted
from cryptogames.spec import Spec
from cryptogames.usercode.mistakes import Fault, refused
from cryptogames.usercode.time_limit import TimeLimit


class Gravity(IntEnum):
    """How badly a game went for a bot."""

    SOUND = 0
    FAILED = 1
    LEFT_OUT = 2  # the failure also ended its process


class Sample(NamedTuple):
    """A game for a student to step through."""

    record: Record
    seat: Seat
    asked: int  # how many moves their bot was asked for; any failure came at the last
    gravity: Gravity


@dataclass
class Stage:
    """The games on one set of shuffles, by each entrant's name."""

    players: int
    games: int  # for each
    standings: dict[str, Standing]
    failures: dict[str, int]
    faults: dict[str, str]  # the first
    samples: dict[str, Sample]  # the first of the gravest


class StageSize(NamedTuple):
    players: int
    shuffles: int


class GameInPlay:
    """One game, which waits whenever a student's bot is to move."""

    def __init__(self, referee: Referee, shuffle: int, seated: list[int], first_lane: int) -> None:
        self.referee, self.game, self.shuffle, self.seated = referee, referee.game, shuffle, seated
        self.first_lane = first_lane  # an entrant has each seat once on a shuffle, so no two games share one
        self.views = [wire.views_of(self.game.name) for _ in self.game.seats]
        self.asked = [0] * self.game.players  # moves; none where the process ended over another game
        self.seat: Seat = 0
        self.legal: list[Move] = []
        self.question = b""

    @property
    def lane(self) -> int:
        """That of the seat which is to move."""
        return self.first_lane + self.seat

    def play_on(self, time_limit: TimeLimit) -> Process | None:
        """Play until a process has to be asked, and give it, or to the end."""
        referee = self.referee
        while (seat := referee.next_seat()) is not None:
            if not isinstance(process := referee.bots[seat], Process):
                referee.move(seat, time_limit)
            elif process.out:
                self.asked[seat] = 0
                referee.fail(seat, Fault(process.out))
            else:
                self.pose_question(seat)
                return process
        return None

    def pose_question(self, seat: Seat) -> None:
        """At once, while this game is still in the processor's cache, and not when it is sent."""
        seed = None if self.asked[seat] else int(self.referee.streams[seat].random() * 2**53)
        self.seat, self.legal = seat, self.game.moves_for(seat)
        self.asked[seat] += 1
        self.question = self.views[seat].pack(seed, self.game, seat, self.legal)

    def answer(self, kind: str, content: Any) -> None:
        if kind == "fault":
            self.referee.fail(self.seat, Fault(content))
            return
        move = self.legal[content] if kind == "listed" else Unlisted(*content)
        try:
            self.referee.play(self.seat, move)
        except IllegalMove as refusal:
            self.referee.fail(self.seat, Fault(refused(move, refusal, self.legal)))

    def keep_samples(self, samples: dict[str, Sample]) -> None:
        """For each student at the table, keep this game if it is their first, or their gravest so far."""
        for seat, entrant in enumerate(self.referee.seated):
            if isinstance(entrant.bot, Process) and self.asked[seat]:
                gravity, kept = self._gravity(seat, entrant.bot), samples.get(entrant.name)
                if kept is None or gravity > kept.gravity:
                    samples[entrant.name] = Sample(self.game.record(), seat, self.asked[seat], gravity)

    def _gravity(self, seat: Seat, process: Process) -> Gravity:
        if seat not in self.referee.faults:
            return Gravity.SOUND
        if process.out and process.out in self.referee.faults[seat]:
            return Gravity.LEFT_OUT
        return Gravity.FAILED


def stage_size(spec: Spec, entrants: int, games: int) -> StageSize:
    """The seats at a table, and the shuffles that give each entrant at least so many games."""
    usual = max(len(spec.opponents) + 1 if spec.opponents else spec.size, spec.game.seating[0])
    players = max(size for size in spec.game.seating if size <= min(usual, entrants, wire.LANES))
    return StageSize(players, ceil(games / players))


def play_stage(
    spec: Spec,
    options: dict[str, Any],
    ended: Callable[[], object],
    entrants: list[Entrant],
    games: int,
    seed: str,
    at_once: int,
) -> Stage:
    """`ended` is called after each game, and no more than `at_once` processes think at a time.

    A built-in bot fills the seat of an entrant that drops out.
    """
    players, shuffles = stage_size(spec, len(entrants), games)
    options = spec.table_options(options, players, timed=True)
    scores, samples = Scores(len(entrants), players, shuffles), dict[str, Sample]()
    together = wire.LANES // players

    def games_on(shuffle: int) -> Iterator[GameInPlay]:
        deal, rings = seatings(len(entrants), players, rng := Random(f"{seed} {shuffle}"))
        for seated in rings:
            game = spec.game(players, deal, **options)
            referee = Referee(spec, game, [entrants[number] for number in seated], Random(rng.random()))
            yield GameInPlay(referee, shuffle, seated, first_lane=shuffle % together * players)

    for first in range(0, shuffles, together):
        block = [game for shuffle in range(shuffles)[first : first + together] for game in games_on(shuffle)]
        _play_out(block, ended, at_once)
        for finished in block:
            scores.add(Played(finished.shuffle, finished.game, finished.seated, finished.referee.faults))
            finished.keep_samples(samples)
    names = [entrant.name for entrant in entrants]
    return Stage(
        players,
        games=shuffles * players,
        standings=dict(zip(names, scores.standings(names), strict=True)),
        failures={name: scores.failures[number] for number, name in enumerate(names)},
        faults={names[number]: f"It {fault}" for number, fault in scores.first_faults.items()},
        samples=samples,
    )


def _play_out(games: list[GameInPlay], ended: Callable[[], object], at_once: int) -> None:
    """The process that most games wait for is asked next, which makes for few and long messages."""
    unsent: defaultdict[Process, list[GameInPlay]] = defaultdict(list)
    sent: dict[Process, list[GameInPlay]] = {}

    def play_on(game: GameInPlay) -> None:
        if process := game.play_on(time_limit):
            unsent[process].append(game)
        else:
            ended()

    with TimeLimit(None) as time_limit:
        for game in games:
            play_on(game)
        while sent or unsent:
            idle = [process for process in unsent if process not in sent]
            if idle and len(sent) < at_once:
                process = max(idle, key=lambda process: len(unsent[process]))
                sent[process] = unsent.pop(process)
                process.ask([(game.lane, game.question) for game in sent[process]])
            else:
                process = next(iter(sent))
                answers = process.answers()
                for game in sent.pop(process):
                    if answer := answers.get(game.lane):
                        game.answer(*answer)
                    play_on(game)
