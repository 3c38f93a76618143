"""Bitcoin Moon!'s cards: what one can say, the built-in decks, and decks made from real prices."""

import tomllib
from collections import Counter
from datetime import timedelta
from functools import cache, lru_cache
from importlib.resources import files
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from cryptogames.base import rich_display
from cryptogames.base.language import ENGLISH, speaking
from cryptogames.base.words import Refused, dollars, fill, percent, phrase
from cryptogames.market.frames import takes_frames
from cryptogames.market.series import Day, Prices, as_day
from cryptogames.spec import Note

Coin: TypeAlias = Literal["BTC", "ALT"]
COINS: tuple[Coin, Coin] = ("BTC", "ALT")
COIN_NAMES = {"BTC": "Bitcoin", "ALT": "Altcoin"}
BUILT_IN = ("standard", "bull", "bear", "wild")
MOST_CARDS = 500
DECKS_KEPT = 16  # of which sums are remembered
LARGEST = 1_000_000  # dollars or percent, on one card

DOLLARS_PER_WHOLE = 100_000
"""Under the realistic rules a card's $10,000 becomes 10%, before the deck's trend is taken out."""

Topic: TypeAlias = Literal[
    "news", "halving", "hack", "law", "celebrity", "rug", "power",
    "mining", "bank", "shop", "crowd", "code", "life",
]  # fmt: skip
Amount: TypeAlias = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]


