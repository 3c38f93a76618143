"""Nothing is lost: restarts, moves sent twice, a failing disk, and the store's own file."""

import csv
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import SystemRandom

import pytest

from cryptogames.catalog import BUILT_IN, new_game
from cryptogames.classroom import limits
from cryptogames.classroom.play import clock
from cryptogames.classroom.storage import store
from cryptogames.classroom.storage.rows import Pending
from cryptogames.classroom.storage.store import Store
from cryptogames.course.questions import QUESTIONS
from tests.classroom.lessons import answer, questions
from tests.classroom.school import Student

SAMPLE = Path(__file__).with_name("samples") / "rooms-1.sql"
SEC_IN_SEAT_2 = next(seed for seed in range(99) if "sec" in new_game("bitconnect", 3, seed).hands[2])
SKIP_AND_STOP = next(
    seed
    for seed in range(999)
    if "skip" in (hands := new_game("bitconnect", 3, seed).hands)[0] and "stop" in hands[2]
)


@pytest.mark.parametrize("game", BUILT_IN)
def test_after_a_restart_every_seat_is_as_it_was_and_paused(school, game):
    _, *students = school.open(game, ["Ana", "Ben", "Cy"], size=2)
    school.wait(3)
    school.play_on(students, turns=2)
    school.teacher(school.code).do("pause", paused=True)
    before = [student.screen for student in students]
    school.restart()
    students = [student.come_back() for student in students]
    assert all(student.screen["clock"]["paused"] for student in students)
    for student, screen in zip(students, before, strict=True):
        assert all(
            student.screen[part] == screen[part] for part in ("view", "seat", "players", "step", "deal")
        )
    school.teacher(school.code).do("pause", paused=False)
    school.play_on(students, turns=10)
    assert students[0].screen["step"] > before[0]["step"]


def test_a_restart_keeps_the_lock_the_hold_and_the_answers(school):
    teacher, ana, _ = school.open(names=["Ana", "Ben"], market=True, hold=1)
    ana.play("ready")
    ana.play("draw")
    teacher.do("lock", locked=True)
    teacher.do("ask", question=next(iter(QUESTIONS)))
    answer(ana, 1)
    school.restart()
    ana = ana.come_back()
    (question,) = questions(ana)
    school.teacher(school.code).do("putaway")
    assert ana.state["phase"] == "held" and question["mine"] == question["choices"][1]["id"]
    assert "locked" in school.try_joining("Cy")


def test_a_move_sent_twice_counts_once_even_across_a_restart(school):
    _, ana = school.open(names=["Ana"], market=True)
    move = {"serial": 1, "deal": ana.screen["deal"], "move": {"kind": "buy", "coin": "BTC"}}
    ana.do("move", **move)
    ana.do("move", **move)
    school.restart()
    school.teacher(school.code).do("pause", paused=False)
    ana = ana.come_back()
    ana.do("move", **move)
    assert (ana.state["serial"], ana.screen["step"]) == (1, 1)


def test_a_move_that_cannot_be_stored_is_not_shown_and_the_room_pauses(school):
    teacher, ana, ben = school.open(names=["Ana", "Ben"], size=2)
    ana.play("buy", coin="BTC")
    school.rooms.store._db.execute("PRAGMA query_only = ON")
    assert "could not be saved" in ana.play("ready")
    assert (ana.state["serial"], ana.screen["step"], ben.screen["step"]) == (1, 1, 1)
    assert teacher.room["phase"] == "paused" and "readonly" in teacher.room["problem"]
    school.rooms.store._db.execute("PRAGMA query_only = OFF")
    teacher.do("pause", paused=False)
    assert ana.play("ready") is None and ben.can_move and teacher.room["problem"] is None


def test_a_bots_move_that_cannot_be_stored_pauses_the_room_too(school):
    teacher, ana = school.open(names=["Ana"])
    ana.play("ready")
    school.rooms.store._db.execute("PRAGMA query_only = ON")
    school.wait(10)
    assert ana.screen["step"] == 1 and teacher.room["phase"] == "paused"


