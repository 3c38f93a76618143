"""The kernels behind open pages: capped in number, released on leaving, culled when nobody uses them."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from jupyter_core.utils import ensure_async
from tornado.ioloop import PeriodicCallback

from cryptogames.app.kernel_client import WakefulClient
from cryptogames.app.warm import WarmKernel
from cryptogames.base import environment

# All in seconds.
SWEEP = 10
AWAY = 10 * 60  # how long a kernel waits for its page to reconnect, as a phone does when it wakes
AWAY_WHEN_FULL = 30  # the same, when someone else needs its place
IDLE = 2 * 60 * 60  # how long it waits on a page that is connected but untouched


@dataclass(eq=False)
class Claim:
    """One page's claim on a kernel, from before the kernel starts."""

    last_seen: float
    kernel_id: str | None = None
    loading: bool = True


class Kernels:
    """Keeps the claims. Kernels that the server started for other purposes are never touched."""

    def __init__(self, manager: Any, limit: int, clock: Callable[[], float] = time.time) -> None:
        self.manager = manager
        self.limit = limit
        self.clock = clock
        self.places: list[Claim] = []
        self.warm: WarmKernel | None = None  # it has no place until a page takes it
        self.sweeper = PeriodicCallback(self.cull, SWEEP * 1000)

    async def admit(self) -> Claim | None:
        """A place for a new page, or None when all are taken."""
        if not self.sweeper.is_running():
            self.sweeper.start()
        if len(self.places) >= self.limit:
            await self.cull(AWAY_WHEN_FULL)
        if len(self.places) >= self.limit:
            return None
        self.places.append(place := Claim(self.clock()))
        return place

    def loaded(self, place: Claim) -> None:
        """The page has been sent. From now on it must connect to keep its place."""
        place.loading = False
        place.last_seen = self.clock()

    def find(self, kernel_id: str) -> Claim | None:
        return next((place for place in self.places if place.kernel_id == kernel_id), None)

    def connected(self, place: Claim) -> bool:
        return (
            place.kernel_id in self.manager and self.manager.kernel_model(place.kernel_id)["connections"] > 0
        )

    async def release(self, place: Claim) -> None:
        if place not in self.places:
            return
        self.places.remove(place)
        if place.kernel_id in self.manager:
            await ensure_async(self.manager.shutdown_kernel(place.kernel_id))

    async def cull(self, away: float = AWAY) -> None:
        now = self.clock()
        for place in self.places:
            if place.loading or self.connected(place):
                place.last_seen = now
        unused = [place for place in self.places if now - place.last_seen > away or self.idle(place, now)]
        await asyncio.gather(*map(self.release, unused))

    def idle(self, place: Claim, now: float) -> bool:
        if place.kernel_id not in self.manager:
            return not place.loading
        last_activity: float = self.manager.get_kernel(place.kernel_id).last_activity.timestamp()
        return now - last_activity > IDLE


class KernelStarter:
    """Stands in for the kernel manager while Voilà renders a page, to learn which kernel the page gets."""

    def __init__(
        self, manager: Any, place: Claim, warm: WarmKernel | None = None, language: str = ""
    ) -> None:
        self.language = language
        self.manager = manager
        self.place = place
        self.warm = warm
        self.get_kernel = manager.get_kernel

    async def start_kernel(self, **options: Any) -> str:
        options.get("env", {})[environment.LANGUAGE] = self.language
        warm = await self.warm.take(**options) if self.warm else None
        kernel_id: str = warm or await ensure_async(self.manager.start_kernel(**options))
        self.place.kernel_id = kernel_id
        self.get_kernel(kernel_id).client_factory = WakefulClient
        return kernel_id
