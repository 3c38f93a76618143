"""A lesson as plain data. Rooms keep these shapes, so they are part of the store's schema."""

import dataclasses
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from cryptogames.base.language import translate
from cryptogames.base.words import Refused
from cryptogames.course.activities.gifts import GIFTS, Feature
from cryptogames.course.activities.hidden_market import HIDDEN_YEARS
from cryptogames.course.outcomes import Outcome
from cryptogames.course.questions import BY_EDITOR, LESSONS, Question
from cryptogames.market.ponzi import LIMITS
from cryptogames.spec import Note

Size: TypeAlias = Literal["phone", "board", "page"]

LONGEST_TITLE = 100


class Section(Struct, frozen=True):
    """The steps under one heading."""

    title: str
    minutes: int | None = None
    extra: bool = False  # for a second period or homework


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    id: str = ""  # work is kept under it, so it outlasts edits to other steps
    cell: int = 0  # counted from 1
    section: int = 0
    note: str = ""  # Markdown, for the teacher alone
    caption: str = ""  # Markdown, on the same screen; in a notebook, the cell before it, tagged `caption`
    only: Literal["alone", "class"] | None = None

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Text(Step, frozen=True):
    markdown: str


class Predict(Step, frozen=True):
    """A question that a later `Reveal` comes back to."""

    question: Question


class Reveal(Step, frozen=True):
    question: Question
    asked: bool  # or else it asks first
    outcome: Outcome | None = None  # where the notebook itself has worked out the result


class Ask(Step, frozen=True):
    """A teacher's own question."""

    question: Question


class Exit(Step, frozen=True):
    questions: tuple[Question, ...]


class Answers(Step, frozen=True):
    """The download of one reader's answers."""


class Control(Struct, frozen=True):
    name: str
    label: str
    options: tuple[str, ...]
    index: int
    slides: bool
    values: tuple[Any, ...] = ()  # one for each option, unless the chart was drawn ahead


class Drawing(Struct, frozen=True):
    """A chart at one setting and one size, or else why there is none."""

    title: str = ""
    svg: str = ""
    note: str = ""
    badge: str = ""
    wants_prices: bool = False
    problem: str = ""


class Plot(Step, frozen=True):
    """One of `figures.CHARTS` with its arguments, or else a chart that is `drawn` ahead."""

    chart: str | None
    arguments: dict[str, Any] = {}
    controls: tuple[Control, ...] = ()
    drawn: dict[str, Drawing] = {}  # by `setting_key`
    after: Question | None = None  # the prediction that it would give away


def values_of(controls: Sequence[Control], chosen: Sequence[int]) -> dict[str, Any]:
    return {control.name: control.values[index] for control, index in zip(controls, chosen, strict=True)}


def first_setting(step: "Plot | Ponzi") -> tuple[int, ...]:
    return step.terms if isinstance(step, Ponzi) else tuple(control.index for control in step.controls)


def check_setting(step: Step, setting: Sequence[int]) -> None:
    allowed: list[range] = []
    if isinstance(step, Plot):
        allowed = [range(len(control.options)) for control in step.controls]
    elif isinstance(step, Ponzi):
        allowed = [range(least, most + 1) for least, most in LIMITS.values()]
    if len(setting) != len(allowed) or not all(map(range.__contains__, allowed, setting)):
        raise Refused("That is not one of the settings.")


def setting_key(size: Size, chosen: Sequence[int]) -> str:
    return " ".join([size, *map(str, chosen)])


class Game(Step, frozen=True):
    game: str
    label: str
    options: dict[str, Any]
    in_class: dict[str, Any]  # the options for a class
    players: tuple[str, ...] | int | None = None
    seed: int | None = None
    timed: bool = True
    minutes: float | None = None

    @property
    def seats(self) -> int | None:
        return len(self.players) if isinstance(self.players, tuple) else self.players


class Coins(Step, frozen=True):
    tickers: tuple[str, ...]


class Market(Step, frozen=True):
    year: int = 0  # the hidden year of a student's first go


class Gifts(Step, frozen=True):
    features: tuple[Feature, ...]


