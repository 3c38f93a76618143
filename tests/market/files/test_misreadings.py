"""Layouts that could pass for something else: each is read rightly, or the reader asks."""

import csv
import io
import json
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from babel.dates import format_date

from cryptogames.market.files.grids import Ambiguous
from cryptogames.market.files.reading import read_prices
from tests.market.files.layouts import BARS, CLOSES, DATES, make_bars, table

YEAR = make_bars(365)
WEEKDAYS = [bar for bar in YEAR if bar.day.weekday() < 5]
OTHER = [bar._replace(close=round(bar.close / 20, 2)) for bar in make_bars(start=date(2023, 3, 22), seed=2)]


def read(text, **settings):
    return read_prices(text.encode() if isinstance(text, str) else text, **settings)


def gives(text, bars=BARS, **settings):
    prices = read(text, **settings)
    assert list(zip(prices.dates, prices.closes, strict=True)) == [(bar.day, bar.close) for bar in bars]
    return repr(prices)


def asks(text, argument, **settings):
    with pytest.raises(Ambiguous) as asked:
        read(text, **settings)
    assert asked.value.argument == argument
    return asked.value


def plain(bars=BARS, head="Date,Close", form="%Y-%m-%d"):
    return table(head, lambda b: f"{b.day:{form}},{b.close}", bars)


def test_the_shared_cases(shared):
    for name, want in json.loads((shared / "cases" / "expected.json").read_text(encoding="utf-8")).items():
        if "refusal" in want:
            with pytest.raises(ValueError) as refusal:
                read_prices(shared / "cases" / name)
            assert all(word in str(refusal.value) for word in want["refusal"]), name
        else:
            prices = read_prices(shared / "cases" / name)
            assert (list(map(str, prices.dates)), list(prices.closes)) == (want["dates"], want["closes"]), (
                name
            )


def test_the_shared_files_that_may_be_read_in_two_ways(shared):
    for name, argument, answer, first in (
        ("real-price-under-two-headings.csv", "column", "P", 101),
        ("three-decimals-after-a-comma.csv", "decimal", ",", 41.25),
    ):
        path = shared / "inputs" / "prices" / name
        assert answer in asks(path, argument).choices.values()
        assert read(path, **{argument: answer}).closes[0] == first


def test_real_histories_read_whole_however_they_are_cut(shared):
    for path in (shared / "prices").glob("*.csv"):
        rows = path.read_text(encoding="utf-8").splitlines()[1:]
        cuts = [rows, rows[::7], rows[::30], rows[::365]]
        for at in (i for i, row in enumerate(rows) if row[:10] in ("2022-05-12", "2018-01-16", "2022-11-08")):
            cuts += [rows[at - before : at + after] for before in (2, 5, 40) for after in (1, 2, 3, 40)]
        for cut in cuts:
            closes = read("\n".join(["date,close", *cut])).closes
            assert closes == tuple(float(close) for _, close in csv.reader(cut)), path.name


# Times of day


def stamped(bars, zone, clock=time(), form="{:%Y-%m-%d %H:%M:%S}+00:00".format):
    def row(bar):
        return f"{form(datetime.combine(bar.day, clock, ZoneInfo(zone)).astimezone(UTC))},{bar.close}"

    return table("Date,Close", row, bars)


STAMPS = ["{:%Y-%m-%dT%H:%M:%S}.000Z".format, "{:%d %b %Y %H:%M} UTC".format, lambda m: int(m.timestamp())]


@pytest.mark.parametrize("form", STAMPS, ids=["ISO", "written", "epoch"])
@pytest.mark.parametrize(
    "zone",
    ["Europe/Berlin", "Europe/London", "Europe/Athens", "Europe/Moscow", "Asia/Dubai", "Asia/Kolkata",
     "Asia/Kathmandu", "Asia/Shanghai", "Asia/Tokyo", "Australia/Sydney", "Australia/Adelaide",
     "Pacific/Auckland", "America/New_York", "Pacific/Honolulu"],
)  # fmt: skip
def test_local_midnights_written_in_utc_keep_their_day(zone, form):
    gives(stamped(WEEKDAYS, zone, form=form), WEEKDAYS)


