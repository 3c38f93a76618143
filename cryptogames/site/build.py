"""Building the site, from start to finish."""

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cryptogames.base import language
from cryptogames.base.paths import home
from cryptogames.catalog import load_outside_games, specs
from cryptogames.market import store
from cryptogames.site import runtime
from cryptogames.site.ahead import MadeAhead
from cryptogames.site.kept import Kept
from cryptogames.site.output import Output, earlier_files, refuse_strangers
from cryptogames.site.packs import pack_language, pack_python
from cryptogames.site.pages import CLASSROOM, Addresses, Body, Pages
from cryptogames.site.pool import Pool

OPENER = "opener"


def build(
    folder: Path,
    notebooks: Path,
    added_prices: bool,
    report: Callable[[str], object],
    wanted: Sequence[str] = (),
) -> Output:
    """Nothing in `folder` changes unless all of the site could be made. By default it has every language."""
    if unknown := [code for code in wanted if not language.find(code)]:
        raise ValueError(
            f"There is no language {unknown[0]!r:.40}. Choose from: {', '.join(language.names())}."
        )
    chosen = {language.ENGLISH, *map(language.find, wanted)}
    names = {code: name for code, name in language.names().items() if code in chosen or not wanted}
    for code in names:
        with language.speaking(code):
            language.catalog()  # read now, while the data folder is the usual one
    refuse_strangers(folder, [*{"index.html"} - earlier_files(folder)])
    if problems := load_outside_games():
        raise ValueError("\n".join(problems))
    cache, output = home().resolve() / "site", Output()
    archives, kept = runtime.fetch(cache, report), Kept(cache / "made")

    with _public_prices(added_prices, report), Pool() as pool, ThreadPoolExecutor(1) as meanwhile:
        pages = _pages_in(notebooks)
        report("Packing Python for the browser")
        packing = meanwhile.submit(pack_python, output, archives, specs(), kept)
        blocks = MadeAhead(output, kept, pool)
        for code in names:
            with language.speaking(code):
                bodies = {name: _body(pages, name, blocks, report) for name in pages.named}
                python = packing.result() | {"spoken": pack_language(output, archives, kept)}
                others = {other: name for other, name in names.items() if other != code}
                _write_pages(pages, bodies, blocks, python=python, other_languages=others)
    output.write(folder)
    kept.tidy()
    return output


def _pages_in(notebooks: Path) -> Pages:
    pages = Pages(notebooks)
    if not (listed := [page for page in pages.contents.pages if page.section]):
        raise ValueError(f"There is no lesson or game in {notebooks}.")
    for page in listed:
        if page.name.lower() == "index" or (page.name.lower() == CLASSROOM.name and page.section != "tool"):
            raise ValueError(f"Rename {page.name}.ipynb: the site has a page of its own by that name.")
    return pages


def _body(pages: Pages, name: str, blocks: MadeAhead, report: Callable[[str], object]) -> Body:
    report(f"Building {_file(name)}")
    body = pages.body(name, blocks)
    if absent := [str(block.value) for block in body.blocks if block.kind == "absent"]:
        report(f"  Left out, since only a notebook can show them: cells {', '.join(absent)}.")
    return body


def _write_pages(pages: Pages, bodies: dict[str, Body], blocks: MadeAhead, **values: Any) -> None:
    addresses = Addresses(_file("index"), _file, lambda route: _file(CLASSROOM.name))
    values["spoken"] = language.current()
    for name, body in bodies.items():
        blocks.output.put(_file(name), pages.html(name, body, blocks, addresses, **values).encode())
    opener = [block for block in bodies.get(OPENER, Body()).blocks if block.kind == "widget"][:1]
    values["elsewhere"] = [name for name, body in bodies.items() if body.notice in ("class", "app")]
    blocks.output.put(_file("index"), pages.html(None, Body(opener), blocks, addresses, **values).encode())


def _file(name: str) -> str:
    """Such as moon.html, and moon.es.html. A script in each leads a visitor to the one in their language."""
    return f"{name}.html" if language.current() == language.ENGLISH else f"{name}.{language.current()}.html"


@contextmanager
def _public_prices(added: bool, report: Callable[[str], object]) -> Iterator[None]:
    """Meanwhile, the charts and the recorder find only the prices that may be published."""
    public = [entry for entry in store.entries() if added or entry.origin == "downloaded"]
    private = [entry.ticker for entry in store.entries() if not added and entry.origin == "added"]
    if public:
        report(f"Prices that go in: {', '.join(dict.fromkeys(entry.ticker for entry in public))}.")
    else:
        report("No daily prices go in, so made-up coins stand in. For real ones: cryptogames prices download")
    if private:
        report(f"Prices that you added stay out: {', '.join(private)}. --added-prices would publish them.")
    usual = os.environ.get("CRYPTOGAMES_HOME")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CRYPTOGAMES_HOME"] = scratch
        try:
            for entry in public:
                store.save(entry.ticker, entry.prices, entry.origin)
            yield
        finally:
            del os.environ["CRYPTOGAMES_HOME"]
            os.environ.update({} if usual is None else {"CRYPTOGAMES_HOME": usual})
