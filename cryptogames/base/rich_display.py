"""How things show themselves at the end of a notebook's cell, and how they reach pandas.

The HTML has no script or background, and draws in the colour of the text around it, so it suits any theme.
"""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

LINE_POINTS = 300


class Html(str):
    """Markup of ours, which `table` does not escape."""


def pandas() -> Any:
    try:
        import pandas
    except ImportError:
        raise ImportError("to_pandas() needs pandas. Install it with: pip install pandas") from None
    return pandas


def report(headline: str, notes: Iterable[str], *parts: Html) -> Html:
    """A headline, any tables and drawings, and notes that keep their line breaks."""
    paragraphs = "".join(
        f'<p style="white-space: pre-wrap; overflow-wrap: anywhere">{escape(note)}</p>' for note in notes
    )
    heading = f"<p><strong>{escape(headline)}</strong></p>"
    return Html(f'<div class="tex2jax_ignore mathjax_ignore">{heading}{"".join(parts)}{paragraphs}</div>')


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Html:
    """The first cell of a row names it."""

    def text(cell: object) -> str:
        return cell if isinstance(cell, Html) else escape(str(cell))

    def line(name: object, *cells: object) -> str:
        data = "".join(f"<td>{text(cell)}</td>" for cell in cells)
        return f'<tr><th scope="row" style="text-align: left">{text(name)}</th>{data}</tr>'

    first, *others = headings
    head = f'<th scope="col" style="text-align: left">{text(first)}</th>'
    head += "".join(f'<th scope="col">{text(heading)}</th>' for heading in others)
    body = "".join(line(*row) for row in rows)
    return Html(
        '<div style="overflow: auto; max-height: 32em" tabindex="0"><table style="margin-left: 0">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def bar(share: float, low: float, high: float) -> Html:
    """A share from 0 to 1 with its interval, to stand beside the same numbers in a table."""
    return Html(
        '<svg width="120" height="12" aria-hidden="true" style="overflow: visible; max-width: none">'
        f'<rect width="{120 * share:.1f}" height="12" fill="currentColor" opacity="0.35"/>'
        f'<path d="M{120 * low:.1f} 2v8m0-4H{120 * high:.1f}m0-4v8" fill="none" stroke="currentColor"/></svg>'
    )


def lines(x: Sequence[float], series: Sequence[Sequence[float]], caption: str, dots: bool = False) -> Html:
    """One or two lines, the second dashed, on a scale from zero. `dots` leaves out what lay between."""
    top, span = max(map(max, series)) or 1, x[-1] - x[0] or 1
    step, drawn = max(len(x) // LINE_POINTS, 1), []
    for values, dashes in zip(series, ("none", "5 4"), strict=False):
        runs = (range(start, min(start + step, len(x))) for start in range(0, len(x), step))
        extremes = (pick(run, key=values.__getitem__) for run in runs for pick in (min, max))
        kept = sorted({0, len(x) - 1, *extremes})
        points = [f"{600 * (x[i] - x[0]) / span:.1f} {140 - 140 * values[i] / top:.1f}" for i in kept]
        if dots or len(points) == 1:
            path, width = "".join(f"M{point}h0" for point in points), 6.0
        else:
            path, width = "M" + "L".join(points), 1.5
        drawn.append(f'<path d="{path}" stroke-width="{width:g}" stroke-dasharray="{dashes}"/>')
    return Html(
        f'<svg viewBox="-4 -4 608 148" role="img" aria-label="{escape(caption)}" fill="none" '
        'stroke="currentColor" stroke-linecap="round" stroke-linejoin="round" '
        f'style="display: block; width: 100%; max-width: 608px"><path d="M0 140H600" opacity="0.3"/>'
        f"{''.join(drawn)}</svg><p><small>{escape(caption)}</small></p>"
    )
