"""Which of a file's code is the student's, as plain Python.

The rule: a file runs from top to bottom, without the cells that lesson 4 has below the bot.
"""

import ast
import re
import warnings
from typing import Any, NamedTuple

BOT = "my_bot"
DEFINES_BOT = re.compile(rf"(?m)^[ \t\xa0]*(def\s+{BOT}\b|{BOT}\s*(:[^=\n]+)?=(?!=))|\bas\s+{BOT}\b")
LESSON_CELLS = frozenset(
    {"tournament", "one-year", "tune", "tuned-bot", "exit-ticket", "answers", "last-check"}
    | {"against-my-bot", "two-cards", "deck"}
)
"""Their ids in every release of the lesson. Editing a cell keeps its id."""
LESSON_LINES = ("lesson.reveal_tournament(", 'deck = [{"upright", *range(n)}]')
"""Where a tool has lost all the ids, these tell the cells whose variables could take a student's place."""
AROUND_CELL = re.compile(r"\A\s*%%(time|capture|writefile)\b.*")  # IPython's commands that wrap Python code
AROUND_LINE = re.compile(r"(?m)^([ \t]*)%time[ \t]+")


class Helper(NamedTuple):
    """A module that was handed in beside the bot, which imports it."""

    name: str
    code: str


class Program(NamedTuple):
    cells: tuple[str, ...] = ()  # a .py file is one cell, and a cell that is left out is empty
    notebook: bool = False
    helpers: tuple[Helper, ...] = ()

    @property
    def text(self) -> str:
        return "\n".join(self.cells)

    @property
    def has_bot(self) -> bool:
        return bool(DEFINES_BOT.search(self.text))

    def imports(self, module: str) -> bool:
        name = re.escape(module)
        return bool(re.search(rf"(?m)^[ \t]*(from +{name} +import\b|import +(.*, *)?{name}\b)", self.text))


def script_program(text: str) -> Program:
    return Program((_as_python(text),))


def notebook_program(notebook: Any) -> Program:
    """From a notebook's JSON."""
    code_cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    # Colab keeps the id in the metadata.
    ids = [cell.get("id") or cell.get("metadata", {}).get("id") for cell in code_cells]
    ids_lost = LESSON_CELLS.isdisjoint(ids)
    cells = []
    for cell, cell_id in zip(code_cells, ids, strict=True):
        code = "".join(cell["source"])
        ours = any(line in code for line in LESSON_LINES) if ids_lost else cell_id in LESSON_CELLS
        cells.append("" if ours and not DEFINES_BOT.search(code) else _as_python(code))
    return Program(tuple(cells), notebook=True)


def _as_python(code: str) -> str:
    """IPython's own lines become calls, and the no-break spaces of code from a web page become spaces."""
    if _parses(code):
        return code
    from IPython.core.inputtransformer2 import TransformerManager

    plain = AROUND_LINE.sub(r"\1", AROUND_CELL.sub("pass", code.replace("\xa0", " ")))
    try:
        transformed: str = TransformerManager().transform_cell(plain)  # type: ignore[no-untyped-call]
    except (SyntaxError, RuntimeError):
        return plain
    return transformed if _parses(transformed) else plain


def _parses(code: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
