"""The classroom on the web: the same routes under the `cryptogames` command and under a Jupyter Server."""

import asyncio
import gzip
import hashlib
import io
import logging
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import jinja2
import segno
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from tornado import web, websocket
from tornado.httputil import url_concat
from tornado.ioloop import IOLoop, PeriodicCallback

from cryptogames.base import language
from cryptogames.base.bundle import bundle
from cryptogames.base.paths import data_folder, home
from cryptogames.base.words import say
from cryptogames.catalog import spec_for, specs
from cryptogames.classroom.limits import FEW_SOCKETS, STUDENT_MESSAGE_BYTES, TEACHER_MESSAGE_BYTES
from cryptogames.classroom.results import reports
from cryptogames.classroom.room.rooms import DAY, Rooms
from cryptogames.classroom.storage.store import StoreError, check_sqlite
from cryptogames.classroom.web.access import TeacherKey
from cryptogames.classroom.web.connection import Connection
from cryptogames.classroom.web.student import StudentConnection
from cryptogames.classroom.web.teacher import TeacherConnection
from cryptogames.classroom.web.visitor import language_of
from cryptogames.classroom.worker import Worker

TIDY_EVERY = 10 * 60  # seconds
PING_EVERY = 10
COOKIE_DAYS = 30
MOST_UNSENT = 200  # messages; a browser further behind than this is dropped, and may come back
LONGEST_LINK = 500
START = 'entries.render({ el: document.querySelector("main") });\n'
POLICY = (
    "default-src 'self'; connect-src 'self' ws: wss:; img-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'self'"
)

Route = tuple[str, type[web.RequestHandler], dict[str, Any]]


@dataclass
class Classroom:
    """One server's classroom. With no `key`, the teacher is whoever has logged in to Jupyter."""

    base_url: str  # ends with a slash
    front_url: str | None = None
    key: TeacherKey | None = None
    addresses: Callable[[], Sequence[str]] = tuple  # of this machine on its networks, if it listens there
    root: str = ""  # a Jupyter Server's folder, which tells it from others that share the store
    notebooks: Callable[[], Path] = lambda: data_folder("notebooks")  # where the lessons are
    rooms: Rooms = field(init=False)

    def start(self) -> None:
        """Call this on the thread of the server's loop."""
        # A hub's servers may share a data folder, and each has a base URL of its own.
        name = "rooms" + re.sub(r"[^\w-]", lambda found: f"_{ord(found[0]):x}", self.base_url[:-1])
        loop = IOLoop.current().asyncio_loop  # type: ignore[attr-defined]
        folder, place = home() / "classroom", hashlib.sha256(self.root.encode(errors="replace")).hexdigest()
        sign = None if self.key else folder / f"{name}.opened-{place[:12]}"
        self.rooms = Rooms(folder / f"{name}.sqlite", loop, Worker(), sign)
        try:
            check_sqlite()
        except StoreError as error:
            logging.getLogger(__name__).warning(error)
        PeriodicCallback(self.rooms.tidy, TIDY_EVERY * 1000).start()

    def routes(self) -> list[Route]:
        base, shared = re.escape(self.base_url), {"classroom": self}
        inner = f"{base}cryptogames/classroom"
        return [
            (f"{base}join/?", JoinPage, shared),
            (f"{base}teach/?", TeachPage, shared),
            (rf"{base}teach/([A-Z]+)/({'|'.join(map(re.escape, reports.DOWNLOADS))})", Download, shared),
            (rf"{inner}/(join|teach|notice|coins|games/(?:{'|'.join(specs())}))\.js", Script, shared),
            (rf"{inner}/qr\.svg", QRCode, shared),
            (f"{inner}/student", StudentSocket, shared),
            (f"{inner}/teacher", TeacherSocket, shared),
        ]


@cache
def _template() -> jinja2.Template:
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(data_folder("widgets")), autoescape=True)
    return pages.get_template("classroom/page.html.j2")


class Handler(JupyterHandler):
    """Jupyter lets everyone through to these, and each checks for itself who is asking."""

    leads_to_login: ClassVar[bool] = False

    def initialize(self, classroom: Classroom) -> None:
        self.classroom = classroom

    async def prepare(self) -> None:  # type: ignore[override]
        """Installing the package adds these routes to a Jupyter Server whose owner may never teach."""
        await super().prepare()
        if not (self.classroom.rooms.expects_students or self.is_teacher or self.leads_to_login):
            self.set_status(404)
            raise web.Finish
        if FEW_SOCKETS:
            self.set_header("Connection", "close")  # or each phone keeps idle sockets beside its own

    @property
    def content_security_policy(self) -> str:
        return POLICY

    @property
    def is_teacher(self) -> bool:
        if key := self.classroom.key:
            return key.fits(self.get_cookie(key.cookie) or "")
        return self.current_user is not None

    @property
    def asked_language(self) -> str:
        """A page names its own when it asks for a script or a socket."""
        return language.find(self.get_argument("lang", None)) or language.ENGLISH

    def require_teacher(self) -> None:
        if not self.is_teacher:
            raise web.HTTPError(403)

    def show(self, page: str) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        # While strangers get no script, a hub needs this token to know who is asking for one.
        xsrf = None if self.classroom.rooms.expects_students else self.xsrf_token.decode()
        with language.speaking(spoken := language_of(self)):
            about = {"lang": spoken, "tag": language.catalog().tag, "languages": language.names()}
            self.finish(_template().render(page=page, classroom=self.classroom, xsrf=xsrf, say=say, **about))

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        """Jupyter's own error page is not for students: on some servers it carries a token."""
        self.show({403: "locked", 404: "missing"}.get(status_code, "failed"))

    @allow_unauthenticated
    def options(self, *args: Any, **kwargs: Any) -> None:
        raise web.HTTPError(405)


