"""Runs in the browser. It stands where a notebook's kernel would, behind the same widgets."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol, TypeAlias

import msgspec
from babel import Locale

from cryptogames.base import language
from cryptogames.base.paths import PACKAGE
from cryptogames.course import outcomes
from cryptogames.tables.dealer import Loop
from cryptogames.tables.session import Session
from cryptogames.tables.setting_up import form, set_table

Sequels: TypeAlias = dict[str, dict[int, dict[str, Any]]]
"""By game and by a lesson's step, the options that its first finished game hands on."""


class Post(Protocol):
    """Tells a widget's side in the page: `set` changes its traits, and `say` is a message."""

    def __call__(self, **news: object) -> None: ...


class PageTable:
    """It is also its game's `Keeper`, through the page, which alone can reach the browser's storage."""

    def __init__(
        self,
        loop: Loop,
        post: Post,
        sequels: Sequels,
        game: str,
        speed: float,
        step: int | None,
        **given: Any,
    ) -> None:
        """In a lesson, a game with a sequel follows on from the latest earlier `step` of that game."""
        steps = {} if step is None else sequels.setdefault(game, {})
        handed = steps.get(max((it for it in steps if it < (step or 0)), default=-1), {})
        self._onward = steps[step or 0] = {}
        given["options"] = handed | given["options"]
        self._post, self._deal, self._over, self._saved = post, 0, False, ""
        dealt, seating, answers, _ = set_table(game, **given)
        self._session = Session(
            dealt, seating, loop, self._show, lambda it: post(say=it), speed, keeper=lambda token: self
        )
        self._session.answers = answers
        self._session.begin()

    def receive(self, message: dict[str, Any]) -> None:
        self._saved = message.get("saved") or ""
        self._session.receive(message)

    def close(self) -> None:
        self._session.close()

    def read(self) -> bytes | None:
        return self._saved.encode()

    def write(self, save: bytes) -> None:
        self._post(keep=save.decode())

    def _show(self, state: dict[str, Any]) -> None:
        dealer, traits = self._session.dealer, {"state": msgspec.json.encode(state).decode()}
        if state["deal"] != self._deal:
            self._deal = state["deal"]
            traits["form"] = form(self._session.spec, dealer.bots, self._session.answers)
        self._post(set=traits)
        was_over, self._over = self._over, not dealer.game.to_move()
        if self._over and (sequel := self._session.spec.sequel) and not self._onward:
            self._onward.update(sequel(dealer.game))
        people = [seat for seat, player in enumerate(dealer.players) if not player.bot]
        if self._over and not was_over and people and (outcome := outcomes.of_game(dealer.game, people[0])):
            self._post(outcome=outcome)


class Answerer:
    """A widget that keeps nothing here: each message says all that its answer depends on."""

    def __init__(self, answer: Callable[..., None], post: Post) -> None:
        self.receive: Callable[[dict[str, Any]], None] = lambda message: answer(post, **message)

    def close(self) -> None:
        pass


def _market(post: Post, year: int, swaps: list[bool], simulated: bool = False, go: int = 0) -> None:
    from cryptogames.course.activities import hidden_market

    view = hidden_market.play(year, swaps, simulated)
    post(state={"view": view, "choices": {"year": year, "swaps": swaps}})
    if view.ending:
        post(say=view.ending.verdict)


def _ponzi(post: Post, **terms: int) -> None:
    from cryptogames.debriefs.ponzi import books
    from cryptogames.market.ponzi import Terms, run_scheme

    post(set={"state": msgspec.json.encode(books(run_scheme(Terms(**terms)))).decode()})


ANSWERS: dict[str, Callable[..., None]] = {"market": _market, "ponzi": _ponzi}


class Order(msgspec.Struct):
    """From widgets/site/python.js. With neither `open` nor `message`, the widget has gone."""

    id: int
    open: dict[str, Any] | None = None
    message: dict[str, Any] | None = None


class Worker:
    """The widgets of one page."""

    def __init__(self, loop: Loop, post: Callable[[str], object]) -> None:
        self._loop, self._post = loop, post
        self._sequels: Sequels = {}
        self._phrases: set[str] = set()
        if (file := PACKAGE.parent / "language.json").is_file():
            code, locale, phrases = msgspec.json.decode(file.read_bytes())
            language.adopt(code, language.Catalog(Locale.parse(locale), phrases))
        self._widgets: dict[int, PageTable | Answerer] = {}

    def receive(self, text: str) -> None:
        order = msgspec.json.decode(text, type=Order)
        if order.open is not None:
            post, kind = partial(self._tell, order.id), order.open.pop("kind")
            self._widgets[order.id] = (
                PageTable(self._loop, post, self._sequels, **order.open)
                if kind == "table"
                else Answerer(ANSWERS[kind], post)
            )
        elif order.message is not None and order.id in self._widgets:
            self._widgets[order.id].receive(order.message)
        elif order.id in self._widgets:
            self._widgets.pop(order.id).close()

    def _tell(self, widget: int, **news: object) -> None:
        text = msgspec.json.encode({"id": widget, **news}).decode()
        if language.catalog().phrases:
            inner: Any = news.get("set", {})  # a table's traits are JSON within this JSON
            if phrases := language.phrases_in("\n".join([text, *inner.values()]), self._phrases):
                self._phrases |= phrases.keys()
                self._post(msgspec.json.encode({"phrases": phrases}).decode())
        self._post(text)
