"""A room: its students, its games, and its lessons. One script is on its screens at all times."""

from collections.abc import Sequence

from msgspec.structs import replace

from cryptogames.base.words import Refused
from cryptogames.classroom.lesson import asides, upgrading
from cryptogames.classroom.lesson.drawings import Drawings
from cryptogames.classroom.lesson.single_game import SingleGame
from cryptogames.classroom.lesson.teaching import Teaching
from cryptogames.classroom.lesson.whereabouts import Surroundings
from cryptogames.classroom.lesson.workbook import Workbook
from cryptogames.classroom.limits import MOST_ASKED_NOW, MOST_LESSONS, MOST_QUESTIONS
from cryptogames.classroom.play.game_room import GameRoom
from cryptogames.classroom.play.own_tables import OwnTables
from cryptogames.classroom.play.table import Member
from cryptogames.classroom.room.signing_in import Doorstep
from cryptogames.classroom.storage.rows import (
    Archive,
    KeptLesson,
    LessonRow,
    Plan,
    ScriptRow,
    TeachingRow,
    WorkRow,
)
from cryptogames.classroom.storage.store import Store
from cryptogames.classroom.worker import Worker
from cryptogames.course.editing import asked_now
from cryptogames.course.mending import with_earlier_questions, with_earlier_steps
from cryptogames.course.steps import Ask, End, Game, Script, questions_of, with_questions
from cryptogames.course.work import Bookmark
from cryptogames.tables.dealer import Loop


