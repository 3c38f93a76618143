"""What all our widgets share."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import anywidget
import msgspec
from traitlets import Dict

from cryptogames.base import language
from cryptogames.base.bundle import bundle


class Widget(anywidget.AnyWidget):
    """Its screen, which these modules below widgets/ draw, is a function of `state`."""

    state: Any = Dict().tag(sync=True)

    def __init__(self, *modules: str | Path, **traits: object) -> None:
        self._phrases: dict[str, str] = {}
        self._esm = bundle("kit/parts.js", *modules)
        super().__init__(**traits)
        self.layout.width = "100%"
        self.on_msg(self._hear)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: open this notebook in JupyterLab or Voilà to use it>"

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> dict[str, Any]:
        """In another language, the state goes after the translations of its phrases."""
        state: dict[str, Any] = super().get_state(key, drop_defaults)
        if language.current() == language.ENGLISH:
            return state
        shown = [value for name, value in state.items() if not name.startswith("_")]
        texts = [
            json.dumps(shown, ensure_ascii=False, default=str),
            *(value for value in shown if isinstance(value, str)),
        ]
        self._phrases |= (new := language.phrases_in("\n".join(texts), self._phrases))
        return {"phrases": dict(self._phrases), **state} if new or key is None else state

    def receive(self, message: Any, buffers: list[Any]) -> None:
        """Act on a message from the browser. One of the wrong shape is dropped."""

    def _hear(self, widget: object, message: object, buffers: list[Any]) -> None:
        with suppress(msgspec.ValidationError):
            self.receive(message, buffers)
