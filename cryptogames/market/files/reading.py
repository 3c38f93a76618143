"""Read a price history from a file, as sites export it and spreadsheets save it."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from pathlib import PurePath
from typing import Literal, NamedTuple

from cryptogames.base.words import Refused, Said, joined
from cryptogames.market.files import dates, headings, numbers
from cryptogames.market.files.assets import choose_asset
from cryptogames.market.files.dates import Moments
from cryptogames.market.files.frame_sheets import sheets_of
from cryptogames.market.files.grids import Ambiguous, Answer, Source, read_sheets
from cryptogames.market.files.layout import Layout, check_widths, price_column, with_own_dates
from cryptogames.market.series import Prices, Reading, is_frame
from cryptogames.market.store import same_asset

Values = list[float | None]
MOST_UNREADABLE = 0.2  # With more bad rows than this, the reading is more likely wrong than the rows.
SUSPICIOUS_JUMP = 8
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
    midnights = bool(midnights) if is_frame(source) else midnights
    sheets = sheets_of(source) if is_frame(source) else read_sheets(source)
    layout, key = choose_asset(sheets, asset, column, name)
    column = None if any(same_asset(part, column) for part in key if part not in layout.names) else column
    notes: list[str] = [Said("Only {asset:quoted} was read.", asset=joined(": ", key))] if key else []
    moments, date_notes = _moments(layout, dayfirst, midnights)
    dated = list(filter(None, moments))
    index = price_column(layout, column, name, dated[0] > dated[-1], notes)
    check_widths(layout, index)
    if (own := with_own_dates(layout, index)) is not layout:
        layout, (moments, date_notes) = own, _moments(own, dayfirst, midnights)
    notes = date_notes + notes
    quotes = _quotes(layout, index, moments, _values(layout, index, decimal, notes), notes)
    closes, currency = _daily(quotes, notes), _currency(layout, index)
    notes += [*_leaps(closes, leaps)][:1]
    notes += _holes(closes)
    notes += [] if dates.in_order(moments) else [Said("The rows were not in date order, and were sorted.")]
    names, filename = layout.names, layout.table.filename
    columns, skipped = tuple(names[i] for i in layout.numeric), len(layout.rows) - len(quotes)
    reading = Reading(names[layout.dates], names[index], len(quotes), skipped, tuple(notes), columns)
    name = name or (layout.ticker or asset or "")[:40] or PurePath(filename).stem or "Prices"
    return Prices(tuple(closes), tuple(closes.values()), name, filename, reading=reading, currency=currency)


def _moments(layout: Layout, dayfirst: Answer | None, midnights: bool | None) -> tuple[Moments, list[str]]:
    cells = ["" if row.number in layout.labels else row.at(layout.dates) for row in layout.rows]
    notes: list[str] = []
    numbered = layout.numbered_dates
    moments = dates.read_numbered(cells, notes) if numbered else dates.read_written(cells, dayfirst, notes)
    if not any(moments):
        order = "".join(o for o, answer in dates.ANSWERS.items() if answer == dayfirst)
        what = Said("a date with the {order}", order=dates.ORDERS[order]) if order else Said("a date")
        raise Refused("Row {n}: {it:quoted} is not {what}.", n=layout.rows[0].number, it=cells[0], what=what)
    if layout.clock is not None:
        clocks = map(dates.read_clock, layout.column(layout.clock))
        moments = [datetime.combine(m, c) if m and c else m for m, c in zip(moments, clocks, strict=True)]
    stamps = {moment: cell for moment, cell in zip(moments, cells, strict=True) if moment}
    if dates.are_midnights(stamps) if midnights is None else midnights:
        facts = {"time": stamps[min(stamps)], "day": (min(stamps) + dates.EAST).date()}
        notes.append(Said("The times are another zone's midnights: {time:quoted} begins {day}.", **facts))
        moments = [moment and datetime.combine(moment + dates.EAST, time()) for moment in moments]
    return moments, notes


def _values(layout: Layout, index: int, decimal: str | None, notes: list[str]) -> Values:
    """The number in each row of a column, under the decimal mark that the file shows."""
    options = [numbers.readings(cell) for cell in layout.column(index)]
    marks = {mark for values in options if len(values) == 1 for mark in values}
    doubtful = next((i for i, values in enumerate(options) if numbers.in_doubt(values)), None)
    if decimal or marks == {"."}:
        return [values.get(decimal or ".") for values in options]
    if doubtful is None:
        said = Said("Both decimal marks are used.") if "." in marks else Said("The decimal mark is a comma.")
        notes += [said] if marks else []
        return [next(iter(values.values()), None) for values in options]
    row, meanings = layout.rows[doubtful], options[doubtful]
    sample, day = str(row.at(index)), str(row.at(layout.dates))
    # 960 is followed by a thousand and 18, not by 1.018.
    steps = list(pairwise(values for values in options if len(values) == 2 and values["."] > 0))
    smooth = {mark for mark in numbers.MARKS if all(1 / 300 < b[mark] / a[mark] < 300 for a, b in steps)}
    others = (cell for i in layout.numeric for cell in layout.sample(i))
    marks = marks or (smooth if len(smooth) == 1 else numbers.marks_proven(others))
    # "$1,234", or 1.234 between commas, can be taken at face value.
    plain = layout.table.separator == "," and sample.replace(".", "").isdecimal() and "." not in day[:10]
    marks = marks or ({"."} if plain or (sample.startswith("$") and "," in sample) else marks)
    if len(marks) != 1:
        ask = Said("The decimal mark is ambiguous. What is {it:quoted}, in row {n}?", it=sample, n=row.number)
        raise Ambiguous(ask, "decimal", {_in_words(value): mark for mark, value in meanings.items()})
    facts = {"mark": (mark := marks.pop()), "cell": sample, "number": _in_words(meanings[mark])}
    notes.append(Said("The decimal mark is “{mark}”: {cell:quoted} was read as {number}.", **facts))
    return [values.get(mark) for values in options]


def _in_words(value: float) -> str:
    """A number that cannot be misread in either convention."""
    low = math.floor(value)
    return f"{value:.0f}" if value.is_integer() else Said("between {low} and {high}", low=low, high=low + 1)


def _quotes(layout: Layout, index: int, moments: Moments, values: Values, notes: list[str]) -> list[Quote]:
    """The rows that give a dated price. Each kind of row that does not gets a note."""
    quotes, faults = [], []
    skipped: dict[str, list[int]] = {}
    # A row with fewer cells than the rest was cut short or lost one, which would shift its price.
    [(width, count)] = Counter(len(row.cells) for row in layout.rows).most_common(1)
    regular = layout.table.separator and count >= 0.75 * len(layout.rows)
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
        at = index if moment and moment.date() <= tomorrow else layout.dates
        faults += [{"row": row.number, "why": reason, "cell": row.at(at), "column": layout.names[at]}] * bad
    if faults and (not quotes or len(faults) > max(1, MOST_UNREADABLE * (len(quotes) + len(faults)))):
        first = Said("Row {row} has {why}: {cell:quoted} in {column:quoted}.", **faults[0])
        raise Refused("{it} Unreadable rows: {n:,} of {all:,}.", it=first, n=len(faults), all=len(moments))
    if not quotes:
        raise Refused("The column {column:quoted} has no prices above zero.", column=layout.names[index])
    for why, rows in skipped.items():
        some = ", ".join(map(str, rows[:5]))
        some = Said("{rows} and {n:,} more", rows=some, n=len(rows) - 5) if rows[5:] else some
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


def _leaps(closes: dict[date, float], real: bool | None) -> Iterator[str]:
    """Note each, but stop at one that is later undone, or is a power of ten amid calm. No collapse is."""
    days, prices = list(closes), list(closes.values())
    steps = [math.log10(b / a) for a, b in pairwise(prices)]
    leaps = {i: step for i, step in enumerate(steps) if abs(step) >= math.log10(SUSPICIOUS_JUMP)}
    powers = set(map(round, leaps.values()))
    for i, step in leaps.items():
        power, apart = abs(round(step)), (days[i + 1] - days[i]).days
        low, high = sorted(prices[i : i + 2])
        lost_mark = high.is_integer() and not low.is_integer()
        # In powers of ten, 0.05 is a move of 12%, 0.1 of 26% and 0.17 of 48%.
        leeway = 0.17 if lost_mark or (power > 1 and apart < 7) else 0.1 if power > 1 else 0.05
        near = [s for s in steps[max(0, i - 3) : i + 4] if apart >= 7 or abs(s) > 0.2 * min(power, 2)]
        calm = all(abs(s - round(s)) < 0.17 for s in near) and (apart <= 35 or len(leaps) < len(near) - 2)
        unit = calm and abs(abs(step) - power) < leeway and (power <= 3 or apart < 7 or lost_mark)
        facts = {"day": days[i + 1], "old": prices[i], "new": prices[i + 1]}
        yield (note := Said("Check {day}: the price goes from {old:.8g} to {new:.8g} in one step.", **facts))
        total = step > 0 and apart < 7 and i == len(steps) - 1  # A sum in the last row may have no label.
        if not real and (unit or total or -round(step) in powers) and (power > 1 or apart <= 35):
            cause = Said("If it is another unit, a split, a total or a lost decimal mark, mend the file.")
            raise Ambiguous(joined(" ", [note, cause]), "leaps", {Said("a real move"): True})


def _holes(days: Iterable[date]) -> Iterator[str]:
    if gaps := sorted(((end - start).days, start, end) for start, end in pairwise(days)):
        usual, (longest, start, end) = gaps[len(gaps) // 2][0], gaps[-1]
        if usual > 1:
            yield Said("The prices are about {n} days apart.", n=usual)
        if longest > 3 * usual + 7:
            yield Said("There are no prices between {start} and {end}.", start=start, end=end)


def _currency(layout: Layout, index: int) -> str:
    signs = {numbers.currency(cell) for cell in layout.column(index)} - {""}
    if len(signs) > 1:
        raise Refused("The prices mix currencies ({all}). Keep to one.", all=", ".join(sorted(signs)[:5]))
    return "".join(signs) or headings.currency(layout.names[index]) or headings.currency(layout.ticker)
