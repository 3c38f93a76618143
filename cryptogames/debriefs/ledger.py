"""Who gained and who lost, in the same shape for the Ponzi scheme and the pump. Amounts are dollars."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from cryptogames.base.words import dollars, say
from cryptogames.debriefs.panels import Bar, Bars, Spread, students
from cryptogames.spec import Figures, Seated


class Takings(Struct, frozen=True):
    """What one person, or a group, put in and got out."""

    label: str
    people: int
    paid_in: float
    taken_out: float

    @property
    def gain(self) -> float:
        return round(self.taken_out - self.paid_in, 2)


def total(label: str, results: Iterable[Takings]) -> Takings:
    group = list(results)
    return Takings(
        label,
        sum(result.people for result in group),
        round(sum(result.paid_in for result in group), 2),
        round(sum(result.taken_out for result in group), 2),
    )


def gainers_and_losers(results: list[Takings]) -> tuple[Takings, Takings]:
    return (
        total("Came out ahead", (result for result in results if result.gain > 0)),
        total("Lost money", (result for result in results if result.gain < 0)),
    )


def columns(account: Takings) -> Figures:
    return {"score": account.gain, "paid_in": account.paid_in, "taken_out": account.taken_out}


def first_ended(results: Sequence[Seated]) -> Any:
    """The first table whose books can be opened, or None."""
    return next((result.table for result in results if not result.table.to_move()), None)


def gains(results: Sequence[Seated], accounts: Callable[[Any], Sequence[Takings]]) -> Spread:
    gained = [accounts(result.game)[result.seat].gain for result in results]
    behind, ahead = sum(gain < 0 for gain in gained), sum(gain > 0 for gain in gained)
    return Spread(
        say(
            "{behind} of {total:,} {total:student|students} lost money, and {ahead} came out ahead",
            behind=behind,
            total=len(results),
            ahead=ahead,
        ),
        say("Each dollar gained is a dollar that someone else lost. The money is pretend."),
        say("Gain or loss"),
        "dollars",
        gained,
        students(results),
        [(say("Even"), 0)],
    )


def returned(title: str, note: str, groups: Sequence[Takings]) -> Bars:
    """What each group got back for each dollar that it put in."""
    back = {group: group.taken_out / group.paid_in for group in groups if group.paid_in}
    most = max([1, *back.values()])
    bars = [
        Bar(
            say("{group} ({people:,})", group=group.label, people=group.people),
            times / most,
            say("{sum} back for each $1", sum=dollars(times, 2)),
        )
        for group, times in back.items()
    ]
    return Bars(title, " ".join([note, say("In brackets: how many people.")]), bars)
