"""After the buy-back: the price against the worth, the forecasts, and who paid too much."""

from collections.abc import Sequence
from statistics import mean

from msgspec import Struct
from msgspec.structs import replace

from cryptogames.base.words import dollars, phrase, say
from cryptogames.debriefs.panels import Bars, Lines, Panel, Spread, students
from cryptogames.engine import Seat
from cryptogames.games.bubble.charts import bitcoin_chart, experience_chart, forecast_chart, price_chart
from cryptogames.games.bubble.findings import Result, Trade, compare, forecasts, result, shape
from cryptogames.games.bubble.rules import Bubble
from cryptogames.games.bubble.types import MEMORABLE
from cryptogames.spec import Figures, Seated


class Mine(Struct, frozen=True):
    cash: int
    sitting_out: int
    bought_above: int
    overpaid: int
    trades: tuple[Trade, ...]


class Debrief(Struct, frozen=True):
    mine: Mine | None
    charts: list[Lines]  # the first is the finding
    bitcoin: Bars
    second_next: bool  # playing again gives these traders their second market


def _market_charts(game: Bubble, seats: Sequence[Seat]) -> list[Lines]:
    earlier = game.first_market
    charts = [experience_chart(earlier, game.prices) if earlier else price_chart(game.prices, game.volumes)]
    if made := forecasts(game, seats):
        charts.append(forecast_chart(game.prices, made))
    return charts


def debrief(game: Bubble, seat: Seat | None) -> Debrief:
    own = None if seat is None else result(game, seat)
    return Debrief(
        mine=Mine(own.cash, own.sitting_out, own.bought_above, own.overpaid, own.trades) if own else None,
        charts=_market_charts(game, game.seats if seat is None else [seat]),
        bitcoin=bitcoin_chart(game.prices),
        second_next=len(game.remembered()) >= MEMORABLE,
    )


def figures(game: Bubble, seat: Seat) -> Figures:
    own, first = result(game, seat), game.options.earlier
    shared = compare(first, game.prices)
    return {
        "score": own.gain,
        "cash": own.cash,
        "sitting_out": own.sitting_out,
        "bought_above_worth": own.bought_above,
        "paid_above_worth": own.overpaid,
        "rounds": len(game.prices),
        "market_peak": shape(game.prices).peak,
        "first_market_peak": max(first, default=None),
        "first_market_rounds": len(first) or None,
        "shared_rounds": shared.rounds if first else None,
        "shared_peak": shared.second_peak if first else None,
        "first_shared_peak": shared.first_peak if first else None,
    }


def overpayers(results: Sequence[Result], who: Sequence[int]) -> Spread:
    """Who bought above the worth, what it cost them, and how they ended."""
    above = [trader for trader in results if trader.overpaid]
    others = [trader for trader in results if not trader.overpaid]
    paid = [trader.overpaid for trader in results]
    facts: dict[str, object] = {"above": len(above), "all": len(results), "paid": sum(paid)}
    title, note = (
        phrase("No student bought above the worth"),
        phrase("A token bought at $1,500 costs $500 too much."),
    )
    if above:
        title = phrase(
            "{above} of {all} {all:student|students} bought above the worth, paying {paid:dollars} extra"
        )
        facts["theirs"] = dollars(mean(trader.gain for trader in above), signed=True)
        note = phrase("Against sitting out, sales included, they averaged {theirs}.")
    if above and others:
        facts["others"] = dollars(mean(trader.gain for trader in others), signed=True)
        note = phrase("Against sitting out, sales included, they averaged {theirs} and the others {others}.")
    return Spread(say(title, **facts), say(note, **facts), say("Paid above the worth"), "dollars", paid, who)


def class_debrief(seated: Sequence[Seated]) -> list[Panel]:
    """If the class was split, the charts are of the market with the most students."""
    markets: dict[Bubble, list[Seat]] = {}
    for student in seated:
        markets.setdefault(student.table, []).append(student.seat)
    game = max(markets, key=lambda market: len(markets[market]))
    seats = markets[game]
    first, *charts = _market_charts(game, seats)
    about = phrase("{people} of {traders} traders {people:was a student|were students} who took part.")
    if len(markets) > 1:
        about = phrase(
            "This is the fullest of {markets} markets: {people} of its {traders} traders were students."
        )
    facts = {"markets": len(markets), "people": len(seats), "traders": len(game.wallets)}
    results, who = [result(student.game, student.seat) for student in seated], students(seated)
    return [
        replace(first, note=f"{say(about, **facts)} {first.note}"),
        *charts,
        overpayers(results, who),
        bitcoin_chart(game.prices),
    ]
