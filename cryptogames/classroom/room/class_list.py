"""A class list meets a room: who is who, and keeping it. No student and no mark is ever lost by it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from cryptogames.base.words import Refused, say
from cryptogames.class_lists.matching import sure_of
from cryptogames.class_lists.model import ClassList, Doubt, Listed, Option
from cryptogames.class_lists.names import words_of
from cryptogames.classroom import names
from cryptogames.classroom.limits import MOST_STUDENTS
from cryptogames.classroom.room import roster
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.storage.rows import Student


class Changes(NamedTuple):
    same: dict[int, Student]  # by their place in the new list, those whom the room already has
    dropped: list[Student]  # who were on the last list, and are not on this one
    doubt: Doubt | None


def changes(room: Room, new: ClassList, answers: Mapping[str, str]) -> Changes:
    """An id tells who is who. Failing that a name does, and those who share a name go in order.

    If the list has fewer of one name than the room, `doubt` asks who stays, and `answers` says.
    """
    students = sorted(room.students.values(), key=lambda student: student.place or 0)
    unpaired = [student for student in students if student.listed]
    same: dict[int, Student] = {}
    doubt = None
    for is_same in (_same_id, _same_name):
        for place, listed in enumerate(new.students):
            if place in same:
                continue
            found = [student for student in unpaired if student.listed and is_same(student.listed, listed)]
            if not found:
                continue
            rows = [
                row for row, other in enumerate(new.students) if row not in same and is_same(other, listed)
            ]
            chosen = [student for student in found if answers.get(f"who{place}") == str(student.id)]
            if len(found) > len(rows) and not chosen:
                doubt = doubt or _who_stays(place, listed, found)
            same[place] = (chosen or found)[0]
            unpaired.remove(same[place])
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
    return Changes(same, [student for student in unpaired if student.place is not None], doubt)


def _who_stays(place: int, listed: Listed, namesakes: list[Student]) -> Doubt:
    words = say(
        "This room has more than one {name}. Which is number {n} on the new list?",
        name=listed.name,
        n=place + 1,
    )
    options = [Option(str(student.id), f"{student.full_name} · {student.name}") for student in namesakes]
    return Doubt(f"who{place}", words, options)


def _same_id(old: Listed, listed: Listed) -> bool:
    """Another platform may number other people alike, so the names must have a word in common."""
    return bool(old.id) and old.id == listed.id and bool(_words(old) & _words(listed))


def _same_name(old: Listed, listed: Listed) -> bool:
    return _words(old) == _words(listed)


@lru_cache(maxsize=1024)
def _words(listed: Listed) -> frozenset[str]:
    return frozenset(words_of(listed.name) or [listed.name])


def keep(room: Room, new: ClassList, answers: Mapping[str, str]) -> None:
    same, dropped, _ = changes(room, new, answers)
    removed = [student for student in same.values() if student.removed]
    if len(room.members) + len(removed) + len(new.students) - len(same) > MOST_STUDENTS:
        raise Refused("With that list the room would have more than {n} students.", n=MOST_STUDENTS)
    room.row.layout = new.layout
    for student in removed:
        roster.put_back(room, student)
    for student in dropped:
        student.place, student.listed = None, student.listed and replace(student.listed, cells=())
    for place, listed in enumerate(new.students):
        student = same.get(place) or roster.add(room, names.made_up(room.row.joined + 1)).student
        student.listed, student.place = listed, place
    room.keep(*room.students.values())
    room.refresh_all()
