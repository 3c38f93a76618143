"""A price history: one closing price for each day."""

from __future__ import annotations

import math
import sys
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import Any

from cryptogames.base import rich_display
from cryptogames.base.words import Refused, Said, money, phrase, say, told
from cryptogames.market.landmarks import NAMES

Day = date | str

LONGEST_HOLIDAY = 11
"""The most days from one close to the next in a market that shuts, as Tokyo's did in the spring of 2019."""
LONGEST_LAPSE = 3
"""The same for a market that never shuts, where a vendor may still miss a day or two."""
GET_DAILY = phrase("Add a file that has every day or, for the five main coins, download real prices.")


def is_numbered(day: date) -> bool:
    """Made-up prices have no real dates. Their day 1 is `date.min`, and is shown as "day 1"."""
    return day.year < 1000


def is_frame(value: object) -> bool:
    """Whether this is a Series or a DataFrame. Whoever has one has imported pandas."""
    loaded = sys.modules.get("pandas")
    return loaded is not None and isinstance(value, (loaded.Series, loaded.DataFrame))


def day_text(day: date) -> str:
    return Said("day {number:,}", number=day.toordinal()) if is_numbered(day) else str(day)


def as_day(day: Day) -> date:
    """A date, given one or its ISO text."""
    if isinstance(day, date):
        return day.date() if isinstance(day, datetime) else day
    try:
        return date.fromisoformat(day.strip())
    except (ValueError, AttributeError):
        raise Refused("{day:quoted} is not a day. Write it like 2021-11-08.", day=day) from None


@dataclass(frozen=True)
class Reading:
    """What was understood of a price file."""

    date_column: str
    price_column: str
    rows: int
    """How many rows gave a price: more than the number of days if the file is hourly."""
    skipped: int
    """How many rows below the headings gave none."""
    notes: tuple[str, ...] = ()
    """Every other decision and doubt, a sentence each."""
    columns: tuple[str, ...] = ()
    """The columns that hold numbers, any of which can be asked for instead."""


