"""Students' files."""

import io
import json
import zipfile

from cryptogames.base.paths import data_folder

BOT = "def my_bot(view, legal_moves, rng):\n    return legal_moves[0]  # café\n"
LESSON = data_folder("notebooks") / "build-a-bot.ipynb"


def notebook(*cells):
    """Each cell is its code, or its id and its code."""
    pairs = [cell if isinstance(cell, tuple) else (None, cell) for cell in cells]
    return json.dumps({"cells": [{"cell_type": "code", "id": name, "source": code} for name, code in pairs]})


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def lesson_cells():
    """The code of lesson 4, by each cell's id."""
    cells = json.loads(LESSON.read_bytes())["cells"]
    return {cell["id"]: "".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"}


def asserting(condition):
    """A bot that fails unless this holds whenever it moves."""
    return f"def my_bot(view, legal_moves, rng):\n    assert {condition}\n    return legal_moves[0]\n"
