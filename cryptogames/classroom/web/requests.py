"""The messages that a student's browser and the teacher's may send."""

from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta

from cryptogames.classroom.limits import MOST_HAND_INS, MOST_STUDENTS
from cryptogames.classroom.web.connection import Request
from cryptogames.course.acts import InClass
from cryptogames.course.editing.changes import Change
from cryptogames.course.questions import LONGEST_TEXT, MOST_CHOICES
from cryptogames.spec import Upload

Short: TypeAlias = Annotated[str, Meta(max_length=200)]
Wording: TypeAlias = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Number: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]
TableNumber: TypeAlias = Annotated[int, Meta(ge=1, le=2 * MOST_STUDENTS)]


# From a student. The teacher also sends `Go` and `Adjust`.


class Deed(msgspec.Struct, frozen=True):
    """An act in a lesson. The phone keeps it, and sends it again, until its serial comes back."""

    serial: Number
    teaching: Number
    act: InClass


class Join(Request, frozen=True):
    """The browser makes the token, so a join whose answer is lost can be sent again."""

    code: Short
    token: Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]
    name: Short | None = None  # or their own code. None: only back to the seat that the token or link holds
    link: Short = ""  # the secret in their own link
    asking: bool = False  # the name is taken, and they say that it is theirs
    invitation: Short = ""
    homework: Number | None = None  # that they were at
    deeds: tuple[Deed, ...] = ()  # made while they were cut off, and so before whatever they are shown now


class MakeMove(Request, frozen=True, tag="move"):
    """It names no seat: a student has only their own."""

    serial: Number  # rises with each move, so that one sent twice counts once
    deal: Short
    move: Any


class Do(Request, frozen=True):
    deed: Deed


class Go(Request, frozen=True):
    """Next or Back in a lesson. It says where it was pressed, so that one sent twice counts once."""

    at: tuple[Number, Number]
    forward: bool = True


class Adjust(Request, frozen=True):
    """Move the controls of a lesson's chart."""

    step: Short
    setting: Annotated[tuple[Number, ...], Meta(max_length=20)]


class CatchUp(Request, frozen=True):
    """At their own pace, go to the first thing that they have not done."""


class Homework(Request, frozen=True):
    teaching: Number | None  # None: back to the class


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


class MoveStudent(Request, frozen=True, tag="place"):
    student: Number
    table: TableNumber | None  # None: wherever there is room, or in mid-game a new table


class Latecomers(Request, frozen=True):
    """Seat everyone who is here and has no table."""


class LetIn(Request, frozen=True):
    """Each as the number on their screen, and the student who they are: None for a new one."""

    askers: Annotated[tuple[tuple[Number, Number | None], ...], Meta(max_length=MOST_STUDENTS)]


class TurnAway(Request, frozen=True):
    number: Number


class ReplaceCode(Request, frozen=True):
    student: Number


class MoreTime(Request, frozen=True):
    student: Number
    wanted: bool


class Merge(Request, frozen=True):
    student: Number
    into: Number


class Remove(Request, frozen=True):
    students: Annotated[tuple[Number, ...], Meta(max_length=MOST_STUDENTS)]


class Erase(Remove, frozen=True):
    """Remove them, and erase all that the room holds about them."""


class PutBack(Request, frozen=True):
    student: Number  # who was removed


class Invite(Request, frozen=True):
    """Make a link for another of the teacher's devices."""


class Ask(Request, frozen=True):
    """Put a lesson's prediction, or its exit ticket, to a class that is playing a single game."""

    question: Short
    result: bool = False  # show how the prediction came out


class PutAway(Request, frozen=True):
    """Go back from that question to the game."""


class VoteAgain(Request, frozen=True):
    """Keep the votes so far, to set beside those after the class has talked."""


class Reopen(Request, frozen=True):
    pass


class SetHomework(Request, frozen=True):
    lesson: Short | None = None  # None: the one on the screens
    missed_only: bool = False


class Revisit(Request, frozen=True):
    lesson: Number
    question: Short


class NewClass(Request, frozen=True):
    name: Short


class CloseHomework(Request, frozen=True):
    teaching: Number


class Name(Request, frozen=True):
    name: Short


