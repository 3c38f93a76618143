"""Slow work, done in another process so that it never holds up play. A thread would share the GIL."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, cast

import psutil

from cryptogames.base import language
from cryptogames.classroom import logs

log = logging.getLogger(__name__)

LONGEST_JOB = 120  # seconds
TRIES = 2


class Job(NamedTuple):
    function: Callable[..., bytes]
    arguments: Callable[[], tuple[Any, ...]]
    done: Callable[[bytes | None], None]
    language: str


class Worker:
    """Runs one job at a time. Its process ends with its work, unless told to `stay`, and with the server."""

    def __init__(self) -> None:
        self._jobs: deque[Job] = deque()
        self._task: asyncio.Task[None] | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissal: asyncio.TimerHandle | None = None
        self._threads = ThreadPoolExecutor(TRIES)  # the loop's own may all be opening lessons

    def stay(self, seconds: float) -> None:
        """Keep the process, with all that it has imported, for this long."""
        if self._dismissal:
            self._dismissal.cancel()
        self._dismissal = asyncio.get_running_loop().call_later(seconds, self.dismiss)

    def dismiss(self) -> None:
        self._dismissal = None
        if self._task is None or self._task.done():
            self._stop_process()

    def submit(
        self,
        function: Callable[..., bytes],
        arguments: Callable[[], tuple[Any, ...]],
        done: Callable[[bytes | None], None],
        urgent: bool = False,
    ) -> None:
        """Run it in the present language, and call `done` with its result, or with None if it failed.

        `arguments` is called when the job starts, so a waiting job holds nothing and is never out of date.
        """
        (self._jobs.appendleft if urgent else self._jobs.append)(
            Job(function, arguments, done, language.current())
        )
        if self._task is None or self._task.done():
            self._task = asyncio.get_running_loop().create_task(self._work())

    async def _work(self) -> None:
        try:
            while self._jobs:
                job = self._jobs.popleft()
                job.done(await self._result(job))
        except BaseException:
            self._dismissal = None
            raise
        finally:
            if self._dismissal is None:
                self._stop_process()

    async def _result(self, job: Job) -> bytes | None:
        """A process may have been killed at any time, even while it was idle, so a second one is tried."""
        for _ in range(TRIES):
            try:
                request = job.function, job.arguments(), job.language
                running = asyncio.get_running_loop().run_in_executor(self._threads, self._run, request)
                return await asyncio.wait_for(running, LONGEST_JOB)
            except Exception as error:
                log.error("%s did not finish: %r", job.function.__name__, error)
                self._stop_process()
                if isinstance(error, TimeoutError):
                    break
        return None

    def _run(self, request: object) -> bytes:
        if self._process is None:
            command = [sys.executable, "-P", "-m", __name__]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        requests, results = self._process.stdin, self._process.stdout
        assert requests and results
        pickle.dump(request, requests)
        requests.flush()
        return cast(bytes, pickle.load(results))

    def _stop_process(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            asyncio.get_running_loop().run_in_executor(None, _wait_for_exit, process)


def _wait_for_exit(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:  # closes its pipes, and waits for it
        pass


def _serve() -> None:
    """Answer jobs until the server goes. A job that fails ends the process, with its traceback in the log."""
    if logs.DISCREET in os.environ:
        logs.be_discreet()
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
    requests, results, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            function, arguments, spoken = pickle.load(requests)
            with language.speaking(spoken):
                pickle.dump(function(*arguments), results)
            results.flush()


if __name__ == "__main__":
    _serve()
