"""Crypto Match on paper: the rules, the coins' names, and round cards laid out as on screen."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from cryptogames.base.words import say
from cryptogames.games.match.deck import Coin, coins, deck_size, plane
from cryptogames.games.match.layout import layout
from cryptogames.games.match.rules import Match
from cryptogames.games.match.table import BELL, LOCKOUT
from cryptogames.paper.art import BACK, SOFT, tint
from cryptogames.paper.canvas import RULE, Box, Canvas, Text
from cryptogames.paper.cards import SAFE, SLIP, print_cards
from cryptogames.paper.sheets import Sheet

ASKS = ("order",)
SMALL, LARGE = (60.0, 60.0), (84.0, 84.0)
MOST_ON_SMALL = 5  # coins
NAME_COLUMNS = 5


def draw(canvas: Canvas, options: Mapping[str, Any]) -> None:
    if options.get("coins"):
        raise ValueError("A printed Crypto Match deck has the standard coins: leave out `coins`.")
    order = Match(2, **options).options.order
    used = coins()[: deck_size(order)]

    def face(box: Box, card: int) -> None:
        disc = box.inset(SAFE / 2)
        canvas.shape(disc, edge=RULE, corner=disc.width)
        radius = disc.width / 2
        for coin, spot in zip(plane(order)[card], layout(order, card), strict=True):
            moved = disc._replace(x=disc.x + spot.x * radius, y=disc.y + spot.y * radius)
            canvas.logo(moved.square(2 * spot.radius * radius), used[coin].ticker, spot.turn)

    _rules(canvas, order)
    _names(canvas, used)
    size = SMALL if order + 1 <= MOST_ON_SMALL else LARGE
    print_cards(canvas, range(len(used)), face, lambda box, _: _back(canvas, box), size)


def _back(canvas: Canvas, box: Box) -> None:
    """The screen's two rings and their overlap, in outline."""
    disc = box.inset(SLIP)
    canvas.shape(disc, edge=BACK, weight=0.5, corner=disc.width)
    canvas.shape(disc.inset(1.5), edge=tint(BACK, 0.4), corner=disc.width)
    for side in (-1, 1):
        ring = disc._replace(x=disc.x + side * disc.width * 0.1).square(disc.width * 0.38)
        canvas.shape(ring, edge=BACK, weight=0.9, corner=ring.width)
    words = disc.inset(disc.width * 0.2).split(disc.height * 0.52)[1]
    canvas.write(words, [Text(canvas.title, disc.width / 7, bold=True, colour=BACK, align="centre")])


def _rules(canvas: Canvas, order: int) -> None:
    size = deck_size(order)
    most = min(Match.seating[-1], size - 1)
    sheet = Sheet(
        canvas,
        say("Rules"),
        say(
            "2 to {most} players · {cards} cards, with {coins} coins on each",
            most=most,
            cards=size,
            coins=order + 1,
        ),
    )
    sheet.section(
        say("The idea"),
        say(
            "Any two cards have exactly one coin in common. Everyone looks at once, and whoever "
            "first calls that coin, by its name or its ticker, moves a card. Keep the sheet of "
            "names in view."
        ),
    )
    sheet.section(say("Choose a game"), say("If this is your first, play the top row."))
    sheet.table(
        [
            (say("Game"), 3),
            (say("Deal"), 3.4),
            (say("Match your top card with"), 2.6),
            (say("A right call"), 4),
            (say("Winner"), 1.7),
        ],
        [
            [
                say("Centralized, bull market"),
                say("One each, the rest in the centre"),
                say("The centre's"),
                say("Take the centre's card onto your pile"),
                say("Most cards"),
            ],
            [
                say("Centralized, bear market"),
                say("One in the centre, the rest dealt out"),
                say("The centre's"),
                say("Put your card on the centre"),
                say("Fewest cards"),
            ],
            [
                say("Decentralized, bull market"),
                say("All dealt out"),
                say("Any rival's"),
                say("Take that rival's card onto your pile"),
                say("Most cards"),
            ],
            [
                say("Decentralized, bear market"),
                say("All dealt out"),
                say("Any rival's"),
                say("Put your card on that rival's pile"),
                say("Fewest cards"),
            ],
        ],
    )
    sheet.steps(
        say("Play"),
        say(
            "Shuffle and deal face down. An uneven deal is fine. On a count of three, turn every "
            "pile face up."
        ),
        say("Call the coin as soon as you see it. In a decentralized game, name the rival too."),
        say("If two people call together, the one who moved the card first has it."),
        say("After a wrong call, cover your card and count slowly to {seconds:.0f}.", seconds=LOCKOUT),
        say(
            "The game ends when the pile that gave a card is empty. A decentralized game can go "
            "on and on, so ring the closing bell after {bell} right calls, or after a time that "
            "you agree on.",
            bell=BELL,
        ),
        say("In a tie, each tied player turns up one of their own cards, and the first right call wins."),
    )
    sheet.section(say("With no race"), say("Go round the table instead, with one call each."))
    sheet.section(
        say("Talk about it"),
        say(
            "This game rewards the fastest buyer in a rise and the fastest seller in a fall. What "
            "happens in a real market when everyone hurries the same way?"
        ),
    )
    sheet.note(say("Cut along the circles, or cut squares along the marks, which is quicker."))


def _names(canvas: Canvas, used: Sequence[Coin]) -> None:
    about = say("The names and logos belong to their owners. A logo here is no endorsement of a coin.")
    sheet = Sheet(canvas, say("The coins"), about)
    ordered, rows = sorted(used, key=lambda coin: coin.name.lower()), ceil(len(used) / NAME_COLUMNS)
    area = sheet.take(sheet.room.height - 4, gap=4)
    width, height = area.width / NAME_COLUMNS, min(area.height / rows, 18)
    side = min(height - 1.5, 12)
    for place, coin in enumerate(ordered):
        column, row = divmod(place, rows)
        logo, words = Box(area.x + column * width, area.y + row * height, width, height).beside(side)
        canvas.logo(logo.square(side), coin.ticker)
        texts = [Text(coin.name, 7.5, bold=True), Text(coin.ticker, 7, colour=SOFT)]
        canvas.write(words.inset(1.2, 0.2), texts, "centre")
