"""A reader alone: what their stored work and their acts make of each card."""

import json
from pathlib import Path

import pytest

import cryptogames as cg
from cryptogames import lessons
from cryptogames.course.draft import CellRun
from cryptogames.course.reader import read_work
from cryptogames.course.work import played
from cryptogames.lessons import Lesson
from tests.course.browsing import Browser
from tests.support import finish


def sample(number):
    return json.loads((Path(__file__).parent / f"notes-format-{number}.json").read_text(encoding="utf-8"))


@pytest.fixture
def bulls():
    lesson = Lesson("Bull and bear markets")
    lesson.predict("sell-the-top")
    lesson.meet_the_coins()
    lesson.hidden_market()
    lesson.reveal("sell-the-top")
    lesson.reveal("climb-back", lessons.climb_back, fall=0.8)
    lesson.exit_ticket()
    lesson.answers()
    return lesson


@pytest.fixture
def bubbles():
    lesson = Lesson("Bubbles")
    lesson.predict("bubble-peak")
    lesson.play("bubble")
    lesson.reveal("bubble-peak")
    lesson.predict("second-market")
    lesson.play("bubble")
    lesson.reveal("second-market")
    lesson.play("bubble", cash=20_000)
    return lesson


@pytest.fixture
def run_cell(monkeypatch):
    """What follows is run as this cell of JupyterLab's."""
    monkeypatch.setattr(lessons, "_drafts", {})
    return lambda cell, run: monkeypatch.setattr(lessons, "_running", lambda: CellRun(cell, run))


def result(browser, prediction):
    step = f"reveal-{prediction}-1"
    question = browser.question(step)
    browser.act("answer", step, question=prediction, answer=question["choices"][0]["id"])
    return browser.act("check", step).screens[step]["outcome"]


def test_answers_of_format_1_open_whole(bulls):
    browser = Browser(bulls, sample(1))
    for _ in ("as upgraded", "and as then stored"):
        sheet, reveal = browser.screens["answers-1"], browser.screens["reveal-sell-the-top-1"]
        assert (sheet["name"], sheet["thought"]) == ("Sample", "Tops look like any other day.")
        assert [question["mine"] for question in sheet["questions"]] == ["near", "d", *[None] * 5]
        assert reveal["outcome"] == {"choice": "short", "detail": "Your best sale was 12% below the top."}
        assert browser.screens["coins-1"]["token"]
        view = browser.screens["market-1"]["view"]
        assert (view["year"], view["trades"]) == (1, [{"day": 70, "kind": "Sold"}])
        assert browser.sync().work["format"] == 2
    assert browser.work["responses"]["halved"]["answer"] == "A choice since reworded"


@pytest.mark.parametrize(
    "stored",
    [
        {"format": 1, "choices": {"halved": "$100", "who-lost": "About half"}},
        {"format": 2, "responses": {"halved": {"answer": "b"}, "who-lost": {"answer": "c"}}},
    ],
)
def test_answers_to_questions_that_the_lesson_no_longer_asks_are_still_among_the_readers(bulls, stored):
    answered = [asked for asked in Browser(bulls, stored).screens["answers-1"]["questions"] if asked["mine"]]
    words = [
        choice["text"] for asked in answered for choice in asked["choices"] if choice["id"] == asked["mine"]
    ]
    assert words == ["About half", "$100"] and "falls by 50%, then rises" in answered[1]["text"]


def test_format_1_keeps_a_game_its_picks_and_a_teachers_own_question():
    lesson = Lesson("Volatility")
    own = lesson.ask("Which?", ["This", "That"], answer=1).step
    lesson.play("moon", "Go")
    lesson.find_the_gifts()
    notes = {
        "format": 1,
        "choices": {own.question.id: "That"},
        "shown": {own.question.id: True},
        "opened": {"Bitcoin Moon!: Go": "a" * 32},
        "guesses": {"A price stops falling at $10,000.": "gift"},
    }
    browser = Browser(lesson, notes).sync()
    assert browser.question(own.id)["mine"] == browser.question(own.id)["right"] is not None
    assert (browser.screens["game-moon-1"]["token"], browser.question("gifts-1")["mine"]) == ("a" * 32, ["b"])


def test_answers_of_format_2_open_whole(bubbles):
    own = bubbles.ask("Would you buy at the top?", ["Never", "Perhaps"]).step
    bubbles.hidden_market()
    stored = sample(2)
    browser = Browser(bubbles, stored)
    assert read_work(browser.work) == read_work(stored)
    assert all(browser.work[part] == stored[part] for part in ("responses", "activities", "name", "thought"))
    assert browser.question(own.id)["mine"] == "b"
    assert "the price peaked at" in browser.screens["reveal-bubble-peak-1"]["outcome"]["detail"]
    assert cg.new_game("bubble", 1, 1, **browser.open("game-bubble-2")).options.earlier


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ({"format": 3}, "newer"),
        ({"format": 2, "responses": 7}, "damaged"),
        ({"format": 1, "market": {"year": 9, "swaps": [True]}}, "damaged"),
        ({}, "damaged"),
        ('{"format": 2, "resp', "damaged"),
    ],
)
def test_work_that_cannot_be_read_is_explained_and_left_alone(bulls, stored, cause):
    browser = Browser(bulls, stored)
    assert browser.work == stored and cause in browser.problems["answers-1"]


