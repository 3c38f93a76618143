"""A script on a room's screens: the teacher's moves and the students', and the games that its steps deal."""

import time
from collections.abc import Sequence

from msgspec.structs import replace

from cryptogames.base.words import Refused
from cryptogames.classroom.lesson import stops
from cryptogames.classroom.lesson.stops import Stop
from cryptogames.classroom.lesson.whereabouts import Here, Whereabouts
from cryptogames.classroom.limits import LONGEST_STRETCH, WORKER_STAYS
from cryptogames.classroom.play.play import with_sequel
from cryptogames.classroom.play.table import SMALL_TABLE, ClassTable, Member
from cryptogames.classroom.results.games import played_through
from cryptogames.classroom.storage.rows import Plan, PlayRow
from cryptogames.course import acts
from cryptogames.course.questions import Question
from cryptogames.course.steps import (
    AnyStep,
    End,
    Exit,
    Game,
    Plot,
    Ponzi,
    Reveal,
    Size,
    earlier_games,
    first_setting,
    questions_of,
)
from cryptogames.course.work import Activity, Bookmark, played

SIZES: tuple[Size, ...] = ("board", "phone")
RESULTS_GATHER = 1.0  # seconds' worth of other students' finished games at a time


class Teaching(Whereabouts):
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

    def set_as_homework(self, missed_only: bool) -> None:
        self.row.own_pace, self.row.missed_only, self.row.paused = True, missed_only, False
        if missed_only:
            for student in self.room.members:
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
            index = self.stop().step
            if not own and self._overtaken(self.steps[index]):
                index += 1
            self._enter(self._first(index))

    def _overtaken(self, step: AnyStep) -> bool:
        """Whether students have finished games of their own since the class's, so its debrief is stale."""
        finished = any(work.activity(step.id).played for work in self.workbook.works.values())
        return finished and self._last_play(step) is not None and not self._class_played_last(step)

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
        if undealt and self.room.teachers and not self.row.own_pace:  # with none, there is no class on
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
        if self.row.own_pace and work.alone != "finished":
            work.alone = "finished" if isinstance(here.step, End) else "begun"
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
