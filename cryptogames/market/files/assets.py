"""Tell apart the assets in a file: on a sheet each, in tables one below the other, or named row by row."""

import calendar
import math
import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise
from statistics import median
from typing import NamedTuple

from cryptogames.base.words import Refused, Said, joined
from cryptogames.market.files.dates import fold
from cryptogames.market.files.grids import MAX_TABLES, Ambiguous, Cell, Grid, TooLarge, checked
from cryptogames.market.files.headings import SYMBOL, words
from cryptogames.market.files.layout import Layout, Row, could_head, find_layout, shape
from cryptogames.market.files.numbers import is_missing, size
from cryptogames.market.store import same_asset

WHOLE = Said("All, as one asset")
APART = math.log(1.5)  # Such a step in price, at a break in the table, begins something else.
TIME_OF_DAY = re.compile(r"[ T](?!0?0:00)\d\d?:\d\d")
NO_TICKER = words("currency market moneda")  # The same in each row, these are not the asset's name.
PAGING = words("page of continued").union(*map(words, [*calendar.month_name, *calendar.month_abbr]))


class Asset(NamedTuple):
    layout: Layout
    names: list[str]
    """What sets it apart: the name of its sheet, its table's title, its symbol."""


def choose_asset(sheets: list[Grid], asked: str | None, *hints: object) -> Asset:
    """The asset that was asked for, or that a hint names, or the only one."""
    found = [
        Asset(rows, [name for name in (sheet, title, symbol) if name])
        for sheet, layout in _by_sheet(sheets).items()
        for title, block in _stacked(layout).items()
        for symbol, rows in _by_symbol(block).items()
    ]
    assets = {joined(": ", asset.names) or asset.layout.ticker: asset for asset in found}
    for wanted in [asked] if asked else hints:
        if wanted in assets:
            return assets[str(wanted)]
        named = [
            asset
            for label, asset in assets.items()
            if any(same_asset(name, wanted) for name in (label, *asset.names))
        ]
        if len(named) == 1:
            return named[0]
    if len(found) > 1:
        question = Said("The file holds several assets. Which one is wanted?")
        raise Ambiguous(question, "asset", {label: label for label in islice(assets, MAX_TABLES)})
    if asked:
        raise Refused("The file has one table, and does not call it {asset:quoted}.", asset=asked)
    return found[0]


def _by_sheet(sheets: list[Grid]) -> dict[str, Layout]:
    """The sheets that hold dated prices. If none does, the fullest one says why."""
    layouts = {}
    if len(sheets) > 1:
        for sheet in sheets:
            with suppress(ValueError):
                layouts[sheet.sheet] = find_layout(checked(sheet))
    return _real(layouts or {"": find_layout(checked(sheets[0]))})


def _real(tables: dict[str, Layout]) -> dict[str, Layout]:
    return {name: table for name, table in tables.items() if _is_real(table)} or tables


def _is_real(table: Layout) -> bool:
    """Beside a real table, one dated row is a title or a footer, unless it has headings of its own."""
    if len(table.dated) == 1 and table.header:
        return table.dated[0].number == table.header.number + 1
    return len(table.dated) > 1


def _stacked(layout: Layout) -> dict[str, Layout]:
    """The tables that stand one below the other, by their titles."""
    rows = [row for row in layout.dated if row.has_number(layout.dates)] or layout.rows
    starts = _starts(layout, rows)
    if len(starts) == 1:
        return {"": layout}
    blocks: dict[str, Layout] = {}
    for after, last in pairwise([*starts, len(layout.table.rows)]):
        block = replace(layout, rows=[row for row in layout.rows if after < row.number <= last])
        if after and any(could_head(row, rows[-1]) for row in starts[after]):
            block = find_layout(layout.table, after, last)
        titles = [row for row in starts[after] if not could_head(row, rows[-1])][-2:]
        title = block.ticker or " ".join(str(cell) for row in titles for cell in row.cells if cell)[:60]
        place = Said("Rows {first} to {last}", first=after + 1, last=last)
        blocks[title if title and title not in blocks else place] = block
    blocks = _real(blocks)
    return blocks | {WHOLE: layout} if len(blocks) > 1 else blocks


