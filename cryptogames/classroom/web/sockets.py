"""The two sockets, which carry a connection's messages."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import ClassVar

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado import websocket

from cryptogames.classroom.limits import STUDENT_MESSAGE_BYTES, TEACHER_MESSAGE_BYTES
from cryptogames.classroom.web.connection import Connection
from cryptogames.classroom.web.handlers import Handler
from cryptogames.classroom.web.shared import SharedStudent, SharedTeacher
from cryptogames.classroom.web.student import StudentConnection
from cryptogames.classroom.web.teacher import TeacherConnection

PING_EVERY = 10  # seconds
MOST_UNSENT = 200  # messages; a browser further behind than this is dropped, and may come back


class Socket(websocket.WebSocketHandler, Handler):
    """Whatever origins Jupyter allows, the page must be from this host or from the public address."""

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

    def check_origin(self, origin: str = "") -> bool:
        return origin == self.classroom.reach.public_url or super().check_origin(origin)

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
        address = self.classroom.reach.address_of(self.request)
        if school := self.classroom.school:
            return SharedStudent(school, self, address)
        return StudentConnection(self.classroom.rooms, self, address)


class TeacherSocket(Socket):
    most_bytes = TEACHER_MESSAGE_BYTES

    @allow_unauthenticated
    async def get(self) -> None:
        self.require_teacher()
        await super().get()

    def new_connection(self) -> Connection:
        classroom = self.classroom
        if classroom.school and self.device:
            return SharedTeacher(
                classroom.school, self.device, self, classroom.addresses, classroom.notebooks
            )
        return TeacherConnection(self.rooms, self, classroom.addresses, classroom.key, classroom.notebooks)
