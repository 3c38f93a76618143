"""Many small jobs, done a few in each turn of the loop, so that a large class holds up no other."""

from collections.abc import Callable

from cryptogames.tables.dealer import Loop

IN_A_TURN = 16


class Turns:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._jobs: dict[Callable[[], None], None] = {}  # in order, and each once
        self._running = False

    def add(self, job: Callable[[], None]) -> None:
        self._jobs[job] = None
        self._go_on()

    def _go_on(self) -> None:
        if self._jobs and not self._running:
            self._running = True
            self._loop.call_later(0, self._run)

    def _run(self) -> None:
        try:
            for _ in range(min(IN_A_TURN, len(self._jobs))):
                job = next(iter(self._jobs))
                del self._jobs[job]
                job()
        finally:
            self._running = False
            self._go_on()
