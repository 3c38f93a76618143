"""What a teacher asks for away from the class: lists, codes, hand-ins and reports."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any

from cryptogames.base.words import Refused, told
from cryptogames.class_lists.model import ClassList, Doubt
from cryptogames.class_lists.reading import understand
from cryptogames.classroom import names
from cryptogames.classroom.limits import MOST_HAND_INS
from cryptogames.classroom.results import report
from cryptogames.classroom.room import class_list, hand_ins, roster
from cryptogames.classroom.room.hand_ins import HandedIn, Unread
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.room.rooms import Rooms
from cryptogames.classroom.web import reporting
from cryptogames.classroom.web import requests as asks
from cryptogames.classroom.web.connection import Fields
from cryptogames.course.steps import Script


class Office:
    """One browser's, for one room. Nothing in it is stored until the teacher says so."""

    def __init__(self, rooms: Rooms, room: Room, lesson_titled: Callable[[str], Awaitable[Script]]) -> None:
        self._rooms, self._room, self._lesson_titled = rooms, room, lesson_titled
        self._list: ClassList | Doubt | None = None
        self._answers: dict[str, str] = {}  # to the doubts about that list
        self._preview: dict[str, Any] | None = None
        self._report: asks.Report | None = None
        self._side_by_side: list[dict[str, Any]] | None = None
        self._slips: list[dict[str, Any]] | None = None
        self._page_of: int | None = None
        self._unplaced: dict[int, HandedIn] = {}  # by their line among the hand-ins
        self._hand_ins: dict[int, dict[str, Any]] = {}  # the last drop's, and any that still need a name
        self._lines = count()

    def state(self) -> Fields:
        room, student = self._room, self._room.students.get(self._page_of or 0)
        return Fields(
            doubt=self._list if isinstance(self._list, Doubt) else None,
            preview=self._preview,
            report=self._report and reporting.report_state(room, self._report.lesson),
            side_by_side=self._side_by_side,
            slips=self._slips and [slip for slip in self._slips if self._still_holds(slip)],
            page=student
            and {"name": student.full_name, "lessons": report.student_page(room.lessons(), student.id)},
            hand_ins=[dict(line) for line in self._hand_ins.values()],
        )

    def _still_holds(self, slip: dict[str, Any]) -> bool:
        member = self._room.members.get(slip["id"])
        return member is not None and member.student.code == slip["code"]

    def handle(self, request: asks.InOffice) -> None:
        """Inside the room's `safely`."""
        match request:
            case asks.Report(shown=shown):
                self._report, self._side_by_side = request if shown else None, None
            case asks.StudentPage(student):
                self._page_of = student
            case asks.KeepList(keep):
                if keep and isinstance(self._list, ClassList):
                    class_list.keep(self._room, self._list, self._answers)
                self._list = self._preview = None
            case asks.PlaceHandIn(line, student, skip) if line in self._unplaced:
                if skip:
                    self._hand_ins[line] |= {"result": "skipped"}
                else:
                    self._mark(line, student or self._new_student(self._unplaced[line]))
                del self._unplaced[line]

    async def handle_slowly(self, request: asks.SlowInOffice) -> None:
        match request:
            case asks.ReadList(upload, text, answers):
                self._list = self._preview = None
                self._list = await asyncio.to_thread(understand, upload.data if upload else text, answers)
                if isinstance(self._list, ClassList):
                    self._answers, changes = answers, class_list.changes(self._room, self._list, answers)
                    if changes.doubt:
                        self._list = changes.doubt
                    else:
                        self._preview = reporting.list_preview(self._list, changes)
            case asks.Slips(join_url, only):
                students = reporting.in_class_order(member.student for member in self._room.members.values())
                wanted = [student for student in students if only in (None, student.id)]
                self._slips = await asyncio.to_thread(
                    lambda: [reporting.slip(student, join_url, self._room.code) for student in wanted]
                )
            case asks.Compare(lesson) if lesson in self._room.workbooks:
                self._side_by_side = await self._other_classes(self._room.workbooks[lesson].row.title)
            case asks.HandIns(uploads):
                await self._take_in(await asyncio.to_thread(hand_ins.read, uploads))

    async def _other_classes(self, title: str) -> list[dict[str, Any]]:
        found = []
        for code in self._rooms.store.rooms():
            await asyncio.sleep(0)  # loading a room takes a moment, and other classes are playing
            try:
                room = self._rooms.get(code)
            except ValueError:  # it needs a game that this server has not
                continue
            for lesson in room.lessons() if room else ():
                if (
                    room
                    and lesson.row.title == title
                    and (summary := report.class_summary(lesson))["questions"]
                ):
                    found.append({"name": room.row.name or code, **summary})
        return sorted(found, key=lambda summary: summary["name"].casefold())

    async def _take_in(self, files: list[HandedIn | Unread]) -> None:
        room, missing = self._room, dict[str, str]()
        if len(self._unplaced) >= MOST_HAND_INS:
            raise Refused("Say whose the earlier hand-ins are, or skip them, before you drop more.")
        self._unplaced = {line: file for line, file in self._unplaced.items() if file not in files}
        self._hand_ins = {line: self._hand_ins[line] for line in self._unplaced}
        for content in (file.content for file in files if isinstance(file, HandedIn)):
            if (title := content.lesson) not in missing and not hand_ins.lesson_for(room, content):
                try:
                    script = await self._lesson_titled(title)
                    with room.safely():
                        room.add_lesson(script)
                except ValueError as error:
                    missing[title] = told(error)
        for file, line in zip(files, self._lines, strict=False):
            await asyncio.sleep(0)
            self._hand_ins[line] = {"line": line, "file": file.file}
            if isinstance(file, Unread) or file.content.lesson in missing:
                cause = file.cause if isinstance(file, Unread) else missing[file.content.lesson]
                self._hand_ins[line] |= {"result": "unread", "cause": cause}
                continue
            self._unplaced[line], guess = file, hand_ins.whose(room, file)
            self._hand_ins[line] |= {
                "result": "unsure",
                "signed": file.content.work.name[:60],
                "likely": guess.likely,
            }
            if guess.sure:
                with room.safely():
                    self._mark(line, guess.sure)
                del self._unplaced[line]

    def _new_student(self, handed: HandedIn) -> int:
        return roster.add_by_name(self._room, names.read_full_name(handed.content.work.name)).student.id

    def _mark(self, line: int, student: int) -> None:
        content = self._unplaced[line].content
        if (teaching := hand_ins.lesson_for(self._room, content)) is None:
            raise Refused("This room has no lesson called {title}.", title=content.lesson[:100])
        new = hand_ins.mark(teaching, self._room.member(student).student.id, content.work)
        self._hand_ins[line] |= {"result": "marked" if new else "again", "student": student}
        self._room.refresh_all()
