"""`cryptogames site`: the games and lessons as plain files."""

from pathlib import Path

import click

from cryptogames.base import environment
from cryptogames.base.paths import data_folder

FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


@click.command("site")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--notebooks", type=FOLDER, metavar="DIR", help="Use your own lessons, or your copies of ours.")
@click.option("--games", type=FOLDER, metavar="DIR", help="Add your own games. Their code is published.")
@click.option("--added-prices", is_flag=True, help="Also publish the price files that you added yourself.")
@click.option("--lang", multiple=True, metavar="CODE", help="Build only this language, beside English.")
def command(
    folder: Path, notebooks: Path | None, games: Path | None, added_prices: bool, lang: tuple[str, ...]
) -> None:
    """Build the games and lessons as files for any web host.

    They need no server: Python runs in each visitor's browser. Building needs Node.js and, the first time,
    the internet. Building into the same DIR again replaces only the files of the earlier build.
    """
    if games:
        environment.announce_games(games)
    from cryptogames.site.build import build

    try:
        output = build(folder, notebooks or data_folder("notebooks"), added_prices, click.echo, lang)
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"Cannot use {error.filename or folder}: {error.strerror}.") from None
    size = sum(map(len, output.files.values())) / 1e6
    click.echo(f"Wrote {len(output.files)} files, {size:.0f} MB, in {folder}. Copy them to any web host.")
    click.echo(f'To look first: python -m http.server --bind 127.0.0.1 --directory "{folder}"')
