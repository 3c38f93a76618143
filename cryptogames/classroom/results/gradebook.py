"""What each student completed and answered, and their marks. Wealth is no part of it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cryptogames.base.csv_files import Row, write_sheet, write_workbook
from cryptogames.class_lists.marks import Column, import_file
from cryptogames.class_lists.model import Layout, Listed
from cryptogames.classroom.storage.rows import Archive, KeptLesson, MoveRow
from cryptogames.course.acts import ACTIVITIES
from cryptogames.course.questions import ALONE, Question
from cryptogames.course.steps import questions_of
from cryptogames.course.work import Given, Work

COLUMNS = "room room_name student name questions_answered games_played exit_right exit_questions"


class Marks(NamedTuple):
    """Both are None for a student who was offered no marked question."""

    right: int | None
    out_of: int | None


def marks(lessons: Iterable[KeptLesson], student: int) -> Marks:
    verdicts = [
        work.answer(question) == question.right
        for lesson in lessons
        if (work := lesson.works.get(student))
        for question in counted_questions(lesson)
        if question.marked and work.response(question).offered
    ]
    return Marks(verdicts.count(True), len(verdicts)) if verdicts else Marks(None, None)


def counted_questions(lesson: KeptLesson) -> list[Question]:
    """Without those that only stand in for another."""
    counted = [asked.question for asked in lesson.row.asked if asked.counts]
    stand_ins = {ALONE[question.id].id for question in counted if question.id in ALONE}
    return [question for question in counted if question.id not in stand_ins]


def stand_in_for(question: Question, work: Work) -> Question:
    """The question itself, unless they handed the lesson in, and so made another prediction in its place."""
    alone = ALONE.get(question.id)
    return alone if alone and work.answer(question) is None and work.response(alone).offered else question


class Tasks(NamedTuple):
    """The questions, and the ids of the games and activities, that anyone in the room was offered."""

    questions: list[Question]
    activities: list[str]

    @classmethod
    def of(cls, lesson: KeptLesson) -> "Tasks":
        works, steps = lesson.works.values(), lesson.script.steps if lesson.script else ()
        offered = {step for work in works for step in work.activities}
        return cls(
            [
                question
                for question in counted_questions(lesson)
                if any(work.response(question).offered for work in works)
            ],
            [step.id for step in steps if isinstance(step, ACTIVITIES) and step.id in offered],
        )

    @property
    def total(self) -> int:
        return len(self.questions) + len(self.activities)

    def completed(self, work: Work) -> int | None:
        """None if they were offered none."""
        questions = [stand_in_for(question, work) for question in self.questions]
        verdicts = [
            work.answer(question) is not None for question in questions if work.response(question).offered
        ]
        verdicts += [work.activities[step].done for step in self.activities if step in work.activities]
        return verdicts.count(True) if verdicts else None


def gradebook_csv(archive: Archive) -> bytes:
    return write_sheet(COLUMNS, _gradebook(archive))


def gradebook_xlsx(archive: Archive) -> bytes:
    return write_workbook(_gradebook(archive), COLUMNS)


def marked_lessons(lessons: Iterable[KeptLesson]) -> list[tuple[KeptLesson, int]]:
    """Each lesson that has marks, with the most that anyone could have."""
    most = [
        (lesson, len([question for question in Tasks.of(lesson).questions if question.marked]))
        for lesson in lessons
    ]
    return [(lesson, out_of) for lesson, out_of in most if out_of]


def column_mark(lesson: KeptLesson, student: int, most: int) -> int | None:
    """A gradebook has one maximum for all, and a question that they never had must not count as wrong."""
    right, offered = marks([lesson], student)
    if right is None or offered is None or 2 * offered < most:
        return None
    if offered < most and _stopped_early(lesson, lesson.works[student]):
        return None  # or stopping while ahead would beat finishing
    return round(right * most / offered)


def _stopped_early(lesson: KeptLesson, work: Work) -> bool:
    """Whether, at their own pace, they left a marked question of the lesson's core unopened."""
    if not (lesson.script and work.alone == "begun"):
        return False
    core = [step for step in lesson.script.steps if not lesson.script.sections[step.section].extra]
    in_core = {question.id for step in core for question in questions_of(step)}
    return any(
        question.marked and question.id in in_core and not work.response(question).offered
        for question in counted_questions(lesson)
    )


