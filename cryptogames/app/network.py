"""The port that the app listens on, and the addresses at which others reach it."""

import errno
import ipaddress
import socket
import sys
from collections.abc import Callable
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
    """Turns away a connection that would be one too many, so that the others carry on."""

    def initialize(self, *args: Any, **kwargs: Any) -> None:
        super().initialize(*args, **kwargs)
        self._streams: dict[IOStream, str] = {}  # each with its address
        self._sweep_at = 0
        self._most_each: int | None = None

    def limit_each_address(self, most: int, but: Callable[[str], bool]) -> None:
        self._most_each, self._unlimited = most, but

    def _is_full(self, address: str) -> bool:
        limits = [limit for limit in (MOST_SOCKETS, self._most_each, self._sweep_at) if limit is not None]
        if len(self._streams) < min(limits):
            return False
        self._streams = {stream: peer for stream, peer in self._streams.items() if not stream.closed()}
        self._sweep_at = 2 * len(self._streams)
        if MOST_SOCKETS is not None and len(self._streams) >= MOST_SOCKETS:
            return True
        if self._most_each is None or self._unlimited(address):
            return False
        return list(self._streams.values()).count(address) >= self._most_each

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if self._is_full(address[0]):
            with suppress(OSError):
                stream.socket.send(FULL)
            stream.close()
        else:
            self._streams[stream] = address[0]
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
