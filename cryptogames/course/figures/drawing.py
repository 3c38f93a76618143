"""The charts that a recorded lesson calls by name, and drawing one for a phone or for the class's screen."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from msgspec.structs import replace

from cryptogames.base.words import told
from cryptogames.charts.chart import Chart
from cryptogames.charts.prices import recovery_chart
from cryptogames.charts.swings import seesaw_chart, yearly_chart
from cryptogames.course.figures import investing, markets, replays, tuning
from cryptogames.course.figures.two_cards import two_cards
from cryptogames.course.steps import Control, Drawing, Plot, Size, setting_key, values_of

CHARTS: dict[str, Callable[..., Chart]] = {
    "after_a_fall": replays.after_a_fall,
    "baskets": markets.baskets,
    "bear_markets": markets.bear_markets,
    "beside_shares": yearly_chart,
    "big_falls": markets.big_falls,
    "borrowing": markets.borrowing,
    "bulls_and_bears": markets.bulls_and_bears,
    "climb_back": recovery_chart,
    "collapse": markets.collapse,
    "crowd": markets.crowd,
    "fees": investing.fees,
    "inflation": investing.inflation,
    "luck_or_skill": replays.luck_or_skill,
    "next_year": tuning.next_year,
    "one_year": tuning.one_year,
    "one_year_holds": investing.one_year_holds,
    "promise": markets.promise,
    "savings": markets.savings,
    "seesaw": seesaw_chart,
    "two_cards": two_cards,
    "who_loses": replays.who_loses,
}
"""Rooms keep these names, so none may go."""

SIZES: dict[Size, tuple[int, int]] = {"phone": (310, 260), "board": (470, 205), "page": (680, 354)}
"""The class's screen doubles its chart, which makes the smallest text 24 pixels."""
IN_A_ROOM: tuple[Size, ...] = ("phone", "board")
MOST_SETTINGS = 24  # of a chart that is drawn ahead


def draw(chart: Callable[..., Chart], arguments: dict[str, Any], size: Size) -> Drawing:
    try:
        made = chart(**arguments)
        return Drawing(made.title, made.svg(*SIZES[size]), made.note, made.badge, made.wants_prices)
    except ValueError as error:
        return Drawing(problem=told(error))


def drawn_ahead(chart: Callable[..., Chart], step: Plot) -> Plot:
    """The step with a drawing for each setting, its longest controls thinned out to keep those few."""
    controls = thinned(step.controls, MOST_SETTINGS)
    drawn = {
        setting_key(size, chosen): draw(chart, step.arguments | values_of(controls, chosen), size)
        for chosen in settings(controls)
        for size in IN_A_ROOM
    }
    return replace(
        step, arguments={}, controls=tuple(replace(control, values=()) for control in controls), drawn=drawn
    )


def settings(controls: Sequence[Control]) -> Iterator[tuple[int, ...]]:
    return product(*(range(len(control.options)) for control in controls))


def thinned(given: Sequence[Control], most: int) -> list[Control]:
    """These controls, with fewer stops on the longest sliders if they have more than `most` settings."""
    controls = list(given)
    while prod(len(control.options) for control in controls) > most:
        longest = max(
            controls, key=lambda control: (control.slides and len(control.options) > 2, len(control.options))
        )
        if not longest.slides or len(longest.options) <= 2:
            raise ValueError(
                f"When it is drawn ahead, the menus of your own chart have at most {most} settings."
            )
        controls[controls.index(longest)] = _thinned(longest)
    return controls


def _thinned(control: Control) -> Control:
    """About every other stop, with the first setting and, while there is room, both ends."""
    last = len(control.options) - 1
    kept = sorted({0, last, *range(control.index % 2, last, 2), control.index})
    if len(kept) > last:
        kept = sorted({control.index, last if control.index < last else 0})
    options, values = (tuple(each[n] for n in kept) for each in (control.options, control.values))
    return replace(control, options=options, values=values, index=kept.index(control.index))