@dataclass(frozen=True, repr=False)
class Prices:
    """Closing prices by day, oldest first. `simulated` marks a made-up series, whose days are numbered."""

    dates: tuple[date, ...]
    closes: tuple[float, ...]
    name: str = "Prices"
    source: str = ""
    simulated: bool = False
    reading: Reading | None = field(default=None, compare=False)
    currency: str = "$"
    """The sign that goes before a price: empty for an index, or where a file does not say."""
    landmarks: bool = False
    """Whether these are a few real closes, picked for being notable, that say nothing of the days between."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "dates", tuple(self.dates))
        object.__setattr__(self, "closes", tuple(map(float, self.closes)))
        if not self.dates or len(self.dates) != len(self.closes):
            raise ValueError(
                f"Prices need one close for each date, and at least one: "
                f"there are {len(self.dates)} dates and {len(self.closes)} closes."
            )
        if any(earlier >= later for earlier, later in pairwise(self.dates)):
            raise ValueError("The dates must ascend, with no day given twice.")
        if not all(0 < close < math.inf for close in self.closes):
            raise ValueError("Every close must be a number above zero.")

    def __len__(self) -> int:
        return len(self.dates)

    @property
    def label(self) -> str:
        """The name, as a fact of a phrase. Those that we give are translated, and a user's own never are."""
        ours = self.simulated or self.landmarks or self.name in NAMES.values()
        return Said(self.name) if ours else self.name

    def between(self, start: Day | None = None, end: Day | None = None) -> Prices:
        """The days from `start` to `end`, both included. None leaves that end open."""
        first = 0 if start is None else bisect_left(self.dates, as_day(start))
        last = len(self) if end is None else bisect_right(self.dates, as_day(end))
        if first >= last:
            raise Refused(
                "{name} has no prices from {start} to {end}: it runs from {span}.",
                name=self.label,
                start=start or Said("its start"),
                end=end or Said("its end"),
                span=self.span,
            )
        return replace(self, dates=self.dates[first:last], closes=self.closes[first:last], reading=None)

    def on(self, day: Day) -> float:
        """The close on `day`, or the last one before it if the market was shut."""
        day = as_day(day)
        if not self.dates[0] <= day <= self.dates[-1]:
            raise Refused(
                "{name} has no price for {day}: it runs from {span}.",
                name=self.label,
                day=day,
                span=self.span,
            )
        if self.landmarks and day not in self.dates:
            raise ValueError(f"{self.name} has only a few dated closes here, and none for {day}. {GET_DAILY}")
        return self.closes[bisect_right(self.dates, day) - 1]

    @cached_property
    def daily(self) -> bool:
        """Whether there is a close for each day that the market opened, but for holidays and rare lapses."""
        if self.landmarks:
            return False
        weekdays = [day.weekday() for day in self.dates]
        days, longest = sum(self._gaps) + 1, max(self._gaps, default=1)
        # Some exchanges trade from Sunday to Thursday.
        if any(sum(map(weekdays.count, weekend)) < 0.05 * len(self) for weekend in ((5, 6), (4, 5))):
            return longest <= LONGEST_HOLIDAY and len(self) >= 0.88 * days * 5 / 7 - 2
        return longest <= LONGEST_LAPSE and len(self) >= 0.98 * days - 2

    @property
    def even(self) -> bool:
        """Whether the closes come at a steady pace, such as daily or monthly, with no long gap."""
        return self.daily or (not self.landmarks and max(self._gaps) <= 3 * median(self._gaps))

    @property
    def spacing(self) -> str:
        """Why a series is not daily, as a sentence."""
        return str(self.lacking(advice="")).strip()

    def lacking(self, need: str = "", advice: str = GET_DAILY) -> Refused:
        """The same as an error, between a phrase that says what is needed and one that says what to do."""
        facts = {"need": need, "name": self.label, "advice": advice}
        if self.landmarks:
            return Refused("{need:phrase} {name} has only a few dated closes here. {advice:phrase}", **facts)
        at = self._gaps.index(max(self._gaps))
        before, after = map(day_text, self.dates[at : at + 2])
        return Refused(
            "{need:phrase} {name} has gaps: the longest is from {before} to {after}. {advice:phrase}",
            before=before,
            after=after,
            **facts,
        )

    def skips(self, day: date) -> bool:
        """Whether the day lies in a gap that is too long for a holiday or for this series' usual pace."""
        at = bisect_right(self.dates, day) - 1
        if self.landmarks or not 0 <= at < len(self._gaps) or self.dates[at] == day:
            return False
        return self._gaps[at] > max(LONGEST_HOLIDAY, 3 * median(self._gaps))

    def need_daily(self, need: str) -> None:
        if not self.daily:
            raise self.lacking(need)

    @cached_property
    def _gaps(self) -> list[int]:
        return [(later - earlier).days for earlier, later in pairwise(self.dates)]

    @property
    def span(self) -> str:
        return Said("{first} to {last}", first=day_text(self.dates[0]), last=day_text(self.dates[-1]))

    def describe(self) -> list[str]:
        """What this series is and how its file was understood, a sentence each."""
        first, last = map(day_text, (self.dates[0], self.dates[-1]))
        start, end = (f"{close:,.8g}" for close in (self.closes[0], self.closes[-1]))
        lines = [
            say(
                "{name}: {n:,} {n:day|days}, {first} to {last}, from {start} to {end}.",
                name=self.label,
                n=len(self),
                first=first,
                last=last,
                start=start,
                end=end,
            )
        ]
        if self.simulated:
            lines.append(say("Made up: these are not real prices."))
        if self.landmarks:
            lines.append(say("These are a few real dated closes, not every day."))
        if read := self.reading:
            lines.append(
                say(
                    "Dates come from “{dates}” and prices from “{prices}”.",
                    dates=read.date_column,
                    prices=read.price_column,
                )
            )
            lines.append(
                say("Rows read: {read:,}. Rows skipped: {skipped:,}.", read=read.rows, skipped=read.skipped)
            )
            lines.extend(map(told, read.notes))
        return lines

    def __repr__(self) -> str:
        return "<" + "\n ".join(self.describe()) + ">"

    def _repr_html_(self) -> str:
        headline, *notes = self.describe()
        low, high = (money(pick(self.closes), self.currency) for pick in (min, max))
        caption = say(
            "Closes on a scale from zero. The lowest is {low} and the highest {high}.", low=low, high=high
        )
        days = [day.toordinal() for day in self.dates]
        return rich_display.report(
            headline, notes, rich_display.lines(days, [self.closes], caption, not self.even)
        )

    def to_pandas(self) -> Any:
        """The closes as a Series, by date. Made-up prices go by the number of their day."""
        pd = rich_display.pandas()
        if is_numbered(self.dates[0]):
            index = pd.Index([day.toordinal() for day in self.dates], name="day")
        else:
            index = pd.DatetimeIndex(self.dates, name="date")
        series = pd.Series(self.closes, index, name=self.name)
        carried = ("source", "simulated", "currency", "landmarks")
        series.attrs["cryptogames"] = {name: getattr(self, name) for name in carried}
        return series
