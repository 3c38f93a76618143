"""A room of schema 1 or 2 becomes one of schema 3: the runs of each lesson become its students' work."""

from dataclasses import replace
from zlib import crc32

from msgspec import structs

from cryptogames.classroom.lesson import asides
from cryptogames.classroom.lesson.workbook import work_row
from cryptogames.classroom.results.games import played_through
from cryptogames.classroom.storage.earlier import Poll, PollOnScreens, Run, StudentRuns
from cryptogames.classroom.storage.rows import Asked, LessonRow, PlayRow, RoomRow, Row, ScriptRow, TeachingRow
from cryptogames.classroom.storage.store import Store, StoreError
from cryptogames.course import acts
from cryptogames.course.mending import with_earlier_questions
from cryptogames.course.questions import IN_CLASS, QUESTIONS, Question
from cryptogames.course.steps import AnyStep, Game, Script, identified, questions_of
from cryptogames.course.work import Activity, Bookmark, Given, Response, Work, played


def upgrade(store: Store, code: str, room: RoomRow) -> bool:
    """Whether there was anything to do. It is done whole or not at all."""
    polls, runs = store.rows(code, Poll), store.rows(code, Run)
    if not (polls or runs):
        return False
    faults: list[Exception] = []
    with store.transaction(faults.append):
        _Upgrade(store, code, room, polls, runs).write()
    store.sync()
    if faults:
        raise StoreError(f"Room {code} could not be brought up to date, and is as it was: {faults[0]}")
    return True


class _Lesson:
    def __init__(self, number: int, title: str) -> None:
        self.row = LessonRow(number, title)
        self.works: dict[int, Work] = {}
        self.script: Script | None = None  # of its latest run
        self.progress: TeachingRow | None = None

    def work(self, student: int) -> Work:
        return self.works.setdefault(student, Work())


