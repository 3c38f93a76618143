"""Bitcoin Moon!: trade, draw a card, and be the first to start a turn with a million dollars."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from cryptogames.base.rich_display import Html
from cryptogames.base.words import phrase
from cryptogames.engine import Game, IllegalMove, Move, Seat, shuffled
from cryptogames.games.moon.deck import COIN_NAMES, COINS, Card, Coin, Deck, not_ours, reading
from cryptogames.games.moon.options import settled
from cryptogames.games.moon.rich_display import position
from cryptogames.games.moon.types import (
    MOST,
    RIG_PRICE,
    RULES,
    START_CASH,
    START_PRICE,
    Buy,
    BuyRig,
    Draw,
    Ending,
    MoonOptions,
    MoonView,
    Phase,
    Point,
    Ready,
    Sell,
    Trade,
    Upkeep,
    Wallet,
    Yardsticks,
)
from cryptogames.spec import Note

LOG_LINES = 60
READY, DRAW = Ready(), Draw()


def cost(value: int, fee: int) -> int:
    """What coins worth `value` cost to buy."""
    return -(-value * (100 + fee) // 100)


def proceeds(value: int, fee: int) -> int:
    """What coins worth `value` fetch."""
    return value * (100 - fee) // 100


def affordable(cash: int, price: int, fee: int) -> int:
    """The most coins that this cash buys."""
    return price and cash * 100 // (100 + fee) // price


def enough(short: int, price: int, fee: int) -> int:
    """The fewest coins whose sale raises `short`."""
    return -(-short * 100 // ((100 - fee) * price))


@lru_cache(maxsize=1024)
def listed(trade: type[Buy | Sell | BuyRig], coin: Coin, most: int) -> tuple[Move, ...]:
    """A trade is listed for the most possible, and for one."""
    if most > 1:
        return trade(coin, most if most < MOST else MOST), trade(coin, 1)
    return (trade(coin, 1),) if most else ()


@dataclass(slots=True)
class Holdings:
    cash: int
    coins: dict[Coin, int]
    rigs: dict[Coin, int]


class Moon(Game[MoonOptions, MoonView]):
    name = "moon"
    seating = range(1, 7)
    move_types = (Buy, Sell, BuyRig, Ready, Draw)
    options_type = MoonOptions

    def settle(self, options: Mapping[str, object]) -> MoonOptions:
        return settled(super().settle(options), self.players)

    @classmethod
    def upgrade(cls, options: dict[str, Any]) -> dict[str, Any]:
        """A record with no `draw` was dealt without replacement, and its realistic rigs cost $1,000."""
        if "draw" in options or options.get("rules") != "realistic":
            return options
        history = isinstance(deck := options.get("deck"), dict) and deck.get("history")
        return options | {"draw": None if history else "deck", "upkeep": Upkeep(0, 0, 0, 1_000)}

    def set_up(self) -> None:
        assert isinstance(self.options.deck, Deck) and self.options.rules
        self.deck, self.terms = self.options.deck, RULES[self.options.rules]
        if self.options.upkeep:
            self.terms = replace(self.terms, upkeep=self.options.upkeep.least)
        self.classic = self.options.rules == "classic"
        self.independent = self.options.draw == "independent"
        self.rounds = self.options.rounds or -(-len(self.deck.cards) // self.players)
        self.reading = reading(self.deck, self.classic)
        self.own_words = not_ours({self.deck.name})
        self.pile = self.new_pile()
        self.prices = dict.fromkeys(COINS, START_PRICE)
        self.holdings = [
            Holdings(START_CASH, dict.fromkeys(COINS, 0), dict.fromkeys(COINS, 0)) for _ in self.seats
        ]
        self.phase: Phase = "opening"
        self.ending: Ending | None = None
        self.turn = self.round = self.owed = 0
        self.bills = dict.fromkeys(COINS, 0)  # for one rig, on the card last drawn
        self.last_round = False
        self.card: Card | None = None
        self.cards_drawn: list[Card] = []
        self.points: list[Point] = []
        self.trades: tuple[Trade, ...] = ()

    @property
    def drawn(self) -> int:
        return len(self.cards_drawn)

    def new_pile(self) -> list[int]:
        """Card numbers, with the top card last. Nothing else uses chance, so no move changes the order."""
        numbers = range(len(self.deck.cards))
        if self.independent:  # as if each card went back, and the deck were shuffled, before the next
            return [int(self.rng.random() * len(numbers)) for _ in numbers]
        return list(reversed(numbers)) if self.deck.history else shuffled(numbers, self.rng)

    def wealth(self) -> tuple[int, ...]:
        """Each seat's cash and coins."""
        btc, alt = self.prices["BTC"], self.prices["ALT"]
        return tuple(
            [held.cash + held.coins["BTC"] * btc + held.coins["ALT"] * alt for held in self.holdings]
        )

    def upkeep(self) -> dict[Coin, int]:
        """What one rig of each kind costs at a draw. It rises with the price, as rival miners join in."""
        if not (terms := self.options.upkeep):
            return {"BTC": 0, "ALT": 0}
        btc, alt = self.prices["BTC"] * terms.btc // 100, self.prices["ALT"] * terms.alt // 100
        return {"BTC": max(btc - terms.less, terms.least), "ALT": max(alt - terms.less, terms.least)}

    # Who may do what

    def to_move(self) -> tuple[Seat, ...]:
        return () if self.ending else (self.turn,)

    def moves_for(self, seat: Seat) -> list[Move]:
        mine, phase = self.holdings[seat], self.phase
        if phase == "paying":
            return self.forced_sales(mine)
        moves: list[Move] = [READY if phase == "opening" else DRAW]
        cash = mine.cash
        for coin in COINS:
            price, held = self.prices[coin], mine.coins[coin]
            if held and phase == "trading":
                moves += listed(Sell, coin, held)
            if cash >= price > 0:
                moves += listed(Buy, coin, affordable(cash, price, self.terms.fee))
            if cash >= RIG_PRICE and price:
                moves += listed(BuyRig, coin, cash // RIG_PRICE)
        return moves

    def forced_sales(self, mine: Holdings) -> list[Move]:
        return [sale for coin in COINS for sale in listed(Sell, coin, self.needed(mine, coin))]

    def needed(self, mine: Holdings, coin: Coin) -> int:
        """The most of a coin that a forced sale may take: no more than the payment needs."""
        held = mine.coins[coin]
        return held and min(held, enough(self.owed - mine.cash, self.prices[coin], self.terms.fee))

    def apply(self, seat: Seat, move: Move) -> None:
        mine, phase = self.holdings[seat], self.phase
        if type(move) is Draw and phase == "trading":
            self.draw(mine)
        elif type(move) is Sell:
            self.sell(mine, move.coin, move.amount)
        elif phase == "paying":
            words = phrase("You owe {owed:dollars} and have {cash:dollars}: sell coins first.")
            raise IllegalMove(words, owed=self.owed, cash=mine.cash)
        elif type(move) is Buy:
            self.buy(mine, move.coin, move.amount)
        elif type(move) is BuyRig:
            self.buy_rigs(mine, move.coin, move.amount)
        elif type(move) is Draw:
            raise IllegalMove("No card is drawn until everyone has made their opening purchases.")
        elif phase == "opening":
            self.finish_opening()
        else:
            raise IllegalMove("The opening is over: trade if you like, then draw a card.")

    # Trading

    def listed_price(self, coin: Coin) -> int:
        if not self.prices[coin]:
            raise IllegalMove(
                "{coin} has been delisted: nobody trades or mines it any more.", coin=COIN_NAMES[coin]
            )
        return self.prices[coin]

    def buy(self, mine: Holdings, coin: Coin, amount: int) -> None:
        total, name = cost(amount * self.listed_price(coin), self.terms.fee), COIN_NAMES[coin]
        if total > mine.cash:
            words = phrase("{n:,} {coin} would cost {total:dollars} and you have {cash:dollars}.")
            raise IllegalMove(words, n=amount, coin=name, total=total, cash=mine.cash)
        mine.cash -= total
        mine.coins[coin] += amount
        self.trades += (Trade(len(self.cards_drawn), self.turn, coin, amount),)
        self.tell(
            "buy",
            self.turn,
            "{who} bought {n:,} {coin} for {total:dollars}.",
            n=amount,
            coin=name,
            total=total,
        )

    def sell(self, mine: Holdings, coin: Coin, amount: int) -> None:
        total, name = proceeds(amount * self.listed_price(coin), self.terms.fee), COIN_NAMES[coin]
        if self.phase == "opening":
            raise IllegalMove("Before the first card you may only buy.")
        if amount > mine.coins[coin]:
            words = phrase("You cannot sell {n:,} {coin}: you have {held:,}.")
            raise IllegalMove(words, n=amount, coin=name, held=mine.coins[coin])
        if self.phase == "paying" and amount > (most := self.needed(mine, coin)):
            raise IllegalMove(
                "Sell no more than the payment needs: {n:,} {coin} is enough.", n=most, coin=name
            )
        mine.cash += total
        mine.coins[coin] -= amount
        self.trades += (Trade(len(self.cards_drawn), self.turn, coin, -amount),)
        self.tell(
            "sell",
            self.turn,
            "{who} sold {n:,} {coin} for {total:dollars}.",
            n=amount,
            coin=name,
            total=total,
        )
        if self.phase == "paying":
            self.collect(mine)

    def buy_rigs(self, mine: Holdings, coin: Coin, amount: int) -> None:
        self.listed_price(coin)
        total, name = amount * RIG_PRICE, COIN_NAMES[coin]
        if total > mine.cash:
            words = phrase(
                "{n:,} {coin} {n:rig|rigs} would cost {total:dollars} and you have {cash:dollars}."
            )
            raise IllegalMove(words, n=amount, coin=name, total=total, cash=mine.cash)
        mine.cash -= total
        mine.rigs[coin] += amount
        words = phrase("{who} bought {n:,} {coin} {n:rig|rigs} for {total:dollars}.")
        self.tell("rig", self.turn, words, n=amount, coin=name, total=total)

    # A card: prices move, the drawer pays, the drawer's rigs mine

    def draw(self, mine: Holdings) -> None:
        if not self.pile:
            self.pile = self.new_pile()
            if not self.independent:
                self.tell("reshuffle", None, "The used cards were shuffled into a new deck.")
        number = self.pile.pop()
        card = self.deck.cards[number]
        self.cards_drawn.append(card)
        if not self.reading.fiction:
            self.own_words += not_ours({card.headline, card.why}.difference(self.own_words))
        if card.headline in self.own_words:
            self.tell("draw", self.turn, "{who} drew “{headline}”.", headline=card.headline)
        else:
            self.tell("draw", self.turn, "{who} drew “{headline:phrase}”.", headline=card.headline)
        btc, alt = self.reading.changes[number]
        self.card = self.reading.shown[number]
        upkeep = self.upkeep()  # at the prices that the player saw
        self.bills = {"BTC": upkeep["BTC"] + card.bill, "ALT": upkeep["ALT"] + card.bill}
        if card.btc:
            self.move_price("BTC", btc)
        if card.alt:
            self.move_price("ALT", alt)
        self.owed = self.rigs_bill(mine)
        if card.cash < 0:
            self.owed -= card.cash
        elif card.cash:
            mine.cash += card.cash
            self.tell("cash", self.turn, "{who} received {total:dollars}.", total=card.cash)
        self.collect(mine)

    def rigs_bill(self, mine: Holdings) -> int:
        return mine.rigs["BTC"] * self.bills["BTC"] + mine.rigs["ALT"] * self.bills["ALT"]

    def move_price(self, coin: Coin, change: float) -> None:
        before, floor = self.prices[coin], self.terms.floor
        if not before:
            return
        moved = before + change if self.classic else before * (1 + change)
        if moved < floor and self.classic:
            price, words = floor, phrase("{coin} stopped at the {price:dollars} floor.")
        elif moved < 1:
            price, words = 0, phrase("{coin} fell to nothing and was delisted. Its coins and rigs are gone.")
            for holdings in self.holdings:
                holdings.coins[coin] = holdings.rigs[coin] = 0
        else:
            price = int(moved + 0.5) if moved < MOST else MOST
            words = (
                phrase("{coin} rose to {price:dollars}.")
                if moved > before
                else phrase("{coin} fell to {price:dollars}.")
            )
        self.prices[coin] = price
        self.tell("price", None, words, coin=COIN_NAMES[coin], price=price)

    def collect(self, mine: Holdings) -> None:
        """Take what is owed, once the player has the cash or has no coins left to sell."""
        if self.owed > mine.cash and any(mine.coins.values()):
            if self.phase != "paying":
                self.tell(
                    "owe", self.turn, "{who} had to sell coins to pay {total:dollars}.", total=self.owed
                )
            self.phase = "paying"
            return
        unpaid = self.owed - mine.cash if self.owed > mine.cash else 0
        if self.owed:
            words = (
                phrase("{who} paid {paid:dollars}; the other {unpaid:dollars} was forgiven.")
                if unpaid
                else phrase("{who} paid {paid:dollars}.")
            )
            self.tell("pay", self.turn, words, paid=self.owed - unpaid, unpaid=unpaid)
            mine.cash -= self.owed - unpaid
            self.owed = 0
        assert self.card
        if self.card.mine:
            self.mine(mine, self.card, unpaid)
        self.mark(self.card.headline)
        self.next_turn()

    def mine(self, mine: Holdings, card: Card, unpaid: int) -> None:
        """Under the realistic rules, only as many rigs run as had their whole bill paid."""
        paid = max(self.rigs_bill(mine) - unpaid, 0)
        for coin in COINS:
            if card.mine in (coin, "both") and (rigs := mine.rigs[coin]):
                mined = rigs if self.classic else min(rigs, paid // self.bills[coin])
                paid -= mined * self.bills[coin]
                mine.coins[coin] += mined
                words = (
                    phrase("{who} mined {n:,} {coin}: unpaid rigs stood idle.")
                    if mined < rigs
                    else phrase("{who} mined {n:,} {coin}.")
                )
                self.tell("mine", self.turn, words, n=mined, coin=COIN_NAMES[coin])

    # Turns and the end

    def finish_opening(self) -> None:
        if self.turn + 1 < self.players:
            self.turn += 1
        else:
            self.phase, self.turn, self.round = "trading", 0, 1
            self.mark("")

    def mark(self, headline: str) -> None:
        prices = self.prices
        self.points.append(Point(headline, prices["BTC"], prices["ALT"], self.wealth(), self.trades))
        self.trades = ()

    def next_turn(self) -> None:
        self.phase, self.turn = "trading", (self.turn + 1) % self.players
        if self.deck.history and not self.pile:
            self.end("history", phrase("The history has reached its last date."))
        elif self.turn == 0 and self.last_round:
            self.end("time", phrase("The last round is over."))
        elif self.turn == 0 and self.round == self.rounds:
            self.end("rounds", phrase("The last round is over."))
        elif self.options.target and self.points[-1].wealth[self.turn] >= self.options.target:
            self.end("target", phrase("{who} reached the target at the start of a turn."))
        elif self.turn == 0:
            self.round += 1

    def end(self, ending: Ending, words: str) -> None:
        self.phase, self.ending = "over", ending
        self.tell("end", self.turn if ending == "target" else None, words)

    def time_up(self) -> None:
        if self.last_round:
            raise IllegalMove("Time has already been called.")
        self.last_round = True
        self.tell("time", None, "Time is up: this round is the last.")

    def winners(self) -> tuple[Seat, ...]:
        if self.ending in (None, "target"):
            return (self.turn,) if self.ending else ()
        wealth = self.points[-1].wealth
        return tuple(seat for seat in self.seats if wealth[seat] == max(wealth))

    # What everyone sees

    def only_drawing(self, seat: Seat, coins: int) -> tuple[int, ...]:
        """At each point, the wealth of someone who bought so much Bitcoin and then drew this seat's cards."""
        fee = self.terms.fee
        cash = START_CASH - cost(coins * START_PRICE, fee)
        wealth = [cash + coins * START_PRICE]
        for number, point in enumerate(self.points[1:]):
            if number % self.players == seat:
                cash += self.cards_drawn[number].cash
            if cash < 0 and point.btc:
                sold = min(coins, enough(-cash, point.btc, fee))
                cash, coins = cash + proceeds(sold * point.btc, fee), coins - sold
            cash = max(cash, 0)  # the rest is forgiven
            wealth.append(cash + coins * point.btc)
        return tuple(wealth) if self.points else (START_CASH,)

    def just_cash(self, seat: Seat = 0) -> tuple[int, ...]:
        return self.only_drawing(seat, 0)

    def buy_and_hold(self, seat: Seat = 0) -> tuple[int, ...]:
        return self.only_drawing(seat, affordable(START_CASH, START_PRICE, self.terms.fee))

    def yardsticks(self, seat: Seat) -> Yardsticks:
        return Yardsticks(self.just_cash(seat)[-1], self.buy_and_hold(seat)[-1])

    def sketch(self, view: MoonView) -> list[Html]:
        return position(view)

    def conversions(self) -> tuple[Note, ...]:
        """Copies, since every game on this deck has the same reading."""
        return tuple(replace(note, facts=note.facts.copy()) for note in self.reading.conversions)

    def show(self, seat: Seat | None, first_point: int = 0, first_line: int = -LOG_LINES) -> MoonView:
        """Someone who has kept the earlier points and lines of the log can ask for the later ones alone."""
        btc, alt = self.prices["BTC"], self.prices["ALT"]
        wallets = []
        for held in self.holdings:
            cash, coins = held.cash, held.coins
            wallets.append(
                Wallet(cash, coins.copy(), held.rigs.copy(), cash + coins["BTC"] * btc + coins["ALT"] * alt)
            )
        view = MoonView(  # by position, which is twice as fast
            self.turn,
            self.phase,
            self.round,
            self.prices.copy(),
            tuple(wallets),
            self.owed,
            self.card,
            len(self.deck.cards if self.independent else self.pile),
            tuple(self.points[first_point:]),
            self.trades,
            tuple(self._public_log[first_line:]),
            self.deck.name,
            self.reading.fiction,
            () if self.card else self.conversions(),
            "classic" if self.classic else "realistic",
            self.options.draw,
            self.terms,
            self.upkeep(),
            START_CASH,
            RIG_PRICE,
            self.options.target,
            self.rounds,
            self.ending,
            self.options.opener,
            self.own_words,
        )
        return self.with_the_end(view, seat) if self.ending else view

    def with_the_end(self, view: MoonView, seat: Seat | None) -> MoonView:
        beside = self.winners()[0] if seat is None else seat
        return replace(
            view,
            just_cash=self.just_cash(beside),
            buy_and_hold=self.buy_and_hold(beside),
            yardsticks=tuple(map(self.yardsticks, self.seats)),
            history=self.deck.history,
        )
