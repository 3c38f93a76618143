"""What the students' and the teacher's connections share: limits, errors in words, and sending states."""

import logging
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Protocol

import msgspec
from msgspec import Struct

from cryptogames.base import language
from cryptogames.base.words import Refused, phrase, say, told
from cryptogames.classroom.limits import Allowance
from cryptogames.classroom.room.rooms import Rooms
from cryptogames.engine import refusal
from cryptogames.tables.dealer import Timer

log = logging.getLogger(__name__)

TRY_AGAIN = 0.1  # seconds until a browser that is behind is looked at again
_MISSING = object()


class Request(Struct, frozen=True, tag_field="type", tag=str.lower, forbid_unknown_fields=True):
    """A message from a browser."""


class Ping(Request, frozen=True):
    """A browser cannot see the socket's own pings, so it sends these to learn whether it is cut off."""


class Transport(Protocol):
    """A socket."""

    language: str

    @property
    def behind(self) -> bool:
        """Whether earlier messages have yet to leave."""

    def send(self, message: bytes) -> None: ...

    def hang_up(self) -> None:
        """Close once all has been sent."""

    def cut(self) -> None:
        """Close now."""


class Fields(dict[str, Any]):
    """A part of a state whose members are sent only when they change."""

    @classmethod
    def of(cls, struct: Struct) -> "Fields":
        return cls(zip(struct.__struct_encode_fields__, msgspec.structs.astuple(struct), strict=True))


def _overlap(old: tuple[Any, ...], new: tuple[Any, ...]) -> int:
    """How many of the last items of `old` begin `new`, as in a log that grows or scrolls."""
    rest = old[old.index(new[0]) :] if new and new[0] in old else ()
    return len(rest) if new[: len(rest)] == rest else 0


def changes(old: Fields, new: Fields) -> dict[str, tuple[str, Any]]:
    """How to turn one state into the next. It stays small however long a game's history grows."""
    found: dict[str, tuple[str, Any]] = {}
    for name, value in new.items():
        before = old.get(name, _MISSING)
        if isinstance(before, Fields) and isinstance(value, Fields) and before.keys() == value.keys():
            if inner := changes(before, value):
                found[name] = "patch", inner
        elif before == value:
            continue
        elif type(before) is type(value) is tuple and (kept := _overlap(before, value)):
            found[name] = "add", (kept, value[kept:])
        else:
            found[name] = "set", value
    return found


class Connection(ABC):
    """One browser. It is sent only the latest state, and only when it can take it, so it holds nobody up."""

    decoder: ClassVar[msgspec.json.Decoder[Any]]
    rate: ClassVar[tuple[int, float]]

    def __init__(self, rooms: Rooms, transport: Transport) -> None:
        self.rooms, self.transport, self.loop = rooms, transport, rooms.loop
        self.open = True
        self._allowance = Allowance(self.rate, self.loop.time)
        self._sent = Fields()
        self._phrases: set[str] = set()  # whose translations it has been sent
        self._timer: Timer | None = None
        self._due = 0.0

    @abstractmethod
    def handle(self, request: Request) -> None:
        """Act on a request, or raise `ValueError`."""

    @abstractmethod
    def state(self) -> Fields | None:
        """All that this browser may know."""

    @property
    def active(self) -> bool:
        """Whether just being connected should keep a host from stopping the server as idle."""
        return False

    def count_message(self) -> bool:
        """Whether to read one more. A flood is cut off, since even skipping it would keep the loop busy."""
        if not self._allowance.spend():
            self.dismiss("busy", phrase("That was too many messages at once."))
            self.transport.cut()
        return self.open

    def receive(self, message: str | bytes) -> bool:
        """Act on a message, and say whether it asked for something that was done."""
        if not self.count_message():
            return False
        try:
            request = self._read(message)
            if isinstance(request, Ping):
                self.post(type="pong")
                return False
            self.refresh()
            with language.speaking(language.ENGLISH):  # nothing that a room keeps is in anyone's language
                self.handle(request)
        except Exception as error:
            self.refuse(error)
            return False
        return self.open

    def _read(self, message: str | bytes) -> Request:
        try:
            request: Request = self.decoder.decode(message)
        except (ValueError, RecursionError) as error:
            raise ValueError(f"That message cannot be read: {error!s:.200}") from None
        return request

    def refuse(self, error: Exception) -> None:
        if not isinstance(error, ValueError):
            log.error("A classroom message could not be acted on", exc_info=error)
            error = Refused("Something went wrong, and that was not done.")
        with language.speaking(self.transport.language):
            self.post(**refusal(error))

    def post(self, **message: object) -> None:
        if not self.open:
            return
        encoded = msgspec.json.encode(message)
        with language.speaking(self.transport.language):
            if phrases := language.phrases_in(encoded, self._phrases):
                self._phrases |= phrases.keys()
                self.transport.send(msgspec.json.encode({"type": "phrases", "phrases": phrases}))
        self.transport.send(encoded)

    def refresh(self, within: float = 0) -> None:
        """Send what has changed, no later than this. It never goes before the disk has it."""
        due = self.loop.time() + within
        if not within:
            self.rooms.turns.add(self._push)
        elif self.open and (self._timer is None or due < self._due):
            self._stop_waiting()
            self._timer, self._due = self.loop.call_later(within, self.refresh), due

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _push(self) -> None:
        self.rooms.sync()
        self._stop_waiting()
        if not self.open:
            return
        if self.transport.behind:
            self.refresh(TRY_AGAIN)
            return
        with language.speaking(self.transport.language):
            state = self.state()
        if state and (news := changes(self._sent, state)):
            self._sent = state
            self.post(type="state", changes=news)

    def dismiss(self, reason: str, text: str | Exception) -> None:
        """Say why, and hang up."""
        with language.speaking(self.transport.language):
            self.post(
                type="dismissed", reason=reason, text=say(text) if isinstance(text, str) else told(text)
            )
        self.close()
        self.transport.hang_up()

    def close(self) -> None:
        self.open = False
        self._stop_waiting()
