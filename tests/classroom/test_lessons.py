"""A lesson in a room, with no browser."""

import json

import pytest

from cryptogames.classroom.lesson import stops
from cryptogames.classroom.room import opening
from cryptogames.course.questions import IN_CLASS, QUESTIONS, exit_ticket
from cryptogames.course.recording import record
from tests.classroom.lessons import (
    ALL,
    TICKET_SIZE,
    act,
    answer,
    go,
    go_to,
    jump_to,
    questions,
    script,
    slide,
    teach,
    teach_next,
)
from tests.course.writing import START, write_lesson


def test_next_alone_leads_through_a_lesson_and_nobody_is_sent_anything_early(school):
    teacher, ana, ben = teach(school, "volatility")
    while slide(teacher)["kind"] != "end":
        shown, heard = slide(ana), json.dumps(ana.heard, ensure_ascii=False)
        assert shown["at"] == slide(teacher)["at"] and "For the teacher" not in heard
        for question in shown["screen"].get("questions", ()) if shown["stage"] in ("open", "votes") else ():
            assert (
                question["kind"] == "gifts" or (QUESTIONS | IN_CLASS)[question["id"]].explanation not in heard
            )
            assert question["right"] is None
        assert shown["kind"] == "exit" or "Coin A is more volatile" not in heard
        assert shown["stage"] != "open" or '"gift"' not in json.dumps(shown)
        act(ana)
        school.play_on([ana, ben], turns=12) if shown["stage"] == "play" else None
        go(teacher)
    (row, idle) = school.sheet("gradebook.csv")
    assert (row["name"], row["exit_right"], row["exit_questions"], row["games_played"]) == (
        "Ana",
        str([question.answer for question in exit_ticket("Volatility")].count(0)),
        ALL,
        "2",
    )
    assert row["Volatility: completed"] == row["Volatility: activities"] == str(7 + TICKET_SIZE)
    assert (idle["Volatility: completed"], idle["exit_right"]) == ("2", "0")
    assert not {"score", "won", "wealth"} & row.keys()
    assert [it["answer"].count(" | ") for it in school.sheet("answers.csv") if it["kind"] == "gifts"] == [1]


def test_with_nobody_there_next_still_leads_to_the_end_and_back_to_the_start(school):
    (teacher,) = teach(school, "own-lesson", ())
    go_to(teacher, "end")
    while slide(teacher)["back"]:
        go(teacher, forward=False)
    assert slide(teacher)["at"] == [0, 0]


def test_a_press_sent_twice_counts_once_and_ends_no_game(school):
    teacher, ana, _ = teach(school, "volatility")
    go_to(teacher, "predict", "votes")
    at = go(teacher)["at"]
    teacher.do("go", at=at)
    teacher.do("go", at=at)
    assert (slide(teacher)["stage"], ana.state["phase"]) == ("play", "playing")
    go(teacher, forward=False)
    assert teacher.room["phase"] == "paused" and slide(ana)["kind"] == "text" and not ana.screen
    go(teacher)
    assert teacher.room["phase"] == "playing" and len(school.rooms.get(school.code).plays) == 1


def test_the_class_plays_the_lessons_game_and_its_own_results_settle_the_prediction(school):
    teacher, ana, ben = teach(school, "volatility")
    assert "How many will reach" in go_to(teacher, "predict")["screen"]["questions"][0]["text"]
    answer(ana, 1)
    go_to(teacher, "game")
    options = school.table().game.options
    assert (options.rules, options.target, options.rounds) == ("classic", 1_000_000, 200)
    school.play_on([ana, ben], turns=30)
    found = go_to(teacher, "reveal")["screen"]["outcome"]
    scores = [int(row["score"]) for row in school.sheet()]
    rich = sum(score >= 1_000_000 for score in scores)
    assert found == {
        "choice": ["none", "some", "most"][rich],
        "detail": f"{rich} of 2 students reached a million. The richest had ${max(scores):,}.",
    }
    while slide(teacher)["at"] != [2, 0]:
        go(teacher, forward=False)
    assert answer(ana, 0) == answer(ben, 0) == "That question is closed."


def trade(school, students, limit, rounds=5):
    """Rounds in which half of them bid this price, and half ask it."""
    for number in range(rounds):
        for place, student in enumerate(students):
            wallet = student.screen["view"]["wallet"]  # equal orders are filled by lot
            buys = wallet["cash"] >= limit and ((place + number) % 2 or not wallet["tokens"])
            assert student.play("buy" if buys else "sell", tokens=1, limit=limit) is None
        school.wait(5)