def test_a_game_that_cannot_be_resumed_leaves_a_room_that_can_go_on(school):
    _, ana = school.open(names=["Ana"], market=True)
    ana.play("ready")
    school.rooms.store._db.execute("UPDATE moves SET move = '{}'")
    school.restart()
    teacher = school.teacher(school.code)
    assert "cannot be resumed" in teacher.room["problem"]
    teacher.do("start")
    assert ana.come_back().can_move


def test_a_deleted_room_leaves_no_name_on_disk(school):
    teacher, student = school.open(names=["Zebediah"])
    teacher.do("delete", code=school.code)
    assert student.hung_up and teacher.room is None and teacher.state["rooms"] == []
    assert not any(b"Zebediah" in file.read_bytes() for file in school.path.parent.iterdir())


def test_an_old_room_is_pointed_out_and_never_deleted(school, monkeypatch):
    (teacher,) = school.open()
    teacher.leave()
    now = time.time()
    for days, old in ((limits.OLD_AFTER_DAYS - 1, False), (limits.OLD_AFTER_DAYS + 1, True), (4000, True)):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 86_400)
        school.rooms.tidy()
        assert not school.rooms.loaded
        assert [(it["code"], it["old"]) for it in school.teacher().state["rooms"]] == [(school.code, old)]


def test_a_store_from_a_newer_release_is_refused_untouched(home):
    newer = home / "newer.sqlite"
    with closing(sqlite3.connect(newer)) as db:
        db.execute(f"PRAGMA user_version = {store.VERSION + 1}")
    before = newer.read_bytes()
    with pytest.raises(ValueError, match="newer cryptogames"):
        Store(newer)
    assert newer.read_bytes() == before


