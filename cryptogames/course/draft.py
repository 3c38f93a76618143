"""A lesson's steps so far, while its notebook is run. In JupyterLab a cell may be run again."""

import secrets
from typing import NamedTuple

from cryptogames.course.steps import AnyStep, Script, identified


class CellRun(NamedTuple):
    cell: str
    run: str


class Draft:
    def __init__(self, title: str) -> None:
        self.title, self.id = title, secrets.token_hex(4)
        self.steps: list[AnyStep] = []
        self._made_by: list[CellRun | None] = []
        self._place = 0  # of the next step

    @property
    def script(self) -> Script:
        return Script("", self.title, (), tuple(self.steps))

    def make_way(self, running: CellRun | None) -> None:
        """A cell that is run again takes the place of what it made before."""
        places = [n for n, made in enumerate(self._made_by) if running and made and made.cell == running.cell]
        if not places:
            self._place = len(self.steps)
        elif self._made_by[places[0]] != running:
            self._place = places[0]
            del self.steps[places[0] : places[-1] + 1], self._made_by[places[0] : places[-1] + 1]
        else:
            self._place = places[-1] + 1

    @property
    def earlier(self) -> list[AnyStep]:
        """The steps before the next one."""
        return self.steps[: self._place]

    def add(self, step: AnyStep, running: CellRun | None) -> int:
        """Give the step its id, and say where it stands."""
        self.make_way(running)
        self.steps.insert(self._place, identified(step, self.steps))
        self._made_by.insert(self._place, running)
        return self._place
