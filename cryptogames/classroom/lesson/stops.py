"""Where a class stops in a lesson: each step has one or more parts, and Next leads from part to part."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cryptogames.catalog import spec_for
from cryptogames.classroom.storage.rows import Plan
from cryptogames.course.acts import Stage
from cryptogames.course.questions import Question
from cryptogames.course.steps import (
    AnyStep,
    Ask,
    End,
    Exit,
    Game,
    Gifts,
    Join,
    Market,
    Plot,
    Predict,
    Reveal,
    Script,
    Section,
    identified,
)

HOLD = 5  # rounds, in one market
PATIENCE = 45  # seconds
MOST_PANELS = {"match": 1, "bitconnect": 1, "offers": 1, "bubble": 2}
"""Of these games' debriefs, a lesson projects only the first few panels. The room's results have them all."""


class Stop(NamedTuple):
    step: int  # its place in the script
    part: int


def for_class(script: Script) -> Script:
    """The steps that a room keeps: a way in, the core, its end, and then the extra sections."""
    steps: list[AnyStep] = [Join(id="join", note=script.steps[0].note if script.steps else "")]
    for step in (step for step in script.steps if step.only != "alone"):
        if script.sections[step.section].extra and not script.sections[steps[-1].section].extra:
            steps.append(End(id="core-end", section=steps[-1].section))
        if isinstance(step, (Predict, Reveal)):
            step = replace(step, question=step.question.in_class or step.question)
        elif isinstance(step, Plot) and step.after:
            step = replace(step, after=step.after.in_class or step.after)
        elif isinstance(step, Game):
            try:
                plan(step)
            except ValueError as error:
                raise ValueError(
                    f"Cell {step.cell} of {script.name}.ipynb cannot be played by a class. {error}"
                ) from None
        steps.append(step)
    return replace(script, steps=(*steps, End(id="end", section=steps[-1].section)))


def short_script(title: str, steps: Sequence[AnyStep]) -> Script:
    """Steps that come from no notebook."""
    named = tuple(identified(step, ()) for step in steps)
    return Script("", title, (Section(title),), named)


def plan(step: Game) -> Plan:
    """The game with the lesson's own options. It is one market, unless the lesson seats several players."""
    spec = spec_for(step.game)
    market = spec.one_market and step.seats in (None, 1)
    size = 1 if market else step.seats or min(spec.size, spec.game.seating[-1])
    return Plan(
        game=step.game,
        options=spec.table_options(dict(step.in_class), size, step.timed),
        timed=step.timed,
        minutes=step.minutes,
        size=size,
        market=market,
        hold=HOLD if market else 0,
        teacher_releases=False,
        patience=PATIENCE if market else 2 * PATIENCE,
        answers={},
        seed=step.seed,
    )


def stages(step: AnyStep) -> tuple[Stage, ...]:
    """One for each part. A game's debrief follows these, with a part for each panel that is projected."""
    match step:
        case Predict() | Ask(Question(kind="poll")):
            return "open", "votes"
        case Reveal(asked=True):
            return ("result",)
        case Reveal() | Ask(Question(kind="question")) | Gifts() | Market() | Exit():
            return "open", "result"
        case Game():
            return ("ready", "play") if spec_for(step.game).wait_for_start else ("play",)
    return ("open",)
