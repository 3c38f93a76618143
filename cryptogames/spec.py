"""What a game tells its hosts: a table on one's own screen, a classroom and the printer."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from cryptogames.base.words import Refused, say
from cryptogames.engine import AnyGame, Bot, Move, Seat


class Pace(Struct, frozen=True):
    """What the clocks do at this point of a game. All times are seconds."""

    moment: Hashable  # when this changes, `hold`, `limit` and the bots' thinking start afresh
    hold: float = 0  # nobody may move until this has passed
    limit: float | None = None  # this long after the hold, the dealer plays each waiting seat's default
    fixed: bool = False  # defaults are kept back until the limit, so that passing gives nothing away
    lockout: float = 0  # the seat that has just moved must wait this long
    beaten_by: Seat | None = None  # whoever moves during the hold is told that this seat was faster
    race: bool = False  # nobody has to move, so no move is ever made for anyone


class Progress(NamedTuple):
    """How far a table has got, for the teacher's dashboard. It must not tell what comes."""

    share: float
    words: str
    rounds: int = 0  # completed; one market is held by this


class Seated(NamedTuple):
    """A student's time in one seat of a game that has ended, or was stopped."""

    student: int
    game: Any  # as it stood when someone else next moved for the seat, or else at the end
    seat: Seat
    table: Any  # the same game at the end
    since: int  # the place in `game.steps` from which the seat was theirs
    own: frozenset[int]  # the places of the moves that they made themselves
    inherited: bool  # someone else had chosen for the seat before, so its position is not their doing


class Watched(NamedTuple):
    """A table of a class in play, for the class's screen. Whoever reads its game must keep its secrets."""

    number: int
    game: Any
    students: frozenset[Seat]
    awaited: bool  # the class is not leaving it behind, so nothing may spoil it; at the very end, all are


class Field(Struct, frozen=True, omit_defaults=True):
    """One question of the new-game form."""

    name: str
    label: str
    kind: Literal["choice", "text", "date", "file"]
    default: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # (value, label)
    hint: str = ""
    when: Mapping[str, tuple[str, ...]] = {}  # shown only while other answers have one of these values


class Upload(Struct, frozen=True):
    """The answer to a `file` field."""

    name: str
    data: bytes


class Note(Struct, frozen=True):
    """A sentence that is kept in English, and filled in for each reader."""

    words: str
    facts: dict[str, str]


class Setting(Struct, frozen=True):
    """A filled-in form, as the options for `new_game` and the dealer."""

    options: dict[str, Any]
    timed: bool = True
    minutes: float | None = None
    notes: tuple[str | Note, ...] = ()  # what a teacher should know before dealing, the weightiest first


Answers: TypeAlias = Mapping[str, str]
Uploads: TypeAlias = Mapping[str, Upload]


Figures: TypeAlias = Mapping[str, float | str | None]


