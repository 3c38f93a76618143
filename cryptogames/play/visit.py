"""One open page of /play. Its browser names the page's widgets by number, and describes none of them."""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import msgspec
from msgspec import Struct

from cryptogames.base import language
from cryptogames.base.words import say
from cryptogames.catalog import spec_for
from cryptogames.classroom.web.connection import Transport
from cryptogames.course import steps
from cryptogames.engine import AnyGame
from cryptogames.pages.worker import Answerer, Order, PageTable, Post, Widget, Worker, lesson_reader
from cryptogames.play import limits
from cryptogames.play.crowd import Address, Budget, Crowd
from cryptogames.play.jobs import VisitorsChores
from cryptogames.play.library import Served
from cryptogames.site.blocks import CARD_SIZES, table_arguments
from cryptogames.tables.dealer import Timer, default_speed
from cryptogames.usercode.time_limit import Overdue, TimeLimit

log = logging.getLogger(__name__)

PING, PONG = '{"type":"ping"}', b'{"type":"pong"}'
MOVE_BYTES = 50  # about, in a save

Status = Literal["full", "changed", "failed"]


class Open(Struct, forbid_unknown_fields=True):
    widget: int
    follows: dict[str, Any] = {}
    resume: dict[str, Any] | None = None


class Draw(Struct):
    setting: tuple[int, ...]
    size: Literal["phone", "page"]


def turn_away(transport: Transport, status: Status) -> None:
    """widgets/site/shared.html.j2 has the words. Only a page that is told "full" tries again."""
    transport.send(msgspec.json.encode({"status": status}))
    transport.hang_up()


