"""Find the table in a file's rows: its headings, its dates and the column that holds the close."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise
from statistics import median
from typing import Any, NamedTuple

from cryptogames.base.words import Refused, Said
from cryptogames.market.files import headings
from cryptogames.market.files.dates import fold, from_number, in_order, is_label, is_written_date, read_clock
from cryptogames.market.files.grids import Ambiguous, Cell, Grid
from cryptogames.market.files.headings import CLOCK, DATE, is_known, rules_out, words
from cryptogames.market.files.numbers import is_missing, readings, size
from cryptogames.market.store import same_asset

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
    def ranks(self) -> dict[int, tuple[int, bool, bool, bool]]:
        """The columns whose headings name a price, the likeliest close first."""
        ranks = [(i, r) for i, r in enumerate(map(headings.rank, self.names)) if r and i != self.dates]
        return dict(sorted(ranks, key=lambda item: (item[0] not in self.numeric, item[1])))

    @cached_property
    def likely_close(self) -> int:
        return [*self.ranks, *(i for i in self.numeric if i > self.dates), 0][0]

    @cached_property
    def clock(self) -> int | None:
        """The column that gives the time of day, if the dates leave that to another."""
        columns = (i for i, name in enumerate(self.names) if i not in self.numeric or words(name) & CLOCK)
        return next((i for i in columns if i != self.dates and _mostly(read_clock, self.sample(i))), None)


def find_layout(table: Grid, after: int = 0, last: int | None = None) -> Layout:
    """The layout of a table, or of the rows in it that come after one and up to another."""
    rows = [Row(n, cells) for n, cells in enumerate(table.rows[after:last], after + 1) if set(cells) - {""}]
    dates, numbered = _date_column(rows := _with_dates_joined(rows))
    labels, is_date = _labels(rows, dates), from_number if numbered else is_written_date
    dated = (i for i, row in enumerate(rows) if row.number not in labels and is_date(row.at(dates)))
    if (first := next((i for i in dated if rows[i].has_number(dates)), None)) is None:
        n, cells = rows[len(rows) // 2]
        raise Refused("The file has dates but no prices: row {n} is {cells:quoted}.", n=n, cells=cells[:6])
    top = rows[: min(first, MAX_TITLE_ROWS)]
    above = [row for row in top if row.number in labels or not is_date(row.at(dates))]
    candidates = [row for row in above if could_head(row, rows[first])][-6:]
    texts = [({str(cell) for cell in row.cells if cell}, row) for row in candidates]
    header = max(texts, key=lambda it: (sum(map(is_known, it[0])), len(it[0])), default=((), None))[1]
    start = header.number if header else 0
    titles = {row.number for row in above if row in candidates or not row.has_number(dates) or row != top[-1]}
    body = [row for row in rows if row.number > start and row.number not in titles]
    below = (row for row in candidates if row.number > start and fold(str(row.at(0))) in headings.SYMBOL)
    tickers = {str(cell) for row in below for cell in row.cells[1:] if cell}
    names = _aligned([str(cell) for cell in header.cells], rows[first], dates) if header else []
    names += [""] * (max(len(row.cells) for row in body) - len(names))
    names = _distinct(names, [row for row in above[-4:] if row is not header], dates)
    return Layout(table, body, names, header, dates, numbered, labels, "".join(tickers) * (len(tickers) == 1))


def could_head(row: Row, below: Row) -> bool:
    texts = sum(cell != "" and not readings(cell) and not is_written_date(cell) for cell in row.cells)
    filled, wanted = (len(each.cells) - each.cells.count("") for each in (row, below))
    return 2 * texts > filled and 2 * texts >= wanted and (texts > 1 or row.cells[0] == "")


def shape(cell: Cell) -> str:
    """How a date is written, whichever date it is: "0 a 0" for 7 Aug 2023."""
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+\.?", "a", str(cell)[:80]))


def check_widths(layout: Layout, prices: int) -> None:
    """Refuse numbers beyond the last heading, as an unquoted 7,200.17 leaves, unless they form a column."""
    rows, commas = layout.dated, layout.table.separator == ","
    width = len(layout.header.cells) if layout.header else int(median(len(row.cells) for row in layout.rows))
    long = [row for row in rows if layout.table.separator and any(map(readings, row.cells[width:]))]
    pairs = [[f"{a},{b}" for a, b in pairwise(row.cells[layout.dates + 1 : prices + 2])] for row in long]
    cut = commas and 2 * sum(any(map(_CUT_NUMBER.fullmatch, texts)) for texts in pairs) > len(long)
    if long and (cut or len(long) < 0.9 * len(rows) or len({len(row.cells) for row in long}) > 1):
        facts = {"row": long[0].number, "n": len(long[0].cells), "width": width}
        fault = Said("Row {row} has {n} cells but the table has {width} columns.", **facts)
        advised = Said("{fault} If numbers contain commas, put them in quotes.", fault=fault)
        raise Refused(advised if commas else fault)


def price_column(layout: Layout, asked: object, name: str | None, backwards: bool, notes: list[str]) -> int:
    """The column of closing prices. Where that is in doubt, the one that is headed with the `name`."""
    names, ranks, index = layout.names, layout.ranks, layout.likely_close
    if asked is not None:
        index = _asked_column(layout, str(asked))
    elif ranks and not (ranks[index][0] and any(headings.GARBLED.match(names[i]) for i in layout.numeric)):
        tied = [i for i in layout.numeric if ranks.get(i) == ranks[index]]
        if any(layout.column(i) != layout.column(index) for i in tied[1:]):
            index = _which(layout, tied, name)
    else:
        possible = [i for i in layout.numeric if not (rules_out(names[i]) or _counts_rows(layout, i))]
        if possible[1:] and (close := _close_of_candles(layout, backwards)) in possible:
            notes.append(Said("No heading names the close, so it was found from the open, high and low."))
            return close
        index = possible[0] if len(possible) == 1 else _which(layout, possible or layout.numeric, name)
    subject = headings.subject(names[index])  # Whoever asks for "Close" gets it. "Close ETH" asks for ETH.
    for i in (i for i in ranks if ranks[i][0] == 1 and headings.subject(names[i]) == subject):
        if (asked is None or subject) and (row := _split_row(layout, index, i)):
            facts = {"used": names[i], "raw": names[index], "n": row}
            notes.append(Said("{used:quoted} was used: {raw:quoted} has a share split at row {n}.", **facts))
            return i
    rivals = [names[i] for i in ranks if asked is None and layout.sample(i) != layout.sample(index)]
    notes += [Said("Not used: {columns:quoted}.", columns=rivals[:5])] if rivals else []
    return index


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


def _split_row(layout: Layout, raw: int, adjusted: int) -> int | None:
    """The first row at which the raw close moves further than the adjusted one, by about a tenth or more."""
    rows = ((size(row.at(raw)), size(row.at(adjusted)), row.number) for row in layout.dated)
    logs = ((math.log(a), math.log(b), number) for a, b, number in rows if min(a, b) > 0)
    steps = ((c - a, d - b, number) for (a, b, _), (c, d, number) in pairwise(logs))
    return next((n for moved, held, n in steps if abs(moved - held) > 0.09 and abs(moved) > abs(held)), None)


def _which(layout: Layout, columns: list[int], name: str | None) -> int:
    if not columns:
        raise Refused("The file has dates but no column of prices.")
    if len(named := [i for i in columns if same_asset(layout.names[i], name)]) == 1:
        return named[0]
    ask = Said("The price column is ambiguous. Which one holds the closing price?")
    found = {layout.names[i]: layout.sample(i)[0] for i in columns}.items()
    raise Ambiguous(ask, "column", {Said("{name}, such as {it:quoted}", name=n, it=it): n for n, it in found})


def _asked_column(layout: Layout, asked: str) -> int:
    """The column with this heading or number, or this asset's close: "Close ETH-USD" for ETH."""
    names, wanted, said = layout.names, fold(asked.strip()), words(asked)
    closes = {i: rank for i, rank in layout.ranks.items() if said and said <= words(names[i])}
    best = [i for i, rank in closes.items() if rank == min(closes.values())]
    found = [i for i, name in enumerate(names) if wanted in (fold(name), str(i + 1))] or best * (not best[1:])
    if not found:
        facts = {"asked": asked, "all": names[:20]}
        raise Refused("There is no column {asked:quoted}. Counted from 1, they are {all:quoted}.", **facts)
    if (index := names.index(asked) if asked in names else found[0]) == layout.dates:
        raise Refused("{column:quoted} holds the dates, not the prices.", column=names[index])
    return index


