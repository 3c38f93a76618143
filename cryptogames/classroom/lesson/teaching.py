"""A script on a room's screens: where the class and each student are in it, and the games that it deals."""

import time
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from cryptogames.base import language
from cryptogames.base.words import Refused
from cryptogames.classroom.lesson import stops
from cryptogames.classroom.lesson.drawings import Drawings
from cryptogames.classroom.lesson.stops import Stop
from cryptogames.classroom.lesson.workbook import Workbook
from cryptogames.classroom.limits import LONGEST_STRETCH, WORKER_STAYS
from cryptogames.classroom.play.game_room import GameRoom
from cryptogames.classroom.play.own_tables import OwnTables
from cryptogames.classroom.play.play import Play, with_sequel
from cryptogames.classroom.play.table import SMALL_TABLE, ClassTable, Member
from cryptogames.classroom.results.games import played_through
from cryptogames.classroom.storage.rows import Plan, PlayRow, TeachingRow
from cryptogames.course import acts
from cryptogames.course.activities.hidden_market import MarketView
from cryptogames.course.acts import Stage
from cryptogames.course.group import Group, view_of
from cryptogames.course.questions import Question
from cryptogames.course.screens import left_to_do
from cryptogames.course.steps import (
    AnyStep,
    End,
    Exit,
    Game,
    Plot,
    Ponzi,
    Reveal,
    Script,
    Size,
    earlier_games,
    first_setting,
    questions_of,
)
from cryptogames.course.work import Activity, Bookmark, Year, played
from cryptogames.spec import Figures

SIZES: tuple[Size, ...] = ("board", "phone")
RESULTS_GATHER = 1.0  # seconds' worth of other students' finished games at a time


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