class Ponzi(Step, frozen=True):
    terms: tuple[int, ...]  # in the order of `market.ponzi.LIMITS`


class Join(Step, frozen=True):
    """A class's first step."""


class End(Step, frozen=True):
    """A class stops here. Extra sections may follow, with an end of their own."""


AnyStep: TypeAlias = (
    Text | Predict | Reveal | Ask | Exit | Answers | Plot | Game | Coins | Market | Gifts | Ponzi | Join | End
)


def questions_of(step: AnyStep) -> tuple[Question, ...]:
    match step:
        case Predict(question) | Reveal(question) | Ask(question):
            return (question,)
        case Exit(ticket):
            return ticket
        case Gifts(features):
            return (Question("gifts", "", "gifts", GIFTS, tuple(feature.text for feature in features), ""),)
    return ()


def with_questions(step: AnyStep, instead: Callable[[Question], Question]) -> AnyStep:
    match step:
        case Predict(question) | Reveal(question) | Ask(question):
            return replace(step, question=instead(question))
        case Exit(ticket):
            return replace(step, questions=tuple(map(instead, ticket)))
        case Plot(after=Question() as question):
            return replace(step, after=instead(question))
    return step


def identified(step: AnyStep, others: Sequence[AnyStep]) -> AnyStep:
    """The step with an id that none of the lesson's others has. It is the same in every host.

    A text and a chart hold no work, so they keep the id of their cell, if they were recorded from one.
    """
    match step:
        case Predict(question) | Reveal(question) | Ask(question):
            stem = f"{step.kind}-{question.id}"
        case Game(game):
            stem = f"game-{game}"
        case Text() | Plot() | Join() | End() if step.id:
            return step
        case _:
            stem = step.kind
    taken = {other.id for other in others}
    number = next(number for number in count(1) if f"{stem}-{number}" not in taken)
    if isinstance(step, Market):
        step = replace(step, year=(number - 1) % HIDDEN_YEARS)
    if isinstance(step, Ask) and number > 1:  # the same question, put again later on
        step = replace(
            step, question=dataclasses.replace(step.question, id=step.question.id + "+" * (number - 1))
        )
    return replace(step, id=f"{stem}-{number}")


def earlier_games(steps: Sequence[AnyStep], index: int, game: str) -> list[Game]:
    """The steps before this one that play the game, the latest first."""
    return [step for step in reversed(steps[:index]) if isinstance(step, Game) and step.game == game]


class Script(Struct, frozen=True):
    """One notebook, recorded, or a lesson from the editor."""

    name: str
    title: str
    sections: tuple[Section, ...]
    steps: tuple[AnyStep, ...]
    left_out: tuple[int, ...] = ()  # cells that show something which only a notebook can
    remarks: tuple[Note, ...] = ()  # for the teacher: what else a class will not see as JupyterLab shows it
    revision: int = 0  # of a lesson from the editor, counted from 1
    copy_of: str = ""  # the title of the lesson that it began as
    as_written: frozenset[str] = frozenset()  # the lines that its teacher typed
    shipped: bool = False  # in a room: its notebook is one of ours, unchanged

    def words(self, text: str) -> str:
        """A title or a label of this lesson, for a reader. A teacher's own words stay as they are written."""
        ours = (self.title in LESSONS or self.revision) and text not in self.as_written
        return translate(text) if ours else text

    def words_of(self, question: Question) -> Callable[[str], str]:
        """The same for a question's words. Ours are translated in anyone's notebook."""
        if question.id.startswith(BY_EDITOR) and "+" not in question.id:  # with one, it may be a copy of ours
            return str
        return self.words if question.own or self.revision else translate

    def html(self, markdown: str) -> str:
        """The same for a text or a note."""
        from cryptogames.course import prose  # the site's Python has no parser of Markdown

        return prose.html(self.prose(markdown))

    def prose(self, markdown: str) -> str:
        from cryptogames.course import prose

        ours = (self.copy_of or self.title) in LESSONS and markdown not in self.as_written
        return prose.translated(markdown) if ours else markdown
