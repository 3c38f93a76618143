"""An entrant's process: it loads one student's code and answers views with moves. It never sees a game."""

import gc
import io
import os
import pickle
import random
import sys
import time
from collections.abc import Sequence
from typing import IO, Any, NoReturn

import msgspec

from cryptogames.catalog import BUILT_IN, load_outside_games
from cryptogames.engine import Bot, Move, plain
from cryptogames.leagues import wire
from cryptogames.leagues.loading import Loader
from cryptogames.leagues.programs import Program
from cryptogames.usercode.mistakes import Fault, ask, hung, raised, refused
from cryptogames.usercode.time_limit import MOVE_SECONDS, Overdue, TimeLimit

LOAD_SECONDS = 10.0
GAME_SECONDS = 0.25  # on average, beyond one move's worth to begin with
GAME_OUTPUT = 100_000  # characters


class Lane:
    """A copy of the bot, with variables of its own, that plays one game at a time."""

    def __init__(self, bot: Bot, game: str) -> None:
        self.bot, self.views = bot, wire.views_of(game)
        self.rng, self.seed, self.printed = random.Random(), 0, 0


class BotRunner(io.StringIO):
    """It also stands for the bot's output, which it counts and drops."""

    loader: Loader

    def __init__(self, replies: IO[bytes]) -> None:
        super().__init__()
        self.replies, self.printed, self.lane = replies, 0, 0
        self.allowance = MOVE_SECONDS
        self.playing = False  # what a program prints while it loads is not counted

    def say(self, content: object, out: str = "") -> None:
        wire.send(self.replies, msgspec.msgpack.encode((out, content)))

    def retire(self, why: str) -> NoReturn:
        """Leave in a way that no `except:` in the bot can stop."""
        self.say({self.lane: ("fault", _sendable(why))}, _sendable(why))
        os._exit(0)

    def write(self, text: str) -> int:
        if not self.playing:
            return len(text)
        self.printed += len(text)
        if self.printed > GAME_OUTPUT:
            self.retire(f"flooded its output with over {GAME_OUTPUT:,} characters. Take out its print calls.")
        return len(text)

    def load(self, program: Program) -> list[Bot]:
        """A copy of the bot for each lane."""
        bots: list[Bot] = []
        try:
            with TimeLimit(LOAD_SECONDS) as time_limit:
                self.loader = time_limit.call(Loader, program)
                for _ in range(1 + wire.LANES):
                    random.seed(0)
                    bots.append(time_limit.call(self.loader.new_bot))
        except Fault as fault:
            self.retire(str(fault))
        except Overdue as overdue:
            self.retire(f"could not be loaded. It {hung(overdue)}")
        except BaseException as error:
            self.retire(f"could not be loaded. It {_ended(error)}")
        return bots[1:]  # the first has played in the program's own tournaments

    def answer(self, lane: Lane, question: bytes, time_limit: TimeLimit, reseed: bool) -> tuple[str, object]:
        seed, view, legal = lane.views.unpack(question)
        if seed is not None:
            lane.rng, lane.seed, lane.printed = random.Random(seed), seed, 0
            self.allowance += GAME_SECONDS
        if reseed:  # so that a bot that draws from the module, and not from `rng`, can be run again
            lane.seed += 1
            random.seed(lane.seed)
        self.printed, began = lane.printed, time.perf_counter()
        try:
            reply = _reply(ask(lane.bot, view, legal, lane.rng, time_limit), legal)
        except Fault as fault:
            if isinstance(cause := fault.__context__, (Overdue, SystemExit, MemoryError)):
                self.retire(hung(cause) if isinstance(cause, Overdue) else _ended(cause))
            reply = "fault", _sendable(f"{fault}{self.loader.cause_of(cause)}")
        lane.printed = self.printed
        self.allowance -= time.perf_counter() - began
        if self.allowance < 0:
            self.retire(f"was too slow: the limit is {GAME_SECONDS} s a game, on average.")
        return reply


def _reply(move: Any, legal: Sequence[Move]) -> tuple[str, object]:
    if not isinstance(move, (Move, dict)):
        raise Fault(refused(move, "", legal))
    for place, listed in enumerate(legal):
        if move is listed:
            return "listed", place
    try:
        return "move", (msgspec.json.encode(plain(move)), _sendable(f"{move!r:.120}"))
    except (TypeError, ValueError, RecursionError) as error:
        raise Fault(refused(move, f"That is not a move in this game: {error!s:.200}", legal)) from None


def _ended(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return raised(error, "A bot must not call exit(): it returns a move.")
    if isinstance(error, MemoryError):
        return raised(error, "It asked for too much memory.")
    return raised(error)


def _sendable(text: str) -> str:
    """Without what a terminal would obey, or UTF-8 cannot hold."""
    return "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)


def main() -> None:
    requests, player = os.fdopen(os.dup(0), "rb"), BotRunner(os.fdopen(os.dup(1), "wb"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):  # so that neither input() nor print() reaches the referee
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = player
    player.say(os.getpid())
    game, program = pickle.loads(wire.receive(requests))
    if game not in BUILT_IN:
        load_outside_games()
    lanes = [Lane(bot, game) for bot in player.load(program)]
    player.playing = True
    gc.freeze()  # all that is loaded stays, so the collector need not go through it again
    reseed = "random" in program.text or any("random" in helper.code for helper in program.helpers)
    answers: dict[int, object] = {}
    while True:
        player.say(answers)
        try:
            questions, answers = msgspec.msgpack.decode(wire.receive(requests)), {}
        except EOFError:
            os._exit(0)
        with TimeLimit() as time_limit:  # not around the wait, which its alarm would keep waking
            for player.lane, question in questions:
                answers[player.lane] = player.answer(lanes[player.lane], question, time_limit, reseed)


if __name__ == "__main__":
    main()
