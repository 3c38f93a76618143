"""What a page of the site can show while its Python is still on the way."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import msgspec

from cryptogames.base import language
from cryptogames.catalog import new_game
from cryptogames.course import steps
from cryptogames.course.group import Group
from cryptogames.course.reader import READER
from cryptogames.course.screens import own_stage, screen
from cryptogames.course.steps import Script
from cryptogames.course.work import Response, Work
from cryptogames.engine import Move, plain
from cryptogames.games.moon.types import Buy, Draw, Ready
from cryptogames.pages.worker import PageTable
from cryptogames.site.blocks import table_arguments
from cryptogames.tables.dealer import Timer, default_speed

SEEDS_TRIED = 8
OPENER_SEEDS = 500  # of which a visitor's first game has one, at random

Traits: TypeAlias = dict[str, Any]


class FirstTurn(NamedTuple):
    seeds: list[int]  # that all begin with the same card
    after: dict[str, Traits]  # by the kinds of the moves that one tap makes, such as "ready draw"


class _Stopped:
    """A loop in which no time passes, and each of its timers."""

    def time(self) -> float:
        return 0

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer:
        return self

    def cancel(self) -> None:
        pass


def first_sight(step: steps.Game) -> Traits | None:
    """A table before its first move, unless the shuffle already shows in it."""
    seeds = range(SEEDS_TRIED) if step.seed is None else [step.seed]
    first, *others = (_traits_after(step, seed, ()) for seed in seeds)
    return first if all(other == first for other in others) else None


def first_turns(step: steps.Game) -> list[FirstTurn]:
    """For the opener, one for each card that can come first. Other tables wait for Python."""
    if not (step.game == "moon" and step.options.get("opener")):
        return []
    hold: tuple[Move, ...] = (Ready(), Draw())
    seeds_by_card = defaultdict(list)
    for seed in range(OPENER_SEEDS) if step.seed is None else [step.seed]:
        game = new_game(step.game, 1, seed, **step.options)
        buy = next(move for move in game.legal_moves(0) if isinstance(move, Buy))
        for move in hold:
            game.play(0, move)
        seeds_by_card[game.view(0).card].append(seed)
    taps = {" ".join(move.kind for move in moves): moves for moves in (hold, (buy, *hold))}
    return [
        FirstTurn(seeds, {tap: _traits_after(step, seeds[0], moves) for tap, moves in taps.items()})
        for seeds in seeds_by_card.values()
    ]


def _traits_after(step: steps.Game, seed: int, moves: Sequence[Move]) -> Traits:
    traits: dict[str, str] = {}

    def post(**news: Any) -> None:
        traits.update(news.get("set", {}))

    given: dict[str, Any] = table_arguments(step) | {"seed": seed}
    table = PageTable(_Stopped(), post, speed=default_speed(), **given)
    for move in moves:
        table.receive({"type": "move", "seat": 0, "move": plain(move)})
    return {"phrases": language.phrases_in("\n".join(traits.values())), **traits}  # learnt before it is drawn


def once_checked(script: Script, index: int) -> dict[str, Any] | None:
    """A card's screen once the step `by` is checked, without the reader's answers, unless play decides it."""
    step = script.steps[index]
    by = step
    if isinstance(step, steps.Plot) and step.after:
        reveals = (other for other in script.steps[:index] if isinstance(other, steps.Reveal))
        by = next((reveal for reveal in reveals if reveal.question.id == step.after.id), step)
    questions = steps.questions_of(by)
    known = isinstance(by, steps.Gifts) or all(question.answer is not None for question in questions)
    if isinstance(by, steps.Predict) or not (questions and known):
        return None
    work = Work(responses={question.id: Response(shown=True) for question in questions})
    group = Group(script.steps, {READER: work}, alone=True)
    shown = screen(script, index, group, READER, own_stage(step, work))
    return {"by": by.id, "screen": msgspec.to_builtins(shown)}
