"""Every prediction and exit question of the course, and the shape of a teacher's own."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase
from typing import Any, Literal, TypeAlias
from zlib import crc32

Kind: TypeAlias = Literal["prediction", "exit", "question", "poll", "written", "gifts"]

LONGEST_TEXT = 500
MOST_CHOICES = 8
LONGEST_ANSWER = 280


@dataclass(frozen=True)
class Question:
    id: str
    lesson: str
    """The lesson's title."""
    kind: Kind
    text: str
    choices: tuple[str, ...]
    explanation: str
    choice_ids: tuple[str, ...] = ()
    """What work and `outcomes` call each choice. Left out, they are the letters from a."""
    answer: int | None = None
    """The index of the right choice, or None where play decides or there is none."""
    try_this: str = ""
    """What to do with the chart that a lesson shows under the result."""
    in_class: "Question | None" = None
    """What a class is asked instead, about its own results."""
    same_idea: str = ""
    """The id of the prediction whose idea this exit question tests."""
    goal: str = ""
    """Which of its lesson's goals an exit question tests."""

    @property
    def keys(self) -> tuple[str, ...]:
        """The id of each choice."""
        return self.choice_ids or tuple(ascii_lowercase[: len(self.choices)])

    @property
    def right(self) -> str | None:
        """The id of the right choice."""
        return None if self.answer is None else self.keys[self.answer]

    @property
    def marked(self) -> bool:
        """Predictions, polls and written answers earn no marks."""
        return self.kind in ("exit", "question")

    @property
    def own(self) -> bool:
        """Whether a teacher wrote it, so that it is never translated."""
        return self.kind in ("question", "poll", "written")


def own_question(lesson: str, text: object, choices: object, answer: object, why: object) -> Question:
    """Check what a teacher gave to `Lesson.ask`."""
    if not isinstance(text, str) or not text.strip() or not isinstance(why, str):
        raise ValueError('A question and its `why` are text, as in ask("What holds a peg?").')
    if not isinstance(choices, (list, tuple)) or len(choices) == 1 or len(choices) > MOST_CHOICES:
        raise ValueError(f'Give 2 to {MOST_CHOICES} choices in a list, such as ["Yes", "No"], or none.')
    words = tuple(str(choice).strip() for choice in choices)
    if len(set(words)) < len(words) or not all(words):
        raise ValueError("Each choice needs words of its own.")
    if max(map(len, [text, why, *words])) > LONGEST_TEXT:
        raise ValueError(f"A question, a choice and a `why` each have at most {LONGEST_TEXT} characters.")
    if answer is not None and not words:
        raise ValueError("A written answer cannot be marked. Give choices, or leave `answer` out.")
    if not (answer is None or (type(answer) is int and 0 <= answer < len(words))):
        raise ValueError(
            f"`answer` is the right choice's place, from 0 for the first to {len(words) - 1}, "
            f"not {answer!r:.40}."
        )
    kind: Kind = "written" if not words else "poll" if answer is None else "question"
    name = f"own-{crc32(ascii((text, words)).encode()):08x}"
    return Question(name, lesson, kind, text.strip(), words, why, answer=answer)


def _question(name: str, lesson: str, kind: Kind, entry: dict[str, Any]) -> Question:
    choices = entry["choices"]
    named = isinstance(choices, dict)
    entry |= {"choices": tuple(choices.values() if named else choices)}
    entry |= {"choice_ids": tuple(choices) if named else ()}
    if variant := entry.get("in_class"):
        entry["in_class"] = _question(variant.pop("id"), lesson, kind, variant)
    return Question(name, lesson, kind, **entry)


def _read() -> dict[str, Question]:
    lessons = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: _question(name, lesson, kind, entry)
        for lesson, kinds in lessons.items()
        for kind, entries in kinds.items()
        for name, entry in entries.items()
    }


QUESTIONS = _read()
"""By id, in the order in which each lesson asks them."""
IN_CLASS = {question.in_class.id: question.in_class for question in QUESTIONS.values() if question.in_class}
ALONE = {question.in_class.id: question for question in QUESTIONS.values() if question.in_class}
"""By the id of what a class is asked, what a reader alone is asked in its place."""
LESSONS = {question.lesson for question in QUESTIONS.values()}
"""The titles of those that ship."""


def exit_ticket(lesson: str) -> tuple[Question, ...]:
    return tuple(
        question for question in QUESTIONS.values() if (question.lesson, question.kind) == (lesson, "exit")
    )
