"""Fetch daily prices from the Coin Metrics Community API. Nothing else here contacts another host."""

import os
import ssl
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, HTTPSHandler, Request, build_opener

import msgspec
import truststore

from cryptogames.base.words import Refused, Said, joined, phrase, say
from cryptogames.market import landmarks, store
from cryptogames.market.series import Prices

URL = "https://community-api.coinmetrics.io/v4/timeseries/asset-metrics"
CREDIT = phrase("Coin Metrics Community data, CC BY-NC 4.0")

REQUESTS, WINDOW = 10, 6.0  # The service allows this many requests in this many seconds.
TIMEOUT = 30.0
PAGE_SIZE = 10_000
MAX_PAGES = 200
MAX_PAGE_BYTES = 5_000_000
ATTEMPTS = 3
LONGEST_WAIT = 30.0
LATEST_START = date(2017, 12, 16)  # All five coins were trading by Bitcoin's 2017 peak.
STALE = timedelta(31)

Progress = Callable[[float, str], None]
"""Told the share that is done, and what is happening."""


class DownloadError(Refused):
    """Some coins did not come. `saved` holds those that did."""

    saved: Sequence[store.Entry] = ()


class Unreachable(DownloadError):
    pass


class _Row(msgspec.Struct):
    time: str
    price: float | None = msgspec.field(default=None, name="PriceUSD")


class _Page(msgspec.Struct):
    data: list[_Row]
    next_page_url: str | None = None


@dataclass
class RateLimit:
    clock: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep

    def __post_init__(self) -> None:
        self.recent: deque[float] = deque(maxlen=REQUESTS)

    def wait_turn(self) -> None:
        if len(self.recent) == REQUESTS:
            self.sleep(max(0, self.recent[0] + WINDOW + 0.2 - self.clock()))
        self.recent.append(self.clock())


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: Any) -> None:
        return None


def download(
    coins: Sequence[str] = landmarks.COINS,
    *,
    progress: Progress = lambda done, doing: None,
    timeout: float = TIMEOUT,
    limit: RateLimit | None = None,
) -> list[store.Entry]:
    """Fetch and keep each coin's whole history. If any fail, a DownloadError names them at the end."""
    limit = limit or RateLimit()
    url = os.environ.get("CRYPTOGAMES_PRICES_URL") or URL
    saved, silences = [], 0
    failed: dict[str, list[str]] = {}
    for n, coin in enumerate(coins):
        name = landmarks.NAMES.get(coin, coin)
        query = {"assets": coin.lower(), "metrics": "PriceUSD", "frequency": "1d", "page_size": PAGE_SIZE}
        rows: list[_Row] = []
        progress(n / len(coins), say("Fetching {name}", name=name))
        try:
            for page in _pages(f"{url}?{urlencode(query | {'paging_from': 'start'})}", timeout, limit):
                rows += page
                progress(n / len(coins), say("Fetching {name}: {n:,} days", name=name, n=len(rows)))
            saved.append(store.save(coin, _series(coin, name, rows), "downloaded"))
            silences = 0
        except Refused as error:
            silences = silences + 1 if isinstance(error, Unreachable) else 0
            # After two in a row, the fault is the network's, and the rest would only be a wait.
            missed = coins[n:] if silences == 2 else [coin]
            cause = Said(error.words, **error.facts)
            failed.setdefault(cause, []).extend(landmarks.NAMES.get(each, each) for each in missed)
            if silences == 2:
                break
    if failed:
        causes = [
            Said("{names} did not come: {cause}", names=", ".join(names), cause=cause)
            for cause, names in failed.items()
        ]
        kept = ", ".join(entry.prices.name for entry in saved)
        rest = (
            Said("Kept: {kept}. The other prices on this computer are unchanged.", kept=kept)
            if saved
            else Said("The prices on this computer are unchanged.")
        )
        failure = DownloadError(joined(" ", [*causes, rest]))
        failure.saved = saved
        raise failure
    progress(1, say("Done"))
    return saved


