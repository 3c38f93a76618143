"""All the work that a room's students have done in one lesson."""

from collections.abc import Iterable, Sequence

import msgspec

from cryptogames.classroom.limits import MOST_LESSONS
from cryptogames.classroom.play.game_room import GameRoom
from cryptogames.classroom.storage.rows import Asked, LessonRow, WorkRow
from cryptogames.course.editing import asked_now
from cryptogames.course.questions import Question
from cryptogames.course.steps import AnyStep, questions_of
from cryptogames.course.work import Work


def work_row(lesson: int, student: int, work: Work) -> WorkRow:
    return WorkRow(student * (MOST_LESSONS + 1) + lesson, lesson, student, work)


class Workbook:
    def __init__(self, room: GameRoom, row: LessonRow, works: dict[int, Work]) -> None:
        self._room, self.row, self.works = room, row, works
        self._stored: dict[int, bytes] = {}

    def of(self, student: int) -> Work:
        """To read. A change is kept only in one from `to_change`."""
        return self.works.get(student) or Work()

    def to_change(self, student: int) -> Work:
        """Call `keep` afterwards."""
        return self.works.setdefault(student, Work())

    def keep(self, students: Iterable[int]) -> None:
        """Write those that have changed."""
        changed = []
        for student in students:
            if student in self.works:
                encoded = msgspec.json.encode(self.works[student])
                if self._stored.get(student) != encoded:
                    self._stored[student] = encoded
                    changed.append(work_row(self.row.id, student, self.works[student]))
        if changed:
            self._room.keep(*changed)

    def erase(self, student: int) -> None:
        self._stored.pop(student, None)
        self._room.store.drop(
            self._room.code, work_row(self.row.id, student, self.works.pop(student, Work()))
        )

    @property
    def begun(self) -> bool:
        return any(work.responses or work.activities for work in self.works.values())

    @property
    def questions(self) -> dict[str, Question]:
        return {asked.question.id: asked.question for asked in self.row.asked}

    def add(self, number: int, question: Question) -> None:
        self.row.asked.append(Asked(number, question))
        self._room.keep(self.row)

    def would_lose_marks(self, steps: Sequence[AnyStep]) -> bool:
        """Whether these steps lack, or mark otherwise, a question that someone has a mark for."""
        keys = {question.id: question.right for step in steps for question in questions_of(step)}
        marked = [asked.question for asked in self.row.asked if asked.counts and asked.question.marked]
        return any(
            keys.get(question.id) != question.right and work.answer(question) is not None
            for question in marked
            if not asked_now.made(question)  # those are carried over
            for work in self.works.values()
        )

    def reword(self, before: Sequence[AnyStep], now: Sequence[AnyStep], by_teacher: bool) -> None:
        """Marks follow the latest questions. One that is taken out keeps its answers, and earns nothing."""
        had = {question.id for step in before for question in questions_of(step)}
        has = {question.id: question for step in now for question in questions_of(step)}
        for asked in self.row.asked:
            if asked.question.id in has:
                asked.question, asked.counts = has[asked.question.id], True
            elif asked.question.id in had and (by_teacher or asked.question.own):
                asked.counts = False  # but an update of ours takes no marks away
        self._room.keep(self.row)
