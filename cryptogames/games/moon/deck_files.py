"""A teacher's own Bitcoin Moon! deck as a file: TOML, CSV or .xlsx. docs/games/decks.md describes them."""

import csv
import io
import json
import re
import tomllib
import zipfile
from contextlib import suppress
from itertools import groupby, zip_longest
from pathlib import PurePath
from typing import Any, Literal

import msgspec

from cryptogames.base.words import Refused, Said
from cryptogames.games.moon.deck import MOST_CARDS, Deck
from cryptogames.games.moon.deck_fields import (
    FIELDS,
    FORMAT,
    IGNORED,
    SETTINGS,
    Draft,
    check_format,
    field_called,
    finish,
)
from cryptogames.market.files.grids import (
    Cell,
    Grid,
    Source,
    TooLarge,
    checked,
    decode,
    read_bytes,
    read_sheets,
)

MOST_BYTES = 1_000_000
MOST_UNPACKED = 3_000_000  # of a workbook
MOST_LINES = 10_000
MOST_DOTS = 50  # on a line of TOML, whose reader slows down badly on a key with very many
TITLE_ROWS = 30
TOO_LARGE = Said(
    "The file is too large for a deck: the limit is {mb} MB and {n} cards.",
    mb=MOST_BYTES // 10**6,
    n=MOST_CARDS,
)

_TOML = re.compile(r"(?im)^[ \t]*(\[\[? *\w+ *\]|(cards|name|headline) *=)")
_FORMULA = re.compile(r"'*[-=+@]")  # what a spreadsheet would run, unless an apostrophe comes first
_SUM = re.compile(r"(?i)(grand )?(totals?|sum|average):?")
_TOP = Said("At the top")
_GUIDE = """\
# A deck for Bitcoin Moon!. Each [[cards]] starts a card, and only its headline is needed.
#   btc, alt   the change in price, in the deck's unit (dollars or percent)
#   mine       "BTC", "ALT" or "both": each such rig of the player who drew it earns a coin
#   cash       dollars that the player collects, or pays if negative
#   bill       dollars that the player pays for each rig
#   copies     how many of this card the deck has
"""


def read_deck(source: Source, name: str | None = None) -> Deck:
    """Read a deck from a path, bytes or an open file. `name` replaces the name in the file.

    A ValueError lists the mistakes, each with its row and field.
    """
    if name is not None and not isinstance(name, str):
        raise ValueError(f"A deck's name is text, not {name!r:.40}.")
    try:
        data, filename = read_bytes(source)
        _check_size(data)
        file, text = PurePath(filename), "" if data.startswith((b"PK\x03\x04", b"\x1f\x8b")) else _text(data)
        if _TOML.search(text) or (text.strip() and file.suffix.lower() == ".toml"):
            return finish(_from_toml(text), name, file.stem)
        table = checked(read_sheets(text.encode() or data)[0])
        return finish(_from_table(_as_one_column(text, table) or table), name, file.stem)
    except TooLarge:
        raise Refused(TOO_LARGE) from None


def read_upload(filename: str, data: bytes) -> Deck:
    """`read_deck` for a file that came from a browser."""
    file = io.BytesIO(data)
    file.name = filename
    return read_deck(file)


