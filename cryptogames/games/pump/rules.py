"""Pump and dump: the signal is out and the price is climbing. Buy, wait or sell."""

from msgspec import Struct

from cryptogames.base.words import phrase
from cryptogames.engine import Event, IllegalMove, Move, Options, Seat
from cryptogames.market.pump import Fill, Market, Order, Trick
from cryptogames.simultaneous import SimultaneousGame, streak

WALLET, LOT = 20_000, 10_000  # cents
EXIT_RISK = 0.3  # in each turn after the first: enough that a lone player's plans lose on average
MOST_GOOD_TURNS = 6

OPENING: dict[Trick, tuple[str, str]] = {
    "dump": (phrase("Admin"), phrase("THE COIN IS GLOWWORM. Buy now and hold. Target: 10x!")),
    "rug": (phrase("Admin"), phrase("GLOWWORM IS LIVE. We built it and we are here for the long run!")),
}
HYPE = (
    (phrase("Admin"), phrase("Huge volume! Outsiders are only just noticing.")),
    ("moth_2k", phrase("up already, this is the easiest money ever")),
    (phrase("Admin"), phrase("We have not sold a single coin. Hold the line.")),
    ("jaybee", phrase("is it too late to get in??")),
    (phrase("Admin"), phrase("It is NOT too late. Big news in one minute.")),
    ("moth_2k", phrase("just borrowed from my sister to buy more")),
    (phrase("Admin"), phrase("Whoever sells now will regret it for life.")),
)
AFTERWARDS: dict[Trick, tuple[tuple[str, str], ...]] = {
    "dump": (
        (phrase("Admin"), phrase("Just a healthy dip. Buy more, the second wave is coming!")),
        ("jaybee", phrase("why is it still falling? admin??")),
        (phrase("Admin"), phrase("Chat is now muted. Great pump, everyone. Next signal on Sunday.")),
        (
            phrase("The market"),
            phrase("Trading is over. All remaining coins were sold for what they would fetch."),
        ),
    ),
    "rug": (
        ("jaybee", phrase("it won't let me sell. is it just me??")),
        (phrase("The app"), phrase("This group has been deleted.")),
    ),
}


class Wait(Move, frozen=True):
    """Place no order."""


class Buy(Move, frozen=True):
    """Spend one lot."""


class Sell(Move, frozen=True):
    """Sell all your coins."""


class PumpOptions(Options, frozen=True):
    trick: Trick = "dump"


class Wallet(Struct, frozen=True):
    cash: int
    coins: int
    on_paper: int  # the coins at the quoted price
    if_sold: int  # what selling them would fetch, if nobody else traded first
    fills: tuple[Fill, ...]


class PumpView(Struct, frozen=True):
    """Money is in cents."""

    turn: int  # the number that have passed
    lot: int
    trick: Trick
    times: tuple[float, ...]
    prices: tuple[float, ...]  # as multiples of the price at the signal
    chat: tuple[tuple[str, str], ...]
    wallet: Wallet | None
    choice: Move | None
    log: tuple[Event, ...]


class Pump(SimultaneousGame[PumpOptions, PumpView]):
    name = "pump"
    move_types = (Wait, Buy, Sell)
    options_type = PumpOptions

    def set_up(self) -> None:
        super().set_up()
        self.market = Market(self.options.trick, 2 + streak(EXIT_RISK, MOST_GOOD_TURNS, self.rng), self.rng)
        self.signal_price = self.market.pool.price
        self.traders = [self.market.admit(WALLET) for _ in self.seats]
        self.chat: list[tuple[str, str]] = []
        self.post(*OPENING[self.options.trick])

    def moves_for(self, seat: Seat) -> list[Move]:
        moves: list[Move] = [Wait()]
        if self.traders[seat].cash >= LOT:
            moves.append(Buy())
        if self.traders[seat].coins:
            moves.append(Sell())
        return moves

    def why_not(self, seat: Seat, move: Move) -> IllegalMove:
        if move == Buy():
            return IllegalMove(
                "Buying takes {lot:cents}, and you have {cash:cents}.", lot=LOT, cash=self.traders[seat].cash
            )
        return IllegalMove("You have no coins to sell.")

    def resolve(self, moves: list[Move]) -> None:
        market = self.market
        orders: dict[Move, Order] = {Buy(): LOT, Sell(): "sell"}
        market.pass_turn(
            {self.traders[seat]: orders[move] for seat, move in enumerate(moves) if move in orders}
        )
        self.over = market.closed

        times = market.pool.price / self.signal_price
        self.tell("price", None, "The price is {times:.2f} times what it was at the signal.", times=times)
        since = market.turn - market.exit_turn
        self.post(*(AFTERWARDS[market.trick][since] if market.crashed else HYPE[market.turn - 1]))
        for seat, trader in enumerate(self.traders):
            for fill in market.fills[trader]:
                if fill.turn == market.turn:
                    self.report(seat, fill)

    def post(self, voice: str, text: str) -> None:
        self.chat.append((voice, text))
        self.tell("chat", None, "{voice:phrase}: {text:phrase}", voice=voice, text=text)

    def report(self, seat: Seat, fill: Fill) -> None:
        words = phrase("Your order failed: the pool is empty.")
        if fill.coins > 0:
            words = phrase("You bought {coins:,} coins for {cents:cents}.")
        elif fill.coins < 0:
            words = phrase("You sold {coins:,} coins for {cents:cents}.")
        self.tell("fill", seat, words, only=(seat,), coins=abs(fill.coins), cents=abs(fill.cents))

    def wallet(self, seat: Seat) -> Wallet:
        trader, pool = self.traders[seat], self.market.pool
        on_paper = int(trader.coins * pool.price)
        return Wallet(
            trader.cash, trader.coins, on_paper, pool.cash_for(trader.coins), tuple(self.market.fills[trader])
        )

    def show(self, seat: Seat | None) -> PumpView:
        ticks = [tick for tick in self.market.ticks if tick.time >= 0]
        return PumpView(
            turn=self.market.turn,
            lot=LOT,
            trick=self.options.trick,
            times=tuple(tick.time for tick in ticks),
            prices=tuple(round(tick.price / self.signal_price, 3) for tick in ticks),
            chat=tuple(self.chat),
            wallet=None if seat is None else self.wallet(seat),
            choice=None if seat is None else self.chosen.get(seat),
            log=self.log(seat),
        )
