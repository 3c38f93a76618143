"""A pseudo-language, which shows text that bypasses the catalog, and layouts that longer words break.

install(app.home)                  before the first page; then open pages with ?lang=eo
assert_translated(page, "Ana")     with any words that are rightly left alone
"""

import re
from functools import cache
from io import BytesIO

from babel.messages.pofile import write_po

from cryptogames.cli import extraction

CODE = "eo"
ACCENTED = str.maketrans("aeiouyAEIOUY", "áéíóúýÁÉÍÓÚÝ")
KEPT = re.compile(r"\{[^{}|]*\}|\{[\w.]+:|\]\([^)]*\)|<[^<>]+>|&\w+;|`[^`]*`")
# Words with a plain vowel, in all that is seen or read out.
PLAIN = """(within) => {
  const root = document.querySelector(within), found = [];
  const shown = (it) => it.getClientRects().length && !it.closest("[translate=no], code, pre, script, style");
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) if (shown(texts.currentNode.parentElement)) found.push(texts.currentNode.data);
  for (const it of [...root.querySelectorAll("*")].filter(shown)) {
    for (const name of ["aria-label", "alt", "title", "placeholder"]) found.push(it.getAttribute(name) ?? "");
    for (const option of it.options ?? []) if (!option.closest("[translate=no]")) found.push(option.text);
  }
  return found;
}"""
# What Babel and Intl write in Esperanto, and tickers.
FORMATTED = r"\b(?:kaj|aŭ|de|je|[A-Z]{2,6}|(?i:jan|feb|mar|apr|maj|jun|jul|aŭg|sep|okt|nov|dec|mil)\w*)\b"


def disguised(words):
    """Accented, and a fifth longer, as Spanish is."""
    parts = zip(KEPT.split(words), [*KEPT.findall(words), ""], strict=True)
    longer = (
        re.sub(r"\b(\w{4,})([a-z])\b", r"\1\2\2", text).translate(ACCENTED) + kept for text, kept in parts
    )
    return "".join(longer)


@cache
def _file():
    catalog, written = extraction.template(), BytesIO()
    catalog.locale, catalog.fuzzy = CODE, False
    for message in catalog:
        if message.id:
            message.string = disguised(message.id)
    write_po(written, catalog, width=0)
    return written.getvalue()


def install(home):
    (home / "languages").mkdir(parents=True, exist_ok=True)
    (home / "languages" / f"{CODE}.po").write_bytes(_file())


def assert_translated(page, *allowed, within="body"):
    """Nothing in English, and no sideways scroll."""
    spared = re.compile("|".join([*map(re.escape, sorted(allowed, key=len, reverse=True)), FORMATTED]))
    texts = {text.strip() for text in page.evaluate(PLAIN, within)}
    english = sorted(
        it for it in texts if re.search(r"[a-zA-Z][aeiouy]|[aeiouAEIOU][a-z]", spared.sub("", it))
    )
    assert not english, english
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
