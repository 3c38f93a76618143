"""How the world reaches a server: at which address, and through which proxy."""

import re
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

from tornado.httputil import HTTPServerRequest

LOOPBACK = (ip_network("127.0.0.0/8"), ip_network("::1"))
USUAL_PORTS = {"http": 80, "https": 443}


def read_public_url(typed: str) -> str:
    """As a browser writes an origin: in lower case, with no usual port and no last slash."""
    try:
        parts = urlsplit(typed.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise ValueError(f"{typed!r} is no web address: {error}.") from None
    if parts.scheme not in USUAL_PORTS or not re.fullmatch(r"[\w.:-]+", host):
        raise ValueError(f"{typed!r} is no web address. Write it like https://games.school.example")
    if parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ValueError(
            f"{typed!r} has more than a host and a port. Give the server a host name of its own."
        )
    origin = f"{parts.scheme}://[{host}]" if ":" in host else f"{parts.scheme}://{host}"
    return origin if port in (None, USUAL_PORTS[parts.scheme]) else f"{origin}:{port}"


def _read_address(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text.strip())
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


@dataclass(frozen=True)
class Reach:
    public_url: str | None = None
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()

    def is_proxy(self, address: str) -> bool:
        with suppress(ValueError):
            return any(_read_address(address) in network for network in self.proxies)
        return False

    def address_of(self, request: HTTPServerRequest) -> str:
        """Each proxy adds its caller at the end, so what comes before the first stranger is their own word.

        One home or phone has a whole /64 of IPv6, which counts as one address.
        """
        hops = ",".join(request.headers.get_list("X-Forwarded-For")).split(",")
        address = request.remote_ip or ""
        with suppress(ValueError):
            while hops and self.is_proxy(address):
                address = str(_read_address(hops.pop()))
        return str(ip_network((address, 64), strict=False)) if ":" in address else address

    def is_secure(self, request: HTTPServerRequest) -> bool:
        """Whether cookies are for HTTPS only. A false header would harm only its sender."""
        if self.public_url:
            return self.public_url.startswith("https:")
        return "https" in (request.protocol, request.headers.get("X-Forwarded-Proto"))
