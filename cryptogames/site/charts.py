"""A lesson's chart, drawn for each setting of its controls. The browser has no matplotlib."""

from msgspec.structs import replace

from cryptogames.course.figures.drawing import CHARTS, draw, settings, thinned
from cryptogames.course.steps import Drawing, Plot, setting_key, values_of
from cryptogames.site.blocks import CARD_SIZES

MOST_SETTINGS = 100


def with_few_settings(step: Plot) -> Plot:
    return replace(step, controls=tuple(thinned(step.controls, MOST_SETTINGS)))


def draw_ahead(step: Plot) -> dict[str, Drawing]:
    """By `setting_key`. Each becomes a file, which is fetched only when it is chosen."""
    drawings = {}
    for chosen in settings(step.controls):
        for size, nearest in CARD_SIZES.items():
            if step.chart:
                drawing = draw(CHARTS[step.chart], step.arguments | values_of(step.controls, chosen), size)
            else:
                drawing = step.drawn[setting_key(nearest, chosen)]
            drawings[setting_key(size, chosen)] = drawing
    return drawings
