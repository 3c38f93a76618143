"""What a lesson's cell gives for a chart, a game or a Ponzi scheme, checked and made into plain data."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from cryptogames.base.words import Refused
from cryptogames.catalog import new_game, spec_for
from cryptogames.charts.chart import Chart
from cryptogames.charts.controls import Choice
from cryptogames.course.activities.gifts import Feature
from cryptogames.course.figures import drawing
from cryptogames.course.questions import LONGEST_TEXT, MOST_CHOICES
from cryptogames.course.steps import AnyStep, Control, Game, Gifts, Plot, Ponzi, first_setting, values_of
from cryptogames.market.ponzi import LIMITS, Terms

PLAIN = (str, int, float, bool, type(None))
TABLE_ARGUMENTS = ("players", "seed", "timed", "minutes")

listeners: list[Callable[[str, AnyStep], None]] = []
"""While a notebook is run to be recorded, each is given every step that is made, after its lesson's title."""


def undrawn_plot(chart: Callable[..., Chart], arguments: dict[str, Any]) -> Plot:
    """For a notebook, which keeps the chart's function and its arguments as they are."""
    if not callable(chart):
        raise ValueError("Give the chart's function without calling it, as in lesson.chart(lessons.seesaw).")
    controls = tuple(
        Control(
            name,
            given.label,
            tuple(given.texts),
            given.values.index(given.value),
            given.slides,
            tuple(given.values),
        )
        for name, given in arguments.items()
        if isinstance(given, Choice)
    )
    return Plot(
        None, {name: given for name, given in arguments.items() if not isinstance(given, Choice)}, controls
    )


def plot(chart: Callable[..., Chart], arguments: dict[str, Any]) -> Plot:
    """One of ours with plain arguments goes by its name. Any other is drawn now."""
    step = undrawn_plot(chart, arguments)
    name = next((name for name, ours in drawing.CHARTS.items() if ours is chart), None)
    values = [*step.arguments.values(), *(value for control in step.controls for value in control.values)]
    if name and all(type(value) in PLAIN for value in values):
        chart(
            **step.arguments, **values_of(step.controls, first_setting(step))
        )  # a wrong argument fails here
        return Plot(name, step.arguments, step.controls)
    return drawing.drawn_ahead(chart, step)


def game(name: str, label: str, given: dict[str, Any], in_class: dict[str, Any]) -> Game:
    """Files that the options name are read now, and the game is dealt once to check them."""
    spec, table = spec_for(name), {key: given[key] for key in TABLE_ARGUMENTS if key in given}
    if isinstance(players := table.get("players"), (list, tuple)):
        table["players"] = [player if isinstance(player, str) else spec.usual_bots[0] for player in players]
    options = {key: value for key, value in given.items() if key not in (*TABLE_ARGUMENTS, "speed")}
    alone, together = (msgspec.to_builtins(spec.load(each)) for each in (options, options | in_class))
    step = msgspec.convert(
        {"game": name, "label": label, "options": alone, "in_class": together, **table}, Game
    )
    seats = step.seats or spec.game.seating[0]
    spec.game.check_players(seats)
    new_game(name, seats, step.seed, **spec.table_options(together, seats, step.timed))
    return step


def gifts(given: Sequence[Feature]) -> Gifts:
    if not all(isinstance(feature, Feature) for feature in given):
        raise ValueError('Give each statement as Feature("A price never falls.", True, "Real ones do.").')
    step = msgspec.convert({"features": msgspec.to_builtins(given)}, Gifts)
    if not (2 <= len(given) <= MOST_CHOICES and any(feature.gift for feature in given)):
        raise Refused("It needs 2 to {n} statements, and at least one must be a gift.", n=MOST_CHOICES)
    if not all(
        feature.text.strip() and max(len(feature.text), len(feature.why)) <= LONGEST_TEXT for feature in given
    ):
        raise Refused("Each statement needs 1 to {n} characters.", n=LONGEST_TEXT)
    return step


def ponzi(given: dict[str, int]) -> Ponzi:
    terms = Terms(**given)
    return Ponzi(tuple(getattr(terms, name) for name in LIMITS))
