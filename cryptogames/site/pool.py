"""A process for each core, since most of a first build is drawing. None starts until it has work."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, Self, TypeVar

from cryptogames.base import language

T = TypeVar("T")
MOST_PROCESSES = 8  # of about 150 MB each
COLLECT_EVERY = 100_000  # new objects; at Python's usual rate, the collector takes a sixth of the time


class Pool:
    def __init__(self) -> None:
        processes = min(os.cpu_count() or 1, MOST_PROCESSES)
        self._processes = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _prepare)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._processes.shutdown(cancel_futures=True)

    def each(self, function: Callable[..., T], jobs: Iterable[tuple[Any, ...]]) -> list[T]:
        """Its result for each job's arguments, in the language being spoken."""
        try:
            return list(self._processes.map(partial(_call, language.current(), function), jobs))
        except BrokenProcessPool:
            raise ValueError(
                "A process that was drawing has stopped. It may have run out of memory."
            ) from None


def _prepare() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the build answers Ctrl+C for all
    gc.set_threshold(COLLECT_EVERY)


def _call(spoken: str, function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    with language.speaking(spoken):
        return function(*arguments)
