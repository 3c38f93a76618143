"""A question that a teacher thinks of during a lesson. It belongs to that class's script alone."""

import dataclasses
import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from cryptogames.base.words import Refused
from cryptogames.course.editing.building import checked_question
from cryptogames.course.questions import BY_EDITOR, Kind, Question
from cryptogames.course.steps import AnyStep, Ask, End

PREFIX = f"{BY_EDITOR}now-"


def step(lesson: str, text: str, choices: Sequence[str], answer: int | None) -> Ask:
    kind: Kind = "written" if not "".join(choices).strip() else "poll" if answer is None else "question"
    typed = Question(PREFIX + secrets.token_hex(4), lesson, kind, text, tuple(choices), "", answer=answer)
    return Ask(checked_question(typed, lesson), id=f"ask-{typed.id}", only="class")


def made(question: Question) -> bool:
    """Whether Ask now made it."""
    return question.id.startswith(PREFIX)


def with_right_choice(steps: Sequence[AnyStep], question: str, answer: int | None) -> tuple[AnyStep, ...]:
    def mended(step: AnyStep) -> AnyStep:
        if not (isinstance(step, Ask) and step.question.id == question and made(step.question)):
            return step
        if not step.question.choices or (answer or 0) >= len(step.question.choices):
            raise Refused("That is not one of the answers.")
        kind: Kind = "poll" if answer is None else "question"
        return replace(step, question=dataclasses.replace(step.question, kind=kind, answer=answer))

    return tuple(map(mended, steps))


def carried_over(steps: Sequence[AnyStep], before: Sequence[AnyStep]) -> tuple[AnyStep, ...]:
    """The lesson's new steps, with this class's own questions, each after the step that it followed."""
    found, place = list(steps), 0
    for old in before:
        ids = [step.id for step in found]
        if old.id in ids and not isinstance(old, End):
            place = ids.index(old.id)
        elif isinstance(old, Ask) and made(old.question):
            found.insert(place + 1, replace(old, section=found[place].section))
            place += 1
    return tuple(found)
