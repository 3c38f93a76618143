"""Find the table in a file's rows: its headings, its dates and the columns that hold numbers."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise
from statistics import median, mode
from typing import Any, NamedTuple

from cryptogames.base.words import Refused, Said
from cryptogames.market.files import headings
from cryptogames.market.files.dates import fold, from_number, in_order, is_label, is_written_date, read_clock
from cryptogames.market.files.grids import Cell, Grid, count_filled
from cryptogames.market.files.headings import CLOCK, DATE, Rank, is_known, words
from cryptogames.market.files.numbers import is_missing, readings, size

SAMPLE = 60
MAX_TITLE_ROWS = 100
_CUT_DATE = re.compile(r"(\D{3,20} \d\d?(st|nd|rd|th)?|\d\d?\D{3,20}),(18|19|20)\d\d( .*)?")
_CUT_NUMBER = re.compile(r"\D*\d+,(\d+|\d{3}\.\d+)[^\d.]*")


class Row(NamedTuple):
    number: int
    cells: list[Cell]

    def at(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""

    def has_number(self, but: int = -1) -> bool:
        return any(readings(cell) for i, cell in enumerate(self.cells) if i != but)


@dataclass(frozen=True)
class Layout:
    table: Grid
    rows: list[Row]  # those below the headings that are not blank
    names: list[str]  # a distinct one for each column
    header: Row | None
    dates: int
    numbered_dates: bool
    labels: set[int]  # the numbers of the rows that are titles or totals, though they hold a date
    ticker: str

    def column(self, index: int) -> list[Cell]:
        return [row.at(index) for row in self.rows]

    def sample(self, index: int) -> list[Cell]:
        anywhere = (cell for row in self.rows if not is_missing(cell := row.at(index)))
        spread = [cell for row in _spread(self.dated) if not is_missing(cell := row.at(index))]
        return spread or list(islice(anywhere, SAMPLE))

    @cached_property
    def dated(self) -> list[Row]:
        """The rows that decide what the columns are: not totals, footnotes or repeated headings."""
        rows = (row for row in self.rows if row.number not in self.labels)
        return [row for row in rows if re.search(r"\d", str(row.at(self.dates)))]

    @cached_property
    def numeric(self) -> list[int]:
        """The columns, other than the dates, that mostly hold numbers where they hold anything."""
        return [i for i in range(len(self.names)) if i != self.dates and _mostly(readings, self.sample(i))]

    @cached_property
    def ranks(self) -> dict[int, Rank]:
        """The columns whose headings name a price, the likeliest close first."""
        ranks = {i: rank for i, rank in enumerate(map(headings.rank, self.names)) if rank and i != self.dates}
        return {i: ranks[i] for i in sorted(ranks, key=lambda i: (i not in self.numeric, ranks[i]))}

    @cached_property
    def likely_close(self) -> int:
        columns = [*self.ranks] or [i for i in self.numeric if i > self.dates]
        return columns[0] if columns else 0

    @cached_property
    def clock(self) -> int | None:
        """The column that gives the time of day, if the dates leave that to another."""
        columns = (i for i, name in enumerate(self.names) if i not in self.numeric or words(name) & CLOCK)
        return next((i for i in columns if i != self.dates and _mostly(read_clock, self.sample(i))), None)


def find_layout(table: Grid, after: int = 0, last: int | None = None) -> Layout:
    """The layout of a table, or of the rows in it that come after one and up to another."""
    rows = [Row(n, cells) for n, cells in enumerate(table.rows[after:last], after + 1) if set(cells) - {""}]
    rows = _with_dates_joined(rows)
    dates, numbered = _date_column(rows)
    labels, is_date = _labels(rows, dates), from_number if numbered else is_written_date
    dated = (i for i, row in enumerate(rows) if row.number not in labels and is_date(row.at(dates)))
    if (first := next((i for i in dated if rows[i].has_number(dates)), None)) is None:
        n, cells = rows[len(rows) // 2]
        raise Refused("The file has dates but no prices: row {n} is {cells:quoted}.", n=n, cells=cells[:6])
    top = rows[: min(first, MAX_TITLE_ROWS)]
    above = [row for row in top if row.number in labels or not is_date(row.at(dates))]
    candidates = [row for row in above if could_head(row, rows[first])][-6:]
    header = max(candidates, key=_heading_score, default=None)
    start = header.number if header else 0
    titles = {row.number for row in above if row in candidates or not row.has_number(dates) or row != top[-1]}
    body = [row for row in rows if row.number > start and row.number not in titles]
    below = (row for row in candidates if row.number > start and fold(str(row.at(0))) in headings.SYMBOL)
    tickers = {str(cell) for row in below for cell in row.cells[1:] if cell}
    names = _aligned([str(cell) for cell in header.cells], rows[first], dates) if header else []
    names += [""] * (max(len(row.cells) for row in body) - len(names))
    others = [row for row in above[-4:] if row is not header]
    names = _with_inflation_named(_distinct(names, others, dates), others, dates)
    ticker = tickers.pop() if len(tickers) == 1 else ""
    return Layout(table, body, names, header, dates, numbered, labels, ticker)


def _heading_score(row: Row) -> tuple[int, int]:
    """The headings are the row with the most known words and, among those, the most texts."""
    texts = {str(cell) for cell in row.cells if cell}
    return len([text for text in texts if is_known(text)]), len(texts)


def could_head(row: Row, below: Row) -> bool:
    texts = sum(1 for cell in row.cells if cell != "" and not readings(cell) and not is_written_date(cell))
    filled, wanted = count_filled(row.cells), count_filled(below.cells)
    return 2 * texts > filled and 2 * texts >= wanted and (texts > 1 or row.cells[0] == "")


def shape(cell: Cell) -> str:
    """How a date is written, whichever date it is: "0 a 0" for 7 Aug 2023."""
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+\.?", "a", str(cell)[:80]))


def check_widths(layout: Layout, prices: int) -> None:
    """Refuse numbers beyond the last heading, as an unquoted 7,200.17 leaves, unless they form a column."""
    rows, commas = layout.dated, layout.table.separator == ","
    width = len(layout.header.cells) if layout.header else int(median(len(row.cells) for row in layout.rows))
    long = [row for row in rows if layout.table.separator and any(map(readings, row.cells[width:]))]
    cut_rows = [row for row in long if _has_cut_number(row.cells[layout.dates + 1 : prices + 2])]
    cut = commas and 2 * len(cut_rows) > len(long)
    if long and (cut or len(long) < 0.9 * len(rows) or len({len(row.cells) for row in long}) > 1):
        facts = {"row": long[0].number, "n": len(long[0].cells), "width": width}
        fault = Said("Row {row} has {n} cells but the table has {width} columns.", **facts)
        advised = Said("{fault} If numbers contain commas, put them in quotes.", fault=fault)
        raise Refused(advised if commas else fault)


def _has_cut_number(cells: list[Cell]) -> bool:
    return any(_CUT_NUMBER.fullmatch(f"{left},{right}") for left, right in pairwise(cells))


def with_own_dates(layout: Layout, prices: int) -> Layout:
    """Where tables stand side by side, each with its dates, use the dates of the table with these prices."""
    said = [words(name) & DATE for name in layout.names]
    is_date = from_number if layout.numbered_dates and said[layout.dates] else is_written_date
    for i in range(prices - 1, layout.dates if layout.dates < prices else -1, -1):
        apart = any(min(i, layout.dates) < other < max(i, layout.dates) for other in layout.numeric)
        cells = layout.sample(i) if apart and said[i] == said[layout.dates] else []
        if 2 * len(set(filter(is_date, cells))) > len(cells):
            return replace(layout, dates=i)
    return layout


def _with_dates_joined(rows: list[Row]) -> list[Row]:
    """Rejoin a year, a month and a day that have a column each, or a date that a comma has cut in two."""
    for at, header in enumerate(rows[:20]):
        names = [fold(str(cell)[:20]) for cell in header.cells]
        parts = [i for part in headings.DATE_PARTS for i, name in enumerate(names) if name in part]
        if len(parts) == 3 and not any(is_written_date(cell) for cell in rows[-1].cells):
            below = [_joined(row, parts, keep_columns=True) for row in rows[at + 1 :]]
            return [*rows[:at], _joined(header, parts, keep_columns=True, heading="Date"), *below]
    width = len(rows[len(rows) // 2].cells)
    for i in range(width - 1):
        if _mostly(_CUT_DATE.fullmatch, [f"{row.at(i)},{row.at(i + 1)}" for row in _spread(rows)]):
            headed = any(len(row.cells) == width and not row.has_number() for row in rows[:5])
            return [_joined(row, [i, i + 1], headed) if size(str(row.at(i + 1))[:4]) else row for row in rows]
    return rows


def _joined(row: Row, parts: list[int], keep_columns: bool, heading: str = "") -> Row:
    day = heading or " ".join(str(row.at(i)).removesuffix(".0") for i in parts).strip()
    cells = (day if i == parts[0] else "" if i in parts else cell for i, cell in enumerate(row.cells))
    return Row(row.number, [cell for i, cell in enumerate(cells) if keep_columns or i not in parts[1:]])


def _date_column(rows: list[Row]) -> tuple[int, bool]:
    """The column with the dates, and whether they are written as plain numbers."""
    sample = _spread(rows)
    columns = [[row.at(i) for row in sample] for i in range(max(len(row.cells) for row in sample))]
    tops = ([str(row.at(i)) for row in rows[:20]] for i in range(len(columns)))
    said = [{word for text in top if len(text) < 30 for word in words(text)} for top in tops]

    def numbered_dates(i: int) -> int:
        """Volumes and prices can pass for such dates, so more is asked of them."""
        numbers = [cell for cell in columns[i] if readings(cell)]
        moments = [moment for cell in numbers if (moment := from_number(cell))]
        whole = all(size(cell).is_integer() or size(cell) < 10_000 for cell in numbers)
        likely = said[i] & DATE or (whole and in_order(moments) and not any(map(is_known, said[i])))
        return len(moments) if likely and len(moments) >= 0.8 * len(numbers) else 0

    written = [sum(1 for cell in cells if is_written_date(cell)) for cells in columns]
    numbered = [0 if 2 * max(written) > len(sample) else numbered_dates(i) for i in range(len(columns))]
    are_numbers = max(numbered) > 2 * max(written)
    counts = numbered if are_numbers else written
    if not any(counts):
        n, cells = rows[len(rows) // 2]
        fault = Said("No column of dates was found: row {n} starts with {cell:quoted}.", n=n, cell=cells[0])
        fault = fault if len(rows) > 1 else Said("The file has one row and no dated prices below it.")
        raise Refused("{fault} Each row needs a date, like 2021-11-08, and a price.", fault=fault)
    good = [i for i, count in enumerate(counts) if count >= 0.8 * max(counts)]
    # Of several, the one that changes from row to row: not the day of the export.
    varied = [i for i in good if len(set(columns[i])) > len(sample) / 3] or good
    return next((i for i in varied if said[i] & DATE), varied[0]), are_numbers


def _labels(rows: list[Row], dates: int) -> set[int]:
    """The titles, footers and totals that hold a date, and so could pass for a day's price."""
    forms = [(form, row) for row in rows if "0" in (form := shape(row.at(dates)))]
    usual = mode(form for form, _ in reversed(forms))
    sample = next(row.at(dates) for form, row in forms if form == usual)
    labels = {row.number for form, row in forms if form != usual and is_label(row.at(dates), sample)}
    texts = {cell for row in rows for cell in row.cells if isinstance(cell, str) and cell[:1].isalpha()}
    sums = {text for text in texts if len(text) < 25 and words(text) & headings.TOTALS}
    totals = {row.number for _, row in forms if not sums.isdisjoint(row.cells)}
    return labels | totals if 3 * len(totals) < len(rows) else labels


