"""The form that makes a print-and-play PDF and hands it to the browser."""

from typing import Any

import msgspec

from cryptogames import paper
from cryptogames.base.words import phrase, told
from cryptogames.catalog import spec_for
from cryptogames.spec import Field, Upload
from cryptogames.ui.widget import Widget

PRINTER = (
    Field("paper", phrase("Paper"), "choice", "a4", (("a4", "A4"), ("letter", phrase("US Letter")))),
    Field(
        "ink",
        phrase("Ink"),
        "choice",
        "colour",
        (("colour", phrase("Colour")), ("black", phrase("Black and white: least toner"))),
    ),
    Field(
        "backs",
        phrase("Card backs"),
        "choice",
        "yes",
        (("yes", phrase("Yes: print on both sides")), ("no", phrase("No: one side"))),
    ),
)


class PrintRequest(msgspec.Struct):
    """A filled-in form. Its ticket comes back with the answer, so only the view that asked downloads it."""

    ticket: str
    game: str
    printer: dict[str, str]
    answers: dict[str, str]
    uploads: dict[str, Upload]


class PrintButton(Widget):
    """Choose a game, its deck and the paper, and download the PDF. `game` is the one chosen at first."""

    def __init__(self, game: str = "moon") -> None:
        forms = {name: paper.form(name) for name in (game, *paper.printable())}
        games = Field(
            "game", phrase("Game"), "choice", game, tuple((name, spec_for(name).title) for name in forms)
        )
        super().__init__(
            "paper/print.js", state=msgspec.to_builtins({"games": games, "forms": forms, "printer": PRINTER})
        )

    def receive(self, message: Any, buffers: list[Any]) -> None:
        order = msgspec.convert(message, PrintRequest)
        printer = {field.name: field.default for field in PRINTER} | order.printer
        size, backs = printer["paper"], printer["backs"] == "yes"
        try:
            options = paper.read_form(order.game, order.answers, order.uploads)
            made = paper.make_pdf(order.game, paper=size, ink=printer["ink"], backs=backs, **options)
        except ValueError as error:
            self.send({"ticket": order.ticket, "problems": told(error).splitlines()})
        else:
            about = {"name": f"{order.game}-{size}.pdf", "pages": made.pages, "notes": made.notes}
            self.send({"ticket": order.ticket, "backs": backs, **about}, [made.pdf])
