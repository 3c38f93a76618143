"""Choose the column that holds the closing price, or ask which it is."""

import math
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from cryptogames.base.words import Refused, Said
from cryptogames.market.files import headings
from cryptogames.market.files.dates import fold
from cryptogames.market.files.grids import Ambiguous, Answer
from cryptogames.market.files.headings import Kind, rules_out, words
from cryptogames.market.files.layout import SAMPLE, Layout
from cryptogames.market.files.numbers import size
from cryptogames.market.store import same_asset

Candle = list[float]
"""The logarithms of a row's open, high, low and close, in the file's order."""


class Extremes(NamedTuple):
    """The places of the high and the low in a candle."""

    high: int
    low: int


USUAL = Extremes(high=1, low=2)


def price_column(layout: Layout, asked: object, name: str | None, backwards: bool, notes: list[str]) -> int:
    """The column of closing prices. Where that is in doubt, the one that is headed with the `name`."""
    names, ranks, index = layout.names, layout.ranks, layout.likely_close
    if asked is not None:
        index = _asked_column(layout, str(asked))
    elif _headings_decide(layout):
        tied = [i for i in layout.numeric if ranks.get(i) == ranks[index]]
        if any(layout.column(i) != layout.column(index) for i in tied[1:]):
            index = _which(layout, tied, name)
    else:
        possible = [i for i in layout.numeric if not (rules_out(names[i]) or _counts_rows(layout, i))]
        if len(possible) > 1 and (close := _close_of_candles(layout, backwards)) in possible:
            notes.append(Said("No heading names the close, so it was found from the open, high and low."))
            return close
        index = possible[0] if len(possible) == 1 else _which(layout, possible or layout.numeric, name)
    if headings.is_deflated(names[index]):
        note = Said("{it:quoted} seems to be adjusted for inflation, and not what was paid.", it=names[index])
        notes.append(note)
    subject = headings.subject(names[index])
    if asked is None or subject:  # Whoever asks for "Close" gets it. "Close ETH" asks for ETH.
        for i, rank in ranks.items():
            adjusts_it = rank.kind == Kind.ADJUSTED and headings.subject(names[i]) == subject
            if adjusts_it and (row := _split_row(layout, index, i)):
                facts = {"used": names[i], "raw": names[index], "n": row}
                note = Said("{used:quoted} was used: {raw:quoted} has a share split at row {n}.", **facts)
                notes.append(note)
                return i
    if asked is None and (rivals := [names[i] for i in ranks if layout.sample(i) != layout.sample(index)]):
        notes.append(Said("Not used: {columns:quoted}.", columns=rivals[:5]))
    return index


def _headings_decide(layout: Layout) -> bool:
    """Whether a heading names the price that was paid. A garbled one may name it better than "Price" does."""
    if not layout.ranks or headings.is_deflated(layout.names[layout.likely_close]):
        return False
    garbled = any(headings.GARBLED.match(layout.names[i]) for i in layout.numeric)
    return layout.ranks[layout.likely_close].kind == Kind.CLOSE or not garbled


def _split_row(layout: Layout, raw: int, adjusted: int) -> int | None:
    """The first row at which the raw close moves further than the adjusted one, by about a tenth or more."""
    priced = (row for row in layout.dated if size(row.at(raw)) > 0 and size(row.at(adjusted)) > 0)
    for before, row in pairwise(priced):
        moved, held = (math.log(size(row.at(i))) - math.log(size(before.at(i))) for i in (raw, adjusted))
        if abs(moved - held) > 0.09 and abs(moved) > abs(held):
            return row.number
    return None


def _which(layout: Layout, columns: list[int], name: str | None) -> int:
    if not columns:
        raise Refused("The file has dates but no column of prices.")
    if len(named := [i for i in columns if same_asset(layout.names[i], name)]) == 1:
        return named[0]
    choices: dict[str, Answer] = {
        Said("{name}, such as {it:quoted}", name=layout.names[i], it=layout.sample(i)[0]): layout.names[i]
        for i in columns
    }
    ask = Said("The price column is ambiguous. Which one holds the closing price?")
    raise Ambiguous(ask, "column", choices)


def _asked_column(layout: Layout, asked: str) -> int:
    """The column with this heading or number, or this asset's close: "Close ETH-USD" for ETH."""
    names, wanted, said = layout.names, fold(asked.strip()), words(asked)
    closes = {i: rank for i, rank in layout.ranks.items() if said and said <= words(names[i])}
    best = [i for i, rank in closes.items() if rank == min(closes.values())]
    found = [i for i, name in enumerate(names) if wanted in (fold(name), str(i + 1))]
    if not found and len(best) == 1:
        found = best
    if not found:
        facts = {"asked": asked, "all": names[:20]}
        raise Refused("There is no column {asked:quoted}. Counted from 1, they are {all:quoted}.", **facts)
    index = names.index(asked) if asked in names else found[0]
    if index == layout.dates:
        raise Refused("{column:quoted} holds the dates, not the prices.", column=names[index])
    return index


def _counts_rows(layout: Layout, index: int) -> bool:
    """Whether an unnamed column only numbers the rows."""
    numbers = [size(row.at(index)) for row in layout.dated[:SAMPLE]]
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    unnamed = layout.names[index] == f"column {index + 1}" and bool(layout.header or index == 0)
    return unnamed and steps in ({1}, {-1})


def _close_of_candles(layout: Layout, backwards: bool) -> int | None:
    """Among four columns of which one is always highest and one lowest, the one the next row opens at."""
    rows = layout.dated[:SAMPLE][:: -1 if backwards else 1]
    for start in [i for i in layout.numeric if {i + 1, i + 2, i + 3} <= set(layout.numeric)][:10]:
        read = ([size(row.at(start + i)) for i in range(4)] for row in rows)
        candles = [[*map(math.log, prices)] for prices in read if min(prices) > 0]
        extremes = _extremes(candles)
        if not extremes or len(candles) < max(2, 0.8 * len(rows)):
            continue
        if median(max(candle) - min(candle) for candle in candles) > 0.4:
            continue
        left, right = sorted({0, 1, 2, 3}.difference(extremes))
        by_left = _overnight_moves(candles, close=left, opening=right)
        by_right = _overnight_moves(candles, close=right, opening=left)
        if extremes == USUAL and not layout.header:  # The usual order, unless it is clearly reversed.
            return start + (left if by_left < 0.2 * by_right and len(candles) >= 5 else right)
        if min(by_left, by_right) < 0.6 * max(by_left, by_right):
            return start + (left if by_left < by_right else right)
    return None


def _extremes(candles: list[Candle]) -> Extremes | None:
    highs = [i for i in (1, 2, 0, 3) if all(candle[i] == max(candle) for candle in candles)]
    lows = [i for i in (2, 3, 0, 1) if all(candle[i] == min(candle) for candle in candles)]
    return next((Extremes(high, low) for high in highs for low in lows if high != low), None)


def _overnight_moves(candles: list[Candle], close: int, opening: int) -> float:
    return sum(abs(later[opening] - earlier[close]) for earlier, later in pairwise(candles))
