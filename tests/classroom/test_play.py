"""Tables and one market: seating, moves, secrets, holds and absence."""

import json
from collections import Counter
from datetime import date, timedelta

import msgspec
import pytest

from cryptogames.catalog import BUILT_IN
from cryptogames.classroom import limits
from cryptogames.course.questions import QUESTIONS
from cryptogames.market import store
from cryptogames.market.series import Prices
from tests.classroom.lessons import answer, go, questions

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed"]
SHORT = {"moon": {"classic": "rounds 5"}, "match": {"order": "2"}, "offers": {"rounds": "5"}}


def draw(student, rounds):
    """Play so many rounds of one market, buying nothing."""
    for _ in range(rounds):
        if student.screen["view"]["phase"] == "opening":
            student.play("ready")
        assert student.play("draw") is None


def movers(school, table=1):
    rows = school.rooms.store.tables(school.code, 1)[table - 1]
    return [mover for _, _, _, mover, student, _ in rows.moves if student]


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_game_is_played_to_a_debrief_and_each_seat_is_sent_exactly_its_view(school, game):
    teacher, *students = school.open(game, NAMES[:3], size=2, answers=SHORT.get(game, {}))
    for turns in (3, 3000):
        school.play_on(students, turns)
        for student in students:
            view = school.table(student.state["table"]).dealer.screen(student.screen["seat"]).view
            assert student.screen["view"] == json.loads(msgspec.json.encode(view))
    room = teacher.room
    assert room["phase"] == "ended" and room["debrief"]["blocks"] and room["debrief"]["unfinished"] == 0
    assert all(student.screen["over"] and student.screen["debrief"] for student in students)
    assert not any(name in json.dumps(room["debrief"]) for name in ("Ana", "Ben"))
    seed = str(school.table().game.seed)
    assert not any(seed in json.dumps(browser.heard) for browser in (teacher, *students))


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_game_can_be_ended_at_once_and_played_again(school, game):
    teacher, ana = school.open(game, ["Ana"], size=2)
    first = ana.screen["deal"]
    teacher.do("end")
    assert ana.state["phase"] == "ended" and "blocks" in teacher.room["debrief"]
    assert "No game" in ana.play("anything")
    teacher.do("start")
    assert ana.state["phase"] == "playing" and ana.screen["deal"] != first
    assert "another table" in ana.say("move", serial=9, deal=first, move={})


def test_students_are_spread_evenly_around_those_whom_the_teacher_has_placed(school):
    teacher, *students = school.open(names=NAMES, start=False, size=3)
    teacher.do("place", student=1, table=2)
    teacher.do("place", student=2, table=2)
    planned = [student["table"] for student in teacher.room["students"]]
    teacher.do("start")
    assert [student.state["table"] for student in students] == planned == [2, 2, 1, 1, 1]
    assert [bool(player["bot"]) for player in students[0].screen["players"]] == [False, False, True]


def test_a_whole_class_shares_one_table(school):
    _, *students = school.open("ponzi", [f"S{number}" for number in range(30)], size=40)
    assert Counter(student.state["table"] for student in students) == {1: 30}


def test_a_latecomer_takes_a_bots_seat_and_a_moved_student_leaves_one(school):
    teacher, ana, _ = school.open(names=["Ana", "Ben"], size=3)
    cy, di = school.join("Cy"), school.join("Di")
    assert cy.screen is None and teacher.student("Cy")["status"] == "unseated"
    teacher.do("place", student=3, table=1)
    assert [player["name"] for player in ana.screen["players"]] == ["Ana", "Ben", "Cy"]
    assert "no free seat" in teacher.say("place", student=4, table=1)
    teacher.do("place", student=4, table=None)
    teacher.do("place", student=1, table=2)
    assert ana.state["table"] == di.state["table"] == 2 and cy.screen["players"][0]["bot"]


def test_a_student_moves_only_for_their_own_seat(school):
    _, ana, ben = school.open(names=["Ana", "Ben"], size=2)
    ready = {"kind": "ready"}
    assert "not your move" in ben.play("ready")
    assert "another table" in ben.say("move", serial=5, deal=ana.screen["deal"], move=ready)
    assert "unknown field" in ben.say("move", serial=6, deal=ben.screen["deal"], move=ready, seat=0)
    assert "dealer" in ana.play("time_up")
    assert ana.screen["step"] == 0


