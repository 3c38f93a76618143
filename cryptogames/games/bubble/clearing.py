"""One round's orders, cleared at one price."""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from cryptogames.engine import shuffled
from cryptogames.games.bubble.types import Buy, Clearing, Order, Outcome, Sell


class Cleared(NamedTuple):
    price: int | None  # None if nothing was traded
    volume: int
    fills: list[int]  # for each order, the tokens bought, or if negative sold
    outcomes: list[Outcome]


class _Queued(NamedTuple):
    trader: int
    order: Buy | Sell


def clear(orders: Sequence[Order], rng: Random, rule: Clearing = "supply_meets_demand") -> Cleared:
    """Pair the highest bids with the lowest asks for as long as they cross. Equal limits queue by lot.

    No price can trade more than that, and the prices that trade as many run from the last pair's ask to
    its bid. Supply meets demand at those of them that no unfilled order would better.
    """
    queue = shuffled(list(enumerate(orders)), rng)
    bids = [_Queued(trader, order) for trader, order in queue if isinstance(order, Buy)]
    asks = [_Queued(trader, order) for trader, order in queue if isinstance(order, Sell)]
    buyers = deque(sorted(bids, key=lambda bid: -bid.order.limit))
    sellers = deque(sorted(asks, key=lambda ask: ask.order.limit))
    fills = [0] * len(orders)
    volume = lowest_bid = highest_ask = 0
    while buyers and sellers:
        (buyer, bid), (seller, ask) = buyers[0], sellers[0]
        if bid.limit < ask.limit:
            break
        tokens = min(bid.tokens - fills[buyer], ask.tokens + fills[seller])
        fills[buyer] += tokens
        fills[seller] -= tokens
        volume, lowest_bid, highest_ask = volume + tokens, bid.limit, ask.limit
        if fills[buyer] == bid.tokens:
            buyers.popleft()
        if fills[seller] == -ask.tokens:
            sellers.popleft()
    low, high = highest_ask, lowest_bid
    if rule == "supply_meets_demand":
        low = max([low, *(unfilled.limit for _, unfilled in buyers)])
        high = min([high, *(unfilled.limit for _, unfilled in sellers)])
    price = (low + high) // 2 if volume else None

    def outcome(order: Order, filled: int) -> Outcome:
        if not isinstance(order, (Buy, Sell)):
            return "sat_out"
        if price is None:
            return "no_match"
        if abs(filled) == order.tokens:
            return "filled"
        if order.limit < price if isinstance(order, Buy) else order.limit > price:
            return "missed"
        last = lowest_bid if isinstance(order, Buy) else highest_ask
        return "drawn" if order.limit == last and not filled else "beaten"

    return Cleared(price, volume, fills, list(map(outcome, orders, fills)))
