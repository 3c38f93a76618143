"""A Ponzi scheme's true books, and BitConnect beside them."""

from math import ceil
from typing import Protocol

from msgspec import Struct

from cryptogames.base.words import say, who
from cryptogames.debriefs.ledger import Takings, gainers_and_losers, total
from cryptogames.debriefs.scams import Note, guide
from cryptogames.market.landmarks import COLLAPSES
from cryptogames.market.ponzi import EARTH, Account, Month, Scheme, Terms, recruits_needed

BITCONNECT_RATE = 40  # percent a month, at most
MOST_GROUPS = 7


class Payouts(Struct, frozen=True):
    """Where the money paid out in some months came from. None came from trading."""

    label: str
    from_newcomers: int  # deposits made in the month of the payout
    from_earlier: int  # what was left of earlier deposits


class BitConnect(Struct, frozen=True):
    """Its real promise, and its coin's real closing prices."""

    case: Note
    rate: int
    in_a_year: float  # what the promise multiplies money by
    dates: tuple[str, ...]
    months: tuple[float, ...]  # since the first date
    prices: tuple[float, ...]


class Books(Struct, frozen=True):
    terms: Terms
    in_a_year: float  # what the promise multiplies money by
    months: tuple[Month, ...]
    run: int  # the month in which it began
    operator: int
    ahead: Takings
    behind: Takings
    by_joining: tuple[Takings, ...]
    payouts: tuple[Payouts, ...]
    needed: tuple[int, ...]
    earth: int
    bitconnect: BitConnect


class Investors(Protocol):
    """What is read of a game."""

    accounts: list[Account]


def _result(label: str, account: Account) -> Takings:
    return Takings(label, account.people, account.paid_in, account.taken_out)


def results(game: Investors) -> tuple[Takings, ...]:
    """What each seat put in and got out."""
    return tuple(_result(who(seat), account) for seat, account in enumerate(game.accounts))


def _spans(months: int) -> dict[str, range]:
    """Months 1 to `months` in a few runs, by label."""
    size = ceil(months / MOST_GROUPS)
    spans = [range(first, min(first + size, months + 1)) for first in range(1, months + 1, size)]
    return {
        say("Months {first}–{last}", first=span[0], last=span[-1])
        if len(span) > 1
        else say("Month {month}", month=span[0]): span
        for span in spans
    }


def span_of(month: int, scheme: Scheme) -> str:
    """The label of the group in `Books.by_joining` that has those who joined then."""
    return next(label for label, span in _spans(len(scheme.books)).items() if month in span)


def _payouts(label: str, months: list[Month]) -> Payouts:
    fresh = sum(min(month.paid, max(0, month.deposits - month.cut)) for month in months)
    return Payouts(label, fresh, sum(month.paid for month in months) - fresh)


def _in_a_year(rate: int) -> float:
    return (1 + rate / 100) ** 12


def bitconnect() -> BitConnect:
    days, prices = zip(*COLLAPSES["BCC"].items(), strict=True)
    months = tuple((day - days[0]).days * 12 / 365 for day in days)
    case, dates = guide().cases["bitconnect"], tuple(map(str, days))
    return BitConnect(case, BITCONNECT_RATE, _in_a_year(BITCONNECT_RATE), dates, months, prices)


def books(scheme: Scheme) -> Books:
    """The books of a scheme that has closed."""
    accounts = [account for account in scheme.crowd + scheme.investors if account.people]
    spans = _spans(len(scheme.books))
    ahead, behind = gainers_and_losers([_result("", account) for account in accounts])
    groups = (
        total(label, (_result("", a) for a in accounts if a.joined in span)) for label, span in spans.items()
    )
    return Books(
        terms=scheme.terms,
        in_a_year=_in_a_year(scheme.terms.rate),
        months=tuple(scheme.books),
        run=next(number for number, month in enumerate(scheme.books, 1) if month.run),
        operator=scheme.operator,
        ahead=ahead,
        behind=behind,
        by_joining=tuple(group for group in groups if group.people),
        payouts=tuple(_payouts(label, scheme.books[span[0] - 1 : span[-1]]) for label, span in spans.items()),
        needed=tuple(recruits_needed(scheme.terms)),
        earth=EARTH,
        bitconnect=bitconnect(),
    )
