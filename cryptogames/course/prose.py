"""A lesson's Markdown: cut into pieces that fit a screen, translated, and made into HTML for any phone.

Steps import this, also in the site's Python, which has no parser. So each function loads what it needs.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from cryptogames.base import language
from cryptogames.base.paths import data_folder
from cryptogames.base.words import phrase
from cryptogames.spec import Note

_PICTURE = re.compile(r'(<figure data-picture="([a-z-]+)")></figure>')


class Heading(NamedTuple):
    title: str
    minutes: int | None


class Contained(NamedTuple):
    markdown: str
    losses: list[Note]  # what JupyterLab shows of it and a class will not; each lacks the fact `cell`


def picture(name: str | None) -> str:
    """Its markup. It goes inline, so that it takes the page's palette."""
    path = data_folder("widgets") / "pictures" / f"{name}.svg"
    return path.read_text(encoding="utf-8") if path.is_file() else ""


def html(source: str, whole_page: bool = False) -> str:
    """Safe whatever the source. Only a whole page has anchors, and links that lead to other notebooks.

    A word of the glossary in bold carries its meaning, and `<figure data-picture="NAME">` holds that picture.
    """
    from cryptogames.course.notebooks import glossary

    return glossary.explained(_illustrated(source, whole_page))


@lru_cache(maxsize=200)
def _illustrated(source: str, whole_page: bool) -> str:
    from cryptogames.course.notebooks.cleaning import Reading
    from cryptogames.course.notebooks.markdown import Tree, uncommented

    tree = Tree(uncommented(source))
    clean = Reading(tree.rendered(tree.tokens), tree.masked, whole_page).html
    return _PICTURE.sub(lambda found: f'{found[1]} aria-hidden="true">{picture(found[2])}</figure>', clean)


def phrases(source: str) -> list[str]:
    from cryptogames.course.notebooks import markdown, screens

    return [found.words for found in screens.phrases(markdown.Tree(source))]


def translated(source: str) -> str:
    """Each paragraph, list, table and heading that is in the catalog, in the language being spoken."""
    if not language.catalog().phrases:
        return source
    from cryptogames.course.notebooks import markdown, screens

    tree = markdown.Tree(source)
    text = list(tree.lines)
    for lines, words in reversed(screens.phrases(tree)):
        text[lines.start : lines.stop] = [tree.typed(lines).replace(words, language.translate(words), 1)]
    return "\n".join(text)


def contained(source: str, attachments: Mapping[str, Mapping[str, Any]], folder: Path) -> Contained:
    """A cell's Markdown with no comment, and with its pictures inside it. The notebook is in `folder`."""
    from cryptogames.course.notebooks import cleaning, markdown, mathml, pictures

    losses: list[Note] = []
    tree = markdown.Tree(pictures.inlined(markdown.uncommented(source), attachments, folder, losses.append))
    reading = cleaning.Reading(tree.rendered(tree.tokens), tree.masked)
    for tag in dict.fromkeys(reading.active):
        words = phrase("Cell {cell}: its {tag} is left out, since a class gets only text and pictures.")
        losses.append(Note(words, {"tag": f"<{tag}>"}))
    for formula in dict.fromkeys(reading.formulas):
        if not mathml.typeset(formula):
            words = phrase(
                "Cell {cell}: the formula {formula} could not be typeset, so it is shown as typed."
            )
            losses.append(Note(words, {"formula": formula.typed[:80]}))
    for address in dict.fromkeys(reading.pages):
        if (file := address.partition("#")[0]) and not file.endswith(".ipynb"):
            words = phrase("Cell {cell}: a class cannot follow its link to {address}.")
            losses.append(Note(words, {"address": address[:80]}))
    if any(token.type == "fence" and token.info.strip() == "mermaid" for token in tree.tokens):
        words = phrase("Cell {cell}: its Mermaid diagram is shown as code. Paste a picture of it instead.")
        losses.append(Note(words, {}))
    return Contained("\n".join(tree.lines), losses)


def pieces(source: str) -> Iterator[Heading | str]:
    """The second and third levels' headings, and between them Markdown, a screenful at a time."""
    from cryptogames.course.notebooks import cleaning, markdown, screens

    for piece in screens.screens(markdown.Tree(markdown.uncommented(source))):
        if isinstance(piece, str):
            yield piece
        else:
            title = markdown.Tree("# " + " ".join(piece.typed.split("\n")))
            yield Heading(
                cleaning.Reading(title.rendered(title.tokens), title.masked).text.strip(), piece.minutes
            )
