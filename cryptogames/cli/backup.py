"""`cryptogames backup`: all that is stored, in one file."""

import zipfile
import zlib
from pathlib import Path

import click

from cryptogames.base.paths import home
from cryptogames.base.words import count
from cryptogames.classroom.school import backup


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--restore", is_flag=True, help="Unpack FILE into the data folder, which must be empty.")
def command(file: Path, restore: bool) -> None:
    """Save every teacher, room and price in one zip. It is safe while classes run.

    The file holds students' work and the owner's key, so keep it as you would the server.
    """
    try:
        if restore:
            click.echo(f"Restored {count(backup.restore(file, home()), 'file')} to {home()}.")
        else:
            click.echo(f"Saved {count(backup.back_up(home(), file), 'file')} from {home()} in {file}.")
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    except (zipfile.BadZipFile, zlib.error) as error:
        raise click.ClickException(f"{file} is damaged: {error}.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot use {error.filename or file}: {error.strerror}.") from None
