"""Whatever the file, the reader gives sound prices or a clear error.

Set FUZZ_EXAMPLES for a longer run.
"""

import csv
import io
import os

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cryptogames.market.files.grids import Ambiguous
from cryptogames.market.files.reading import read_prices
from tests.market.files.layouts import FILES, continental, make_bars

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "80")),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
ODD_CELLS = [
    *("", "Date", "Close", "symbol", "Time", '"', ",", ";", "\n", "\0", "0", "-1", ".", "1e308", "1e-320"),
    *("1.234", "1,234", "$5", "€5", "²", "٣", "nan", "2024", "45000", "1640995200", "9" * 5000),
    *("2024-01-02", "01/02/2024", "13/13/13", "0000-00-00", "9999-12-31", "2024-02", "Jan 2024"),
    *("1 lis 2024", "25:61", "12:00", "1 2 3", "1800-01-01T00:00:00+23:59"),
]
cells = st.sampled_from(ODD_CELLS) | st.text(max_size=8)
answers = st.fixed_dictionaries(
    {},
    optional={
        "column": st.sampled_from(["Close", "²", 0, 2, 10**30]),
        "asset": st.sampled_from(["TOY", "", "."]),
        "dayfirst": st.sampled_from([True, False, "ymd"]),
        "midnights": st.booleans(),
        "decimal": st.sampled_from(".,"),
    },
)


def check(data, answers):
    try:
        prices = read_prices(data, **answers)
    except ValueError as error:
        # A message of our own is a sentence; one that escaped from a library is not.
        assert str(error)[0] in "ABCDEFGHIJKLMNOPQRSTUVWXYZ“" and str(error).endswith("."), str(error)
        assert len(str(error)) < 3000
    else:
        assert len(prices) <= prices.reading.rows
        assert all(1e-30 < close < 1e30 for close in prices.closes)


@fuzz
@given(st.binary(max_size=200), answers)
def test_any_bytes(data, answers):
    check(data, answers)


@fuzz
@given(st.lists(st.lists(cells, max_size=6), max_size=6), st.sampled_from(",;\t "), answers)
def test_any_table(rows, separator, answers):
    check("\n".join(map(separator.join, rows)).encode(), answers)


@fuzz
@given(
    st.sampled_from(list(FILES)),
    st.lists(
        st.tuples(st.integers(0, 6000), st.integers(0, 30) | st.just(9999), cells), min_size=1, max_size=4
    ),
    answers,
)
def test_a_damaged_export(layout, cuts, answers):
    data = FILES[layout]
    for at, length, text in cuts:
        at %= len(data) + 1
        data = data[:at] + text.encode() + data[at + length :]
    check(data, answers)


@fuzz
@given(
    bars=st.builds(
        make_bars,
        st.integers(1, 20),
        st.dates().map(lambda d: d.replace(1986 + d.year % 40, day=d.day % 28 + 1)),
    ),
    date_form=st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%b %d, %Y"]),
    number_form=st.sampled_from([str, continental, "{:,.2f}".format, "${:,.2f}".format]),
    separator=st.sampled_from(",;\t|"),
    heading=st.booleans(),
    step=st.sampled_from([1, -1]),
)
def test_a_sound_file_is_read_rightly_or_asked_about(bars, date_form, number_form, separator, heading, step):
    rows = [[f"{bar.day:{date_form}}", number_form(bar.close)] for bar in bars[::step]]
    csv.writer(file := io.StringIO(), delimiter=separator).writerows([["Date", "Close"]] * heading + rows)
    try:
        prices = read_prices(file.getvalue().encode())
    except Ambiguous:
        prices = read_prices(file.getvalue().encode(), dayfirst=date_form.startswith("%d"))
    assert list(zip(prices.dates, prices.closes, strict=True)) == [(bar.day, bar.close) for bar in bars]
