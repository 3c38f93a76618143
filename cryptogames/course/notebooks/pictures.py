"""A cell's pictures go inside its Markdown, so that a lesson needs no other file and no other host."""

import base64
import re
from collections.abc import Callable, Iterator, Mapping
from html import escape
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_to_bytes

from cryptogames.base.words import phrase
from cryptogames.course.notebooks import markdown
from cryptogames.course.notebooks.tags import TagReader
from cryptogames.spec import Note

LARGEST = 500_000  # bytes; each phone is sent it
KINDS = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".bmp": "image/bmp",
    ".svg": "image/svg+xml",
}

_OUTSIDE = phrase("Cell {cell}: the picture {name} is on another site, so it is left out. Paste it in.")
_MISSING = phrase("Cell {cell}: the picture {name} was not found. Paste it in, or keep it beside the file.")
_DAMAGED = phrase("Cell {cell}: the picture {name} is damaged. Paste it in again.")
_TOO_LARGE = phrase("Cell {cell}: the picture {name} is over {limit} KB, so it is left out.")

Attachments = Mapping[str, Mapping[str, Any]]


class _Lost(Exception):
    def __init__(self, words: str, name: str) -> None:
        self.note = Note(words, {"name": name[:80], "limit": str(LARGEST // 1000)})


class _Picture(NamedTuple):
    typed: str
    address: str
    words: str  # what stands in for it
    attributes: dict[str, str] | None = None  # if it was typed as HTML

    def retyped(self, address: str) -> str:
        if self.attributes is None:
            return f"![{self.words}]({address})"
        attributes = self.attributes | {"src": address}
        return "<img" + "".join(f' {name}="{_one_line(value)}"' for name, value in attributes.items()) + ">"


def _one_line(text: str) -> str:
    return escape(" ".join(text.split())).replace("|", "&#124;")  # it may be in a table


class _Tags(TagReader):
    def __init__(self, markup: str) -> None:
        super().__init__()
        self.pictures: list[_Picture] = []
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "img":
            given = {name: value or "" for name, value in attrs}
            typed, words = self.get_starttag_text() or "", _one_line(given.get("alt", ""))
            self.pictures.append(_Picture(typed, given.get("src", "").strip(), words, given))


def _pictures(source: str) -> Iterator[_Picture]:
    tree = markdown.Tree(source)
    typed = tree.masked.typed
    for token in markdown.leaves(tree.tokens):
        if token.type == "image":
            words = " ".join(typed(token.content).split()).replace("|", r"\|")
            yield _Picture(typed(token.meta["typed"]), typed(str(token.attrs["src"])), words)
        elif token.type in ("html_block", "html_inline"):
            yield from _Tags(typed(token.content)).pictures


def inlined(source: str, attachments: Attachments, folder: Path, lost: Callable[[Note], object]) -> str:
    """A picture that can't be had gives way to its words, and `lost` hears why."""
    done = 0
    for picture in _pictures(source):
        try:
            retyped = picture.retyped(_data_address(picture.address, attachments, folder))
        except _Lost as cause:
            lost(cause.note)
            retyped = picture.words
        if place := _place(source, picture.typed, done):
            source = source[: place.start] + retyped + source[place.stop :]
            done = place.start + len(retyped)
    return source


def _place(source: str, typed: str, start: int) -> range | None:
    """The parser has taken the margins from a picture's lines, and the backslash from a table's `\\|`."""
    first, *others = re.split(r"[\s|]+", typed)
    while (start := source.find(first, start)) >= 0:
        end = start + len(first)
        for word in others:
            gap = re.compile(r"[\s>|\\]*").match(source, end)
            end = source.find(word, end, (gap.end() if gap else end) + len(word))
            if end < 0:
                break
            end += len(word)
        if end >= 0 and not markdown.is_quoted(source, start, start + 1):
            return range(start, end)
        start += 1
    return None


def _data_address(address: str, attachments: Attachments, folder: Path) -> str:
    if pasted := re.fullmatch(r"data:(image/[\w+.-]+)([^,]*),(.*)", address, re.DOTALL):
        kind, options, data = pasted.groups()
        content = _decoded(unquote(data), kind) if options.endswith(";base64") else unquote_to_bytes(data)
        return _encoded(kind, content, kind)
    name = unquote(address).removeprefix("attachment:")
    for kind, data in (attachments.get(name) or attachments.get(address.partition(":")[2]) or {}).items():
        if kind in KINDS.values():
            text = "".join(data)
            return _encoded(kind, text.encode() if text.lstrip()[:1] == "<" else _decoded(text, name), name)
    if re.match(r"https?:|//", address, re.IGNORECASE):
        raise _Lost(_OUTSIDE, name)
    return _from_file(unquote(re.split("[?#]", address)[0]).removeprefix("attachment:"), folder)


def _from_file(name: str, folder: Path) -> str:
    kind, beside = KINDS.get(Path(name).suffix.lower()), not PureWindowsPath(name).anchor
    try:
        content = (folder / name.replace("\\", "/")).read_bytes() if kind and beside else b""
    except (OSError, ValueError):
        content = b""
    if not (kind and content):
        raise _Lost(_MISSING, name)
    return _encoded(kind, content, name)


def _decoded(text: str, name: str) -> bytes:
    try:
        return base64.b64decode(text + "==")
    except ValueError:
        raise _Lost(_DAMAGED, name) from None


def _encoded(kind: str, content: bytes, name: str) -> str:
    if len(content) > LARGEST:
        raise _Lost(_TOO_LARGE, name)
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
