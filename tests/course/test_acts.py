"""The rulings on marks, for one student's work."""

import copy

import pytest

from cryptogames.base.words import Refused
from cryptogames.course import acts
from cryptogames.course.activities.hidden_market import CHOICES
from cryptogames.course.acts import Answer, Check, Named, Open, Trade
from cryptogames.course.group import Group
from cryptogames.course.mending import with_earlier_questions
from cryptogames.course.screens import left_to_do, screen
from cryptogames.course.steps import questions_of
from cryptogames.course.work import Work
from cryptogames.lessons import Lesson

lesson = Lesson("Scams")
lesson.predict("dodge")
lesson.play("bitconnect")
lesson.reveal("dodge")
lesson.ask("What holds a peg?", ["Reserves", "Hope"], answer=0, why="Money does.")
lesson.ask("Why?")
lesson.exit_ticket()
lesson.hidden_market()
lesson.find_the_gifts()
lesson.meet_the_coins()
SCRIPT = lesson._draft.script
STEPS = SCRIPT.steps
PREDICT, GAME, REVEAL, ASK, WRITE, EXIT, MARKET, GIFTS, COINS = STEPS


def answer(work, step, given, place=0):
    acts.apply(STEPS, work, Answer(step.id, questions_of(step)[place].id, given))
    return work


def test_a_question_closes_only_for_a_student_who_was_shown_its_answer():
    present, absent = Work(), Work()
    acts.visit(ASK, present, "result")
    with pytest.raises(Refused, match="closed"):
        answer(present, ASK, "a")
    assert answer(absent, ASK, "a").answer(ASK.question) == "a"


@pytest.mark.parametrize("stage", ["open", "votes"])
def test_an_answer_can_be_changed_and_is_not_given_away_until_the_result(stage):
    work = answer(Work(), ASK, "b")
    acts.visit(ASK, work, stage)
    (sent,) = screen(SCRIPT, STEPS.index(ASK), Group(STEPS, {1: work}), 1, stage)["questions"]
    assert (sent["right"], sent["explanation"], sent["closed"]) == (None, None, False)
    assert answer(work, ASK, "a").answer(ASK.question) == "a"


def test_an_exit_ticket_closes_whole_when_its_results_are_shown():
    work = Work()
    acts.visit(EXIT, work, "result")
    assert {acts.is_closed(STEPS, question, work) for question in EXIT.questions} == {True}


def test_reopening_lets_in_only_those_who_gave_no_answer_and_notes_it():
    silent, wrong = Work(), answer(Work(), ASK, "b")
    for work in (silent, wrong):
        acts.visit(ASK, work, "result")
        acts.reopen(ASK, work)
    assert answer(silent, ASK, "a").response(ASK.question).after_seeing
    with pytest.raises(Refused, match="closed"):
        answer(wrong, ASK, "a")
    assert not wrong.response(ASK.question).after_seeing

    acts.visit(ASK, silent, "result")
    acts.reopen(ASK, silent)
    with pytest.raises(Refused, match="closed"):
        answer(silent, ASK, "b")


def test_a_question_is_offered_only_while_it_can_be_answered():
    early, late = Work(), Work()
    acts.visit(ASK, early, "open")
    for stage in ("result", "open"):
        acts.visit(ASK, late, stage)
    assert [work.response(ASK.question).offered for work in (early, late, Work())] == [True, False, False]


def test_a_step_is_done_only_if_they_did_it():
    work = Work()
    for step in STEPS:
        acts.visit(step, work, "open")
    acts.apply(STEPS, work, Open(GAME.id, "0" * 32))
    answer(work, EXIT, "a")
    acts.apply(STEPS, work, Trade(MARKET.id, 1))
    assert not any(acts.is_done(step, work) for step in STEPS)

    for place in range(1, len(EXIT.questions)):
        answer(work, EXIT, "a", place)
    for made in range(2, CHOICES + 1):
        acts.apply(STEPS, work, Trade(MARKET.id, made))
    acts.apply(STEPS, work, Named(COINS.id))
    assert [step for step in STEPS if acts.is_done(step, work)] == [EXIT, MARKET, COINS]
    assert [STEPS[index] for index in left_to_do(SCRIPT, len(STEPS), work)] == [
        PREDICT,
        GAME,
        ASK,
        WRITE,
        GIFTS,
    ]


def test_a_prediction_is_fixed_once_its_game_is_opened_but_a_missing_one_can_still_be_made():
    keen, late = answer(Work(), PREDICT, "dodged"), Work()
    for work in (keen, late):
        acts.apply(STEPS, work, Open(GAME.id, "0" * 32))
    with pytest.raises(Refused, match="closed"):
        answer(keen, PREDICT, "caught")
    assert answer(late, REVEAL, "caught").answer(PREDICT.question) == "caught"


def test_only_exit_tickets_and_a_teachers_marked_questions_earn_marks():
    marked = [step for step in STEPS if any(question.marked for question in questions_of(step))]
    assert marked == [ASK, EXIT]


@pytest.mark.parametrize(
    ("text", "choices", "right", "words", "is_right"),
    [
        ("What really holds a peg?", ["Reserves", "Hope"], 0, "Reserves", True),
        ("What holds a peg?", ["Hope", "Its reserves"], 1, "Its reserves", True),
        ("What holds a peg?", ["Reserves", "Hope"], 1, "Reserves", False),
    ],
)
def test_mending_a_question_keeps_its_answers_and_marks_them_again(text, choices, right, words, is_right):
    work, edited = answer(Work(), ASK, "a"), Lesson("Scams")
    edited.ask(text, choices, answer=right)
    (mended,) = with_earlier_questions(edited._draft.steps, [ASK.question])
    given = work.answer(mended.question)
    assert mended.question.choices[mended.question.keys.index(given)] == words
    assert (given == mended.question.right) == is_right


def test_another_question_in_its_place_starts_with_no_answers():
    edited = Lesson("Scams")
    edited.ask("Who pays the interest?", ["Newcomers", "Banks"], answer=0)
    (mended,) = with_earlier_questions(edited._draft.steps, [ASK.question])
    assert answer(Work(), ASK, "a").answer(mended.question) is None


def test_a_trade_that_is_sent_twice_counts_once():
    work = Work()
    for _ in range(2):
        acts.apply(STEPS, work, Trade(MARKET.id, 1, swap=True))
    assert work.activity(MARKET.id).years[0].swaps == (True,)


def test_a_written_answer_is_tidied_and_can_be_rubbed_out():
    work = answer(Work(), WRITE, "  It\x00 pays\n nobody ")
    assert work.answer(WRITE.question) == "It pays nobody"
    assert answer(work, WRITE, ()).answer(WRITE.question) is None


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (Answer(ASK.id, ASK.question.id, "z"), "not one of the answers"),
        (Answer(ASK.id, ASK.question.id, ("a",)), "not one of the answers"),
        (Answer(ASK.id, "dodge", "dodged"), "closed"),
        (Answer(WRITE.id, WRITE.question.id, "x" * 281), "1 to 280"),
        (Answer(WRITE.id, WRITE.question.id, " "), "1 to 280"),
        (Answer(GIFTS.id, "gifts", tuple("abcde")), "at most 4"),
        (Check(EXIT.id), "Answer first"),
        (Check("gone"), "no such step"),
    ],
)
def test_a_refused_act_leaves_the_work_as_it_was(act, cause):
    work = answer(Work(), EXIT, "a")
    before = copy.deepcopy(work)
    with pytest.raises(Refused, match=cause):
        acts.apply(STEPS, work, act)
    assert work == before
