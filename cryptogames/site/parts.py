"""A notebook as the parts of a page: prose, and widgets for widgets/site/page.js to set going."""

import ast
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import msgspec
from nbconvert.filters.markdown_mistune import markdown2html_mistune

from cryptogames import paper
from cryptogames.base.bundle import bundle
from cryptogames.base.words import say
from cryptogames.catalog import spec_for
from cryptogames.course import making, steps
from cryptogames.course.pages import Cell, Page
from cryptogames.course.recording import record
from cryptogames.market.ponzi import LIMITS
from cryptogames.site.charts import draw_ahead
from cryptogames.site.output import Output
from cryptogames.tables.dealer import default_speed

PRIVATE = {"notes", "class-only"}
PAPERS, INKS = ("a4", "letter"), ("colour", "black")


class Part(NamedTuple):
    """`kind` is prose (HTML), widget (its description), prints (PDFs by game) or absent (a cell's number)."""

    kind: str
    value: Any


class Parts:
    """Adds to `output` the files that the parts need, and notes which games they play."""

    def __init__(self, output: Output) -> None:
        self.output = output
        self.games: set[str] = set()

    def of_lesson(self, notebook: Path) -> list[Part]:
        """What a reader alone is shown: no teacher's note, and no step that is only for a class."""
        script = record(notebook)
        script = replace(script, steps=tuple(step for step in script.steps if step.only != "class"))
        self.lesson = script.for_readers()
        parts, absent = [], list(script.left_out)
        for section, group in groupby(enumerate(script.steps), lambda pair: pair[1].section):
            if section:
                title, minutes = (
                    script.words(script.sections[section].title),
                    script.sections[section].minutes,
                )
                time = f" <small>{say('{minutes} min', minutes=minutes)}</small>" if minutes else ""
                anchor = escape(title.replace(" ", "-"))
                parts.append(Part("prose", f'<h2 id="{anchor}">{escape(title)}{time}</h2>'))
            for index, step in group:
                while absent and absent[0] < step.cell:
                    parts.append(Part("absent", absent.pop(0)))
                if isinstance(step, steps.Text):
                    parts.append(Part("prose", script.html(step.markdown)))
                else:
                    parts.append(Part("widget", self._card(script, index)))
        return parts + [Part("absent", cell) for cell in absent]

    def of_cells(self, page: Page, cells: list[Cell]) -> Iterator[Part]:
        """A game's page, or one to read. No code is run: a table is known by its call, if that is plain."""
        for number, cell in enumerate(cells, 1):
            if {*PRIVATE, "lab-only"} & {*cell.tags}:
                continue
            if cell.cell_type == "markdown":
                yield Part("prose", markdown2html_mistune(page.prose(cell.text)))
            elif cell.cell_type == "code":
                match _plain_call(cell.text):
                    case "table", [name, *more], options:
                        given = dict(zip(("players", "seed"), more, strict=False)) | options
                        yield Part("widget", self.table(making.game(name, "", given, {}), number))
                    case "PonziSliders", [], terms:
                        yield Part("widget", self._ponzi(making.ponzi(terms)))
                    case "PrintButton", _, _:
                        yield Part("prints", self._prints())
                    case "DownloadButton" | "", _, _:
                        pass
                    case _:
                        yield Part("absent", number)

    def table(self, step: steps.Game, place: int = 0, in_lesson: bool = False) -> dict[str, Any]:
        self.games.add(step.game)
        given = {name: getattr(step, name) for name in ("game", "options", *making.TABLE_ARGUMENTS)}
        return {
            "kind": "table",
            "script": self._script(step.game, "notebook/table.js", spec_for(step.game).script),
            "traits": {"slot": f"{crc32(msgspec.json.encode(given)):x}-{place}", "shares": True},
            "open": given | {"speed": default_speed(), "step": place if in_lesson else None},
        }

    def _card(self, script: steps.Script, index: int) -> dict[str, Any]:
        card: dict[str, Any] = {"kind": "card", "traits": {"state": card_state(script, index)}}
        match step := script.steps[index]:
            case steps.Plot():
                card["files"], thinned = draw_ahead(step, self.output)
                self.lesson = self.lesson and self.lesson.with_step(thinned)
                card["traits"]["state"] = card_state(script.with_step(thinned), index)
            case steps.Game():
                card["table"] = self.table(step, step.cell)
            case steps.Coins():
                card["coins"] = self._script("coins", "games/match/trainer.js")
        return card

    def _ponzi(self, step: steps.Ponzi) -> dict[str, Any]:
        traits = dict(zip(LIMITS, step.terms, strict=True)) | {"limits": LIMITS}
        return {"kind": "ponzi", "script": self._script("books", "games/ponzi/sliders.js"), "traits": traits}

    def _prints(self) -> dict[str, dict[tuple[str, str], str]]:
        return {
            spec_for(game).title: {
                (size, ink): self.output.add(
                    f"{game}-{size}-{ink}.pdf", paper.make_pdf(game, paper=size, ink=ink).pdf
                )
                for size in PAPERS
                for ink in INKS
            }
            for game in sorted(paper.printable(), key=lambda game: spec_for(game).order)
        }

    def _script(self, name: str, *modules: str | Path) -> str:
        return self.output.add(f"{name}.js", bundle("kit/parts.js", *modules).encode())


def _plain_call(source: str) -> tuple[str, list[Any], dict[str, Any]] | None:
    """The name and the arguments of a cell that, beside imports, is one call with literal arguments."""
    try:
        match [it for it in ast.parse(source).body if not isinstance(it, (ast.Import, ast.ImportFrom))]:
            case []:
                return "", [], {}
            case [ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments, keywords))]:
                named = {it.arg: ast.literal_eval(it.value) for it in keywords if it.arg}
                return (
                    (name, [*map(ast.literal_eval, arguments)], named)
                    if len(named) == len(keywords)
                    else None
                )
    except (SyntaxError, ValueError):
        pass
    return None
