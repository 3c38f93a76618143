"""Crypto Match's coins, and decks in which any two cards share exactly one of them.

A deck is a projective plane: coins are its points, and cards are its lines.
"""

from functools import cache
from itertools import product
from typing import Literal

import msgspec
from msgspec import Struct

from cryptogames.base.paths import data_folder

# For each order p**k: the prime p, and the digits of x**k in terms of 1, x, x**2, ...
# Plain arithmetic modulo 4, 8 or 9 has products of zero, and would give cards that share two coins.
FIELDS = {
    2: (2, [0]),
    3: (3, [0]),
    4: (2, [1, 1]),
    5: (5, [0]),
    7: (7, [0]),
    8: (2, [1, 1, 0]),
    9: (3, [2, 0]),
}
ORDERS = tuple(FIELDS)


class Coin(Struct, frozen=True, forbid_unknown_fields=True):
    ticker: str
    name: str
    line: str  # what it is or was
    aliases: tuple[str, ...] = ()
    fate: Literal["fraud", "collapse"] | None = None


@cache
def coins() -> tuple[Coin, ...]:
    """Every coin, better known first. A deck takes as many as it has cards."""
    path = data_folder("widgets") / "logos" / "coins.json"
    return msgspec.json.decode(path.read_bytes(), type=tuple[Coin, ...])


def deck_size(order: int) -> int:
    """How many cards, and how many coins, a deck of this order has."""
    if order not in ORDERS:
        works = ", ".join(map(str, ORDERS))
        raise ValueError(f"There is no deck of order {order!r:.20}. The orders that work are {works}.")
    return order * order + order + 1


def _multiply_add(a: int, b: int, c: int, order: int) -> int:
    """a × b + c in the finite field, where a number's digits in base p are a polynomial in x."""
    prime, overflow = FIELDS[order]
    places = [prime**power for power in range(len(overflow))]
    total = [c // place for place in places]
    term = [a // place % prime for place in places]
    for place in places:
        total = [sum_ + b // place * digit for sum_, digit in zip(total, term, strict=True)]
        term = [low + term[-1] * extra for low, extra in zip([0, *term[:-1]], overflow, strict=True)]  # × x
    return sum(digit % prime * place for digit, place in zip(total, places, strict=True))


@cache
def plane(order: int) -> tuple[tuple[int, ...], ...]:
    """Each card as the numbers of its coins.

    The coins fill a square grid, and the rest stand for directions: one for each slope, and one for upright.
    A card is a straight line through the grid with its direction. The last card is all the directions.
    """
    upright, grid, line = deck_size(order) - 1, order * order, range(order)
    sloping = [
        (*(x * order + _multiply_add(slope, x, height, order) for x in line), grid + slope)
        for slope, height in product(line, line)
    ]
    standing = [(*(x * order + y for y in line), upright) for x in line]
    return (*sloping, *standing, tuple(range(grid, upright + 1)))
