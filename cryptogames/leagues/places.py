"""A league's rows: the places, how sure they are, and who was only lucky."""

from collections.abc import Sequence
from typing import NamedTuple

from cryptogames.base.words import percent, phrase, say
from cryptogames.experiments.standings import Standing

HEADINGS = (
    phrase("Bot"),
    phrase("Place"),
    phrase("Wins"),
    phrase("95% interval"),
    phrase("Could be"),
    phrase("Fresh shuffles"),
)


class Placing(NamedTuple):
    """An entrant or a benchmark. One that was left out has no figures, and `problem` says why."""

    name: str
    place: int | None = None
    win_rate: float | None = None
    low: float | None = None
    high: float | None = None
    best_place: int | None = None  # from here to `worst_place` are the bots whose intervals overlap its own
    worst_place: int | None = None
    repeat_place: int | None = None
    repeat_win_rate: float | None = None
    repeat_low: float | None = None
    repeat_high: float | None = None
    lucky: bool = False  # on fresh shuffles it fell below its interval
    games: int = 0  # in the contest, and again in the repeat
    failed: int = 0  # games, in both together
    benchmark: bool = False
    problem: str = ""
    file: str = ""

    @property
    def label(self) -> str:
        return say("{name} (benchmark)", name=self.name) if self.benchmark else self.name

    def cells(self) -> tuple[str, ...]:
        """Under `HEADINGS`."""
        if self.place is None:
            return self.label, "–", say("Left out"), "", "", ""
        rate, low, high, again = (
            percent(share or 0, 1) for share in (self.win_rate, self.low, self.high, self.repeat_win_rate)
        )
        best, worst = self.best_place, self.worst_place
        repeat = phrase("{rate}, place {place}: lucky") if self.lucky else phrase("{rate}, place {place}")
        return (
            self.label,
            str(self.place),
            rate,
            say("{first} to {last}", first=low, last=high),
            say("{first} to {last}", first=best, last=worst) if best != worst else str(best),
            say(repeat, rate=again, place=self.repeat_place),
        )


def placed(first: Sequence[Standing], again: Sequence[Standing]) -> list[Placing]:
    """Best first. Equal rates share a place."""
    rows = []
    for own, repeat in zip(first, again, strict=True):
        surely_ahead = [other for other in first if other.low > own.high]
        surely_behind = [other for other in first if other.high < own.low]
        rows.append(
            Placing(
                own.name,
                place=_place(own, first),
                win_rate=own.win_rate,
                low=own.low,
                high=own.high,
                best_place=1 + len(surely_ahead),
                worst_place=len(first) - len(surely_behind),
                repeat_place=_place(repeat, again),
                repeat_win_rate=repeat.win_rate,
                repeat_low=repeat.low,
                repeat_high=repeat.high,
                lucky=repeat.win_rate < own.low,
            )
        )
    return sorted(rows, key=lambda row: row.place or 0)


def _place(own: Standing, among: Sequence[Standing]) -> int:
    ahead = [other for other in among if other.win_rate > own.win_rate + 1e-9]
    return 1 + len(ahead)
