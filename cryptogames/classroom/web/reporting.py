"""What the teacher's screen alone is sent about students: the report, their codes, and a new list."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

import segno

from cryptogames.class_lists.marks import importable
from cryptogames.class_lists.model import ClassList
from cryptogames.classroom.results import report
from cryptogames.classroom.room.class_list import Changes
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.storage.rows import KeptLesson, Student
from cryptogames.classroom.web.connection import Fields


def in_class_order(students: Iterable[Student]) -> list[Student]:
    """The list's, and then the others by name."""
    return sorted(
        students, key=lambda student: (student.place is None, student.place, student.name.casefold())
    )


def report_state(room: Room, wanted: int | None) -> Fields:
    """Of this lesson or, with None, of the one on the screens or else the latest."""
    lessons = {lesson.row.id: lesson for lesson in room.lessons() if room.workbooks[lesson.row.id].begun}
    chosen = lessons.get(wanted or room.teaching.workbook.row.id) or lessons.get(max(lessons, default=0))
    students = [student.id for student in in_class_order(room.students.values())]
    return Fields(
        lessons=[{"id": number, "title": report.title_of(lesson)} for number, lesson in lessons.items()],
        lesson=chosen and chosen.row.id,
        grid=chosen and report.grid(chosen, students),
        teach_again=report.teach_again(chosen) if chosen else [],
        pairs=report.before_and_after(chosen) if chosen else [],
        asked_now=report.asked_on_the_spot(chosen) if chosen else [],
        way_back=_way_back(room, chosen),
    )


def _way_back(room: Room, chosen: KeptLesson | None) -> dict[str, Any] | None:
    if (layout := room.row.layout) is None:
        return None
    left_out = [
        student.id
        for student in room.students.values()
        if not (student.listed and student.place is not None and importable(layout, student.listed))
    ]
    return {
        "platform": layout.platform,
        "advice": layout.advice(),
        "only": {"id": chosen.row.id, "title": report.title_of(chosen)}
        if layout.one_column and chosen
        else None,
        "left_out": left_out if layout.platform else [],
    }


def slip(student: Student, join_url: str, room: str) -> dict[str, Any]:
    """The secret follows a #, so that no server's log has it."""
    link = f"{join_url}?{urlencode({'code': room})}#{student.link}"
    return {
        "id": student.id,
        "name": student.full_name,
        "code": student.code,
        "link": link,
        "qr": segno.make_qr(link, error="m", mask=0).svg_data_uri(light="#fff", border=2, omitsize=True),
    }


def list_preview(new: ClassList, changes: Changes) -> dict[str, Any]:
    same, dropped, _ = changes

    def row(place: int) -> dict[str, Any]:
        listed, student = new.students[place], same.get(place)
        was = student.full_name if student and student.full_name != listed.name else None
        return {"name": listed.name, "id": listed.id, "new": student is None, "was": was}

    return {
        "platform": new.layout.platform,
        "students": [*map(row, range(len(new.students)))],
        "dropped": [student.full_name for student in dropped],
        "left_out": new.left_out,
    }
