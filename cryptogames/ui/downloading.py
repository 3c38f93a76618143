"""Fetching real prices in the background, for any widget that offers them."""

import threading
from collections.abc import Callable
from typing import Any

from traitlets import HasTraits, Int

from cryptogames.base.words import say, told
from cryptogames.market import download, store
from cryptogames.market.landmarks import COINS
from cryptogames.ui.table import KernelLoop


class _Kept(HasTraits):
    changes = Int(0)


KEPT = _Kept()
"""Observe its `changes` to hear that prices were downloaded or added from this page."""

_one_at_a_time = threading.Lock()


class Download:
    """`state` is what widgets/charts/offer.js draws. `changed` is called whenever it changes."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._kernel = KernelLoop()
        self._worker: threading.Thread | None = None
        self._news: dict[str, Any] = {"busy": False, "problem": ""}

    @property
    def state(self) -> dict[str, Any]:
        ends = {e.ticker: e.prices.dates[-1] for e in store.entries() if e.origin == "downloaded"}
        if not ends:
            status = ""
        elif len(ends) < len(COINS):
            status = say(
                "Real daily prices for {coins} are here, up to {day}.",
                coins=", ".join(ends),
                day=min(ends.values()),
            )
        else:
            status = say("Real daily prices are here, up to {day}.", day=min(ends.values()))
        return {
            "have": bool(ends),
            "status": status,
            "credit": say("{credit:phrase}. Only this button contacts the internet.", credit=download.CREDIT),
        } | self._news

    def start(self) -> threading.Thread:
        """Begin the download unless it is running, and return its thread."""
        if not (self._worker and self._worker.is_alive()):
            self._progress(0, say("Contacting Coin Metrics"))
            self._worker = threading.Thread(target=self._work, daemon=True)
            self._worker.start()
        return self._worker

    def _work(self) -> None:
        problem = ""
        try:
            with _one_at_a_time:
                download.download(progress=lambda *news: self._kernel.run(lambda: self._progress(*news)))
        except Exception as error:  # In a thread, nothing else would tell the user.
            problem = (
                told(error)
                if isinstance(error, ValueError)
                else say("The download failed: {error}", error=repr(error))
            )
        self._kernel.run(lambda: self._finish(problem))

    def _progress(self, done: float, doing: str) -> None:
        self._news = {"busy": True, "done": done, "status": f"{doing}…", "problem": ""}
        self._changed()

    def _finish(self, problem: str) -> None:
        self._news = {"busy": False, "problem": problem}
        self._changed()
        KEPT.changes += 1  # Even a download with a problem may have brought some coins.
