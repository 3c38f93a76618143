import gzip
import io
import struct
import zipfile

import openpyxl
import pytest

from cryptogames.market.files import grids
from cryptogames.market.files.grids import TooLarge, checked, read_sheets
from tests.market.files.layouts import FILES


def read_table(source):
    return checked(read_sheets(source)[0])


def repacked(part, content):
    with zipfile.ZipFile(io.BytesIO(FILES["xlsx"])) as book:
        parts = {name: book.read(name) for name in book.namelist()} | {part: content}
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return out.getvalue()


def sheet(rows, doctype=""):
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    xml = f'{doctype}<worksheet xmlns="{space}"><sheetData>{rows}</sheetData></worksheet>'
    return repacked("xl/worksheets/sheet1.xml", xml)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_encodings_and_separators(encoding, separator):
    text = f'Clôture{separator} €\r\n\r\n"a{separator}b"{separator}2\r\n'
    assert read_table(text.encode(encoding)).rows == [["Clôture", "€"], [], [f"a{separator}b", "2"]]


@pytest.mark.parametrize("heading", ["Clôture", "Máximo;Mínimo", "Preço;Cotação", "It’s £", "Åbning"])
@pytest.mark.parametrize("rows", [0, 30, 30_000])
def test_a_few_western_letters_are_enough(heading, rows):
    text = "2024-01-01;1234.5\n" * rows + f"{heading};x\n"
    for encoding in ("cp1252", "utf-8"):
        assert grids.decode(text.encode(encoding)) == text


def test_a_percentage_in_a_workbook_reads_as_it_is_shown():
    book = openpyxl.Workbook()
    book.active.append([0.07, 0.07])
    book.active["A1"].number_format = "0%"
    book.save(file := io.BytesIO())
    assert read_table(file.getvalue()).rows == [["7%", 0.07]]


def test_an_endless_file_is_read_no_further_than_the_limit():
    class Endless:
        def read(self, size):
            return b"1" * size

    with pytest.raises(TooLarge, match="20 MB"):
        read_table(Endless())


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b"1,2\n" * (grids.MAX_ROWS + 1), "200,000 rows"),
        (lambda: b"1," * 600, "500 columns"),
        (lambda: b"1," * 3_000_000, "cells"),
        (lambda: b"1," * 400 + b"\n1,2" * 9000, "cells"),
        (lambda: gzip.compress(b"0" * (grids.MAX_BYTES + 1), 1), "20 MB"),
        (lambda: repacked("xl/sharedStrings.xml", b" " * (grids.MAX_UNPACKED + 1)), "unpacked"),
        (lambda: sheet('<row r="999999999"><c r="A999999999"><v>1</v></c></row>'), "rows"),
        (lambda: repacked("xl/styles.xml", b"<xf/>" * 500_000), "repeated rows or styles"),
        (lambda: repacked("xl/workbook.xml", b'<sheet name="a"/>' * 51), "50 sheets"),
        (lambda: gzip.compress(b"1 Jan 2024,5\n" * 150_000), "repeated rows or styles"),
        (lambda: sheet("".join(f'<row r="{n}"><c r="XFD{n}"/></row>' for n in range(1, 200))), "cells"),
    ],
)
def test_limits(make, limit):
    with pytest.raises(TooLarge, match=limit):
        read_table(make())


def test_a_workbook_that_understates_its_size_is_refused():
    size = struct.pack("<I", 5_000_001)
    with pytest.raises(ValueError, match="damaged"):
        read_table(repacked("padding", b" " * 5_000_001).replace(size, struct.pack("<I", 10)))


def test_entities_in_a_workbook_are_not_expanded():
    doctype = '<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]>'
    with pytest.raises(ValueError, match="damaged"):
        read_table(sheet('<row r="1"><c r="A1" t="str"><v>&b;</v></c></row>', doctype))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"%PDF-1.7", "a PDF"),
        (b"\xd0\xcf\x11\xe0", ".xls"),
        (b"<!DOCTYPE html><p>Sign in", "web page"),
        (b'{"prices": []}', "JSON"),
        (bytes(range(256)), "not text"),
        (FILES["xlsx"][:900], "damaged"),
        ("no such file.csv", "Cannot open"),
        (None, "Expected a path"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_not_a_table_is_named(source, cause):
    with pytest.raises(ValueError, match=cause):
        read_table(source)
