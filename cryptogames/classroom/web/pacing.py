"""A step's screen, with what a room adds: where it stands, the way on, its drawing and quoted answers."""

from typing import Any

from cryptogames.catalog import spec_for
from cryptogames.classroom.lesson.drawings import LatestDrawing
from cryptogames.classroom.lesson.single_game import SingleGame
from cryptogames.classroom.lesson.teaching import Teaching
from cryptogames.classroom.lesson.whereabouts import Here
from cryptogames.classroom.limits import QUOTES_ON_A_PAGE
from cryptogames.classroom.play.table import Member
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.web.connection import Fields
from cryptogames.course import steps
from cryptogames.course.questions import Question
from cryptogames.course.screens import screen


def paced(teaching: Teaching, member: Member | None, drawing: LatestDrawing) -> Fields:
    """For a student's phone, or with None for the class's screen."""
    here, script, own_pace = teaching.here(member), teaching.script, teaching.row.own_pace
    steers = own_pace == (member is not None)
    onward = teaching.beside(True, member) if steers else None
    missed = member is not None and teaching.missed(member)
    return Fields(
        teaching=teaching.row.id,
        single=isinstance(teaching, SingleGame),
        aside=teaching.row.aside,
        title=script.words(script.title),
        section=script.words(script.sections[here.step.section].title),
        at=list(here.stop),
        kind=here.step.kind,
        stage=here.stage,
        paused=teaching.paused,
        own_pace=own_pace,
        onward=onward and _onward(teaching, here, teaching.at(onward)),
        back=steers and teaching.beside(False, member) is not None,
        owes=bool(member and here.stage == "open" and teaching.owes_answer(member, here.stop.step)),
        screen=None if missed else _screen(teaching, here, member, drawing),
    )


def homework_list(room: Room, student: int | None = None) -> list[dict[str, Any]]:
    """For a student, with how much each has left. For the teacher, with how many students have any."""

    def left(teaching: Teaching) -> int:
        if student:
            return len(teaching.left_as_homework(student))
        return len([member for member in room.members if teaching.left_as_homework(member)])

    return [
        {"teaching": number, "title": teaching.script.words(teaching.script.title), "left": left(teaching)}
        for number, teaching in room.homework.items()
    ]


def _onward(teaching: Teaching, here: Here, coming: Here) -> dict[str, Any]:
    """What comes, as far as a button's label may say."""
    script, step = teaching.script, coming.step
    return {
        "kind": step.kind,
        "stage": coming.stage,
        "section": script.words(script.sections[step.section].title)
        if step.section != here.step.section
        else None,
        "game": spec_for(step.game).title if isinstance(step, steps.Game) else None,
    }


def _screen(teaching: Teaching, here: Here, member: Member | None, drawing: LatestDrawing) -> Fields:
    step, student = here.step, member.student.id if member else None
    shown = Fields(screen(teaching.script, here.stop.step, teaching.group, student, here.stage, here.page))
    if step.caption and _is_captioned(teaching, here):
        shown["caption"] = teaching.script.html(step.caption)
    if isinstance(step, (steps.Plot, steps.Ponzi)):
        taught = teaching.row.settings.get(step.id) or steps.first_setting(step)
        setting, shown["drawing"] = drawing.show(step, taught, teaching.surroundings.prices())
        shown["setting"] = list(setting)
    elif isinstance(step, steps.End) and student:
        shown["left"] = len(teaching.left(student, here.stop.step))
    elif isinstance(step, steps.Market):
        shown["view"] = Fields.of(shown["view"])  # so that a week more sends only what is new
    elif isinstance(step, steps.Ask) and step.question.kind == "written":
        quoted = teaching.row.quoted.get(step.question.id, [])
        start = teaching.quotes_page * QUOTES_ON_A_PAGE
        page = quoted[start : start + QUOTES_ON_A_PAGE] or quoted[:QUOTES_ON_A_PAGE]
        shown["quotes"] = [teaching.workbook.of(who).answer(step.question) for who in page]
        if page and not member:
            shown.pop("caption", None)  # the answers need its room
    elif isinstance(step, steps.Exit) and here.stage == "result" and not member:
        shown["featured"] = _featured(teaching, step)
        shown["lesson"] = teaching.row.lesson
    elif isinstance(step, (steps.Predict, steps.Ask)) and not teaching.row.own_pace:
        shown["first_votes"] = teaching.row.first_votes.get(step.question.id)
    return shown


def _is_captioned(teaching: Teaching, here: Here) -> bool:
    """A caption leads into its step, and then makes room for votes, play and results."""
    return here.stop.part == 0 or (teaching.row.own_pace and here.stage == "play")


def _featured(teaching: Teaching, ticket: steps.Exit) -> int:
    """The place of the question that the teacher has gone back to, or else of the most missed."""
    if revisited := teaching.row.settings.get(ticket.id):
        return revisited[0]

    def wrong(question: Question) -> int:
        counts = zip(question.keys, teaching.group.counts(question), strict=True)
        return sum(count for choice, count in counts if choice != question.right)

    return ticket.questions.index(max(ticket.questions, key=wrong))
