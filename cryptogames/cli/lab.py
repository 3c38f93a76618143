"""`cryptogames lab`: your own copies of the notebooks, in JupyterLab."""

from pathlib import Path

import click

from cryptogames.app.lab import copy_notebooks, run_jupyterlab
from cryptogames.base.language import set_language


@click.command("lab")
@click.argument(
    "folder",
    metavar="[DIR]",
    default="cryptogames-notebooks",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The port to serve on.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--lan", is_flag=True, help="Let a class on the local network join your rooms.")
@click.option(
    "--lang", metavar="CODE", help="The language of the tables, and of the notebooks that are copied."
)
def command(folder: Path, port: int | None, no_browser: bool, lan: bool, lang: str | None) -> None:
    """Copy the notebooks to a folder and open them in JupyterLab.

    DIR is ./cryptogames-notebooks unless you name another. A notebook that is already there is never
    overwritten; delete or rename it to get a fresh copy.
    """
    try:
        if lang:
            set_language(lang)
        copied, kept = copy_notebooks(folder)
    except ValueError as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot copy the notebooks to {folder}: {error.strerror}.") from error
    click.echo(
        f"Notebooks in {folder}: {len(copied)} copied, {len(kept)} already there and left as they were."
    )
    run_jupyterlab(folder, port, open_browser=not no_browser, lan=lan)