def _check_size(data: bytes) -> None:
    """`read_sheets` makes room for years of prices, and would take long to get through so much."""
    if len(data) > MOST_BYTES:
        raise TooLarge
    size = 0
    with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as archive:  # `read_sheets` explains damage
        size = sum(member.file_size for member in archive.infolist())
    if size > MOST_UNPACKED:
        raise Refused("The workbook unpacks to over {n} MB. Save the deck as CSV.", n=MOST_UNPACKED // 10**6)


def _text(data: bytes) -> str:
    if re.match(rb"(\xef\xbb\xbf)?\s*\[\[ *[A-Za-z]", data):  # TOML, which `decode` would take for JSON
        return _text(b"#" + data)[1:]
    text = re.sub(r"\r\n?", "\n", decode(data)).replace("\N{NO-BREAK SPACE}", " ")
    return re.sub(r"(?m)^```\w*$", "", text)  # the fence that comes along when text is copied from Markdown


# TOML


def _from_toml(text: str) -> Draft:
    lines = text.split("\n")
    document = {key.strip().lower(): value for key, value in _parse(lines).items()}
    cards = document.pop("cards" if "cards" in document else "card", [])
    draft = Draft({key: (_TOP, _cell(document.pop(key))) for key in SETTINGS if key in document})
    draft.decimal = "."
    check_format(draft)
    for key in document:
        draft.fault(
            _TOP,
            Said(
                "{key:quoted} is not one of {all}. Each card starts with [[cards]].",
                key=key,
                all=", ".join(SETTINGS),
            ),
        )
    if not isinstance(cards, list) or not all(isinstance(card, dict) for card in cards):
        raise Refused("Start each card with a line that says [[cards]], in double square brackets.")
    if len(cards) > MOST_CARDS:
        raise TooLarge
    starts = [number for number, line in enumerate(lines, 1) if line.lstrip().startswith("[[")]
    for index, card in enumerate(cards):
        place = Said("Card {number}", number=index + 1)
        if len(starts) == len(cards):
            place = Said("{card} (line {line})", card=place, line=starts[index])
        draft.cards[place] = dict(zip(draft.fields_for(place, card), map(_cell, card.values()), strict=True))
        for key, value in card.items():
            if isinstance(value, list | dict):
                draft.fault(place, Said("{key:quoted} takes one number or one text, not several.", key=key))
    return draft


def _parse(lines: list[str]) -> dict[str, Any]:
    if max(len(lines), sum(line.count(".") for line in lines) // 2) > MOST_LINES:
        raise TooLarge
    for number, line in enumerate(lines, 1):
        if line.count(".") > MOST_DOTS:
            raise Refused(
                "Line {line} has over {n} full stops. Give each field a line of its own.",
                line=number,
                n=MOST_DOTS,
            )
    try:
        return tomllib.loads("\n".join(lines) + "\n")
    except (ValueError, RecursionError) as error:
        found = re.fullmatch(r"(?s)(.*) \(at line (\d+), column \d+\)", str(error))
        if not found or int(found[2]) > len(lines):
            raise Refused("This is not TOML: look for a quotation mark or bracket left open.") from None
        advice = Said('Put text in "straight quotes", and write numbers like -10000.')
        if "overwrite" in found[1] or "twice" in found[1]:
            advice = Said("Each card starts with [[cards]], and has each field once.")
        raise Refused(
            "Line {n}, {line:quoted}, cannot be read. {advice}",
            n=found[2],
            line=lines[int(found[2]) - 1],
            advice=advice,
        ) from None


def _cell(value: object) -> Cell:
    """A TOML value as a spreadsheet would hold it."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value) if abs(value) < 1e300 else "an enormous number"
    return "" if isinstance(value, list | dict) else str(value).strip()


# Spreadsheets


def _as_one_column(text: str, table: Grid) -> Grid | None:
    """A file of headlines alone has no separator, so its spaces and commas only look like one."""
    if table.separator != " " and any(len(_fields_named(row)) > 1 for row in table.rows[:TITLE_ROWS]):
        return None
    lines = text.split("\n")
    for number, line in enumerate(lines[:TITLE_ROWS]):
        if re.fullmatch(r'[\w" ]+', line) and field_called(line) == "headline":
            settings = [re.split("[,;\t]", setting, maxsplit=1) for setting in lines[:number]]
            rows = [*settings, *csv.reader(io.StringIO("\n".join(lines[number:])), delimiter="\x1f")]
            return Grid([[cell.strip() for cell in row] for row in rows], ",", table.filename)
    return None


def _from_table(table: Grid) -> Draft:
    filled = [(number, row) for number, row in enumerate(table.rows, 1) if any(cell != "" for cell in row)]
    if len(filled) > MOST_CARDS + TITLE_ROWS:
        raise TooLarge
    rows = [(Said("Row {number}", number=number), row) for number, row in filled]
    header = _header([row for _, row in rows[:TITLE_ROWS]])
    draft = Draft(decimal="." if table.separator in (",", None) else None)
    for place, row in rows[:header]:
        label, value, *_ = [*(cell for cell in row if cell != ""), ""]
        if (key := str(label).lower().removeprefix("deck ").rstrip(": ")) in SETTINGS:
            draft.settings[key] = place, _unescaped(value)
    place, headings = rows[header]
    columns = [column for column, heading in enumerate(headings) if heading != ""]
    fields = dict(zip(columns, draft.fields_for(place, (str(headings[c]) for c in columns)), strict=True))
    for place, row in rows[header + 1 :]:
        cells = {name: _unescaped(row[column]) for column, name in fields.items() if column < len(row)}
        strays = [cell for column, cell in enumerate(row) if column > columns[0] and column not in fields]
        if stray := next((cell for cell in strays if cell != ""), ""):
            draft.fault(
                place,
                Said(
                    "{cell:quoted} has no heading above it. In CSV, text with a comma needs quotes.",
                    cell=stray,
                ),
            )
        elif total := _SUM.fullmatch(str(cells.get("headline"))):
            draft.fault(place, Said("“{text}” is not a card. Delete the row.", text=total[0]), "headline")
        elif any(cell != "" for name, cell in cells.items() if name != IGNORED):
            draft.cards[place] = cells
    return draft


def _fields_named(row: list[Cell]) -> set[str | None]:
    return {field_called(str(cell)) for cell in row} - {None, IGNORED}


def _header(rows: list[list[Cell]]) -> int:
    """The row that names the most fields, or else the first that names only the headline."""
    named = [_fields_named(row) for row in rows]
    best = max(range(len(rows)), key=lambda row: len(named[row]))
    if len(named[best]) < 2:
        for number, row in enumerate(rows):
            if named[number] == {"headline"} and all(field_called(str(cell)) for cell in row if cell != ""):
                return number
        raise Refused(
            "No row has the headings, which are headline and some of: {all}.", all=", ".join(FIELDS[1:])
        )
    if "headline" not in named[best]:
        raise Refused("The headings do not include headline, which every card needs.")
    return best


def _unescaped(cell: Cell) -> Cell:
    return cell.removeprefix("'") if isinstance(cell, str) and _FORMULA.match(cell) else cell


# Writing


def write_deck(deck: Deck, kind: Literal["toml", "csv"] = "toml") -> bytes:
    """A file for a teacher to edit, which `read_deck` reads back as the same deck."""
    if kind not in ("toml", "csv"):
        raise ValueError(f'A deck is written as "toml" or "csv", not {kind!r:.40}.')
    if deck.history:
        raise ValueError("A history deck has no deck file: make it again from its price files.")
    settings = dict(zip(SETTINGS, (FORMAT, deck.name, deck.about, deck.unit), strict=True))
    cards = []
    for card, run in groupby(deck.cards):
        fields = {key: _tidy(value) for key, value in msgspec.to_builtins(card).items() if value}
        copies = len(list(run))
        cards.append(fields | {"copies": copies} if copies > 1 else fields)
    return _toml(settings, cards) if kind == "toml" else _csv(settings, cards)


def _tidy(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _toml(settings: dict[str, Any], cards: list[dict[str, Any]]) -> bytes:
    def lines(fields: dict[str, Any]) -> str:
        return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())

    return "\n[[cards]]\n".join([f"{_GUIDE}\n{lines(settings)}", *map(lines, cards)]).encode()


def _csv(settings: dict[str, Any], cards: list[dict[str, Any]]) -> bytes:
    columns = [*(name for name in FIELDS if name != "why"), "why"]  # the long text last, clear of the numbers
    rows = [*settings.items(), (), columns, *([card.get(name, "") for name in columns] for card in cards)]
    out = io.StringIO()
    for row in rows:
        cells = (cell for cell, _ in zip_longest(row, columns, fillvalue=""))
        csv.writer(out).writerow(f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in cells)
    return out.getvalue().encode("utf-8-sig")  # the mark tells Excel that this is UTF-8