def _starts(layout: Layout, rows: list[Row]) -> dict[int, list[Row]]:
    """Each table's titles and headings, by the number of the row that it comes after.

    One starts where the rows break off and then have another title, other headings, quite another price, or
    a second price for a day.
    """
    spacing = median([row.number - before.number for before, row in pairwise(rows)] or [1])
    starts = {0: _texts(layout, 0, rows[0])}
    earlier: dict[Cell, Row] = {}  # the rows of the present table, by their day
    for before, row in pairwise(rows):
        earlier[before.at(layout.dates)] = before
        if row.number - before.number <= spacing and before is not rows[0] and row is not rows[-1]:
            continue
        texts, above = _texts(layout, before.number, row), starts[max(starts)]
        heads = [text.cells for text in texts if could_head(text, row)]
        blanks = [cells for cells in layout.table.rows[before.number : row.number] if not any(cells)]
        parted = heads or len(blanks) >= spacing
        renamed = _said(texts) - _said(above) or (heads and heads[-1] not in [text.cells for text in above])
        broken = parted or texts or shape(before.at(layout.dates)) != shape(row.at(layout.dates))
        repeated = _clash(layout, earlier.get(row.at(layout.dates), row), row)
        if (parted and renamed) or (broken and (repeated or _step(layout, before, row) > APART)):
            starts[before.number] = texts
            earlier.clear()
        if len(starts) > MAX_TABLES:
            raise TooLarge(Said("{n} tables", n=MAX_TABLES))
    return starts


def _texts(layout: Layout, after: int, below: Row) -> list[Row]:
    """The titles and headings above a row: what has no number, and is not a day without its price."""
    rows = (Row(n + 1, layout.table.rows[n]) for n in range(max(after, below.number - 20), below.number - 1))
    day = shape(below.at(layout.dates))
    wordy = (row for row in rows if any(row.cells) and not row.has_number())
    return [row for row in wordy if shape(row.at(layout.dates)) != day]


def _said(rows: list[Row]) -> set[str]:
    texts = [str(cell) for row in rows for cell in row.cells]
    numbers = {word for text in texts if not words(text) & PAGING for word in text.split() if word.isdigit()}
    return numbers.union(*map(words, texts)) - PAGING


def _by_symbol(layout: Layout) -> dict[str, Layout]:
    """Split the rows by a column that names their asset, as its heading says or the prices show."""
    headed = [words(name) for name in layout.names]
    for i in sorted(range(len(headed)), key=lambda i: headed[i].isdisjoint(SYMBOL)):
        said = headed[i]
        if i in (layout.dates, layout.clock) or (i in layout.numeric and not said & {"symbol", "ticker"}):
            continue
        groups: dict[str, list[Row]] = {}
        for row in layout.dated:
            if not is_missing(row.at(i)):
                groups.setdefault(fold(str(row.at(i))[:60]), []).append(row)
        symbols = {str(rows[0].at(i))[:60].removesuffix(".0"): rows for rows in groups.values()}
        names_assets = said and said <= SYMBOL
        if names_assets and len(symbols) == 1 and not said & NO_TICKER:
            layout = replace(layout, ticker=layout.ticker or next(iter(symbols)))
        elif len(symbols) > 1 and (names_assets or _explain_prices(layout, [*groups.values()])):
            apart = {symbol: replace(layout, rows=rows, ticker=symbol) for symbol, rows in symbols.items()}
            return apart | {WHOLE: layout}
    return {"": layout}


def _explain_prices(layout: Layout, groups: list[list[Row]]) -> bool:
    """Whether only the groups have one price a day, or it steps far more between them than within one."""
    group = {row.number: n for n, rows in enumerate(groups) for row in rows}
    within = (_step(layout, before, row) for rows in groups for before, row in pairwise(rows[:30]))
    across = (
        _step(layout, before, row)
        for before, row in pairwise(layout.dated)
        if group.get(before.number) != group.get(row.number)
    )
    if len(group) <= 0.9 * len(layout.dated) or len(groups) >= 0.75 * len(group):
        return False
    if median(islice(across, 200)) > max(0.05, 4 * median(within)):
        return True
    return _has_clash(layout, layout.dated) and not any(_has_clash(layout, rows) for rows in groups)


def _has_clash(layout: Layout, rows: list[Row]) -> bool:
    first: dict[Cell, Row] = {}
    return any(_clash(layout, first.setdefault(row.at(layout.dates), row), row) for row in rows)


def _clash(layout: Layout, one: Row, other: Row) -> bool:
    """Whether two rows of one date cannot be of one asset. Trades with a time of day may differ a little."""
    if one is other:
        return False
    day = one.at(layout.dates)
    timed = layout.clock is not None or size(day) >= 1e8 or TIME_OF_DAY.search(str(day))
    return _step(layout, one, other) > (0.1 if timed else 0)


def _step(layout: Layout, one: Row, other: Row) -> float:
    old, new = size(one.at(layout.likely_close)), size(other.at(layout.likely_close))
    return abs(math.log(old) - math.log(new)) if min(old, new) > 0 else 0
