"""Read a price history from a file, as sites export it and spreadsheets save it."""

import math
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import pairwise
from pathlib import PurePath
from statistics import median_high, mode
from typing import Literal, NamedTuple

from cryptogames.base.words import Refused, Said, joined
from cryptogames.market.files import dates, headings, numbers
from cryptogames.market.files.assets import choose_asset
from cryptogames.market.files.columns import price_column
from cryptogames.market.files.dates import Moments
from cryptogames.market.files.frame_sheets import sheets_of
from cryptogames.market.files.grids import Ambiguous, Answer, Source, read_sheets
from cryptogames.market.files.layout import Layout, Row, check_widths, with_own_dates
from cryptogames.market.files.leaps import check_leaps
from cryptogames.market.files.midnights import EAST, are_midnights
from cryptogames.market.series import Prices, Reading, is_frame
from cryptogames.market.store import same_asset

Values = list[float | None]
MOST_UNREADABLE = 0.2  # With more bad rows than this, the reading is more likely wrong than the rows.
PRICE_RANGE = (1e-30, 1e30)


class Quote(NamedTuple):
    moment: datetime
    price: float
    row: int


def read_prices(
    source: Source,
    *,
    name: str | None = None,
    asset: str | None = None,
    column: str | int | None = None,
    dayfirst: bool | Literal["ymd"] | None = None,
    midnights: bool | None = None,
    decimal: str | None = None,
    leaps: bool | None = None,
) -> Prices:
    """Read daily closes from a CSV or .xlsx file (a path, bytes or an open file), a Series or a DataFrame.

    Print the result to see what was understood. A file that cannot be read raises ValueError, and so does one
    that can be read in two ways, until one of these settles it:

    asset:      a sheet, a table's title or a symbol, where there are several and `name` is none of them
    column:     the heading of the price column, or its number counted from 1
    dayfirst:   True if 01/02/03 is in February 2003, False if in January, "ymd" if in 2001
    midnights:  True if a time such as 16:00 UTC is the local midnight that begins the next day
    decimal:    the decimal mark, "." or ","
    leaps:      True if a move that looks like a change of unit is real
    """
    if decimal not in (None, *numbers.MARKS) or dayfirst not in (None, *dates.ANSWERS.values()):
        raise ValueError('The decimal mark is "." or ",", and dayfirst is True or False, or "ymd".')
    sheets = sheets_of(source) if is_frame(source) else read_sheets(source)
    layout, asset_names = choose_asset(sheets, asset, column, name)
    if any(same_asset(part, column) for part in asset_names if part not in layout.names):
        column = None  # It named the asset.
    notes: list[str] = []
    if asset_names:
        notes.append(Said("Only {asset:quoted} was read.", asset=joined(": ", asset_names)))
    read_moments = partial(_moments, dayfirst=dayfirst, midnights=midnights, ask=not is_frame(source))
    moments, date_notes = read_moments(layout)
    dated = list(filter(None, moments))
    index = price_column(layout, column, name, dated[0] > dated[-1], notes)
    check_widths(layout, index)
    if (own := with_own_dates(layout, index)) is not layout:
        layout = own
        moments, date_notes = read_moments(layout)
    notes = date_notes + notes
    quotes = _quotes(layout, index, moments, _values(layout, index, decimal, notes), notes)
    closes, currency = _daily(quotes, notes), _currency(layout, index)
    check_leaps(closes, leaps, notes)
    notes += _holes(closes)
    if not dates.in_order(moments):
        notes.append(Said("The rows were not in date order, and were sorted."))
    names, filename = layout.names, layout.table.filename
    columns, skipped = tuple(names[i] for i in layout.numeric), len(layout.rows) - len(quotes)
    reading = Reading(names[layout.dates], names[index], len(quotes), skipped, tuple(notes), columns)
    name = name or (layout.ticker or asset or "")[:40] or PurePath(filename).stem or "Prices"
    return Prices(tuple(closes), tuple(closes.values()), name, filename, reading=reading, currency=currency)


