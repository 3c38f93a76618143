"""What passes between the referee and an entrant's process: views go out, and plain data comes back."""

import pickle
from collections.abc import Sequence
from typing import IO, Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr, replace

from cryptogames.engine import AnyGame, Event, Move, Seat
from cryptogames.games.moon.rules import LOG_LINES
from cryptogames.games.moon.types import Buy, BuyRig, Draw, MoonView, Point, Ready, Sell

LANES = 40  # games that a process plays at once, each with a copy of its bot, which may remember things
LONGEST = 50_000_000  # bytes

_encode = msgspec.msgpack.Encoder().encode
_decode_moon = msgspec.msgpack.Decoder(
    tuple[int | None, MoonView, list[Buy | Sell | BuyRig | Ready | Draw]]
).decode


class Question(NamedTuple):
    seed: int | None  # for the bot's own chance, if this begins a game
    view: Any
    legal: Sequence[Move]


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(4) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(4))
    if not 0 < size <= LONGEST or len(message := pipe.read(size)) < size:
        raise EOFError
    return message


class PickledViews:
    """One end of a seat's stream of views, in any game. Of a tuple that has grown, only the new items go."""

    def __init__(self) -> None:
        self._last: Any = None
        self._growing: list[str] = []

    def pack(self, seed: int | None, game: AnyGame, seat: Seat, legal: list[Move]) -> bytes:
        view = game.view(seat)
        last, self._last = self._last, view
        kept, fresh = {}, {}
        if seed is not None:
            self._growing = _tuples_in(view)
        elif type(view) is type(last):
            for name in self._growing:
                if count := _overlap(getattr(last, name), items := getattr(view, name)):
                    kept[name], fresh[name] = count, items[count:]
        return pickle.dumps((seed, kept, replace(view, **fresh) if fresh else view, legal))

    def unpack(self, message: bytes) -> Question:
        seed, kept, view, legal = pickle.loads(message)
        for name, count in kept.items():
            force_setattr(view, name, getattr(self._last, name)[-count:] + getattr(view, name))
        self._last = view
        return Question(seed, view, legal)


class MoonViews:
    """The same for Moon, and much faster: its types suit MessagePack, and its rules can tell what is new."""

    def __init__(self) -> None:
        self._points_sent = self._lines_sent = 0
        self._points: tuple[Point, ...] = ()
        self._log: tuple[Event, ...] = ()

    def pack(self, seed: int | None, game: Any, seat: Seat, legal: list[Move]) -> bytes:
        """Each game has a sender of its own, while a receiver goes from one game to the next."""
        news = game.show(seat, self._points_sent, self._lines_sent)
        self._points_sent += len(news.points)
        self._lines_sent += len(news.log)
        return _encode((seed, news, legal))

    def unpack(self, message: bytes) -> Question:
        seed, view, legal = _decode_moon(message)
        if seed is not None:
            self._points, self._log = (), ()
        self._points += view.points
        self._log = (self._log + view.log)[-LOG_LINES:]
        force_setattr(view, "points", self._points)
        force_setattr(view, "log", self._log)
        return Question(seed, view, legal)


def views_of(game: str) -> MoonViews | PickledViews:
    return MoonViews() if game == "moon" else PickledViews()


def _tuples_in(view: object) -> list[str]:
    fields = view.__struct_fields__ if isinstance(view, Struct) else ()
    return [name for name in fields if type(getattr(view, name)) is tuple]


def _overlap(old: Any, new: Any) -> int:
    """How many of the last items of `old` begin `new`."""
    if old and type(new) is type(old) is tuple:
        last = old[-1]
        for count in range(min(len(old), len(new)), 0, -1):
            if new[count - 1] is last:
                return count if new[:count] == old[-count:] else 0
    return 0
