"""A lesson's chart, drawn for each setting of its controls. The browser has no matplotlib."""

from typing import Any

import msgspec
from msgspec.structs import replace

from cryptogames.charts.chart import NARROW, WIDE, figure_html, two_plots
from cryptogames.course.figures.drawing import CHARTS, SIZES, settings, thinned
from cryptogames.course.steps import Drawing, Plot, setting_key, values_of
from cryptogames.site.output import Output

MOST_SETTINGS = 100


def draw_ahead(step: Plot, output: Output) -> dict[str, Any]:
    """Each setting gets a file of its own, which is fetched only when it is chosen."""
    controls = thinned(step.controls, MOST_SETTINGS)
    files = {}
    for chosen in settings(controls):
        if step.chart:
            drawing = _draw(step.chart, step.arguments | values_of(controls, chosen))
        else:
            narrow, wide = (step.drawn[setting_key(size, chosen)] for size in SIZES)
            drawing = replace(narrow, svg=two_plots(narrow.svg, wide.svg))
        html = figure_html(drawing.title, drawing.svg, drawing.note, drawing.badge)
        shown = {"html": html, "title": drawing.title, "problem": drawing.problem}
        files[" ".join(map(str, chosen))] = output.add("chart.json", msgspec.json.encode(shown))
    state = {"controls": [replace(it, values=()) for it in controls], "html": "", "title": "", "problem": ""}
    return {"kind": "chart", "traits": {"state": state}, "files": files}


def _draw(name: str, arguments: dict[str, Any]) -> Drawing:
    try:
        chart = CHARTS[name](**arguments)
        return Drawing(chart.title, two_plots(chart.svg(NARROW), chart.svg(WIDE)), chart.note, chart.badge)
    except ValueError as error:
        return Drawing(problem=str(error))
