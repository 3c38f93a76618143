"""A room's students and its games. Every change is stored as it is made."""

import logging
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from cryptogames.base.words import Refused, phrase
from cryptogames.catalog import MissingGame, spec_for
from cryptogames.classroom.limits import DEFAULT_AFTER, MOST_GAMES
from cryptogames.classroom.play.clock import Clock
from cryptogames.classroom.play.debriefing import Debriefs
from cryptogames.classroom.play.play import Play, seating, with_sequel
from cryptogames.classroom.play.table import Member, Watcher
from cryptogames.classroom.storage.rows import Plan, PlayRow, RoomRow, Row, Student
from cryptogames.classroom.storage.store import Store
from cryptogames.classroom.worker import Worker
from cryptogames.tables.dealer import Loop, Timer

log = logging.getLogger(__name__)

TICK = 1.0
DASHBOARD_GATHERS = 0.3  # seconds' worth of changes at a time
NOT_KEPT = phrase("That could not be saved, so the room has gone back to its last saved move and is paused.")
NOT_ADMITTED = phrase("The room could not save your name. Tell your teacher, and then join again.")
SLEPT = Refused("The computer was asleep or stood still, so the game is paused where it was.")


class Refusal(ValueError):
    """A fault that has been logged and put right, in words for whoever met it."""


