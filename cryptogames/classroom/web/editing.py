"""What a teacher asks for about lessons of their own: to copy, change, hand on or delete one."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any

import msgspec

from cryptogames.base import language
from cryptogames.base.words import Refused, say, told
from cryptogames.classroom.editor.editor import Editor
from cryptogames.classroom.editor.lessons import Lessons
from cryptogames.classroom.editor.shelf import Listed, Shelf
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.room.rooms import Rooms
from cryptogames.classroom.web import requests as asks
from cryptogames.classroom.web.connection import Connection, Fields
from cryptogames.course.editing import games
from cryptogames.course.editing.building import UNTITLED
from cryptogames.course.editing.document import read_file
from cryptogames.course.editing.notebook import notebook
from cryptogames.spec import Upload


class Editing:
    """One browser's. It hears of what the same teacher does in any other."""

    def __init__(
        self,
        connection: Connection,
        lessons: Lessons,
        slowly: Callable[[str, Callable[[], Awaitable[None]]], None],
        colleagues: Callable[[], Iterable[Rooms]],
    ) -> None:
        self._connection, self._lessons, self._slowly, self._colleagues = (
            connection,
            lessons,
            slowly,
            colleagues,
        )
        self._shelf = Shelf(connection.rooms.folder)
        self._listed: list[Listed] | None = None
        self.editor: Editor | None = None

    def handle(self, request: asks.OnShelf | asks.InEditor) -> None:
        match request, self.editor:
            case asks.Edit(str(lesson), fresh), _:
                self._slowly("opening", partial(self._edit, lesson, fresh))
            case asks.Edit(), _:
                self.editor = None
            case asks.ImportLesson(upload), _:
                self._slowly("opening", partial(self._import, upload))
            case asks.DeleteLesson(lesson), _:
                self._shelf.delete(lesson)
                self._announce(lesson)
            case asks.Save() as save, _:
                self._save(save)
            case asks.Look(entry, setting, gallery), Editor() as editor:
                editor.look(entry, setting, gallery)
            case asks.GameForm() as form, Editor():
                self._slowly("choosing", partial(self._read_form, form))
            case asks.Export(what), Editor() as editor:
                self._slowly("exporting", partial(self._export, editor, what))
            case asks.ShareLesson(shared), Editor() as editor:
                self._shelf.share(editor.name, shared)
                self._announce(editor.name)
            case _:
                raise Refused("Open a lesson in the editor first.")

    async def _edit(self, lesson: str, fresh: bool) -> None:
        with language.speaking(self._connection.transport.language):
            untitled = say(UNTITLED)
        shelves = (Shelf(rooms.folder) for rooms in self._colleagues())
        self._open(await self._lessons.to_edit(lesson, fresh, untitled, shelves))

    async def _import(self, upload: Upload) -> None:
        self._open(self._shelf.add(await asyncio.to_thread(read_file, upload.data)))

    def _open(self, name: str) -> None:
        connection = self._connection
        self._announce(name)
        spoken = connection.transport.language
        self.editor = Editor(self._shelf, name, connection.rooms.drawings, spoken, connection.refresh)
        connection.post(type="editing", lesson=name)

    def _save(self, save: asks.Save) -> None:
        try:
            refusal = self._shelf.apply(save.lesson, save.writer, save.changes)
        except OSError as error:
            raise Refused(
                "The server cannot save the lesson: {cause}. This page keeps your changes, and keeps trying.",
                cause=error.strerror,
            ) from None
        self._announce(save.lesson)
        if refusal:
            raise refusal

    async def _read_form(self, form: asks.GameForm) -> None:
        fields, problem = None, None
        try:
            fields = await asyncio.to_thread(
                games.from_form, form.game, form.answers, form.uploads, form.seats
            )
        except ValueError as error:
            with language.speaking(self._connection.transport.language):
                problem = told(error)
        self._connection.post(
            type="game", entry=form.entry, answers=form.answers, fields=fields, problem=problem
        )

    async def _export(self, editor: Editor, what: str) -> None:
        if what == "notebook":
            built = await self._lessons.built(editor.name)
            left = [
                entry.step for entry in editor.kept.document.outline if entry.step and entry.id in built.lacks
            ]
            text, unfinished = await asyncio.to_thread(notebook, built.script, left), len(built.lacks)
        else:
            text, unfinished = (
                msgspec.json.format(msgspec.json.encode(editor.kept.document).decode(), indent=1),
                0,
            )
        self._connection.post(type="file", what=what, text=text, unfinished=unfinished)

    def _announce(self, name: str) -> None:
        for teacher in [*self._connection.rooms.teachers]:
            if isinstance(editing := getattr(teacher, "editing", None), Editing):
                editing._hear(name)

    def _hear(self, name: str) -> None:
        self._listed = None
        if self.editor and self.editor.name == name:
            try:
                self.editor.reload()
            except Refused:  # it has been deleted
                self.editor = None
                self._connection.post(type="editing", lesson=None)
        self._connection.refresh()

    def _own(self) -> list[Listed]:
        if self._listed is None:
            self._listed = self._shelf.listed()
        return self._listed

    def listed(self) -> list[dict[str, Any]]:
        return [
            {"name": lesson.name, "title": lesson.title, "source": lesson.source} for lesson in self._own()
        ]

    def edited_since(self, room: Room) -> list[dict[str, Any]]:
        """The room's lessons of which the teacher has a later version: their own, or their copy of ours."""
        found: dict[int, dict[str, Any]] = {}
        for lesson in self._own():
            teaching = room.teaching_named(lesson.name) or room.teaching_titled(lesson.title)
            if teaching is None:
                continue
            script, number = teaching.script, teaching.row.id
            later = script.name == lesson.name and script.revision != lesson.revision
            if later or (script.name == lesson.source and not script.revision and lesson.revision > 1):
                found.setdefault(number, {"teaching": number, "lesson": lesson.name, "title": lesson.title})
        return [*found.values()]

    def state(self) -> Fields | None:
        if self.editor is None:
            return None
        entries = Fields((entry.id, entry) for entry in self.editor.kept.document.entries)
        return Fields(self.editor.state(), entries=entries)
