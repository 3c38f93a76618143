"""The offers, for the game and for printed cards."""

from collections.abc import Collection
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, TypeAlias, get_args

import msgspec
from msgspec import Meta, Struct

from cryptogames.debriefs.scams import Inquiry, Verdict, guide

Channel: TypeAlias = Literal["chat", "post", "page", "email"]
Words: TypeAlias = Annotated[str, Meta(max_length=300)]

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
QUESTIONS: tuple[Inquiry, ...] = get_args(Inquiry)
MOST_PHRASES = 8


class Phrase(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """One sentence of an offer. With no flag it is harmless, and `why` may say why it only looks bad."""

    text: Words
    flag: Words = ""
    why: Words = ""


class Offer(Struct, frozen=True, forbid_unknown_fields=True):
    """A made-up message, what each check on it finds, and the answer."""

    name: Words
    verdict: Verdict
    case: Words
    channel: Channel
    sender: Words
    subject: Words
    phrases: Annotated[tuple[Phrase, ...], Meta(min_length=1, max_length=MOST_PHRASES)]
    findings: Annotated[dict[Inquiry, Words], Meta(min_length=len(QUESTIONS))]
    telling: Annotated[tuple[Inquiry, ...], Meta(max_length=len(QUESTIONS))]  # the checks that matter most
    lesson: Words
    scheme: Words = ""  # for a scam, its kind

    def __post_init__(self) -> None:
        _must_know("case", self.case, guide().cases)
        if self.scheme:
            _must_know("scheme", self.scheme, guide().schemes)
        for phrase in self.phrases:
            if phrase.flag:
                _must_know("flag", phrase.flag, guide().flags)


def _must_know(kind: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise ValueError(f"there is no {kind} called {name!r:.40}. There are: {', '.join(known)}")


@cache
def deck() -> tuple[Offer, ...]:
    """Every offer: the scams, then the risky, then the sound."""
    texts = (files(__package__).joinpath("decks", f"{verdict}.toml").read_bytes() for verdict in VERDICTS)
    return tuple(
        offer for text in texts for offer in msgspec.toml.decode(text, type=dict[str, list[Offer]])["offers"]
    )
