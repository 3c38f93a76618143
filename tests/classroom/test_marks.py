"""The rulings on marks, in a room: a student's work is their own, wherever and whenever they do it."""

import json
import sqlite3

import pytest

from cryptogames.classroom.lesson import stops
from cryptogames.classroom.results import reports
from cryptogames.course.questions import exit_ticket
from cryptogames.course.recording import record
from tests.classroom.lessons import (
    ALL,
    act,
    answer,
    finish_alone,
    go,
    go_to,
    jump_to,
    marks,
    questions,
    slide,
    teach,
    teach_next,
)
from tests.course.writing import START, write_lesson

TICKET = exit_ticket("Scams")
PEG = 'lesson.ask("What holds a stablecoin to its peg?", ["Reserves", "Hope", "Miners"], answer=0)\n'


def get_all_right(student):
    for number, question in enumerate(TICKET):
        assert answer(student, question.answer, number) is None


def own(folder, code, title="Stablecoins"):
    return stops.for_class(record(write_lesson(folder, START.replace("Stablecoins", title) + code)))


def test_one_student_who_finishes_alone_closes_nothing_for_the_others(school):
    teacher, ana, ben = teach(school, "scams")
    teacher.do("pace", own=True)
    finish_alone(ana)
    teacher.do("pace", own=False)
    jump_to(teacher, "exit")
    get_all_right(ben)
    assert answer(ana, 1) == "That question is closed."
    assert marks(school, "Scams")["Ben"] == (ALL, ALL)


def test_a_teacher_who_looks_ahead_in_an_empty_room_closes_nothing(school):
    (teacher,) = teach(school, "scams", ())
    go_to(teacher, "end")
    ana = school.join("Ana")
    jump_to(teacher, "exit")
    get_all_right(ana)
    assert marks(school, "Scams") == {"Ana": (ALL, ALL)}


def test_while_most_have_not_answered_the_first_next_only_says_so(school):
    teacher, ana, ben, _ = teach(school, "scams", ["Ana", "Ben", "Cy"])
    at = jump_to(teacher, "exit")["at"]
    get_all_right(ana)
    assert go(teacher)["at"] == at and teacher.state["lesson"]["unanswered"] == 2
    get_all_right(ben)
    assert go(teacher)["stage"] == "result"


def test_back_from_a_later_step_does_not_give_an_unanswered_question_away(school):
    teacher, ana, _ = teach(school, "scams")
    jump_to(teacher, "end")
    while go(teacher, forward=False)["kind"] != "exit":
        pass
    get_all_right(ana)


def test_reopen_lets_in_those_who_gave_no_answer_and_says_that_they_had_seen_it(school):
    teacher, ana, ben = teach(school, "scams")
    jump_to(teacher, "exit")
    wrong = (TICKET[0].answer + 1) % len(TICKET[0].choices)
    answer(ana, wrong)
    go(teacher), go(teacher), go(teacher, forward=False)
    assert answer(ben, 0) == "That question is closed." and teacher.state["lesson"]["shut_out"] == 2
    teacher.do("reopen")
    get_all_right(ben)
    assert answer(ana, TICKET[0].answer) == "That question is closed."
    flags = [(row["name"], row["after_seeing"]) for row in school.sheet("answers.csv") if row["asked"] == "1"]
    assert flags == [("Ana", "no"), ("Ben", "yes")] and marks(school, "Scams")["Ben"] == (ALL, ALL)


def test_a_student_who_was_never_offered_a_question_has_an_empty_cell_and_can_still_answer(school):
    teacher, ana, ben = teach(school, "scams")
    ben.leave()
    jump_to(teacher, "exit")
    get_all_right(ana)
    go(teacher)
    ben = ben.come_back()
    assert slide(ben)["screen"] is None and TICKET[0].explanation not in json.dumps(
        ben.heard, ensure_ascii=False
    )
    assert marks(school, "Scams") == {"Ana": (ALL, ALL), "Ben": ("", "")}
    teacher.do("pace", own=True)
    get_all_right(ben)


def test_teaching_a_lesson_again_keeps_one_set_of_marks_under_its_title(school):
    teacher, ana, _ = teach(school, "scams")
    at = jump_to(teacher, "exit")["at"]
    get_all_right(ana)
    teach_next(school, "volatility")
    teach_next(school, "scams")
    assert slide(teacher)["at"] == at
    row = school.sheet("gradebook.csv")[0]
    assert [column for column in row if column.endswith(": exit_right")] == ["Scams: exit_right"]
    assert (row["exit_right"], row["exit_questions"]) == (ALL, ALL)


def test_the_questions_tab_and_the_lesson_share_their_marks(school):
    teacher, ana = school.open(names=["Ana"])
    teacher.do("ask", question=TICKET[0].id)
    get_all_right(ana)
    teacher.do("putaway")
    teacher.do("end")
    teach_next(school, "scams")
    jump_to(teacher, "exit")
    assert [question["mine"] for question in questions(ana)] == [question.right for question in TICKET]
    assert marks(school, "Scams") == {"Ana": (ALL, ALL)}


