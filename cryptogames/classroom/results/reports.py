"""Debriefs and downloads. Each takes plain data and gives bytes, so that the worker can run it."""

import io
import zipfile
from collections.abc import Callable
from functools import lru_cache

import msgspec

from cryptogames.base.csv_files import Row, write_sheet
from cryptogames.base.words import phrase, say
from cryptogames.catalog import replay, spec_for
from cryptogames.classroom import names
from cryptogames.classroom.results.games import Result, results
from cryptogames.classroom.results.gradebook import answers_csv, gradebook_csv, gradebook_xlsx, marks_csv
from cryptogames.classroom.storage.rows import Archive, MoveRow, Plan, TableRows
from cryptogames.debriefs.panels import Bar, Bars
from cryptogames.engine import Seat
from cryptogames.tables.saves import Seating, write_save

_replay = lru_cache(maxsize=1)(replay)  # a table's seats ask one after another


def seat_debrief(record: bytes, seat: Seat) -> bytes:
    game = _replay(record)
    return msgspec.json.encode(spec_for(game.name).end_screen(game, seat))


def class_debrief(plan: Plan, tables: list[TableRows], students: set[int]) -> bytes:
    spec, everyone = spec_for(plan.game), results(tables, students)
    active = [result for result in everyone if result.own_moves]
    counted = [result for result in active if spec.tallied or not result.main.inherited]
    seated = [seat for result in counted for seat in (result.seats if spec.tallied else [result.main])]
    return msgspec.json.encode(
        {
            "blocks": (spec.class_debrief(seated) or [_outcomes(counted)]) if counted else [],
            "talk": spec.talk,
            "idle": len(everyone) - len(active),
            "inherited": len(active) - len(counted),
            "unfinished": sum(not result.finished for result in counted),
        }
    )


def _outcomes(everyone: list[Result]) -> Bars:
    """What can be said after any game, where the game itself has nothing to say."""
    finished = [result for result in everyone if result.finished]
    winners = [result for result in finished if result.won]
    groups = (
        (say("Won"), winners),
        (say("Did not win"), [result for result in finished if result.won is False]),
        (say("Finished"), [result for result in finished if result.won is None]),
        (say("Had not finished"), [result for result in everyone if not result.finished]),
    )
    bars = [
        Bar(label, len(group) / len(everyone), str(len(group)), students=[result.student for result in group])
        for label, group in groups
        if group
    ]
    title = phrase("{finished} of {all} {all:student|students} finished")
    if any(result.won is not None for result in finished):
        title = phrase("{won} of {all} {all:student|students} won at their table")
    facts = {"won": len(winners), "finished": len(finished), "all": len(everyone)}
    return Bars(say(title, **facts), say("“Show names” lists the students in each group."), bars)


def own_results(plan: Plan, tables: list[TableRows], students: set[int]) -> bytes:
    """By student, what they are told where their table's end screen is missing or is not all theirs."""

    def told(result: Result) -> dict[str, object]:
        figures, sentences = result.figures, spec_for(plan.game).own_result
        known = [key for key, value in figures.items() if value is not None and value is not False]
        lines = [say(words, **figures) for key, words in sentences.items() if key in known]
        return {"lines": lines, "shared": result.main.inherited or len(result.seats) > 1}

    return msgspec.json.encode(
        {
            result.student: told(result)
            for result in results(tables, students)
            if not result.finished or result.main.inherited or len(result.seats) > 1
        }
    )


def figures(plan: Plan, tables: list[TableRows], students: set[int]) -> bytes:
    """By student, for those whose result is their own doing."""
    tallied = spec_for(plan.game).tallied
    own = [
        result
        for result in results(tables, students)
        if result.own_moves and (tallied or not result.main.inherited)
    ]
    return msgspec.json.encode({result.student: result.figures for result in own})


def results_csv(archive: Archive) -> bytes:
    rows: list[Row] = [
        {
            "room": archive.code,
            "play": play.id,
            "game": play.plan.game,
            "table": result.table,
            "seat": result.main.seat + 1,
            "student": result.student,
            "name": archive.students[result.student].full_name,
            "finished": result.finished,
            "won": result.won,
            "own_moves": result.own_moves,
            "moves_made_for_them": result.made_for_them,
            **result.figures,
        }
        for play, tables in archive.plays
        for result in results(tables, archive.students)
    ]
    return write_sheet("room play game table seat student name finished won score", rows)


def moves_csv(archive: Archive) -> bytes:
    full_names = archive.names
    rows = [
        {
            **where,
            "step": step,
            "seconds": move.at / 1000,
            "seat": None if move.seat is None else move.seat + 1,
            "student": move.student,
            "name": full_names.get(move.student or 0),
            "by": move.mover,
            "kind": msgspec.json.decode(move.move)["kind"],
            "move": move.move,
        }
        for where, table in archive.tables()
        for step, move in enumerate(map(MoveRow._make, table.moves), 1)
    ]
    return write_sheet("room play game table step seconds seat student name by kind move", rows)


def everything_zip(archive: Archive) -> bytes:
    """The sheets, and each table as a saved game that a notebook's table can open and step through."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as files:
        for name, make in SHEETS.items():
            files.writestr(name, make(archive))
        for play, tables in archive.plays:
            plan = play.plan
            for table in tables:
                nicknames = [
                    archive.students[who].name if who in archive.students else None for who in table.students
                ]
                seating = Seating(
                    tuple(names.players(spec_for(plan.game), nicknames)), plan.timed, plan.minutes
                )
                save = write_save(table.game(), seating)
                files.writestr(f"games/{play.id}-{plan.game}-table-{table.number}.json", save)
    return packed.getvalue()


SHEETS = {
    "gradebook.csv": gradebook_csv,
    "results.csv": results_csv,
    "moves.csv": moves_csv,
    "answers.csv": answers_csv,
}
DOWNLOADS: dict[str, Callable[[Archive], bytes]] = {
    **SHEETS,
    "gradebook.xlsx": gradebook_xlsx,
    "marks.csv": marks_csv,
    "everything.zip": everything_zip,
}
