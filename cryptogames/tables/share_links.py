"""A game's start as the end of a link, so that everyone who follows it is dealt the same cards."""

import base64
import re
import zlib
from collections.abc import Container
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct

from cryptogames.base.words import Refused, phrase, who
from cryptogames.catalog import spec_for
from cryptogames.engine import AnyGame, plain
from cryptogames.tables.dealer import Player, check_table
from cryptogames.tables.saves import Seating

FORMAT = 1
LONGEST = 8_000  # characters
LARGEST = 1_000_000  # bytes, unpacked
DAMAGED = phrase("This link is damaged or cut short, so this is not the shared game. Ask for the link again.")
OTHER_VERSION = phrase(
    "This link was made by another version, so this is not the shared game. Ask for a new link."
)


class Start(Struct, frozen=True, array_like=True):
    format: int
    game: str
    seed: int
    options: dict[str, Any]  # only those that cannot be left out
    mark: int  # of all the options, so that a retuned deck is never taken for the same game
    players: tuple[tuple[str, str | None], ...]  # (name, bot), with no person's own name
    timed: bool
    minutes: float | None
    answers: dict[str, str]


def write_link(game: AnyGame, seating: Seating, answers: dict[str, str]) -> str:
    """`answers` are those to the new-game form, which may name a deck that the options hold in full."""
    options = plain(game.options)
    for name in tuple(options):
        without = {key: value for key, value in options.items() if key != name}
        shorter = [without, *([without | {name: answers[name]}] if name in answers else [])]
        options = next((fewer for fewer in shorter if _deals(game, fewer)), options)
    alone = sum(not player.bot for player in seating.players) == 1
    players = tuple(
        (it.name if it.bot else "You" if alone else who(seat), it.bot)
        for seat, it in enumerate(seating.players)
    )
    usual = {field.name: field.default for field in spec_for(game.name).form()}
    chosen = {name: answer for name, answer in answers.items() if answer != usual.get(name, answer)}
    start = Start(
        FORMAT, game.name, game.seed, options, _mark(game), players, seating.timed, seating.minutes, chosen
    )
    packed = zlib.compress(msgspec.json.encode(start), 9)
    # With zeros after it, the link ends in a letter, which no chat program takes for punctuation.
    code = base64.urlsafe_b64encode(packed + bytes(3 - len(packed) % 3)).decode()
    if len(code) > LONGEST:
        raise Refused("This game’s deck is too large for a link. Use Save, and send the file.")
    return code


def read_link(code: str, name: str) -> tuple[AnyGame, Seating, dict[str, str]]:
    """The game of that name before its first move, its seating, and its answers to the form."""
    letters = re.split(r"[^\w-]", code[:LONGEST], maxsplit=1, flags=re.ASCII)[0]
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.urlsafe_b64decode(letters[: len(letters) // 4 * 4]), LARGEST)
    except zlib.error:
        raise Refused(DAMAGED) from None
    if not unpacker.eof:
        raise Refused(DAMAGED)
    try:
        start = msgspec.json.decode(text, type=Start)
        game = _shared_game(start)
        seating = Seating(tuple(Player(*player) for player in start.players), start.timed, start.minutes)
        check_table(game, seating.players, seating.minutes)
    except (ValueError, TypeError, RecursionError):
        raise Refused(OTHER_VERSION) from None
    if start.format != FORMAT:
        raise Refused(OTHER_VERSION)
    if game.name != name:
        raise Refused(
            "This link is to a game of {title:phrase}, so open it on that game’s page.",
            title=spec_for(game.name).title,
        )
    return game, seating, start.answers


def qr_code(link: str) -> str | None:
    """As SVG, unless the link is too long for one."""
    import segno

    with suppress(segno.DataOverflowError):
        return segno.make_qr(link, error="l").svg_inline(light="#fff", border=4, omitsize=True)
    return None


def _shared_game(start: Start) -> AnyGame:
    """The game that bears the link's mark. Options that are newer than the link play as they did then."""
    rules = spec_for(start.game).game
    left_out = [name for name in rules.earlier if name not in start.options]  # the oldest first
    for known in reversed(range(len(left_out) + 1)):
        newer = {name: rules.earlier[name] for name in left_out[known:]}
        game = rules(len(start.players), start.seed, **start.options, **newer)
        if _mark(game, without=newer) == start.mark:
            return game
    raise Refused(OTHER_VERSION)


def _deals(game: AnyGame, options: dict[str, Any]) -> bool:
    try:
        return bool(type(game)(game.players, game.seed, **options).options == game.options)
    except ValueError:
        return False


def _mark(game: AnyGame, without: Container[str] = ()) -> int:
    """Fractions are rounded, since Python's versions differ in the last digit of a sum."""
    rounded = msgspec.json.Decoder(float_hook=lambda text: round(float(text), 6))
    options = rounded.decode(msgspec.json.encode(game.options))
    marked = {name: value for name, value in options.items() if name not in without}
    return zlib.crc32(msgspec.json.encode(marked, order="sorted"))
