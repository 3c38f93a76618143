"""All the lessons that one teacher can teach or copy: ours, a folder's notebooks, and their own."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path

from cryptogames.base.words import Refused
from cryptogames.classroom.editor.shelf import LINK, NAME, Shelf
from cryptogames.classroom.lesson import stops
from cryptogames.classroom.room import opening
from cryptogames.course.editing import copying
from cryptogames.course.editing.building import Built, build
from cryptogames.course.editing.document import Document
from cryptogames.course.steps import Script

NEW = "new"


class Lessons:
    def __init__(self, shelf: Shelf, notebooks: Path, record: Callable[[str], Awaitable[Script]]) -> None:
        self._shelf, self._notebooks, self._record = shelf, notebooks, record

    async def built(self, name: str) -> Built:
        kept = self._shelf.get(name)
        return await asyncio.to_thread(build, kept.document, name, kept.revision)

    async def for_class(self, name: str) -> Script:
        if NAME.fullmatch(name):
            return stops.for_class((await self.built(name)).script)
        return stops.for_class(await self._record(name))

    async def titled(self, title: str) -> Script:
        """The one that a hand-in names. The teacher's own copy comes before ours."""
        own = [lesson.name for lesson in self._shelf.listed() if lesson.title.split() == title.split()]
        pages = [page.name for page in opening.lessons(self._notebooks) if title in page.title]
        for name in own + pages:
            if (script := await self.for_class(name)).title == title:
                return script
        raise Refused("You have no lesson called {title}. Open it in this room first.", title=title[:100])

    async def to_edit(self, wanted: str, fresh: bool, untitled: str, shelves: Iterable[Shelf]) -> str:
        """The name of the teacher's copy. One that they have made before is opened again, unless `fresh`."""
        wanted = wanted.removesuffix(".ipynb") or NEW
        if NAME.fullmatch(wanted) and not fresh:
            return wanted
        if not fresh and (earlier := self._copy_of(wanted)):
            return earlier
        document = copying.empty(untitled) if wanted == NEW else await self._original(wanted, shelves)
        return (not fresh and self._copy_of(wanted)) or self._shelf.add(document, wanted)  # two tabs may race

    def _copy_of(self, source: str) -> str | None:
        copies = (lesson for lesson in self._shelf.listed() if lesson.source == source)
        return next((lesson.name for lesson in copies if source != NEW or lesson.revision == 1), None)

    async def _original(self, name: str, shelves: Iterable[Shelf]) -> Document:
        if NAME.fullmatch(name):
            return self._shelf.get(name).document
        if link := LINK.fullmatch(name):
            if document := next(filter(None, (shelf.shared_as(link) for shelf in shelves)), None):
                return document
            raise Refused(
                "That link no longer works, or is from another server. Ask for a new one, or for a file."
            )
        script = await self._record(name)
        return await asyncio.to_thread(copying.copy_of, script)
