"""Whole notebooks as teachers keep them: what a class, a reader alone and a download get of each."""

import json
import re

import nbformat
import pytest
from nbformat import v3
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell

from cryptogames.app.handlers import NotebookReader
from cryptogames.base.words import say
from cryptogames.course import prose
from cryptogames.course.pages import handed_out, read_notebook
from cryptogames.course.recording import record
from cryptogames.course.steps import Text
from tests.course.writing import EXAMPLE, START, write_lesson


def shown(script, cell):
    steps = [step for step in script.steps if step.cell == cell]
    return [
        prose.html(step.markdown).strip() if isinstance(step, Text) else type(step).__name__ for step in steps
    ]


def remarks(script):
    return [say(remark.words, **remark.facts) for remark in script.remarks]


def test_a_class_sees_what_each_cell_shows_in_its_order(tmp_path):
    table = "<style>td {}</style>\n\n<table>\n\n    <tr><td>1</td><td>20</td></tr></table>"
    cells = [
        START + "import matplotlib.pyplot as plt, cryptogames as cg\nfrom IPython.display import *",
        "print('Before')\nplt.plot([1, 3])\nplt.show()\nlesson.ask('Why?')\nprint('a*b*', '```')",
        "plt.plot([1, 3])",
        "figure = plt.figure(); plt.plot([1, 3]); plt.close(figure)",
        f"HTML({table!r})",
        "display(Markdown('*Late* <!-- SECRET -->'))\n6 * 7",
        "print('Old'); clear_output(); display('a', display_id=True).update('b')",
        "import sys; print('A warning', file=sys.stderr)\n!echo chatter",
        "display(lessons.seesaw())\nlessons.seesaw()",
        "lesson.ask('How?')\ncg.table('moon')",
        "IFrame('https://example.org', 1, 1)",
        "print('Line\\n' * 99)",
        "Image(url='https://example.org/a.png')",
    ]
    script = record(write_lesson(tmp_path, *cells))
    figure, ask, printed = shown(script, 2)
    assert re.fullmatch(r'<pre><code>Before\s*</code></pre>\s*<img [^>]*src="data:image/png;[^>]*>', figure)
    assert (ask, printed) == ("Ask", "<pre><code>a*b* ```\n</code></pre>")
    assert [screen[:4] for screen in shown(script, 3)] == ["<img"] and not shown(script, 4)
    assert "<td>1</td><td>20</td>" in shown(script, 5)[0] and "td {}" not in shown(script, 5)[0]
    assert shown(script, 6) == ["<p><em>Late</em></p>\n<pre><code>42\n</code></pre>"]
    assert shown(script, 7) == ["<pre><code>'b'\n</code></pre>"] and not shown(script, 8)
    assert shown(script, 9) == ["Plot", "Plot"] and script.left_out == (10, 11, 12)
    assert [remark[:45] for remark in remarks(script)] == ["Cell 13: the picture https://example.org/a.pn"]


@pytest.fixture
def slides(tmp_path):
    def slide(kind):
        return {"slideshow": {"slide_type": kind}}

    cells = [
        new_markdown_cell("Think. <!-- SECRET ![](attachment:a.png) -->", metadata=slide("slide")),
        new_markdown_cell("SECRET one", metadata=slide("notes")),
        new_markdown_cell("SECRET two", metadata=slide("notes")),
        new_markdown_cell("SECRET draft", metadata=slide("skip")),
        new_code_cell(START + "print('SECRET')\nlesson.ask('SECRET?')", metadata=slide("skip")),
        new_code_cell("lesson.ask('Why?')", outputs=[new_output("stream", text="SECRET work")]),
        new_markdown_cell("## Later"),
        new_markdown_cell("SECRET three", metadata={"tags": ["notes"]}),
        new_markdown_cell("In class.", metadata={"tags": ["class-only"]}),
        new_raw_cell("Raw."),
    ]
    cells[0].attachments = {"a.png": {"image/png": "SECRET"}}
    nbformat.write(new_notebook(cells=cells), tmp_path / "slides.ipynb")
    return tmp_path / "slides.ipynb"


def test_a_slideshows_notes_go_to_the_teacher_and_its_skipped_cells_to_nobody(slides):
    script = record(slides)
    think, why, later = script.steps
    assert (think.markdown.strip(), why.question.text, later.markdown) == ("Think.", "Why?", "In class.")
    assert [step.note for step in script.steps] == ["SECRET one\n\nSECRET two", "", "SECRET three"]
    assert [remark[:16] for remark in remarks(script)] == ["Cell 5 is marked", "Cell 10 is a raw"]


