"""Controls for making a deck: a starter to edit, the upload with its figures, and a table to try it on."""

from typing import Any, Literal
from zlib import crc32

import msgspec
from ipywidgets import VBox  # type: ignore[import-untyped]
from traitlets import Instance

from cryptogames.base.words import say, told
from cryptogames.games.moon.deck import BUILT_IN, Deck, built_in
from cryptogames.games.moon.deck_files import MOST_BYTES, TOO_LARGE, read_upload, write_deck
from cryptogames.games.moon.profile import GAMES, Profile, profile
from cryptogames.games.moon.types import RULES
from cryptogames.ui.table import Table, table
from cryptogames.ui.widget import Widget


class Starter(msgspec.Struct, tag=True):
    deck: str
    kind: Literal["toml", "csv"]


class Chosen(msgspec.Struct, tag=True):
    name: str
    size: int


class Rules(msgspec.Struct, tag=True):
    rules: str


def _name(deck: Deck) -> str:
    """A user's own is never translated."""
    return say(deck.name) if deck in map(built_in, BUILT_IN) else deck.name


class DeckStarter(Widget):
    """Downloads a built-in deck as a file to edit."""

    def __init__(self) -> None:
        super().__init__("charts/deck-starter.js")
        self.state = {"decks": [{"deck": name, "about": built_in(name).about} for name in BUILT_IN]}

    def receive(self, message: Any, buffers: list[Any]) -> None:
        wanted = msgspec.convert(message, Starter)
        if wanted.deck in BUILT_IN:
            deck = msgspec.structs.replace(built_in(wanted.deck), name=f"My {wanted.deck} deck")
            self.send({"name": f"my-{wanted.deck}-deck.{wanted.kind}"}, [write_deck(deck, wanted.kind)])


class DeckUpload(Widget):
    """Reads a deck file and shows its figures or its mistakes. `value` is the `Profile` on show."""

    value = Instance(Profile)

    def __init__(self, deck: Deck | str = "standard") -> None:
        super().__init__("charts/deck-upload.js")
        self._file = ""
        self.value = profile(deck)
        self._show()

    def receive(self, message: Any, buffers: list[Any]) -> None:
        match msgspec.convert(message, Chosen | Rules):
            case Chosen(name, size) if size > MOST_BYTES:
                self._show(say("{file} was not used", file=name[:100]), told(TOO_LARGE))
            case Chosen(name, _):
                self.load(bytes(buffers[0]) if buffers else b"", name[:100])
            case Rules(rules) if rules in RULES:
                try:
                    self.value = profile(self.value.deck, rules)
                except ValueError as error:
                    still = {
                        "classic": say("The rules are still classic"),
                        "realistic": say("The rules are still realistic"),
                    }
                    self._show(still[self.value.rules], told(error))
                else:
                    self._show()

    def load(self, content: bytes, filename: str = "The file") -> None:
        """Read a file as if it had been chosen in the browser. After a mistake, the last good deck stays."""
        try:
            deck = read_upload(filename, content)
        except ValueError as error:
            self._show(
                say("{filename} was not used. Mend it and choose it again", filename=filename), told(error)
            )
            return
        try:
            self.value = profile(deck, self.value.rules if self.value.deck.unit == deck.unit else None)
        except ValueError:  # it does not suit the rules that were picked for the last deck
            self.value = profile(deck)
        self._file = filename
        self._show()

    def _show(self, refusal: str = "", mistakes: str = "") -> None:
        shown = self.value
        typical, short, long = shown.length
        swings = [
            {"coin": coin, "drift": shown.change(drift, "+"), "volatility": shown.change(volatility)}
            for coin, drift, volatility in shown.swings
        ]
        self.state = {
            "update": self.state.get("update", 0) + 1,  # so that a repeated refusal also resets the menu
            "limit": MOST_BYTES,
            "refusal": refusal,
            "mistakes": mistakes.splitlines(),
            "file": self._file,
            "name": _name(shown.deck),
            "cards": len(shown.deck.cards),
            "unit": shown.deck.unit,
            "rules": shown.rules,
            "swings": swings,
            "length": {
                "typical": typical,
                "short": short,
                "long": long,
                "target": shown.target,
                "games": GAMES,
            },
            "warnings": shown.warnings(),
            "conversions": shown.conversions(),
        }


class _PlayButton(Widget):
    def __init__(self, owner: "DeckTable") -> None:
        super().__init__("charts/deck-play.js")
        self._owner = owner

    def receive(self, message: Any, buffers: list[Any]) -> None:
        self._owner.deal()


class DeckTable(VBox):  # type: ignore[misc]
    """A button that deals the deck of a `DeckUpload`. `table` is the table that it last dealt."""

    def __init__(self, upload: DeckUpload) -> None:
        self.table: Table | None = None
        self._upload, self._button = upload, _PlayButton(self)
        super().__init__([self._button])
        upload.observe(self._label, "value")
        self._label()

    def deal(self) -> None:
        chosen, before = self._upload.value, self.table
        self.table = table("moon", deck=chosen.deck, rules=chosen.rules)
        if self.table.slot and not before:  # after a refresh, resume only a game with this very deck
            self.table.slot = f"{crc32(msgspec.json.encode((chosen.deck, chosen.rules))):x}-deck"
        else:
            self.table.slot = ""
        self.children = self._button, self.table
        if before:
            before.close()
        self._label()

    def __repr__(self) -> str:
        return "<DeckTable: open this notebook in JupyterLab or Voilà to use it>"

    def _label(self, change: object = None) -> None:
        chosen = self._upload.value
        self._button.state = {"name": _name(chosen.deck), "rules": chosen.rules, "dealt": bool(self.table)}
