"""Many games of Bitcoin Moon! at once. The last axis of every array counts games.

This repeats the rules of `rules.py` in numpy, and a test holds the two together game by game.
"""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from cryptogames.engine import Seat
from cryptogames.games.moon.bots import RESERVE
from cryptogames.games.moon.deck import COINS
from cryptogames.games.moon.rules import Moon, cost, enough, proceeds
from cryptogames.games.moon.types import MOST, RIG_PRICE, START_CASH, START_PRICE

Array: TypeAlias = Any
"""A numpy array. The rules' arithmetic takes these as it takes whole numbers."""

BTC, ALT = range(len(COINS))
ROOMY = 10**14  # up to this many dollars, no step of the rules overflows 64 bits
CEILING = 1e60  # of dollars, coins or rigs, so that floating point never overflows either


def shuffles(cards: int, games: int, *key: int, independent: bool = False) -> Array:
    """A pile of cards for each game, as a row. numpy keeps `RandomState`'s stream stable."""
    chance = np.random.RandomState(key).random_sample((games, cards))
    return (chance * cards).astype(np.intp) if independent else chance.argsort(axis=1)


@dataclass(slots=True)
class Purse:
    """One seat's holdings in every game, and the prices that it trades at. Coins have a row each."""

    cash: Array
    coins: Array
    rigs: Array
    prices: Array
    fee: int
    upkeep: Array  # for one rig of each kind; None where rigs run free

    def wealth(self) -> Array:
        return self.cash + both(self.coins * self.prices)

    def spare(self, turns: int) -> Array:
        """The cash beyond what the rigs cost to run for so many turns."""
        if self.upkeep is None:
            return self.cash
        return np.maximum(self.cash - turns * both(self.rigs * self.upkeep), 0)

    def buy(self, coin: int, most: Array, reserve: int = RESERVE) -> Array:
        """Buy up to so many coins, keeping the upkeep of `reserve` turns, and say how many."""
        price = self.prices[coin]
        affordable = self.spare(reserve) * 100 // (100 + self.fee) // np.maximum(price, 1) * (price > 0)
        amount = np.maximum(np.minimum(most, affordable), 0)
        self.cash -= np.minimum(cost(amount * price, self.fee), self.cash)
        self.coins[coin] += amount
        return amount

    def sell(self, coin: int, most: Array) -> Array:
        """Sell up to so many coins, and say how many."""
        amount = np.maximum(np.minimum(most, self.coins[coin]), 0)
        self.cash += proceeds(amount * self.prices[coin], self.fee)
        self.coins[coin] -= amount
        return amount

    def buy_rigs(self, coin: int, most: Array, reserve: int = RESERVE) -> Array:
        """Buy up to so many rigs, keeping the upkeep of `reserve` turns, and say how many."""
        each = RIG_PRICE if self.upkeep is None else RIG_PRICE + reserve * self.upkeep[coin]
        amount = np.maximum(np.minimum(most, self.spare(reserve) // each), 0) * (self.prices[coin] > 0)
        self.cash -= np.minimum(amount * RIG_PRICE, self.cash)
        self.rigs[coin] += amount
        return amount

    def raise_cash(self, wanted: Array) -> None:
        """Sell no more than is needed to hold this much cash, Bitcoin first."""
        for coin in (BTC, ALT):
            self.sell(coin, enough(wanted - self.cash, np.maximum(self.prices[coin], 1), self.fee))

    def take(self, games: Array) -> "Purse":
        """A copy of some of the games."""
        parts = (part.take(games, axis=-1) for part in (self.cash, self.coins, self.rigs, self.prices))
        cash, coins, rigs, prices = parts
        upkeep = None if self.upkeep is None else self.upkeep.take(games, axis=-1)
        return Purse(cash, coins, rigs, prices, self.fee, upkeep)

    def put(self, games: Array, part: "Purse") -> None:
        """Write back what `take` gave."""
        self.cash[games] = part.cash
        for coin in (BTC, ALT):
            self.coins[coin][games], self.rigs[coin][games] = part.coins[coin], part.rigs[coin]


def both(rows: Array) -> Array:
    """Bitcoin's row plus Altcoin's."""
    return rows[BTC] + rows[ALT]


class Batch:
    """Games with the deck, rules and seats of `like`, each on shuffles of its own. A history is shuffled too.

    Numbers are exact, as in the engine. Should a fortune threaten to outgrow 64 bits, they all become
    floating point, which is still exact in every game that stays under a trillion dollars.
    """

    def __init__(self, like: Moon, games: int, key: tuple[int, ...], floor: bool = True) -> None:
        self.terms, self.classic, self.rounds = like.terms, like.classic, like.rounds
        self._upkeep, self._independent = like.options.upkeep, like.independent
        self.floor = like.terms.floor if floor else 0
        cards = like.deck.cards
        changes = np.array(like.reading.changes).T.copy()
        self._changes = changes.astype(np.int64) if like.classic else 1 + changes
        self._cash = np.array([card.cash for card in cards])
        self._bills = np.array([card.bill for card in cards])
        self._mines = np.array([[card.mine in (coin, "both") for card in cards] for coin in COINS])
        self._key, self._dealt = key, games

        self.games: Array = np.arange(games)  # which of those dealt are still here
        self.drawn = 0
        self.pile: Array = np.empty((0, games), np.int16)
        self.cash: Array = np.full((like.players, games), START_CASH, np.int64)
        self.coins: Array = np.zeros((like.players, len(COINS), games), np.int64)
        self.rigs: Array = np.zeros_like(self.coins)
        self.prices: Array = np.full((len(COINS), games), START_PRICE, np.int64)
        self.past: list[Array] = [self.prices]  # the latest prices, as far back as `remember` says
        self.remember = 0

    def purse(self, seat: Seat) -> Purse:
        """Trades made through this change the batch."""
        held = self.cash[seat], self.coins[seat], self.rigs[seat]
        return Purse(*held, self.prices, self.terms.fee, self.upkeep())

    def upkeep(self) -> Array:
        if not (terms := self._upkeep):
            return None
        return np.maximum(self.prices * [[terms.btc], [terms.alt]] // 100 - terms.less, terms.least)

    def wealth(self, games: Array = slice(None)) -> Array:
        """A row for each seat."""
        return self.cash[:, games] + (self.coins[..., games] * self.prices[:, games]).sum(axis=1)

    def keep(self, games: Array) -> None:
        """Drop all but these games."""
        self.games, self.pile, self.cash, self.coins, self.rigs, *self.past = (
            part.take(games, axis=-1)
            for part in (self.games, self.pile, self.cash, self.coins, self.rigs, *self.past)
        )
        self.prices = self.past[-1]

    def draw(self, seat: Seat) -> None:
        """A card: prices move, the drawer pays, the drawer's rigs mine."""
        card = self._next_card()
        bills = self._bills[card] if self.classic else self._bills[card] + self.upkeep()
        self._move_prices(self._changes.take(card, axis=1))
        self._make_room(seat, int(bills.max()))
        purse = Purse(self.cash[seat], self.coins[seat], self.rigs[seat], self.prices, self.terms.fee, None)
        cash, paid = self._cash[card], both(purse.rigs * bills)
        purse.cash += np.maximum(cash, 0)
        owed = np.maximum(-cash, 0) + paid
        if len(short := np.flatnonzero(owed > purse.cash)):
            sellers = purse.take(short)
            sellers.raise_cash(owed[short])
            purse.put(short, sellers)
            paid[short] = np.maximum(paid[short] - np.maximum(owed[short] - sellers.cash, 0), 0)
        purse.cash -= np.minimum(owed, purse.cash)
        for coin in (BTC, ALT):
            mined = purse.rigs[coin] * self._mines[coin][card]
            if not self.classic:
                mined = np.minimum(mined, paid // bills[coin])
                paid -= mined * bills[coin]
            purse.coins[coin] += mined

    def _next_card(self) -> Array:
        number, place = divmod(self.drawn, len(self._cash))
        if place == 0:
            cards = len(self._cash)
            orders = shuffles(cards, self._dealt, *self._key, number, independent=self._independent)
            self.pile = orders[self.games].T.astype(np.int16, order="C")
        self.drawn += 1
        return self.pile[place].astype(np.intp)

    def _move_prices(self, changes: Array) -> None:
        before = self.prices
        if self.classic:
            moved = np.maximum(before + changes, self.floor) * (before > 0)
        else:
            moved = before * changes
            moved = (moved + 0.5) * (moved >= 1)
        self.prices = np.minimum(moved, MOST).astype(np.int64).astype(before.dtype, copy=False)
        self.past = [*self.past, self.prices][-self.remember - 1 :]
        if not self.floor and np.count_nonzero(self.prices) < np.count_nonzero(before):
            self.coins *= self.prices > 0
            self.rigs *= self.prices > 0

    def _make_room(self, seat: Seat, bill: int) -> None:
        """Leave whole numbers behind before they can overflow."""
        if self.cash.dtype.kind == "f":
            for part in (self.cash, self.coins, self.rigs):
                np.minimum(part, CEILING, out=part)
            return
        rigs = int(self.rigs[seat].max())
        coins = (int(self.coins.max()) + rigs) * int(self.prices.max())
        if max(coins, rigs * max(RIG_PRICE, bill), int(self.cash[seat].max())) > ROOMY:
            self.cash, self.coins, self.rigs, *self.past = (
                part.astype(float) for part in (self.cash, self.coins, self.rigs, *self.past)
            )
            self.prices = self.past[-1]
