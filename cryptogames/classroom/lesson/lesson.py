"""A lesson in a room: where the class and each student are in it, and the games that its steps deal."""

from __future__ import annotations

import time
from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, get_args

from msgspec.structs import replace

from cryptogames.base.words import Refused
from cryptogames.classroom.lesson import stops
from cryptogames.classroom.lesson.drawings import first_setting
from cryptogames.classroom.limits import LONGEST_STRETCH, WORKER_STAYS
from cryptogames.classroom.play.own_tables import OwnTables
from cryptogames.classroom.play.play import Play
from cryptogames.classroom.play.table import SMALL_TABLE, Member
from cryptogames.classroom.storage.rows import Desk, Place, Poll, Teaching, Work
from cryptogames.course.steps import AnyStep, End, Game, Plot, Ponzi, Script, Size

if TYPE_CHECKING:
    from cryptogames.classroom.room.room import Room


class Lesson:
    """Where a method takes a `member`, None stands for the class's screen."""

    def __init__(self, room: Room, script: Script, note: Teaching) -> None:
        self.room, self.script, self.steps, self.note = room, script, script.steps, note
        self.own = OwnTables(room)

    # Where everyone is

    def desk(self, student: int) -> Desk:
        work = self.room.work.setdefault(student, Work(student))
        return work.desks.setdefault(self.note.id, Desk())

    def keep_desk(self, member: Member) -> None:
        self.room.keep(self.room.work[member.student.id])

    def place(self, member: Member | None = None) -> Place:
        if member and self.note.own_pace:
            index, part = self.desk(member.student.id).at or max(self.note.at, (1, 0))
        else:
            index, part = self.note.at
        return index, min(part, len(self.parts(index)) - 1)

    def at(self, member: Member | None = None) -> tuple[int, AnyStep, stops.Part]:
        index, part = self.place(member)
        return index, self.steps[index], self.parts(index)[part]

    def parts(self, index: int) -> tuple[stops.Part, ...]:
        parts = stops.parts(step := self.steps[index])
        if not isinstance(step, Game) or self.note.own_pace:
            return parts
        pages, plays = 1, self.note.plays.get(index)
        if plays and (note := self.room.notes[plays[-1]]).ended:
            panels = self.room.debriefs.panels(note)
            beyond = self.note.at[1] + 2 - len(parts) if index == self.note.at[0] else 1
            pages = beyond if panels is None else panels  # until they are known, there is one more
        debrief: list[stops.Part] = ["debrief"] * max(1, pages)
        return *parts, *debrief

    def beside(self, forward: bool, member: Member | None = None) -> Place | None:
        """Where Next or Back leads. A game that has ended has only its debrief."""
        index, part = self.place(member)
        if not forward:
            if part > self._first(index):
                return index, part - 1
            return (index - 1, len(self.parts(index - 1)) - 1) if index > (member is not None) else None
        if part + 1 < len(self.parts(index)):
            return index, part + 1
        return (index + 1, self._first(index + 1)) if index + 1 < len(self.steps) else None

    def _first(self, index: int) -> int:
        plays = None if self.note.own_pace else self.note.plays.get(index)
        return len(stops.parts(self.steps[index])) if plays and self.room.notes[plays[-1]].ended else 0

    @property
    def paused(self) -> bool:
        play = self.play_of(None)
        return self.note.paused or bool(
            play and play.paused and not play.note.ended and self.at()[2] == "play"
        )

    def polls(self, index: int) -> list[Poll]:
        names = stops.asked(self.steps[index], self.script.title)
        return [self.room.polls[self.note.polls[name]] for name in names if name in self.note.polls]

    def locked(self, index: int, member: Member | None) -> bool:
        """Whether the result of this step's questions is out: for the class or, self-paced, for them."""
        seen = [self.note.seen[it] for it in stops.spoilers(self.steps, index) if it in self.note.seen]
        return any(member.student.id in it for it in seen) if member and self.note.own_pace else bool(seen)

    def play_of(self, member: Member | None) -> Play | None:
        """The game of the step that they are at."""
        if self.note.own_pace:
            return self.own.play_of(member) if member else None
        play = self.room.play
        return play if play and play.note.id in self.note.plays.get(self.note.at[0], ()) else None

    # The teacher's moves

    def go(self, seen_at: Place, forward: bool) -> None:
        """A press that was made on an earlier screen does nothing."""
        index, part = self.place()
        if seen_at == (index, part) and not self.note.own_pace and (place := self.beside(forward)):
            self._enter(place)

    def jump(self, index: int) -> None:
        if index >= len(self.steps):
            raise Refused("This lesson has no such step.")
        self._set_pace(False)
        self._enter((index, self._first(index)))

    def play_again(self) -> None:
        index, step, part = self.at()
        if not isinstance(step, Game) or part != "debrief":
            raise Refused("There is no game to play again here.")
        self._deal(index, step)
        self._enter((index, self._first(index)))

    def pause(self, paused: bool) -> None:
        self.note.paused = paused
        self._settle()

    def adjust(self, setting: tuple[int, ...]) -> None:
        self.note.settings[self.note.at[0]] = setting
        self.room.keep(self.note)
        self.room.refresh_all()

    def share(self, students: Sequence[int]) -> None:
        for poll in self.polls(self.note.at[0]):
            poll.shown = [student for student in dict.fromkeys(students) if student in poll.written]
            self.room.keep(poll)
        self.room.refresh_all()

    def pace(self, own: bool) -> None:
        if own != self.note.own_pace:
            self._set_pace(own)
            self._enter((self.note.at[0], self._first(self.note.at[0])))

    def _set_pace(self, own: bool) -> None:
        self.note.own_pace = own
        self.own.close()
        if own:
            self.room.put_game_away()
            for work in self.room.work.values():
                if (desk := work.desks.get(self.note.id)) and desk.at and desk.at[0] <= self.note.at[0]:
                    desk.at = None
                    self.room.keep(work)

    def _enter(self, place: Place) -> None:
        note, now = self.note, time.time()
        if note.since:
            section = self.steps[note.at[0]].section
            note.spent[section] = note.spent.get(section, 0) + min(now - note.since, LONGEST_STRETCH)
        note.at, note.paused = place, False
        note.since = None if isinstance(self.steps[place[0]], End) or note.own_pace else now
        self._settle()

    def _settle(self) -> None:
        """Bring the room's game, and every student, into line with the present step."""
        room, (index, step, part) = self.room, self.at()
        if not self.note.own_pace:
            self._reach(index, step, part)
            if isinstance(step, Game) and part != "debrief" and index not in self.note.plays:
                self._deal(index, step)
        if (play := room.play) and not play.note.ended:
            here = play is self.play_of(None)
            if here and part == "debrief":
                room.end()
            else:
                room.pause(self.note.paused or not (here and part == "play"))
        elif isinstance(step, Game) and (plays := self.note.plays.get(index)) and not self.note.own_pace:
            room.set_out(plays[-1])
        for member in room.members.values():
            self._follow(member)
        room.keep(self.note)
        room.refresh_all()
        self._draw_ahead(index)

    def _draw_ahead(self, index: int) -> None:
        self.room.worker.stay(WORKER_STAYS)
        coming = [step for step in self.steps[index:] if isinstance(step, (Plot, Ponzi))]
        for step, size in product(coming[:2], get_args(Size)):
            self.room.drawings.get(step, first_setting(step), size, self.room.prices_read, None)

    def _deal(self, index: int, step: Game) -> None:
        """For those who are here. A room keeps its students, and some are absent on any day."""
        if present := [member for member in self.room.members.values() if member.connection]:
            self.room.put_game_away()
            self.room.choose(stops.plan(step))
            self.room.start(present, self.note.plays.get(self._last_played(index, step), []))
            self.note.plays.setdefault(index, []).append(self.room.game_on().note.id)

    def _last_played(self, index: int, step: Game) -> int:
        """The step that this game follows on from, or -1. What the room played on other days is left out."""
        same = (n for n, it in enumerate(self.steps[:index]) if isinstance(it, Game) and it.game == step.game)
        return max(same, default=-1)

    def _reach(self, index: int, step: AnyStep, part: stops.Part) -> None:
        for name, question in stops.asked(step, self.script.title).items():
            if name not in self.note.polls:
                self.note.polls[name] = self.room.add_poll(question, self.note.id).id
        if stops.tells(step, part):
            self.note.seen.setdefault(index, set())

    # Students

    def arrive(self, member: Member) -> None:
        """They have connected: deal them in, wherever the lesson is."""
        index, step, part = self.at()
        if (
            isinstance(step, Game)
            and part != "debrief"
            and not (self.note.own_pace or index in self.note.plays)
        ):
            self._settle()
            return
        if (play := self.room.play) and not play.note.ended and member.table is None:
            play.seat_latecomer(member, inherit=not play.begun or play.plan.size > SMALL_TABLE)
        self._follow(member)
        self.room.keep(self.note)

    def walk(self, member: Member, seen_at: Place, forward: bool) -> None:
        """A student's own Next or Back."""
        if not self.note.own_pace or self.note.paused:
            raise Refused("Your teacher is leading the lesson now.")
        if seen_at != self.place(member) or not (place := self.beside(forward, member)):
            return
        if forward and self.owes_answer(member):
            raise Refused("Answer first.")
        self.desk(member.student.id).at = place
        self._follow(member)
        self.keep_desk(member)
        self.room.keep(self.note)

    def owes_answer(self, member: Member) -> bool:
        index, _, part = self.at(member)
        unanswered = any(member.student.id not in poll.answered for poll in self.polls(index))
        return part == "open" and unanswered and not self.locked(index, member)

    def _follow(self, member: Member) -> None:
        index, step, part = self.at(member)
        if member.connection:
            self._reach(index, step, part)
            if stops.tells(step, part):
                self.note.seen[index].add(member.student.id)
        if not self.note.own_pace:
            return
        if not (isinstance(step, Game) and member.connection):
            self.own.leave(member)
            return
        if index not in self.note.own_plays:
            self.note.own_plays[index] = self.room.add_note(
                replace(stops.plan(step), hold=0, patience=None), True
            ).id
        last = self._last_played(index, step)
        after = [it for it in (self.note.own_plays.get(last), *self.note.plays.get(last, [])[-1:]) if it]
        play = self.own.seat(member, self.room.notes[self.note.own_plays[index]], after)
        play.pause(self.note.paused or part != "play")
