"""One table of a class: a dealer, the students at it, and what happens when they don't answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any, NamedTuple, Protocol

import msgspec

from cryptogames.base import language
from cryptogames.base.words import who
from cryptogames.catalog import new_game, spec_for
from cryptogames.classroom import names
from cryptogames.classroom.limits import COVERED_AFTER, DEFAULT_AFTER, MISSES_BEFORE_COVER, STUCK_AFTER
from cryptogames.classroom.storage.rows import Mover, MoveRow, Pending, Plan, Student
from cryptogames.classroom.storage.store import Store
from cryptogames.engine import AnyGame, Bot, IllegalMove, Move, Seat, Step, TimeUp
from cryptogames.spec import Progress
from cryptogames.tables.dealer import Dealer, Loop, Player

HELD = "held"
SMALL_TABLE = 8  # at a larger one, news of other people's moves is gathered up
GATHER_PER_SEAT = 0.005
MOST_PLAYED_OUT = 20_000


class Watcher(Protocol):
    """A connected browser."""

    def refresh(self, within: float = 0) -> None: ...

    def dismiss(self, reason: str, text: str) -> None: ...


@dataclass(eq=False)
class Member:
    """A student, and what the room knows about them just now."""

    student: Student
    left_at: float
    connection: Watcher | None = None
    table: ClassTable | None = None
    seat: Seat = 0
    serial: int = 0  # of the last move heard from them
    misses: int = 0
    acted: int = 0  # the serial of the last act heard from them, in a lesson
    homework: int | None = None  # the teaching that they are at, apart from the class

    def refresh(self, within: float = 0) -> None:
        if self.connection:
            self.connection.refresh(within)

    @property
    def covered(self) -> bool:
        """Whether a stand-in is sitting out for them."""
        return self.table is not None and self.seat in self.table.dealer.stand_ins

    @property
    def attentive(self) -> bool:
        return self.connection is not None and not self.covered

    def expected(self, now: float) -> bool:
        """Whether they are worth waiting for: here, or gone no longer than a refresh takes."""
        return not self.covered and (self.connection is not None or now - self.left_at < DEFAULT_AFTER)


class Chosen(NamedTuple):
    """A student's move that is not yet in the record."""

    seat: Seat
    move: Move
    serial: int

    def is_move(self, seat: Seat | None, move: Move) -> bool:
        return (self.seat, self.move) == (seat, move)


