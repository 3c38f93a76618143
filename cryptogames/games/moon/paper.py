"""Bitcoin Moon! on paper: the rules, a scorepad, a price sheet, any deck, and a history's sealed answer."""

from collections.abc import Mapping
from functools import partial
from itertools import accumulate
from math import ceil, log10
from typing import Any

from msgspec.structs import asdict, replace

from cryptogames.base.words import dollars, percent, phrase, say
from cryptogames.games.moon.deck import (
    COIN_NAMES,
    COINS,
    Card,
    Coin,
    Deck,
    History,
    card_percent,
    is_fiction,
    shares,
)
from cryptogames.games.moon.rules import Moon
from cryptogames.games.moon.types import RIG_PRICE, RULES, START_CASH, START_PRICE, Upkeep
from cryptogames.paper.art import BACK, COIN_COLOURS, DOWN, SOFT, UP, tint
from cryptogames.paper.canvas import Box, Canvas, Text
from cryptogames.paper.cards import frame, plain_back, print_cards
from cryptogames.paper.sheets import Sheet, sealed

ASKS = ("deck", "deck_file", "rules", "draw", "btc", "btc_file", "alt", "alt_file", "start", "end")
SCOREPAD_ROUNDS = 20
PRICE_ROWS = 30
ANSWER_ROWS = 15


def draw(canvas: Canvas, options: Mapping[str, Any]) -> None:
    game = Moon(1, **options)
    deck, cards = game.deck, list(game.deck.cards)
    if not game.classic:
        changes = zip(cards, shares(deck), strict=True)
        cards = [replace(card, btc=btc * 100, alt=alt * 100) for card, (btc, alt) in changes]

    def back(box: Box, numbered: tuple[int, Card]) -> None:
        plain_back(
            canvas,
            box,
            ("moon", "moon"),
            say("Card {number}", number=numbered[0]) if deck.history else say(deck.name),
        )

    _rules(canvas, game)
    canvas.finish_leaf()
    _scorepad(canvas)
    _price_sheet(canvas)
    print_cards(canvas, list(enumerate(cards, 1)), partial(_face, canvas, game), back)
    if deck.history:
        _answer(canvas, deck, deck.history)


# Cards


def effects(card: Card, classic: bool) -> list[tuple[str, str]]:
    """What a card does, as on screen: each line with its colour."""
    lines = []
    for name, change in zip(COIN_NAMES.values(), (card.btc, card.alt), strict=True):
        if change:
            size = dollars(abs(change)) if classic else card_percent(abs(change) / 100)
            lines.append((f"▲ {name} +{size}", UP) if change > 0 else (f"▼ {name} −{size}", DOWN))
    if card.cash:
        lines.append(
            (
                say("Collect {sum:dollars}", sum=card.cash)
                if card.cash > 0
                else say("Pay {sum:dollars}", sum=-card.cash),
                BACK,
            )
        )
    if card.bill:
        lines.append((say("Pay {bill} for each rig", bill=dollars(card.bill)), BACK))
    if card.mine == "both":
        lines.append((say("Each rig mines 1 coin"), BACK))
    elif card.mine:
        lines.append((say("Each {coin} rig mines 1", coin=COIN_NAMES[card.mine]), BACK))
    return lines


def _face(canvas: Canvas, game: Moon, box: Box, numbered: tuple[int, Card]) -> None:
    number, card = numbered
    lines = effects(card, game.classic)
    tones = {colour for _, colour in lines} - {BACK}
    tone = tones.pop() if len(tones) == 1 else BACK
    picture, rest = frame(canvas, box).split(21)
    fill, on_it = canvas.solid(tone)
    canvas.shape(picture, fill="" if canvas.black else tint(tone, 0.12), edge=tint(tone, 0.3), corner=2)
    canvas.shape(picture.square(17), fill=fill, corner=9)
    canvas.icon(picture.square(12), "moon", card.topic, on_it)
    if game.deck.history:
        canvas.write(picture.inset(2), [Text(str(number), 13, bold=True, colour=tone)])
    words, foot = rest.inset(1, 0).split(rest.height - 3)
    texts = [
        Text(say(card.headline), 12, bold=True, gap=2),
        *(Text(line, 10, True, colour, gap=0.6 if n else 2) for n, (line, colour) in enumerate(lines)),
        Text(say(card.why), 8.5, colour=SOFT, gap=1.5, sinks=True),
    ]
    canvas.write(words.split(words.height - 1)[0], texts)
    small_print = say("Classic rules") if game.classic else say("Realistic rules")
    if is_fiction(card):
        small_print += " · " + say("The headline is fiction")
    canvas.write(foot, [Text(small_print, 5.5, colour=SOFT)], "end")


