"""Which language is being spoken, and its catalog. A phrase's English words are what it is looked up by."""

import codecs
import io
import logging
import re
from collections.abc import Container, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from babel import Locale, UnknownLocaleError

from cryptogames.base import environment
from cryptogames.base.paths import PACKAGE, home

if TYPE_CHECKING:
    from babel import messages

ENGLISH = "en"
UNUSED_HEADERS = re.compile(rb"(?i)(PO-Revision-Date:|POT-Creation-Date:|Plural-Forms: ?nplurals=\D).*?\\n")
"""Babel stops at a date in any form but one, and at a template's unfilled plurals."""
SHIPPED = PACKAGE / "languages"

_spoken: ContextVar[str | None] = ContextVar("language", default=None)

_adopted: dict[str, "Catalog"] = {}


class Catalog(NamedTuple):
    locale: Locale  # for numbers, dates and plurals
    phrases: dict[str, str]

    @property
    def tag(self) -> str:
        """As a browser writes it, such as "es-419"."""
        return str(self.locale).replace("_", "-") if self.phrases else ENGLISH


def files() -> dict[str, Path]:
    """By code. One in the data folder comes before one that ships."""
    folders = SHIPPED, home() / "languages"
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.po"))}


def names() -> dict[str, str]:
    """By code, what each language calls itself."""
    return {code: str(_locale(code).get_display_name()).capitalize() for code in (ENGLISH, *files())}


def _locale(code: str) -> Locale:
    try:
        return Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return Locale(ENGLISH)


def find(*wishes: str | None) -> str | None:
    """The first that we have. Each wish is a code such as "es-MX", or an Accept-Language header."""
    have = {code.lower().replace("_", "-"): code for code in (ENGLISH, *files())}
    for tag in (part.partition(";")[0] for wish in wishes for part in (wish or "").split(",")):
        tag = tag.strip().lower().replace("_", "-")
        if found := have.get(tag) or have.get(re.split(r"[-.]", tag)[0]):
            return found
    return None


def set_language(code: str) -> None:
    """Show tables, charts and lessons that are made from now on in this language, such as "es"."""
    if not (found := find(str(code))):
        raise ValueError(f"There is no language {code!r:.40}. Choose from: {', '.join(names())}.")
    environment.announce_language(found)


def current() -> str:
    return _spoken.get() or _usual(environment.language())


@cache
def _usual(wish: str) -> str:
    return find(wish) or ENGLISH


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """For one visitor or one job, in a process that serves many."""
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def places(words: str) -> set[str]:
    return set(re.findall(r"\{([\w.]+)[^{}]*\}", words.replace("{{", "")))


def catalog() -> Catalog:
    return _adopted.get(code := current()) or _catalog(code)


def adopt(code: str, given: Catalog) -> None:
    """Speak from a catalog that was read elsewhere, as the site's Python does."""
    _adopted[code] = given
    _spoken.set(code)


def read_file(path: Path, *, strict: bool = True) -> "messages.Catalog":
    """A .po file, as any editor saves it. A ValueError says what is wrong with one.

    Unless it is `strict`, a line with a mistake is passed over.
    """
    from babel.messages.pofile import PoFileError, read_po

    lines = UNUSED_HEADERS.sub(b"", path.read_bytes().removeprefix(codecs.BOM_UTF8)).splitlines()
    try:
        return read_po(io.BytesIO(b"\n".join(lines)), abort_invalid=strict)
    except (UnicodeError, LookupError):
        raise ValueError(f"{path} is not in the encoding that it names. Save it as UTF-8.") from None
    except PoFileError as error:
        raise ValueError(f"{path} has a mistake in line {error.lineno + 1}: {error.line:.80}") from None


@cache
def _catalog(code: str) -> Catalog:
    """A phrase that is missing, doubted or has other places than its English is left to the English."""
    english = Catalog(Locale(ENGLISH, "US"), {})
    if code not in files():
        return english
    try:
        read = read_file(files()[code], strict=False)
    except (ValueError, OSError) as error:
        logging.getLogger(__name__).warning("English is shown instead of %s. %s", code, error)
        return english
    phrases = {}
    for message in read:
        words, translation = message.id, message.string
        given = words and translation and not message.fuzzy
        if (
            given
            and isinstance(words, str)
            and isinstance(translation, str)
            and places(words) == places(translation)
        ):
            phrases[words] = translation
    return Catalog(read.locale or _locale(code), phrases)


def translate(words: str) -> str:
    return catalog().phrases.get(words, words)


def phrases_in(json: str | bytes, known: Container[str] = ()) -> dict[str, str]:
    """The translations of the strings in this JSON or JavaScript, which a browser needs along with it."""
    if not (phrases := catalog().phrases):
        return {}
    text = json if isinstance(json, str) else json.decode()
    # No string opens at an escaped quote. Trying each would make JSON within JSON take quadratic time.
    found = set(map(_unescaped, re.findall(r'(?<!\\)(?="((?:[^"\\\n]|\\.)+)")', text)))
    return {words: phrases[words] for words in sorted(found & phrases.keys()) if words not in known}


def _unescaped(text: str) -> str:
    def letter(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else escape[2].replace("n", "\n")

    return re.sub(r"\\(?:u([0-9a-fA-F]{4})|(.))", letter, text) if "\\" in text else text
