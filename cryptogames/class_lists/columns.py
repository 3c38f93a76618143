"""Which columns of a sheet have the students' names and ids."""

import re
from collections.abc import Mapping
from itertools import pairwise

from cryptogames.base.words import Refused, Said, say
from cryptogames.class_lists.headings import Kind, column_called, columns_of, kind_of, squashed
from cryptogames.class_lists.names import bare, could_be_name, halves, has_letters
from cryptogames.class_lists.sheets import Row, Sheet, ask

MOST_OFFERED = 5


def name_columns(sheet: Sheet, answers: Mapping[str, str]) -> list[int]:
    """The columns that make a name, given name first."""

    def filled(*kinds: Kind) -> list[int]:
        found = columns_of(sheet.headings, *kinds)
        return [column for column in found if any(map(has_letters, sheet.column(column)))]

    given, family = filled(Kind.GIVEN, Kind.NAME), filled(Kind.FAMILY)
    if given and family:
        return [given[0], family[0], *filled(Kind.SECOND_FAMILY)[:1]]
    whole = filled(Kind.WHOLE, Kind.FAMILY_FIRST, Kind.NAME) or given
    ways = [[column] for column in whole[:MOST_OFFERED]] or _unlabelled(sheet)
    if not ways:
        raise Refused("No column has names. Give the one that does the heading “Name”.")
    if len(ways) == 1:
        return ways[0]
    values = {"+".join(str(column + 1) for column in way): way for way in ways}
    choices = {_label(sheet, way): value for value, way in values.items()}
    return values[ask(answers, "names", Said("Which is a student’s name, given name first?"), choices)]


def _unlabelled(sheet: Sheet) -> list[list[int]]:
    """Each way to make a name of the columns that hold words."""
    found = []
    for column in range(len(sheet.headings)):
        cells = [cell for cell in sheet.column(column) if cell]
        if sum(map(could_be_name, cells)) > len(cells) / 2:
            found.append(column)
    if not found and len(sheet.headings) == 1:  # such as "Student 1"
        return [[0]] if any(has_letters(cell) and "@" not in bare(cell) for cell in sheet.column(0)) else []
    found = found[:MOST_OFFERED]
    ways = []
    for left, right in pairwise(found):
        ways += [[right, left], [left, right]]
    for first, second, third in zip(found, found[1:], found[2:], strict=False):
        ways += [[third, first, second], [first, second, third]]
    return ways + [[column] for column in found if all(sheet.column(column)) or len(found) == 1]


def _label(sheet: Sheet, way: list[int]) -> str:
    example = max(sheet.rows, key=lambda row: len([column for column in way if row.cells[column]]))
    places = " + ".join(f"{column + 1} {sheet.headings[column]}".strip() for column in way)
    return say("{name:quoted} (column {places})", name=name_in(example, way), places=places)


def name_in(row: Row, columns: list[int]) -> str:
    return " ".join(filter(None, (bare(row.cells[column]) for column in columns)))


def given_first(names: list[str], heading: str, answers: Mapping[str, str]) -> list[str]:
    """Whole names, with any "Alder, Ash" made "Ash Alder"."""
    split = [halves(name) for name in names]
    example = next(filter(None, split), None)
    if example is None:
        return names
    order = "family-first"
    if kind_of(heading) != Kind.FAMILY_FIRST:
        before, after = example
        question = Said("Which is the given name in {name:quoted}?", name=", ".join(example))
        order = ask(answers, "order", question, {before: "given-first", after: "family-first"})
    turned = []
    for name, parts in zip(names, split, strict=True):
        if parts is None:
            turned.append(name)
        else:
            turned.append(" ".join(reversed(parts) if order == "family-first" else parts))
    return turned


def id_column(sheet: Sheet) -> int | None:
    """Numbers that only count the rows, or a form's responses, are no ids."""
    if not any(sheet.headings):
        for column in range(len(sheet.headings)):
            cells = sheet.column(column)
            if len(set(cells)) == len(cells) and all(re.fullmatch(r"[A-Z]?\d{4,8}", cell) for cell in cells):
                return column
    is_form = column_called(sheet.headings, "start time", "hora de inicio") is not None
    for column in columns_of(sheet.headings, Kind.ID):
        cells = sheet.column(column)
        counts_rows = cells == [str(number) for number in range(1, len(cells) + 1)]
        if any(cells) and not (squashed(sheet.headings[column]) == "id" and (is_form or counts_rows)):
            return column
    return None
