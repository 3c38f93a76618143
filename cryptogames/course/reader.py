"""A reader alone. Their browser keeps their work, sends it with each request, and has it back changed."""

from dataclasses import replace
from typing import Any

import msgspec
from msgspec import Struct, structs

from cryptogames.base.words import Refused, told
from cryptogames.course import acts, work_format_1
from cryptogames.course.group import Group
from cryptogames.course.mending import with_earlier_questions
from cryptogames.course.screens import Screen, own_stage, screen
from cryptogames.course.steps import AnyStep, Ask, Script, Text
from cryptogames.course.work import FORMAT, Given, Work

READER = 1


class Sync(Struct, frozen=True, tag_field="type", tag="sync"):
    """From widgets/course/reader.js: the work as it is stored, and what the reader has done since."""

    serial: int
    work: Any = None
    acts: list[Any] = []


class Synced(Struct, tag_field="type", tag="synced"):
    serial: int
    work: Work | None  # None if it cannot be read, and must be left as it is
    screens: dict[str, Screen]  # by step
    problems: dict[str, str]  # by step, why an act was refused


def sync(script: Script, request: Sync) -> Synced:
    try:
        work = read_work(request.work)
        work_format_1.claim_games(work, script.steps)
        mended = structs.replace(script, steps=with_earlier_questions(script.steps, work.asked))
        problems = _apply(script, mended, work, request.acts)
        _remember_questions(mended, work)
        return Synced(request.serial, work, screens(mended, work), problems)
    except (ValueError, LookupError, TypeError) as error:
        if not isinstance(error, Refused):
            error = Refused("These answers are damaged, and are left as they are. Go on as someone new.")
        return Synced(request.serial, None, {}, {step.id: told(error) for step in script.steps})


def _apply(script: Script, mended: Script, work: Work, sent: list[Any]) -> dict[str, str]:
    """By step, why an act was refused."""
    problems: dict[str, str] = {}
    places = {step.id: index for index, step in enumerate(script.steps)}
    due, work.postponed = [*work.postponed, *sent], []
    for given in due:
        try:
            act = msgspec.convert(given, acts.AnyAct)
        except msgspec.ValidationError:  # no card sends such a thing, and it must not hold up the rest
            continue
        if (index := places.get(act.step)) is None:
            work.postponed.append(given)
            continue
        try:
            acts.apply(mended.steps, work, _with_mended_ids(act, script.steps[index], mended.steps[index]))
        except Refused as refusal:
            problems[act.step] = told(refusal)
    return problems


def _with_mended_ids(act: acts.AnyAct, written: AnyStep, mended: AnyStep) -> acts.AnyAct:
    """A card that is answered before Python has spoken knows a reworded question only by its new ids."""
    if not (isinstance(act, acts.Answer) and isinstance(written, Ask) and isinstance(mended, Ask)):
        return act
    if act.question != written.question.id or act.question == mended.question.id:
        return act
    choices: dict[Given, str] = dict(zip(written.question.keys, mended.question.keys, strict=True))
    return acts.Answer(act.step, mended.question.id, choices.get(act.answer, act.answer))


def screens(script: Script, work: Work) -> dict[str, Screen]:
    """Of every step but the text, which the page itself has."""
    group = Group(script.steps, {READER: work}, alone=True)
    return {
        step.id: screen(script, index, group, READER, own_stage(step, work))
        for index, step in enumerate(script.steps)
        if not isinstance(step, Text)
    }


def read_work(stored: Any) -> Work:
    if stored is None:
        return Work()
    if stored["format"] > FORMAT:
        raise Refused("These answers were kept by a newer cryptogames. Update it to open them.")
    return work_format_1.upgraded(stored) if stored["format"] == 1 else msgspec.convert(stored, Work)


def _remember_questions(script: Script, work: Work) -> None:
    asked = {question.id: question for question in work.asked}
    for step in script.steps:
        if isinstance(step, Ask):
            asked[step.question.id] = replace(step.question, answer=None, explanation="")
    work.asked = [*asked.values()]
