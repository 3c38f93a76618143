import gzip
import io
import json
import zipfile
from datetime import date, datetime
from itertools import pairwise, zip_longest

import pytest
from babel.dates import format_date

from cryptogames.market.files.dates import LANGUAGES
from cryptogames.market.files.grids import Ambiguous
from cryptogames.market.files.reading import read_prices
from tests.market.files.layouts import BARS, CLOSES, DATES, FILES, YAHOO, make_bars, table, workbook


def read(text, **settings):
    return read_prices(text.encode(), **settings)


def test_every_real_export_reads_as_expected(shared):
    for name, want in json.loads((shared / "exports" / "expected.json").read_text(encoding="utf-8")).items():
        prices = read_prices(shared / "exports" / name)
        got = len(prices), str(prices.dates[0]), str(prices.dates[-1]), prices.closes[0], prices.closes[-1]
        assert got == tuple(
            want[key] for key in ("rows", "first_date", "last_date", "first_close", "last_close")
        ), name


@pytest.mark.parametrize("layout", FILES)
def test_every_layout_gives_the_same_series(layout):
    prices = read_prices(FILES[layout])
    assert (prices.dates, prices.closes) == (DATES, CLOSES)


@pytest.mark.parametrize("language", [*LANGUAGES.split(), "ja", "ko", "zh", "vi"])
@pytest.mark.parametrize("length", ["medium", "long", "full"])
def test_dates_as_each_language_writes_them(language, length):
    bars = make_bars(370)[::13]
    prices = read(table("a;b", lambda b: f"{format_date(b.day, length, language)};{b.close:.2f}", bars))
    assert prices.dates == tuple(bar.day for bar in bars)


@pytest.mark.parametrize(
    "form",
    ["%y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d/%m/%y", "%a %b %d 16:00:00 %Y", "%d%b%Y", "%d/%m/%Y 16.00.00",
     "%a, %d %b %Y 00:00:00 GMT", "%B %dth, %Y", "%Y.%m.%d 00:00", "%a %b %d %Y 00:00:00 GMT+0100 (CET)"],
)  # fmt: skip
def test_other_ways_to_write_a_date(form):
    assert read(table("Date;Close", lambda b: f"{b.day:{form}};{b.close}")).dates == DATES


def test_months_and_years_are_dated_on_their_last_day():
    assert read("Month,Close\n2024-01,5\n2024-02,6").dates == (date(2024, 1, 31), date(2024, 2, 29))
    assert read("Date,Close\nJan 2024,5\nFeb 2024,6").dates == (date(2024, 1, 31), date(2024, 2, 29))
    assert read("Year,Close\n2023,5\n2024,6").dates == (date(2023, 12, 31), date(2024, 12, 31))


def test_two_digit_years_are_told_from_days():
    assert read("Date,Close\n31/12/21,5\n31/12/22,6").dates == (date(2021, 12, 31), date(2022, 12, 31))
    assert read("Date,Close\n22-10-18,5\n22-10-19,6").dates == (date(2022, 10, 18), date(2022, 10, 19))


def test_paths_open_files_and_archives(tmp_path):
    path = tmp_path / "toy coin.CSV"
    path.write_text(YAHOO, encoding="utf-8")
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(path, "toy.csv")
    for source in (path, str(path), io.StringIO(YAHOO), gzip.compress(YAHOO.encode()), packed.getbuffer()):
        assert read_prices(source).closes == CLOSES
    assert (read_prices(path).name, read_prices(path, name="Toy").name) == ("toy coin", "Toy")


def test_it_shows_what_was_understood():
    prices = read("Title\nDay;Close\n13/01/2024;1,5 €\n14/01/2024;n/a\n15/01/2024;2,5 €\nTotal;4")
    assert prices.currency == "€"
    assert prices.describe() == [
        "Prices: 2 days, 2024-01-13 to 2024-01-15, from 1.5 to 2.5.",
        "Dates come from “Day” and prices from “Close”.",
        "Rows read: 2. Rows skipped: 2.",
        "Dates are day first: “13/01/2024” was read as 13 January 2024.",
        "The decimal mark is a comma.",
        "Skipped for no price: row 4.",
        "Skipped for no date: row 6.",
        "The prices are about 2 days apart.",
    ]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Date,Close\n2024-01-01,5\n2024-01-02,200\n2024-01-03,210", "Check 2024-01-02"),
        ("Date,Close\n2024-01-02,5\n2024-01-01,6\n2024-01-03,5", "not in date order"),
        ("Date,Close,Adj Close\n2024-01-01,5,4\n2024-01-02,6,5", "Not used: “Adj Close”"),
        ("Date,Close\n2024-01-01,1.234\n2024-01-02,1.250", "“1.234” was read as between 1 and 2"),
        (YAHOO + "2023-03-22,1,2,1,12", "too few cells: row 32"),
        (YAHOO + "2023-02-30,1,2,1,1200,1200,5", "no date: row 32"),
        (YAHOO + "2024-03-22,1,2,1,1200,1200,5", "no prices between 2023-03-21 and 2024-03-22"),
        (YAHOO.replace("\n", "\n2023-13-45,1,2,1,1200,1200,5\n", 1), "no date: row 2"),
    ],
)
def test_doubts_are_noted(text, note):
    assert note in repr(read(text))