@pytest.mark.parametrize("zone", ["Europe/Berlin", "Europe/London", "Europe/Athens", "Australia/Sydney"])
def test_summer_time_shows_the_midnights_of_a_market_that_never_shuts(zone):
    assert "midnights" in gives(stamped(YEAR, zone), YEAR)


@pytest.mark.parametrize(
    ("zone", "clock"),
    [("America/New_York", time(16)), ("America/New_York", time(17)), ("Europe/London", time(16, 30)),
     ("Europe/Berlin", time(22)), ("Asia/Kolkata", time(15, 30)), ("Asia/Tokyo", time(15))],
)  # fmt: skip
def test_closing_times_stay(zone, clock):
    for bars in (WEEKDAYS, WEEKDAYS[:10], WEEKDAYS[4::5]):
        gives(stamped(bars, zone, clock), bars)


def test_closing_times_stay_at_weekends_too():
    gives(stamped(YEAR, "America/New_York", time(16)), YEAR)
    gives(stamped(YEAR, "America/New_York", time(18)), YEAR)  # Berlin's midnight, but for a few weeks
    gives(stamped(YEAR, "UTC", time(23, 59, 59)), YEAR)
    sunday_to_thursday = [bar for bar in YEAR if bar.day.weekday() not in (4, 5)]
    asks(stamped(sunday_to_thursday, "Asia/Riyadh", time(15)), "midnights")  # or weekdays in Fiji
    gives(stamped(sunday_to_thursday, "Asia/Jerusalem", time(17, 30)), sunday_to_thursday)


def test_times_with_an_offset():
    def in_new_york(moment):
        return moment.astimezone(ZoneInfo("America/New_York")).isoformat()

    gives(stamped(WEEKDAYS, "Europe/Berlin", form=in_new_york), WEEKDAYS)
    gives(stamped(YEAR, "America/New_York", time(16), in_new_york), YEAR)


@pytest.mark.parametrize("zone", ["Asia/Shanghai", "Europe/Madrid"])
def test_a_time_that_may_be_either_is_asked_about(zone):
    text = stamped(BARS, zone)
    asks(text, "midnights")
    gives(text, midnights=True)
    assert read(text, midnights=False).dates[1:] == DATES[:-1]


def test_summer_time_casts_doubt_on_times_without_a_zone():
    asks(stamped(YEAR, "Europe/Madrid", form="{:%Y-%m-%d %H:%M}".format), "midnights")


# Years


@pytest.mark.parametrize("form", ["%d-%b-%y", "%m/%d/%y", "%d.%m.%y", "%y-%m-%d"])
@pytest.mark.parametrize(("start", "years"), [(1940, 1), (1915, 40), (1900, 123), (1995, 10)])
@pytest.mark.parametrize("step", [1, -1])
def test_two_digit_years_find_their_century(form, start, years, step):
    bars = [BARS[0]._replace(day=date(start, 1, 2) + timedelta(n)) for n in range(0, 365 * years, 7 * years)]
    gives(plain(bars[::step], form=form), bars)


@pytest.mark.parametrize("form", ["%y-%m-%d", "%y/%m/%d", "%y.%m.%d"])
def test_a_year_that_comes_first_is_no_day(form):
    for bars in (BARS[9:], WEEKDAYS[7:14], YEAR, YEAR[::7], make_bars(300, start=date(1929, 9, 2))):
        gives(plain(bars, form=form), bars)


@pytest.mark.parametrize("days", [("23-01-01", "23-02-01", "23-03-01"), ("01/01/21", "01/01/22", "01/01/23")])
def test_a_year_that_may_come_first_is_asked_about(days):
    text = "Date,Close\n" + "".join(f"{day},5\n" for day in days)
    assert "ymd" in asks(text, "dayfirst").choices.values()
    assert read(text, dayfirst="ymd").dates[0].year == 2000 + int(days[0][:2])


def test_no_price_lies_in_the_future():
    today = date.today()
    assert "in the future: row 32" in gives(plain() + f"{today + timedelta(9)},1200")
    with pytest.raises(ValueError, match="in the future"):
        read(plain(make_bars(start=today)))
    assert read(f"Month,Close\n2020-01,5\n{today:%Y-%m},6").dates[-1] == today
    assert read(f"Year,Close\n2020,5\n{today.year},6").dates[-1] == today


