"""A teacher's lessons on the server: saving, two tabs, what is unfinished, files and limits."""

import json
from pathlib import Path

import pytest

from cryptogames.base import language
from cryptogames.classroom.editor import shelf
from cryptogames.course.editing import charts, gallery
from cryptogames.course.editing.building import build
from cryptogames.course.editing.copying import copy_of, empty
from cryptogames.course.editing.document import read_file
from cryptogames.course.figures.drawing import CHARTS, draw
from cryptogames.course.outcomes import SETTLED_BY
from cryptogames.course.pages import handed_out
from cryptogames.course.questions import OURS_SETTLED_BY_PLAY, QUESTIONS
from cryptogames.course.recording import record
from cryptogames.course.steps import first_setting, values_of
from tests.course.writing import START, write_lesson
from tests.editor.lessons import SHIPPED, added, plain, question, recorded
from tests.editor.tab import Tab, record_once

SAMPLE = Path(__file__).with_name("lesson-1.json")
TEXT = {"kind": "text", "markdown": "Hello"}
MOON = {"kind": "game", "game": "moon", "label": "Play", "options": {}, "in_class": {}}


@pytest.fixture
def tab(school, monkeypatch):
    record_once(monkeypatch)
    return Tab(school).must("edit", lesson="new")


def test_copy_and_edit_opens_the_same_copy_again_unless_a_fresh_one_is_asked_for(school, tab):
    first, title = tab.must("edit", lesson=SHIPPED[0]).name, recorded(SHIPPED[0]).title
    school.restart()
    again = Tab(school).must("edit", lesson=SHIPPED[0])
    assert again.name == first != again.must("edit", lesson=SHIPPED[0], fresh=True).name
    assert {lesson["title"] for lesson in again.state["own_lessons"]} == {
        title,
        f"{title} (2)",
        "Untitled lesson",
    }
    assert "There is no lesson called" in again.ask("edit", lesson="../rooms")


def test_two_tabs_changes_add_up_and_words_that_are_written_over_are_kept(school, tab):
    text, ask = tab.add(TEXT), tab.add({"kind": "ask", "question": question("my-q")})
    other = Tab(school).must("edit", lesson=tab.name)
    cut_off = [
        other.change(ask, ["step", "question", "choices", 0], "Yes", "Always"),
        other.change(text, ["step", "markdown"], "Hello", "Hola"),
    ]
    tab.set(ask, "step", "question", "text", to="Why not?")
    tab.set(text, "step", "markdown", to="Hi")
    assert other.save(*cut_off) is None and other.save(*cut_off) is None
    (asked,) = [entry["step"]["question"] for entry in tab.entries("ask")]
    assert (asked["text"], asked["choices"]) == ("Why not?", ["Always", "No"])
    kept = {entry["step"]["markdown"]: entry.get("dropped", False) for entry in tab.entries("text")}
    assert kept == {"Hola": False, "Hi": True} and len(tab.entries("text")) == 2
    assert other.editor["applied"][other.writer] == 2


def test_a_change_that_cannot_be_made_holds_up_no_other(tab):
    text = tab.add(TEXT)
    bad = [tab.change("title", [], None, None), tab.change(text, ["step", "markdown", 3], "", 7)]
    assert "no longer fits" in tab.save(*bad, tab.change(text, ["step", "markdown"], "Hello", "Hi"))
    assert (
        tab.entries("text")[0]["step"]["markdown"] == "Hi" and tab.editor["applied"][tab.writer] == tab.serial
    )


def test_a_change_that_the_disk_refuses_is_not_confirmed(tab, monkeypatch):
    def full(path, data):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(shelf, "write_whole", full)
    assert "No space left" in tab.save(tab.change("title", ["section", "title"], "Untitled lesson", "Pegs"))
    assert tab.editor["applied"] == {}


