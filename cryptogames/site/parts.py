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
from cryptogames.course.questions import LONGEST_ANSWER
from cryptogames.course.recording import record
from cryptogames.lessons import Lesson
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
        shown = [step for step in script.steps if step.only != "class"]
        parts, absent = [], list(script.left_out)
        for section, group in groupby(shown, lambda step: step.section):
            if section:
                title, minutes = (
                    script.words(script.sections[section].title),
                    script.sections[section].minutes,
                )
                time = f" <small>{say('{minutes} min', minutes=minutes)}</small>" if minutes else ""
                anchor = escape(title.replace(" ", "-"))
                parts.append(Part("prose", f'<h2 id="{anchor}">{escape(title)}{time}</h2>'))
            within = list(group)
            for step, following in zip(within, [*within[1:], None], strict=True):
                while absent and absent[0] < step.cell:
                    parts.append(Part("absent", absent.pop(0)))
                if isinstance(step, steps.Text):
                    parts.append(Part("prose", script.html(step.markdown)))
                elif card := self._card(script.title, step, following):
                    parts.append(Part("widget", card))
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

    def _card(
        self, title: str, step: steps.AnyStep, following: steps.AnyStep | None
    ) -> dict[str, Any] | None:
        """The same screens, with the same states, as `Lesson` shows in a notebook."""

        def card(screen: str, child: dict[str, Any] | None = None, **state: object) -> dict[str, Any]:
            state |= {"lesson": title, "builds": bool(child)}
            return {"kind": "card", "screen": screen, "traits": {"state": state}, "child": child}

        match step:
            case steps.Ask(question=question):
                return card("ask", question=question, longest=LONGEST_ANSWER)
            case steps.Predict(question=question):
                return card("predict", question=question)
            case steps.Reveal(question=question, asked=asked):
                chart = following if isinstance(following, steps.Plot) and following.after else None
                state = Lesson(title).reveal(question.id).state | {"asked": asked}
                return card("reveal", draw_ahead(chart, self.output) if chart else None, **state)
            case steps.Plot(after=None):
                return card("later", draw_ahead(step, self.output))
            case steps.Exit(questions=questions):
                return card("exit", questions=questions)
            case steps.Answers(questions=questions):
                return card("answers", **Lesson(title).answers().state | {"questions": questions})
            case steps.Gifts(features=features):
                return card("gifts", features=features)
            case steps.Market():
                return card("market", view=None, download=None) | {"kind": "market"}
            case steps.Game():
                return card(
                    "cover",
                    self.table(step, step.cell, in_lesson=True),
                    **Lesson(title).play(step.game, step.label).state,
                )
            case steps.Ponzi():
                return card("cover", self._ponzi(step), **Lesson(title).run_a_ponzi().state)
            case steps.Coins(tickers=tickers):
                script = self._script("coins", "games/match/lesson.js")
                trainer = {"kind": "plain", "script": script, "traits": {"tickers": tickers}}
                return card("cover", trainer, **Lesson(title).meet_the_coins(len(tickers)).state)
        return None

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
