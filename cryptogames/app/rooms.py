"""The classroom inside a Jupyter Server. Installing the package enables this extension."""

from functools import cache
from pathlib import Path

from jupyter_server.serverapp import ServerApp

from cryptogames.app.network import lan_addresses
from cryptogames.classroom.web.classroom import Classroom
from cryptogames.classroom.web.routes import classroom_routes
from cryptogames.course.pages import find_notebooks


def mount(server: ServerApp, front_url: str | None = None) -> None:
    """Add the classroom's routes, unless the app's own extension already has."""
    if "cryptogames_classroom" not in server.web_app.settings:
        everywhere = server.ip in ("", "*", "0.0.0.0")
        addresses = lan_addresses if everywhere else tuple
        notebooks = cache(lambda: find_notebooks(Path(server.root_dir)))
        classroom = Classroom(server.base_url, front_url, None, addresses, server.root_dir, notebooks)
        server.web_app.settings["cryptogames_classroom"] = classroom
        server.web_app.add_handlers(".*$", classroom_routes(classroom))  # type: ignore[no-untyped-call]
        server.io_loop.add_callback(classroom.start)


_load_jupyter_server_extension = mount


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
