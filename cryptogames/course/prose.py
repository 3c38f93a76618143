"""A lesson's Markdown: cut into pieces that fit a screen, translated, and made into HTML for any phone."""

import base64
import mimetypes
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from html import escape, unescape
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import mistune
from mistune.util import striptags

from cryptogames.base.language import translate

LINES, LINE_LENGTH = 13, 70  # what the class's screen holds, with room for a longer language
PICTURE_LINES = 9
LARGEST_PICTURE = 500_000  # bytes; each phone is sent it
KEPT_TAG = re.compile(r"</?(?:small|sub|sup|b|i|em|strong|u|br ?/?)>")
# A fence, a heading or a rule; or else the lines up to one of those, or to an empty line.
_STARTS = r"(?:```|#{1,6} |-{3,}[ \t]*$)"
BLOCK = re.compile(
    rf"^```[\s\S]*?(?:^```|\Z)|^(?=#|-){_STARTS}.*|^.*\S.*(?:\n(?!{_STARTS}).*\S.*)*", re.MULTILINE
)
HEADING = re.compile(r"(#{1,6}) +(.*?)(\s*(?:<small>|\()(\d{1,3}) min(?:utes?)?(?:</small>|\)))?\s*")
PICTURE = re.compile(r"(!\[[^\]]*\]\()<?([^)>\"]+?)>?(?: +\"[^\"]*\")?\)")


class Heading(NamedTuple):
    title: str
    minutes: int | None


class _Renderer(mistune.HTMLRenderer):
    """Other HTML is reduced to its text, and no picture comes from another host."""

    def inline_html(self, html: str) -> str:
        return html if KEPT_TAG.fullmatch(html) else ""

    def block_html(self, html: str) -> str:
        return f"<p>{escape(unescape(striptags(html)))}</p>"

    def link(self, text: str, url: str, title: str | None = None) -> str:
        if not url.startswith(("https://", "http://")):
            return f'<a data-page="{escape(url)}">{text}</a>'
        return f'<a href="{escape(url)}" target="_blank" rel="noreferrer">{text}</a>'

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return f'<img src="{escape(url)}" alt="{striptags(text)}">' if url.startswith("data:image/") else text


_MARKDOWN = mistune.create_markdown(renderer=_Renderer(), plugins=["table", "strikethrough"])


@lru_cache(maxsize=200)
def html(source: str) -> str:
    return str(_MARKDOWN(source))


def _worded(block: str) -> str | None:
    """A block's phrase: for a heading, just its title."""
    if heading := HEADING.fullmatch(block):
        return heading[2]
    return None if block.startswith("```") or not re.search(r"[a-z]", block) else block


def phrases(source: str) -> list[str]:
    return [words for block in BLOCK.findall(source) if (words := _worded(block))]


def translated(source: str) -> str:
    """Each paragraph, list, table and heading that is in the catalog, in the language being spoken."""

    def block(found: re.Match[str]) -> str:
        words = _worded(found[0])
        return found[0].replace(words, translate(words), 1) if words else found[0]

    return BLOCK.sub(block, source)


def pieces(source: str, attachments: Mapping[str, Mapping[str, Any]]) -> Iterator[Heading | str]:
    """The second and third levels' headings, and between them Markdown, a screenful at a time."""
    held: list[str] = []
    for block in (part for whole in BLOCK.findall(source) for part in _short_lists(whole)):
        heading, rule = (
            HEADING.fullmatch(block) if re.match("###? ", block) else None,
            block.startswith("---"),
        )
        if held and (heading or rule or sum(map(_lines, [*held, block])) > LINES):
            yield _with_pictures("\n\n".join(held), attachments)
            held = []
        if heading:
            yield Heading(unescape(striptags(html(f"# {heading[2]}"))).strip(), int(heading[4] or 0) or None)
        elif not rule:
            held.append(block)
    if held:
        yield _with_pictures("\n\n".join(held), attachments)


def _lines(block: str) -> float:
    """About how many the class's screen needs."""
    rows = re.sub(r"\s*(</?t[dh]\b[^>]*>)\s*", r"\1 ", html(block)).splitlines()
    lengths = [length for row in rows if (length := len(striptags(row).strip()))]
    return sum(ceil(it / LINE_LENGTH) + 0.4 for it in lengths) + PICTURE_LINES * len(PICTURE.findall(block))


def _short_lists(block: str) -> list[str]:
    """A list that is too long for one screen, item by item."""
    too_long = _lines(block) > LINES and not block.startswith("```")
    return re.split(r"\n(?=\d+\. |[-*] )", block) if too_long else [block]


def _with_pictures(source: str, attachments: Mapping[str, Mapping[str, Any]]) -> str:
    """They travel inside the lesson."""

    def inlined(found: re.Match[str]) -> str:
        name = unquote(found[2])
        if attached := attachments.get(name.removeprefix("attachment:")):
            kind, data = next(iter(attached.items()))
            data = "".join("".join(data).split())
        elif "://" not in name and (kind := mimetypes.guess_type(name)[0] or "").startswith("image/"):
            data = base64.b64encode(Path(name).read_bytes()).decode()
        else:
            raise ValueError(f"Paste the picture {name!r:.80} into its cell, or keep it beside the notebook.")
        if len(data) * 3 // 4 > LARGEST_PICTURE:
            raise ValueError(f"The picture {name!r:.80} is over the limit of {LARGEST_PICTURE // 1000} KB.")
        return f"{found[1]}data:{kind};base64,{data})"

    return PICTURE.sub(inlined, source)
