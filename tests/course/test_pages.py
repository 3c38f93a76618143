"""The notebooks' metadata, which decides what the front page lists and where each page leads."""

import json
import re
from xml.etree import ElementTree

import pytest

from cryptogames.app.front import templates
from cryptogames.app.handlers import Site
from cryptogames.base.paths import data_folder
from cryptogames.course.pages import Contents, read_notebook, wording

SHIPPED = sorted(data_folder("notebooks").glob("*.ipynb"))


def write(folder, name, **entry):
    path = folder / f"{name}.ipynb"
    path.write_text(json.dumps({"cells": [], "metadata": {"cryptogames": entry}}), encoding="utf-8")
    return path


def names(pages):
    return [page.name for page in pages]


@pytest.fixture
def contents(tmp_path):
    write(tmp_path, "a-second", section="lesson", order=2, next="moon")
    write(tmp_path, "b-first", section="lesson", order=1, guide="guide.ipynb")
    write(tmp_path, "guide", section="guide")
    write(tmp_path, "glossary", section="guide")
    write(tmp_path, "moon", section="game", next="deleted")
    write(tmp_path, "calculator", section="tool", order=9)
    write(tmp_path, "my-notes")
    return Contents(tmp_path)


def test_a_section_is_in_its_stated_order(contents):
    assert names(contents.section("lesson")) == ["b-first", "a-second"]


def test_reading_that_belongs_to_no_lesson_is_listed_after_the_tools(contents):
    assert names(contents.tools()) == ["calculator", "glossary"]


@pytest.mark.parametrize(
    ("name", "onward"),
    [("b-first", "a-second"), ("a-second", "moon"), ("guide", "b-first"), ("moon", None), ("my-notes", None)],
)
def test_where_a_page_leads(contents, name, onward):
    assert contents.after(contents.find(name)) == contents.find(onward)


def test_a_notebook_with_no_entry_is_titled_by_its_file(contents):
    assert contents.find("my-notes").title == "my-notes"


@pytest.mark.parametrize("entry", [{"section": "quiz"}, {"minutes": "ten"}, {"picture": "../app/icon"}])
def test_a_bad_entry_is_named_and_spares_the_other_notebooks(tmp_path, entry):
    write(tmp_path, "good")
    with pytest.raises(ValueError, match=rf"bad\.ipynb.*{next(iter(entry))}"):
        read_notebook(write(tmp_path, "bad", **entry))
    assert names(Contents(tmp_path).pages) == ["good"]
    assert Contents(tmp_path).damaged[0].startswith("bad.ipynb can’t be read")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "The file is empty"),
        (b'{"cells": [\n', "cut short or mistyped at line 2"),
        (b'{\n<<<<<<< HEAD\n"cells": []\n=======\n', "merge conflict, from line 2"),
        (b"\n<!DOCTYPE html>", "It is a web page"),
        (b'{"cells": ["\xe9"]}', "UTF-8"),
        (b"[]", "no cells"),
        (b'{"cells": [], "nbformat": 9}', "Its format, 9, is unknown"),
        (b'{"cells": [3]}', "missing or wrong"),
        (b'{"cells": [{"source": "", "metadata": {}}]}', "missing or wrong.*cell_type"),
        (b'{"worksheets": [{}], "nbformat": 3}', "missing or wrong"),
    ],
)
def test_a_damaged_notebook_is_listed_on_the_front_page_with_its_cause(tmp_path, content, cause):
    (tmp_path / "week&2.ipynb").write_bytes(content)
    front = templates().get_template("front.html.j2")
    html = front.render(wording(), urls={"base": "/", "front": "/"}, contents=Contents(tmp_path))
    assert re.search(rf"<li>week&amp;2\.ipynb can’t be read as a notebook\. .*{cause}", html)
    assert "Start lesson 1" in html  # ours are still there


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_that_a_text_editor_saved_again_is_the_same(tmp_path, encoding):
    text = SHIPPED[0].read_text(encoding="utf-8")
    (copy := tmp_path / SHIPPED[0].name).write_text(text, encoding=encoding, newline="\r\n")
    assert read_notebook(copy) == read_notebook(SHIPPED[0])


def test_beside_jupyterlab_the_users_own_notebook_comes_first(tmp_path):
    site = Site("/hub/", "/hub/voila", data_folder("notebooks"), kernels=None, lab_root=tmp_path)
    shipped = SHIPPED[0]
    assert site.locate(shipped.name) == shipped
    assert site.lab_url(shipped) is None
    own = write(tmp_path, shipped.stem)
    assert site.locate(shipped.name) == own
    assert site.lab_url(own) == f"/hub/lab/tree/{own.name}"


@pytest.mark.parametrize("path", ["../outside.ipynb", "..\\outside.ipynb", ".hidden.ipynb", "notes.txt", ""])
def test_only_a_notebook_of_the_folder_is_found(tmp_path, path):
    (folder := tmp_path / "notebooks").mkdir()
    write(tmp_path, "outside")
    write(folder, ".hidden")
    (folder / "notes.txt").touch()
    assert Site("/", "/", folder, kernels=None, lab_root=folder).locate(path) is None


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_each_shipped_notebook_has_a_card_and_links_that_lead_somewhere(path):
    page, notebook = read_notebook(path)
    contents = Contents(path.parent)
    assert page.section
    assert contents.lesson_of(page) or (page.svg and page.teaches)
    prose = "\n".join(cell.text for cell in notebook.cells if cell.cell_type == "markdown")
    links = [*filter(None, [page.guide, page.next]), *re.findall(r"\]\(([\w-]+\.ipynb)", prose)]
    assert [link for link in links if not contents.find(link)] == []


def test_the_pictures_are_sound_and_use_only_the_palette():
    widgets = data_folder("widgets")
    palette = set(re.findall(r"--cg-[\w-]+", (widgets / "kit/theme.css").read_text(encoding="utf-8")))
    for picture in (widgets / "pictures").glob("*.svg"):
        markup = picture.read_text(encoding="utf-8")
        assert ElementTree.fromstring(markup).get("viewBox") == "0 0 320 160", picture.name
        assert set(re.findall(r"--cg-[\w-]+", markup)) <= palette, picture.name
