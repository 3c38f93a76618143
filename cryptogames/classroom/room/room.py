"""A room: what is on its screens, a lesson or a game. Every change is stored as it is made."""

import logging
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from cryptogames.base.words import Refused, phrase
from cryptogames.catalog import MissingGame, spec_for
from cryptogames.classroom.lesson.drawings import Drawings
from cryptogames.classroom.lesson.lesson import Lesson
from cryptogames.classroom.limits import DEFAULT_AFTER, MOST_GAMES, MOST_LESSONS, MOST_QUESTIONS
from cryptogames.classroom.play.play import Play, seating, with_sequel
from cryptogames.classroom.play.table import Member, Watcher
from cryptogames.classroom.results.debriefing import Debriefs
from cryptogames.classroom.room.clock import Clock
from cryptogames.classroom.storage.rows import (
    Archive,
    Head,
    Part,
    Plan,
    PlayNote,
    Poll,
    Question,
    Steps,
    Student,
    Teaching,
    Work,
)
from cryptogames.classroom.storage.store import Store
from cryptogames.classroom.worker import Worker
from cryptogames.course.steps import Game, Script
from cryptogames.tables.dealer import Loop, Timer

log = logging.getLogger(__name__)

TICK = 1.0
DASHBOARD_GATHERS = 0.3  # seconds' worth of changes at a time
NOT_KEPT = phrase("That could not be saved, so the room has gone back to its last saved move and is paused.")
SLEPT = Refused("The computer was asleep or stood still, so the game is paused where it was.")


class Refusal(ValueError):
    """A fault that has been logged and put right, in words for whoever met it."""


