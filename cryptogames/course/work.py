"""What one student has done in one lesson. Browsers and rooms keep this shape, so it has a format version."""

from typing import Any, Literal, TypeAlias

from msgspec import Struct

from cryptogames.catalog import spec_for
from cryptogames.course.outcomes import Outcome
from cryptogames.course.questions import Question
from cryptogames.engine import AnyGame, Seat, plain
from cryptogames.spec import Seated

FORMAT = 2

Given: TypeAlias = str | tuple[str, ...]
"""The id of a choice, written words, or the ids of several picks."""


class Response(Struct, omit_defaults=True):
    """A student and one question."""

    offered: bool = False  # it has been on their screen, to be answered
    answer: Given | None = None
    shown: bool = False  # they have been shown its result
    reopened: bool = False  # they may answer all the same, until they are shown it again
    after_seeing: bool = False  # and they did
    outcome: Outcome | None = None  # from format 1, which kept this in place of the game's figures

    @property
    def closed(self) -> bool:
        return self.shown and not self.reopened


class Year(Struct, frozen=True):
    """One go at the hidden market."""

    year: int
    swaps: tuple[bool, ...] = ()
    simulated: bool = False


class Played(Struct, frozen=True):
    """What later steps need of a game that a student has finished at a table of their own."""

    figures: dict[str, Any]
    sequel: dict[str, Any]  # options for their next game of it


class Activity(Struct, omit_defaults=True):
    """A student and one game or activity. It is theirs from when it is offered."""

    done: bool = False
    years: list[Year] = []
    played: Played | None = None  # the first game that they finished here
    token: str = ""  # on their own screen, what the game's record is kept under
    follows: dict[str, Any] = {}  # and the options that an earlier game handed on to it


class Bookmark(Struct, frozen=True):
    step: str
    part: int = 0


class Work(Struct):
    format: Literal[2] = 2
    responses: dict[str, Response] = {}  # by the question's id
    activities: dict[str, Activity] = {}  # by the step's id

    # In a browser
    name: str = ""
    thought: str = ""
    asked: list[Question] = []  # a teacher's own, without their answers, to know them again when reworded
    postponed: list[Any] = []  # acts at steps whose cells have not been run again yet

    # In a room
    led_to: Bookmark | None = None  # where they last were with the class
    walked_to: Bookmark | None = None  # and at their own pace
    alone: Literal["", "begun", "finished"] = ""  # how far they took it at that pace, or by a hand-in

    def response(self, question: Question) -> Response:
        """To read. A change is kept only in one of `responses`."""
        return self.responses.get(question.id) or Response()

    def answer(self, question: Question) -> Given | None:
        """None too if their choice has since been taken out of the question."""
        given = self.response(question).answer
        return None if question.choices and isinstance(given, str) and given not in question.keys else given

    def activity(self, step: str) -> Activity:
        """To read. A change is kept only in one of `activities`."""
        return self.activities.get(step) or Activity()


def played(game: AnyGame, seat: Seat) -> Played:
    """Of a finished game, in which one person made every move of this seat."""
    spec = spec_for(game.name)
    whole = Seated(0, game, seat, game, 0, frozenset(range(len(game.steps))), False)
    return Played(plain(spec.figures([whole])), plain(spec.sequel(game)) if spec.sequel else {})
