"""Read a column of dates. The column is read as a whole, since one cell rarely shows its own format."""

import calendar
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import islice, pairwise
from statistics import median
from typing import NamedTuple

from cryptogames.base.words import Refused, Said
from cryptogames.market.files.grids import Ambiguous, Answer, Cell
from cryptogames.market.files.numbers import readings, size

Moments = list[datetime | None]
Dated = dict[Cell, datetime]

YEARS = range(1800, 2101)
EPOCH, SPREADSHEET_EPOCH = datetime(1970, 1, 1), datetime(1899, 12, 30)
LANGUAGES = "en de es fr pt it nl sv da nb fi pl cs sk hr sl hu ro tr id ms ru uk bg el et lv lt ar"
CODE_PAGES = {"ru": "cp1251", "bg": "cp1251", "el": "cp1253", "tr": "cp1254"}
ORDERS = {"dmy": Said("day first"), "mdy": Said("month first"), "ymd": Said("year first")}
ANSWERS: dict[str, Answer] = {"dmy": True, "mdy": False, "ymd": "ymd"}

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d(?::?\d\d)?)?)?")
_BARE = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4}|[0-9]{2})")  # 8/11/2021, the next commonest
_CLOCK = re.compile(
    r"(?:(?<=\d)T|(?<![\d:]))(?P<h>\d\d?):(?P<m>\d\d)(?::(?P<s>\d\d)(?:[.,](?P<part>\d+))?)?"
    r"(?: ?(?P<half>(?i:[ap]))\.? ?(?i:m)\b\.?)?(?: ?[A-Z]{1,4}\b)?(?: ?[-+]\d\d(?::?\d\d)?)?(?: \(.*\))?"
)
_ROUNDED = re.compile(r"\d([.,]\d{1,7})?[eE]\+?\d+")
_REWRITES = {  # other ways to write a date or 8:00 PM, and what each becomes
    re.compile(r"(?<=\d{4} )(\d\d?)\.(\d\d)(?:\.\d\d)?$"): r"\1:\2",
    re.compile(r"(?i)(?<= )(\d\d?)[- ]?([ap]m)$"): r"\1:00 \2",
    re.compile(r"(?:오전|上午|午前) ?(\d[\d:]+)"): r" \1 AM",
    re.compile(r"(?:오후|下午|午後) ?(\d[\d:]+)"): r" \1 PM",
    re.compile(r"^(\d{4})(\d\d)(\d\d)(?![^ T])"): r"\1-\2-\3",
    re.compile(r"th(?:án)?g (\d+),?"): r"\1",  # Vietnamese numbers its months.
}
_EASTERN = re.compile(r"(?<=\d)[^\0-\xa0\d][^\d ]? ?(?=\d\d?[^\0-\xa0\d])")  # 2023年8月7日, even garbled
_NUMERIC = re.compile(r"(?:\D*\s)?\d+(?:(?:[-/.] ?| )\d+){1,2}(?:\.|\.?(?:[ ,(]|[^\0-\xa0\d])\D*)?")


class WrittenDate(NamedTuple):
    """A written date before its order and language are known."""

    numbers: list[str]
    words: tuple[str, ...]
    clock: time

    @property
    def year_leads(self) -> bool:
        return len(self.numbers[0]) == 4


def fold(text: str) -> str:
    """Text without case or accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))


def is_written_date(cell: Cell) -> bool:
    """Whether a cell looks like a date in any order or language. A bare number does not."""
    if not isinstance(parts := _parts(cell), WrittenDate):
        return parts is not None
    return any(map(_is_month, parts.words)) or any(_build(parts, order, {}) for order in ORDERS)


def is_label(cell: Cell, usual: Cell) -> bool:
    """Whether a cell among dates like `usual` is a title or a total: it says more, or is only a month."""
    normal = len(_other_words(usual))
    allowed = normal + 1 if normal > 1 else normal
    return len(_other_words(cell)) > allowed or (_is_period(cell) and not _is_period(usual))


def _other_words(cell: Cell) -> list[str]:
    """Those that name no month."""
    text = fold(_CLOCK.sub("", str(cell)[:200]))
    return [word for word in re.findall(r"\b[^\W\d]{2,}", text) if not _is_month(word)]


def from_number(cell: Cell) -> datetime | None:
    """A date written as a number: a year, year.month, a spreadsheet's day count, 20211108 or epoch time."""
    value = max([0, *readings(cell).values()])
    year, month = divmod(round(min(value, 1e6) * 100, 6), 100)
    if year in YEARS and month in range(13):
        return datetime.combine(_period_end(int(year), int(month)), time())
    if 10_000 <= value < 73_000:  # 1927 to 2099
        return SPREADSHEET_EPOCH + timedelta(seconds=round(value * 86_400))
    if value == int(value) and value // 10_000 in YEARS:
        return _build(WrittenDate(re.findall("^....|..", str(int(value))), (), time()), "ymd", {})
    seconds = [value / unit for unit in (1, 1e3, 1e6, 1e9) if 1e8 <= value / unit < 4.1e9]  # 1973 to 2099
    return EPOCH + timedelta(seconds=seconds[0]) if seconds else None


