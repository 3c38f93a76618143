"""Lessons for the editor's tests."""

import json
from functools import cache

import msgspec
import nbformat
from msgspec.structs import replace

from cryptogames.base.paths import data_folder
from cryptogames.classroom.room.opening import lessons
from cryptogames.course.editing.changes import Change, changed
from cryptogames.course.editing.copying import copy_of
from cryptogames.course.editing.notebook import notebook
from cryptogames.course.recording import record

FOLDER = data_folder("notebooks")
SHIPPED = [page.name for page in lessons(FOLDER)] + ["own-lesson"]


@cache
def recorded(name):
    return record(FOLDER / f"{name}.ipynb")


@cache
def copied(name):
    return copy_of(recorded(name))


def plain(value):
    return json.loads(msgspec.json.encode(value))


def same_part(script, ids=True):
    """All that a class is given. A cell's number is the notebook's own affair."""
    steps = [replace(step, cell=0, id=step.id if ids or step.kind != "text" else "") for step in script.steps]
    return script.title, plain(script.sections), plain(steps)


def written(script, folder):
    path = folder / "lesson.ipynb"
    path.write_text(notebook(script), encoding="utf-8")
    nbformat.validate(nbformat.read(path, 4))
    return path


def question(name, text="Why?", choices=("Yes", "No"), answer=0, kind="question", **more):
    fields = {"id": name, "lesson": "", "kind": kind, "text": text, "choices": [*choices], "explanation": ""}
    return fields | {"answer": answer} | more


def added(document, *steps):
    for step in steps:
        place = len(document.entries)
        entry = {"id": f"e{place}", "place": place, "section" if "title" in step else "step": step}
        document = changed(document, Change(1, entry["id"], (), now=entry))
    return document
