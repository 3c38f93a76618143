"""Turn a pandas Series or DataFrame into the cells of a workbook, which the price reader knows."""

import math
from datetime import date, datetime, time
from numbers import Real
from typing import Any

from cryptogames.market.files.grids import MAX_CELLS, MAX_ROWS, Cell, Grid
from cryptogames.market.files.headings import is_known


def sheets_of(frame: Any) -> list[Grid]:
    """A sheet for each ticker."""
    if frame.empty:
        raise ValueError(f"The {type(frame).__name__} is empty.")
    if len(frame) > MAX_ROWS or frame.size > MAX_CELLS:
        raise ValueError(f"The limit is {MAX_ROWS:,} rows and {MAX_CELLS:,} cells. Keep one row a day.")
    if frame.ndim == 1:
        return [_sheet(frame.to_frame("Close"), _ticker_in(frame.name))]
    if frame.columns.nlevels == 1:
        return [_sheet(frame, "")]
    if frame.columns.nlevels > 2:
        raise ValueError("The columns have more than two levels. Pick the closes out first.")
    upper, lower = ([name for name in frame.columns.unique(level) if is_known(str(name))] for level in (0, 1))
    ticker_level = 1 if len(upper) >= len(lower) else 0
    tickers = frame.columns.get_level_values(ticker_level)
    return [  # after reset_index(), the column of dates belongs to no ticker
        _sheet(frame.loc[:, tickers.isin([ticker, ""])].droplevel(ticker_level, axis=1), str(ticker))
        for ticker in tickers.unique()
        if ticker != ""
    ]


def _ticker_in(name: object) -> str:
    """The part of a Series' name, such as ("Close", "BTC"), that is no heading."""
    if name is None:
        return ""
    parts = name if isinstance(name, tuple) else (name,)
    return next((str(part) for part in parts if not is_known(str(part))), "")


def _sheet(frame: Any, ticker: str) -> Grid:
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
        moment = datetime.combine(value.date(), value.time())
        # With its offset from UTC, as a file would have it, by which another zone's midnights are known.
        return str(moment) + f"{value:%z}"[:5] if value.tzinfo else moment
    return datetime.combine(value, time()) if isinstance(value, date) else str(value).strip()
