"""Sentences, numbers and names as a reader meets them. `kit/words.js` does the same for the browser."""

import decimal
import math
from collections.abc import Iterable, Mapping
from string import Formatter
from typing import Any, Self

from babel.dates import format_date
from babel.numbers import format_decimal

from cryptogames.base import language

_ROOMY = decimal.Context(prec=400)  # for any float
PLURAL_KINDS = ("zero", "one", "two", "few", "many")


def _digits(size: float, places: int, trimmed: bool = False) -> str:
    with decimal.localcontext(_ROOMY):
        return format_decimal(
            size, f"#,##0.{('#' if trimmed else '0') * places}".rstrip("."), language.catalog().locale
        )


def _signed(value: float, text: str, plus: bool) -> str:
    """A number that rounds to nothing has no sign."""
    return text if not text.strip("$0.,%") else f"−{text}" if value < 0 else "+" * plus + text


def dollars(amount: float, places: int = 0, *, signed: bool = False) -> str:
    """Such as "$20,000" or "−$500"."""
    return _signed(amount, f"${_digits(abs(amount), places)}", signed)


def money(value: float, sign: str = "$") -> str:
    """A price in any currency, with as many decimals as its size needs."""
    if value >= 1e15 or 0 < value < 1e-8:
        return f"{sign}{value:.2g}"
    if value >= 100 or math.isclose(value, round(value)):
        return sign + _digits(value, 0)
    places = 2 if value >= 0.1 else 1 - math.floor(math.log10(value))
    return sign + _digits(value, places, trimmed=places > 2)


def percent(share: float, places: int | None = None, *, signed: bool = False, trimmed: bool = False) -> str:
    """0.84 as "84%". Unless `places` is given, it has a decimal only where rounding would give 0% or 100%."""
    size = abs(share) * 100
    if size >= 1e9:
        return say("over a billion %")
    if places is None:
        places = int(0.05 <= size < 1 or 99.5 <= size < 100)
        size = min(size, 99.9) if size < 100 else size
    return _signed(share, f"{_digits(size, places, trimmed)}%", signed)


def apart(one: float, other: float, least: int = 0) -> int:
    """The decimals that two percentages need, so that rounding does not hide their difference."""
    return next((n for n in range(least, 5) if percent(one, n) != percent(other, n)), least)


def plural(number: float, one: str, many: str = "") -> str:
    """The form of an English word that goes with this number."""
    return one if number == 1 else many or f"{one}s"


def count(number: int, one: str, many: str = "") -> str:
    """Such as "1 rig" or "1,200 rigs", for the Python API's own messages."""
    return f"{_digits(number, 0)} {plural(int(number), one, many)}"


def who(seat: int) -> str:
    """How a seat is named in English where its player's name is not known."""
    return f"Player {seat + 1}"


def _who(seat: int) -> str:
    return say("Player {number}", number=seat + 1)


def _quoted(value: object) -> str:
    text = f"{value:.15g}" if isinstance(value, float) else " ".join(str(value).split())
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


class _Sentence(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        value = told(value) if isinstance(value, Said | Exception) else value
        match format_spec:
            case "quoted" if isinstance(value, list):
                return ", ".join(self.format_field(part, format_spec) for part in value)
            case "quoted":
                return _quoted(value)
            case "date":
                spoken = language.catalog()
                return (
                    format_date(value, "long", spoken.locale)
                    if spoken.phrases
                    else f"{value.day} {value:%B %Y}"
                )
            case "dollars":
                return dollars(value)
            case "cents":
                return dollars(value / 100, 2)
            case "name":
                return _who(value)
            case "names":
                return say(" and ").join(map(_who, value))
            case "either":
                return say(" or ").join(map(_who, value))
            case "phrase":
                return language.translate(value)
            case "phrases":
                return ", ".join(map(language.translate, value))
            case "," if isinstance(value, int):
                return _digits(value, 0)
            case _ if format_spec.startswith("you="):
                return format_spec.rpartition("|")[2].replace("#", _who(value))
            case _ if "|" in format_spec:
                return _form(value, format_spec.split("|"))
        return format(value, format_spec)


def _form(number: float, forms: list[str]) -> str:
    """Two forms are for one and for the rest. More follow the language's own kinds, in CLDR's order."""
    rule = language.catalog().locale.plural_form
    kinds = [kind for kind in PLURAL_KINDS if kind in rule.tags] if len(forms) > 2 else ["one"]
    return dict(zip(kinds, forms[:-1], strict=False)).get(rule(number), forms[-1])


def fill(template: str, facts: Mapping[str, Any]) -> str:
    """`str.format` in English, with more ways to show a fact.

    A sum is `{total:dollars}` or `{total:cents}`, a seat `{seat:name}`, several seats `{seats:names}` or
    `{seats:either}`, a word that follows a number `{n:rig|rigs}`, and a fact that is itself in the catalog
    `{title:phrase}` or `{titles:phrases}`. A translation may use `{seat:you=you draw|# draws}`.
    Only Python has `{day:date}`, and `{cell:quoted}` for someone's own text or a list of them, cut short.
    """
    with language.speaking(language.ENGLISH):
        return _Sentence().vformat(template, (), facts)


def say(words: str, /, **facts: Any) -> str:
    """A phrase in the reader's language. With facts, it is a template like those of `fill`."""
    words = language.translate(words)
    return _Sentence().vformat(words, (), facts) if facts else words


def phrase(words: str) -> str:
    """Put words in the catalog, but leave them in English. Whoever shows them translates them."""
    return words


class Said(str):
    """English text that `told` can still give in a reader's language, also as a fact of another phrase."""

    words: str
    facts: dict[str, Any]

    def __new__(cls, words: str, /, **facts: Any) -> Self:
        said = super().__new__(cls, fill(words, facts) if facts else words)
        said.words, said.facts = words, facts
        return said


def joined(separator: str, parts: Iterable[object]) -> Said:
    """Whole sentences, or names. Those that are ours can still be translated."""
    facts = {f"part{number}": part for number, part in enumerate(parts)}
    return Said(separator.join(f"{{{name}}}" for name in facts), **facts)


class Refused(ValueError):
    """An error that a screen may show. Its message is English, and `told` is in the reader's language."""

    def __init__(self, words: str, /, **facts: Any) -> None:
        said = words if isinstance(words, Said) else Said(words, **facts)
        super().__init__(str(said))
        self.words, self.facts = said.words, said.facts


def told(what: Exception | str) -> str:
    """An error, or what was `Said`, in the reader's language. Any other text is someone's own, and stays."""
    if isinstance(what, Refused | Said):
        return say(what.words, **what.facts)
    return what if isinstance(what, str) else say(str(what))
