"""Runs a notebook's cells, and reports its Markdown and its `Lesson` calls to `course.recording`."""

import faulthandler
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from cryptogames.base import environment
from cryptogames.base.language import ENGLISH
from cryptogames.base.words import phrase
from cryptogames.charts.chart import Chart
from cryptogames.course import making, prose
from cryptogames.course.notebooks import outputs
from cryptogames.course.notebooks.pictures import Attachments
from cryptogames.course.notebooks.running import Output, Printed, Shell
from cryptogames.course.pages import Cell, for_teacher, read_notebook, slide_type
from cryptogames.course.recording import LARGEST_SCRIPT, MOST_STEPS, Failed, Recorded, Running
from cryptogames.course.steps import AnyStep, Script, Section, Step, Text
from cryptogames.spec import Note

COLLAPSED = phrase("Cell {cell} is collapsed in JupyterLab, so what it would show is left out.")


class Recorder:
    """Reads the cells in order. Pictures are looked for in `folder`, even if a cell leaves it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._shell = Shell.start()
        self._sections = [Section("")]
        self._steps: list[AnyStep] = []
        self._left_out: list[int] = []
        self._remarks: list[Note] = []
        self._note, self._extra = "", False
        self._note_waits = False  # for a step to follow it
        self._number = 0  # of the cell being read
        self._cell_ids: set[str] = set()
        self._caption_cells: set[int] = set()
        making.listeners.append(self._keep)
        self._shell.on_display(Chart, lambda chart: self._keep("Lesson", making.plot(lambda: chart, {})))

    def _keep(self, title: str, step: AnyStep) -> None:
        self._sections[0] = replace(self._sections[0], title=self._sections[0].title or title)
        self._shell.add(step)

    def read(self, number: int, cell: Cell) -> None:
        self._number = number
        if "lab-only" in cell.tags:
            if cell.cell_type == "code" and "skip-execution" not in cell.tags:
                with suppress(ValueError):  # it may need JupyterLab
                    self._shell.run(cell.text)
            return
        self._extra |= "extra" in cell.tags
        if for_teacher(cell):
            self._read_privately(cell)
        elif cell.cell_type == "code":
            self._add(cell, self._run(cell))
        elif cell.cell_type == "markdown":
            self._add(cell, self._say(self._contained(cell.text, cell.attachments)))
        elif cell.text.strip():
            self._remark(Note(phrase("Cell {cell} is a raw cell, so it is left out. Make it Markdown."), {}))

    def _add(self, cell: Cell, steps: Iterator[AnyStep]) -> None:
        only: Literal["alone", "class"] | None = None
        if "alone-only" in cell.tags:
            only = "alone"
        elif "class-only" in cell.tags:
            only = "class"
        name = cell.id if cell.id and cell.id not in self._cell_ids else str(self._number)
        self._cell_ids.add(name)
        if "caption" in cell.tags:
            self._caption_cells.add(self._number)
        for place, step in enumerate(steps):
            step = replace(step, id=step.id or f"{name}.{place}", only=step.only or only, note=self._note)
            step = replace(step, cell=self._number, section=len(self._sections) - 1)
            step = step if isinstance(step, Text) else replace(step, caption=self._take_caption(step))
            self._steps.append(step)
            self._note_waits = False
        if len(self._steps) > MOST_STEPS:
            raise ValueError(f"A lesson has at most {MOST_STEPS} steps.")

    def _take_caption(self, step: AnyStep) -> str:
        """A caption stays a text of its own unless a step follows it in its section, for the same readers."""
        parts: list[str] = []
        while self._steps and isinstance(text := self._steps[-1], Text):
            if text.cell not in self._caption_cells or (text.section, text.only) != (step.section, step.only):
                break
            parts.insert(0, text.markdown)
            self._steps.pop()
        return "\n\n".join(parts)

    def _read_privately(self, cell: Cell) -> None:
        if cell.cell_type == "code":
            if any(isinstance(shown, Step) for shown in self._shell.run(cell.text)):
                words = phrase("Cell {cell} is marked as a note or to be skipped, so its steps are left out.")
                self._remark(Note(words, {}))
        elif "notes" in cell.tags or slide_type(cell) == "notes":
            note = self._contained(cell.text, cell.attachments).strip()
            section = len(self._sections) - 1
            if "notes" not in cell.tags and self._steps and self._steps[-1].section == section:
                self._annotate_last_cell(note)
            else:
                self._annotate_section(note, section)
        elif slide_type(cell) != "skip":
            self._remark(Note(COLLAPSED, {}))

    def _annotate_section(self, note: str, section: int) -> None:
        """A note goes with the steps that follow it in its section. The first also goes with those before."""
        waiting = self._note if self._note_waits else ""  # from the cell before, with no step between them
        self._note, self._note_waits = f"{waiting}\n\n{note}".strip(), True
        self._steps = [
            replace(step, note=self._note) if step.section == section and step.note in ("", waiting) else step
            for step in self._steps
        ]

    def _end_section(self) -> None:
        """A note that no step follows goes with the section's last."""
        last = self._steps[-1] if self._steps else None
        if self._note_waits and last and last.section == len(self._sections) - 1 and last.note != self._note:
            self._annotate_last_cell(self._note)
        self._note, self._note_waits = "", False

    def _annotate_last_cell(self, note: str) -> None:
        """A slideshow's notes come after what they are about."""
        last = self._steps[-1].cell
        self._steps = [
            replace(step, note=f"{step.note}\n\n{note}".strip()) if step.cell == last else step
            for step in self._steps
        ]

    def _remark(self, remark: Note) -> None:
        self._remarks.append(Note(remark.words, remark.facts | {"cell": str(self._number)}))

    def _contained(self, markdown: str, attachments: Attachments) -> str:
        contained = prose.contained(markdown, attachments, self._folder)
        for loss in contained.losses:
            self._remark(loss)
        return contained.markdown

    def _say(self, markdown: str) -> Iterator[AnyStep]:
        for piece in prose.pieces(markdown):
            if isinstance(piece, prose.Heading):
                self._end_section()
                self._sections.append(Section(piece.title, piece.minutes, self._extra))
            else:
                yield Text(piece)

    def _run(self, cell: Cell) -> Iterator[AnyStep]:
        """The steps that it makes, and between them whatever else it shows."""
        shown = self._shell.run(cell.text)
        for is_output, run in groupby(outputs.worth_showing(shown), lambda each: not isinstance(each, Step)):
            if is_output and cell.collapsed:
                self._remark(Note(COLLAPSED, {}))
            elif is_output:
                yield from self._say("\n\n".join(map(self._markdown, run)))
            else:
                yield from run

    def _markdown(self, output: Output | Printed) -> str:
        markdown = outputs.as_markdown(output)
        if markdown is None and self._number not in self._left_out:
            self._left_out.append(self._number)
        return self._contained(markdown or "", {})

    def script(self, name: str) -> Script:
        if not (title := self._sections[0].title):
            raise ValueError("It has no lesson: no cell calls a method of `Lesson`.")
        self._end_section()
        steps, left_out = tuple(self._steps), tuple(self._left_out)
        return Script(name, title, tuple(self._sections), steps, left_out, tuple(self._remarks))


def main(path: Path, seconds: float) -> None:
    with os.fdopen(os.dup(1), "wb") as reports, Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 1)  # a cell may print

        def report(news: Running | Failed | Recorded) -> None:
            if len(line := msgspec.json.encode(news)) > LARGEST_SCRIPT:
                raise ValueError(f"With its pictures, a lesson takes at most {LARGEST_SCRIPT // 10**6} MB.")
            reports.write(line + b"\n")
            reports.flush()

        os.chdir(path.parent)
        sys.path.append(str(path.parent))
        environment.announce_language(ENGLISH)
        try:
            page, notebook = read_notebook(path)
            recorder = Recorder(path.parent)
            for number, cell in enumerate(notebook.cells, 1):
                report(Running(number, len(notebook.cells)))
                faulthandler.dump_traceback_later(seconds, file=nowhere, exit=True)  # needs no GIL
                recorder.read(number, cell)
            report(Running(0, len(notebook.cells)))
            report(Recorded(recorder.script(page.name)))
        except (ValueError, OSError) as error:
            report(Failed(str(error)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]))
