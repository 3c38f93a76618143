"""CPU time and memory of reading price files, of small files built to be slow, and of redrawing each chart.

python -m tests.benchmarks.reading
"""

import gzip
import random
import tempfile
import time
import tracemalloc
from contextlib import suppress
from pathlib import Path

from cryptogames.charts import prices, swings, whatif
from cryptogames.market import made_up
from cryptogames.market.files.reading import read_prices
from tests.market.files.layouts import continental, make_bars, table, workbook
from tests.market.files.test_grids import repacked, sheet

ORDINARY = 3_650
MINUTE_BARS = 10 * 365 * 24 * 60
WRITERS = {
    "ISO dates": lambda bars: table(
        "Date,Open,High,Low,Close", lambda b: f"{b.day},{b.candle()}", bars
    ).encode(),
    "day first, decimal commas": lambda bars: table(
        "Datum;Kurs", lambda b: f"{b.day:%d.%m.%Y};{continental(b.close)} €", bars
    ).encode(),
    "xlsx": lambda bars: workbook([["Date", "Open", "High", "Low", "Close"], *map(list, bars)]),
}


def styles(count):
    return repacked("xl/styles.xml", f"<styleSheet><cellXfs>{'<xf/>' * count}</cellXfs></styleSheet>")


def padded(rows):
    """Repeated rows, with enough noise to stay within the limit on repetition."""
    return gzip.compress(random.Random(1).randbytes(6_000).hex().encode() + b"\n" + rows)


SMALL_AND_SLOW = {
    "500,000 styles": lambda: styles(500_000),
    "9,000 styles": lambda: styles(9_000),
    "far columns": lambda: sheet("".join(f'<row><c r="SF{n}"><v>1</v></c></row>' for n in range(1, 500))),
    "a far row": lambda: sheet('<row r="199999"><c r="A199999"><v>1</v></c></row>'),
    "repeated rows": lambda: padded(b"13/01/24 4:00 PM,5\n" * 14_000),
    "wide rows": lambda: padded((b"2024-01-01" + b",5" * 40 + b"\n") * 14_000),
}


def milliseconds(work, *arguments, runs=3):
    """The best of a few runs."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        work(*arguments)
        times.append(time.process_time() - start)
    return 1000 * min(times)


def megabytes(work, *arguments):
    tracemalloc.start()
    work(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def refuse(path):
    with suppress(ValueError):
        read_prices(path)
        raise SystemExit("The minute bars were not refused.")


def read_or_refuse(data):
    with suppress(ValueError):
        read_prices(data)


def main():
    for name, make in SMALL_AND_SLOW.items():
        print(f"{name}, {len(make()) / 1000:.0f} KB: {milliseconds(read_or_refuse, make()):.0f} ms")
    bars = make_bars(10 * ORDINARY, start=make_bars()[0].day.replace(year=1920))
    for name, write in WRITERS.items():
        small, large = write(bars[:ORDINARY]), write(bars)
        once, tenfold = milliseconds(read_prices, small), milliseconds(read_prices, large)
        print(
            f"{name}: {ORDINARY:,} rows {once:.0f} ms; ten times as many {tenfold:.0f} ms "
            f"({tenfold / once:.1f} times), {megabytes(read_prices, large):.0f} MB"
        )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "minutes.csv")
        path.write_bytes(b"1400000000,1234.5\n" * MINUTE_BARS)
        print(f"Ten years of minute bars: refused in {milliseconds(refuse, path):.2f} ms")

    bitcoin = made_up.coin()
    for chart in (
        *(prices.price_chart, prices.phase_chart, prices.drawdown_chart),
        *(swings.returns_chart, swings.volatility_chart, swings.bell_chart, swings.drag_chart),
        *(whatif.buying_chart, whatif.plans_chart, whatif.fan_chart),
    ):
        print(f"{chart.__name__}: {milliseconds(lambda make: make(bitcoin).html(600), chart):.0f} ms")


if __name__ == "__main__":
    main()