def _with_dates_joined(rows: list[Row]) -> list[Row]:
    """Rejoin a year, a month and a day that have a column each, or a date that a comma has cut in two."""
    for at, header in enumerate(rows[:20]):
        names = [fold(str(cell)[:20]) for cell in header.cells]
        parts = [i for part in headings.DATE_PARTS for i, name in enumerate(names) if name in part]
        if len(parts) == 3 and not any(is_written_date(cell) for cell in rows[-1].cells):
            return rows[:at] + [_joined(row, parts, True, "Date" * (row is header)) for row in rows[at:]]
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

    written = [sum(map(is_written_date, cells)) for cells in columns]
    numbered = [0 if 2 * max(written) > len(sample) else numbered_dates(i) for i in range(len(columns))]
    if not any(counts := written if 2 * max(written) >= max(numbered) else numbered):
        n, cells = rows[len(rows) // 2]
        fault = Said("No column of dates was found: row {n} starts with {cell:quoted}.", n=n, cell=cells[0])
        fault = fault if rows[1:] else Said("The file has one row and no dated prices below it.")
        raise Refused("{fault} Each row needs a date, like 2021-11-08, and a price.", fault=fault)
    good = [i for i, count in enumerate(counts) if count >= 0.8 * max(counts)]
    # Of several, the one that changes from row to row: not the day of the export.
    varied = [i for i in good if len(set(columns[i])) > len(sample) / 3] or good
    return next((i for i in varied if said[i] & DATE), varied[0]), counts is numbered


def _labels(rows: list[Row], dates: int) -> set[int]:
    """The titles, footers and totals that hold a date, and so could pass for a day's price."""
    forms = [(shape(row.at(dates)), row) for row in rows]
    usual = Counter(form for form, _ in reversed(forms) if "0" in form).most_common(1)[0][0]
    sample = next(row.at(dates) for form, row in forms if form == usual)
    labels = {row.number for f, row in forms if f != usual and "0" in f and is_label(row.at(dates), sample)}
    texts = {cell for row in rows for cell in row.cells if isinstance(cell, str) and cell[:1].isalpha()}
    sums = {text for text in texts if len(text) < 25 and words(text) & headings.TOTALS}
    totals = {row.number for form, row in forms if "0" in form and not sums.isdisjoint(row.cells)}
    return labels | totals if 3 * len(totals) < len(rows) else labels


def _aligned(names: list[str], row: Row, dates: int) -> list[str]:
    """Leave room for what headings omit: a first column of row names, or a time after the date."""
    at = next((i for i, name in enumerate(names) if words(name) & DATE), None)
    unnamed_dates = at is None and is_known("".join(names[dates : dates + 1]))
    if len(row.cells) > len(names) and (unnamed_dates or at == dates - 1):
        names.insert(0, "")
    timed = ":" in str(row.at(dates + 1)) and not words("".join(names[dates + 1 : dates + 2])) & CLOCK
    return [*names[: dates + 1], *[""] * (timed and len(row.cells) > len(names)), *names[dates + 1 :]]


def _distinct(names: list[str], others: list[Row], dates: int) -> list[str]:
    """Headings that repeat take what the other heading rows say of them, or else their position."""
    names = [" ".join(name.split())[:80] for name in names]
    if not words(names[dates]) & DATE:
        names[dates] = next((t for row in others if fold(t := str(row.at(dates))) in DATE), names[dates])
    said = [" ".join(str(row.at(i))[:30] for row in others) for i in range(len(names))]
    for extras in (said, [f"({i + 1})" for i in range(len(names))]):
        repeated = {name for name, count in Counter(names).items() if name and count > 1}
        names = [" ".join(f"{n} {extras[i]}".split()) if n in repeated else n for i, n in enumerate(names)]
    return [name or Said("column {number}", number=i) for i, name in enumerate(names, 1)]


def _counts_rows(layout: Layout, index: int) -> bool:
    """Whether an unnamed column only numbers the rows."""
    steps = {size(b.at(index)) - size(a.at(index)) for a, b in pairwise(layout.dated[:SAMPLE])}
    unnamed = layout.names[index] == f"column {index + 1}" and bool(layout.header or index == 0)
    return unnamed and steps in ({1}, {-1})


def _close_of_candles(layout: Layout, backwards: bool) -> int | None:
    """Among four columns of which one is always highest and one lowest, the one the next row opens at."""
    rows = layout.dated[:SAMPLE][:: -1 if backwards else 1]
    for start in [i for i in layout.numeric if {i + 1, i + 2, i + 3} <= set(layout.numeric)][:10]:
        read = ([size(row.at(start + i)) for i in range(4)] for row in rows)
        logs = [[*map(math.log, candle)] for candle in read if min(candle) > 0]
        highs = (i for i in (1, 2, 0, 3) if all(c[i] == max(c) for c in logs))
        ends = [(h, i) for h in highs for i in (2, 3, 0, 1) if i != h and all(c[i] == min(c) for c in logs)]
        if not ends or len(logs) < max(2, 0.8 * len(rows)) or median(max(c) - min(c) for c in logs) > 0.4:
            continue
        left, right = sorted({0, 1, 2, 3}.difference(ends[0]))
        by_left = sum(abs(b[right] - a[left]) for a, b in pairwise(logs))
        by_right = sum(abs(b[left] - a[right]) for a, b in pairwise(logs))
        if ends[0] == (1, 2) and not layout.header:  # The usual order, unless it is clearly reversed.
            return start + (left if by_left < 0.2 * by_right and len(logs) >= 5 else right)
        if min(by_left, by_right) < 0.6 * max(by_left, by_right):
            return start + (left if by_left < by_right else right)
    return None


def _spread(rows: list[Row]) -> list[Row]:
    return rows[:: len(rows) // SAMPLE + 1]


def _mostly(test: Callable[[Any], object], cells: Sequence[Cell]) -> bool:
    return 2 * sum(test(cell) not in (None, {}) for cell in cells) > len(cells)
