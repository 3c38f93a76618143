"""The port that the app listens on, and the addresses at which others reach it."""

import errno
import ipaddress
import socket
import sys
from contextlib import suppress
from typing import Any, NamedTuple

import psutil
from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets

from cryptogames.app import DEFAULT_PORT

PORTS_TRIED = 50
OPEN_FILES = 8_192
# On Windows, Tornado fails beyond 512 sockets. This leaves five for each of 32 kernels, and a few over.
MOST_SOCKETS = 340 if sys.platform == "win32" else None
FULL = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\nThis server is full. Try again shortly."
# Interfaces that containers, virtual machines and VPNs add. A phone in the room can't reach them.
VIRTUAL = (
    "br-",
    "bridge",
    "docker",
    "tailscale",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "virtualbox",
    "vm",
    "wg",
)


def bind(port: int | None, lan: bool) -> list[socket.socket]:
    """Listen on `port`, or on the first free port from the default up. With `lan`, on every interface."""
    ports = range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED) if port is None else [port]
    for candidate in ports:
        try:
            return bind_sockets(candidate, "0.0.0.0" if lan else "127.0.0.1")
        except OSError as error:
            if port is not None:
                cause = (
                    "is already in use"
                    if error.errno == errno.EADDRINUSE
                    else f"is refused ({error.strerror})"
                )
                raise ValueError(f"Port {port} {cause}. Leave out --port to get a free one.") from error
    raise ValueError(f"Ports {ports[0]} to {ports[-1]} are all in use. Choose another with --port.")


class LimitedServer(HTTPServer):
    """Turns away a connection that would be one too many for the system, so that the others carry on."""

    _streams: tuple[IOStream, ...] = ()

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if MOST_SOCKETS is not None:
            self._streams = tuple(other for other in self._streams if not other.closed())
            if len(self._streams) >= MOST_SOCKETS:
                with suppress(OSError):
                    stream.socket.send(FULL)
                stream.close()
                return
            self._streams += (stream,)
        super().handle_stream(stream, address)


def allow_more_sockets() -> None:
    """Each student is an open file, and macOS starts a process with a limit of 256."""
    if sys.platform != "win32":
        import resource

        present, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if 0 <= present < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


class _Address(NamedTuple):
    ip: ipaddress.IPv4Address
    virtual: bool


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, the likeliest first. Nothing is sent to find them."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        _Address(ipaddress.IPv4Address(entry.address), virtual=name.lower().startswith(VIRTUAL))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name not in down
    ]
    found.sort(key=lambda address: (address.virtual, not address.ip.is_private))
    return [str(ip) for ip, _ in found if not (ip.is_loopback or ip.is_link_local)]
