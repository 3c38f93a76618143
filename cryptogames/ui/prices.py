"""Controls for getting and choosing prices. A notebook imports all the market's widgets from here."""

import threading
from datetime import date, timedelta
from typing import Annotated, Any

import msgspec
from traitlets import Instance

from cryptogames.base.words import phrase, say, told
from cryptogames.charts.captions import period, short_name
from cryptogames.charts.controls import Choice, Slider
from cryptogames.market import made_up, store
from cryptogames.market.history import history, tickers
from cryptogames.market.landmarks import NAMES
from cryptogames.market.series import Prices
from cryptogames.ui.chart_view import ChartView
from cryptogames.ui.downloading import KEPT, Download
from cryptogames.ui.upload import PriceUpload
from cryptogames.ui.widget import Widget

__all__ = ["KEPT", "ChartView", "Choice", "DownloadButton", "PricePicker", "PriceUpload", "Slider"]

UPLOADED, MADE_UP = "*", "?"
SPANS = [(phrase("All"), 0), (phrase("Last 4 years"), 4), (phrase("Last year"), 1)]


class DownloadButton(Widget):
    """One click fetches real history, in the background. Every `ChartView` on the page then redraws."""

    def __init__(self) -> None:
        super().__init__("charts/download.js")
        self._download = Download(self._show)
        self._show()
        KEPT.observe(lambda change: self._show(), "changes")

    def start(self) -> threading.Thread:
        """Begin the download unless it is running, and return its thread."""
        return self._download.start()

    def receive(self, message: Any, buffers: list[Any]) -> None:
        self.start()

    def _show(self) -> None:
        self.state = self._download.state


class _Pick(msgspec.Struct):
    key: str | None = None
    start: str | None = None
    end: str | None = None
    years: Annotated[int, msgspec.Meta(ge=0, le=100)] | None = None


class PricePicker(Widget):
    """A series and a span. `value` is those `Prices`; a file read by `upload` joins the list, chosen.

    Until prices are kept for `ticker`, it starts on a made-up coin.
    """

    value = Instance(Prices)

    def __init__(self, ticker: str = "BTC", upload: PriceUpload | None = None) -> None:
        super().__init__("charts/picker.js")
        self._upload = upload
        self._start = self._end = ""
        self._resets = 0
        self._ticker = store.as_ticker(ticker)
        history(self._ticker)  # refuses one that is unknown
        self._key = MADE_UP
        self._follow()
        KEPT.observe(self._follow, "changes")
        if upload:
            upload.observe(lambda change: self._choose(UPLOADED), "value")

    def receive(self, message: Any, buffers: list[Any]) -> None:
        pick = msgspec.convert(message, _Pick)
        if pick.key is not None:
            if pick.key in self._labels():
                self._choose(pick.key)
        elif pick.years is not None:
            last = self._whole.dates[-1]
            self._reset(last - min(timedelta(365 * pick.years), last - date.min) if pick.years else date.min)
        else:
            self._start = self._start if pick.start is None else pick.start
            self._end = self._end if pick.end is None else pick.end
            self._cut()

    def _follow(self, change: object = None) -> None:
        self._choose(self._ticker if self._key == MADE_UP and store.entries(self._ticker) else self._key)

    def _labels(self) -> dict[str, str]:
        real = {entry.ticker for entry in store.entries()}
        labels = {}
        for key, name in tickers().items():
            shown = say(name) if key in NAMES else name
            labels[key] = shown if key in real else say("{name} (a few closes)", name=shown)
        labels[MADE_UP] = say("{name} (made up)", name=short_name(made_up.coin()))
        if self._upload and self._upload.value:
            labels[UPLOADED] = say("{name} (your file)", name=self._upload.value.name)
        return labels

    def _choose(self, key: str) -> None:
        uploaded = self._upload.value if self._upload and key == UPLOADED else None
        self._key, self._whole = key, uploaded or (made_up.coin() if key == MADE_UP else history(key))
        self._reset(date.min)

    def _reset(self, start: date) -> None:
        self._start, self._end = str(max(start, self._whole.dates[0])), str(self._whole.dates[-1])
        self._resets += 1
        self._cut()

    def _cut(self) -> None:
        try:
            prices, problem = self._whole.between(self._start or None, self._end or None), ""
        except ValueError as error:
            prices, problem = self.value, told(error)
        labels = self._labels()
        self.state = {
            "keys": [*labels],
            "labels": [*labels.values()],
            "key": self._key,
            "start": self._start,
            "end": self._end,
            "dated": not prices.simulated,
            "resets": self._resets,
            "spans": SPANS,
            "summary": _summary(prices),
            "problem": problem,
        }
        self.value = prices


def _summary(prices: Prices) -> str:
    if prices.simulated:
        return say("{n:,} made-up prices, {period}.", n=len(prices), period=period(prices))
    return say(
        "{n:,} prices, {first} to {last}.", n=len(prices), first=prices.dates[0], last=prices.dates[-1]
    )