@pytest.mark.parametrize("head", ["Date;P\n", ""])
@pytest.mark.parametrize("mark", ".,")
def test_year_dot_month(head, mark):
    text = head + "1871.09;4.5\n1871.1;4.6\n1871.11;4.7\n".replace(".", mark)
    assert read(text).dates == (date(1871, 9, 30), date(1871, 10, 31), date(1871, 11, 30))


def test_fractions_of_a_year_are_not_taken_for_months():
    with pytest.raises(ValueError, match="date"):
        read("Date,P\n" + "".join(f"{2001 + n / 12:.2f},5\n" for n in range(24)))


# Splits and units


@pytest.mark.parametrize("factor", [4, 1.25, 0.1])
@pytest.mark.parametrize(
    "head", ["Close,Adj Close", "close,adjClose", "Schluss,Schluss bereinigt", "Close,Split-adjusted close"]
)
def test_the_adjusted_close_is_used_across_a_split(head, factor):
    text = table(f"Date,{head}", lambda b: f"{b.day},{b.close * factor ** (b.day.month < 3):.2f},{b.close}")
    assert "share split" in gives(text)
    assert read(text, column=2, leaps=True).closes[0] == pytest.approx(CLOSES[0] * factor, abs=0.01)


def test_a_split_is_seen_in_one_of_several_assets():
    head = "Price,Adj Close,Adj Close,Close,Close\nTicker,A,B,A,B"
    text = table(head, lambda b: f"{b.day},7,{b.close},7,{b.close * 2 ** (b.day.month < 3)}")
    gives(text, column="Close B")


@pytest.mark.parametrize(
    "head",
    [",,Consumer,Real\nDate,P,CPI,Price", "Date,P,CPI,Price\n,,,(inflation adjusted)",
     "Date,P,CPI,Real Price", "Date,Index,CPI,Close in 2020 dollars", "Fecha,Nominal,IPC,Precio real",
     "Date,Price,CPI,Real close", "Datum,Stand,VPI,Kurs inflationsbereinigt",
     "Date,P,CPI,CPI-adjusted price", "Date,Gold,CPI,Infl. Adj. Price", "Date,P,CPI,Price adj. for CPI",
     "Fecha,Oro,IPC,Precio en euros de 2020", "Date,P,CPI,Price_2020USD"],
)  # fmt: skip
def test_a_price_with_inflation_taken_out_is_asked_about(head):
    text = table(head, lambda b: f"{b.day},{b.close},51,{b.close * 2}")
    nominal, _, deflated = asks(text, "column").choices.values()
    assert "adjusted for inflation" not in gives(text, column=nominal)
    assert "adjusted for inflation" in repr(read(text, column=deflated))


@pytest.mark.parametrize(
    "head",
    ["Date,Price,Inflation-adjusted price", "Date,Close,Real close", ",,Inflation\nDate,Close,Adjusted"],
)
def test_the_price_that_was_paid_is_used_where_a_heading_names_it(head):
    gives(table(head, lambda b: f"{b.day},{b.close},{b.close if b.day.day < 9 else 900}"))


def test_a_lone_real_price_is_noted_and_real_estate_is_not():
    assert "adjusted for inflation" in gives(plain(head="Date,Real price"))
    for head in ("Date,Real estate close", "Data,Preço em real", "Price,Close\nTicker,REAL"):
        assert "inflation" not in gives(plain(head=head))


@pytest.mark.parametrize(
    ("head", "separator"), [("Date;Close", ";"), ("Día\tCierre", "\t"), ("Fecha,Precio", ",")]
)
def test_a_dollar_sign_does_not_settle_a_comma_where_it_may_be_pesos(head, separator):
    text = f'{head}\n2001-03-05{separator}"$41,250"\n2001-03-06{separator}"$41,875"'
    asks(text, "decimal")
    assert read(text, decimal=",").closes == (41.25, 41.875)
    assert read(text.replace(head, "Date,Close").replace(separator, ",")).closes == (41_250, 41_875)


def test_dividends_leave_the_close_in_use():
    gives(
        table(
            "Date,Close,Adj Close", lambda b: f"{b.day},{b.close},{b.close * 0.97 ** (b.day.month < 3):.2f}"
        )
    )


