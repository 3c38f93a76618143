"""A beginner's bot at work: a mistake becomes an explanation, not a crash."""

import inspect
import os
import traceback
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from cryptogames.base.paths import PACKAGE
from cryptogames.engine import AnyGame, Bot, IllegalMove, Move, Seat
from cryptogames.usercode.time_limit import Overdue, TimeLimit

SHOWN_MOVES = 8
SHAPE = "def my_bot(view, legal_moves, rng):"


class Fault(Exception):
    """What someone's code did wrong, and what to try."""


def move_bot(
    game: AnyGame,
    seat: Seat,
    bot: Bot,
    rng: Random,
    play: Callable[[Seat, Move], None],
    time_limit: TimeLimit | None = None,
) -> None:
    """Ask a bot, and `play` its answer. A mistake raises `Fault`, and changes nothing.

    Keep one `time_limit` for many moves. Without it, a bot that is not ours gets one for this move.
    """
    if time_limit is None and not (getattr(bot, "__module__", None) or "").startswith("cryptogames."):
        with TimeLimit() as time_limit:
            return move_bot(game, seat, bot, rng, play, time_limit)
    move = ask(bot, game.view(seat), game.legal_moves(seat), rng, time_limit)
    try:
        return play(seat, move)
    except IllegalMove as refusal:
        raise Fault(refused(move, refusal, game.legal_moves(seat))) from None


def ask(bot: Bot, view: object, legal: Sequence[Move], rng: Random, time_limit: TimeLimit | None) -> Any:
    """Whatever the bot returns. If it raises or hangs, `Fault` says so."""
    try:
        return time_limit.call(bot, view, legal[:], rng) if time_limit else bot(view, legal[:], rng)
    except Overdue as overdue:
        raise Fault(hung(overdue)) from None
    except (Exception, SystemExit) as error:
        if isinstance(error, TypeError) and not _takes_three(bot):
            raise Fault(f"must take three arguments. Begin it with: {SHAPE}") from None
        raise Fault(raised(error, _choices(legal))) from None


def hung(overdue: Overdue) -> str:
    """Code that was stopped, with the line that it was on."""
    return "\n".join(
        [
            f"did not return within {overdue.seconds:.3g} s, and was stopped",
            *_own_line(overdue.frames),
            "Is there a loop that never ends? Nothing in `view` changes until the bot returns a move.",
        ]
    )


def _own_line(stack: Sequence[traceback.FrameSummary]) -> list[str]:
    """The innermost line in the file where someone's own code began to run, if there is one."""
    frames = [frame for frame in stack if not frame.filename.startswith(f"{PACKAGE}{os.sep}")]
    if not frames:
        return []
    last = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    where = f"  in {last.name}, line {last.lineno}"
    return [f"{where}: {last.line:.200}" if last.line else where]


def raised(error: BaseException, hint: str = "") -> str:
    """An error, with the line of its author's code on which it came."""
    lines = [f"raised {type(error).__name__}: {error!s:.200}"]
    lines += _own_line(traceback.extract_tb(error.__traceback__))
    if isinstance(error, AttributeError) and (fields := getattr(error.obj, "__struct_fields__", None)):
        lines.append(f"A {type(error.obj).__name__} has: {', '.join(fields)}.")
    elif isinstance(error, AttributeError) and isinstance(error.obj, dict):
        lines.append(f"That is a dict. Use square brackets, with one of: {list(error.obj)!r:.200}")
    elif hint:
        lines.append(hint)
    return "\n".join(lines)


def _takes_three(bot: Bot) -> bool:
    try:
        inspect.signature(bot).bind(None, None, None)
    except (TypeError, ValueError):
        return False
    return True


def refused(move: object, refusal: object, legal: Sequence[Move]) -> str:
    """Why an answer was not played."""
    return f"{_why_not(move, refusal)}\n{_choices(legal)}"


def _why_not(move: object, refusal: object) -> str:
    if move is None:
        return "returned nothing. Every way through it needs a return: end with `return legal_moves[0]`."
    if isinstance(move, (list, tuple)):
        return "returned a list. Return one move: the bot is asked again if it may make another."
    if isinstance(move, type):
        return f"returned the class {move.__name__}. Add brackets to make a move: {move.__name__}(...)."
    if isinstance(move, (Move, dict)):
        return f"played {move!r:.120}, which was refused. {refusal}"
    return f"returned {move!r:.120}, which is not a move. Return one of legal_moves."


def _choices(legal: Sequence[Move]) -> str:
    more = f" and {len(legal) - SHOWN_MOVES} more" if len(legal) > SHOWN_MOVES else ""
    return f"Its legal moves were: {', '.join(map(repr, legal[:SHOWN_MOVES]))}{more}."
