"""What each student completed and answered, and their marks. Wealth is no part of it."""

from collections.abc import Iterable
from typing import NamedTuple

from cryptogames.base.csv_files import Row, write_sheet
from cryptogames.classroom.storage.rows import Archive, KeptLesson, MoveRow
from cryptogames.course.acts import ACTIVITIES
from cryptogames.course.questions import Question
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
    return [asked.question for asked in lesson.row.asked if asked.counts]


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
        verdicts = [
            work.answer(question) is not None
            for question in self.questions
            if work.response(question).offered
        ]
        verdicts += [work.activities[step].done for step in self.activities if step in work.activities]
        return verdicts.count(True) if verdicts else None


def gradebook_csv(archive: Archive) -> bytes:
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
        return cells

    by_name = sorted(archive.names, key=lambda student: archive.names[student].casefold())
    return write_sheet(COLUMNS, [row(student, archive.names[student]) for student in by_name])


def answers_csv(archive: Archive) -> bytes:
    everything = [(asked, lesson) for lesson in archive.lessons for asked in lesson.row.asked]
    rows: list[Row] = []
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
                        "name": archive.names.get(student),
                        "answer": in_words(question, given),
                        "right": None if question.right is None else given == question.right,
                        "after_seeing": work.response(question).after_seeing,
                    }
                )
    return write_sheet("room asked lesson kind question student name answer right after_seeing", rows)


def in_words(question: Question, given: Given) -> str:
    if isinstance(given, str) and not question.choices:
        return given
    picks = [given] if isinstance(given, str) else given
    return " | ".join(text for key, text in zip(question.keys, question.choices, strict=True) if key in picks)
