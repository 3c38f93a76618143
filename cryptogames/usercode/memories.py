"""What a bot's variables held before it played, so that a hand-in does not begin in the middle of a game."""

import pickle
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from types import FunctionType
from typing import Any, NamedTuple

from cryptogames.usercode.sources import global_names

REMEMBERED = (type(None), bool, int, float, str, list, tuple, dict, set, deque)


class Change(NamedTuple):
    before: bytes  # pickled
    after: bytes


_changes: dict[tuple[int, str], Change] = {}  # by a namespace's id, and the variable's name


@contextmanager
def noting_changes(bots: Iterable[object]) -> Iterator[None]:
    """Play inside this. It changes nothing."""
    variables = [
        (bot.__globals__, name)
        for bot in bots
        if isinstance(bot, FunctionType) and bot.__module__ == "__main__"
        for name in _names_used(bot)
    ]
    before = [_pickled(namespace.get(name)) for namespace, name in variables]
    try:
        yield
    finally:
        for (namespace, name), old in zip(variables, before, strict=True):
            new, earlier = _pickled(namespace.get(name)), _changes.get((id(namespace), name))
            if old and new and new != old:
                first = earlier.before if earlier and earlier.after == old else old
                _changes[id(namespace), name] = Change(first, new)


def before_play(namespace: Mapping[str, Any], name: str) -> Any:
    """The variable as its author last set it: without what only playing has done to it."""
    change = _changes.get((id(namespace), name))
    if change and change.after == _pickled(namespace[name]):
        return pickle.loads(change.before)
    return namespace[name]


def _names_used(bot: FunctionType) -> set[str]:
    """By the bot, and by the notebook's functions that it calls."""
    namespace, found, waiting = bot.__globals__, set[str](), [bot]
    while waiting:
        for name in set(global_names(waiting.pop().__code__)) - found:
            found.add(name)
            if isinstance(helper := namespace.get(name), FunctionType) and helper.__globals__ is namespace:
                waiting.append(helper)
    return found


def _pickled(value: object) -> bytes | None:
    if isinstance(value, REMEMBERED):
        with suppress(Exception):  # pickling runs the value's own code, which may raise anything
            return pickle.dumps(value)
    return None
