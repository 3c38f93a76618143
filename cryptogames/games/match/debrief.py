"""After Crypto Match: the price that the rush made, how fast everyone was, and what a real hurry has cost."""

from collections.abc import Iterator, Sequence
from datetime import date
from statistics import median
from typing import Literal, NamedTuple

from msgspec import Struct

from cryptogames.base.words import dollars, phrase, say
from cryptogames.catalog import replay
from cryptogames.debriefs.panels import Bar, Bars, Panel, Spread
from cryptogames.engine import Seat
from cryptogames.games.match.price import price_after, trades
from cryptogames.games.match.rules import Match, Outcome, View
from cryptogames.games.match.table import pace
from cryptogames.market import landmarks
from cryptogames.spec import Figures, Seated

SLOWEST = 4
STAKE = 1_000

# For each market: a day on which hurrying was dear, and one on which it paid. Each is judged at a later day.
HURRIES = {
    "bull": ((date(2017, 12, 16), date(2018, 12, 15)), (date(2020, 12, 31), date(2021, 12, 31))),
    "bear": ((date(2020, 3, 12), date(2020, 12, 31)), (date(2018, 1, 16), date(2018, 12, 15))),
}


class Search(Struct, frozen=True):
    """One player's look for the coin that two cards shared."""

    coin: str
    seconds: float
    ended: Literal["found", "beaten", "wrong"]


class Report(Struct, frozen=True):
    """One seat's game. Times run from the cards turning up, and are left out if there was no race."""

    right: int
    wrong: int
    times: tuple[float, ...]  # of the right calls
    typical: float | None
    slowest: tuple[Search, ...]


class Hurry(Struct, frozen=True):
    """What became of a stake in Bitcoin between two real days."""

    day: date
    price: float
    later_day: date
    later_price: float
    worth: int


class Trade(Struct, frozen=True):
    """A card that changed hands, at the game's made-up price."""

    seat: Seat | None
    price: int


class Debrief(Struct, frozen=True):
    raced: bool
    reports: tuple[Report, ...]
    stake: int
    dear: Hurry
    lucky: Hurry
    source: str
    start: int  # the price before any call
    trades: tuple[Trade, ...]


class Moment(NamedTuple):
    """A call, the table as it stood, and how long the cards had been face up."""

    call: Outcome
    table: View
    seconds: float
    place: int  # among the game's steps


def debrief(game: Match, seat: Seat | None) -> Debrief:
    """The same for every seat, since all calls are made aloud."""
    raced, moments = _raced(game), list(_moments(game))
    reports = tuple(_report(list(_searches(moments, player, raced)), raced) for player in game.seats)
    dear, lucky = (_hurry(*days) for days in HURRIES[game.options.market])
    made = tuple(Trade(game.steps[place].seat, price) for place, price in trades(game))
    start = price_after(0, game.options.market)
    return Debrief(raced, reports, STAKE, dear, lucky, landmarks.SOURCE, start, made)


def _raced(game: Match) -> bool:
    return not game.options.turns and any(step.at for step in game.steps)


def _moments(game: Match) -> Iterator[Moment]:
    twin, began = replay(game.record(), moves=0), 0.0
    for place, step in enumerate(game.steps):
        table = twin.view(None)
        twin.play(step.seat, step.move)
        before, after = pace(table, True), twin.view(None)
        if step.seat is not None:
            yield Moment(after.last, table, round(max(0, step.at / 1000 - began - before.hold), 2), place)
        if pace(after, True).moment != before.moment:
            began = step.at / 1000


def _searches(moments: list[Moment], seat: Seat, raced: bool) -> Iterator[Search]:
    for call, table, seconds, _ in moments:
        if call.seat == seat:
            yield Search(_shared(table, seat, call.rival), seconds, "found" if call.right else "wrong")
        elif raced and call.right and call.rival in (None, seat):
            yield Search(_shared(table, seat, None if call.rival is None else call.seat), seconds, "beaten")


def _shared(table: View, seat: Seat, rival: Seat | None) -> str:
    theirs = table.centre if rival is None else table.tops[rival]
    (coin,) = set(table.tops[seat] or ()) & set(theirs or ())
    return coin


