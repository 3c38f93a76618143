"""A frame's prices for a statistic or a chart, which has no place for a reading's notes or questions."""

from dataclasses import replace
from datetime import date
from typing import Any

from cryptogames.market.files.assets import WHOLE
from cryptogames.market.files.frame_sheets import sheets_of
from cryptogames.market.files.grids import Ambiguous, Grid
from cryptogames.market.files.reading import read_prices
from cryptogames.market.series import Prices


def prices_in(frame: Any, several: bool) -> list[Prices]:
    """The frame's one asset or, if `several` will do, each of them."""
    try:
        return [_read(frame)]
    except Ambiguous as doubt:
        if several and doubt.argument in ("asset", "column"):
            names = [str(answer) for label, answer in doubt.choices.items() if label != WHOLE]
            return [replace(_read(frame, **{doubt.argument: name}), name=name) for name in names]
        raise ValueError(f"{doubt} That argument goes to read_prices.") from None


def _read(frame: Any, **choice: Any) -> Prices:
    """Only gaps may be left out."""
    carried = frame.attrs.get("cryptogames", {})
    if carried.get("simulated") and frame.ndim == 1 and frame.index.name == "day":
        closes = frame.dropna().sort_index()
        return Prices(tuple(map(date.fromordinal, closes.index)), tuple(closes), str(frame.name), **carried)
    prices = read_prices(frame, leaps=True, **choice)
    reading = prices.reading
    assert reading
    if reading.skipped:
        chosen = [sheet for sheet in sheets_of(frame) if choice.get("asset", sheet.sheet) == sheet.sheet]
        if any(_count_numbers(sheet, reading.price_column) > reading.rows for sheet in chosen):
            raise ValueError(" ".join(["Some rows cannot be used.", *reading.notes]))
    return replace(prices, **carried)


def _count_numbers(sheet: Grid, heading: str) -> int:
    headings, *rows = sheet.rows
    column = headings.index(heading) if heading in headings else -1
    return sum(1 for row in rows if isinstance(row[column], float))