def _pages(first: str, timeout: float, limit: RateLimit) -> Iterator[list[_Row]]:
    asked = [first]
    while len(asked) <= MAX_PAGES:
        try:
            page = msgspec.json.decode(_fetch(asked[-1], timeout, limit), type=_Page, strict=False)
        except (msgspec.MsgspecError, UnicodeDecodeError):
            raise DownloadError("The answer was not prices. A network filter may be in the way.") from None
        yield page.data
        if not page.next_page_url:
            return
        if not page.next_page_url.startswith("{}://{}/".format(*urlsplit(first))):
            raise DownloadError(
                "Coin Metrics pointed to another site for the next page, which was not asked."
            )
        if page.next_page_url in asked or len(page.data) > PAGE_SIZE:
            break
        asked.append(page.next_page_url)
    raise DownloadError("Coin Metrics sent pages without end.")


def _fetch(url: str, timeout: float, limit: RateLimit) -> bytes:
    request = Request(url, headers={"User-Agent": "cryptogames", "Accept": "application/json"})
    # The system's own certificates: python.org's Python for macOS comes with none.
    opener = build_opener(_NoRedirects, HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)))
    attempt = 0
    while True:
        attempt += 1
        limit.wait_turn()
        try:
            with opener.open(request, timeout=timeout) as response:
                return _body(response, timeout)
        except HTTPError as error:
            with error:
                if attempt == ATTEMPTS or not (error.code == 429 or error.code >= 500):
                    raise DownloadError(
                        "Coin Metrics answered {code}: {reason}.", code=error.code, reason=_reason(error)
                    ) from None
            asked = error.headers.get("Retry-After", "")
            limit.sleep(min(float(asked), LONGEST_WAIT) if asked.isdecimal() else WINDOW)
        except (OSError, HTTPException, UnicodeError) as error:
            cause = getattr(error, "reason", error)
            if isinstance(cause, ssl.SSLCertVerificationError):
                raise Unreachable(
                    "This computer does not trust the site's certificate ({cause}). Check its clock, and "
                    "whether a network filter opens secure connections.",
                    cause=str(cause),
                ) from None
            if isinstance(cause, TimeoutError):
                raise Unreachable("Coin Metrics did not answer within {n:g} seconds.", n=timeout) from None
            raise Unreachable(
                "Coin Metrics could not be reached ({cause}). Is this computer offline, or behind a filter?",
                cause=str(cause),
            ) from None


def _body(response: Any, timeout: float) -> bytes:
    """The whole answer, if it neither trickles past the timeout nor outgrows a page."""
    deadline = time.monotonic() + timeout
    body = bytearray()
    while chunk := response.read1(65_536):
        body += chunk
        if time.monotonic() > deadline:
            raise TimeoutError
        if len(body) > MAX_PAGE_BYTES:
            raise DownloadError("Coin Metrics sent a page of more than {n} MB.", n=MAX_PAGE_BYTES // 10**6)
    return bytes(body)


def _reason(error: HTTPError) -> str:
    try:
        return str(msgspec.json.decode(error.read(10_000))["error"]["message"])[:200].rstrip(".")
    except (msgspec.MsgspecError, LookupError, TypeError, ValueError, OSError, HTTPException):
        return str(error.reason)


def _series(coin: str, name: str, rows: list[_Row]) -> Prices:
    try:
        closes = dict(sorted((date.fromisoformat(row.time[:10]), row.price) for row in rows if row.price))
        prices = Prices(tuple(closes), tuple(closes.values()), name, CREDIT)
    except ValueError:
        raise DownloadError("Coin Metrics sent no usable prices.") from None
    first, last = prices.dates[0], prices.dates[-1]
    if first > LATEST_START or last < date.today() - STALE or len(prices) < 0.95 * (last - first).days:
        raise DownloadError(
            "Coin Metrics sent only part of the history: {n:,} days, {span}.", n=len(prices), span=prices.span
        )
    for entry in store.entries(coin):
        if entry.origin == "downloaded" and len(prices) < 0.9 * len(entry.prices):
            raise DownloadError("Coin Metrics sent far fewer days than were downloaded before.")
    return prices
