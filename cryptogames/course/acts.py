"""What a student can do at a step, and what that does to their work. The rulings on marks stand here."""

import unicodedata
from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from cryptogames.base.words import Refused
from cryptogames.course.activities import hidden_market
from cryptogames.course.activities.hidden_market import CHOICES, HIDDEN_YEARS
from cryptogames.course.questions import LONGEST_ANSWER, Question
from cryptogames.course.steps import (
    AnyStep,
    Coins,
    Game,
    Gifts,
    Market,
    Plot,
    Predict,
    Reveal,
    earlier_games,
    questions_of,
)
from cryptogames.course.work import Activity, Given, Played, Response, Work, Year

MOST_YEARS = 12
ACTIVITIES = (Game, Market, Coins)

Stage: TypeAlias = Literal["open", "votes", "result", "ready", "play", "debrief"]
"""How far a step has got, for whoever is looking at it."""


class Act(Struct, frozen=True, tag_field="type", tag=str.lower):
    step: Annotated[str, Meta(max_length=200)]


class Answer(Act, frozen=True):
    question: str
    answer: Given


class Trade(Act, frozen=True):
    """Make the hidden market's next choice, or after a year's end begin another."""

    made: int  # the choices so far, in all goes, so that one sent twice counts once
    swap: bool = False


class Named(Act, frozen=True):
    """They have named all the coins."""


# A reader alone does these for themselves. In a room, the room does.


class Check(Act, frozen=True):
    """Show the result."""


class Open(Act, frozen=True):
    """Take the cover off a game or an activity."""

    token: Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]


class Finish(Act, frozen=True):
    played: Played


class Sign(Act, frozen=True):
    name: Annotated[str, Meta(max_length=60)]
    thought: Annotated[str, Meta(max_length=2000)]


InClass: TypeAlias = Answer | Trade | Named
AnyAct: TypeAlias = InClass | Check | Open | Finish | Sign


def index_of(steps: Sequence[AnyStep], step: str) -> int:
    for index, other in enumerate(steps):
        if other.id == step:
            return index
    raise Refused("This lesson has no such step.")


def apply(steps: Sequence[AnyStep], work: Work, act: AnyAct) -> None:
    """Change the work, or raise `Refused` and leave it as it was."""
    step = steps[index := index_of(steps, act.step)]
    match act, step:
        case Answer(), _:
            _answer(steps, index, work, act)
        case Trade(made=made, swap=swap), Market():
            _trade(step, work, made, swap)
        case Named(), Coins():
            _activity(work, step).done = True
        case Check(), _:
            if owes_answer(steps, index, work):
                raise Refused("Answer first.")
            for question in questions_of(step):
                _show(work, question)
        case Open(token=token), _ if not work.activity(step.id).token:
            _activity(work, step).token = token
            _activity(work, step).follows = handed_on(steps, index, work)
        case Finish(played=played), Game() if not work.activity(step.id).played:
            _activity(work, step).played = played
            _activity(work, step).done = True
        case Sign(name=name, thought=thought), _:
            work.name, work.thought = name, thought


def visit(step: AnyStep, work: Work, stage: Stage) -> None:
    """The step is on this student's screen."""
    questions = questions_of(step)
    if stage == "open":
        for question in questions:
            response = _response(work, question)
            response.offered = response.offered or not response.closed
    elif stage == "result":
        for question in questions:
            _show(work, question)
    if isinstance(step, Plot) and step.after:
        _show(work, step.after)
    if isinstance(step, ACTIVITIES) and stage in ("open", "ready", "play"):
        _activity(work, step)


def offer(step: AnyStep, work: Work) -> None:
    """The step was theirs to do, whether or not they looked at it."""
    for question in questions_of(step):
        _response(work, question).offered = True
    if isinstance(step, ACTIVITIES):
        _activity(work, step)


def reopen(step: AnyStep, work: Work) -> None:
    """Whoever was shown an answer without giving one may now give one."""
    for question in questions_of(step):
        if work.response(question).shown and work.answer(question) is None:
            _response(work, question).reopened = True


def take_response(work: Work, question: str, other: Response) -> None:
    """Add what the same student did elsewhere, and later. An answer whose result they have seen stands."""
    response = work.responses.setdefault(question, Response())
    settled = response.shown and response.answer is not None
    if other.answer is not None and not settled:
        response.answer, response.after_seeing = other.answer, other.after_seeing or response.shown
    response.offered, response.shown = response.offered or other.offered, response.shown or other.shown


