"""What a teacher learns from a lesson's work: who did what, what to teach again, and what changed."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from cryptogames.base.language import translate
from cryptogames.base.words import say
from cryptogames.catalog import spec_for
from cryptogames.classroom.results.gradebook import (
    column_mark,
    counted_questions,
    in_words,
    marked_lessons,
    marks,
    stand_in_for,
)
from cryptogames.classroom.storage.rows import KeptLesson
from cryptogames.course.acts import ACTIVITIES
from cryptogames.course.editing import asked_now
from cryptogames.course.questions import Question
from cryptogames.course.steps import AnyStep, Coins, Game, questions_of
from cryptogames.course.work import Work

Cell: TypeAlias = Literal["-", "o", "a", "r", "w", "R", "W"]
"""Not reached; offered and not done; done; right; wrong; and those two after seeing the answer."""

TO_TEACH_AGAIN = 3


class Task(NamedTuple):
    """One column: a question, or else a game or an activity."""

    step: AnyStep | None  # None for a question that was asked outside the lesson
    question: Question | None


def tasks_of(lesson: KeptLesson) -> list[Task]:
    """In the lesson's order. A second period's are left out until someone has reached them."""
    found: dict[str, Task] = {}
    reached = {name for work in lesson.works.values() for name in (*work.responses, *work.activities)}
    for step in lesson.script.steps if lesson.script else ():
        core = lesson.script and not lesson.script.sections[step.section].extra
        if isinstance(step, ACTIVITIES) and (core or step.id in reached):
            found[step.id] = Task(step, None)
        for question in questions_of(step):
            if core or question.id in reached:
                found.setdefault(question.id, Task(step, question))
    for question in counted_questions(lesson):
        found.setdefault(question.id, Task(None, question))
    return [*found.values()]


def cell(task: Task, work: Work) -> Cell:
    if task.question is None:
        activity = work.activities.get(task.step.id) if task.step else None
        return "-" if activity is None else "a" if activity.done else "o"
    question = stand_in_for(task.question, work)
    response, given = work.response(question), work.answer(question)
    if given is None:
        return "o" if response.offered else "-"
    if not question.marked:
        return "a"
    if response.after_seeing:
        return "R" if given == question.right else "W"
    return "r" if given == question.right else "w"


def _words_of(lesson: KeptLesson, question: Question) -> Callable[[str], str]:
    return lesson.script.words_of(question) if lesson.script else translate


def _text(lesson: KeptLesson, question: Question) -> str:
    return _words_of(lesson, question)(question.text)


def _answer_in_words(lesson: KeptLesson, question: Question, work: Work) -> str | None:
    given = work.answer(question)
    return None if given is None else in_words(question, given, _words_of(lesson, question))


def _heading(lesson: KeptLesson, task: Task) -> dict[str, str]:
    if question := task.question:
        return {"kind": question.kind, "text": _text(lesson, question)}
    if isinstance(task.step, Game):
        return {"kind": "game", "text": translate(spec_for(task.step.game).title)}
    return {
        "kind": "game",
        "text": say("The coin quiz") if isinstance(task.step, Coins) else say("The hidden market"),
    }


def grid(lesson: KeptLesson, students: Sequence[int]) -> dict[str, Any]:
    tasks = tasks_of(lesson)
    most = next((out_of for _, out_of in marked_lessons([lesson])), 0)
    written = [
        (column, task.question)
        for column, task in enumerate(tasks)
        if task.question and task.question.kind == "written"
    ]

    def row(student: int) -> dict[str, Any]:
        work = lesson.works.get(student) or Work()
        return {
            "id": student,
            "cells": "".join(cell(task, work) for task in tasks),
            "marks": marks([lesson], student),
            "column_mark": column_mark(lesson, student, most),
            "written": {column: text for column, question in written if (text := work.answer(question))},
        }

    return {
        "columns": [_heading(lesson, task) for task in tasks],
        "rows": [*map(row, students)],
        "most": most,
    }


def teach_again(lesson: KeptLesson) -> list[dict[str, Any]]:
    """The marked questions with the largest share of wrong answers."""
    missed = []
    for step, question in tasks_of(lesson):
        if not (question and question.marked and question.right):
            continue
        answers = _answers(question, lesson.works)
        wrong = {student: given for student, given in answers.items() if given != question.right}
        if wrong:
            ((commonest, _),) = Counter(wrong.values()).most_common(1)
            words = _words_of(lesson, question)
            missed.append(
                {
                    "question": question.id,
                    "in_lesson": step is not None,
                    "text": words(question.text),
                    "right": in_words(question, question.right, words),
                    "wrong": len(wrong),
                    "of": len(answers),
                    "commonest": in_words(question, commonest, words),
                    "who": [student for student, given in wrong.items() if given == commonest],
                }
            )
    return sorted(missed, key=_share_wrong, reverse=True)[:TO_TEACH_AGAIN]


def asked_on_the_spot(lesson: KeptLesson) -> list[dict[str, Any]]:
    """Those from Ask now that have choices. No editor has them, so their keys are mended in the report."""
    return [
        {
            "question": question.id,
            "text": question.text,
            "choices": question.choices,
            "answer": question.answer,
        }
        for question in counted_questions(lesson)
        if asked_now.made(question) and question.choices
    ]


def _share_wrong(missed: dict[str, Any]) -> float:
    return float(missed["wrong"] / missed["of"])


def _answers(question: Question, works: Mapping[int, Work]) -> dict[int, str]:
    """Those that were given before the answer was seen."""
    given = {student: work.answer(question) for student, work in works.items()}
    return {
        student: answer
        for student, answer in given.items()
        if isinstance(answer, str) and not works[student].response(question).after_seeing
    }


def before_and_after(lesson: KeptLesson) -> list[dict[str, Any]]:
    """For each exit question that tests a prediction's idea: how many who answered both were right."""
    asked = {question.id: question for question in counted_questions(lesson)}
    pairs = []
    for question in asked.values():
        if (prediction := asked.get(question.same_idea)) and prediction.right:
            before, after = _answers(prediction, lesson.works), _answers(question, lesson.works)
            if both := before.keys() & after.keys():
                pairs.append(
                    {
                        "question": question.id,
                        "prediction": _text(lesson, prediction),
                        "text": _text(lesson, question),
                        "before": len([student for student in both if before[student] == prediction.right]),
                        "after": len([student for student in both if after[student] == question.right]),
                        "of": len(both),
                    }
                )
    return pairs


