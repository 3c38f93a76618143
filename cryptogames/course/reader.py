"""A reader alone, whose work is kept in their browser. It comes with each request, and goes back with the reply."""

from dataclasses import replace
from typing import Any

import msgspec
from msgspec import Struct, structs

from cryptogames.base.words import Refused, told
from cryptogames.course import acts, work_format_1
from cryptogames.course.group import Group
from cryptogames.course.mending import with_earlier_questions
from cryptogames.course.screens import Screen, own_stage, screen
from cryptogames.course.steps import Ask, Script, Text
from cryptogames.course.work import FORMAT, Work

READER = 1


class Sync(Struct, frozen=True, tag_field="type", tag="sync"):
    """From widgets/course/reader.js: the work as it is stored, and what the reader has done since."""

    serial: int
    work: dict[str, Any] | None = None
    acts: list[Any] = []


class Synced(Struct, tag_field="type", tag="synced"):
    serial: int
    work: Work | None  # None if it cannot be read, and must be left as it is
    screens: dict[str, Screen]  # by step
    problems: dict[str, str]  # by step, why an act was refused


def sync(script: Script, request: Sync) -> Synced:
    problems: dict[str, str] = {}
    try:
        work = read_work(request.work)
        work_format_1.claim_games(work, script.steps)
        script = structs.replace(script, steps=with_earlier_questions(script.steps, work.asked))
        for given in request.acts:
            act = msgspec.convert(given, acts.AnyAct)
            try:
                acts.apply(script.steps, work, act)
            except Refused as refusal:
                problems[act.step] = told(refusal)
        _remember_questions(script, work)
        return Synced(request.serial, work, screens(script, work), problems)
    except (ValueError, LookupError, TypeError) as error:
        if not isinstance(error, Refused):
            error = Refused("These answers are damaged, and are left as they are. Go on as someone new.")
        return Synced(request.serial, None, {}, {step.id: told(error) for step in script.steps})


def screens(script: Script, work: Work) -> dict[str, Screen]:
    """Of every step but the text, which the page itself has."""
    group = Group(script.steps, {READER: work}, alone=True)
    return {
        step.id: screen(script, index, group, READER, own_stage(step, work))
        for index, step in enumerate(script.steps)
        if not isinstance(step, Text)
    }


def read_work(stored: dict[str, Any] | None) -> Work:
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
