"""What the teacher's dashboard is shown. It may be on a projector, so it holds no hand, seed or key."""

import time
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from cryptogames.base.words import phrase, say, told
from cryptogames.catalog import load_outside_games, specs
from cryptogames.classroom.lesson.asides import ASIDES
from cryptogames.classroom.limits import LONGEST_NICKNAME, OLD_AFTER_DAYS, TICKET_MINUTES
from cryptogames.classroom.play.play import Play, seating
from cryptogames.classroom.play.table import ClassTable, Member
from cryptogames.classroom.room.preview import PreviewRoom
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.room.rooms import DAY, Rooms
from cryptogames.classroom.web.connection import Fields
from cryptogames.classroom.web.pacing import homework_list
from cryptogames.course.pages import Page
from cryptogames.course.questions import LONGEST_TEXT, MOST_CHOICES
from cryptogames.spec import Spec

Status: TypeAlias = Literal["here", "stuck", "away", "absent", "covered", "held", "finished", "unseated"]


def menu(addresses: Sequence[str], tickets: bool, lessons: Sequence[Page]) -> dict[str, Any]:
    """What the teacher can choose from, and the addresses at which phones may reach this server."""
    return {
        "games": [_game(spec) for spec in sorted(specs().values(), key=lambda spec: spec.order)],
        "lessons": [
            {"name": page.name, "title": page.title if page.own else say(page.title), "minutes": page.minutes}
            for page in lessons
        ],
        "left_out": load_outside_games(),
        "questions": [
            {
                "id": name,
                "lesson": first.lesson,
                "kind": first.kind,
                "texts": [first.text, *(later.text for later in more)],
            }
            for name, (first, *more) in ASIDES.items()
        ],
        "addresses": addresses,
        "ticket_minutes": TICKET_MINUTES if tickets else None,
        "longest_nickname": LONGEST_NICKNAME,
        "longest_question": LONGEST_TEXT,
        "most_choices": MOST_CHOICES,
    }


def _game(spec: Spec) -> dict[str, Any]:
    return {
        "name": spec.game.name,
        "title": spec.title,
        "about": spec.about,
        "lesson": spec.lesson,
        "fields": spec.form(),
        "answers": dict(spec.class_answers),
        "least": spec.game.seating[0],
        "most": spec.game.seating[-1],
        "size": min(spec.size, spec.game.seating[-1]),
        "one_market": spec.one_market,
    }


def room_list(rooms: Rooms) -> list[dict[str, Any]]:
    def entry(code: str, used: float) -> dict[str, Any]:
        return {
            "code": code,
            **rooms.store.summary(code)._asdict(),
            "used": used,
            "old": time.time() - used > OLD_AFTER_DAYS * DAY,
        }

    return [entry(code, used) for code, used in rooms.store.rooms().items()]


def room_state(room: Room, reviewing: int | None) -> Fields:
    play, on, row, members = room.play, room.unfinished, room.row, list(room.members.values())
    debriefed = reviewing or (play.row.id if play and play.row.ended else None)
    watched = on or _ended_on_screen(room)
    if on:
        places = {member: table.number for table in on.tables.values() for member in table.students}
    else:
        places = {
            member: number for number, group in seating(row.plan, room.expected).items() for member in group
        }
    return Fields(
        code=room.code,
        name=row.name,
        invitation=row.invitation,
        locked=row.locked,
        problem=room.problem and told(room.problem),
        plan={name: value for name, value in Fields.of(row.plan).items() if name != "options"},
        phase=_phase(play),
        students=[_student(room, member, places.get(member)) for member in members],
        removed=[
            {"id": student.id, "name": student.name, "full_name": student.full_name}
            for student in room.students.values()
            if student.removed
        ],
        tables=[_table(table) for table in on.tables.values() if table.students] if on else [],
        hold=_hold(on) if on and on.plan.hold else None,
        prices=watched.prices() if watched else None,
        projected=watched.projected() if watched else None,
        has_list=row.layout is not None,
        asking=[
            {"number": asker.number, "name": asker.name, "guess": asker.guess}
            for asker in room.doorstep.waiting
        ],
        preview=isinstance(room, PreviewRoom),
        homework=homework_list(room),
        asked=_asked(room),
        played=[{"id": past.id, "game": past.plan.game} for past in room.plays.values() if past.ended],
        debriefed=debriefed,
        debrief=room.debriefs.of_class(room.plays[debriefed]) if debriefed else None,
    )


def _ended_on_screen(room: Room) -> Play | None:
    """In a lesson, a game's last scene stays up until the teacher goes on to its debrief."""
    teaching = room.teaching
    in_play = room.row.teaching is not None and teaching.here().stage == "play"
    return teaching.play_of(None) if in_play else None


def _asked(room: Room) -> dict[str, dict[str, int]]:
    """Of the Questions tab's that the class has had: how many answered, and whether they know the result."""
    found = {}
    for name, (question, *_) in ASIDES.items():
        if (workbook := room.workbook_called(question.lesson)) and question.id in workbook.questions:
            answered = [work for work in workbook.works.values() if work.answer(question) is not None]
            told = any(work.response(question).shown for work in answered)
            found[name] = {"answered": len(answered), "told": told}
    return found


def _phase(play: Play | None) -> Literal["lobby", "dealt", "playing", "paused", "ended"]:
    if play is None:
        return "lobby"
    if play.row.ended:
        return "ended"
    return "playing" if not play.paused else "paused" if play.begun else "dealt"


def _student(room: Room, member: Member, table: int | None) -> dict[str, Any]:
    student = member.student
    return {
        "id": student.id,
        "name": student.name,
        "table": table,
        "full_name": student.full_name,
        "school_id": student.listed.id if student.listed else None,
        "on_list": student.place is not None,
        "more_time": student.more_time,
        "placed": student.table,
        "connected": member.connection is not None,
        "status": "homework" if student.id in room.apart else _status(member, room.unfinished),
    }


def _status(member: Member, play: Play | None) -> Status:
    table = member.table if play else None
    if table and table.over:
        return "finished"
    if table and member.covered:
        return "covered"
    if member.connection is None and member.student.listed and table is None:
        return "absent"
    if member.connection is None:
        return "away"
    if table is None:
        return "unseated" if play else "here"
    return "held" if table.held else "stuck" if table.is_stuck(member) else "here"


def _table(table: ClassTable) -> dict[str, Any]:
    return {
        "number": table.number,
        "over": table.over,
        "held": table.held,
        "share": 1 if table.over else round(min(1, table.progress.share), 3),
        "words": phrase("Finished") if table.over else table.progress.words,
        "bots": table.members.count(None),
    }


def _hold(play: Play) -> dict[str, int]:
    arrived, coming = play.at_gate()
    return {"gate": play.row.gate, "arrived": len(arrived), "coming": len(coming)}
