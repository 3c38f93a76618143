"""Turn a file into rows of cells, whatever its encoding, separator or wrapping."""

import csv
import gzip
import io
import re
import warnings
import zipfile
from datetime import datetime
from os import PathLike
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple

from cryptogames.base.words import Refused, Said

Source = str | PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | IO[str]
Cell = str | float | datetime
"""Stripped text, empty for a blank. Only a workbook has numbers and dates."""
Answer = str | bool

MAX_BYTES = 20_000_000
MAX_UNPACKED = 40_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELLS = 2_000_000
MAX_TABLES = 50
MAX_PARTS = 1_000

SEPARATORS = "\t;|,"  # A comma comes last because it also stands inside numbers.
# With any other code page on the list, small Western files are taken for it.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": Said("an old .xls workbook, or one with a password"),
    rb"%PDF": Said("a PDF"),
    rb"\x89PNG|\xff\xd8\xff|GIF8": Said("a picture"),
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table)": Said("a web page or XML"),
    rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*[\[{])': "JSON",
}
INVISIBLE = "\ufeff\u200b\u200e\u200f\u202a\u202c\x1a"


class Ambiguous(Refused):
    """A question that only the file's owner can settle. `choices` describes each value of `argument`."""

    def __init__(self, question: str, argument: str, choices: dict[str, Answer]) -> None:
        super().__init__(question)
        self.args = self.question, self.argument, self.choices = question, argument, choices

    def __str__(self) -> str:
        ways = []
        for label, answer in self.choices.items():
            way = f"{self.argument}={answer!r}"
            ways.append(way if label == answer else f"{way} ({label})")
        return f"{self.question} Pass {' or '.join(ways[:12])}."


class TooLarge(Refused):
    def __init__(self, limit: str = f"{MAX_BYTES // 10**6} MB") -> None:
        super().__init__(Said("The file is beyond the limit of {it}. Save one row a day as CSV.", it=limit))


class Grid(NamedTuple):
    """The rows of a file. Blank rows are kept, so `rows[0]` is what a spreadsheet calls row 1."""

    rows: list[list[Cell]]
    separator: str | None = None  # None for a workbook
    filename: str = ""
    sheet: str = ""


def read_sheets(source: Source, *, prose: bool = False, max_cells: int = MAX_CELLS) -> list[Grid]:
    """Delimited text (also gzipped or zipped) or a workbook's sheets, fullest first, not yet `checked`.

    Cells of `prose`, such as names and comments, are never split at spaces and may have many lines.
    """
    data, filename = read_bytes(source)
    if data.startswith((b"PK\x03\x04", b"\x1f\x8b")):
        try:
            if "xl/workbook.xml" in (parts := _unpack(data)):
                return _workbook(parts, filename, min(max_cells, 40 * len(data)))
            [data] = parts.values()
        except TooLarge:
            raise
        except Exception as error:  # zipfile, zlib and openpyxl raise many kinds for a damaged file
            raise Refused("The file is damaged, or not .xlsx or one zipped table. Save it as CSV.") from error
    if len(data) > MAX_BYTES:
        raise TooLarge
    rows, separator = _split(decode(data), prose)
    return [Grid(rows, separator, filename)]


def decode(data: bytes) -> str:
    """The text of a file in Unicode or the Western code page."""
    for signature, kind in OTHER_FORMATS.items():
        if re.match(signature, data[:200]):
            raise Refused("The file is {kind}, not a table. Save the table as CSV or .xlsx.", kind=kind)
    import chardet  # the site fetches it only for someone who chooses a file

    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    text = data.decode(encoding or "utf-8", errors="replace").rstrip("\0")
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", text[:5000])) > 3:
        raise Refused("The file is not text. Save the table as CSV or .xlsx.")
    return re.sub(f"[{INVISIBLE}]", "", text).replace("\0", "\ufffd")


def read_bytes(source: Source) -> tuple[bytes, str]:
    if isinstance(source, str | PathLike):
        try:
            with Path(source).expanduser().open("rb") as file:
                return read_bytes(file)
        except (OSError, RuntimeError) as error:
            raise ValueError(f"Cannot open {source!s:.200}: {getattr(error, 'strerror', error)}.") from error
    if isinstance(source, bytes | bytearray | memoryview):
        source = io.BytesIO(source)
    if not hasattr(source, "read"):
        raise ValueError(f"Expected a path, bytes or an open file, not {type(source).__name__}.")
    content = source.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise TooLarge
    name = getattr(source, "name", "")
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return data, PurePath(name).name if isinstance(name, str) else ""


def _split(text: str, prose: bool = False) -> tuple[list[list[Cell]], str]:
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise TooLarge(Said("{n:,} rows", n=MAX_ROWS))
    if declared := re.match(r'(?i)"?sep=(?P<mark>[^\r\n"])"?[^\w\r\n]*(?=[\r\n])', text):
        separator, text = declared["mark"], text[declared.end() :]
    elif prose:
        separator = _separator(re.sub(r'"[^"]*"', "x", text)).replace(" ", "\t")
    else:
        separator = _separator(text)
    if separator == " " and re.search(r"\S {2,}\S", text[:20_000]):
        separator, text = "\t", re.sub(r" {2,}", "\t", re.sub(r"(?m)^ +", "", text))
    if text.count(separator) > MAX_CELLS:
        raise TooLarge(Said("{n:,} cells", n=MAX_CELLS))
    rows: list[list[Cell]] = []
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            least = max(1, len(rows[-1]) - 1) if prose and rows else 1
            if any("\n" in cell and _holds_rows(cell, separator, least) for cell in row):
                raise csv.Error
            rows.append([cell.strip() for cell in row])
    except csv.Error:
        raise Refused("Row {n} has a quotation mark never closed, or a huge cell.", n=len(rows) + 1) from None
    return rows, separator