def marks_csv(archive: Archive) -> bytes:
    """What the platform that the class list came from imports. A worksheet takes only the latest lesson."""
    layout, lessons = archive.layout or Layout(), marked_lessons(archive.lessons)
    if layout.one_column and lessons:
        lessons = lessons[-1:]
    elif layout.one_column:
        layout = Layout()
    on_list = [
        student for student in archive.students.values() if student.place is not None or not layout.platform
    ]
    on_list.sort(key=lambda student: (student.place is None, student.place, student.name.casefold()))
    rows = [
        (
            student.listed or Listed(student.name),
            [column_mark(lesson, student.id, most) for lesson, most in lessons],
        )
        for student in on_list
    ]
    return import_file(layout, rows, [Column(lesson.row.title, out_of) for lesson, out_of in lessons])


def _gradebook(archive: Archive) -> list[Row]:
    players = [
        {
            move.student
            for table in tables
            for move in map(MoveRow._make, table.moves)
            if move.mover == "student"
        }
        for _, tables in archive.plays
    ]
    begun = [(lesson, tasks) for lesson in archive.lessons if (tasks := Tasks.of(lesson)).total]

    def row(student: int, name: str) -> Row:
        overall = marks(archive.lessons, student)
        answered = [
            question
            for lesson, tasks in begun
            for question in tasks.questions
            if student in lesson.works and lesson.works[student].answer(question) is not None
        ]
        cells: dict[str, int | str | None] = {
            "room": archive.code,
            "room_name": archive.name,
            "student": student,
            "name": name,
            "questions_answered": len(answered),
            "games_played": len([moved for moved in players if student in moved]),
            "exit_right": overall.right,
            "exit_questions": overall.out_of,
        }
        for lesson, tasks in begun:
            title, own = lesson.row.title, marks([lesson], student)
            cells[f"{title}: completed"] = tasks.completed(lesson.works.get(student) or Work())
            cells[f"{title}: activities"] = tasks.total
            cells[f"{title}: exit_right"], cells[f"{title}: exit_questions"] = own
        if archive.layout:
            kept = archive.students[student]
            cells["id"], cells["nickname"] = kept.listed.id if kept.listed else None, kept.name
        return cells

    names = archive.names
    return [
        row(student, names[student])
        for student in sorted(names, key=lambda student: names[student].casefold())
    ]


def answers_csv(archive: Archive) -> bytes:
    everything = [(asked, lesson) for lesson in archive.lessons for asked in lesson.row.asked]
    rows: list[Row] = []
    names = archive.names
    for asked, lesson in sorted(everything, key=lambda pair: pair[0].number):
        question = asked.question
        for student, work in sorted(lesson.works.items()):
            if (given := work.answer(question)) is not None:
                rows.append(
                    {
                        "room": archive.code,
                        "asked": asked.number,
                        "lesson": lesson.row.title,
                        "kind": question.kind,
                        "question": question.text,
                        "student": student,
                        "name": names.get(student),
                        "answer": in_words(question, given),
                        "right": None if question.right is None else given == question.right,
                        "after_seeing": work.response(question).after_seeing,
                    }
                )
    return write_sheet("room asked lesson kind question student name answer right after_seeing", rows)


def in_words(question: Question, given: Given, words: Callable[[str], str] = str) -> str:
    if isinstance(given, str) and not question.choices:
        return given
    picks = [given] if isinstance(given, str) else given
    return " | ".join(
        words(text) for key, text in zip(question.keys, question.choices, strict=True) if key in picks
    )