def is_closed(steps: Sequence[AnyStep], question: Question, work: Work) -> bool:
    """Once they are shown its result. A prediction that has been made is also fixed by playing it out."""
    if work.response(question).closed:
        return True
    if question.kind != "prediction" or work.answer(question) is None:
        return False
    return work.response(question).outcome is not None or any(
        step.id in work.activities for step in _played_between(steps, question)
    )


def owes_answer(steps: Sequence[AnyStep], index: int, work: Work) -> bool:
    return any(
        work.answer(question) is None and not is_closed(steps, question, work)
        for question in questions_of(steps[index])
    )


def is_done(step: AnyStep, work: Work) -> bool | None:
    """Whether they did all that the step asks. None if it asks nothing."""
    if isinstance(step, ACTIVITIES):
        return work.activity(step.id).done
    questions = questions_of(step)
    return all(work.answer(question) is not None for question in questions) if questions else None


def handed_on(steps: Sequence[AnyStep], index: int, work: Work) -> dict[str, Any]:
    """The options that this step's game takes from the latest earlier one of it that they finished."""
    if isinstance(step := steps[index], Game):
        for earlier in earlier_games(steps, index, step.game):
            if played := work.activity(earlier.id).played:
                return played.sequel
    return {}


def goes(step: Market, work: Work) -> list[Year]:
    """Their goes at this step's market. The first counts."""
    return work.activity(step.id).years or [Year(step.year)]


def choices_made(years: Sequence[Year]) -> int:
    return sum(len(year.swaps) + 1 for year in years)


def _response(work: Work, question: Question) -> Response:
    return work.responses.setdefault(question.id, Response())


def _activity(work: Work, step: AnyStep) -> Activity:
    return work.activities.setdefault(step.id, Activity())


def _show(work: Work, question: Question) -> None:
    response = _response(work, question)
    response.shown, response.reopened = True, False


def _played_between(steps: Sequence[AnyStep], question: Question) -> list[AnyStep]:
    """The games and markets after the prediction is made, and before its result."""
    found: list[AnyStep] = []
    predicted = False
    for step in steps:
        if isinstance(step, (Predict, Reveal)) and step.question.id == question.id:
            if isinstance(step, Reveal):
                break
            predicted = True
        elif predicted and isinstance(step, (Game, Market)):
            found.append(step)
    return found


def _answer(steps: Sequence[AnyStep], index: int, work: Work, act: Answer) -> None:
    step = steps[index]
    question = next((asked for asked in questions_of(step) if asked.id == act.question), None)
    if question is None or is_closed(steps, question, work):
        raise Refused("That question is closed.")
    given: Given | None
    if isinstance(step, Gifts):
        given = _picks(act.answer, question, most=sum(feature.gift for feature in step.features))
    elif act.answer == () and not question.choices:  # they have rubbed out what they wrote
        given = None
    elif isinstance(act.answer, str) and not question.choices:
        given = _written(act.answer)
    elif act.answer in question.keys:
        given = act.answer
    else:
        raise Refused("That is not one of the answers.")
    response = _response(work, question)
    response.answer, response.offered, response.after_seeing = given, True, response.shown


def _picks(given: Given, question: Question, most: int) -> Given | None:
    if not isinstance(given, tuple) or not set(given) <= set(question.keys):
        raise Refused("That is not one of the answers.")
    if len(set(given)) > most:
        raise Refused("Pick at most {n}. Tap one again to take it back.", n=most)
    return tuple(sorted(set(given))) or None


def _written(typed: str) -> str:
    letters = " ".join(typed.split())
    text = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Cc", "Cs"))
    if not 0 < len(text) <= LONGEST_ANSWER:
        raise Refused("An answer has 1 to {n} characters.", n=LONGEST_ANSWER)
    return text


def _trade(step: Market, work: Work, made: int, swap: bool) -> None:
    *earlier, year = years = goes(step, work)
    if made != choices_made(years):
        return
    if len(year.swaps) < CHOICES:
        # A year that was begun on the made-up coin ends on it, even if real prices arrive meanwhile.
        simulated = hidden_market.play(year.year, year.swaps, year.simulated).simulated
        years = [*earlier, Year(year.year, (*year.swaps, swap), simulated)]
    elif len(years) < MOST_YEARS:
        years = [*years, Year((year.year + 1) % HIDDEN_YEARS)]
    else:
        raise Refused("That was the last of your {n} goes.", n=MOST_YEARS)
    activity = _activity(work, step)
    activity.years, activity.done = years, len(years[0].swaps) == CHOICES
