"""A finished league: what it found, its table and its chart, and saving them."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Any

from cryptogames.base import rich_display
from cryptogames.base.csv_files import Cell, write_sheet
from cryptogames.base.paths import write_whole
from cryptogames.base.words import phrase, say, told
from cryptogames.catalog import spec_for
from cryptogames.experiments.standings import Results
from cryptogames.leagues import reports
from cryptogames.leagues.output import csv_path, reports_folder, set_aside
from cryptogames.leagues.places import HEADINGS, Placing
from cryptogames.leagues.stage import Sample

if TYPE_CHECKING:
    from cryptogames.charts.chart import Chart

FILES_NAMED = 5
MOST_PLACES = 10  # the last places are not for a projector


@dataclass(frozen=True, repr=False, eq=False)
class League(Results):
    """`rows` has everyone, best first, and `standings` only those who finished. `games` is for each bot."""

    game: str
    options: dict[str, object]
    rows: tuple[Placing, ...]
    samples: dict[str, Sample]
    unused: list[str] = field(default_factory=list)  # files that are nobody's entry

    @property
    def problems(self) -> dict[str, str]:
        return {row.name: row.problem for row in self.rows if row.problem}

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(self.problems.get(bot.name, "") for bot in self.standings)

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
        settings = [f"{name}={getattr(value, 'name', value)}" for name, value in self.options.items()]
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
            files = ", ".join(self.unused[:FILES_NAMED])
            if len(self.unused) > FILES_NAMED:
                files += ", …"
            notes.append(say("Files that were not entered ({n:,}): {files}", n=len(self.unused), files=files))
        return notes

    def table(self, rows: Sequence[Placing]) -> rich_display.Html:
        return rich_display.table([*map(say, HEADINGS)], (row.cells() for row in rows))

    def plot(self) -> Chart:
        """The first places and the benchmarks, in the contest and on fresh shuffles."""
        from cryptogames.charts.win_rates import WinRate, win_rate_chart

        standings, bars = {bot.name: bot for bot in self.standings}, []
        for number, row in enumerate(self.rows):
            if row.place and (number < MOST_PLACES or row.benchmark):
                bot = standings[row.name]._replace(name=f"{row.place}. {row.name}")
                bars.append(WinRate(*bot, row.repeat_win_rate, "soft" if row.benchmark else "accent"))
        note = f"{self.method()} {say('Benchmarks are grey.')}"
        return win_rate_chart(self.finding(), bars, self.players, note)

    def to_pandas(self) -> Any:
        """A row for each entrant and benchmark, best first, with the columns of the CSV."""
        places = {name: "Int64" for name in Placing._fields if name.endswith("place")}
        return rich_display.pandas().DataFrame(self.rows).astype(places).assign(seed=self.seed)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the CSV, and beside it a folder with the projector's page and the students' reports.

        An earlier league of that name is kept, under another.
        """
        path = csv_path(path)
        set_aside(path)
        write_whole(path, write_sheet("name", [self._sheet_row(row) for row in self.rows]))
        folder = reports_folder(path)
        write_whole(folder / "chart.html", reports.chart_page(self.plot()))
        students = [row for row in self.rows if not row.benchmark]
        for row, file in zip(students, reports.file_names([row.name for row in students]), strict=True):
            page = reports.student_page(row.name, self._result_of(row), self.samples.get(row.name))
            write_whole(folder / "students" / file, page)
        return folder

    def _sheet_row(self, row: Placing) -> dict[str, Cell]:
        cells = {
            name: round(cell, 4) if isinstance(cell, float) else cell for name, cell in row._asdict().items()
        }
        return cells | {"problem": " | ".join(map(str.strip, row.problem.splitlines())), "seed": self.seed}

    def _result_of(self, row: Placing) -> rich_display.Html:
        """For one student. It names no other."""
        notes = [told(row.problem)] if row.problem else []
        if row.place is None:
            return rich_display.report(say("Your bot was left out of the league."), notes)
        headline = say(
            "Your bot came in at place {place} of {all}.", place=row.place, all=len(self.standings)
        )
        table = self.table([row, *(other for other in self.rows if other.benchmark)])
        return rich_display.report(headline, [*notes, *self.guide()], table)

    def __repr__(self) -> str:
        cells = [tuple(map(say, HEADINGS)), *(row.cells() for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
        return "\n\n".join([f"{self.finding()}.", indent("\n".join(lines), "  "), *self.notes()])

    def _repr_html_(self) -> str:
        chart = rich_display.Html(self.plot()._repr_html_())
        return chart + rich_display.report(say("The whole table"), self.notes()[1:], self.table(self.rows))