def _report(searches: list[Search], raced: bool) -> Report:
    found = [search for search in searches if search.ended == "found"]
    wrong = [search for search in searches if search.ended == "wrong"]
    times = tuple(search.seconds for search in found) if raced else ()
    worst: dict[str, Search] = {}
    for search in sorted(searches, key=lambda search: -search.seconds) if raced else wrong:
        worst.setdefault(search.coin, search)
    slowest = tuple(worst.values())[:SLOWEST]
    return Report(len(found), len(wrong), times, median(times) if times else None, slowest)


def _hurry(day: date, later_day: date) -> Hurry:
    prices = landmarks.points("BTC")
    return Hurry(
        day, prices[day], later_day, prices[later_day], round(STAKE * prices[later_day] / prices[day])
    )


def _own_report(seats: Sequence[Seated]) -> Report:
    """A student's own calls. They count as beaten only between two of those, when they were surely there."""
    searches: list[Search] = []
    for seated in (seated for seated in seats if seated.own):
        there = range(min(seated.own), max(seated.own) + 1)
        moments = [
            moment
            for moment in _moments(seated.game)
            if moment.place in (seated.own if moment.call.seat == seated.seat else there)
        ]
        searches += _searches(moments, seated.seat, _raced(seated.game))
    return _report(searches, any(_raced(seated.game) for seated in seats))


def tally(seats: Sequence[Seated]) -> Figures:
    report, main = _own_report(seats), seats[-1]
    return {
        "score": None if main.inherited else main.game.view(None).counts[main.seat],
        "right_calls": report.right,
        "wrong_calls": report.wrong,
        "typical_seconds": report.typical and round(report.typical, 2),
    }


def class_debrief(results: Sequence[Seated]) -> list[Panel]:
    game = results[0].game
    return [_rush_panel(results), _hurry_panel(debrief(game, None), game.options.market)]


def _rush_panel(results: Sequence[Seated]) -> Spread:
    """The worst price that each student traded at, or else that nobody traded."""
    market = results[0].game.options.market
    worse = max if market == "bull" else min
    worst: dict[int, int] = {}
    for seated in results:
        for place, price in trades(seated.game):
            if place in seated.own:
                worst[seated.student] = worse(price, worst.get(seated.student, price))
    reports = [_own_report([seated]) for seated in results]
    right, wrong = sum(report.right for report in reports), sum(report.wrong for report in reports)
    calls = say("The class made {right} right and {wrong} wrong calls", right=right, wrong=wrong)
    if not worst:
        students = list(dict.fromkeys(seated.student for seated in results))
        zeros = [0] * len(students)
        return Spread(calls, say("Each dot is a student."), say("Right calls"), "number", zeros, students)
    start = price_after(0, market)
    title = phrase(
        "A card cost {start:dollars} before the rush. The most that a student paid was {end:dollars}"
    )
    axis = say("The most that each paid")
    if market == "bear":
        title = phrase(
            "A card fetched {start:dollars} before the rush. The least that a student took was {end:dollars}"
        )
        axis = say("The least that each took")
    note = f"{calls}. " + say("The price is made up: only the calls moved it. The cards never changed.")
    said = say(title, start=start, end=worse(worst.values()))
    return Spread(said, note, axis, "dollars", [*worst.values()], [*worst], [(say("Before the rush"), start)])


def _hurry_panel(table: Debrief, market: str) -> Bars:
    """Each hurry beside waiting, so that a longer bar is always more money."""
    outcomes: dict[str, int] = {}
    for hurry in (table.dear, table.lucky):
        if market == "bull":
            outcomes[say("Rushed to buy on {day:date}", day=hurry.day)] = hurry.worth
            outcomes[say("…or kept the cash until {day:date}", day=hurry.later_day)] = table.stake
        else:
            outcomes[say("Rushed to sell on {day:date}", day=hurry.day)] = table.stake
            outcomes[say("…or held on until {day:date}", day=hurry.later_day)] = hurry.worth
    most = max(outcomes.values())
    bars = [Bar(label, worth / most, dollars(worth)) for label, worth in outcomes.items()]
    title = say(
        "On two days that we picked, a hurry with Bitcoin cost {cost:dollars}, and one paid {gain:dollars}",
        cost=abs(table.dear.worth - table.stake),
        gain=abs(table.lucky.worth - table.stake),
    )
    note = say(
        "{sum} of Bitcoin on two real days. Source: {source}",
        sum=dollars(table.stake),
        source=say(table.source),
    )
    return Bars(title, note, bars)