def test_a_pass_in_a_fixed_pause_sends_the_others_nothing(school):
    _, ana, ben, cy = school.open("bitconnect", NAMES[:3], size=3)
    while not (ana.screen["clock"]["fixed"] and ben.can_move):
        ana.play(**ana.screen["moves"][0])
    heard = len(ana.heard), len(cy.heard)
    assert ben.play(**msgspec.to_builtins(school.table().game.default_move(1))) is None
    assert ben.screen["passed"] and (len(ana.heard), len(cy.heard)) == heard


def test_a_game_against_the_clock_is_dealt_first_and_waits_for_the_teacher(school):
    teacher, ana = school.open("match", ["Ana"], start=False)
    teacher.do("start")
    school.wait(30)
    assert teacher.room["phase"] == "dealt" and not ana.screen["clock"]["started"]


def test_match_sends_no_card_before_it_may_be_seen(school):
    teacher, ana, ben = school.open("match", ["Ana", "Ben"], size=2, start=False)
    teacher.do("start")
    game = school.table().game

    def backs_only():
        view = ana.screen["view"]
        assert (view["tops"], view["top_cards"]) == ([[], []], [-1, -1])
        assert (view["centre"], view["centre_card"], ana.screen["moves"]) == ([], -1, [])
        return set(ana.screen["props"]["faces"])

    assert not backs_only()
    teacher.do("pause", paused=False)
    school.wait(2.5)
    assert not backs_only()
    school.wait(0.5)
    view = ana.screen["view"]
    assert view["centre"] == list(game.view(0).centre)
    late = ben.screen["moves"][0]
    right = next(call for call in ana.screen["moves"] if call["coin"] in view["centre"])
    ana.play(**right)
    assert backs_only() == {str(right["mine"]), str(right["theirs"])}
    ben.play(**late)
    (refusal,) = (message for message in ben.heard if message["type"] == "refused")
    assert ben.screen["players"][refusal["facts"]["faster"]]["name"] == "Ana"
    school.wait(2)
    assert ana.can_move


def test_pausing_stops_people_and_bots(school):
    teacher, ana = school.open(names=["Ana"])
    ana.play("ready")
    teacher.do("pause", paused=True)
    step = ana.screen["step"]
    school.wait(600)
    assert ana.screen["step"] == step and "paused" in ana.play("draw")
    teacher.do("pause", paused=False)
    school.wait(20)
    assert ana.screen["step"] > step


def test_a_browser_that_is_behind_holds_nobody_up_and_gets_only_the_latest(school):
    _, ana, ben = school.open(names=["Ana", "Ben"], size=2)
    ben.behind, heard = True, len(ben.heard)
    for move in ("buy", "buy_rig"):
        ana.play(move, coin="BTC")
    assert ana.screen["step"] == 2 and len(ben.heard) == heard
    ben.behind = False
    school.wait(1)
    assert ben.screen["step"] == 2 and len(ben.heard) == heard + 1


# One market


def test_one_market_deals_everyone_the_same_cards_and_holds_the_quick(school):
    teacher, ana, ben = school.open(names=["Ana", "Ben"], market=True, hold=2)
    draw(ana, 2)
    assert ana.state["phase"] == "held" and not ana.screen["moves"] and "Wait here" in ana.play("draw")
    assert teacher.room["hold"] == {"gate": 2, "arrived": 1, "coming": 1}
    draw(ben, 2)
    assert ana.state["phase"] == ben.state["phase"] == "playing"
    assert ana.screen["view"]["points"] == ben.screen["view"]["points"]


def test_the_teacher_may_keep_a_hold_and_may_end_one_early(school):
    teacher, ana, ben = school.open(names=["Ana", "Ben"], market=True, hold=1, teacher_releases=True)
    assert "Nobody is being held" in teacher.say("release", gate=1)
    draw(ana, 1)
    draw(ben, 1)
    school.wait(5)
    assert ana.state["phase"] == "held"
    teacher.do("release", gate=1)
    draw(ana, 1)
    teacher.do("release", gate=1)
    assert ana.state["phase"] == "held", "a second click on the same hold does nothing"
    teacher.do("release", gate=2)
    assert ana.state["phase"] == "playing"