class Visit:
    """All that it does is timed, and charged to it and to its address. It is also its tables' loop."""

    def __init__(self, crowd: Crowd, address: Address, page: Served, transport: Transport) -> None:
        self._crowd, self._address, self._page, self._transport = crowd, address, page, transport
        self._loop = asyncio.get_running_loop()
        self._worker = Worker(self._make, lambda text: transport.send(text.encode()))
        self._messages, self._seconds = Budget(limits.MESSAGES), Budget(limits.SECONDS)
        self._pings = Budget(limits.PINGS)
        self._opened: dict[int, Widget] = {}  # by its place in the page's openings
        self._dealt_bytes: dict[int, tuple[AnyGame, int]] = {}  # by the same
        self._held = self._jobs = 0
        self.open = True
        for use in (crowd.use, address.use):
            use.visits += 1
        transport.send(b'{"status":null}')

    def wait(self) -> float:
        """Seconds until its next message may be read."""
        return max(self._messages.wait(), self._seconds.wait(), self._address.seconds.wait())

    def count_ping(self) -> bool:
        """The socket's own pings cannot be made to wait. Whether this one is within their rate."""
        self._pings.spend(1)
        return not self._pings.wait()

    def receive(self, message: str | bytes) -> None:
        self._messages.spend(1)
        if message == PING:
            self._transport.send(PONG)
        else:
            self._run(lambda: self._obey(message))

    def close(self) -> None:
        if self.open:
            self.open = False
            self._worker.close()
            self._opened.clear()
            self._weigh()
            for use in (self._crowd.use, self._address.use):
                use.visits -= 1

    def time(self) -> float:
        return self._loop.time()

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer:
        return self._loop.call_later(delay, self._run, callback)

    def _run(self, task: Callable[[], object]) -> None:
        if not self.open:
            return
        began, held = time.thread_time(), self._held
        try:
            with language.speaking(self._transport.language), TimeLimit(limits.LONGEST_TASK) as limit:
                limit.call(task)
            self._weigh()
            if self._held > held and self._crowd.holds_too_much(self._address):
                self._end("full")
        except (Overdue, ValueError, RecursionError):  # no page sends such a thing
            self._end("failed")
        except Exception:
            log.exception("A page of /play met a fault")
            self._end("failed")
        spent = time.thread_time() - began
        for budget in (self._seconds, self._address.seconds):
            budget.spend(spent + limits.DEARER * max(0, spent - limits.BRIEF_TASK))

    def _end(self, status: Status) -> None:
        self.close()
        turn_away(self._transport, status)

    def _obey(self, message: str | bytes) -> None:
        order = msgspec.json.decode(message, type=Order)
        self._worker.obey(order)
        live = self._worker.widgets
        self._opened = {place: widget for place, widget in self._opened.items() if widget in live.values()}

    def _weigh(self) -> None:
        games = {
            place: widget.game for place, widget in self._opened.items() if isinstance(widget, PageTable)
        }
        known, self._dealt_bytes, held = self._dealt_bytes, {}, 0
        for place, game in games.items():
            if place not in known or known[place][0] is not game:
                known[place] = game, len(msgspec.json.encode(game.options))
            self._dealt_bytes[place] = known[place]
            held += known[place][1] + MOVE_BYTES * len(game.steps)
        for use in (self._crowd.use, self._address.use):
            use.held += held - self._held
        self._held = held

    def _make(self, post: Post, described: dict[str, Any]) -> Widget:
        wish, openings = msgspec.convert(described, Open), self._page.openings
        if wish.widget not in range(len(openings)) or wish.widget in self._opened:
            raise ValueError("The page has no such widget, or has it open.")
        widget: Widget
        match what := openings[wish.widget]:
            case steps.Script():
                widget = lesson_reader(post, what)
            case steps.Game():
                widget = self._table(post, what, wish)
            case _:
                widget = Answerer(Chart(self, post, what).want)
        self._opened[wish.widget] = widget
        return widget

    def _table(self, post: Post, step: steps.Game, wish: Open) -> PageTable:
        """The rules check what an earlier game handed on, as they check a save."""
        follows = wish.follows if spec_for(step.game).sequel else {}
        if not follows.keys() <= set(spec_for(step.game).game.options_type.__struct_fields__):
            raise ValueError("That is not an option.")
        return PageTable(
            self,
            post,
            speed=default_speed(),
            resume=wish.resume,
            chores=VisitorsChores(self._submit),
            follows=follows,
            **table_arguments(step),
        )

    def _begin_job(self) -> bool:
        if self._jobs >= limits.MOST_JOBS or self._address.use.jobs >= limits.MOST_JOBS_EACH:
            return False
        self._jobs += 1
        self._address.use.jobs += 1
        return True

    def _end_job(self, then: Callable[[], object]) -> None:
        self._jobs -= 1
        self._address.use.jobs -= 1
        self.call_later(0, then)

    def _submit(
        self, function: Callable[..., bytes], arguments: tuple[Any, ...], done: Callable[[bytes | None], None]
    ) -> None:
        if not self._begin_job():
            done(None)
            return
        self._crowd.turns.submit(
            function,
            lambda: arguments,
            lambda result: self._end_job(partial(done, result)),
            address=self._address.name,
            wanted=lambda: self.open,
        )

    def drawing(self, step: steps.Plot | steps.Ponzi, wish: Draw, ready: Callable[[], None]) -> object:
        """None until it is made, and then `ready` is called."""
        if isinstance(step, steps.Plot) and not step.chart:
            return step.drawn[steps.setting_key(CARD_SIZES[wish.size], wish.setting)]
        if not self._begin_job():
            return steps.Drawing(problem=say("The server is too busy to draw this. Try again shortly."))
        made = self._crowd.drawings.get(
            step, wish.setting, wish.size, self._page.prices, lambda: self._end_job(ready)
        )
        if made is not None:
            self._end_job(lambda: None)
        return made


class Chart:
    """It waits for one drawing at a time, and then goes on to the latest that is wanted."""

    def __init__(self, visit: Visit, post: Post, step: steps.Plot | steps.Ponzi) -> None:
        self._visit, self._post, self._step = visit, post, step
        self._wanted: Draw | None = None

    def want(self, message: dict[str, Any]) -> None:
        wish = msgspec.convert(message, Draw)
        steps.check_setting(self._step, wish.setting)
        waiting, self._wanted = self._wanted, wish
        if not waiting:
            self._draw()

    def _draw(self) -> None:
        if (
            self._wanted
            and (drawing := self._visit.drawing(self._step, self._wanted, self._draw)) is not None
        ):
            self._wanted = None
            self._post(drawing=drawing)
