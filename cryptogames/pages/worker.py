"""Runs in the browser. It stands where a notebook's kernel would, behind the same widgets."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import msgspec
from babel import Locale

from cryptogames.base import language
from cryptogames.base.paths import PACKAGE
from cryptogames.course.work import played
from cryptogames.tables.dealer import Loop
from cryptogames.tables.session import Session
from cryptogames.tables.setting_up import form, set_table


class Post(Protocol):
    """Tells a widget's side in the page: `set` changes its traits, and `say` is a message."""

    def __call__(self, **news: object) -> None: ...


class Shelf:
    """A game's `Keeper`, through the page, which alone can reach the browser's storage."""

    def __init__(self, post: Post, saved: str | None) -> None:
        self._post, self._saved = post, saved or ""

    def read(self) -> bytes | None:
        return self._saved.encode()

    def write(self, save: bytes) -> None:
        self._post(keep=save.decode())


class PageTable:
    def __init__(self, loop: Loop, post: Post, game: str, speed: float, **given: Any) -> None:
        self._post, self._deal, self._over = post, 0, False
        self._saved: dict[str, str | None] = {}  # by token
        dealt, seating, answers, _ = set_table(game, **given)
        self._session = Session(
            dealt,
            seating,
            loop,
            self._show,
            lambda message: post(say=message),
            speed,
            keeper=lambda token: Shelf(post, self._saved.get(token)),
        )
        self._session.answers = answers
        self._session.begin()

    def receive(self, message: dict[str, Any]) -> None:
        self._saved = message.get("saved") or {}
        self._session.receive(message)

    def close(self) -> None:
        self._session.close()

    def _show(self, state: dict[str, Any]) -> None:
        dealer, traits = self._session.dealer, {"state": msgspec.json.encode(state).decode()}
        if state["deal"] != self._deal:
            self._deal = state["deal"]
            traits["form"] = form(self._session.spec, dealer.bots, self._session.answers)
        self._post(set=traits)
        was_over, self._over = self._over, not dealer.game.to_move()
        if self._over and not was_over and (seat := self._session.first_person) is not None:
            self._post(finished=played(dealer.game, seat))


class Answerer:
    """A widget that keeps nothing here: each message says all that its answer depends on."""

    def __init__(self, receive: Callable[[dict[str, Any]], None]) -> None:
        self.receive = receive

    def close(self) -> None:
        pass


def _lesson(post: Post, script: object) -> Answerer:
    from cryptogames.course import reader
    from cryptogames.course.steps import Script

    lesson = msgspec.convert(script, Script)

    def receive(message: dict[str, Any]) -> None:
        match request := msgspec.convert(message, reader.Sync | reader.Pack):
            case reader.Sync():
                post(say=reader.sync(lesson, request))
            case reader.Pack():
                post(say=reader.pack(lesson, request))

    return Answerer(receive)


def _ponzi(post: Post) -> Answerer:
    from cryptogames.course.activities.ponzi import books_for

    return Answerer(lambda message: post(books=books_for(message["terms"])))


ANSWERERS: dict[str, Callable[..., Answerer]] = {"lesson": _lesson, "ponzi": _ponzi}


class Order(msgspec.Struct):
    """From widgets/site/python.js. With neither `open` nor `message`, the widget has gone."""

    id: int
    open: dict[str, Any] | None = None
    message: dict[str, Any] | None = None


class Worker:
    """The widgets of one page."""

    def __init__(self, loop: Loop, post: Callable[[str], object]) -> None:
        self._loop, self._post = loop, post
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
                PageTable(self._loop, post, **order.open)
                if kind == "table"
                else ANSWERERS[kind](post, **order.open)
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
