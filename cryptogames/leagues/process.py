"""The referee's side of an entrant's process: asking it for moves, and the guard over all of them."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import psutil

from cryptogames.base.paths import PACKAGE
from cryptogames.leagues import wire
from cryptogames.leagues.programs import Program

MOST_MEMORY = 500_000_000
TICK = 0.1
# The process stops its own bot much sooner, and names the line. These are for when it cannot.
ANSWER_SECONDS, START_SECONDS = 8, 60

_read_reply = msgspec.msgpack.Decoder(tuple[str, Any]).decode


class Unlisted(dict[str, Any]):
    """A move's data, which a refusal quotes as the bot wrote it."""

    def __init__(self, data: bytes, written: str) -> None:
        super().__init__(msgspec.json.decode(data))
        self.written = written

    def __repr__(self) -> str:
        return self.written


@dataclass
class Patience:
    """The seconds left for one answer. Each wait has its own, so a late tick cannot shorten the next."""

    seconds: float


class Process:
    """One student's. Once it has ended, `out` says why."""

    def __init__(self, game: str, program: Program, folder: str) -> None:
        self.out = ""
        self._task = pickle.dumps((game, program))
        self._patience: Patience | None = None  # while an answer is awaited
        self._watched: psutil.Process | None = None
        search = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.player"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=os.environ
            | {"PYTHONPATH": search, "PYTHONHASHSEED": "0", "MPLBACKEND": "agg", "OMP_NUM_THREADS": "1"},
        )

    def load(self) -> None:
        with suppress(psutil.Error):
            # On Windows, a virtual environment's python.exe only launches the one that does the work.
            if pid := self._hear(START_SECONDS):
                self._watched = psutil.Process(pid)
        self._tell(self._task)
        self._hear(START_SECONDS)

    def ask(self, questions: list[tuple[int, bytes]]) -> None:
        """Send a view for each of these lanes."""
        self._tell(msgspec.msgpack.encode(questions))

    def answers(self) -> dict[int, tuple[str, Any]]:
        """By lane. If the process has ended, there is at most the fault that ended it."""
        return self._hear(ANSWER_SECONDS) or {}

    def _tell(self, message: bytes) -> None:
        self._patience = Patience(ANSWER_SECONDS)
        with suppress(OSError):  # it has ended, as `_hear` will find
            wire.send(self._process.stdin, message)
        self._patience = None

    def _hear(self, seconds: float) -> Any:
        self._patience = Patience(seconds)
        try:
            out, content = _read_reply(wire.receive(self._process.stdout))
        except (OSError, EOFError, ValueError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
            out, content = f"exited or crashed, with exit code {self._process.returncode}.", None
        self._patience = None
        if out:
            self.stop(out)
        return content

    def check(self) -> None:
        """The guard calls this at every tick."""
        if self.out:
            return
        if patience := self._patience:
            patience.seconds -= TICK
            if patience.seconds < 0:
                self.stop("did not return in time, and was stopped. Is it in a long calculation?")
        with suppress(psutil.Error):
            if self._watched and self._watched.memory_info().rss > MOST_MEMORY:
                self.stop(f"used more than {MOST_MEMORY // 10**6} MB of memory, and was stopped.")

    def stop(self, why: str) -> None:
        """End the process, and any that it started."""
        self.out = self.out or why
        family: list[psutil.Process] = []
        with suppress(psutil.Error):
            family = [self._watched, *self._watched.children(recursive=True)] if self._watched else []
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        self._process.kill()

    def close(self) -> None:
        self.stop(self.out)
        with suppress(OSError), self._process:
            pass


@contextmanager
def running(game: str, programs: Sequence[Program]) -> Iterator[list[Process]]:
    """A process for each, in an empty folder of its own. All of them end with the block."""
    with ExitStack() as stack:
        processes: list[Process] = []
        for program in programs:
            folder = stack.enter_context(
                TemporaryDirectory(prefix="cryptogames-", ignore_cleanup_errors=True)
            )
            processes.append(Process(game, program, folder))
            stack.callback(processes[-1].close)
        done = threading.Event()

        def guard() -> None:
            while not done.wait(TICK):
                for process in processes:
                    process.check()

        thread = threading.Thread(target=guard, name="cryptogames league", daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(done.set)
        yield processes
