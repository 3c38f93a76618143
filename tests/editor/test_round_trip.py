"""Whatever the editor can say, a notebook says, and records to the same steps."""

import ast
import base64
import subprocess
import sys
from contextlib import suppress
from functools import reduce
from operator import getitem

import msgspec
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from cryptogames.catalog import specs
from cryptogames.course.cards import card_state
from cryptogames.course.editing import gallery, games
from cryptogames.course.editing.building import build
from cryptogames.course.editing.changes import Change, changed
from cryptogames.course.editing.copying import copy_of, empty
from cryptogames.course.figures.drawing import CHARTS
from cryptogames.course.pages import Contents, read_notebook
from cryptogames.course.recording import record
from cryptogames.course.steps import Script
from cryptogames.site.blocks import for_one
from tests.editor.lessons import SHIPPED, added, copied, plain, question, recorded, same_part, written

PICTURE = f"![A dot](data:image/png;base64,{base64.b64encode(bytes(range(200))).decode()})"
AWKWARD = [
    *"\"'\\\n\t\r\x00\x0c\x85\u2028\u00a0\u202e😀ñ中 #*_`$%&<>[]|?!",
    *(
        '"""',
        "\\n",
        "{x}",
        "<script>alert(1)</script>",
        "<!--",
        "-->",
        "\n\n---\n\n",
        "\n## ",
        "\n1. ",
        "    ",
    ),
    *(
        "(5 min)",
        "<small>5 min</small>",
        "$5 to $9",
        "&amp;",
        "```",
        "<div>",
        "%time ",
        "Yes",
        "a word",
        PICTURE,
    ),
    *("[a][b]\n\n[b]: https://example.org", "![x](moon.png)", "=1+1", '"); import os; ("'),
]
TEXT = st.lists(st.sampled_from(AWKWARD), max_size=5).map("".join)
WORDS = {"title", "markdown", "note", "caption", "label", "text", "explanation", "try_this", "why"}


@pytest.mark.parametrize("name", SHIPPED)
def test_a_copy_is_the_lesson_and_so_is_its_notebook(name, tmp_path):
    built = build(copied(name))
    assert built.lacks == {}
    assert same_part(built.script, ids=False) == same_part(recorded(name), ids=False)
    again = record(path := written(built.script, tmp_path))
    assert same_part(again) == same_part(built.script) and not again.remarks and not again.left_out
    assert same_part(build(copy_of(again)).script) == same_part(built.script)
    page = Contents(tmp_path).find(path.stem)
    assert (page.title, page.teachable, page.own) == (built.script.title, True, True)


def everything():
    """One of each thing that can be added."""
    guess = question("my-guess", kind="prediction", try_this="Move it.")
    ticket = [question(f"my-exit-{n}", kind="exit", choice_ids=["c", "a"]) for n in range(2)]
    return added(
        empty("Pegs"),
        {"kind": "text", "markdown": f"# Pegs\n\n{PICTURE}", "note": "Only this step's."},
        {"kind": "predict", "question": guess},
        {"title": "Ask", "minutes": 5},
        {"kind": "ask", "question": question("my-marked")},
        {"kind": "ask", "question": question("my-poll", answer=None, kind="poll"), "only": "class"},
        {"kind": "ask", "question": question("my-written", choices=(), answer=None, kind="written")},
        {"kind": "reveal", "question": guess, "asked": True},
        plain(next(offer.step for offer in gallery.charts() if offer.step.chart == "seesaw"))
        | {"after": guess},
        {"title": "At home", "extra": True},
        *(plain(offer.step) for offer in gallery.activities()),
        {"kind": "exit", "questions": ticket},
    )


def game(name):
    return {
        "kind": "game",
        "game": name,
        "label": "Play",
        **games.from_form(name, specs()[name].class_answers, {}, None),
    }


def test_all_that_can_be_added_records_again(tmp_path):
    document = added(everything(), *(plain(offer.step) for offer in gallery.charts()), *map(game, specs()))
    built = build(document)
    assert built.lacks == {}
    assert same_part(record(written(built.script, tmp_path))) == same_part(built.script)
    assert {offer.step.chart for offer in gallery.charts()} == CHARTS.keys()


