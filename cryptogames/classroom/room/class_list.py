"""A class list meets a room: who is who, and keeping it. No student and no mark is ever lost by it."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from cryptogames.base.words import Refused
from cryptogames.class_lists.matching import sure_of
from cryptogames.class_lists.model import ClassList, Listed
from cryptogames.class_lists.names import words_of
from cryptogames.classroom import names
from cryptogames.classroom.limits import MOST_STUDENTS
from cryptogames.classroom.room import roster
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.storage.rows import Student


class Changes(NamedTuple):
    same: dict[int, Student]  # by their place in the new list, those whom the room already has
    dropped: list[Student]  # who were on the last list, and are not on this one


def changes(room: Room, new: ClassList) -> Changes:
    """An id tells who is who. Failing that a name does, and those who share a name go in order."""
    students = sorted(room.students.values(), key=lambda student: student.place or 0)
    unpaired = [student for student in students if student.listed]
    same: dict[int, Student] = {}
    for is_same in (_same_id, _same_name):
        for place, listed in enumerate(new.students):
            found = (student for student in unpaired if student.listed and is_same(student.listed, listed))
            if place not in same and (student := next(found, None)):
                same[place] = student
                unpaired.remove(student)
    everyone = {place: listed.name for place, listed in enumerate(new.students)}
    guesses = [
        (sure_of(student.name, everyone), student)
        for student in students
        if not (student.listed or student.removed)
    ]
    places = [place for place, _ in guesses]
    for sure, student in guesses:
        if sure is not None and sure not in same and places.count(sure) == 1:
            same[sure] = student
    return Changes(same, [student for student in unpaired if student.place is not None])


def _same_id(old: Listed, listed: Listed) -> bool:
    """Another platform may number other people alike, so the names must have a word in common."""
    return bool(old.id) and old.id == listed.id and bool(_words(old) & _words(listed))


def _same_name(old: Listed, listed: Listed) -> bool:
    return _words(old) == _words(listed)


@lru_cache(maxsize=1024)
def _words(listed: Listed) -> frozenset[str]:
    return frozenset(words_of(listed.name) or [listed.name])


def keep(room: Room, new: ClassList) -> None:
    same, dropped = changes(room, new)
    if len(room.members) + len(new.students) - len(same) > MOST_STUDENTS:
        raise Refused("With that list the room would have more than {n} students.", n=MOST_STUDENTS)
    room.row.layout = new.layout
    for student in dropped:
        student.place, student.listed = None, student.listed and replace(student.listed, cells=())
    for place, listed in enumerate(new.students):
        student = same.get(place) or roster.add(room, names.made_up(room.row.joined + 1)).student
        student.listed, student.place = listed, place
    room.keep(*room.students.values())
    room.refresh_all()
