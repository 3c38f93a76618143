"""Building the site, from start to finish."""

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cryptogames.base import language
from cryptogames.base.paths import home
from cryptogames.catalog import load_outside_games
from cryptogames.market import store
from cryptogames.site import runtime
from cryptogames.site.output import Output, earlier_files, refuse_strangers
from cryptogames.site.packs import pack_language, pack_python
from cryptogames.site.pages import write_pages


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
    archives = runtime.fetch(cache, report)

    packed: dict[str, Any] = {}

    def python(games: set[str]) -> object:
        if not packed:
            report("Packing Python for the browser")
            packed.update(pack_python(output, archives, games, cache))
        return packed | {"spoken": pack_language(output, archives, cache)}

    with _public_prices(added_prices, report):
        for code in names:
            with language.speaking(code):
                write_pages(output, notebooks, python, report, names)
    output.write(folder)
    return output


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
