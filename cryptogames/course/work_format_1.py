"""Answers that a browser stored in format 1, which knew choices and games by their English words."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from cryptogames.base.words import phrase
from cryptogames.catalog import spec_for
from cryptogames.course.activities.gifts import features
from cryptogames.course.activities.hidden_market import CHOICES, STEP, WATCHED
from cryptogames.course.activities.retired import RETIRED
from cryptogames.course.outcomes import SENTENCES, Outcome
from cryptogames.course.questions import QUESTIONS, Question
from cryptogames.course.steps import AnyStep, Coins, Game, Gifts, Ponzi, questions_of
from cryptogames.course.work import Activity, Response, Work, Year

NO_TOKEN = "0" * 32  # for what was only marked as open

# Sentences that were stored with their numbers filled in.
WHOLE_SENTENCES = (
    SENTENCES["won"],
    SENTENCES["below"],
    SENTENCES["dodged"],
    phrase("Bitconnect cut your {a:dollars} to {b:dollars}."),
    phrase("Right: {a} of {b}. Scams trusted: {c}. False alarms: {d}."),
)


class _Outcome(Struct):
    choice: str
    words: str = ""
    facts: dict[str, Any] = {}
    detail: str = ""


class _Market(Struct):
    year: int = 0
    swaps: tuple[bool, ...] = ()
    simulated: bool = False
    go: int = 0


class _Year(Struct):
    year: int
    week: float
    trades: list[dict[str, Any]]
    ending: dict[str, Any] | None = None


class _Notes(Struct):
    name: str = ""
    thought: str = ""
    choices: dict[str, str] = {}
    shown: dict[str, bool] = {}
    outcomes: dict[str, _Outcome | None] = {}
    opened: dict[str, bool | str] = {}
    guesses: dict[str, Any] = {}
    market: _Market = msgspec.field(default_factory=_Market)
    years: list[_Year | None] = []


def upgraded(stored: object) -> Work:
    notes = msgspec.convert(stored, _Notes)
    work = Work(name=notes.name, thought=notes.thought)
    for name in {*notes.choices, *notes.shown, *notes.outcomes}:
        words, question = notes.choices.get(name), (QUESTIONS | RETIRED).get(name)
        response = work.responses[name] = Response(True, words, notes.shown.get(name, False))
        if question:
            response.answer = words and _key(question, words)
            if outcome := notes.outcomes.get(name):
                response.outcome = Outcome(name, _key(question, outcome.choice), *_sentence(outcome))
        elif words:  # a teacher's own, whose choice goes on under its words
            work.asked.append(Question(name, "", "poll", "", (words,), "", (words,)))
    if notes.guesses:
        (gifts,) = questions_of(Gifts(tuple(features())))
        work.responses[gifts.id] = Response(True, tuple(_key(gifts, text) for text in notes.guesses), True)
    for cover, token in notes.opened.items():
        work.activities[cover] = Activity(token=token if isinstance(token, str) else NO_TOKEN)
    if years := _years(notes):
        work.activities["market-1"] = Activity(done=len(years[0].swaps) == CHOICES, years=years)
    return work


def claim_games(work: Work, steps: Sequence[AnyStep]) -> None:
    """Give each step the game that was kept under its cover's words. A notebook's steps come one by one."""
    for step in steps:
        if (cover := _cover(step)) in work.activities:
            work.activities[step.id] = work.activities.pop(cover)


def _cover(step: AnyStep) -> str:
    match step:
        case Game(game, label):
            return f"{spec_for(game).title}: {label}"
        case Coins(tickers):
            return f"Meet the coins: Name {len(tickers)} logos"
        case Ponzi():
            return "A Ponzi scheme, from the inside: Open the books"
    return ""


def _key(question: Question, words: str) -> str:
    """Words that are no longer a choice are kept, and count as no answer."""
    return dict(zip(question.choices, question.keys, strict=True)).get(words, words)


def _sentence(outcome: _Outcome) -> tuple[str, dict[str, Any]]:
    if outcome.words:
        return outcome.words, outcome.facts
    number = r"\d+(?:,\d{3})*"
    shape = re.sub(rf"\$?{number}", "#", outcome.detail)
    for words in WHOLE_SENTENCES:
        if re.sub(r"\{.*?\}", "#", words) == shape:
            values = (int(digits.replace(",", "")) for digits in re.findall(number, outcome.detail))
            return words, dict(zip(re.findall(r"\{(\w+)", words), values, strict=True))
    return outcome.detail or outcome.choice, {}


def _years(notes: _Notes) -> list[Year]:
    """Only the go in play kept its choices. Those of the others follow from their trades."""
    market, years = notes.market, []
    for past in filter(None, notes.years[: market.go]):
        days = {trade["day"] for trade in past.trades}
        swaps = tuple(step * STEP in days for step in range(WATCHED, round(past.week * 7) // STEP))
        years.append(Year(past.year, swaps, not past.ending["span"] if past.ending else market.simulated))
    if years or market.swaps or market.year:
        years.append(Year(market.year, market.swaps[:CHOICES], market.simulated))
    return years
