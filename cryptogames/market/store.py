"""The price histories kept on this computer: those downloaded, and those that a teacher added."""

import re
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from cryptogames.base.paths import home, write_whole
from cryptogames.base.words import Refused, Said
from cryptogames.market.landmarks import NAMES
from cryptogames.market.series import Prices

Origin = Literal["added", "downloaded"]

MAX_KEPT = 100
FILLER = re.compile(r"(?i)\b(prices?|close|daily|history|historical|data)\b")
ALIASES = {
    "BITCOIN": "BTC",
    "XBT": "BTC",
    "ETHEREUM": "ETH",
    "SPX": "SP500",
    "GSPC": "SP500",
    "SP-500": "SP500",
}


class Stored(msgspec.Struct, frozen=True):
    format: Literal[1]
    name: str
    source: str
    currency: str
    dates: tuple[date, ...]
    closes: tuple[float, ...]


class Entry(NamedTuple):
    ticker: str
    origin: Origin
    prices: Prices


def as_ticker(text: str) -> str:
    """The key that a series is kept under: "btc", "Bitcoin" and "BTC-USD" all give BTC."""
    ticker = "-".join(re.findall(r"[^\W_]+", text.upper().replace("&", "").replace("'", "")))[:40]
    ticker = re.sub(r"(?<=\w\w\w)-?USDT?$", "", ticker)
    if not ticker:
        raise Refused("{text:quoted} cannot name a price series. Use letters or digits, like BTC.", text=text)
    return ALIASES.get(ticker, ticker)


def same_asset(label: str, wanted: object) -> bool:
    """Whether two names give one ticker, as "Ethereum prices" and "ETH-USD" do."""
    texts = (FILLER.sub("", str(text or "")[:100]) for text in (label, wanted))
    tickers = {as_ticker(text) if re.search(r"[^\W_]", text) else "" for text in texts}
    synonyms = ({ticker, as_ticker(name)} for ticker, name in NAMES.items())
    return "" not in tickers and (len(tickers) == 1 or tickers in synonyms)


def loss(ticker: str, prices: Prices) -> str:
    """What adding these prices would destroy, as a sentence. It is empty if they hold all that is kept."""
    ticker = as_ticker(ticker)
    if not (path := _path(ticker, "added")).exists():
        return ""
    if not (kept := _load(path)):
        return Said("{name} is already kept, in a file that is damaged or from a newer version.", name=ticker)
    old, new = kept.prices, dict(zip(prices.dates, prices.closes, strict=True))
    lost = sum(new.get(day) != close for day, close in zip(old.dates, old.closes, strict=True))
    cost = Said(
        "{name} is already kept, from {span}. "
        "Replacing it would lose or change {lost:,} of its {all:,} prices.",
        name=ticker,
        span=old.span,
        lost=lost,
        all=len(old),
    )
    return cost if lost else ""


def save(ticker: str, prices: Prices, origin: Origin = "added") -> Entry:
    """Keep a series, in place of any with the same ticker and origin. Ask first if that is a `loss`."""
    if prices.simulated:
        raise ValueError("Simulated prices are not kept: they could be taken for real ones.")
    ticker = as_ticker(ticker)
    if not _path(ticker, origin).exists() and len(list(folder().glob("*.json"))) >= MAX_KEPT:
        raise Refused(
            "At most {n} price series are kept. Remove one: cryptogames prices remove NAME", n=MAX_KEPT
        )
    stored = Stored(1, prices.name, prices.source, prices.currency, prices.dates, prices.closes)
    try:
        write_whole(_path(ticker, origin), msgspec.json.encode(stored))
    except OSError as error:
        raise Refused(
            "Cannot save prices in {folder}: {cause}.", folder=folder(), cause=error.strerror
        ) from error
    return Entry(ticker, origin, prices)


def remove(ticker: str) -> Origin:
    """Forget a ticker's added series or, if there is none, its downloaded one."""
    for origin in ("added", "downloaded"):
        if (path := _path(as_ticker(ticker), origin)).exists():
            path.unlink()
            return origin
    raise ValueError(f"No prices are kept for {ticker}.")


def entries(ticker: str | None = None) -> list[Entry]:
    """Every readable series, or one ticker's: by ticker, an added series before a downloaded one."""
    pattern = f"{'*' if ticker is None else as_ticker(ticker)}.*.json"
    return [entry for path in sorted(folder().glob(pattern)) if (entry := _load(path))]


def damaged() -> list[Path]:
    """Files that are passed over because they cannot be read."""
    return [path for path in sorted(folder().glob("*.json")) if not _load(path)]


def folder() -> Path:
    return home() / "prices"


def _path(ticker: str, origin: Origin) -> Path:
    return folder() / f"{ticker}.{origin}.json"


def _load(path: Path) -> Entry | None:
    ticker, _, origin = path.stem.partition(".")
    try:
        return Entry(ticker, msgspec.convert(origin, Origin), _decode(path.read_bytes()))
    except (OSError, ValueError, msgspec.MsgspecError):
        return None


@lru_cache(maxsize=16)
def _decode(data: bytes) -> Prices:
    stored = msgspec.json.decode(data, type=Stored)
    return Prices(stored.dates, stored.closes, stored.name, stored.source, currency=stored.currency)
