"""The lessons in Spanish. What is stored stays English."""

import re

import msgspec
import pytest

from cryptogames.base import language
from cryptogames.course import prose
from cryptogames.course.activities.hidden_market import STEPS, play
from cryptogames.course.figures import drawing
from cryptogames.course.questions import QUESTIONS
from cryptogames.lessons import Lesson
from tests.course import reading


@pytest.fixture
def spanish():
    with language.speaking("es"):
        yield language.catalog().phrases


@pytest.mark.parametrize("name", reading.LESSONS)
def test_each_screenful_of_a_lesson_is_still_found_in_the_catalog(name, spanish):
    pieces = prose.pieces(reading.prose(name))
    shown = [words for it in pieces for words in (prose.phrases(it) if isinstance(it, str) else [it.title])]
    assert shown and not [words for words in shown if words not in spanish]


def test_questions_keep_their_figures_and_distinct_choices(spanish):
    for question in QUESTIONS.values():
        assert len(set(map(language.translate, question.choices))) == len(question.choices)
        for words in (question.text, question.explanation, *question.choices):
            before, after = (
                set(re.findall(r"\d+(?:,\d{3})*", it)) for it in (words, spanish.get(words, words))
            )
            assert before == after, words


@pytest.mark.parametrize("name", reading.LESSONS)
def test_a_guide_gives_the_answers_as_the_students_read_them(name, spanish):
    english = reading.prose(f"guide-{name}")
    right = [it.choices[it.answer] for it in QUESTIONS.values() if it.answer is not None]
    quoted = [words for words in right if words in english]
    assert quoted and not [it for it in quoted if language.translate(it) not in prose.translated(english)]


def test_the_glossary_links_to_its_own_headings(spanish):
    page = prose.translated(reading.prose("glossary"))
    assert re.findall(r"\]\(#(\w+)\)", page) == re.findall(r"(?m)^## (.+)", page)


@pytest.mark.parametrize("name", drawing.CHARTS)
def test_no_chart_speaks_english(name, spanish):
    drawn = drawing.draw(drawing.CHARTS[name], {"fall": 0.8} if name == "climb_back" else {}, "phone")
    shown = " ".join([drawn.title, drawn.note, drawn.badge, *re.findall(r">([^<]+)</text>", drawn.svg)])
    assert drawn.title and not re.findall(r"(?i)\b(?:the|of|and|in|to|after|years?|shares)\b", shown)


def test_an_outcome_is_stored_the_same_in_any_language():
    def verdict():
        return play(0, [True] + [False] * STEPS).ending.verdict

    with language.speaking("es"):
        stored = msgspec.to_builtins(verdict())
        assert verdict().detail.startswith("Tu mejor venta")
    assert stored == msgspec.to_builtins(verdict())


def test_only_our_own_lessons_have_their_labels_translated(spanish):
    ours, own = (Lesson(title).play("pump", "Join the group").state["first"] for title in ("Scams", "Rules"))
    assert (ours["label"], own["label"]) == ("Unirse al grupo", "Join the group")
    ours, own = (Lesson(title).ask("Is Bitcoin a bubble?").state["first"] for title in ("Bubbles", "Rules"))
    assert [card["questions"][0]["text"][:2] for card in (ours, own)] == ["¿E", "Is"]
    assert Lesson("Rules").answers().state["first"]["title"] == "Rules"
