"""A result belongs to whoever earned it, and tidying a room erases none."""

from random import SystemRandom

import pytest

from cryptogames.classroom import limits
from cryptogames.course.questions import QUESTIONS
from tests.classroom.lessons import answer


@pytest.fixture(autouse=True)
def same_deal(monkeypatch):
    monkeypatch.setattr(SystemRandom, "getrandbits", lambda self, bits: 1)


def by_name(school):
    return {row["name"]: row for row in school.sheet()}


def judge_rightly(school, student):
    school.wait(10)
    student.play("judge", verdict=school.table(student.state["table"]).game.offer.verdict)
    school.wait(10)
    student.play("next")


def test_a_latecomer_is_credited_with_none_of_the_bots_calls(school):
    teacher, ana = school.open("offers", ["Ana"], size=4, answers={"rounds": "5"})
    for _ in range(4):
        judge_rightly(school, ana)
    teacher.do("pause", paused=True)
    ben, cy = school.join("Ben"), school.join("Cy")
    teacher.do("latecomers")
    teacher.do("pause", paused=False)
    ben.play("judge", verdict=school.table().game.offer.verdict)
    cy.leave()
    school.wait(limits.COVERED_AFTER + 5)
    judge_rightly(school, ana)
    ben.play("next")
    school.wait(5)
    rows = by_name(school)
    assert [(row["right"], row["won"]) for row in rows.values()][1:] == [("1", ""), ("0", "")]
    assert (rows["Ana"]["right"], rows["Cy"]["score"]) == ("5", "0")
    titles = [block["title"] for block in teacher.room["debrief"]["blocks"]]
    assert "The class got 6 of 6 offers right" in titles
    assert ben.state["result"]["shared"] and "You got 1 offer right." in ben.state["result"]["lines"]


def test_a_student_moved_between_tables_has_one_row_with_their_calls_at_both(school):
    teacher, ana = school.open("offers", ["Ana"], size=2, answers={"rounds": "5"})
    judge_rightly(school, ana)
    teacher.do("place", student=1, table=None)
    for _ in range(2):
        judge_rightly(school, ana)
    teacher.do("end")
    assert [(row["table"], row["right"], row["own_moves"]) for row in school.sheet()] == [("2", "3", "6")]


def test_a_bots_wealth_goes_neither_to_who_came_after_it_nor_to_who_left_before(school):
    teacher, ana, ben = school.open(names=["Ana", "Ben"], size=3, answers={"classic": "rounds 5"})
    ana.play("ready")
    ben.play("ready")
    teacher.do("remove", students=[2])
    school.play_on([ana], turns=15)
    cy = school.join("Cy")
    teacher.do("place", student=3, table=1)
    school.play_on([ana, cy])
    rows, debrief = by_name(school), teacher.room["debrief"]
    assert (rows["Ben"]["finished"], rows["Ben"]["won"], rows["Ben"]["rounds"]) == ("no", "no", "1")
    assert (rows["Cy"]["score"], rows["Cy"]["won"]) == ("", "") and int(rows["Cy"]["own_moves"])
    assert (debrief["blocks"][0]["students"], debrief["inherited"]) == ([1, 2], 1)


def test_a_stand_in_spends_nothing(school):
    teacher, ana, ben = school.open(names=["Ana", "Ben"], market=True, answers={"classic": "rounds 5"})
    ben.leave()
    school.wait(limits.COVERED_AFTER + 1)
    school.play_on([ana])
    assert {row["kind"] for row in school.sheet("moves.csv") if row["name"] == "Ben"} == {"ready", "draw"}
    assert teacher.room["debrief"]["blocks"][0]["students"] == [1]


@pytest.mark.parametrize("pace", ["race", "untimed"])
def test_nobody_wins_a_card_while_away_or_silent(school, pace):
    _, ana, _ = school.open("match", ["Ana", "Ben"], size=2, patience=10, answers={"pace": pace})
    ana.leave()
    school.wait(200)
    steps = len(school.table().game.steps)
    school.wait(200)
    assert school.table().game.view(None).calls == 0 and len(school.table().game.steps) == steps
    assert bool(steps) == (pace == "untimed")


@pytest.mark.parametrize("plan", [{"game": "ponzi"}, {"game": "pump"}, {"market": True}, {"size": 1}])
def test_nobody_wins_where_there_is_no_contest(school, plan):
    teacher, *students = school.open(names=["Ana", "Ben"], **plan)
    school.play_on(students, turns=1)
    teacher.do("end")
    assert [(row["finished"], row["won"]) for row in school.sheet()] == [("yes", "")] * 2


@pytest.mark.parametrize(("game", "words"), [("match", "held"), ("bitconnect", "$"), ("offers", "scored")])
def test_a_game_that_is_ended_early_tells_each_student_their_own_result(school, game, words):
    teacher, *students = school.open(game, ["Ana", "Ben"], size=2)
    school.play_on(students, turns=6)
    teacher.do("end")
    for student in students:
        score = round(float(by_name(school)[student.state["name"]]["score"]))
        (line,) = (line for line in student.state["result"]["lines"] if words in line)
        assert f"{score:,}" in line


def test_removing_keeps_every_result_and_erasing_leaves_nothing_in_the_files(school):
    teacher, *students = school.open("ponzi", ["Ana", "Zebediah"])
    school.play_on(students)
    teacher.do("ask", question=next(iter(QUESTIONS)))
    for student in students:
        answer(student, 0)
    sheets = ("results.csv", "moves.csv", "answers.csv")
    before, debrief = [school.sheet(name) for name in sheets], teacher.room["debrief"]
    teacher.do("remove", students=[1, 2])
    school.restart()
    teacher = school.teacher(school.code)
    assert [school.sheet(name) for name in sheets] == before and teacher.room["debrief"] == debrief
    assert teacher.room["students"] == [] and len(teacher.room["removed"]) == 2

    teacher.do("erase", students=[2])
    assert school.sheet() == before[0][:1] and teacher.room["debrief"]["blocks"][0]["students"] == [1]
    assert not any(row["student"] == "2" for name in sheets for row in school.sheet(name))
    assert not any(b"Zebediah" in file.read_bytes() for file in school.path.parent.iterdir())
