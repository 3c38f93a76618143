"""The routes of /play: games, lessons and guides with no kernel, which anyone may be given."""

import asyncio
import mimetypes
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado import web

from cryptogames.app.front import AppHandler, Front
from cryptogames.base import language
from cryptogames.base.words import say
from cryptogames.catalog import specs
from cryptogames.classroom.web.classroom import Classroom
from cryptogames.classroom.web.handlers import policy
from cryptogames.classroom.web.routes import Route
from cryptogames.classroom.web.sockets import Socket
from cryptogames.play.crowd import Crowd
from cryptogames.play.library import Library
from cryptogames.play.limits import MESSAGE_BYTES
from cryptogames.play.visit import Visit, turn_away
from cryptogames.site.blocks import INKS, PAPERS, printout

FOR_GOOD = "public, max-age=31536000, immutable"
CATCH_UP = 0.05  # seconds until a browser that is behind is looked at again


@dataclass
class Play:
    front: Front
    classroom: Classroom
    kernel_url: str | None = None  # of a page that needs one, with NAME for its name
    printouts: dict[tuple[str, ...], asyncio.Future[bytes | None]] = field(default_factory=dict)

    @cached_property
    def library(self) -> Library:
        return Library(self.front.notebooks)

    @cached_property
    def crowd(self) -> Crowd:
        return Crowd(self.classroom.rooms.worker)


class PlayHandler(AppHandler):
    def initialize(self, play: Play) -> None:  # type: ignore[override]
        super().initialize(play.front)
        self.play = play

    @property
    def content_security_policy(self) -> str:
        return policy(self.settings.get("public_url"))


class PlayPage(PlayHandler):
    async def get(self, name: str) -> None:
        try:
            page = await self.play.library.page(name, self.language)
        except ValueError:
            self.set_status(422)
            with language.speaking(self.language):
                reason = say("This page’s notebook does not work. The cause is in the server’s log.")
            self.show("notice", notice="damaged", reason=reason)
            return
        if page is None:
            self.send_error(404)
        elif page.needs_kernel and self.play.kernel_url:
            self.redirect(self.play.kernel_url.replace("NAME", self.request.path.rpartition("/")[2]))
        else:
            self.set_header("Cache-Control", "no-cache")
            self.finish(page.html)


class PlayFile(PlayHandler):
    def get(self, path: str) -> None:
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        compressed = kind.startswith("text/") and "gzip" in self.request.headers.get("Accept-Encoding", "")
        if (data := self.play.library.file(path, compressed)) is None:
            self.send_error(404)
            return
        if compressed:
            self.set_header("Content-Encoding", "gzip")
        self.set_header("Cache-Control", FOR_GOOD)
        self.set_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
        self.finish(data)

    def compute_etag(self) -> None:
        """Its name has its hash."""


class Printout(PlayHandler):
    async def get(self, game: str, size: str, ink: str) -> None:
        if game not in specs() or not specs()[game].paper:
            self.send_error(404)
            return
        printouts, key = self.play.printouts, (game, size, ink, self.language)
        if (made := printouts.get(key)) is None:
            made = printouts[key] = asyncio.Future()
            with language.speaking(self.language):
                self.play.crowd.turns.submit(printout, lambda: (game, size, ink), made.set_result)
        if pdf := await asyncio.shield(made):
            self.set_header("Content-Type", "application/pdf")
            self.set_header("Content-Disposition", f'attachment; filename="{game}-{size}-{ink}.pdf"')
            self.finish(pdf)
        else:
            printouts.pop(key, None)
            self.send_error(500)


class PlaySocket(Socket):
    most_bytes = MESSAGE_BYTES
    visit: Visit | None = None

    def initialize(self, play: Play) -> None:  # type: ignore[override]
        super().initialize(play.classroom)
        self.play = play

    @allow_unauthenticated
    async def get(self, name: str) -> None:
        try:
            page = await self.play.library.page(name, self.asked_language)
        except ValueError:
            page = None
        if page is None:
            raise web.HTTPError(404)
        self.page = page
        await super().get()

    def new_connection(self) -> Any:
        """Its visit takes a connection's place."""
        crowd = self.play.crowd
        address = crowd.address(self.classroom.reach.address_of(self.request))
        if self.get_argument("edition", None) != self.page.edition:
            turn_away(self, "changed")
        elif crowd.has_room(address):
            self.visit = Visit(crowd, address, self.page, self)
        else:
            turn_away(self, "full")

    async def on_message(self, message: str | bytes) -> None:  # type: ignore[override]
        """Meanwhile Tornado reads no other, so a browser that sends too much only makes itself wait."""
        while self.visit and self.visit.open and (self.visit.wait() or self.behind):
            await asyncio.sleep(max(self.visit.wait(), CATCH_UP))
        if self.visit and self.visit.open:
            self.visit.receive(message)
        await asyncio.sleep(0)  # or a burst that has already arrived would be read in one go

    def on_ping(self, data: bytes) -> None:
        if not (self.visit and self.visit.count_ping()):
            self.cut()

    on_pong = on_ping

    def on_close(self) -> None:
        if self.visit:
            self.visit.close()


def play_routes(play: Play) -> list[Route]:
    base, shared = f"{re.escape(play.front.base_url)}play", {"play": play}
    return [
        (
            f"{base}/classroom",
            web.RedirectHandler,
            {"url": f"{play.front.base_url}teach", "permanent": False},
        ),
        (f"{base}/?", web.RedirectHandler, {"url": play.front.front_url, "permanent": False}),
        (f"{base}/([^/]+)", PlayPage, shared),
        (f"{base}/([^/]+)/socket", PlaySocket, shared),
        (rf"{base}/(files/[\w.-]+)", PlayFile, shared),
        (rf"{base}/prints/([\w-]+)-({'|'.join(PAPERS)})-({'|'.join(INKS)})\.pdf", Printout, shared),
    ]