def _moments(
    layout: Layout, dayfirst: Answer | None, midnights: bool | None, ask: bool
) -> tuple[Moments, list[str]]:
    """Each row's moment, and the notes on them. Unless it may `ask`, a time in doubt stays on its day."""
    cells = ["" if row.number in layout.labels else row.at(layout.dates) for row in layout.rows]
    notes: list[str] = []
    numbered = layout.numbered_dates
    moments = dates.read_numbered(cells, notes) if numbered else dates.read_written(cells, dayfirst, notes)
    if not any(moments):
        order = next((order for order, answer in dates.ANSWERS.items() if answer == dayfirst), None)
        what = Said("a date with the {order}", order=dates.ORDERS[order]) if order else Said("a date")
        raise Refused("Row {n}: {it:quoted} is not {what}.", n=layout.rows[0].number, it=cells[0], what=what)
    if layout.clock is not None:
        clocks = map(dates.read_clock, layout.column(layout.clock))
        moments = [
            datetime.combine(moment, clock) if moment and clock else moment
            for moment, clock in zip(moments, clocks, strict=True)
        ]
    stamps = {moment: cell for moment, cell in zip(moments, cells, strict=True) if moment}
    if midnights is None:
        try:
            midnights = are_midnights(stamps)
        except Ambiguous as doubt:
            if ask:
                raise
            notes.append(f"{doubt} The day written was taken.")
    if midnights:
        facts = {"time": stamps[min(stamps)], "day": (min(stamps) + EAST).date()}
        notes.append(Said("The times are another zone's midnights: {time:quoted} begins {day}.", **facts))
        moments = [moment and datetime.combine(moment + EAST, time()) for moment in moments]
    return moments, notes


def _values(layout: Layout, index: int, decimal: str | None, notes: list[str]) -> Values:
    """The number in each row of a column, under the decimal mark that the file shows."""
    options = [numbers.readings(cell) for cell in layout.column(index)]
    marks = {mark for values in options if len(values) == 1 for mark in values}
    doubtful = next((i for i, values in enumerate(options) if numbers.in_doubt(values)), None)
    if decimal or marks == {"."}:
        return [values.get(decimal or ".") for values in options]
    if doubtful is None:
        if "." in marks:
            notes.append(Said("Both decimal marks are used."))
        elif marks:
            notes.append(Said("The decimal mark is a comma."))
        return [next(iter(values.values()), None) for values in options]
    row, meanings = layout.rows[doubtful], options[doubtful]
    sample = str(row.at(index))
    marks = marks or _marks_shown(layout, options) or _marks_at_face_value(layout, row, index)
    if len(marks) != 1:
        ask = Said("The decimal mark is ambiguous. What is {it:quoted}, in row {n}?", it=sample, n=row.number)
        raise Ambiguous(ask, "decimal", {_in_words(value): mark for mark, value in meanings.items()})
    facts = {"mark": (mark := marks.pop()), "cell": sample, "number": _in_words(meanings[mark])}
    notes.append(Said("The decimal mark is “{mark}”: {cell:quoted} was read as {number}.", **facts))
    return [values.get(mark) for values in options]


def _marks_shown(layout: Layout, options: list[dict[str, float]]) -> set[str]:
    """The mark that keeps the prices smooth, or else those that other columns prove.

    960 is followed by a thousand and 18, not by 1.018.
    """
    steps = list(pairwise(values for values in options if len(values) == 2 and values["."] > 0))
    smooth = {
        mark for mark in numbers.MARKS if all(1 / 300 < new[mark] / old[mark] < 300 for old, new in steps)
    }
    if len(smooth) == 1:
        return smooth
    return numbers.marks_proven(cell for i in layout.numeric for cell in layout.sample(i))


def _marks_at_face_value(layout: Layout, row: Row, index: int) -> set[str]:
    """The point, for 1.234 between commas and for "$1,234" in an English file. Pesos have that sign too."""
    price, separator = str(row.at(index)), layout.table.separator
    if separator == ";" or "." in str(row.at(layout.dates))[:10]:
        return set()
    plain = separator == "," and price.replace(".", "").isdecimal()
    dollars = price.startswith("$") and "," in price and not headings.is_foreign(layout.names[index])
    return {"."} if plain or dollars else set()


def _in_words(value: float) -> str:
    """A number that cannot be misread in either convention."""
    low = math.floor(value)
    return f"{value:.0f}" if value.is_integer() else Said("between {low} and {high}", low=low, high=low + 1)


