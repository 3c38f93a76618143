"""Bubble on paper: order slips, a clearing sheet and an account for each trader. There are no bots."""

from collections.abc import Mapping
from typing import Any

from cryptogames.base.words import dollars, say
from cryptogames.games.bubble.rules import Bubble
from cryptogames.games.bubble.types import DIVIDEND, INTEREST, ROUNDS, WORTH, BubbleOptions
from cryptogames.paper.art import BACK, SOFT
from cryptogames.paper.canvas import Box, Canvas, Text
from cryptogames.paper.cards import frame, plain_back, print_cards
from cryptogames.paper.sheets import Sheet, to_circle

ASKS = ("cash",)
NUMBERS = range(1, ROUNDS + 1)
SLIPS_ACROSS = 3
BOOK_ROWS = 22


def draw(canvas: Canvas, options: Mapping[str, Any]) -> None:
    terms = Bubble(1, **options).options
    _rules(canvas, terms)
    _prices(canvas)
    for page in (_clearing_sheet, _slips):  # each is copied or cut up, so it has a leaf to itself
        page(canvas)
        canvas.finish_leaf()
    _account(canvas, terms)

    def face(box: Box, dividend: int) -> None:
        words = [
            Text(say("Each token pays"), align="centre"),
            Text(dollars(dividend), 36, True, BACK, "centre"),
            Text(say("Put this card back."), 8, colour=SOFT, align="centre"),
        ]
        canvas.write(frame(canvas, box), words, "centre")

    print_cards(
        canvas,
        [0, DIVIDEND],
        face,
        lambda box, _: plain_back(canvas, box, ("bubble", "token"), say("Dividend")),
    )


def _rules(canvas: Canvas, terms: BubbleOptions) -> None:
    sheet = Sheet(
        canvas, say("Rules"), say("For a teacher and a class of 8 or more. In a large class, trade in pairs.")
    )
    sheet.steps(
        say("Set up"),
        say(
            "Copy the slips and the account for each trader, and the clearing sheet {rounds} times.",
            rounds=ROUNDS,
        ),
        say(
            "Say: “You have {cash:dollars} and {tokens:,} {tokens:token|tokens}. After each round "
            "cash earns {interest}%, and each token pays $0 or {dividend:dollars}, with equal "
            "chance. After round {rounds} each token is bought back for {worth:dollars}. So a "
            "token is worth {worth:dollars} in every round.”",
            cash=terms.cash,
            tokens=terms.tokens,
            interest=INTEREST,
            dividend=DIVIDEND,
            rounds=ROUNDS,
            worth=WORTH,
        ),
    )
    sheet.steps(
        say("Each round"),
        say("Everyone hands in a secret slip. Nobody may offer more cash or tokens than they hold."),
        say("Clear the orders. Call out the price and who traded, and write the price down."),
        say("Shuffle the two dividend cards, and draw one. Everyone brings their account up to date."),
    )
    sheet.steps(
        say("Clearing"),
        say(
            "Shuffle the slips, which settles ties. Sort the buyers from the highest limit down, "
            "and the sellers from the lowest up. On the clearing sheet, give each token a row."
        ),
        say("Go down while the buyer's limit is at least the seller's. Those rows trade, and no others."),
        say(
            "They all trade at one price. Take the four limits in the last such row and the next, and "
            "go halfway between the middle two, rounded down. A missing buyer counts as the lowest, "
            "and a missing seller as the highest. If no row trades, the last price stands."
        ),
    )
    sheet.table(
        [
            (say("An example"), 1),
            (say("Buyer pays at most"), 2),
            (say("Seller takes at least"), 2),
            (say("Trades?"), 2),
        ],
        [
            ["1", "$1,300", "$900", say("Yes")],
            ["2", "$1,200", "$1,000", say("Yes: the price is $1,150")],
            ["3", "$1,100", "$1,250", say("No")],
        ],
    )
    sheet.section(
        say("Afterwards"),
        say("Nobody wins, and there is no prize: whoever beat sitting out was paid by another trader."),
        say(
            "Plot the price, the forecasts and the worth. Who paid more than the worth, and why? "
            "Then run a second market, and see what experience does."
        ),
    )
    sheet.note(
        say("After Smith, Suchanek and Williams (1988), and Ball and Holt (1998). The money is pretend.")
    )


def _prices(canvas: Canvas) -> None:
    sheet = Sheet(
        canvas,
        say("The market"),
        say("For the teacher. The last column is what a trader who never trades has."),
    )
    headings = (
        say("Round"),
        say("Price"),
        say("Tokens traded"),
        say("Middle forecast"),
        say("Dividend"),
        say("Cash if sitting out"),
    )
    sheet.fill([(name, 1) for name in headings], [[str(number)] for number in NUMBERS], "centre")


def _clearing_sheet(canvas: Canvas) -> None:
    sheet = Sheet(canvas, say("Clearing sheet"), say("One for each round, with a row for each token."))
    sheet.write(Text(say("Round ______    Tokens traded ______    Price $____________"), gap=4))
    columns = [
        (say("Token"), 0.7),
        (say("Buyer"), 2),
        (say("Pays at most (highest first)"), 2),
        (say("Takes at least (lowest first)"), 2),
        (say("Seller"), 2),
        (say("Trades?"), 1),
    ]
    sheet.fill(columns, [[str(row)] for row in range(1, BOOK_ROWS + 1)], "centre")


def _slips(canvas: Canvas) -> None:
    sheet = Sheet(canvas, say("Order slips"), say("Copy one page for each trader, and cut along the lines."))
    page = sheet.take(sheet.room.height - 4, gap=3)
    width, height = page.width / SLIPS_ACROSS, page.height * SLIPS_ACROSS / ROUNDS
    for number in NUMBERS:
        row, column = divmod(number - 1, SLIPS_ACROSS)
        slip = Box(page.x + column * width, page.y + row * height, width, height)
        canvas.shape(slip, edge=SOFT)
        lines = (
            say("Name __________________"),
            to_circle((say("Buy"), say("Sell"), say("Sit out"))),
            say("Tokens ____  Limit $_______"),
            say("Forecast of the price $______"),
        )
        title = Text(say("Round {number}", number=number), 10, True, BACK)
        canvas.write(slip.inset(3, 2.5), [title, *(Text(line, 9, gap=3.6) for line in lines)])


def _account(canvas: Canvas, terms: BubbleOptions) -> None:
    about = say(
        "Copy one for each trader. Interest is your cash after the trade ÷ {parts}, rounded down.",
        parts=100 // INTEREST,
    )
    sheet = Sheet(canvas, say("Your account"), about)
    sheet.ask_name()
    headings = (
        say("Round"),
        say("Bought (+) or sold (−)"),
        say("Price"),
        say("Cash after the trade"),
        say("Interest"),
        say("Dividends"),
    )
    rows = [
        [say("At start"), *[""] * 5, dollars(terms.cash), str(terms.tokens)],
        *([str(number)] for number in NUMBERS),
        [say("Buy-back"), say("Sell all"), dollars(WORTH), "", say("none"), say("none"), "", "0"],
    ]
    sheet.fill([(name, 1) for name in (*headings, say("Cash"), say("Tokens"))], rows, "centre")
