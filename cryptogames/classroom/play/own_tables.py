"""Self-paced, each student has a table of their own with bots, set out only while they are at it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cryptogames.classroom.play.play import Play, with_sequel
from cryptogames.classroom.play.table import Member
from cryptogames.classroom.storage.rows import PlayNote

if TYPE_CHECKING:
    from cryptogames.classroom.room.room import Room


class OwnTables:
    """A table has its student's number. One that is left stands as it is, in the results too."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._open: dict[Member, Play] = {}

    def play_of(self, member: Member) -> Play | None:
        return self._open.get(member)

    def seat(self, member: Member, note: PlayNote, after: Sequence[int]) -> Play:
        """Their game follows on from the first of the games `after` in which they sat."""
        room, student = self._room, member.student.id
        if (play := self._open.get(member)) and play.note.id == note.id:
            return play
        self.leave(member)
        earlier = (
            rows
            for number in after
            for rows in room.store.tables(room.code, number, student if room.notes[number].own_pace else None)
        )
        own = replace(note, plan=with_sequel(note.plan, earlier, {student}), ended=False)
        play = self._open[member] = Play(room.code, own, room.store, room, lambda: None)
        play.restore({student: member}, only=student)
        if not play.tables:
            play.deal(student, [member])
        return play

    def leave(self, member: Member) -> None:
        if play := self._open.pop(member, None):
            play.close()
            member.table = None
            self._room.debriefs.outdate(play.note)

    def close(self) -> None:
        for member in list(self._open):
            self.leave(member)