class _Upgrade:
    def __init__(
        self, store: Store, code: str, room: RoomRow, polls: dict[int, Poll], runs: dict[int, Run]
    ) -> None:
        self.store, self.code, self.room, self.polls, self.runs = store, code, room, polls, runs
        self.scripts, self.students = store.rows(code, ScriptRow), store.rows(code, StudentRuns)
        self.plays = store.rows(code, PlayRow)
        self.lessons: dict[str, _Lesson] = {}
        self.questions: dict[int, Question] = {}  # by poll

    def write(self) -> None:
        on_screens = self.store.rows(self.code, PollOnScreens)[0].poll
        for number, run in self.runs.items():
            if number in self.scripts:
                self._read_run(run, self.scripts[number].script)
        for poll in self.polls.values():
            self._read_poll(poll)
        rows: list[Row] = []
        for lesson in self.lessons.values():
            if lesson.script and lesson.progress:
                rows += [ScriptRow(lesson.progress.id, lesson.script), lesson.progress]
            rows += [lesson.row, *(work_row(lesson.row.id, who, work) for who, work in lesson.works.items())]
        if on_screens in self.polls:
            rows += self._aside(self.polls[on_screens])
        for old in (
            *self.polls.values(),
            *self.runs.values(),
            *self.scripts.values(),
            *self.students.values(),
        ):
            self.store.drop(self.code, old)
        self.store.put(self.code, self.room, *rows)

    def _lesson(self, title: str) -> _Lesson:
        return self.lessons.setdefault(title, _Lesson(len(self.lessons) + 1, title))

    def _read_run(self, run: Run, script: Script) -> None:
        lesson, named = self._lesson(script.title), list[AnyStep]()
        for step in script.steps:
            named.append(identified(step, named))
        earlier = (
            [question for step in lesson.script.steps for question in questions_of(step)]
            if lesson.script
            else []
        )
        steps = with_earlier_questions(named, earlier)
        for old, step in zip(script.steps, steps, strict=True):
            for asked, question in zip(questions_of(old), questions_of(step), strict=True):
                if asked.id in run.polls:
                    self.questions.setdefault(run.polls[asked.id], question)

        def bookmark(at: tuple[int, int]) -> Bookmark:
            index, part = at
            return Bookmark(steps[index].id, part)

        before = lesson.progress or TeachingRow(run.id, lesson.row.id)
        progress = TeachingRow(
            run.id, lesson.row.id, bookmark(run.at), run.own_pace, run.paused, plays=before.plays
        )
        progress.own_pace = run.own_pace and run.id == self.room.teaching  # any other had been ended
        progress.settings = {steps[index].id: setting for index, setting in run.settings.items()}
        progress.reached = before.reached | {step.id for step in steps[: run.at[0] + 1]}
        progress.spent, progress.since = run.spent, run.since
        for index, plays in run.plays.items():
            progress.plays.setdefault(steps[index].id, []).extend(plays)
            self._read_games(lesson, steps[index], plays)
        for index, play in run.own_plays.items():
            progress.own_plays[steps[index].id] = play
            self._read_games(lesson, steps[index], [play])
        for index, students in run.seen.items():
            for student in students:
                self._saw(lesson.work(student), steps[index])
        for student, kept in self.students.items():
            if in_run := kept.desks.get(run.id):
                work = lesson.work(student)
                work.walked_to = in_run.at and bookmark(in_run.at)
                for index in {*in_run.years, *in_run.done}:
                    activity = work.activities.setdefault(steps[index].id, Activity())
                    if not activity.done:
                        activity.done, activity.years = index in in_run.done, in_run.years.get(index, [])
        for work in lesson.works.values():
            work.led_to = Bookmark(progress.at.step)
        lesson.script, lesson.progress = structs.replace(script, steps=steps), progress

    def _saw(self, work: Work, step: AnyStep) -> None:
        acts.visit(step, work, "open")
        acts.visit(step, work, "result")

    def _read_games(self, lesson: _Lesson, step: AnyStep, plays: list[int]) -> None:
        assert isinstance(step, Game)
        for play in (
            self.plays[number] for number in plays if number in self.plays and self.plays[number].ended
        ):
            tables = self.store.tables(self.code, play.id)
            if not play.own_pace:
                for student in played_through(step.game, tables):
                    lesson.work(student).activities.setdefault(step.id, Activity()).done = True
                continue
            for table in tables:
                game = table.game()
                for student in played_through(step.game, [table]) if not game.to_move() else ():
                    finish = acts.Finish(step.id, played(game, table.students.index(student)))
                    acts.apply([step], lesson.work(student), finish)

    def _read_poll(self, poll: Poll) -> None:
        """A student's first answer counts. A later one to the same question is kept, and earns nothing."""
        lesson = self._lesson(poll.question.lesson)
        question = self.questions.setdefault(poll.id, _question_of(poll))
        answers: dict[int, Given] = {student: question.keys[place] for student, place in poll.choices.items()}
        answers |= {
            student: tuple(question.keys[place] for place in picks) for student, picks in poll.picked.items()
        }
        answers |= poll.written
        known = next((asked for asked in lesson.row.asked if asked.question.id == question.id), None)
        if known:
            known.question = question
        else:
            lesson.row.asked.append(Asked(poll.id, question))
        repeat = replace(question, id=f"{question.id}#{poll.id}")
        for student, given in answers.items():
            work = lesson.work(student)
            response = work.responses.setdefault(question.id, Response())
            if response.answer is None:
                response.offered, response.answer = True, given
                response.shown = response.shown or poll.stage == "explained"
            else:
                work.responses[repeat.id] = Response(True, given, True)
        if any(repeat.id in work.responses for work in lesson.works.values()):
            lesson.row.asked.append(Asked(poll.id, repeat, counts=False))
        if lesson.progress and poll.shown:
            lesson.progress.quoted[question.id] = poll.shown

    def _aside(self, poll: Poll) -> list[Row]:
        explained = poll.stage == "explained"
        script = asides.script_of((self.questions[poll.id],), explained)
        number = self.room.teaching = max(self.scripts, default=0) + 1
        is_result = explained or (poll.stage == "counted" and poll.question.kind == "prediction")
        at = Bookmark(script.steps[0].id, 1 if is_result else 0)
        return [
            ScriptRow(number, script),
            TeachingRow(number, self._lesson(script.title).row.id, at, aside=True),
        ]


def _question_of(poll: Poll) -> Question:
    """One that was asked outside a lesson was kept with its words, and no id."""
    put = poll.question
    for question in (*QUESTIONS.values(), *IN_CLASS.values()):
        if (question.text, question.choices) == (put.text, put.choices):
            return question
    name = f"earlier-{crc32(ascii((put.text, put.choices)).encode()):08x}"
    return Question(name, put.lesson, put.kind, put.text, put.choices, put.explanation, answer=put.answer)
