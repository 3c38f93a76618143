"""The shape of each lesson and guide, and that everything in them opens."""

import re

import pytest

from cryptogames.charts.chart import SIMULATED
from cryptogames.course import steps
from cryptogames.course.pages import Contents
from cryptogames.course.questions import QUESTIONS
from cryptogames.ui.lesson_cards import Card
from tests.course.reading import FOLDER, LESSONS, notebook, prose, run

PAGES = (*LESSONS, *(f"guide-{name}" for name in LESSONS), "glossary")
each_lesson = pytest.mark.parametrize("name", LESSONS)


def questions_of(name):
    title = notebook(name).metadata.cryptogames.title
    return [question for question in QUESTIONS.values() if question.lesson == title]


def core_minutes(name):
    return [int(minutes) for minutes in re.findall(r"^## .*<small>(\d+) min", prose(name), re.MULTILINE)]


@each_lesson
def test_the_core_takes_fifty_minutes_and_the_guide_agrees(name):
    in_guide = [int(minutes) for minutes in re.findall(r"^\| (\d+) \|", prose(f"guide-{name}"), re.MULTILINE)]
    assert core_minutes(name) == in_guide
    assert sum(in_guide) == notebook(name).metadata.cryptogames.minutes == 50


@each_lesson
def test_a_core_ends_in_an_exit_ticket(name):
    headings = re.findall(r"^## (?:\d\. )?(.*?)(?: <small>.*)?$", prose(name), re.MULTILINE)
    assert headings[-2:] == ["Exit ticket", "Second period or homework"]


@each_lesson
def test_the_guide_gives_every_answer(name):
    guide = prose(f"guide-{name}")
    answers = [each.choices[each.answer] for each in questions_of(name) if each.answer is not None]
    assert [answer for answer in answers if answer not in guide] == []


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_no_outputs_short_cells_and_live_links(name):
    for cell in notebook(name).cells:
        assert not cell.get("outputs") and not cell.get("execution_count")
        if cell.cell_type == "code":
            assert len(cell.source.splitlines()) <= 16
        else:
            assert cell.source.count("$") < 2, "Jupyter reads what lies between two dollar signs as a formula"
    for link in re.findall(r"\]\(([\w-]+\.ipynb)\)", prose(name)):
        assert (FOLDER / link).is_file()


@pytest.mark.parametrize("name", [name for name in LESSONS if name != "build-a-bot"])
def test_the_app_never_speaks_of_code(name):
    assert not re.search(r"\b(cells?|code|notebook|Jupyter\w*)\b", prose(name), re.IGNORECASE)


def test_each_lesson_has_a_card_a_guide_and_a_way_onward():
    contents = Contents(FOLDER)
    lessons = contents.section("lesson")
    assert [page.name for page in lessons] == list(LESSONS)
    assert [contents.after(page).name for page in lessons[:4]] == [*LESSONS[1:4], "glossary"]
    for page in lessons[:4]:
        assert page.ages and all(
            number in prose(page.guide) for number in re.findall(r"12-\d+", page.standards)
        )
    for page in lessons:
        assert page.svg and page.teaches
        assert contents.after(contents.find(page.guide)) == page
    assert contents.find("glossary") in contents.tools()


def both_ends(plot):
    """The first setting, and then each control in turn at its start and at its end, where it stays."""
    setting = list(steps.first_setting(plot))
    yield tuple(setting)
    for place, control in enumerate(plot.controls):
        for end in (0, len(control.options) - 1):
            setting[place] = end
            yield tuple(setting)


@each_lesson
@pytest.mark.parametrize("with_history", [False, True])
def test_every_game_opens_and_every_chart_draws_at_both_ends_of_its_controls(name, with_history, request):
    if with_history:
        request.getfixturevalue("kept_prices")
    shown, names = run(name)
    cards = [card for card in (*shown.values(), *names.values()) if isinstance(card, Card)]
    assert [card for card in cards if card.child] == []
    for card in cards:
        card.receive({"type": "table", "whose": "Ana"}, [])
        assert not card.problem and bool(card.child) == isinstance(card.step, steps.Game)
        card.receive({"type": "table", "whose": None}, [])
        if isinstance(card.step, steps.Plot):
            for setting in both_ends(card.step):
                drawn = card.drawing(setting, "phone")
                assert "<svg" in drawn.svg, drawn.problem
            assert not (with_history and (drawn.badge == SIMULATED or drawn.wants_prices))
            assert drawn.wants_prices or drawn.badge != SIMULATED
    settled = [step.question.id for step in cards[0]._draft.steps if isinstance(step, steps.Reveal)]
    predictions = {each.id for each in questions_of(name) if each.kind == "prediction"}
    assert sorted(settled) == sorted(predictions - {"dodge"})  # that one is for a single game
