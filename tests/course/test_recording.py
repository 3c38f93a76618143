"""From a notebook to steps."""

import shutil

import pytest

from cryptogames import lessons
from cryptogames.course import recording
from cryptogames.course.figures.drawing import CHARTS, MOST_SETTINGS
from cryptogames.course.pages import Contents
from cryptogames.course.recording import record
from cryptogames.course.steps import Section
from cryptogames.lessons import Lesson
from tests.course.reading import FOLDER
from tests.course.writing import EXAMPLE, START, write_lesson

OWN_CHART = """
from cryptogames.charts.chart import Chart
def line(slope):
    return Chart(f"Slope {slope}", "A line.", lambda axes: axes.plot([0, slope]))
lesson.chart(line, slope=Slider("Slope", 0, 100, value=33))
"""


def test_a_notebook_becomes_steps_in_its_order_with_sections_and_notes(tmp_path, monkeypatch):
    (tmp_path / "mine.csv").write_text(
        "title,btc,alt\nUp,5000,5000\nDown,-5000,-5000\n" + "Flat,1000,0\n" * 10
    )
    cells = [
        "md:# Pegs\n\nHello.\n\n## Guess (5 min)\n\nFirst.",
        ("md:Say *this*.", "notes"),
        ("%matplotlib inline\nprint('noise')\nn = 2", "lab-only"),
        EXAMPLE,
        ("md:## Later <small>10 min</small>", "extra"),
        ("md:Just for a reader.", "alone-only"),
        "lesson.ask('Why?')\nlesson.ask('Why?')\nlesson.play('moon', deck='mine.csv', rounds=n, players=2)",
        "lesson.chart(lessons.seesaw, swing=Slider('Swing', 0, 0.5, step=0.1), steps=6)",
        "import ipywidgets; ipywidgets.IntSlider()",
    ]
    heard = []
    script = record(write_lesson(tmp_path, *cells), heard.append)
    kinds = [type(step).__name__ for step in script.steps]
    assert kinds == ["Text", "Text", "Ask", "Game", "Text", "Ask", "Ask", "Game", "Plot"]
    assert script.sections == (Section("Stablecoins"), Section("Guess", 5), Section("Later", 10, extra=True))
    assert [bool(step.note) for step in script.steps[:5]] == [False, True, True, True, False]
    _, _, ask, moon, alone, why, again, own_deck, plot = script.steps
    assert (ask.note, ask.question.answer, moon.in_class) == ("Say *this*.", 0, {"rounds": 2})
    assert alone.only == "alone" and why.question.id != again.question.id
    assert len(own_deck.options["deck"]["cards"]) == 12 and own_deck.seats == 2
    assert (plot.chart, plot.arguments, len(plot.controls[0].values)) == ("seesaw", {"steps": 6}, 6)
    assert len({step.id for step in script.steps}) == len(kinds) and script.left_out == (9,)
    assert [running.cell for running in heard[:9]] == [*range(1, 10)]


def test_a_caption_goes_on_the_next_step_if_that_is_in_its_section_and_for_the_same_readers(tmp_path):
    cells = [
        START,
        ("md:## Guess\n\nOne.", "caption"),
        ("md:Two.", "caption"),
        ("md:Say this.", "notes"),
        "lesson.ask('Why?')\nlesson.ask('How?')",
        ("md:For a class.", "caption", "class-only"),
        "lesson.ask('When?')",
        ("md:Last.", "caption"),
        "md:## Next",
        ("while True: pass", "lab-only", "skip-execution"),
        "lesson.ask('Who?')",
    ]
    made = [(step.kind, step.caption) for step in record(write_lesson(tmp_path, *cells)).steps]
    assert made == [
        ("ask", "One.\n\nTwo."),
        ("ask", ""),
        ("text", ""),
        ("ask", ""),
        ("text", ""),
        ("ask", ""),
    ]


def test_a_chart_of_ones_own_is_drawn_ahead_at_a_few_settings(tmp_path):
    (plot,) = record(write_lesson(tmp_path, START + OWN_CHART)).steps
    (control,) = plot.controls
    assert 5 < len(control.options) <= MOST_SETTINGS and control.options[control.index] == "33"
    assert [plot.drawn[f"board {n}"].title for n in (0, len(control.options) - 1)] == ["Slope 0", "Slope 100"]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("lesson.play('moon', rounds=-1)", "rounds"),
        ("while True: pass", "more than 3 seconds"),
        ("import os; os._exit(0)", "Python stopped"),
    ],
)
def test_a_notebook_that_fails_or_hangs_is_reported_with_its_cell(tmp_path, monkeypatch, cell, cause):
    if "while" in cell:
        monkeypatch.setattr(recording, "CELL_SECONDS", 3)
    with pytest.raises(ValueError, match=rf"Cell 3 of pegs\.ipynb did not work.*{cause}"):
        record(write_lesson(tmp_path, "md:Hello", START if "lesson" in cell else "1", cell))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("",), "are text"),
        (("Which?", "yes, no"), "in a list"),
        (("Which?", ["Yes"]), "2 to 8"),
        (("Which?", ["Yes", "Yes"]), "of its own"),
        (("Which?", ["Yes", "No"], 2), "from 0 for the first to 1"),
        (("Which?", ["Yes", "No"], "Yes"), "from 0"),
        (("Which?", [], 0), "cannot be marked"),
        (("W" * 501,), "at most 500"),
    ],
)
def test_a_bad_question_names_its_fault(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Lesson("Stablecoins").ask(*arguments)


def test_every_chart_of_the_lessons_can_be_called_by_its_name():
    charts = {name for name in lessons.__all__ if name.islower()} - {
        "backtest",
        "game_of",
        "hidden_year",
        "limits_of",
    }
    assert {name: getattr(lessons, name) for name in charts} == CHARTS


def test_an_own_lesson_and_a_copy_of_the_template_are_listed_beside_ours(tmp_path):
    write_lesson(tmp_path, EXAMPLE)
    shutil.copy(FOLDER / "own-lesson.ipynb", tmp_path / "week 2.ipynb")
    listed = Contents(tmp_path).section("lesson")
    assert [(page.name, page.title) for page in listed[-2:]] == [
        ("pegs", "Stablecoins"),
        ("week 2", "Stablecoins"),
    ]
    assert [page.name for page in listed if not page.teachable] == ["build-a-bot"]
    assert "own-lesson" not in [page.name for page in listed]