def read_clock(cell: Cell) -> time | None:
    """The time in a cell that holds nothing else: 16:30, 4:30 PM or 163000."""
    text = f"{cell:06.0f}" if isinstance(cell, float) else str(cell)
    if not (found := _CLOCK.fullmatch(re.sub(r"^(\d\d?)(\d\d)(\d\d)$", r"\1:\2:\3", text[:80]))):
        return None
    hour, minute, second = (int(found[part] or 0) for part in "hms")
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] in "pP" else 0)
    micro = int((found["part"] or "").ljust(6, "0")[:6])
    return time(hour, minute, second, micro) if hour < 24 and minute < 60 and second < 60 else None


def read_numbered(cells: list[Cell], notes: list[str]) -> Moments:
    """The moments in a column of numbers, None where there is none. Among days, a year heads a total."""
    yearly = size(cells[len(cells) // 2]) in YEARS
    moments = [from_number(cell) if yearly or size(cell) not in YEARS else None for cell in cells]
    read = ((cell, moment) for cell, moment in zip(cells, moments, strict=True) if moment)
    sample, first = next(read, ("", EPOCH))
    # A spreadsheet shows 1640995200000 as 1.641E+12 and saves that, which can be the day before.
    rounded = [cell for cell in cells if isinstance(cell, str) and _ROUNDED.fullmatch(cell)]
    if len(rounded) > len(cells) / 2 and any(moment.minute or moment.second for moment in moments if moment):
        raise Refused("A spreadsheet has rounded the times, as in {it:quoted}. Use the original.", it=sample)
    day = f"{first.date()} (UTC)" if size(sample) >= 1e8 else first.date()
    notes.append(Said("Dates are numbers: {cell:quoted} was read as {day}.", cell=sample, day=day))
    return moments


def read_written(cells: list[Cell], dayfirst: Answer | None, notes: list[str]) -> Moments:
    """The moments in a column of dates, each in the time zone it is written in."""
    parsed = [_parts(cell) for cell in cells]
    written = {i: parts for i, parts in enumerate(parsed) if isinstance(parts, WrittenDate)}
    months = _month_names({parts.words for parts in written.values() if parts.words})
    unsettled = {i: parts for i, parts in written.items() if len(parts.numbers) == 3 and not parts.year_leads}
    order = next((order for order, answer in ANSWERS.items() if answer == dayfirst), "ymd")
    if unsettled and dayfirst is None:
        texts = {cells[i]: parts for i, parts in unsettled.items()}
        order = _order({order: _built(texts, order) for order in ORDERS})
    moments = [_build(parts, order, months) if isinstance(parts, WrittenDate) else parts for parts in parsed]
    settled = [moment for i, moment in enumerate(moments) if moment and i not in unsettled]
    if unsettled and settled and all(moment.day <= 12 for moment in settled) and not in_order(moments):
        raise Refused("A spreadsheet seems to have swapped days and months in some rows. Use the original.")
    numbers = (number for parts in written.values() for number in parts.numbers)
    short_years = bool(written) and all(len(number) < 4 for number in numbers)
    if short_years:
        moments = _over_centuries(moments)
    if _is_period(cells[len(cells) // 2]):
        notes.append(Said("Each row is a month, and was dated on the month's last day."))
    example = next((i for i in (written if short_years else unsettled) if moments[i]), None)
    if example is not None:
        how = Said("Dates are {order}", order=ORDERS[order]) if unsettled else Said("Years have two digits")
        facts = {"how": how, "cell": cells[example], "day": moments[example]}
        notes.append(Said("{how}: {cell:quoted} was read as {day:date}.", **facts))
    return moments


def in_order(moments: Iterable[datetime | None]) -> bool:
    """Whether the days only rise or only fall."""
    days = [moment.date() for moment in moments if moment]
    return sorted(days) in (days, days[::-1])


def _over_centuries(moments: Moments) -> Moments:
    """Two-digit years that run from 15 to 50 began in 1915, although 15 alone is 2015."""
    if in_order(moments):
        return moments
    for step in (-1, 1):
        moved = moments[::step]
        newer = median(moment.year for moment in islice(filter(None, moved), 9))
        for i, moment in enumerate(moved):
            if moment:
                newer = moment.year - 100 if moment.year > newer + 50 else moment.year
                with suppress(ValueError):  # 1900 had no 29 February.
                    moved[i] = moment.replace(year=newer)
        if in_order(moved):
            return moved[::step]
    return moments


def _built(written: dict[Cell, WrittenDate], order: str) -> Dated:
    """The cells that are dates in this order."""
    return {cell: moment for cell, parts in written.items() if (moment := _build(parts, order, {}))}


def _order(read: dict[str, Dated]) -> str:
    """The one order that fits every date or, failing that, the one that spaces them closely and evenly."""
    fitting = [order for order in ORDERS if len(read[order]) >= 0.8 * max(map(len, read.values()))]
    if fitting == ["ymd"] or not read[fitting[0]]:
        return fitting[0]
    rival = min((read[order] for order in fitting if order != "ymd"), key=_span)
    year_may_lead = "ymd" in fitting and _year_may_lead(read["ymd"], rival)
    if year_may_lead and _year_must_lead(read["ymd"], rival):
        return "ymd"
    only_dayfirst = [cell for cell in read["dmy"] if cell not in read["mdy"]]
    only_monthfirst = [cell for cell in read["mdy"] if cell not in read["dmy"]]
    if only_dayfirst and only_monthfirst:
        both = [only_dayfirst[0], only_monthfirst[0]]
        ask = Said("The dates mix two orders: {both:quoted}. Which is meant?", both=both)
        raise Ambiguous(ask, "dayfirst", {ORDERS["dmy"]: True, ORDERS["mdy"]: False})
    if only_dayfirst:
        orders = ["dmy"]
    elif only_monthfirst:
        orders = ["mdy"]
    else:
        orders = [order for order in ("dmy", "mdy") if _steady([*read[order].values()])] or ["dmy", "mdy"]
    if year_may_lead:
        orders.append("ymd")
    if len(orders) > 1:
        for cell in read[orders[0]]:
            ways = {spelled(read[order][cell]): ANSWERS[order] for order in orders if cell in read[order]}
            if len(ways) > 1:
                ask = Said("The order of the dates is ambiguous. Which is {cell:quoted}?", cell=cell)
                raise Ambiguous(ask, "dayfirst", ways)
    return orders[0]


def _span(dated: Dated) -> int:
    return (max(dated.values()) - min(dated.values())).days


def _year_may_lead(by_year: Dated, rival: Dated) -> bool:
    """31/12/21, 31/12/22 end two years, and are not two days of 1931."""
    if _span(by_year) > 2 * _span(rival):
        return False
    ordered, recent = in_order(by_year.values()), min(by_year.values()) > EPOCH
    return ordered and recent if in_order(rival.values()) else ordered or recent


def _year_must_lead(by_year: Dated, rival: Dated) -> bool:
    """22-10-18, 22-10-19 are two days, but 01/01/21, 01/01/22 may begin two years."""
    if in_order(by_year.values()) and not in_order(rival.values()):
        return True
    cell, moment = next(iter(rival.items()))
    steps = len(rival) - 1
    daily = 0 < _span(by_year) < min(5 * steps, _span(rival) / 2)
    looks_yearly = moment.day == 1 or (steps < 12 and "-" not in str(cell))
    return daily and not (looks_yearly and _span(rival) // 365 == steps)


def _steady(moments: list[datetime]) -> bool:
    """Whether these are over 12 days, weeks or months in a row, give or take a holiday."""
    gaps = [later - earlier for earlier, later in pairwise(sorted(set(map(datetime.toordinal, moments))))]
    return len(gaps) >= 12 and in_order(moments) and median(gaps) <= 35 and max(gaps) <= 2 * median(gaps) + 5


def spelled(day: date) -> str:
    return Said("{day:date}", day=day)


def _period_end(year: int, month: int) -> date:
    """The last day of a month, or of a year if the month is 0. One that is still running ends today."""
    end = date(year, month or 12, calendar.monthrange(year, month or 12)[1])
    return min(end, max(date.today(), date(year, month or 1, 1)))


def _is_period(cell: Cell) -> bool:
    """Whether a cell is a month of a year, with no day."""
    parts = _parts(cell)
    return isinstance(parts, WrittenDate) and len(parts.numbers) == (1 if parts.words else 2)


def _is_month(word: str) -> bool:
    return any(word in months for months in _languages())


def _parts(cell: Cell) -> datetime | WrittenDate | None:
    if not isinstance(cell, str):
        return cell if isinstance(cell, datetime) and cell.year in YEARS else None
    if bare := _BARE.fullmatch(cell):
        return WrittenDate([*bare.groups()], (), time())
    with suppress(ValueError):
        if _ISO.fullmatch(cell):
            return _parts(datetime.fromisoformat(cell).replace(tzinfo=None))
    if not 5 < len(cell) < 80 or readings(cell):
        return None
    text = unicodedata.normalize("NFKC", _EASTERN.sub("-", cell))
    text = " ".join(text.lstrip("'=").strip('"').split())
    for form, usual in _REWRITES.items():
        text = form.sub(usual, text) if form.search(text) else text
    clock = read_clock(found[0].lstrip("T")) if (found := _CLOCK.search(text)) else time()
    text = _CLOCK.sub("", text, 1).strip(" ,")
    numbers, words = re.findall(r"\d+", text), tuple(re.findall(r"[^\W\d_]{3,}", fold(text)))
    if clock is None or len(words) > 3 or any(len(number) not in (1, 2, 4) for number in numbers):
        return None
    if _NUMERIC.fullmatch(text) and (len(numbers) == 3 or not words):
        return WrittenDate(numbers, (), clock)
    return WrittenDate(numbers, words, clock) if words and len(numbers) in (1, 2) else None


def _build(parts: WrittenDate, order: str, months: dict[str, int]) -> datetime | None:
    if parts.words or len(parts.numbers) == 2:
        order = "dy" if parts.words else "my"
    if parts.year_leads:
        order = "y" + order.replace("y", "")
    fields = dict(zip(order, parts.numbers, strict=False))
    # The last word that names a month, since a weekday that comes first may be spelled like one.
    month = int(fields.get("m", 0))
    for word in parts.words:
        month = months.get(word, month)
    if not month or len(fields.get("y", "")) not in ((2, 4) if "d" in fields else (4,)):
        return None
    if (year := int(fields["y"])) < 100 and len(fields["y"]) == 2:
        year += 2000 if 2000 + year <= date.today().year else 1900
    try:
        day = date(year, month, int(fields["d"])) if "d" in fields else _period_end(year, month)
    except ValueError:
        return None
    return datetime.combine(day, parts.clock) if year in YEARS else None


def _month_names(phrases: set[tuple[str, ...]]) -> dict[str, int]:
    """The month names of the language that explains most of these phrases."""
    if len(phrases) > 1000:
        raise Refused("The date column holds text that is not dates.")
    if not phrases:
        return {}
    english = _months_in("en")
    if not _count_unexplained(phrases, english):
        return english
    fewest = min(_count_unexplained(phrases, months) for months in _languages())
    best = [months for months in _languages() if _count_unexplained(phrases, months) == fewest]
    for word in {phrase[-1] for phrase in phrases}:
        if len({months[word] for months in best if word in months}) > 1:
            raise Refused("{it:quoted} is another month in each language. Write 2021-11-08.", it=word)
    return best[0]


def _count_unexplained(phrases: set[tuple[str, ...]], months: dict[str, int]) -> int:
    return sum(1 for phrase in phrases if months.keys().isdisjoint(phrase))


def _languages() -> Iterator[dict[str, int]]:
    return map(_months_in, LANGUAGES.split())


@cache
def _months_in(language: str) -> dict[str, int]:
    """Full names, official abbreviations, and the first letters where they name one month alone.

    Each is also known as it looks when a file in the language's own code page is read as Western.
    """
    from babel import Locale

    names = {"mrz": 3, "jan": 1, "janner": 1} if language == "de" else {}
    for forms in (Locale(language).months[context] for context in ("format", "stand-alone")):
        for month, name in (*forms["wide"].items(), *forms["abbreviated"].items()):
            garbled = name.encode(CODE_PAGES.get(language, "cp1250"), "replace").decode("cp1252", "replace")
            for spelling in [name] if "?" in garbled else [garbled, name]:
                names[max(re.findall(r"\w+", fold(spelling)), key=len)] = month
    starts = {(name[:n], month) for name, month in names.items() for n in (3, 4)}
    meanings = Counter(start for start, _ in starts)
    return {start: month for start, month in starts if meanings[start] == 1} | names
