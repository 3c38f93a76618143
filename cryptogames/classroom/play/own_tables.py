"""Self-paced, each student has a table of their own with bots, set out only while they are at it."""

from collections.abc import Callable

from msgspec.structs import replace

from cryptogames.classroom.play.game_room import GameRoom
from cryptogames.classroom.play.play import Play
from cryptogames.classroom.play.table import ClassTable, Member
from cryptogames.classroom.storage.rows import Plan, PlayRow


class OwnTables:
    """A table has its student's number. One that is left stands as it is, in the results too."""

    def __init__(self, room: GameRoom) -> None:
        self._room = room
        self._open: dict[Member, Play] = {}

    def play_of(self, member: Member) -> Play | None:
        return self._open.get(member)

    def seat(
        self, member: Member, row: PlayRow, plan: Callable[[], Plan], finished: Callable[[ClassTable], None]
    ) -> Play:
        """`plan` gives this student's, and `finished` is called after their game's last move."""
        room, student = self._room, member.student.id
        if (play := self._open.get(member)) and play.row.id == row.id:
            return play
        self.leave(member)

        def moved() -> None:
            if (table := own.tables[student]).over:
                finished(table)

        row = room.store.rows(room.code, PlayRow)[
            row.id
        ]  # with the tables that others have had dealt untimed
        own = self._open[member] = Play(
            room.code, replace(row, plan=plan(), ended=False), room.store, room, moved
        )
        own.restore({student: member}, only=student)
        if not own.tables:
            own.deal(student, [member])
        return own

    def leave(self, member: Member) -> None:
        if play := self._open.pop(member, None):
            play.close()
            member.table = None
            self._room.debriefs.outdate(play.row)

    def close(self) -> None:
        for member in list(self._open):
            self.leave(member)
