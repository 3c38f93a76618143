"""All the rooms of one teacher."""

import hmac
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from cryptogames.base.words import Refused, phrase
from cryptogames.classroom import names
from cryptogames.classroom.lesson.drawings import Drawings
from cryptogames.classroom.limits import (
    LONGEST_ROOM_NAME,
    MOST_ADDRESSES,
    MOST_ROOMS,
    WRONG_CODES,
    Allowances,
)
from cryptogames.classroom.play.table import Watcher
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.storage.rows import Plan, RoomRow
from cryptogames.classroom.storage.store import RoomCopy, Store, StoreError
from cryptogames.classroom.turns import Turns
from cryptogames.classroom.worker import Worker
from cryptogames.tables.dealer import Loop

DAY = 24 * 60 * 60


class Commons:
    """What the teachers of one server have in common."""

    def __init__(self, drawings: Drawings) -> None:
        self.drawings = drawings
        self.phones: set[Watcher] = set()
        self.strangers: dict[Watcher, None] = {}  # sockets that have not joined, the oldest first
        self.guesses = Allowances(WRONG_CODES, MOST_ADDRESSES)
        self.codes: dict[str, Rooms] = {}  # whose each is


class Rooms:
    """The store is opened when first needed, and a room is loaded when someone asks for it."""

    def __init__(
        self,
        path: Path,
        loop: Loop,
        worker: Worker,
        sign: Path | None = None,
        commons: Commons | None = None,
        most_bytes: int | None = None,
    ) -> None:
        """With a `sign`, strangers are answered only while that file exists. Opening a room makes it."""
        self._sign, self.expects_students = sign, sign is None or sign.exists()
        self.path, self.loop, self.worker = path, loop, worker
        self.folder = path.with_suffix(".files")  # for what else is this teacher's; it may not exist yet
        self.most_bytes = most_bytes
        commons = commons or Commons(Drawings(worker))
        self.drawings, self.phones, self.strangers = commons.drawings, commons.phones, commons.strangers
        self._guesses, self._codes = commons.guesses, commons.codes
        self.turns = Turns(loop)  # in which this teacher's browsers are sent their news
        self.loaded: dict[str, Room] = {}
        self.teachers: set[Watcher] = set()
        self.transfers = 0  # downloads and uploads that the worker has
        self.uploading = False
        self._store: Store | None = None

    @property
    def store(self) -> Store:
        if self._store is None:
            self._store = Store(self.path)
            if self.most_bytes:
                self._store.limit_size(self.most_bytes)
        return self._store

    def sync(self) -> None:
        if self._store:
            self._store.sync()

    def expect_students(self, expected: bool) -> None:
        if self._sign and expected != self.expects_students:
            self.expects_students = expected
            with suppress(OSError):  # then it lasts until the server stops
                (self._sign.touch if expected else self._sign.unlink)()

    def close(self) -> None:
        self.sync()
        while self.loaded:
            self.loaded.popitem()[1].close()
        if self._store:
            self._store.close()
            self._store = None

    def get(self, code: str) -> Room | None:
        if code not in self.loaded and self.path.exists() and code in self.store.rooms():
            self.loaded[code] = Room(code, self.store, self.loop, self.worker, self.drawings)
        return self.loaded.get(code)

    def named(self, name: str) -> Room | None:
        wanted = names.likeness(name)
        found = (
            code for code in self.store.rooms() if names.likeness(self.store.summary(code).name) == wanted
        )
        return self.get(next(found, "")) if wanted else None

    def rehearsed(self, title: str) -> Room | None:
        """A nameless room in which this lesson was only looked through, so that such rooms do not pile up."""
        for code in self.store.rooms():
            summary = self.store.summary(code)
            looked_through = (summary.name, summary.lesson, summary.students) == ("", title, 0)
            room = self.get(code) if looked_through else None
            if room and not (room.row.joined or room.teachers or room.teaching.row.own_pace):
                return room
        return None

    def find(self, typed: str, invitation: str, address: str) -> Room:
        """The room that a student asks for. Guessing is slow, but never shuts out those with the link."""
        room = self.get(names.read_code(typed))
        if room and hmac.compare_digest(invitation.encode(errors="replace"), room.row.invitation.encode()):
            return room
        if self._guesses.of(address, self.loop.time).left() < 1:
            raise Refused(
                "Too many wrong codes have come from this network. Scan the QR code, or try again shortly."
            )
        if room is None:
            self.count_wrong_code(address)
            raise Refused("There is no room with that code. Check it against your teacher’s screen.")
        return room

    def count_wrong_code(self, address: str) -> None:
        self._guesses.of(address, self.loop.time).spend()

    def unused_code(self, wanted: str = "") -> str:
        """From now on it is this teacher's."""
        taken = {*self.store.rooms(), *self._codes}
        code = wanted
        while not code or code in taken:
            code = names.new_code()
        self._codes[code] = self
        return code

    def check_count(self) -> None:
        if len(self.store.rooms()) >= MOST_ROOMS:
            raise Refused("This server keeps at most {n:,} rooms. Delete one first.", n=MOST_ROOMS)

    def create(self, plan: Plan) -> str:
        self.check_count()
        code = self.unused_code()
        with self._adding(code):
            self.store.put(code, RoomRow(0, plan, secrets.token_hex(5)))
        return code

    def adopt(self, code: str, copy: RoomCopy) -> None:
        """Take in a room from another store. If its name is taken, it gets a number."""
        taken = {names.likeness(self.store.summary(other).name) for other in self.store.rooms()} - {""}
        with self._adding(code):
            self.store.copy_in(code, copy)
            row = self.store.rows(code, RoomRow)[0]
            name, numbers = row.name, count(2)
            while names.likeness(row.name) in taken:
                ending = f" ({next(numbers)})"
                row.name = name[: LONGEST_ROOM_NAME - len(ending)] + ending
            self.store.put(code, row)

    @contextmanager
    def _adding(self, code: str) -> Iterator[None]:
        faults: list[Exception] = []
        with self.store.transaction(lambda error: faults.append(error)):
            yield
        self.store.sync()
        if faults:
            raise StoreError(f"The room could not be saved: {faults[0]}")
        self._codes[code] = self
        self._tell_teachers()

    def delete(self, code: str) -> None:
        if code in self.store.rooms():
            self.store.delete(code)
        self.unload(code)
        if not self.store.rooms():
            self.expect_students(False)
        self._tell_teachers()

    def unload(self, code: str, moving: bool = False) -> None:
        """The phones of a room that is `moving` to another teacher come back by themselves."""
        if self._codes.get(code) is self and code not in self.store.rooms():
            del self._codes[code]
        if room := self.loaded.pop(code, None):
            room.close()
            for connection in room.connections:
                connection.dismiss("busy" if moving else "gone", phrase("This room has been closed."))

    def _tell_teachers(self) -> None:
        for teacher in self.teachers:
            teacher.refresh()

    def tidy(self) -> None:
        """Unload the rooms that nobody is in, and let go of the store. Only the teacher deletes a room."""
        self.sync()
        for room in list(self.loaded.values()):
            if not (room.running or room.teachers or room.connections):
                self.unload(room.code)
        if not self.loaded and not self.teachers:
            self.close()
