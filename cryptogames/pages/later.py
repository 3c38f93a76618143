"""In the browser, the modules that play does not import are downloaded only if one of them is wanted."""

import sys
import zlib
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder

from cryptogames.base.paths import PACKAGE

LISTED = "later.txt"  # their files, one on a line
ROOT = PACKAGE.parent


class Finder:
    """It is asked last. `fetch` unpacks them all below `ROOT`, unless that is done, and waits meanwhile."""

    def __init__(self, fetch: Callable[[], object]) -> None:
        self._fetch = fetch
        self._files = set((ROOT / LISTED).read_text(encoding="utf-8").splitlines())

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        if self._files.isdisjoint([f"{stem}.py", f"{stem}/__init__.py"]):
            return None
        self._fetch()
        return PathFinder.find_spec(name, [str((ROOT / stem).parent)])


def add_finder(fetch: Callable[[], object]) -> None:
    sys.meta_path.append(Finder(fetch))


def gunzip(packed: bytes) -> bytes:
    """The browser's own cannot be waited for inside an import."""
    return zlib.decompress(packed, wbits=31)
