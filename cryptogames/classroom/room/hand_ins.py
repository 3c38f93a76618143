"""Work done with no server comes back as files, and is marked by the teacher's own copy of its lesson."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec.structs import replace

from cryptogames.base.words import Refused, told
from cryptogames.class_lists.matching import Match, match, sure_of
from cryptogames.classroom.lesson.teaching import Teaching
from cryptogames.classroom.lesson.whereabouts import marked_questions
from cryptogames.classroom.limits import MOST_HAND_INS
from cryptogames.classroom.room import signing_in
from cryptogames.classroom.room.room import Room
from cryptogames.course import acts, hand_in
from cryptogames.course.hand_in import HandIn
from cryptogames.course.mending import with_earlier_questions
from cryptogames.course.questions import ALONE, Question
from cryptogames.course.steps import AnyStep, Market, questions_of
from cryptogames.course.work import Activity, Response, Work
from cryptogames.spec import Upload

MOST_UNPACKED = 50_000_000  # bytes, from all of one drop's zips


class HandedIn(NamedTuple):
    file: str
    content: HandIn


class Unread(NamedTuple):
    file: str
    cause: str


def read(uploads: Sequence[Upload]) -> list[HandedIn | Unread]:
    """A file that cannot be read is named, and stops nothing."""
    found: list[HandedIn | Unread] = []
    for name, data in _files(uploads):
        if len(found) >= MOST_HAND_INS:
            raise Refused("At most {n} hand-ins can be read at once.", n=MOST_HAND_INS)
        try:
            if data is None:
                raise Refused("It cannot be unpacked: it is damaged, too large, or has a password.")
            found.append(HandedIn(name, hand_in.read(data)))
        except Refused as refusal:
            found.append(Unread(name, told(refusal)))
    return found


def _files(uploads: Sequence[Upload]) -> Iterator[tuple[str, bytes | None]]:
    left = MOST_UNPACKED
    for upload in uploads:
        if not upload.name.lower().endswith(".zip"):
            yield upload.name, upload.data
            continue
        try:
            packed = zipfile.ZipFile(io.BytesIO(upload.data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            yield upload.name, None
            continue
        for entry in packed.infolist():
            if entry.is_dir() or any(
                part.startswith((".", "__MACOSX")) for part in PurePosixPath(entry.filename).parts
            ):
                continue
            data = None
            if entry.file_size <= min(left, hand_in.LARGEST):
                left -= entry.file_size
                with suppress(zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
                    data = packed.read(entry)
            yield entry.filename, data


def whose(room: Room, handed: HandedIn) -> Match:
    """By the name in it and the name of its file. If those point at two students, nobody is sure."""
    given = handed.content.work.name, handed.file
    everyone = signing_in.full_names(room)
    sure = [*{student for name in given if (student := sure_of(name, everyone))}]
    if len(sure) == 1:
        return Match(sure[0], sure)
    return Match(
        None, [*dict.fromkeys(student for name in given for student in match(name, everyone).likely)]
    )


def lesson_for(room: Room, handed: HandIn) -> Teaching | None:
    """The one of its title, or else the renamed copy of it that has most of its marked questions."""

    def shared(teaching: Teaching) -> int:
        marked = [asked for step in teaching.steps for asked in marked_questions(step)]
        return len([asked for asked in marked if handed.work.response(asked).offered])

    whole = [teaching for teaching in room.teachings.values() if not teaching.row.aside]
    copies = [teaching for teaching in whole if teaching.script.copy_of == handed.lesson and shared(teaching)]
    return room.teaching_titled(handed.lesson) or max(copies, key=shared, default=None)


def mark(teaching: Teaching, student: int, theirs: Work) -> bool:
    """Add this to the student's work. False if it told nothing new, as when a file is dropped twice."""
    workbook, steps = teaching.workbook, teaching.steps
    work = workbook.to_change(student)
    before = repr(work)
    as_they_had_it = with_earlier_questions(steps, theirs.asked)
    for step, their_step in zip(steps, as_they_had_it, strict=True):
        in_core = not teaching.script.sections[step.section].extra and step.only != "class"
        for question, their_question in zip(questions_of(step), questions_of(their_step), strict=True):
            if question.id in ALONE:  # alone, they predicted something else in its place
                question = their_question = ALONE[question.id]
            response = _response(step, question, their_question, theirs)
            if response.answer is not None or (in_core and theirs.response(their_question).offered):
                teaching.note_asked(question)
                acts.take_response(work, question.id, response)
        offered = step.id in theirs.activities and (in_core or theirs.activity(step.id).done)
        if isinstance(step, acts.ACTIVITIES) and offered and not work.activity(step.id).done:
            work.activities[step.id] = _activity(step, theirs)
    news = repr(work) != before
    work.alone = "finished"
    workbook.keep([student])
    return news


def _response(step: AnyStep, question: Question, their_question: Question, theirs: Work) -> Response:
    """A file can be edited, so its answer goes through the same checks as a phone's."""
    given, checked = theirs.answer(their_question), Work()
    if isinstance(given, str) and question.choices:
        given = question.keys[their_question.keys.index(given)]
    if given is not None:
        asking = replace(step, question=question) if hasattr(step, "question") else step
        with suppress(Refused):
            acts.apply([asking], checked, acts.Answer(step.id, question.id, given))
    return Response(True, checked.answer(question), theirs.response(their_question).shown)


def _activity(step: AnyStep, theirs: Work) -> Activity:
    activity = theirs.activity(step.id)
    if not isinstance(step, Market):
        return Activity(done=activity.done)
    checked = Work()
    for made, swap in enumerate(activity.years[0].swaps if activity.years else (), 1):
        acts.apply([step], checked, acts.Trade(step.id, made, swap))
        if checked.activity(step.id).done:
            break
    return checked.activity(step.id)
