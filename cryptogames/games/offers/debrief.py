"""After Offers: the flags most missed, and scams missed beside false alarms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from cryptogames.base.words import phrase, say
from cryptogames.debriefs.offers import MissedFlag, calls, flags_missed_in, flags_most_missed
from cryptogames.debriefs.panels import Bar, Bars, Panel, Spread
from cryptogames.debriefs.scams import guide
from cryptogames.engine import Seat
from cryptogames.games.offers.deck import Offer
from cryptogames.games.offers.rules import Judge, Mark, Next, Notes, Offers, Pass, Score, Unmark, score
from cryptogames.spec import Figures, Seated

MOST_FLAGS = 5
OUTCOMES: dict[str, str] = {
    "right": phrase("Got it right"),
    "missed_scam": phrase("Trusted a scam"),
    "false_alarm": phrase("Called an honest offer a scam"),
    "misjudged_risk": phrase("Misjudged an honest offer’s risk"),
    "no_answer": phrase("No answer"),
}


class Debrief(Struct, frozen=True):
    flags: tuple[MissedFlag, ...]
    calls: tuple[dict[str, int], ...]  # one for each seat
    after_a_scam: tuple[str, ...]


def debrief(game: Offers, seat: Seat | None) -> Debrief:
    """A spectator gets the flags of the whole table."""
    flags = flags_most_missed((game, other) for other in game.seats if seat in (None, other))
    return Debrief(flags, tuple(calls(game, other) for other in game.seats), guide().after_a_scam)


def _answers(seated: Seated) -> Iterator[tuple[Offer, Score]]:
    """The offers that were closed while the student had the seat, scored on their own marks and verdict."""
    offers = iter(seated.game.options.offers)
    marks: dict[int, bool] = {}  # whether each is the student's
    for place, step in enumerate(seated.game.steps):
        match step.move if step.seat == seated.seat else None:
            case Mark(marked):
                marks[marked] = place in seated.own
            case Unmark(marked):
                del marks[marked]
            case Judge() | Pass():
                offer, own = next(offers), {marked for marked, theirs in marks.items() if theirs}
                verdict = step.move.verdict if isinstance(step.move, Judge) else None
                made = score(Notes(marks=own, verdict=verdict), offer)
                if place >= seated.since:
                    unmarked = tuple(flag for flag in made.missed if flag not in marks)
                    yield offer, replace(made, missed=unmarked)
            case Next():
                marks = {}


def tally(seats: Sequence[Seated]) -> Figures:
    scores = [made for seated in seats for _, made in _answers(seated)]
    outcomes = Counter[str](made.outcome for made in scores)
    return {"score": sum(made.points for made in scores)} | {key: outcomes[key] for key in OUTCOMES}


def class_debrief(results: Sequence[Seated]) -> list[Panel]:
    answers = [(result.student, *answer) for result in results for answer in _answers(result)]
    made = Counter[str](scored.outcome for _, _, scored in answers)
    if not made:
        return []
    points = dict.fromkeys((result.student for result in results), 0)
    for student, _, scored in answers:
        points[student] += scored.points
    scores = [*points.values()]
    typical = f"{median(scores):g}".replace("-", "−")
    blocks: list[Panel] = [
        Bars(
            say(
                "The class got {right} of {total:,} {total:offer|offers} right",
                right=made["right"],
                total=made.total(),
            ),
            say("Trusting everything and refusing everything both lose. The offers are fiction."),
            [
                Bar(say(label), made[key] / made.total(), str(made[key]))
                for key, label in OUTCOMES.items()
                if made[key]
            ],
        ),
        Spread(
            say("The typical score was {score}", score=typical),
            say("Points come from right calls and flags caught, never from money."),
            say("Points"),
            "number",
            scores,
            [*points],
        ),
    ]
    flags = [flag for flag in flags_missed_in(answer[1:] for answer in answers) if flag.missed]
    bars = [
        Bar(
            say(flag.title),
            flag.missed / flags[0].missed,
            say("missed {missed} of {seen}", missed=flag.missed, seen=flag.seen),
            f"“{say(flag.example)}”",
        )
        for flag in flags[:MOST_FLAGS]
    ]
    if bars:
        blocks.insert(
            0, Bars(say("The red flags most missed"), say("Each with a phrase that someone let by."), bars)
        )
    return blocks
