"""A teacher's Markdown, cleaned and cut into screens exactly as a notebook's cell would be."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from cryptogames.base.words import Refused
from cryptogames.course import prose

LONGEST = 5_000  # characters, without its pictures
NOWHERE = Path("\0")  # no file has such a path, so no picture is ever read from the server's disk
PICTURE = re.compile(r"data:(image/[\w+.-]+);base64,([A-Za-z0-9+/=]+)")
MOST_PASSES = 4


def one_line(text: str) -> str:
    visible = "".join(letter for letter in " ".join(text.split()) if unicodedata.category(letter) != "Cc")
    return " ".join(visible.split())


@lru_cache(maxsize=128)
def _contained(markdown: str) -> prose.Contained:
    if len(PICTURE.sub("", markdown)) > LONGEST:
        raise Refused("A text has at most {n:,} characters. Put the rest in another step.", n=LONGEST)
    return prose.contained(markdown, {}, NOWHERE)


def left_out(markdown: str) -> list[str]:
    """The pictures, tags, formulas and links in it that a class cannot be given."""
    losses = _contained(markdown).losses
    return [loss.facts[name] for loss in losses for name in loss.facts if name != "limit"]


def whole(markdown: str) -> str:
    """A note, which a second cleaning leaves as it is."""
    for _ in range(MOST_PASSES):
        cleaned = _contained(markdown).markdown.strip()
        if cleaned == markdown:
            return cleaned
        markdown = cleaned
    raise _tangled()


@lru_cache(maxsize=128)
def screens(markdown: str) -> tuple[str, ...]:
    """Each of them, as a cell of its own, is that one screen again."""
    found = [markdown]
    for _ in range(MOST_PASSES):
        pieces = [piece for text in found for piece in prose.pieces(_contained(text).markdown)]
        texts = [piece for piece in pieces if isinstance(piece, str)]
        if len(texts) < len(pieces):
            raise Refused("A heading with ## or ### would begin a section. Add a section, or use # or ####.")
        if texts == found:
            return tuple(texts)
        found = texts
    raise _tangled()


def caption(markdown: str) -> str:
    """Its screens, joined as a notebook's are."""
    for _ in range(MOST_PASSES):
        joined = "\n\n".join(screens(markdown))
        if joined == markdown:
            return joined
        markdown = joined
    raise _tangled()


def _tangled() -> Refused:
    return Refused("Its formatting cannot be read. Take out any HTML or comment that is not closed.")
