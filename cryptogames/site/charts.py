"""A lesson's chart, drawn for each setting of its controls. The browser has no matplotlib."""

from msgspec.structs import replace

from cryptogames.course.figures.drawing import CHARTS, draw, settings, thinned
from cryptogames.course.steps import Drawing, Plot, setting_key, values_of
from cryptogames.site.blocks import CARD_SIZES
from cryptogames.site.pool import Pool

MOST_SETTINGS = 100


def with_few_settings(step: Plot) -> Plot:
    return replace(step, controls=tuple(thinned(step.controls, MOST_SETTINGS)))


def draw_ahead(step: Plot, pool: Pool) -> dict[str, Drawing]:
    """By `setting_key`. Each becomes a file, which is fetched only when it is chosen."""
    wanted = {
        setting_key(size, chosen): (size, chosen) for chosen in settings(step.controls) for size in CARD_SIZES
    }
    if not step.chart:
        return {
            key: step.drawn[setting_key(CARD_SIZES[size], chosen)] for key, (size, chosen) in wanted.items()
        }
    jobs = [
        (CHARTS[step.chart], step.arguments | values_of(step.controls, chosen), size)
        for size, chosen in wanted.values()
    ]
    return dict(zip(wanted, pool.each(draw, jobs), strict=True))