@pytest.mark.parametrize("factor", [0.001, 0.01, 0.1, 10, 100, 1000])
@pytest.mark.parametrize("changed", [range(9, 10), range(9, 14), range(9, 30), range(29, 30), range(1)])
def test_a_change_of_unit_is_refused_with_its_day(factor, changed):
    bars = [b._replace(close=round(b.close * factor, 6)) if i in changed else b for i, b in enumerate(BARS)]
    assert str(DATES[changed[0] or 1]) in asks(plain(bars), "leaps").question
    gives(plain(bars), bars, leaps=True)


def test_a_lost_decimal_mark_shows_even_on_a_wild_day():
    assert "2023-03-22" in asks(plain() + f"2023-03-22,{CLOSES[-1] * 13:.0f}", "leaps").question


@pytest.mark.parametrize("days", [7, 30, 365])
def test_a_change_of_unit_between_weeks_months_or_years(days):
    rows = (
        f"{date(1990, 1, 1) + timedelta(n * days)},{c / 100 ** (n > 9):.4f}" for n, c in enumerate(CLOSES)
    )
    asks("\n".join(rows), "leaps")


@pytest.mark.parametrize("falls", [[0.05], [0.03], [0.5, 0.01, 0.3], [0.2, 0.1, 0.1, 2.5]])
def test_a_collapse_is_no_change_of_unit(falls):
    bars = list(BARS)
    for at, fall in enumerate(falls, 12):
        bars[at:] = [bar._replace(close=round(bar.close * fall, 6)) for bar in bars[at:]]
    gives(plain(bars), bars)


@pytest.mark.parametrize(("separator", "mark"), [",.", ";.", ";,"])
def test_whole_prices_that_cross_a_thousand(separator, mark):
    closes = ["960", f"1{mark}018", "995"]
    text = "\n".join(f"{day}{separator}{close}" for day, close in zip(DATES, closes, strict=False))
    assert read(text).closes == (960, 1018, 995)


# Titles and totals


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d %b %Y", "%d/%m/%Y", "%a %d %b %Y"])
@pytest.mark.parametrize("head", ["Date,Close", ""])
@pytest.mark.parametrize(
    "label",
    ["Toy as of 28 March 2023,1200", "Downloaded on 2023-03-28,1200", "March 2023 Total,1200", "2023-03,1200",
     "Mar 2023,1200", "Stand vom 28.03.2023,1200", "\n2023-03-28,30\n", "2023/03/28 10:15,30"],
)  # fmt: skip
def test_a_dated_title_or_footer_is_no_price(label, head, form):
    gives(f"{label}\n{plain(head=head, form=form)}")
    gives(f"{plain(head=head, form=form)}{label}")


def test_a_bare_date_above_the_headings_is_a_title():
    gives("2023-02-19,1200\n" + table("Date,Open,Close", lambda b: f"{b.day},{b.open},{b.close}"))


def test_totals_among_the_rows_are_no_prices():
    gives(plain().replace("2023-03-01", "February 2023,11000\n2023-03-01") + "March 2023,25000")
    for label in ("Total", "Total:", "Monthly total", "Promedio"):
        gives(table("Date,Note,Close", lambda b: f"{b.day},,{b.close}") + f"2023-03-31,{label},1300")
    asks(plain() + f"2023-03-22,{sum(CLOSES):.2f}", "leaps")
    gives(plain(form="%Y%m%d") + "2023,1300")


# Several assets


@pytest.mark.parametrize(
    ("heading", "ratio"), [("Holding", 3), ("Security name", 3), ("Emisora", 1), ("Kampuni", 1.2)]
)
def test_trades_in_several_assets(heading, ratio):
    trades = [(bar, "Buy", "Alder") for bar in BARS[::2]] + [
        (bar._replace(close=round(bar.close / ratio, 2)), "Sell", "Birch") for bar in BARS[1::2]
    ]
    rows = [f"{bar.day},{'BS'[bar.day.day % 3 == 0]},{name},{bar.close}" for bar, _, name in sorted(trades)]
    text = "\n".join([f"Date,Side,{heading},Price", *rows])
    assert list(asks(text, "asset").choices)[:2] == ["Alder", "Birch"]
    for argument in ("asset", "name", "column"):
        gives(text, BARS[::2], **{argument: "alder"})
    asks(text, "asset", asset="Cedar")


