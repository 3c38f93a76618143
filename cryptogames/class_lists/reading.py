"""Read a class list, keeping only its students' names and what an import of marks needs."""

import re
from collections.abc import Mapping
from statistics import median_low

from cryptogames.base import rich_display
from cryptogames.base.words import Refused, fill, say, told
from cryptogames.class_lists.columns import given_first, id_column, name_columns, name_in
from cryptogames.class_lists.headings import NAMING, Kind, columns_of, kind_of
from cryptogames.class_lists.model import ClassList, Doubt, Listed, Option
from cryptogames.class_lists.names import could_be_name, folded, has_letters
from cryptogames.class_lists.platforms import way_back
from cryptogames.class_lists.sheets import MAX_LETTERS, MAX_STUDENTS, BeyondLimit, Row, Sheet, read_sheet
from cryptogames.market.files.grids import Ambiguous, Source, TooLarge, read_bytes

MOST_NAMED = 8
_STUDENT = re.compile(r"student|learner|pupil|alumn|estudiante")
_STAFF = re.compile(r"teacher|instructor|admin|aide|parent|guardian|observer|profesor|docente|maestr|tutor")
_NOT_A_NAME = re.compile(
    r"points( possible)?|(due )?date|total(es)?( .*\d.*)?|(class )?average|mean|student test|test student"
    r"|puntos( posibles)?|fecha|media|promedio|estudiante de prueba|(de )?prueba estudiante( de)?"
)
_GONE = ("tobedeleted", "false", "inactive", "withdrawn", "dropped", "baja")


def understand(data: bytes | str, answers: Mapping[str, str] = {}) -> ClassList | Doubt:
    """A file's bytes or pasted text as a class, or the next question about it. It may be `Refused`."""
    try:
        return _class_list(data, answers)
    except Ambiguous as doubt:
        options = [Option(str(value), label) for label, value in doubt.choices.items()]
        return Doubt(doubt.argument, told(doubt), options)


class Students(list[Listed]):
    """A class, which a notebook shows as a table. `left_out` says what else the list had."""

    def __init__(self, read: ClassList) -> None:
        super().__init__(read.students)
        self.left_out = read.left_out

    def _repr_html_(self) -> str:
        headline = say("{n} {n:student|students}", n=len(self))
        if any(student.id for student in self):
            table = rich_display.table([say("Name"), say("ID")], [[one.name, one.id or ""] for one in self])
        else:
            table = rich_display.table([say("Name")], [[student.name] for student in self])
        return rich_display.report(headline, self.left_out, table)


def read_class_list(source: Source, **answers: str | int) -> Students:
    """The students of a CSV file, an .xlsx workbook or pasted lines, in order, each with `name` and `id`.

    `source` is a path, bytes, an open file, or text with a line break in it. Where the list could mean two
    things, a ValueError says which argument to pass.
    """
    for topic in answers:
        if not re.fullmatch(r"sheet|names|order|row\d+", topic):
            raise TypeError(f"read_class_list() has no argument {topic!r}. It has sheet, names and order.")
    try:
        data = source if isinstance(source, str) and re.search("[\r\n]", source) else read_bytes(source)[0]
    except TooLarge:
        raise BeyondLimit from None
    return Students(_class_list(data, {topic: str(answer) for topic, answer in answers.items()}))


def _class_list(data: bytes | str, answers: Mapping[str, str]) -> ClassList:
    if isinstance(data, str):
        data = data.encode("utf-8-sig", errors="replace")
    sheet = read_sheet(data, answers)
    if not sheet.rows:
        raise Refused("The list has no names.")
    naming = name_columns(sheet, answers)
    others = _take_out_others(sheet, naming)
    if not sheet.rows:
        raise Refused("The list has no students: every row is a teacher, a total or someone who has left.")
    ids = id_column(sheet)
    repeats = _take_out_repeats(sheet, naming, ids)
    if len(sheet.rows) > MAX_STUDENTS:
        raise BeyondLimit
    layout, kept = way_back(sheet, naming, ids)
    names = [name_in(row, naming) for row in sheet.rows]
    if len(naming) == 1:
        heading = "Sortable name" if layout.platform == "Canvas" else sheet.headings[naming[0]]
        names = given_first(names, heading, answers)
    students = [_student(row, name, ids, kept) for row, name in zip(sheet.rows, names, strict=True)]

    left_out = []
    if not_students := [row.filled[0] for row in sheet.titles] + [_called(row, naming) for row in others]:
        left_out.append(say("Not students, so left out: {rows}.", rows=_some(not_students)))
    if repeats:
        repeated = [_called(row, naming) for row in repeats]
        left_out.append(say("Listed more than once, and kept once: {rows}.", rows=_some(repeated)))
    if dropped := _dropped_columns(sheet, {*naming, *kept, ids}):
        left_out.append(say("Columns not kept: {columns}.", columns=_some(dropped, most=20)))
    return ClassList(layout, students, left_out)


