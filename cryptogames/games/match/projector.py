"""Crypto Match on the class's screen: the cards that change hands, and the price that the rush makes."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from cryptogames.base.words import dollars, phrase, say
from cryptogames.debriefs.panels import Line, Lines
from cryptogames.debriefs.scenes import Figure, News, Scene, direction
from cryptogames.games.match.price import price_after, trades
from cryptogames.games.match.rules import Call, Match
from cryptogames.spec import Watched

MOST_POINTS = 120
MOST_NEWS = 3
SHORTEST_AXIS = 30  # seconds


class Trade(NamedTuple):
    second: float
    table: int
    place: int
    price: int


def _average_price(made: Sequence[Trade], start: int, tables: int) -> Line:
    latest: dict[int, int] = {}
    seconds, prices, total = [0.0], [start], start * tables
    for trade in made:
        total += trade.price - latest.get(trade.table, start)
        latest[trade.table] = trade.price
        seconds.append(trade.second)
        prices.append(round(total / tables))
    every = ceil(len(prices) / MOST_POINTS)
    kept = sorted({*range(0, len(prices), every), len(prices) - 1})
    return Line(say("Price"), [seconds[place] for place in kept], [prices[place] for place in kept])


def _news(trade: Trade, game: Match) -> News:
    call = game.steps[trade.place].move
    assert isinstance(call, Call)
    bull = game.options.market == "bull"
    words = phrase("Bought for {price:dollars}") if bull else phrase("Sold for {price:dollars}")
    return News(
        f"{trade.table} {trade.place}",
        say("Table {number}", number=trade.table),
        say(words, price=trade.price),
        game.ticker_of(call.coin),
        "up" if bull else "down",
    )


def scene(tables: Sequence[Watched]) -> Scene:
    games: dict[int, Match] = {table.number: table.game for table in tables}
    made = sorted(
        Trade(game.steps[place].at / 1000, number, place, price)
        for number, game in games.items()
        for place, price in trades(game)
    )
    market = tables[0].game.options.market
    start = price_after(0, market)
    line = _average_price(made, start, len(games))
    price = line.dollars[-1]
    title = say("Every card bought lifts the price")
    if market == "bear":
        title = say("Every card sold lowers the price")
    note = say("A made-up price, averaged over the tables. It scores nothing.")
    axis = max(SHORTEST_AXIS, ceil(line.rounds[-1]))
    return Scene(
        title,
        note,
        Lines(f"{title}: {dollars(price)}", note, [line], axis, axis=say("Seconds")),
        [_news(trade, games[trade.table]) for trade in reversed(made[-MOST_NEWS:])],
        [
            Figure(
                dollars(price),
                say("after {n:,} {n:trade|trades}, from {start:dollars}", n=len(made), start=start),
                direction(start, price),
            )
        ],
    )


def rehearsal(real: Match) -> Iterator[Match]:
    chosen = real.options
    game = Match(
        2,
        seed=731_905,
        exchange=chosen.exchange,
        market=chosen.market,
        calling=chosen.calling,
        order=min(chosen.order, 4),
    )
    yield game
    calls = (call for call in game.moves_for(0) if isinstance(call, Call))
    game.play(0, next(call for call in calls if call.coin in game.faces[call.theirs]))
    yield game