@pytest.mark.parametrize(
    ("text", "argument", "answers"),
    [
        ("Date,Close\n01/02/2024,5\n01/03/2024,6", "dayfirst", {True: "2024-02-01", False: "2024-01-02"}),
        ("Date;Close\n2024-01-01;1.234\n2024-01-02;1.250", "decimal", {".": "from 1.234", ",": "from 1,234"}),
        ('Date,Close\n2024-01-01,"1,234"', "decimal", {".": "from 1,234", ",": "from 1.234"}),
        ("Date,BTC,ETH\n2024-01-01,40,2\n2024-01-02,41,3", "column", {"BTC": "from 40", "ETH": "from 2"}),
        ("2024-01-01,40,2\n2024-01-02,41,3", "column", {"column 2": "from 40", "column 3": "from 2"}),
        ("Date,Open,Volume\n2024-01-01,40,2", "column", {"Open": "from 40", "Volume": "from 2"}),
        (
            "Price,Close,Close\nTicker,A,B\nDate,,\n2024-01-01,40,2",
            "column",
            {"Close A": "from 40", "Close B": "from 2"},
        ),
        (
            "date,symbol,close\n2024-01-01,A,40\n2024-01-02,A,41\n2024-01-03,B,2\n2024-01-04,B,3",
            "asset",
            {"A": "from 40 to 41", "B": "from 2 to 3", "All, as one asset": "from 40 to 3"},
        ),
    ],
)
def test_what_is_ambiguous_is_asked_and_an_argument_settles_it(text, argument, answers):
    with pytest.raises(Ambiguous, match=f"Pass {argument}=") as asked:
        read(text)
    assert list(asked.value.choices.values()) == list(answers)
    for answer, understood in answers.items():
        assert understood in read(text, **{argument: answer}).describe()[0]


def test_four_coins_side_by_side_are_not_taken_for_candles():
    with pytest.raises(Ambiguous):
        read(
            table("Date,A,B,C,D", lambda b: f"{b.day},{b.close},{b.close * 9:.1f},{b.close / 9:.1f},{b.open}")
        )


def test_even_spacing_settles_the_order_of_first_days_of_months():
    rows = [f"{month:02}/01/{year},5" for year in (2022, 2023) for month in range(1, 13)]
    assert read("\n".join(["Date,Price", *rows])).dates[1] == date(2022, 2, 1)


def test_another_column_can_prove_the_decimal_mark():
    assert read("Date;Close;Volume\n2024-01-01;1.234;7,5").closes == (1234,)


def test_a_column_is_asked_for_by_name_or_number():
    assert read(YAHOO, column="high").closes == read(YAHOO, column=3).closes == tuple(b.high for b in BARS)


