"""The page on which a teacher opens a room from its `everything.zip`."""

import msgspec
from jupyter_server.auth.decorator import allow_unauthenticated
from tornado import httputil, web

from cryptogames.base import language
from cryptogames.base.words import Refused
from cryptogames.classroom.room import moving
from cryptogames.classroom.web.handlers import Handler
from cryptogames.classroom.web.pages.files import in_worker
from cryptogames.classroom.web.shared import check_space
from cryptogames.classroom.web.visitor import language_of

FORM_BYTES = 10_000  # around the file
MEGABYTES = moving.LARGEST_ZIP // 1_000_000


@web.stream_request_body
class OpenRoomPage(Handler):
    """Only a teacher may send so much, so the form's token is in its address, where it is read first."""

    _uploading = False

    async def prepare(self) -> None:  # type: ignore[override]
        await super().prepare()
        self._rooms, self._body = self.rooms, bytearray()
        if self.request.method != "POST":
            return
        if self._rooms.uploading:
            self._refuse(Refused("Another room is still being opened. Try again in a moment."), 429)
            return
        length = self.request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > moving.LARGEST_ZIP + FORM_BYTES:
            self._refuse(Refused("That file is larger than {n} MB.", n=MEGABYTES), 413)
            return
        self._uploading = self._rooms.uploading = True
        self.request.connection.set_max_body_size(moving.LARGEST_ZIP + FORM_BYTES)  # type: ignore[union-attr]

    def data_received(self, chunk: bytes) -> None:
        if self._uploading:
            self._body += chunk

    def on_finish(self) -> None:
        if self._uploading:
            self._uploading = self._rooms.uploading = False

    def on_connection_close(self) -> None:
        super().on_connection_close()
        self.on_finish()

    def _show(self, **values: object) -> None:
        self.show("open", "forms", megabytes=MEGABYTES, most_bytes=moving.LARGEST_ZIP, **values)

    def _refuse(self, problem: ValueError, status: int = 422) -> None:
        self.set_status(status)
        self._show(problem=problem)

    @allow_unauthenticated
    def get(self) -> None:
        self._show()

    @allow_unauthenticated
    async def post(self) -> None:
        try:
            code = await self._open()
        except ValueError as error:
            self._refuse(error)
        else:
            self._show(code=code, opened=self._rooms.store.summary(code))

    def _file(self) -> bytes:
        files: dict[str, list[httputil.HTTPFile]] = {}
        try:
            httputil.parse_body_arguments(
                self.request.headers.get("Content-Type", ""), bytes(self._body), {}, files
            )
            return files["zip"][0].body
        except (httputil.HTTPInputError, KeyError):
            raise Refused("Choose a room’s everything.zip.") from None

    async def _open(self) -> str:
        rooms = self._rooms
        rooms.check_count()
        check_space(rooms)
        with language.speaking(language_of(self)):
            answer = await in_worker(rooms, moving.unpack, lambda: (self._file(),))
        if answer is None:
            raise Refused("That room took too long to check, and was not opened.")
        opened = msgspec.json.decode(answer, type=moving.Opened)
        if opened.file is None:
            raise ValueError(opened.problem)
        if self.device and self.classroom.school and not self.classroom.school.is_signed_in(self.device):
            raise web.HTTPError(403)
        rooms.check_count()
        code = rooms.unused_code(opened.file.code)
        rooms.adopt(code, opened.file.room)
        return code
