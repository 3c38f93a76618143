"""A chart that can be shown at any width: its finding, its text alternative and a way to draw it."""

from __future__ import annotations

import io
import re
import textwrap
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any

from cryptogames.base.paths import data_folder
from cryptogames.base.words import phrase
from cryptogames.charts.style import FONT_SIZE, colour, palette

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

NARROW, WIDE = 310, 680
LEFT, RIGHT, TOP, BOTTOM = 54, 18, 24, 26
SIMULATED = phrase("Made-up prices, not history")

_settings_lock = threading.RLock()


@dataclass(frozen=True)
class Chart:
    """`draw` paints on one matplotlib axes. A notebook shows the chart; `figure()` is for saving."""

    title: str
    alt: str
    draw: Callable[[Axes], None] = field(repr=False)
    note: str = ""
    """The source, and the small print."""
    badge: str = ""
    """A warning that must not be missed, such as `SIMULATED`."""
    wants_prices: bool = False
    """Whether downloading real prices would improve it, so that its host should offer to."""

    def figure(self, width: int = WIDE) -> Figure:
        """A matplotlib figure, `width` points wide, with the title, badge and note in it."""
        heading = textwrap.wrap(self.title, width // 11) + ([self.badge] if self.badge else [])
        footing = textwrap.wrap(self.note, width // 7)
        with _settings():
            page = _blank(width, _height(width) + 22 * len(heading) + 15 * len(footing) + 24)
            page.set_facecolor(colour("panel"))
            heights = [22 * len(heading) + 12, _height(width), 15 * len(footing) + 12]
            grid = page.add_gridspec(3, 1, height_ratios=heights)
            above, body, below = (page.add_subfigure(grid[row]) for row in range(3))
            above.text(0.002, 0.5, "\n".join(heading), va="center", size=FONT_SIZE + 4, weight="bold")
            below.text(0.002, 0.5, "\n".join(footing), va="center", color=colour("soft"))
            self._paint(body, width, _height(width))
        return page

    def svg(self, width: int, height: int | None = None) -> str:
        """The plot alone, with real text, and colours that follow the page's theme."""
        out, height = io.StringIO(), height or _height(width)
        with _settings():
            page = _blank(width, height)
            self._paint(page, width, height)
            page.savefig(out, format="svg", transparent=True)
        _, _, inner = out.getvalue().partition("</defs>")  # before it is a style sheet for the whole page
        inner = re.sub(r'<g id="[^"]*"', "<g", inner)
        inner = re.sub(r'<[^<>]* style="[^"]*"', lambda tag: _themed(tag[0]), inner)
        size = f'viewBox="0 0 {width} {height}"'
        return f'<svg {size} role="img" aria-label="{escape(self.alt)}">{inner}'

    def html(self, width: int | None = None) -> str:
        """The whole chart for a page with charts/figure.css. With no width, the page picks one of two."""
        plot = two_plots(self.svg(NARROW), self.svg(WIDE)) if width is None else self.svg(width)
        return figure_html(self.title, plot, self.note, self.badge)

    def _repr_html_(self) -> str:
        css = (data_folder("widgets") / "charts" / "figure.css").read_text(encoding="utf-8")
        # On a page without the theme, the chart brings its light colours along.
        css = re.sub(
            r"var\(--cg-([\w-]+)\)", lambda var: _variable(var[1]) if var[1] in palette() else var[0], css
        )
        theme = (data_folder("widgets") / "kit" / "theme.css").read_text(encoding="utf-8")
        dark = theme.partition(".cg-dark {")[2].partition("}")[0]
        css += f'[data-jp-theme-light="false"] .jp-LabShell .cg-figure {{{dark}}}'
        return f"<style>{css}</style>{self.html()}"

    def _paint(self, page: Any, width: int, height: int) -> None:
        frame = LEFT / width, BOTTOM / height, 1 - (LEFT + RIGHT) / width, 1 - (TOP + BOTTOM) / height
        axes = page.add_axes(frame)
        self.draw(axes)
        for axis in (axes.xaxis, axes.yaxis):
            if not axis.get_label_text():
                axis.set_label_coords(0, 0)  # or matplotlib measures every tick again, to place nothing
        if axes.get_xlabel():
            box = axes.get_position()
            axes.set_position((box.x0, box.y0 + 18 / height, box.width, box.height - 18 / height))


def two_plots(narrow: str, wide: str) -> str:
    """Both drawings of a chart, of which the page shows the one that suits its width."""
    return f'<div class="cg-narrow">{narrow}</div><div class="cg-wide">{wide}</div>'


def figure_html(title: str, plot: str, note: str, badge: str) -> str:
    flag = f'<span class="cg-figure-badge">{escape(badge)}</span>' if badge else ""
    return (
        '<figure class="cg-figure tex2jax_ignore mathjax_ignore"><figcaption>'
        f"<strong>{escape(title)}</strong>{flag}</figcaption>{plot}"
        f'<p class="cg-figure-note">{escape(note)}</p></figure>'
    )


def _height(width: int) -> int:
    return min(max(round(width * 0.52), 260), 380)


def _blank(width: int, height: int) -> Figure:
    from matplotlib.figure import Figure

    if not 200 <= width <= 4000:
        raise ValueError(f"A chart is 200 to 4,000 pixels wide, not {width}.")
    return Figure(figsize=(width / 72, height / 72), dpi=72)


def _variable(name: str) -> str:
    return f"var(--cg-{name}, {colour(name)})"


def _themed(tag: str) -> str:
    names = {value: name for name, value in palette().items()}
    return re.sub(
        r"(?<=: )#[0-9a-f]{6}", lambda hex_: _variable(names[hex_[0]]) if hex_[0] in names else hex_[0], tag
    )


@contextmanager
def _settings() -> Iterator[None]:
    from matplotlib import rc_context

    settings: Any = {
        "svg.fonttype": "none",
        "text.parse_math": False,  # "$20 to $30" is not a formula
        "text.color": colour("ink"),
        "font.size": FONT_SIZE,
        "savefig.bbox": "standard",
        "figure.constrained_layout.use": False,
        "axes.facecolor": "none",
        "axes.edgecolor": colour("soft"),
        "axes.labelcolor": colour("soft"),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.spines.left": False,
        "axes.axisbelow": True,
        "axes.grid": True,
        "axes.grid.axis": "y",
        "grid.color": colour("line"),
        "grid.linewidth": 0.7,
        "xtick.color": colour("soft"),
        "ytick.color": colour("soft"),
        "ytick.left": False,
        "ytick.major.pad": 1,
        "lines.linewidth": 1.6,
    }
    with _settings_lock, rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings(
            "ignore", "Glyph .* missing"
        )  # The browser has the fonts that matplotlib lacks.
        yield
