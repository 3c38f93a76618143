"""`cryptogames print`: a game as a print-and-play PDF."""

from itertools import chain, count
from os.path import lexists
from pathlib import Path
from typing import Any

import click

from cryptogames.base.paths import write_whole

HISTORY_FLAGS = ("btc", "alt", "start", "end")


@click.command("print")
@click.argument("game")
@click.option("-o", "--output", type=Path, metavar="FILE.pdf", help="Where to write.  [default: a new file]")
@click.option("--paper", type=click.Choice(["a4", "letter"], False), default="a4", show_default=True)
@click.option("--ink", type=click.Choice(["colour", "black"], False), default="colour", show_default=True)
@click.option("--backs/--no-backs", default=True, help="Card backs need printing on both sides.")
@click.option("--lang", metavar="CODE", help="The language, such as es.  [default: en]")
@click.option("--seed", type=int, help="ponzi, pump: print a script again, by the seed on its pages.")
@click.option("--deck", metavar="NAME|FILE", help="moon: standard, bull, bear, wild, history or a deck file.")
@click.option("--rules", type=click.Choice(["classic", "realistic"]), help="moon: which rules.")
@click.option("--draw", type=click.Choice(["independent", "deck"]), help="moon: whether cards go back.")
@click.option(
    "--btc", type=str.upper, metavar="TICKER", help="A history deck: the prices that Bitcoin follows."
)
@click.option(
    "--alt", type=str.upper, metavar="TICKER", help="A history deck: the prices that Altcoin follows."
)
@click.option("--start", metavar="DATE", help="A history deck's first day.  [default: a surprise]")
@click.option("--end", metavar="DATE", help="A history deck's last day.")
@click.option("--order", type=int, help="match: 2, 3, 4, 5, 7, 8 or 9. A card has one coin more.")
@click.option("--rate", type=int, help="ponzi: the percentage promised each month.")
@click.option("--recruitment", type=int, help="ponzi: the percentage growth in members each month.")
@click.option("--cut", type=int, help="ponzi: the operator's percentage of each deposit.")
@click.option("--trick", type=click.Choice(["dump", "rug"]), help="pump: pump and dump, or rug pull.")
@click.option("--cash", type=int, help="bubble: each trader's dollars at the start.")
def command(
    game: str, output: Path | None, paper: str, ink: str, backs: bool, lang: str | None, **flags: Any
) -> None:
    """Make a print-and-play PDF of a game.

    GAME is moon, match, bitconnect, offers, ponzi, pump or bubble.
    """
    from cryptogames.base import language
    from cryptogames.paper import make_pdf

    if not (spoken := language.find(lang) if lang else language.current()):
        raise click.UsageError(
            f"There is no language {lang!r:.40}. Choose from: {', '.join(language.names())}."
        )
    if output and output.suffix.lower() != ".pdf":  # which also keeps a deck file from being written over
        raise click.UsageError(f"The output's name must end in .pdf, and {output} does not.")
    try:
        options = _options(game, {name: value for name, value in flags.items() if value is not None})
        with language.speaking(spoken):
            printout = make_pdf(game, paper=paper, ink=ink, backs=backs, **options)
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    names = chain([f"{game}.pdf"], (f"{game}-{number}.pdf" for number in count(2)))
    output = output.expanduser() if output else Path(next(name for name in names if not lexists(name)))
    try:
        write_whole(output, printout.pdf)
    except OSError as error:
        raise click.ClickException(f"Cannot write {output}: {error.strerror}.") from None
    sides = "on both sides, flipped on the long edge" if backs else "on one side"
    click.echo(f"Wrote {output}: {printout.pages} pages. Print it at actual size, {sides}.")
    for note in printout.notes:
        click.echo(note, err=True)


def _options(game: str, given: dict[str, Any]) -> dict[str, Any]:
    from cryptogames.games.moon.deck import BUILT_IN
    from cryptogames.games.moon.deck_files import read_deck
    from cryptogames.paper import form, read_form

    asked = {"seed", *(field.name for field in form(game))}
    deck = given.get("deck")
    for name in given:
        if name not in asked:
            raise ValueError(f"--{name} is not an option of {game}.")
        if name in HISTORY_FLAGS and deck != "history":
            raise ValueError(f"--{name} goes with --deck history.")
    if deck == "history":
        answers = {name: given.pop(name) for name in HISTORY_FLAGS if name in given}
        return given | read_form(game, {"deck": deck, **answers}, {})
    if deck is None or deck in BUILT_IN:
        return given
    if not Path(deck).suffix and not Path(deck).exists():
        raise ValueError(
            f"There is no deck called {deck!r:.60}. Give {', '.join(BUILT_IN)}, history or a file."
        )
    return given | {"deck": read_deck(deck)}