def test_the_class_waits_neither_for_the_absent_nor_for_a_latecomer(school):
    _, ana, ben = school.open(names=["Ana", "Ben"], market=True, hold=1)
    ben.leave()
    draw(ana, 1)
    school.wait(2)
    assert ana.state["phase"] == "held", "a refresh is not an absence"
    school.wait(limits.DEFAULT_AFTER)
    draw(ana, 1)
    late = school.join("Cy")
    school.wait(1)
    draw(ana, 2)
    draw(late, 3)
    assert late.screen["view"]["points"] == ana.screen["view"]["points"][:4]


def test_a_stand_in_never_takes_an_absent_student_ahead_of_the_class(school):
    _, ana, ben = school.open(names=["Ana", "Ben"], market=True, hold=0)
    draw(ana, 2)
    ben.leave()
    school.wait(600)
    ben = ben.come_back()
    assert len(ben.screen["view"]["points"]) == 3 and ben.can_move


@pytest.fixture
def prices_of_2018():
    days = [date(2018, 1, 1) + timedelta(day) for day in range(365)]
    for coin in ("BTC", "ETH"):
        store.save(coin, Prices(days, [100 + day % 50 for day in range(365)], "Made up"))


def test_the_first_to_finish_learns_no_dates_until_the_class_has(school, prices_of_2018):
    answers = {"deck": "history", "start": "2018-01-09", "end": "2018-11-23"}
    teacher, ana, _ = school.open(names=["Ana", "Ben"], market=True, hold=0, answers=answers)
    while ana.state["phase"] == "playing":
        draw(ana, 1)
    assert ana.state["phase"] == "finished"
    again = ana.come_back()
    assert "2018-11" not in json.dumps([ana.heard, again.heard]) and again.screen is None
    teacher.do("end")
    assert "2018-11-23" in json.dumps(again.screen["view"]["history"])


def test_the_first_table_to_finish_sees_its_result_but_no_dates_until_the_last_has(school, prices_of_2018):
    answers = {"deck": "history", "start": "2018-01-09", "end": "2018-11-23"}
    _, ana, ben = school.open(names=["Ana", "Ben"], size=1, answers=answers)
    while not ana.screen["over"]:
        draw(ana, 1)
    school.wait(1)
    again = ana.come_back()
    assert again.screen["over"] and again.screen["debrief"] and again.state["withheld"]
    assert "2018-" not in json.dumps([ana.heard, again.heard])
    while not ben.screen["over"]:
        draw(ben, 1)
    for student in (again, ben):
        assert student.screen["view"]["history"]["dates"][-1] == "2018-11-23"
        assert not student.state["withheld"]


def test_the_projector_has_one_markets_prices_only_as_far_as_everyone_has_seen(school):
    teacher, ana, ben = school.open(names=["Ana", "Ben"], market=True, hold=0)
    draw(ana, 4)
    assert teacher.room["prices"] == {"Bitcoin": [20_000], "Altcoin": [20_000]}
    draw(ben, 2)
    assert teacher.room["prices"]["Bitcoin"] == [point["btc"] for point in ben.screen["view"]["points"]]
    school.join("Cy")
    assert len(teacher.room["prices"]["Altcoin"]) == 1


def test_latecomers_fill_the_bots_seats_and_then_share_a_new_table(school):
    teacher, *_ = school.open(names=["Ana", "Ben"], size=3)
    late = [school.join(name) for name in ("Cy", "Di", "Ed")]
    school.join("Gone").leave()
    teacher.do("latecomers")
    assert [student.state["table"] for student in late] == [1, 2, 2]
    assert teacher.student("Gone")["table"] is None


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_games_class_defaults_are_in_its_form_and_its_lesson_has_questions(school, game):
    menu = school.teacher().state["menu"]
    offered = next(each for each in menu["games"] if each["name"] == game)
    choices = {field["name"]: dict(field.get("choices") or ()) for field in offered["fields"]}
    assert all(answer in choices[name] for name, answer in offered["answers"].items())
    assert offered["lesson"] in {question["lesson"] for question in menu["questions"]}


def test_ending_one_market_early_brings_everyone_to_the_same_round(school):
    teacher, ana, ben = school.open(names=["Ana", "Ben"], market=True, hold=0)
    draw(ana, 4)
    draw(ben, 1)
    teacher.do("end")
    assert ana.screen["over"] and ana.screen["view"]["points"] == ben.screen["view"]["points"]
    spread, shuffles = teacher.room["debrief"]["blocks"]
    assert spread["values"] == [it.screen["view"]["wallets"][0]["wealth"] for it in (ana, ben)]
    view = ana.screen["view"]
    assert dict(spread["marks"]) == {"Cash": view["just_cash"][-1], "Buy and hold": view["buy_and_hold"][-1]}
    assert sum(shuffles["counts"]) == 1000


