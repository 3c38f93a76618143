"""Which platform a list came from, and which of its columns that platform's import of marks needs."""

import re
from typing import NamedTuple

from cryptogames.base.csv_files import guarded
from cryptogames.class_lists.headings import Kind, column_called, columns_of, squashed
from cryptogames.class_lists.model import Layout, Platform
from cryptogames.class_lists.sheets import Sheet

CANVAS_COLUMNS = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)


class WayBack(NamedTuple):
    layout: Layout
    columns: list[int]


def _canvas(headings: list[str]) -> WayBack | None:
    """The columns up to Section, in Canvas's order and spelling even if someone has changed them."""
    found = {name: column for name in CANVAS_COLUMNS if (column := column_called(headings, name)) is not None}
    kept = tuple(found)
    has_start = kept[:2] == ("Student", "ID") or kept[:3] == ("LastName", "FirstName", "ID")
    as_exported = tuple(headings[: len(kept)]) == kept
    if has_start and "Section" in found and (as_exported or "SIS Login ID" in found):
        return WayBack(Layout("Canvas", kept, "ID"), list(found.values()))
    return None


def way_back(sheet: Sheet, names: list[int], ids: int | None) -> WayBack:
    """For a sheet that has only students left in it."""
    headings = sheet.headings

    def keeping(platform: Platform, key: int, columns: list[int]) -> WayBack:
        kept = tuple(headings[column] for column in columns)
        return WayBack(Layout(platform, kept, headings[key]), columns)

    if canvas := _canvas(headings):
        return canvas
    if worksheet := _moodle_worksheet(sheet, names):
        return worksheet
    if _is_moodle_gradebook(headings) and (key := _best_key(sheet)) is not None:
        return keeping("Moodle", key, sorted([*names, key]))
    unique_id = column_called(headings, "unique user id", "id de usuario unico", "id unico de usuario")
    if unique_id is not None and (key := _best_key(sheet)) is not None:
        return keeping("Schoology", key, sorted([*names, key]))
    separator = sheet.separator if sheet.separator in (",", ";") else ""
    return WayBack(Layout(key="" if ids is None else headings[ids], separator=separator), [])


def _is_moodle_gradebook(headings: list[str]) -> bool:
    known = set(map(squashed, headings))
    return (
        any(heading.startswith(("lastdownloadedfrom", "ultimadescarga")) for heading in known)
        or any(heading.endswith(" (Real)") for heading in headings)
        or {"idnumber", "institution", "department"} <= known
        or {"numerodeid", "institucion", "departamento"} <= known
    )


def _best_key(sheet: Sheet) -> int | None:
    """The column that tells most students apart, and can go back as it came. Ids win a tie."""

    def told_apart(column: int) -> int:
        return len({cell for cell in sheet.column(column) if cell and guarded(cell) == cell})

    keys = columns_of(sheet.headings, Kind.ID, Kind.EMAIL, Kind.USERNAME)
    return max(filter(told_apart, keys), key=told_apart, default=None)


def _moodle_worksheet(sheet: Sheet, names: list[int]) -> WayBack | None:
    headings = sheet.headings
    key = column_called(headings, "identifier", "identificador")
    grade = column_called(headings, "grade", "calificacion")
    modified = column_called(headings, "last modified (grade)", "ultima modificacion (calificacion)")
    if key is None or grade is None or modified is None:
        return None
    maximum = None
    if (column := column_called(headings, "maximum grade", "calificacion maxima")) is not None:
        written = sheet.rows[0].cells[column].replace(",", ".")
        maximum = float(written) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", written) else None
    columns = [key, *names, modified]
    kept = tuple(headings[column] for column in columns)
    layout = Layout("Moodle", kept, headings[key], grade_heading=headings[grade], grade_maximum=maximum)
    return WayBack(layout, columns)
