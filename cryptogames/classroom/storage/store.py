"""The rooms on disk, in SQLite."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from cryptogames.base.words import Refused, phrase
from cryptogames.classroom.storage import rescue
from cryptogames.classroom.storage.rows import MoveRow, Pending, Row, TableRows
from cryptogames.engine import Record

log = logging.getLogger(__name__)

VERSION = 3  # the tables are the same in every version; `earlier.py` has the rows that differ
OLDEST_SQLITE = (3, 35)

# One server owns the file. A commit returns once the disk has it; on macOS that takes `fullfsync`.
SETTINGS = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
PRAGMA temp_store = MEMORY;
BEGIN EXCLUSIVE;
COMMIT;
"""
SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (code TEXT PRIMARY KEY, used REAL NOT NULL);
CREATE TABLE parts (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    kind TEXT NOT NULL, id INTEGER NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (room, kind, id)
);
CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    play INTEGER NOT NULL, number INTEGER NOT NULL, students BLOB NOT NULL, record BLOB NOT NULL,
    UNIQUE (room, play, number)
);
CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE, step INTEGER NOT NULL,
    seat INTEGER, move TEXT NOT NULL, at INTEGER NOT NULL, mover TEXT NOT NULL,
    student INTEGER, serial INTEGER,
    PRIMARY KEY (table_id, step)
) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""

_encode = msgspec.json.encode
RowT = TypeVar("RowT", bound=Row)


class Summary(NamedTuple):
    name: str
    game: str
    lesson: str | None
    students: int


class CopiedPart(msgspec.Struct):
    kind: str
    id: int
    data: msgspec.Raw


class CopiedTable(msgspec.Struct):
    id: int  # in the store that it came from
    play: int
    number: int
    students: list[int | None]
    record: msgspec.Raw
    moves: list[MoveRow]


class RoomCopy(msgspec.Struct):
    """All that a store holds of one room, with its rows unread, whatever their kind."""

    parts: list[CopiedPart]
    tables: list[CopiedTable]


class StoreError(Refused):
    """The file cannot be used, and nothing in it is lost. The message is for the teacher."""


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StoreError(
            f"The classroom needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Install a newer Python to use it. Lessons and games work without it."
        )


def codes_in(path: Path) -> list[str]:
    """The rooms of a store that is not open. Unless it is damaged, this reads next to nothing."""
    if not path.exists():
        return []
    try:
        with closing(sqlite3.connect(path, timeout=0)) as db:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            return [code for (code,) in db.execute("SELECT code FROM rooms")]
    except sqlite3.Error:
        with closing(Store(path)) as store:
            return list(store.rooms())


