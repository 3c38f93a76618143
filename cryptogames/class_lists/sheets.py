"""From a file to a table of text: its sheet, its row of headings, and the rows below."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import median_low

from cryptogames.base.words import Refused, Said, say
from cryptogames.class_lists.headings import NAMING, kind_of
from cryptogames.class_lists.names import could_be_name
from cryptogames.market.files.grids import Ambiguous, Cell, Grid, TooLarge, read_sheets

MAX_BYTES = 2_000_000
MAX_ROWS = 500
MAX_COLUMNS = 500
MAX_STUDENTS = 200
MAX_LETTERS = 200
TITLE_ROWS = 20


@dataclass
class Row:
    number: int  # as a spreadsheet shows it
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass
class Sheet:
    """Every row is as wide as `headings`, which are empty in a list that has none."""

    headings: list[str]
    rows: list[Row]
    separator: str
    titles: list[Row] = field(default_factory=list)

    def column(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.rows]


class BeyondLimit(Refused):
    def __init__(self) -> None:
        limits = Said(
            "A class list may have up to {students} students, {rows} rows, {columns} columns "
            "and {mb} MB. Save one class’s names alone.",
            students=MAX_STUDENTS,
            rows=MAX_ROWS,
            columns=MAX_COLUMNS,
            mb=MAX_BYTES // 10**6,
        )
        super().__init__(limits)


def ask(answers: Mapping[str, str], topic: str, question: Said, choices: Mapping[str, str]) -> str:
    """The teacher's answer, which is one of the choices' values. Without one, the question is raised."""
    if answers.get(topic) not in choices.values():
        raise Ambiguous(question, topic, dict(choices))
    return answers[topic]


def read_sheet(data: bytes, answers: Mapping[str, str]) -> Sheet:
    grid = _grid(data, answers)
    rows = [Row(number, list(map(_text, cells))) for number, cells in enumerate(grid.rows, 1) if any(cells)]
    rows = [row for row in rows if row.filled]
    if not rows:
        raise Refused("The list has no names.")
    separator = grid.separator or ""
    if separator:
        _check_quotes(grid.rows[rows[-1].number - 1], rows[-1].number, separator)
    if heading := _heading_row(rows):
        titles = [row for row in rows if row.number < heading.number]
        body = rows[len(titles) + 1 :]
        if len(heading.cells) == 1 and separator == ",":  # its commas stand inside names
            body = [Row(row.number, [", ".join(row.filled)]) for row in body]
            separator = ""
        return _squared(Sheet(heading.cells, body, separator, titles))
    if len(rows) == 1 and len(names := rows[0].filled) > 2 and all(map(could_be_name, names)):
        return Sheet([""], [Row(rows[0].number, [name]) for name in names], "")
    titles = []
    while len(rows) > 1 and len(titles) < TITLE_ROWS and _is_title(rows[0], rows[1:], answers):
        titles.append(rows.pop(0))
    return _squared(Sheet([], rows, separator if separator == ";" else "", titles))


def _grid(data: bytes, answers: Mapping[str, str]) -> Grid:
    if len(data) > MAX_BYTES:
        raise BeyondLimit
    try:
        grids = read_sheets(data, prose=True, max_cells=MAX_ROWS * MAX_COLUMNS)
    except TooLarge:
        raise BeyondLimit from None
    filled = {grid.sheet: grid for grid in grids if any(map(any, grid.rows))}
    grid = grids[0]
    if len(filled) > 1:
        question = Said("Which sheet has the class?")
        grid = filled[ask(answers, "sheet", question, {name: name for name in filled})]
    widths = [len(cells) for cells in grid.rows if any(cells)]
    if len(widths) > MAX_ROWS or max(widths, default=0) > MAX_COLUMNS:
        raise BeyondLimit
    return grid


def _check_quotes(last_row: list[Cell], number: int, separator: str) -> None:
    """A quotation mark that is never closed makes one last cell of all the students below it."""
    own, *swallowed = str(last_row[-1]).split("\n")
    separators = len(last_row) - 1 + own.count(separator)
    if swallowed and all(line.count(separator) == separators for line in swallowed if line):
        raise Refused("Row {n} has a quotation mark never closed, or a huge cell.", n=number)


def _text(cell: Cell) -> str:
    """One line, cut just beyond the length at which a cell that is kept is refused."""
    text = f"{cell:.15g}" if isinstance(cell, float) else str(cell)
    line = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
    if as_text := re.fullmatch(r'="([^"]*)"', line):  # how some exports keep an id's zeros from Excel
        line = as_text[1]
    return unicodedata.normalize("NFC", line[: MAX_LETTERS + 1])


def _heading_row(rows: list[Row]) -> Row | None:
    """The row near the top with the most headings that are known, unless most rows have as many."""

    def known(row: Row) -> int:
        kinds = {kind_of(cell) for cell in row.filled} - {None}
        if len(kinds) == 1 and (kinds.isdisjoint(NAMING) or "Last" in row.filled):
            return 0  # A student may be called Nia, or Last.
        return len(kinds)

    top = rows[:TITLE_ROWS]
    best = max(top, key=lambda row: (known(row), len(row.filled)))
    usual = median_low(map(known, top)) if len(top) > 1 else 0
    return best if known(best) > usual else None


def _is_title(row: Row, below: list[Row], answers: Mapping[str, str]) -> bool:
    """Whether the top row of a list with no known headings is a title or headings, and not a student."""

    def shape(row: Row) -> list[bool]:
        return [could_be_name(cell) for cell in row.filled]

    def numbered(row: Row) -> bool:
        return not all(shape(row))

    unlike = all(numbered(other) != numbered(row) for other in below[-3:])
    double_spaced = len(below) > 1 and below[1].number > below[0].number + 1
    set_apart = below[0].number > row.number + 1 and not double_spaced
    if (unlike and set_apart) or row.filled[-1].endswith(":"):
        return True
    if not (unlike or set_apart or all(shape(other) != shape(row) for other in below)):
        return False
    question = Said("Is {row:quoted} a student?", row=", ".join(row.filled))
    choices = {say("No, leave it out"): "title", say("Yes, a student"): "student"}
    return ask(answers, f"row{row.number}", question, choices) == "title"


def _squared(sheet: Sheet) -> Sheet:
    lines = [sheet.headings, *(row.cells for row in sheet.rows)]
    width = max(map(len, lines))
    for cells in lines:
        cells += [""] * (width - len(cells))
    return sheet
