"""Every teacher's rooms. Each has a store and a folder of their own, so no query can reach another's."""

import logging
import shutil
import sqlite3
from itertools import count
from pathlib import Path

from cryptogames.base.words import phrase
from cryptogames.classroom.limits import Allowance
from cryptogames.classroom.play.table import Watcher
from cryptogames.classroom.room.rooms import Commons, Rooms
from cryptogames.classroom.school import quotas
from cryptogames.classroom.school.once import SharedDrawings, SharedLessons
from cryptogames.classroom.school.staff import OWNER, Departure, Device, Staff
from cryptogames.classroom.storage.store import StoreError, codes_in
from cryptogames.classroom.worker import Worker
from cryptogames.tables.dealer import Loop

log = logging.getLogger(__name__)

LOCK = "shared.lock"
SIGNED_OUT = phrase("This device has been signed out.")


class AlreadyRunning(StoreError):
    pass


def _lock(path: Path) -> sqlite3.Connection:
    """SQLite's lock works on every system, and ends with its process."""
    lock = sqlite3.connect(path, timeout=0, isolation_level=None)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    except sqlite3.OperationalError:
        lock.close()
        raise AlreadyRunning(f"Another shared server is using {path.parent}. Use it, or stop it.") from None
    return lock


class School:
    """One process at a time has it open."""

    def __init__(self, folder: Path, loop: Loop, worker: Worker) -> None:
        self.folder, self._loop, self._worker = folder, loop, worker
        self.staff = Staff(folder)
        try:
            self._lock = _lock(folder / LOCK)
        except StoreError:
            self.staff.close()
            raise
        self.commons = Commons(SharedDrawings(worker))
        self.lessons = SharedLessons()
        self.dashboards: dict[Watcher, Device] = {}
        self.price_downloads = Allowance(quotas.PRICE_DOWNLOADS, loop.time)
        self._rooms: dict[str, Rooms] = {}
        self._stuck: set[Departure] = set()
        for teacher in (OWNER, *(teacher.id for teacher in self.staff.teachers())):
            self._learn_codes(self.rooms_of(teacher))

    def _learn_codes(self, rooms: Rooms) -> None:
        try:
            for code in codes_in(rooms.path):
                self.commons.codes.setdefault(code, rooms)
        except StoreError:
            log.exception("One teacher's rooms cannot be opened. Their dashboard says why.")

    def rooms_of(self, teacher: str) -> Rooms:
        """The owner's are those of a server that is not shared."""
        if teacher not in self._rooms:
            if teacher == OWNER:
                folder, most_bytes = self.folder, None
            else:
                folder, most_bytes = self.folder / "teachers" / teacher, quotas.MOST_BYTES
            self._rooms[teacher] = Rooms(
                folder / "rooms.sqlite", self._loop, self._worker, commons=self.commons, most_bytes=most_bytes
            )
        return self._rooms[teacher]

    def count_rooms(self, teacher: str) -> int:
        return list(self.commons.codes.values()).count(self.rooms_of(teacher))

    def is_signed_in(self, device: Device) -> bool:
        """A device with no id has shown the key itself."""
        return not device.id or self.staff.is_signed_in(device)

    def follow_staff(self) -> None:
        """Act on what a page or the command has changed."""
        for dashboard, device in list(self.dashboards.items()):
            if not self.is_signed_in(device):
                dashboard.dismiss("refused", SIGNED_OUT)
        for departure in set(self.staff.departures()) - self._stuck:
            try:
                self.settle(departure)
            except (ValueError, OSError, sqlite3.Error):
                self._stuck.add(departure)
                log.exception("A removed teacher's rooms could not be moved. They are kept, and tried again.")

    def settle(self, departure: Departure) -> None:
        """Nothing is deleted until the heir has it all, and this can be done again after a crash."""
        rooms = self.rooms_of(departure.teacher)
        for code in list(rooms.loaded):
            rooms.unload(code, moving=bool(departure.heir))
        if departure.heir:
            _hand_over(rooms, self.rooms_of(departure.heir))
        rooms.close()
        if rooms.path.parent.exists():
            shutil.rmtree(rooms.path.parent)
        for code in [code for code, keeper in self.commons.codes.items() if keeper is rooms]:
            del self.commons.codes[code]
        del self._rooms[departure.teacher]
        self.staff.forget(departure.teacher)

    def tidy(self) -> None:
        self._stuck.clear()
        for rooms in self._rooms.values():
            rooms.tidy()
        self.staff.tidy()

    def close(self) -> None:
        for rooms in self._rooms.values():
            rooms.close()
        self.staff.close()
        self._lock.close()


def _hand_over(rooms: Rooms, heir: Rooms) -> None:
    """A room keeps its code and its seats, so its students notice nothing."""
    rooms.sync()
    for code in rooms.store.rooms().keys() - heir.store.rooms().keys():
        heir.adopt(code, rooms.store.copy_out(code))
    for file in sorted(path for path in rooms.folder.rglob("*") if path.is_file()):
        place = heir.folder / file.relative_to(rooms.folder)
        place.parent.mkdir(parents=True, exist_ok=True)
        others = (place.with_stem(f"{place.stem}-{number}") for number in count(2))
        file.rename(next(other for other in others if not other.exists()) if place.exists() else place)