@pytest.mark.parametrize("rows", [1, 2, 3])
@pytest.mark.parametrize("head", ["Date,Symbol,Close", "Date,Coin type,Close", ""])
def test_a_second_asset_with_few_rows_and_a_like_price_is_asked_about(head, rows):
    few = [bar._replace(close=round(bar.close / 1.1, 2)) for bar in BARS[5 : 5 + rows]]
    text = table(head, lambda b: f"{b.day},Alder,{b.close}") + table(
        "", lambda b: f"{b.day},Birch,{b.close}", few
    )
    assert list(asks(text, "asset").choices)[:2] == ["Alder", "Birch"]
    gives(text, asset="Alder")
    gives(text, few, asset="Birch")


@pytest.mark.parametrize(("rows", "title"), [(1, "\nBirch\nDate,Close"), (2, "Birch"), (3, "Birch")])
def test_a_second_table_with_few_rows_is_asked_about(rows, title):
    few = [bar._replace(close=round(bar.close / 1.1, 2)) for bar in BARS[5 : 5 + rows]]
    text = plain(head="Alder\nDate,Close") + plain(few, title)
    assert list(asks(text, "asset").choices)[:2] == ["Alder", "Birch"]
    gives(text, asset="Alder")
    gives(text, few, asset="Birch")


def test_one_trade_in_each_asset():
    asks("Date,Symbol,Price\n2023-01-02,A,5\n2023-01-03,B,6", "asset")


def test_text_beside_the_prices_need_not_name_assets():
    gives(table("Date,Day,Side,Close", lambda b: f"{b.day},{b.day:%a},{'BS'[b.close > b.open]},{b.close}"))


@pytest.mark.parametrize(
    ("first", "second"),
    [("Alder\nDate,Close", "\nBirch\nDate,Close"), ("Alder", "Birch"), ("Date,Close", "Date,Close"),
     ("Date,Close", "\n"), ("Date,Alder", "Date,Birch"), ("Alder,\nDate,Close", ",\nBirch,\nDate,Close")],
)  # fmt: skip
def test_tables_one_below_the_other(first, second):
    text = plain(head=first) + plain(OTHER, head=second)
    upper, lower, _ = asks(text, "asset").choices
    gives(text, asset=upper)
    gives(text, OTHER, asset=lower)


def test_titles_may_differ_by_a_number_alone():
    later = make_bars(start=date(2023, 3, 22))
    gives(plain(head="Fund 1\nDate,Close") + plain(later, "\nFund 2\nDate,Close"), later, asset="Fund 2")


def test_a_lower_table_has_its_own_title_and_columns():
    later = make_bars(start=date(2023, 3, 22))
    lower = table("\nEthereum prices\nDate,Open,Close", lambda b: f"{b.day},{b.open},{b.close}", later)
    gives(plain(head="Bitcoin prices\nDate,Close") + lower, later, name="ETH")


@pytest.mark.parametrize(
    "page_break", ["\n", "Date,Close", "\nToy, page 2\nDate,Close", "\nMarch 2023", "Market shut"]
)
def test_one_table_on_several_pages_is_joined(page_break):
    gives(plain(BARS[:9], "Toy\nDate,Close") + plain(BARS[9:], page_break))


def test_a_workbook_with_a_sheet_for_each_coin():
    book = openpyxl.Workbook()
    book.active.append([date(2023, 5, 1), 2, "coins exported"])
    for title, bars in (("Bitcoin", YEAR), ("ETH-USD", BARS), ("Litecoin", OTHER)):
        sheet = book.create_sheet(title)
        for row in [("Date", "Open", "Close"), *((b.day, b.open, b.close) for b in bars)]:
            sheet.append(row)
    book.save(file := io.BytesIO())
    assert list(asks(file.getvalue(), "asset").choices) == ["Bitcoin", "ETH-USD", "Litecoin"]
    gives(file.getvalue(), name="ETH")
    gives(file.getvalue(), OTHER, name="LTC")
    asks(file.getvalue(), "asset", name="XMR")
    assert read(file.getvalue(), asset="ETH", column="Open").closes[1:] == CLOSES[:-1]


def test_the_name_chooses_among_columns():
    gives(table("Date,BTC,ETH", lambda b: f"{b.day},5,{b.close}"), name="Ethereum")


