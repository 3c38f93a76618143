"""What a market showed, as plain figures. They hold for a market that was stopped early, too."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from cryptogames.engine import Seat
from cryptogames.games.bubble.rules import Bubble, interest_on
from cryptogames.games.bubble.types import WORTH, SitOut

BUBBLE = 1.5  # times the worth
CRASH = 0.3  # of the peak


class Shape(NamedTuple):
    """A market's highest price, the lowest that followed it, and the lowest of all."""

    peak: int
    trough: int
    low: int

    @property
    def fall(self) -> float:
        return (self.peak - self.trough) / self.peak

    @property
    def bubble(self) -> bool:
        return self.peak >= BUBBLE * WORTH

    @property
    def crash(self) -> bool:
        return self.bubble and self.fall >= CRASH


class Comparison(NamedTuple):
    """Two markets over the rounds that both had, since a longer one has had more time to rise."""

    rounds: int
    first_peak: int
    second_peak: int


class Trade(NamedTuple):
    round: int  # from 1
    tokens: int  # bought, or if negative sold
    price: int


class Result(NamedTuple):
    """One trader's market. Until the buy-back, tokens count at their worth."""

    cash: int
    sitting_out: int
    trades: tuple[Trade, ...]

    @property
    def gain(self) -> int:
        """Over sitting out."""
        return self.cash - self.sitting_out

    @property
    def bought_above(self) -> int:
        """The tokens bought for more than the worth."""
        return sum(max(0, trade.tokens) for trade in self.trades if trade.price > WORTH)

    @property
    def overpaid(self) -> int:
        """What those cost beyond their worth."""
        return sum(max(0, trade.tokens) * max(0, trade.price - WORTH) for trade in self.trades)


def shape(prices: Sequence[int]) -> Shape:
    prices = prices or [WORTH]
    peak = max(prices)
    return Shape(peak, min(prices[prices.index(peak) :]), min(prices))


def compare(first: Sequence[int], second: Sequence[int]) -> Comparison:
    rounds = min(len(first), len(second))
    return Comparison(rounds, shape(first[:rounds]).peak, shape(second[:rounds]).peak)


def sitting_out(game: Bubble) -> int:
    """What anyone who never traded has."""
    cash, tokens = game.options.cash, game.options.tokens
    for dividend in game.dividends:
        cash += interest_on(cash) + tokens * dividend
    return cash + tokens * WORTH


def result(game: Bubble, seat: Seat) -> Result:
    wallet = game.wallets[seat]
    rounds = enumerate(zip(wallet.receipts, game.prices, strict=True), 1)
    trades = tuple(
        Trade(number, receipt.tokens, price) for number, (receipt, price) in rounds if receipt.tokens
    )
    return Result(wallet.cash + wallet.tokens * WORTH, sitting_out(game), trades)


def forecasts(game: Bubble, seats: Iterable[Seat]) -> dict[int, float]:
    """These seats' middle forecast, for each round in which any made one."""
    made: dict[int, list[int]] = {}
    for seat in seats:
        for number, receipt in enumerate(game.wallets[seat].receipts, 1):
            if receipt.order.forecast:
                made.setdefault(number, []).append(receipt.order.forecast)
    return {number: median(made[number]) for number in sorted(made)}


def trailing(prices: Sequence[int], forecast: dict[int, float]) -> tuple[int, int]:
    """How many forecasts were too low in a rise or too high in a fall, and of how many such rounds."""
    path = [WORTH, *prices]
    moves = [(path[at] - path[at - 1], path[at] - guess) for at, guess in forecast.items()]
    return sum(move * miss > 0 for move, miss in moves), sum(move != 0 for move, _ in moves)


def bots_alone(seed: int, **options: object) -> Bubble:
    """A whole market in which the one person sits out."""
    game = Bubble(1, seed, **options)
    while game.to_move():
        game.play(0, SitOut())
    return game


def bubble_rates(seeds: int = 300, **options: object) -> tuple[float, float]:
    """The shares of such markets that make a bubble, and that make one which crashes."""
    shapes = [shape(bots_alone(seed, **options).prices) for seed in range(seeds)]
    return sum(market.bubble for market in shapes) / seeds, sum(market.crash for market in shapes) / seeds
