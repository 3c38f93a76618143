"""The lessons' charts of Bitcoin Moon!, played many times."""

from datetime import date
from typing import NamedTuple

import numpy as np

from cryptogames.base.words import percent, phrase, say
from cryptogames.charts.chart import Chart
from cryptogames.course.figures.bars import Bar, bar_chart
from cryptogames.games.moon.batch import BTC, Batch
from cryptogames.games.moon.rules import Moon
from cryptogames.games.moon.simulation import simulate
from cryptogames.games.moon.types import START_CASH

BOTS = {
    "holder": phrase("Holder: buys and keeps"),
    "miner": phrase("Miner: buys rigs"),
    "dip_buyer": phrase("Dip buyer: buys falls"),
    "momentum_chaser": phrase("Chaser: buys rises"),
}
LEADERS = phrase("the holder"), phrase("the miner"), phrase("the dip buyer"), phrase("the chaser")
GAMES = 1_000
BADGE = phrase("Simulated games, not real markets")

FALL = 0.3


class Dip(NamedTuple):
    """Bitcoin's first close at least 30% below a record, and its close 365 days later."""

    day: date
    close: int
    year_later: int


REAL_FALLS = (
    Dip(date(2013, 12, 7), 698, 375),
    Dip(date(2017, 1, 11), 778, 13_406),
    Dip(date(2017, 7, 15), 1_999, 6_360),
    Dip(date(2017, 9, 14), 3_155, 6_513),
    Dip(date(2017, 12, 30), 12_952, 3_866),
    Dip(date(2021, 5, 17), 43_538, 30_502),
    Dip(date(2021, 12, 10), 47_304, 17_125),
)
"""All from December 2013 to the end of 2024. CoinMarketCap's closes to 2021-07-06, and CoinGecko's after."""


def luck_or_skill(games: int = GAMES, seed: int = 1) -> Chart:
    """Each bot's share of the wins under the classic rules."""
    rates = simulate(list(BOTS), games, seed).win_rates
    bars = [Bar(say(name), rate, percent(rate)) for name, rate in zip(BOTS.values(), rates, strict=True)]
    best = rates.index(max(rates))
    title = say(
        "After {n:,} {n:game|games} under the classic rules, {bot:phrase} leads with {share}",
        n=games,
        bot=LEADERS[best],
        share=bars[best].text,
    )
    note = say("Each bar is a bot’s share of the wins, in games between these four.")
    return bar_chart(title, bars, 1, note, say(BADGE))


def who_loses(rules: str = "realistic", seed: int = 1) -> Chart:
    """How often each bot ends with less than it began with."""
    poorer = (simulate(list(BOTS), GAMES, seed, rules=rules).wealth < START_CASH).mean(axis=0)
    bars = [
        Bar(say(name), share, percent(share), "down")
        for name, share in zip(BOTS.values(), poorer, strict=True)
    ]
    title = say(
        "Under the {rules:phrase} rules, {share} of players ended poorer",
        rules=rules,
        share=percent(poorer.mean()),
    )
    note = say(
        "Each bar is how often that bot ended below its {cash:dollars}, in {n:,} games.",
        cash=START_CASH,
        n=GAMES,
    )
    return bar_chart(title, bars, 1, note, say(BADGE))


def rebounds(draw: str, seed: int = 1) -> float:
    """How often Bitcoin is higher after 50 cards than when, in the first 25, it fell 30% below its start."""
    like = Moon(1, 0, rules="realistic", draw=draw)
    batch, cards = Batch(like, 4 * GAMES, (seed,)), len(like.deck.cards)
    batch.remember = cards
    for _ in range(cards):
        batch.draw(0)
    prices = np.array(batch.past)[:, BTC]
    fallen = prices[: cards // 2 + 1] <= (1 - FALL) * prices[0]
    games = np.flatnonzero(fallen.any(axis=0))
    first = fallen.argmax(axis=0)[games]
    return float((prices[-1, games] > prices[first, games]).mean())


def after_a_fall() -> Chart:
    """The deck's memory, beside cards that go back and beside what followed Bitcoin's real falls."""
    remembers, forgets = rebounds("deck"), rebounds("independent")
    higher, falls = sum(fall.year_later > fall.close for fall in REAL_FALLS), len(REAL_FALLS)
    changes = [fall.year_later / fall.close for fall in REAL_FALLS]
    bars = [
        Bar(say("Game: used cards stay out"), remembers, percent(remembers, 0)),
        Bar(say("Game: each card goes back"), forgets, percent(forgets, 0)),
        Bar(
            say("Real Bitcoin, a year later"), higher / falls, say("{n} of {all}", n=higher, all=falls), "btc"
        ),
    ]
    title = say(
        "After a fall of {fall}, a rise followed in {share} of decks, but only {n} times in {all} "
        "for real Bitcoin",
        fall=percent(FALL, 0),
        share=percent(remembers, 0),
        n=higher,
        all=falls,
    )
    note = say(
        "Each bar is how often the price was higher later. The games are simulated, with no floor: a fall "
        "from the start within 25 cards, against the price after 50. The real falls are all those from a "
        "record, December 2013 to 2024 (CoinMarketCap, CoinGecko). A year on, the worst had lost another "
        "{lost} and the best was worth {times} times as much.",
        lost=percent(1 - min(changes), 0),
        times=round(max(changes)),
    )
    return bar_chart(title, bars, 1, note)
