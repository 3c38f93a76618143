"""The games by name, and the way from a record back to a game."""

import json
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, TypeVar

import msgspec

from cryptogames.base.paths import PACKAGE
from cryptogames.base.words import Refused
from cryptogames.engine import FORMAT, AnyGame, Bot, IllegalMove, Record
from cryptogames.spec import Spec
from cryptogames.usercode import own_games

BUILT_IN = tuple(module.name for module in iter_modules([str(PACKAGE / "games")]) if module.ispkg)
MOST_BYTES = 10_000_000
MOST_MOVES = 100_000

GameT = TypeVar("GameT", bound=type[AnyGame])
_registered: dict[str, Spec] = {}
_problems: list[str] | None = None  # None until the outside games have been looked for


class MissingGame(ValueError):
    """Something names a game that this program does not have."""


def register(game: GameT, /, **spec: Any) -> GameT:
    """Add a game of your own, or replace the one that you added under its name.

    All else is optional: `title`, `bots` (functions), `renderer` (a JavaScript file), `pace`, and the other
    fields of `Spec`.
    """
    described = own_games.describe(game, **spec)
    if game.name.lower() in BUILT_IN:
        raise ValueError(f"{game.name!r} is a built-in game. Give yours another name.")
    _registered[game.name] = described
    return game


def load_outside_games() -> list[str]:
    """Register the games of installed packages and of the teacher's folder, once. Lists those that failed."""
    global _problems
    if _problems is None:
        _problems, by_hand = [], _registered.copy()
        _registered.clear()
        for source, load in own_games.sources():
            before = _registered.copy()
            try:
                for game in own_games.games_in(load()):
                    if all(spec.game is not game for spec in _registered.values()):
                        register(game)
                if twice := [name for name in before if _registered[name] is not before[name]]:
                    raise ValueError(f"There is already a game called {twice[0]!r}.")
            except (Exception, SystemExit) as error:
                _problems.append(own_games.explain(source, error))
                _registered.clear()
                _registered.update(before)
        _registered.update(by_hand)
    return _problems


def specs() -> dict[str, Spec]:
    """Every game, by name."""
    load_outside_games()
    return {name: spec_for(name) for name in (*BUILT_IN, *_registered)}


@cache
def _built_in(name: str) -> Spec:
    spec: Spec = import_module(f"cryptogames.games.{name}.table").SPEC
    return spec


def spec_for(name: str) -> Spec:
    """A game's entry, loaded on first use."""
    if name in BUILT_IN:
        return _built_in(name)
    if name not in tuple(_registered):
        load_outside_games()
    if name not in tuple(_registered):
        raise MissingGame(
            f"There is no game called {name!r:.40}. The games are: {', '.join((*BUILT_IN, *_registered))}. "
            "A game of one's own must first be registered, or loaded with --games."
        )
    return _registered[name]


def new_game(name: str, players: int | None = None, seed: int | None = None, **options: object) -> AnyGame:
    """Deal a game. The same options, seed and moves always give the same game."""
    spec = spec_for(name)
    return spec.game(len(spec.opponents) + 1 if players is None else players, seed, **spec.load(options))


def bots_for(name: str) -> dict[str, Bot]:
    """A game's built-in bots by name. A bot is a function (view, legal_moves, rng) -> move."""
    return dict(spec_for(name).bots)


def damaged(error: Exception) -> Refused:
    return Refused("This saved game is damaged: {problem:phrase}", problem=str(error))


def read_json(data: object) -> dict[str, Any]:
    """A stored game as a dict, from JSON text or data, unless it is too large or from a newer release."""
    if isinstance(data, (str, bytes)):
        if len(data) > MOST_BYTES:
            raise Refused(
                "This is too large for a saved game: the limit is {size} MB.", size=MOST_BYTES // 10**6
            )
        try:
            data = json.loads(data.encode() if isinstance(data, str) else data)
        except (ValueError, RecursionError):
            raise Refused("This is not a saved game, or it is damaged or cut short.") from None
    if not isinstance(data, Mapping) or type(data.get("format")) is not int:
        raise Refused("This is not a saved game: it has no format version.")
    if data["format"] > FORMAT:
        raise Refused(
            "This game was saved by a newer cryptogames (format {saved}; this one reads up "
            "to {known}). Update cryptogames to open it.",
            saved=repr(data["format"])[:20],
            known=FORMAT,
        )
    if data["format"] < 1:
        raise Refused("This saved game is damaged: no release has written its format version.")
    return dict(data)


def read_record(record: object) -> Record:
    """Check the shape of a record given as a `Record`, its JSON data or its JSON text."""
    if isinstance(record, Record):
        record = {**msgspec.structs.asdict(record), "options": msgspec.to_builtins(record.options)}
    try:
        checked = msgspec.convert(read_json(record), Record)
    except msgspec.ValidationError as error:
        raise damaged(error) from None
    if not isinstance(checked.options, dict) or not all(isinstance(key, str) for key in checked.options):
        raise Refused("This saved game is damaged: its options are missing.")
    if {"name", "players", "seed", "self"} & checked.options.keys():
        raise Refused("This saved game is damaged: its options hold what is not an option.")
    if len(checked.moves) > MOST_MOVES:
        raise Refused("This saved game is too long: the limit is {most:,} moves.", most=MOST_MOVES)
    return checked


def replay(record: object, moves: int | None = None) -> AnyGame:
    """The game that a record describes: all of it, or only its first so many `moves`."""
    checked = read_record(record)
    rules = spec_for(checked.game).game
    try:
        game = rules(checked.players, checked.seed, **rules.upgrade(checked.options))
    except ValueError as error:
        raise damaged(error) from None
    for number, step in enumerate(checked.moves[:moves], 1):
        try:
            game.play(step.seat, step.move, step.at)
        except IllegalMove as error:
            raise IllegalMove(
                "This saved game is damaged at move {number}: {problem:phrase}",
                number=number,
                problem=str(error),
            ) from None
    return game
