"""The panels of a class's debrief."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from cryptogames.spec import Seated


class Panel(Struct, frozen=True, tag_field="kind", tag=str.lower):
    """One panel of a class's debrief. Its title states the finding."""

    title: str
    note: str


class Spread(Panel, frozen=True):
    """A dot for each student, against labelled marks."""

    axis: str
    unit: Literal["dollars", "number"]
    values: Sequence[float]
    students: Sequence[int]
    marks: Sequence[tuple[str, float]] = ()


class Histogram(Panel, frozen=True):
    """Many simulated games, in columns `step` wide from 0. The last also holds all that lie beyond it."""

    axis: str
    unit: Literal["dollars", "number"]
    step: float
    counts: Sequence[int]
    marks: Sequence[tuple[str, float]] = ()


class Line(Struct, frozen=True):
    label: str
    rounds: Sequence[float]
    dollars: Sequence[float]


class Lines(Panel, frozen=True):
    """Up to three lines over a game's rounds, against labelled levels. `kit/lines.js` draws it."""

    lines: Sequence[Line]
    rounds: int
    levels: Sequence[tuple[str, float]] = ()
    columns: Sequence[int] = ()  # a count for each round from 1, drawn along the foot
    axis: str = ""  # what passes, if it is not rounds


class Bar(Struct, frozen=True):
    label: str
    share: float
    words: str
    detail: str = ""
    students: Sequence[int] = ()  # named beneath it while the teacher shows names


class Bars(Panel, frozen=True):
    bars: Sequence[Bar]


def students(results: Sequence[Seated]) -> list[int]:
    return [result.student for result in results]
