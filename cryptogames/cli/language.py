"""`cryptogames language CODE`"""

from pathlib import Path

import click

from cryptogames.base import language
from cryptogames.base.paths import home
from cryptogames.cli import extraction


@click.command()
@click.argument("code")
def command(code: str) -> None:
    """Make a language's catalog for Poedit, or bring it up to date. CODE is such as fr or pt_BR."""
    path: Path = language.files().get(code) or home() / "languages" / f"{code}.po"
    try:
        phrases = [message for message in extraction.update(path) if message.id]
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from error
    done = [message for message in phrases if message.string and not message.fuzzy]
    click.echo(f"{path}: {len(done):,} of {len(phrases):,} phrases are translated.")
    for message in done:
        if language.places(str(message.id)) != language.places(str(message.string)):
            click.echo(f"Its places differ from the English, which is shown instead: {message.string}")
