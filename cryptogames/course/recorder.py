"""Runs a notebook's cells, and reports its Markdown and its `Lesson` calls to `course.recording`."""

import faulthandler
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from msgspec.structs import replace
from traitlets.config import Config

from cryptogames.base import environment
from cryptogames.base.language import ENGLISH
from cryptogames.charts.chart import Chart
from cryptogames.course import making, prose
from cryptogames.course.pages import Cell, read_notebook
from cryptogames.course.recording import LARGEST_SCRIPT, MOST_STEPS, Failed, Recorded, Running
from cryptogames.course.steps import AnyStep, Script, Section, Text


class _Shell(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib inline` asks for one."""


class Recorder:
    def __init__(self) -> None:
        config = Config({"HistoryManager": {"enabled": False}})
        self._shell = _Shell.instance(config=config)
        self._sections = [Section("")]
        self._steps: list[AnyStep] = []
        self._left_out: list[int] = []
        self._note, self._extra = "", False
        self._made: list[AnyStep] = []
        making.listeners.append(self._keep)

    def _keep(self, title: str, step: AnyStep) -> None:
        self._sections[0] = replace(self._sections[0], title=self._sections[0].title or title)
        self._made.append(step)

    def read(self, number: int, cell: Cell) -> None:
        if "lab-only" in cell.tags or cell.cell_type == "raw":
            if cell.cell_type == "code":
                self._shell.run_cell(cell.text, silent=True)  # type: ignore[no-untyped-call]
            return
        self._extra |= "extra" in cell.tags
        if "notes" in cell.tags:
            self._annotate(
                "\n\n".join(it for it in prose.pieces(cell.text, cell.attachments) if isinstance(it, str))
            )
            return
        only: Any = "alone" if "alone-only" in cell.tags else "class" if "class-only" in cell.tags else None
        for place, step in enumerate(
            self._run(number, cell) if cell.cell_type == "code" else self._say(cell)
        ):
            where = {
                "id": step.id or f"{cell.id or number}.{place}",
                "cell": number,
                "section": len(self._sections) - 1,
            }
            self._steps.append(replace(step, **where, note=self._note, only=step.only or only))
        if len(self._steps) > MOST_STEPS:
            raise ValueError(f"A lesson has at most {MOST_STEPS} steps.")

    def _annotate(self, note: str) -> None:
        """A note goes with the steps that follow it in its section. The first also goes with those before."""
        self._note, section = note, len(self._sections) - 1
        self._steps = [
            replace(it, note=it.note or note) if it.section == section else it for it in self._steps
        ]

    def _say(self, cell: Cell) -> Iterator[AnyStep]:
        for piece in prose.pieces(cell.text, cell.attachments):
            if isinstance(piece, prose.Heading):
                self._sections.append(Section(*piece, self._extra))
                self._note = ""
            else:
                yield Text(piece)

    def _run(self, number: int, cell: Cell) -> list[AnyStep]:
        self._made = []
        with capture_output() as shown:
            ran = self._shell.run_cell(cell.text)  # type: ignore[no-untyped-call]
        if error := ran.error_before_exec or ran.error_in_exec:
            kind = "" if type(error) is ValueError else f"{type(error).__name__}: "
            raise ValueError(f"{kind}{error!s:.500}")
        if isinstance(chart := ran.result, Chart):
            self._keep("Lesson", making.plot(lambda: chart, {}))
        elif not self._made and (ran.result is not None or shown.outputs):
            self._left_out.append(number)
        return self._made

    def script(self, name: str, title: str) -> Script:
        if not self._sections[0].title:
            raise ValueError("It has no lesson: no cell calls a method of `Lesson`.")
        title = self._sections[0].title or title
        return Script(name, title, tuple(self._sections), tuple(self._steps), tuple(self._left_out))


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
        os.environ["MPLBACKEND"] = "agg"
        try:
            page, notebook = read_notebook(path)
            recorder = Recorder()
            for number, cell in enumerate(notebook.cells, 1):
                report(Running(number, len(notebook.cells)))
                faulthandler.dump_traceback_later(seconds, file=nowhere, exit=True)  # needs no GIL
                recorder.read(number, cell)
            report(Running(0, len(notebook.cells)))
            report(Recorded(recorder.script(page.name, page.title)))
        except (ValueError, OSError) as error:
            report(Failed(str(error)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]))