def test_a_student_who_made_no_move_is_left_out_of_the_debrief(school):
    teacher, ana, _ = school.open(names=["Ana", "Ben"], market=True)
    draw(ana, 1)
    teacher.do("end")
    debrief = teacher.room["debrief"]
    assert (debrief["blocks"][0]["students"], debrief["idle"]) == ([1], 1)


def test_only_a_game_that_allows_it_is_played_as_one_market(school):
    assert "cannot be played as one market" in school.teacher().say("choose", game="offers", market=True)


# Absence


def test_an_absent_player_gets_a_default_and_then_a_stand_in_until_they_return(school):
    teacher, ana, ben = school.open(names=["Ana", "Ben"], size=2)
    ana.leave()
    school.wait(limits.DEFAULT_AFTER - 2)
    assert movers(school) == [] and teacher.student("Ana")["status"] == "away"
    school.wait(4)
    assert movers(school) == ["default"]
    school.wait(limits.COVERED_AFTER)
    ben.play("ready")
    school.wait(10)
    assert movers(school)[-1] == "default" and teacher.student("Ana")["status"] == "covered"
    ana = ana.come_back()
    school.play_on([ben], turns=20)
    assert ana.can_move and not ana.state["covered"]


def test_a_silent_player_is_pointed_out_and_then_played_for(school):
    teacher, ana = school.open(names=["Ana"], size=1, patience=45)
    school.wait(limits.STUCK_AFTER + 1)
    assert teacher.student("Ana")["status"] == "stuck"
    school.wait(62)
    assert movers(school)[:2] == ["default", "default"] and ana.state["covered"]
    ana.do("back")
    step = ana.screen["step"]
    school.wait(40)
    assert not ana.state["covered"] and ana.screen["step"] == step


def test_the_teacher_can_skip_those_who_hold_a_table_up(school):
    teacher, ana, ben, _ = school.open("ponzi", NAMES[:3], size=3)
    ana.play("stay")
    ben.leave()
    teacher.do("nudge")
    assert movers(school) == ["student", "default"], "Cy has only just been asked"
    school.wait(limits.STUCK_AFTER)
    teacher.do("nudge")
    assert ana.screen["view"]["month"] == 2 and len(movers(school)) == 3


def test_a_class_keeps_its_host_awake_only_while_it_plays(school):
    teacher, ana = school.open(names=["Ana"])
    assert ana.connection.active
    teacher.do("pause", paused=True)
    assert teacher.connection.active and not ana.connection.active


def test_a_room_that_everyone_has_left_pauses_itself(school):
    teacher, ana = school.open(names=["Ana"])
    for browser in (teacher, ana):
        browser.leave()
    school.wait(3600)
    assert school.teacher(school.code).room["phase"] == "paused"
    assert school.table().dealer.now() <= limits.DEFAULT_AFTER + 2


# Questions


def test_a_question_pauses_the_game_and_gives_nothing_away_until_the_teacher_does(school):
    question = next(question for question in QUESTIONS.values() if question.answer is not None)
    teacher, ana, ben = school.open(names=["Ana", "Ben"])
    teacher.do("ask", question=question.id)
    assert teacher.room["phase"] == "paused" and questions(ana)[0]["id"] == question.id
    for student, choice in ((ana, 0), (ana, 1), (ben, 1)):
        assert answer(student, choice) is None
    assert "not one of the answers" in answer(ben, "z")
    assert questions(ana)[0]["counts"] is None and teacher.room["asked"][question.id]["answered"] == 2
    go(teacher)
    assert questions(ana)[0]["counts"][:2] == [0, 2] and questions(ana)[0]["right"] is None
    teacher.do("ask", question=question.id, result=True)
    assert (questions(ana)[0]["right"], questions(ana)[0]["mine"]) == (question.right, question.keys[1])
    assert "closed" in answer(ana, 0)
    teacher.do("putaway")
    teacher.do("pause", paused=False)
    assert ana.can_move and not questions(ana)