def _holds_rows(cell: str, separator: str, least_separators: int) -> bool:
    """A cell may have several lines, but not several that look like rows of the table."""
    lines = [line for line in cell.split("\n") if line.count(separator) >= least_separators]
    return len([line for line in lines if re.search(r"\d", line)]) > 1


def _separator(text: str) -> str:
    """The separator that most lines have outside quotes, or a space if there is none."""
    lines = [line for line in re.sub(r'"[^"\r\n]*"', "x", text[:100_000]).splitlines() if line.strip()]
    counts = {mark: sum(1 for line in lines if mark in line.strip(" ")) for mark in SEPARATORS}
    most = max(counts.values())
    aligned = sum(1 for line in lines if re.search(r"[^\s,;|] {2,}[^\s,;|]", line))
    if most <= len(lines) / 4 or (aligned > most and most == counts[","]):
        return " "
    return next(mark for mark in SEPARATORS if counts[mark] >= 0.6 * most)


def count_filled(cells: list[Cell]) -> int:
    return len(cells) - cells.count("")


def checked(table: Grid) -> Grid:
    filled = [row for row in table.rows if any(cell != "" for cell in row)]
    if not filled:
        raise Refused("The file is empty.")
    # A spreadsheet that expects another separator puts each whole line in one cell. Titles may have more.
    below_titles = filled[min(len(filled) // 4, 5) :]
    if all(count_filled(row) == 1 for row in below_titles):
        rows, separator = _split("\n".join(" ".join(map(str, row)).strip() for row in table.rows))
        if separator != " " and any(map(any, rows)):
            table = table._replace(rows=rows, separator=separator)
    if (width := max(map(len, table.rows))) > MAX_COLUMNS or width * len(filled) > MAX_CELLS:
        raise TooLarge(Said("{columns} columns and {cells:,} cells", columns=MAX_COLUMNS, cells=MAX_CELLS))
    return table


def _unpack(data: bytes) -> dict[str, bytes]:
    """The files in an archive. None is inflated beyond the size that it claims, nor beyond the limit."""
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        files = (member for member in archive.infolist() if not member.is_dir())
        members = [member for member in files if not member.filename.startswith("__MACOSX")]
        if len(members) > MAX_PARTS or sum(member.file_size for member in members) > MAX_UNPACKED:
            raise TooLarge(Said("{n:,} parts and {mb} MB unpacked", n=MAX_PARTS, mb=MAX_UNPACKED // 10**6))
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise zipfile.BadZipFile  # The other methods inflate without bound.
        parts = {member.filename: archive.open(member).read(member.file_size) for member in members}
    else:
        content, _ = read_bytes(io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(data))))
        parts = {"": content}
    # Reading takes time for each line or XML element, and a real one needs over a byte even when packed.
    items = sum(map(_count_lines_or_elements, parts.values()))
    if max(items / 2, sum(map(len, parts.values())) / 200) > len(data):
        raise TooLarge(Said("repeated rows or styles for a file of its size"))
    return parts


def _count_lines_or_elements(content: bytes) -> int:
    return max(content.count(b"\r"), content.count(b"\n"), content.count(b"<") - content.count(b"</"))


def _workbook(parts: dict[str, bytes], filename: str, allowance: int) -> list[Grid]:
    """The visible sheets. Each cell, and each ten letters, uses up some of the allowance."""
    from openpyxl import load_workbook

    with zipfile.ZipFile(stored := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    if len(re.findall(rb"[<:]sheet\s", parts["xl/workbook.xml"])) > MAX_TABLES:  # Loading each takes time.
        raise TooLarge(Said("{n} sheets", n=MAX_TABLES))
    tables = []
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
        book = load_workbook(stored, read_only=True, data_only=True, keep_links=False)
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # Some writers misstate them.
            rows: list[list[Cell]] = []
            tables.append(Grid(rows, None, filename, sheet.title))
            for row in sheet.rows:
                cells = [_cell(cell) for cell in row]
                rows.append(cells)
                letters = sum(len(cell) for cell in cells if isinstance(cell, str))
                allowance -= (len(cells) or 4) + letters // 10
                if allowance < 0 or len(rows) > MAX_ROWS:
                    raise TooLarge(Said("rows and cells for a workbook of its size"))
    return sorted(tables, key=lambda table: -len([row for row in table.rows if any(row)])) or [Grid([])]


def _cell(cell: Any) -> Cell:
    """A workbook's cell. A percentage or a padded id reads as it is shown, "12%" or "007", as in CSV."""
    if type(value := cell.value) is int and re.fullmatch("000+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    if type(value) in (int, float):
        return f"{value * 100:.12g}%" if "%" in cell.number_format else float(value)
    if isinstance(value, datetime):
        return value.replace(tzinfo=None)
    return "" if value is None else str(value).strip()