def test_the_notebook_is_tidy(tmp_path):
    cells = read_notebook(written(build(everything()).script, tmp_path))[1].cells
    sources = [cell.text for cell in cells]
    assert sources[0].endswith('import Lesson, OwnQuestion, Slider\n\nlesson = Lesson("Pegs")')
    assert "# Pegs\n\n![A dot](attachment:picture-1.png)" in sources
    assert "## Ask <small>5 min</small>" in sources
    assert 'lesson.ask("Why?", ["Yes", "No"], answer=0, id="my-marked")' in sources
    assert "lesson.reveal(prediction_1)" in sources
    assert max(len(line) for source in sources for line in source.splitlines()) <= 100


def test_the_notebook_makes_the_same_cards_in_a_kernel_as_on_the_site(tmp_path):
    path, names, cards = written(build(everything()).script, tmp_path), {}, []
    for cell in read_notebook(path)[1].cells:
        if cell.cell_type == "code":
            *before, last = ast.parse(cell.text).body
            exec(compile(ast.Module(before if "lesson" in names else [*before, last], []), "", "exec"), names)
            if isinstance(last, ast.Expr) and "class-only" not in cell.tags:
                cards.append(eval(ast.unparse(last), names).state["first"])
    script = for_one(record(path))
    on_site = [
        card_state(script, index)["first"] for index, step in enumerate(script.steps) if step.kind != "text"
    ]
    assert [card["step"] for card in cards] == [card["step"] for card in on_site] and cards[:4] == on_site[:4]


def test_a_lesson_of_only_text_is_still_a_lesson(tmp_path):
    script = build(added(empty("Words"), {"kind": "text", "markdown": "Hello"})).script
    assert same_part(record(written(script, tmp_path))) == same_part(script)


def worded_paths(value, path=()):
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        if isinstance(part, str) and (key in WORDS or path[-1:] == ("choices",)):
            yield *path, key
        elif key not in ("options", "in_class", "controls", "after") or "text" in (part or ()):
            yield from worded_paths(part, (*path, key))


@st.composite
def edited(draw):
    document = everything() if draw(st.booleans()) else copied(draw(st.sampled_from(SHIPPED)))
    for number in range(draw(st.integers(1, 25))):
        entry = plain(draw(st.sampled_from(document.entries)))
        extras = [("step", "note"), ("step", "caption")] if "step" in entry else []
        match draw(st.sampled_from(["reword", "reword", "reword", "drop", "move", "copy"])):
            case "reword":
                path, now = draw(st.sampled_from([*worded_paths(entry), *extras])), draw(TEXT)
            case "drop":
                path, now = ("dropped",), not entry.get("dropped")
            case "move":
                path, now = ("place",), draw(st.floats(0, len(document.entries)))
            case _:
                entry["id"] = f"copy{number}"
                path, now = (), entry
        was = None
        with suppress(KeyError):
            was = reduce(getitem, path, entry)
        with suppress(ValueError):  # the title cannot be dropped
            document = changed(document, Change(1, entry["id"], path, was, now))
    return document


RECORDS = """
import sys
from pathlib import Path
import msgspec
from cryptogames.course import making, pages, recorder
from cryptogames.course.figures import drawing

for chart in drawing.CHARTS:  # their arguments are compared, and nothing is drawn
    setattr(__import__("cryptogames.lessons").lessons, chart, stand_in := lambda **arguments: None)
    drawing.CHARTS[chart] = stand_in
answers = sys.stdout
for line in sys.stdin:
    making.listeners.clear()
    path = Path(line.strip())
    try:
        reading = recorder.Recorder(path.parent)
        for number, cell in enumerate(pages.read_notebook(path)[1].cells, 1):
            reading.read(number, cell)
        answer = msgspec.json.encode(reading.script("")).hex()
    except ValueError as error:
        answer = msgspec.json.encode(str(error)).hex()
    print(answer, file=answers, flush=True)
"""


@pytest.fixture(scope="module")
def quick_record():
    """One process records them all."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-X", "utf8", "-c", RECORDS], **pipes) as process:

        def quickly(path):
            print(path, file=process.stdin, flush=True)
            answer = msgspec.json.decode(bytes.fromhex(process.stdout.readline()), type=Script | str)
            assert isinstance(answer, Script), answer
            return answer

        yield quickly
        process.stdin.close()


@settings(max_examples=40, deadline=None, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
@given(edited())
def test_any_edits_with_any_text_record_to_the_same_steps(quick_record, tmp_path_factory, document):
    script = build(document).script
    again = quick_record(written(script, tmp_path_factory.mktemp("edited")))
    for part, as_edited in zip(same_part(again), same_part(script), strict=True):
        assert part == as_edited
