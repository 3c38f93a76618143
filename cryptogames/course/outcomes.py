"""What play says about the prediction that was made before it: a student's own, or a whole class's."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct, json

from cryptogames.base.language import places
from cryptogames.base.words import phrase, say
from cryptogames.games.bubble.charts import NEAR, SMALL_BUBBLE
from cryptogames.games.bubble.findings import BUBBLE
from cryptogames.games.bubble.types import WORTH
from cryptogames.games.moon.types import START_CASH
from cryptogames.spec import Figures

MILLION = 1_000_000


SENTENCES = {
    "won": phrase("It won {percent}% of its games."),
    "faulty": phrase("No result yet: fix its mistake, which is shown below."),
    "caught": phrase("Bitconnect halved your hand, to {score:dollars}."),
    "dodged": phrase("You kept all of your {score:dollars}."),
    "mistakes": phrase("Right: {right}. Scams trusted: {missed_scam}. False alarms: {false_alarm}."),
    "rich": phrase(
        "{rich} of {all} {all:student|students} reached a million. The richest had {best:dollars}."
    ),
    "too early": phrase("Only {finished} of {all} have finished, so it is too early to say."),
    "poorer": phrase("{poorer} of {all} {all:student|students} ended with less than they started with."),
    "peak": phrase(
        "In {rounds} {rounds:round|rounds} the price peaked at {market_peak:dollars}. "
        "A token was worth {worth:dollars}."
    ),
    "second peak": phrase(
        "In {rounds} {rounds:round|rounds} the second market peaked at {market_peak:dollars}. "
        "The first peaked at {first_market_peak:dollars}."
    ),
    "shared rounds": phrase(
        "One market was stopped early. In the {rounds} {rounds:round|rounds} that both had, the second "
        "peaked at {market_peak:dollars} and the first at {first_market_peak:dollars}."
    ),
    "unsold": phrase("You never sold."),
    "top": phrase("You sold at the very top."),
    "below": phrase("Your best sale was {percent:,}% below the top."),
}


class Outcome(Struct, frozen=True):
    """The id of the choice that came true, and a sentence with its facts. It is kept in English."""

    question: str
    choice: str
    words: str
    facts: dict[str, Any]

    @property
    def detail(self) -> str:
        """The sentence, in the reader's language."""
        return say(self.words, **self.facts)


def outcome(question: str, choice_id: str, sentence: str, /, **facts: Any) -> Outcome:
    """Of the facts, it keeps those that this one of `SENTENCES` names."""
    words = SENTENCES[sentence]
    named = {name: facts[name] for name in sorted(places(words))}
    return Outcome(question, choice_id, words, named)


def of_win_rate(rate: float, faulty: bool = False) -> Outcome:
    """A bot that lost games by a mistake has no rate, so no choice came true."""
    if faulty:
        return outcome("bot-place", "", "faulty")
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
    """Over the rounds that both markets had."""
    now, before, rounds = figures["shared_peak"], figures["first_shared_peak"], figures["shared_rounds"]
    if not (before and rounds):
        return None
    choice = "same" if abs(now - before) <= NEAR * before else "lower" if now < before else "higher"
    sentence = "second peak" if figures["first_market_rounds"] == figures["rounds"] else "shared rounds"
    return outcome(
        "second-market", choice, sentence, rounds=rounds, market_peak=now, first_market_peak=before
    )


_OWN: dict[str, Callable[[Figures], Outcome | None]] = {
    "dodge": _dodged,
    "spot-the-scam": _mistakes,
    "bubble-peak": _peak,
    "second-market": _second_peak,
}
_OF_A_MARKET = ("bubble-peak", "second-market")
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


def of_players(
    question: str, everyone: dict[int, Figures], own_pace: bool, students: int
) -> Outcome | dict[int, Outcome]:
    """From the figures of those who played: one outcome for them all, or else each student's own."""
    if question in _SHARED and own_pace and 0 < 2 * len(everyone) < students:
        return outcome(question, "", "too early", finished=len(everyone), all=students)
    if question in _SHARED:
        return _SHARED[question]([*everyone.values()]) if everyone else {}
    each = {student: found for student, figures in everyone.items() if (found := _OWN[question](figures))}
    if each and question in _OF_A_MARKET and not own_pace:
        markets = Counter(map(json.encode, each.values()))
        return json.decode(
            max(markets, key=markets.__getitem__), type=Outcome
        )  # the fullest, as in the debrief
    return each
