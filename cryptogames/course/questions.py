"""Every prediction and exit question of the course, and the shape of a teacher's own."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from string import ascii_lowercase
from typing import Any, Literal, TypeAlias
from zlib import crc32

Kind: TypeAlias = Literal["prediction", "exit", "question", "poll", "written", "gifts"]

LONGEST_TEXT = 500
MOST_CHOICES = 8
LONGEST_ANSWER = 280

ID = re.compile(r"[A-Za-z0-9_+*-]{1,60}")
BY_WORDS = "own-"  # begins an id that was made from a question's words, and so changes with them
BY_EDITOR = "my-"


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
        return self.kind in ("question", "poll", "written") or self.id.startswith((BY_WORDS, BY_EDITOR))

    @property
    def texts(self) -> tuple[str, ...]:
        """All its words, with those that a class is asked instead."""
        instead = self.in_class.texts if self.in_class else ()
        return self.text, *self.choices, self.explanation, self.try_this, *instead


@dataclass(frozen=True)
class OwnQuestion:
    """A prediction or an exit question of your own. `answer` is the right choice's place, from 0.

    Answers are kept under its `id`, whatever its words. With the id of one of ours it is a rewording of that.
    `choices` may map an id for each choice to its words. A class is asked `in_class` instead, if it is given.
    """

    text: str
    choices: Sequence[str] | Mapping[str, str] = ()
    answer: int | None = None
    why: str = ""
    _: KW_ONLY
    id: str = ""
    try_this: str = ""
    in_class: "OwnQuestion | None" = None
    same_idea: str = ""
    goal: str = ""


def own_question(lesson: str, given: OwnQuestion, kind: Kind | None = None) -> Question:
    """Check what a teacher gave. With no `kind`, its choices and its answer say what it is."""
    words, answer = _checked_choices(given), given.answer
    if answer is not None and not words:
        raise ValueError("A written answer cannot be marked. Give choices, or leave `answer` out.")
    if not (answer is None or (type(answer) is int and 0 <= answer < len(words))):
        raise ValueError(
            f"`answer` is the right choice's place, from 0 for the first to {len(words) - 1}, "
            f"not {answer!r:.40}."
        )
    name = given.id or id_by_words(given.text, words)
    keys = tuple(given.choices) if isinstance(given.choices, Mapping) else ()
    if not all(isinstance(key, str) and ID.fullmatch(key) for key in (name, *keys)):
        raise ValueError('An id has 1 to 60 letters, digits and hyphens, as in id="peg".')
    ours = ours_behind(name)
    question = Question(
        id=name,
        lesson=ours.lesson if ours else lesson,
        kind=kind or ("written" if not words else "poll" if answer is None else "question"),
        text=given.text.strip(),
        choices=words,
        explanation=given.why,
        choice_ids=() if keys == tuple(ascii_lowercase[: len(keys)]) else keys,
        answer=answer,
        try_this=given.try_this,
        in_class=own_question(lesson, replace(given.in_class, in_class=None), kind)
        if given.in_class
        else None,
        same_idea=given.same_idea,
        goal=given.goal,
    )
    if kind and answer is None and not (kind == "prediction" and is_settled_by_play(question)):
        raise ValueError("A prediction or an exit question of your own needs its choices and its `answer`.")
    return question


def id_by_words(text: str, choices: tuple[str, ...]) -> str:
    return f"{BY_WORDS}{crc32(ascii((text, choices)).encode()):08x}"


def _checked_choices(given: OwnQuestion) -> tuple[str, ...]:
    texts = [given.text, given.why, given.try_this, given.same_idea, given.goal]
    if not (all(isinstance(text, str) for text in texts) and given.text.strip()):
        raise ValueError('A question and its `why` are text, as in ask("What holds a peg?").')
    choices: object = [*given.choices.values()] if isinstance(given.choices, Mapping) else given.choices
    if not isinstance(choices, (list, tuple)) or len(choices) == 1 or len(choices) > MOST_CHOICES:
        raise ValueError(f'Give 2 to {MOST_CHOICES} choices in a list, such as ["Yes", "No"], or none.')
    words = tuple(str(choice).strip() for choice in choices)
    if len(set(words)) < len(words) or not all(words):
        raise ValueError("Each choice needs words of its own.")
    if max(map(len, [*texts, *words])) > LONGEST_TEXT:
        raise ValueError(f"A question, a choice and a `why` each have at most {LONGEST_TEXT} characters.")
    return words


def ours_behind(name: str) -> Question | None:
    """The question of ours that has this id. A copy of one has its id, a plus sign and more."""
    stem = name.partition("+")[0]
    return QUESTIONS.get(stem) or IN_CLASS.get(stem)


def is_settled_by_play(question: Question) -> bool:
    """Whether it is, in whatever words, one of our predictions whose right choice comes from play."""
    return question.id in OURS_SETTLED_BY_PLAY and set(question.keys) == set(
        OURS_SETTLED_BY_PLAY[question.id]
    )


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
OURS_SETTLED_BY_PLAY = {
    name: asked.keys for name, asked in (QUESTIONS | IN_CLASS).items() if asked.answer is None
}
"""By id, the ids of its choices."""
LESSONS = {question.lesson for question in QUESTIONS.values()}
"""The titles of those that ship."""


def exit_ticket(lesson: str) -> tuple[Question, ...]:
    return tuple(
        question for question in QUESTIONS.values() if (question.lesson, question.kind) == (lesson, "exit")
    )
