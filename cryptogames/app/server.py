"""The server that the `cryptogames` command runs: Voilà, cut down to what the app needs."""

import asyncio
import logging
import socket
import threading
import webbrowser
from pathlib import Path
from typing import Any

from tornado.httputil import HTTPServerRequest
from tornado.log import gen_log
from tornado.web import RequestHandler, StaticFileHandler
from tornado.websocket import WebSocketHandler
from voila.app import Voila
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from cryptogames.app.front import Front, FrontPage, Missing
from cryptogames.app.handlers import Site, routes
from cryptogames.app.kernels import Kernels
from cryptogames.app.network import LimitedServer, allow_more_sockets, lan_addresses
from cryptogames.app.play import Play, play_routes
from cryptogames.app.scripts import CompressedOnce
from cryptogames.app.serving import (
    MAX_REQUEST_BYTES,
    collect_garbage_seldom,
    on_stop,
    other_addresses,
    web_settings,
)
from cryptogames.app.warm import WarmKernel
from cryptogames.base import environment
from cryptogames.base.paths import home
from cryptogames.catalog import load_outside_games
from cryptogames.classroom.limits import TICKET_MINUTES
from cryptogames.classroom.web.access import TeacherKey
from cryptogames.classroom.web.classroom import Classroom
from cryptogames.classroom.web.proxy import Reach
from cryptogames.classroom.web.routes import Route, classroom_routes

# Of Voilà's routes, the app keeps the kernel's socket and the front end's scripts. None of them serves,
# lists or changes a file of the user's.
KEPT_ROUTES = ("/api/kernels/", "/voila/static/", "/voila/labextensions/")
MAX_SOCKET_MESSAGE_BYTES = 64 << 20  # a file that a widget uploads is one message


class KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)  # or the answer to a quick click waits 40 ms for company
        await super().open(kernel_id)

    def write_message(self, message: Any, binary: bool = False) -> Any:
        """After a failed try, a page falls back on Jupyter's older protocol.

        Voilà would misread a binary message of that one as having billions of parts, and list them.
        """
        writer = VoilaKernelWebsocketHandler if self.selected_subprotocol else WebSocketHandler
        return writer.write_message(self, message, binary)


def our_own(handler: type[RequestHandler]) -> type[RequestHandler]:
    """What serves one of Voilà's routes here."""
    if issubclass(handler, StaticFileHandler):
        return type(handler.__name__, (CompressedOnce, handler), {})
    return KernelSocket if handler is VoilaKernelWebsocketHandler else handler


class OwnSite(Site):
    def page_url(self, request: HTTPServerRequest) -> str:
        """Kernels are for this computer. Other people's devices are sent to pages that need none."""
        here = request.host_name in ("127.0.0.1", "localhost") and "X-Forwarded-For" not in request.headers
        return super().page_url(request) if here else Front.page_url(self, request)


class App(Voila):  # type: ignore[misc]
    """Serves a folder of notebooks on sockets that are already bound."""

    keep_warm = True

    def __init__(
        self, sockets: list[socket.socket], notebooks: Path, lan: bool, max_kernels: int, reach: Reach
    ) -> None:
        # No config files: a stray voila.py in the current folder would be run.
        super().__init__(root_dir=str(notebooks), config_file_paths=[], log_level=logging.WARNING)
        self.sockets = sockets
        self.port = sockets[0].getsockname()[1]
        self.lan, self.reach = lan, reach
        self.max_kernels = max_kernels
        self.key = TeacherKey(home() / "classroom" / "key")
        self.teachers_link = f"{reach.public_url or self.url[:-1]}/teach?ticket={self.key.ticket()}"
        self.classroom = Classroom(
            "/",
            "/",
            self.key,
            lan_addresses if lan and not reach.public_url else tuple,
            notebooks=lambda: notebooks,
            reach=reach,
        )

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}/"

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        self.kernel_spec_manager.kernel_dirs = []  # kernels run this Python, whatever else is registered
        self.kernel_manager.transport_encryption = "auto"
        return (
            settings
            | web_settings(self.reach, self.lan)
            | {
                "websocket_max_message_size": MAX_SOCKET_MESSAGE_BYTES,
            }
        )

    def init_handlers(self) -> list[Route]:
        self.site = OwnSite("/", "/", Path(self.root_dir), Kernels(self.kernel_manager, self.max_kernels))
        shared = {"site": self.site}
        kept = [
            (pattern, our_own(handler), dict(*options))
            for pattern, handler, *options in super().init_handlers()
            if pattern.startswith(KEPT_ROUTES)
        ]
        ours = [("/", FrontPage, shared), *routes(self.site), *classroom_routes(self.classroom)]
        play = Play(self.site, self.classroom, "/voila/render/NAME.ipynb")
        return [*ours, *play_routes(play), *kept, (".*", Missing, shared)]

    def banner(self) -> list[str]:
        """What the terminal says once the app is up."""
        lines = [f"cryptogames is running at {self.url}"]
        lines += other_addresses(self.reach, self.lan, self.port)
        teach = f"The teacher's link (it works once, for {TICKET_MINUTES} minutes): {self.teachers_link}"
        return [*lines, *load_outside_games(), teach, "Press Ctrl+C to stop."]

    def listen(self) -> None:
        if self.lan or self.reach.public_url:
            environment.announce_network()
        # Tornado reads Jupyter's milliseconds as seconds, and warns of a timeout that is in fact sound.
        gen_log.addFilter(lambda record: "websocket_ping_timeout" not in record.getMessage())
        try:
            asyncio.run(self.serve())
        finally:
            self.stop()

    async def serve(self) -> None:
        """Answer requests until Ctrl+C or SIGTERM."""
        collect_garbage_seldom()
        stopping = on_stop()
        allow_more_sockets()
        self.classroom.start()
        server = LimitedServer(self.app, max_body_size=MAX_REQUEST_BYTES)
        server.add_sockets(self.sockets)
        warm = WarmKernel(self.kernel_manager)
        if self.keep_warm:
            self.site.kernels.warm = warm
            warm.prepare()
        print(*self.banner(), sep="\n", flush=True)
        if self.open_browser:
            as_teacher = f"{self.teachers_link}&front=1"  # spends the printed link, which a class may see
            threading.Thread(target=webbrowser.open, args=[as_teacher], daemon=True).start()
        await stopping.wait()
        server.stop()
        warm.close()
        self.classroom.close()
        await self.kernel_manager.shutdown_all(now=True)