# Sheets


def _rules(canvas: Canvas, game: Moon) -> None:
    deck, terms = game.deck, game.terms
    kind = say("the classic rules") if game.classic else say("the realistic rules")
    sheet = Sheet(
        canvas,
        say("Rules"),
        say("1 to 6 players · {rules} · {cards} cards", rules=kind, cards=len(deck.cards)),
    )
    sheet.write(Text(say(deck.name), 12.5, bold=True, gap=3), Text(say(deck.about)), most=20)
    sheet.steps(
        say("Set up"),
        say(
            "Give everyone a scorepad and a pencil. One player also keeps the price sheet, with a calculator."
        ),
        say(
            "Stack the cards face down by their numbers, with card 1 on top. Do not shuffle them. "
            "The last page is the answer: seal it unread."
        )
        if deck.history
        else say("Shuffle the cards and put them face down."),
        say(
            "Everyone has {cash}. Bitcoin and Altcoin each start at {price}, and a mining rig "
            "always costs {rig}.",
            cash=dollars(START_CASH),
            price=dollars(START_PRICE),
            rig=dollars(RIG_PRICE),
        ),
        say("Go once round the table: each player may buy coins and rigs, or keep their cash."),
    )
    fee = say(
        "Every trade in coins costs a fee of {fee}, rounded up to a dollar.", fee=percent(terms.fee / 100)
    )
    sheet.steps(
        say("Your turn"),
        say(
            "Trade as much as you like: buy or sell whole coins at the present prices, and buy "
            "rigs. Say which coin a new rig mines. Rigs cannot be sold."
        )
        + " "
        + (fee if terms.fee else ""),
        *([_upkeep(game.options.upkeep, game.upkeep())] if game.options.upkeep else []),
        say("Turn up one card. Its price changes are for everyone.")
        + " "
        + (
            say("No price goes below {floor}.", floor=dollars(terms.floor))
            if game.classic
            else say(
                "Round to a dollar: $20,000 and −12.5% make 20,000 × 0.875 = $17,500. A coin that "
                "falls below $1 is delisted, and its coins and rigs are lost."
            )
        ),
        (
            say("Collect or pay what the card says.")
            if game.classic
            else say("Collect or pay what the card says, and pay the upkeep.")
        )
        + " "
        + say(
            "If your cash falls short, sell coins of your choice, and no more than you need. What "
            "you still owe with no coins left is forgiven."
        ),
        say(
            "On a mining card, each of your rigs of that kind earns you one coin. Other players' "
            "rigs earn nothing."
        )
        + " "
        + ("" if game.classic else say("A rig whose bill you could not pay does not mine.")),
        (say("Put the card back and shuffle the whole deck.") if game.independent else "")
        + " "
        + say("Bring your scorepad up to date, and pass the turn to your left."),
    )
    sheet.section(say("The end"), *_ending(game))
    sheet.section(
        say("Talk about it"),
        say(
            "Would the winner's plan have won with the cards in another order? Who beat simply "
            "keeping the cash?"
        ),
        say("What do these rules promise you that a real market would not?"),
    )
    fiction = say("The headlines are fiction.") * is_fiction(*deck.cards)
    sheet.note(" ".join([say("The money is pretend."), fiction, say("Nothing here is advice on investing.")]))


def _upkeep(terms: Upkeep, at_first: dict[Coin, int]) -> str:
    words = (
        phrase(
            "Work out each rig's upkeep: {btc}% of its coin's price less {less:dollars}, and at "
            "least {least:dollars}. At the starting price that is {first:dollars}."
        )
        if terms.btc == terms.alt
        else phrase(
            "Work out each rig's upkeep: {btc}% of Bitcoin's price or {alt}% of Altcoin's, less "
            "{less:dollars}, and at least {least:dollars}. A Bitcoin rig starts at "
            "{first:dollars}."
        )
    )
    return say(words, **asdict(terms), first=at_first["BTC"])


def _ending(game: Moon) -> list[str]:
    wealth = say("Your wealth is your cash and your coins at the present prices. Rigs count for nothing.")
    if game.deck.history:
        return [
            wealth,
            say(
                "After the last card, the richest player wins, and a tie is shared. Guess the dates, "
                "and then open the answer."
            ),
        ]
    target, lines = game.options.target, [wealth]
    if target:
        lines.append(
            say(
                "You win if your wealth is {target} or more at the start of your own turn.",
                target=dollars(target),
            )
        )
    if game.rounds == RULES["classic"].rounds:
        lines.append(
            say(
                "Or agree on a time limit. Finish the round in which it falls; then the richest "
                "player wins, and a tie is shared."
            )
        )
    else:
        lines.append(
            say("After {rounds} rounds, the richest player wins, and a tie is shared.", rounds=game.rounds)
        )
    return lines if game.independent else [*lines, say("When the cards run out, shuffle the used ones.")]


