"""Print-and-play PDFs. The module that a game names as its `paper` defines `draw` and `ASKS`.

`ASKS` names the questions of the game's new-game form that change what is printed.
"""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

from msgspec import Struct

from cryptogames.base.words import say
from cryptogames.catalog import spec_for, specs
from cryptogames.spec import Answers, Field, Uploads

if TYPE_CHECKING:
    from cryptogames.paper.canvas import Canvas

__all__ = ["Printout", "make_pdf"]

PLAYERS = 4  # to whom a history deck gives 60 cards, which is fair at a table of any size


class Printout(Struct, frozen=True):
    """A finished PDF. `notes` names anything that could not be printed as written."""

    pdf: bytes
    pages: int
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Printout: {self.pages} pages{''.join(f'. {note}' for note in self.notes)}>"


class _Edition(Protocol):
    ASKS: tuple[str, ...]

    def draw(self, canvas: "Canvas", options: Mapping[str, Any]) -> None: ...


def printable() -> list[str]:
    return [name for name, spec in specs().items() if spec.paper]


def _edition(game: str) -> _Edition:
    if game not in (games := printable()):
        raise ValueError(f"There is no game called {game!r:.40} to print. The games are: {', '.join(games)}.")
    return cast(_Edition, import_module(str(spec_for(game).paper)))


def make_pdf(
    game: str, *, paper: str = "a4", ink: str = "colour", backs: bool = True, **options: object
) -> Printout:
    """A game's rules, sheets and cards. `options` are those of `new_game`.

    `paper` is "a4" or "letter", and `ink` is "colour" or "black". With `backs`, the pages are meant to be
    printed on both sides.
    """
    from cryptogames.paper.canvas import Canvas  # a server only lists the games, and is spared 40 MB

    edition = _edition(game)
    if "players" in options:
        raise ValueError("A printed game serves any number of players: leave out `players`.")
    canvas = Canvas(say(spec_for(game).title), paper, ink, backs)
    edition.draw(canvas, options)
    return Printout(bytes(canvas.pdf.output()), canvas.pdf.pages_count, canvas.fonts.notes())


def form(game: str) -> list[Field]:
    """The questions to ask before printing this game."""
    asks = _edition(game).ASKS
    return [field for field in spec_for(game).form() if field.name in asks]


def read_form(game: str, answers: Answers, uploads: Uploads) -> dict[str, Any]:
    """The answers to `form`, as options for `make_pdf`."""
    return spec_for(game).read_form(answers, uploads, PLAYERS).options if _edition(game).ASKS else {}
