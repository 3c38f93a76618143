"""One game between bots, some of them a beginner's: a mistake becomes a report, not a crash."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from cryptogames.catalog import MOST_MOVES
from cryptogames.engine import AnyGame, Bot, IllegalMove, Seat
from cryptogames.spec import Spec
from cryptogames.usercode.mistakes import SHAPE, Fault, move_bot, raised
from cryptogames.usercode.time_limit import TimeLimit

STALL = 500  # moves in a row that bring the game no further


class Entrant(NamedTuple):
    name: str
    bot: Bot
    pace: str  # the built-in bot whose reaction times it has in a race


def entrant(spec: Spec, bot: object, name: str | None = None) -> Entrant:
    """A built-in bot's name or a function, ready to be seated."""
    if isinstance(bot, str):
        if bot not in spec.bots:
            raise ValueError(f"{spec.title} has no bot called {bot!r:.40}. It has: {', '.join(spec.bots)}.")
        return Entrant(name or bot, spec.bots[bot], bot)
    if not callable(bot):
        raise ValueError(
            f"A bot is a built-in bot's name or a function, not {bot!r:.60}. Begin one with: {SHAPE}"
        )
    pace = next((known for known, built_in in spec.bots.items() if built_in is bot), _ordinary(spec))
    return Entrant((name or getattr(bot, "__name__", type(bot).__name__))[:40], bot, pace)


def _ordinary(spec: Spec) -> str:
    """The bot that lends a function its reaction times, and finishes the game for one that fails."""
    return spec.usual_bots[-1]


class Referee:
    """It reports on each seat whose bot failed, and a built-in bot takes over such a seat."""

    def __init__(self, spec: Spec, game: AnyGame, seated: Sequence[Entrant], rng: Random) -> None:
        self.spec, self.game, self.seated, self.rng = spec, game, seated, rng
        self.bots = [player.bot for player in seated]
        self.streams = [Random(rng.random()) for _ in seated]
        self.faults: dict[Seat, str] = {}  # each in words that follow the bot's name
        self._moment: object = None
        self._abandoned = False

    def next_seat(self) -> Seat | None:
        """Who moves now; None at the end."""
        spec, game = self.spec, self.game
        while not self._abandoned and (waiting := game.to_move()) and (moves := len(game.steps)) < MOST_MOVES:
            seat = waiting[0] if len(waiting) == 1 else _quickest(spec, game, self.seated, self.rng)
            if moves % STALL or not moves:
                return seat
            before, self._moment = self._moment, spec.pace_at(game, game.view(None), False).moment
            if self._moment != before:
                return seat
            self.fail(seat, _stalled(game))
        return None

    def move(self, seat: Seat, time_limit: TimeLimit | None) -> None:
        try:
            move_bot(self.game, seat, self.bots[seat], self.streams[seat], self.play, time_limit)
        except Fault as fault:
            self.fail(seat, fault)

    def play(self, seat: Seat, move: object) -> None:
        """Rules that trust their list may fail on a move that is not in it. That is the bot's mistake."""
        try:
            self.game.play(seat, move)
        except IllegalMove:
            raise
        except Exception as error:
            if self.game.read_move(move) in self.game.legal_moves(seat):
                raise
            reason = f"It is not a legal move, and the rules {raised(error)}"
            raise IllegalMove(reason) from None

    def fail(self, seat: Seat, fault: Fault) -> None:
        self._abandoned = seat in self.faults
        where = f"at move {len(self.game.steps) + 1:,}, in seat {seat} of the game with seed {self.game.seed}"
        self.faults.setdefault(seat, f"{fault}\nThis was {where}.")
        self.bots[seat], self._moment = self.spec.bots[_ordinary(self.spec)], None


def play_out(
    spec: Spec, game: AnyGame, seated: Sequence[Entrant], rng: Random, time_limit: TimeLimit | None = None
) -> dict[Seat, str]:
    """Play to the end, and give the referee's `faults`."""
    referee = Referee(spec, game, seated, rng)
    while (seat := referee.next_seat()) is not None:
        referee.move(seat, time_limit)
    return referee.faults


def _quickest(spec: Spec, game: AnyGame, seated: Sequence[Entrant], rng: Random) -> Seat:
    view = game.view(None)
    return min(game.to_move(), key=lambda seat: (spec.think(seated[seat].pace, view, rng), rng.random()))


def _stalled(game: AnyGame) -> Fault:
    last = ", ".join(repr(step.move) for step in game.steps[-3:])
    return Fault(
        f"made no headway in {STALL} moves; the last were {last}.\n"
        "Does it undo its own moves, or never end its turn?"
    )
