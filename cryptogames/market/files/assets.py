"""Tell apart the assets in a file: on a sheet each, in tables one below the other, or named row by row."""

import calendar
import math
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise
from statistics import median

from cryptogames.base.words import Refused, Said, joined
from cryptogames.market.files.dates import fold
from cryptogames.market.files.grids import MAX_TABLES, Ambiguous, Grid, TooLarge, checked
from cryptogames.market.files.headings import SYMBOL, words
from cryptogames.market.files.layout import Layout, Row, could_head, find_layout, shape
from cryptogames.market.files.numbers import is_missing, size
from cryptogames.market.store import same_asset

WHOLE = Said("All, as one asset")
APART = math.log(1.5)  # Such a step in price, at a break in the table, begins something else.
NO_TICKER = words("currency market moneda")  # The same in each row, these are not the asset's name.
PAGING = words("page of continued").union(*map(words, [*calendar.month_name, *calendar.month_abbr]))


def choose_asset(sheets: list[Grid], asset: str | None, *hints: object) -> tuple[Layout, list[str]]:
    """The asset that was asked for, or that a hint names, or the only one; and what sets it apart."""
    layouts = {}
    for sheet in sheets if sheets[1:] else ():
        with suppress(ValueError):
            layouts[sheet.sheet] = find_layout(checked(sheet))
    found = [
        (rows, [*filter(None, (sheet, title, symbol))])
        for sheet, layout in _real(layouts or {"": find_layout(checked(sheets[0]))}).items()
        for title, block in _stacked(layout).items()
        for symbol, rows in _by_symbol(block).items()
    ]
    assets = {joined(": ", key) or layout.ticker: (layout, key) for layout, key in found}
    for wanted in [asset] if asset else hints:
        named = [k for k, (_, parts) in assets.items() if any(same_asset(p, wanted) for p in (k, *parts))]
        if wanted in assets or len(named) == 1:
            return assets.get(str(wanted)) or assets[named[0]]
    if found[1:]:
        question = Said("The file holds several assets. Which one is wanted?")
        raise Ambiguous(question, "asset", {label: label for label in islice(assets, MAX_TABLES)})
    if asset:
        raise Refused("The file has one table, and does not call it {asset:quoted}.", asset=asset)
    return found[0]


def _real(tables: dict[str, Layout]) -> dict[str, Layout]:
    """Beside a real table, one dated row is a title or a footer."""
    return {name: table for name, table in tables.items() if table.dated[1:]} or tables


def _stacked(layout: Layout) -> dict[str, Layout]:
    """Cut where the rows break off and then have another title, other headings or quite another price."""
    rows = [row for row in layout.dated if row.has_number(layout.dates)] or layout.rows
    spacing = median([b.number - a.number for a, b in pairwise(rows)] or [1])
    starts = {0: _texts(layout, 0, rows[0])}
    for a, b in pairwise(rows):
        if b.number - a.number <= spacing and a is not rows[0] and b is not rows[-1]:
            continue
        texts, above = _texts(layout, a.number, b), starts[max(starts)]
        heads = [row.cells for row in texts if could_head(row, b)]
        parted = heads or sum(not any(cells) for cells in layout.table.rows[a.number : b.number]) >= spacing
        renamed = _said(texts) - _said(above) or (heads and heads[-1] not in [row.cells for row in above])
        broken = parted or texts or shape(a.at(layout.dates)) != shape(b.at(layout.dates))
        if (parted and renamed) or (broken and _step(layout, a, b) > APART):
            starts[a.number] = texts
        if len(starts) > MAX_TABLES:
            raise TooLarge(Said("{n} tables", n=MAX_TABLES))
    blocks: dict[str, Layout] = {}
    for after, last in pairwise([*starts, len(layout.table.rows)]) if len(starts) > 1 else ():
        block = replace(layout, rows=[row for row in layout.rows if after < row.number <= last])
        if after and any(could_head(row, rows[-1]) for row in starts[after]):
            block = find_layout(layout.table, after, last)
        titles = [row for row in starts[after] if not could_head(row, rows[-1])][-2:]
        title = block.ticker or " ".join(str(cell) for row in titles for cell in row.cells if cell)[:60]
        place = Said("Rows {first} to {last}", first=after + 1, last=last)
        blocks[title if title and title not in blocks else place] = block
    return blocks | {WHOLE: layout} if len(blocks := _real(blocks)) > 1 else blocks or {"": layout}


def _texts(layout: Layout, after: int, row: Row) -> list[Row]:
    """The titles and headings above a row: what has no number, and is not a day without its price."""
    rows = (Row(n + 1, layout.table.rows[n]) for n in range(max(after, row.number - 20), row.number - 1))
    day = shape(row.at(layout.dates))
    return [r for r in rows if any(r.cells) and not r.has_number() and shape(r.at(layout.dates)) != day]


def _said(rows: list[Row]) -> set[str]:
    texts = [str(cell) for row in rows for cell in row.cells]
    numbers = {word for text in texts if not words(text) & PAGING for word in text.split() if word.isdigit()}
    return numbers.union(*map(words, texts)) - PAGING


def _by_symbol(layout: Layout) -> dict[str, Layout]:
    """Split the rows by a column that names their asset, as its heading says or the prices show."""
    for i, said in sorted(enumerate(map(words, layout.names)), key=lambda item: not item[1] & SYMBOL):
        if i in (layout.dates, layout.clock) or (i in layout.numeric and not said & {"symbol", "ticker"}):
            continue
        groups: dict[str, list[Row]] = {}
        for row in (row for row in layout.dated if not is_missing(row.at(i))):
            groups.setdefault(fold(str(row.at(i))[:60]), []).append(row)
        symbols = {str(rows[0].at(i))[:60].removesuffix(".0"): rows for rows in groups.values()}
        if (named := said and said <= SYMBOL) and len(symbols) == 1 and not said & NO_TICKER:
            layout = replace(layout, ticker=layout.ticker or next(iter(symbols)))
        elif len(symbols) > 1 and (named or _explain_prices(layout, [*groups.values()])):
            return {s: replace(layout, rows=rows, ticker=s) for s, rows in symbols.items()} | {WHOLE: layout}
    return {"": layout}


def _explain_prices(layout: Layout, groups: list[list[Row]]) -> bool:
    """Whether the price steps far more from one group of rows to another than within a group."""
    group = {row.number: n for n, rows in enumerate(groups) for row in rows}
    within = (_step(layout, a, b) for rows in groups for a, b in pairwise(rows[:30]))
    changes = ((a, b) for a, b in pairwise(layout.dated) if group.get(a.number) != group.get(b.number))
    across = (_step(layout, a, b) for a, b in islice(changes, 200))
    labelled = len(group) > 0.9 * len(layout.dated) and len(groups) < 0.75 * len(group)
    return labelled and median(across) > max(0.05, 4 * median(within))


def _step(layout: Layout, one: Row, other: Row) -> float:
    a, b = size(one.at(layout.likely_close)), size(other.at(layout.likely_close))
    return abs(math.log(a) - math.log(b)) if min(a, b) > 0 else 0
