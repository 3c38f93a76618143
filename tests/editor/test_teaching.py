"""A lesson from the editor in front of a class, and a question that is asked on the spot."""

import pytest

from cryptogames.course.mending import with_earlier_questions
from cryptogames.course.questions import OwnQuestion, own_question
from cryptogames.course.steps import Exit, Predict, Reveal
from cryptogames.lessons import Lesson
from tests.classroom.lessons import act, answer, finish_alone, go, jump_to, marks, questions, slide
from tests.editor.lessons import SHIPPED, question, recorded
from tests.editor.tab import Tab, record_once


@pytest.fixture
def tab(school, monkeypatch):
    record_once(monkeypatch)
    tab = Tab(school).must("edit", lesson="new")
    tab.set("title", "section", "title", to="Pegs")
    tab.asked = tab.add({"kind": "ask", "question": question("my-q", choices=["Reserves", "Hope"])})
    tab.add({"kind": "text", "markdown": "The end is near."})
    return tab


def begin(school, lesson):
    teacher = Tab(school).must("teach", lesson=lesson)
    school.code = teacher.room["code"]
    return teacher, school.join("Ana"), school.join("Ben")


def test_an_edit_reaches_a_class_when_the_teacher_says_so_and_its_answers_are_marked_again(school, tab):
    teacher, ana, ben = begin(school, tab.name)
    go(teacher)
    answer(ana, 0)
    answer(ben, 1)
    reworded = question("my-q", "Quite other words?", ["Faith", "Cash"], answer=0, choice_ids=["b", "a"])
    tab.set(tab.asked, "step", "question", to=reworded)
    tab.set("title", "section", "title", to="Stablecoins")
    assert questions(ana)[0]["text"] == "Why?" and marks(school, "Pegs") == {
        "Ana": ("1", "1"),
        "Ben": ("0", "1"),
    }
    assert [edited["lesson"] for edited in teacher.state["edited"]] == [tab.name]

    teacher.must("updatelesson", lesson=tab.name)
    assert (questions(ana)[0]["text"], questions(ana)[0]["mine"]) == ("Quite other words?", "a")
    assert (
        marks(school, "Stablecoins") == {"Ana": ("0", "1"), "Ben": ("1", "1")}
        and teacher.state["edited"] == []
    )


def test_a_new_question_takes_no_answers_from_a_dropped_one_that_is_like_it(school, tab):
    teacher, ana, _ = begin(school, tab.name)
    go(teacher)
    answer(ana, 0)
    tab.set(tab.asked, "dropped", to=True)
    tab.add({"kind": "ask", "question": question("my-other", choices=["Reserves", "Hope"])})
    teacher.must("updatelesson", lesson=tab.name)
    assert slide(ana)["kind"] == "text" and go(teacher) and questions(ana)[0]["mine"] is None


def test_a_copy_of_ours_goes_on_with_the_marks_of_a_class_that_had_ours(school, tab):
    title = recorded(SHIPPED[0]).title
    teacher, ana, _ = begin(school, SHIPPED[0])
    jump_to(teacher, "exit")
    act(ana, 0)
    ticket = tab.must("edit", lesson=SHIPPED[0]).entries("exit")[0]
    first = ticket["step"]["questions"][0] | {"answer": 0, "text": "Mine?"}
    tab.set(ticket["id"], "step", "questions", to=[first])
    assert [edited["title"] for edited in teacher.state["edited"]] == [title]
    teacher.must("updatelesson", lesson=tab.name)
    assert [asked["text"] for asked in questions(ana)] == ["Mine?"] and marks(school, title)["Ana"] == (
        "1",
        "1",
    )


def test_another_lesson_with_the_same_title_takes_no_marks_away(school, tab):
    teacher, ana, _ = begin(school, tab.name)
    go(teacher)
    answer(ana, 0)
    tab.must("edit", lesson="new").set("title", "section", "title", to="Pegs")
    assert "Give yours a different title" in teacher.ask("teach", lesson=tab.name)
    assert marks(school, "Pegs")["Ana"] == ("1", "1")


def test_it_is_set_as_homework_and_updated_there(school, tab):
    teacher, ana = school.open(names=["Ana"], start=False)
    teacher = Tab(school).must("open", code=school.code).must("sethomework", lesson=tab.name)
    ana.do("homework", teaching=teacher.room["homework"][0]["teaching"])
    tab.add({"kind": "ask", "question": question("my-first", "First?")}, place=0.5)
    tab.set(tab.asked, "dropped", to=True)
    teacher.must("updatelesson", lesson=tab.name)
    assert questions(ana)[0]["text"] == "First?" and answer(ana, 0) is None
    assert marks(school, "Pegs")["Ana"] == ("1", "1")


