"""What is on a room's screens between lessons: a script of two steps, a way in and the chosen game."""

from cryptogames.base.words import Refused
from cryptogames.catalog import spec_for
from cryptogames.classroom.lesson import stops
from cryptogames.classroom.lesson.stops import Stop
from cryptogames.classroom.lesson.teaching import Teaching
from cryptogames.classroom.lesson.whereabouts import Surroundings
from cryptogames.classroom.lesson.workbook import Workbook
from cryptogames.classroom.play.play import Play
from cryptogames.classroom.play.table import Member
from cryptogames.classroom.storage.rows import LessonRow, TeachingRow
from cryptogames.course.acts import Stage
from cryptogames.course.steps import Game, Join

NO_LESSON = 0


class SingleGame(Teaching):
    """Its place follows from the tables, and it earns no marks, so nothing of it is stored."""

    def __init__(self, surroundings: Surroundings) -> None:
        room = surroundings.room
        game = room.row.plan.game
        script = stops.short_script(spec_for(game).title, [Join(id="join"), Game(game, "", {}, {})])
        workbook = Workbook(room, LessonRow(NO_LESSON, ""), {})
        super().__init__(surroundings, TeachingRow(NO_LESSON, NO_LESSON), script, workbook)

    def stop(self, member: Member | None = None) -> Stop:
        return Stop(1 if self.room.play else 0, 0)

    def stages(self, index: int) -> tuple[Stage, ...]:
        return ("play",) if index else ("open",)

    def beside(self, forward: bool, member: Member | None = None) -> None:
        return None

    @property
    def paused(self) -> bool:
        return False  # a table says so itself

    def play_of(self, member: Member | None) -> Play | None:
        return self.room.play

    def game_of(self, member: Member) -> str:
        return self.room.row.plan.game

    def start(self) -> None:
        self.room.start(self.room.expected, self.room.last_play(self.room.row.plan.game))

    def pause(self, paused: bool) -> None:
        self.room.pause(paused)

    def settle(self) -> None:
        for member in self.room.present:
            self.arrive(member)
        self.room.keep()
        self.room.refresh_all()

    def arrive(self, member: Member) -> None:
        play = self.room.unfinished
        if play and member.table is None and play.plan.market:
            play.seat(member, None)
        elif play and member.table is None and play.growing:
            play.seat_latecomer(member)

    def _set_pace(self, own: bool) -> None:
        raise Refused("This room is not in a lesson.")

    def reopen(self) -> None:
        raise Refused("This room is not in a lesson.")
