"""What passes between the referee and an entrant's process: views go out, and plain data comes back."""

import pickle
from collections.abc import Callable, Sequence
from typing import IO, Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr, replace

from cryptogames.engine import Move
from cryptogames.games.moon.types import Buy, BuyRig, Draw, MoonView, Ready, Sell

LANES = 40  # games that a process plays at once, each with a copy of its bot, which may remember things
LONGEST = 50_000_000  # bytes


class Format(NamedTuple):
    """How a game's views travel."""

    encode: Callable[[Any], bytes]
    decode: Callable[[bytes], Any]
    growing: tuple[str, ...] | None  # the fields that only gain items at their end; None if any tuple may


# Pickle carries any game's view. Where types say all that is in one, MessagePack does, five times as fast.
PICKLED = Format(pickle.dumps, pickle.loads, None)
TYPED = {
    "moon": Format(
        msgspec.msgpack.Encoder().encode,
        msgspec.msgpack.Decoder(
            tuple[int | None, dict[str, int], MoonView, list[Buy | Sell | BuyRig | Ready | Draw]]
        ).decode,
        ("points", "log"),
    )
}


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(4) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(4))
    if not 0 < size <= LONGEST or len(message := pipe.read(size)) < size:
        raise EOFError
    return message


class Views:
    """One end of a stream of views. Of a log or a history that has grown, only the new items travel."""

    def __init__(self, game: str) -> None:
        self._format = TYPED.get(game, PICKLED)
        self._last: Any = None
        self._growing: Sequence[str] = ()

    def pack(self, seed: int | None, view: Any, legal: Sequence[Move]) -> bytes:
        """A `seed` begins a game."""
        last, self._last = self._last, view
        kept, fresh = {}, {}
        if seed is not None:
            self._growing = self._format.growing or _tuples_in(view)
        elif type(view) is type(last):
            for name in self._growing:
                if count := _overlap(getattr(last, name), items := getattr(view, name)):
                    kept[name], fresh[name] = count, items[count:]
        return self._format.encode((seed, kept, replace(view, **fresh) if fresh else view, legal))

    def unpack(self, message: bytes) -> tuple[int | None, Any, list[Move]]:
        seed, kept, view, legal = self._format.decode(message)
        for name, count in kept.items():
            force_setattr(view, name, getattr(self._last, name)[-count:] + getattr(view, name))
        self._last = view
        return seed, view, legal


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
