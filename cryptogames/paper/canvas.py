"""A PDF in the making: its pages, and the shapes, pictures and text on them. Lengths are in millimetres."""

from collections.abc import Mapping, Sequence
from functools import cache
from secrets import randbelow
from typing import Any, Literal, NamedTuple

from fpdf import FPDF, ViewerPreferences
from fpdf.drawing_primitives import Transform
from fpdf.enums import Duplex
from fpdf.svg import SVGObject

from cryptogames.base import language
from cryptogames.base.words import Refused, say
from cryptogames.paper import art
from cryptogames.paper.art import BLACK, INK, SOFT, WHITE, tint
from cryptogames.paper.fonts import Fonts, right_to_left

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
INKS = ("colour", "black")
POINT = 25.4 / 72
LEADING = 1.28
SMALLEST = 5.0  # points
RULE = tint(INK, 0.4)

Align = Literal["start", "centre", "end"]
_SHARE: dict[Align, float] = {"start": 0, "centre": 0.5, "end": 1}


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def split(self, top: float) -> tuple["Box", "Box"]:
        """The top so many millimetres, and the rest."""
        return self._replace(height=top), Box(self.x, self.y + top, self.width, self.height - top)

    def beside(self, left: float) -> tuple["Box", "Box"]:
        """The left so many millimetres, and the rest."""
        return self._replace(width=left), Box(self.x + left, self.y, self.width - left, self.height)

    def square(self, side: float) -> "Box":
        """A square about the middle."""
        return self.inset((self.width - side) / 2, (self.height - side) / 2)


class Text(NamedTuple):
    """A paragraph."""

    words: str
    size: float = 10.5
    bold: bool = False
    colour: str = INK
    align: Align = "start"
    gap: float = 0  # above it
    marker: str = ""  # a number or bullet, which hangs at the left
    sinks: bool = False  # any room to spare goes above it


