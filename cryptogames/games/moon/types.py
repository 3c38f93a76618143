"""Bitcoin Moon!'s numbers, moves, options and view. The rules are in rules.py."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from cryptogames.engine import Event, Move, Options, Seat
from cryptogames.games.moon.deck import LARGEST, Card, Coin, Deck, History
from cryptogames.spec import Note

START_CASH = 50_000
START_PRICE = 20_000
RIG_PRICE = 20_000
TARGET = 1_000_000

MOST = 10**12  # of a price, a target or one trade: keeps every number finite whatever the deck
MOST_ROUNDS = 1_000


class Rules(Struct, frozen=True):
    """What sets the classic and the realistic rules apart."""

    floor: int
    fee: int  # percent of each trade in coins, rounded up to a dollar
    upkeep: int  # the least that a rig costs at each of its owner's draws; the view has the present cost
    rounds: int  # unless set


RULES = {"classic": Rules(10_000, 0, 0, 200), "realistic": Rules(0, 1, 100, 15)}


class Upkeep(Struct, frozen=True, forbid_unknown_fields=True):
    """A rig's cost at each of its owner's draws: a percentage of its coin's price, `less` some dollars."""

    btc: Annotated[int, Meta(ge=0, le=100)]
    alt: Annotated[int, Meta(ge=0, le=100)]
    less: Annotated[int, Meta(ge=0, le=MOST)]
    least: Annotated[int, Meta(ge=1, le=LARGEST)]


Amount: TypeAlias = Annotated[int, Meta(ge=1, le=MOST)]
Phase: TypeAlias = Literal["opening", "trading", "paying", "over"]
Ending: TypeAlias = Literal["target", "rounds", "time", "history"]


class Buy(Move, frozen=True):
    coin: Coin
    amount: Amount = 1


class Sell(Move, frozen=True):
    coin: Coin
    amount: Amount = 1


class BuyRig(Move, frozen=True):
    coin: Coin
    amount: Amount = 1


class Ready(Move, frozen=True):
    """Ends a player's opening purchases."""


class Draw(Move, frozen=True):
    """Ends a player's trading, and turns up a card."""


class MoonOptions(Options, frozen=True):
    target: Annotated[int, Meta(gt=START_CASH, le=MOST)] | None = None
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None
    deck: str | Deck = "standard"
    rules: Literal["classic", "realistic"] | None = None
    draw: Literal["independent", "deck"] | None = None  # whether a card goes back before the next is drawn
    upkeep: Upkeep | None = None
    opener: bool = False  # a dozen cards of Bitcoin's news, alone and on a simpler screen


class Wallet(Struct, frozen=True, gc=False):
    cash: int
    coins: dict[Coin, int]
    rigs: dict[Coin, int]
    wealth: int  # cash and coins; rigs count for nothing


class Trade(Struct, frozen=True, gc=False):
    point: int  # how many cards had been drawn
    seat: Seat
    coin: Coin
    amount: int  # negative for a sale


class Point(Struct, frozen=True, gc=False):
    """Where things stood after a card, or at the start."""

    headline: str
    btc: int
    alt: int
    wealth: tuple[int, ...]
    trades: tuple[Trade, ...]  # since the point before


class Yardsticks(Struct, frozen=True, gc=False):
    """The wealth that doing nothing would have given one seat, with its own bonuses and bills."""

    just_cash: int
    buy_and_hold: int


class MoonView(Struct, frozen=True, gc=False):
    """Everything is public but the order of the cards, and a history deck's dates."""

    turn: Seat
    phase: Phase
    round: int
    prices: dict[Coin, int]  # 0 once a coin is delisted
    wallets: tuple[Wallet, ...]
    owed: int  # by the player who must now sell
    card: Card | None  # the last one drawn; under the realistic rules its changes are in percent
    pile_size: int
    points: tuple[Point, ...]
    trades: tuple[Trade, ...]  # since the last point
    log: tuple[Event, ...]
    deck: str
    fiction: bool  # the headlines are all our own inventions
    conversions: tuple[Note, ...]  # before the first card: how someone's own deck of dollars will play
    rules: str
    draw: str | None  # None for a history
    terms: Rules
    upkeep: dict[Coin, int]  # what one rig of each kind costs at its owner's next draw
    start_cash: int
    rig_price: int
    target: int | None
    rounds: int
    ending: Ending | None
    opener: bool
    own_words: tuple[str, ...]  # of someone's own deck, as far as it is seen: these are never translated

    # Only at the end
    just_cash: tuple[int, ...] = ()  # at each point, with this seat's cards; for a spectator, the winner's
    buy_and_hold: tuple[int, ...] = ()  # likewise
    yardsticks: tuple[Yardsticks, ...] = ()  # by seat
    history: History | None = None
