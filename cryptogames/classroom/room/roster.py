"""Who is in a room: joining, coming and going, and what the teacher can do about one student."""

from cryptogames.base.words import Refused, phrase
from cryptogames.class_lists.model import Listed
from cryptogames.classroom import names
from cryptogames.classroom.limits import MOST_STUDENTS
from cryptogames.classroom.play.table import Member, Watcher
from cryptogames.classroom.room import signing_in
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.storage.rows import Student


class NameTaken(Refused):
    pass


def called(room: Room, name: str) -> Member | None:
    wanted = names.likeness(name)
    return next(
        (member for member in room.members.values() if names.likeness(member.student.name) == wanted), None
    )


def _check_space(room: Room) -> None:
    if len(room.members) >= MOST_STUDENTS:
        raise Refused("This room is full: it takes {n} students.", n=MOST_STUDENTS)


def add(room: Room, nickname: str) -> Member:
    _check_space(room)
    room.row.joined += 1
    student = room.students[room.row.joined] = Student(room.row.joined, nickname, None)
    student.renew_code()
    room.members[student.id] = Member(student, room.time())
    room.keep(student)
    return room.members[student.id]


def add_by_name(room: Room, name: str) -> Member:
    """Someone who is not on the class list. Their name is kept from classmates, like those that are."""
    member = add(room, names.made_up(room.row.joined + 1))
    member.student.listed = Listed(name)
    room.keep(member.student)
    return member


def admit(room: Room, nickname: str, token: str) -> Member:
    """A new student, under a nickname of their choosing."""
    name = names.read_nickname(nickname)
    if member := called(room, name):
        raise NameTaken(
            "Someone here is already called {name}. If that is you, type your own code, or ask your teacher.",
            name=member.student.name,
        )
    if room.row.locked:
        raise Refused("This room is locked. Ask your teacher to unlock it.")
    member = add(room, name)
    signing_in.add_device(room, member.student, signing_in.hashed(token))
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
    if called(room, name) not in (None, member):
        raise Refused("Someone here is already called {name}.", name=name)
    member.student.name = name
    room.keep(member.student)
    room.attending(member.student.id).refresh()
    if member.table:
        member.table.rename()


def replace_code(room: Room, member: Member) -> None:
    """The old code and link stop working, and so does every device that was signed in."""
    member.student.renew_code()
    member.student.token = None
    room.keep(member.student)
    _show_out(
        room,
        member.student.id,
        "gone",
        phrase("Your code has been replaced. Ask your teacher for the new one."),
    )


def give_more_time(room: Room, member: Member, wanted: bool) -> None:
    member.student.more_time = wanted
    room.keep(member.student)
    if table := room.attending(member.student.id).table:
        table.rename()


def let_in(room: Room, number: int, student: int | None) -> None:
    """Someone at the door, as this student or else as a new one."""
    _, asker = room.doorstep.find(number)
    member = room.member(student) if student else add_by_name(room, asker.name)
    room.doorstep.let_in(number, member.student)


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


def put_back(room: Room, student: Student) -> None:
    """With their work and their code. If their nickname has been taken meanwhile, they get a made-up one."""
    _check_space(room)
    if called(room, student.name):
        student.name = names.made_up(student.id)
    student.removed = False
    room.members[student.id] = Member(student, room.time())
    room.keep(student)


def erase(room: Room, number: int) -> None:
    """Remove a student, and erase their nickname, answers and results. Scrub the store afterwards."""
    if number in room.members:
        remove(room, room.members[number])
    room.store.drop(room.code, room.students.pop(number))
    room.store.reassign(room.code, number, None)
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
