"""A damaged store: noticing it, keeping it, and saving what can be read into a new one."""

import secrets
import shutil
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from glob import escape
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from cryptogames.base.words import say
from cryptogames.classroom.storage.earlier import EarlierRow
from cryptogames.classroom.storage.rows import FIRST_PLAN, AnyRow, PlayRow, RoomRow, Row, Student

LONGEST_LEAP = 2**32  # over row numbers that cannot be read, before the rest of a table is given up
SIZE_IN_HEADER = slice(28, 32)  # where this is zero, SQLite goes by the file's length

# SQLite's own check does not look inside a long value, which has pages to itself.
UNREADABLE = """
SELECT 1 FROM parts WHERE NOT json_valid(CAST(data AS TEXT))
UNION ALL SELECT 1 FROM tables WHERE NOT json_valid(CAST(record AS TEXT))
"""


def is_sound(db: sqlite3.Connection) -> bool:
    return (
        db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)] and not db.execute(UNREADABLE).fetchall()
    )


def notices(path: Path) -> list[str]:
    """What the teacher is told for as long as a damaged file lies beside the store."""
    return [
        say(
            "The rooms’ file was damaged. What could be read has been saved, but rooms, students or moves "
            "may be missing. The damaged file is kept as {kept}. It holds nicknames. Move it away or delete "
            "it, and this message goes.",
            kept=kept,
        )
        for kept in sorted(path.parent.glob(f"{escape(path.stem)}.damaged-*.sqlite"))
    ]


def rescue(path: Path, schema: str) -> None:
    """Nobody may have the file open. It is replaced only once the new one is whole."""
    stamp = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{secrets.token_hex(2)}"
    kept = path.with_name(f"{path.stem}.damaged-{stamp}.sqlite")
    with TemporaryDirectory(dir=path.parent) as folder:
        fresh, copy = Path(folder, "fresh"), Path(folder, "copy")
        fresh.touch(0o600)
        _copy_with_log(path, copy)
        with closing(sqlite3.connect(fresh)) as new:
            new.executescript(schema)
            _mend_first_page(copy, fresh, *new.execute("PRAGMA page_size").fetchone())
            with closing(sqlite3.connect(copy)) as old, new:
                old.execute("PRAGMA writable_schema = ON")  # read on, even if the file is cut short
                _save(old, new)
        _copy_with_log(path, kept)
        Path(f"{path}-wal").unlink(missing_ok=True)
        fresh.replace(path)


def _copy_with_log(path: Path, copy: Path) -> None:
    shutil.copy(path, copy)
    with suppress(FileNotFoundError):
        shutil.copy(f"{path}-wal", f"{copy}-wal")


def _mend_first_page(copy: Path, fresh: Path, size: int) -> None:
    """It holds only the schema and where each table starts, which are the same in every store."""
    with closing(sqlite3.connect(copy)) as db:
        if _row(db, "SELECT count(*) FROM sqlite_master"):
            return
    page = bytearray(fresh.read_bytes()[:size])
    page[SIZE_IN_HEADER] = bytes(4)
    with copy.open("r+b") as file:
        file.write(page)


def _row(db: sqlite3.Connection, query: str, *values: object) -> Any:
    """The one row, an empty tuple if there is none, or None if it cannot be read."""
    try:
        return db.execute(f"{query} LIMIT 1", values).fetchone() or ()
    except sqlite3.DatabaseError:
        return None


def _rows(db: sqlite3.Connection, table: str) -> Iterator[list[Any]]:
    """One at a time and by number, which needs no index and steps over a bad page."""
    last, leap = 0, 1
    while leap <= LONGEST_LEAP:
        row = _row(db, f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid", last + leap)
        if row is None:
            last, leap = last + leap, leap * 2
        elif leap > 1:  # that may have gone too far
            leap = 1
        elif row:
            last = max(row[0], last + 1)
            yield list(row[1:])
        else:
            return


def _save(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    used = {row[0]: row[1] for row in _rows(old, "rooms")}
    rooms: defaultdict[str, list[Row]] = defaultdict(list)
    decode = msgspec.json.Decoder(AnyRow | EarlierRow).decode
    readable: defaultdict[str, list[list[Any]]] = defaultdict(list)
    for stored in _rows(old, "parts"):
        code, _, _, data = stored
        with suppress(ValueError, TypeError):
            rooms[code].append(decode(data))
            readable[code].append(stored)
    plays = set()
    for code, rows in rooms.items():
        if not any(isinstance(row, RoomRow) for row in rows):
            if (room := _room_row(rows)) is None:
                continue
            readable[code].append([code, room.__struct_config__.tag, room.id, msgspec.json.encode(room)])
        new.execute("INSERT INTO rooms VALUES (?, ?)", [code, used.get(code, time.time())])
        new.executemany("REPLACE INTO parts VALUES (?, ?, ?, ?)", readable[code])
        plays |= {(code, row.id) for row in rows if isinstance(row, PlayRow)}
    for table in _rows(old, "tables"):
        key, code, play, _, students, record = table
        if (code, play) in plays and _is_json(students) and _is_json(record):
            new.execute("REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?)", table)
            for step in count(1):  # a game makes no sense beyond a missing move
                if not (move := _row(old, "SELECT * FROM moves WHERE table_id = ? AND step = ?", key, step)):
                    break
                new.execute("REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?)", move)


def _is_json(data: bytes) -> bool:
    try:
        msgspec.json.decode(data)
    except (ValueError, TypeError):
        return False
    return True


def _room_row(rows: list[Row]) -> RoomRow | None:
    """In place of one that was lost. None if there is nothing to go on."""
    joined = max((row.id for row in rows if isinstance(row, Student)), default=0)
    if plays := [row for row in rows if isinstance(row, PlayRow)]:
        last = max(plays, key=lambda play: play.id)
        return RoomRow(0, last.plan, secrets.token_hex(5), joined=joined, play=last.id)
    return RoomRow(0, FIRST_PLAN, secrets.token_hex(5), joined=joined) if joined else None
