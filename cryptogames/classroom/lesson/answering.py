"""What students do in a lesson's questions and activities, and how their predictions turn out."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from cryptogames.base import language
from cryptogames.base.words import Refused
from cryptogames.classroom.lesson.lesson import Lesson
from cryptogames.classroom.play.table import Member
from cryptogames.classroom.storage.rows import Poll, Year
from cryptogames.course import outcomes
from cryptogames.course.activities import hidden_market
from cryptogames.course.outcomes import Outcome
from cryptogames.course.questions import LONGEST_ANSWER
from cryptogames.course.steps import Coins, Game, Gifts, Market
from cryptogames.spec import Figures

CHOICES = hidden_market.STEPS - hidden_market.WATCHED
MOST_YEARS = 12


def _open_step(lesson: Lesson, member: Member) -> int:
    index, _, part = lesson.at(member)
    if lesson.note.paused:
        raise Refused("The lesson is paused.")
    if part != "open":
        raise Refused("That is closed.")
    return index


def answer(lesson: Lesson, member: Member, number: int, given: int | str | tuple[int, ...]) -> None:
    """A choice, a written answer, or picks among the gifts. It can change until the result is out."""
    index, student = _open_step(lesson, member), member.student.id
    poll = next((poll for poll in lesson.polls(index) if poll.id == number), None)
    if poll is None or lesson.locked(index, member):
        raise Refused("That question is closed.")
    step, choices = lesson.steps[index], range(len(poll.question.choices))
    if isinstance(given, str) and not choices:
        if student in poll.shown:
            lesson.room.refresh_all()
        _write(poll, student, given)
    elif isinstance(step, Gifts) and isinstance(given, tuple) and set(given) <= set(choices):
        if len(set(given)) > (gifts := sum(feature.gift for feature in step.features)):
            raise Refused("Pick at most {n}. Tap one again to take it back.", n=gifts)
        poll.forget(student)
        poll.picked |= {student: tuple(sorted(set(given)))} if given else {}
    elif isinstance(given, int) and given in choices and not isinstance(step, Gifts):
        poll.choices[student] = given
    else:
        raise Refused("That is not one of the answers.")
    lesson.room.keep(poll)


def _write(poll: Poll, student: int, typed: str) -> None:
    text = "".join(it for it in " ".join(typed.split()) if unicodedata.category(it) not in ("Cc", "Cs"))
    if not 0 < len(text) <= LONGEST_ANSWER:
        raise Refused("An answer has 1 to {n} characters.", n=LONGEST_ANSWER)
    if poll.written.get(student) != text:
        poll.forget(student)  # the teacher has not chosen to show these words
        poll.written[student] = text


def finish_quiz(lesson: Lesson, member: Member) -> None:
    if isinstance(lesson.steps[index := _open_step(lesson, member)], Coins):
        lesson.desk(member.student.id).done.add(index)
        lesson.keep_desk(member)


# The hidden market


@lru_cache(maxsize=500)
def _played(
    year: int, swaps: tuple[bool, ...], simulated: bool, *cached_by: object
) -> hidden_market.MarketView:
    return hidden_market.play(year, swaps, simulated)


def market_view(lesson: Lesson, year: Year) -> hidden_market.MarketView:
    return _played(year.year, year.swaps, year.simulated, lesson.room.prices_read, language.current())


def years(lesson: Lesson, index: int, student: int | None) -> list[Year]:
    """Their goes at this step's market. The first counts, and is a new year at each such step."""
    first = sum(isinstance(step, Market) for step in lesson.steps[:index]) % len(hidden_market.STARTS)
    return (lesson.desk(student).years.get(index) if student else None) or [Year(first)]


def trade(lesson: Lesson, member: Member, made: int, swap: bool) -> None:
    """Make the next choice, or after a year's end begin another. `made` counts those so far, in all goes."""
    index, desk = _open_step(lesson, member), lesson.desk(member.student.id)
    *earlier, year = goes = years(lesson, index, member.student.id)
    if not isinstance(lesson.steps[index], Market) or made != choices_made(goes):
        return
    if len(year.swaps) < CHOICES:
        desk.years[index] = [
            *earlier,
            Year(year.year, (*year.swaps, swap), market_view(lesson, year).simulated),
        ]
    elif len(goes) < MOST_YEARS:
        desk.years[index] = [*goes, Year((year.year + 1) % len(hidden_market.STARTS))]
    else:
        raise Refused("That was the last of your {n} goes.", n=MOST_YEARS)
    if len(desk.years[index][0].swaps) == CHOICES:
        desk.done.add(index)
    lesson.keep_desk(member)


def choices_made(goes: Sequence[Year]) -> int:
    return sum(len(year.swaps) + 1 for year in goes)


def finished_markets(lesson: Lesson, index: int) -> dict[int, hidden_market.MarketView]:
    done = [student for student in lesson.room.students if index in lesson.desk(student).done]
    return {student: market_view(lesson, years(lesson, index, student)[0]) for student in done}


# Predictions that play settles


def outcome(lesson: Lesson, index: int, question: str) -> Outcome | dict[int, Outcome] | None:
    """The class's or each student's, from the last fitting step before. None while it is worked out."""
    for earlier in reversed(range(index)):
        step = lesson.steps[earlier]
        if isinstance(step, Market) and question == hidden_market.PREDICTION:
            return {
                who: it.ending.verdict for who, it in finished_markets(lesson, earlier).items() if it.ending
            }
        if isinstance(step, Game) and step.game == outcomes.SETTLED_BY.get(question):
            everyone = _figures(lesson, earlier)
            return None if everyone is None else outcomes.of_class(question, everyone, lesson.note.own_pace)
    return {}


def _figures(lesson: Lesson, index: int) -> dict[int, Figures] | None:
    """Each student's, from the last of this step's games in which they played."""
    everyone: dict[int, Figures] = {}
    for number in (*lesson.note.plays.get(index, ()), lesson.note.own_plays.get(index)):
        if number and (note := lesson.room.notes[number]).ended:
            if (found := lesson.room.debriefs.figures(note)) is None:
                return None
            everyone |= found
    return everyone
