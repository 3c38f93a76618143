"""Read numbers as people and spreadsheets write them: 1234.5, "$1,234.50", "1.234,5 €", "1 234,5"."""

import math
import re
from collections.abc import Iterable
from functools import cache
from unicodedata import normalize

from cryptogames.market.files.grids import Cell

MARKS = (".", ",")
MISSING = re.compile(r"(?i)|[-–—.?]+|n/?a|n\.[ad]\.?|nd|nan|null|none|nil|#.*")

_CODES = (
    "USD[TC]?|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|BGN|TRY|RUB|UAH|INR|IDR|KRW"
    "|BRL|MXN|ARS|CLP|COP|ZAR|NGN|HKD|SGD|TWD|THB|VND|PHP|MYR|ILS|AED|SAR|BTC|GBX|PEN|UYU"
)
_LOCAL_SIGNS = r"(?:kr|zł|Kč|Ft|lei|руб|р|грн|лв|Rs|Rp|RM|Fr|TL|R)\.?|[円元원]|z³|Kè|ðóá\.?"  # or garbled
_CURRENCY = rf"(?:[A-Z]{{0,2}}[$£¥\u20a0-\u20c0฿](?: ?US)?|(?i:{_CODES})|{_LOCAL_SIGNS})"
_DRESSED = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY})? *(?P<inner>[-+]?)"
    rf"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?[.,]?)(?:(?<=[.,])-)?(?P<power>[eE][-+]?\d{{1,3}})?"
    rf" *(?P<after>{_CURRENCY})?"
)
_LOOKALIKES = str.maketrans("−–\u00a0\u202f\u2009’．，٫٬＄￥", "--   '.,.'$¥")
_COUNTED_ZEROS = re.compile(r"(?<=0[.,])0(?:(?P<lowered>[₀-₉]{1,2})|[{(](?P<bracketed>\d\d?)[})])(?=\d)")
_PLAIN = re.compile(r"[0-9]{1,30}(?:\.(?:[0-9]{1,2}|[0-9]{4,60}))?")


@cache
def _shape(mark: str) -> re.Pattern[str]:
    group = "[,' ]" if mark == "." else "[.' ]"
    whole = rf"\d*|(?!0)\d{{1,3}}(?:{group}\d{{3}})+|(?!0)\d{{1,2}}(?:{group}\d\d)+{group}\d{{3}}"  # or lakhs
    return re.compile(rf"(?P<whole>{whole})(?:\{mark}(?P<decimals>\d*))?")


def readings(cell: Cell) -> dict[str, float]:
    """What a cell means under each decimal mark that fits it: nothing if it is no number."""
    if not isinstance(cell, str):
        return dict.fromkeys(MARKS, cell) if isinstance(cell, float) and math.isfinite(cell) else {}
    if _PLAIN.fullmatch(cell):
        return {".": float(cell)} if "." in cell else dict.fromkeys(MARKS, float(cell))
    found = _undress(cell)
    if not found or (found["sign"] and found["inner"]):
        return {}
    values = {}
    for mark in MARKS:
        if parts := _shape(mark).fullmatch(found["digits"]):
            whole, decimals = re.sub(r"\D", "", parts["whole"]), parts["decimals"] or "0"
            if found["power"] and whole != parts["whole"]:
                continue
            value = float(f"{found['sign']}{found['inner']}0{whole}.{decimals}{found['power'] or ''}")
            if math.isfinite(value):
                values[mark] = value
    return values


def size(cell: Cell) -> float:
    """A cell's number where its decimal mark need not be sure, or 0."""
    return next(iter(readings(cell).values()), 0)


def in_doubt(values: dict[str, float]) -> bool:
    """Whether the decimal mark changes these readings."""
    return len(values) == 2 and values["."] != values[","]


def marks_proven(cells: Iterable[Cell]) -> set[str]:
    """The decimal marks that some cell cannot be read without."""
    return {mark for values in map(readings, cells) if len(values) == 1 for mark in values}


def currency(cell: Cell) -> str:
    """The currency sign or code beside a number, if it has one. US dollars are "$"."""
    found = _undress(cell) if isinstance(cell, str) and not _PLAIN.fullmatch(cell) else None
    sign = (found["before"] or found["after"] or "") if found else ""
    return "$" if "US" in sign.upper() else {"EUR": "€", "GBP": "£"}.get(sign.upper(), sign)


def is_missing(cell: Cell) -> bool:
    """Whether a cell is blank, or one of the usual ways to say "no value"."""
    return isinstance(cell, str) and bool(MISSING.fullmatch(cell))


def _zeros(count: re.Match[str]) -> str:
    """0.0₅6 and 0.0{5}6 are 0.000006."""
    return "0" * int(normalize("NFKC", count["lowered"] or count["bracketed"]))


def _undress(text: str) -> re.Match[str] | None:
    if len(text) > 100:
        return None
    text = _COUNTED_ZEROS.sub(_zeros, text)
    # Spreadsheets keep a number as text with a leading apostrophe, or as ="123".
    return _DRESSED.fullmatch(text.translate(_LOOKALIKES).lstrip("'=").strip('" '))
