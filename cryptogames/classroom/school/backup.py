"""The whole data folder in one zip, made while servers write to it."""

import os
import shutil
import sqlite3
import time
import zipfile
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from cryptogames.classroom.school import staff
from cryptogames.classroom.school.school import LOCK

FORMAT = 1
LABEL = "backup.json"
TRIES = 20
LOG_HEADER = 32  # bytes. They change whenever SQLite starts its log afresh
LEFT_OUT = ("-wal", "-shm", "-journal", ".part", LOCK)


class Label(msgspec.Struct):
    format: int
    made: str


def _generation(path: Path) -> object:
    with suppress(FileNotFoundError), Path(f"{path}-wal").open("rb") as log:
        if header := log.read(LOG_HEADER):
            return header
    status = path.stat()
    return status.st_mtime_ns, status.st_size


def _copy_store(path: Path, copy: Path) -> None:
    """A server locks its store against SQLite's own backup, so this copies the file and then its log.

    SQLite changes the file only to pages that are in the log, and keeps them there until it starts the log
    afresh. If it has not, the copied log mends whatever changed under the copy of the file.
    """
    for _ in range(TRIES):
        before = _generation(path)
        Path(f"{copy}-wal").unlink(missing_ok=True)
        shutil.copyfile(path, copy)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}-wal", f"{copy}-wal")
        if _generation(path) == before:
            with closing(sqlite3.connect(copy)) as db:  # closing it moves the log into the file
                if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                    raise sqlite3.DatabaseError("it is damaged")
            return
    raise ValueError(f"{path} changed too fast to be copied. Try again.")


def _copy_staff(path: Path, copy: Path) -> None:
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)


def _teachers(folder: Path) -> object:
    if not (folder / "classroom" / staff.FILE).exists():
        return None
    with closing(staff.Staff(folder / "classroom")) as teachers:
        return teachers.teachers(), teachers.departures()


def _pack(folder: Path, draft: Path, skipped: Path) -> int:
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not path.name.endswith(LEFT_OUT)
        and path != skipped
        and draft.parent not in path.parents
    ]
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        packed.writestr(LABEL, msgspec.json.encode(Label(FORMAT, time.strftime("%Y-%m-%dT%H:%M:%S%z"))))
        for path in files:
            name, copy = path.relative_to(folder).as_posix(), draft.with_name("copy")
            if name.startswith("classroom/") and path.suffix == ".sqlite" and ".damaged-" not in path.name:
                try:
                    (_copy_staff if path.name == staff.FILE else _copy_store)(path, copy)
                except sqlite3.Error as error:
                    raise ValueError(
                        f"{path} cannot be read ({error}). Open its rooms, which mends it."
                    ) from None
                packed.write(copy, name)
                copy.unlink()
            else:
                packed.write(path, name)
    return len(files)


def back_up(folder: Path, file: Path) -> int:
    """Returns the number of files. An earlier backup is replaced only by a whole one."""
    if not (folder.is_dir() and any(folder.iterdir())):
        raise ValueError(
            f"There is nothing to back up in {folder}. Is CRYPTOGAMES_HOME set as for the server?"
        )
    folder, file = folder.resolve(), file.resolve()
    if file.exists():
        try:
            _check_label(file)
        except ValueError:
            raise ValueError(f"{file} exists, and is not an earlier backup. Choose another name.") from None
    with TemporaryDirectory(dir=file.parent, prefix=".backup-") as scratch:
        draft = Path(scratch, "draft")
        draft.touch(0o600)
        for _ in range(TRIES):  # until no room has changed hands, and no file gone, in the middle of one
            before = _teachers(folder)
            with suppress(FileNotFoundError):
                count = _pack(folder, draft, file)
                if _teachers(folder) == before:
                    with draft.open("r+b") as written:
                        os.fsync(written.fileno())
                    draft.replace(file)
                    return count
    raise ValueError(f"{folder} changed too fast to be copied. Try again.")


def _check_label(file: Path) -> None:
    try:
        with zipfile.ZipFile(file) as packed:
            label = msgspec.json.decode(packed.read(LABEL), type=Label)
    except (zipfile.BadZipFile, KeyError, ValueError):
        raise ValueError(f"{file} is not a backup that `cryptogames backup` made.") from None
    if label.format > FORMAT:
        raise ValueError(f"{file} was made by a newer cryptogames. Update cryptogames to restore it.")


def restore(file: Path, folder: Path) -> int:
    """Into a folder with nothing else in it, so that nothing is ever overwritten."""
    _check_label(file)
    folder.mkdir(parents=True, exist_ok=True)
    if any(path.is_file() and not path.samefile(file) for path in folder.rglob("*")):
        raise ValueError(f"{folder} is not empty. Stop the server and move that folder away, then restore.")
    with zipfile.ZipFile(file) as packed:
        if damaged := packed.testzip():
            raise ValueError(f"{file} is damaged, at {damaged}. Nothing was restored.")
        names = [name for name in packed.namelist() if name != LABEL and not name.endswith("/")]
        for name in names:
            Path(packed.extract(name, folder)).chmod(0o600)
    return len(names)
