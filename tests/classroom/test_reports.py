"""What a teacher downloads, and reading it back."""

import asyncio
import csv
import io
import json
import os
import zipfile

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cryptogames as cg
from cryptogames.base.csv_files import read_results, write_sheet
from cryptogames.classroom.results import reports
from cryptogames.classroom.worker import Worker
from cryptogames.course.questions import QUESTIONS
from cryptogames.tables.saves import read_save
from tests.classroom.lessons import answer

NAMES = ["=1+1", "007", 'Zoë, "Z"']


@pytest.fixture
def download(school, tmp_path):
    def download(name):
        (tmp_path / name).write_bytes(reports.DOWNLOADS[name](school.rooms.get(school.code).archive()))
        return tmp_path / name

    return download


def test_the_results_are_what_the_students_saw_and_the_moves_replay_to_them(school, download):
    teacher, *students = school.open(names=NAMES, size=2, answers={"classic": "rounds 5"})
    school.play_on(students, turns=3)
    assert read_results(download("moves.csv")) == [], "a game in play stays on the server"
    school.play_on(students)
    results, moves = read_results(download("results.csv")), read_results(download("moves.csv"))
    for student in students:
        (row,) = (row for row in results if row["name"] == student.state["name"])
        view, seat = student.screen["view"], student.screen["seat"]
        assert (row["score"], row["buy_and_hold"]) == (
            view["wallets"][seat]["wealth"],
            view["buy_and_hold"][-1],
        )
        assert (row["table"], row["seat"], row["finished"]) == (student.state["table"], seat + 1, True)
        assert (row["won"], row["own_moves"]) == (seat in student.screen["winners"], student.state["serial"])
    with zipfile.ZipFile(download("everything.zip")) as files:
        saved = files.read("games/1-moon-table-1.json")
    assert [player.name for player in read_save(saved)[1].players] == [NAMES[0], NAMES[2]]
    game = cg.replay(saved, moves=0)
    for row in (row for row in moves if row["table"] == 1):
        game.play(row["seat"] - 1, json.loads(row["move"]))
    assert game.view(None) == school.table().game.view(None)
    assert teacher.room["played"] == [{"id": 1, "game": "moon"}]


def test_answers_are_marked_and_an_erased_student_is_forgotten(school, download):
    question = next(question for question in QUESTIONS.values() if question.answer is not None)
    teacher, ana, ben = school.open(names=["Ana", "Ben"])
    teacher.do("end")
    teacher.do("ask", question=question.id)
    for student in (ana, ben):
        answer(student, question.answer)
    teacher.do("erase", students=[2])
    (row,) = read_results(download("answers.csv"))
    assert (row["name"], row["answer"], row["right"]) == ("Ana", question.choices[question.answer], True)
    assert not any(b"Ben" in download(name).read_bytes() for name in reports.SHEETS)


@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(name=st.text("=+-@'\";,\t\r\n 1aé", min_size=1, max_size=6))
def test_no_nickname_becomes_a_formula_and_each_is_read_back_whole(tmp_path_factory, name):
    sheet = write_sheet("room", [{"room": "X", "name": name, "score": -5}])
    _, row = csv.reader(io.StringIO(sheet.decode("utf-8-sig"), newline=""))
    assert not any(part.strip().startswith(tuple("=+-@")) for part in row[1].split(";"))
    path = tmp_path_factory.getbasetemp() / "sheet.csv"
    path.write_bytes(sheet)
    assert read_results(path) == [{"room": "X", "name": name, "score": -5}]


def test_a_notebook_shows_nicknames_as_text(tmp_path):
    (tmp_path / "r.csv").write_bytes(write_sheet("room", [{"room": "X", "name": "<img src=x>"}]))
    assert "&lt;img" in read_results(tmp_path / "r.csv")._repr_html_()


@pytest.mark.parametrize(
    ("content", "words"),
    [(None, "cannot be read"), (b"", "not a file that"), (b"\xff\xfe", "UTF-8"), (b"room,name\nX", "Row 2")],
)
def test_another_file_gets_a_clear_error(tmp_path, content, words):
    if content is not None:
        (tmp_path / "r.csv").write_bytes(content)
    with pytest.raises(ValueError, match=words):
        read_results(tmp_path / "r.csv")


def test_the_worker_is_another_process_puts_urgent_jobs_first_and_outlives_a_failure():
    async def work():
        worker, results = Worker(), asyncio.Queue()
        worker.submit(bytes.fromhex, lambda: ("not hex",), results.put_nowait)
        worker.submit(bytes.fromhex, lambda: ("01",), results.put_nowait)
        worker.submit(os.getpid, tuple, results.put_nowait, urgent=True)
        return [await results.get() for _ in range(3)]

    pid, failed, after = asyncio.run(work())
    assert pid not in (None, os.getpid()) and (failed, after) == (None, b"\x01")


def test_a_worker_that_died_while_idle_is_replaced_and_the_job_is_done():
    async def work():
        worker, results = Worker(), asyncio.Queue()
        worker.stay(60)
        worker.submit(os.getpid, tuple, results.put_nowait)
        idle = psutil.Process(await results.get())
        idle.kill()
        worker.submit(bytes.fromhex, lambda: ("01",), results.put_nowait)
        found = await results.get()
        worker.dismiss()
        return found

    assert asyncio.run(work()) == b"\x01"
