"""Bubble's terms, moves, options and view. Money is in whole dollars."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from cryptogames.engine import Event, Move, Options

ROUNDS = 15
INTEREST = 5  # percent a round, rounded down to a dollar
DIVIDEND = 100  # or nothing, with equal chance
WORTH = DIVIDEND * 100 // (2 * INTEREST)  # the cash that earns as much as a token; also the buy-back
LEAST_TRADERS = 12
HIGHEST_PRICE = 1_000_000
MEMORABLE = 5  # rounds; a market stopped sooner was only a try

Price: TypeAlias = Annotated[int, Meta(ge=1, le=HIGHEST_PRICE)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=200)]
Kind: TypeAlias = Literal["value_trader", "trend_follower", "speculator"]
Clearing: TypeAlias = Literal["supply_meets_demand", "last_pair"]
Outcome: TypeAlias = Literal["sat_out", "filled", "no_match", "missed", "beaten", "drawn"]


class SitOut(Move, frozen=True):
    """Send no order. Any move may carry a forecast of the price at which this round will clear."""

    forecast: int | None = None


class Buy(Move, frozen=True):
    """Buy up to so many tokens, for at most `limit` each."""

    tokens: int
    limit: int
    forecast: int | None = None


class Sell(Move, frozen=True):
    """Sell up to so many tokens, for at least `limit` each."""

    tokens: int
    limit: int
    forecast: int | None = None


Order: TypeAlias = SitOut | Buy | Sell


class Habits(Struct, frozen=True, forbid_unknown_fields=True):
    """How the bots trade. A record carries these, so retuning them changes no saved game."""

    doubt: Percent = 2  # a value trader's reckoning of the worth is off by up to this
    chase: Percent = 60  # a trend follower expects this much of the last move again
    whim: Percent = 10  # give or take this much of the price
    premium: Percent = 12  # a speculator bids up to this much over the last price
    stake: Annotated[int, Meta(ge=0, le=100)] = 22  # both risk this much of their cash on an order
    hope: Percent = 35  # nobody pays more than the worth and this much of it for each round to come
    memory: Percent = 40  # nor more than this much of the way up to the last market's peak
    haste: Percent = 45  # whoever wants out asks up to this much under the last price


LAST_PAIR_HABITS = Habits(doubt=2, chase=100, whim=18, premium=25, stake=28, hope=35, memory=50, haste=45)
"""As tuned for that way of clearing. An old share link needs them, since links leave out what is usual."""


class BubbleOptions(Options, frozen=True):
    cash: Annotated[int, Meta(ge=0, le=100_000)] = 10_000
    tokens: Annotated[int, Meta(ge=1, le=100)] = 4
    # The bots that fill the market are taken from these, in order and round again.
    crowd: Annotated[tuple[Kind, ...], Meta(min_length=1, max_length=LEAST_TRADERS)] = (
        "trend_follower",
        "speculator",
        "value_trader",
        "trend_follower",
    )
    habits: Habits = Habits()
    earlier: Annotated[tuple[Price, ...], Meta(max_length=ROUNDS)] = ()  # these traders' last market
    late: tuple[Annotated[int, Meta(ge=1, le=ROUNDS)], ...] = ()  # for the last seats, their first rounds
    clearing: Clearing = "supply_meets_demand"  # older records went halfway between the last pair's limits


class Receipt(Struct, frozen=True):
    """What became of one trader's order."""

    order: Order
    tokens: int  # bought, or if negative sold
    outcome: Outcome
    interest: int
    dividends: int


class Wallet(Struct, frozen=True):
    cash: int
    tokens: int
    receipts: tuple[Receipt, ...] = ()  # one for each round


class BubbleView(Struct, frozen=True):
    prices: tuple[int, ...]  # after each round
    volumes: tuple[int, ...]
    dividends: tuple[int, ...]
    price: int  # the last, or at first the worth
    earlier: tuple[int, ...]
    players: int
    crowd: int  # the bots that fill the market, beyond its seats
    wallet: Wallet | None
    order: Order | None  # this seat's, until the round clears
    log: tuple[Event, ...]

    @property
    def rounds_to_come(self) -> int:
        """After this one."""
        return ROUNDS - len(self.prices) - 1
