"""A chart's step, checked: one of ours by name, with arguments that it takes and controls that code says."""

import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from cryptogames.base.words import Refused
from cryptogames.charts.controls import Choice, Slider
from cryptogames.course import making
from cryptogames.course.figures.drawing import CHARTS
from cryptogames.course.questions import LONGEST_TEXT
from cryptogames.course.steps import Control, Plot

LARGEST_NUMBER = 1_000_000
MOST_REPEATS = {"games": 1_000, "steps": 1_000}  # a chart's work grows with these
PLAIN_WORDS = re.compile(r"[^/\\:]{0,60}")  # so that none names a file
FORMATS = ("{:,}", "{}", "{:.0%}", "{:.1%}", "{:.2%}", "${:,}", "{} days", "{} months", "{} years")


class Recipe(NamedTuple):
    """The call that makes a control."""

    maker: type[Choice]
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]

    def made(self) -> Choice:
        return self.maker(*self.arguments, **self.keywords)


def checked(step: Plot) -> Plot:
    if step.chart not in CHARTS:
        raise Refused("This server has no such chart. Add one from the gallery instead.")
    given = {name: [value] for name, value in step.arguments.items()}
    given |= {control.name: [*control.values] for control in step.controls}
    try:
        inspect.signature(CHARTS[step.chart]).bind(**given)
        fits = all(_fits(name, value) for name, values in given.items() for value in values)
        controls = {control.name: recipe(control).made() for control in step.controls} if fits else {}
    except (TypeError, ValueError, IndexError):
        fits = False
    if not fits:
        raise Refused("This chart cannot be drawn with these settings. Add it from the gallery again.")
    made = making.undrawn_plot(CHARTS[step.chart], step.arguments | controls)
    return Plot(step.chart, made.arguments, made.controls)


def _fits(name: str, value: object) -> bool:
    if isinstance(value, str):
        return PLAIN_WORDS.fullmatch(value) is not None
    if isinstance(value, (int, float)):
        return abs(value) <= MOST_REPEATS.get(name, LARGEST_NUMBER)
    return value is None


def recipe(control: Control) -> Recipe:
    """A slider whose stops no `Slider` has becomes a menu of them."""
    if max(map(len, (control.label, *control.options))) > LONGEST_TEXT:
        raise ValueError("Its words are too long.")
    value = control.values[control.index]
    for slider in _sliders(control) if control.slides else ():
        with suppress(ValueError):
            made = slider.made()
            if (tuple(made.values), tuple(made.texts)) == (control.values, control.options):
                return slider
    options = dict(zip(control.options, control.values, strict=True))
    plain = all(text == str(option) for text, option in options.items())
    keywords = {"value": value} if control.index else {}
    return Recipe(Choice, (control.label, [*options.values()] if plain else options), keywords)


def _sliders(control: Control) -> Iterator[Recipe]:
    values = control.values
    step = max((round(higher - lower, 10) for lower, higher in pairwise(values)), default=1)
    keywords = {"value": values[control.index]} | ({} if step == 1 else {"step": step})
    if step == 1 and isinstance(values[0], float):
        keywords["step"] = 1.0
    ends = control.label, values[0], values[-1]
    yield Recipe(Slider, ends, keywords)
    for text in FORMATS:
        yield Recipe(Slider, ends, keywords | {"text": text})
