"""A cell's Markdown as a tree, and without its comments."""

import re
from collections.abc import Iterator
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, image
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.tasklists import tasklists_plugin

from cryptogames.course.notebooks.formulas import PICTURE_DATA, Masked

_PROBE = "\ufdd0"  # Unicode keeps this one for a program's own use


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """The sanitiser is the judge of addresses."""
        return True


def _image(state: StateInline, silent: bool) -> bool:
    """The usual rule, but its token also says how it was typed."""
    start = state.pos
    found = image(state, silent)
    if found and not silent:
        state.tokens[-1].meta["typed"] = state.src[start : state.pos]
    return found


_PARSER = _Parser("commonmark", {"store_labels": True}).enable(["table", "strikethrough"])
_PARSER.use(tasklists_plugin)
_PARSER.inline.ruler.at("image", _image)


class Tree:
    """Its tokens have marks for formulas. `typed` gives the lines that they came from."""

    def __init__(self, source: str) -> None:
        source = re.sub(r"\r\n?", "\n", source)
        self.lines = source.split("\n")
        self.masked = Masked(source)
        self._found: dict[str, Any] = {}
        self.tokens = _PARSER.parse(self.masked.text, self._found)

    @property
    def blocks(self) -> list[SyntaxTreeNode]:
        return SyntaxTreeNode(self.tokens).children

    @property
    def definitions(self) -> dict[str, range]:
        """The lines that give each label, as in [the words][label], its address."""
        return {label: range(*given["map"]) for label, given in self._found.get("references", {}).items()}

    @property
    def idle_lines(self) -> set[int]:
        """Those of the definitions that nothing uses, such as `[//]: # (a comment)`."""
        used = set(labels(self.tokens))
        idle = [lines for label, lines in self.definitions.items() if label not in used]
        idle += [range(*again["map"]) for again in self._found.get("duplicate_refs", ())]
        return {line for lines in idle for line in lines}

    def typed(self, lines: range) -> str:
        return "\n".join(self.lines[lines.start : lines.stop])

    def rendered(self, tokens: list[Token]) -> str:
        """HTML that is not yet clean, and still has the marks."""
        return str(_PARSER.renderer.render(tokens, _PARSER.options, self._found))


def lines_of(node: SyntaxTreeNode) -> range:
    return range(*node.map or (0,))


def leaves(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield from (token.children or ()) if token.type == "inline" else [token]


def labels(tokens: list[Token]) -> list[str]:
    return [token.meta["label"] for token in leaves(tokens) if "label" in token.meta]


def _token_at(source: str, place: int) -> Token | None:
    """The parser gives no columns, so it is asked where a character put at this place ends up."""
    probed = source[:place].replace(_PROBE, " ") + _PROBE + source[place:].replace(_PROBE, " ")
    return next(
        (
            token
            for token in leaves(_PARSER.parse(re.sub(PICTURE_DATA, "", probed)))
            if _PROBE in token.content
        ),
        None,
    )


def is_quoted(source: str, start: int, end: int) -> bool:
    """Whether the markup from `start` to `end` is only shown: in code, or after a backslash."""
    if (start - len(source[:start].rstrip("\\"))) % 2:
        return True
    token = _token_at(source, end)
    return token is not None and token.type in ("fence", "code_block", "code_inline")


def uncommented(source: str) -> str:
    """Without HTML's comments, wherever they start and end, and without Markdown's own."""
    source, start = re.sub(r"\r\n?", "\n", source), 0
    while (start := source.find("<!--", start)) >= 0:
        if is_quoted(source, start, start + len("<!--")):
            start += 1
        else:
            source, start = _without_comment(source, start)
    if "]:" in source:
        tree = Tree(source)
        idle = tree.idle_lines
        source = "\n".join(line for number, line in enumerate(tree.lines) if number not in idle)
    return source


def _without_comment(source: str, start: int) -> tuple[str, int]:
    """The text, and the place from which to read on."""
    token = _token_at(source, start + len("<!--"))
    in_html = token is not None and token.type == "html_block"
    before, (_, closed, after) = source[:start], source[start + len("<!") :].partition("-->")
    if not closed and not in_html:  # then it is text
        return source, start + 1
    margin = before[before.rfind("\n") + 1 :]
    if margin.strip(" \t>"):
        return before + after, start
    after = after.lstrip(" \t")
    if token and in_html and not token.content.lstrip().startswith(f"<!--{_PROBE}") and after[:1] == "\n":
        before, after = before.removesuffix(margin), after[1:]  # an empty line would end the HTML around it
    return before + after, len(before)
