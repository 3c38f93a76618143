"""Bots for Offers. They see what a player sees: the message, and the checks that they pay for."""

import re
from collections.abc import Sequence
from random import Random

from cryptogames.debriefs.scams import Inquiry
from cryptogames.engine import Bot, Move
from cryptogames.games.offers.rules import Check, Judge, Mark, Next, OffersView

# The careful bot cannot read, so it looks for these words. They were chosen with this deck open.
ALARMING = re.compile(
    "no record|no trades|anonymous|copied|lookalike|blocked|hijacked|warning list|same message"
    "|another fee|take everything|any moment|minutes after|secretly",
    re.IGNORECASE,
)
RISKY = re.compile("can fall|not insured|less than|could lose|or lose|could fail", re.IGNORECASE)
WORRYING = re.compile(
    r"can't name|private|recovery words in|backup phrase|all tokens|in crypto|within|\btax\b|unlock|zero"
    r"|don't tell|never had|ever loses|government|double back|down (to|\d)|not covered|drops|has a .* fee",
    re.IGNORECASE,
)
BEST_FIRST: tuple[Inquiry, ...] = ("who", "source", "holder", "registered", "withdraw")


def trusting(view: OffersView, moves: Sequence[Move], rng: Random) -> Move:
    """Checks nothing and believes everything."""
    return Next() if view.reveal else Judge("sound")


def paranoid(view: OffersView, moves: Sequence[Move], rng: Random) -> Move:
    """Checks nothing and calls everything a scam."""
    return Next() if view.reveal else Judge("scam")


def careful(view: OffersView, moves: Sequence[Move], rng: Random) -> Move:
    """Checks before it decides, and saves its tokens once it has found something alarming."""
    if view.reveal:
        return Next()
    found = " ".join(view.findings.values())
    alarmed = ALARMING.search(found)
    checks = [] if alarmed else [Check(question) for question in BEST_FIRST]
    marks = [Mark(place) for place, text in enumerate(view.message.phrases) if WORRYING.search(text)]
    for move in (*checks, *marks):
        if move in moves:
            return move
    return Judge("scam" if alarmed else "risky" if RISKY.search(found) else "sound")


BOTS: dict[str, Bot] = {"careful": careful, "trusting": trusting, "paranoid": paranoid}
