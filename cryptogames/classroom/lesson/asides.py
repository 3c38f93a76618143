"""The questions that a teacher can put to a class in the middle of a single game."""

from cryptogames.base.words import Refused
from cryptogames.classroom.lesson import stops
from cryptogames.course.questions import QUESTIONS, Question, exit_ticket
from cryptogames.course.steps import Exit, Predict, Reveal, Script


def _asides() -> dict[str, tuple[Question, ...]]:
    found: dict[str, tuple[Question, ...]] = {}
    for name, question in QUESTIONS.items():
        if question.kind == "prediction":
            found[name] = (question.in_class or question,)
        elif (ticket := exit_ticket(question.lesson))[0] is question:
            found[name] = ticket
    return found


ASIDES = _asides()
"""Each prediction by its id, and each lesson's exit ticket by that of its first question."""


def script(name: str, result: bool) -> Script:
    if name not in ASIDES:
        raise Refused("No lesson has that question.")
    return script_of(ASIDES[name], result)


def script_of(questions: tuple[Question, ...], result: bool) -> Script:
    first = questions[0]
    if first.kind == "exit":
        return stops.short_script(first.lesson, [Exit(questions)])
    return stops.short_script(first.lesson, [Reveal(first, asked=True) if result else Predict(first)])
