"""`cryptogames --shared`: a server for many teachers. It has no kernel, and no route that could start one."""

import asyncio
import socket
from pathlib import Path
from typing import Any

from jupyter_server.auth import IdentityProvider, User
from tornado import httputil, web

from cryptogames.app.for_it import for_it_route
from cryptogames.app.front import Front, FrontPage, Missing, front_routes
from cryptogames.app.network import LimitedServer, allow_more_sockets, lan_addresses
from cryptogames.app.play import Play, play_routes
from cryptogames.app.serving import (
    MAX_REQUEST_BYTES,
    collect_garbage_seldom,
    on_stop,
    other_addresses,
    web_settings,
)
from cryptogames.base import environment
from cryptogames.base.paths import home
from cryptogames.catalog import load_outside_games
from cryptogames.classroom import logs
from cryptogames.classroom.limits import TICKET_MINUTES, Allowances
from cryptogames.classroom.school import quotas
from cryptogames.classroom.school.staff import OWNER, Staff
from cryptogames.classroom.web.access import TeacherKey
from cryptogames.classroom.web.classroom import Classroom
from cryptogames.classroom.web.handlers import policy
from cryptogames.classroom.web.proxy import Reach
from cryptogames.classroom.web.routes import Route, classroom_routes

# In seconds.
IDLE_CONNECTION = 150  # longer than Caddy keeps one, so that it never sends on one that is closing
SLOWEST_BODY = 120
HTTPS_ONLY_FOR = 180 * 24 * 60 * 60


class Anyone(IdentityProvider):
    """Jupyter's own would give each visitor a name, in a cookie."""

    def get_user(self, handler: web.RequestHandler) -> User:
        return User("visitor")


class Health(web.RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Type", "text/plain")
        self.set_header("Cache-Control", "no-store")
        self.finish("ok\n")

    head = get


class TooMany(web.RequestHandler):
    def prepare(self) -> None:
        self.set_status(429)
        self.set_header("Content-Type", "text/plain")
        self.set_header("Retry-After", 10)
        self.finish("Too many requests have come from this network. Try again shortly.\n")


def shared_routes(front: Front, classroom: Classroom, play: Play) -> list[Route]:
    """Each needs its row in tests/app/test_roles.py."""
    return [
        ("/", FrontPage, {"site": front}),
        *front_routes(front),
        for_it_route(front),
        *classroom_routes(classroom),
        ("/health", Health, {}),
        *play_routes(play),
        (r"/voila/render/([\w-]+)\.ipynb", web.RedirectHandler, {"url": "/play/{0}", "permanent": False}),
        (".*", Missing, {"site": front}),
    ]


class SharedApp(web.Application):
    def __init__(self, notebooks: Path, lan: bool, reach: Reach) -> None:
        self.reach = reach
        addresses = lan_addresses if lan and not reach.public_url else tuple
        key = TeacherKey(home() / "classroom" / "key")
        self.classroom = Classroom(
            "/", "/", key, addresses, notebooks=lambda: notebooks, reach=reach, shared=True
        )
        self.play = Play(front := Front("/", "/", notebooks), self.classroom)
        self.routes = shared_routes(front, self.classroom, self.play)
        self._requests = Allowances(quotas.REQUESTS, quotas.MOST_VISITORS)
        headers = {"Content-Security-Policy": policy(reach.public_url), "Referrer-Policy": "same-origin"}
        if (reach.public_url or "").startswith("https:"):
            headers["Strict-Transport-Security"] = f"max-age={HTTPS_ONLY_FOR}"
        settings: dict[str, Any] = web_settings(reach, lan) | {
            "identity_provider": Anyone(token=""),
            "headers": headers,
            "cryptogames_shared": True,
        }
        super().__init__(list(self.routes), **settings)

    def find_handler(self, request: httputil.HTTPServerRequest, **kwargs: Any) -> Any:
        address = self.reach.address_of(request)
        if not self._requests.of(address, asyncio.get_running_loop().time).spend():
            return self.get_handler_delegate(request, TooMany)
        return super().find_handler(request, **kwargs)

    def serve_on(self, sockets: list[socket.socket]) -> LimitedServer:
        self.classroom.start()
        server = LimitedServer(
            self,
            max_body_size=MAX_REQUEST_BYTES,
            idle_connection_timeout=IDLE_CONNECTION,
            body_timeout=SLOWEST_BODY,
        )
        server.limit_each_address(quotas.MOST_CONNECTIONS, but=self.reach.is_proxy)
        server.add_sockets(sockets)
        return server


def _owners_way_in(staff: Staff, address: str) -> str:
    """A link is printed only for the first sign-in, since a service's terminal is its log."""
    if staff.devices(OWNER):
        return "For a link that signs the owner in, run: cryptogames teachers link"
    link = f"{address}/teach?ticket={staff.ticket(OWNER, TICKET_MINUTES * 60)}"
    return f"The owner's link (it works once, for {TICKET_MINUTES} minutes): {link}"


async def serve(sockets: list[socket.socket], notebooks: Path, lan: bool, reach: Reach) -> None:
    """Answer requests until Ctrl+C or SIGTERM."""
    logs.be_discreet()
    environment.announce_network()
    allow_more_sockets()
    collect_garbage_seldom()
    stopping, port = on_stop(), sockets[0].getsockname()[1]
    app = SharedApp(notebooks, lan, reach)
    server = app.serve_on(sockets)
    assert app.classroom.school
    staff, host = app.classroom.school.staff, next(iter(app.classroom.addresses()), "127.0.0.1")
    staff.address = address = reach.public_url or f"http://{host}:{port}"
    lines = [f"cryptogames is running at http://127.0.0.1:{port}/", *other_addresses(reach, lan, port)]
    if not (lan or reach.public_url):
        lines.append("Only this computer can reach it. Put a proxy with TLS in front, and give --public-url.")
    lines += [*load_outside_games(), _owners_way_in(staff, address), "Press Ctrl+C to stop."]
    print(*lines, sep="\n", flush=True)
    await stopping.wait()
    server.stop()
    app.classroom.close()
