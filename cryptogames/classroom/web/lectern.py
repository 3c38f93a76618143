"""What the teacher's own screen adds to a lesson: notes, the time, the outline, and who has answered."""

from typing import Any

from cryptogames.base.words import say
from cryptogames.classroom.lesson.drawings import LatestDrawing
from cryptogames.classroom.lesson.teaching import Teaching
from cryptogames.classroom.limits import QUOTES_ON_A_PAGE
from cryptogames.classroom.play.table import Member
from cryptogames.classroom.web.connection import Fields
from cryptogames.classroom.web.pacing import paced
from cryptogames.course import acts, steps


def lectern(teaching: Teaching, drawing: LatestDrawing) -> Fields:
    here, row, script, room = teaching.here(), teaching.row, teaching.script, teaching.room
    section, sections = here.step.section, script.sections
    period = [number for number, other in enumerate(sections) if other.extra == sections[section].extra]
    done = _done(teaching)
    present = {member.student.id for member in room.present}
    onward = teaching.beside(True)
    return Fields(
        name=script.name,
        slide=paced(teaching, None, drawing),
        played=teaching.play_of(None) is not None,
        note=script.html(here.step.note),
        left_out=script.left_out,
        remarks=[say(remark.words, **remark.facts) for remark in script.remarks],
        outline=_outline(teaching),
        section=section,
        time={
            "since": row.since,
            "section": row.spent.get(section, 0),
            "lesson": sum(row.spent.get(number, 0) for number in period),
            "planned": sum(sections[number].minutes or 0 for number in period),
        },
        answered=None if done is None else len(done),
        present=len(present.union(done or ())),
        unanswered=teaching.unanswered(onward) if onward and teaching.warned_at == here.stop else 0,
        shut_out=len(teaching.shut_out(teaching.reopenable())),
        written=_written(teaching),
        quotes={"page": teaching.quotes_page, "on_a_page": QUOTES_ON_A_PAGE},
        where=[_where(teaching, member) for member in room.members.values()] if row.own_pace else None,
    )


def _outline(teaching: Teaching) -> list[dict[str, Any]]:
    script, firsts = teaching.script, dict[int, int]()
    for index, step in enumerate(script.steps):
        firsts.setdefault(step.section, index)
    return [
        {
            "section": number,
            "step": first,
            **Fields.of(script.sections[number]),
            "title": script.words(script.sections[number].title),
        }
        for number, first in firsts.items()
    ]


def _done(teaching: Teaching) -> list[int] | None:
    """Those who have done all that this step asks, or None if it asks nothing."""
    _, step, stage, _ = teaching.here()
    if stage != "open" or acts.is_done(step, teaching.workbook.of(0)) is None:
        return None
    return [student for student in teaching.room.members if acts.is_done(step, teaching.workbook.of(student))]


def _written(teaching: Teaching) -> list[dict[str, Any]] | None:
    step = teaching.here().step
    if not (isinstance(step, steps.Ask) and step.question.kind == "written"):
        return None
    quoted = teaching.row.quoted.get(step.question.id, [])
    answers = {student: work.answer(step.question) for student, work in teaching.workbook.works.items()}
    return [{"id": who, "text": text, "shown": who in quoted} for who, text in answers.items() if text]


def _where(teaching: Teaching, member: Member) -> dict[str, Any]:
    stop, step, _, _ = teaching.here(member)
    ends = (index for index, other in enumerate(teaching.steps) if isinstance(other, steps.End))
    return {
        "id": member.student.id,
        "section": step.section,
        "step": stop.step,
        "steps": next(index for index in ends if index >= stop.step),
        "left": len(teaching.left(member.student.id, stop.step)) if isinstance(step, steps.End) else None,
    }
