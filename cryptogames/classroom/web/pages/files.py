"""The pages' scripts, QR codes and a room's downloads."""

import asyncio
import gzip
import io
import mimetypes
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
import segno
from jupyter_server.auth.decorator import allow_unauthenticated
from tornado import web

from cryptogames.base import language
from cryptogames.base.bundle import bundle
from cryptogames.catalog import spec_for
from cryptogames.classroom.results import reports
from cryptogames.classroom.room import moving
from cryptogames.classroom.room.rooms import Rooms
from cryptogames.classroom.storage.rows import Archive
from cryptogames.classroom.web.handlers import Handler

LONGEST_LINK = 500
MOST_TRANSFERS = 6  # of one teacher's, at once
START = 'entries.render({ el: document.querySelector("main") });\n'
MEDIA_TYPES = mimetypes.MimeTypes()  # Python's own list, since Windows' registry calls a CSV a workbook


async def in_worker(
    rooms: Rooms, function: Callable[..., bytes], arguments: Callable[[], tuple[Any, ...]]
) -> bytes | None:
    """None if it failed. The worker is every teacher's, so each may have only a few jobs there."""
    if rooms.transfers >= MOST_TRANSFERS:
        raise web.HTTPError(429)
    made: asyncio.Future[bytes | None] = asyncio.Future()
    values = arguments()
    rooms.transfers += 1
    try:
        rooms.worker.submit(function, lambda: values, made.set_result, urgent=rooms.transfers == 1)
        return await made
    finally:
        rooms.transfers -= 1


@cache
def _script(name: str, spoken: str) -> tuple[bytes, bytes]:
    """A page's module or a game's, plain and compressed."""
    if name.startswith("games/"):
        source = bundle("kit/shell.js", spec_for(name.removeprefix("games/")).script)
    elif name == "editor":
        source = bundle("editor/editor.js")
    elif name == "coins":
        source = bundle("games/match/trainer.js", "games/match/coins.js")
    else:
        source = bundle("kit/parts.js", "classroom/page.js", f"classroom/{name}.js") + START
    return source.encode(), gzip.compress(source.encode(), mtime=0)


class Script(Handler):
    @allow_unauthenticated
    def get(self, name: str) -> None:
        with language.speaking(spoken := self.asked_language):
            plain, compressed = _script(name, spoken)
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.finish(compressed)
        else:
            self.finish(plain)


class QRCode(Handler):
    @allow_unauthenticated
    def get(self) -> None:
        self.require_teacher()
        link, picture = self.get_argument("link"), io.BytesIO()
        if len(link) > LONGEST_LINK:
            raise web.HTTPError(400)
        segno.make_qr(link, error="l").save(picture, kind="svg", light="#fff", border=3, omitsize=True)
        self.set_header("Content-Type", "image/svg+xml")
        self.finish(picture.getvalue())


def _narrowed(archive: Archive, lesson: str | None) -> Archive:
    """To the lesson with this number, if one is given."""
    return archive._replace(lessons=[kept for kept in archive.lessons if lesson in (None, str(kept.row.id))])


class Download(Handler):
    @allow_unauthenticated
    async def get(self, code: str, name: str) -> None:
        rooms = self.rooms
        try:
            room = rooms.get(code)
        except ValueError:
            room = None
        if room is None or name not in reports.DOWNLOADS:
            raise web.HTTPError(404)
        with language.speaking(language.ENGLISH):
            if name == moving.ZIP:
                content = await in_worker(
                    rooms,
                    moving.pack,
                    lambda: (room.archive(), msgspec.json.encode(room.store.copy_out(code))),
                )
            else:
                only = self.get_argument("lesson", None)
                content = await in_worker(
                    rooms, reports.DOWNLOADS[name], lambda: (_narrowed(room.archive(), only),)
                )
        if content is None:
            raise web.HTTPError(500)
        kind = MEDIA_TYPES.guess_type(name)[0] or "application/octet-stream"
        self.set_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
        self.set_header("Content-Disposition", f'attachment; filename="{code}-{name}"')
        self.set_header("Cache-Control", "no-store")
        await self.finish(content)
