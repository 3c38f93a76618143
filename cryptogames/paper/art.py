"""The screen's own palette, icons and logos."""

import re
from functools import cache

from cryptogames.base.paths import data_folder

BLACK, WHITE = "#000000", "#ffffff"


@cache
def _read(*parts: str) -> str:
    return data_folder("widgets").joinpath(*parts).read_text(encoding="utf-8")


_THEME = dict(re.findall(r"--cg-([\w-]+): (#[0-9a-f]{6});", _read("kit", "theme.css").partition("}")[0]))
INK, SOFT, BACK, UP, DOWN = (_THEME[f"card-{name}"] for name in ("ink", "soft", "back", "up", "down"))
COIN_COLOURS = {"BTC": _THEME["btc"], "ALT": _THEME["alt"]}


def tint(colour: str, strength: float) -> str:
    """A colour thinned with white."""
    return "#" + bytes(round(255 - (255 - part) * strength) for part in bytes.fromhex(colour[1:])).hex()


def icon(game: str, name: str, colour: str) -> str:
    return _read("games", game, "icons", f"{name}.svg").replace("currentColor", colour)


def logo(ticker: str, outlined: bool) -> str:
    """Every logo is a pale mark on a disc. Outlined, it is a black mark in a ring."""
    svg = _read("logos", f"{ticker.lower()}.svg")
    if not outlined:
        return svg
    ring = f'<circle cx="16" cy="16" r="15.6" fill="none" stroke="{BLACK}" stroke-width=".7"/>'
    return re.sub(r"<circle [^>]*>", ring, re.sub(r'"#\w+"', f'"{BLACK}"', svg), count=1)
