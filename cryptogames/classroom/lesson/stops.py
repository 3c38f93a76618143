"""Where a class stops in a lesson: each step has one or more parts, and Next leads from part to part."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec.structs import replace

from cryptogames.catalog import spec_for
from cryptogames.classroom.storage.rows import Plan, Question
from cryptogames.course import questions
from cryptogames.course.steps import (
    AnyStep,
    Ask,
    Coins,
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
)

Part: TypeAlias = Literal["open", "votes", "result", "ready", "play", "debrief"]

HOLD = 5  # rounds, in one market
PATIENCE = 45  # seconds
GIFTS = "Which of these does no real market promise?"


def for_class(script: Script) -> Script:
    """The steps that a room keeps: a way in, the core, its end, and then the extra sections."""
    steps: list[AnyStep] = [Join(id="join", note="".join(it.note for it in script.steps[:1]))]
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


def parts(step: AnyStep) -> tuple[Part, ...]:
    """A game's debrief follows these, with as many parts as it has panels."""
    match step:
        case Predict() | Ask(questions.Question(kind="poll")):
            return "open", "votes"
        case Reveal(asked=True):
            return ("result",)
        case Reveal() | Ask(questions.Question(kind="question")) | Gifts() | Market():
            return "open", "result"
        case Exit(ticket):
            results: list[Part] = ["result"] * len(ticket)
            return "open", *results
        case Game():
            return ("ready", "play") if spec_for(step.game).wait_for_start else ("play",)
    return ("open",)


def asked(step: AnyStep, lesson: str) -> dict[str, Question]:
    """By id, the questions of a step, as a room's polls keep them."""
    found: Sequence[questions.Question] = ()
    match step:
        case Gifts(features):
            return {"gifts": Question(lesson, "gifts", GIFTS, tuple(it.text for it in features), None, "")}
        case Predict(question) | Reveal(question) | Ask(question):
            found = [question]
        case Exit(ticket):
            found = ticket
    return {it.id: Question(lesson, it.kind, it.text, it.choices, it.answer, it.explanation) for it in found}


def tells(step: AnyStep, part: Part) -> bool:
    """Whether it matters who has been here: they know how a question turns out, or were given an activity."""
    return part == "result" or isinstance(step, (Game, Market, Plot, Coins))


def spoilers(steps: Sequence[AnyStep], index: int) -> list[int]:
    """The steps that can tell the result of the questions at this one."""
    step = steps[index]
    if not isinstance(step, (Predict, Reveal)):
        return [index]
    reveals = [
        n for n, it in enumerate(steps) if isinstance(it, Reveal) and it.question.id == step.question.id
    ]
    charts = [n for n, it in enumerate(steps) if isinstance(it, Plot) and it.after == step.question]
    between = range(index, max(reveals, default=len(steps)))
    return [*reveals, *charts, *(n for n in between if isinstance(steps[n], (Game, Market)))]
