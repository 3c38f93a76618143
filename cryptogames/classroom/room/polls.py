"""The questions that a teacher asks between single games. A lesson's are in `answering`."""

from typing import Any

import msgspec

from cryptogames.base.words import Refused
from cryptogames.classroom.play.table import Member
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.storage.rows import Poll, Question, Stage
from cryptogames.course.questions import QUESTIONS


def ask(room: Room, name: str) -> None:
    if name not in QUESTIONS:
        raise Refused("No lesson has that question.")
    show(room, room.add_poll(msgspec.convert(QUESTIONS[name], Question, from_attributes=True)).id, "open")


def show(room: Room, number: int | None, stage: Stage) -> None:
    """Put a question on every screen, which pauses the game, or with None put it away."""
    if number is not None:
        if number not in room.polls or room.polls[number].lesson:
            raise Refused("That question has not been asked.")
        room.polls[number].stage = stage
        room.keep(room.polls[number])
        if room.running:
            room.pause(True)
    room.head.poll = number
    room.keep()
    room.refresh_all()


def answer(room: Room, member: Member, number: int, choice: int) -> None:
    if number != room.head.poll or (poll := room.polls[number]).stage != "open":
        raise Refused("That question is closed.")
    if not 0 <= choice < len(poll.question.choices):
        raise Refused("That is not one of the answers.")
    poll.choices[member.student.id] = choice
    room.store.put(room.code, poll)
    room.refresh_teachers()


def state(poll: Poll) -> dict[str, Any]:
    """A question, with only as much of its outcome as the teacher has shown."""
    question, picks = poll.question, list(poll.choices.values())
    explained = poll.stage == "explained"
    return {
        "id": poll.id,
        "stage": poll.stage,
        "kind": question.kind,
        "text": question.text,
        "choices": question.choices,
        "counts": None if poll.stage == "open" else [picks.count(n) for n in range(len(question.choices))],
        "answer": question.answer if explained else None,
        "explanation": question.explanation if explained else None,
    }
