"""Stands where a notebook's kernel would, behind the same widgets: in the browser, or on a server."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import msgspec

from cryptogames.base import language
from cryptogames.course import reader
from cryptogames.course.steps import Script
from cryptogames.course.work import played
from cryptogames.engine import AnyGame
from cryptogames.tables.chores import Chores
from cryptogames.tables.dealer import Loop
from cryptogames.tables.session import Session
from cryptogames.tables.setting_up import form, set_table


class Post(Protocol):
    """Tells a widget's side in the page: `set` changes its traits, and `say` is a message."""

    def __call__(self, **news: object) -> None: ...


class Widget(Protocol):
    def receive(self, message: dict[str, Any]) -> None: ...

    def close(self) -> None: ...


class Shelf:
    """A game's `Keeper`, through the page, which alone can reach the browser's storage."""

    def __init__(self, post: Post, saved: str | None) -> None:
        self._post, self._saved = post, saved or ""

    def read(self) -> bytes | None:
        saved, self._saved = self._saved, ""  # it is read once
        return saved.encode()

    def write(self, save: bytes) -> None:
        self._post(keep=save.decode())


class PageTable:
    """With `resume`, the first state that it shows is that of the game which the page already has."""

    def __init__(
        self,
        loop: Loop,
        post: Post,
        game: str,
        speed: float,
        resume: dict[str, Any] | None = None,
        chores: Chores | None = None,
        **given: Any,
    ) -> None:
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
            chores=chores,
        )
        self._session.answers = answers
        if resume:
            self.receive(resume)
        else:
            self._session.begin()

    @property
    def game(self) -> AnyGame:
        return self._session.dealer.game

    def receive(self, message: dict[str, Any]) -> None:
        self._saved = msgspec.convert(message.get("saved", {}), dict[str, str | None])
        self._session.receive(message)
        self._saved = {}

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

    def __init__(self, answer: Callable[[dict[str, Any]], None]) -> None:
        self._answer = answer

    def receive(self, message: dict[str, Any]) -> None:
        self._answer(message)

    def close(self) -> None:
        pass


def lesson_reader(post: Post, lesson: Script) -> Answerer:
    def receive(message: dict[str, Any]) -> None:
        match request := msgspec.convert(message, reader.Sync | reader.Pack):
            case reader.Sync():
                post(say=reader.sync(lesson, request))
            case reader.Pack():
                post(say=reader.pack(lesson, request))

    return Answerer(receive)


class Order(msgspec.Struct):
    """From widgets/site/python.js. With neither `open` nor `message`, the widget has gone."""

    id: int
    open: dict[str, Any] | None = None
    message: dict[str, Any] | None = None


class Worker:
    """The widgets of one page. `make` gives the one that an order opens."""

    def __init__(self, make: Callable[[Post, dict[str, Any]], Widget], post: Callable[[str], object]) -> None:
        self._make, self._post = make, post
        self._phrases: set[str] = set()
        self.widgets: dict[int, Widget] = {}

    def receive(self, text: str) -> None:
        self.obey(msgspec.json.decode(text, type=Order))

    def obey(self, order: Order) -> None:
        if order.message is not None:
            if order.id in self.widgets:
                self.widgets[order.id].receive(order.message)
            return
        if order.id in self.widgets:
            self.widgets.pop(order.id).close()
        if order.open is not None:
            self.widgets[order.id] = self._make(partial(self._tell, order.id), order.open)

    def close(self) -> None:
        while self.widgets:
            self.widgets.popitem()[1].close()

    def _tell(self, widget: int, **news: object) -> None:
        text = msgspec.json.encode({"id": widget, **news}).decode()
        if language.catalog().phrases:
            inner: Any = news.get("set", {})  # a table's traits are JSON within this JSON
            if phrases := language.phrases_in("\n".join([text, *inner.values()]), self._phrases):
                self._phrases |= phrases.keys()
                self._post(msgspec.json.encode({"type": "phrases", "phrases": phrases}).decode())
        self._post(text)