def test_a_question_that_is_asked_now_counts_and_outlasts_an_update_and_a_restart(school, tab):
    teacher, ana, ben = begin(school, tab.name)
    go(teacher)
    answer(ana, 0)
    assert teacher.ask("asknow", text="Now?", choices=["Yes", "Yes"]) == "Two of its choices are the same."
    teacher.must("asknow", text="<b>Now?", choices=["", "No", "Yes"], answer=2)
    assert questions(ana)[0]["text"] == "<b>Now?"
    answer(ana, 1)
    answer(ben, 0)
    go(teacher)
    assert go(teacher)["stage"] == "open" and questions(ben)[0]["text"] == "Why?"  # where they were
    tab.add({"kind": "text", "markdown": "First."}, place=0.5)
    teacher.must("updatelesson", lesson=tab.name)
    school.restart()
    assert marks(school, "Pegs") == {"Ana": ("2", "2"), "Ben": ("0", "2")}
    assert [step.kind for step in school.rooms.get(school.code).teaching.steps].count("ask") == 2


def test_the_key_of_a_question_that_was_asked_now_can_be_changed_or_taken_away(school, tab):
    teacher, ana, ben = begin(school, tab.name)
    teacher.must("asknow", text="Two and two?", choices=["Four", "Five"], answer=1)
    answer(ana, 0), answer(ben, 1)
    go(teacher)
    report = teacher.must("report").office["report"]
    asked = {"lesson": report["lesson"], "question": report["asked_now"][0]["question"]}
    assert "not one of the answers" in teacher.ask("rightchoice", **asked, answer=2)
    teacher.must("rightchoice", **asked, answer=0)
    assert questions(ana)[0]["right"] == questions(ana)[0]["mine"]
    assert marks(school, "Pegs") == {"Ana": ("1", "1"), "Ben": ("0", "1")}
    teacher.must("rightchoice", **asked, answer=None)
    school.restart()
    assert marks(school, "Pegs") == {"Ana": ("", ""), "Ben": ("", "")}


def test_a_class_that_has_begun_a_copy_keeps_it_when_the_original_is_chosen(school, tab):
    tab.must("edit", lesson=SHIPPED[0]).add({"kind": "ask", "question": question("my-q")}, place=0.5)
    teacher, ana, _ = begin(school, tab.name)
    go(teacher)
    answer(ana, 0)
    for request in ("teach", "sethomework"):
        teacher.must(request, lesson=SHIPPED[0])
        assert marks(school, recorded(SHIPPED[0]).title)["Ana"] == ("1", "1")


def test_another_copy_that_would_take_marks_away_is_refused(school, tab):
    tab.must("edit", lesson=SHIPPED[0]).add({"kind": "ask", "question": question("my-q")}, place=0.5)
    teacher, ana, _ = begin(school, tab.name)
    go(teacher)
    answer(ana, 0)
    tab.must("deletelesson", lesson=tab.name).must("edit", lesson=SHIPPED[0])
    assert "marks from another copy" in teacher.ask("teach", lesson=tab.name)
    assert marks(school, recorded(SHIPPED[0]).title)["Ana"] == ("1", "1")


def test_an_update_shows_no_answer_that_the_class_has_not_been_asked_for(school, tab):
    def ticket(*names):
        return [question(name, f"{name}?") | {"kind": "exit"} for name in names]

    last = tab.add({"kind": "exit", "questions": ticket("my-a")})
    teacher, ana, ben = begin(school, tab.name)
    jump_to(teacher, "exit")
    act(ana), act(ben), go(teacher)
    tab.add({"kind": "exit", "questions": ticket("my-earlier")}, place=0.5)
    teacher.must("updatelesson", lesson=tab.name)
    assert (slide(teacher)["stage"], [asked["text"] for asked in questions(teacher)]) == ("result", ["my-a?"])
    tab.set(last, "step", "questions", to=ticket("my-a", "my-b"))
    teacher.must("updatelesson", lesson=tab.name)
    assert [asked["right"] for asked in questions(teacher)] == [None, None] and answer(ana, 0, 1) is None


