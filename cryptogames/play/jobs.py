"""Visitors' slow work, in the classroom's worker process."""

import pickle
from collections import OrderedDict, deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import msgspec

from cryptogames.base import language
from cryptogames.base.words import Refused, say, told
from cryptogames.catalog import read_json, replay, spec_for
from cryptogames.classroom.limits import WORKER_STAYS
from cryptogames.classroom.worker import Job, Worker
from cryptogames.engine import AnyGame, Seat
from cryptogames.play.limits import LONGEST_JOB, MOST_SAVED_MOVES
from cryptogames.spec import Answers, Setting, Spec, Uploads
from cryptogames.tables.chores import Chores
from cryptogames.tables.saves import Saved
from cryptogames.usercode.time_limit import Overdue, TimeLimit


class Waiting(NamedTuple):
    job: Job
    wanted: Callable[[], bool]


class Turns:
    """The worker gets one visitor's job at a time, so a class waits behind no more. Addresses take turns."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._queues: OrderedDict[str, deque[Waiting]] = OrderedDict()
        self._busy = False

    def submit(
        self,
        function: Callable[..., bytes],
        arguments: Callable[[], tuple[Any, ...]],
        done: Callable[[bytes | None], None],
        urgent: bool = False,
        address: str = "",
        wanted: Callable[[], bool] = lambda: True,
    ) -> None:
        """As the worker's own, but nothing is urgent. What is no longer `wanted` is done with None."""
        job = Job(function, arguments, done, language.current())
        self._queues.setdefault(address, deque()).append(Waiting(job, wanted))
        self._next()

    def _next(self) -> None:
        while self._queues and not self._busy:
            address, queue = self._queues.popitem(last=False)
            job, wanted = queue.popleft()
            if queue:
                self._queues[address] = queue
            if wanted():
                self._start(job)
            else:
                job.done(None)

    def _start(self, job: Job) -> None:
        def done(result: bytes | None) -> None:
            self._busy = False
            self._next()
            job.done(result)

        self._busy = True
        self._worker.stay(WORKER_STAYS)
        with language.speaking(job.language):
            self._worker.submit(job.function, job.arguments, done)


class Submit(Protocol):
    def __call__(
        self, function: Callable[..., bytes], arguments: tuple[Any, ...], done: Callable[[bytes | None], None]
    ) -> None: ...


class VisitorsChores(Chores):
    def __init__(self, submit: Submit) -> None:
        self._submit = submit

    def read_save(self, data: bytes) -> Saved:
        moves = read_json(data).get("moves")
        if isinstance(moves, list) and len(moves) > MOST_SAVED_MOVES:
            raise Refused("This saved game is too long: the limit is {most:,} moves.", most=MOST_SAVED_MOVES)
        return super().read_save(data)

    def read_form(
        self,
        spec: Spec,
        answers: Answers,
        uploads: Uploads,
        players: int,
        done: Callable[[Setting | ValueError], None],
    ) -> None:
        def read(result: bytes | None) -> None:
            busy = Refused("The server could not read that now. Try again shortly.")
            done(pickle.loads(result) if result else busy)

        if uploads:
            self._submit(_setting, (spec.game.name, answers, uploads, players), read)
        else:
            super().read_form(spec, answers, uploads, players, done)

    def end_screen(
        self,
        spec: Spec,
        game: AnyGame,
        seat: Seat | None,
        bots: Sequence[str | None],
        done: Callable[[object], None],
    ) -> None:
        if spec.debrief:
            arguments = msgspec.json.encode(game.record()), seat, bots
            self._submit(_end_screen, arguments, lambda result: done(result and msgspec.Raw(result)))


def _setting(game: str, answers: Answers, uploads: Uploads, players: int) -> bytes:
    try:
        with TimeLimit(LONGEST_JOB) as limit:
            return pickle.dumps(limit.call(spec_for(game).read_form, answers, uploads, players))
    except Overdue:
        words = say(
            "That file takes too long to read: the limit here is {n} seconds. Use a smaller one.",
            n=LONGEST_JOB,
        )
        return pickle.dumps(ValueError(words))
    except ValueError as error:
        return pickle.dumps(ValueError(told(error)))


def _end_screen(record: bytes, seat: Seat | None, bots: Sequence[str | None]) -> bytes:
    game = replay(record)
    try:
        with TimeLimit(LONGEST_JOB) as limit:
            return msgspec.json.encode(limit.call(spec_for(game.name).end_screen, game, seat, bots))
    except Overdue:
        return b"null"
