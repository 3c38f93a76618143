"""From what a teacher typed to a deck of Bitcoin Moon! cards, or else a list of mistakes."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, get_args

import msgspec

from cryptogames.base.words import Refused, Said, joined
from cryptogames.games.moon.deck import LARGEST, MOST_CARDS, Card, Deck, Topic
from cryptogames.market.files.grids import Cell
from cryptogames.market.files.numbers import currency, in_doubt, marks_proven, readings

FORMAT = 1
"""The version of the deck files that this release writes."""

MOST_MISTAKES = 10
FIELDS = (*Card.__struct_fields__, "copies")
SETTINGS = ("format", "name", "about", "unit")
IGNORED = "notes"
LONGEST = {
    part.name: part.type.max_length
    for struct in msgspec.inspect.multi_type_info([Card, Deck])
    if isinstance(struct, msgspec.inspect.StructType)
    for part in struct.fields
    if isinstance(part.type, msgspec.inspect.StrType) and part.type.max_length
}

_HEADINGS = {
    "headline": "headline headlines title event news name text",
    "why": "why reason explanation description because story",
    "topic": "topic picture icon category",
    "btc": "btc bitcoin",
    "alt": "alt altcoin",
    "mine": "mine mines mining mined",
    "cash": "cash money",
    "bill": "bill bills",
    "copies": "copies copy count quantity qty howmany",
    IGNORED: "note notes comment comments remark remarks author id no nr index row",
}
_FIELD_CALLED = {word: name for name, words in _HEADINGS.items() for word in words.split()}
_ALONE = {"card": "headline"} | dict.fromkeys(("#", "card #", "number", "card number"), IGNORED)
_PADDING = {"price", "change", "move", "in", "of", "number", "card", "per", "each", "rig", "power"}
_UNITS = {"dollars": "dollars", "dollar": "dollars", "usd": "dollars", "$": "dollars"}
_UNITS |= dict.fromkeys(("percent", "percentage", "pct", "%"), "percent")
_IN = {"dollars": Said("in dollars"), "percent": Said("in percent")}
_MINES = {
    "btc": "BTC",
    "bitcoin": "BTC",
    "alt": "ALT",
    "altcoin": "ALT",
    "both": "both",
    "no": "",
    "none": "",
}
_TOPICS = {topic: topic for topic in get_args(Topic)}
_NOTHING = re.compile(r"\$? *[-–—]? *")


@dataclass
class Draft:
    """A file as written. Each place is how a message names it: "Row 7" or "Card 3 (line 12)"."""

    settings: dict[str, tuple[str, Cell]] = field(default_factory=dict)  # by name: its place and its value
    cards: dict[str, dict[str, Cell]] = field(default_factory=dict)  # by place: its cells by field
    mistakes: list[str] = field(default_factory=list)
    decimal: str | None = None  # the mark to assume where no number settles it

    def fault(self, place: str, mistake: str | ValueError, key: str = "") -> None:
        self.mistakes.append(joined(": ", [joined(", ", [place, key]) if key else place, mistake]))

    def fields_for(self, place: str, headings: Iterable[str]) -> list[str]:
        """What each heading means. One that is unknown or repeated is a mistake."""
        names: list[str] = []
        for heading in headings:
            name = field_called(heading)
            if name is None:
                advice = _did_you_mean(heading, _FIELD_CALLED) or Said(
                    "The fields are {all}.", all=", ".join(FIELDS)
                )
                self.fault(
                    place,
                    Said(
                        "{heading:quoted} is not a field. {advice} Call it “notes” to leave it out.",
                        heading=heading,
                        advice=advice,
                    ),
                )
            elif name != IGNORED and name in names:
                self.fault(
                    place,
                    Said(
                        "{field} is given twice, the second time as {heading:quoted}.",
                        field=name,
                        heading=heading,
                    ),
                )
            elif name in ("btc", "alt"):
                for unit in {_UNITS[word] for word in _words(heading) if word in _UNITS}:
                    if _unit_called(self.settings.setdefault("unit", (place, unit))[1]) not in (unit, None):
                        self.fault(
                            place,
                            Said(
                                "{heading:quoted} is {unit}, but the deck is not.",
                                heading=heading,
                                unit=_IN[unit],
                            ),
                        )
            names.append(name or IGNORED)
            if len(self.mistakes) > MOST_MISTAKES:
                self.check()
        return names

    def check(self) -> None:
        """Raise the first few mistakes, one to a line."""
        if self.mistakes:
            more = [Said("There are more mistakes after these.")] * (len(self.mistakes) > MOST_MISTAKES)
            raise Refused(joined("\n", [*self.mistakes[:MOST_MISTAKES], *more]))


def field_called(heading: str) -> str | None:
    """The field that a heading means: "Bitcoin price change ($)" is "btc"."""
    if (whole := heading.strip().lower()) in _ALONE:
        return _ALONE[whole]
    return _FIELD_CALLED.get("".join(word for word in _words(heading) if word not in {*_UNITS, *_PADDING}))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|[$%]", unicodedata.normalize("NFKC", text[:100]).casefold())


def _unit_called(cell: Cell) -> str | None:
    return _UNITS.get("".join(_words(str(cell))))


def _did_you_mean(text: str, meanings: Mapping[str, str]) -> str:
    close = get_close_matches(text[:40].lower(), meanings, 1, 0.7)
    return Said("Did you mean “{word}”?", word=close[0]) if close else ""


def finish(draft: Draft, name: str | None, fallback: str) -> Deck:
    """The deck, called `name`, or else what the file says, or else `fallback`."""
    check_format(draft)
    draft.check()
    if not draft.cards:
        raise Refused("The deck has no cards.")
    reader = _Reader(draft)
    words = {
        key: reader.read(place, key, cell) for key, (place, cell) in draft.settings.items() if key in LONGEST
    }
    cards: list[Card] = []
    for place, cells in draft.cards.items():
        values = {key: reader.read(place, key, cell) for key, cell in {"headline": "", **cells}.items()}
        if len(draft.mistakes) > MOST_MISTAKES:
            break
        given = {key: value for key, value in values.items() if value is not None}
        copies = given.pop("copies", 1)
        if len(cards) + copies > MOST_CARDS:
            draft.fault(
                place, Said("this takes the deck past the limit of {n} cards.", n=MOST_CARDS), "copies"
            )
            break
        cards += [Card(**{"headline": "", **given})] * copies
    draft.check()
    if not cards:
        raise Refused("The deck has no cards: each has 0 copies.")
    title = _plain(name or words.get("name") or fallback)[: LONGEST["name"]] or "My deck"
    return Deck(title, tuple(cards), "percent" if reader.percent else "dollars", words.get("about") or "")


def check_format(draft: Draft) -> None:
    place, version = draft.settings.get("format", ("", ""))
    if version != "" and FORMAT not in readings(version).values():
        raise Refused(
            "{place}, format: this cryptogames reads format {ours}, not {version:quoted}. "
            "If a newer one wrote the file, update cryptogames.",
            place=place,
            ours=FORMAT,
            version=version,
        )


def _plain(text: str) -> str:
    """One line, with no control characters."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())


