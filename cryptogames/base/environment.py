"""Where this process runs, as its environment tells. The server says so here, and its kernels ask here."""

import os
import sys
from pathlib import Path

_LAN, _GAMES = "CRYPTOGAMES_LAN", "CRYPTOGAMES_GAMES"
LANGUAGE = "CRYPTOGAMES_LANG"


def skip_iri_grammar() -> None:
    """Call this before Jupyter or nbformat is imported, to start several seconds sooner.

    jsonschema compiles this optional grammar on import, to check a format that no notebook uses.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def in_app() -> bool:
    """Whether this kernel serves a page of the app, which a refresh runs again, and not JupyterLab."""
    return os.environ.get("SERVER_SOFTWARE", "").startswith("voila/")


def open_to_network() -> bool:
    """Whether the visitor may be anyone on the local network."""
    return bool(os.environ.get(_LAN))


def announce_network() -> None:
    os.environ[_LAN] = "1"


def games_folder() -> Path | None:
    """Where the teacher's own games are."""
    return Path(os.environ[_GAMES]).expanduser() if os.environ.get(_GAMES) else None


def announce_games(folder: Path) -> None:
    os.environ[_GAMES] = str(folder)


def language() -> str:
    """The wish of whoever started this process. A server's visitors have their own."""
    return os.environ.get(LANGUAGE, "")


def announce_language(code: str) -> None:
    os.environ[LANGUAGE] = code
