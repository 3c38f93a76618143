"""What a screen is sent for a step and a student's work, in every host. widgets/course/steps/ draws it.

Nobody is sent an answer before its time. A host adds a chart's drawing, and a game's table.
"""

from collections import Counter
from typing import Any

from cryptogames.base.language import translate
from cryptogames.catalog import spec_for
from cryptogames.course import acts, steps
from cryptogames.course.activities.hidden_market import CHOICES
from cryptogames.course.activities.retired import RETIRED
from cryptogames.course.acts import Stage
from cryptogames.course.group import Group
from cryptogames.course.outcomes import Outcome
from cryptogames.course.questions import LONGEST_ANSWER, QUESTIONS, Question
from cryptogames.course.steps import Script
from cryptogames.course.work import Work, Year
from cryptogames.market.ponzi import LIMITS

Screen = dict[str, Any]


def screen(
    script: Script, index: int, group: Group, student: int | None, stage: Stage, page: int = 0
) -> Screen:
    """For this student, or with None for the class's screen. `page` counts the parts of one stage, from 0."""
    step, work = script.steps[index], _work_of(group, student)
    shown: Screen = {"step": step.id, "kind": step.kind, "stage": stage, "page": page, "alone": group.alone}
    match step:
        case steps.Text(markdown):
            shown["html"] = script.html(markdown)
        case steps.Predict() | steps.Reveal() | steps.Ask() | steps.Exit():
            shown |= _questions(script, index, group, student, stage)
        case steps.Gifts():
            shown |= _gifts(script, step, group, work, stage)
        case steps.Plot():
            shown |= _plot(script, step, group, work)
        case steps.Ponzi(terms):
            shown |= {"limits": LIMITS, "setting": list(terms)}
        case steps.Market():
            shown |= _market(step, group, student, stage)
        case steps.Coins(tickers):
            shown["tickers"] = tickers
        case steps.Game(game, label):
            shown |= {"game": spec_for(game).title, "label": script.words(label)}
        case steps.Answers():
            shown |= _all_answers(script, group, student)
    if group.alone and isinstance(step, (steps.Game, steps.Coins, steps.Ponzi)):
        activity = work.activity(step.id)
        shown |= {"token": activity.token, "follows": activity.follows}
    return shown


def own_stage(step: steps.AnyStep, work: Work) -> Stage:
    """For a reader alone, who asks for each result."""
    questions = steps.questions_of(step)
    told = bool(questions) and all(work.response(question).shown for question in questions)
    return "result" if told and not isinstance(step, steps.Predict) else "open"


def left_to_do(script: Script, end: int, work: Work) -> list[int]:
    """The steps before this one that they have not done, and still can."""
    return [
        index
        for index, step in enumerate(script.steps[:end])
        if (isinstance(step, acts.ACTIVITIES) and not acts.is_done(step, work))
        or (
            acts.owes_answer(script.steps, index, work)
            and not (isinstance(step, steps.Reveal) and step.asked)
        )
    ]


def _work_of(group: Group, student: int | None) -> Work:
    return Work() if student is None else group.works.get(student) or Work()


def _questions(script: Script, index: int, group: Group, student: int | None, stage: Stage) -> Screen:
    step, work = group.steps[index], _work_of(group, student)
    shown: Screen = {
        "questions": [_question(script, asked, group, work, stage) for asked in steps.questions_of(step)],
        "outcome": None,
    }
    if isinstance(step, steps.Reveal):
        shown["asked"] = step.asked
        if step.question.answer is None and stage == "result":
            shown["outcome"] = _outcome(index, step.question, group, student)
        elif step.question.answer is None and group.alone:
            shown["unplayed"] = "choice" not in _outcome(index, step.question, group, student)
    return shown