class ClassTable:
    """Writes each move to the store as it is made, and then calls `moved`."""

    def __init__(
        self,
        code: str,
        key: int,
        number: int,
        game: AnyGame,
        plan: Plan,
        store: Store,
        loop: Loop,
        moved: Callable[[ClassTable], None],
    ) -> None:
        self._code, self.key, self.number, self.game = code, key, number, game
        self._store, self._loop, self._moved = store, loop, moved
        self.members: list[Member | None] = [None] * game.players
        self.debriefs: dict[tuple[Seat, str], msgspec.Raw | None] = {}
        self.held = False
        self.waiting_since = loop.time()
        self._chosen: list[Chosen] = []
        self._stored: list[Chosen] = []  # the same, as the store has them
        self._face_down = False
        self._steps = len(game.steps)
        self._progress: dict[str, Progress] = {}  # by language
        self.dealer = Dealer(
            game,
            [Player(who(seat)) for seat in game.seats],
            loop,
            timed=plan.timed,
            minutes=plan.minutes,
            patience=plan.patience,
            on_move=self._keep,
            on_change=self._changed,
        )

    @property
    def over(self) -> bool:
        return not self.game.to_move()

    @property
    def progress(self) -> Progress:
        spoken = language.current()
        if spoken not in self._progress:
            self._progress[spoken] = spec_for(self.game.name).progress(self.game.view(None))
        return self._progress[spoken]

    @property
    def students(self) -> list[Member]:
        return [member for member in self.members if member]

    @property
    def deserted(self) -> bool:
        """Whether nobody is left who could bring the game nearer to its end."""
        stalled = self.dealer.spec.miss is not None and all(
            member and member.covered for member in self.members
        )
        return stalled or not self.students

    def refresh(self) -> None:
        within = 0 if self.game.players <= SMALL_TABLE else self.game.players * GATHER_PER_SEAT
        for member in self.students:
            member.refresh(within)

    # Seats

    def sit(self, seating: dict[Seat, Member | None]) -> None:
        """Give these seats to students, or with None to bots."""
        for seat, member in seating.items():
            if leaving := self.members[seat]:
                leaving.table = None
            self.members[seat] = member
            if member:
                member.table, member.seat, member.misses = self, seat, 0
        self.rename()
        self.dealer.forget(seating)  # which also starts or stops those seats' bots

    def widen(self, member: Member, options: dict[str, Any]) -> None:
        """Add a seat for a latecomer, with these changes to the game's options."""
        before = self.game
        options = msgspec.to_builtins(before.options) | options
        self.game = new_game(before.name, before.players + 1, before.seed, **options)
        self._store.redeal(self.key, self.game.record())
        for step in before.steps:
            self.game.play(step.seat, step.move, step.at)
        self.dealer.widen(self.game)
        self.members.append(None)
        self.sit({before.players: member})
        self.keep_seats()

    def keep_seats(self) -> None:
        self._store.seat(self.key, [member.student.id if member else None for member in self.members])

    def rename(self) -> None:
        nicknames = [member.student.name if member else None for member in self.members]
        self.dealer.players = names.players(self.dealer.spec, nicknames)
        self.dealer.unhurried = {member.seat for member in self.students if member.student.more_time}
        self.refresh()

    # Moves

    def play(self, member: Member, move: object) -> None:
        """A student's own move. A refusal raises `IllegalMove`."""
        self.welcome_back(member)
        if self.held:
            raise IllegalMove("Wait here for the rest of the class.")
        checked = self.game.read_move(move)
        before = self._chosen
        others = [chosen for chosen in before if not chosen.is_move(member.seat, checked)]
        self._chosen = [*others, Chosen(member.seat, checked, member.serial)]
        try:
            self.dealer.play(member.seat, checked)
        except IllegalMove:
            self._chosen = before
            raise

    def restore(self, pending: Pending) -> None:
        for seat, text, serial in pending.moves:
            if member := self.members[seat]:
                move = self.game.read_move(text)
                self._chosen.append(Chosen(seat, move, serial))
                self.dealer.keep(seat, move)
                member.serial = max(member.serial, serial)
        self._stored = self._chosen.copy()

    def _keep_pending(self) -> None:
        if self._chosen:
            kept = self.dealer.kept()
            self._chosen = [chosen for chosen in self._chosen if (chosen.seat, chosen.move) in kept]
        if self._chosen != self._stored:
            self._stored = self._chosen.copy()
            moves = [
                (seat, msgspec.json.encode(move).decode(), serial) for seat, move, serial in self._chosen
            ]
            (self._store.put if moves else self._store.drop)(self._code, Pending(self.key, moves))

    def _keep(self, step: Step, closing: bool = False) -> None:
        member = None if step.seat is None else self.members[step.seat]
        mover: Mover = "default"
        serial = None
        if step.seat is None:
            mover = "dealer"
        elif own := [chosen for chosen in self._chosen if chosen.is_move(step.seat, step.move)]:
            mover, serial = "student", own[-1].serial
            self._chosen = [chosen for chosen in self._chosen if chosen not in own]
        elif member is None and not closing:
            mover = "bot"
        elif member and self.dealer.pace.limit is None:  # against a game's own clock, silence is a choice
            member.misses += 1
        move = msgspec.json.encode(step.move).decode()
        row = MoveRow(step.seat, move, step.at, mover, member.student.id if member else None, serial)
        self._store.add_move(self.key, len(self.game.steps), row)
        self._progress = {}

    def _changed(self) -> None:
        """Only a recorded move is news: word of a kept pass or an armed card would give a hand away."""
        self._keep_pending()
        if self._face_down != self.dealer.face_down:
            self._face_down = not self._face_down
            self.refresh()
        if self._steps != len(self.game.steps):
            self._steps = len(self.game.steps)
            self.waiting_since = self._loop.time()
            self.refresh()
            self._moved(self)

    def hold(self, held: bool) -> None:
        if held != self.held:
            self.held, self.waiting_since = held, self._loop.time()
            (self.dealer.stop if held else self.dealer.start)(HELD)
            self.refresh()

    # Absence

    def attend(self) -> None:
        """Called every second of play: defaults, and then a stand-in, for those who have gone quiet."""
        now = self._loop.time()
        for member in self.students:
            gone = member.connection is None and now - member.left_at >= COVERED_AFTER
            if (gone or member.misses >= MISSES_BEFORE_COVER) and not member.covered:
                self.dealer.stand_in(member.seat, True)
                member.refresh()
        waiting = self.game.to_move()
        overdue = not self.held and now - self.waiting_since >= DEFAULT_AFTER
        if overdue and all(self._is_absent(seat, now) for seat in waiting):
            self._play_defaults(waiting)

    def nudge(self) -> None:
        """The teacher will wait no longer for those who are stuck or away."""
        if not self.held:
            self._play_defaults(
                [
                    member.seat
                    for member in self.students
                    if member.connection is None or self.is_stuck(member)
                ]
            )

    def _play_defaults(self, seats: Sequence[Seat]) -> None:
        moment = self.dealer.pace.moment
        for seat in () if self.dealer.pace.race else seats:
            if self.dealer.pace.moment == moment and seat in self.game.to_move():
                with suppress(IllegalMove):  # a countdown is running
                    self.dealer.play(seat, self.dealer.spec.sit_out(self.game, seat))

    def _is_absent(self, seat: Seat, now: float) -> bool:
        member = self.members[seat]
        return member is not None and not member.covered and not member.expected(now)

    def welcome_back(self, member: Member) -> None:
        member.misses = 0
        if member.covered:
            self.dealer.stand_in(member.seat, False)

    def is_stuck(self, member: Member) -> bool:
        waited = self._loop.time() - self.waiting_since
        live = not self.held and not self.dealer.paused
        return (
            live
            and waited >= STUCK_AFTER
            and not member.student.more_time
            and member.seat in self.game.to_move()
        )

    # The end

    def play_out(self, rounds: float = inf) -> None:
        """With the dealer closed, play everyone's default to the end of the game, or of so many rounds."""
        for _ in range(MOST_PLAYED_OUT):
            if self.over or self.progress.rounds >= rounds:
                return
            seat = self.game.to_move()[0]
            self._close_with(seat, self.game.default_move(seat))

    def play_out_as(self, bots: Mapping[Seat, Bot], rng: Random) -> None:
        """With the dealer closed, finish the game. These bots move as their seats' students."""
        for _ in range(MOST_PLAYED_OUT):
            if self.over:
                return
            seat = rng.choice(self.game.to_move())
            if seat in bots:
                move = bots[seat](self.game.view(seat), self.game.moves_for(seat), rng)
                self._chosen = [Chosen(seat, move, 0)]
            else:
                move = self.game.default_move(seat)
            self._close_with(seat, move)

    def call_time(self) -> None:
        if not self.over and all(step.seat is not None for step in self.game.steps):
            with suppress(IllegalMove):  # these options allow no time limit
                self._close_with(None, TimeUp())

    def _close_with(self, seat: Seat | None, move: object) -> None:
        self.game.play(seat, move, round(self.dealer.now() * 1000))
        self._keep(self.game.steps[-1], closing=True)
