"""The data at the foot of a hand-in: a reader's work and games, with no answer key, for a room to mark."""

import base64
import re
import zlib

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cryptogames.base.words import Refused
from cryptogames.course.work import Work

FORMAT = 1
BEGIN, END = "-----BEGIN CRYPTOGAMES HAND-IN-----", "-----END CRYPTOGAMES HAND-IN-----"
LARGEST = 2_000_000  # bytes, unpacked
_FOOT = re.compile(f"{BEGIN}(.*?)(?:{END}|$)".encode(), re.DOTALL)


class _Versioned(Struct):
    format: int


class HandIn(Struct):
    lesson: str  # its title
    work: Work  # with the student's name
    games: dict[str, str] = {}  # saved games, by their steps' ids
    format: int = FORMAT


def foot(hand_in: HandIn) -> str:
    """Lines that come through any editor, mail program or learning platform unchanged."""
    games = dict(hand_in.games)
    while len(data := msgspec.json.encode(replace(hand_in, games=games))) > LARGEST and games:
        del games[max(games, key=lambda step: len(games[step]))]  # or no room could read the answers
    packed = base64.encodebytes(zlib.compress(data)).decode()
    return f"{BEGIN}\n{packed}{END}\n"


def read(file: bytes) -> HandIn:
    """The foot is in ASCII, so the encoding of the text above it does not matter."""
    feet = _FOOT.findall(file.replace(b"\0", b""))
    if not feet:
        raise Refused("It is not a file that Hand in made.")
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(feet[-1]), LARGEST)
        if msgspec.json.decode(data, type=_Versioned).format <= FORMAT:
            return msgspec.json.decode(data, type=HandIn)
    except (ValueError, zlib.error, RecursionError):
        raise Refused("It is damaged: its last lines were changed or cut off. Ask for it again.") from None
    raise Refused("It was made by a newer cryptogames. Update this one to read it.")
