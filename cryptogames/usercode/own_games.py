"""Games from outside the package: a `Spec` from the rules alone, and where such games come from."""

import inspect
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import fields
from functools import partial
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

import msgspec

from cryptogames.base import environment
from cryptogames.base.words import phrase
from cryptogames.engine import AnyGame, Bot, Game, Move, Options, choices_of
from cryptogames.spec import Answers, Field, Setting, Spec, Uploads

ENTRY_POINT = "cryptogames.games"


def random(view: object, legal_moves: Sequence[Move], rng: Random) -> Move:
    """Plays any legal move."""
    return rng.choice(legal_moves)


def label(name: str) -> str:
    """A name from code, for a reader: "dip_buyer" is "Dip buyer"."""
    return re.sub("[_-]", " ", name).capitalize()


def check_class(game: Any) -> None:
    """Refuse rules that lack something, before anyone sits down to them."""
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise ValueError(f"A game is a class that begins `class Nim(cg.Game):`, not {game!r:.60}.")
    missing = [name for name in ("name", "seating", "move_types") if not getattr(game, name, None)]
    if missing := missing + sorted(game.__abstractmethods__):
        raise ValueError(f"{game.__name__} still needs: {', '.join(missing)}.")
    if not (isinstance(game.name, str) and re.fullmatch(r"[A-Za-z][\w-]{0,39}", game.name, re.ASCII)):
        raise ValueError(f"A game's name is up to 40 letters, digits, - and _, not {game.name!r:.60}.")
    if not (isinstance(game.seating, range) and game.seating[0] >= 1 and game.seating.step > 0):
        raise ValueError(
            f"seating is a range, such as range(2, 5) for 2 to 4 players, not {game.seating!r:.40}."
        )
    if not (isinstance(game.options_type, type) and issubclass(game.options_type, Options)):
        raise ValueError("options_type is a class that begins `class Settings(cg.Options, frozen=True):`.")


def describe(
    game: type[AnyGame],
    bots: Mapping[str, Bot] | Sequence[Bot] = (),
    renderer: str | Path | None = None,
    **more: Any,
) -> Spec:
    """The `Spec` that follows from these rules, but for what is given."""
    check_class(game)
    known = [field.name for field in fields(Spec) if field.name != "game"]
    if unknown := more.keys() - known:
        raise ValueError(f"register has no argument {min(unknown)!r:.40}. It has: {', '.join(known)}.")
    listed = list(bots.values() if isinstance(bots, Mapping) else bots) if not callable(bots) else [None]
    if not all(map(callable, listed)):
        raise ValueError("bots is a list of functions, or a dict that names them.")
    named = dict(bots) if isinstance(bots, Mapping) else {bot.__name__: bot for bot in bots}
    named.setdefault("random", random)
    if renderer is not None and not (renderer := Path(renderer).resolve()).is_file():
        raise ValueError(f"There is no renderer at {renderer}.")
    seats = next((number for number in game.seating if number >= 2), 1)
    usual: dict[str, Any] = {
        "title": label(game.name),
        "about": inspect.cleandoc(game.__doc__ or ""),
        "opponents": (next(iter(named)),) * (seats - 1),
        "size": min(game.seating, key=lambda number: abs(number - Spec.size)),
        "form": partial(_form, game.options_type),
        "setting": partial(_setting, game.options_type),
        "secret": None,
    }
    spec = Spec(game=game, bots=named, renderer=renderer, **usual | more)
    if strangers := set(spec.opponents) - named.keys():
        raise ValueError(f"opponents names {min(strangers)!r:.40}, which is not among the bots.")
    return spec


def _form(options: type[Options]) -> list[Field]:
    """A question for each option that is a word, a number or a switch."""
    form = []
    for option in msgspec.structs.fields(options):
        choices = [(choice, label(choice)) for choice in choices_of(option.type)]
        if isinstance(option.default, bool):
            choices = [("True", phrase("Yes")), ("False", phrase("No"))]
        if isinstance(option.default, (str, int, float)):
            kind: Any = "choice" if choices else "text"
            form.append(Field(option.name, label(option.name), kind, str(option.default), tuple(choices)))
    return form


def _setting(options: type[Options], answers: Answers, uploads: Uploads, players: int) -> Setting:
    chosen = {}
    for option in msgspec.structs.fields(options):
        if option.name in answers:
            try:
                chosen[option.name] = msgspec.convert(answers[option.name].strip(), option.type, strict=False)
            except ValueError as error:
                raise ValueError(
                    f"{label(option.name)} cannot be “{answers[option.name]:.40}”: {error}."
                ) from None
    return Setting(chosen)


def sources() -> Iterator[tuple[str, Callable[[], object]]]:
    """Each installed package's entry and each of the teacher's files, with a way to load it."""
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT):
        yield entry.value, entry.load
    if folder := environment.games_folder():
        for path in sorted(folder.glob("[!._]*.py")):
            yield str(path), partial(_run, path)


def _run(path: Path) -> ModuleType:
    """Import a file. It may import its neighbours, though never in place of an installed module."""
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    found = spec_from_file_location("cryptogames_own_" + re.sub(r"\W", "_", path.stem), path)
    assert found and found.loader
    module = sys.modules[found.name] = module_from_spec(found)
    found.loader.exec_module(module)
    return module


def games_in(loaded: object) -> list[Any]:
    """What a source offers: itself or, if it is a module, the named games that it defines."""
    if not isinstance(loaded, ModuleType):
        return [loaded]
    classes = [
        value for value in vars(loaded).values() if isinstance(value, type) and issubclass(value, Game)
    ]
    return [game for game in classes if game.__module__ == loaded.__name__ and "name" in vars(game)]


def explain(source: str, error: BaseException) -> str:
    """One line that names a broken source and its error."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == source]
    where = f", line {lines[-1]}" if lines else ""
    return f"{Path(source).name} was left out{where}: {type(error).__name__}: {error!s:.300}"
