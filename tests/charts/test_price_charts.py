import calendar
import io
import re
import subprocess
import sys
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from cryptogames.charts import prices, style, swings, whatif
from cryptogames.charts.chart import SIMULATED
from cryptogames.charts.shares import with_shares
from cryptogames.market import made_up, store
from cryptogames.market.history import history
from cryptogames.market.series import Prices
from tests.market.files.layouts import CLOSES, DATES

OF_PRICES = [
    prices.price_chart,
    prices.compare_chart,
    prices.phase_chart,
    prices.drawdown_chart,
    swings.returns_chart,
    swings.volatility_chart,
    swings.bell_chart,
    swings.drag_chart,
    whatif.buying_chart,
    whatif.plans_chart,
    whatif.fan_chart,
]
TOY = Prices(DATES, CLOSES, "Toy")
CRASH = Prices(DATES[:4], (100, 200, 40, 200), "Toy")


def texts(svg):
    drawing = ElementTree.fromstring(svg.replace("xlink:", ""))
    return list(drawing.iter("text"))


@pytest.mark.parametrize("make", OF_PRICES)
def test_a_made_up_chart_says_so_and_fits_a_phone(make):
    chart = make(made_up.coin())
    assert chart.badge == SIMULATED and "made-up" in chart.title.lower() and chart.alt.startswith(SIMULATED)
    svg = chart.svg(300)
    words = " ".join([chart.title, chart.alt, *(text.text for text in texts(svg))])
    assert not re.search(rf"Bitcoin|\b({'|'.join(calendar.month_abbr[1:])})\b", words)
    assert len(texts(svg)) > 5 and not re.search(r": #[0-9a-f]{6}", svg), "every colour follows the theme"
    for text in texts(svg):
        share = {"middle": 0.5, "end": 1}.get(re.search(r"anchor: (\w+)|$", text.get("style"))[1], 0)
        width = len(text.text) * 6.2
        assert -1 <= float(text.get("x")) - share * width <= 301 - width, text.text


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("make", OF_PRICES)
@pytest.mark.parametrize("closes", [(5,), (5, 5, 5), (1e-20, 1e20, 1, 2)])
def test_odd_series_are_drawn_or_refused_in_words(make, closes):
    try:
        html = make(Prices(DATES[: len(closes)], closes)).html(400)
    except ValueError as error:
        assert "Prices" in str(error) or "overlap" in str(error)
    else:
        assert "nan" not in html and SIMULATED not in html


