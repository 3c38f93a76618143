"""Who is in a room: joining, coming and going, and what the teacher can do about one student."""

import hashlib

from cryptogames.base.words import Refused, phrase
from cryptogames.classroom import names
from cryptogames.classroom.limits import MOST_STUDENTS
from cryptogames.classroom.play.table import Member, Watcher
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.storage.rows import Student


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _called(room: Room, name: str) -> Member | None:
    wanted = names.likeness(name)
    return next(
        (member for member in room.members.values() if names.likeness(member.student.name) == wanted), None
    )


def holder(room: Room, token: str) -> Member | None:
    hashed = _hashed(token)
    return next((member for member in room.members.values() if member.student.token == hashed), None)


def admit(room: Room, nickname: str, token: str) -> Member:
    """A new student, or one whose seat the teacher has freed for another device."""
    name = names.read_nickname(nickname)
    member = _called(room, name)
    if member and member.student.token:
        raise Refused(
            "Someone here is already called {name}. Choose another nickname or, "
            "if that is you, ask your teacher to let you back in.",
            name=member.student.name,
        )
    if member is None:
        if room.row.locked:
            raise Refused("This room is locked. Ask your teacher to unlock it.")
        if len(room.members) >= MOST_STUDENTS:
            raise Refused("This room is full: it takes {n} students.", n=MOST_STUDENTS)
        room.row.joined += 1
        member = Member(Student(room.row.joined, name, None), room.time())
        room.members[room.row.joined], room.students[room.row.joined] = member, member.student
    member.student.token = _hashed(token)
    room.keep(member.student)
    return member


def connect(room: Room, student: int, connection: Watcher, homework: int | None) -> Member:
    """To what the class is doing, or else to a self-paced lesson that is still open."""
    if (before := room.attending(student)).connection is connection:
        disconnect(room, before)
    else:
        _show_out(room, student, "elsewhere", phrase("You are playing in another tab or on another device."))
    member = room.member(student)
    if homework in room.homework:
        member = room.apart[student] = Member(member.student, room.time(), homework=homework)
    member.connection, member.acted = connection, 0
    return member


def arrive(room: Room, member: Member) -> None:
    room.teaching_of(member).arrive(member)
    welcome_back(room, member)


def disconnect(room: Room, member: Member) -> None:
    member.connection, member.left_at = None, room.time()
    room.own_tables.leave(member)
    room.apart.pop(member.student.id, None)
    room.refresh_teachers()


def bring_back(room: Room) -> None:
    """To the class, those whose homework is no longer open as such."""
    for student, member in list(room.apart.items()):
        if member.homework not in room.homework and (connection := member.connection):
            arrive(room, connect(room, student, connection, None))
            connection.refresh()


def welcome_back(room: Room, member: Member) -> None:
    if member.table:
        member.table.welcome_back(member)
        if room.play:
            room.play.review_holds()
    room.refresh_teachers()


def _show_out(room: Room, student: int, reason: str, text: str) -> None:
    member = room.attending(student)
    if connection := member.connection:
        disconnect(room, member)
        connection.dismiss(reason, text)


def rename(room: Room, member: Member, nickname: str) -> None:
    name = names.read_nickname(nickname)
    if _called(room, name) not in (None, member):
        raise Refused("Someone here is already called {name}.", name=name)
    member.student.name = name
    room.keep(member.student)
    room.attending(member.student.id).refresh()
    if member.table:
        member.table.rename()


def free_seat(room: Room, member: Member) -> None:
    """Let the next device that gives this student's nickname carry on as them."""
    member.student.token = None
    room.keep(member.student)
    _show_out(
        room,
        member.student.id,
        "gone",
        phrase("Your teacher has freed your seat. Join again with the same nickname."),
    )


def remove(room: Room, member: Member) -> None:
    """Take a student out of the room. Their results and answers stay."""
    _show_out(room, member.student.id, "gone", phrase("Your teacher has taken you out of the room."))
    if room.unfinished:
        room.unfinished.unseat(member)
    elif member.table:
        member.table.sit({member.seat: None})  # on the screens; the store keeps who sat there
    del room.members[member.student.id]
    member.student.removed, member.student.token = True, None
    room.keep(member.student)


def erase(room: Room, number: int) -> None:
    """Remove a student, and erase their nickname, answers and results. Scrub the store afterwards."""
    if number in room.members:
        remove(room, room.members[number])
    room.store.drop(room.code, room.students.pop(number))
    room.store.disown(room.code, number)
    for workbook in room.workbooks.values():
        workbook.erase(number)
    for teaching in room.teachings.values():
        quoted = teaching.row.quoted
        teaching.row.quoted = {
            question: [who for who in quoted[question] if who != number] for question in quoted
        }
        room.keep(teaching.row)
    room.forget_debriefs()
    room.refresh_all()


def place(room: Room, member: Member, number: int | None) -> None:
    """Seat a student at a table: now, if a game is on, or else in the next one."""
    if play := room.unfinished:
        if play.plan.market:
            raise Refused("In one market everyone has a table of their own.")
        play.seat(member, number)
    else:
        others = [
            other for other in room.members.values() if other is not member and other.student.table == number
        ]
        if number and len(others) >= room.row.plan.size:
            raise Refused(
                "You have already put {n} students at table {number}.", n=len(others), number=number
            )
        member.student.table = number
    room.keep(member.student)
    member.refresh()


def seat_latecomers(room: Room) -> None:
    for member in room.members.values():
        if member.connection and member.table is None:
            room.game_on().seat_latecomer(member)
