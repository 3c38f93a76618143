import re
from dataclasses import replace
from datetime import date

import pytest

from cryptogames.base import language
from cryptogames.charts import prices, style, swings
from cryptogames.charts.captions import subject
from cryptogames.market import made_up
from cryptogames.market.history import dated_closes
from cryptogames.ui.prices import ChartView, Slider
from tests.charts.test_price_charts import OF_PRICES, texts

ENGLISH = re.compile(r"\b(the|of|and|to|in|for|from|with|days?|made-up|Pretendcoin|scale|best|worst)\b", re.I)


@pytest.fixture(autouse=True)
def spanish():
    with language.speaking("es"):
        yield


@pytest.mark.parametrize("make", OF_PRICES)
def test_a_chart_has_no_english_left(make):
    chart = make(made_up.coin(800))
    drawn = [text.text for text in texts(chart.svg(310))]
    assert chart.badge == "Precios inventados, no históricos"
    assert not [it for it in (chart.title, chart.alt, chart.note, *drawn) if ENGLISH.search(it)]


def test_dates_and_durations():
    assert re.fullmatch(r"17 dic\.? 2017", style.day_name(date(2017, 12, 17)))
    assert [*map(style.duration, (1, 90, 365, 900))] == ["1 día", "3 meses", "1 año", "2.5 años"]


def test_a_users_own_name_is_not_translated():
    assert subject(made_up.coin()) == "Ficticoin (ficción)"
    assert subject(replace(dated_closes("BTC"), name="Shares", landmarks=False)) == "Shares"


def test_a_view_translates_its_slider_and_its_refusal():
    view = ChartView(swings.seesaw_chart, steps=Slider("Look ahead", 30, 31, text="{} days"))
    assert view.state["controls"][0]["options"] == ["30 días", "31 días"]
    refused = ChartView(prices.drawdown_chart, prices=dated_closes("BTC"))
    assert "hacen falta cierres diarios" in refused.state["problem"]