class Teaching:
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
        staying = {step.id for step in steps}

        def moved(bookmark: Bookmark) -> Bookmark:
            if bookmark.step in staying:
                return bookmark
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
            self._groups[spoken] = Group(self.steps, works, False, own_pace, self._class_figures, view)
        return self._groups[spoken]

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

    def set_as_homework(self, missed_only: bool) -> None:
        self.row.own_pace, self.row.missed_only, self.row.paused = True, missed_only, False
        for student in self.room.members:
            if missed_only:
                start = self._first(self._next_missed(student, 1))
                self.workbook.to_change(student).walked_to = self._bookmark(start)
        self.workbook.keep(self.room.members)
        self.room.keep(self.row)

    def revisit(self, question: str) -> None:
        """Go back to a question's result or, if most of those present owe an answer, to the question."""
        for index, step in enumerate(self.steps):
            if question in (asked := [each.id for each in questions_of(step)]):
                self._set_pace(False)
                result = Stop(index, len(self.stages(index)) - 1)
                too_early = 2 * self.unanswered(result) > len(self.room.present)
                if isinstance(step, Exit):
                    self.row.settings[step.id] = (asked.index(question),)
                self._enter(self._first(index) if too_early else result)
                return

    def missed(self, member: Member) -> bool:
        """Whether the class is going over a marked question that they never had. It stays open for them."""
        here, work = self.here(member), self.workbook.of(member.student.id)
        responses = [work.response(question) for question in _marked_questions(here.step)]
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
            return [index for index, step in enumerate(self.steps) if _marked_questions(step)]
        here = self.here()
        return [here.stop.step] if "open" in stops.stages(here.step) else []

    def unanswered(self, stop: Stop) -> int:
        """If this stop gives a marked question away, how many of those present have yet to answer it."""
        here = self.at(stop)
        if here.stage != "result" or not _marked_questions(here.step):
            return 0
        return len([member for member in self.room.present if self.owes_answer(member, stop.step)])

    # The teacher's moves

    def go(self, seen_at: Stop, forward: bool) -> None:
        """A press that was made on an earlier screen does nothing."""
        stop = self.stop()
        if seen_at != stop or self.row.own_pace or not (onward := self.beside(forward)):
            return
        too_early = 2 * self.unanswered(onward) > len(self.room.present)
        if too_early and onward.step < stop.step:
            self._enter(self._first(onward.step))
        elif too_early and forward and self.here().stage == "open" and self.warned_at != stop:
            self.warned_at = stop
        else:
            self._enter(onward)

    def jump(self, index: int) -> None:
        if index >= len(self.steps):
            raise Refused("This lesson has no such step.")
        self._set_pace(False)
        self._enter(self._first(index))

    def reopen(self) -> None:
        for work in self.workbook.works.values():
            for index in self.reopenable():
                acts.reopen(self.steps[index], work)
        self.workbook.keep(self.workbook.works)
        self._enter(self._first(self.stop().step))

    def vote_again(self) -> None:
        here = self.here()
        if here.stage != "votes" or self.row.own_pace:
            raise Refused("Show the class’s votes first.")
        for question in questions_of(here.step):
            self.row.first_votes.setdefault(question.id, self.group.counts(question))
        self._enter(Stop(here.stop.step, 0))

    def start(self) -> None:
        """Play the game of this step again."""
        here = self.here()
        if not isinstance(here.step, Game) or here.stage != "debrief":
            raise Refused("There is no game to play again here.")
        self._deal(here.stop.step, here.step)
        self._enter(self._first(here.stop.step))

    def pause(self, paused: bool) -> None:
        self.row.paused = paused
        self.settle()

    def adjust(self, setting: tuple[int, ...]) -> None:
        self.row.settings[self.row.at.step] = setting
        self.room.keep(self.row)
        self.room.refresh_all()

    def quote(self, students: Sequence[int], page: int) -> None:
        self.quotes_page = page
        for question in questions_of(self.here().step):
            wrote = [
                student for student in students if self.workbook.of(student).answer(question) is not None
            ]
            self.row.quoted[question.id] = [*dict.fromkeys(wrote)] if question.kind == "written" else []
        self.room.keep(self.row)
        self.room.refresh_all()

    def pace(self, own: bool) -> None:
        if own != self.row.own_pace:
            self._set_pace(own)
            self._enter(self._first(self.stop().step))

    def _set_pace(self, own: bool) -> None:
        if own and self.row.aside:
            raise Refused("Only a whole lesson can be self-paced.")
        for member in self.room.present:
            self.surroundings.own_tables.leave(member)
        if own:
            self.room.put_game_away()
        self.row.own_pace, self.row.missed_only = own, False

    def _enter(self, stop: Stop) -> None:
        self.stop_the_clock()
        if isinstance(left := self.here().step, Exit) and left is not self.steps[stop.step]:
            self.row.settings.pop(left.id, None)  # the question that was revisited
        self.row.at, self.row.paused, self.warned_at = self._bookmark(stop), False, None
        if not (isinstance(self.steps[stop.step], End) or self.row.own_pace):
            self.row.since = time.time()
        self.settle()

    def stop_the_clock(self) -> None:
        if self.row.since:
            section, stretch = self.here().step.section, min(time.time() - self.row.since, LONGEST_STRETCH)
            self.row.spent[section] = self.row.spent.get(section, 0) + stretch
        self.row.since = None

    def settle(self) -> None:
        """Bring the room's game, and every student, into line with the present step."""
        room, (stop, step, stage, _) = self.room, self.here()
        led_game = isinstance(step, Game) and not self.row.own_pace
        if isinstance(step, Game) and led_game and stage != "debrief" and not self._last_play(step):
            self._deal(stop.step, step)
        if play := room.unfinished:
            at_its_step = play is self.play_of(None)
            if at_its_step and stage == "debrief":
                room.end()
            else:
                room.pause(self.row.paused or not (at_its_step and stage == "play"))
        elif led_game and (ended := self._last_play(step)):
            room.set_out(ended.id)
        present = self.room.present
        if present and not self.row.own_pace:
            self.row.reached.add(step.id)
        for member in present:
            self._visit(member)
        self.workbook.keep(member.student.id for member in present)
        room.keep(self.row)
        room.refresh_all()
        self._draw_ahead(stop.step)

    def _draw_ahead(self, index: int) -> None:
        self.room.worker.stay(WORKER_STAYS)
        coming = [step for step in self.steps[index:] if isinstance(step, (Plot, Ponzi))]
        for step in coming[:2]:
            for size in SIZES:
                self.surroundings.drawings.get(
                    step, first_setting(step), size, self.surroundings.prices(), None
                )

    # Games

    def _deal(self, index: int, step: Game) -> None:
        """For those who are here. A room keeps its students, and some are absent on any day."""
        if present := self.room.present:
            self.room.put_game_away()
            self.room.choose(stops.plan(step))
            play = self.room.start(present, self._play_before(index, step))
            self.row.plays.setdefault(step.id, []).append(play.row.id)

    def _play_before(self, index: int, step: Game) -> PlayRow | None:
        """The class's game that this one follows on from. Those of other lessons are left out."""
        return next(filter(None, map(self._last_play, earlier_games(self.steps, index, step.game))), None)

    def note_players(self, play: PlayRow) -> None:
        """This game of the class has ended."""
        for step, plays in self.row.plays.items():
            if play.id in plays:
                tables = self.room.store.tables(self.room.code, play.id)
                players = played_through(play.plan.game, tables) & self.room.students.keys()
                for student in players:
                    self.workbook.to_change(student).activities.setdefault(step, Activity()).done = True
                self.workbook.keep(players)

    def _seat_alone(self, member: Member, here: Here, step: Game) -> None:
        room, student = self.room, member.student.id
        plan = replace(stops.plan(step), hold=0, patience=None)
        if self.row.own_plays.get(step.id) not in room.plays:
            self.row.own_plays[step.id] = room.add_play(plan, own_pace=True).id
            room.keep(self.row)
        row = room.plays[self.row.own_plays[step.id]]

        def own_plan() -> Plan:
            if handed_on := acts.handed_on(self.steps, here.stop.step, self.workbook.of(student)):
                return replace(plan, options=plan.options | handed_on)
            before = self._play_before(here.stop.step, step)
            return with_sequel(plan, room.store.tables(room.code, before.id) if before else [], {student})

        def finished(table: ClassTable) -> None:
            if student in played_through(step.game, room.store.tables(room.code, row.id, student)):
                self._apply(student, acts.Finish(step.id, played(table.game, member.seat)))
                for other in (*room.present, *room.apart.values()):
                    other.refresh(RESULTS_GATHER)

        play = self.surroundings.own_tables.seat(member, row, own_plan, finished)
        play.pause(self.row.paused or here.stage != "play")

    # Students

    def arrive(self, member: Member) -> None:
        """They have connected, or come over from another lesson: deal them in, wherever this one is."""
        here = self.here()
        undealt = isinstance(here.step, Game) and here.stage != "debrief" and not self._last_play(here.step)
        if undealt and not self.row.own_pace:
            self.settle()
            return
        play = self.room.unfinished
        if play and member.table is None and not (self.row.own_pace or self.row.aside):
            play.seat_latecomer(member, inherit=not play.begun or play.plan.size > SMALL_TABLE)
        self._visit(member)
        self.workbook.keep([member.student.id])

    def act(self, member: Member, act: acts.InClass) -> None:
        """It may come late, from a phone that was cut off, so the class need not be at its step."""
        student = member.student.id
        step, work = self.steps[acts.index_of(self.steps, act.step)], self.workbook.of(student)
        if not (
            step.id in work.activities or any(work.response(asked).offered for asked in questions_of(step))
        ):
            raise Refused("That question is closed.")
        before = {question.id: work.answer(question) for question in questions_of(step)}
        self._apply(student, act)
        for question in questions_of(step):
            quoted = self.row.quoted.get(question.id, [])
            if student in quoted and work.answer(question) != before[question.id]:
                quoted.remove(student)  # the teacher has not chosen to show these words
                self.room.keep(self.row)
                self.room.refresh_all()

    def _apply(self, student: int, act: acts.AnyAct) -> None:
        acts.apply(self.steps, self.workbook.to_change(student), act)
        self.workbook.keep([student])

    def walk(self, member: Member, seen_at: Stop, forward: bool) -> None:
        """A student's own Next or Back."""
        self._check_own_pace()
        here = self.here(member)
        if seen_at != here.stop or not (stop := self.beside(forward, member)):
            return
        if forward and here.stage == "open" and self.owes_answer(member, here.stop.step):
            raise Refused("Answer first.")
        if not forward and self.owes_answer(member, stop.step):
            stop = self._first(stop.step)  # not by way of its answer
        self._walk_to(member, stop)

    def catch_up(self, member: Member) -> None:
        """Go to the first thing that they have not done."""
        self._check_own_pace()
        if left := self.left(member.student.id, self.stop(member).step):
            self._walk_to(member, self._first(left[0]))

    def _check_own_pace(self) -> None:
        if not self.row.own_pace or self.row.paused:
            raise Refused("Your teacher is leading the lesson now.")

    def _walk_to(self, member: Member, stop: Stop) -> None:
        self.workbook.to_change(member.student.id).walked_to = self._bookmark(stop)
        self._visit(member)
        self.workbook.keep([member.student.id])

    def _visit(self, member: Member) -> None:
        """Their step is on their screen."""
        work = self.workbook.to_change(member.student.id)
        if self.row.own_pace and self._would_give_away(member):
            work.walked_to = self._bookmark(self._first(self.stop(member).step))
        here = self.here(member)
        for question in questions_of(here.step):
            self.note_asked(question)
        if not self.missed(member):
            acts.visit(here.step, work, here.stage)
        if self.row.own_pace and isinstance(here.step, Game):
            self._seat_alone(member, here, here.step)
        elif self.row.own_pace:
            self.surroundings.own_tables.leave(member)
        elif not self.row.aside:
            work.led_to = Bookmark(here.step.id)
            if work.walked_to and self._marked(work.walked_to).step <= here.stop.step:
                work.walked_to = None

    def note_asked(self, question: Question) -> None:
        if question.id not in self.workbook.questions:
            self.workbook.add(self.surroundings.number_question(), question)

    def _would_give_away(self, member: Member) -> bool:
        here = self.here(member)
        askable = not (isinstance(here.step, Reveal) and here.step.asked)
        return here.stage != "open" and askable and self.owes_answer(member, here.stop.step)


def _marked_questions(step: AnyStep) -> list[Question]:
    return [question for question in questions_of(step) if question.marked]


@lru_cache(maxsize=500)
def _market_view(year: Year, prices: object, spoken: str) -> MarketView:
    return view_of(year)
