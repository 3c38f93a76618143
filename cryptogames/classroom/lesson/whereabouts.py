"""Where the class and each student are in a script, and what their work adds up to."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from cryptogames.base import language
from cryptogames.classroom.lesson import stops
from cryptogames.classroom.lesson.drawings import Drawings
from cryptogames.classroom.lesson.stops import Stop
from cryptogames.classroom.lesson.workbook import Workbook
from cryptogames.classroom.play.game_room import GameRoom
from cryptogames.classroom.play.own_tables import OwnTables
from cryptogames.classroom.play.play import Play
from cryptogames.classroom.play.table import Member
from cryptogames.classroom.storage.rows import PlayRow, TeachingRow
from cryptogames.course import acts
from cryptogames.course.activities.hidden_market import MarketView
from cryptogames.course.acts import Stage
from cryptogames.course.group import Group, view_of
from cryptogames.course.questions import Question
from cryptogames.course.screens import left_to_do
from cryptogames.course.steps import (
    AnyStep,
    End,
    Game,
    Reveal,
    Script,
    questions_of,
)
from cryptogames.course.work import Bookmark, Year
from cryptogames.spec import Figures


class Here(NamedTuple):
    """What is on one screen."""

    stop: Stop
    step: AnyStep
    stage: Stage
    page: int  # among the parts with that stage, from 0


class Surroundings(NamedTuple):
    """What a room gives to each of its teachings."""

    room: GameRoom
    own_tables: OwnTables
    number_question: Callable[[], int]
    prices: Callable[[], object]  # stands for those that are kept
    drawings: Drawings


class Whereabouts:
    """Where a method takes a `member`, None stands for the class's screen."""

    def __init__(
        self, surroundings: Surroundings, row: TeachingRow, script: Script, workbook: Workbook
    ) -> None:
        self.surroundings, self.room = surroundings, surroundings.room
        self.row, self.script, self.steps, self.workbook = row, script, script.steps, workbook
        self.warned_at: Stop | None = None  # where Next has said that most have not answered
        self.quotes_page = 0
        self._indexes = {step.id: index for index, step in enumerate(self.steps)}
        self._groups: dict[str, Group] = {}  # by language, as of this edition of the room
        self._edition = self.room.edition

    # Where everyone is

    def stop(self, member: Member | None = None) -> Stop:
        if member and self.row.own_pace:
            work = self.workbook.of(member.student.id)
            stop = max(self._marked(work.walked_to or work.led_to), Stop(1, 0))
        else:
            stop = self._marked(self.row.at)
        return Stop(stop.step, min(stop.part, len(self.stages(stop.step)) - 1))

    def _marked(self, bookmark: Bookmark | None) -> Stop:
        if bookmark is None or bookmark.step not in self._indexes:
            return Stop(0, 0)
        return Stop(self._indexes[bookmark.step], bookmark.part)

    def _bookmark(self, stop: Stop) -> Bookmark:
        return Bookmark(self.steps[stop.step].id, stop.part)

    def move_bookmarks(self, steps: Sequence[AnyStep]) -> None:
        """The lesson is about to have these steps. Whoever is at one that has gone is moved to the next."""
        staying = {step.id: step for step in steps}
        known = {question.id for step in self.steps for question in questions_of(step)}

        def moved(bookmark: Bookmark) -> Bookmark:
            if step := staying.get(bookmark.step):
                has_new_question = any(question.id not in known for question in questions_of(step))
                return Bookmark(step.id) if has_new_question else bookmark  # not at its answer
            later = (step.id for step in self.steps[self._marked(bookmark).step :] if step.id in staying)
            return Bookmark(next(later, steps[0].id))

        self.row.at, self.row.settings = moved(self.row.at), {}
        for work in self.workbook.works.values():
            work.led_to = work.led_to and moved(work.led_to)
            work.walked_to = work.walked_to and moved(work.walked_to)
        self.workbook.keep(self.workbook.works)

    def here(self, member: Member | None = None) -> Here:
        return self.at(self.stop(member))

    def at(self, stop: Stop) -> Here:
        stages = self.stages(stop.step)
        stage = stages[stop.part]
        return Here(stop, self.steps[stop.step], stage, stop.part - stages.index(stage))

    def stages(self, index: int) -> tuple[Stage, ...]:
        stages = stops.stages(step := self.steps[index])
        if not isinstance(step, Game) or self.row.own_pace:
            return stages
        panels: int | None = 1
        if (play := self._last_play(step)) and play.ended:
            panels = self.room.debriefs.panels(play)
        if panels is None:  # until they are known, there is one more than the class has reached
            reached = self.row.at.part - len(stages) + 1 if self.row.at.step == step.id else 0
            panels = reached + 1
        panels = min(panels, stops.MOST_PANELS.get(step.game, panels))
        debrief: list[Stage] = ["debrief"] * max(1, panels)
        return *stages, *debrief

    def beside(self, forward: bool, member: Member | None = None) -> Stop | None:
        """Where Next or Back leads."""
        index, part = self.stop(member)
        if forward and part + 1 < len(self.stages(index)):
            return Stop(index, part + 1)
        if forward and index + 1 == len(self.steps):
            return None
        if (
            forward
            and member
            and self.row.missed_only
            and self.steps[index + 1].section != self.steps[index].section
        ):
            return self._first(self._next_missed(member.student.id, index + 1))
        if forward:
            return self._first(index + 1)
        if part > self._first(index).part:
            return Stop(index, part - 1)
        earliest = 0 if member is None else 1  # a student has no use for the way in
        return Stop(index - 1, len(self.stages(index - 1)) - 1) if index > earliest else None

    def _first(self, index: int) -> Stop:
        """A game that has ended has only its debrief."""
        step = self.steps[index]
        play = None if self.row.own_pace else self._last_play(step)
        return Stop(index, len(stops.stages(step)) if play and play.ended else 0)

    def played_otherwise(self, name: str, step: AnyStep) -> bool:
        """Whether a game other than this step's has been played under this id."""
        numbers = [*self.row.plays.get(name, ()), self.row.own_plays.get(name, 0)]
        plans = [self.room.plays[number].plan for number in numbers if number in self.room.plays]
        return isinstance(step, Game) and bool(plans) and plans[0].options != stops.plan(step).options

    def _last_play(self, step: AnyStep) -> PlayRow | None:
        plays = [
            self.room.plays[number] for number in self.row.plays.get(step.id, ()) if number in self.room.plays
        ]
        return plays[-1] if plays else None

    @property
    def paused(self) -> bool:
        play = self.play_of(None)
        stopped = play is not None and play.paused and not play.row.ended
        return self.row.paused or (stopped and self.here().stage == "play")

    def play_of(self, member: Member | None) -> Play | None:
        """The game of the step that they are at."""
        if self.row.own_pace:
            return self.surroundings.own_tables.play_of(member) if member else None
        play = self.room.play
        return play if play and play.row.id in self.row.plays.get(self.row.at.step, ()) else None

    def game_of(self, member: Member) -> str | None:
        """The game whose module their phone needs."""
        play = self.play_of(member)
        return play.plan.game if play else None

    # What the work adds up to

    @property
    def group(self) -> Group:
        if self._edition != self.room.edition:
            self._edition, self._groups = self.room.edition, {}
        if (spoken := language.current()) not in self._groups:
            view = partial(_market_view, prices=self.surroundings.prices(), spoken=spoken)
            works, own_pace = self.workbook.works, self.row.own_pace
            self._groups[spoken] = Group(
                self.steps, works, False, own_pace, self._class_figures, view, self._class_played_last
            )
        return self._groups[spoken]

    def _class_played_last(self, step: AnyStep) -> bool:
        play = self._last_play(step)
        return play is not None and play.id > self.row.own_plays.get(step.id, 0)

    def _class_figures(self, game: str, step: Game | None) -> dict[int, Figures] | None:
        """Each student's, from the last of the step's games in which they played."""
        if step:
            plays = [self.room.plays.get(number) for number in self.row.plays.get(step.id, ())]
        else:
            plays = [self.room.last_play(game)] if self.row.aside else []
        everyone: dict[int, Figures] = {}
        for play in plays:
            if play and play.ended:
                if (found := self.room.debriefs.figures(play)) is None:
                    return None
                everyone |= found
        return everyone

    def owes_answer(self, member: Member, index: int) -> bool:
        return acts.owes_answer(self.steps, index, self.workbook.of(member.student.id))

    def left(self, student: int, end: int) -> list[int]:
        """What they have yet to do before this step. In class, that is only what the class has done."""
        left = left_to_do(self.script, end, self.workbook.of(student))
        if self.row.own_pace and not self.row.missed_only:
            return left
        return [index for index in left if self.steps[index].id in self.row.reached]

    def left_as_homework(self, student: int) -> list[int]:
        ends = [index for index, step in enumerate(self.steps) if isinstance(step, End)]
        return self.left(student, ends[-1] if self.row.missed_only else ends[0])

    def _next_missed(self, student: int, index: int) -> int:
        """From this step on, the first in a section that has something for them to do or hear, or the end."""
        work = self.workbook.of(student)
        sections = {self.steps[left].section for left in self.left_as_homework(student)}
        for later in range(index, len(self.steps) - 1):
            step = self.steps[later]
            untold = isinstance(step, Reveal) and not work.response(step.question).shown
            if step.section in sections or (untold and step.id in self.row.reached):
                return later
        return len(self.steps) - 1

    def missed(self, member: Member) -> bool:
        """Whether the class is going over a marked question that they never had. It stays open for them."""
        here, work = self.here(member), self.workbook.of(member.student.id)
        responses = [work.response(question) for question in marked_questions(here.step)]
        return here.stage == "result" and any(
            not (response.offered or response.shown) for response in responses
        )

    def shut_out(self, indexes: Sequence[int]) -> list[int]:
        """The students who were shown an answer at these steps, and had not given one."""
        questions = [question for index in indexes for question in questions_of(self.steps[index])]
        return [
            student
            for student, work in self.workbook.works.items()
            if student in self.room.members
            and any(
                work.response(question).closed and work.answer(question) is None for question in questions
            )
        ]

    def reopenable(self) -> Sequence[int]:
        """The steps that Reopen is about."""
        if self.row.own_pace:
            return [index for index, step in enumerate(self.steps) if marked_questions(step)]
        here = self.here()
        return [here.stop.step] if "open" in stops.stages(here.step) else []

    def unanswered(self, stop: Stop) -> int:
        """If this stop gives a marked question away, how many of those present have yet to answer it."""
        here = self.at(stop)
        if here.stage != "result" or not marked_questions(here.step):
            return 0
        return len([member for member in self.room.present if self.owes_answer(member, stop.step)])


def marked_questions(step: AnyStep) -> list[Question]:
    return [question for question in questions_of(step) if question.marked]


@lru_cache(maxsize=500)
def _market_view(year: Year, prices: object, spoken: str) -> MarketView:
    return view_of(year)
