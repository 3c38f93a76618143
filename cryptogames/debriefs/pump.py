"""How the members of a pump did: each player, and everyone by how late they came."""

from typing import Protocol

from cryptogames.base.words import say, who
from cryptogames.debriefs.ledger import Takings, total
from cryptogames.market.pool import Trader
from cryptogames.market.pump import Market


class Traders(Protocol):
    """What is read of a game."""

    traders: list[Trader]


def takings(label: str, trader: Trader) -> Takings:
    return Takings(label, 1, trader.spent / 100, trader.received / 100)


def results(game: Traders) -> tuple[Takings, ...]:
    """What each seat put in and got out."""
    return tuple(takings(who(seat), trader) for seat, trader in enumerate(game.traders))


def by_arrival(market: Market) -> tuple[Takings, ...]:
    """Members, real and simulated, grouped by the turn in which they first bought."""
    groups: dict[int, list[Takings]] = {}
    for trader in market.crowd + market.guests:
        if trader.spent:
            turn = min(market.fills[trader][0].turn, market.exit_turn)
            groups.setdefault(turn, []).append(takings("", trader))
    names = {0: say("VIPs, told early"), market.exit_turn: say("After the dump")}
    return tuple(
        total(names.get(turn, say("Turn {turn}", turn=turn)), groups[turn]) for turn in sorted(groups)
    )
