"""The control for a teacher's own price file."""

import io
from dataclasses import replace
from typing import Any, Literal

import msgspec
from traitlets import Instance

from cryptogames.base import environment
from cryptogames.base.words import phrase, say, told
from cryptogames.market import store
from cryptogames.market.files.grids import MAX_BYTES, Ambiguous, Answer, TooLarge
from cryptogames.market.files.reading import read_prices
from cryptogames.market.series import Prices
from cryptogames.ui.downloading import KEPT
from cryptogames.ui.widget import Widget

Choices = dict[str, Answer | None]
SETTINGS: dict[str, tuple[str, Choices]] = {
    "asset": (phrase("Asset"), {}),
    "column": (phrase("Price column"), {}),
    "dayfirst": (
        phrase("Dates begin with"),
        {phrase("The day"): True, phrase("The month"): False, phrase("The year"): "ymd"},
    ),
    "midnights": (
        phrase("Times are"),
        {phrase("On the day written"): False, phrase("The next day's midnight"): True},
    ),
    "decimal": (phrase("Decimal mark"), {phrase("Point: 1,234.5"): ".", phrase("Comma: 1.234,5"): ","}),
}
LABEL = phrase("Your own price file")
BLANK = {"headline": "", "notes": (), "question": None, "problem": "", "settings": (), "ticker": ""}


class Piece(msgspec.Struct, tag=True):
    at: int


class Sent(msgspec.Struct, tag=True):
    name: str
    size: int


class Settle(msgspec.Struct, tag=True):
    argument: Literal["asset", "column", "dayfirst", "midnights", "decimal", "leaps", "replace"]
    value: str | bool | None


class Keep(msgspec.Struct, tag=True):
    name: str


class PriceUpload(Widget):
    """Reads a file, shows what was understood and asks what is ambiguous. `value` is the last `Prices` read.

    With `keep`, it offers to keep them for other pages, unless the app is open to the local network.
    """

    value = Instance(Prices, allow_none=True)

    def __init__(self, label: str = LABEL, keep: bool = True) -> None:
        super().__init__("charts/upload.js")
        self._label = label
        self._keep = keep and not environment.open_to_network()
        self._arriving = bytearray()
        self._file = b"", ""
        self._answers: dict[str, Any] = {}
        self._found: dict[str, list[str]] = {}  # the file's assets and columns
        self._replacing = ""  # the name that awaits a confirmation
        self._show()

    def load(self, content: bytes, filename: str = "") -> None:
        """Read a file as if it had been chosen in the browser."""
        self._file, self._answers, self._found = (content, filename), {}, {}
        self._read()

    def receive(self, message: Any, buffers: list[Any]) -> None:
        match msgspec.convert(message, Piece | Sent | Settle | Keep):
            case Piece(at) if buffers and at + len(buffers[0]) <= MAX_BYTES:
                self._arriving[at:] = buffers[0]
            case Sent(name, size):
                self._arrived(name[:200], size)
                self.send({"read": True})
            case Settle("replace", value):
                if self._replacing and self.value:
                    name, self._replacing = self._replacing, ""
                    if value:
                        self._save(name, self.value)
                    else:
                        self._show_prices(self.value)
            case Settle(argument, value):
                # What was said of one asset, or of one reading's leaps, does not hold for another.
                self._answers = {} if argument == "asset" else self._answers | {"leaps": None}
                self._answers[argument] = value
                self._read()
            case Keep(name) if self._keep and self.value:
                self._save(name, self.value, ask=True)

    def _arrived(self, name: str, size: int) -> None:
        content, self._arriving = bytes(self._arriving), bytearray()
        if size > MAX_BYTES:
            self._show(problem=f"{name}: {told(TooLarge())}")
        elif size != len(content):
            self._show(problem=say("{name} did not arrive whole. Choose it again.", name=name))
        else:
            self.load(content, name)

    def _read(self) -> None:
        content, name = self._file
        file = io.BytesIO(content)
        file.name = name
        self._replacing = ""
        try:
            prices = read_prices(file, **self._answers)
        except Ambiguous as doubt:
            if doubt.argument == "asset":
                self._found["asset"] = [*doubt.choices]
            self._ask(doubt.question, doubt.argument, doubt.choices)
        except ValueError as error:
            self._show(
                problem=f"{file.name}: {told(error)}", settings=self._settings() if self._answers else []
            )
        else:
            self._found["column"] = list(prices.reading.columns if prices.reading else ())
            self._show_prices(prices)
            self.value = prices

    def _ask(self, text: str, argument: str, choices: dict[str, Answer]) -> None:
        text, given = told(text), [(told(label), answer) for label, answer in choices.items()]
        labels = [(k if k == answer else k[0].upper() + k[1:], answer) for k, answer in given]
        question = {"text": text, "argument": argument, "choices": labels}
        self._show(headline=text, question=question, settings=self._settings() if self._answers else [])

    def _save(self, name: str, prices: Prices, ask: bool = False) -> None:
        try:
            if ask and (loss := store.loss(name, prices)):
                self._replacing = name
                self._ask(loss, "replace", {say("Keep the old prices"): False, say("Replace them"): True})
                return
            entry = store.save(name, replace(prices, name=name.strip()[:40]))
        except ValueError as error:
            self._show_prices(prices, problem=told(error))
        else:
            self._show_prices(
                prices, headline=say("Kept as {ticker}. Every page can now use it.", ticker=entry.ticker)
            )
            KEPT.changes += 1

    def _settings(self) -> list[dict[str, Any]]:
        settings: list[dict[str, Any]] = []
        for argument, (label, fixed) in SETTINGS.items():
            answer = self._answers.get(argument)
            found: Choices = {told(name): name for name in self._found.get(argument, ())}
            offered = {say(words): value for words, value in fixed.items()} or found
            choices: Choices = {say("Automatic"): None, **offered}
            if answer not in choices.values():
                choices[str(answer)] = answer
            index = [*choices.values()].index(answer)
            settings.append(
                {"label": label, "argument": argument, "choices": [*choices.items()], "index": index}
            )
        return [setting for setting in settings if len(setting["choices"]) > 1]

    def _show_prices(self, prices: Prices, **more: str) -> None:
        headline, *notes = prices.describe()
        ticker = prices.name if self._keep else ""
        self._show(
            **{"headline": headline, "notes": notes, "settings": self._settings(), "ticker": ticker, **more}
        )

    def _show(self, **parts: Any) -> None:
        self.state = {"label": self._label, "limit": MAX_BYTES, **BLANK, **parts}
