"""Who is in a room: joining, coming and going, and what the teacher can do about one student."""

import hashlib

from cryptogames.base.words import Refused, phrase
from cryptogames.classroom import names
from cryptogames.classroom.limits import MOST_STUDENTS
from cryptogames.classroom.play.table import Member, Watcher
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.storage.rows import Student, Teaching, Work


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _called(room: Room, name: str) -> Member | None:
    wanted = names.likeness(name)
    return next((it for it in room.members.values() if names.likeness(it.student.name) == wanted), None)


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
        if room.head.locked:
            raise Refused("This room is locked. Ask your teacher to unlock it.")
        if len(room.members) >= MOST_STUDENTS:
            raise Refused("This room is full: it takes {n} students.", n=MOST_STUDENTS)
        room.head.joined += 1
        member = Member(Student(room.head.joined, name, None), room.time())
        room.members[room.head.joined], room.students[room.head.joined] = member, member.student
        if room.play and room.play.plan.market and not (room.play.note.ended or room.lesson):
            room.play.seat(member, None)
    member.student.token = _hashed(token)
    room.keep(member.student)
    return member


def connect(room: Room, member: Member, connection: Watcher) -> None:
    _show_out(room, member, "elsewhere", phrase("You are playing in another tab or on another device."))
    member.connection = connection
    if room.lesson:
        room.lesson.arrive(member)
    elif member.table is None and room.play and room.play.growing:
        room.play.seat_latecomer(member)
    welcome_back(room, member)


def disconnect(room: Room, member: Member) -> None:
    member.connection, member.left_at = None, room.time()
    if room.lesson:
        room.lesson.own.leave(member)
    room.refresh_teachers()


def welcome_back(room: Room, member: Member) -> None:
    if member.table:
        member.table.welcome_back(member)
        if room.play:
            room.play.review_holds()
    room.refresh_teachers()


def _show_out(room: Room, member: Member, reason: str, text: str) -> None:
    if connection := member.connection:
        disconnect(room, member)
        connection.dismiss(reason, text)


def rename(room: Room, member: Member, nickname: str) -> None:
    name = names.read_nickname(nickname)
    if _called(room, name) not in (None, member):
        raise Refused("Someone here is already called {name}.", name=name)
    member.student.name = name
    room.keep(member.student)
    member.refresh()
    if member.table:
        member.table.rename()


def free_seat(room: Room, member: Member) -> None:
    """Let the next device that gives this student's nickname carry on as them."""
    member.student.token = None
    room.keep(member.student)
    _show_out(
        room, member, "gone", phrase("Your teacher has freed your seat. Join again with the same nickname.")
    )


def remove(room: Room, member: Member) -> None:
    """Take a student out of the room. Their results and answers stay."""
    if room.lesson:
        room.lesson.own.leave(member)
    if room.play and not room.play.note.ended:
        room.play.unseat(member)
    elif member.table:
        member.table.sit({member.seat: None})  # on the screens; the store keeps who sat there
    del room.members[member.student.id]
    member.student.removed, member.student.token = True, None
    room.keep(member.student)
    _show_out(room, member, "gone", phrase("Your teacher has taken you out of the room."))


def erase(room: Room, number: int) -> None:
    """Remove a student, and erase their nickname, answers and results. Scrub the store afterwards."""
    if number in room.members:
        remove(room, room.members[number])
    room.store.drop(room.code, room.students.pop(number))
    room.store.disown(room.code, number)
    room.store.drop(room.code, room.work.pop(number, Work(number)))
    answered = [poll for poll in room.polls.values() if number in poll.answered]
    for poll in answered:
        poll.forget(number)
    taught = room.store.parts(room.code, Teaching) | (
        {room.lesson.note.id: room.lesson.note} if room.lesson else {}
    )
    for seen in (seen for note in taught.values() for seen in note.seen.values()):
        seen.discard(number)
    room.keep(*answered, *taught.values())
    room.forget_debriefs()
    room.refresh_all()


def place(room: Room, member: Member, number: int | None) -> None:
    """Seat a student at a table: now, if a game is on, or else in the next one."""
    if room.play and not room.play.note.ended:
        if room.play.plan.market:
            raise Refused("In one market everyone has a table of their own.")
        room.play.seat(member, number)
    else:
        others = [it for it in room.members.values() if it is not member and it.student.table == number]
        if number and len(others) >= room.head.plan.size:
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
