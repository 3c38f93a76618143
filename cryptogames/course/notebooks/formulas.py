r"""Formulas. As in JupyterLab, they are set aside before Markdown is parsed, so that none loses a sign."""

import re
from typing import NamedTuple

PICTURE_DATA = r"(?<=;base64,)[A-Za-z0-9+/=]{200,}"  # set aside too, since the parser is slow to read it
# A formula ends with its paragraph, and reaches into no code.
_CHARACTER = r"(?:(?!~~~)[^`\n]|\n(?![ \t>]*\n))"
_BETWEEN_DOLLARS = rf"(?:\\[^`\n]|\{{[^{{}}`\n]*\}}|(?!\$){_CHARACTER})++"
_SET_ASIDE = re.compile(
    rf"""
      (?P<dollar>\\\\?\$)
    | (?P<as_typed>@@\d+@@|{PICTURE_DATA})
    | \$\$(?P<display>{_BETWEEN_DOLLARS})\$\$
    | \$(?P<inline>{_BETWEEN_DOLLARS})\$
    | \\\\\[(?P<brackets>{_CHARACTER}+?)\\\\\]
    | \\\\\((?P<parentheses>{_CHARACTER}+?)\\\\\)
    | (?P<environment>\\begin(?P<name>\{{[a-zA-Z]+\*?\}}){_CHARACTER}*?\\end(?P=name))
    """,
    re.VERBOSE,
)
_MARK = re.compile(r"@@(\d+)@@")
# Two dollar signs of money. JupyterLab makes a formula of the words between them, which nobody means.
_MONEY = re.compile(
    r"""
      \$[-+.]?\d[^$]*\$[-+.]?\d                 # from $12 to $30
    | \$[^\s$][^$]*[\s(]\**\$\w                 # $BTC and $ETH; $5, or $x$
    | \$\ \d[^$\\=]*[a-z]\ \$\ \d               # from $ 12 to $ 30
    | (?:(?<=\d)|(?<=\d\s))\$[\s.,;:)][^$\\=]*\d\s?\$    # from 12$ to 30$
    | \$\)                                      # Price ($) and value ($)
    """,
    re.VERBOSE,
)


class Formula(NamedTuple):
    typed: str
    tex: str
    display: bool  # on a line of its own


class _Aside(NamedTuple):
    typed: str
    shown: Formula | str


class Masked:
    """Markdown in which each line of each formula is a mark, such as @@0@@. It keeps its number of lines."""

    def __init__(self, source: str) -> None:
        self._asides: list[_Aside] = []
        parts, done, start = [], 0, 0
        while found := _SET_ASIDE.search(source, start):
            if found["inline"] and _MONEY.match(source, found.start()):
                start = found.start() + 1
                continue
            parts += [source[done : found.start()], self._set_aside(found)]
            done = start = found.end()
        self.text = "".join([*parts, source[done:]])

    def _set_aside(self, found: re.Match[str]) -> str:
        if found["dollar"]:
            return self._mark(found[0], "$")
        if found["as_typed"]:
            return self._mark(found[0], found[0])
        typed, tex = found[0], found[found.lastgroup or 0]
        line_start = found.string.rfind("\n", 0, found.start()) + 1
        if found.string[line_start : found.start()].lstrip().startswith(">"):
            typed, tex = (re.sub(r"\n[ \t>]*", "\n", text) for text in (typed, tex))
        first, *others = found[0].split("\n")
        marks = [self._mark(first, Formula(typed, tex, found.lastgroup not in ("inline", "parentheses")))]
        for line in others:
            rest = line.lstrip(" \t>")  # the margin keeps the line in its list, quotation or code
            marks.append(line.removesuffix(rest) + self._mark(rest, ""))
        return "\n".join(marks)

    def _mark(self, typed: str, shown: Formula | str) -> str:
        self._asides.append(_Aside(typed, shown))
        return f"@@{len(self._asides) - 1}@@"

    def _aside(self, mark: str) -> _Aside:
        """Entities can spell a mark that was never made."""
        found = _MARK.fullmatch(mark)
        made = found and len(found[1]) < 9 and int(found[1]) < len(self._asides)
        return self._asides[int(mark.strip("@"))] if made else _Aside(mark, mark)

    def typed(self, text: str) -> str:
        """A part of the masked text as it was typed, for code and addresses."""
        return _MARK.sub(lambda mark: self._aside(mark[0]).typed, text)

    def shown(self, text: str) -> list[Formula | str]:
        """The same as words and formulas."""
        return [self._aside(part).shown for part in re.split(r"(@@\d+@@)", text)]
