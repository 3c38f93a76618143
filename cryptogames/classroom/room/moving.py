"""A room as a file in its `everything.zip`, which another server opens. The worker runs both directions."""

import asyncio
import io
import re
import zipfile
from collections.abc import Callable
from contextlib import closing
from pathlib import PureWindowsPath
from typing import Any

import msgspec
from msgspec.structs import replace

from cryptogames.base.words import Refused, say, told
from cryptogames.catalog import MissingGame
from cryptogames.classroom import names
from cryptogames.classroom.lesson.drawings import Drawings
from cryptogames.classroom.limits import MOST_GAMES, MOST_LESSONS, MOST_STUDENTS
from cryptogames.classroom.results import reports
from cryptogames.classroom.room.pictures import cleaned
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.storage import store
from cryptogames.classroom.storage.rows import (
    AnyRow,
    Archive,
    Pending,
    Plan,
    PlayRow,
    RoomRow,
    Row,
    ScriptRow,
    Student,
    TeachingRow,
)
from cryptogames.classroom.storage.store import CopiedPart, RoomCopy, Store
from cryptogames.classroom.worker import Worker
from cryptogames.course.recording import MOST_STEPS
from cryptogames.course.steps import AnyStep, Game, Plot

ZIP, FILE = "everything.zip", "room.json"
FORMAT = 1
LARGEST_ZIP = 20_000_000  # bytes
LARGEST_ROOM = 30_000_000  # unpacked
MOST_FILES = 50_000
LARGEST_ARGUMENT = 10_000  # of a chart, where it may be a number of games to play


class Versions(msgspec.Struct):
    format: int
    schema: int  # of the store that the rows are from


class RoomFile(Versions):
    code: str
    room: RoomCopy


class Opened(msgspec.Struct):
    """A room that is fit to store, or else why not."""

    file: RoomFile | None = None
    problem: str = ""


def _is(part: CopiedPart, kind: type[Row]) -> bool:
    return part.kind == kind.__struct_config__.tag


def _part(row: Row) -> CopiedPart:
    return CopiedPart(str(row.__struct_config__.tag), row.id, msgspec.Raw(msgspec.json.encode(row)))


def _portable(copy: RoomCopy) -> RoomCopy:
    """Without the game in play, whose seed tells what comes, and without the students' devices."""
    plays = [msgspec.json.decode(part.data, type=PlayRow) for part in copy.parts if _is(part, PlayRow)]
    ended, parts = {play.id for play in plays if play.ended}, []
    for part in copy.parts:
        if _is(part, RoomRow):
            head = msgspec.json.decode(part.data, type=RoomRow)
            parts.append(_part(replace(head, play=head.play if head.play in ended else None)))
        elif _is(part, Student):
            student = msgspec.json.decode(part.data, type=Student)
            parts.append(_part(replace(student, token=None, earlier_tokens=())))
        elif _is(part, TeachingRow):  # or the next game, which gets its number, would be taken for it
            progress = msgspec.json.decode(part.data, type=TeachingRow)
            kept = {step: [play for play in dealt if play in ended] for step, dealt in progress.plays.items()}
            parts.append(_part(replace(progress, plays=kept)))
        elif not (_is(part, Pending) or (_is(part, PlayRow) and part.id not in ended)):
            parts.append(part)
    return RoomCopy(parts, [table for table in copy.tables if table.play in ended])


def pack(archive: Archive, copy: bytes) -> bytes:
    """The room's `everything.zip`. `copy` is a `RoomCopy` as JSON."""
    room = _portable(msgspec.json.decode(copy, type=RoomCopy))
    packed = io.BytesIO(reports.DOWNLOADS[ZIP](archive))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as files:
        files.writestr(FILE, msgspec.json.encode(RoomFile(FORMAT, store.VERSION, archive.code, room)))
    return packed.getvalue()


def unpack(packed: bytes) -> bytes:
    """An `Opened`, as JSON. Anyone may have written the file, so the room is tried out here first."""
    try:
        file = _read(packed)
        try:
            file.room = _harmless(file.room)
            asyncio.run(_try_out(file))
        except (Refused, MissingGame):
            raise
        except Exception as error:
            raise _damaged(error) from None
    except ValueError as error:
        return msgspec.json.encode(Opened(problem=told(error)))
    return msgspec.json.encode(Opened(file))


def _damaged(error: Exception) -> Refused:
    cause = told(error) if isinstance(error, ValueError) else say("Its parts do not fit together.")
    return Refused("The room in that file is damaged. {cause}", cause=cause[:200])


