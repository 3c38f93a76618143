"""Cards on a page, with cut marks, and their backs on the next."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import TypeVar

from cryptogames.base.words import say
from cryptogames.paper.art import BACK, INK, tint
from cryptogames.paper.canvas import RULE, Box, Canvas, Text

Card = TypeVar("Card")

STANDARD = (60.0, 84.0)  # 5 by 7 as on screen, and nine fit either paper
LARGE = (90.0, 126.0)
AREA = (180.0, 252.0)
SAFE = 2.0  # between a cut and a card's frame
SLIP = 5.0  # between a cut and a back's frame, since a printer's two sides never quite agree


def places(page: Box, size: tuple[float, float]) -> list[Box]:
    """A grid in the very middle of the page, so that it lies on itself when the page is turned over."""
    width, height = size
    columns, rows = int(AREA[0] // width), int(AREA[1] // height)
    left, top = (page.width - columns * width) / 2, (page.height - rows * height) / 2
    cells = product(range(rows), range(columns))
    return [Box(left + column * width, top + row * height, width, height) for row, column in cells]


def print_cards(
    canvas: Canvas,
    cards: Sequence[Card],
    face: Callable[[Box, Card], None],
    back: Callable[[Box, Card], None],
    size: tuple[float, float] = STANDARD,
) -> None:
    grid = places(canvas.page, size)
    canvas.finish_leaf()
    for first in range(0, len(cards), len(grid)):
        placed = list(zip(grid, cards[first:], strict=False))
        span = {"first": first + 1, "last": first + len(placed), "all": len(cards)}
        canvas.new_page(say("Cards {first} to {last} of {all}", **span))
        _cut_marks(canvas, [box for box, _ in placed])
        for box, card in placed:
            face(box, card)
        if canvas.backs:
            canvas.new_page(say("Backs of cards {first} to {last} of {all}", **span), bookmark=False)
            for box, card in placed:
                back(box._replace(x=canvas.page.width - box.x - box.width), card)


def _cut_marks(canvas: Canvas, boxes: Sequence[Box]) -> None:
    """Ticks in the margins for a guillotine, and a cross at each corner for when the margins are gone."""
    corners = {(x, y) for b in boxes for x in (b.x, b.x + b.width) for y in (b.y, b.y + b.height)}
    xs, ys = sorted({x for x, _ in corners}), sorted({y for _, y in corners})
    for x, y in sorted(corners):
        canvas.line((x - 1.2, y), (x + 1.2, y), colour=INK, weight=0.1)
        canvas.line((x, y - 1.2), (x, y + 1.2), colour=INK, weight=0.1)
    for x, (y, way) in product(xs, ((ys[0], -1), (ys[-1], 1))):
        canvas.line((x, y + way * 1.2), (x, y + way * 4), colour=INK, weight=0.15)
    for y, (x, way) in product(ys, ((xs[0], -1), (xs[-1], 1))):
        canvas.line((x + way * 1.2, y), (x + way * 7, y), colour=INK, weight=0.15)


def frame(canvas: Canvas, box: Box, edge: str = RULE, weight: float = 0.2) -> Box:
    """Outline a card's face, and give the room inside."""
    canvas.shape(box.inset(SAFE), edge=edge, weight=weight, corner=3)
    return box.inset(SAFE + 1.5)


def banner(canvas: Canvas, box: Box, colour: str) -> str:
    """The coloured strip for a card's title. Gives the colour to write on it."""
    fill, on_it = canvas.solid(colour)
    canvas.shape(box, fill=fill, corner=2)
    return on_it


def plain_back(canvas: Canvas, box: Box, emblem: tuple[str, str], label: str = "") -> None:
    """A frame, the game's name and an icon, as (game, name)."""
    inside = box.inset(SLIP)
    canvas.shape(inside, edge=BACK, weight=0.5, corner=3)
    canvas.shape(inside.inset(1.5), edge=tint(BACK, 0.4), corner=2)
    picture, words = inside.inset(4).split(inside.height * 0.58)
    canvas.icon(picture.square(inside.width * 0.52), *emblem, BACK)
    title = Text(canvas.title, 11, bold=True, colour=BACK, align="centre")
    canvas.write(words, [title, Text(label, 9, colour=BACK, align="centre", gap=1.5)])
