"""Getting in, getting back in, and being kept out."""

import pytest

from cryptogames.classroom import limits, names
from cryptogames.classroom.room import rooms, roster
from cryptogames.classroom.web import student
from tests.classroom.school import Student


def test_a_code_is_read_whatever_its_case_and_spacing(school):
    (teacher,) = school.open()
    assert school.try_joining("Ana", code=f" {school.code[:3].lower()}-{school.code[3:]} ") is None
    assert teacher.student("Ana")["status"] == "here"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ana \t Lee\n", "Ana Lee"),
        ("\u202eAna\x00", "Ana"),
        ("<b>$x$</b>", "<b>$x$</b>"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("x" + "\u0316" * 50, "x" + "\u0316" * 4),
    ],
)
def test_a_nickname_loses_only_what_cannot_be_seen(typed, kept):
    assert names.read_nickname(typed) == kept


@pytest.mark.parametrize("typed", ["", " \u200b\u3164", "\u200d", "\u0316", "x" * 21, "YOU"])
def test_a_nickname_that_names_nobody_is_refused(typed):
    with pytest.raises(ValueError, match="nickname"):
        names.read_nickname(typed)


def test_a_nickname_does_not_open_its_owners_seat(school):
    _, ana = school.open(names=["Ana"])
    ana.leave()
    assert "already called Ana" in school.try_joining("ａ NA")


def test_a_join_sent_twice_makes_one_student(school):
    teacher, ana = school.open(names=["Ana"], start=False)
    Student(school).do("join", code=school.code, token=ana.token, name="Ana")
    assert len(teacher.room["students"]) == 1
    assert ana.hung_up and ana.heard[-1]["reason"] == "elsewhere"


def test_a_locked_room_takes_back_its_own_students_and_no_others(school):
    teacher, ana = school.open(names=["Ana"])
    teacher.do("lock", locked=True)
    assert "locked" in school.try_joining("Ben")
    assert ana.come_back().state["name"] == "Ana"
    teacher.do("lock", locked=False)
    assert school.try_joining("Ben") is None


def test_a_removed_student_is_out_and_a_bot_has_the_seat(school):
    teacher, ana, ben = school.open(names=["Ana", "Ben"], size=2)
    teacher.do("remove", students=[1])
    assert ana.hung_up and ben.screen["players"][0]["bot"]
    assert "no longer there" in school.try_joining(None, token=ana.token)
    school.wait(10)
    assert ben.can_move


def test_a_new_name_reaches_the_whole_table(school):
    teacher, ana, ben = school.open(names=["Ana", "Ben"])
    assert "already called" in teacher.say("rename", student=1, name="ben")
    teacher.do("rename", student=1, name="Anna")
    assert ana.state["name"] == ben.screen["players"][0]["name"] == "Anna"


def test_a_school_may_mistype_a_lot_but_guessing_is_slow(school, monkeypatch):
    teacher, ana = school.open(names=["Ana"])
    monkeypatch.setattr(school, "wait", lambda seconds: school.loop.advance(0))
    for _ in range(limits.WRONG_CODES[0]):
        assert "no room with that code" in school.try_joining("X", code="AAAAAA")
    assert "Too many wrong codes" in school.try_joining("X", code="AAAAAA")
    assert "Too many wrong codes" in school.try_joining("X"), "or a right guess would show"
    assert school.try_joining("Link", invitation=teacher.room["invitation"]) is None
    assert school.try_joining("Other", address="another school") is None
    assert ana.come_back().state["name"] == "Ana"
    school.loop.advance(2)
    assert school.try_joining("Later") is None


def test_seats_rooms_and_phones_are_limited(school, monkeypatch):
    monkeypatch.setattr(roster, "MOST_STUDENTS", 2)
    monkeypatch.setattr(rooms, "MOST_ROOMS", 1)
    _, ana, _ = school.open(names=["Ana", "Ben"])
    assert "room is full" in school.try_joining("Cy")
    assert "at most 1 rooms" in school.teacher().say("choose", game="moon")
    monkeypatch.setattr(student, "MOST_PHONES", 2)
    assert "server is full" in school.try_joining("Cy")
    assert ana.come_back().state["phase"] == "playing"


def test_sockets_that_never_join_make_way_and_time_out(school, monkeypatch):
    monkeypatch.setattr(student, "MOST_STRANGERS", 2)
    first, second, third = (Student(school) for _ in range(3))
    assert (first.hung_up, second.hung_up, third.hung_up) == (True, False, False)
    school.wait(limits.JOIN_WITHIN)
    assert third.hung_up and not school.rooms.strangers


def test_a_flood_of_messages_ends_only_that_connection(school):
    _, ana, ben = school.open(names=["Ana", "Ben"], market=True)
    for _ in range(limits.STUDENT_MESSAGES[0] + 1):
        ana.connection.receive('{"type": "ping"}')
    assert ana.hung_up
    assert ben.play("ready") is None


@pytest.mark.parametrize("message", [{"type": "start"}, {"type": "end"}, {"type": "remove", "students": [1]}])
def test_a_student_cannot_give_the_teachers_orders(school, message):
    teacher, ana = school.open(names=["Ana"])
    assert "cannot be read" in ana.say(**message)
    assert teacher.room["phase"] == "playing"
