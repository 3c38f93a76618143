"""What the teacher's dashboard is shown. It may be on a projector, so it holds no hand, seed or key."""

import time
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from cryptogames.base.words import phrase, say, told
from cryptogames.catalog import load_outside_games, specs
from cryptogames.classroom.limits import LONGEST_NICKNAME, OLD_AFTER_DAYS, TICKET_MINUTES
from cryptogames.classroom.play.play import Play, seating
from cryptogames.classroom.play.table import ClassTable, Member
from cryptogames.classroom.room import polls
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.room.rooms import DAY, Rooms
from cryptogames.classroom.web.connection import Fields
from cryptogames.course.pages import Page
from cryptogames.course.questions import QUESTIONS
from cryptogames.spec import Spec

Status: TypeAlias = Literal["here", "stuck", "away", "covered", "held", "finished", "unseated", "freed"]


def menu(addresses: Sequence[str], tickets: bool, lessons: Sequence[Page]) -> dict[str, Any]:
    """What the teacher can choose from, and the addresses at which phones may reach this server."""
    return {
        "games": [_game(spec) for spec in sorted(specs().values(), key=lambda spec: spec.order)],
        "lessons": [
            {"name": it.name, "title": it.title if it.own else say(it.title), "minutes": it.minutes}
            for it in lessons
        ],
        "left_out": load_outside_games(),
        "questions": [
            {"id": name, "lesson": asked.lesson, "kind": asked.kind, "text": asked.text}
            for name, asked in QUESTIONS.items()
        ],
        "addresses": addresses,
        "ticket_minutes": TICKET_MINUTES if tickets else None,
        "longest_nickname": LONGEST_NICKNAME,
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
    play, head, members = room.play, room.head, list(room.members.values())
    on = play if play and not play.note.ended else None
    debriefed = reviewing or (play.note.id if play and play.note.ended else None)
    if on:
        places = {member: table.number for table in on.tables.values() for member in table.students}
    else:
        places = {member: number for number, group in seating(head.plan, members).items() for member in group}
    return Fields(
        code=room.code,
        name=head.name,
        invitation=head.invitation,
        locked=head.locked,
        problem=room.problem and told(room.problem),
        plan={name: value for name, value in Fields.of(head.plan).items() if name != "options"},
        phase=_phase(play),
        students=[_student(member, places.get(member), on) for member in members],
        removed=[{"id": it.id, "name": it.name} for it in room.students.values() if it.removed],
        tables=[_table(table) for table in on.tables.values() if table.students] if on else [],
        hold=_hold(on) if on and on.plan.hold else None,
        prices=on.prices() if on else None,
        projected=on.projected() if on else None,
        poll=head.poll,
        polls=[
            {**polls.state(poll), "answered": len(poll.choices), "play": poll.play}
            for poll in room.polls.values()
            if not poll.lesson
        ],
        played=[{"id": note.id, "game": note.plan.game} for note in room.notes.values() if note.ended],
        debriefed=debriefed,
        debrief=room.debriefs.of_class(room.notes[debriefed]) if debriefed else None,
    )


def _phase(play: Play | None) -> Literal["lobby", "dealt", "playing", "paused", "ended"]:
    if play is None:
        return "lobby"
    if play.note.ended:
        return "ended"
    return "playing" if not play.paused else "paused" if play.begun else "dealt"


def _student(member: Member, table: int | None, play: Play | None) -> dict[str, Any]:
    student = member.student
    return {
        "id": student.id,
        "name": student.name,
        "table": table,
        "placed": student.table,
        "connected": member.connection is not None,
        "status": _status(member, play),
    }


def _status(member: Member, play: Play | None) -> Status:
    table = member.table if play else None
    if member.student.token is None:
        return "freed"
    if table and table.over:
        return "finished"
    if table and member.covered:
        return "covered"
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
    return {"gate": play.note.gate, "arrived": len(arrived), "coming": len(coming)}
