"""The file of marks that goes back to where a class list came from."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct

from cryptogames.base.csv_files import Cell, guarded
from cryptogames.base.words import say
from cryptogames.class_lists.model import Layout, Listed
from cryptogames.class_lists.platforms import CANVAS_COLUMNS

Marked: TypeAlias = tuple[Listed, Sequence[int | None]]
Lines: TypeAlias = list[list[Cell]]

# Canvas looks for these words anywhere in a title, with these capitals, and drops the column.
_CANVAS_TOTALS = re.compile(r"(Current|Final|Override) (Score|Points|Grade|Status)")
_CANVAS_POINTS = "Points Possible"


class Column(Struct, frozen=True):
    title: str
    out_of: int


def import_file(layout: Layout, rows: Sequence[Marked], columns: Sequence[Column]) -> bytes:
    """A CSV file with a column for each lesson. It leaves out whoever is not `importable`."""
    if any(len(marks) != len(columns) for _, marks in rows):
        raise ValueError(f"Each student needs a mark or None for each of the {len(columns)} columns.")
    if not layout.platform:
        return _csv(_plain(layout, rows, columns), layout.separator or ",", "utf-8-sig")
    known = [(student, marks) for student, marks in rows if importable(layout, student)]
    if layout.one_column:
        lines = _worksheet(layout, known, columns)
    elif layout.platform == "Canvas":
        lines = _canvas(layout, known, columns)
    else:
        lines = [[*layout.headings, *_distinct(map(_with_maximum, columns), layout.headings)]]
        lines += [[*student.cells, *marks] for student, marks in known]
    return _csv(lines, ",", "utf-8")  # With a byte-order mark, Canvas does not know the heading LastName.


def importable(layout: Layout, student: Listed) -> bool:
    """Whether the platform can tell who this is. One student whom Moodle cannot stops its whole import."""
    if not layout.platform:
        return True
    if len(student.cells) != len(layout.headings):
        return False
    key = student.cells[layout.headings.index(layout.key)]
    return bool(key) and guarded(key) == key


def _plain(layout: Layout, rows: Sequence[Marked], columns: Sequence[Column]) -> Lines:
    has_ids = any(student.id for student, _ in rows)
    headings = [say("Name"), layout.key or say("ID")] if has_ids else [say("Name")]
    lines: Lines = [[*headings, *_distinct(map(_with_maximum, columns), headings)]]
    for student, marks in rows:
        lines.append([student.name, student.id, *marks] if has_ids else [student.name, *marks])
    return lines


def _canvas(layout: Layout, rows: Sequence[Marked], columns: Sequence[Column]) -> Lines:
    titles = _distinct((_canvas_title(column.title) for column in columns), (*CANVAS_COLUMNS, "Notes"))
    blanks = [None] * (len(layout.headings) - 1)
    lines: Lines = [
        [*layout.headings, *titles],
        [_CANVAS_POINTS, *blanks, *(column.out_of for column in columns)],
    ]
    for student, marks in rows:
        name, *others = student.cells
        lines.append([name.replace(_CANVAS_POINTS, _CANVAS_POINTS.lower()), *others, *marks])
    return lines


def _canvas_title(title: str) -> str:
    """Canvas would also take the number in "Bubbles (2008)" for the id of an assignment to overwrite."""
    title = _CANVAS_TOTALS.sub(lambda words: words[0].capitalize(), " ".join(title.split()))
    return re.sub(r"\((\d+)\)$", r"[\1]", title)


def _worksheet(layout: Layout, rows: Sequence[Marked], columns: Sequence[Column]) -> Lines:
    if len(columns) != 1:
        raise ValueError(f"A Moodle grading worksheet takes one column of marks, not {len(columns)}.")
    [column] = columns
    scale = layout.grade_maximum / column.out_of if layout.grade_maximum and column.out_of else 1
    lines: Lines = [[*layout.headings, layout.grade_heading]]
    for student, [mark] in rows:
        lines.append([*student.cells, None if mark is None else _grade(mark * scale)])
    return lines


def _grade(value: float) -> float:
    rounded = round(value, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def _with_maximum(column: Column) -> str:
    return say("{title} (out of {n})", title=" ".join(column.title.split()), n=column.out_of)


def _distinct(titles: Iterable[str], taken: Sequence[str]) -> list[str]:
    """An import finds a column by its title, so no two may share one."""
    distinct: list[str] = []
    for title in titles:
        free, number = title, 1
        while not free or free in taken or free in distinct:
            number += 1
            free = f"{title} #{number}".strip()
        distinct.append(free)
    return distinct


def _csv(lines: Lines, separator: str, encoding: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    for line in lines:
        # A dash alone is Moodle's "never modified", and no formula.
        writer.writerow(cell if cell == "-" else guarded(cell) for cell in line)
    return text.getvalue().encode(encoding, errors="replace")
