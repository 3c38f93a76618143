"""The Ponzi scheme for a class to act out. The script and the books are those of one simulated game."""

from collections.abc import Mapping
from typing import Any

from cryptogames.base.words import dollars, percent, phrase, say
from cryptogames.games.ponzi.rules import MOST_GOOD_MONTHS, SAVINGS, Ponzi, Stay
from cryptogames.market.ponzi import RUN_MONTHS, STAKE, Month
from cryptogames.paper.acting import Cue, debrief, print_cues
from cryptogames.paper.canvas import Canvas
from cryptogames.paper.sheets import Sheet, sealed, to_circle

ASKS = ("rate", "recruitment", "cut")
BOOK_ROWS = 22
ROLES = {
    "Plumvault": phrase(
        "You run the scheme, and you never worry. If asked how it works, say that it is a secret."
    ),
    "Your friend": phrase(
        "You joined early, you really were paid, and you believe in it. You want to share it."
    ),
    "A finance blog": phrase(
        "You have looked for Plumvault's licence and its trades, and have found neither."
    ),
}


def draw(canvas: Canvas, options: Mapping[str, Any]) -> None:
    game = Ponzi(1, **canvas.seeded(options))
    while game.to_move():
        game.play(0, Stay())
    rate, months = game.options.rate, game.scheme.books[-len(game.news) :]
    roles = [
        Cue(say(voice), [say(part), say("When the teacher hands you a month's card, read out your line.")])
        for voice, part in ROLES.items()
        if voice in dict(game.news)
    ]
    script = [
        Cue(
            say("Month {number}", number=number),
            _steps(number, month, rate, last=number == len(months)),
            *map(say, news),
        )
        for number, (month, news) in enumerate(zip(months, game.news, strict=True), 1)
    ]
    _rules(canvas, rate)
    _statement(canvas, rate)
    print_cues(canvas, roles, script)
    _books(canvas, game)


def _steps(number: int, month: Month, rate: int, last: bool) -> list[str]:
    if number == 1:
        paid = say("Everyone puts in {stake}.", stake=dollars(STAKE))
    elif month.run:
        paid = say(
            "A withdrawal gets {share} of what was asked for.", share=percent(month.paid / month.asked, 1)
        )
    else:
        paid = say("Withdrawals are paid in full.")
    return [
        paid,
        say("Every balance left is lost. Open the books.")
        if last
        else say("Balances grow by {rate}.", rate=percent(rate / 100)),
    ]


def _rules(canvas: Canvas, rate: int) -> None:
    sheet = Sheet(canvas, say("Rules"), say("For a teacher and a class of any size"))
    sheet.steps(
        say("Set up"),
        say(
            "Keep the month cards in order in an envelope, so that nobody can count them. Seal the last page."
        ),
        say("Give the role cards to students who like to act. Everyone, actors too, takes a statement."),
        say(
            "Say: “You have {savings}. A friend has talked you into putting {stake} of it into "
            "Plumvault, which promises {rate} a month.” Then read the card for month 1.",
            savings=dollars(SAVINGS),
            stake=dollars(STAKE),
            rate=percent(rate / 100),
        ),
    )
    sheet.steps(
        say("Each month after that"),
        say(
            "Everyone circles a choice in secret: stay, add {stake} from savings, or withdraw the "
            "whole balance. Whoever has left may add again.",
            stake=dollars(STAKE),
        ),
        say(
            "Take out the next card, and read what happens. Hand it to the actor whose line it "
            "has, or read that too."
        ),
        say(
            "Everyone works out their row, rounding down to a dollar. First deposits go in, then "
            "withdrawals are paid, and then what is left grows. Any part of a withdrawal that is "
            "not paid stays in the balance."
        ),
    )
    sheet.section(
        say("The end"),
        say(
            "When the site is gone, only savings count. Ask who has more than {savings}, and who "
            "has less. Then open the true books: the class were a few members among many "
            "simulated ones.",
            savings=dollars(SAVINGS),
        ),
    )
    debrief(
        sheet,
        say(
            "Where did the money for the first withdrawals come from? What was the number in the "
            "balance column?"
        ),
        say(
            "Could anyone have known which month was the last good one? Which signs were there "
            "from the start?"
        ),
    )


def _statement(canvas: Canvas, rate: int) -> None:
    sheet = Sheet(canvas, say("Your statement"), say("Copy one for each student. The money is pretend."))
    sheet.ask_name()
    columns = [(say("Month"), 1.2), (say("Your choice"), 4.2), (say("Paid in"), 1.6), (say("Received"), 1.7)]
    columns += [(say("Balance, after +{rate}", rate=percent(rate / 100)), 2), (say("Savings"), 2)]
    grown = STAKE + STAKE * rate // 100
    first = ["1", say("Add"), dollars(STAKE), "$0", dollars(grown), dollars(SAVINGS - STAKE)]
    choices = to_circle((say("Stay"), say("Add"), say("Withdraw")))
    months = range(2, MOST_GOOD_MONTHS + RUN_MONTHS + 6)  # more than any script has, so they tell nothing
    sheet.fill(columns, [first, *([str(month), choices] for month in months)], "centre")


def _books(canvas: Canvas, game: Ponzi) -> None:
    scheme, terms = game.scheme, game.options
    before = len(scheme.books) - len(game.news)
    members = sum(account.people for account in scheme.crowd)
    losers = sum(account.people for account in scheme.crowd if account.gain < 0)
    sheet = sealed(canvas, say("The true books"), say("Do not open it until the site is gone."))
    sheet.section(
        say("Nothing was ever invested"),
        say(
            "The operator kept {cut} of each deposit, and took {taken} in all. The rest paid "
            "earlier members. Of {members:,} simulated members, {losers:,} lost money.",
            cut=percent(terms.cut / 100),
            taken=dollars(scheme.operator),
            members=members,
            losers=losers,
        ),
        say(
            "The scheme lasted {months} months, and the class joined in its month {joined}.",
            months=len(scheme.books),
            joined=before + 1,
        ),
    )
    headings = (
        say("New members"),
        say("Deposits"),
        say("Asked for"),
        say("Paid out"),
        say("Real cash"),
        say("Shown as balances"),
    )
    rows = [
        [
            str(number - before) if number > before else say("Before"),
            f"{month.recruits:,}",
            *map(dollars, (month.deposits, month.asked, month.paid, month.till, month.shown)),
        ]
        for number, month in enumerate(scheme.books, 1)
    ]
    sheet.table([(say("Your month"), 0.7), *((name, 1.2) for name in headings)], rows[-BOOK_ROWS:], 6, "end")