class Room(GameRoom):
    def __init__(self, code: str, store: Store, loop: Loop, worker: Worker, drawings: Drawings) -> None:
        self.prices_read = object()  # a new one, whenever the kept prices are to be read again
        self.own_tables, self.doorstep = OwnTables(self), Doorstep(self)
        self._surroundings = Surroundings(
            self, self.own_tables, self._number_question, lambda: self.prices_read, drawings
        )
        super().__init__(code, store, loop, worker)

    def _load(self) -> None:
        super()._load()
        scripts = self.store.rows(self.code, ScriptRow).values()
        self.check_games(step.game for row in scripts for step in row.script.steps if isinstance(step, Game))
        if upgrading.upgrade(self.store, self.code, self.row):
            scripts = self.store.rows(self.code, ScriptRow).values()
        lessons = self.store.rows(self.code, LessonRow)
        self.workbooks = {number: Workbook(self, row, {}) for number, row in lessons.items()}
        for kept in self.store.rows(self.code, WorkRow).values():
            if kept.lesson in self.workbooks:  # in a store that was rescued, any row may be missing
                self.workbooks[kept.lesson].works[kept.student] = kept.work
        progress = self.store.rows(self.code, TeachingRow)
        self.teachings = {
            kept.id: Teaching(self._surroundings, row, kept.script, self.workbooks[row.lesson])
            for kept in scripts
            if (row := progress.get(kept.id)) and row.lesson in self.workbooks
        }
        self._single_game = SingleGame(self._surroundings)

    def close(self) -> None:
        super().close()
        self.own_tables.close()

    def _go_back(self, error: Exception) -> None:
        super()._go_back(error)
        self.teaching.row.paused = True

    def choose(self, plan: Plan) -> None:
        super().choose(plan)
        self._single_game = SingleGame(self._surroundings)

    def end(self) -> None:
        play = self.game_on()
        super().end()
        self.teaching.note_players(play.row)

    # What is on the screens

    @property
    def teaching(self) -> Teaching:
        return self.teachings.get(self.row.teaching or 0) or self._single_game

    @property
    def homework(self) -> dict[int, Teaching]:
        """The lessons that were self-paced when the class went on to something else."""
        return {
            number: teaching
            for number, teaching in self.teachings.items()
            if teaching.row.own_pace and number != self.row.teaching
        }

    def teaching_of(self, member: Member) -> Teaching:
        return self.teachings.get(member.homework or 0) or self.teaching

    def close_homework(self, number: int) -> None:
        if teaching := self.homework.get(number):
            teaching.row.own_pace = False
            self.keep(teaching.row)
            self.refresh_all()

    def teach(self, script: Script) -> None:
        """Put a lesson on the screens. One that this class has begun goes on where it stopped."""
        if self.running and self.teaching is self._single_game:
            raise Refused("End this room’s game first.")
        if self._whole_lesson(self._workbook_for(script)) is not self.teaching:
            self.leave_lesson()
            self.put_game_away()
        self._show(self.add_lesson(script))

    def add_lesson(self, script: Script) -> Teaching:
        """Keep this as the room's copy of its lesson, with whatever work has been done in it."""
        workbook = self._workbook_for(script)
        before = self._whole_lesson(workbook)
        if before and workbook.begun:
            if _is_original_of(before.script, script):
                return before  # or the teacher's own questions and keys would lose their marks
            return self._add(before.row, self._mended(before, script), workbook)
        if before is self.teaching:
            self.put_game_away()
        row = TeachingRow(before.row.id if before else self._new_teaching(), workbook.row.id)
        row.own_pace = bool(before and before.row.own_pace)
        return self._add(row, script, workbook)

    def update_lesson(self, script: Script) -> None:
        """Take in an edit. The class stays where it is, and so does whatever is on its screens."""
        teaching = self.teaching_named(script.name) or self.teaching_titled(script.title)
        if teaching is None:
            raise Refused("This room has no lesson called {title}.", title=script.title)
        on_screens, workbook = teaching is self.teaching, self._workbook_for(script)
        updated = self._add(teaching.row, self._mended(teaching, script), workbook)
        if on_screens:
            updated.settle()
        self._update_aside(workbook)
        for member in self.apart.values():
            if member.homework == updated.row.id and member.connection:
                updated.arrive(member)
        self.refresh_all()

    def ask_now(self, text: str, choices: Sequence[str], answer: int | None) -> None:
        """Put a question into this class's lesson. Next then leads on to whatever has not been finished."""
        teaching = self.teaching
        if teaching is self._single_game or teaching.row.aside or teaching.row.own_pace:
            raise Refused("A question can be asked now while you are leading a lesson.")
        if sum(step.id.startswith(f"ask-{asked_now.PREFIX}") for step in teaching.steps) >= MOST_ASKED_NOW:
            raise Refused("At most {n} questions can be asked on the spot in one lesson.", n=MOST_ASKED_NOW)
        self._number_question()
        (index, part), present, _, _ = teaching.here()
        finished = part + 1 == len(teaching.stages(index)) and not isinstance(present, End)
        place = index + 1 if finished else index
        step = replace(asked_now.step(teaching.script.title, text, choices, answer), section=present.section)
        script = replace(teaching.script, steps=(*teaching.steps[:place], step, *teaching.steps[place:]))
        self._add(teaching.row, script, teaching.workbook).jump(place)

    def set_homework(self, teaching: Teaching, missed_only: bool) -> None:
        if teaching is self._single_game or teaching.row.aside:
            raise Refused("Only a whole lesson can be homework.")
        if teaching is self.teaching:
            self.leave_lesson()
        teaching.set_as_homework(missed_only)
        self.refresh_all()

    def revisit(self, lesson: int, question: str) -> None:
        if lesson not in self.workbooks or not (teaching := self._whole_lesson(self.workbooks[lesson])):
            raise Refused("This lesson has no such step.")
        if teaching.row.id in self.homework:
            self._step_aside(teaching, question)
        elif teaching is not self.teaching:
            self.teach(teaching.script)
        self.teaching.revisit(question)

    def _step_aside(self, homework: Teaching, question: str) -> None:
        """The class gets this one step. Leading the whole lesson would end it for those who are at home."""
        steps = [step for step in homework.steps if question in [asked.id for asked in questions_of(step)]]
        if not steps:
            raise Refused("This lesson has no such step.")
        self.leave_lesson()
        row = TeachingRow(self._new_teaching(), homework.workbook.row.id, Bookmark(steps[0].id), aside=True)
        self._add(row, replace(homework.script, name="", steps=(steps[0],)), homework.workbook)
        self.row.teaching = row.id

    def _update_aside(self, workbook: Workbook) -> None:
        """If one step of this lesson is on the screens, it gets the latest words and keys too."""
        if (aside := self.teaching).row.aside and aside.workbook is workbook:
            latest = workbook.questions
            steps = [with_questions(step, lambda old: latest.get(old.id, old)) for step in aside.steps]
            self._add(aside.row, replace(aside.script, steps=tuple(steps)), workbook)

    def change_right_choice(self, lesson: int, question: str, answer: int | None) -> None:
        """Of a question from Ask now. With None it is a poll."""
        if lesson not in self.workbooks or not (teaching := self._whole_lesson(self.workbooks[lesson])):
            raise Refused("This lesson has no such step.")
        steps = asked_now.with_right_choice(teaching.steps, question, answer)
        teaching.workbook.reword(teaching.steps, steps, by_teacher=True)
        self._add(teaching.row, replace(teaching.script, steps=steps), teaching.workbook)
        self._update_aside(teaching.workbook)
        self.refresh_all()

    def ask(self, name: str, result: bool) -> None:
        """One question, which pauses the single game. Its answers are part of its lesson's work."""
        if not (self.teaching is self._single_game or self.teaching.row.aside):
            raise Refused("This room is in a lesson, which asks its own questions.")
        script = asides.script(name, result)
        workbook, number = self._workbook_for(script), self._new_teaching()
        self.put_question_away()
        row = TeachingRow(number, workbook.row.id, Bookmark(script.steps[0].id), aside=True)
        self._show(self._add(row, script, workbook))

    def put_question_away(self) -> None:
        if (teaching := self.teaching).row.aside:
            del self.teachings[teaching.row.id]
            self.store.drop(self.code, teaching.row)
            self.store.drop(self.code, ScriptRow(teaching.row.id, teaching.script))
            self.row.teaching = None
            self._single_game.settle()

    def leave_lesson(self) -> None:
        """Go back to the lobby. A lesson that is self-paced stays open, as homework."""
        self.put_question_away()
        if (teaching := self.teaching) is not self._single_game:
            for member in self.members.values():
                self.own_tables.leave(member)
            self.put_game_away()
            teaching.stop_the_clock()
            teaching.row.paused, self.row.teaching = False, None
            self.keep(teaching.row)

    def _add(self, row: TeachingRow, script: Script, workbook: Workbook) -> Teaching:
        self.teachings[row.id] = Teaching(self._surroundings, row, script, workbook)
        self.keep(ScriptRow(row.id, script), row)
        return self.teachings[row.id]

    def _show(self, teaching: Teaching) -> None:
        self.row.teaching, self.problem, self.prices_read = teaching.row.id, None, object()
        teaching.pause(False)

    def _new_teaching(self) -> int:
        return max(self.teachings, default=0) + 1

    def _number_question(self) -> int:
        numbers = [asked.number for workbook in self.workbooks.values() for asked in workbook.row.asked]
        if len(numbers) >= MOST_QUESTIONS:
            raise Refused("A room keeps at most {n:,} questions. Open a new room.", n=MOST_QUESTIONS)
        return max(numbers, default=0) + 1

    # Which lesson is which

    def workbook_called(self, title: str) -> Workbook | None:
        return next((workbook for workbook in self.workbooks.values() if workbook.row.title == title), None)

    def teaching_titled(self, title: str) -> Teaching | None:
        workbook = self.workbook_called(title)
        return self._whole_lesson(workbook) if workbook else None

    def teaching_named(self, name: str) -> Teaching | None:
        """That of a lesson from the editor."""
        edited = (teaching for teaching in self.teachings.values() if teaching.script.revision)
        return next((teaching for teaching in edited if teaching.script.name == name), None)

    def _whole_lesson(self, workbook: Workbook) -> Teaching | None:
        whole = (teaching for teaching in self.teachings.values() if not teaching.row.aside)
        return next((teaching for teaching in whole if teaching.workbook is workbook), None)

    def _workbook_for(self, script: Script) -> Workbook:
        """A lesson is known by its title or, if that was mended, by its file and its questions.

        So a copy that keeps our title goes on with our lesson's marks. The editor's can also be renamed.
        """
        found, named = self.workbook_called(script.title), self.teaching_named(script.name)
        if found and self._is_anothers(found, script, named):
            raise Refused(
                "This room has marks for another lesson called {title}. Give yours a different title.",
                title=script.title,
            )
        if found and self._takes_marks_from(found, script):
            raise Refused(
                "This class has marks from another copy of {title}. Give this one a different title.",
                title=script.title,
            )
        if found:
            return found
        for teaching in self.teachings.values():
            same_file = script.name and teaching.script.name == script.name
            if teaching is named or (same_file and _mostly_the_same(teaching.script, script)):
                teaching.workbook.row.title = script.title
                self.keep(teaching.workbook.row)
                return teaching.workbook
        if len(self.workbooks) >= MOST_LESSONS:
            raise Refused("A room keeps at most {n:,} lessons. Open a new room.", n=MOST_LESSONS)
        row = LessonRow(max(self.workbooks, default=0) + 1, script.title)
        self.workbooks[row.id] = Workbook(self, row, {})
        self.keep(row)
        return self.workbooks[row.id]

    def _is_anothers(self, workbook: Workbook, script: Script, named: Teaching | None) -> bool:
        """Whether a lesson from the editor shares only its title with the one whose marks these are."""
        if named:
            return named.workbook is not workbook
        before = self._whole_lesson(workbook)
        if not (script.revision and before and workbook.begun) or script.copy_of == script.title:
            return False
        return workbook.questions.keys().isdisjoint(
            asked.id for step in script.steps for asked in questions_of(step)
        )

    def _takes_marks_from(self, workbook: Workbook, script: Script) -> bool:
        """Whether this copy would undo marks that were earned in another of the editor's."""
        before = self._whole_lesson(workbook)
        another = before and before.script.revision and script.revision and before.script.name != script.name
        return bool(another) and workbook.would_lose_marks(script.steps)

    def _mended(self, before: Teaching, script: Script) -> Script:
        """The script with the ids that this class's work is kept under."""
        known = before.workbook.questions | {
            asked.id: asked for step in before.steps for asked in questions_of(step)
        }
        steps = with_earlier_questions(script.steps, known.values())
        steps = with_earlier_steps(steps, before.steps, before.played_otherwise)
        asked_at = {step.question.id: step.id for step in before.steps if isinstance(step, Ask)}
        steps = tuple(
            replace(step, id=asked_at.get(step.question.id, step.id)) if isinstance(step, Ask) else step
            for step in steps
        )
        steps = asked_now.carried_over(steps, before.steps)
        if steps != before.steps:
            before.workbook.reword(before.steps, steps, by_teacher=script.revision > 0)
            before.move_bookmarks(steps)
        return replace(script, steps=steps)

    def archive(self) -> Archive:
        """All that may be downloaded. The game in play is left out, since its seed tells what comes."""
        self.store.sync()
        plays = [(row, self.store.tables(self.code, row.id)) for row in self.plays.values() if row.ended]
        return Archive(self.code, self.row.name, self.row.layout, self.students, plays, self.lessons())

    def lessons(self) -> list[KeptLesson]:
        lessons = []
        for workbook in self.workbooks.values():
            whole = self._whole_lesson(workbook)
            lessons.append(KeptLesson(workbook.row, whole.script if whole else None, workbook.works))
        return lessons


def _is_original_of(copy: Script, script: Script) -> bool:
    """Whether `script` is the lesson of ours that the editor's copy began as."""
    return script.shipped and copy.copy_of == script.title


def _mostly_the_same(before: Script, now: Script) -> bool:
    written = (step.question for step in before.steps if isinstance(step, Ask))
    earlier = [question for question in written if not asked_now.made(question)]
    asked = [step.question.id for step in with_earlier_questions(now.steps, earlier) if isinstance(step, Ask)]
    kept = {question.id for question in earlier}.intersection(asked)
    return 2 * len(kept) > max(len(asked), len(earlier))
