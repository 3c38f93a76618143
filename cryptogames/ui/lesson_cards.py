"""The widgets of a lesson. A student's answers stay in their browser, so these hold only what is asked."""

from collections.abc import Callable
from typing import Annotated, Any

import anywidget
import msgspec
from IPython.core.getipython import get_ipython
from IPython.display import display
from traitlets import Unicode

from cryptogames.base.words import say, told
from cryptogames.course.activities import hidden_market
from cryptogames.course.outcomes import Outcome
from cryptogames.tables.saves import Autosave
from cryptogames.ui.downloading import KEPT, Download
from cryptogames.ui.widget import Widget

Build = Callable[[], Widget]


class _Wish(msgspec.Struct):
    open: str | None = None  # whose widget to show
    erase: list[Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{32}$")]] = []  # games, by their tokens


class Card(Widget):
    """A screen from widgets/course/. What `build` makes is shown under it, and is not made until wanted.

    A state's `may_say` lists phrases that the reader's stored answers can hold, to have them translated.
    """

    child = anywidget.WidgetTrait().tag(sync=True)
    child_of = Unicode().tag(sync=True)  # in JupyterLab the kernel outlasts a reader
    problem = Unicode().tag(sync=True)

    def __init__(self, screen: str, lesson: str, build: Build | None = None, **state: object) -> None:
        super().__init__(
            f"course/{screen}.js",
            state=msgspec.to_builtins(state) | {"lesson": lesson, "builds": bool(build)},
        )
        self._build = build
        self._shown_after: object = self  # the result of the cell before the one that showed it

    def show(self) -> None:
        """In a notebook, appear now, so that a cell may hold several steps."""
        shell: Any = get_ipython()
        if hasattr(shell, "kernel"):
            self._ipython_display_()

    def _ipython_display_(self) -> None:
        """Once in a cell, though the cell may also end with this card."""
        shell: Any = get_ipython()
        if self._shown_after is not shell.last_execution_result:
            self._shown_after = shell.last_execution_result
            data, metadata = self._repr_mimebundle_() or ({}, {})
            display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]

    def unfold(self) -> None:
        if self._build and not self.child:
            try:
                self.child, self.problem = self._build(), ""
            except Exception as error:  # No cell is running, so nothing else would tell the reader.
                self.problem = (
                    told(error)
                    if isinstance(error, ValueError)
                    else say("This part failed: {error}", error=repr(error))
                )

    def report(self, outcome: Outcome | None) -> None:
        """Tell the browser how a prediction turned out."""
        if outcome:
            self.send(msgspec.to_builtins(outcome))

    def receive(self, message: Any, buffers: list[Any]) -> None:
        wish = msgspec.convert(message, _Wish)
        if self.child and wish.open != self.child_of:
            child: Any = self.child
            self.child = None
            child.close()
        for token in wish.erase:
            Autosave(token).erase()
        if wish.open:
            self.child_of = wish.open
            self.unfold()


class _Choices(msgspec.Struct):
    year: Annotated[int, msgspec.Meta(ge=0, lt=len(hidden_market.STARTS))]
    swaps: Annotated[list[bool], msgspec.Meta(max_length=1000)]
    simulated: bool = False


class HiddenMarket(Card):
    """The browser sends all its choices so far, and gets the view after them."""

    def __init__(self, lesson: str) -> None:
        super().__init__("market", lesson, view=None, download=None)
        self.download = Download(self._show)
        self._choices: _Choices | None = None
        KEPT.observe(lambda change: self._show(), "changes")

    def receive(self, message: Any, buffers: list[Any]) -> None:
        if message == "download":
            self.download.start()
        else:
            self._choices = msgspec.convert(message, _Choices)
            view = self._show_view(self._choices)
            self.report(view.ending.verdict if view.ending else None)

    def _show(self) -> None:
        if self._choices and self.comm:
            self._show_view(self._choices)

    def _show_view(self, choices: _Choices) -> hidden_market.MarketView:
        view = hidden_market.play(choices.year, choices.swaps, choices.simulated)
        offer = self.download.state if view.simulated else None
        self.state = self.state | msgspec.to_builtins({"view": view, "choices": choices, "download": offer})
        return view