@pytest.mark.parametrize(("rounds", "stage"), [(2, "debrief"), (3, "play")])
def test_a_game_that_comes_back_has_been_played_and_another_in_its_place_has_not(school, tab, rounds, stage):
    def moon(rounds):
        options = {"rounds": rounds}
        return {"kind": "game", "game": "moon", "label": "Play", "options": options, "in_class": options}

    first = tab.add(moon(2))
    teacher, *students = begin(school, tab.name)
    jump_to(teacher, "game")
    school.play_on(students)
    tab.set(first, "dropped", to=True)
    teacher.must("updatelesson", lesson=tab.name)
    tab.add(moon(rounds))
    teacher.must("updatelesson", lesson=tab.name)
    assert jump_to(teacher, "game")["stage"] == stage


def test_a_key_that_is_changed_reaches_a_question_that_was_gone_back_to(school, tab):
    teacher, ana, ben = begin(school, tab.name)
    teacher.must("asknow", text="Two and two?", choices=["Four", "Five"], answer=1)
    answer(ana, 0), answer(ben, 0)
    asked = {"lesson": 1, "question": questions(ana)[0]["id"]}
    teacher.must("sethomework").must("revisit", **asked).must("rightchoice", **asked, answer=0)
    assert questions(ana)[0]["right"] == questions(ana)[0]["mine"]


def test_stopping_homework_while_ahead_earns_no_mark_yet(school, tab):
    tab.add({"kind": "ask", "question": question("my-second", "Second?")})
    teacher, ana, ben = school.open(names=["Ana", "Ben"], start=False)
    teacher = Tab(school).must("open", code=school.code).must("sethomework", lesson=tab.name)
    for student in (ana, ben):
        student.do("homework", teaching=teacher.room["homework"][0]["teaching"])
    answer(ana, 0), go(ana)
    finish_alone(ben)
    grid = teacher.must("report").office["report"]["grid"]
    assert ([row["column_mark"] for row in grid["rows"]], grid["most"]) == ([None, 2], 2)
    assert [[*row.values()][-1] for row in school.sheet("marks.csv")] == ["", "2"]

    tab.add({"kind": "ask", "question": question("my-third", "Third?")}, place=1000.5)
    teacher.must("updatelesson", lesson=tab.name)
    cy = school.join("Cy")
    cy.do("homework", teaching=teacher.room["homework"][0]["teaching"])
    finish_alone(cy)
    assert [[*row.values()][-1] for row in school.sheet("marks.csv")] == ["", "3", "3"], "Ben had finished"


def test_a_question_in_the_middle_of_a_game_pauses_it(school, tab):
    tab.add({"kind": "game", "game": "moon", "label": "Play", "options": {"rounds": 5}, "in_class": {}})
    teacher, ana, _ = begin(school, tab.name)
    jump_to(teacher, "game")
    deal = ana.screen["deal"]
    teacher.must("asknow", text="What would you do?")
    assert answer(ana, "Sell.") is None and teacher.room["phase"] in ("paused", "dealt")
    assert (
        go(teacher)["stage"] == "play" and ana.screen["deal"] == deal and teacher.room["phase"] == "playing"
    )
    teacher.must("pace", own=True)
    assert "while you are leading" in teacher.ask("asknow", text="And now?")


def test_a_notebooks_own_prediction_and_exit_question_keep_their_ids_when_reworded():
    def steps(ending):
        guess = own_question(
            "Pegs", OwnQuestion(f"Will the peg hold {ending}", ["Yes", "No"], 1), "prediction"
        )
        last = own_question("Pegs", OwnQuestion(f"What held the peg {ending}", ["Cash", "Hope"], 0), "exit")
        return [Predict(guess), Reveal(guess, True), Exit((last,))], [guess, last]

    (now, _), (_, before) = steps("this week?"), steps("this year?")
    predict, reveal, ticket = with_earlier_questions(now, before)
    assert [predict.question.id, ticket.questions[0].id] == [question.id for question in before]
    assert reveal.question == predict.question


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda lesson: lesson.predict(OwnQuestion("Will it?", ["Yes", "No"])), "its `answer`"),
        (lambda lesson: lesson.exit_ticket("no-such"), "no exit question 'no-such'"),
        (lambda lesson: lesson.exit_ticket(*[OwnQuestion("Why?", ["A", "B"], 0)] * 2), "once"),
        (lambda lesson: lesson.ask("Why?", id="a b"), "An id has"),
        (lambda lesson: lesson.find_the_gifts("Free money"), "Feature"),
    ],
)
def test_a_notebook_is_told_what_is_wrong_with_a_question_of_its_own(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(Lesson("Pegs"))
