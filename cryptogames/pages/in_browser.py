"""What widgets/site/worker.js starts. This Python is the visitor's own, so it trusts the page."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from babel import Locale

from cryptogames.base import language
from cryptogames.base.paths import PACKAGE
from cryptogames.course.activities.ponzi import books_for
from cryptogames.course.steps import Script
from cryptogames.pages.worker import Answerer, PageTable, Post, Widget, Worker, lesson_reader
from cryptogames.tables.dealer import Loop


def start(loop: Loop, post: Callable[[str], object]) -> Worker:
    if (file := PACKAGE.parent / "language.json").is_file():
        code, locale, phrases = msgspec.json.decode(file.read_bytes())
        language.adopt(code, language.Catalog(Locale.parse(locale), phrases))
    return Worker(partial(_make, loop), post)


def _make(loop: Loop, post: Post, described: dict[str, Any]) -> Widget:
    match described.pop("kind"):
        case "table":
            return PageTable(loop, post, **described)
        case "lesson":
            return lesson_reader(post, msgspec.convert(described["script"], Script))
    return Answerer(lambda wish: post(drawing=books_for(wish["setting"])))