class JoinPage(Handler):
    @allow_unauthenticated
    def get(self) -> None:
        self.show("join")


class TeachPage(Handler):
    leads_to_login = True

    @allow_unauthenticated
    def get(self) -> None:
        key, arguments = self.classroom.key, self.request.arguments
        wishes: dict[str, str] = {
            name: self.get_argument(name)
            for name in ("lesson", "preview", "room", "lang")
            if name in arguments
        }
        here = url_concat(self.request.path, wishes)
        if key and "key" in arguments:
            if not key.fits(self.get_argument("key")):
                raise web.HTTPError(403)
            self._hand_over(key, here)
        elif key and "ticket" in arguments:
            onward = self.classroom.front_url if "front" in arguments else None
            if key.redeem(self.get_argument("ticket")) or self.is_teacher:
                self._hand_over(key, onward or here)
            elif onward:
                self.redirect(onward)
            else:
                raise web.HTTPError(403)
        elif self.is_teacher:
            self.show("teach")
        elif key:
            self.show("locked")
        else:
            web.authenticated(lambda handler: None)(self)  # to Jupyter's login, and back

    def _hand_over(self, key: TeacherKey, onward: str) -> None:
        """Move the key from the address bar, where a class would see it, to a cookie hidden from pages."""
        self.set_cookie(
            key.cookie,
            key.text,
            max_age=COOKIE_DAYS * DAY,
            httponly=True,
            samesite="Lax",
            secure="https" in (self.request.protocol, self.request.headers.get("X-Forwarded-Proto")),
        )
        self.redirect(onward)


@cache
def _script(name: str, spoken: str) -> tuple[bytes, bytes]:
    """A page's module or a game's, plain and compressed."""
    if name.startswith("games/"):
        source = bundle("kit/shell.js", spec_for(name.removeprefix("games/")).script)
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


class Download(Handler):
    @allow_unauthenticated
    async def get(self, code: str, name: str) -> None:
        self.require_teacher()
        rooms = self.classroom.rooms
        try:
            room = rooms.get(code)
        except ValueError:
            room = None
        if room is None:
            raise web.HTTPError(404)
        archive = room.archive()
        made: asyncio.Future[bytes | None] = asyncio.Future()
        with language.speaking(language.ENGLISH):
            rooms.worker.submit(reports.DOWNLOADS[name], lambda: (archive,), made.set_result, urgent=True)
        if (content := await made) is None:
            raise web.HTTPError(500)
        self.set_header(
            "Content-Type", "text/csv; charset=utf-8" if name.endswith("csv") else "application/zip"
        )
        self.set_header("Content-Disposition", f'attachment; filename="{code}-{name}"')
        self.set_header("Cache-Control", "no-store")
        await self.finish(content)


class Socket(websocket.WebSocketHandler, Handler):  # type: ignore[misc]
    """Tornado's check of the origin applies, whatever origins Jupyter allows: it must be this host."""

    most_bytes: ClassVar[int]
    connection: Connection
    _backlog = 0

    @property
    def max_message_size(self) -> int:
        return self.most_bytes

    @property
    def ping_interval(self) -> float:
        return PING_EVERY

    @property
    def ping_timeout(self) -> float:
        return PING_EVERY

    def new_connection(self) -> Connection:
        raise NotImplementedError

    def open(self, *args: str, **kwargs: str) -> None:
        assert self.ws_connection and self.ws_connection.stream
        self._stream = self.ws_connection.stream
        self.set_nodelay(True)
        self.language = self.asked_language
        self.connection = self.new_connection()

    def on_message(self, message: str | bytes) -> None:
        if self.connection.receive(message) or self.connection.active:
            self._count_activity()

    def _count_activity(self) -> None:
        """Hubs and Binder stop a server that is idle, which one with an open dashboard or a game is not."""
        self.settings.get("last_activity_times", {})["cryptogames"] = datetime.now(UTC)

    def on_ping(self, data: bytes) -> None:
        if self.connection.count_message() and self.connection.active:
            self._count_activity()

    on_pong = on_ping

    def on_close(self) -> None:
        if hasattr(self, "connection"):
            self.connection.close()

    @property
    def behind(self) -> bool:
        return self._stream.writing()

    def send(self, message: bytes) -> None:
        self._backlog = self._backlog + 1 if self.behind else 0
        if self._backlog > MOST_UNSENT:
            self.cut()
        with suppress(websocket.WebSocketClosedError):
            self.write_message(message).add_done_callback(lambda sent: sent.cancelled() or sent.exception())

    def hang_up(self) -> None:
        self.close()

    def cut(self) -> None:
        self._stream.close()


class StudentSocket(Socket):
    most_bytes = STUDENT_MESSAGE_BYTES

    @allow_unauthenticated
    async def get(self) -> None:
        await super().get()

    def new_connection(self) -> Connection:
        return StudentConnection(self.classroom.rooms, self, self.request.remote_ip or "")


class TeacherSocket(Socket):
    most_bytes = TEACHER_MESSAGE_BYTES

    @allow_unauthenticated
    async def get(self) -> None:
        self.require_teacher()
        await super().get()

    def new_connection(self) -> Connection:
        classroom = self.classroom
        return TeacherConnection(
            classroom.rooms, self, classroom.addresses, classroom.key, classroom.notebooks
        )
