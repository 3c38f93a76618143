"""`cryptogames prices`: download, add, list and remove price histories."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from cryptogames.market import store
from cryptogames.market.files.grids import Ambiguous, Answer

SWITCHES: dict[tuple[str, Answer], str] = {
    ("dayfirst", True): "--dayfirst",
    ("dayfirst", False): "--monthfirst",
    ("dayfirst", "ymd"): "--yearfirst",
    ("midnights", True): "--midnights",
    ("midnights", False): "--no-midnights",
    ("leaps", True): "--leaps",
}


@click.group("prices")
def command() -> None:
    """Get real price histories for the charts and the calculator."""


@command.command()
def download() -> None:
    """Fetch the five coins' daily history from Coin Metrics."""
    from cryptogames.market import download as coin_metrics

    def show(saved: Sequence[store.Entry]) -> None:
        if saved:
            _show(saved)
            click.echo(f"Credit: {coin_metrics.CREDIT} (not for commercial use).")

    try:
        show(
            coin_metrics.download(progress=lambda done, doing: click.echo(f"{done:4.0%}  {doing}", err=True))
        )
    except coin_metrics.DownloadError as error:
        show(error.saved)
        raise click.ClickException(str(error)) from None


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--name", help="What to keep it as. BTC, ETH or SP500 puts it in the lessons. Default: from the file."
)
@click.option("--asset", help="The sheet, table or symbol to read, if there are several. Default: NAME.")
@click.option("--column", help="The price column: its heading, or its number counted from 1.")
@click.option("--dayfirst/--monthfirst", default=None, help="Whether 01/02/2024 is 1 February or 2 January.")
@click.option("--yearfirst", is_flag=True, help="01/02/03 is 3 February 2001.")
@click.option("--midnights/--no-midnights", default=None, help="Whether 16:00 UTC begins the next local day.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark.")
@click.option("--leaps", is_flag=True, help="A move that looks like a change of unit is real.")
@click.option("--replace", is_flag=True, help="Replace a file added under this name before, without asking.")
def add(file: Path, yearfirst: bool, replace: bool, **answers: Any) -> None:
    """Keep the prices in a CSV or .xlsx FILE."""
    from cryptogames.market.files.reading import read_prices

    if yearfirst:
        answers["dayfirst"] = "ymd"
    with _reported():
        prices = read_prices(file, **answers)
        click.echo("\n".join(prices.describe()))
        loss = "" if replace else store.loss(prices.name, prices)
        if loss and not (sys.stdin.isatty() and click.confirm(f"{loss} Replace it?")):
            raise ValueError(f"{loss} Nothing was changed. Give another --name, or --replace.")
        replaces = any(entry.origin == "added" for entry in store.entries(prices.name))
        entry = store.save(prices.name, prices)
    click.echo(f"Kept as {entry.ticker}{', in place of the file added before' if replaces else ''}.")


@command.command("list")
def list_() -> None:
    """Show the histories kept on this computer."""
    if entries := store.entries():
        _show(entries)
        click.echo(f"They are in {store.folder()}")
    else:
        click.echo("No prices are kept, so a made-up coin stands in. Run: cryptogames prices download")
    for path in store.damaged():
        click.echo(f"Not used, since it is damaged or from a newer version: {path}")


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Forget the file added as NAME or, if there is none, its download."""
    with _reported():
        click.echo(f"Removed the {store.remove(name)} prices of {store.as_ticker(name)}.")


def _show(entries: Sequence[store.Entry]) -> None:
    width = max(len(entry.ticker) for entry in entries)
    for ticker, origin, prices in entries:
        click.echo(f"{ticker:{width}}  {prices.span}  {len(prices):6,} days  {origin:10}  {prices.source}")


@contextmanager
def _reported() -> Iterator[None]:
    """Turn errors into messages, and a reader's question into the flags that answer it."""
    try:
        yield
    except Ambiguous as error:
        ways = [_way(error.argument, value, label) for label, value in error.choices.items()]
        raise click.ClickException("\n".join([f"{error.question} Run it again with:", *ways])) from None
    except ValueError as error:
        raise click.ClickException(str(error)) from None


def _way(argument: str, value: Answer, label: str) -> str:
    flag = SWITCHES.get((argument, value), f'--{argument} "{value}"')
    return f"  {flag}" if label == value else f"  {flag}  for {label}"
