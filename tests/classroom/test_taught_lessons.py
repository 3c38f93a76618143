"""The four lessons that are taught with Next, each to a simulated class."""

import re
from html import unescape

import pytest

from cryptogames.base import language
from cryptogames.classroom.room import preview
from cryptogames.course import prose, steps
from cryptogames.course.activities.retired import RETIRED
from cryptogames.course.questions import IN_CLASS, QUESTIONS
from tests.classroom.lessons import go, shipped, slide
from tests.classroom.school import Student

MOST_PRESSES, MOST_WORDS, MOST_LOOKING = 28, 900, 3
each_lesson = pytest.mark.parametrize("name", ["bull-and-bear", "volatility", "scams", "bubbles"])


def core(name):
    script = shipped(name)
    return [step for step in script.steps if not script.sections[step.section].extra]


def count_words(texts):
    plain = unescape(
        re.sub(r"<style.*?</style>|<[^>]*>", " ", " ".join(filter(None, texts)), flags=re.DOTALL)
    )
    return len([word for word in plain.split() if re.search("[A-Za-z]", word)])


def question_texts(question):
    return [question["text"], *(choice["text"] for choice in question["choices"]), question["explanation"]]


def panel_texts(panel):
    bars = panel.get("bars") or []
    noted = panel["kind"] == "lines" or (0 < len(bars) <= 3 and all(bar.get("detail") for bar in bars))
    labels = [bar.get(part) for bar in bars for part in ("label", "text", "detail")]
    return [panel["title"], panel.get("axis"), *labels, panel["note"] if noted else None]


def projected(teacher):
    """The words that the class's screen is sent to show. A question counts each time that it is on it."""
    shown = slide(teacher)
    screen, drawing = shown["screen"], shown["screen"].get("drawing") or {}
    texts = [screen.get("caption"), screen.get("html"), (screen.get("outcome") or {}).get("detail")]
    texts += [drawing.get(part) for part in ("title", "badge", "svg")]
    texts += [control["label"] for control in screen.get("controls", ())]
    asked = [*map(question_texts, screen.get("questions", ()))]
    if asked and (shown["kind"], shown["stage"]) != ("exit", "open"):
        texts += max(asked, key=count_words)  # of a ticket, any one may be the most missed
    if shown["stage"] == "debrief":
        texts += panel_texts(teacher.room["debrief"]["blocks"][screen["page"]])
    return count_words(texts)


def only_looking(shown):
    """A chart counts as looking, even with a slider."""
    return shown["stage"] not in ("open", "play") or shown["kind"] in ("text", "plot")


@each_lesson
def test_a_core_is_short_and_never_only_looked_at_for_long(school, name):
    room = preview.begin(school.rooms, shipped(name))
    teacher, phone = school.teacher(room.code), Student(school)
    phone.do("join", code=room.code, token=phone.token, name="Teacher")
    words, rhythm = [], ""
    while (shown := go(teacher))["kind"] != "end":
        screen = shown["screen"]
        if shown["stage"] in ("votes", "result") and "questions" in screen:
            assert sum(screen["questions"][0]["counts"]) >= preview.CLASSMATES
        if outcome := screen.get("outcome"):
            assert outcome.get("detail") or outcome["of"]
        words.append(projected(teacher))
        rhythm += "L" if only_looking(shown) else "-"
    assert len(rhythm) + 1 <= MOST_PRESSES
    assert sum(words) <= MOST_WORDS, words
    assert "L" * (MOST_LOOKING + 1) not in rhythm
    teacher.do("open", code=None)
    assert phone.hung_up and teacher.state["rooms"] == [] and not school.rooms.loaded


@each_lesson
def test_students_write_twice_and_take_a_side_and_no_screen_is_a_bare_text(name):
    kinds = [step.question.kind for step in core(name) if isinstance(step, steps.Ask)]
    assert kinds.count("written") >= 2 and "poll" in kinds
    for step in core(name):
        assert not isinstance(step, steps.Text) or "<svg" in prose.html(step.markdown)
    for step in shipped(name).steps:
        assert ("<svg" in prose.html(step.caption)) == ("data-picture" in step.caption)


@each_lesson
def test_a_ticket_of_five_tests_every_goal_and_two_earlier_predictions(name):
    title = next(step for step in core(name) if isinstance(step, steps.Text))
    goals = re.findall(r"(?m)^- (.+)", title.markdown.replace("**", ""))
    (ticket,) = (step.questions for step in core(name) if isinstance(step, steps.Exit))
    assert len(ticket) == 5 and {question.goal for question in ticket} == set(goals)
    settled = {
        step.question.id for step in core(name) if isinstance(step, steps.Reveal) and step.question.right
    }
    ideas = [question.same_idea for question in ticket if question.same_idea]
    assert len(ideas) >= 2 and set(ideas) <= settled
    assert len({question.answer for question in ticket}) == 3


@each_lesson
@pytest.mark.parametrize("spoken", ["en", "es"])
def test_every_bold_term_in_a_caption_has_its_meaning(name, spoken):
    script = shipped(name)
    with language.speaking(spoken):
        captions = " ".join(script.html(step.caption) for step in script.steps)
    assert "data-meaning" in captions and re.findall("<strong>(.*?)<", captions) == []


def test_our_own_written_questions_are_translated(school):
    room = preview.begin(school.rooms, shipped("bubbles"))
    teacher = school.teacher(room.code)
    teacher.language = "es"
    teacher.do("jump", step=[step.kind for step in room.teaching.steps].index("ask"))
    assert "¿Por qué" in slide(teacher)["screen"]["questions"][0]["text"]


def test_no_retired_id_is_used_again():
    assert not RETIRED.keys() & (QUESTIONS | IN_CLASS).keys()
