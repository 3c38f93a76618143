"""Dodge Bitconnect on paper: the rules, a sheet for valuing hands, and the deck with its counts."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from cryptogames.base.words import dollars, money, phrase, say
from cryptogames.charts.style import day_name
from cryptogames.games.bitconnect.cards import BITCONNECT, COINS, FACES, STAKE, VALUE_CARDS, Face, Valuation
from cryptogames.games.bitconnect.rules import Bitconnect
from cryptogames.market import landmarks
from cryptogames.paper.canvas import Box, Canvas, Text
from cryptogames.paper.cards import banner, frame, plain_back, print_cards
from cryptogames.paper.sheets import Sheet

ASKS = ()
RULINGS = {
    "hacker": phrase("They shuffle their hand, and you pick a card blind."),
    "ico": phrase("It may be Bitconnect. If they have no value card, you get nothing."),
    "futures": phrase("Show nobody, and put them back in the same order."),
    "airdrop": phrase("You still draw to end your turn."),
    "skip": phrase("If it is stopped, your turn goes on."),
    "shuffle": phrase("Each rival may demand to shuffle it once more."),
    "bitconnect_free": phrase("Anywhere, unseen. With no pile, discard it. This cannot be stopped."),
    "sec": phrase("Play it just before their turn starts. They can answer only with a STOP."),
    "stop": phrase("Play it at once, in anyone's turn. An odd number of STOPs cancels the action."),
}


def draw(canvas: Canvas, options: Mapping[str, Any]) -> None:
    game = Bitconnect(2, **options)
    cards = [face for face in game.faces for _ in range(face.count)]
    _rules(canvas, [face for face in game.faces if face.count])
    _valuation_sheet(canvas, game.valuation)
    emblem = ("bitconnect", "back")
    print_cards(canvas, cards, partial(_face, canvas), lambda box, _: plain_back(canvas, box, emblem))


def _face(canvas: Canvas, box: Box, face: Face) -> None:
    """A coin's card has no price, so that one deck serves for any day."""
    is_scam = face.name == BITCONNECT
    title, rest = (frame(canvas, box, face.colour, 1.2) if is_scam else frame(canvas, box)).split(11)
    name = Text(say(face.title), 12.5, True, banner(canvas, title, face.colour), "centre")
    canvas.write(title.inset(1), [name], "centre")
    picture, words = rest.split(37)
    if face.name in VALUE_CARDS:
        canvas.logo(picture.square(28), "BCC" if is_scam else face.name)
    else:
        canvas.icon(picture.square(30), "bitconnect", face.name, face.colour)
    worth = "÷ 2" if is_scam else f"1 {face.name}" if face.name in COINS else ""
    texts = [Text(worth, 16, bold=True, align="centre"), Text(say(face.text), 10.5, align="centre", gap=1)]
    canvas.write(words.inset(2), texts, "centre")


def _rules(canvas: Canvas, faces: Sequence[Face]) -> None:
    sheet = Sheet(
        canvas, say("Rules"), say("2 to 6 players · {cards} cards", cards=sum(face.count for face in faces))
    )
    values = ", ".join(f"{face.count} {face.title}" for face in faces if face.name in VALUE_CARDS)
    sheet.section(
        say("The idea"),
        say(
            "Collect coins from the pile and from each other. The hand worth most at the end "
            "wins, but whoever holds Bitconnect counts only half. The value cards are: {cards}.",
            cards=values or say("none"),
        ),
    )
    sheet.steps(
        say("Play"),
        say(
            "Pick a day on the valuation sheet. Shuffle, deal three cards each, and put the rest "
            "face down as the pile. Keep your hand hidden. Choose who starts."
        ),
        say(
            "In your turn, play as many action cards as you like, one at a time, and discard "
            "them. Give the others a moment to answer each with a STOP."
        ),
        say("Draw one card. That ends your turn."),
        say(
            "Once the pile is gone, turns go on without drawing. The game ends when everyone in a "
            "row has taken a turn and played nothing. A turn lost to an SEC is not counted."
        ),
        say("Show your hands and add them up on the valuation sheet. A tie is shared."),
    )
    actions = [face for face in faces if face.name in RULINGS]
    sheet.table(
        [(say("Action card"), 2.2), (say("Copies"), 1.15), (say("What it does"), 10)],
        (
            [say(face.title), str(face.count), f"{say(face.text)} {say(RULINGS[face.name])}"]
            for face in actions
        ),
    )
    sheet.section(
        say("Talk about it"),
        say(
            "Here the scam arrives by luck, costs only half and can be passed on. How does a real one differ?"
        ),
    )


def _valuation_sheet(canvas: Canvas, valuation: Valuation) -> None:
    sheet = Sheet(
        canvas,
        say("Valuation sheet"),
        say("Each value card is one coin, at the price of the day you picked."),
    )
    days = [(f"{day_name(day)}: {say(landmarks.DAY_NOTES[day])}", on) for day, on in landmarks.DAYS.items()]
    if valuation.prices not in landmarks.DAYS.values():
        label = f"{day_name(valuation.day)}: " if valuation.day else ""
        days.append((label + say(valuation.source), valuation.prices))
    rows = [[label, *(money(prices[coin]) for coin in COINS)] for label, prices in days]
    sheet.table(
        [(say("Day"), 3.6), *((FACES[coin].title, 1) for coin in COINS)],
        [*rows, [say("Another day:")]],
        7,
        "end",
    )
    sheet.note(say("In US dollars. {source}.", source=say(landmarks.SOURCE)))
    sheet.section(
        say("Or keep the end a secret"),
        say(
            "At those prices, Bitcoin decides most games. Instead, let each card be {stake} of "
            "its coin, bought on one of the earlier days. At the end, draw lots for a later day. "
            "A card is then worth {stake} × the later price ÷ the earlier price.",
            stake=dollars(STAKE),
        ),
    )
    sheet.section(say("Add up each hand"))
    players = [(say("Player {number}", number=seat + 1), 1.0) for seat in range(Bitconnect.seating[-1])]
    coins = [[say("{coin}: cards × worth", coin=FACES[coin].title)] for coin in COINS]
    sums = [[say("Sum")], [say("Holds Bitconnect? Halve it")], [say("Total")], [say("Place")]]
    sheet.fill([("", 1.6), *players], [[say("Name")], *coins, *sums], "centre")
