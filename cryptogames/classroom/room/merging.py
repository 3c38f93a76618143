"""Two of a room's rows are one person."""

from cryptogames.base.words import Refused
from cryptogames.classroom.room import roster
from cryptogames.classroom.room.room import Room
from cryptogames.course import acts
from cryptogames.course.work import Work


def merge(room: Room, number: int, into: int) -> None:
    """The row that is on the class list stays, or else `into`. The other's devices become its own."""
    if number == into or not {number, into} <= room.students.keys():
        raise Refused("Choose two students of this room.")
    if room.unfinished and any(room.members[one].table for one in {number, into} & room.members.keys()):
        raise Refused("End this game first.")
    going, staying = room.students[number], room.students[into]
    if going.place is not None and staying.place is not None:
        raise Refused("Both are on the class list, so they are two people. Mend the list first.")
    if going.place is not None or (staying.removed and not going.removed):
        going, staying = staying, going
    first, second = sorted((going.id, staying.id))
    for workbook in room.workbooks.values():
        if going.id in workbook.works:
            workbook.works[staying.id] = _combined(workbook.of(first), workbook.of(second))
            workbook.keep([staying.id])
    staying.add_tokens(*going.tokens)
    staying.listed, staying.more_time = staying.listed or going.listed, staying.more_time or going.more_time
    room.keep(staying)
    room.store.reassign(room.code, going.id, staying.id)
    if going.id in room.members and (connection := room.attending(going.id).connection):
        connection.dismiss("busy", "")  # it comes back as the one who stays
    roster.erase(room, going.id)


def _combined(first: Work, second: Work) -> Work:
    """Where both answered, the older row's answer stands, unless they could still have changed it."""
    work = Work(led_to=second.led_to or first.led_to, walked_to=second.walked_to or first.walked_to)
    work.alone = "finished" if first.alone == "finished" else second.alone or first.alone
    for source in (first, second):
        for question, response in source.responses.items():
            acts.take_response(work, question, response)
        for step, activity in source.activities.items():
            if not work.activity(step).done:
                work.activities[step] = activity
    return work