def test_an_old_sqlite_is_named(school, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "needs SQLite 3.35" in school.teacher().heard[0]["text"]


def test_whichever_page_is_zeroed_the_file_is_kept_and_the_rest_is_saved(school):
    for number in range(4):
        teacher, *students = school.open(names=[f"Student {number} {n}" for n in range(12)], size=6)
        school.play_on(students, turns=1)
        teacher.do("end")
    school.rooms.store.scrub()
    codes = set(school.rooms.store.rooms())
    school.rooms.close()
    whole, size, saved = school.path.read_bytes(), 4096, []
    for start in range(0, len(whole), size):
        school.path.write_bytes(damaged := whole[:start] + bytes(size) + whole[start + size :])
        school.boot()
        state = school.teacher().state
        (kept,) = school.path.parent.glob("*.damaged-*.sqlite")
        assert kept.read_bytes() == damaged and kept.name in state["damage"][0]
        rows = 0
        for school.code in (room["code"] for room in state["rooms"]):
            assert school.code in codes and school.rooms.get(school.code).problem is None
            rows += len(school.sheet())
        saved.append(rows)
        school.rooms.close()
        for file in school.path.parent.glob("*.damaged-*"):
            file.unlink()
    assert saved[0] == 48, "the first page is made again"
    assert sum(rows < 24 for rows in saved) <= 2, "only the roots of the parts and the tables cost more"
    assert school.teacher().state["damage"] == []


def test_a_file_that_is_no_store_is_kept_and_the_teacher_starts_afresh(school):
    school.path.write_bytes(b"not a database" * 100)
    assert school.teacher().state["damage"] and school.open(names=["Ana"])[1].can_move


def test_moves_share_one_sync_and_none_is_shown_before_it(school):
    _, *students = school.open(names=["Ana", "Ben", "Cy"], market=True)
    db, events = school.rooms.store._db, []
    assert db.execute("PRAGMA synchronous").fetchone() == (2,), "FULL"
    db.set_trace_callback(lambda sql: sql == "COMMIT" and events.append("synced"))
    for student in students:
        student.send = lambda message: events.append("shown")
        deal = student.screen["deal"]
        student.connection.receive(f'{{"type":"move","serial":1,"deal":"{deal}","move":{{"kind":"ready"}}}}')
    school.wait(0)
    assert events == ["synced", "shown", "shown", "shown"]


def test_a_sync_that_fails_shows_nothing_and_pauses_the_room(school):
    teacher, ana = school.open(names=["Ana"], market=True)
    db = school.rooms.store._db
    db.set_authorizer(lambda action, what, *_: int((action, what) == (sqlite3.SQLITE_TRANSACTION, "COMMIT")))
    ana.play("ready")
    assert ana.screen["step"] == 0 and ana.screen["clock"]["paused"]
    assert "could not be saved" in teacher.room["problem"]
    db.set_authorizer(None)
    teacher.do("pause", paused=False)
    assert ana.play("ready") is None and ana.screen["step"] == 1


@pytest.mark.parametrize("seconds", [9, 3600])
@pytest.mark.parametrize("loop_runs_on", [True, False])
def test_after_a_sleep_the_room_is_paused_where_it_was(school, monkeypatch, seconds, loop_runs_on):
    teacher, ana, ben = school.open("pump", ["Ana", "Ben"], size=2)
    school.wait(5)
    ben.leave()
    if loop_runs_on:
        loop = school.loop
        loop.now += seconds
        loop.timers = sorted((max(due, loop.now), *rest) for due, *rest in loop.timers)
    else:
        monkeypatch.setattr(clock, "wall_clock", lambda: seconds)
    school.wait(1)
    assert teacher.room["phase"] == "paused" and "asleep" in teacher.room["problem"]
    assert ana.screen["step"] == 0 and 6 < ana.screen["clock"]["left"] < 8
    teacher.do("pause", paused=False)
    assert teacher.student("Ben")["status"] == "away" and ana.screen["step"] == 0


def test_word_of_a_sleep_goes_when_the_game_is_ended(school, monkeypatch):
    teacher, _ = school.open(names=["Ana"])
    monkeypatch.setattr(clock, "wall_clock", lambda: 9)
    school.wait(1)
    assert "asleep" in teacher.room["problem"]
    teacher.do("end")
    assert teacher.room["problem"] is None


def test_an_armed_sec_and_a_held_pass_outlast_a_restart_and_count_as_the_students(school, monkeypatch):
    monkeypatch.setattr(SystemRandom, "getrandbits", lambda self, bits: SEC_IN_SEAT_2)
    _, ana, ben, cy = school.open("bitconnect", ["Ana", "Ben", "Cy"], size=3)
    assert ana.screen["view"]["phase"] == "sec" and "sec" in cy.screen["view"]["hand"]
    assert (cy.play("sec", target=1), cy.play("pass"), ben.play("pass")) == (None, None, None)
    school.restart()
    ana, ben, cy = (student.come_back() for student in (ana, ben, cy))
    assert cy.screen["armed"] == {"kind": "sec", "target": 1} and cy.screen["passed"] and ben.screen["passed"]
    teacher = school.teacher(school.code)
    teacher.do("pause", paused=False)
    school.wait(2)
    ana.play("draw")
    teacher.do("end")
    moves = [(row["name"], row["kind"], row["by"]) for row in school.sheet("moves.csv")]
    assert moves == [
        (name, kind, "student")
        for name, kind in (("Ben", "pass"), ("Cy", "pass"), ("Ana", "draw"), ("Cy", "sec"))
    ]


def test_a_second_server_is_told_that_the_rooms_are_open_elsewhere(school):
    school.code = "BCDFGH"
    with closing(Store(school.path)):
        assert "Another cryptogames server" in school.teacher().heard[0]["text"]
        assert school.try_joining("Ana") == "The rooms are not open."
    assert school.teacher().state["rooms"] == []


def test_a_store_of_schema_1_still_opens(school):
    with closing(sqlite3.connect(school.path)) as db:
        db.executescript(SAMPLE.read_text(encoding="utf-8"))
    ana = Student(school)
    ana.do("join", code="SMPLRM", token="a" * 32)
    (question,) = questions(ana)
    assert question["mine"] == question["choices"][1]["id"]
    school.teacher("SMPLRM").do("putaway")
    assert (ana.state["name"], ana.state["phase"]) == ("Ana", "playing")
    assert ana.screen["view"]["wallets"][0]["coins"]["BTC"] == 2


def test_a_term_of_every_game_in_schema_1_opens_whole(school):
    """The sheets beside the sample are what its own release wrote. In its last game a bot played for Cy."""
    with closing(sqlite3.connect(school.path)) as db:
        db.executescript(SAMPLE.with_name("term-1.sql").read_text(encoding="utf-8"))
        (school.code,) = db.execute("SELECT code FROM rooms").fetchone()
        (moves,) = db.execute("SELECT count(*) FROM moves").fetchone()

    def written(name):
        return list(csv.DictReader(SAMPLE.with_name(f"term-1-{name}").read_text("utf-8-sig").splitlines()))

    assert school.sheet("answers.csv") == [row | {"after_seeing": "no"} for row in written("answers.csv")]
    assert len(school.sheet("moves.csv")) == moves
    *rows, cy = school.sheet()
    for row, before in zip(rows, written("results.csv")[:-1], strict=True):
        assert row == before | ({"won": ""} if row["game"] in ("ponzi", "pump") else {})
    assert (cy["name"], cy["score"], cy["won"]) == ("Cy", "", "")
    assert school.teacher(school.code).room["debrief"]["blocks"][0]["students"] == [1, 2]


def test_a_store_of_schema_2_opens_on_its_lessons_step_with_its_marks(school):
    with closing(sqlite3.connect(school.path)) as db:
        db.executescript(SAMPLE.with_name("lesson-2.sql").read_text(encoding="utf-8"))
    school.code = "BBSZKR"
    teacher = school.teacher(school.code)
    assert (teacher.room["name"], teacher.state["lesson"]["slide"]["at"]) == ("Period 3", [8, 0])
    assert [it["text"] for it in teacher.state["lesson"]["written"]] == ["Because."] * 2
    rows = school.sheet("gradebook.csv")
    assert [(it["name"], it["exit_right"], it["games_played"]) for it in rows] == [
        ("Ana", "1", "1"),
        ("Ben", "0", "1"),
    ]


def test_a_held_pass_is_withdrawn_when_a_stop_opens_a_new_pause_and_its_student_is_asked_again(
    school, monkeypatch
):
    """So a pass that was acknowledged may never be in the record, though nothing is lost."""
    teacher, ana, ben, cy = school.open("bitconnect", ["Ana", "Ben", "Cy"], start=False, size=3)
    monkeypatch.setattr(SystemRandom, "getrandbits", lambda self, bits: SKIP_AND_STOP)
    teacher.start()
    school.wait(3)
    assert (ana.play("skip"), ben.play("pass")) == (None, None) and ben.screen["passed"]
    assert cy.play("stop") is None
    assert (
        ben.state["serial"] == 1 and not ben.screen["passed"] and ben.screen["seat"] in ben.screen["to_move"]
    )
    assert not school.rooms.store.rows(school.code, Pending)


def test_a_store_of_schema_3_opens_with_its_list_codes_marks_and_homework(school):
    with closing(sqlite3.connect(school.path)) as db:
        db.executescript(SAMPLE.with_name("class-3.sql").read_text(encoding="utf-8"))
    school.code = "QZVHPD"
    written = SAMPLE.with_name("class-3-gradebook.csv").read_text("utf-8-sig")
    assert school.sheet("gradebook.csv") == list(csv.DictReader(written.splitlines()))
    absent = school.join("BPBFXDTGK")
    absent.do("homework", teaching=absent.state["homework"][0]["teaching"])
    assert absent.state["full_name"] == "Noor Birch" and "peg" in questions(absent)[0]["text"]
    assert school.teacher(school.code).student("Koala 1")["more_time"]