def _student(row: Row, name: str, ids: int | None, kept: list[int]) -> Listed:
    student_id = _id_in(row, ids)
    cells = tuple(row.cells[column] for column in kept)
    if max(map(len, (name, student_id, *cells))) > MAX_LETTERS:
        raise Refused("Row {n} has a name or an id of over {most} letters.", n=row.number, most=MAX_LETTERS)
    return Listed(name, student_id or None, cells)


def _id_in(row: Row, ids: int | None) -> str:
    """Empty also where a dash or "N/A" stands for no id."""
    if ids is None or folded(row.cells[ids]) in ("", "n a", "na", "none", "null"):
        return ""
    return row.cells[ids]


def _take_out_others(sheet: Sheet, naming: list[int]) -> list[Row]:
    """Remove and return the rows of teachers, totals, repeated headings and people who have left."""
    roles = columns_of(sheet.headings, Kind.ROLE)[:1]
    says_student = any(_STUDENT.search(folded(role)) for column in roles for role in sheet.column(column))
    statuses = columns_of(sheet.headings, Kind.STATUS)
    headings = name_in(Row(0, sheet.headings), naming)
    is_table = median_low(len(row.filled) for row in sheet.rows) > 1

    def is_student(row: Row) -> bool:
        name = name_in(row, naming)
        if not has_letters(name) or name == headings or _NOT_A_NAME.fullmatch(folded(name)):
            return False
        is_note = is_table and len(row.filled) == 1 and not could_be_name(name)
        if is_note or kind_of(name) in NAMING:
            return False
        if any(folded(row.cells[column]) in _GONE for column in statuses):
            return False
        role = folded(row.cells[roles[0]]) if roles else ""
        if role and says_student:
            return bool(_STUDENT.search(role))
        return not _STAFF.search(role)

    others = [row for row in sheet.rows if not is_student(row)]
    sheet.rows = [row for row in sheet.rows if is_student(row)]
    return others


def _take_out_repeats(sheet: Sheet, naming: list[int], ids: int | None) -> list[Row]:
    """Two rows are one student only if an id or an address says so, since two students may share a name."""
    emails = columns_of(sheet.headings, Kind.EMAIL)[:1]
    first_rows: dict[tuple[str, str], Row] = {}
    kept, repeats = [], []
    for row in sheet.rows:
        name = folded(name_in(row, naming))
        if ids is not None and _id_in(row, ids):
            first = first_rows.setdefault(("", row.cells[ids]), row)
            if folded(name_in(first, naming)) != name:
                raise Refused(
                    "Rows {one} and {other} have different names and the same id, {id:quoted}. "
                    "Correct one, or delete that column.",
                    one=first.number,
                    other=row.number,
                    id=row.cells[ids],
                )
        elif emails and "@" in row.cells[emails[0]]:
            first = first_rows.setdefault((name, row.cells[emails[0]].lower()), row)
        else:
            first = row
        if first is row:
            kept.append(row)
        else:
            repeats.append(row)
    sheet.rows = kept
    return repeats


def _dropped_columns(sheet: Sheet, kept: set[int | None]) -> list[str]:
    dropped = []
    for column, heading in enumerate(sheet.headings):
        if column not in kept and (heading or any(sheet.column(column))):
            dropped.append(heading or str(column + 1))
    return sorted(dropped, key=lambda heading: not re.search("password|contrasena", folded(heading)))


def _called(row: Row, naming: list[int]) -> str:
    return name_in(row, naming) or say("row {n}", n=row.number)


def _some(texts: list[str], most: int = MOST_NAMED) -> str:
    if len(texts) > most:
        return say("{some:quoted} and {n} more", some=texts[:most], n=len(texts) - most)
    return fill("{texts:quoted}", {"texts": texts})
