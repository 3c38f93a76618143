"""Find every phrase that a student or a teacher reads, and bring a language's .po file up to date."""

import ast
import io
import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import write_po

from cryptogames.base.language import read_file
from cryptogames.base.paths import PACKAGE, data_folder, write_whole
from cryptogames.catalog import BUILT_IN, spec_for
from cryptogames.course import prose
from cryptogames.course.pages import read_notebook
from cryptogames.usercode.own_games import label

Found = Iterator[tuple[Any, Any, str, list[str]]]  # what Babel asks of an extractor

CALLS: Any = dict.fromkeys(
    ["say", "phrase", "Said", "Refused", "DownloadError", "Unreachable", "IllegalMove", "t", "rich"]
) | {"tell": (3,)}
"""Each has a phrase as its first argument, unless a place is given."""
LESSON_CALLS = {"Lesson": 0, "Slider": 0, "Choice": 0, "ask": 0, "play": 1}


def _data(value: object) -> Iterator[str]:
    """All of its strings but ids, tickers and addresses."""
    if isinstance(value, dict):
        yield from (words for inner in value.values() for words in _data(inner))
    elif isinstance(value, list):
        yield from (words for inner in value for words in _data(inner))
    elif (
        isinstance(value, str)
        and re.search(r"[a-z]{2}", value)
        and not re.fullmatch(r"[a-z_-][a-z\d_-]*|http\S+", value)
    ):
        yield value


def _data_file(file: Any, *_: object, **__: object) -> Found:
    read: Any = tomllib.load if file.name.endswith(".toml") else json.load
    data = read(file)
    if file.name.endswith("coins.json"):  # coins keep their names
        data = [coin["line"] for coin in data]
    yield from ((0, "phrase", words, []) for words in _data(data))


def _notebook(file: Any, *_: object, **__: object) -> Found:
    page, notebook = read_notebook(Path(file.name))
    found = [page.title, page.teaches]
    for cell in () if page.only_as else notebook.cells:  # a template's words become a teacher's own
        if cell.cell_type == "markdown":
            found += prose.phrases(cell.text)
        elif cell.cell_type == "code":
            found += _labels(cell.text)
    yield from ((0, "phrase", words, []) for words in found if words)


def _labels(code: str) -> Iterator[str]:
    """What a cell gives its lesson and its controls to show."""
    for call in (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)):
        name = getattr(call.func, "attr", getattr(call.func, "id", ""))
        if name in ("say", "phrase", *LESSON_CALLS):
            given = call.args[LESSON_CALLS.get(name, 0) :][:2]
            given += [keyword.value for keyword in call.keywords if keyword.arg in ("text", "why")]
            for node in given:
                for part in getattr(node, "keys", None) or getattr(node, "elts", [node]):
                    words = part.value if isinstance(part, ast.Constant) else None
                    if isinstance(words, str) and re.search(r"[a-z]{2}", words):
                        yield words


METHODS: dict[str, Any] = {
    ".py": "python",
    ".js": "javascript",
    ".j2": "jinja2.ext:babel_extract",
    ".toml": _data_file,
    ".json": _data_file,
    ".ipynb": _notebook,
}


def _may_have_phrases(path: Path) -> bool:
    """Settings, checkpoints and a wheel's copy of the other folders have none."""
    set_aside = any(part.startswith((".", "_data", "jupyter-")) for part in path.parts)
    return path.suffix in METHODS and path.name != "package.json" and not set_aside


def template() -> Catalog:
    """Every phrase, with the files that it stands in."""
    found = Catalog(project="cryptogames", charset="utf-8")
    for folder in (PACKAGE, data_folder("widgets"), data_folder("notebooks")):
        for path in sorted(folder.rglob("*"), key=Path.as_posix):
            where = path.relative_to(folder)
            if _may_have_phrases(where):
                with path.open("rb") as file:
                    options = {"parse_template_string": "true", "jsx": False, "silent": "false"}
                    for _, words, comments, _ in extract(
                        METHODS[path.suffix], file, CALLS, ["Translators:"], options
                    ):
                        found.add(words, None, [(f"{folder.name}/{where.as_posix()}", 0)], (), comments)
    for game in BUILT_IN:
        for name, bot in spec_for(game).bots.items():
            for words in filter(None, (label(name), (bot.__doc__ or "").strip().partition("\n")[0])):
                found.add(words, None, [(f"cryptogames/games/{game}/bots.py", 0)])
    for message in found:
        message.flags.clear()  # ours are not Python's formats, which Poedit would check them as
    return found


def update(path: Path) -> Catalog:
    """Make the file, or add the new phrases to it and drop those that have gone."""
    if path.exists():
        old = read_file(path)
    else:
        try:
            old = Catalog(Locale.parse(path.stem.replace("-", "_")), project="cryptogames", fuzzy=False)
        except (ValueError, UnknownLocaleError):
            raise ValueError(f"{path.stem!r:.40} is not a language's code, such as fr or pt_BR.") from None
        old.header_comment = "# cryptogames. docs/teaching/languages.md explains the {places}."
    phrases = template()
    for message in [*old, *old.obsolete.values()]:
        if message.id and (kept := phrases.get(message.id)):
            kept.string, kept.user_comments = message.string, message.user_comments
            kept.flags = message.flags & {"fuzzy"}
    phrases.mime_headers, phrases.header_comment, phrases.fuzzy = old.mime_headers, old.header_comment, False
    written = io.BytesIO()
    write_po(written, phrases, width=0, include_lineno=False)
    write_whole(path, written.getvalue())
    return phrases