# Ordinary files


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("Date,Open,Close", lambda b: f"{b.day},{b.open},{b.close:.2f},77"),
        ("Date;Close", lambda b: f"{b.day};{b.close};77"),
        ("Date,Open,Close", lambda b: f"{BARS.index(b) + 1},{b.day},{b.open},{b.close}"),
        ("Open,Close", lambda b: f"{b.day},{b.open},{b.close}"),
        ("Date,Open,Close", lambda b: f"{b.day:%b %d, %Y},{b.open},{b.close}"),
        ("Date,Open,Close", lambda b: f"{b.day:%d %B, %Y},{b.open},{b.close}"),
        ("Date,Open,Close", lambda b: f"{b.day:%A, %B %d, %Y},{b.open},{b.close}"),
        ("Date,Open,Close", lambda b: f"{b.day:%a, %d %b %Y},{b.open},{b.close}"),
        ("Date,Open,Close", lambda b: f"{b.day:%m/%d/%Y}, 4:00:00 PM,{b.open},{b.close}"),
        ("Date,Open,Close", lambda b: f"{b.day:%b %d, %Y}, 4:00 PM,{b.open},{b.close}"),
        ("Date,Year,Open,Close", lambda b: f"{b.day:%b %d,%Y},{b.open},{b.close}"),
        ("Close,Date", lambda b: f"{b.close},{b.day:%b %d, %Y}"),
        ("", lambda b: f"{b.day:%b %d, %Y},{b.close}"),
    ],
)
def test_rows_with_more_fields_than_headings(head, row):
    gives(table(head, row))


@pytest.mark.parametrize("number", ["{:,.2f}".format, lambda close: f"{close:.2f}".replace(".", ",")])
def test_a_number_that_a_comma_cut_in_two_is_still_refused(number):
    with pytest.raises(ValueError, match="put them in quotes"):
        read(table("Date,Close", lambda b: f"{b.day},{number(b.close + 1000)}"))


@pytest.mark.parametrize("step", [1, -1])
def test_of_trades_in_one_second_the_last_is_the_close(step):
    rows = [f"{b.epoch + 86_399},{price:.2f}" for b in BARS for price in (b.close + 2, b.close - 1, b.close)]
    gives("\n".join(["time,price", *rows[::step]]))


def test_fractions_of_a_second_order_trades():
    gives(
        table(
            "time,price", lambda b: f"{b.day:%m/%d/%Y} 16:00:00.2,{b.close}\n{b.day:%m/%d/%Y} 16:00:00.15,70"
        )
    )


def test_two_assets_with_the_same_times_are_not_trades():
    with pytest.raises(ValueError, match="different prices"):
        read(table("time,price", lambda b: f"{b.day} 16:00,{b.close}\n{b.day} 16:00,70"))


# Code pages other than the Western one


@pytest.mark.parametrize(
    ("page", "head"),
    [("cp1251", "Дата;Откр.;Закрытие"), ("cp1251", "Дата;Price;Закрытие"), ("cp1250", "Data;Cena;Zamknięcie"),
     ("cp1254", "Tarih;Ortalama Fiyat;Kapanış"), ("cp932", "日付;NAV;終値"), ("gb18030", "日期;开盘;收盘"),
     ("cp950", "日期;Price;收盤"), ("cp949", "날짜;Price;종가"), ("cp1253", "Ημερομηνία;Price;Κλείσιμο")],
)  # fmt: skip
def test_another_code_page_never_gives_the_wrong_column(page, head):
    data = table(head, lambda b: f"{b.day};{b.open};{b.close}").encode(page)
    try:
        gives(data)
    except Ambiguous:
        gives(data, column=3)


@pytest.mark.parametrize("length", ["medium", "long"])
@pytest.mark.parametrize(
    ("page", "language"),
    [("cp1251", "ru"), ("cp1251", "bg"), ("cp1250", "pl"), ("cp1250", "cs"), ("cp1250", "hu"),
     ("cp1253", "el"), ("cp1254", "tr"), ("cp932", "ja"), ("gb18030", "zh"),
     ("cp950", "zh"), ("cp949", "ko")],
)  # fmt: skip
def test_another_code_page_gives_the_same_dates(page, language, length):
    text = table("a;b", lambda b: f"{format_date(b.day, length, language)};{b.close:.2f}", YEAR[::13])
    gives(text.replace("\u202f", " ").encode(page), YEAR[::13])
