"""The sheets that a teacher downloads: writing them so that text stays text, and reading them back."""

import csv
import io
import os
import re
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import TypeAlias

Cell: TypeAlias = bool | int | float | str | None
Row: TypeAlias = Mapping[str, Cell]

MOST_BYTES = 100_000_000
ROWS_SHOWN = 40
WIDEST_COLUMN = 50
TEXT_COLUMNS = ("room", "room_name", "name", "lesson", "question", "answer")
# A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. One that splits rows
# at semicolons or tabs starts a new cell there.
_FORMULA = re.compile(r"(^|[;\t])(?=[\s\"]*[=+\-@'＝＋－＠])")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_GUARDED = re.compile(r"(^|[;\t])'")


def write_sheet(columns: str, rows: Sequence[Row]) -> bytes:
    """These columns come first, and then any other that a row has. The byte-order mark is for Excel."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _headings(columns, rows))
    writer.writerow({name: guarded(name) for name in writer.fieldnames})
    for row in rows:
        writer.writerow({name: guarded(cell) for name, cell in row.items()})
    return text.getvalue().encode("utf-8-sig")


def write_workbook(rows: Sequence[Row], columns: str = "") -> bytes:
    """The same sheet as .xlsx, which opens alike in every country and keeps the zeros of an id."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.freeze_panes = "A2"
    for column, heading in enumerate(_headings(columns, rows), 1):
        values = [_storable(value) for value in (heading, *(row.get(heading) for row in rows))]
        for line, value in enumerate(values, 1):
            cell = sheet.cell(line, column, value)
            if isinstance(value, str):
                cell.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error
                cell.quotePrefix = bool(_FORMULA.match(value))  # so would Excel, once the cell is edited
                cell.number_format = "@" if value.isdigit() else "General"
        sheet.cell(1, column).font = Font(bold=True)
        longest = max(len(str(value)) for value in values if value is not None)
        sheet.column_dimensions[get_column_letter(column)].width = min(max(longest + 2, 8), WIDEST_COLUMN)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _headings(columns: str, rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys([*columns.split(), *(name for row in rows for name in row)]))


def _storable(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return _NOT_IN_XML.sub("\ufffd", cell)
    return guarded(cell)


def guarded(cell: Cell) -> Cell:
    """A cell as a CSV file has it, so that no spreadsheet runs it."""
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell


def _read(column: str, text: str) -> Cell:
    if not text:
        return None
    if column not in TEXT_COLUMNS:
        if text in ("yes", "no"):
            return text == "yes"
        if re.fullmatch(r"-?[0-9]{1,30}(\.[0-9]+)?(e[+-]?[0-9]+)?", text):
            return int(text) if text.lstrip("-").isdigit() else float(text)
    return _GUARDED.sub(r"\1", text)


class Rows(list[dict[str, Cell]]):
    """A list of dicts that a notebook shows as a table."""

    def _repr_html_(self) -> str:
        def line(tag: str, cells: Sequence[Cell]) -> str:
            texts = ("" if cell is None else escape(str(cell)) for cell in cells)
            return "<tr>" + "".join(f"<{tag}><code>{text}</code></{tag}>" for text in texts) + "</tr>"

        head = line("th", list(self[0])) if self else ""
        body = "".join(line("td", list(row.values())) for row in self[:ROWS_SHOWN])
        return f"<table>{head}{body}</table><p>Rows: {len(self):,}</p>"


def read_results(path: str | os.PathLike[str]) -> Rows:
    """A room's gradebook.csv, results.csv, moves.csv or answers.csv, as a list with a dict for each row."""
    file = Path(path)
    try:
        if file.stat().st_size > MOST_BYTES:
            raise ValueError(f"{file.name} is too large: the limit is {MOST_BYTES // 10**6} MB.")
        header, *lines = [*csv.reader(io.StringIO(file.read_bytes().decode("utf-8-sig"), newline=""))] or [[]]
    except OSError as error:
        raise ValueError(f"{file} cannot be read: {error.strerror}.") from None
    except (UnicodeError, csv.Error):
        raise ValueError(f"{file.name} is not a CSV file in UTF-8. Download it again.") from None
    if header[:1] != ["room"] or "name" not in header:
        raise ValueError(f"{file.name} is not a file that the classroom’s dashboard wrote.")
    rows = Rows()
    for number, line in enumerate(lines, 2):
        if line and len(line) != len(header):
            raise ValueError(f"Row {number} of {file.name} has {len(line)} cells, not {len(header)}.")
        if line:
            rows.append({column: _read(column, text) for column, text in zip(header, line, strict=True)})
    return rows