def _aligned(names: list[str], row: Row, dates: int) -> list[str]:
    """Leave room for what headings omit: a first column of row names, or a time after the date."""
    at = next((i for i, name in enumerate(names) if words(name) & DATE), None)
    unnamed_dates = at is None and is_known("".join(names[dates : dates + 1]))
    if len(row.cells) > len(names) and (unnamed_dates or at == dates - 1):
        names.insert(0, "")
    timed = ":" in str(row.at(dates + 1)) and not words("".join(names[dates + 1 : dates + 2])) & CLOCK
    if timed and len(row.cells) > len(names):
        names.insert(dates + 1, "")
    return names


def _distinct(names: list[str], others: list[Row], dates: int) -> list[str]:
    """Headings that repeat take what the other heading rows say of them, or else their position."""
    names = [" ".join(name.split())[:80] for name in names]
    if not words(names[dates]) & DATE:
        texts = (str(row.at(dates)) for row in others)
        names[dates] = next((text for text in texts if fold(text) in DATE), names[dates])
    said = [" ".join(str(row.at(i))[:30] for row in others) for i in range(len(names))]
    for extras in (said, [f"({i + 1})" for i in range(len(names))]):
        repeated = {name for name, count in Counter(names).items() if name and count > 1}
        for i, name in enumerate(names):
            if name in repeated:
                names[i] = " ".join(f"{name} {extras[i]}".split())
    return [name or Said("column {number}", number=i) for i, name in enumerate(names, 1)]


def _with_inflation_named(names: list[str], others: list[Row], dates: int) -> list[str]:
    """A "Price" with "Real" in the heading row above it is the "Real Price"."""
    others = [row for row in others if fold(str(row.at(0))) not in headings.SYMBOL]
    named = []
    for i, name in enumerate(names):
        said = " ".join(str(row.at(i))[:40] for row in others if row.at(i))
        fuller = f"{said} {name}"
        only_there = headings.is_deflated(said) and not headings.is_deflated(name)
        named.append(fuller if only_there and i != dates and fuller not in names else name)
    return named


def _spread(rows: list[Row]) -> list[Row]:
    return rows[:: len(rows) // SAMPLE + 1]


def _mostly(test: Callable[[Any], object], cells: Sequence[Cell]) -> bool:
    return 2 * sum(1 for cell in cells if test(cell) not in (None, {})) > len(cells)
