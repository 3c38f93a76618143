"""What is kept about a room. These shapes are part of the store's schema, and so are their tags."""

import secrets
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from cryptogames.catalog import replay
from cryptogames.class_lists.model import Layout, Listed
from cryptogames.classroom.limits import MOST_DEVICES
from cryptogames.classroom.names import OWN_CODE_LENGTH, new_code
from cryptogames.course.questions import Question
from cryptogames.course.steps import Script
from cryptogames.course.work import Bookmark, Work
from cryptogames.engine import AnyGame, Seat
from cryptogames.spec import Note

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


FIRST_PLAN = Plan("moon", {}, True, None, 1, True, 5, False, 45, {})
"""Of a room that was opened for a lesson, until the teacher or the lesson chooses a game."""


class Row(Struct, tag_field="part", tag=str.lower):
    """One piece of a room, which is written whole."""

    id: int


class RoomRow(Row, tag="head"):
    plan: Plan
    invitation: str  # in the link and the QR code, it spares their users the limit on wrong codes
    locked: bool = False
    joined: int = 0  # students so far, counting those removed
    play: int | None = None  # the game on the tables; None in the lobby
    name: str = ""
    layout: Layout | None = None  # of its class list, if it has one
    teaching: int | None = msgspec.field(
        default=None, name="lesson"
    )  # on the screens; None for a single game


class Student(Row):
    name: str  # their nickname, which is all that classmates see
    token: str | None  # the hash of their latest device's
    table: int | None = None  # where the teacher wants them in the next game
    removed: bool = False  # out of the room, and still in its results
    earlier_tokens: tuple[str, ...] = ()
    code: str = ""  # their own, to type
    link: str = ""  # the secret in their own link
    listed: Listed | None = None
    place: int | None = None  # on the class list; None if the latest has not got them
    more_time: bool = False

    @property
    def tokens(self) -> tuple[str, ...]:
        return (self.token, *self.earlier_tokens) if self.token else ()

    def add_tokens(self, *hashes: str) -> None:
        if kept := (*hashes, *self.tokens)[:MOST_DEVICES]:
            self.token, self.earlier_tokens = kept[0], kept[1:]

    def renew_code(self) -> None:
        self.code, self.link = new_code(OWN_CODE_LENGTH), secrets.token_urlsafe(12)

    @property
    def full_name(self) -> str:
        return self.listed.name if self.listed else self.name


class PlayRow(Row, tag="playnote"):
    """One game of the whole class."""

    plan: Plan
    seed: int | None  # in one market, everyone's
    gate: int  # the round at which the class is next held
    ended: bool = False
    own_pace: bool = False  # students come and go, each at their own table, and it counts as ended
    untimed: tuple[int, ...] = ()  # the tables that were dealt so, for a student who needs more time


class Asked(Struct):
    """A question that has been on the screens, in its latest wording."""

    number: int  # among all of the room's
    question: Question
    counts: bool = True  # not once it is taken out of its lesson


class LessonRow(Row, tag="lesson"):
    """A room has one for each lesson, however often that is taught. Its students' work is kept under it."""

    title: str
    asked: list[Asked] = []


class WorkRow(Row, tag="studentwork"):
    lesson: int
    student: int
    work: Work


class ScriptRow(Row, tag="steps"):
    """Its id is its `TeachingRow`'s."""

    script: Script


class TeachingRow(Row, tag="progress"):
    """How far the class has got in a script. Steps go by their ids."""

    lesson: int
    at: Bookmark = Bookmark("join")
    own_pace: bool = False
    paused: bool = False
    missed_only: bool = False  # as homework, each is led through only what they missed in class
    reached: set[str] = set()  # the steps that the class has been led through
    aside: bool = False  # one question, asked in the middle of a single game
    plays: dict[str, list[int]] = {}
    own_plays: dict[str, int] = {}
    settings: dict[str, tuple[int, ...]] = {}  # of a step's controls
    quoted: dict[str, list[int]] = {}  # by question, whose written answers the teacher has put on the screens
    first_votes: dict[str, list[int]] = {}  # by question, the counts before the class talked and voted again
    spent: dict[int, float] = {}  # seconds, by section
    since: float | None = None  # when the present step was reached


class Pending(Row):
    """Students' moves that a dealer is keeping back, such as an armed SEC. Its id is its table's."""

    moves: list[tuple[Seat, str, int]]  # each as a seat, JSON and a serial


AnyRow: TypeAlias = RoomRow | Student | PlayRow | Pending | LessonRow | WorkRow | ScriptRow | TeachingRow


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


class KeptLesson(NamedTuple):
    row: LessonRow
    script: Script | None  # None if only single questions of it were asked
    works: dict[int, Work]  # by student


class Archive(NamedTuple):
    """A room's finished games, and its lessons."""

    code: str
    name: str
    layout: Layout | None
    students: dict[int, Student]  # all who have not been erased
    plays: list[tuple[PlayRow, list[TableRows]]]
    lessons: list[KeptLesson]

    @property
    def names(self) -> dict[int, str]:
        return {number: student.full_name for number, student in self.students.items()}

    def tables(self) -> Iterator[tuple[dict[str, int | str], TableRows]]:
        """Each table, with the columns that say which it is."""
        for play, tables in self.plays:
            for table in tables:
                yield (
                    {"room": self.code, "play": play.id, "game": play.plan.game, "table": table.number},
                    table,
                )
