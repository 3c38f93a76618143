"""One row a student: what they completed, and their marks. Wealth is no part of it."""

from collections.abc import Container, Iterable, Sequence

from cryptogames.base.csv_files import Row, write_sheet
from cryptogames.classroom.storage.rows import Archive, MoveRow, Poll, Teaching
from cryptogames.course.steps import Coins, Game, Market, Script

MARKED = ("exit", "question")  # predictions and polls are never marked
COLUMNS = "room room_name student name questions_answered games_played exit_right exit_questions"


def gradebook_csv(archive: Archive) -> bytes:
    players = {
        note.id: {
            it.student or 0
            for table in tables
            for it in map(MoveRow._make, table.moves)
            if it.mover == "student"
        }
        for note, tables in archive.plays
    }
    lessons = [
        (f"lesson {number} {script.title}", _tasks(archive, script, note, players), note)
        for number, (script, note) in enumerate(
            (it for it in archive.lessons if it[1].polls or it[1].seen), 1
        )
    ]

    def row(student: int, name: str) -> Row:
        right, asked = _marks(archive.polls, student)
        cells: dict[str, int | str] = {
            "room": archive.code,
            "room_name": archive.name,
            "student": student,
            "name": name,
            "questions_answered": sum(student in poll.answered for poll in archive.polls),
            "games_played": sum(student in moved for moved in players.values()),
            "exit_right": right,
            "exit_questions": asked,
        }
        for title, tasks, note in lessons:
            right, asked = _marks((poll for poll in archive.polls if poll.lesson == note.id), student)
            cells[f"{title}: completed"] = sum(student in done for done in tasks)
            cells[f"{title}: activities"] = len(tasks)
            cells[f"{title}: exit_right"], cells[f"{title}: exit_questions"] = right, asked
        return cells

    by_name = sorted(archive.names.items(), key=lambda pair: pair[1].casefold())
    return write_sheet(COLUMNS, [row(student, name) for student, name in by_name])


def _marks(polls: Iterable[Poll], student: int) -> tuple[int, int]:
    marked = [poll for poll in polls if poll.question.kind in MARKED]
    return sum(poll.choices.get(student) == poll.question.answer for poll in marked), len(marked)


def _tasks(
    archive: Archive, script: Script, note: Teaching, players: dict[int, set[int]]
) -> Sequence[Container[int]]:
    """For each question, game and activity that anyone reached, those who did it."""
    polls = {poll.id: poll for poll in archive.polls}
    desks = {work.id: work.desks[note.id] for work in archive.work if note.id in work.desks}
    tasks: list[Container[int]] = [polls[number].answered for number in note.polls.values()]
    for index, step in enumerate(script.steps):
        if isinstance(step, Game):
            plays = [it for it in (*note.plays.get(index, ()), note.own_plays.get(index)) if it in players]
            tasks += [{student for it in plays if it for student in players[it]}] if plays else []
        elif isinstance(step, (Coins, Market)) and index in note.seen:
            tasks.append({student for student, desk in desks.items() if index in desk.done})
    return tasks
