"""A script as a notebook, which records to the same steps."""

import json
import mimetypes
import re
import textwrap
from collections.abc import Sequence
from typing import Any

import msgspec

from cryptogames.course import prose, steps
from cryptogames.course.activities.gifts import features
from cryptogames.course.editing import charts, texts
from cryptogames.course.editing.copying import PLAY
from cryptogames.course.editing.source import INDENT, Call, Name, written
from cryptogames.course.pages import OWN_LESSON
from cryptogames.course.questions import QUESTIONS, Question, id_by_words
from cryptogames.course.steps import AnyStep, Script, Section
from cryptogames.market.ponzi import LIMITS

IMPORTED = ("Choice", "Feature", "Lesson", "OwnQuestion", "Slider")
TABLE_DEFAULTS = {"players": None, "seed": None, "timed": True, "minutes": None}

Cell = dict[str, Any]


def notebook(script: Script, unfinished: Sequence[AnyStep] = ()) -> str:
    """The words of unfinished steps go at its end, in cells that only JupyterLab shows."""
    cells = _Writer(script).cells(unfinished)
    minutes = sum(section.minutes or 0 for section in script.sections if not section.extra)
    page = msgspec.structs.replace(OWN_LESSON, title=script.title, minutes=minutes or None)
    metadata = {
        "cryptogames": {
            name: getattr(page, name) for name in ("section", "order", "title", "minutes", "picture")
        },
        "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    whole = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"


class _Writer:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._cells: list[Cell] = []
        self._variables: dict[Question, str] = {}
        self._called: set[str] = {"Lesson"}

    def cells(self, unfinished: Sequence[AnyStep]) -> list[Cell]:
        for number, section in enumerate(self._script.sections):
            if number:
                begins_extra = section.extra and not self._script.sections[number - 1].extra
                self._markdown(_heading(section), ["extra"] if begins_extra else [])
            self._section([step for step in self._script.steps if step.section == number])
        for step in unfinished:
            words = [text for question in steps.questions_of(step) for text in question.texts if text]
            if typed := "\n".join(words) or getattr(step, "markdown", ""):
                cell = _cell("markdown", f"*Unfinished:*\n\n{textwrap.indent(typed, INDENT)}", ["lab-only"])
                cell["metadata"]["slideshow"] = {"slide_type": "skip"}
                self._cells.append(cell)
        self._cells.insert(0, _code(self._opening(), []))
        taken = {cell.get("id") for cell in self._cells}
        unused = (name for number in range(2 * len(self._cells)) if (name := f"cell-{number}") not in taken)
        return [cell if "id" in cell else cell | {"id": next(unused)} for cell in self._cells]

    def _opening(self) -> str:
        names = ", ".join(name for name in IMPORTED if name in self._called)
        has_charts = any(isinstance(step, steps.Plot) for step in self._script.steps)
        imports = ["from cryptogames import lessons"] if has_charts else []
        lesson = written(Call("Lesson", [self._script.title]), "lesson = ")
        return "\n".join([*imports, f"from cryptogames.lessons import {names}", "", lesson])

    def _section(self, its_steps: Sequence[AnyStep]) -> None:
        """A cell tagged `notes` reaches every step of its section. A slide's note is for one cell alone."""
        all_noted, note = all(step.note for step in its_steps), ""
        for step in its_steps:
            if all_noted and step.note != note:
                self._markdown(note := step.note, ["notes"])
            tags = [f"{step.only}-only"] if step.only else []
            if step.caption:
                self._markdown(step.caption, ["caption", *tags])
            if isinstance(step, steps.Text):
                self._markdown(step.markdown, tags)["id"] = step.id.removesuffix(".0")
            else:
                self._cells.append(_code(self._source(step), tags))
            if step.note and not all_noted:
                self._markdown(step.note, [])["metadata"]["slideshow"] = {"slide_type": "notes"}

    def _markdown(self, text: str, tags: list[str]) -> Cell:
        source, attachments = _with_attachments(text)
        cell = _cell("markdown", source, tags) | ({"attachments": attachments} if attachments else {})
        self._cells.append(cell)
        return cell

    def _source(self, step: AnyStep) -> str:
        """A prediction of one's own is named where it is first needed, since later cells come back to it."""
        lines = []
        if isinstance(step, (steps.Predict, steps.Reveal)) and step.question not in self._variables:
            given = self._question(step.question)
            if isinstance(given, Call):
                self._variables[step.question] = f"prediction_{len(self._variables) + 1}"
                lines.append(written(given, f"{self._variables[step.question]} = "))
        call = self._call(step)
        return "\n".join([*lines, written(Call(f"lesson.{call.function}", call.arguments, call.keywords))])

    def _call(self, step: AnyStep) -> Call:
        match step:
            case steps.Ask(question):
                return _worded("ask", question)
            case steps.Predict(question) | steps.Reveal(question):
                return Call(step.kind, [self._question(question)])
            case steps.Exit(ticket):
                return Call("exit_ticket", [*map(self._question, ticket)])
            case steps.Plot():
                return self._chart(step)
            case steps.Game():
                return _play(step)
            case steps.Coins(tickers):
                return Call("meet_the_coins", [len(tickers)])
            case steps.Gifts(statements):
                own = [] if [*statements] == features() else statements
                given = [self._made("Feature", [each.text, each.gift, each.why], {}) for each in own]
                return Call("find_the_gifts", given)
            case steps.Ponzi(terms):
                return Call("run_a_ponzi", [], dict(zip(LIMITS, terms, strict=True)))
        return Call({"market": "hidden_market", "answers": "answers"}[step.kind])

    def _made(self, name: str, arguments: Sequence[object], keywords: dict[str, object]) -> Call:
        self._called.add(name)
        return Call(name, arguments, keywords)

    def _question(self, question: Question) -> str | Name | Call:
        if QUESTIONS.get(question.id) == question:
            return question.id
        if question in self._variables:
            return Name(self._variables[question])
        self._called.add("OwnQuestion")
        return _worded("OwnQuestion", question)

    def _chart(self, step: steps.Plot) -> Call:
        arguments: dict[str, object] = dict(step.arguments)
        for control in step.controls:
            recipe = charts.recipe(control)
            arguments[control.name] = self._made(recipe.maker.__name__, recipe.arguments, recipe.keywords)
        chart = Name(f"lessons.{step.chart}")
        if step.after:
            return Call("chart_after", [self._question(step.after), chart], arguments)
        return Call("chart", [chart], arguments)


def _worded(function: str, question: Question) -> Call:
    choices = (
        dict(zip(question.keys, question.choices, strict=True)) if question.choice_ids else question.choices
    )
    keywords = {
        "answer": question.answer,
        "why": question.explanation,
        "try_this": question.try_this,
        "same_idea": question.same_idea,
        "goal": question.goal,
        "in_class": question.in_class and _worded(function, question.in_class),
        "id": None if question.id == id_by_words(question.text, question.choices) else question.id,
    }
    given = {name: value for name, value in keywords.items() if value not in (None, "")}
    return Call(function, [question.text, choices] if choices else [question.text], given)


def _play(step: steps.Game) -> Call:
    keywords = dict(step.options)
    keywords |= {
        name: value for name, usual in TABLE_DEFAULTS.items() if (value := getattr(step, name)) != usual
    }
    if in_class := {
        name: value for name, value in step.in_class.items() if (name, value) not in step.options.items()
    }:
        keywords["in_class"] = in_class
    return Call("play", [step.game] if step.label == PLAY else [step.game, step.label], keywords)


def _heading(section: Section) -> str:
    """A title is plain text. One that Markdown would take for more has its signs spelled out."""
    time = f" <small>{section.minutes} min</small>" if section.minutes else ""
    plain = f"## {section.title}{time}"
    read = prose.pieces(prose.contained(plain, {}, texts.NOWHERE).markdown)
    if [*read] == [prose.Heading(section.title, section.minutes)]:
        return plain
    return "## " + re.sub(r"[!-/:-@[-`{-~]", lambda sign: f"&#{ord(sign[0])};", section.title) + time


def _with_attachments(text: str) -> tuple[str, dict[str, dict[str, str]]]:
    """Its pictures go where JupyterLab keeps those that are pasted in, so that the cell can be read."""
    attachments: dict[str, dict[str, str]] = {}

    def attach(picture: re.Match[str]) -> str:
        name = f"picture-{len(attachments) + 1}{mimetypes.guess_extension(picture[1]) or ''}"
        attachments[name] = {picture[1]: picture[2]}
        return f"attachment:{name}"

    source = texts.PICTURE.sub(attach, text)
    if attachments and prose.contained(source, attachments, texts.NOWHERE).markdown == text:
        return source, attachments
    return text, {}


def _cell(kind: str, source: str, tags: list[str]) -> Cell:
    return {"cell_type": kind, "metadata": {"tags": tags} if tags else {}, "source": source.splitlines(True)}


def _code(source: str, tags: list[str]) -> Cell:
    return _cell("code", source, tags) | {"execution_count": None, "outputs": []}
