"""What a server's owner said when asked whether to download real prices. They are asked only once."""

from pathlib import Path
from typing import Literal

import msgspec

from cryptogames.base.paths import home, write_whole
from cryptogames.base.words import Refused
from cryptogames.market import store


class Answer(msgspec.Struct, frozen=True):
    format: Literal[1]
    download: bool


def answer() -> bool | None:
    """None if they have given none, or if it cannot be read."""
    try:
        return msgspec.json.decode(_path().read_bytes(), type=Answer).download
    except (OSError, ValueError, msgspec.MsgspecError):
        return None


def remember(download: bool) -> None:
    try:
        write_whole(_path(), msgspec.json.encode(Answer(1, download)))
    except OSError as error:
        raise Refused(
            "Cannot save your answer in {folder}: {cause}.", folder=home(), cause=error.strerror
        ) from error


def worth_asking() -> bool:
    return answer() is None and not any(entry.prices.daily for entry in store.entries())


def _path() -> Path:
    return home() / "download-prices.json"
