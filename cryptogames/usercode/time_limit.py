"""A time limit on code that runs in this very process, such as a bot that was defined in a cell.

An alarm looks in fifty times a second, so code that returns pays next to nothing for being watched.
"""

from __future__ import annotations

import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from types import FrameType
from typing import Any, Self

MOVE_SECONDS = 3.0
TICK = 0.02
SECOND_CHANCE = 0.05  # seconds, for code that has hung before: else it would cost the limit in every game
DEBUGGERS = ("bdb", "pydevd")


class Overdue(Exception):
    """The code was stopped after so many `seconds`, at these `frames`, outermost first."""

    def __init__(self, seconds: float, frames: list[traceback.FrameSummary]) -> None:
        self.seconds, self.frames = seconds, frames


class _Stop(BaseException):
    """Raised inside the code. If a bare `except:` swallows it, the next line raises it again."""

    def __del__(self) -> None:
        *inside, last = _frames(sys._getframe())
        if inside[1:] and last.f_code is TimeLimit.call.__code__ and last.f_locals["self"]._overdue:
            for frame in inside[1:]:
                frame.f_trace = _stop_here
            sys.settrace(lambda *_: None)


def _stop_here(*_: object) -> None:
    raise _Stop


def _frames(frame: FrameType | None) -> list[FrameType]:
    """From this frame outwards, as far as the `TimeLimit.call` that it runs in."""
    found = []
    while frame:
        found.append(frame)
        frame = None if frame.f_code is TimeLimit.call.__code__ else frame.f_back
    return found


class TimeLimit:
    """Inside `with TimeLimit() as limit`, `limit.call` gives up on a function that does not return."""

    def __init__(self, seconds: float | None = MOVE_SECONDS) -> None:
        if seconds is not None and not (isinstance(seconds, (int, float)) and seconds > 0):
            raise ValueError(f"move_seconds is a number above 0, or None for no limit, not {seconds!r:.40}.")
        self.seconds = seconds
        self._running: object = None
        self._spent = 0.0
        self._overdue: Overdue | None = None
        self._slowest: dict[int, float] = {}  # by a function's id, its longest call that returned
        self._hung: set[int] = set()
        self._tracing = False
        self._ringing = threading.Lock()
        self._wall_time = self._cpu_time = 0.0  # at the last look

    def call(self, function: Callable[..., Any], *arguments: object) -> Any:
        """The function's result. If it takes too long, it is stopped, and `Overdue` is raised."""
        self._spent = 0.0
        try:
            try:
                self._running = function
                if self._tracing:
                    sys.settrace(self._trace)
                result = function(*arguments)
            finally:
                self._running = None
                if self._overdue or self._tracing or self._ringing.locked():
                    with self._ringing:  # a stop that another thread is sending lands here at the latest
                        sys.settrace(self._tracer)
        except (_Stop, Exception):
            if not self._overdue:
                raise
        if overdue := self._overdue:
            self._overdue = None
            self._hung.add(id(function))
            raise overdue
        if self._spent:
            self._slowest[id(function)] = max(self._spent, self._slowest.get(id(function), 0))
        return result

    def _due(self, frame: FrameType | None) -> bool:
        """Count the time since the last look, but none for which the computer was asleep or busy."""
        wall_time, cpu_time = time.monotonic(), time.process_time()
        passed, worked = wall_time - self._wall_time, cpu_time - self._cpu_time
        self._wall_time, self._cpu_time = wall_time, cpu_time
        if (function := self._running) is None or self.seconds is None:
            return False
        self._spent += min(passed, max(2 * TICK, worked))
        limit = self.seconds
        if id(function) in self._hung:
            limit = min(limit, SECOND_CHANCE + 10 * self._slowest.get(id(function), 0))
        if self._spent < limit or not (inside := _frames(frame)[:-1]):
            return False
        if any(name in caller.f_globals.get("__name__", "") for caller in inside for name in DEBUGGERS):
            self._spent = 0.0
            return False
        if not self._overdue:
            lines = ((caller, caller.f_lineno or caller.f_code.co_firstlineno) for caller in reversed(inside))
            self._overdue = Overdue(limit, traceback.StackSummary.extract(lines, lookup_lines=False))
        return self._running is function

    # The alarms, best first

    def __enter__(self) -> Self:
        self._undo, self._tracer = ExitStack(), sys.gettrace()
        self._wall_time, self._cpu_time = time.monotonic(), time.process_time()
        main = threading.current_thread() is threading.main_thread()
        if self.seconds is None:
            pass
        elif sys.platform in ("emscripten", "wasi"):
            self._tracing = True
        elif main and hasattr(signal, "setitimer") and hasattr(signal, "SIGALRM"):
            self._use_timer()
        else:
            try:
                self._use_thread(main)
            except (RuntimeError, ImportError):  # no threads, or no ctypes
                self._tracing = True
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    def _on_signal(self, number: int, handler: Callable[[int, FrameType | None], None]) -> Any:
        before = signal.signal(number, handler)
        self._undo.callback(signal.signal, number, signal.SIG_DFL if before is None else before)
        return before

    def _use_timer(self) -> None:
        """A signal also ends a sleep, a regular expression or a huge power."""

        def look(number: int, frame: FrameType | None) -> None:
            if self._due(frame):
                raise _Stop

        self._on_signal(signal.SIGALRM, look)
        began = time.monotonic()
        left, every = signal.setitimer(signal.ITIMER_REAL, TICK, TICK)

        def give_back() -> None:
            still_left = max(left - (time.monotonic() - began), TICK) if left else 0
            signal.setitimer(signal.ITIMER_REAL, still_left, every)

        self._undo.callback(give_back)

    def _use_thread(self, main: bool) -> None:
        """On Windows, and off the main thread."""
        import ctypes

        watched, done, sent = threading.get_ident(), threading.Event(), threading.Event()
        throw = ctypes.pythonapi.PyThreadState_SetAsyncExc

        def interrupted(number: int, frame: FrameType | None) -> None:
            ours = sent.is_set()
            sent.clear()
            if ours and self._overdue and self._running:
                raise _Stop
            if not ours and callable(usual):
                usual(number, frame)

        def look() -> None:
            while not done.wait(TICK):
                with self._ringing:
                    if not self._due(sys._current_frames().get(watched)):
                        continue
                    if main:  # on Windows, only this signal ends a sleep
                        sent.set()
                        signal.raise_signal(signal.SIGINT)
                    else:
                        throw(ctypes.c_ulong(watched), ctypes.py_object(_Stop))

        usual = self._on_signal(signal.SIGINT, interrupted) if main else None
        thread = threading.Thread(target=look, name="cryptogames watch", daemon=True)
        thread.start()
        self._undo.callback(thread.join)
        self._undo.callback(done.set)

    def _trace(self, frame: FrameType, event: str, argument: object) -> Any:
        """In a browser there are neither signals nor threads, so each line looks at the clock."""
        frame.f_trace_opcodes = sys.version_info < (3, 12)  # there, `while True: pass` is never a new line
        if time.monotonic() - self._wall_time > TICK and self._due(frame):
            raise _Stop
        return self._trace