class GameRoom:
    """Act on it only inside `safely`. It is also the loop that its dealers run on."""

    row: RoomRow
    play: Play | None = None

    def __init__(self, code: str, store: Store, loop: Loop, worker: Worker) -> None:
        self.code, self.store, self._loop, self.worker = code, store, loop, worker
        self.members: dict[int, Member] = {}
        self.apart: dict[int, Member] = {}  # those who are at their homework; in `members` they are away
        self.teachers: set[Watcher] = set()
        self.problem: Refused | None = None
        self.edition = 0  # rises whenever what is summed up for the screens may have changed
        self._clock = Clock(loop)
        self._ticker: Timer | None = None
        self._load()

    def _load(self) -> None:
        """Be as the store says, paused. Whoever is connected stays connected, if it knows them."""
        self.close()
        self._clock.watch(False)
        self.forget_debriefs()
        self.row, self.plays = self.store.rows(self.code, RoomRow)[0], self.store.rows(self.code, PlayRow)
        self.check_games([self.row.plan.game, *(play.plan.game for play in self.plays.values())])
        self.students = self.store.rows(self.code, Student)  # the removed too
        self._give_codes()
        before = self.members
        self.members = {
            number: Member(student, self.time())
            for number, student in self.students.items()
            if not student.removed
        }
        for number, member in before.items():
            if number in self.members:
                self.members[number].connection = member.connection
            elif member.connection:
                member.connection.dismiss("refused", NOT_ADMITTED)
        while self.apart:
            if connection := self.apart.popitem()[1].connection:
                connection.dismiss("busy", NOT_KEPT)  # it comes back by itself
        on_tables = self.plays.get(self.row.play or 0)
        self.play = self._new_play(on_tables) if on_tables else None
        try:
            if self.play:
                self.play.restore(self.members)
        except ValueError as error:
            self.problem = Refused("The game that was in play cannot be resumed. {cause}", cause=str(error))
            self._clear_tables()

    def _give_codes(self) -> None:
        """To the students of a room from before there were any."""
        if without := [student for student in self.students.values() if not student.code]:
            for student in without:
                student.renew_code()
            self.store.sync()
            self.store.put(self.code, *without)

    def check_games(self, games: Iterable[str]) -> None:
        for game in games:
            try:
                spec_for(game)
            except MissingGame:
                raise MissingGame(
                    f"Room {self.code} needs the game {game!r}, which this server does not have. Nothing "
                    "is lost: start it with the --games folder, or the package, that holds that game."
                ) from None

    def forget_debriefs(self) -> None:
        self.edition += 1
        self.debriefs = Debriefs(self.code, self.store, self.worker, lambda: self.students, self.refresh_all)

    def close(self) -> None:
        self._stop_play()

    def _stop_play(self) -> None:
        if self.play:
            self.play.close()
        if self._ticker:
            self._ticker.cancel()

    # Time, faults and news

    def time(self) -> float:
        return self._clock.time()

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer:
        def run() -> None:
            with suppress(Refusal), self.safely(refusals=()) as slept:
                if not slept:
                    callback()

        return self._loop.call_later(delay, run)

    @contextmanager
    def safely(self, refusals: tuple[type[Exception], ...] = (ValueError,)) -> Iterator[bool]:
        """One transaction. After a fault, such as a full disk, nobody is shown what was not stored.

        If the computer has slept since the last one, the game is paused first, and this gives True.
        """
        refused = None
        try:
            with self.store.transaction(self._go_back):
                if slept := self._clock.slept:
                    self.pause(True)
                    self.problem = SLEPT
                self._clock.watch(False)
                try:
                    yield slept
                except refusals as error:
                    refused = error
                if self.running and self.play and not self.play.live:
                    self.end()
        except Exception as error:
            log.exception("Room %s met a fault", self.code)
            self._go_back(error)
            raise Refusal(NOT_KEPT) from None
        finally:
            self._clock.watch(self.running)
            self._loop.call_later(0, self.store.sync)
        if refused:
            raise refused

    def _go_back(self, error: Exception) -> None:
        self.problem = Refused("{what:phrase} The cause: {cause}", what=NOT_KEPT, cause=str(error))
        self._load()
        self.refresh_all()

    def refresh_teachers(self) -> None:
        for teacher in self.teachers:
            teacher.refresh(DASHBOARD_GATHERS)

    def refresh_all(self) -> None:
        self.edition += 1
        self.refresh_teachers()
        for member in (*self.members.values(), *self.apart.values()):
            member.refresh()

    def keep(self, *rows: Row) -> None:
        self.edition += 1
        self.store.put(self.code, self.row, *rows)
        self.refresh_teachers()

    def member(self, number: int) -> Member:
        if number not in self.members:
            raise Refused("That student is no longer in the room.")
        return self.members[number]

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members.values() if member.connection]

    @property
    def expected(self) -> list[Member]:
        """Those to deal a single game to. A class list has absent students on any day."""
        return self.present if self.row.layout else [*self.members.values()]

    @property
    def connections(self) -> list[Watcher]:
        everyone = (*self.members.values(), *self.apart.values())
        return [member.connection for member in everyone if member.connection]

    def attending(self, student: int) -> Member:
        """The student as they are on their own screen: at their homework, or else in the class."""
        return self.apart.get(student) or self.member(student)

    # Games

    @property
    def unfinished(self) -> Play | None:
        """The class's game, until it ends."""
        return self.play if self.play and not self.play.row.ended else None

    @property
    def running(self) -> bool:
        return self.unfinished is not None and not self.unfinished.paused

    def game_on(self) -> Play:
        if self.unfinished is None:
            raise Refused("No game is being played.")
        return self.unfinished

    def _new_play(self, row: PlayRow) -> Play:
        return Play(self.code, row, self.store, self, self.refresh_teachers)

    def put_game_away(self) -> None:
        if self.unfinished:
            self.end()
        self._clear_tables()

    def set_out(self, number: int) -> None:
        """Put a game that has ended back on the tables, for its end screens."""
        if self.row.play != number:
            self._clear_tables()
            self.row.play, self.play = number, self._new_play(self.plays[number])
            self.play.restore(self.members)

    def _clear_tables(self) -> None:
        self._stop_play()
        self.play = self.row.play = None
        for member in self.members.values():
            member.table = None

    def _check_between_games(self) -> None:
        if self.unfinished:
            raise Refused("End this game first.")

    def choose(self, plan: Plan) -> None:
        """Go back to the lobby, with this as the next game."""
        self._check_between_games()
        self._clear_tables()
        self.row.plan = plan
        self.keep()
        self.refresh_all()

    def add_play(self, plan: Plan, own_pace: bool = False) -> PlayRow:
        if len(self.plays) >= MOST_GAMES:
            raise Refused("A room keeps at most {n:,} games. Open a new room.", n=MOST_GAMES)
        seed = secrets.randbits(53) if plan.market and plan.seed is None else plan.seed
        row = PlayRow(max(self.plays, default=0) + 1, plan, seed, plan.hold, own_pace, own_pace)
        self.plays[row.id] = row
        self.keep(row)
        return row

    def last_play(self, game: str) -> PlayRow | None:
        """The latest that the class has played together to its end."""
        ended = (row for row in reversed(self.plays.values()) if row.ended and not row.own_pace)
        return next((row for row in ended if row.plan.game == game), None)

    def start(self, members: Sequence[Member], follows: PlayRow | None) -> Play:
        """Deal the chosen game to these students."""
        self._check_between_games()
        if not members:
            raise Refused("Nobody has joined yet.")
        earlier = self.store.tables(self.code, follows.id) if follows else []
        plan = with_sequel(self.row.plan, earlier, {member.student.id for member in members})
        row = self.add_play(plan)
        self._clear_tables()
        self.row.play, self.play = row.id, self._new_play(row)
        self.problem = None
        for number, group in seating(plan, members).items():
            self.play.deal(number, group)
        self.pause(spec_for(plan.game).wait_for_start)  # a game against the clock is looked at first
        return self.play

    def pause(self, paused: bool) -> None:
        self.game_on().pause(paused)
        if self._ticker:
            self._ticker.cancel()
        if not paused:
            self.problem = None
            self._ticker = self.call_later(TICK, self._tick)
        self.keep()
        self.refresh_all()

    def _tick(self) -> None:
        if not self.running:
            return
        everyone_gone = all(
            member.connection is None and self.time() - member.left_at >= DEFAULT_AFTER
            for member in self.members.values()
        )
        if everyone_gone and not self.teachers:  # the network is down, or the class has left
            self.pause(True)
            return
        self._ticker = self.call_later(TICK, self._tick)
        self.game_on().attend()
        self.refresh_teachers()

    def end(self) -> None:
        self.game_on().end()
        self.problem = None
        self.refresh_all()
