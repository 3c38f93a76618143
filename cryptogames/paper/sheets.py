"""Pages that are read or written on: rules, score sheets and sealed answers."""

from collections.abc import Iterable, Sequence

from cryptogames.base.words import say
from cryptogames.paper.art import BACK, INK, SOFT, tint
from cryptogames.paper.canvas import RULE, Align, Box, Canvas, Text

MARGIN = 15.0
SEAL = 42.0  # the strip at the top of a sealed page that stays in view

Columns = Sequence[tuple[str, float]]  # each heading, with its share of the width


class Sheet:
    """Fills a page from the top, and goes on to another if it must."""

    def __init__(self, canvas: Canvas, title: str, about: str = "") -> None:
        self.canvas, self.title = canvas, title
        canvas.new_page(title)
        self.room = canvas.page.inset(MARGIN)
        self.write(
            Text(canvas.title, 9.5, bold=True, colour=SOFT),
            Text(title, 20, bold=True, colour=BACK),
            Text(about, 9.5, colour=SOFT, gap=0.5),
        )

    def take(self, height: float, gap: float = 0) -> Box:
        """The next so many millimetres of the page, after a gap."""
        if gap + height > self.room.height + 0.01:
            self.canvas.new_page(say("{title}, continued", title=self.title), bookmark=False)
            self.room, gap = self.canvas.page.inset(MARGIN), 0
        box, self.room = self.room.split(gap)[1].split(height)
        return box

    def write(self, *texts: Text, most: float = 200) -> None:
        """Paragraphs that stay together on one page, and shrink if they are higher than `most`."""
        height = min(self.canvas.height(texts, self.room.width), most)
        self.canvas.write(self.take(height), texts)

    def section(self, title: str, *paragraphs: str) -> None:
        self.write(heading(title), *(Text(words, gap=1.5) for words in paragraphs))

    def steps(self, title: str, *steps: str) -> None:
        numbered = (Text(words, gap=1.5, marker=f"{number}.") for number, words in enumerate(steps, 1))
        self.write(heading(title), *numbered)

    def ask_name(self) -> None:
        self.write(Text(say("Name") + " " + "_" * 40, gap=4))

    def note(self, words: str) -> None:
        self.write(Text(words, 8, colour=SOFT, gap=3))

    def table(
        self,
        columns: Columns,
        rows: Iterable[Sequence[str]],
        height: float = 6,
        align: Align = "start",
    ) -> None:
        """A row is `height` high, or as high as its text. Cells that it lacks are left empty."""
        whole = sum(share for _, share in columns)
        widths = [self.room.width * share / whole for _, share in columns]

        def draw(cells: Sequence[str], bold: bool, least: float, gap: float = 0) -> None:
            texts = [
                Text(cell, 8 if bold else 9, bold, align=align if column else "start")
                for column, cell in enumerate([*cells, *[""] * (len(widths) - len(cells))])
            ]
            pairs = list(zip(texts, widths, strict=True))
            needed = max(self.canvas.height([text], width - 3) for text, width in pairs) + 1.6
            rest = self.take(max(least, needed), gap)
            for text, width in pairs:
                cell, rest = rest.beside(width)
                self.canvas.shape(cell, fill=tint(BACK, 0.08) if bold else "", edge=RULE)
                self.canvas.write(cell.inset(1.5, 0.7), [text], "centre")

        draw([name for name, _ in columns], True, 6, gap=2.5)
        for row in rows:
            draw(row, False, height)

    def fill(self, columns: Columns, rows: Sequence[Sequence[str]], align: Align = "start") -> None:
        """A table to write in, whose rows share the rest of the page."""
        self.table(columns, rows, (self.room.height - 16) / len(rows), align)


def heading(title: str) -> Text:
    return Text(title, 12.5, bold=True, colour=BACK, gap=5)


def sealed(canvas: Canvas, title: str, warning: str) -> Sheet:
    """A piece of paper of its own, which folds so that only its title shows."""
    canvas.finish_leaf()
    about = say("Fold the bottom edge up to the dashed line, and tape it.") + " " + warning
    sheet = Sheet(canvas, title, about)
    canvas.line((MARGIN, SEAL), (canvas.page.width - MARGIN, SEAL), colour=INK, weight=0.3, dash=2.5)
    sheet.take(SEAL + 2 - sheet.room.y)
    return sheet


def to_circle(choices: Iterable[str]) -> str:
    """Choices on one line, far enough apart for a pencil to circle one."""
    return ("\N{NO-BREAK SPACE}" * 3).join(choices)
