"""What a page of the site can show while its Python is still on the way."""

from collections.abc import Callable
from typing import Any

import msgspec

from cryptogames.base import language
from cryptogames.course import steps
from cryptogames.course.group import Group
from cryptogames.course.reader import READER
from cryptogames.course.screens import own_stage, screen
from cryptogames.course.steps import Script
from cryptogames.course.work import Response, Work
from cryptogames.pages.worker import PageTable
from cryptogames.site.blocks import table_arguments
from cryptogames.tables.dealer import Timer, default_speed

SEEDS_TRIED = 8


class _Stopped:
    """A loop in which no time passes, and each of its timers."""

    def time(self) -> float:
        return 0

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer:
        return self

    def cancel(self) -> None:
        pass


def first_sight(step: steps.Game) -> dict[str, Any] | None:
    """A table's traits before its first move, unless the shuffle already shows in them."""
    shown: list[Any] = []
    for seed in range(SEEDS_TRIED) if step.seed is None else [step.seed]:
        given: dict[str, Any] = table_arguments(step) | {"seed": seed}
        PageTable(_Stopped(), lambda **news: shown.append(news.get("set")), speed=default_speed(), **given)
    traits = shown[0]
    if any(other != traits for other in shown):
        return None
    return {**traits, "phrases": language.phrases_in("\n".join(traits.values()))}


def once_checked(script: Script, index: int) -> dict[str, Any] | None:
    """A card's screen once the step `by` is checked, without the reader's answers, unless play decides it."""
    step = script.steps[index]
    by = step
    if isinstance(step, steps.Plot) and step.after:
        reveals = (other for other in script.steps[:index] if isinstance(other, steps.Reveal))
        by = next((reveal for reveal in reveals if reveal.question.id == step.after.id), step)
    questions = steps.questions_of(by)
    known = isinstance(by, steps.Gifts) or all(question.answer is not None for question in questions)
    if isinstance(by, steps.Predict) or not (questions and known):
        return None
    work = Work(responses={question.id: Response(shown=True) for question in questions})
    group = Group(script.steps, {READER: work}, alone=True)
    shown = screen(script, index, group, READER, own_stage(step, work))
    return {"by": by.id, "screen": msgspec.to_builtins(shown)}