@pytest.mark.parametrize(("limit", "peak", "second"), [(1000, "near", "same"), (2000, "bubble", "lower")])
def test_a_class_with_or_without_a_bubble_settles_both_predictions(school, limit, peak, second):
    teacher, *students = teach(school, "bubbles")
    go_to(teacher, "game", "ready")
    students += [school.join(f"Late {number}") for number in range(28)]
    go(teacher)
    trade(school, students, limit)
    go(teacher)
    assert teacher.room["debrief"]["blocks"][0]["title"].startswith(
        "A bubble" if peak == "bubble" else "No bubble"
    )
    assert go_to(teacher, "reveal")["screen"]["outcome"] == {
        "choice": peak,
        "detail": f"In 5 rounds the price peaked at ${limit:,}. A token was worth $1,000.",
    }
    go_to(teacher, "game", "play")
    trade(school, students, 1000)
    found = go_to(teacher, "reveal")["screen"]["outcome"]
    assert found["choice"] == second and found["detail"].endswith(f"The first peaked at ${limit:,}.")
    assert [(row["table"], bool(row["score"])) for row in school.sheet()] == [("1", True)] * 60


@pytest.mark.parametrize(
    ("rounds", "ending"),
    [
        (2, "2 rounds that both had, the second peaked at $1,000 and the first at $2,000."),
        (5, "first peaked at $2,000."),
    ],
)
def test_the_second_market_is_compared_with_the_first_however_that_went(school, rounds, ending):
    teacher, *students = teach(school, "bubbles", [f"S{number}" for number in range(12)])
    go_to(teacher, "game", "play")
    trade(school, students, 1500)
    go(teacher), teacher.do("start"), go(teacher)
    trade(school, students, 2000, rounds)
    assert "$2,000" in go_to(teacher, "reveal")["screen"]["outcome"]["detail"], "it is the one last debriefed"
    go_to(teacher, "game", "play")
    trade(school, students, 1000)
    found = go_to(teacher, "reveal")["screen"]["outcome"]
    assert found["choice"] == "lower" and found["detail"].endswith(ending)


def test_a_market_from_another_day_is_not_the_lessons_first(school):
    teacher, *students = school.open("bubble", ["Ana", "Ben"], size=200)
    teacher.do("name", name="Period 3")
    school.play_on(students)
    opening.begin(school.rooms, script("bubbles"), None, "Period 3")
    go_to(teacher, "game")
    assert school.table().game.options.earlier == () == school.table().game.prices


def test_self_paced_a_student_has_a_second_market_of_their_own(school):
    teacher, ana, _ = teach(school, "bubbles")
    teacher.do("pace", own=True)
    details = []
    while (shown := go(ana))["kind"] != "end":
        act(ana)
        for _ in range(15 if shown["stage"] == "play" else 0):
            assert ana.screen["clock"]["limit"] is None and ana.play("sit_out") is None
        details += [shown["screen"]["outcome"]["detail"]] if shown["screen"].get("outcome") else []
    first, second = (int(row["market_peak"]) for row in school.sheet())
    assert details[1].endswith(f"peaked at ${second:,}. The first peaked at ${first:,}.")


def test_a_prediction_can_change_until_something_could_tell_its_result(school):
    teacher, ana, _ = teach(school, "scams")
    go_to(teacher, "predict", "votes")
    go(teacher, forward=False)
    assert answer(ana, 0) is answer(ana, 1) is None
    go_to(teacher, "game", "ready")
    teacher.do("jump", step=2)
    assert answer(ana, 0) == "That question is closed." and questions(ana)[0]["mine"] == "caught"


def test_each_student_has_their_own_hidden_year_and_verdict(school):
    teacher, ana, ben, _ = teach(school, "bull-and-bear", ("Ana", "Ben", "Cy"))
    go_to(teacher, "predict")
    act(ana), act(ben)
    go_to(teacher, "market")
    assert len(slide(ana)["screen"]["view"]["prices"]) == 57
    act(ana, 0), act(ben, 1)
    assert teacher.state["lesson"]["answered"] == 2
    assert go(teacher)["screen"]["sales"] == [[210, 1], [280, 1]]
    found = go(teacher)["screen"]["outcome"]
    assert (found["called"], found["of"], sum(found["happened"])) == (1, 2, 2) and "detail" not in found
    assert slide(ana)["screen"]["outcome"]["detail"] == "You sold at the very top."


