"""The blocks of a site that is only files: whatever needs more than the browser's Python is made ahead."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cryptogames import paper
from cryptogames.course import steps
from cryptogames.course.recording import record
from cryptogames.course.steps import Script
from cryptogames.site.blocks import Blocks, for_one, for_worker, table_arguments
from cryptogames.site.charts import draw_ahead, with_few_settings
from cryptogames.tables.dealer import default_speed


class MadeAhead(Blocks):
    page_module = "site/in-browser.js"

    def lesson(self, notebook: Path) -> Script:
        script = for_one(record(notebook))
        few = [with_few_settings(step) if isinstance(step, steps.Plot) else step for step in script.steps]
        return replace(script, steps=tuple(few))

    def opening(self, what: Script | steps.Game | steps.Ponzi) -> dict[str, Any]:
        if isinstance(what, Script):
            return {"kind": "lesson", "script": for_worker(what)}
        if isinstance(what, steps.Game):
            return {"kind": "table", "speed": default_speed(), **table_arguments(what)}
        return {"kind": "ponzi"}

    def chart(self, step: steps.Plot) -> dict[str, Any]:
        return {"files": draw_ahead(step, self.output)}

    def printout(self, game: str, size: str, ink: str) -> str:
        return self.output.add(f"{game}-{size}-{ink}.pdf", paper.make_pdf(game, paper=size, ink=ink).pdf)
