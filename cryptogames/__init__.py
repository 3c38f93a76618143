"""Card games that teach bull and bear markets, volatility and scams.

Importing this is light: numpy, matplotlib and ipywidgets load when a name that needs them is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cryptogames.base.language import set_language
from cryptogames.catalog import bots_for, new_game, register, replay
from cryptogames.engine import Game, IllegalMove, Move, Options

if TYPE_CHECKING:
    from cryptogames.base.csv_files import read_results
    from cryptogames.class_lists.reading import read_class_list
    from cryptogames.experiments.checking import check_bot
    from cryptogames.experiments.conformance import check_game
    from cryptogames.experiments.tournament import tournament
    from cryptogames.games.moon.deck import history_deck
    from cryptogames.games.moon.deck_files import read_deck
    from cryptogames.games.moon.simulation import simulate
    from cryptogames.leagues.contest import league
    from cryptogames.market.files.reading import read_prices
    from cryptogames.market.stats import max_drawdown, volatility
    from cryptogames.ui.hand_in import hand_in
    from cryptogames.ui.table import table

__all__ = [
    "Game",
    "IllegalMove",
    "Move",
    "Options",
    "bots_for",
    "check_bot",
    "check_game",
    "hand_in",
    "history_deck",
    "league",
    "max_drawdown",
    "new_game",
    "read_class_list",
    "read_deck",
    "read_prices",
    "read_results",
    "register",
    "replay",
    "set_language",
    "simulate",
    "table",
    "tournament",
    "volatility",
]

_LOADED_ON_USE = {
    "check_bot": "experiments.checking",
    "check_game": "experiments.conformance",
    "hand_in": "ui.hand_in",
    "history_deck": "games.moon.deck",
    "league": "leagues.contest",
    "max_drawdown": "market.stats",
    "read_class_list": "class_lists.reading",
    "read_deck": "games.moon.deck_files",
    "read_prices": "market.files.reading",
    "read_results": "base.csv_files",
    "simulate": "games.moon.simulation",
    "table": "ui.table",
    "tournament": "experiments.tournament",
    "volatility": "market.stats",
}


def __getattr__(name: str) -> object:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LOADED_ON_USE[name]}"), name)


def __dir__() -> list[str]:
    return __all__
