"""The vocabulary of Dodge Bitconnect: its moves, its options and its view."""

from datetime import date
from random import Random
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from cryptogames.engine import Event, Move, Options, Seat, shuffled
from cryptogames.games.bitconnect.cards import (
    BITCONNECT,
    FACES,
    LOWEST_PRICE,
    TYPED,
    USUAL_DAY,
    Card,
    Face,
    Portfolio,
    Valuation,
    check_prices,
    landmark_prices,
)
from cryptogames.market import landmarks

SEATING = range(2, 7)
DEALT = 3
MOST_COPIES = 12
MOST_CARDS = MOST_COPIES * len(FACES)

Rival: TypeAlias = Annotated[int, Meta(ge=0, le=SEATING[-1] - 1)]
CardIndex: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_CARDS)]
Phase: TypeAlias = Literal["sec", "turn", "stop", "pick", "give", "proof", "reshuffle", "over"]


class Draw(Move, frozen=True):
    """End your turn by taking the top card."""


class EndTurn(Move, frozen=True):
    """End your turn once the pile is gone."""


class Pass(Move, frozen=True):
    """Decline whatever you are being offered."""


class Hacker(Move, frozen=True):
    target: Rival


class Ico(Move, frozen=True):
    target: Rival


class Futures(Move, frozen=True):
    pass


class Airdrop(Move, frozen=True):
    pass


class Skip(Move, frozen=True):
    pass


class Shuffle(Move, frozen=True):
    pass


class BitconnectFree(Move, frozen=True):
    """Put Bitconnect back under `depth` cards."""

    depth: CardIndex = 0


class Sec(Move, frozen=True):
    target: Rival


class Stop(Move, frozen=True):
    """`after` counts the STOPs before it, so that one played a moment too late never undoes an ally's."""

    after: CardIndex | None = None


class Pick(Move, frozen=True):
    """Take one of a Hacker's victim's cards, which are face down and freshly shuffled."""

    index: CardIndex


class Give(Move, frozen=True):
    """Answer an ICO with a value card."""

    card: Annotated[Card, Meta(max_length=20)]


class GiveNothing(Move, frozen=True):
    """Answer an ICO when you hold no value card."""


class DemandProof(Move, frozen=True):
    """See the hand in which your ICO found nothing."""


class DemandShuffle(Move, frozen=True):
    """Shuffle the pile once more after a rival's Shuffle."""


class BitconnectOptions(Options, frozen=True):
    first: Rival | None = 0  # None draws lots
    proof: bool = False
    cards: dict[Card, Annotated[int, Meta(ge=0, le=MOST_COPIES)]] = field(default_factory=dict)
    day: date | None = None
    prices: dict[Card, float] | None = None
    source: Annotated[str, Meta(max_length=300)] = TYPED
    bought_on: date | None = None  # asks for the second valuation
    bought_at: dict[Card, float] | None = None
    # The second valuation's last day is drawn from these, so that dealing again draws afresh.
    later: Annotated[dict[date, dict[Card, float]], Meta(max_length=100)] = field(default_factory=dict)


class Action(Struct, frozen=True, gc=False):
    """The action card on the table, and the seats that have played a STOP on it, in order."""

    seat: Seat
    card: Card
    target: Seat | None
    stops: tuple[Seat, ...] = ()


class BitconnectView(Struct, frozen=True, gc=False):
    seat: Seat | None
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    pile_size: int
    known: tuple[tuple[int, Card], ...]  # (cards above it, card): what this seat knows of the pile
    discards: tuple[Card, ...]  # the latest last
    turn: Seat
    phase: Phase
    question: int  # how many times the table has been asked something new
    action: Action | None
    passes: int  # turns in a row with no pile and no action
    faces: tuple[Face, ...]
    values: dict[Card, float]  # what a card of each coin is worth, as far as anyone knows
    day: date | None  # the day of those values
    source: str
    bought_on: date | None
    hands: tuple[tuple[Card, ...], ...]  # empty until the game is over
    portfolios: tuple[Portfolio, ...]  # likewise
    log: tuple[Event, ...]


def settle_cards(options: BitconnectOptions, players: int) -> BitconnectOptions:
    """Fill in the count of every card, and check that the game can be dealt."""
    for card in options.cards:
        if card not in FACES:
            raise ValueError(f"The cards name {card!r:.20}, but the deck has: {', '.join(FACES)}.")
    cards = {card: options.cards.get(card, face.count) for card, face in FACES.items()}
    if cards[BITCONNECT] > 1:
        raise ValueError("The cards can hold only one Bitconnect.")
    if sum(cards.values()) < DEALT * players:
        raise ValueError(
            f"{sum(cards.values())} cards are too few to deal {DEALT} each to {players} players."
        )
    if options.first is not None and options.first >= players:
        raise ValueError(f"Seat {options.first} cannot go first: the seats are 0 to {players - 1}.")
    return replace(options, cards=cards)


def settle_prices(options: BitconnectOptions) -> BitconnectOptions:
    """Fill in the prices of landmark days, and check all prices."""
    if options.bought_on:
        options = _settle_stake(options, options.bought_on)
    elif options.bought_at is not None or options.later:
        raise ValueError("bought_at and later belong to the second valuation, which needs bought_on.")
    if options.prices is None and not options.later:
        day = options.day or USUAL_DAY
        options = replace(options, day=day, prices=landmark_prices(day), source=landmarks.SOURCE)
    for prices in options.later.values() or [options.prices or {}]:
        check_prices(prices)
    return options


def _settle_stake(options: BitconnectOptions, bought_on: date) -> BitconnectOptions:
    bought_at = landmark_prices(bought_on) if options.bought_at is None else options.bought_at
    check_prices(bought_at, LOWEST_PRICE)
    undecided = options.day is None and options.prices is None
    if undecided and not options.later:
        later = {day: landmark_prices(day) for day in landmarks.DAYS if day > bought_on}
        options = replace(options, later=later, source=landmarks.SOURCE)
    if (undecided and not options.later) or any(
        day and day <= bought_on for day in (options.day, *options.later)
    ):
        raise ValueError(f"Cards bought on {bought_on} need a later day to be valued on.")
    return replace(options, bought_at=bought_at)


def valuation_of(options: BitconnectOptions, rng: Random) -> Valuation:
    """The valuation of a new deal, which draws its last day by lot if there are several."""
    day, prices = options.day, options.prices or {}
    if options.later:
        day, prices = shuffled(sorted(options.later.items()), rng)[0]
    return Valuation(day, prices, options.source, options.bought_on, options.bought_at)
