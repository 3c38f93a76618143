"""Let a pandas Series or DataFrame stand wherever a function takes `Prices`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from cryptogames.market.series import is_frame

P = ParamSpec("P")
R = TypeVar("R")


def closes_of(frame: Any) -> Any:
    """The closes, oldest first. Without dates they are taken in the order given."""
    column = frame.squeeze(axis=1) if frame.ndim == 2 else frame
    if column.ndim == 1 and column.index.dtype.kind in "iuf":
        return column.dropna()
    return takes_frames(lambda prices: prices.closes)(frame)


def takes_frames(function: Callable[P, R], several: bool = False) -> Callable[P, R]:
    def converted(value: Any) -> list[Any]:
        if not is_frame(value):
            return [value]
        # A game's rules import this module, and must not load the reader.
        from cryptogames.market.files.frame_prices import prices_in

        return prices_in(value, several)

    @wraps(function)
    def converting(*arguments: Any, **named: Any) -> R:
        given: Any = [prices for value in arguments for prices in converted(value)]
        by_name: Any = {name: converted(value)[0] for name, value in named.items()}
        return function(*given, **by_name)

    return converting


def takes_wide_frames(function: Callable[P, R]) -> Callable[P, R]:
    """For a function of any number of `Prices`: a frame gives every asset in it."""
    return takes_frames(function, several=True)