class Teach(Request, frozen=True):
    """Begin a lesson: in the open room if there is one, or else in the room of this name, or a new one."""

    lesson: Short
    room: Short = ""


class Preview(Request, frozen=True):
    """Try a lesson with simulated classmates, in a room that is never stored."""

    lesson: Short
    entry: Short = ""  # of the editor's outline, to begin at


class AskNow(Request, frozen=True):
    """With no choices it is a written answer, and with no `answer` a poll."""

    text: Wording
    choices: Annotated[tuple[Wording, ...], Meta(max_length=MOST_CHOICES)] = ()
    answer: Number | None = None


class RightChoice(Request, frozen=True):
    """Mend the key of a question from Ask now. With no `answer` it earns no marks."""

    lesson: Number
    question: Short
    answer: Number | None


class UpdateLesson(Request, frozen=True):
    """Give the open room's class the lesson as it has since been edited."""

    lesson: Short


class Jump(Request, frozen=True):
    step: Number


class Pace(Request, frozen=True):
    own: bool


class Share(Request, frozen=True):
    """Put these students' written answers to the present question on the screens, and no others."""

    students: Annotated[tuple[Number, ...], Meta(max_length=MOST_STUDENTS)]
    page: Number = 0


class Prices(Request, frozen=True):
    """Download real prices. From the server's owner, it is also their yes."""


class NoPrices(Request, frozen=True):
    """The owner's no, when asked whether to download them."""


# From the teacher, away from the class


class ReadList(Request, frozen=True):
    upload: Upload | None = None
    text: Annotated[str, Meta(max_length=200_000)] = ""
    answers: Annotated[dict[Short, Short], Meta(max_length=20)] = msgspec.field(default_factory=dict)


class KeepList(Request, frozen=True):
    keep: bool


class Slips(Request, frozen=True):
    """Everyone's code and link, or one student's."""

    join_url: Annotated[str, Meta(max_length=400)]
    student: Number | None = None


class Report(Request, frozen=True):
    lesson: Number | None = None
    shown: bool = True


class Compare(Request, frozen=True):
    """Set this lesson's results beside those of the teacher's other classes."""

    lesson: Number


class StudentPage(Request, frozen=True):
    student: Number | None


class HandIns(Request, frozen=True):
    uploads: Annotated[tuple[Upload, ...], Meta(max_length=MOST_HAND_INS)]


class PlaceHandIn(Request, frozen=True):
    line: Number
    student: Number | None = None  # None: a new one
    skip: bool = False


InOffice: TypeAlias = KeepList | Report | StudentPage | PlaceHandIn
SlowInOffice: TypeAlias = ReadList | Slips | Compare | HandIns


# From the teacher's editor


class Edit(Request, frozen=True):
    """Open one of the teacher's own lessons, or their copy of another: by its name, a link's, or "new"."""

    lesson: Short | None  # None: close the editor
    fresh: bool = False  # make a copy, even if they have one


class ImportLesson(Request, frozen=True):
    upload: Upload


class DeleteLesson(Request, frozen=True):
    lesson: Short


class Save(Request, frozen=True):
    lesson: Short
    writer: Annotated[str, Meta(max_length=40)]  # the tab that made them
    changes: Annotated[tuple[Change, ...], Meta(max_length=200)]


class Look(Request, frozen=True):
    entry: Short
    setting: Annotated[tuple[Number, ...], Meta(max_length=20)] | None = None
    gallery: bool = False


class GameForm(Request, frozen=True):
    """What would a game's step hold, with its form filled in like this?"""

    entry: Short
    game: Short
    seats: Number | None = None
    answers: Annotated[dict[Short, Short], Meta(max_length=50)] = msgspec.field(default_factory=dict)
    uploads: Annotated[dict[Short, Upload], Meta(max_length=5)] = msgspec.field(default_factory=dict)


class Export(Request, frozen=True):
    what: Literal["notebook", "data"]


class ShareLesson(Request, frozen=True):
    shared: bool


OnShelf: TypeAlias = Edit | ImportLesson | DeleteLesson
InEditor: TypeAlias = Save | Look | GameForm | Export | ShareLesson
