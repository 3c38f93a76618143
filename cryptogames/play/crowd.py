"""Everyone who is at /play, and what they use between them."""

import asyncio
from collections import OrderedDict
from dataclasses import dataclass
from typing import cast

from cryptogames.classroom.lesson.drawings import Drawings
from cryptogames.classroom.worker import Worker
from cryptogames.play import limits
from cryptogames.play.jobs import Turns

MOST_REMEMBERED = 10_000  # addresses


class Budget:
    """So much at once, and so much more each second. What is spent beyond that is waited off."""

    def __init__(self, limit: tuple[float, float]) -> None:
        self._most, self._rate = limit
        self._clock = asyncio.get_running_loop().time
        self._whole_at = self._clock()

    def spend(self, amount: float) -> None:
        self._whole_at = max(self._whole_at, self._clock()) + amount / self._rate

    def wait(self) -> float:
        """Seconds until there is something to spend."""
        return max(0, self._whole_at - self._most / self._rate - self._clock())


@dataclass
class Use:
    visits: int = 0
    held: int = 0  # bytes of games
    jobs: int = 0


@dataclass
class Address:
    name: str
    use: Use
    seconds: Budget


class Crowd:
    def __init__(self, worker: Worker) -> None:
        self.turns = Turns(worker)
        self.drawings = Drawings(cast(Worker, self.turns))  # it only submits
        self.use = Use()
        self._addresses: OrderedDict[str, Address] = OrderedDict()

    def address(self, name: str) -> Address:
        """It is remembered after its last visit, so that coming back does not clear a debt."""
        found = self._addresses.pop(name, None) or Address(name, Use(), Budget(limits.SECONDS_EACH))
        if len(self._addresses) >= MOST_REMEMBERED:
            del self._addresses[next(old.name for old in self._addresses.values() if not old.use.visits)]
        self._addresses[name] = found
        return found

    def has_room(self, address: Address) -> bool:
        return self.use.visits < limits.MOST_VISITS and address.use.visits < limits.MOST_VISITS_EACH

    def holds_too_much(self, address: Address) -> bool:
        return self.use.held > limits.MOST_HELD or address.use.held > limits.MOST_HELD_EACH
