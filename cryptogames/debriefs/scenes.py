"""What the class's screen shows while a game is played. It names nobody, and holds nothing still secret."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, TypeAlias

from msgspec import Struct

from cryptogames.base.words import say
from cryptogames.debriefs.panels import Bars, Lines
from cryptogames.spec import Watched

CRASH = 0.25  # the least share of a price that a crash takes

Tone: TypeAlias = Literal["up", "down", "plain"]


class Figure(Struct, frozen=True):
    """A number for the back row."""

    value: str
    label: str
    tone: Tone = "plain"
    share: float | None = None  # drawn as a meter


class News(Struct, frozen=True):
    """A card that is dealt onto the screen."""

    key: str  # it is dealt once, however often it is sent
    source: str
    headline: str
    art: str = ""  # a name that the game's renderer has a picture for
    tone: Tone = "plain"
    colour: str = ""  # in place of its tone's


class Moment(Struct, frozen=True):
    """It takes over the screen for a few seconds, when its key is new."""

    key: str
    title: str
    text: str


class Scene(Struct, frozen=True):
    title: str
    note: str = ""
    chart: Lines | Bars | None = None
    news: Sequence[News] = ()  # the newest first
    figures: Sequence[Figure] = ()
    moment: Moment | None = None


class Crash(Struct, frozen=True):
    at: int  # the place of the price that it led to
    fall: float  # as a share of the price before


def latest_crash(prices: Sequence[float]) -> Crash | None:
    """A crash is a steep fall that is also the worst so far, so that a wild market still has few."""
    crash = None
    for at, (before, after) in enumerate(pairwise(prices), 1):
        if after < before:
            fall = 1 - after / before
            if fall >= CRASH and (crash is None or fall > crash.fall):
                crash = Crash(at, fall)
    return crash


def crash_moment(crash: Crash | None, name: str) -> Moment | None:
    if crash is None:
        return None
    return Moment(str(crash.at), say("Crash"), say("{name} fell {fall:.0%}.", name=name, fall=crash.fall))


def direction(before: float, after: float) -> Tone:
    if after == before:
        return "plain"
    return "up" if after > before else "down"


def count_of(some: int, everyone: int, label: str) -> Figure:
    return Figure(say("{some} of {all}", some=some, all=everyone), label, share=some / everyone)


def fullest(tables: Sequence[Watched]) -> Watched:
    """Of the tables in play, the one that has most of the class."""
    return max(tables, key=lambda table: (table.awaited, len(table.students)))


def have_chosen(table: Watched) -> int:
    return len(table.students.difference(table.game.to_move()))
