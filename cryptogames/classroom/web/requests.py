"""The messages that a student's browser and the teacher's may send."""

from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta

from cryptogames.classroom.limits import MOST_STUDENTS
from cryptogames.classroom.storage.rows import Stage
from cryptogames.classroom.web.connection import Request
from cryptogames.spec import Upload

Short: TypeAlias = Annotated[str, Meta(max_length=200)]
Number: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]
TableNumber: TypeAlias = Annotated[int, Meta(ge=1, le=2 * MOST_STUDENTS)]


# From a student. The teacher also sends `Go` and `Adjust`.


class Join(Request, frozen=True):
    """The browser makes the token, so a join whose answer is lost can be sent again."""

    code: Short
    token: Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]
    name: Short | None = None  # None: only back to the seat that the token holds
    invitation: Short = ""


class MakeMove(Request, frozen=True, tag="move"):
    """It names no seat: a student has only their own."""

    serial: Number  # rises with each move, so that one sent twice counts once
    deal: Short
    move: Any


class Answer(Request, frozen=True):
    poll: Number
    choice: int | str | tuple[int, ...]  # in a lesson, also words or several picks


class Go(Request, frozen=True):
    """Next or Back in a lesson. It says where it was pressed, so that one sent twice counts once."""

    at: tuple[Number, Number]
    forward: bool = True


class Adjust(Request, frozen=True):
    """Move the controls of a lesson's chart."""

    step: Number
    setting: Annotated[tuple[Number, ...], Meta(max_length=20)]


class Trade(Request, frozen=True):
    made: Number
    swap: bool = False


class Named(Request, frozen=True):
    """They have named all the coins."""


class Back(Request, frozen=True):
    """Take over again from the stand-in."""


# From the teacher


class Choose(Request, frozen=True):
    """The next game of the open room or, if none is open, the first of a new one."""

    game: Short
    size: Number = 4
    market: bool = False
    hold: Annotated[int, Meta(ge=0, le=50)] = 3
    teacher_releases: bool = False
    patience: Annotated[int, Meta(ge=10, le=3600)] | None = 90
    answers: Annotated[dict[Short, Short], Meta(max_length=50)] = msgspec.field(default_factory=dict)
    uploads: Annotated[dict[Short, Upload], Meta(max_length=5)] = msgspec.field(default_factory=dict)


class Open(Request, frozen=True):
    code: Short | None  # None: the list of rooms


class Delete(Request, frozen=True):
    code: Short


class Start(Request, frozen=True):
    pass


class Pause(Request, frozen=True):
    paused: bool


class Release(Request, frozen=True):
    gate: Number  # the hold that the teacher sees, so that a late click doesn't skip the next


class Nudge(Request, frozen=True):
    pass


class End(Request, frozen=True):
    pass


class Review(Request, frozen=True):
    play: Number | None  # an earlier game whose debrief to show


class Lock(Request, frozen=True):
    locked: bool


class Rename(Request, frozen=True):
    student: Number
    name: Short


class Place(Request, frozen=True):
    student: Number
    table: TableNumber | None  # None: wherever there is room, or in mid-game a new table


class Latecomers(Request, frozen=True):
    """Seat everyone who is here and has no table."""


class Free(Request, frozen=True):
    student: Number | None  # None: all who are away


class Remove(Request, frozen=True):
    students: Annotated[tuple[Number, ...], Meta(max_length=MOST_STUDENTS)]


class Erase(Remove, frozen=True):
    """Remove them, and erase all that the room holds about them."""


class Invite(Request, frozen=True):
    """Make a link for another of the teacher's devices."""


class Ask(Request, frozen=True):
    question: Short


class Show(Request, frozen=True):
    poll: Number | None
    stage: Stage = "counted"


class Name(Request, frozen=True):
    name: Short


class Teach(Request, frozen=True):
    """Begin a lesson: in the open room if there is one, or else in the room of this name, or a new one."""

    lesson: Short
    room: Short = ""


class Jump(Request, frozen=True):
    step: Number


class Pace(Request, frozen=True):
    own: bool


class Share(Request, frozen=True):
    """Put these students' written answers to the present question on the screens, and no others."""

    students: Annotated[tuple[Number, ...], Meta(max_length=MOST_STUDENTS)]


class Prices(Request, frozen=True):
    """Download real prices."""
