"""Work that is the same for every teacher, done once. When the bell rings, forty may open one lesson."""

import asyncio
import os
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from pathlib import Path

import msgspec

from cryptogames.classroom.lesson.drawings import Drawings, Setting
from cryptogames.course.steps import Drawing, Plot, Ponzi, Script, Size
from cryptogames.market import store

MOST_SCRIPTS = 30


def edition(folder: Path) -> Hashable:
    """It changes whenever a file in the folder does."""
    try:
        with os.scandir(folder) as files:
            return frozenset((file.name, file.stat().st_mtime_ns, file.stat().st_size) for file in files)
    except FileNotFoundError:  # the folder, or what a link in it leads to
        return object() if folder.exists() else None


class SharedDrawings(Drawings):
    """A chart depends on its arguments and on the server's prices, and on nothing of a room's."""

    def get(
        self,
        step: Plot | Ponzi,
        setting: Setting,
        size: Size,
        prices: object,
        ready: Callable[[], None] | None,
    ) -> msgspec.Raw | Drawing | None:
        return super().get(step, setting, size, edition(store.folder()), ready)


class SharedLessons:
    """Reading a notebook takes a process, so one is read at a time."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._scripts: OrderedDict[Hashable, Script] = OrderedDict()

    async def get(self, notebooks: Path, name: str, read: Callable[[], Awaitable[Script]]) -> Script:
        key = name, edition(notebooks), edition(store.folder())
        if key not in self._scripts:
            async with self._turn:
                if key not in self._scripts:
                    self._scripts[key] = await read()
                if len(self._scripts) > MOST_SCRIPTS:
                    self._scripts.popitem(last=False)
        return self._scripts[key]
