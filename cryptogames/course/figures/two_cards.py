"""Why two Crypto Match cards share exactly one coin: cards are straight lines on a grid that wraps around."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from typing import TYPE_CHECKING, Any

from cryptogames.base.words import say
from cryptogames.charts.chart import Chart
from cryptogames.charts.style import colour

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIDE = 5


def two_cards(slope: int = 2, height: int = 1) -> Chart:
    """The line y = x, and a second one of the reader's choice. The last column has a coin for each slope."""
    first, second = _card(1, 0), _card(slope % SIDE, height)
    shared = first & second

    def draw(axes: Axes) -> None:
        def dots(coins: Iterable[tuple[int, int]], **look: Any) -> None:
            xs, ys = zip(*coins, strict=True)
            axes.scatter(xs, ys, **look)

        dots(product([*range(SIDE), SIDE + 1], range(SIDE)), s=20, c=colour("line"))
        dots(first, s=520, c="none", edgecolors=colour("accent"), linewidths=2.5)
        dots(second, s=130, c=colour("btc"), marker="s")
        axes.set_xticks([*range(SIDE), SIDE + 1], [*map(str, range(SIDE)), say("Slope")])
        axes.set_yticks(range(SIDE))
        axes.set(xlim=(-0.6, SIDE + 1.6), ylim=(-0.6, SIDE - 0.4))
        axes.grid(False)

    x, y = min(shared)
    if first == second:
        title = say("That is the same card twice")
    elif x > SIDE:
        title = say("Parallel lines never cross, so they share only the coin for their slope")
    else:
        title = say("These two cards share one coin, at x = {x}, y = {y}", x=x, y=y)
    note = say(
        "Rings: the card y = x. Squares: the card y = {slope}x + {height}. Both wrap around at {side}.",
        slope=slope,
        height=height,
        side=SIDE,
    )
    return Chart(title, " ".join([say("A grid of coins."), note]), draw, note)


def _card(slope: int, height: int) -> set[tuple[int, int]]:
    return {(x, (slope * x + height) % SIDE) for x in range(SIDE)} | {(SIDE + 1, slope)}
