"""Saved tables: the file that a player keeps, and the copy that lets a refresh resume."""

import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Protocol

import msgspec
from msgspec import Struct

from cryptogames.base.paths import home, write_whole
from cryptogames.base.words import Refused, who
from cryptogames.catalog import damaged, read_json, replay
from cryptogames.engine import AnyGame, Seat
from cryptogames.tables.dealer import Player, check_table

KEPT_DAYS = 7
MOST_KEPT = 500


class Seating(Struct, frozen=True):
    """What a table adds to a game's record."""

    players: tuple[Player, ...]
    timed: bool = True
    minutes: float | None = None


class Standing(Struct, frozen=True, omit_defaults=True):
    """Where a table on one's own screen stands, beyond its recorded moves. A save need not say."""

    paused: bool = False
    hurried: bool = False
    seconds: Annotated[float, msgspec.Meta(ge=0, le=1e9)] = 0  # of play so far
    kept: tuple[tuple[Seat, Any], ...] = ()  # held passes, and moves sent ahead of time
    answers: dict[str, str] = {}  # to the new-game form


Saved = tuple[AnyGame, Seating, Standing]


def write_save(game: AnyGame, seating: Seating, standing: Standing | None = None) -> bytes:
    """A record with more members, so that `replay` reads the same file."""
    table = {"table": seating} | ({"standing": standing} if standing else {})
    return msgspec.json.encode(msgspec.structs.asdict(game.record()) | table)


def read_save(data: bytes) -> Saved:
    """A saved table, or a bare record with people in every seat. Anything else raises `ValueError`."""
    saved = read_json(data)
    game = replay(saved)
    if "table" not in saved:
        return game, Seating(tuple(Player(who(seat)) for seat in game.seats)), Standing()
    try:
        seating = msgspec.convert(saved["table"], Seating)
        check_table(game, seating.players, seating.minutes)
        standing = msgspec.convert(saved.get("standing", {}), Standing)
        kept = tuple((seat, game.read_move(move)) for seat, move in standing.kept)
        if any(seat not in game.seats for seat, _ in kept):
            raise Refused("It keeps a move for a seat that is not at the table.")
    except ValueError as error:
        raise damaged(error) from None
    return game, seating, msgspec.structs.replace(standing, kept=kept)


class Keeper(Protocol):
    """Where a table keeps its game against a refresh."""

    def read(self) -> bytes | None: ...

    def write(self, save: bytes) -> None: ...


class Autosave:
    """One browser tab's game. The tab holds only the token, since the record would show it every card."""

    def __init__(self, token: str) -> None:
        if not re.fullmatch("[0-9a-f]{32}(-[0-9a-f]{1,8})?", token):
            raise Refused("This tab's earlier game cannot be found.")
        self.path = home() / "tables" / f"{token}.json"
        _forget_old(self.path.parent)

    def read(self) -> bytes | None:
        with suppress(OSError):
            return self.path.read_bytes()
        return None

    def write(self, save: bytes) -> None:
        write_whole(self.path, save)

    def latest(self) -> bytes | None:
        """The last game kept under this token, with whatever mark of a table's options follows it."""
        with suppress(OSError):
            if paths := self._all_marks():
                return max(paths, key=lambda path: path.stat().st_mtime).read_bytes()
        return None

    def erase(self) -> None:
        """Delete all of those games."""
        with suppress(OSError):
            for path in self._all_marks():
                path.unlink()

    def _all_marks(self) -> list[Path]:
        return [*self.path.parent.glob(f"{self.path.stem}*.json")]


def _forget_old(folder: Path) -> None:
    with suppress(OSError):  # another kernel may be tidying too
        ages = sorted((time.time() - path.stat().st_mtime, path) for path in folder.glob("*.json"))
        for rank, (age, path) in enumerate(ages):
            if rank >= MOST_KEPT or age > KEPT_DAYS * 24 * 3600:
                path.unlink()
