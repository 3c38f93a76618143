import ipywidgets
import pytest

from cryptogames import lessons
from cryptogames.base import language
from cryptogames.charts.prices import price_chart, recovery_chart
from cryptogames.market import store
from cryptogames.ui.decks import DeckUpload
from cryptogames.ui.prices import ChartView, Choice, DownloadButton, PricePicker, PriceUpload, Slider
from tests.course.browsing import Browser
from tests.market.files.layouts import CLOSES, FILES
from tests.market.stand_in import HISTORY, stand_in  # noqa: F401


def say(widget, buffers=(), **message):
    widget._handle_custom_msg(message, list(buffers))


def test_a_chart_waits_for_its_width_and_then_follows_its_slider():
    view = ChartView(recovery_chart, fall=Slider("Fall", 0.1, 0.9, value=0.5, step=0.1, text="{:.0%}"))
    assert "rise of 100%" in view.chart.title and not view.state["html"]
    say(view, width=333, chosen={"fall": 7, "other": 1})
    assert "rise of 400%" in view.state["html"] and 'viewBox="0 0 333' in view.state["html"]
    say(view, width="wide")
    say(view, width=333, chosen={"fall": 99})
    [slider] = view.state["controls"]
    assert slider["options"][slider["index"]] == "80%"


def test_any_widget_with_a_value_drives_a_chart_and_errors_become_messages():
    fall = ipywidgets.Text("0.5")
    view = ChartView(lambda fall: recovery_chart(1 / float(fall)), fall=fall)
    assert "A fall is a fraction" in view.state["problem"]
    fall.value = "0"
    assert "This chart failed" in view.state["problem"]
    fall.value = "2"
    assert not view.state["problem"] and "fall of 50%" in view.state["title"]


def test_controls_refuse_what_they_cannot_show():
    for make in (lambda: Choice("A", []), lambda: Choice("A", [1], 2), lambda: Slider("A", 0, 10**9)):
        with pytest.raises(ValueError):
            make()


def test_an_upload_arrives_in_pieces_and_joins_the_picker():
    upload, file = PriceUpload(), FILES["xlsx"]
    picker = PricePicker("ETH", upload)
    say(upload, [file[:99]], type="Piece", at=0)
    say(upload, [file[99:]], type="Piece", at=99)
    say(upload, type="Sent", name="toy.xlsx", size=len(file))
    assert picker.value.closes == CLOSES and picker.state["labels"][-1] == "toy (your file)"
    say(upload, type="Settle", argument="column", value="Open")
    assert picker.value.closes[1:] == CLOSES[:-1]
    for size, cause in ((10**9, "20 MB"), (5, "did not arrive whole")):
        say(upload, type="Sent", name="next.csv", size=size)
        assert cause in upload.state["problem"] and upload.value.name == "toy"


def test_an_upload_is_explained_in_the_readers_language_and_leaves_the_files_words_alone():
    with language.speaking("es"):
        upload, deck = PriceUpload(), DeckUpload()
        upload.load(b"Date,Coin,Close\n01/02/2024,Volatility,5\n03/02/2024,Volatility,\n04/02/2024,B,7")
        assert [label for label, _ in upload.state["question"]["choices"]][::2] == [
            "Volatility",
            "Todo, como un solo activo",
        ]
        say(upload, type="Settle", argument="asset", value="Volatility")
        assert upload.state["question"]["choices"][0] == ("1 de febrero de 2024", True)
        say(upload, type="Settle", argument="dayfirst", value=True)
        assert upload.state["notes"][-1] == "Se omitió por tener el precio en blanco: fila 3."
        assert upload.value.reading.notes[-1] == "Skipped for no price: row 3."
        upload.load(b"%PDF", "a.pdf")
        assert upload.state["problem"].startswith("a.pdf: El archivo es un PDF")
        deck.load(b"headline,btc\nUp,{lots}\n,5")
        assert deck.state["mistakes"] == [
            "Fila 2, btc: “{lots}” no es un número.",
            "Fila 3, headline: cada carta necesita uno.",
        ]