def test_a_self_paced_lesson_stays_open_while_the_class_goes_on_to_another(school):
    teacher, ana, ben = teach(school, "scams")
    teacher.do("pace", own=True)
    go(ana), act(ana), go_to(ana, "game", "play")
    at = slide(ana)["at"]
    teach_next(school, "volatility")
    go_to(teacher, "game")
    teacher.do("pause", paused=True)
    ((homework),) = ana.state["homework"]
    ana.do("homework", teaching=homework["teaching"])
    assert (slide(ana)["title"], slide(ana)["at"][0]) == ("Scams", at[0]) and ana.state[
        "game"
    ] == "bitconnect"
    assert teacher.student("Ana")["status"] == "homework" and slide(ben)["title"] == "Volatility"
    finish_alone(ana)
    assert marks(school, "Scams")["Ana"][1] == ALL
    teacher.do("closehomework", teaching=homework["teaching"])
    assert slide(ana)["title"] == "Volatility" and ana.state["game"] == "moon" and ana.screen


def test_with_no_class_on_a_student_lands_in_their_homework(school):
    teacher, ana = teach(school, "scams", ["Ana"])
    teacher.do("pace", own=True)
    teach_next(school, "volatility")
    ana.leave()
    jump_to(teacher, "exit")
    teacher.leave()
    school.restart()
    assert slide(ana.come_back())["title"] == "Scams"
    assert school.sheet("gradebook.csv")[0]["exit_questions"] == ""


@pytest.mark.parametrize(
    ("title", "mended", "expected"),
    [
        ("Stablecoins", PEG.replace("holds", "keeps"), "1"),
        ("Stablecoins", PEG.replace("Reserves", "Its reserves"), "1"),
        ("Stablecoins", PEG.replace('"Reserves", "Hope"', '"Hope", "Reserves"').replace("=0", "=1"), "1"),
        ("Stablecoins", 'lesson.ask("Are you awake?", ["Yes", "No"])\n' + PEG, "1"),
        ("Stable coins", PEG, "1"),
        ("Stablecoins", PEG.replace("answer=0", "answer=2"), "0"),
    ],
)
def test_mending_a_notebook_keeps_its_answers_and_marks_them_again(school, tmp_path, title, mended, expected):
    teacher, ana = teach(school, "scams", ["Ana"])
    teach_next(school, own(tmp_path, PEG))
    go(teacher), answer(ana, 0)
    teach_next(school, own(tmp_path, mended, title))
    assert "peg" in questions(ana)[0]["text"] and questions(ana)[0]["mine"]
    assert marks(school, title) == {"Ana": (expected, "1")} and len(school.sheet("answers.csv")) == 1


def test_a_question_that_is_taken_out_keeps_its_answers_and_earns_nothing(school, tmp_path):
    teacher, ana = teach(school, "scams", ["Ana"])
    teach_next(school, own(tmp_path, PEG))
    go(teacher), answer(ana, 0)
    teach_next(school, own(tmp_path, 'lesson.ask("Who issues Tether?", ["A company", "Nobody"], answer=0)'))
    jump_to(teacher, "ask"), answer(ana, 1)
    assert marks(school, "Stablecoins") == {"Ana": ("0", "1")} and len(school.sheet("answers.csv")) == 2


def test_after_class_an_absent_student_starts_at_the_beginning(school):
    teacher, ana = teach(school, "scams", ["Ana"])
    jump_to(teacher, "end")
    teacher.do("pace", own=True)
    ben = school.join("Ben")
    assert slide(ben)["at"] == [1, 0] and slide(ana)["screen"]["left"] > 0
    assert [student["left"] for student in teacher.state["lesson"]["where"]] == [
        slide(ana)["screen"]["left"],
        None,
    ]
    ana.do("catchup")
    assert slide(ana)["kind"] == "predict"


@pytest.mark.parametrize("own_pace", [False, True])
def test_a_game_that_was_left_after_done_buying_is_not_completed(school, tmp_path, own_pace):
    teacher, ana, ben = teach(school, "scams")
    teach_next(school, own(tmp_path, 'lesson.play("moon", rounds=3)'))
    teacher.do("pace", own=True) if own_pace else go(teacher)
    ben.play("ready")
    ben.leave()
    school.play_on([ana], turns=100)
    completed = [row["Stablecoins: completed"] for row in school.sheet("gradebook.csv")]
    assert completed == ["1", "0"]