def _question(script: Script, question: Question, group: Group, work: Work, stage: Stage) -> Screen:
    words, mine = script.words_of(question), work.answer(question)
    unmarked = question.kind in ("poll", "written")
    explained = stage == "result" or (unmarked and (stage == "votes" or (group.alone and mine is not None)))
    counted = stage != "open" and not group.alone
    return {
        "id": question.id,
        "kind": question.kind,
        "text": words(question.text),
        "choices": [
            {"id": key, "text": words(text)}
            for key, text in zip(question.keys, question.choices, strict=True)
        ],
        "longest": LONGEST_ANSWER,
        "mine": mine,
        "closed": acts.is_closed(group.steps, question, work),
        "counts": group.counts(question) if counted else None,
        "right": question.right if stage == "result" else None,
        "explanation": words(question.explanation) if explained else None,
    }


def _outcome(index: int, question: Question, group: Group, student: int | None) -> Screen:
    """How a prediction turned out: the same for everyone, or else for each student by their own game."""
    found = group.outcome(index)
    if found is None:
        return {"pending": True}
    if isinstance(found, Outcome):
        return {"choice": found.choice, "detail": found.detail}
    own = {} if student not in found else {"choice": found[student].choice, "detail": found[student].detail}
    if group.alone:
        return own
    happened = Counter(outcome.choice for outcome in found.values())
    shown: Screen = {**own, "happened": [happened[key] for key in question.keys]}
    if student is None:
        predicted = {who: _work_of(group, who).answer(question) for who in found}
        shown["called"] = sum(found[who].choice == choice for who, choice in predicted.items())
        shown["of"] = sum(choice is not None for choice in predicted.values())
    return shown


def _gifts(script: Script, step: steps.Gifts, group: Group, work: Work, stage: Stage) -> Screen:
    (question,) = steps.questions_of(step)
    asked = _question(script, question, group, work, stage)
    if stage == "result":
        for choice, feature in zip(asked["choices"], step.features, strict=True):
            choice |= {"gift": feature.gift, "why": translate(feature.why)}
    return {
        "questions": [asked],
        "most": sum(feature.gift for feature in step.features),
        "voters": group.voters(question) if asked["counts"] else None,
    }


def _plot(script: Script, step: steps.Plot, group: Group, work: Work) -> Screen:
    if group.alone and step.after and not work.response(step.after).shown:
        return {"hidden": True}
    controls = [
        {
            "label": script.words(control.label),
            "options": [*map(script.words, control.options)],
            "slides": control.slides,
        }
        for control in step.controls
    ]
    try_this = script.words_of(step.after)(step.after.try_this) if step.after else ""
    return {"controls": controls, "setting": list(steps.first_setting(step)), "try_this": try_this}


def _market(step: steps.Market, group: Group, student: int | None, stage: Stage) -> Screen:
    years = acts.goes(step, _work_of(group, student))
    if stage == "open":
        return {"view": group.market_view(years[-1]), "made": acts.choices_made(years)}
    finished = group.finished_markets(step)
    if student in finished:
        return {"view": finished[student], "sales": [], "own": True}
    simulated = any(view.simulated for view in finished.values())
    whole = group.market_view(Year(step.year, (False,) * CHOICES, simulated))
    same = [view for view in finished.values() if view.simulated == whole.simulated]
    sales = Counter(trade.day for view in same for trade in view.trades if trade.kind == "Sold")
    return {"view": whole, "sales": sorted(sales.items()), "own": False}


def _all_answers(script: Script, group: Group, student: int | None) -> Screen:
    """The whole lesson's, to hand in, and so with none of their results."""
    work = _work_of(group, student)
    questions = {question.id: question for step in script.steps for question in steps.questions_of(step)}
    for earlier in (QUESTIONS | RETIRED).values():  # the lesson may have asked it before an update
        if earlier.lesson == script.title and work.answer(earlier) is not None:
            questions.setdefault(earlier.id, earlier)
    answers = [
        _question(script, asked, group, work, "open") | {"explanation": None} for asked in questions.values()
    ]
    markets = [step for step in script.steps if isinstance(step, steps.Market)]
    years = [year for step in markets for year in work.activity(step.id).years if year.swaps]
    return {
        "title": script.words(script.title),
        "name": work.name,
        "thought": work.thought,
        "questions": answers,
        "years": [*map(group.market_view, years)],
        "tokens": [activity.token for activity in work.activities.values() if activity.token],
    }