def test_a_result_and_its_chart_are_sent_only_once_they_are_asked_for(bulls):
    browser = Browser(bulls).answer("reveal-climb-back-1", "400%")
    assert "four times" not in str(browser.screens) and browser.screens["plot-1"]["hidden"]
    browser.act("check", "reveal-climb-back-1")
    assert "four times" in str(browser.screens["reveal-climb-back-1"])
    assert "four times" not in str(browser.screens["answers-1"]) and "hidden" not in browser.screens["plot-1"]


def test_a_second_market_follows_the_first_through_a_refresh(bubbles):
    browser = Browser(bubbles)
    first = browser.play("game-bubble-1", "bubble")
    refreshed = Browser(bubbles, browser.work)
    assert refreshed.play("game-bubble-2", "bubble").options.earlier == first.prices
    assert f"The first peaked at ${max(first.prices):,}" in result(refreshed, "second-market")["detail"]


def test_the_next_reader_is_not_scored_against_the_last_ones_market(bubbles):
    Browser(bubbles).play("game-bubble-1", "bubble")
    newcomer = Browser(bubbles)
    assert not newcomer.play("game-bubble-2", "bubble").options.earlier
    assert result(newcomer, "second-market") == {}


def test_playing_again_at_the_first_table_settles_nothing(bubbles):
    browser = Browser(bubbles)
    first = browser.play("game-bubble-1", "bubble")
    browser.play("game-bubble-1", "bubble", seed=2, **played(first, 0).sequel)
    assert not browser.question("predict-second-market-1")["closed"]
    assert browser.screens["reveal-second-market-1"]["unplayed"]
    assert f"peaked at ${max(first.prices):,}" in result(browser, "bubble-peak")["detail"]


def test_a_third_market_follows_the_first_if_the_second_was_skipped_or_left(bubbles):
    browser = Browser(bubbles)
    first = browser.play("game-bubble-1", "bubble")
    browser.open("game-bubble-2")
    assert browser.play("game-bubble-3", "bubble", cash=20_000).options.earlier == first.prices


def test_a_short_second_market_is_judged_on_the_rounds_that_both_had(bubbles):
    browser = Browser(bubbles)
    first = browser.play("game-bubble-1", "bubble")
    second = cg.new_game("bubble", 1, 1, **browser.open("game-bubble-2"))
    while len(second.prices) < 6:
        finish(second, moves=1)
    second.time_up()
    browser.act("finish", "game-bubble-2", played=played(finish(second), 0))
    rounds = len(second.prices)
    detail = result(browser, "second-market")["detail"]
    assert rounds < len(first.prices) and f"In the {rounds} rounds that both had" in detail
    assert detail.endswith(f"the first at ${max(first.prices[:rounds]):,}.")


def test_a_tournament_that_is_run_again_changes_the_result(run_cell):
    run_cell("start", "1")
    lesson = Lesson("Build a bot")
    lesson.answers()
    browser, details = Browser(lesson), []
    for run, bots in enumerate([["miner", "cash"], ["cash", "miner"]]):
        run_cell("tournament", str(run))
        lesson.reveal_tournament(cg.tournament("moon", bots, games=8, seed=1, rounds=8))
        details.append(result(browser.sync(), "bot-place")["detail"])
    assert details[0] != details[1]


def test_a_bot_that_crashed_is_shown_its_mistake_and_no_win_rate():
    def broken(view, moves, rng):
        return 1 / 0

    lesson = Lesson("Build a bot")
    chart = lesson.reveal_tournament(cg.tournament("moon", [broken, "miner"], games=4, rounds=2))
    outcome = result(Browser(lesson), "bot-place")
    assert "mistake" in outcome["detail"] and not outcome["choice"]
    assert "ZeroDivisionError" in chart.drawing((), "page").note


def test_a_cell_that_is_run_again_keeps_its_place_and_its_work(run_cell):
    run_cell("first", "1")
    lesson = Lesson("Bubbles")
    lesson.play("bubble")
    run_cell("second", "2")
    lesson.play("bubble")
    run_cell("first", "3")
    assert Lesson("Bubbles").play("bubble", "Again").step.id == "game-bubble-1"
    assert list(Browser(lesson).screens) == ["game-bubble-1", "game-bubble-2"]


def test_an_act_waits_for_a_cell_that_has_not_been_run_again():
    lesson = Lesson("Scams")
    browser = Browser(lesson).act("answer", "predict-dodge-1", question="dodge", answer="caught")
    lesson.predict("dodge")
    assert browser.sync().question("predict-dodge-1")["mine"] == "caught"


def test_a_reworded_question_keeps_its_answer_and_takes_one_given_before_python_spoke():
    before, after = Lesson("Pegs"), Lesson("Pegs")
    old = before.ask("What holds a peg?", ["Reserves", "Hope"]).step
    new = after.ask("What really holds a peg?", ["Hope", "Reserves"]).step
    browser = Browser(after, Browser(before).answer(old.id, "Reserves").work)
    hope, reserves = (choice["id"] for choice in browser.question(new.id)["choices"])
    assert browser.question(new.id)["mine"] == reserves
    assert (
        browser.act("answer", new.id, question=new.question.id, answer="a").question(new.id)["mine"] == hope
    )
