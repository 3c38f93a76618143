"""The calculator of Dodge Bitconnect, for people who play with paper cards."""

from collections import Counter
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace
from traitlets import Unicode

from cryptogames.base.words import Refused, say, told
from cryptogames.games.bitconnect.cards import (
    BITCONNECT,
    COINS,
    FACES,
    VALUE_CARDS,
    Card,
    Valuation,
    check_hands,
    portfolios,
)
from cryptogames.games.bitconnect.table import named_days, typed_valuation, valuation_on
from cryptogames.games.bitconnect.types import SEATING
from cryptogames.market import history
from cryptogames.market.series import as_day
from cryptogames.tables.dealer import LONGEST_NAME
from cryptogames.ui.downloading import KEPT
from cryptogames.ui.widget import Widget

Text = Annotated[str, Meta(max_length=80)]


class TypedHand(Struct, frozen=True):
    """One player's part of the sheet, as it was typed."""

    name: Annotated[str, Meta(max_length=2 * LONGEST_NAME)] = ""
    counts: dict[Card, Text] = {}
    bitconnect: bool = False


class TypedHands(Struct, frozen=True):
    players: Annotated[tuple[TypedHand, ...], Meta(min_length=SEATING[0], max_length=SEATING[-1])]
    day: Text = ""
    typed: dict[Card, Text] | None = None  # None: the real prices of `day`
    bought_on: Text = ""  # asks for the second valuation


def calculate(sheet: TypedHands) -> dict[str, Any]:
    """The ranking of a sheet, with the valuation that it rests on. A ValueError gives the reason for none."""
    names = [
        row.name.strip() or say("Player {number}", number=seat + 1) for seat, row in enumerate(sheet.players)
    ]
    hands = [_hand(row, name) for row, name in zip(sheet.players, names, strict=True)]
    check_hands(hands)
    valuation = _valuation(sheet)
    ranked = portfolios([list(hand.elements()) for hand in hands], valuation)
    return {"names": names, "valuation": valuation, "values": valuation.values(), "portfolios": ranked}


def _hand(row: TypedHand, name: str) -> Counter[Card]:
    hand = Counter({BITCONNECT: int(row.bitconnect)})
    for coin in COINS:
        text = row.counts.get(coin, "").strip() or "0"
        if not text.isdecimal():
            title = FACES[coin].title
            raise Refused(
                "{name} cannot hold “{text}” {title} cards: count them as 0, 1, 2 and so on.",
                name=name,
                text=text,
                title=title,
            )
        hand[coin] = int(text)
    return hand


def _valuation(sheet: TypedHands) -> Valuation:
    if sheet.typed is not None:
        valuation = typed_valuation(sheet.typed, sheet.day)
    elif sheet.day:
        valuation = valuation_on(as_day(sheet.day))
    else:
        raise Refused("Choose the day of the prices.")
    if not sheet.bought_on:
        return valuation
    bought_on = as_day(sheet.bought_on)
    if valuation.day and valuation.day <= bought_on:
        raise Refused("Cards bought on {day} need a later day to be valued on.", day=bought_on)
    return replace(valuation, bought_on=bought_on, bought_at=valuation_on(bought_on).prices)


class Calculator(Widget):
    """Count each player's value cards, choose a day or type the prices, and read off the ranking."""

    choices = Unicode().tag(sync=True)
    result = Unicode("{}").tag(sync=True)

    def __init__(self) -> None:
        super().__init__("calculator/index.js")
        self._offer()
        KEPT.observe(self._offer, "changes")

    def _offer(self, change: object = None) -> None:
        days, named = history.real_days(), named_days()
        choices = {
            "faces": [FACES[card] for card in VALUE_CARDS],
            "days": sorted(named.items()),
            "span": (days[0], days[-1]) if len(days) > len(named) else None,
            "least": SEATING[0],
            "most": SEATING[-1],
            "longest_name": LONGEST_NAME,
        }
        self.choices = msgspec.json.encode(choices).decode()

    def receive(self, message: Any, buffers: list[Any]) -> None:
        try:
            result = calculate(msgspec.convert(message, TypedHands))
        except ValueError as error:
            result = {"problem": told(error)}
        self.result = msgspec.json.encode(result).decode()
