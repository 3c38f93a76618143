"""Runs once on the browser's Python, while the site is built, and compiles the modules that play needs."""

import io
import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from typing import Any

from cryptogames.base.words import dollars
from cryptogames.catalog import BUILT_IN, load_outside_games, spec_for
from cryptogames.tables.setting_up import form, set_table

LOADED_LATER = (
    "cryptogames.pages.later",
    "cryptogames.pages.in_browser",
    "cryptogames.games.moon.luck",
    "cryptogames.course.activities.hidden_market",
)
STARTED = "started.txt"  # the packages that Python needs before it can unpack any others
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552: never checked against a source


def rehearse(games: list[str], started: list[str]) -> bytes:
    """A zip of .pyc files, each named as on the path that it is imported from."""
    if set(games) - set(BUILT_IN) and (problems := load_outside_games()):
        raise ValueError(problems[0])
    for name in games:
        set_table(name, None, None, True, None, {})
        form(spec := spec_for(name), spec.bots, {})
        if spec.debrief:
            import_module(spec.debrief)
    for name in LOADED_LATER:
        import_module(name)
    dollars(0)

    modules: list[Any] = [getattr(module, "__spec__", None) for module in sys.modules.values()]
    sources = {module.name: module for module in modules if module and (module.origin or "").endswith(".py")}
    with zipfile.ZipFile(compiled := io.BytesIO(), "w") as archive:
        archive.writestr(STARTED, " ".join(sorted({name.partition(".")[0] for name in started})))
        for name, found in sources.items():
            path = name.replace(".", "/") + (
                "/__init__.py" if found.origin.endswith("/__init__.py") else ".py"
            )
            if found.origin.endswith(path) and not found.origin.endswith(f"/site/games/{path}"):
                level = (
                    0 if name.startswith("cryptogames") else 2
                )  # a bot's docstring describes it to players
                source = found.loader.get_data(found.origin)
                code = compile(source, found.origin, "exec", dont_inherit=True, optimize=level)
                archive.writestr(f"{path}c", HEADER + marshal.dumps(code))
    return compiled.getvalue()
