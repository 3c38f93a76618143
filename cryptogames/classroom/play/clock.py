"""A room's time, which does not pass while the computer sleeps in the middle of a game."""

from time import time as wall_clock

from cryptogames.classroom.limits import ASLEEP_AFTER
from cryptogames.tables.dealer import Loop


class Clock:
    """A loop's own time runs on through a sleep on some systems and stops on others, so both are watched."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._awake: tuple[float, float] | None = None

    def watch(self, playing: bool) -> None:
        """Call this after everything that a room does, which during play is at least once a second."""
        self._awake = (self._loop.time(), wall_clock()) if playing else None

    @property
    def slept(self) -> bool:
        if self._awake is None:
            return False
        return max(self._loop.time() - self._awake[0], wall_clock() - self._awake[1]) > ASLEEP_AFTER

    def time(self) -> float:
        return self._awake[0] if self._awake and self.slept else self._loop.time()