@dataclass(frozen=True)
class Spec:
    """All that a host knows about a game. `register` takes any of these fields.

    `pace`, `think`, `progress` and `prices` are handed the spectator's view, so that no wait and no
    dashboard can depend on a hidden card.
    """

    game: type[AnyGame]
    title: str
    bots: Mapping[str, Bot]  # a docstring's first line describes its bot to players
    opponents: tuple[str, ...] = ()  # the bots of a default table
    about: str = ""
    renderer: str | Path | None = None  # below widgets/, or a file of its own; None: the general one
    props: Callable[[Any], object] = lambda view: None  # from a seat's view, what only its renderer needs

    # Modules, by name, which are loaded only when asked for
    debrief: str | None = None  # with any of `debrief`, `table_debrief`, `figures`, `tally`, `class_debrief`
    paper: str | None = None  # with `draw` and `ASKS`

    # A new game
    form: Callable[[], Sequence[Field]] = tuple
    setting: Callable[[Answers, Uploads, int], Setting] = lambda *_: Setting({})  # the int counts players
    load: Callable[[dict[str, Any]], dict[str, Any]] = dict  # reads files that options name; never a record's
    at_table: Callable[[dict[str, Any], int], dict[str, Any]] = lambda options, players: options
    profile: Callable[[Any], Any] = lambda deck: None  # what a deck is like to play, for `deck_chart`
    untimed: Mapping[str, Any] = field(default_factory=dict)  # options that an untimed table adds
    sequel: Callable[[Any], dict[str, Any]] | None = None  # from a game, options for its players' next one
    twists: Mapping[str, Callable[[Any], dict[str, Any]]] = field(default_factory=dict)  # as an ending offers

    # Time and secrets
    pace: Callable[[Any, bool], Pace] | None = None  # (view, timed); None: no clock
    think: Callable[[str, Any, Random], float] = lambda bot, view, rng: 0.9  # seconds
    wait_for_start: bool = False  # clocks run from the first moment, so a table opens paused
    ahead: tuple[type[Move], ...] = ()  # moves that may be sent early, to be played as soon as they are legal
    secret: bool | None = False  # people who share a screen take turns to look; None: once their views differ
    face_down: Callable[[Any], Any] | None = None  # a view as it is sent while paused, and during a `hold`
    miss: Callable[[Any, Seat], Move] | None = None  # changes nothing, where the default move is a guess

    # In a class
    order: int = 100  # in the teacher's list
    lesson: str | None = None  # whose questions the teacher is offered first
    size: int = 4  # the seats at a table, unless the teacher says otherwise
    class_answers: Answers = field(default_factory=dict)  # to the form, where a class needs other defaults
    one_market: bool = False  # it can be played alone, on a shuffle that no move changes
    one_more: Callable[[Any], dict[str, Any]] | None = (
        None  # options that add a seat, and change no past move
    )
    contest: bool = True  # its winners have beaten someone
    plays_out: bool = False  # when stopped early, defaults finish it fairly
    spoiler: str | None = None  # a field of the view, None until the end, that other tables must not hear of
    progress: Callable[[Any], Progress] = lambda view: Progress(0, say("Playing"))
    prices: Callable[[Any], Mapping[str, Sequence[int]]] | None = None  # by coin, after each round
    projected: Callable[[Sequence[Watched]], Struct] | None = None  # a `Scene`; some table is `awaited`
    talk: Sequence[str] = ()  # questions for the class
    own_result: Mapping[str, str] = field(default_factory=dict)  # by column: a sentence for its student

    # In a league
    benchmarks: tuple[str, ...] = ()  # the bots that join the students'; by default the usual ones
    in_league: Callable[[dict[str, Any]], dict[str, Any]] = dict  # adds the options that a league needs

    # In a demonstration
    rehearsal: Callable[[Any], Iterator[Any]] | None = None  # a game like this, as seat 0 plays a turn of it

    @property
    def script(self) -> str | Path:
        """The renderer's module, for `bundle`."""
        return self.renderer or "generic/index.js"

    @property
    def usual_bots(self) -> tuple[str, ...]:
        """Those that fill empty seats, in order."""
        return self.opponents or tuple(self.bots)

    def pace_at(self, game: AnyGame, public: object, timed: bool) -> Pace:
        return self.pace(public, timed) if self.pace else Pace(len(game.steps))

    def end_screen(
        self, game: AnyGame, seat: Seat | None, bots: Sequence[str | None] | None = None
    ) -> object:
        """Plain data for one seat's end screen, or None if the game needs nothing beyond its last view.

        `bots` names the bot in each seat, with None for a person.
        """
        return self._ask_debrief("table_debrief", game, bots) or self._ask_debrief("debrief", game, seat)

    def sit_out(self, game: AnyGame, seat: Seat) -> Move:
        """The move that is made for someone who is away or silent."""
        return self.miss(game, seat) if self.miss else game.default_move(seat)

    @property
    def tallied(self) -> bool:
        """Whether a result is counted move by move, in any seat, rather than read from a seat's position."""
        return self.debrief is not None and hasattr(import_module(self.debrief), "tally")

    def figures(self, seats: Sequence[Seated]) -> Figures:
        """A student's columns in a class's results, from all their seats. The last is their main one."""
        if self.tallied:
            return self._ask_debrief("tally", seats) or {}
        found = self._ask_debrief("figures", seats[-1].game, seats[-1].seat) or {}
        return dict.fromkeys(found) if seats[-1].inherited else found

    def class_debrief(self, seated: Sequence[Seated]) -> Sequence[Struct]:
        """Panels from `debriefs.panels`. A class asks in another process, so this may be slow."""
        return self._ask_debrief("class_debrief", seated) or []

    def _ask_debrief(self, name: str, *arguments: object) -> Any:
        function = getattr(import_module(self.debrief), name, None) if self.debrief else None
        return function(*arguments) if function else None

    def table_options(self, options: dict[str, Any], players: int, timed: bool) -> dict[str, Any]:
        """The options for `new_game`, with those that a live table adds."""
        return self.at_table(options if timed else {**self.untimed, **options}, players)

    def read_form(self, answers: Answers, uploads: Uploads, players: int) -> Setting:
        """Check the answers to the form, and take the default for any that is missing."""
        checked = {}
        for question in self.form():
            answer = checked[question.name] = answers.get(question.name, question.default)
            if question.kind == "choice" and answer not in dict(question.choices):
                raise Refused(
                    "{question:phrase}: {answer} is not one of the choices.",
                    question=question.label,
                    answer=repr(answer)[:40],
                )
        setting = self.setting(checked, uploads, players)
        options = self.table_options(setting.options, players, setting.timed)
        return Setting(options, setting.timed, setting.minutes, setting.notes)
