"""Crypto Match's coin trainer, for a lesson to show on its own."""

import traitlets

from cryptogames.course.activities.coins import best_known
from cryptogames.ui.widget import Widget


class Trainer(Widget):
    """A quiz on the `count` best-known coins. `learned` and `missed` hold the tickers answered so far."""

    tickers = traitlets.List(traitlets.Unicode(), read_only=True).tag(sync=True)
    learned = traitlets.List(traitlets.Unicode()).tag(sync=True)
    missed = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(self, count: int = 57) -> None:
        tickers = best_known(count)
        super().__init__("games/match/lesson.js")
        self.set_trait("tickers", list(tickers))

    def __repr__(self) -> str:
        return f"Trainer({len(self.tickers)})"
