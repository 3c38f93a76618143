"""The blocks of a site that is only files: whatever needs more than the browser's Python is made ahead."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from cryptogames.base import language
from cryptogames.base.paths import PACKAGE
from cryptogames.catalog import BUILT_IN
from cryptogames.course import steps
from cryptogames.course.pages import read_notebook
from cryptogames.course.questions import LESSONS
from cryptogames.course.recording import record
from cryptogames.course.steps import Script
from cryptogames.market import store
from cryptogames.site import early
from cryptogames.site.blocks import PRINTINGS, Blocks, for_one, for_worker, printout, table_arguments
from cryptogames.site.charts import draw_ahead, with_few_settings
from cryptogames.site.kept import Kept, fingerprint, of_drawing_code, of_files
from cryptogames.site.output import Output
from cryptogames.site.pool import Pool
from cryptogames.tables.dealer import default_speed


class MadeAhead(Blocks):
    """For one build, in all its languages."""

    page_module = "site/in-browser.js"

    def __init__(self, output: Output, kept: Kept, pool: Pool) -> None:
        super().__init__(output)
        self._kept, self._pool = kept, pool
        self._program = of_drawing_code(), of_files(store.folder().glob("*.json"))
        self._recorded = cache(self._record)
        self._phrases = cache(lambda code: fingerprint(language.catalog().phrases))

    def lesson(self, notebook: Path) -> Script:
        script = for_one(self._recorded(notebook))
        few = [with_few_settings(step) if isinstance(step, steps.Plot) else step for step in script.steps]
        return replace(script, steps=tuple(few))

    def card_state(self, script: Script, index: int) -> dict[str, Any]:
        return super().card_state(script, index) | {"checked": early.once_checked(script, index)}

    def own_table(self, step: steps.Game, place: int = 0) -> dict[str, Any]:
        """With what it shows until Python has spoken."""
        first_turns = [
            {"seeds": turn.seeds, "file": self.output.add("turn.json", msgspec.json.encode(turn.after))}
            for turn in early.first_turns(step)
        ]
        ahead = {"first_sight": early.first_sight(step), "first_turns": first_turns}
        return super().own_table(step, place) | ahead

    def opening(self, what: Script | steps.Game | steps.Ponzi) -> dict[str, Any]:
        if isinstance(what, Script):
            return {"kind": "lesson", "script": for_worker(what)}
        if isinstance(what, steps.Game):
            return {"kind": "table", "speed": default_speed(), **table_arguments(what)}
        return {"kind": "ponzi"}

    def chart(self, step: steps.Plot) -> dict[str, Any]:
        source = step.chart, step.arguments, step.controls, step.drawn
        made = self._drawn(source, lambda: msgspec.json.encode(draw_ahead(step, self._pool)))
        drawings = msgspec.json.decode(made, type=dict[str, msgspec.Raw])
        return {
            "files": {key: self.output.add("chart.json", bytes(drawn)) for key, drawn in drawings.items()}
        }

    def printouts(self, game: str) -> list[str]:
        def make() -> bytes:
            return msgspec.msgpack.encode(self._pool.each(printout, [(game, *kind) for kind in PRINTINGS]))

        pdfs = msgspec.msgpack.decode(self._drawn(game, make) if game in BUILT_IN else make())
        return [
            self.output.add(f"{game}-{size}-{ink}.pdf", pdf)
            for (size, ink), pdf in zip(PRINTINGS, pdfs, strict=True)
        ]

    def _drawn(self, source: object, make: Callable[[], bytes]) -> bytes:
        spoken = language.current()
        return self._kept.get([self._program, spoken, self._phrases(spoken), source], make)

    def _record(self, notebook: Path) -> Script:
        """A teacher's own lesson is run in every build, since its code may read anything."""
        if read_notebook(notebook)[0].title not in LESSONS:
            return record(notebook)
        beside = [path for path in notebook.parent.iterdir() if path.suffix != ".ipynb"]
        source = self._program, of_files([notebook, PACKAGE / "course" / "questions.toml", *beside])
        return msgspec.json.decode(
            self._kept.get(source, lambda: msgspec.json.encode(record(notebook))), type=Script
        )
