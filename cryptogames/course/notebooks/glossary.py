"""The glossary's notebook as a dictionary, from which a lesson's bold words take their meanings."""

import re
from functools import cache
from html import escape, unescape

from cryptogames.base import language
from cryptogames.base.paths import data_folder
from cryptogames.course.notebooks import files

_ENTRY = re.compile(r"\*\*(.+?)\.?\*\*(?: \(.*?\)\.)? (.+)")  # a translation gives the English in brackets
_OR = re.compile(r", \w+ ")  # as in "Cryptocurrency, or coin"
_NAMES = ("Bitcoin", "Ponzi")
_BOLD = re.compile(r"<strong>([^<]+)</strong>")


def explained(html: str) -> str:
    """Each bold term can be tapped. kit/markup.css then shows its meaning."""
    return _BOLD.sub(_with_meaning, html)


def _with_meaning(bold: re.Match[str]) -> str:
    meanings, words = _meanings(language.current()), unescape(bold[1])
    for term in (words, words.removesuffix("s"), words.removesuffix("es")):
        if term in meanings:
            meaning = escape(meanings[term])
            return f'<strong class="cg-term" tabindex="0" data-meaning="{meaning}">{bold[1]}</strong>'
    return bold[0]


@cache
def _meanings(spoken: str) -> dict[str, str]:
    """By the term as it stands inside a sentence, so that "**Run** the cell" is not about a bank."""
    cells = files.load(data_folder("notebooks") / "glossary.ipynb").cells
    paragraphs = (paragraph.strip() for cell in cells for paragraph in cell.source.split("\n\n"))
    entries = (_ENTRY.fullmatch(language.translate(paragraph)) for paragraph in paragraphs)
    return {_in_a_sentence(term): entry[2] for entry in entries if entry for term in _OR.split(entry[1])}


def _in_a_sentence(term: str) -> str:
    return term if term.isupper() or term.startswith(_NAMES) else term[0].lower() + term[1:]