class Room:
    """Act on it only inside `safely`. It is also the loop that its dealers run on."""

    head: Head
    play: Play | None = None
    lesson: Lesson | None = None

    def __init__(self, code: str, store: Store, loop: Loop, worker: Worker, drawings: Drawings) -> None:
        self.code, self.store, self._loop, self.worker, self.drawings = code, store, loop, worker, drawings
        self.prices_read = object()  # a new one, whenever the kept prices are to be read again
        self.members: dict[int, Member] = {}
        self.teachers: set[Watcher] = set()
        self.problem: Refused | None = None
        self._clock = Clock(loop)
        self._ticker: Timer | None = None
        self._load()

    def _load(self) -> None:
        """Be as the store says, paused. Whoever is connected stays connected."""
        self.close()
        self._clock.watch(False)
        self.forget_debriefs()
        parts, before = partial(self.store.parts, self.code), self.members
        self.head, self.notes = parts(Head)[0], parts(PlayNote)
        number = self.head.lesson
        self.lesson = Lesson(self, parts(Steps)[number].script, parts(Teaching)[number]) if number else None
        games = [step.game for step in self.lesson.steps if isinstance(step, Game)] if self.lesson else []
        for game in (self.head.plan.game, *(note.plan.game for note in self.notes.values()), *games):
            try:
                spec_for(game)
            except MissingGame:
                raise MissingGame(
                    f"Room {self.code} needs the game {game!r}, which this server "
                    "does not have. Nothing "
                    "is lost: start it with the --games folder, or the package, that holds that game."
                ) from None
        self.polls, self.work = parts(Poll), parts(Work)
        self.students = parts(Student)  # the removed too
        self.members = {it.id: Member(it, self.time()) for it in self.students.values() if not it.removed}
        for number in before.keys() & self.members.keys():
            self.members[number].connection = before[number].connection
        self.play = None if self.head.play is None else self._new_play(self.notes[self.head.play])
        try:
            if self.play:
                self.play.restore(self.members)
        except ValueError as error:
            self.problem = Refused("The game that was in play cannot be resumed. {cause}", cause=str(error))
            self._clear_tables()

    def forget_debriefs(self) -> None:
        self.debriefs = Debriefs(self.code, self.store, self.worker, lambda: self.students, self.refresh_all)

    def close(self) -> None:
        if self.play:
            self.play.close()
        if self.lesson:
            self.lesson.own.close()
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
        if self.lesson:
            self.lesson.note.paused = True
        self.refresh_all()

    def refresh_teachers(self) -> None:
        for teacher in self.teachers:
            teacher.refresh(DASHBOARD_GATHERS)

    def refresh_all(self) -> None:
        self.refresh_teachers()
        for member in self.members.values():
            member.refresh()

    def keep(self, *parts: Part) -> None:
        self.store.put(self.code, self.head, *parts)
        self.refresh_teachers()

    def member(self, number: int) -> Member:
        if number not in self.members:
            raise Refused("That student is no longer in the room.")
        return self.members[number]

    def call(self, name: str) -> None:
        self.head.name = name
        self.keep()

    # Games

    @property
    def running(self) -> bool:
        return self.play is not None and not self.play.paused and not self.play.note.ended

    def game_on(self) -> Play:
        if self.play is None or self.play.note.ended:
            raise Refused("No game is being played.")
        return self.play

    def _new_play(self, note: PlayNote) -> Play:
        return Play(self.code, note, self.store, self, self.refresh_teachers)

    def put_game_away(self) -> None:
        if self.play and not self.play.note.ended:
            self.end()
        self._clear_tables()

    def set_out(self, number: int) -> None:
        """Put a game that has ended back on the tables, for its end screens."""
        if self.head.play != number:
            self._clear_tables()
            self.head.play, self.play = number, self._new_play(self.notes[number])
            self.play.restore(self.members)

    def _clear_tables(self) -> None:
        self.close()
        self.play = self.head.play = None
        for member in self.members.values():
            member.table = None

    def _check_between_games(self) -> None:
        if self.play and not self.play.note.ended:
            raise Refused("End this game first.")

    def choose(self, plan: Plan) -> None:
        """Go back to the lobby, with this as the next game."""
        self._check_between_games()
        self._clear_tables()
        self.head.plan = plan
        self.keep()
        self.refresh_all()

    def add_note(self, plan: Plan, own_pace: bool = False) -> PlayNote:
        if len(self.notes) >= MOST_GAMES:
            raise Refused("A room keeps at most {n:,} games. Open a new room.", n=MOST_GAMES)
        seed = secrets.randbits(53) if plan.market and plan.seed is None else plan.seed
        note = PlayNote(max(self.notes, default=0) + 1, plan, seed, plan.hold, own_pace, own_pace)
        self.notes[note.id] = note
        self.keep(note)
        return note

    def start(self, members: Sequence[Member] | None = None, after: Sequence[int] | None = None) -> None:
        """Deal the chosen game to these students, or to all. It follows on from the last game of `after`."""
        self._check_between_games()
        if not (members := members or list(self.members.values())):
            raise Refused("Nobody has joined yet.")
        if after is None:
            game = self.head.plan.game
            after = [it.id for it in self.notes.values() if it.plan.game == game and not it.own_pace]
        earlier = (rows for number in after[-1:] for rows in self.store.tables(self.code, number))
        plan = with_sequel(self.head.plan, earlier, {member.student.id for member in members})
        note = self.add_note(plan)
        self._clear_tables()
        self.head.play, self.play = note.id, self._new_play(note)
        self.head.poll = self.problem = None
        for number, group in seating(plan, members).items():
            self.play.deal(number, group)
        self.pause(spec_for(plan.game).wait_for_start)  # a game against the clock is looked at first

    def pause(self, paused: bool) -> None:
        self.game_on().pause(paused)
        if self._ticker:
            self._ticker.cancel()
        if not paused:
            self.head.poll = self.problem = None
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

    # Questions and lessons

    def add_poll(self, question: Question, lesson: int | None = None) -> Poll:
        if len(self.polls) >= MOST_QUESTIONS:
            raise Refused("A room keeps at most {n:,} questions. Open a new room.", n=MOST_QUESTIONS)
        number = max(self.polls, default=0) + 1
        play = 1 + sum(note.ended for note in self.notes.values())
        self.polls[number] = Poll(number, question, play, lesson=lesson)
        self.keep(self.polls[number])
        return self.polls[number]

    def begin(self, script: Script | None) -> None:
        """Put a lesson on the screens, from its start, or with None put the lesson away."""
        taught = self.store.parts(self.code, Teaching)
        if self.running and not self.lesson:
            raise Refused("End this room’s game first.")
        if script and len(taught) >= MOST_LESSONS:
            raise Refused("A room keeps at most {n:,} lessons. Open a new room.", n=MOST_LESSONS)
        self.put_game_away()
        self.lesson = self.head.lesson = self.head.poll = self.problem = None
        self.prices_read = object()
        if script:
            unbegun = [note.id for note in taught.values() if not (note.polls or note.seen)]
            self.head.lesson = number = max(taught, default=0) + (max(taught, default=0) not in unbegun)
            self.lesson = Lesson(self, script, Teaching(number))
            self.keep(Steps(number, script))
            self.lesson.pause(False)
        self.keep()
        self.refresh_all()

    def play_of(self, member: Member) -> Play | None:
        """The game on their screen."""
        return self.lesson.play_of(member) if self.lesson else self.play

    def archive(self) -> Archive:
        """All that may be downloaded. The game in play is left out, since its seed tells what comes."""
        self.store.sync()
        plays = [(note, self.store.tables(self.code, note.id)) for note in self.notes.values() if note.ended]
        nicknames = {number: student.name for number, student in self.students.items()}
        scripts, taught = self.store.parts(self.code, Steps), self.store.parts(self.code, Teaching)
        lessons = [(scripts[number].script, note) for number, note in taught.items()]
        polls, work = self.store.parts(self.code, Poll), self.store.parts(self.code, Work)
        return Archive(
            self.code, nicknames, plays, [*polls.values()], self.head.name, lessons, [*work.values()]
        )
