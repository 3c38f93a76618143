"""What play says about the prediction that was made before it: a student's own, or a whole class's."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from cryptogames.base.language import places
from cryptogames.base.words import phrase, say
from cryptogames.catalog import spec_for
from cryptogames.course.questions import QUESTIONS
from cryptogames.engine import AnyGame, Seat
from cryptogames.games.bubble.charts import NEAR, SMALL_BUBBLE
from cryptogames.games.bubble.findings import BUBBLE
from cryptogames.games.bubble.types import WORTH
from cryptogames.games.moon.types import START_CASH
from cryptogames.spec import Figures, Seated

MILLION = 1_000_000


SENTENCES = {
    "won": phrase("It won {percent}% of its games."),
    "caught": phrase("Bitconnect halved your hand, to {score:dollars}."),
    "dodged": phrase("You kept all of your {score:dollars}."),
    "mistakes": phrase("Right: {right}. Scams trusted: {missed_scam}. False alarms: {false_alarm}."),
    "rich": phrase(
        "{rich} of {all} {all:student|students} reached a million. The richest had {best:dollars}."
    ),
    "poorer": phrase("{poorer} of {all} {all:student|students} ended with less than they started with."),
    "peak": phrase(
        "In {rounds} {rounds:round|rounds} the price peaked at {market_peak:dollars}. "
        "A token was worth {worth:dollars}."
    ),
    "second peak": phrase(
        "In {rounds} {rounds:round|rounds} the second market peaked at {market_peak:dollars}. "
        "The first peaked at {first_market_peak:dollars}."
    ),
    "short first": phrase(
        "In {rounds} {rounds:round|rounds} the second market peaked at {market_peak:dollars}. "
        "The first peaked at {first_market_peak:dollars}, but was stopped after round {first_market_rounds}."
    ),
    "unsold": phrase("You never sold."),
    "top": phrase("You sold at the very top."),
    "below": phrase("Your best sale was {percent:,}% below the top."),
}


class Outcome(Struct, frozen=True):
    """The choice of a prediction that came true, and a sentence with its facts. It is kept in English."""

    question: str
    choice: str
    words: str
    facts: dict[str, Any]

    @property
    def detail(self) -> str:
        """The sentence, in the reader's language."""
        return say(self.words, **self.facts)


_ASKED = QUESTIONS | {it.in_class.id: it.in_class for it in QUESTIONS.values() if it.in_class}


def outcome(question: str, choice_id: str, sentence: str, /, **facts: Any) -> Outcome:
    """Of the facts, it keeps those that this one of `SENTENCES` names."""
    asked, words = _ASKED[question], SENTENCES[sentence]
    named = {name: facts[name] for name in sorted(places(words))}
    return Outcome(question, asked.choices[asked.choice_ids.index(choice_id)], words, named)


def of_win_rate(rate: float) -> Outcome:
    choice = "low" if rate < 0.2 else "even" if rate <= 0.4 else "high"
    return outcome("bot-place", choice, "won", percent=round(100 * rate))


def _dodged(figures: Any) -> Outcome:
    choice = "caught" if figures["held_bitconnect"] else "dodged"
    return outcome("dodge", choice, choice, **figures)


def _mistakes(figures: Any) -> Outcome | None:
    missed, alarms = figures["missed_scam"], figures["false_alarm"]
    if not (missed or alarms or figures["right"] or figures["misjudged_risk"]):
        return None
    choice = "trusting" if missed > alarms else "wary" if alarms > missed else "neither"
    return outcome("spot-the-scam", choice, "mistakes", **figures)


def _millionaires(everyone: Sequence[Any]) -> Outcome:
    rich = sum(figures["score"] >= MILLION for figures in everyone)
    facts = {"rich": rich, "all": len(everyone), "best": max(figures["score"] for figures in everyone)}
    choice = "most" if 2 * rich > len(everyone) else "some" if rich else "none"
    return outcome("class-millionaires", choice, "rich", **facts)


def _poorer(everyone: Sequence[Any]) -> Outcome:
    poorer, total = sum(figures["score"] < START_CASH for figures in everyone), len(everyone)
    choice = "most" if 2 * poorer > total else "some" if 4 * poorer > total else "few"
    return outcome("class-poorer", choice, "poorer", poorer=poorer, all=total)


def _peak(figures: Any) -> Outcome | None:
    times = figures["market_peak"] / WORTH
    choice = "bubble" if times >= BUBBLE else "small" if times >= 1 + SMALL_BUBBLE else "near"
    return outcome("bubble-peak", choice, "peak", **figures | {"worth": WORTH}) if figures["rounds"] else None


def _second_peak(figures: Any) -> Outcome | None:
    now, before = figures["market_peak"], figures["first_market_peak"]
    if not (before and figures["rounds"]):
        return None
    choice = "same" if abs(now - before) <= NEAR * before else "lower" if now < before else "higher"
    sentence = "short first" if figures["first_market_rounds"] < figures["rounds"] else "second peak"
    return outcome("second-market", choice, sentence, **figures)


_OWN: dict[str, Callable[[Figures], Outcome | None]] = {
    "bitconnect": _dodged,
    "offers": _mistakes,
    "bubble": lambda figures: _second_peak(figures) or _peak(figures),
}
_OF_A_MARKET = {"bubble-peak": _peak, "second-market": _second_peak}
_SHARED: dict[str, Callable[[Sequence[Figures]], Outcome]] = {
    "class-millionaires": _millionaires,
    "class-poorer": _poorer,
}
SETTLED_BY = {
    "dodge": "bitconnect",
    "spot-the-scam": "offers",
    **dict.fromkeys(_SHARED, "moon"),
    **dict.fromkeys(_OF_A_MARKET, "bubble"),
}
"""The game that settles each of these predictions."""


def of_game(game: AnyGame, seat: Seat) -> Outcome | None:
    """None until the game is over, and for a game that no prediction is about."""
    if game.name not in _OWN or game.to_move():
        return None
    whole = Seated(0, game, seat, game, 0, frozenset(range(len(game.steps))), False)
    return _OWN[game.name](spec_for(game.name).figures([whole]))


def of_class(question: str, everyone: dict[int, Figures], own_pace: bool) -> Outcome | dict[int, Outcome]:
    """From the figures of those who played: one outcome for them all, or else each student's own."""
    if question in _SHARED:
        return _SHARED[question]([*everyone.values()]) if everyone else {}
    judge = _OF_A_MARKET.get(question) or _OWN[SETTLED_BY[question]]
    each = {student: found for student, figures in everyone.items() if (found := judge(figures))}
    if each and question in _OF_A_MARKET and not own_pace:
        return max(each.values(), key=[*each.values()].count)  # the fullest market's, as in the debrief
    return each
