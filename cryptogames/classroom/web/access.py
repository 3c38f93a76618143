"""The teacher's key, for a server that has no login."""

import hashlib
import hmac
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from cryptogames.classroom.limits import TICKET_MINUTES


class Tickets(Protocol):
    def ticket(self) -> str:
        """For a link that signs in one more of the teacher's devices."""


class TeacherKey:
    """It is kept in a file, so that the teacher's cookie outlasts a restart, and it is never shown."""

    def __init__(self, path: Path) -> None:
        self.text = _read(path) or _write(path)
        # Browsers share cookies between the ports of a host, so each key has a cookie of its own.
        self.cookie = "cryptogames-" + hashlib.sha256(self.text.encode()).hexdigest()[:8]
        self._tickets: dict[str, float] = {}  # when each expires, by the clock that runs during sleep

    def fits(self, given: str) -> bool:
        return hmac.compare_digest(given.encode(errors="replace"), self.text.encode())

    def ticket(self) -> str:
        """What a link holds in place of the key. It works once, and not for long."""
        now, ticket = time.time(), secrets.token_hex(16)
        self._tickets = {it: expires for it, expires in self._tickets.items() if expires > now}
        self._tickets[ticket] = now + TICKET_MINUTES * 60
        return ticket

    def redeem(self, ticket: str) -> bool:
        return self._tickets.pop(ticket, 0) > time.time()


def _read(path: Path) -> str | None:
    with suppress(OSError, ValueError):
        if re.fullmatch("[0-9a-f]{32}", text := path.read_text(encoding="ascii").strip()):
            return text
    return None


def _write(path: Path) -> str:
    text = secrets.token_hex(16)
    with suppress(OSError):  # with nowhere to keep it, the key lasts until the server stops
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        path.write_text(text, encoding="ascii")
    return text
