"""Bubble: everyone trades one token, whose worth everyone knows, and the price is whatever they make it."""

from collections.abc import Mapping
from itertools import cycle, islice
from typing import ClassVar

from cryptogames.base.words import phrase
from cryptogames.engine import Event, Game, IllegalMove, Move, Seat, without
from cryptogames.games.bubble.bots import BOTS
from cryptogames.games.bubble.clearing import clear
from cryptogames.games.bubble.types import (
    DIVIDEND,
    HIGHEST_PRICE,
    INTEREST,
    LAST_PAIR_HABITS,
    LEAST_TRADERS,
    MEMORABLE,
    ROUNDS,
    WORTH,
    BubbleOptions,
    BubbleView,
    Buy,
    Order,
    Outcome,
    Receipt,
    Sell,
    SitOut,
    Wallet,
)

STEPS = (-25, -10, 0, 10, 25)  # percent from the last price: the limits that are listed, though any will do
LOG_LINES = 4
ABSENT: tuple[Order, int, Outcome] = SitOut(), 0, "sat_out"

# What a trader is told of an order that was filled in part, or not at all.
IN_PART = {
    Buy: phrase(
        "You bought {done} of {tokens} at {price:dollars}. No more were left for sale at that price."
    ),
    Sell: phrase("You sold {done} of {tokens} at {price:dollars}. No more buyers were left at that price."),
}
IN_FULL = {
    Buy: phrase("You bought {done} {done:token|tokens} at {price:dollars}."),
    Sell: phrase("You sold {done} {done:token|tokens} at {price:dollars}."),
}
WHY_NOT: dict[tuple[type[Move], Outcome], str] = {
    (Buy, "no_match"): phrase("You bought nothing: nobody would sell for {limit:dollars}."),
    (Buy, "missed"): phrase("You bought nothing: your {limit:dollars} was below the price."),
    (Buy, "beaten"): phrase("You bought nothing: the tokens went to bids above your {limit:dollars}."),
    (Buy, "drawn"): phrase("You bought nothing: others also bid {limit:dollars}, and you lost the draw."),
    (Sell, "no_match"): phrase("You sold nothing: nobody would pay {limit:dollars}."),
    (Sell, "missed"): phrase("You sold nothing: your {limit:dollars} was above the price."),
    (Sell, "beaten"): phrase("You sold nothing: the buyers went to offers below your {limit:dollars}."),
    (Sell, "drawn"): phrase("You sold nothing: others also asked {limit:dollars}, and you lost the draw."),
}


