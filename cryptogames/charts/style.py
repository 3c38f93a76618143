"""How charts look: the theme's colours, axes and direct labels.

Charts are laid out in pixels (72 to the inch), so text has its real size at any width.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from babel.dates import format_date, format_skeleton

from cryptogames.base import language
from cryptogames.base.paths import data_folder
from cryptogames.base.words import phrase, say
from cryptogames.market.series import is_numbered
from cryptogames.market.stats import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FONT_SIZE = 12
LETTER_WIDTH = 7.2
SIZES = (1e9, phrase("{number}bn")), (1e6, phrase("{number}m")), (1e3, phrase("{number}k"))
ENGLISH_DATES = {"yMMMd": "d MMM y", "MMMd": "d MMM", "yMMM": "MMM y"}  # the day before the month


@cache
def palette() -> dict[str, str]:
    """The theme's light colours by name, such as "ink" or "up". In a page they turn dark with it."""
    css = (data_folder("widgets") / "kit" / "theme.css").read_text(encoding="utf-8")
    light = re.findall(r"--cg-([\w-]+): (#[0-9a-f]{6});", css.partition("}")[0])
    return {name: value for name, value in light if not name.startswith(("card", "on-"))}


def colour(name: str) -> str:
    return palette()[name]


def compact(value: float, sign: str = "") -> str:
    """A number short enough for an axis: "$20k"."""
    for size, words in SIZES:
        if size <= abs(value) < size * 1000:
            return say(words, number=sign + format(value / size, ".4g"))
    return f"{sign}{value:.4g}"


def day_name(day: date, parts: str = "yMMMd") -> str:
    """Such as "17 Dec 2017". `parts` is a key of `ENGLISH_DATES`."""
    if is_numbered(day):
        return say("day {number:,}", number=day.toordinal())
    locale = language.catalog().locale
    if locale.language == language.ENGLISH:
        return format_date(day, ENGLISH_DATES[parts], locale)
    return format_skeleton(parts, day, locale=locale)


def duration(days: int) -> str:
    if days < 60:
        return say("{n} {n:day|days}", n=days)
    if days < 700 and days != 365:
        return say("{n} {n:month|months}", n=round(days / 30.4))
    years = round(days / 365, 1)
    return say("{n} {n:year|years}", n=int(years) if years.is_integer() else years)


def ordinals(days: Iterable[date]) -> Floats:
    """Dates as the x values that `date_axis` expects."""
    return np.array([day.toordinal() for day in days], dtype=float)


def thinned(x: Floats, y: Floats, buckets: int = 700) -> tuple[Floats, Floats]:
    """Fewer points that draw the same line: the ends, and each bucket's lowest and highest."""
    size = len(y) // buckets
    if size < 3:
        return x, y
    grid = np.pad(y, (0, -len(y) % size), mode="edge").reshape(-1, size)
    starts = np.arange(len(grid)) * size
    keep = np.unique(np.concatenate([[0, len(y) - 1], starts + grid.argmin(1), starts + grid.argmax(1)]))
    return x[keep], y[keep]


