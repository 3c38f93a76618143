"""The playable widget."""

import asyncio
import time
from collections import Counter, namedtuple
from collections.abc import Callable, Sequence
from typing import Any
from zlib import crc32

import msgspec
from traitlets import Bool, Unicode

from cryptogames.base import environment
from cryptogames.catalog import spec_for
from cryptogames.engine import AnyGame, Bot, Seat
from cryptogames.tables.dealer import Player, Timer
from cryptogames.tables.saves import Seating
from cryptogames.tables.session import Session
from cryptogames.tables.setting_up import form, set_table
from cryptogames.ui.widget import Widget

_slots: Counter[int] = Counter()


class KernelLoop:
    """The one loop for all of a table's moves: some kernels deliver messages on another thread."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._find()

    def _find(self) -> asyncio.AbstractEventLoop | None:
        try:
            running = asyncio.get_running_loop()
        except RuntimeError:
            return None
        self._loop = self._loop or running
        return running

    def time(self) -> float:
        return time.monotonic()

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer:
        return self._loop.call_later(delay, callback) if self._loop else _Never()

    def run(self, callback: Callable[[], object]) -> None:
        if self._find() is self._loop or self._loop is None:
            callback()
        else:
            self._loop.call_soon_threadsafe(callback)


class _Never:
    """Outside a kernel there is no loop, and time stands still."""

    def cancel(self) -> None:
        pass


class Table(Widget):
    """A card table. `game` is the game on it now, and `over` can be observed."""

    state = Unicode().tag(sync=True)
    form = Unicode().tag(sync=True)
    slot = Unicode().tag(sync=True)  # which of its page's tables this is
    reruns = Bool().tag(sync=True)  # whether its cell can be run again, to ask for a new game
    shares = Bool().tag(sync=True)  # whether other people could open a link to its page
    over = Bool(False)

    def __init__(
        self,
        game: AnyGame,
        seating: Seating,
        speed: float | None,
        answers: dict[str, str],
        slot: str,
        own_bots: dict[str, Bot],
    ) -> None:
        super().__init__(
            "notebook/table.js",
            spec_for(game.name).script,
            slot=slot,
            reruns=not environment.in_app(),
            shares=environment.in_app() and environment.open_to_network(),
        )
        self._kernel = KernelLoop()
        self._deal = 0
        self._session = Session(game, seating, self._kernel, self._show, self.send, speed, own_bots)
        self._session.answers = answers
        self._session.begin()

    @property
    def game(self) -> AnyGame:
        return self._session.dealer.game

    @property
    def first_person(self) -> Seat | None:
        return self._session.first_person

    @property
    def players(self) -> tuple[Player, ...]:
        return self._session.seating.players

    def close(self) -> None:
        if hasattr(self, "_session"):
            self._session.close()
        super().close()

    def receive(self, message: Any, buffers: list[Any]) -> None:
        self._kernel.run(lambda: self._session.receive(message))

    def _show(self, state: dict[str, Any]) -> None:
        if state["deal"] != self._deal:
            self._deal = state["deal"]
            self.form = form(self._session.spec, self._session.dealer.bots, self._session.answers)
        self.state = msgspec.json.encode(state).decode()
        self.over = not self.game.to_move()


def _slot(name: str, seated: Sequence[Player], seed: int | None, answers: dict[str, str]) -> str:
    """A name for this table that outlasts a refresh, and in JupyterLab a second run of its cell.

    Browsers have stored these names, so they must not change from one release to the next.
    """
    seat = namedtuple("Player", "name bot")  # type: ignore[name-match]
    mark = crc32(
        repr((name, tuple(seat(player.name, player.bot) for player in seated), seed, answers)).encode()
    )
    if not environment.in_app():
        return f"{mark:x}-1"
    _slots[mark] += 1
    return f"{mark:x}-{_slots[mark]}"


def table(
    name: str,
    players: int | Sequence[str | Bot] | None = None,
    seed: int | None = None,
    *,
    timed: bool = True,
    minutes: float | None = None,
    speed: float | None = None,
    **options: object,
) -> Table:
    """A table ready to play, by default for one person against bots.

    `players` is their number, or their names in order; a bot's name or function seats that bot.
    `timed=False` waits for every answer, `minutes` is a time limit, and `speed` makes all clocks run that
    many times faster. The other options are those of `new_game`.
    """
    return table_that_follows({}, name, players, seed, timed=timed, minutes=minutes, speed=speed, **options)


def table_that_follows(
    follows: dict[str, Any],
    name: str,
    /,
    players: int | Sequence[str | Bot] | None = None,
    seed: int | None = None,
    timed: bool = True,
    minutes: float | None = None,
    speed: float | None = None,
    **options: object,
) -> Table:
    """The same, with the options that an earlier game has handed on."""
    if speed is not None and not (isinstance(speed, (int, float)) and 0.01 <= speed <= 1000):
        raise ValueError("speed is a number from 0.01 to 1,000.")
    game, seating, answers, own_bots = set_table(name, players, seed, timed, minutes, options, follows)
    return Table(game, seating, speed, answers, _slot(name, seating.players, seed, answers), own_bots)