def test_a_teacher_has_limits(tab, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_LESSONS", 1)
    assert "at most 1 lessons" in tab.ask("edit", lesson="new", fresh=True)
    huge = {"id": "huge", "place": 1, "step": TEXT | {"markdown": "x" * 7_000_000}}
    assert "at most 7 MB" in tab.save(tab.change("huge", [], None, huge))
    assert tab.entries("text") == [] and tab.editor["applied"][tab.writer] == tab.serial
    monkeypatch.setattr(shelf, "MOST_BYTES", 1000)
    assert "in all" in tab.save(
        tab.change("huge", [], None, huge | {"step": TEXT | {"markdown": "x" * 1000}})
    )


def plot(chart, **arguments):
    return {"kind": "plot", "chart": chart, "arguments": arguments}


def asking(**fields):
    return {"kind": "ask", "question": question("my-q", **fields)}


@pytest.mark.parametrize(
    ("step", "lack"),
    [
        (asking(text=" "), "It needs a question."),
        (asking(choices=["Yes", " "]), "2 to 8 choices"),
        (asking(choices=["Yes", "Yes "]), "are the same"),
        (asking(answer=None), "Mark the right choice."),
        (asking(choices=["Yes", "No", ""], answer=2), "Mark the right choice."),
        (asking(text="x" * 501), "at most 500"),
        (
            {"kind": "exit", "questions": [question("my-a"), question("my-b", text="")]},
            "Question 2: It needs a",
        ),
        (TEXT | {"markdown": "<!-- nothing -->"}, "no words"),
        (TEXT | {"markdown": "## Part"}, "Add a section"),
        (TEXT | {"markdown": "x" * 5001}, "at most 5,000"),
        (
            {"kind": "plot", "chart": None, "drawn": {"board": {"svg": "<svg onload=alert(1)>"}}},
            "no such chart",
        ),
        (plot("backtest"), "no such chart"),
        (plot("seesaw", colour="red"), "these settings"),
        (plot("luck_or_skill", games=10**6), "these settings"),
        (plot("bear_markets", coin="../prices"), "these settings"),
        (MOON | {"options": {"deck": "deck.toml"}}, "cannot name a file"),
        (MOON | {"in_class": {"deck": "decks/mine.csv"}}, "cannot name a file"),
        (MOON | {"options": {"seed": 1}}, "damaged"),
        (MOON | {"options": {"colour": 1}}, "no option 'colour'"),
        (MOON | {"game": "poker"}, "no game called"),
        ({"kind": "join"}, "of this kind"),
    ],
)
def test_an_unfinished_step_says_what_it_lacks_and_no_class_gets_it(tab, step, lack):
    name = tab.add(step)
    assert lack in tab.must("look", entry=name).editor["lacks"][name]
    tab.must("preview", lesson=tab.name)
    assert [step.kind for step in tab.connection.room.teaching.steps] == ["join", "end"]
    assert tab.state["lesson"]["remarks"] == ["Left out, since they are unfinished in the editor: 1."]


def test_a_notebook_keeps_an_unfinished_questions_words_from_its_readers(tab, tmp_path):
    tab.add(asking(text="Half done?", choices=["Yes", ""]))
    (path := tmp_path / "half.ipynb").write_text(tab.file("notebook"), encoding="utf-8")
    assert "Half done?" in path.read_text(encoding="utf-8") and b"Half done?" not in handed_out(path)
    assert [step.kind for step in record(path).steps] == ["answers"]


def test_a_result_needs_its_game_and_its_prediction_before_it():
    guess = plain(
        QUESTIONS[next(name for name in OURS_SETTLED_BY_PLAY if name in SETTLED_BY and name in QUESTIONS)]
    )
    reveal, predict = (
        {"kind": "reveal", "question": guess, "asked": True},
        {"kind": "predict", "question": guess},
    )
    assert "must be before it" in str(build(added(empty("T"), predict, reveal)).lacks["e2"])
    own = {"question": question("my-guess", kind="prediction")}
    assert "after its own result" in str(build(added(empty("T"), reveal | own, predict | own)).lacks["e2"])


def test_text_stays_text_and_no_picture_is_read_from_the_disk(tab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "marks.png").write_bytes(b"marks")
    name = tab.add(
        TEXT | {"markdown": "Hi <script>alert(1)</script> <b onclick=x()>b</b> ![words](marks.png)"}
    )
    html = tab.must("look", entry=name).editor["parts"][0]["board"]["html"]
    assert "words" in html and not [bad for bad in ("script", "onclick", "<img") if bad in html]
    assert tab.editor["left_out"] == ["marks.png", "<script>"]


def test_a_question_is_shown_as_it_is_typed_and_a_chart_at_any_setting(tab):
    name = tab.add(asking(choices=["Yes", "", ""], answer=None))
    first = tab.must("look", entry=name).editor["parts"][0]["board"]
    assert [choice["text"] for choice in first["questions"][0]["choices"]] == ["Yes"]
    name = tab.add(plain(next(offer.step for offer in gallery.charts() if offer.step.chart == "seesaw")))
    before = tab.must("look", entry=name).editor["drawn"]["phone"]["svg"]
    assert tab.must("look", entry=name, setting=[1]).editor["drawn"]["phone"]["svg"] not in ("", before)


@pytest.mark.parametrize("offer", gallery.charts(), ids=lambda offer: offer.step.chart)
def test_each_chart_of_the_gallery_can_be_drawn(offer):
    step = charts.checked(offer.step)
    assert step == offer.step
    assert draw(
        CHARTS[step.chart], step.arguments | values_of(step.controls, first_setting(step)), "phone"
    ).svg


def test_a_games_form_gives_its_options_and_a_copy_knows_its_answers(tab, tmp_path):
    tab.must("gameform", entry="x", game="moon", answers={"deck": "wild", "classic": "rounds 15"})
    told = next(heard for heard in tab.heard if heard["type"] == "game")
    assert told["fields"]["in_class"] == {"deck": "wild", "rules": "classic", "rounds": 15}
    lesson = record(write_lesson(tmp_path, START + 'lesson.play("match", market="bear", order=4)', OWN_CHART))
    game, chart = copy_of(lesson).entries[1:]
    assert game.form == {"market": "bear", "order": "4"}
    assert "data:image/svg+xml;base64," in chart.step.markdown and build(copy_of(lesson)).lacks == {}


OWN_CHART = "lesson.chart(lambda: lessons.seesaw(0.1))"


def test_our_words_in_a_copy_are_translated_and_the_teachers_are_not(school, tab, monkeypatch):
    ours = recorded(SHIPPED[0])
    heading, asked = (
        ours.sections[1].title,
        next(step for step in ours.steps if step.kind == "exit").questions[0],
    )
    phrases = {words: f"¡{words}!" for words in (heading, asked.text, "Mine")}
    monkeypatch.setitem(language._adopted, "es", language.catalog()._replace(phrases=phrases))
    tab.must("edit", lesson=SHIPPED[0])
    tab.set("title", "section", "title", to="Mine")
    tab.set(tab.entries("exit")[0]["id"], "step", "questions", 0, "choices", 0, to="Mine")
    tab.add(TEXT | {"markdown": "Mine"})
    spoken = Tab(school, "es").must("edit", lesson=tab.name).editor["spoken"]
    assert spoken == {heading: f"¡{heading}!", asked.text: f"¡{asked.text}!"}


def test_a_data_file_gives_a_colleague_the_same_lesson(school, tab):
    tab.must("edit", lesson=SHIPPED[0])
    tab.set("section-1", "dropped", to=True)
    data, entries = tab.file("data"), tab.editor["entries"]
    tab.must("deletelesson", lesson=tab.name)
    assert tab.editor is None and json.loads(data)["format"] == 1
    assert tab.take(b"\xef\xbb\xbf" + data.replace("\n", "\r\n").encode()) is None
    assert tab.editor["entries"] == entries


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:200], "cut short"),
        (lambda data: b'{"cells": [], "nbformat": 4}', "not a lesson’s data file"),
        (lambda data: b"[" * 100_000, "not a lesson’s data file"),
        (lambda data: data.replace(b'"format": 1', b'"format": 2'), "newer cryptogames"),
        (lambda data: data.replace(b'"kind": "ask"', b'"kind": "run"'), "damaged"),
        (lambda data: data.replace(b'"id": "e2"', b'"id": "e1"'), "id of its own"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tab, spoil, cause):
    assert cause in tab.take(spoil(SAMPLE.read_bytes()))


def test_format_1_opens_whole():
    built = build(read_file(SAMPLE.read_bytes()))
    kinds = "text predict ask ask ask reveal plot coins market gifts ponzi answers exit game"
    assert built.lacks == {} and [step.kind for step in built.script.steps] == kinds.split()
    assert [(section.title, section.minutes, section.extra) for section in built.script.sections] == [
        ("Pegs", None, False),
        ("Ask", 5, False),
        ("At home", None, True),
    ]


def test_a_damaged_lesson_is_listed_and_left_as_it_is(school, tab):
    (path,) = (school.rooms.folder / "lessons").iterdir()
    path.write_bytes(b"{")
    other = Tab(school)
    assert "damaged" in other.ask("edit", lesson=path.stem)
    assert [lesson["name"] for lesson in other.state["own_lessons"]] == [
        path.stem
    ] and path.read_bytes() == b"{"