class Card(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Prices move for everyone. Cash, bills and mining are for the player who drew it."""

    headline: Annotated[str, Meta(min_length=1, max_length=80)]
    why: Annotated[str, Meta(max_length=200)] = ""
    topic: Topic = "news"  # chooses the picture
    btc: Amount = 0.0  # the change in price, in the deck's unit
    alt: Amount = 0.0
    mine: Literal["", "BTC", "ALT", "both"] = ""  # one coin for each rig of this kind
    cash: Annotated[int, Meta(ge=-LARGEST, le=LARGEST)] = 0  # received, or paid if negative
    bill: Annotated[int, Meta(ge=0, le=LARGEST)] = 0  # paid for each rig


class History(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a history deck's moves came from. Players see it only at the end."""

    btc: Annotated[str, Meta(max_length=200)]
    alt: Annotated[str, Meta(max_length=200)]
    dates: tuple[Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\d$")], ...]  # the start, then one for each card
    simulated: bool = False


class Deck(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    """A deck with a `history` is played once, in order. Any other is shuffled."""

    name: Annotated[str, Meta(min_length=1, max_length=60)]
    cards: Annotated[tuple[Card, ...], Meta(min_length=1, max_length=MOST_CARDS)]
    unit: Literal["dollars", "percent"] = "dollars"
    about: Annotated[str, Meta(max_length=300)] = ""
    history: History | None = None

    def __post_init__(self) -> None:
        for number, card in enumerate(self.cards, 1):
            for field, change in (("btc", card.btc), ("alt", card.alt)):
                if self.unit == "dollars" and change % 1:
                    raise ValueError(f"Card {number}, {field}: dollars are whole numbers, not {change}.")
                if self.unit == "percent" and change < -100:
                    raise ValueError(f"Card {number}, {field}: a price cannot fall by more than 100%.")
        if self.history and (self.unit != "percent" or len(self.history.dates) != len(self.cards) + 1):
            raise ValueError("A history deck is in percent, and has a first date and a date for each card.")

    def __repr__(self) -> str:
        return f"<Deck {self.name!r}: {len(self.cards)} cards, in {self.unit}>"

    def _repr_html_(self) -> str:
        headline = fill("{name}: {n} {n:card|cards}", {"name": self.name, "n": len(self.cards)})
        if self.history:
            face_down = "Its cards stay face down, since they come in order."
            return rich_display.report(headline, [self.about, face_down])
        headings = ("Card", "Copies", *COIN_NAMES.values(), "Mines", "Cash", "Each rig")
        rows = (_row(card, copies, self.unit) for card, copies in Counter(self.cards).items())
        about = [self.about] if self.about else []
        return rich_display.report(headline, about, rich_display.table(headings, rows))


def _row(card: Card, copies: int, unit: str) -> tuple[object, ...]:
    def change(size: float, unit: str = "dollars") -> str:
        if not size:
            return ""
        return dollars(size, signed=True) if unit == "dollars" else card_percent(size / 100, signed=True)

    prices = change(card.btc, unit), change(card.alt, unit)
    mined = {"": "", "both": "Both", **COIN_NAMES}[card.mine]
    return card.headline, copies, *prices, mined, change(card.cash), change(-card.bill)


@cache
def built_in(name: str) -> Deck:
    """One of the decks that come with the game."""
    if name not in BUILT_IN:
        raise ValueError(
            f"There is no deck called {name!r:.60}. The decks are {', '.join(BUILT_IN)}; "
            "or make one with read_deck or history_deck."
        )
    table = tomllib.loads(files(__package__).joinpath("decks", f"{name}.toml").read_text("utf-8"))
    table["cards"] = [card for card in table["cards"] for _ in range(card.pop("copies", 1))]
    return msgspec.convert(table, Deck)


@cache
def _our_headlines() -> frozenset[str]:
    return frozenset(card.headline for name in BUILT_IN for card in built_in(name).cards)


def is_fiction(*cards: Card) -> bool:
    """Whether we made up all of these headlines. Anyone else's may be real news."""
    return _our_headlines().issuperset([card.headline for card in cards])


@cache
def _our_words() -> frozenset[str]:
    decks = [built_in(name) for name in BUILT_IN]
    history = [*_HISTORY_NAMES, *(text for _, text, _ in _MOODS), _PARTING, _MADE_UP, _FROM_THE_PAST]
    return _our_headlines().union(
        history, (deck.name for deck in decks), (card.why for deck in decks for card in deck.cards)
    )


def not_ours(texts: set[str]) -> tuple[str, ...]:
    """Those of these names, headlines and reasons that someone else wrote."""
    return tuple(sorted(texts - _our_words()))


def conversions(deck: Deck) -> tuple[Note, ...]:
    """What the realistic rules make of each change in someone's own deck of dollars, the worst fall first."""
    if deck.unit == "percent" or any(deck.cards == built_in(name).cards for name in BUILT_IN):
        return ()
    moves = {
        (change, coin, card.headline): share
        for card, pair in zip(deck.cards, shares(deck), strict=True)
        for coin, change, share in zip(COIN_NAMES.values(), (card.btc, card.alt), pair, strict=True)
        if change
    }
    with speaking(ENGLISH):  # a view is the same in every language
        return tuple(
            Note(
                phrase("“{headline}”: {coin} {change} plays as {share}."),
                {
                    "headline": headline,
                    "coin": coin,
                    "change": dollars(change, signed=True),
                    "share": card_percent(share, signed=True),
                },
            )
            for (change, coin, headline), share in sorted(moves.items())
        )


def card_percent(share: float, signed: bool = False) -> str:
    """To one decimal, unless that would make it nothing or everything."""
    digits = next((n for n in range(1, 6) if round(abs(share) * 100, n) not in (0, 100)), 6)
    return percent(share, digits, trimmed=True, signed=signed)


def shares(deck: Deck) -> list[tuple[float, float]]:
    """Each card's changes under the realistic rules, as (Bitcoin, Altcoin), with 0.1 for a rise of 10%."""
    if deck.unit == "percent":
        return [(card.btc / 100, card.alt / 100) for card in deck.cards]
    btc = _without_trend([int(card.btc) for card in deck.cards], "Bitcoin")
    alt = _without_trend([int(card.alt) for card in deck.cards], "Altcoin")
    return list(zip(btc, alt, strict=True))


class Reading(Struct, frozen=True):
    """What one set of rules makes of a deck."""

    changes: tuple[tuple[float, float], ...]  # each card's, for Bitcoin and Altcoin: in dollars, or as shares
    shown: tuple[Card, ...]  # each card as the players see it
    conversions: tuple[Note, ...]
    fiction: bool


@lru_cache(maxsize=DECKS_KEPT)
def reading(deck: Deck, classic: bool) -> Reading:
    """Worked out once for all the tables of a class, or all the games of a tournament."""
    fiction = is_fiction(*deck.cards)
    if classic:
        return Reading(tuple((card.btc, card.alt) for card in deck.cards), deck.cards, (), fiction)
    changes = tuple(shares(deck))
    shown = tuple(
        replace(card, btc=btc * 100, alt=alt * 100)
        for card, (btc, alt) in zip(deck.cards, changes, strict=True)
    )
    return Reading(changes, shown, conversions(deck), fiction)


def _without_trend(written: list[int], coin: str) -> list[float]:
    """Shrink the rises or the falls until they cancel out. Each card keeps its direction."""
    changes = [max(change, -DOLLARS_PER_WHOLE) for change in written]
    up, down = sum(c for c in changes if c > 0), -sum(c for c in changes if c < 0)
    if up and not down:
        raise Refused(
            "In this deck {coin} only rises, and the realistic rules have no trend. "
            "Add a card that moves it the other way, or play the classic rules.",
            coin=coin,
        )
    if down and not up:
        raise Refused(
            "In this deck {coin} only falls, and the realistic rules have no trend. "
            "Add a card that moves it the other way, or play the classic rules.",
            coin=coin,
        )
    return [c and c * min(up, down) / ((up if c > 0 else down) * DOLLARS_PER_WHOLE) for c in changes]


@takes_frames
def history_deck(
    btc: Prices, alt: Prices, start: Day | None = None, end: Day | None = None, cards: int = 60
) -> Deck:
    """A deck that plays two price histories in order, each card taking an equal share of the span.

    The span is by default all that the two have in common. Sixty cards give every player the same number of
    turns at a table of any size.
    """
    if not isinstance(btc, Prices) or not isinstance(alt, Prices):
        raise ValueError("A history deck needs two price series: read each file with read_prices first.")
    if type(cards) is not int or not 1 <= cards <= MOST_CARDS:
        raise ValueError(f"A history deck has 1 to {MOST_CARDS} cards, not {cards!r:.40}.")
    first = as_day(start) if start else max(btc.dates[0], alt.dates[0])
    last = as_day(end) if end else min(btc.dates[-1], alt.dates[-1])
    days = (last - first).days
    if days < 1:
        raise Refused(
            "There are no days from {first} to {last}: {btc} runs from {btc_span}, "
            "and {alt} from {alt_span}.",
            first=first,
            last=last,
            btc=btc.name,
            btc_span=btc.span,
            alt=alt.name,
            alt_span=alt.span,
        )
    for series in (btc, alt):
        series.on(first), series.on(last)  # each says so if it does not cover the span
        series.between(first, last).need_daily(phrase("A history deck needs daily closes."))
    cards = min(cards, days)
    dates = [first + timedelta(days * number // cards) for number in range(cards + 1)]

    def moved(series: Prices, number: int) -> float:
        change = (series.on(dates[number + 1]) / series.on(dates[number]) - 1) * 100
        if change > LARGEST:
            raise Refused(
                "{name} rises more than {most:,}% on one card, at {day}.",
                name=series.name,
                most=LARGEST,
                day=dates[number + 1],
            )
        return change

    simulated = btc.simulated or alt.simulated
    return Deck(
        phrase("Made-up history") if simulated else phrase("History"),
        tuple(_history_card(n, moved(btc, n), moved(alt, n), simulated) for n in range(cards)),
        "percent",
        phrase("Prices follow two made-up coins, and say nothing about the past.")
        if simulated
        else phrase("Prices follow a stretch of the past. The dates are revealed at the end."),
        History(btc.name[:200], alt.name[:200], tuple(map(str, dates)), simulated),
    )


_MOODS: tuple[tuple[float, str, Topic], ...] = (
    (20, phrase("Buyers pile in"), "crowd"),
    (4, phrase("Prices climb"), "news"),
    (-4, phrase("The market drifts"), "news"),
    (-20, phrase("Prices slide"), "news"),
    (-101, phrase("Sellers rush for the exit"), "crowd"),
)
_PARTING = phrase("The two coins part ways")
_MADE_UP = phrase("The prices are made up, and so is any mining or bill here.")
_FROM_THE_PAST = phrase("The prices come from the past. Any mining or bill here is made up for the game.")
_HISTORY_NAMES = (
    phrase("History"),
    phrase("Made-up history"),
    phrase("Simulated history"),
)  # as saves have them


def _history_card(number: int, btc: float, alt: float, simulated: bool) -> Card:
    """Mining comes every 7 cards and bills every 11, so that they fall evenly on any number of seats."""
    headline, topic = next((text, topic) for least, text, topic in _MOODS if (btc + alt) / 2 >= least)
    if btc * alt < 0 and min(abs(btc), abs(alt)) >= 4:
        headline, topic = _PARTING, "news"
    mined: dict[int, Coin] = {2: "BTC", 5: "ALT"}
    why = _MADE_UP if simulated else _FROM_THE_PAST
    return Card(
        headline, why, topic, btc, alt, mined.get(number % 7, ""), 0, 2_000 if number % 11 == 7 else 0
    )
