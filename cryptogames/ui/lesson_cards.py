"""A lesson's steps as widgets. A reader's work stays in their browser, and comes here with each request."""

from collections.abc import Callable
from typing import Any

import anywidget
import msgspec
from IPython.core.getipython import get_ipython
from IPython.display import display
from msgspec import Struct
from traitlets import Dict, Unicode

from cryptogames.base import language
from cryptogames.base.words import say, told
from cryptogames.charts.chart import Chart
from cryptogames.course import reader, steps
from cryptogames.course.activities.ponzi import books_for
from cryptogames.course.cards import card_state
from cryptogames.course.draft import Draft
from cryptogames.course.figures.drawing import draw
from cryptogames.course.work import played
from cryptogames.tables.saves import Autosave
from cryptogames.ui.downloading import KEPT, Download
from cryptogames.ui.table import Table, table_that_follows
from cryptogames.ui.widget import Widget

RENDERERS = {
    "predict": "questions",
    "reveal": "questions",
    "ask": "questions",
    "exit": "questions",
}
"""The module in widgets/course/steps/ for each kind of step that has not its own name."""


class _Wish(Struct, tag_field="type", tag=lambda name: name[1:].lower()):
    pass


class _Draw(_Wish):
    setting: tuple[int, ...]
    size: steps.Size


class _Table(_Wish):
    whose: str | None  # None: put it away
    follows: dict[str, Any] = {}


class _Erase(_Wish):
    tokens: list[reader.Token]


class _Download(_Wish):
    pass


class Card(Widget):
    """One step. Its chart is drawn, and its game is dealt, only when the reader reaches it."""

    child = anywidget.WidgetTrait().tag(sync=True)
    child_of = Unicode().tag(sync=True)  # in JupyterLab the kernel outlasts a reader
    problem = Unicode().tag(sync=True)
    download = Dict().tag(sync=True)

    def __init__(
        self,
        draft: Draft,
        index: int,
        chart: Callable[..., Chart] | None = None,
        table_arguments: dict[str, Any] | None = None,
    ) -> None:
        self.step = step = draft.steps[index]
        modules = ["course/card.js", f"course/steps/{RENDERERS.get(step.kind, step.kind)}.js"]
        if isinstance(step, steps.Coins):
            modules.append("games/match/trainer.js")
        super().__init__(*modules, state=card_state(draft.script, index) | {"draft": draft.id})
        self._draft, self._chart, self._table_arguments = draft, chart, table_arguments or {}
        self._shown_after: object = self  # the result of the cell before the one that showed it
        if isinstance(step, (steps.Plot, steps.Market)):
            self._download = Download(self._offer_prices)
            self._offer_prices()
            KEPT.observe(self._prices_changed, "changes")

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

    def receive(self, message: Any, buffers: list[Any]) -> None:
        match wish := msgspec.convert(
            message, reader.Sync | reader.Pack | _Draw | _Table | _Erase | _Download
        ):
            case reader.Sync():
                self._reply(reader.sync(self._draft.script, wish))
            case reader.Pack(tokens=tokens):
                saves = {token: save.decode() for token in tokens if (save := Autosave(token).latest())}
                self._reply(reader.pack(self._draft.script, msgspec.structs.replace(wish, saves=saves)))
            case _Draw(setting, size):
                self._reply({"type": "drawn", "drawing": self.drawing(setting, size)})
            case _Table(whose, follows):
                self._set_table(whose, follows)
            case _Erase(tokens):
                for token in tokens:
                    Autosave(token).erase()
            case _Download() if self.download:
                self._download.start()

    def drawing(self, setting: tuple[int, ...], size: steps.Size) -> Any:
        step = self.step
        try:
            steps.check_setting(step, setting)
            if not (isinstance(step, steps.Plot) and self._chart):
                return books_for(setting)
            return draw(self._chart, step.arguments | steps.values_of(step.controls, setting), size)
        except Exception as error:
            return steps.Drawing(problem=_explained(error))

    def _reply(self, message: object) -> None:
        """By message, since a trait would be saved with the notebook."""
        encoded = msgspec.json.encode(message)
        self.send(msgspec.json.decode(encoded) | {"phrases": language.phrases_in(encoded)})

    def _set_table(self, whose: str | None, follows: dict[str, Any]) -> None:
        if self.child and whose != self.child_of:
            child: Any = self.child
            self.child = None
            child.close()
        if whose and not self.child and isinstance(self.step, steps.Game):
            self.child_of = whose
            try:
                table = table_that_follows(follows, self.step.game, **self._table_arguments)
            except Exception as error:
                self.problem = _explained(error)
            else:
                table.observe(lambda change: self._report(table), "over")
                self.child, self.problem = table, ""
        elif isinstance(self.child, Table):  # the page has been reloaded, and may have missed the end
            self._report(self.child)

    def _report(self, table: Table) -> None:
        if table.over and (seat := table.first_person) is not None:
            self._reply({"type": "finished", "played": played(table.game, seat)})

    def _offer_prices(self) -> None:
        self.download = self._download.state

    def _prices_changed(self, change: object) -> None:
        if self.comm:
            self._offer_prices()
            self.send({"type": "prices"})


def _explained(error: Exception) -> str:
    """No cell is running, so nothing else would tell the reader."""
    return (
        told(error) if isinstance(error, ValueError) else say("This part failed: {error}", error=repr(error))
    )