def test_a_latecomer_lands_on_the_present_step_and_is_dealt_in(school):
    (teacher,) = teach(school, "scams", ())
    go_to(teacher, "game", "play")
    ana, ben = school.join("Ana"), school.join("Ben")
    assert ana.screen and ben.screen and teacher.room["phase"] == "playing"
    go_to(teacher, "plot")
    assert "<svg" in slide(school.join("Cy"))["screen"]["drawing"]["svg"]


def test_a_phone_follows_the_teachers_slider_until_it_moves_its_own(school):
    teacher, ana, ben = teach(school, "scams")
    step = go_to(teacher, "plot")["screen"]["step"]
    ana.do("adjust", step=step, setting=[0])
    teacher.do("adjust", step=step, setting=[9])
    assert [slide(it)["screen"]["drawing"]["title"].split()[0] for it in (ana, ben, teacher)] == [
        "1%",
        "10%",
        "10%",
    ]
    assert ana.say("adjust", step=step, setting=[40]) == "That is not one of the settings."


def test_a_written_answer_is_seen_only_when_the_teacher_shows_it(school):
    teacher, ana, ben = teach(school, "own-lesson")
    while (shown := go(teacher))["kind"] != "ask" or shown["screen"]["questions"][0]["choices"]:
        pass
    assert "280" in answer(ana, "x" * 281)
    answer(ana, "=Its  reserves")
    assert "reserves" not in json.dumps(ben.heard[-3:]) and slide(teacher)["screen"]["quotes"] == []
    teacher.do("share", students=[teacher.state["lesson"]["written"][0]["id"]])
    assert slide(ben)["screen"]["quotes"] == ["=Its reserves"]
    answer(ana, "Something rude")
    assert slide(ben)["screen"]["quotes"] == []
    answer(ana, "=1+1")
    assert school.sheet("answers.csv")[0]["answer"] == "'=1+1"
    teacher.do("erase", students=[1])
    assert all(b"=1+1" not in file.read_bytes() for file in school.path.parent.glob("rooms.sqlite*"))


def test_pause_holds_every_phone(school):
    teacher, ana, _ = teach(school, "scams")
    go_to(teacher, "predict")
    teacher.do("pause", paused=True)
    assert slide(ana)["paused"] and ana.say("go", at=slide(ana)["at"])
    assert not go(teacher)["paused"]


@pytest.mark.parametrize("own_pace", [False, True])
def test_after_a_kill_at_any_step_the_room_is_back_there_with_every_answer(school, own_pace):
    teacher, ana = teach(school, "bull-and-bear", ["Ana"])
    teacher.do("pace", own=own_pace)
    while slide(ana)["kind"] != "end":
        act(ana)
        before, step = slide(ana), ana.screen and ana.screen["step"]
        if before["kind"] != "plot":
            school.restart()
            teacher, ana = school.teacher(school.code), ana.come_back()
            assert slide(ana) | {"paused": False} == before and (ana.screen and ana.screen["step"]) == step
        go(ana if own_pace else teacher)
    assert len(school.sheet("answers.csv")) == 2 + TICKET_SIZE


def test_self_paced_each_goes_their_own_way_and_the_teacher_sees_where(school):
    teacher, ana, ben = teach(school, "scams")
    assert ana.say("go", at=[0, 0]) == "Your teacher is leading the lesson now."
    teacher.do("pace", own=True)
    assert go(ana)["kind"] == "predict" and ana.say("go", at=slide(ana)["at"]) == "Answer first."
    act(ana)
    go_to(ana, "game", "play")
    school.play_on([ana])
    assert ana.screen["over"] and not ben.screen and slide(ben)["at"] == [1, 0]
    caught = "caught" if school.sheet()[0]["held_bitconnect"] == "yes" else "dodged"
    assert go(ana)["screen"]["outcome"]["choice"] == caught
    assert [it["step"] for it in slide(teacher) and teacher.state["lesson"]["where"]] == [5, 1]
    assert go(ana, forward=False)["stage"] == "play" and ana.screen["over"]
    go(ben)
    assert answer(ben, 1) is None, "Ana's result locks nobody else's prediction"
    teacher.do("pace", own=False)
    assert slide(ana)["at"] == slide(ben)["at"] == [0, 0] and not ana.screen


def test_a_game_at_ones_own_pace_waits_for_its_student(school):
    teacher, ana = teach(school, "volatility", ["Ana"])
    teacher.do("pace", own=True)
    go(ana), act(ana), go_to(ana, "game")
    school.play_on([ana], turns=5)
    step = ana.screen["step"]
    ana.leave()
    school.wait(600)
    assert ana.come_back().screen["step"] == step > 0


