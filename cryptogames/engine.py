"""What every game shares. A game is its options, its seed and its moves: there is no clock and no I/O."""

from __future__ import annotations

import operator
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, reduce
from numbers import Integral
from random import Random, SystemRandom
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, get_args, get_type_hints

import msgspec
from msgspec import Struct, field

from cryptogames.base import rich_display
from cryptogames.base.language import translate
from cryptogames.base.words import Refused, fill, phrase, told, who

FORMAT = 1
"""The version of the records that this release writes."""
SHORT = 120  # characters, of a field that a notebook shows
_NAMES = re.compile(r"\{whom?\}|:(names?|either)\}")  # places that only a screen can fill

Seat: TypeAlias = int
T = TypeVar("T")


class IllegalMove(Refused):
    """A refused move. The message says why, and the game is unchanged.

    With `facts`, the words are a template like an event's, and a screen puts the players' names in.
    """

    def __init__(self, words: str = phrase("That move is not allowed."), /, **facts: Any) -> None:
        super().__init__(words, **facts)


def too_late(faster: Seat) -> IllegalMove:
    """What the loser of a race is told."""
    return IllegalMove("{faster:name} was faster.", faster=faster)


def refusal(error: Exception) -> dict[str, Any]:
    """How a browser is told of an error. It gets a template and facts only where players are named."""
    if not (isinstance(error, IllegalMove) and _NAMES.search(error.words)):
        return {"type": "refused", "words": told(error), "facts": {}}
    return {"type": "refused", "words": translate(error.words), "facts": error.facts}


def _kind(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", class_name.rpartition(".")[2]).lower()


class Move(Struct, frozen=True, tag_field="kind", tag=_kind, forbid_unknown_fields=True, gc=False):
    """One thing that a player does. The class `BuyRig` is the kind `"buy_rig"`."""

    @property
    def kind(self) -> str:
        return _tag_of(type(self))


@cache
def _tag_of(kind: type[Move]) -> str:
    return str(kind.__struct_config__.tag)


class TimeUp(Move, frozen=True):
    """The dealer's own move, made as seat None: the time limit has passed."""


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's settings. Once settled they hold all that it depends on, such as the deck's cards."""


class Event(Struct, frozen=True, gc=False):
    """One line of the log, put into words only when someone reads it."""

    step: int  # the number of moves made before the one that caused it
    kind: str
    seat: Seat | None
    words: str
    _facts: dict[str, Any] = field(name="facts")

    @property
    def facts(self) -> dict[str, Any]:
        """A copy, since every seat's log holds this same event."""
        return self._facts.copy()

    @property
    def text(self) -> str:
        """The line itself. It calls seat 0 "Player 1"; screens put names in."""
        seats = {"who": self.seat, "whom": self._facts.get("target")}
        names = {role: who(seat) for role, seat in seats.items() if seat is not None}
        return fill(self.words, names | self._facts)


class Step(Struct, frozen=True, gc=False):
    """A recorded move, `at` so many milliseconds into the game. The rules ignore the time."""

    seat: Seat | None
    move: Any
    at: int = 0


class Record(Struct, frozen=True):
    """All that is needed to play a game again. It holds the seed, and so every hidden card."""

    format: int
    game: str
    players: int
    seed: int
    options: Any
    moves: tuple[Step, ...]

    def to_pandas(self) -> Any:
        """A row for each move: its seat (missing for the dealer), its time, its kind and its fields."""
        rows = [{"seat": step.seat, "seconds": step.at / 1000} for step in self.moves]
        for row, step in zip(rows, self.moves, strict=True):
            for name, value in plain(step.move).items():
                row[f"move_{name}" if name in row else name] = value
        pandas = rich_display.pandas()
        frame = pandas.DataFrame(rows or {"seat": [], "seconds": [], "kind": []}).convert_dtypes()
        return frame.set_axis(pandas.RangeIndex(1, len(rows) + 1, name="move"))


Bot: TypeAlias = Callable[[Any, Sequence[Move], Random], Move]
"""A bot turns (view, legal moves, its own random stream) into a move."""

OptionsT = TypeVar("OptionsT", bound=Options)
ViewT = TypeVar("ViewT")


def shuffled(items: Sequence[T], rng: Random) -> list[T]:
    """A shuffle that rests on `random()` alone, the one stream that Python keeps stable."""
    cards = list(items)
    for last in range(len(cards) - 1, 0, -1):
        other = int(rng.random() * (last + 1))
        cards[last], cards[other] = cards[other], cards[last]
    return cards


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Less one copy of it."""
    rest = [*items]
    rest.remove(item)
    return tuple(rest)


def _plain(value: object) -> object:
    """Let numpy's numbers and arrays stand for Python's."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} is not plain data")


