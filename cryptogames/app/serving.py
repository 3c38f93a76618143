"""What the command's two servers share: the one with kernels, and the one for a whole school."""

import asyncio
import gc
import logging
import signal
from typing import Any

from tornado.web import RequestHandler

from cryptogames.app.network import lan_addresses
from cryptogames.classroom.web.proxy import Reach

log = logging.getLogger(__name__)

MAX_REQUEST_BYTES = 1 << 20
COLLECT_EVERY = (10_000, 10, 100)  # new objects; young collections; and those of the middle-aged


def _log_failure(handler: RequestHandler) -> None:
    """In place of Tornado's line for each request, whose address may hold a key or a name."""
    if handler.get_status() >= 500:
        log.error(f"{type(handler).__name__} answered with status %d", handler.get_status())


def web_settings(reach: Reach, lan: bool) -> dict[str, Any]:
    secure = (reach.public_url or "").startswith("https:")
    settings = {
        "allow_remote_access": lan
        or bool(reach.public_url),  # or else the Host header must name this machine
        "compress_response": True,
        "log_function": _log_failure,
        "cryptogames_public_url": reach.public_url,
        "xsrf_cookie_kwargs": {"samesite": "Lax", "secure": secure},
    }
    return settings | {"allow_origin": reach.public_url} if reach.public_url else settings


def other_addresses(reach: Reach, lan: bool, port: int) -> list[str]:
    """For the terminal."""
    if reach.public_url:
        return [f"For everyone else: {reach.public_url}/"]
    if not lan:
        return []
    found = [f"On the local network: http://{address}:{port}/" for address in lan_addresses()]
    return found or ["This machine is on no network, so no other device can reach the app yet."]


def collect_garbage_seldom() -> None:
    """Call this once all is imported. With a thousand tables, a full collection stops every class."""
    gc.freeze()
    gc.set_threshold(*COLLECT_EVERY)


def on_stop() -> asyncio.Event:
    """It is set by Ctrl+C or SIGTERM."""
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
    return stopping