class Canvas:
    def __init__(self, title: str, paper: str, ink: str, backs: bool) -> None:
        if not isinstance(paper, str) or paper.lower() not in PAPERS:
            raise ValueError(f"The paper is {' or '.join(PAPERS)}, not {paper!r:.40}.")
        if ink not in INKS:
            raise ValueError(f"The ink is {' or '.join(INKS)}, not {ink!r:.40}.")
        if not isinstance(backs, bool):
            raise ValueError(f"backs is True or False, not {backs!r:.40}.")
        self.title, self.black, self.backs = title, ink == "black", backs
        self.page = Box(0, 0, *PAPERS[paper.lower()])
        self.pdf = pdf = FPDF(format=PAPERS[paper.lower()])
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages("")  # or "{nb}" on a teacher's card would become the number of pages
        pdf.c_margin = 0
        pdf.set_title(say("{title}: print and play", title=title))
        pdf.set_creator("cryptogames")
        pdf.set_lang("en" if language.current() == language.ENGLISH else language.catalog().tag)
        sides = Duplex.DUPLEX_FLIP_LONG_EDGE if backs else Duplex.SIMPLEX
        pdf.viewer_preferences = ViewerPreferences(display_doc_title=True, duplex=sides, print_scaling="None")
        self.fonts = Fonts(pdf)
        self.seed: int | None = None
        self._read_svg = cache(SVGObject)

    def seeded(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """The options of a printing that depends on a shuffle, with a seed that every page will show."""
        self.seed = randbelow(10**6) if options.get("seed") is None else options["seed"]
        return {**options, "seed": self.seed}

    # Pages

    def new_page(self, caption: str, bookmark: bool = True) -> None:
        self.pdf.add_page()
        if bookmark:
            self.pdf.start_section(caption)
        seed = [] if self.seed is None else [say("seed {seed}", seed=self.seed)]
        footer = " · ".join(
            ["cryptogames", self.title, caption, say("page {page}", page=self.pdf.page), *seed]
        )
        self.write(Box(15, self.page.height - 9.4, self.page.width - 30, 3), [Text(footer, 6.5, colour=SOFT)])

    def finish_leaf(self) -> None:
        """On both sides, see that the next page starts a piece of paper."""
        if self.backs and self.pdf.page % 2:
            self.new_page(say("This side is empty, so that the next page starts a new sheet"), bookmark=False)

    # Shapes and pictures

    def ink(self, colour: str) -> str:
        """With black ink, strong colours are black and pale ones grey."""
        if not self.black:
            return colour
        grey = sum(bytes.fromhex(colour[1:])) // 3
        return BLACK if grey < 140 else "#" + f"{grey:02x}" * 3

    def solid(self, colour: str) -> tuple[str, str]:
        """The colours of a filled patch and of what stands on it. Black ink spares the toner."""
        return (tint(BLACK, 0.1), BLACK) if self.black else (colour, WHITE)

    def shape(
        self, box: Box, *, fill: str = "", edge: str = "", weight: float = 0.2, corner: float = 0
    ) -> None:
        """A rectangle; or a circle, if its corners meet."""
        style = ""
        if edge:
            self._pen(edge, weight)
            style += "D"
        if fill:
            self.pdf.set_fill_color(self.ink(fill))
            style += "F"
        if 2 * corner >= max(box.width, box.height):
            self.pdf.ellipse(*box, style=style)
        else:
            self.pdf.rect(*box, style=style, round_corners=bool(corner), corner_radius=corner)

    def line(
        self, *points: tuple[float, float], colour: str = RULE, weight: float = 0.2, dash: float = 0
    ) -> None:
        self._pen(colour, weight)
        self.pdf.set_dash_pattern(dash, dash * 0.6)
        self.pdf.polyline(points)
        self.pdf.set_dash_pattern()

    def _pen(self, colour: str, weight: float) -> None:
        self.pdf.set_draw_color(self.ink(colour))
        self.pdf.set_line_width(weight)

    def icon(self, box: Box, game: str, name: str, colour: str) -> None:
        self._picture(box, art.icon(game, name, self.ink(colour)))

    def logo(self, box: Box, ticker: str, clockwise: float = 0) -> None:
        with self.pdf.rotation(-clockwise, *box.middle):
            self._picture(box, art.logo(ticker, self.black))

    def _picture(self, box: Box, svg: str) -> None:
        """A deck repeats a few pictures hundreds of times, so each is read only once."""
        _, _, path = self._read_svg(svg).transform_to_rect_viewport(
            1, box.width, box.height, ignore_svg_top_attrs=True
        )
        assert path.transform
        path.transform @= Transform.translation(box.x, box.y)
        self.pdf.set_xy(0, 0)
        self.pdf.draw_path(path, copy=False)

    # Text

    def height(self, texts: Sequence[Text], width: float) -> float:
        texts = self._printable(texts)
        return _height(texts, [self._wrap(text, width) for text in texts])

    def write(self, box: Box, texts: Sequence[Text], align: Align = "start") -> None:
        """Paragraphs, made smaller if they must be. `align` places them from top to bottom."""
        texts, wrapped = self._fit(self._printable(texts), box)
        spare = box.height - _height(texts, wrapped)
        y = box.y + spare * _SHARE[align]
        for text, lines in zip(texts, wrapped, strict=True):
            y += text.gap + spare * text.sinks
            size, rtl = text.size * POINT, right_to_left(text.words)
            gutter, column = box.beside(_indent(text))
            share = 1 - _SHARE[text.align] if rtl else _SHARE[text.align]
            self.pdf.set_text_color(self.ink(text.colour))
            if text.marker:
                self.fonts.put(text.marker, gutter.x, y + size, text.size, bold=True)
            for line in lines:
                slack = column.width - self.fonts.width(line, text.size, text.bold) if share else 0
                self.fonts.put(line, column.x + slack * share, y + size, text.size, text.bold, rtl)
                y += size * LEADING

    def _printable(self, texts: Sequence[Text]) -> list[Text]:
        cleaned = (text._replace(words=self.fonts.printable(text.words)) for text in texts)
        return [text for text in cleaned if text.words]

    def _wrap(self, text: Text, width: float) -> list[str]:
        return self.fonts.wrap(text.words, text.size, text.bold, width - _indent(text))

    def _fit(self, texts: list[Text], box: Box) -> tuple[list[Text], list[list[str]]]:
        while True:
            wrapped = [self._wrap(text, box.width) for text in texts]
            if _height(texts, wrapped) <= box.height + 0.01:
                return texts, wrapped
            if all(text.size <= SMALLEST for text in texts):
                raise Refused(
                    "There is too much text to print in its place, starting at “{start}”. Shorten it.",
                    start=texts[0].words[:80],
                )
            texts = [
                text._replace(size=max(text.size * 0.95, SMALLEST), gap=text.gap * 0.9) for text in texts
            ]


def _indent(text: Text) -> float:
    return 2 * text.size * POINT if text.marker else 0


def _height(texts: Sequence[Text], wrapped: Sequence[Sequence[str]]) -> float:
    paragraphs = zip(texts, wrapped, strict=True)
    return sum(text.gap + len(lines) * text.size * POINT * LEADING for text, lines in paragraphs)
