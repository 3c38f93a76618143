"""One made-up price series, written as each kind of site exports its own."""

import calendar
import io
import random
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

import openpyxl


class Bar(NamedTuple):
    day: date
    open: float
    high: float
    low: float
    close: float

    @property
    def epoch(self):
        return calendar.timegm(self.day.timetuple())

    def candle(self, separator=",", text=str):
        return separator.join(map(text, self[1:]))


def make_bars(count=30, start=date(2023, 2, 20), seed=1):
    rng, bars, close = random.Random(seed), [], 1234.5
    for n in range(count):
        opening, close = close, round(min(max(close * (0.95 + rng.random() / 10), 900), 9000), 2)
        high, low = round(max(opening, close) + 7.25, 2), round(min(opening, close) - 6.5, 2)
        bars.append(Bar(start + timedelta(n), opening, high, low, close))
    return bars


BARS = make_bars()
DATES = tuple(bar.day for bar in BARS)
CLOSES = tuple(bar.close for bar in BARS)


def table(head, row, bars=BARS, newest_first=False):
    return "\n".join([*([head] if head else []), *map(row, bars[::-1] if newest_first else bars)]) + "\n"


def continental(number):
    return f"{number:,.2f}".translate(str.maketrans(",.", ".,"))


def hours(bar):
    """Three bars in a day, of which the last has the day's close."""
    return [(0, bar.open), (11, bar.high), (23, bar.close)]


def workbook(rows, notes_first=False):
    book = openpyxl.Workbook()
    if notes_first:
        book.active.append(["About this export"])
    sheet = book.create_sheet("Daily") if notes_first else book.active
    for row in rows:
        sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


YAHOO = table(
    "Date,Open,High,Low,Close,Adj Close,Volume", lambda b: f"{b.day},{b.candle()},{b.close},1500000000"
)

