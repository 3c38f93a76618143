"""Many games at once. A message to a process costs more than a move, so each serves several games."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeAlias

from cryptogames.engine import IllegalMove, Move, Seat
from cryptogames.experiments.referee import Entrant, Referee
from cryptogames.experiments.standings import Standing
from cryptogames.experiments.tournament import over_shuffles, seatings, shares
from cryptogames.leagues import wire
from cryptogames.leagues.process import Process, Unlisted
from cryptogames.leagues.results import Sample
from cryptogames.spec import Spec
from cryptogames.usercode.mistakes import Fault, refused
from cryptogames.usercode.time_limit import TimeLimit


@dataclass
class Stage:
    """The games on one set of shuffles, by each entrant's name."""

    players: int
    games: int  # for each
    standings: dict[str, Standing] = field(default_factory=dict)
    failures: Counter[str] = field(default_factory=Counter)
    faults: dict[str, str] = field(default_factory=dict)  # the first
    samples: dict[str, Sample] = field(default_factory=dict)  # the first of the gravest


class Table:
    """One game, which waits whenever a student's bot is to move."""

    def __init__(self, referee: Referee, shuffle: int, first_lane: int) -> None:
        self.referee, self.game, self.shuffle = referee, referee.game, shuffle
        self.first_lane = first_lane  # an entrant has each seat once on a shuffle, so no two games share one
        self.views = [wire.Views(self.game.name) for _ in self.game.seats]
        self.asked = [0] * self.game.players  # moves; none where the process ended over another game
        self.seat: Seat = 0
        self.legal: list[Move] = []

    def question(self, time_limit: TimeLimit) -> tuple[Process, tuple[int, bytes]] | None:
        """Play on until a process has to be asked, or to the end."""
        referee, game = self.referee, self.game
        while (seat := referee.next_seat()) is not None:
            if not isinstance(process := referee.bots[seat], Process):
                referee.move(seat, time_limit)
            elif process.out:
                self.asked[seat] = 0
                referee.fail(seat, Fault(process.out))
            else:
                seed = None if self.asked[seat] else int(referee.streams[seat].random() * 2**53)
                self.seat, self.legal = seat, game.legal_moves(seat)
                self.asked[seat] += 1
                return process, (
                    self.first_lane + seat,
                    self.views[seat].pack(seed, game.view(seat), self.legal),
                )
        return None

    def answer(self, kind: str, content: Any) -> None:
        if kind == "fault":
            return self.referee.fail(self.seat, Fault(content))
        move = self.legal[content] if kind == "listed" else Unlisted(*content)
        try:
            self.game.play(self.seat, move)
        except IllegalMove as refusal:
            self.referee.fail(self.seat, Fault(refused(move, refusal, self.legal)))
        return None


Questions: TypeAlias = dict[Table, tuple[int, bytes]]  # for one process: each table's lane and view


def tables_for(spec: Spec, entrants: int, games: int) -> tuple[int, int]:
    """The seats at a table, and the shuffles that give each entrant at least so many games."""
    usual = max(len(spec.opponents) + 1 if spec.opponents else spec.size, spec.game.seating[0])
    players = max(size for size in spec.game.seating if size <= min(usual, entrants, wire.LANES))
    return players, -(-games // players)


def play_stage(
    spec: Spec,
    options: dict[str, Any],
    ended: Callable[[], object],
    entrants: list[Entrant],
    games: int,
    seed: str,
) -> Stage:
    """`ended` is called after each game. A built-in bot fills the seat of an entrant that drops out."""
    players, shuffles = tables_for(spec, len(entrants), games)
    stage, options = Stage(players, shuffles * players), spec.table_options(options, players, timed=True)
    scores = {each.name: [0.0] * shuffles for each in entrants}
    together = wire.LANES // players

    def tables(shuffle: int) -> Iterator[Table]:
        deal, rings = seatings(len(entrants), players, rng := Random(f"{seed} {shuffle}"))
        for ring in rings:
            game, seated = spec.game(players, deal, **options), [entrants[number] for number in ring]
            yield Table(
                Referee(spec, game, seated, Random(rng.random())), shuffle, shuffle % together * players
            )

    for first in range(0, shuffles, together):
        block = [it for shuffle in range(first, min(first + together, shuffles)) for it in tables(shuffle)]
        _play_out(block, ended)
        for table in block:
            faults = table.referee.reports
            for seat, share in enumerate(shares(table.game, faults)):
                name, bot, _ = table.referee.seated[seat]
                scores[name][table.shuffle] += share / players
                if seat in faults:
                    stage.failures[name] += 1
                    stage.faults.setdefault(name, f"It{faults[seat].removeprefix(name)}")
                if isinstance(bot, Process) and table.asked[seat]:
                    gravity = (seat in faults) + bool(bot.out and bot.out in faults.get(seat, ""))
                    if name not in stage.samples or gravity > stage.samples[name].gravity:
                        stage.samples[name] = Sample(table.game.record(), seat, table.asked[seat], gravity)
    stage.standings = {name: over_shuffles(name, score, players) for name, score in scores.items()}
    return stage


def _play_out(tables: list[Table], ended: Callable[[], object]) -> None:
    """Each process in turn is heard and asked again, so that it thinks while the others are served."""
    unsent: defaultdict[Process, Questions] = defaultdict(dict)
    sent: dict[Process, Questions] = {}

    def play_on(table: Table) -> None:
        if asking := table.question(time_limit):
            unsent[asking[0]][table] = asking[1]
        else:
            ended()

    with TimeLimit(None) as time_limit:
        for table in tables:
            play_on(table)
        while sent or unsent:
            for process in sent | unsent:
                answers = process.answers() if process in sent else {}
                for table, (lane, _) in sent.pop(process, {}).items():
                    if lane in answers:
                        table.answer(*answers[lane])
                    play_on(table)
                if process in unsent:
                    sent[process] = unsent.pop(process)
                    process.ask([*sent[process].values()])
