"""The `cryptogames` command. Each subcommand is the `command` of the module with its name."""

import asyncio
import importlib
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

import click

from cryptogames.app import DEFAULT_PORT, MAX_KERNELS, PUBLIC_URL, skip_iri_grammar
from cryptogames.base import environment
from cryptogames.base.paths import data_folder


class Subcommands(click.Group):
    """Imports only the subcommand that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return ["backup", "lab", "language", "league", "prices", "print", "site", "teachers"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        commands = {name: self.get_command(ctx, name) for name in self.list_commands(ctx)}
        rows = [(name, command.get_short_help_str(120)) for name, command in commands.items() if command]
        with formatter.section("Commands"):
            formatter.write_dl(rows)


@click.group(cls=Subcommands, invoke_without_command=True, subcommand_metavar="[COMMAND]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port to serve on; 0 picks any free one.  [default: {DEFAULT_PORT}, or the next free one]",
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--lan", is_flag=True, help="Open the app to the local network, and print its address.")
@click.option(
    "--shared", is_flag=True, help="Serve many teachers, each with rooms of their own, and no kernel."
)
@click.option(
    "--public-url",
    envvar=PUBLIC_URL,
    metavar="URL",
    help="The address at which people reach this server through its proxy.",
)
@click.option(
    "--proxy",
    "proxies",
    envvar="CRYPTOGAMES_PROXY",
    multiple=True,
    type=ip_network,
    metavar="ADDRESS",
    help="Believe the visitors' addresses that this address or network forwards.  "
    "[default: with --public-url, this computer]",
)
@click.option(
    "--notebooks",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    metavar="DIR",
    help="Serve your own copies of the notebooks, as made by `cryptogames lab DIR`.",
)
@click.option(
    "--games",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    metavar="DIR",
    help="Add the games that the .py files in this folder define. The files are run, as any program is.",
)
@click.option(
    "--max-kernels",
    type=click.IntRange(min=1),
    default=MAX_KERNELS,
    show_default=True,
    metavar="N",
    help="How many lessons and games may be open at once. Each runs a Python kernel.",
)
@click.option("--cold", is_flag=True, help="Keep no kernel ready for the next page, which saves its memory.")
@click.version_option(package_name="cryptogames")
@click.pass_context
def main(
    ctx: click.Context,
    port: int | None,
    no_browser: bool,
    lan: bool,
    shared: bool,
    public_url: str | None,
    proxies: tuple[IPv4Network | IPv6Network, ...],
    notebooks: Path | None,
    games: Path | None,
    max_kernels: int,
    cold: bool,
) -> None:
    """Card games that teach bull and bear markets, volatility and scams.

    With no command, serves the app and opens it in your browser.
    """
    skip_iri_grammar()
    if games:
        environment.announce_games(games)
    if ctx.invoked_subcommand:
        refuse_app_options(ctx)
        return
    from cryptogames.app.network import bind
    from cryptogames.classroom.web.proxy import LOOPBACK, Reach, read_public_url

    notebooks = notebooks or data_folder("notebooks")
    try:
        reach = (
            Reach(read_public_url(public_url), proxies or LOOPBACK) if public_url else Reach(None, proxies)
        )
        sockets = bind(port, lan)
        if shared:
            from cryptogames.app.shared import serve

            asyncio.run(serve(sockets, notebooks, lan, reach))
            return
    except ValueError as error:
        raise click.ClickException(str(error)) from error
    from cryptogames.app.server import App

    app = App.instance(sockets, notebooks, lan=lan, max_kernels=max_kernels, reach=reach)
    app.open_browser, app.keep_warm = not no_browser, not cold
    app.initialize([])
    app.start()


def refuse_app_options(ctx: click.Context) -> None:
    """An option of the app, written before a subcommand, would be ignored: say so."""
    for option in ctx.command.params:
        given = ctx.get_parameter_source(option.name or "") is click.core.ParameterSource.COMMANDLINE
        if given and option.name != "games":
            raise click.UsageError(
                f"{option.opts[0]} is an option of the app. "
                f"Options of `{ctx.invoked_subcommand}` go after that word."
            )
