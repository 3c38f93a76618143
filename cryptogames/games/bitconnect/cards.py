"""The cards of Dodge Bitconnect, and what a hand is worth. The game and the calculator both count here."""

import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct

from cryptogames.base.words import Refused, dollars, money, phrase
from cryptogames.market import landmarks

Card: TypeAlias = str


class Face(Struct, frozen=True):
    """What a card says, its colour, and how many of it the standard deck has."""

    name: Card
    title: str
    text: str
    colour: str
    count: int


_DECK = Path(__file__).with_suffix(".toml")
FACES = {name: Face(name, **face) for name, face in tomllib.loads(_DECK.read_text(encoding="utf-8")).items()}
BITCONNECT = "bitconnect"
COINS = tuple(card for card in FACES if card in landmarks.COINS)
VALUE_CARDS = (*COINS, BITCONNECT)

USUAL_DAY = date(2018, 1, 16)
STAKE = 1_000
LOWEST_PRICE, HIGHEST_PRICE = 1e-6, 1e9
TYPED = phrase("Prices typed in")


class Valuation(Struct, frozen=True):
    """A card is one coin at `prices`; or, given `bought_at`, a stake bought then and sold at `prices`."""

    day: date | None
    prices: dict[Card, float]
    source: str = TYPED
    bought_on: date | None = None
    bought_at: dict[Card, float] | None = None

    def values(self) -> dict[Card, float]:
        """What one card of each coin is worth."""
        if self.bought_at is None:
            return {coin: self.prices[coin] for coin in COINS}
        return {coin: round(STAKE * self.prices[coin] / self.bought_at[coin], 2) for coin in COINS}


class Stake(Struct, frozen=True):
    """All of a hand's cards of one coin."""

    coin: Card
    count: int
    each: float
    worth: float


class Portfolio(Struct, frozen=True):
    """One hand's sums. Equal totals share a place."""

    lines: tuple[Stake, ...]
    subtotal: float
    halved: bool
    total: float
    place: int


def landmark_prices(day: date) -> dict[Card, float]:
    if day not in landmarks.DAYS:
        days = ", ".join(map(str, landmarks.DAYS))
        raise ValueError(f"No prices come with the game for {day}. Give the prices, or choose from {days}.")
    return {coin: float(landmarks.DAYS[day][coin]) for coin in COINS}


def check_prices(prices: Mapping[Card, float], lowest: float = 0) -> None:
    """Refuse anything but one sensible price for each of the five coins."""
    for coin in prices:
        if coin not in COINS:
            raise ValueError(f"The prices name {coin!r:.20}, but the coins are {', '.join(COINS)}.")
    for coin in COINS:
        if coin not in prices:
            raise ValueError(f"The prices lack {FACES[coin].title} ({coin}).")
        if not lowest <= prices[coin] <= HIGHEST_PRICE:
            raise Refused(
                "The price of {title} must be from {least} to {most}, not {price}.",
                title=FACES[coin].title,
                least=money(lowest),
                most=dollars(HIGHEST_PRICE),
                price=format(prices[coin], "g"),
            )


def check_hands(hands: Sequence[Counter[Card]]) -> None:
    """Refuse value cards that the standard deck could not have dealt."""
    for face in map(FACES.__getitem__, VALUE_CARDS):
        if (held := sum(hand[face.name] for hand in hands)) > face.count:
            raise Refused(
                "That makes {held} {title} cards, and the deck has only {count}.",
                held=held,
                title=face.title,
                count=face.count,
            )


def portfolios(hands: Sequence[Sequence[Card]], valuation: Valuation) -> tuple[Portfolio, ...]:
    """Add up each hand's coins, halve the sum of whoever holds Bitconnect, and rank the totals."""
    each = {coin: Decimal(repr(value)) for coin, value in valuation.values().items()}  # exact, so ties tie
    worths = [{coin: hand.count(coin) * each[coin] for coin in COINS if coin in hand} for hand in hands]
    sums = [sum(worth.values(), Decimal()) for worth in worths]
    totals = [total / 2 if BITCONNECT in hand else total for hand, total in zip(hands, sums, strict=True)]
    return tuple(
        Portfolio(
            lines=tuple(
                Stake(coin, hand.count(coin), float(each[coin]), float(worth[coin])) for coin in worth
            ),
            subtotal=float(subtotal),
            halved=BITCONNECT in hand,
            total=float(total),
            place=1 + sum(other > total for other in totals),
        )
        for hand, worth, subtotal, total in zip(hands, worths, sums, totals, strict=True)
    )


def richest(ranked: Sequence[Portfolio]) -> tuple[int, ...]:
    return tuple(seat for seat, portfolio in enumerate(ranked) if portfolio.place == 1)
