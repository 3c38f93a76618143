"""A notebook as the blocks of a page: prose, and widgets for widgets/site/page.js to set going."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Iterator
from html import escape
from itertools import groupby, product
from pathlib import Path
from typing import Any, Literal, NamedTuple
from zlib import crc32

import msgspec
from msgspec.structs import replace

from cryptogames import paper
from cryptogames.base import language
from cryptogames.base.bundle import bundle
from cryptogames.base.words import say
from cryptogames.catalog import spec_for
from cryptogames.course import making, steps
from cryptogames.course.cards import card_state
from cryptogames.course.pages import Page, read_notebook, shown_alone
from cryptogames.course.steps import Script
from cryptogames.market.ponzi import LIMITS
from cryptogames.site.output import Output

PAPERS, INKS = ("a4", "letter"), ("colour", "black")
PRINTINGS = tuple(product(PAPERS, INKS))
CARD_SIZES: dict[steps.Size, steps.Size] = {"phone": "phone", "page": "board"}
"""The sizes that a card asks for, and for each the nearest that a teacher's own chart was recorded at."""


class Block(NamedTuple):
    kind: Literal["prose", "widget", "prints", "absent"]
    value: Any  # for each of those: HTML, the widget's description, PDFs by game, or a cell's number


def for_one(script: Script) -> Script:
    """What a reader alone is shown: no teacher's note, and no step that is only for a class."""
    shown = [replace(step, note="") for step in script.steps if step.only != "class"]
    return replace(script, steps=tuple(shown), remarks=())


def printout(game: str, size: str, ink: str) -> bytes:
    return paper.make_pdf(game, paper=size, ink=ink).pdf


def table_arguments(step: steps.Game) -> dict[str, Any]:
    return {name: getattr(step, name) for name in ("game", "options", *making.TABLE_ARGUMENTS)}


def for_worker(script: Script) -> Script:
    """Without its text and its drawings, which the page has."""
    cards = [step for step in script.steps if not isinstance(step, steps.Text)]
    light = [replace(step, drawn={}) if isinstance(step, steps.Plot) else step for step in cards]
    return Script(script.name, script.title, (), tuple(light))


class Blocks(ABC):
    """Adds to `output` the files that the blocks need. The site and /play each supply the rest."""

    page_module: str  # below widgets/

    def __init__(self, output: Output) -> None:
        self.output = output

    @abstractmethod
    def lesson(self, notebook: Path) -> Script:
        """As a reader alone takes it."""

    @abstractmethod
    def opening(self, what: Script | steps.Game | steps.Ponzi) -> dict[str, Any]:
        """What the page sends to Python, to have this widget's other half made."""

    @abstractmethod
    def chart(self, step: steps.Plot) -> dict[str, Any]:
        """Its `files`, or else how to `open` it."""

    @abstractmethod
    def printouts(self, game: str) -> list[str]:
        """The address of a PDF for each of `PRINTINGS`."""

    @property
    def page_script(self) -> str:
        return self._script("page", self.page_module)

    def card_state(self, script: Script, index: int) -> dict[str, Any]:
        return card_state(script, index)

    def of_lesson(self, script: Script) -> list[Block]:
        blocks, absent = [], list(script.left_out)
        edition = crc32(msgspec.json.encode([self.page_script, language.current(), for_worker(script)]))
        for number, group in groupby(enumerate(script.steps), lambda pair: pair[1].section):
            if number:
                blocks.append(Block("prose", _heading(script, script.sections[number])))
            for index, step in group:
                while absent and absent[0] < step.cell:
                    blocks.append(Block("absent", absent.pop(0)))
                if step.caption:
                    blocks.append(Block("prose", script.html(step.caption)))
                if isinstance(step, steps.Text):
                    blocks.append(Block("prose", script.html(step.markdown)))
                else:
                    state = self.card_state(script, index) | {"edition": f"{edition:x}"}
                    card = {"kind": "card", "traits": {"state": state}}
                    blocks.append(Block("widget", card | self._files_of(step)))
        return blocks + [Block("absent", cell) for cell in absent]

    def of_cells(self, page: Page, notebook: Path) -> Iterator[Block]:
        """A game's page, or one to read. No code is run: a table is known by its call, if that is plain."""
        for number, cell in enumerate(read_notebook(notebook)[1].cells, 1):
            if not shown_alone(cell):
                continue
            if cell.cell_type == "markdown":
                yield Block("prose", page.html(cell, notebook.parent))
            elif cell.cell_type == "code":
                match _plain_call(cell.text):
                    case "table", [name, *more], options:
                        given = dict(zip(("players", "seed"), more, strict=False)) | options
                        yield Block("widget", self.own_table(making.game(name, "", given, {}), number))
                    case "PonziSliders", [], terms:
                        yield Block("widget", self._ponzi(making.ponzi(terms)))
                    case "PrintButton", _, _:
                        yield Block("prints", self._prints())
                    case "DownloadButton" | "", _, _:
                        pass
                    case _:
                        yield Block("absent", number)

    def own_table(self, step: steps.Game, place: int = 0) -> dict[str, Any]:
        """One that stands on its page, and not behind a card."""
        return self._table(step, place)

    def _table(self, step: steps.Game, place: int) -> dict[str, Any]:
        mark = crc32(msgspec.json.encode(table_arguments(step)))
        return {
            "kind": "table",
            "script": self._script(step.game, "notebook/table.js", spec_for(step.game).script),
            "traits": {"slot": f"{mark:x}-{place}", "shares": True},
            "open": self.opening(step),
        }

    def _files_of(self, step: steps.AnyStep) -> dict[str, Any]:
        """What its card fetches when the reader reaches it."""
        match step:
            case steps.Plot():
                return self.chart(step)
            case steps.Ponzi():
                return {"open": self.opening(step)}
            case steps.Game():
                return {"table": self._table(step, step.cell)}
            case steps.Coins():
                return {"coins": self._script("coins", "games/match/trainer.js")}
        return {}

    def _ponzi(self, step: steps.Ponzi) -> dict[str, Any]:
        traits = dict(zip(LIMITS, step.terms, strict=True)) | {"limits": LIMITS}
        script = self._script("books", "games/ponzi/sliders.js")
        return {"kind": "ponzi", "script": script, "traits": traits, "open": self.opening(step)}

    def _prints(self) -> dict[str, dict[tuple[str, str], str]]:
        return {
            spec_for(game).title: dict(zip(PRINTINGS, self.printouts(game), strict=True))
            for game in sorted(paper.printable(), key=lambda game: spec_for(game).order)
        }

    def _script(self, name: str, *modules: str | Path) -> str:
        return self.output.add(f"{name}.js", bundle("kit/parts.js", *modules).encode())


def _heading(script: Script, section: steps.Section) -> str:
    title = script.words(section.title)
    time = f" <small>{say('{minutes} min', minutes=section.minutes)}</small>" if section.minutes else ""
    return f'<h2 id="{escape(title.replace(" ", "-"))}">{escape(title)}{time}</h2>'


def _plain_call(source: str) -> tuple[str, list[Any], dict[str, Any]] | None:
    """The name and the arguments of a cell that, beside imports, is one call with literal arguments."""
    try:
        match [line for line in ast.parse(source).body if not isinstance(line, (ast.Import, ast.ImportFrom))]:
            case []:
                return "", [], {}
            case [ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments, keywords))]:
                named = {word.arg: ast.literal_eval(word.value) for word in keywords if word.arg}
                return (
                    (name, [*map(ast.literal_eval, arguments)], named)
                    if len(named) == len(keywords)
                    else None
                )
    except (SyntaxError, ValueError):
        pass
    return None
