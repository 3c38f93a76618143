"""A lesson tried out before class, with simulated classmates, in a room that never reaches the disk."""

import secrets
from contextlib import suppress
from random import Random

from cryptogames.base.words import Refused, say
from cryptogames.classroom.limits import MOST_PREVIEWS
from cryptogames.classroom.play.table import ClassTable, Member
from cryptogames.classroom.room import roster
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.room.rooms import Rooms
from cryptogames.classroom.storage.rows import FIRST_PLAN, RoomRow
from cryptogames.classroom.storage.store import Store
from cryptogames.course import acts
from cryptogames.course.activities.hidden_market import CHOICES
from cryptogames.course.questions import Question
from cryptogames.course.steps import Coins, Market, Script, questions_of
from cryptogames.course.work import Given
from cryptogames.engine import Bot, IllegalMove
from cryptogames.tables.dealer import Timer

CLASSMATES = 11
THINKS = (0.4, 1.6)  # seconds
KNOWS_THE_ANSWER = 0.5  # or else guesses
SWAPS = 0.08  # at each choice in the hidden market


class Classmate:
    """It stands where a phone would: told that its screen has changed, it does what the screen asks."""

    def __init__(self, room: Room, student: int) -> None:
        self._room, self._student, self._rng = room, student, Random()
        self._timer: Timer | None = None

    def refresh(self, within: float = 0) -> None:
        if self._timer is None:
            self._timer = self._room.call_later(self._rng.uniform(*THINKS), self._act)

    def dismiss(self, reason: str, text: str) -> None:
        if self._timer:
            self._timer.cancel()

    def bot(self, table: ClassTable) -> Bot:
        spec = table.dealer.spec
        return spec.bots[spec.usual_bots[self._student % len(spec.usual_bots)]]

    def _act(self) -> None:
        self._timer = None
        member = self._room.members.get(self._student)
        if member and member.connection is self:
            self.answer(member)
            if member.table and self._room.running:
                self._move(member, member.table)

    def answer(self, member: Member) -> None:
        teaching = self._room.teaching
        _, step, stage, _ = teaching.here(member)
        work = teaching.workbook.of(self._student)
        if stage != "open":
            return
        with suppress(Refused):  # it is closed
            for question in questions_of(step):
                if work.answer(question) is None:
                    teaching.act(member, acts.Answer(step.id, question.id, self._choice(question)))
            if isinstance(step, Coins):
                teaching.act(member, acts.Named(step.id))
            if isinstance(step, Market) and not work.activity(step.id).done:
                for _ in range(CHOICES):
                    made = acts.choices_made(acts.goes(step, work))
                    teaching.act(member, acts.Trade(step.id, made, self._rng.random() < SWAPS))

    def _choice(self, question: Question) -> Given:
        if question.kind == "written":
            return say("A simulated answer from classmate {n}.", n=self._student)
        if question.kind == "gifts":
            return tuple(self._rng.sample(question.keys, 2))
        if question.right and self._rng.random() < KNOWS_THE_ANSWER:
            return question.right
        return self._rng.choice(question.keys)

    def _move(self, member: Member, table: ClassTable) -> None:
        game, seat = table.game, member.seat
        if seat in game.to_move() and not table.held:
            with suppress(IllegalMove):  # a countdown is running
                table.play(member, self.bot(table)(game.view(seat), game.moves_for(seat), self._rng))
            self.refresh()


class PreviewRoom(Room):
    def end(self) -> None:
        """The classmates play their games out at once, so that the debrief has something to show."""
        play = self.game_on()
        play.close()
        for table in play.tables.values():
            classmates = {
                member.seat: member.connection.bot(table)
                for member in table.students
                if isinstance(member.connection, Classmate)
            }
            if classmates:
                table.play_out_as(classmates, Random())
        super().end()

    def hurry_classmates(self) -> None:
        """Before the teacher moves on, they finish what they were about to do."""
        for member in self.present:
            if isinstance(member.connection, Classmate):
                member.connection.answer(member)


def begin(rooms: Rooms, script: Script) -> PreviewRoom:
    if len([room for room in rooms.loaded.values() if isinstance(room, PreviewRoom)]) >= MOST_PREVIEWS:
        raise Refused("At most {n} previews can be open at once. Close one first.", n=MOST_PREVIEWS)
    code, store = rooms.unused_code(), Store(None)
    store.put(code, RoomRow(0, FIRST_PLAN, secrets.token_hex(5)))
    room = rooms.loaded[code] = PreviewRoom(code, store, rooms.loop, rooms.worker, rooms.drawings)
    with room.safely():
        for number in range(1, CLASSMATES + 1):
            student = roster.admit(room, say("Simulated {n}", n=number), secrets.token_hex(16)).student.id
            roster.connect(room, student, Classmate(room, student), None)
        room.teach(script)
    return room
