"""A league's table: the places, how sure they are, and who was only lucky."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Any, NamedTuple

from cryptogames.base import rich_display
from cryptogames.base.csv_files import write_sheet
from cryptogames.base.paths import write_whole
from cryptogames.base.words import percent, phrase, say, told
from cryptogames.catalog import spec_for
from cryptogames.engine import Record, Seat
from cryptogames.experiments.standings import Results, Standing

if TYPE_CHECKING:
    from cryptogames.charts.chart import Chart

HEADINGS = (
    phrase("Bot"),
    phrase("Place"),
    phrase("Wins"),
    phrase("95% interval"),
    phrase("Could be"),
    phrase("Fresh shuffles"),
)
FILES_NAMED = 5


class Row(NamedTuple):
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


class Sample(NamedTuple):
    """A game for a student to step through."""

    record: Record
    seat: Seat
    asked: int  # how many moves their bot was asked for
    gravity: int  # 1 if it failed at the last of those, 2 if that also ended its process


def placed(first: Sequence[Standing], again: Sequence[Standing]) -> list[Row]:
    """Best first. Equal rates share a place."""

    def place(rate: float, among: Sequence[Standing]) -> int:
        return 1 + sum(other.win_rate > rate + 1e-9 for other in among)

    rows = (
        Row(
            name,
            place(rate, first),
            rate,
            low,
            high,
            1 + sum(other.low > high for other in first),
            len(first) - sum(other.high < low for other in first),
            place(repeat.win_rate, again),
            *repeat[1:],
            lucky=repeat.win_rate < low,
        )
        for (name, rate, low, high), repeat in zip(first, again, strict=True)
    )
    return sorted(rows, key=lambda row: row.place or 0)


@dataclass(frozen=True, repr=False, eq=False)
class League(Results):
    """`rows` has everyone, best first, and `standings` only those who finished. `games` is for each bot."""

    game: str
    options: dict[str, object]
    rows: tuple[Row, ...]
    samples: dict[str, Sample]
    unused: list[str]  # files that are nobody's entry

    @property
    def problems(self) -> dict[str, str]:
        return {row.name: row.problem for row in self.rows if row.problem}

    def finding(self) -> str:
        best = self.rows[0]
        if all(row.benchmark or row.place is None for row in self.rows):
            return say("No entrant finished the contest")
        if best.worst_place == 1:
            words = phrase("{name} came first, clear of all the others")
        elif best.worst_place == len(self.standings):
            return say("No place can be told apart from first: luck could explain the gaps")
        else:
            words = phrase("{name} came first, but places 1 to {last} are too close to call")
        return say(words, name=best.label, last=best.worst_place)

    def method(self) -> str:
        words = phrase(
            "{title}: each bot played {games:,} {games:game|games} at tables of {players}, with "
            "the same shuffles from every seat, and as many again on fresh shuffles. Seed {seed}."
        )
        settings = [f"{name}={getattr(it, 'name', it)}" for name, it in self.options.items()]
        said = say(words, **vars(self) | {"title": say(spec_for(self.game).title)})
        return say("{said} Options: {options}.", said=said, options=", ".join(settings)) if settings else said

    def guide(self) -> list[str]:
        """How to read the table."""
        return [
            self.method(),
            say(
                "Bots whose intervals overlap can’t be told apart: “Could be” gives the places that this "
                "leaves open. A lucky bot fell below its own interval on fresh shuffles."
            ),
        ]

    def notes(self) -> list[str]:
        notes = [*self.guide(), *(f"{name}: {told(problem)}" for name, problem in self.problems.items())]
        if self.unused:
            files = ", ".join([*self.unused[:FILES_NAMED], *"…" * (len(self.unused) > FILES_NAMED)])
            notes.append(say("Files that were not entered ({n:,}): {files}", n=len(self.unused), files=files))
        return notes

    def table(self, rows: Sequence[Row]) -> rich_display.Html:
        return rich_display.table([*map(say, HEADINGS)], (row.cells() for row in rows))

    def plot(self) -> Chart:
        """The first places and the benchmarks, in the contest and on fresh shuffles."""
        from cryptogames.leagues.charts import league_chart

        return league_chart(self)

    def to_pandas(self) -> Any:
        """A row for each entrant and benchmark, best first, with the columns of the CSV."""
        places = {name: "Int64" for name in Row._fields if name.endswith("place")}
        return rich_display.pandas().DataFrame(self.rows).astype(places).assign(seed=self.seed)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the CSV, and beside it a folder with the projector's page and the students' reports."""
        from cryptogames.leagues.reports import write_reports

        path = csv_path(path)
        rows: list[Any] = [
            {name: round(it, 4) if isinstance(it, float) else it for name, it in row._asdict().items()}
            | {"problem": " | ".join(map(str.strip, row.problem.splitlines())), "seed": self.seed}
            for row in self.rows
        ]
        write_whole(path, write_sheet("name", rows))
        write_reports(self, folder := path.with_name(f"{path.stem}-reports"))
        return folder

    def __repr__(self) -> str:
        cells = [tuple(map(say, HEADINGS)), *(row.cells() for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
        return "\n\n".join([f"{self.finding()}.", indent("\n".join(lines), "  "), *self.notes()])

    def _repr_html_(self) -> str:
        chart = rich_display.Html(self.plot()._repr_html_())
        return chart + rich_display.report(say("The whole table"), self.notes()[1:], self.table(self.rows))


def csv_path(path: str | os.PathLike[str]) -> Path:
    """The suffix also keeps a student's file from being written over."""
    if (path := Path(path).expanduser()).suffix.lower() != ".csv":
        raise ValueError(f"The output's name must end in .csv, and {path} does not.")
    return path
