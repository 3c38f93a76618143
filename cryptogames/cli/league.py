"""`cryptogames league`: a class's bots against each other."""

import sys
from pathlib import Path
from typing import Any

import click

WARNING = "This is no sandbox: the students' code runs as you, and can do whatever you can."


@click.command("league")
@click.argument("source", metavar="DIR|ZIP", type=Path)
@click.option("-o", "--output", type=Path, metavar="FILE.csv", help="Where to write.  [default: a new file]")
@click.option("--game", default="moon", show_default=True, metavar="NAME", help="Which game the bots play.")
@click.option("--games", default=200, show_default=True, metavar="N", help="How many games each bot plays.")
@click.option("--seed", type=int, metavar="N", help="Run a league again, by its seed.  [default: a new one]")
@click.option("--rounds", type=int, metavar="N", help="moon, offers: the length of a game.")
@click.option("--rules", type=click.Choice(["classic", "realistic"]), help="moon: which rules.")
@click.option("--deck", metavar="NAME|FILE", help="moon: standard, bull, bear, wild or a deck file.")
def command(source: Path, output: Path | None, game: str, games: int, seed: int | None, **flags: Any) -> None:
    """Play a class's bots against each other.

    DIR is a folder of .py files or notebooks that each define my_bot, or its zip. Beside the CSV comes a
    folder with a chart for the projector and a report for each student.

    Each bot has a process of its own, with limits of time and memory. That guards against accidents, and is
    no sandbox: the students' code runs as you, and can do whatever you can.
    """
    from cryptogames.leagues.contest import league
    from cryptogames.leagues.output import csv_path, new_path, reports_folder, set_aside

    options = {name: value for name, value in flags.items() if value is not None}
    try:
        output = csv_path(output or new_path())
        click.echo(WARNING, err=True)
        results = league(source, game, games, seed, **options)
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    try:
        earlier = set_aside(output)
        folder = results.save(output)
    except OSError as error:
        again = f"Add --seed {results.seed} to get the same league again."
        raise click.ClickException(
            f"Cannot write {output} and its reports: {error.strerror}. {again}"
        ) from None
    finally:
        encoding = sys.stdout.encoding  # a redirected one on Windows lacks most letters
        click.echo(repr(results).encode(encoding, "replace").decode(encoding))
    click.echo(
        f"\nWrote {output}. Project {folder / 'chart.html'}; the reports are in {folder / 'students'}."
    )
    if earlier:
        click.echo(f"The league that had this name is now {earlier}, with {reports_folder(earlier)}.")