class Store:
    """Transactions gather until `sync`, so that many share one wait for the disk."""

    def __init__(self, path: Path | None) -> None:
        """With no path, nothing is ever written to a disk."""
        check_sqlite()
        self._unsynced: set[Callable[[Exception], None]] = set()
        if path is None:
            self._db = sqlite3.connect(":memory:", isolation_level=None)
            self._db.executescript(SETTINGS + SCHEMA)
            return
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not self._open(path):
                rescue.rescue(path, SCHEMA)
                log.warning(rescue.notices(path)[-1])
                if not self._open(path):
                    raise StoreError(f"{path} is damaged, and could not be mended. Is the disk failing?")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise StoreError(
                    phrase(
                        "Another cryptogames server on this computer has the rooms open. Use it, or stop it."
                    )
                ) from None
            raise StoreError(f"The rooms cannot be kept in {path}: {error}") from None

    def _open(self, path: Path) -> bool:
        """False, with the file closed again, if it is damaged."""
        if not path.exists():  # closing any handle on the file would drop this process's lock
            path.touch(0o600)
        self._db, sound = sqlite3.connect(path, timeout=0, isolation_level=None), False
        try:
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise StoreError(
                    f"The rooms in {path} were made by a newer cryptogames (schema {version}; this one reads "
                    f"up to {VERSION}). Update cryptogames to open them."
                )
            self._db.executescript(SETTINGS if version else SETTINGS + SCHEMA)
            sound = rescue.is_sound(self._db)
            if sound and 0 < version < VERSION:
                self._db.execute(f"PRAGMA user_version = {VERSION}")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise
        finally:
            if not sound:
                self._db.close()
        return sound

    def close(self) -> None:
        """What has not been synced is dropped."""
        self._unsynced.clear()
        self._db.close()

    @contextmanager
    def transaction(self, lost: Callable[[Exception], None]) -> Iterator[None]:
        """All that is written inside is kept, or none of it. If it is lost later, `lost` is told why."""
        if not self._db.in_transaction:
            self._db.execute("BEGIN")
        self._db.execute("SAVEPOINT action")
        self._unsynced.add(lost)
        try:
            yield
        except BaseException as error:
            if self._db.in_transaction:
                self._db.execute("ROLLBACK TO action")
            elif isinstance(error, Exception):  # as on a full disk, SQLite has given up all that was gathered
                self._lose(error)
            raise
        finally:
            if self._db.in_transaction:
                self._db.execute("RELEASE action")

    def sync(self) -> None:
        """Put all that has been written on the disk. Call this before showing any of it."""
        try:
            if self._unsynced:
                self._db.commit()
                self._unsynced.clear()
        except sqlite3.Error as error:
            log.exception("The rooms could not be written")
            self._db.rollback()
            self._lose(error)

    def _lose(self, error: Exception) -> None:
        while self._unsynced:
            self._unsynced.pop()(error)

    def _pragma(self, name: str) -> int:
        return int(self._db.execute(f"PRAGMA {name}").fetchone()[0])

    def size(self) -> int:
        """In bytes."""
        return (self._pragma("page_count") - self._pragma("freelist_count")) * self._pragma("page_size")

    def limit_size(self, most_bytes: int) -> None:
        """Beyond this, it is as if the disk were full."""
        self._pragma(f"max_page_count = {most_bytes // self._pragma('page_size')}")

    def scrub(self) -> None:
        """Leave no trace of what was erased, in the file's spare room or in its log of recent writes."""
        self.sync()
        try:
            self._db.execute("VACUUM")
        except sqlite3.OperationalError as error:  # it needs space; `secure_delete` has zeroed the rows
            log.warning("The rooms' file could not be packed: %s", error)
        self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    # Rooms

    def rooms(self) -> dict[str, float]:
        """When each room was last used, the latest first."""
        return dict(self._db.execute("SELECT code, used FROM rooms ORDER BY used DESC"))

    def delete(self, code: str) -> None:
        self.sync()
        self._db.execute("DELETE FROM rooms WHERE code = ?", [code])
        self.scrub()

    def put(self, code: str, *rows: Row) -> None:
        """Write these rows of a room, which counts as using it."""
        self._db.execute(
            "INSERT INTO rooms VALUES (?, ?) ON CONFLICT DO UPDATE SET used = excluded.used",
            [code, time.time()],
        )
        values = [(code, row.__struct_config__.tag, row.id, _encode(row)) for row in rows]
        self._db.executemany("REPLACE INTO parts VALUES (?, ?, ?, ?)", values)

    def drop(self, code: str, row: Row) -> None:
        key = [code, row.__struct_config__.tag, row.id]
        self._db.execute("DELETE FROM parts WHERE room = ? AND kind = ? AND id = ?", key)

    def rows(self, code: str, kind: type[RowT]) -> dict[int, RowT]:
        query = "SELECT id, data FROM parts WHERE room = ? AND kind = ? ORDER BY id"
        found = self._db.execute(query, [code, kind.__struct_config__.tag])
        return {number: msgspec.json.decode(data, type=kind) for number, data in found}

    def summary(self, code: str) -> Summary:
        """Without loading the room."""
        row = self._db.execute(
            """SELECT coalesce(json_extract(head, '$.name'), ''), json_extract(head, '$.plan.game'),
                      (SELECT json_extract(CAST(data AS TEXT), '$.script.title') FROM parts
                       WHERE room = :code AND kind = 'steps' AND id = json_extract(head, '$.lesson')),
                      (SELECT count(*) FROM parts WHERE room = :code AND kind = 'student'
                       AND json_extract(CAST(data AS TEXT), '$.removed') IS NOT 1)
               FROM (SELECT CAST(data AS TEXT) AS head FROM parts WHERE room = :code AND kind = 'head')""",
            {"code": code},
        ).fetchone()
        return Summary(*row)

    def copy_out(self, code: str) -> RoomCopy:
        parts = self._db.execute("SELECT kind, id, data FROM parts WHERE room = ? ORDER BY kind, id", [code])
        copy = RoomCopy([CopiedPart(kind, number, msgspec.Raw(data)) for kind, number, data in parts], [])
        for (play,) in self._db.execute("SELECT DISTINCT play FROM tables WHERE room = ?", [code]).fetchall():
            for table in self.tables(code, play):
                record, moves = msgspec.Raw(table.record), list(map(MoveRow._make, table.moves))
                copy.tables.append(CopiedTable(table.id, play, table.number, table.students, record, moves))
        return copy

    def copy_in(self, code: str, copy: RoomCopy) -> None:
        """Its tables get new ids, and the moves that a dealer was keeping back follow them."""
        self.put(code)
        ids = {}
        for table in copy.tables:
            row = [code, table.play, table.number, _encode(table.students), bytes(table.record)]
            added = self._db.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?)", row)
            ids[table.id] = added.lastrowid or 0
            for step, move in enumerate(table.moves, 1):
                self.add_move(ids[table.id], step, move)
        for part in copy.parts:
            if part.kind != Pending.__struct_config__.tag:
                values = [code, part.kind, part.id, bytes(part.data)]
                self._db.execute("INSERT INTO parts VALUES (?, ?, ?, ?)", values)
            elif part.id in ids:
                self.put(code, Pending(ids[part.id], msgspec.json.decode(part.data, type=Pending).moves))

    # Tables

    def add_table(self, code: str, play: int, number: int, record: Record) -> int:
        row = [code, play, number, _encode([None] * record.players), _encode(record)]
        return self._db.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid or 0

    def redeal(self, table: int, record: Record) -> None:
        """The moves that have been made stay, so they must hold for this deal too."""
        self._db.execute("UPDATE tables SET record = ? WHERE id = ?", [_encode(record), table])

    def seat(self, table: int, students: Sequence[int | None]) -> None:
        self._db.execute("UPDATE tables SET students = ? WHERE id = ?", [_encode(students), table])

    def reassign(self, code: str, student: int, to: int | None) -> None:
        """Give a student's seats and moves to another, or to nobody. The others' games rest on them."""
        tables = self._db.execute("SELECT id, students FROM tables WHERE room = ?", [code]).fetchall()
        for table, students in tables:
            if student in (seats := msgspec.json.decode(students)):
                self.seat(table, [to if seated == student else seated for seated in seats])
            self._db.execute(
                "UPDATE moves SET student = ?, serial = NULL WHERE table_id = ? AND student = ?",
                [to, table, student],
            )

    def add_move(self, table: int, step: int, move: MoveRow) -> None:
        self._db.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (table, step, *move))

    def tables(self, code: str, play: int, only: int | None = None) -> list[TableRows]:
        tables = """SELECT id, number, record, students FROM tables
                    WHERE room = ? AND play = ? AND number = coalesce(?, number) ORDER BY number"""
        moves = "SELECT seat, move, at, mover, student, serial FROM moves WHERE table_id = ? ORDER BY step"
        return [
            TableRows(
                key, number, record, msgspec.json.decode(students), list(self._db.execute(moves, [key]))
            )
            for key, number, record, students in self._db.execute(tables, [code, play, only]).fetchall()
        ]
