"""A lesson as plain data. Rooms keep these shapes, so they are part of the store's schema."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from cryptogames.base.language import translate
from cryptogames.course import prose
from cryptogames.course.activities.gifts import Feature
from cryptogames.course.questions import LESSONS, Question
from cryptogames.spec import Note

Size: TypeAlias = Literal["phone", "board"]


class Section(Struct, frozen=True):
    """The steps under one heading."""

    title: str
    minutes: int | None = None
    extra: bool = False  # for a second period or homework


class Step(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    id: str = ""  # it outlasts edits to other cells
    cell: int = 0  # counted from 1
    section: int = 0
    note: str = ""  # Markdown, for the teacher alone
    only: Literal["alone", "class"] | None = None


class Text(Step, frozen=True):
    markdown: str


class Predict(Step, frozen=True):
    """A question that a later `Reveal` comes back to."""

    question: Question


class Reveal(Step, frozen=True):
    question: Question
    asked: bool  # or else it asks first


class Ask(Step, frozen=True):
    """A teacher's own question."""

    question: Question


class Exit(Step, frozen=True):
    questions: tuple[Question, ...]


class Answers(Step, frozen=True):
    """The download of one reader's answers."""

    questions: tuple[Question, ...]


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
    pass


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


class Script(Struct, frozen=True):
    """One notebook, recorded."""

    name: str
    title: str
    sections: tuple[Section, ...]
    steps: tuple[AnyStep, ...]
    left_out: tuple[int, ...] = ()  # cells that show something which only a notebook can
    remarks: tuple[Note, ...] = ()  # for the teacher: what else a class will not see as JupyterLab shows it

    def words(self, text: str) -> str:
        """A title or a label of this lesson, for a reader. A teacher's own lesson stays as it is written."""
        return translate(text) if self.title in LESSONS else text

    def html(self, markdown: str) -> str:
        """The same for a text or a note."""
        return prose.html(prose.translated(markdown) if self.title in LESSONS else markdown)