@pytest.mark.parametrize(
    ("text", "settings", "cause"),
    [
        ("", {}, "empty"),
        ("Date,Close", {}, "no dated prices"),
        ("Name,Price\nTea,4\nJam,5", {}, "No column of dates"),
        ("Close,Volume\n40000,1500000000\n41000,1600000000", {}, "No column of dates"),
        ("Date,Close\n2024-01-01,high\n2024-01-02,low", {}, "no prices"),
        (
            "Date,Close,Volume\n2024-01-01,high,1\n2024-01-02,low,2",
            {},
            "Row 2 has a price .*: “high” in “Close”",
        ),
        ("Date,Close\n2024-01-01,-1\n2024-01-02,-2\n2024-01-03,3", {}, "Row 2 has a price .*: “-1”"),
        ("Date,Close\n2024-01-01,7200,17\n2024-01-02,7100,5", {}, "Row 2 has 3 cells"),
        ("Date,Close\n2024-01-01,5\n2024-01-01,6", {}, "Rows 2 and 3 give different prices"),
        ("Date,Close\n2024-01-01,$5\n2024-01-02,€6", {}, "mix currencies"),
        ("Date,Close\n13/01/2024,5\n01/14/2024,6", {}, "mix two orders"),
        ("Time,Close\n1.641E+12,5\n1.64108E+12,6\n1.64117E+12,6", {}, "rounded the times"),
        (YAHOO.replace("2023-03-01,", '2023-03-01,"'), {}, "Row 11 has a quotation mark"),
        ("Date,Close\n13/01/2024,5", {"dayfirst": False}, "not a date with the month first"),
        (YAHOO, {"decimal": ","}, "not a number above zero"),
        (YAHOO, {"decimal": ";"}, "decimal mark"),
        (YAHOO, {"dayfirst": "no"}, "True or False"),
        (YAHOO, {"column": "Shut"}, "no column “Shut”.*“Close”"),
        (YAHOO, {"column": 1}, "holds the dates"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(text, settings, cause):
    with pytest.raises(ValueError, match=cause):
        read(text, **settings)


def test_days_and_months_that_a_spreadsheet_swapped_are_refused():
    days = [datetime(2024, 11, 3), datetime(2024, 12, 3), "03/13/2024", "03/14/2024"]
    with pytest.raises(ValueError, match="swapped days and months"):
        read_prices(workbook([["Date", "Close"], *([day, 5] for day in days)]))


def test_days_and_months_that_a_spreadsheet_swapped_are_refused_in_csv_too():
    with pytest.raises(ValueError, match="swapped days and months"):
        read("Date,Close\n2024-11-03,5\n2024-12-03,5\n03/13/2024,5\n03/14/2024,5")


def test_decimal_marks_that_a_spreadsheet_dropped_are_refused():
    closes = ["457.334", "4.573.345", "458.102", "45.810.277"]
    rows = [f"{day:%d.%m.%Y};{close}" for day, close in zip(DATES, closes * 3, strict=False)]
    with pytest.raises(ValueError, match="a lost decimal mark"):
        read("\n".join(["Datum;Schluss", *rows]))


@pytest.mark.parametrize("rows", [(30, 30), (30, 12), (12, 30)])
def test_each_of_two_tables_side_by_side_has_its_own_dates(rows):
    left, right = make_bars(rows[0]), make_bars(rows[1], start=date(2021, 5, 1), seed=2)
    cells = [[f"{bar.day},{bar.close}" for bar in bars] for bars in (left, right)]
    text = "\n".join(["Date,Close,,Date,Close", *map(",,".join, zip_longest(*cells, fillvalue=","))])
    for column, bars in ((2, left), (5, right)):
        prices = read(text, column=column)
        assert list(zip(prices.dates, prices.closes, strict=True)) == [(b.day, b.close) for b in bars]


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("Date,Close", lambda b: f"{b.day:%y/%m/%d},{b.close}"),
        ("Year,Month,Day,Close", lambda b: f"{b.day.year},{b.day.month},{b.day.day},{b.close}"),
        ("Day,Month,Year,Close", lambda b: f"{b.day:%d,%b,%Y},{b.close}"),
        ("Date,Volume,Export date,Close", lambda b: f"{b.day},5,2024-01-01,{b.close}"),
        ("Date,Last Price,Close Price", lambda b: f"{b.day},{b.open},{b.close}"),
        ("Date,Close", lambda b: f"{b.day} 08-PM,{b.close}\n{b.day} 11-AM,{b.open}"),
        ("날짜,종가", lambda b: f"{b.day} 오후 1:00:00,{b.close}\n{b.day} 오전 11:00:00,{b.open}"),
        (
            "Date\tOpen\tClose Close price adjusted for splits.\t"
            "Adj Close Adjusted close price adjusted for splits and dividend distributions.",
            lambda b: f"{b.day:%b %d, %Y}\t{b.open}\t{b.close}\t{b.low}",
        ),
    ],
)
def test_rarer_layouts(head, row):
    prices = read(table(head, row))
    assert (prices.dates, prices.closes) == (DATES, CLOSES)


def test_candles_with_no_headings_may_put_the_close_first():
    rows = [
        f"{day},{close},{max(opening, close) + 1:.2f},{min(opening, close) - 1:.2f},{opening}"
        for day, (opening, close) in zip(DATES[1:], pairwise(CLOSES), strict=True)
    ]
    assert read("\n".join(rows)).closes == CLOSES[1:]


def test_an_asset_among_several_is_asked_for_by_its_ticker():
    text = (
        "Price,Close,Close,Open,Open\nTicker,BTC-USD,ETH-USD,BTC-USD,ETH-USD\nDate,,,,\n2024-01-01,40,2,41,3"
    )
    assert read(text, column="ETH").closes == (2,)
