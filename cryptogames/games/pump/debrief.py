"""After the pump: when the organisers bought and sold, who got out, and what coming late cost."""

from collections.abc import Sequence

from msgspec import Struct

from cryptogames.base.words import say
from cryptogames.debriefs.ledger import Takings, columns, first_ended, gainers_and_losers, gains, returned
from cryptogames.debriefs.panels import Panel
from cryptogames.debriefs.pump import by_arrival, results, takings
from cryptogames.debriefs.scams import Note, guide
from cryptogames.engine import Seat
from cryptogames.games.pump.rules import Pump
from cryptogames.market.pump import POOL_CASH
from cryptogames.spec import Figures, Seated


class Debrief(Struct, frozen=True):
    times: tuple[float, ...]  # from before the organisers came; the signal is at 0
    prices: tuple[float, ...]  # as multiples of the price at the signal
    bought: tuple[float, ...]  # the times of the organisers' purchases
    left: float  # and of their exit
    organisers: Takings
    rounding: float  # the few cents that the pool kept
    ahead: Takings
    behind: Takings
    by_arrival: tuple[Takings, ...]
    mine: Takings | None
    table: tuple[Takings, Takings]  # the players who came out ahead, and those who lost
    case: Note


def debrief(game: Pump, seat: Seat | None) -> Debrief:
    market, players = game.market, results(game)
    *purchases, departure = market.fills[market.organisers]
    ahead, behind = gainers_and_losers([takings("", trader) for trader in market.crowd + market.guests])
    return Debrief(
        times=tuple(tick.time for tick in market.ticks),
        prices=tuple(round(tick.price / game.signal_price, 3) for tick in market.ticks),
        bought=tuple(fill.time for fill in purchases),
        left=departure.time,
        organisers=takings(say("The organisers"), market.organisers),
        rounding=0 if market.trick == "rug" else (market.pool.cash - POOL_CASH) / 100,
        ahead=ahead,
        behind=behind,
        by_arrival=by_arrival(market),
        mine=None if seat is None else players[seat],
        table=gainers_and_losers(list(players)),
        case=guide().cases["frosties" if market.trick == "rug" else "pumps"],
    )


def figures(game: Pump, seat: Seat) -> Figures:
    return columns(results(game)[seat])


def class_debrief(seated: Sequence[Seated]) -> list[Panel]:
    if (ended := first_ended(seated)) is None:
        return [gains(seated, results)]
    table = debrief(ended, None)
    return [
        gains(seated, results),
        returned(
            say(
                "The organisers made {sum:dollars}, and {people:,} people lost",
                sum=table.organisers.gain,
                people=table.behind.people,
            ),
            say(
                "All the members of the first table’s group, most of them simulated, "
                "by when they first bought."
            ),
            table.by_arrival,
        ),
    ]