def class_summary(lesson: KeptLesson) -> dict[str, Any]:
    """For setting classes side by side."""
    questions = {}
    for question in counted_questions(lesson):
        if question.marked and (answers := _answers(question, lesson.works)):
            right = [given for given in answers.values() if given == question.right]
            questions[_text(lesson, question)] = {"right": len(right), "of": len(answers)}
    return {"questions": questions, "pairs": before_and_after(lesson)}


def student_page(lessons: Sequence[KeptLesson], student: int) -> list[dict[str, Any]]:
    """Every lesson, with each thing that they did or did not do."""

    def line(lesson: KeptLesson, task: Task, work: Work) -> dict[str, Any]:
        question = task.question and stand_in_for(task.question, work)
        heading = _heading(lesson, Task(task.step, question))
        return heading | {
            "cell": cell(task, work),
            "answer": question and _answer_in_words(lesson, question, work),
        }

    return [
        {
            "title": title_of(lesson),
            "marks": marks([lesson], student),
            "lines": [line(lesson, task, lesson.works.get(student) or Work()) for task in tasks_of(lesson)],
        }
        for lesson in lessons
    ]


def title_of(lesson: KeptLesson) -> str:
    return lesson.script.words(lesson.row.title) if lesson.script else translate(lesson.row.title)
