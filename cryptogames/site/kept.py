"""What earlier builds made, each thing under the hash of all that it was made from."""

import hashlib
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path

import msgspec

from cryptogames.base.paths import PACKAGE, data_folder, write_whole

SPARE = 100  # things that this build did not use
DRAWING_LIBRARIES = ("babel", "fpdf2", "matplotlib", "numpy")


class Kept:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._used: set[Path] = set()

    def get(self, source: object, make: Callable[[], bytes]) -> bytes:
        """What `make` gives. A file that has been damaged is made again."""
        path = self._folder / fingerprint(source)
        stored = path.read_bytes() if path.is_file() else b""
        digest, data = stored[:32], stored[32:]
        if hashlib.sha256(data).digest() != digest:
            data = make()
            write_whole(path, hashlib.sha256(data).digest() + data)
        path.touch()
        self._used.add(path)
        return data

    def tidy(self) -> None:
        unused = sorted(set(self._folder.glob("*")) - self._used, key=lambda path: -path.stat().st_mtime)
        for path in unused[SPARE:]:
            path.unlink(missing_ok=True)


def fingerprint(source: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(source, order="deterministic")).hexdigest()


def of_files(paths: Iterable[Path]) -> str:
    return fingerprint([(path.name, path.read_bytes()) for path in sorted(paths) if path.is_file()])


def of_drawing_code() -> str:
    """All of ours that a chart or a PDF may depend on. Questions are none of it."""
    widgets = data_folder("widgets")
    files = [
        *(path for pattern in ("*.py", "*.toml") for path in PACKAGE.rglob(pattern)),
        *widgets.rglob("*.svg"),
        *widgets.rglob("*.json"),
        widgets / "kit" / "theme.css",
    ]
    ours = of_files(path for path in files if path.name != "questions.toml")
    return fingerprint([ours, *map(version, DRAWING_LIBRARIES)])