class _Reader:
    """Reads cells, once the whole file has shown which unit and decimal mark it uses."""

    def __init__(self, draft: Draft) -> None:
        self.fault = draft.fault
        moves = [cells[key] for cells in draft.cards.values() for key in ("btc", "alt") if key in cells]
        place, unit = draft.settings.get("unit", ("", ""))
        self.stated = _unit_called(unit)
        if unit != "" and not self.stated:
            self.fault(place, Said("write dollars or percent, not {cell:quoted}.", cell=unit), "unit")
        self.percent = self.stated == "percent" if self.stated else any("%" in str(move) for move in moves)
        proven = marks_proven(map(_bare, moves))
        self.decimal = proven.pop() if len(proven) == 1 else draft.decimal

    def read(self, place: str, key: str, cell: Cell) -> Any:
        """A field's value; None if it is blank or a mistake."""
        try:
            return self._value(key, cell)
        except ValueError as error:
            self.fault(place, error, key)
            return None

    def _value(self, key: str, cell: Cell) -> object:
        if key in LONGEST:
            return _text(key, cell)
        if key == IGNORED or (isinstance(cell, str) and _NOTHING.fullmatch(cell)):
            return None
        if key == "topic":
            return _choice(cell, _TOPICS, ", ".join(_TOPICS))
        if key == "mine":
            return _choice(cell, _MINES, Said("BTC, ALT or both"))
        if key in ("btc", "alt"):
            return self._percentage(cell) if self.percent else float(_whole(cell, -LARGEST, LARGEST))
        return _whole(cell, -LARGEST * (key == "cash"), MOST_CARDS if key == "copies" else LARGEST)

    def _percentage(self, cell: Cell) -> float:
        values = _readings(cell)
        if in_doubt(values) and not self.decimal:
            raise Refused(
                "{cell:quoted} could be {one:.10g} or {other:.10g}. Use 2 decimals.",
                cell=cell,
                one=values["."],
                other=values[","],
            )
        value = values.get(self.decimal or ".", next(iter(values.values())))
        if value and "%" not in str(cell) and (currency(cell) or not self.stated):
            raise Refused(
                "{cell:quoted} has no % sign, and this deck's prices move by percentages.", cell=cell
            )
        if not -100 <= value <= LARGEST:
            raise Refused("a price moves by −100% to +{most:,}%, not {cell:quoted}.", most=LARGEST, cell=cell)
        return value


def _text(key: str, cell: Cell) -> str:
    text = _plain(f"{cell:.15g}" if isinstance(cell, float) else str(cell))
    if key == "headline" and not text:
        raise Refused("every card needs one.")
    if len(text) > LONGEST[key]:
        raise Refused("{most} characters fit, and this has {n:,}.", most=LONGEST[key], n=len(text))
    return text


def _choice(cell: Cell, meanings: Mapping[str, str], offer: str) -> str:
    word = "".join(_words(str(cell)))
    if word not in meanings:
        mistake = Said("{cell:quoted} is not one of {offer}.", cell=cell, offer=offer)
        raise Refused(joined(" ", filter(None, [mistake, _did_you_mean(word, meanings)])))
    return meanings[word]


def _whole(cell: Cell, least: int, most: int) -> int:
    """Whole numbers have no decimals, so "10.000" and "10,000" are both ten thousand."""
    value = max(_readings(cell).values(), key=abs)
    if "%" in str(cell):
        raise Refused("{cell:quoted} is a percentage, and here a plain number is needed.", cell=cell)
    if abs(value - round(value)) > 1e-6 or not least <= value <= most:
        raise Refused(
            "write a whole number from {least:,} to {most:,}, not {cell:quoted}.",
            least=least,
            most=most,
            cell=cell,
        )
    return round(value)


def _readings(cell: Cell) -> dict[str, float]:
    if values := readings(_bare(cell)):
        return values
    raise Refused("{text:quoted} is not a number.", text=cell)


def _bare(cell: Cell) -> Cell:
    """A number without its % sign, and with a minus for an accountant's brackets."""
    if not isinstance(cell, str):
        return cell
    return re.sub(r"^(\$?) ?\((.*)\)$", r"-\1\2", cell[:200].replace("%", "", 1).strip())
