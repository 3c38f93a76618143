"""The rows of schemas 1 and 2 that schema 3 has not. They kept a lesson's state by each run of it."""

# ruff: noqa: RUF012  (msgspec copies an empty default for each row)

from typing import Literal, TypeAlias

from msgspec import Struct

from cryptogames.classroom.storage.rows import Row
from cryptogames.course.work import Year


class PutQuestion(Struct, frozen=True):
    lesson: str
    kind: Literal["prediction", "exit", "question", "poll", "written", "gifts"]
    text: str
    choices: tuple[str, ...]
    answer: int | None
    explanation: str


class Poll(Row):
    """A question as it was put once, and each student's answer. Choices go by their place."""

    question: PutQuestion
    stage: Literal["open", "counted", "explained"] = "open"
    choices: dict[int, int] = {}
    lesson: int | None = None  # the run whose step asked it
    picked: dict[int, tuple[int, ...]] = {}
    written: dict[int, str] = {}
    shown: list[int] = []  # whose written answers were on the screens


class PollOnScreens(Row, tag="head"):
    poll: int | None = None


class Run(Row, tag="teaching"):
    """Steps go by their place in its script."""

    at: tuple[int, int] = (0, 0)
    own_pace: bool = False
    paused: bool = False
    seen: dict[int, set[int]] = {}  # for a step that tells a result, who had been there
    polls: dict[str, int] = {}  # by the question's id
    plays: dict[int, list[int]] = {}
    own_plays: dict[int, int] = {}
    settings: dict[int, tuple[int, ...]] = {}
    spent: dict[int, float] = {}
    since: float | None = None


class InRun(Struct):
    at: tuple[int, int] | None = None  # at their own pace
    years: dict[int, list[Year]] = {}
    done: set[int] = set()


class StudentRuns(Row, tag="work"):
    """Its id is its student's."""

    desks: dict[int, InRun] = {}


EarlierRow: TypeAlias = Poll | Run | StudentRuns
