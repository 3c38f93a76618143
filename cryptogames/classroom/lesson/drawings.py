"""A lesson's charts and a Ponzi scheme's books. The worker makes each once, for all who look at it."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any

import msgspec

from cryptogames.base import language
from cryptogames.base.words import phrase
from cryptogames.classroom.worker import Worker
from cryptogames.course.activities.ponzi import books_for
from cryptogames.course.steps import Drawing, Plot, Ponzi, Size, setting_key, values_of

MOST_KEPT = 600  # of about 20 KB each
FAILED = msgspec.json.encode(
    Drawing(problem=phrase("This could not be drawn. The cause is in the server’s log."))
)

Setting = tuple[int, ...]


def _chart(name: str, arguments: dict[str, Any], size: Size) -> bytes:
    from cryptogames.course.figures.drawing import CHARTS, draw

    return msgspec.json.encode(draw(CHARTS[name], arguments, size))


def _books(terms: Setting) -> bytes:
    return msgspec.json.encode(books_for(terms))


class Drawings:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._kept: OrderedDict[Hashable, msgspec.Raw] = OrderedDict()
        self._waiting: dict[Hashable, list[Callable[[], None]]] = {}

    def get(
        self,
        step: Plot | Ponzi,
        setting: Setting,
        size: Size,
        prices: object,
        ready: Callable[[], None] | None,
    ) -> msgspec.Raw | Drawing | None:
        """None until it is made, and then `ready` is called. `prices` stands for those that are kept."""
        draw: Callable[..., bytes]
        arguments: tuple[Any, ...]
        if isinstance(step, Ponzi):
            draw, arguments = _books, (setting,)
        elif step.chart:
            draw, arguments = _chart, (step.chart, step.arguments | values_of(step.controls, setting), size)
        else:
            return step.drawn[setting_key(size, setting)]
        key = prices, language.current(), msgspec.json.encode(arguments)

        def done(result: bytes | None) -> None:
            self._kept[key] = msgspec.Raw(result or FAILED)
            if len(self._kept) > MOST_KEPT:
                self._kept.popitem(last=False)
            for tell in self._waiting.pop(key):
                tell()

        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        if key not in self._waiting:
            self._waiting[key] = []
            self._worker.submit(draw, lambda: arguments, done, urgent=ready is not None and size == "board")
        self._waiting[key] += [ready] if ready else []
        return None


class LatestDrawing:
    """One browser's drawing. It waits for one at a time, so a dragged slider never builds a queue."""

    def __init__(self, drawings: Drawings, size: Size, refresh: Callable[[], None]) -> None:
        self._drawings, self._size, self._refresh = drawings, size, refresh
        self._step: Plot | Ponzi | None = None
        self._shown: object = None
        self._busy = False
        self.own: Setting | None = None  # until a student moves a control, they follow the teacher's

    def show(self, step: Plot | Ponzi, setting: Setting, prices: object) -> tuple[Setting, object]:
        if step is not self._step:
            self._step, self._shown, self._busy, self.own = step, None, False, None
        setting = self.own or setting
        if not self._busy:
            drawing = self._drawings.get(step, setting, self._size, prices, self._ready)
            self._busy, self._shown = drawing is None, drawing or self._shown
        return setting, self._shown

    def _ready(self) -> None:
        self._busy = False
        self._refresh()