def _scorepad(canvas: Canvas) -> None:
    sheet = Sheet(
        canvas, say("Scorepad"), say("Copy one for each player. After your turn, write down what you have.")
    )
    sheet.ask_name()
    held = [*COIN_NAMES.values(), *(say("{coin} rigs", coin=name) for name in COIN_NAMES.values())]
    columns = [
        (say("Round"), 2.2),
        (say("Cash"), 4),
        *((name, 2) for name in held),
        (say("Wealth: cash and coins"), 4),
    ]
    start = [say("At start"), dollars(START_CASH), *["0"] * len(held), dollars(START_CASH)]
    sheet.fill(columns, [start, [say("Opening")], *([str(n + 1)] for n in range(SCOREPAD_ROUNDS))], "centre")


def _price_sheet(canvas: Canvas) -> None:
    about = say(
        "Copy one for each table. Both coins start at {price}. Write both after every card.",
        price=dollars(START_PRICE),
    )
    sheet = Sheet(canvas, say("Price sheet"), about)
    columns = [(say("Card"), 1.0), *((name, 1.9) for name in COIN_NAMES.values())] * 3
    rows = [
        [cell for part in range(3) for cell in (str(part * PRICE_ROWS + row + 1), "", "")]
        for row in range(PRICE_ROWS)
    ]
    sheet.fill(columns, rows)


def _answer(canvas: Canvas, deck: Deck, history: History) -> None:
    sheet = sealed(canvas, say("The answer"), say("Do not open it until the last card has been played."))
    paths = [
        list(accumulate(changes, lambda price, change: price * (1 + change / 100), initial=START_PRICE * 1.0))
        for changes in ([card.btc for card in deck.cards], [card.alt for card in deck.cards])
    ]
    rounded = say("Yours may differ a little, since the cards are rounded.")
    if history.simulated:
        sheet.section(
            say("You played two made-up coins"),
            say("They say nothing about the past. {rounded}", rounded=rounded),
        )
    else:
        sheet.section(
            say("You played {first} to {last}", first=history.dates[0], last=history.dates[-1]),
            say(
                "Bitcoin's prices were those of {btc}, and Altcoin's those of {alt}, scaled to start "
                "at {price}. {rounded}",
                btc=history.btc,
                alt=history.alt,
                price=dollars(START_PRICE),
                rounded=rounded,
            ),
        )
    _chart(canvas, sheet.take(70, gap=4), paths)
    last = len(deck.cards)
    shown = sorted({*range(0, last, ceil(last / ANSWER_ROWS)), last})
    dates = [say("No date")] * len(history.dates) if history.simulated else history.dates
    rows = ([str(n or say("At start")), dates[n], *(dollars(path[n]) for path in paths)] for n in shown)
    sheet.table(
        [(name, 1) for name in (say("After card"), say("Date"), *COIN_NAMES.values())], rows, 5.5, "end"
    )


def _chart(canvas: Canvas, box: Box, paths: list[list[float]]) -> None:
    """Both prices by card, on a scale of ratios. One line is dashed, for black ink."""
    caption, rest = box.split(7)
    key = say("Bitcoin (solid) and Altcoin (dashed), first card to last. Equal heights are equal ratios.")
    canvas.write(caption, [Text(key, 8, colour=SOFT)])
    labels, plot = rest.inset(0, 2).beside(26)
    logs = [[log10(min(max(price, 1), 1e12)) for price in path] for path in paths]
    low, high = min(map(min, logs)) - 0.02, max(map(max, logs)) + 0.02

    def level(log: float) -> float:
        return plot.y + plot.height * (high - log) / (high - low)

    for step in range(5):
        tick = low + (high - low) * step / 4
        canvas.line((plot.x, level(tick)), (plot.x + plot.width, level(tick)), weight=0.1)
        label = Text(dollars(float(f"{10**tick:.3g}")), 7.5, colour=SOFT, align="end")
        canvas.write(Box(labels.x, level(tick) - 2.5, labels.width - 2, 5), [label], "centre")
    for coin, path, dash in zip(COINS, logs, (0, 1.6), strict=True):
        points = ((plot.x + plot.width * n / (len(path) - 1), level(log)) for n, log in enumerate(path))
        canvas.line(*points, colour=COIN_COLOURS[coin], weight=0.5, dash=dash)