def test_a_notebook_is_handed_out_with_no_comment_note_or_output(slides):
    notebook = nbformat.reads(given := handed_out(slides).decode(), 4)
    nbformat.validate(notebook)
    assert [cell.source for cell in notebook.cells] == ["Think. ", "lesson.ask('Why?')", "## Later", "Raw."]
    assert "SECRET" not in given


def test_voila_is_given_the_same_cells_to_show(slides):
    cells = NotebookReader(slides).get(slides.name)["content"].cells
    sources = [cell.source for cell in cells if "unshown" not in cell.metadata.tags]
    assert sources == ["Think. ", "lesson.ask('Why?')", "## Later", "Raw."]


def test_what_is_collapsed_or_tagged_in_capitals_reaches_no_student(tmp_path):
    cells = (
        START + "lesson.ask('Why?')",
        "md:SECRET",
        "print('SECRET')\nlesson.ask('How?')",
        ("md:SECRET", "Notes"),
    )
    notebook = nbformat.read(path := write_lesson(tmp_path, *cells), 4)
    notebook.cells[1].metadata.jupyter = {"source_hidden": True}
    notebook.cells[2].metadata.jupyter = {"outputs_hidden": True}
    nbformat.write(notebook, path)
    script = record(path)
    assert [step.kind for step in script.steps] == ["ask", "ask"]
    assert [remark[:19] for remark in remarks(script)] == ["Cell 2 is collapsed", "Cell 3 is collapsed"]


def test_notes_in_a_row_and_at_a_sections_end_are_all_kept(tmp_path):
    one, two, three, four = ((f"md:{word}", "notes") for word in ("One", "Two", "Three", "Four"))
    cells = START, "md:## A", one, two, "lesson.ask('Why?')", three, "md:## B", "lesson.ask('How?')", four
    assert [step.note.split() for step in record(write_lesson(tmp_path, *cells)).steps] == [
        ["One", "Two", "Three"],
        ["Four"],
    ]


def test_an_old_format_opens_and_gives_the_same_steps_each_time(tmp_path):
    cells = [
        v3.new_heading_cell("Guess", level=2),
        v3.new_text_cell("markdown", "Hi."),
        v3.new_code_cell(EXAMPLE),
    ]
    nbformat.write(
        v3.new_notebook(worksheets=[v3.new_worksheet(cells=cells)]), path := tmp_path / "old.ipynb"
    )
    page, notebook = read_notebook(path)
    assert page.teachable and [cell.text for cell in notebook.cells] == ["## Guess", "Hi.", EXAMPLE]
    assert read_notebook(path) == (page, notebook)


def test_cells_that_share_an_id_do_not_share_their_steps_ids(tmp_path):
    notebook = json.loads((path := write_lesson(tmp_path, "md:One", "md:Two", EXAMPLE)).read_bytes())
    path.write_text(json.dumps(notebook | {"cells": [cell | {"id": "same"} for cell in notebook["cells"]]}))
    assert len({step.id for step in record(path).steps}) == 4


def test_the_notebooks_that_follow_other_tools_bug_reports(shared, tmp_path):
    """All in one lesson, since each recording starts a process."""
    inputs = shared / "inputs"
    if not inputs.is_dir():
        pytest.skip("needs the notebooks beside the repository")
    cases = json.loads((inputs / "expected.json").read_bytes())
    cells, checks = [], []
    for name in (name for name in cases if name.startswith("lessons/")):
        own = nbformat.read(inputs / name, 4).cells
        checks.append((name, cases[name]["check"], range(len(cells) + 1, len(cells) + len(own) + 1)))
        cells += own
    for picture in (inputs / "lessons").glob("*.png"):
        (tmp_path / picture.name).write_bytes(picture.read_bytes())
    (tmp_path / "all.ipynb").write_text(json.dumps({"cells": cells}))
    script = record(tmp_path / "all.ipynb")
    assert checks and not script.left_out and not script.remarks
    for name, check, numbers in checks:
        html = " ".join(screen for number in numbers for screen in shown(script, number))
        text = re.sub("<[^>]*>", "", re.sub("<(?:td|th|br)>", " ", html))
        assert html.count("<img") == check.get("pictures", 0), name
        assert all(words in text for words in check.get("has", ())), name
        assert not any(words in text for words in check.get("lacks", ())), name
