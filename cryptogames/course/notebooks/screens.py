"""Markdown cut along its tree: into screens for a class, and into phrases for a translator."""

import re
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode

from cryptogames.course.notebooks.cleaning import Reading
from cryptogames.course.notebooks.markdown import Tree, labels, leaves, lines_of
from cryptogames.course.notebooks.tags import TagReader

LINES, LINE_LENGTH = 13, 70  # what the class's screen holds, with room for a longer language
PICTURE_LINES = 9
_TIMED = re.compile(r"(.*?)\s*(?:<small>|\()(\d{1,3}) min(?:utes?)?(?:</small>|\))", re.DOTALL)
_NAMED_PICTURE = re.compile(r"<figure data-picture=[^>]*></figure>")
_CONTAINERS = {"div", "details", "center", "table", "blockquote", "section", "article", "aside", "figure"}
_CONTAINERS |= {"ul", "ol", "dl", "pre", "span", "font", "b", "i", "video", "iframe", "svg"}


class Title(NamedTuple):
    """A heading's words as they were typed, without the time that it plans."""

    typed: str
    minutes: int | None


def title_of(tree: Tree, heading: SyntaxTreeNode) -> Title:
    typed = tree.masked.typed(heading.children[0].content)
    timed = _TIMED.fullmatch(typed)
    return Title(timed[1], int(timed[2]) or None) if timed else Title(typed, None)


class Passage(NamedTuple):
    lines: range
    words: str


def phrases(tree: Tree) -> list[Passage]:
    """In order: each heading's title, and each run of other lines that is not code."""
    found: list[Passage] = []
    runs: list[range] = []
    for block in tree.blocks:
        if block.type == "heading":
            found.append(Passage(lines_of(block), title_of(tree, block).typed))
        elif block.type not in ("fence", "code_block", "hr"):
            for line in (line for line in lines_of(block) if tree.lines[line].strip()):
                start = runs.pop().start if runs and runs[-1].stop == line else line
                runs.append(range(start, line + 1))
    passages = (Passage(lines, tree.typed(lines)) for lines in runs)
    found += [passage for passage in passages if re.search("[a-z]", _NAMED_PICTURE.sub("", passage.words))]
    return sorted((phrase for phrase in found if phrase.words), key=lambda phrase: phrase.lines.start)


class _Part(NamedTuple):
    """What is never cut in two."""

    typed: str
    lines: range
    height: float
    labels: list[str]  # of the links that are defined elsewhere in the cell


def screens(tree: Tree) -> Iterator[Title | str]:
    """The second and third levels' headings, and between them Markdown, a screenful at a time."""
    held: list[_Part] = []
    for part in _parts(tree):
        fits = isinstance(part, _Part) and sum(other.height for other in [*held, part]) <= LINES
        if held and not fits:
            yield _joined(tree, held)
            held = []
        if isinstance(part, Title):
            yield part
        elif part is not None:
            held.append(part)
    if held:
        yield _joined(tree, held)


def _parts(tree: Tree) -> Iterator[_Part | Title | None]:
    """None stands for a rule, which ends a screen."""
    for blocks in _whole_elements(tree.blocks):
        first, part = blocks[0], _part(tree, blocks)
        if first.type == "hr":
            yield None
        elif first.type == "heading" and first.tag in ("h2", "h3"):
            yield title_of(tree, first)
            if "<img" in tree.rendered(first.to_tokens()):  # an outline holds only words
                yield part
        elif first.type.endswith("_list") and part.height > LINES:
            yield from _items(tree, first)
        elif part.height:
            yield part


def _items(tree: Tree, listed: SyntaxTreeNode) -> Iterator[_Part]:
    """A list's items, of which any may start a screen. So each needs its true number, whatever was typed."""
    for number, item in enumerate(listed.children, int(listed.attrs.get("start", 1))):
        part = _part(tree, [item])
        if item.info:
            indent = " " * (len(str(number)) - len(item.info))
            part = part._replace(
                typed=part.typed.replace(item.info, str(number), 1).replace("\n", f"\n{indent}")
            )
        yield part


class _Nesting(TagReader):
    depth = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _CONTAINERS:
            self.depth += 1

    def handle_endtag(self, tag: str) -> None:
        if tag in _CONTAINERS and self.depth:
            self.depth -= 1


def _whole_elements(blocks: list[SyntaxTreeNode]) -> Iterator[list[SyntaxTreeNode]]:
    """Each block alone, but for those between an element's tags, such as the answer inside <details>."""
    nesting = _Nesting()
    held: list[SyntaxTreeNode] = []
    for block in blocks:
        if held or block.type == "html_block":
            for token in leaves(block.to_tokens()):
                if token.type in ("html_block", "html_inline"):
                    nesting.feed(token.content)
        held.append(block)
        if not nesting.depth:
            yield held
            held = []
    if held:
        yield held


def _part(tree: Tree, blocks: list[SyntaxTreeNode]) -> _Part:
    tokens = [token for block in blocks for token in block.to_tokens()]
    start, stop = lines_of(blocks[0]).start, lines_of(blocks[-1]).stop
    while stop > start + 1 and not tree.lines[stop - 1].strip():
        stop -= 1
    lines = range(start, stop)
    return _Part(tree.typed(lines), lines, _height(tree, tree.rendered(tokens)), labels(tokens))


def _height(tree: Tree, rendered: str) -> float:
    """About how many lines the class's screen needs."""
    rendered = re.sub(r"\s*(</?t[dh]\b[^>]*>)\s*", r"\1 ", rendered)
    reading = Reading(re.sub(r"(<br\b[^>]*>|</(?:tr|li|p)>)", "\\1\n", rendered), tree.masked)
    lengths = [length for row in reading.text.splitlines() if (length := len(row.strip()))]
    apart = [formula for formula in reading.formulas if formula.display]
    pictures = PICTURE_LINES * reading.html.count("<img") + len(_NAMED_PICTURE.findall(reading.html))
    return sum(ceil(length / LINE_LENGTH) + 0.4 for length in lengths) + len(apart) + pictures


def _joined(tree: Tree, parts: list[_Part]) -> str:
    text, stop = "", parts[0].lines.start
    for part in parts:
        text += ("\n" if part.lines.start == stop else "\n\n") + part.typed
        stop = part.lines.stop
    needed = dict.fromkeys(label for part in parts for label in part.labels)
    return "\n\n".join([text.removeprefix("\n"), *(tree.typed(tree.definitions[label]) for label in needed)])
