"""What is kept about a room. These shapes are part of the store's schema."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from cryptogames.catalog import replay
from cryptogames.course.steps import Script
from cryptogames.engine import AnyGame, Seat
from cryptogames.spec import Note

Stage: TypeAlias = Literal["open", "counted", "explained"]
Place: TypeAlias = tuple[int, int]  # in a lesson: a step, and a part of it
Mover: TypeAlias = Literal["student", "default", "bot", "dealer"]


class Plan(Struct, frozen=True):
    """The game that the teacher has chosen, and how the class plays it."""

    game: str
    options: dict[str, Any]
    timed: bool
    minutes: float | None
    size: int  # seats at a table
    market: bool  # everyone plays alone, on the same shuffle
    hold: int  # in one market, the class is held every so many rounds; 0 for never
    teacher_releases: bool  # a hold lasts until the teacher ends it
    patience: int | None  # seconds that a table waits for someone who is connected
    answers: dict[str, str]  # to the game's form
    notes: tuple[str | Note, ...] = ()  # for the teacher, before the game starts
    seed: int | None = None


class Part(Struct, tag_field="part", tag=str.lower):
    """One row of a room."""

    id: int


class Head(Part):
    plan: Plan
    invitation: str  # in the link and the QR code, it spares their users the limit on wrong codes
    locked: bool = False
    joined: int = 0  # students so far, counting those removed
    play: int | None = None  # the game on the tables; None in the lobby
    poll: int | None = None  # the question on the screens
    name: str = ""
    lesson: int | None = None  # the one on the screens


class Student(Part):
    name: str
    token: str | None  # its hash; None lets the next device that gives this name take the seat
    table: int | None = None  # where the teacher wants them in the next game
    removed: bool = False  # out of the room, and still in its results


class PlayNote(Part):
    """One game of the whole class."""

    plan: Plan
    seed: int | None  # in one market, everyone's
    gate: int  # the round at which the class is next held
    ended: bool = False
    own_pace: bool = False  # students come and go, each at their own table, and it counts as ended


class Question(Struct, frozen=True):
    lesson: str
    kind: str
    text: str
    choices: tuple[str, ...]
    answer: int | None
    explanation: str


class Poll(Part):
    """A question as it was put, and each student's choice."""

    question: Question
    play: int  # the game that was on, or else came next
    stage: Stage = "open"
    choices: dict[int, int] = {}
    lesson: int | None = None  # whose step asked it
    picked: dict[int, tuple[int, ...]] = {}  # where several may be chosen
    written: dict[int, str] = {}
    shown: list[int] = []  # whose written answers the teacher has put on the screens

    @property
    def answered(self) -> set[int]:
        return {*self.choices, *self.picked, *self.written}

    def forget(self, student: int) -> None:
        for answers in (self.choices, self.picked, self.written):
            answers.pop(student, None)
        self.shown = [it for it in self.shown if it != student]


class Steps(Part):
    """A lesson as it was when the room began it. Its id is its `Teaching`'s."""

    script: Script


class Teaching(Part):
    """How far a class has got in a lesson. Steps go by their place in its script."""

    at: Place = (0, 0)
    own_pace: bool = False
    paused: bool = False
    seen: dict[int, set[int]] = {}  # for a step that tells a result, who has been there
    polls: dict[str, int] = {}  # by the question's id
    plays: dict[int, list[int]] = {}
    own_plays: dict[int, int] = {}
    settings: dict[int, tuple[int, ...]] = {}  # of a step's controls
    spent: dict[int, float] = {}  # seconds, by section
    since: float | None = None  # when the present step was reached


class Year(Struct, frozen=True):
    """One go at the hidden market."""

    year: int
    swaps: tuple[bool, ...] = ()
    simulated: bool = False


class Desk(Struct):
    """One student in one lesson."""

    at: Place | None = None  # at their own pace
    years: dict[int, list[Year]] = {}
    done: set[int] = set()


class Work(Part):
    """Its id is its student's."""

    desks: dict[int, Desk] = {}


class Pending(Part):
    """Students' moves that a dealer is keeping back, such as an armed SEC. Its id is its table's."""

    moves: list[tuple[Seat, str, int]]  # each as a seat, JSON and a serial


AnyPart: TypeAlias = Head | Student | PlayNote | Poll | Pending | Steps | Teaching | Work


class MoveRow(NamedTuple):
    seat: Seat | None
    move: str  # JSON
    at: int
    mover: Mover
    student: int | None  # who held the seat
    serial: int | None  # the number that their browser gave the move


class TableRows(NamedTuple):
    id: int
    number: int
    record: bytes  # as dealt, with no moves
    students: list[int | None]  # by seat; None is a bot
    moves: list[tuple[Any, ...]]  # each in the order of `MoveRow`

    def game(self, steps: int | None = None) -> AnyGame:
        moves = [{"seat": seat, "move": move, "at": at} for seat, move, at, *_ in self.moves[:steps]]
        return replay({**msgspec.json.decode(self.record), "moves": moves})


class Archive(NamedTuple):
    """A room's finished games, its questions and its lessons."""

    code: str
    names: dict[int, str]  # of every student who has not been erased
    plays: list[tuple[PlayNote, list[TableRows]]]
    polls: list[Poll]
    name: str
    lessons: list[tuple[Script, Teaching]]
    work: list[Work]

    def tables(self) -> Iterator[tuple[dict[str, int | str], TableRows]]:
        """Each table, with the columns that say which it is."""
        for note, tables in self.plays:
            for table in tables:
                yield (
                    {"room": self.code, "play": note.id, "game": note.plan.game, "table": table.number},
                    table,
                )