def test_a_named_room_keeps_its_students_from_lesson_to_lesson(school):
    teacher, ana, ben = teach(school, "own-lesson", room="Period 3")
    code = school.code
    go(teacher), go(teacher), act(ana)
    ben.leave()
    (other,) = teach(school, "volatility", (), room=" period  3")
    assert other.room["code"] == code and list(school.rooms.store.rooms()) == [code]
    assert slide(ana)["title"] == "Volatility" and len(other.room["students"]) == 2
    go_to(other, "game")
    assert len(other.room["tables"]) == 1, "whoever is absent today is not dealt in"
    assert opening.begin(school.rooms, script("volatility"), None, "Period 3").teaching.here().stage == "play"
    rows = school.sheet("gradebook.csv")
    assert [(it["room_name"], it["Stablecoins: completed"]) for it in rows] == [
        ("Period 3", "1"),
        ("Period 3", "0"),
    ]


def test_looking_through_a_lesson_twice_leaves_one_room(school):
    first = opening.begin(school.rooms, script("own-lesson"), None).code
    assert opening.begin(school.rooms, script("own-lesson"), None).code == first
    school.code = first
    school.join("Ana")
    assert opening.begin(school.rooms, script("own-lesson"), None).code != first


def test_a_single_game_follows_a_lesson_in_the_same_room(school):
    teacher, ana, _ = teach(school, "own-lesson")
    go_to(teacher, "game")
    teacher.do("choose", game="offers")
    teacher.start()
    assert slide(ana)["single"] and ana.state["game"] == "offers" and teacher.room["asked"] == {}


def test_each_phone_has_its_own_language_and_the_room_keeps_none(school):
    teacher, ana, ben = teach(school, "volatility")
    ana.language = "es"
    go_to(teacher, "predict")
    assert answer(ana, 1) is answer(ben, 1) is None
    texts = [slide(it)["screen"]["questions"][0]["choices"][0]["text"] for it in (ana, ben, teacher)]
    assert texts == ["Nadie", "Nobody", "Nobody"]
    assert go(teacher)["screen"]["questions"][0]["counts"] == [0, 2, 0]
    assert answer(ana, "z") != answer(ben, "z") == "That is not one of the answers."
    go_to(teacher, "game")
    school.play_on([ana, ben], turns=5)
    go_to(teacher, "plot")
    assert all(it["type"] != "phrases" for it in ben.heard)
    assert {row["answer"] for row in school.sheet("answers.csv")} == {"Some, up to half"}
    kept = b"".join(file.read_bytes() for file in school.path.parent.glob("rooms.sqlite*"))
    assert not any(letter in kept for letter in ("ción".encode(), b"partida"))


def test_a_tickets_one_result_screen_has_the_most_missed_and_each_phone_has_them_all(school):
    teacher, ana, ben = teach(school, "scams")
    ticket = exit_ticket("Scams")
    jump_to(teacher, "exit")
    for number, question in enumerate(ticket):
        wrong = (question.answer + 1) % len(question.choices)
        answer(ana, wrong if number in (1, 3) else question.answer, number)
        answer(ben, wrong if number == 3 else question.answer, number)
    assert go(teacher)["screen"]["featured"] == 3
    assert [(asked["right"], asked["closed"]) for asked in questions(ana)] == [
        (question.right, True) for question in ticket
    ]
    teacher.do("revisit", lesson=slide(teacher)["screen"]["lesson"], question=ticket[0].id)
    school.restart()
    teacher = school.teacher(school.code)
    assert slide(teacher)["screen"]["featured"] == 0
    assert go(teacher)["kind"] == "end" and go(teacher, forward=False)["screen"]["featured"] == 3


def test_a_caption_leads_into_its_step_and_a_second_vote_stands_beside_the_first(school, tmp_path):
    cells = START, ("md:A **stablecoin** has a peg.", "caption"), 'lesson.ask("Safe?", ["Yes", "No"])'
    teacher, ana, ben = teach(school, "own-lesson")
    teach_next(school, stops.for_class(record(write_lesson(tmp_path, *cells))))
    jump_to(teacher, "ask")
    assert all("meant to stay" in slide(browser)["screen"]["caption"] for browser in (teacher, ana))
    answer(ana, 0), answer(ben, 0)
    assert not go(teacher)["screen"].get("caption")
    teacher.do("voteagain")
    answer(ben, 1)
    screen = go(teacher)["screen"]
    assert (screen["first_votes"], screen["questions"][0]["counts"]) == ([2, 0], [1, 1])
