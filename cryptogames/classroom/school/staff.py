"""The teachers, their devices and their links. A secret is kept only as its hash.

The server and the `teachers` command use the file at the same time, so nothing of it is kept in memory.
"""

import hashlib
import secrets
import sqlite3
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from cryptogames.base.words import Refused
from cryptogames.classroom import names
from cryptogames.classroom.room.rooms import DAY
from cryptogames.classroom.school import quotas
from cryptogames.classroom.storage.store import StoreError, check_sqlite

FILE = "teachers.sqlite"
VERSION = 1
OWNER = "owner"  # the id of whoever has the key
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS teachers (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, leaving INTEGER NOT NULL DEFAULT 0, heir TEXT
);
CREATE TABLE IF NOT EXISTS devices (
    id TEXT PRIMARY KEY, teacher TEXT NOT NULL REFERENCES teachers ON DELETE CASCADE,
    hash TEXT NOT NULL UNIQUE, label TEXT NOT NULL, used REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS links (
    hash TEXT PRIMARY KEY, teacher TEXT NOT NULL REFERENCES teachers ON DELETE CASCADE, expires REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT OR IGNORE INTO teachers (id, name) VALUES ('{OWNER}', '');
PRAGMA user_version = {VERSION};
COMMIT;
"""


class Teacher(NamedTuple):
    id: str
    name: str  # the owner has none


class Device(NamedTuple):
    id: str
    teacher: str
    label: str
    used: float


class Departure(NamedTuple):
    """A teacher who has been removed, and whose rooms have yet to be handed over or deleted."""

    teacher: str
    heir: str | None


def _hash(secret: str) -> str:
    """A secret is 128 random bits, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _read_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not (names.likeness(name) and name.isprintable()):
        raise Refused("Type the teacher’s name, in letters that can be seen.")
    if len(name) > quotas.LONGEST_NAME:
        raise Refused("A teacher’s name has at most {n} characters.", n=quotas.LONGEST_NAME)
    return name


class Staff:
    def __init__(self, folder: Path) -> None:
        check_sqlite()
        path = folder / FILE
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)
            self._db = sqlite3.connect(path, isolation_level=None)
            self._db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version == 0:
                self._db.executescript(SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"The teachers cannot be kept in {path}: {error}") from None
        if version > VERSION:
            self.close()
            raise StoreError(f"{path} was made by a newer cryptogames. Update cryptogames to open it.")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    @property
    def address(self) -> str | None:
        """Where the server last ran, for the links that the command prints."""
        found = self._db.execute("SELECT value FROM settings WHERE name = 'address'").fetchone()
        return str(found[0]) if found else None

    @address.setter
    def address(self, url: str) -> None:
        self._db.execute("REPLACE INTO settings VALUES ('address', ?)", [url])

    # Teachers

    def teachers(self) -> list[Teacher]:
        """By name, without the owner."""
        found = self._db.execute("SELECT id, name FROM teachers WHERE NOT leaving AND id != ?", [OWNER])
        return sorted(map(Teacher._make, found), key=lambda teacher: names.likeness(teacher.name))

    def teacher(self, teacher: str) -> Teacher:
        found = self._db.execute("SELECT id, name FROM teachers WHERE NOT leaving AND id = ?", [teacher])
        if row := found.fetchone():
            return Teacher._make(row)
        raise Refused("That teacher has been removed.")

    def named(self, name: str) -> Teacher | None:
        wanted = names.likeness(name)
        return next((teacher for teacher in self.teachers() if names.likeness(teacher.name) == wanted), None)

    def add(self, typed: str) -> Teacher:
        teacher = Teacher(secrets.token_hex(8), _read_name(typed))
        with self._writing():
            if other := self.named(teacher.name):
                raise Refused("There is already a teacher called {name}.", name=other.name)
            if len(self.teachers()) >= quotas.MOST_TEACHERS:
                raise Refused("A server takes at most {n:,} teachers.", n=quotas.MOST_TEACHERS)
            self._db.execute("INSERT INTO teachers (id, name) VALUES (?, ?)", teacher)
        return teacher

    def remove(self, teacher: str, heir: str | None) -> None:
        """They are shut out at once. With no heir, their rooms are to be deleted."""
        with self._writing():
            self.teacher(teacher)
            if teacher == OWNER:
                raise Refused("The owner cannot be removed.")
            if heir and self.teacher(heir).id == teacher:
                raise Refused("Their rooms must go to someone else.")
            if any(departure.heir == teacher for departure in self.departures()):
                raise Refused(
                    "Another teacher’s rooms are still on their way to this one. Try again shortly."
                )
            self._shut_out(teacher)
            self._db.execute("UPDATE teachers SET leaving = 1, heir = ? WHERE id = ?", [heir, teacher])

    def departures(self) -> list[Departure]:
        return [
            Departure._make(row) for row in self._db.execute("SELECT id, heir FROM teachers WHERE leaving")
        ]

    def forget(self, teacher: str) -> None:
        self._db.execute("DELETE FROM teachers WHERE id = ?", [teacher])

    def _shut_out(self, teacher: str) -> None:
        self._db.execute("DELETE FROM devices WHERE teacher = ?", [teacher])
        self._db.execute("DELETE FROM links WHERE teacher = ?", [teacher])

    # Links

    def invite(self, teacher: str) -> str:
        """The ticket of a first link, or of one that replaces a lost link and shuts out its finder."""
        with self._writing():
            self._shut_out(teacher)
        return self.ticket(teacher, quotas.INVITATION_DAYS * DAY)

    def ticket(self, teacher: str, seconds: float) -> str:
        """What a link holds. It signs in one device."""
        ticket = secrets.token_hex(16)
        with self._writing():
            self.teacher(teacher)
            self._db.execute(
                "INSERT INTO links VALUES (?, ?, ?)", [_hash(ticket), teacher, time.time() + seconds]
            )
            self._keep_latest("links", "rowid", teacher, quotas.MOST_LINKS)
        return ticket

    def invited(self, ticket: str) -> str | None:
        """The teacher whose link this is, if it still works."""
        query = "SELECT teacher FROM links WHERE hash = ? AND expires > ?"
        found = self._db.execute(query, [_hash(ticket), time.time()]).fetchone()
        return str(found[0]) if found else None

    def is_awaited(self, teacher: str) -> bool:
        query = "SELECT 1 FROM links WHERE teacher = ? AND expires > ?"
        return self._db.execute(query, [teacher, time.time()]).fetchone() is not None

    def redeem(self, ticket: str, label: str) -> str | None:
        """Spend a link, for the secret of a new device."""
        with self._writing():
            if (teacher := self.invited(ticket)) is None:
                return None
            self._db.execute("DELETE FROM links WHERE hash = ?", [_hash(ticket)])
            return self._add_device(teacher, label)

    # Devices

    def sign_in_owner(self, label: str) -> str:
        with self._writing():
            return self._add_device(OWNER, label)

    def _add_device(self, teacher: str, label: str) -> str:
        secret = secrets.token_hex(16)
        row = [secrets.token_hex(8), teacher, _hash(secret), label, time.time()]
        self._db.execute("INSERT INTO devices VALUES (?, ?, ?, ?, ?)", row)
        self._keep_latest("devices", "used", teacher, quotas.MOST_DEVICES)
        return secret

    def _keep_latest(self, table: str, order: str, teacher: str, most: int) -> None:
        older = f"SELECT rowid FROM {table} WHERE teacher = ? ORDER BY {order} DESC LIMIT -1 OFFSET ?"
        self._db.execute(f"DELETE FROM {table} WHERE rowid IN ({older})", [teacher, most])

    def _devices(self, column: str, value: str) -> list[Device]:
        query = (
            f"SELECT id, teacher, label, used FROM devices WHERE {column} = ? AND used > ? ORDER BY used DESC"
        )
        found = self._db.execute(query, [value, time.time() - quotas.DEVICE_DAYS * DAY])
        return [Device._make(row) for row in found]

    def devices(self, teacher: str) -> list[Device]:
        """The latest used first."""
        return self._devices("teacher", teacher)

    def device(self, secret: str) -> Device | None:
        return next(iter(self._devices("hash", _hash(secret))), None)

    def is_signed_in(self, device: Device) -> bool:
        return bool(self._devices("id", device.id))

    def note_use(self, device: Device) -> None:
        self._db.execute("UPDATE devices SET used = ? WHERE id = ?", [time.time(), device.id])

    def sign_out(self, teacher: str, device: str) -> None:
        """The links that wait go too, since that device may have made them."""
        with self._writing():
            if self._db.execute(
                "DELETE FROM devices WHERE teacher = ? AND id = ?", [teacher, device]
            ).rowcount:
                self._db.execute("DELETE FROM links WHERE teacher = ?", [teacher])

    def tidy(self) -> None:
        with self._writing():
            self._db.execute("DELETE FROM links WHERE expires <= ?", [time.time()])
            self._db.execute("DELETE FROM devices WHERE used <= ?", [time.time() - quotas.DEVICE_DAYS * DAY])
