"""Red flags and real cases, in the words that every game about scams shares."""

from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

Verdict: TypeAlias = Literal["scam", "risky", "sound"]
Inquiry: TypeAlias = Literal["who", "registered", "source", "withdraw", "holder"]


class Note(Struct, frozen=True):
    """A verdict, a flag or a real case, in words."""

    title: str
    text: str
    source: str = ""


class Guide(Struct, frozen=True):
    """The words that every offer shares."""

    notice: str
    after_a_scam: tuple[str, ...]
    verdicts: dict[Verdict, Note]
    checks: dict[Inquiry, str]
    schemes: dict[str, str]
    flags: dict[str, Note]
    cases: dict[str, Note]


@cache
def guide() -> Guide:
    return msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=Guide)
