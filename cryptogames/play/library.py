"""The pages of /play. Each is made in a thread when first asked for, and again after a notebook changes."""

import asyncio
import gzip
import logging
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar
from urllib.parse import quote
from zlib import crc32

import msgspec

from cryptogames.base import language
from cryptogames.course import steps
from cryptogames.course.recording import record
from cryptogames.course.steps import Script
from cryptogames.market import store
from cryptogames.play.limits import MESSAGE_BYTES
from cryptogames.site.blocks import PRINTINGS, Blocks, for_one
from cryptogames.site.output import Output
from cryptogames.site.pages import Addresses, Pages

log = logging.getLogger(__name__)

T = TypeVar("T")
Opening: TypeAlias = Script | steps.Game | steps.Plot | steps.Ponzi
Stamp: TypeAlias = frozenset[tuple[str, int]]

ADDRESSES = Addresses("../", lambda name: f"./{name}", lambda route: f"../{route}")


class Served(NamedTuple):
    html: bytes
    needs_kernel: bool
    openings: tuple[Opening, ...]  # all that its visitors can open, which they name by its place here
    edition: str
    prices: Stamp


class OnDemand(Blocks):
    """One page's. It holds no answer key, and no table's options."""

    page_module = "site/on-server.js"

    def __init__(self, output: Output, recorded: Callable[[Path], Script]) -> None:
        super().__init__(output)
        self._recorded = recorded
        self.openings: list[Opening] = []

    def lesson(self, notebook: Path) -> Script:
        return for_one(self._recorded(notebook))

    def opening(self, what: Opening) -> dict[str, Any]:
        self.openings.append(what)
        return {"widget": len(self.openings) - 1}

    def chart(self, step: steps.Plot) -> dict[str, Any]:
        return {"open": self.opening(step)}

    def printouts(self, game: str) -> list[str]:
        return [f"prints/{game}-{size}-{ink}.pdf?lang={language.current()}" for size, ink in PRINTINGS]


class Edition:
    """The pages of one state of the notebooks and the prices. A failure is kept too, until those change."""

    def __init__(self, folder: Path, notebooks: Stamp, prices: Stamp) -> None:
        self.notebooks, self.prices = notebooks, prices
        self.pages = cache(lambda: Pages(folder))
        self.recorded = cache(record)
        self.tasks: dict[object, asyncio.Future[Any]] = {}


class Library:
    def __init__(self, folder: Path) -> None:
        self._folder, self._output = folder, Output()
        self._edition: Edition | None = None
        self._compressed: dict[str, bytes] = {}
        # A lesson waits for its notebook to be run, and no other page should wait behind that.
        self._quick, self._slow = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    async def page(self, name: str, spoken: str) -> Served | None:
        """None if there is none of that name. One whose notebook does not work raises a ValueError."""
        edition = self._present_edition()
        pages = await self._once(edition, None, self._quick, edition.pages)
        if name not in pages.named:
            return None
        thread = self._slow if pages.named[name].teachable else self._quick
        return await self._once(edition, (name, spoken), thread, lambda: self._make(edition, name, spoken))

    def file(self, path: str, compressed: bool) -> bytes | None:
        """One that a page has named."""
        data = self._output.files.get(path)
        if data is None or not compressed:
            return data
        if path not in self._compressed:
            self._compressed[path] = gzip.compress(data, 6, mtime=0)
        return self._compressed[path]

    def _present_edition(self) -> Edition:
        notebooks, prices = _stamp(self._folder, ".ipynb"), _stamp(store.folder(), ".json")
        if not self._edition or (self._edition.notebooks, self._edition.prices) != (notebooks, prices):
            self._edition = Edition(self._folder, notebooks, prices)
        return self._edition

    async def _once(
        self, edition: Edition, key: object, thread: ThreadPoolExecutor, make: Callable[[], T]
    ) -> T:
        if key not in edition.tasks:
            edition.tasks[key] = asyncio.get_running_loop().run_in_executor(thread, make)
        task = edition.tasks[key]
        await asyncio.wait([task])  # which a visitor who leaves cannot cancel for the others
        if error := task.exception():
            raise error.with_traceback(None)
        made: T = task.result()
        return made

    def _make(self, edition: Edition, name: str, spoken: str) -> Served:
        pages, blocks = edition.pages(), OnDemand(self._output, edition.recorded)
        with language.speaking(spoken):
            try:
                body = pages.body(name, blocks)
            except ValueError as error:
                log.warning(error)  # it may quote the notebook's code, so no visitor is shown it
                raise
            mark = f"{crc32(msgspec.json.encode([blocks.page_script, blocks.openings])):x}"
            socket = f"./{quote(name)}/socket?lang={spoken}&edition={mark}"
            html = pages.html(
                name, body, blocks, ADDRESSES, server={"socket": socket, "most_bytes": MESSAGE_BYTES}
            )
        return Served(html.encode(), body.notice == "app", tuple(blocks.openings), mark, edition.prices)


def _stamp(folder: Path, suffix: str) -> Stamp:
    with suppress(OSError), os.scandir(folder) as entries:
        return frozenset(
            (file.name, file.stat().st_mtime_ns) for file in entries if file.name.endswith(suffix)
        )
    return frozenset()