@pytest.mark.parametrize(
    ("chart", "title"),
    [
        (prices.price_chart(CRASH), "Toy went from $100 to $200, with a fall of 80% on the way"),
        (prices.drawdown_chart(CRASH), "At worst Toy fell 80%, and took 2 days to regain its peak"),
        (prices.phase_chart(CRASH, 0.5), "Toy had 1 bear market in 3 days, counting falls of 50% or more"),
        (prices.recovery_chart(0.8), "A fall of 80% needs a rise of 400% to get back"),
        (prices.recovery_chart(0.05), "A fall of 5% needs a rise of 5.3% to get back"),
        (prices.recovery_chart(0.01), "A fall of 1% needs a rise of 1.01% to get back"),
        (swings.seesaw_chart(0.5, 2), "Up 50%, down 50%: after 2 moves, $100 is $75"),
        (
            swings.yearly_chart(),
            "On average from 2017 to 2025, Bitcoin’s swings were about 4 times as big as those of stocks",
        ),
        (whatif.buying_chart(CRASH, 1), "Holding Toy for 1 day lost money from 33% of starting days"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_the_title_states_the_finding(chart, title):
    assert chart.title == title and not chart.badge and title in chart.html(600)


@pytest.mark.parametrize("make", OF_PRICES)
def test_a_few_dated_closes_are_drawn_as_dots_or_refused(make):
    bitcoin = history("BTC", "2017-01-01", "2022-12-31")
    if make in OF_PRICES[:3]:
        chart = make(bitcoin)
        [dots] = chart.figure().subfigs[1].axes[0].lines[:1]
        assert dots.get_linestyle() == "None" and len(dots.get_xdata()) == len(bitcoin) < 20
        assert "at least" in chart.title or "takes daily closes" in chart.title
    else:
        with pytest.raises(ValueError, match="only a few dated closes"):
            make(bitcoin)


@pytest.mark.parametrize("width", [300, 680])
def test_each_volatility_line_is_named_clear_of_the_lines_and_the_other_names(width):
    series = [replace(made_up.coin(400, seed), name=f"Coin {seed}") for seed in range(5)]
    figure = swings.volatility_chart(*series).figure(width)
    figure.savefig(io.BytesIO(), format="png")
    [axes] = figure.subfigs[1].axes
    boxes = [text.get_window_extent() for text in axes.texts]
    highest = max(axes.transData.transform(line.get_xydata())[:, 1].max() for line in axes.lines[::2])
    assert len(boxes) == 5 and min(box.y0 for box in boxes) > highest
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_futures_are_marked_as_made_up_even_from_real_prices():
    assert whatif.fan_chart(TOY).badge == "Simulated futures, not a forecast"


@pytest.mark.filterwarnings("error")
def test_a_name_stays_text():
    name = r'<b>"$\x^$ 币'
    html = prices.compare_chart(replace(TOY, name=name, source="<i>")).html(600)
    assert "<b>" not in html and "<i>" not in html
    assert any(text.text.startswith(name) for text in texts(re.search(r"(?s)<svg.*</svg>", html)[0]))


def test_a_saved_figure_keeps_its_title_and_badge():
    figure = prices.price_chart(made_up.coin()).figure()
    figure.savefig(io.BytesIO(), format="png")
    heading = figure.subfigs[0].texts[0].get_text()
    assert "went from $100" in heading and SIMULATED in heading


def test_a_chart_displays_itself_without_pyplot():
    code = (
        "import sys; from cryptogames.charts.prices import recovery_chart; chart = recovery_chart();"
        "assert 'matplotlib' not in sys.modules; assert chart._repr_html_().count('<svg') == 2;"
        "assert 'matplotlib.pyplot' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_thinning_keeps_the_ends_and_the_extremes():
    y = np.sin(np.arange(10_001.0)) * np.arange(10_001)
    x, kept = style.thinned(np.arange(10_001.0), y)
    assert len(x) < 1500 and (x[0], x[-1], kept.min(), kept.max()) == (0, 10_000, y.min(), y.max())


def rising(first, days, name="Toy"):
    """From 100 to 123, with swings."""
    closes = [100, *(100 + 23 * day / days + 3 * (day % 2) for day in range(1, days)), 123]
    return Prices([first + timedelta(day) for day in range(days + 1)], closes, name)


def test_a_holder_gets_what_really_happened_and_a_yearly_rate_only_from_a_year_on():
    for days in (39, 364):
        title = swings.drag_chart(rising(date(2001, 1, 1), days)).title
        assert title.endswith("a holder got 23.0%") and "a year" not in title
    assert swings.drag_chart(rising(date(2001, 1, 1), 730)).title.endswith("a holder got 10.9% a year")


@pytest.mark.parametrize("show", [swings.volatility_chart, prices.compare_chart])
@pytest.mark.parametrize(("year", "compared"), [(2010, False), (2014, False), (2017, True)])
def test_a_file_keeps_its_own_chart_where_shares_cover_little_of_it(show, year, compared):
    own = rising(date(year, 1, 1), 800)
    assert own.name in with_shares(own, show).title
    store.save("SP500", rising(date(2016, 2, 1), 1500, "sp500"))
    chart = with_shares(own, show)
    assert ("S&P 500" in chart.title) == compared
    assert compared or (chart.title == show(own).title and "Shares are left out" in chart.note)


def test_a_kept_market_has_its_usual_name_and_a_users_own_keeps_its_letters():
    store.save("BTC", rising(date(2001, 1, 1), 39, "btc"))
    assert prices.price_chart(history("BTC")).title.startswith("Bitcoin went")
    assert prices.price_chart(replace(TOY, name="iToy")).title.startswith("iToy went")
    assert prices.price_chart(made_up.coin()).title.startswith("Made-up Pretendcoin went")
