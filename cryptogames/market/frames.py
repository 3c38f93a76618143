"""Prices from pandas and to it. A frame becomes the cells of a workbook, which the price reader knows.

The reader is imported only when a frame comes, since a game's rules import this module.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from dataclasses import replace
from datetime import date, datetime, time
from functools import wraps
from numbers import Real
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from cryptogames.base.rich_display import pandas
from cryptogames.market.series import Prices, is_numbered

if TYPE_CHECKING:
    from cryptogames.market.files.grids import Cell, Grid

P = ParamSpec("P")
R = TypeVar("R")
CARRIED = ("source", "simulated", "currency", "landmarks")


def is_frame(value: object) -> bool:
    """Whether this is a Series or a DataFrame. Whoever has one has imported pandas."""
    loaded = sys.modules.get("pandas")
    return loaded is not None and isinstance(value, (loaded.Series, loaded.DataFrame))


def to_series(prices: Prices) -> Any:
    pd = pandas()
    if is_numbered(prices.dates[0]):
        index = pd.Index([day.toordinal() for day in prices.dates], name="day")
    else:
        index = pd.DatetimeIndex(prices.dates, name="date")
    series = pd.Series(prices.closes, index, name=prices.name)
    series.attrs["cryptogames"] = {name: getattr(prices, name) for name in CARRIED}
    return series


def sheets(frame: Any) -> list[Grid]:
    """A sheet for each ticker."""
    from cryptogames.market.files import headings
    from cryptogames.market.files.grids import MAX_CELLS, MAX_ROWS

    if frame.empty:
        raise ValueError(f"The {type(frame).__name__} is empty.")
    if len(frame) > MAX_ROWS or frame.size > MAX_CELLS:
        raise ValueError(f"The limit is {MAX_ROWS:,} rows and {MAX_CELLS:,} cells. Keep one row a day.")
    if frame.ndim == 1:
        parts = () if frame.name is None else frame.name if isinstance(frame.name, tuple) else (frame.name,)
        ticker = next((str(part) for part in parts if not headings.is_known(str(part))), "")
        return [_sheet(frame.to_frame("Close"), ticker)]
    if frame.columns.nlevels == 1:
        return [_sheet(frame, "")]
    if frame.columns.nlevels > 2:
        raise ValueError("The columns have more than two levels. Pick the closes out first.")
    known = [sum(headings.is_known(str(name)) for name in frame.columns.unique(level)) for level in (0, 1)]
    tickers = frame.columns.get_level_values(level := int(known[0] >= known[1]))
    return [  # after reset_index(), the column of dates belongs to no ticker
        _sheet(frame.loc[:, tickers.isin([ticker, ""])].droplevel(level, axis=1), str(ticker))
        for ticker in tickers.unique()
        if ticker != ""
    ]


def _sheet(frame: Any, ticker: str) -> Grid:
    from cryptogames.market.files.grids import Grid

    if frame.index.nlevels > 1 or any(frame.index.names) or frame.index.dtype.kind not in "iuf":
        frame = frame.reset_index(allow_duplicates=True)
    names: list[Cell] = [name if isinstance(name, str) else f"Column {name}" for name in frame.columns]
    named: list[list[Cell]] = [["Ticker", *[ticker] * (len(names) - 1)]] if ticker else []
    cells = frame.astype(object).where(frame.notna(), "").itertuples(index=False)
    return Grid([names, *named, *([*map(_cell, row)] for row in cells)], sheet=ticker)


def _cell(value: Any) -> Cell:
    if isinstance(value, Real):
        return float(value) if math.isfinite(value) else str(value)
    value = getattr(value, "end_time", value)  # a Period's close comes at its end
    if isinstance(value, datetime):
        return datetime.combine(value.date(), value.time())  # as a clock in its own zone shows it
    return datetime.combine(value, time()) if isinstance(value, date) else str(value).strip()


def as_prices(frame: Any, **choice: Any) -> Prices:
    """For a statistic or a chart, which has no place for a reading's notes: only gaps may be left out."""
    from cryptogames.market.files.reading import read_prices

    carried = frame.attrs.get("cryptogames", {})
    if carried.get("simulated") and frame.ndim == 1 and frame.index.name == "day":
        closes = frame.dropna().sort_index()
        return Prices(tuple(map(date.fromordinal, closes.index)), tuple(closes), str(frame.name), **carried)
    prices = read_prices(frame, leaps=True, **choice)
    assert prices.reading
    if prices.reading.skipped:
        for head, *rows in (it.rows for it in sheets(frame) if choice.get("asset", it.sheet) == it.sheet):
            at = head.index(prices.reading.price_column) if prices.reading.price_column in head else -1
            if sum(isinstance(row[at], float) for row in rows) > prices.reading.rows:
                raise ValueError(" ".join(["Some rows cannot be used.", *prices.reading.notes]))
    return replace(prices, **carried)


def closes_of(frame: Any) -> Any:
    """The closes, oldest first. Without dates they are taken in the order given."""
    column = frame.squeeze(axis=1) if frame.ndim == 2 else frame
    if column.ndim == 1 and column.index.dtype.kind in "iuf":
        return column.dropna()
    return takes_frames(lambda prices: prices.closes)(frame)


def takes_frames(function: Callable[P, R], several: bool = False) -> Callable[P, R]:
    """Let a Series or a DataFrame stand wherever the function takes `Prices`."""

    def each(frame: Any) -> list[Prices]:
        from cryptogames.market.files.assets import WHOLE
        from cryptogames.market.files.grids import Ambiguous

        try:
            return [as_prices(frame)]
        except Ambiguous as doubt:
            if several and doubt.argument in ("asset", "column"):
                wanted = [str(answer) for label, answer in doubt.choices.items() if label != WHOLE]
                return [replace(as_prices(frame, **{doubt.argument: it}), name=it) for it in wanted]
            raise ValueError(f"{doubt} That argument goes to read_prices.") from None

    @wraps(function)
    def converting(*arguments: Any, **named: Any) -> R:
        given: Any = [it for value in arguments for it in (each(value) if is_frame(value) else [value])]
        by_name: Any = {name: each(it)[0] if is_frame(it) else it for name, it in named.items()}
        return function(*given, **by_name)

    return converting


def takes_wide_frames(function: Callable[P, R]) -> Callable[P, R]:
    """The same for a function of any number of `Prices`: a frame gives every asset in it."""
    return takes_frames(function, several=True)
