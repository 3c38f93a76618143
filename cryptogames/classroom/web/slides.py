"""The present step, for a screen. Nobody is sent an answer or a later step before its time."""

from collections import Counter
from typing import Any

from cryptogames.base.words import say
from cryptogames.catalog import spec_for
from cryptogames.classroom.lesson import answering, stops
from cryptogames.classroom.lesson.drawings import Easel, first_setting
from cryptogames.classroom.lesson.lesson import Lesson
from cryptogames.classroom.play.table import Member
from cryptogames.classroom.storage.rows import Place, Poll, Year
from cryptogames.classroom.web.connection import Fields
from cryptogames.course import steps
from cryptogames.course.outcomes import Outcome
from cryptogames.course.questions import LONGEST_ANSWER
from cryptogames.market.ponzi import LIMITS


def slide(lesson: Lesson, member: Member | None, easel: Easel) -> Fields:
    """For a student's phone, or with None for the class's screen."""
    index, step, part = lesson.at(member)
    place, own_pace = lesson.place(member), lesson.note.own_pace
    steers = own_pace == (member is not None)
    return Fields(
        lesson=lesson.note.id,
        title=lesson.script.words(lesson.script.title),
        section=lesson.script.words(lesson.script.sections[step.section].title),
        at=list(place),
        kind=_kind(step),
        part=part,
        paused=lesson.paused,
        own_pace=own_pace,
        onward=_onward(lesson, index, lesson.beside(True, member)) if steers else None,
        back=steers and lesson.beside(False, member) is not None,
        owes=bool(member and own_pace and lesson.owes_answer(member)),
        body=Fields(_body(lesson, member, easel)),
    )


def _kind(step: steps.AnyStep) -> str:
    return str(step.__struct_config__.tag)


def _onward(lesson: Lesson, index: int, place: Place | None) -> dict[str, Any] | None:
    """What comes, as far as a button's label may say."""
    if place is None:
        return None
    step = lesson.steps[place[0]]
    new = step.section != lesson.steps[index].section
    return {
        "kind": _kind(step),
        "part": lesson.parts(place[0])[place[1]],
        "section": lesson.script.words(lesson.script.sections[step.section].title) if new else None,
        "game": spec_for(step.game).title if isinstance(step, steps.Game) else None,
    }


def _body(lesson: Lesson, member: Member | None, easel: Easel) -> dict[str, Any]:
    index, step, part = lesson.at(member)
    student, page = member.student.id if member else None, lesson.place(member)[1]
    match step:
        case steps.Text(markdown):
            return {"html": lesson.script.html(markdown)}
        case steps.Predict() | steps.Reveal() | steps.Ask() | steps.Exit():
            polls = lesson.polls(index)
            if isinstance(step, steps.Exit) and part == "result":
                polls = polls[page - 1 : page]
            played = isinstance(step, steps.Reveal) and part == "result" and step.question.answer is None
            return {
                "questions": [_question(poll, part, student) for poll in polls],
                "locked": lesson.locked(index, member),
                "outcome": _outcome(lesson, index, step, polls[0], student) if played and polls else None,
            }
        case steps.Gifts(features):
            picked = next((poll.picked for poll in lesson.polls(index)), {})
            votes = Counter(pick for picks in picked.values() for pick in picks)
            return {
                "poll": lesson.note.polls.get("gifts"),
                "features": features if part == "result" else [{"text": it.text} for it in features],
                "gifts": sum(feature.gift for feature in features),
                "mine": picked.get(student or 0, ()),
                "votes": [votes[n] for n in range(len(features))] if part == "result" else None,
                "voters": len(picked) if part == "result" else None,
                "locked": lesson.locked(index, member),
            }
        case steps.Plot() | steps.Ponzi():
            taught = lesson.note.settings.get(index) or first_setting(step)
            setting, drawing = easel.show(step, taught, lesson.room.prices_read)
            shown = {"setting": list(setting), "drawing": drawing}
            if isinstance(step, steps.Ponzi):
                return shown | {"limits": LIMITS}
            words = lesson.script.words
            controls = [
                {"label": words(it.label), "options": [*map(words, it.options)], "slides": it.slides}
                for it in step.controls
            ]
            return shown | {"controls": controls, "try_this": say(step.after.try_this) if step.after else ""}
        case steps.Market():
            return _market(lesson, index, part, student)
        case steps.Coins(tickers):
            return {"tickers": tickers}
        case steps.Game(game):
            return {"game": spec_for(game).title, "page": page - len(stops.parts(step))}
    return {}


def _question(poll: Poll, part: stops.Part, student: int | None) -> dict[str, Any]:
    question, picks = poll.question, Counter(poll.choices.values())
    words = say if question.kind in ("prediction", "exit") else str  # a teacher's own stays as it is
    return {
        "id": poll.id,
        "kind": question.kind,
        "text": words(question.text),
        "choices": [*map(words, question.choices)],
        "mine": (poll.choices if question.choices else poll.written).get(student or 0),
        "longest": LONGEST_ANSWER,
        "shown": [poll.written[it] for it in poll.shown],
        "counts": None if part == "open" else [picks[n] for n in range(len(question.choices))],
        "answer": question.answer if part == "result" else None,
        "explanation": words(question.explanation)
        if part == "result" or (part, question.kind) == ("votes", "poll")
        else None,
    }


def _outcome(lesson: Lesson, index: int, step: Any, poll: Poll, student: int | None) -> dict[str, Any]:
    """How a prediction turned out: the same for everyone, or else for each student by their own game."""
    found, choices = answering.outcome(lesson, index, step.question.id), poll.question.choices
    if found is None:
        return {"pending": True}
    if isinstance(found, Outcome):
        return {"choice": choices.index(found.choice), "detail": found.detail}
    came = {who: choices.index(it.choice) for who, it in found.items()}
    both = came.keys() & poll.choices.keys()
    own = {"choice": came[student], "detail": found[student].detail} if student in came and student else {}
    return own | {
        "happened": [[*came.values()].count(n) for n in range(len(choices))],
        "called": sum(came[who] == poll.choices[who] for who in both),
        "of": len(both),
    }


def _market(lesson: Lesson, index: int, part: stops.Part, student: int | None) -> dict[str, Any]:
    goes = answering.years(lesson, index, student)
    if part == "open":
        return {
            "view": Fields.of(answering.market_view(lesson, goes[-1])),
            "made": answering.choices_made(goes),
        }
    finished = answering.finished_markets(lesson, index)
    if student in finished:
        return {"view": finished[student], "sales": [], "own": True}
    simulated = any(view.simulated for view in finished.values())
    whole = answering.market_view(lesson, Year(goes[0].year, (False,) * answering.CHOICES, simulated))
    same = [view for view in finished.values() if view.simulated == whole.simulated]
    sales = Counter(trade.day for view in same for trade in view.trades if trade.kind == "Sold")
    return {"view": whole, "sales": sorted(sales.items()), "own": False}