def test_a_wrong_answer_can_be_taken_back():
    upload = PriceUpload()
    upload.load(FILES["yahoo"])
    say(upload, type="Settle", argument="decimal", value=",")
    assert upload.state["problem"] and upload.state["settings"]
    say(upload, type="Settle", argument="decimal", value=None)
    assert not upload.state["problem"]


@pytest.mark.parametrize("lan", ["", "1"])
def test_an_upload_can_be_kept_unless_the_app_is_open_to_the_network(monkeypatch, lan):
    monkeypatch.setenv("CRYPTOGAMES_LAN", lan)
    upload = PriceUpload()
    upload.load(FILES["yahoo"], "toy.csv")
    say(upload, type="Keep", name="SP500")
    assert bool(upload.state["ticker"]) == bool(store.entries("SP500")) == (not lan)


def test_an_upload_asks_which_asset_and_then_which_column():
    upload = PriceUpload()
    upload.load(b"Date,Coin,Bid,Ask\n2024-01-01,A,5,6\n2024-01-02,B,70,80")
    for argument, value in (("asset", "B"), ("column", "Ask")):
        assert upload.state["question"]["argument"] == argument
        say(upload, type="Settle", argument=argument, value=value)
    assert (upload.value.name, upload.value.closes) == ("B", (80,))
    assert [label for label, _ in upload.state["settings"][0]["choices"]][:3] == ["Automatic", "A", "B"]


@pytest.mark.parametrize("agreed", [False, True])
def test_an_upload_replaces_kept_prices_only_once_that_is_confirmed(agreed):
    upload = PriceUpload()
    for file in (FILES["yahoo"], b"Date,Close\n2024-01-01,5"):
        upload.load(file)
        say(upload, type="Keep", name="BTC")
    assert "30 of its 30 prices" in upload.state["headline"] and store.entries()[0].prices.closes == CLOSES
    say(upload, type="Settle", argument="replace", value=agreed)
    assert store.entries()[0].prices.closes == ((5,) if agreed else CLOSES)
    assert not upload.state["question"]


def test_the_picker_keeps_its_prices_when_a_span_is_empty():
    picker = PricePicker()
    assert picker.value.simulated and not picker.state["dated"]
    say(picker, years=100)
    say(picker, key="BTC")
    say(picker, years=1)
    say(picker, end="2026-01-01")
    assert picker.value.span == "2025-10-06 to 2025-12-31"
    say(picker, start="2026-02-01")
    assert "no prices" in picker.state["problem"] and picker.value.span == "2025-10-06 to 2025-12-31"


def test_the_download_runs_in_the_background_and_then_charts_turn_real(stand_in):  # noqa: F811
    button, view = DownloadButton(), ChartView(price_chart, prices=PricePicker())
    stand_in.faults = {1: (404, {}, b"")}
    button.start().join()
    assert "404" in button.state["problem"] and view.chart.badge
    assert "for BCH, ETH, LTC, XMR are here" in button.state["status"]
    stand_in.open.clear()
    worker = button.start()
    assert button.state["busy"] and button.start() is worker
    stand_in.open.set()
    worker.join()
    assert (
        f"prices are here, up to {HISTORY[-1].day}" in button.state["status"] and not button.state["problem"]
    )
    assert not view.chart.badge and "Coin Metrics" in view.chart.note


def test_a_lesson_offers_real_prices_where_they_are_missed(stand_in):  # noqa: F811
    lesson, said = lessons.Lesson("Any"), []
    view, chart = ChartView(lessons.bear_markets), lesson.chart(lessons.bear_markets)
    *_, market = (lesson.hidden_market() for _ in range(3))  # the stand-in has only the third year
    chart.send = said.append
    begun = Browser(lesson).act("trade", "market-3", made=1)
    assert view.state["download"] and market.download and chart.drawing((), "page").wants_prices
    assert ChartView(lessons.bear_markets, coin="SP500").state["download"] is None
    stand_in.open.clear()
    say(market, type="download")
    assert market.download["busy"]
    worker = market._download.start()
    stand_in.open.set()
    worker.join()
    assert said == [{"type": "prices"}] and not (
        view.state["download"] or chart.drawing((), "page").wants_prices
    )
    assert not Browser(lesson).screens["market-3"]["view"]["simulated"]
    assert begun.sync().screens["market-3"]["view"]["simulated"], "a year that has begun keeps its coin"