def _unzipped(packed: bytes) -> bytes:
    """Nothing but the room is unpacked, and nothing is written to a disk."""
    if packed.count(b"PK\x01\x02") > MOST_FILES:
        raise Refused("That zip holds more than {n:,} files.", n=MOST_FILES)
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as files:
            # Safari unpacks a download, and zipping that again puts it all in a folder.
            entry = {PureWindowsPath(info.filename).name: info for info in files.infolist()}[FILE]
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # other methods unpack without bound
            with files.open(entry) as file:
                return file.read(LARGEST_ROOM + 1)
    except KeyError:
        raise Refused(
            "That zip holds no room. Download everything.zip again, from a server that is up to date."
        ) from None
    except Exception:
        raise Refused("That is not a zip that can be read. Choose a room’s everything.zip.") from None


def _read(packed: bytes) -> RoomFile:
    if len(text := _unzipped(packed)) > LARGEST_ROOM:
        raise Refused("That room is larger than {n} MB when it is unpacked.", n=LARGEST_ROOM // 1_000_000)
    try:
        versions = msgspec.json.decode(text, type=Versions)
        if versions.format <= FORMAT and versions.schema <= store.VERSION:
            file = msgspec.json.decode(text, type=RoomFile)
            if not re.fullmatch(f"[{names.LETTERS}]{{{names.CODE_LENGTH}}}", file.code):
                raise ValueError("Its code is not a room’s.")
            return file
    except (ValueError, RecursionError) as error:
        raise _damaged(error) from None
    raise Refused("That room was saved by a newer cryptogames. Update this server to open it.")


def _harmless(copy: RoomCopy) -> RoomCopy:
    rows: list[Row] = list(map(msgspec.json.Decoder(AnyRow).decode, (part.data for part in copy.parts)))
    students = [row for row in rows if isinstance(row, Student) and not row.removed]
    plays = [row for row in rows if isinstance(row, PlayRow)]
    scripts = [row for row in rows if isinstance(row, ScriptRow)]
    if len(students) > MOST_STUDENTS or len(plays) > MOST_GAMES or len(scripts) > MOST_LESSONS + 1:
        raise Refused("That room has more students, games or lessons than a room may have.")
    for row in rows:
        if isinstance(row, RoomRow):
            row.name, row.plan = names.read_room_name(row.name), _own_plan(row.plan)
        elif isinstance(row, PlayRow):
            row.plan = _own_plan(row.plan)
        elif isinstance(row, ScriptRow):
            if len(row.script.steps) > 2 * MOST_STEPS:
                raise ValueError("A lesson has too many steps.")
            row.script = replace(row.script, steps=tuple(map(_own_step, row.script.steps)))
    return _portable(RoomCopy(list(map(_part, rows)), copy.tables))


def _without_files(options: dict[str, Any]) -> dict[str, Any]:
    """An option may name a deck's file, which here would be one of this server's."""

    def is_file(value: object) -> bool:
        return isinstance(value, str) and ("." in value or len(PureWindowsPath(value).parts) > 1)

    return {name: value for name, value in options.items() if not is_file(value)}


def _own_plan(plan: Plan) -> Plan:
    if not 1 <= plan.size <= MOST_STUDENTS:
        raise ValueError("A table has too many seats, or none.")
    return replace(plan, options=_without_files(plan.options))


def _own_step(step: AnyStep) -> AnyStep:
    if isinstance(step, Game):
        return replace(step, options=_without_files(step.options), in_class=_without_files(step.in_class))
    if not isinstance(step, Plot):
        return step
    arguments = [
        *step.arguments.items(),
        *((control.name, value) for control in step.controls for value in control.values),
    ]
    if any(
        name != "seed" and isinstance(value, int | float) and value > LARGEST_ARGUMENT
        for name, value in arguments
    ):
        raise ValueError("A chart asks for too much.")
    return replace(
        step, drawn={key: replace(drawing, svg=cleaned(drawing.svg)) for key, drawing in step.drawn.items()}
    )


async def _try_out(file: RoomFile) -> None:
    """Load the room, replay its games and work out its marks."""
    with closing(Store(None)) as trial:
        trial.copy_in(file.code, file.room)
        worker = Worker()
        with closing(Room(file.code, trial, asyncio.get_running_loop(), worker, Drawings(worker))) as room:
            trial.summary(file.code)
            archive = room.archive()
            make: Callable[[Archive], bytes]
            for make in reports.SHEETS.values():
                make(archive)
