"""One teacher's own lessons, each in a file."""

import hmac
import re
import secrets
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cryptogames.base.paths import write_whole
from cryptogames.base.words import Refused
from cryptogames.course.editing.changes import Change, changed
from cryptogames.course.editing.document import Document, check_size, read_file
from cryptogames.course.steps import LONGEST_TITLE

MOST_LESSONS = 100
MOST_BYTES = 50_000_000  # of all of them
MOST_WRITERS = 50  # tabs whose last change is remembered

NAME = re.compile(r"my-[0-9a-f]{10}(-\d+)?")
LINK = re.compile(rf"(?P<name>{NAME.pattern})\.(?P<secret>[0-9a-f]{{32}})")


class Kept(Struct, frozen=True):
    """The document's format version stands for this too."""

    document: Document
    source: str = ""  # the name or the link that it was copied from
    revision: int = 1
    secret: str = ""  # in the link for colleagues, while there is one
    applied: dict[str, int] = {}  # by tab, its last change's serial, so that one sent twice counts once


class _Unchecked(Struct):
    document: msgspec.Raw


class Listed(NamedTuple):
    name: str
    title: str
    source: str
    revision: int
    size: int
    changed: int


class Shelf:
    def __init__(self, teachers_folder: Path) -> None:
        self._folder = teachers_folder / "lessons"

    def _path(self, name: str) -> Path:
        if not NAME.fullmatch(name):
            raise Refused("You have no such lesson. It may have been deleted.")
        return self._folder / f"{name}.json"

    def listed(self) -> list[Listed]:
        """The one that was changed last comes first."""
        files = {path: path.stat() for path in self._folder.glob("*.json") if NAME.fullmatch(path.stem)}
        found = (
            _listed(path, about.st_size, about.st_mtime_ns, about.st_ino) for path, about in files.items()
        )
        return sorted(found, key=lambda lesson: -lesson.changed)

    def get(self, name: str) -> Kept:
        return _read(self._path(name))

    def add(self, document: Document, source: str = "") -> str:
        """If its title is taken, it gets a number."""
        others = self.listed()
        if len(others) >= MOST_LESSONS:
            raise Refused("You can keep at most {n} lessons of your own. Delete one first.", n=MOST_LESSONS)
        numbered = (f"{document.title[: LONGEST_TITLE - 6]} ({number})" for number in count(2))
        title, taken = document.title, {other.title for other in others}
        while title in taken:
            title = next(numbered)
        name = f"my-{secrets.token_hex(5)}"
        self.put(name, Kept(document.titled(title), source))
        return name

    def put(self, name: str, kept: Kept) -> None:
        check_size(kept.document)
        data, sizes = msgspec.json.encode(kept), {other.name: other.size for other in self.listed()}
        growth = len(data) - sizes.get(name, 0)
        if growth > 0 and sum(sizes.values()) + growth > MOST_BYTES:
            raise Refused("Your lessons take at most {n} MB in all. Delete one first.", n=MOST_BYTES // 10**6)
        write_whole(self._path(name), data)

    def apply(self, name: str, writer: str, changes: Iterable[Change]) -> Refused | None:
        """A change that cannot be made is passed over, so that it holds up no other. This says why."""
        before = self.get(name)
        document, done, refusal = before.document, before.applied.get(writer, 0), None
        for change in (change for change in changes if change.serial > done):
            done = change.serial
            try:
                document = changed(document, change)
            except Refused as error:
                refusal = error
        others = [(tab, serial) for tab, serial in before.applied.items() if tab != writer]
        before = replace(before, applied=dict([*others, (writer, done)][-MOST_WRITERS:]))
        revision = before.revision if document == before.document else before.revision + 1
        try:
            self.put(name, replace(before, document=document, revision=revision))
        except Refused as too_large:
            write_whole(self._path(name), msgspec.json.encode(before))
            return too_large
        return refusal

    def share(self, name: str, shared: bool) -> None:
        kept = self.get(name)
        self.put(name, replace(kept, secret=(kept.secret or secrets.token_hex(16)) if shared else ""))

    def shared_as(self, link: re.Match[str]) -> Document | None:
        if not self._path(link["name"]).is_file():
            return None
        kept = self.get(link["name"])
        return kept.document if hmac.compare_digest(kept.secret, link["secret"]) else None

    def delete(self, name: str) -> None:
        self._path(name).unlink(missing_ok=True)


def _read(path: Path) -> Kept:
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        raise Refused("You have no such lesson. It may have been deleted.") from None
    try:
        read_file(bytes(msgspec.json.decode(data, type=_Unchecked).document))
        return msgspec.json.decode(data, type=Kept)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refused("This lesson’s file is damaged: {cause}", cause=str(error)[:200]) from None


@lru_cache(maxsize=5_000)
def _listed(path: Path, size: int, modified: int, inode: int) -> Listed:
    """A damaged one is listed under its name, and says what is wrong when it is opened."""
    try:
        kept = _read(path)
    except Refused:
        return Listed(path.stem, path.stem, "", 0, size, modified)
    return Listed(path.stem, kept.document.title, kept.source, kept.revision, size, modified)