def room(axes: Axes, pixels: float) -> int:
    """How many things this wide fit along the x axis."""
    return max(2, int(axes.bbox.width // pixels))


def date_axis(axes: Axes, first: date, last: date) -> None:
    axes.set_xlim(first.toordinal(), max(last.toordinal(), first.toordinal() + 1))
    if is_numbered(first):
        from matplotlib.ticker import MaxNLocator

        low, high = axes.get_xlim()
        marks = MaxNLocator(room(axes, 75), steps=[1, 2, 5, 10], integer=True).tick_values(low, high)
        marks = [mark for mark in marks if low <= mark <= high - (high - low) * 18 / axes.bbox.width]
        axes.set_xticks(marks, [say("Day {number:,}", number=round(mark)) for mark in marks])
        return
    years = range(first.year, last.year + 1)
    months = [date(year, month, 1) for year in years for month in range(1, 13)]
    options: list[tuple[int, dict[date, str]]] = []
    if (span := (last - first).days) < 130:
        for step in (1, 2, 7, 14, 28):
            days = (date.fromordinal(first.toordinal() + n) for n in range(0, span + 1, step))
            options.append((70, {day: day_name(day, "MMMd") for day in days}))
    for step in (1, 2, 3, 6) if span < 1500 else ():
        options.append((75, {day: day_name(day, "yMMM") for day in months if (day.month - 1) % step == 0}))
    for step in (1, 2, 5, 10, 25, 50, 200):
        options.append((42, {date(year, 1, 1): str(year) for year in years if year % step == 0}))
    for width, ticks in options:
        inside = {day: text for day, text in ticks.items() if first <= day <= last}
        if len(inside) <= room(axes, width):
            break
    axes.set_xticks(ordinals(inside), list(inside.values()))


def value_axis(
    axes: Axes, values: Sequence[float] | Floats, unit: str, text: Callable[[float], str], log: bool = False
) -> None:
    """A y axis that fits `values` with room for labels, and its unit written level above it."""
    from matplotlib.ticker import MaxNLocator

    low, high = float(np.min(values)), float(np.max(values))
    if log:
        pad = max(high / low, 1.01) ** 0.12
        low, high = low / pad, high * pad
        axes.set_yscale("log")
        axes.minorticks_off()
    else:
        pad = (high - low) * 0.12 or abs(high) * 0.01 or 0.01
        low, high = low if low == 0 else low - pad, high + pad
        low = max(low, 0) if np.min(values) > 0 else low
    ticks = _log_ticks(low, high) if log else []
    if len(ticks) < 3:
        ticks = [t for t in MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, high) if low <= t <= high]
    axes.set_yticks(ticks, [text(tick) for tick in ticks])
    axes.set_ylim(low, high)
    axes.figure.text(0.002, 1, unit, va="top", color=colour("soft"))


def percent_tick(fraction: float, signed: bool = False) -> str:
    sign = "−" if fraction < -1e-12 else "+" if signed and fraction > 1e-12 else ""
    return f"{sign}{compact(round(abs(fraction) * 100, 6))}%".replace("k%", "k %")


def _log_ticks(low: float, high: float) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for leads in ((1, 2, 5), (1, 3), (1,)):
        ticks = [tick for power in powers for lead in leads if low <= (tick := lead * 10.0**power) <= high]
        if len(ticks) <= 7:
            return ticks
    return ticks[:: len(ticks) // 7 + 1]


class Label(NamedTuple):
    x: float
    y: float
    text: str
    colour: str = "ink"
    above: bool = True
    dot: bool = False


def place(axes: Axes, labels: Iterable[Label], *, optional: bool = False) -> None:
    """Write labels beside their points, inside the axes and clear of each other. Call it last.

    A label moves up or down to where it hides least of the lines. `optional` ones with no room are left out.
    """
    box, line = axes.bbox, FONT_SIZE + 3
    drawn = [curve.get_transform().transform(curve.get_xydata()) for curve in axes.lines]
    points = np.vstack([np.empty((0, 2)), *drawn])
    taken: list[tuple[float, float, float]] = []
    for label in labels:
        x, y = axes.transData.transform((label.x, label.y))
        half = len(label.text) * LETTER_WIDTH / 2
        centre = min(max(x, box.x0 + half + 2), box.x1 - half)
        under = points[np.abs(points[:, 0] - centre) < half, 1]
        costs: dict[float, float] = {}
        for rank, shift in enumerate((13, 19) if optional else (13, 21, -13, 30, -21, 42, -30, 56, -44)):
            level = min(max(y + (shift if label.above else -shift), box.y0 + line / 2), box.y1 - line / 2)
            if all(abs(centre - cx) > half + other + 4 or abs(level - cy) >= line for cx, cy, other in taken):
                hidden = np.sum(np.abs(under - level) < line / 2) / max(len(under), 1)
                costs.setdefault(level, rank + 40 * hidden)
        if not costs:
            continue
        level = min(costs, key=costs.__getitem__)
        taken.append((centre, level, half))
        across, up = axes.transAxes.inverted().transform((centre, level))
        tint = colour(label.colour)
        axes.text(
            across,
            up,
            label.text,
            transform=axes.transAxes,
            ha="center",
            va="center",
            color=tint,
            weight="bold",
        )
        if label.dot:
            axes.plot(label.x, label.y, "o", color=tint, markersize=5, clip_on=False, zorder=4)
