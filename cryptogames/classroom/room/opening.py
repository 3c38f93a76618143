"""From a teacher's wish to teach a lesson, to a room that has begun it."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from cryptogames.base.paths import data_folder
from cryptogames.base.words import Refused
from cryptogames.classroom import names
from cryptogames.classroom.room import roster
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.room.rooms import Rooms
from cryptogames.classroom.storage.rows import FIRST_PLAN
from cryptogames.course.pages import Contents, Page
from cryptogames.course.recording import Running, record
from cryptogames.course.steps import Script


def lessons(folder: Path) -> list[Page]:
    return [page for page in Contents(folder).section("lesson") if page.teachable]


async def read_lesson(folder: Path, name: str, progress: Callable[[Running], None]) -> Script:
    loop = asyncio.get_running_loop()

    def read() -> Script:
        contents = Contents(folder)
        if (page := contents.find(name)) and page.lab_only:
            raise Refused(
                "{title:phrase} is code to edit, so students work through it in JupyterLab.", title=page.title
            )
        if not (path := contents.files.get(name.removesuffix(".ipynb"))):
            known = ", ".join(page.name for page in lessons(folder)) or "none"
            raise Refused(
                "There is no lesson called {name}. The lessons are: {known}.",
                name=repr(name[:60]),
                known=known,
            )
        script = record(path, lambda running: loop.call_soon_threadsafe(progress, running))
        ours = data_folder("notebooks") / path.name
        return replace(script, shipped=ours.is_file() and ours.read_bytes() == path.read_bytes())

    return await asyncio.to_thread(read)


def begin(rooms: Rooms, script: Script, room: Room | None, name: str = "") -> Room:
    """In this room, or else in the one of that name, or else in a new one."""
    name = names.read_room_name(name) if name else ""
    room = room or rooms.named(name) or rooms.rehearsed(script.title) or rooms.get(rooms.create(FIRST_PLAN))
    assert room
    with room.safely():
        room.row.name = room.row.name or name
        room.teach(script)
        roster.bring_back(room)
    return room


def new_class(rooms: Rooms, typed: str) -> Room:
    """The room of that name, which is made if there is none."""
    if not (name := names.read_room_name(typed)):
        raise Refused("Give the class a name, such as Period 3.")
    room = rooms.named(name) or rooms.get(rooms.create(FIRST_PLAN))
    assert room
    with room.safely():
        room.row.name = room.row.name or name
        room.keep()
    return room


def rename(rooms: Rooms, room: Room, typed: str) -> None:
    other = rooms.named(name := names.read_room_name(typed))
    if other and other is not room:
        raise Refused("Another room is already called {name}.", name=other.row.name)
    room.row.name = name
    room.keep()
