"""The parts of a hand-in that Python makes for a reader alone."""

import json
from pathlib import Path

import pytest

import cryptogames as cg
from cryptogames.course import acts, hand_in, reader
from cryptogames.course.work import Work
from cryptogames.lessons import Lesson
from cryptogames.tables.saves import Seating, write_save
from tests.course.browsing import Browser


@pytest.fixture
def lesson():
    lesson = Lesson("Pegs")
    lesson.ask("What holds a peg?", ["Hope", "Reserves"], answer=1, why="Money does.")
    for label in ("First", "Second", "Third"):
        lesson.play("moon", label)
    lesson.answers()
    return lesson


def pack(lesson, work, name="Ana", saves=None):
    request = reader.Pack(work, acts.Sign("answers-1", name, ""), saves=saves or {})
    return reader.pack(lesson._draft.script, request)


def test_it_has_the_answers_and_the_games_but_no_key(lesson):
    browser = Browser(lesson)
    asked = next(iter(browser.screens))
    browser.answer(asked, "Hope").act("check", asked)
    first = browser.play("game-moon-1", "moon", rounds=2)
    browser.open("game-moon-2")
    second = cg.new_game("moon", 1, 2)
    second.play(0, second.default_move(0))
    saves = {
        browser.screens[step]["token"]: write_save(game, Seating(())).decode()
        for step, game in [("game-moon-1", first), ("game-moon-2", second)]
    }
    packed = pack(lesson, browser.work, " Ana ", saves)
    content = hand_in.read(packed.foot.encode())
    (question,) = content.work.asked
    assert (content.lesson, content.work.name, content.work.answer(question)) == ("Pegs", "Ana", "a")
    assert (question.answer, question.explanation) == (None, "")
    assert cg.replay(content.games["game-moon-1"]).record() == first.record()
    assert not any(token in str(content) for token in saves)
    assert [game.lines[0] for game in packed.games] == [
        "Finished.",
        "It was left unfinished after 1 move.",
        "Not played.",
    ]
    (shown,) = browser.screens["answers-1"]["questions"]
    assert (shown["mine"], shown["right"], shown["explanation"]) == ("a", None, None)


def test_the_results_that_format_1_kept_stay_out(lesson):
    stored = json.loads((Path(__file__).parent / "notes-format-1.json").read_text(encoding="utf-8"))
    assert any(response.outcome for response in reader.read_work(stored).responses.values())
    responses = hand_in.read(pack(lesson, stored).foot.encode()).work.responses
    assert responses and not any(response.outcome for response in responses.values())


@pytest.mark.parametrize(
    ("work", "name", "cause"), [(None, " ", "name"), ({"format": "x"}, "Ana", "damaged")]
)
def test_none_is_made_without_a_name_or_from_damaged_work(lesson, work, name, cause):
    packed = pack(lesson, work, name)
    assert cause in packed.problem and not packed.foot


def test_a_game_too_large_for_a_room_to_read_is_left_out():
    games = {"huge": "x" * hand_in.LARGEST, "small": "y"}
    foot = hand_in.foot(hand_in.HandIn("Pegs", Work(name="Ana"), games))
    assert hand_in.read(foot.encode()).games == {"small": "y"}