def _quotes(layout: Layout, index: int, moments: Moments, values: Values, notes: list[str]) -> list[Quote]:
    """The rows that give a dated price. Each kind of row that does not gets a note."""
    quotes, faults = [], []
    skipped: dict[str, list[int]] = {}
    # A row with fewer cells than the rest was cut short or lost one, which would shift its price.
    widths = [len(row.cells) for row in layout.rows]
    width = mode(widths)
    regular = layout.table.separator and widths.count(width) >= 0.75 * len(widths)
    full_width = min(width, max(layout.numeric, default=0) + 1) if regular else 0
    tomorrow = date.today() + timedelta(1)  # It has begun somewhere.
    for row, moment, value in zip(layout.rows, moments, values, strict=True):
        cell, day, bad = row.at(index), row.at(layout.dates), False
        if row.number in layout.labels:
            reason = Said("being a title or a total")
        elif moment is None:
            reason, bad = Said("no date"), value is not None and any(map(str.isdigit, str(day)[:40]))
        elif numbers.is_missing(cell) or value == 0:
            reason = Said("no price")
        elif moment.date() > tomorrow:
            reason, bad = Said("a date in the future"), True
        elif value is None or not PRICE_RANGE[0] < value < PRICE_RANGE[1]:
            reason, bad = Said("a price that is not a number above zero"), True
        elif len(row.cells) < full_width:
            reason = Said("too few cells")
        else:
            quotes.append(Quote(moment, value, row.number))
            continue
        skipped.setdefault(reason, []).append(row.number)
        if bad:
            at = index if moment and moment.date() <= tomorrow else layout.dates
            faults.append({"row": row.number, "why": reason, "cell": row.at(at), "column": layout.names[at]})
    if faults and (not quotes or len(faults) > max(1, MOST_UNREADABLE * (len(quotes) + len(faults)))):
        first = Said("Row {row} has {why}: {cell:quoted} in {column:quoted}.", **faults[0])
        raise Refused("{it} Unreadable rows: {n:,} of {all:,}.", it=first, n=len(faults), all=len(moments))
    if not quotes:
        raise Refused("The column {column:quoted} has no prices above zero.", column=layout.names[index])
    for why, rows in skipped.items():
        some = ", ".join(map(str, rows[:5]))
        some = Said("{rows} and {n:,} more", rows=some, n=len(rows) - 5) if len(rows) > 5 else some
        notes.append(Said("Skipped for {why}: {n:row|rows} {rows}.", why=why, n=len(rows), rows=some))
    return quotes


def _daily(quotes: list[Quote], notes: list[str]) -> dict[date, float]:
    """Each day's last price, oldest day first. Trades that share a second are taken in the file's order."""
    quotes = quotes if quotes[0].moment <= quotes[-1].moment else quotes[::-1]
    ordered = sorted(quotes, key=lambda quote: quote.moment)
    last = {quote.moment.date(): quote for quote in ordered}
    leeway = 0.1 if ordered == quotes and any(quote.moment.time() != time() for quote in quotes) else 1e-9
    for one in ordered:
        other = last[day := one.moment.date()]
        if one.moment == other.moment and not math.isclose(one.price, other.price, rel_tol=leeway):
            clash = Said("Rows {a.row} and {b.row} give different prices for {day}.", a=one, b=other, day=day)
            raise Refused("{clash} Keep one asset, and one price for each time.", clash=clash)
    if len(last) < len(quotes):
        notes.append(Said("Some days have several rows, and the latest of each was used."))
    return {day: quote.price for day, quote in last.items()}


def _holes(days: Iterable[date]) -> Iterator[str]:
    if gaps := [((end - start).days, start, end) for start, end in pairwise(days)]:
        usual = median_high(length for length, _, _ in gaps)
        longest, start, end = max(gaps)
        if usual > 1:
            yield Said("The prices are about {n} days apart.", n=usual)
        if longest > 3 * usual + 7:
            yield Said("There are no prices between {start} and {end}.", start=start, end=end)


def _currency(layout: Layout, index: int) -> str:
    signs = {numbers.currency(cell) for cell in layout.column(index)} - {""}
    if len(signs) > 1:
        raise Refused("The prices mix currencies ({all}). Keep to one.", all=", ".join(sorted(signs)[:5]))
    return "".join(signs) or headings.currency(layout.names[index]) or headings.currency(layout.ticker)
