"""A site's files, gathered in memory and then put in place of an earlier build's."""

import hashlib
import re
from pathlib import Path, PurePosixPath

from cryptogames.base.paths import write_whole

LIST = "cryptogames-files.txt"
"""Names what a build wrote, which is all that a later one may replace or delete."""
_OURS = re.compile(r"(?:[\w-]+/)?[^/\\:.][^/\\:]*")


class Output:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def add(self, name: str, data: bytes) -> str:
        """Add a file with its hash in its name, so that a browser may keep it for good. Gives its path."""
        path = PurePosixPath(name)
        stem = re.sub(r"[^\w-]", "-", path.stem, flags=re.ASCII)
        return self.put(f"files/{stem}.{hashlib.sha256(data).hexdigest()[:12]}{path.suffix}", data)

    def put(self, path: str, data: bytes) -> str:
        self.files[path] = data
        return path

    def write(self, folder: Path) -> None:
        """Pages go in after what they need, and old files go last, so a site in use stays whole."""
        before = earlier_files(folder)
        refuse_strangers(folder, [path for path in self.files if path not in before])
        _list(folder, before | self.files.keys())
        for path in sorted(self.files, key=lambda path: path.endswith(".html")):
            target = folder / path
            if not target.is_file() or target.read_bytes() != self.files[path]:
                write_whole(target, self.files[path])
        for path in before - self.files.keys():
            (folder / path).unlink(missing_ok=True)
        _list(folder, set(self.files))


def earlier_files(folder: Path) -> set[str]:
    if not (folder / LIST).is_file():
        return set()
    return set(filter(_OURS.fullmatch, (folder / LIST).read_text(encoding="utf-8").splitlines()))


def refuse_strangers(folder: Path, paths: list[str]) -> None:
    if taken := [path for path in paths if (folder / path).exists()]:
        raise ValueError(
            f"{folder / taken[0]} is not from an earlier build, and would be replaced. "
            "Move it away, or choose another folder."
        )


def _list(folder: Path, paths: set[str]) -> None:
    write_whole(folder / LIST, "".join(f"{path}\n" for path in sorted(paths)).encode())
