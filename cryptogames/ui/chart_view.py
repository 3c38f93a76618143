"""A chart that is drawn at the width it has, and redrawn when its controls or the kept prices change."""

from collections.abc import Callable
from typing import Any

import msgspec
from traitlets import HasTraits

from cryptogames.base.words import say, told
from cryptogames.charts.chart import Chart
from cryptogames.charts.controls import Choice
from cryptogames.ui.downloading import KEPT, Download
from cryptogames.ui.widget import Widget


class _Request(msgspec.Struct):
    width: int
    chosen: dict[str, int]


class ChartView(Widget):
    """Shows `draw(**arguments)`, which returns a `Chart`; `chart` is the one on show.

    An argument that is a `Slider` or a `Choice` appears above the chart. Any other widget with a `value` is
    followed wherever it is displayed, and anything else is passed as it is. A ValueError becomes a message.

        ChartView(phase_chart, prices=history("BTC"), threshold=Slider("Fall", 0.1, 0.8, 0.2, 0.05, "{:.0%}"))
    """

    def __init__(self, draw: Callable[..., Chart], /, **arguments: Any) -> None:
        super().__init__("charts/view.js")
        self.chart: Chart | None = None
        self.controls = {name: given for name, given in arguments.items() if isinstance(given, Choice)}
        self._draw, self._arguments = draw, arguments
        self._followed: dict[str, Any] = {
            name: given
            for name, given in arguments.items()
            if isinstance(given, HasTraits) and given.has_trait("value")
        }
        self._width = 0  # Until a browser says, matplotlib is not even imported, so the page opens sooner.
        self._answering = False
        self.download = Download(self._offer)
        self._show(expected=ValueError)
        for control in self._followed.values():
            control.observe(self.refresh, "value")
        KEPT.observe(self.refresh, "changes")

    def refresh(self, change: object = None) -> None:
        if self.comm and not self._answering:
            self._show(expected=Exception)

    def receive(self, message: Any, buffers: list[Any]) -> None:
        if message == "download":
            self.download.start()
            return
        request = msgspec.convert(message, _Request)
        self._width = min(max(request.width, 240), 1200)
        self._answering = True
        try:
            for name, index in request.chosen.items():
                if (control := self.controls.get(name)) and 0 <= index < len(control.values):
                    control.value = control.values[index]
        finally:
            self._answering = False
        self.refresh()
        self.send({"drawn": True})

    def _show(self, expected: type[Exception]) -> None:
        values = {name: control.value for name, control in self._followed.items()}
        html = problem = ""
        try:
            self.chart = self._draw(**self._arguments | values)
            html = self.chart.html(self._width) if self._width else ""
        except expected as error:
            self.chart = None
            problem = (
                told(error)
                if isinstance(error, ValueError)
                else say("This chart failed: {error}", error=repr(error))
            )
        controls = [
            {
                "name": name,
                "label": control.label,
                "options": control.spoken(),
                "index": control.values.index(control.value),
                "slides": control.slides,
            }
            for name, control in self.controls.items()
        ]
        title = self.chart.title if self.chart else ""
        self._offer(controls=controls, html=html, title=title, problem=problem)

    def _offer(self, **changes: object) -> None:
        wanted = self.chart and self.chart.wants_prices
        self.state = self.state | changes | {"download": self.download.state if wanted else None}
