"""What the teacher's own screen adds to a lesson: notes, the time, the outline, and who has answered."""

from collections.abc import Set
from typing import Any

from cryptogames.classroom.lesson.drawings import Easel
from cryptogames.classroom.lesson.lesson import Lesson
from cryptogames.classroom.web import slides
from cryptogames.classroom.web.connection import Fields
from cryptogames.course import steps


def lectern(lesson: Lesson, easel: Easel) -> Fields:
    index, step, part = lesson.at()
    note, sections, members = lesson.note, lesson.script.sections, lesson.room.members
    extra = sections[step.section].extra
    stage = [n for n, section in enumerate(sections) if section.extra == extra]
    firsts = {it.section: n for n, it in reversed(list(enumerate(lesson.steps)))}
    answered = _answered(lesson, index) if part == "open" else None
    written = next((poll for poll in lesson.polls(index) if poll.question.kind == "written"), None)
    return Fields(
        name=lesson.script.name,
        slide=slides.slide(lesson, None, easel),
        played=lesson.play_of(None) is not None,
        note=lesson.script.html(step.note),
        left_out=lesson.script.left_out,
        outline=[
            {
                "section": n,
                "step": first,
                **Fields.of(sections[n]),
                "title": lesson.script.words(sections[n].title),
            }
            for n, first in sorted(firsts.items())
        ],
        section=step.section,
        time={
            "since": note.since,
            "section": note.spent.get(step.section, 0),
            "lesson": sum(note.spent.get(n, 0) for n in stage),
            "planned": sum(sections[n].minutes or 0 for n in stage),
        },
        answered=None if answered is None else len(answered),
        present=sum(bool(it.connection) or number in (answered or ()) for number, it in members.items()),
        written=written
        and [
            {"id": who, "text": text, "shown": who in written.shown} for who, text in written.written.items()
        ],
        where=[_where(lesson, number) for number in members] if note.own_pace else None,
    )


def _answered(lesson: Lesson, index: int) -> Set[int] | None:
    """Those who have done all that this step asks, or None if it asks nothing."""
    if polls := lesson.polls(index):
        return set.intersection(*(poll.answered for poll in polls)) & lesson.room.members.keys()
    if isinstance(lesson.steps[index], (steps.Coins, steps.Market)):
        return {student for student in lesson.room.members if index in lesson.desk(student).done}
    return None


def _where(lesson: Lesson, student: int) -> dict[str, Any]:
    index, step, _ = lesson.at(lesson.room.members[student])
    return {
        "id": student,
        "section": step.section,
        "step": index,
        "steps": next(n for n, it in enumerate(lesson.steps) if n >= index and isinstance(it, steps.End)),
    }
