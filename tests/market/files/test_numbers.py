import pytest

from cryptogames.market.files.numbers import readings
from cryptogames.market.typed import typed_dollars


@pytest.mark.parametrize(
    "text",
    ["1234.5", "1,234.5", "$1,234.50", "1.234,5 €", "1\u202f234,5", "CHF 1'234.50", "R$ 1.234,50",
     "1.2345E+3", "1234,5 zł", "US$1234.5", "１２３４．５", "+1234.5", '="1234.5"', " 1234.5 usd "],
)  # fmt: skip
def test_ways_to_write_a_number(text):
    assert set(readings(text).values()) == {1234.5}


@pytest.mark.parametrize(
    "text",
    ["", "nan", "inf", "1e999", "12%", "1.2K", "1,2,3", "1_000", "1₄12", "12³", "about 5", "1-2", "--1"],
)
def test_what_is_not_a_number(text):
    assert not readings(text)


@pytest.mark.parametrize("text", ["0.0₄12", "$0.0₄12", "0,0₄12 €", "0.0{4}12", "0.0(4)12", "0.0₀₄12"])
def test_a_subscript_counts_zeros(text):
    assert set(readings(text).values()) == {0.000012}


@pytest.mark.parametrize(
    ("text", "dollars"),
    [("20000", 20_000), ("$20,000", 20_000), ("20 000", 20_000), ("20.000,50", 20_000.5), ("1,5", 1.5),
     ("0.125", 0.125), ("1,23,456", 123_456), ("1.2340", 1.234), ("5 USD", 5)],
)  # fmt: skip
def test_typed_sums(text, dollars):
    assert typed_dollars(text) == dollars


@pytest.mark.parametrize(
    ("text", "cause"),
    [("20.000", "Type 20000 or 20[.]"), ("$20.000", "two ways"), ("1,234", "Type 1234 or 1.2340"),
     ("€5", "not in dollars"), ("lots", "not a number")],
)  # fmt: skip
def test_a_typed_sum_is_not_guessed_at(text, cause):
    with pytest.raises(ValueError, match=cause):
        typed_dollars(text)