def test_self_paced_results_count_everyone_and_need_no_job_for_each_student(school, monkeypatch):
    teacher, *students = teach(school, "volatility", [f"S{number}" for number in range(6)])
    teacher.do("pace", own=True)
    jobs, submit = [], school.rooms.worker.submit
    monkeypatch.setattr(
        school.rooms.worker,
        "submit",
        lambda job, *more, **named: (jobs.append(job), submit(job, *more, **named)),
    )
    monkeypatch.setattr(reports, "seat_debrief", lambda *_: b"null")
    for student in students:
        go(student), act(student), go_to(student, "game")
        school.play_on([student])
        go_to(student, "reveal")
    school.wait(2)
    assert all(" of 6 students" in slide(student)["screen"]["outcome"]["detail"] for student in students)
    assert reports.figures not in jobs


def test_the_first_to_finish_alone_settles_nothing_and_a_later_game_of_the_class_does(school):
    teacher, ana, *others = teach(school, "volatility", ["Ana", "Ben", "Cy"])
    teacher.do("pace", own=True)
    go(ana), act(ana), go_to(ana, "game")
    school.play_on([ana])
    outcome = go_to(ana, "reveal")["screen"]["outcome"]
    assert not outcome["choice"] and "1 of 3 have finished" in outcome["detail"]
    jump_to(teacher, "game")
    for student in (ana, *others):
        student.play("ready"), student.play("draw")
    go_to(teacher, "reveal")
    richest = max(int(row["score"]) for row in school.sheet() if row["play"] == "2")
    assert f"The richest had ${richest:,}." in slide(teacher)["screen"]["outcome"]["detail"]


def test_gathering_passes_over_the_debrief_of_a_game_that_was_abandoned(school):
    teacher, ana = teach(school, "volatility", ["Ana"])
    jump_to(teacher, "game")
    ana.play("ready"), ana.play("draw")
    teacher.do("pace", own=True)
    school.play_on([ana])
    teacher.do("pace", own=False)
    assert slide(teacher)["kind"] == "reveal"


def test_a_lessons_last_offer_stays_on_the_screen(school):
    teacher, ana = teach(school, "scams", ["Ana"])
    steps = school.rooms.get(school.code).teaching.steps
    teacher.do("jump", step=[getattr(step, "game", "") for step in steps].index("offers"))
    school.play_on([ana])
    assert teacher.room["phase"] == "ended" and "offer 5" in teacher.room["projected"]["scene"]["title"]


def test_a_debrief_that_is_waiting_is_asked_for_once_and_reads_its_tables_when_it_starts(school):
    teacher, ana = teach(school, "own-lesson", ["Ana"])
    teacher.do("pace", own=True)
    go(ana), act(ana), go_to(ana, "game")
    room, waiting = school.rooms.get(school.code), []
    room.worker.submit = lambda job, arguments, done, urgent=False: waiting.append(arguments)
    for _ in range(3):
        room.debriefs.of_class(room.plays[1])
        room.debriefs.outdate(room.plays[1])
    ana.play("ready")
    ((_, (table,), _),) = [arguments() for arguments in waiting]
    assert len(table.moves) == 1


def test_a_student_who_joins_while_the_disk_is_full_is_told(school):
    teach(school, "scams", ())
    db = school.rooms.store._db
    db.set_authorizer(lambda action, what, *_: int((action, what) == (sqlite3.SQLITE_TRANSACTION, "COMMIT")))
    assert "could not save your name" in school.try_joining("Ana")
    db.set_authorizer(None)
    assert school.try_joining("Ana") is None


def test_an_answer_tapped_while_the_server_is_down_counts_though_the_class_has_moved_on(school):
    teacher, ana, ben = teach(school, "scams")
    jump_to(teacher, "exit")
    deed = ana.deed("answer", question=TICKET[0].id, answer=TICKET[0].right)
    school.restart()
    teacher = school.teacher(school.code)
    get_all_right(ben.come_back())
    assert go(teacher)["stage"] == "result"
    ana = ana.come_back(deeds=[deed])
    assert ana.state["acted"] == deed["serial"] and marks(school, "Scams")["Ana"] == ("1", ALL)


def test_a_step_that_a_student_has_not_reached_takes_no_answer(school):
    _, ana, _ = teach(school, "scams")
    deed = ana.deed("answer", step="exit-1", question=TICKET[0].id, answer="a")
    assert ana.say("do", deed=deed) == "That question is closed."


def test_the_file_of_marks_counts_no_question_that_a_student_never_had_as_wrong(school, tmp_path):
    teacher, *students = teach(school, "scams", ["Ana", "Ben", "Cy"])
    coins = ("Tether", "Dai", "Terra", "Frax")
    teach_next(
        school, own(tmp_path, "".join(f'lesson.ask("{coin}?", ["Yes", "No"], answer=0)\n' for coin in coins))
    )
    for number in range(len(coins)):
        go_to(teacher, "ask", "open")
        for student in students:
            answer(student, 0)
        if number < 2:
            students.pop().leave()
    marked = [[*row.values()][-1] for row in school.sheet("marks.csv")]
    assert marked == ["4", "4", ""] and marks(school, "Stablecoins")["Ben"] == ("2", "2")