LAYOUTS = {
    "yahoo": YAHOO,
    "yfinance": table(
        "Price,Close,High,Low,Open,Volume\nTicker" + ",TOY-USD" * 5 + "\nDate,,,,,",
        lambda b: f"{b.day},{b.close},{b.high},{b.low},{b.open},42",
    ),
    "coingecko": table(
        "snapped_at,price,market_cap,total_volume", lambda b: f"{b.day} 00:00:00 UTC,{b.close},9e9,5"
    ),
    "coinmarketcap_old": table(
        "Date,Open,High,Low,Close,Volume,Market Cap",
        lambda b: f'"{b.day:%b %d, %Y}",{b.candle()},"15,000","3,000,000"',
        newest_first=True,
    ),
    "coinmarketcap_new": table(
        "\ufefftimeOpen;timeClose;name;open;high;low;close;volume",
        lambda b: f'"{b.day}T00:00:00.000Z";"{b.day}T23:59:59.999Z";"77";{b.candle(";")};1.5',
        newest_first=True,
    ),
    "investing": table(
        '\ufeff"Date","Price","Open","High","Low","Vol.","Change %"',
        lambda b: f'"{b.day:%m/%d/%Y}","{b.close:,}","{b.open:,}","{b.high:,}","{b.low:,}","2.5K","-0.1%"',
        newest_first=True,
    ),
    "investing_portuguese": table(
        '"Data","Último","Abertura","Vol.","Var%"',
        lambda b: f'"{b.day:%d.%m.%Y}","{continental(b.close)}","{continental(b.open)}","2,5K","0,1%"',
        newest_first=True,
    ),
    "cryptodatadownload": table(
        "https://prices.example\nunix,date,symbol,open,high,low,close,Volume TOY",
        lambda b: f"{b.epoch},{b.day} 00:00:00,TOY/USD,{b.candle()},3.5",
        newest_first=True,
    ),
    "binance_hourly": table(
        "Opentime,Open,High,Low,Close,Volume,Closetime",
        lambda b: "\n".join(
            f"{(b.epoch + 3600 * h) * 1000},1,9999,1,{price},5,{(b.epoch + 3600 * h) * 1000 + 3599999}"
            for h, price in hours(b)
        ),
    ),
    "binance_daily": table(
        "open_time,open,high,low,close,volume", lambda b: f"{b.epoch}000,{b.candle()},7.5"
    ),
    "binance_bare": table(
        "", lambda b: f"{b.epoch * 10 ** (3 if b.day.month < 3 else 6)},{b.candle()},7.5,0"
    ),
    "kraken": table("", lambda b: f"{b.epoch},{b.candle()},0.5,3"),
    "coinbase_bare": table(
        "", lambda b: f"{b.epoch},{b.low},{b.high},{b.open},{b.close},9", newest_first=True
    ),
    "fred": table("DATE,CBTOYUSD\n2023-02-19,.", lambda b: f"{b.day},{b.close}"),
    "nasdaq": table(
        "Date,Close/Last,Volume,Open",
        lambda b: f"{b.day:%m/%d/%Y},${b.close},800,${b.open}",
        newest_first=True,
    ),
    "stooq": table("Date,Open,High,Low,Close", lambda b: f"{b.day},{b.candle()}").replace("\n", "\r\n"),
    "stooq_hourly": table(
        "<TICKER>,<PER>,<DATE>,<TIME>,<CLOSE>,<VOL>",
        lambda b: "\n".join(f"TOY,60,{b.day:%Y%m%d},{h:02}0000,{price},0" for h, price in hours(b)[::-1]),
    ),
    "googlesheets": table(
        "Date,Close", lambda b: f"{b.day.month}/{b.day.day}/{b.day.year} 16:00:00,{b.close}"
    ),
    "coinmetrics": table(
        "time,DiffLast,HashRate,PriceBTC,PriceUSD,ReferenceRateUSD\n2023-02-19,5,6,,,",
        lambda b: f"{b.day},5,6,0.01,{b.close},{b.open}",
    ),
    "blockchaincom": table("\ufeffTimestamp,market-price", lambda b: f"{b.day} 00:00:00,{b.close}"),
    "pandas": table(",Date,TOY", lambda b: f"{BARS.index(b)},{b.day} 00:00:00+09:00,{b.close}"),
    "utc_days_in_new_york": table("Date,Close", lambda b: f"{b.day - timedelta(1)}T19:00:00-05:00,{b.close}"),
    "with_a_total": table("Siku,A,B,C,D", lambda b: f"{b.day},{b.candle()}") + "Total,1,2,3,4",
    "german_excel": table(
        "Kursverlauf;;\n;;\nDatum;Eröffnung;Schlusskurs",
        lambda b: f"{b.day:%d.%m.%y};{continental(b.open)} €;{continental(b.close)} €",
    ).encode("cp1252"),
    "russian": table(
        "Дата;Цена;Открытие;Объём торгов",
        lambda b: f"{b.day:%d.%m.%Y};{continental(b.close)};{continental(b.open)};5",
    ),
    "japanese": table(
        "日付,始値,高値,安値,終値", lambda b: f"{b.day.year}年{b.day.month}月{b.day.day}日,{b.candle()}"
    ).encode("cp932"),
    "unknown_language": table(
        "Siku,Kufunga,Kufungua,Juu,Chini",
        lambda b: f"{b.day},{b.close},{b.open},{b.high},{b.low}",
        newest_first=True,
    ),
    "unicode_text": table("Date\tClose", lambda b: f"{b.day:%d-%b-%y}\t{b.close:,}").encode("utf-16"),
    "twelve_hour_clock": table(
        "Time,Price",
        lambda b: "\n".join(
            f"{datetime.fromtimestamp(b.epoch + 3600 * h, UTC):%m/%d/%Y %I:%M} {'AP'[h > 11]}M,{price}"
            for h, price in hours(b)[::-1]
        ),
    ),
    "day_counts": table("Date,Close", lambda b: f"{(b.day - date(1899, 12, 30)).days},{b.close}"),
    "all_in_one_column": table('"Date,Open,Close"', lambda b: f'"{b.day},{b.open},{b.close}"'),
    "aligned_with_spaces": table("Date           Adj Close", lambda b: f"{b.day:%b %d, %Y}   {b.close:9}"),
    "markdown": table("| Date | Close |\n|---|---|", lambda b: f"| {b.day} | {b.close} |"),
    "xlsx": workbook(
        [["Toy coin"], [], ["Date", "Open", "Close"], *([b.day, b.open, b.close] for b in BARS)]
    ),
    "xlsx_second_sheet": workbook(
        [["Date", "TOY"], *([str(b.day), b.close] for b in BARS)], notes_first=True
    ),
    "xlsx_one_column": workbook([line] for line in YAHOO.splitlines()),
}
FILES = {name: text.encode() if isinstance(text, str) else text for name, text in LAYOUTS.items()}