def near(price: int) -> list[int]:
    """The listed limits around a price."""
    limits = (price * (100 + step) // 100 for step in STEPS)
    return sorted({min(max(1, limit), HIGHEST_PRICE) for limit in limits})


def interest_on(cash: int) -> int:
    return cash * INTEREST // 100


class Bubble(Game[BubbleOptions, BubbleView]):
    """The traders are the seats, and after them the crowd: bots that fill the market."""

    name = "bubble"
    seating = range(1, 201)
    move_types = (SitOut, Buy, Sell)
    options_type = BubbleOptions
    earlier: ClassVar = {"clearing": "last_pair"}

    def settle(self, options: Mapping[str, object]) -> BubbleOptions:
        if options.get("clearing") == "last_pair":
            options = {"habits": LAST_PAIR_HABITS, **options}
        return super().settle(options)

    def set_up(self) -> None:
        late, earlier = self.options.late, self.options.earlier
        if len(late) >= self.players or late != tuple(sorted(late)):
            raise ValueError("late lists rounds in order, and for fewer seats than there are.")
        self.first_market = earlier if len(earlier) >= MEMORABLE else ()
        self.crowd = tuple(
            islice(cycle(self.options.crowd), max(0, LEAST_TRADERS - self.players + len(late)))
        )
        self.wallets = [Wallet(self.options.cash, self.options.tokens)] * (self.players + len(self.crowd))
        self.coming = [DIVIDEND if self.rng.random() < 0.5 else 0 for _ in range(ROUNDS)]
        self.prices: tuple[int, ...] = ()
        self.volumes: tuple[int, ...] = ()
        self.dividends: tuple[int, ...] = ()
        self.orders: dict[Seat, Order] = {}
        self.over = False
        self.waiting = tuple(self.present)

    @property
    def price(self) -> int:
        return self.prices[-1] if self.prices else WORTH

    @property
    def present(self) -> range:
        """A latecomer sits out the rounds before they came, which therefore go as they did without them."""
        return range(self.players - sum(first > len(self.prices) + 1 for first in self.options.late))

    def to_move(self) -> tuple[Seat, ...]:
        return self.waiting

    def moves_for(self, seat: Seat) -> list[Move]:
        wallet, limits = self.wallets[seat], near(self.price)
        buys = [Buy(1, limit) for limit in limits if limit <= wallet.cash]
        return [SitOut(), *buys, *(Sell(1, limit) for limit in limits if wallet.tokens)]

    def apply(self, seat: Seat, move: Move) -> None:
        assert isinstance(move, (SitOut, Buy, Sell))
        self.check(self.wallets[seat], move)
        self.orders[seat] = move
        self.waiting = without(self.waiting, seat)
        if not self.waiting:
            self.end_round()

    def check(self, wallet: Wallet, order: Order) -> None:
        """There is no borrowing and no short selling."""
        for price in (order.forecast, None if isinstance(order, SitOut) else order.limit):
            if price is not None and not 1 <= price <= HIGHEST_PRICE:
                raise IllegalMove("A price is from $1 to {most:dollars}.", most=HIGHEST_PRICE)
        match order:
            case Buy(tokens) | Sell(tokens) if not 1 <= tokens <= HIGHEST_PRICE:
                raise IllegalMove("An order is for 1 token or more, up to what you can pay for or hold.")
            case Buy(tokens, limit) if tokens * limit > wallet.cash:
                words = phrase("That could cost {cost:dollars}, and you have {cash:dollars}.")
                raise IllegalMove(words, cost=tokens * limit, cash=wallet.cash)
            case Sell(tokens) if tokens > wallet.tokens:
                words = phrase("You cannot sell {tokens:,}: you hold {held} {held:token|tokens}.")
                raise IllegalMove(words, tokens=tokens, held=wallet.tokens)

    def end_round(self) -> None:
        orders = {seat: self.orders.pop(seat) for seat in self.present}
        for trader, kind in enumerate(self.crowd, self.players):
            view = self.seen_with(self.wallets[trader])
            orders[trader] = BOTS[kind](view, (), self.rng, self.options.habits)
        cleared = clear([*orders.values()], self.rng, self.options.clearing)
        done = dict(
            zip(orders, zip(orders.values(), cleared.fills, cleared.outcomes, strict=True), strict=True)
        )
        price, dividend = cleared.price or self.price, self.coming[len(self.prices)]
        self.prices += (price,)
        self.volumes += (cleared.volume,)
        self.dividends += (dividend,)
        words = phrase("Round {round}: {volume:,} {volume:token|tokens} traded at {price:dollars}.")
        if not cleared.volume:
            words = phrase("Round {round}: nothing was traded, so the price stays at {price:dollars}.")
        self.tell("price", None, words, round=len(self.prices), volume=cleared.volume, price=price)

        for trader, wallet in enumerate(self.wallets):
            order, bought, outcome = done.get(trader, ABSENT)
            cash, tokens = wallet.cash - bought * price, wallet.tokens + bought
            receipt = Receipt(order, bought, outcome, interest_on(cash), tokens * dividend)
            cash += receipt.interest + receipt.dividends
            self.wallets[trader] = Wallet(cash, tokens, (*wallet.receipts, receipt))
            if trader in self.seats:
                self.report(trader, receipt)
        self.tell("dividend", None, "Each token paid {dividend:dollars}.", dividend=dividend)
        self.waiting = tuple(self.present)
        if len(self.prices) == ROUNDS:
            self.buy_back()

    def report(self, seat: Seat, receipt: Receipt) -> None:
        order, done = receipt.order, abs(receipt.tokens)
        if isinstance(order, SitOut):
            return
        if done:
            words = (IN_FULL if done == order.tokens else IN_PART)[type(order)]
        else:
            words = WHY_NOT[type(order), receipt.outcome]
        facts = {"done": done, "tokens": order.tokens, "limit": order.limit, "price": self.price}
        self.tell("order", seat, words, only=(seat,), **facts)

    def buy_back(self) -> None:
        self.wallets = [
            Wallet(wallet.cash + wallet.tokens * WORTH, 0, wallet.receipts) for wallet in self.wallets
        ]
        self.over, self.waiting = True, ()
        self.tell("end", None, "Each token was bought back for {worth:dollars}.", worth=WORTH)

    def time_up(self) -> None:
        """A token is worth the same in every round, so an early buy-back is fair. Open orders lapse."""
        self.orders.clear()
        self.buy_back()

    def remembered(self) -> tuple[int, ...]:
        """What the next market is compared with. A second follows a first, and then all starts afresh."""
        if self.first_market:
            return self.first_market if len(self.prices) < MEMORABLE else ()
        return self.prices or self.options.earlier

    def winners(self) -> tuple[Seat, ...]:
        """Every seat alike: this is an experiment, and one trader's gain is another's loss."""
        return tuple(self.seats) if self.over else ()

    def show(self, seat: Seat | None) -> BubbleView:
        if seat is None:
            return self.seen_with(None, None, self.log(None, LOG_LINES))
        return self.seen_with(self.wallets[seat], self.orders.get(seat), self.log(seat, LOG_LINES))

    def seen_with(
        self, wallet: Wallet | None, order: Order | None = None, log: tuple[Event, ...] = ()
    ) -> BubbleView:
        return BubbleView(
            prices=self.prices,
            volumes=self.volumes,
            dividends=self.dividends,
            price=self.price,
            earlier=self.first_market,
            players=self.players,
            crowd=len(self.crowd),
            wallet=wallet,
            order=order,
            log=log,
        )
