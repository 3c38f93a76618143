"""After Dodge Bitconnect: the same hands on other days, and what the real scam cost."""

from collections.abc import Sequence
from datetime import date
from statistics import median

from msgspec import Struct

from cryptogames.base.words import dollars, percent, say
from cryptogames.debriefs.panels import Bar, Bars, Panel, Spread, students
from cryptogames.engine import Seat
from cryptogames.games.bitconnect.cards import (
    BITCONNECT,
    LOWEST_PRICE,
    Valuation,
    landmark_prices,
    portfolios,
    richest,
)
from cryptogames.games.bitconnect.rules import Bitconnect
from cryptogames.market import landmarks
from cryptogames.spec import Figures, Seated


class Outcome(Struct, frozen=True):
    day: date
    note: str
    totals: tuple[float, ...]
    winners: tuple[Seat, ...]


class Debrief(Struct, frozen=True):
    coins: tuple[Outcome, ...]  # one coin a card, on each landmark
    bought_on: date | None
    stakes: tuple[Outcome, ...]  # the second valuation, on each landmark after `bought_on`
    peak: tuple[date, float]  # of the real BitConnect coin
    wreck: tuple[date, float]


def debrief(game: Bitconnect, seat: Seat | None) -> Debrief:
    def outcome(valuation: Valuation, day: date) -> Outcome:
        ranked = portfolios(game.hands, valuation)
        return Outcome(day, landmarks.DAY_NOTES[day], tuple(each.total for each in ranked), richest(ranked))

    played = game.valuation
    bought_on, bought_at = played.bought_on or played.day, played.bought_at or played.prices
    days = {day: landmark_prices(day) for day in landmarks.DAYS}
    later = [day for day in days if bought_on and day > bought_on and min(bought_at.values()) >= LOWEST_PRICE]
    collapse = landmarks.COLLAPSES["BCC"].items()
    return Debrief(
        coins=tuple(outcome(Valuation(day, prices), day) for day, prices in days.items()),
        bought_on=bought_on,
        stakes=tuple(outcome(Valuation(day, days[day], bought_at=bought_at), day) for day in later),
        peak=max(collapse, key=lambda point: point[1]),
        wreck=max(collapse),
    )


def _worth(game: Bitconnect, seat: Seat) -> float:
    return round(portfolios(game.hands, game.valuation)[seat].total, 2)


def figures(game: Bitconnect, seat: Seat) -> Figures:
    return {"score": _worth(game, seat), "held_bitconnect": BITCONNECT in game.hands[seat]}


def class_debrief(results: Sequence[Seated]) -> list[Panel]:
    worth = [_worth(result.game, result.seat) for result in results]
    caught = sum(BITCONNECT in result.game.hands[result.seat] for result in results)
    real = debrief(results[0].game, None)
    (peak_day, peak), (wreck_day, wreck) = real.peak, real.wreck
    lost = 1 - wreck / peak
    return [
        Spread(
            say(
                "{some} of {all:,} {all:student|students} ended up holding Bitconnect",
                some=caught,
                all=len(results),
            ),
            say("It halved their total. The money is pretend."),
            say("Worth of the hand"),
            "dollars",
            worth,
            students(results),
            [(say("Typical"), median(worth))],
        ),
        Bars(
            say("In the game the scam costs half. The real coin lost {share}", share=percent(lost, 0)),
            say("Source: {source}", source=say(landmarks.SOURCE)),
            [
                Bar(
                    say("In the game"),
                    0.5,
                    say("{share} lost", share=percent(0.5)),
                    say("It comes by luck, and can be passed on."),
                ),
                Bar(
                    say("BitConnect’s coin"),
                    lost,
                    say("{share} lost", share=percent(lost, 0)),
                    say(
                        "From {peak} on {peak_day} to {wreck} on {wreck_day}.",
                        peak=dollars(peak),
                        peak_day=peak_day,
                        wreck=dollars(wreck, 2),
                        wreck_day=wreck_day,
                    ),
                ),
            ],
        ),
    ]
