"""After the Ponzi scheme: the true books, who got out, and where the money went."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from cryptogames.base.words import say
from cryptogames.debriefs.ledger import Takings, columns, first_ended, gainers_and_losers, gains, returned
from cryptogames.debriefs.panels import Panel
from cryptogames.debriefs.ponzi import Books, books, results, span_of
from cryptogames.engine import Seat
from cryptogames.games.ponzi.rules import Ponzi
from cryptogames.spec import Figures, Seated


class Debrief(Struct, frozen=True):
    books: Books
    joined: int  # the scheme's month in which the players came
    mine: Takings | None
    table: tuple[Takings, Takings]  # the players who came out ahead, and those who lost


def debrief(game: Ponzi, seat: Seat | None) -> Debrief:
    players = results(game)
    mine = None if seat is None else players[seat]
    return Debrief(books(game.scheme), game.accounts[0].joined, mine, gainers_and_losers(list(players)))


def figures(game: Ponzi, seat: Seat) -> Figures:
    return columns(results(game)[seat])


def class_debrief(seated: Sequence[Seated]) -> list[Panel]:
    if (ended := first_ended(seated)) is None:
        return [gains(seated, results)]
    first, theirs = books(ended.scheme), span_of(ended.accounts[0].joined, ended.scheme)
    groups = [
        replace(group, label=say("{months}, when you joined", months=theirs))
        if group.label == theirs
        else group
        for group in first.by_joining
    ]
    return [
        gains(seated, results),
        returned(
            say(
                "The operator kept {sum:dollars}, and {people:,} people lost money",
                sum=first.operator,
                people=first.behind.people,
            ),
            say("All the members of the first table’s scheme, most of them simulated, by when they joined."),
            groups,
        ),
    ]
