"""All the rooms of one server."""

import hmac
import secrets
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path

from cryptogames.base.words import Refused, phrase
from cryptogames.classroom import names
from cryptogames.classroom.lesson.drawings import Drawings
from cryptogames.classroom.limits import MOST_ADDRESSES, MOST_ROOMS, WRONG_CODES, Allowance
from cryptogames.classroom.play.table import Watcher
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.storage.rows import Plan, RoomRow
from cryptogames.classroom.storage.store import Store, StoreError
from cryptogames.classroom.worker import Worker
from cryptogames.tables.dealer import Loop

DAY = 24 * 60 * 60


class Rooms:
    """The store is opened when first needed, and a room is loaded when someone asks for it."""

    def __init__(self, path: Path, loop: Loop, worker: Worker, sign: Path | None = None) -> None:
        """With a `sign`, strangers are answered only while that file exists. Opening a room makes it."""
        self._sign, self.expects_students = sign, sign is None or sign.exists()
        self.path, self.loop, self.worker = path, loop, worker
        self.drawings = Drawings(worker)
        self.loaded: dict[str, Room] = {}
        self.teachers: set[Watcher] = set()
        self.phones: set[Watcher] = set()
        self.strangers: dict[Watcher, None] = {}  # sockets that have not joined, the oldest first
        self._store: Store | None = None
        self._guesses: OrderedDict[str, Allowance] = OrderedDict()

    @property
    def store(self) -> Store:
        self._store = self._store or Store(self.path)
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
        guesses = self._guesses.pop(address, None) or Allowance(WRONG_CODES, self.loop.time)
        self._guesses[address] = guesses
        if len(self._guesses) > MOST_ADDRESSES:
            self._guesses.popitem(last=False)
        if guesses.left() < 1:
            raise Refused(
                "Too many wrong codes have come from this network. Scan the QR code, or try again shortly."
            )
        if room is None:
            guesses.spend()
            raise Refused("There is no room with that code. Check it against your teacher’s screen.")
        return room

    def unused_code(self) -> str:
        taken = {*self.store.rooms(), *self.loaded}
        while (code := names.new_code()) in taken:
            pass
        return code

    def create(self, plan: Plan) -> str:
        if len(self.store.rooms()) >= MOST_ROOMS:
            raise Refused("This server keeps at most {n:,} rooms. Delete one first.", n=MOST_ROOMS)
        code = self.unused_code()
        faults: list[Exception] = []
        with self.store.transaction(lambda error: faults.append(error)):
            self.store.put(code, RoomRow(0, plan, secrets.token_hex(5)))
        self.store.sync()
        if faults:
            raise StoreError(f"The room could not be saved: {faults[0]}")
        self._tell_teachers()
        return code

    def delete(self, code: str) -> None:
        self.store.delete(code)
        self.unload(code)
        if not self.store.rooms():
            self.expect_students(False)
        self._tell_teachers()

    def unload(self, code: str) -> None:
        if room := self.loaded.pop(code, None):
            room.close()
            for connection in room.connections:
                connection.dismiss("gone", phrase("This room has been closed."))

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