_encode = msgspec.json.Encoder(enc_hook=_plain).encode


def plain(value: object) -> Any:
    """As the dicts, lists, text and numbers that a browser would get. Anything else raises `TypeError`."""
    return msgspec.json.decode(_encode(value))


def _whole(number: Any) -> Any:
    """Let numpy's whole numbers stand for Python's. Anything else is left for the caller to refuse."""
    if number is None or isinstance(number, int):
        return number
    return int(number) if isinstance(number, Integral) else number


def choices_of(annotation: object) -> list[str]:
    """The words that a `Literal` allows, also within a union."""
    return (
        [annotation]
        if isinstance(annotation, str)
        else [c for a in get_args(annotation) for c in choices_of(a)]
    )


def _check_time_call(seat: Seat | None, move: Move, waiting: Sequence[Seat]) -> None:
    """Of all that is not a move by a seat that is to move, only the dealer's `TimeUp` is allowed."""
    if not waiting:
        raise IllegalMove("The game is over.")
    if type(move) is not TimeUp:
        raise IllegalMove("It is not your move: the table waits for {waiting:names}.", waiting=waiting)
    if seat is not None:
        raise IllegalMove("Only the dealer calls time.")


class Game(ABC, Generic[OptionsT, ViewT]):
    """A game's rules. A subclass gives `name`, `seating`, `move_types` and the six abstract methods."""

    name: ClassVar[str]
    seating: ClassVar[range]  # how many may play
    move_types: ClassVar[tuple[type[Move], ...]]
    options_type: type[OptionsT] = Options  # type: ignore[assignment]
    earlier: ClassVar[Mapping[str, object]] = {}  # for an option that a record lacks, how it was played then
    _decoder: ClassVar[msgspec.json.Decoder[Move]]
    _fieldless: ClassVar[set[type[Move]]]  # moves with nothing to check
    _refuses_cleanly: ClassVar[bool]  # our own rules are tested to raise IllegalMove before any change

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._refuses_cleanly = cls.__module__.startswith("cryptogames.")
        if moves := getattr(cls, "move_types", ()):
            if not isinstance(moves, (tuple, list)) or not all(
                isinstance(kind, type) and issubclass(kind, Move) for kind in moves
            ):
                raise ValueError("move_types is a tuple of Move classes. With only one, write (Take,).")
            cls._decoder = msgspec.json.Decoder(reduce(operator.or_, moves, TimeUp))
            cls._fieldless = {kind for kind in moves if not kind.__struct_fields__}

    def __init__(self, players: int, seed: int | None = None, **options: object) -> None:
        players, seed = _whole(players), _whole(seed)
        self.check_players(players)
        if seed is None:
            seed = SystemRandom().getrandbits(53)  # the most that JavaScript keeps exactly
        if type(seed) is not int or abs(seed) >= 2**64:
            raise ValueError(f"The seed must be a whole number of at most 64 bits, not {seed!r:.40}.")
        self.players = players
        self.seats = range(players)
        self.seed = seed
        self.rng = Random(seed)
        self.options = self.settle(options)
        self.steps: list[Step] = []
        self._public_log: list[Event] = []
        self._own_logs: list[list[Event]] = []  # each seat's, once there has been a secret
        self.set_up()

    @classmethod
    def check_players(cls, players: object) -> None:
        if type(_whole(players)) is not int or players not in cls.seating:
            least, most = cls.seating[0], cls.seating[-1]
            raise Refused(
                "{game} is for {least} to {most} players, not {players}.",
                game=cls.name,
                least=least,
                most=most,
                players=repr(players)[:40],
            )

    # What a game provides

    @abstractmethod
    def set_up(self) -> None:
        """Shuffle and deal, with `shuffled(cards, self.rng)`."""

    @abstractmethod
    def to_move(self) -> tuple[Seat, ...]:
        """The seats that may move now; empty once the game is over."""

    @abstractmethod
    def moves_for(self, seat: Seat) -> list[Move]:
        """The legal moves of a seat that is to move."""

    @abstractmethod
    def apply(self, seat: Seat, move: Move) -> None:
        """Carry out a well-formed move by a seat that is to move, or raise before changing anything."""

    @abstractmethod
    def show(self, seat: Seat | None) -> ViewT:
        """List what a seat, or a spectator, may know. Nothing in it may be shared with mutable state."""

    @abstractmethod
    def winners(self) -> tuple[Seat, ...]:
        """The winning seats; empty until the game is over."""

    def default_move(self, seat: Seat) -> Move:
        """What the dealer plays for a seat that does not answer: the first legal move."""
        return self.moves_for(seat)[0]

    def time_up(self) -> None:
        """Obey the dealer's `TimeUp`."""
        raise IllegalMove("This game has no time limit.")

    def has_time_limit(self) -> bool:
        """Whether these rules say what happens when time is up."""
        return type(self).time_up is not Game.time_up

    def settle(self, options: Mapping[str, object]) -> OptionsT:
        """Check the options. Games extend this to fill in whatever a record must carry."""
        known = self.options_type.__struct_fields__
        for option in options:
            if option not in known:
                raise ValueError(
                    f"{self.name} has no option {option!r:.40}. It has: {', '.join(known) or 'none'}."
                )
        given = {
            name: int(v) if isinstance(v, float) and v.is_integer() else v for name, v in options.items()
        }
        try:
            return msgspec.convert(msgspec.to_builtins(given, enc_hook=_plain), self.options_type)
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            option = str(error).rpartition("`$.")[2].removesuffix("`")
            choices = ", ".join(choices_of(get_type_hints(self.options_type).get(option)))
            hint = f". The choices are: {choices}." if choices else ""
            raise ValueError(f"Bad option for {self.name}: {error}{hint}") from None

    @classmethod
    def upgrade(cls, options: dict[str, Any]) -> dict[str, Any]:
        """A record's options, completed from `earlier`. Games extend this where one depends on another."""
        return {**cls.earlier, **options}

    # What every game gets

    def legal_moves(self, seat: Seat) -> list[Move]:
        """Moves that `play` accepts from this seat now."""
        return self.moves_for(seat) if seat in self.to_move() else []

    def play(self, seat: Seat | None, move: object, at: int = 0) -> None:
        """Make a move, given as a `Move` or its JSON data. A refusal raises `IllegalMove`.

        Whatever the rules raise, and however far they had got, the game is as it was before the move.
        """
        checked: Any = move if type(move) in self._fieldless else self.read_move(move)
        waiting = self.to_move()
        if type(seat) is not int:
            seat = _whole(seat)
        if type(seat) is not int or seat not in waiting or type(checked) is TimeUp:
            _check_time_call(seat, checked, waiting)
        try:
            if seat is None:
                self.time_up()
            else:
                self.apply(seat, checked)
        except Exception as error:
            if not (self._refuses_cleanly and isinstance(error, IllegalMove)):
                self.put_back(len(self.steps))
            raise
        self.steps.append(Step(seat, checked, at))

    def put_back(self, moves: int) -> None:
        """Become the game that the first so many moves give, by playing them again.

        Rules that take chance from elsewhere than `self.rng` would give another game, so it stays as it is.
        """
        record, present = self.record(), vars(self).copy()
        with suppress(Exception):
            if self._play_again(record, moves) == self._play_again(record, moves):
                return
        vars(self).clear()
        vars(self).update(present)

    def _play_again(self, record: Record, moves: int) -> object:
        """Start afresh in this very object, which hosts hold on to. Gives all that can then be seen."""
        vars(self).clear()
        type(self).__init__(self, record.players, record.seed, **msgspec.to_builtins(record.options))
        for step in record.moves[:moves]:
            if step.seat is None:
                self.time_up()
            else:
                self.apply(step.seat, step.move)
            self.steps.append(step)
        return plain([(self.show(seat), self.log(seat)) for seat in self.seats])

    def read_move(self, move: object) -> Move:
        """A move of this game with every field checked, whether or not it is legal now."""
        try:
            return self._decoder.decode(move if type(move) is str or type(move) is bytes else _encode(move))
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            raise IllegalMove(
                "That is not a move in this game: {problem}", problem=str(error)[:200]
            ) from None

    def view(self, seat: Seat | None = None) -> ViewT:
        """All that this seat may know, and no more. Seat None is a spectator."""
        if type(seat) is int and 0 <= seat < self.players:
            return self.show(seat)
        seat = _whole(seat)
        if seat is not None and (type(seat) is not int or seat not in self.seats):
            raise ValueError(f"There is no seat {seat!r:.40}: the seats are 0 to {self.players - 1}.")
        return self.show(seat)

    def record(self) -> Record:
        """The game so far, as data that `replay` turns into the same game."""
        options = self.options
        try:
            hash(options)
        except TypeError:  # they hold a dict or a list, which the record must not share with the game
            options = msgspec.convert(msgspec.to_builtins(options), self.options_type)
        return Record(FORMAT, self.name, self.players, self.seed, options, tuple(self.steps))

    def tell(
        self, kind: str, seat: Seat | None, words: str, /, only: Sequence[Seat] | None = None, **facts: Any
    ) -> None:
        """Log an event, for everyone or `only` for some seats.

        `words` is the game's own template (see `words.fill`) over `{who}` and the facts; `{whom}` names the
        seat in the fact `target`. Text from users belongs in the facts. Facts must be immutable.
        """
        event = Event(len(self.steps), kind, seat, words, facts)
        if only is None:
            self._public_log.append(event)
            for log in self._own_logs:
                log.append(event)
        else:
            self._own_logs = self._own_logs or [self._public_log.copy() for _ in self.seats]
            for witness in set(only):
                self._own_logs[witness].append(event)

    def log(self, seat: Seat | None, last: int = 0) -> tuple[Event, ...]:
        """The events that this seat has witnessed: all of them, or only the `last` so many."""
        log = self._public_log if seat is None or not self._own_logs else self._own_logs[seat]
        return tuple(log[-last:] if last else log)

    def __repr__(self) -> str:
        state = f"to move: {self.to_move()}" if self.to_move() else f"won by {self.winners()}"
        return f"<{self.name} for {self.players}, {len(self.steps)} moves, {state}>"

    def sketch(self, view: ViewT) -> list[rich_display.Html]:
        """A spectator's view, for the end of a notebook's cell: by default, its short fields."""
        data = plain(view._asdict() if hasattr(view, "_asdict") else view)
        fields = data.items() if isinstance(data, dict) else [("view", data)]
        texts = {name: str(value) for name, value in fields if name != "log" and value not in (None, [], {})}
        short = [(name, text) for name, text in texts.items() if len(text) <= SHORT]
        return [rich_display.table(("In view", "Now"), short)]

    def _repr_html_(self) -> str:
        waiting, winners = self.to_move(), self.winners()
        words = "{game}, after {n:,} {n:move|moves}. "
        words += (
            "To move: {seats:names}." if waiting else "Won by {seats:names}." if winners else "It is over."
        )
        headline = fill(
            words, {"game": self.name.capitalize(), "n": len(self.steps), "seats": waiting or winners}
        )
        latest = "\n".join(event.text for event in self.log(None, 5))
        return rich_display.report(headline, [latest] if latest else [], *self.sketch(self.view(None)))


AnyGame: TypeAlias = Game[Any, Any]
