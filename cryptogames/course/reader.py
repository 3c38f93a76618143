"""A reader alone. Their browser keeps their work, sends it with each request, and has it back changed."""

from dataclasses import replace
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct, structs

from cryptogames.base.words import Refused, phrase, say, told
from cryptogames.catalog import read_json, spec_for
from cryptogames.course import acts, hand_in, work_format_1
from cryptogames.course.group import Group
from cryptogames.course.mending import with_earlier_questions
from cryptogames.course.screens import Screen, own_stage, screen
from cryptogames.course.steps import AnyStep, Ask, Game, Script, Text
from cryptogames.course.work import FORMAT, Activity, Given, Work

READER = 1
DAMAGED = phrase("These answers are damaged, and are left as they are. Go on as someone new.")

Token: TypeAlias = Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]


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


class Pack(Struct, frozen=True, tag_field="type", tag="pack"):
    """From widgets/course/card.js: make the parts of a hand-in that only Python can."""

    work: Any
    sign: acts.Sign  # which may still be on its way into the work
    tokens: list[Token] = []  # of the reader's games
    saves: dict[str, str] = {}  # by token, where the browser keeps them


class GameStanding(Struct):
    game: str
    label: str
    lines: list[str]


class Packed(Struct, tag_field="type", tag="packed"):
    foot: str = ""
    games: list[GameStanding] = []
    problem: str = ""


def sync(script: Script, request: Sync) -> Synced:
    try:
        work = read_work(request.work)
        work_format_1.claim_games(work, script.steps)
        mended = structs.replace(script, steps=with_earlier_questions(script.steps, work.asked))
        problems = _apply(script, mended, work, request.acts)
        _remember_questions(mended, work)
        return Synced(request.serial, work, screens(mended, work), problems)
    except (ValueError, LookupError, TypeError) as error:
        return Synced(request.serial, None, {}, {step.id: _explained(error) for step in script.steps})


def pack(script: Script, request: Pack) -> Packed:
    try:
        if not (name := request.sign.name.strip()):
            raise Refused("Write your name first.")
        work = structs.replace(read_work(request.work), name=name, thought=request.sign.thought)
        work_format_1.claim_games(work, script.steps)
        mended = structs.replace(script, steps=with_earlier_questions(script.steps, work.asked))
        _remember_questions(mended, work)
        for step in mended.steps:  # the teacher's copy may have steps that this page never offered
            acts.offer(step, work)
        games, standings = {}, []
        for step in script.steps:
            if isinstance(step, Game):
                activity = work.activity(step.id)
                if save := request.saves.get(activity.token):
                    games[step.id] = save
                title, label = say(spec_for(step.game).title), script.words(step.label)
                standings.append(GameStanding(title, label, _how_it_stood(step, activity, save)))
        return Packed(hand_in.foot(hand_in.HandIn(script.title, _for_others(work), games)), standings)
    except (ValueError, LookupError, TypeError) as error:
        return Packed(problem=_explained(error))


def _explained(error: Exception) -> str:
    return told(error) if isinstance(error, Refused) else say(DAMAGED)


def _how_it_stood(step: Game, activity: Activity, save: str | None) -> list[str]:
    if activity.played:
        figures = activity.played.figures
        known = [name for name, value in figures.items() if value is not None and value is not False]
        sentences = spec_for(step.game).own_result or {"score": phrase("Score: {score:,}")}
        return [say("Finished."), *(say(sentences[name], **figures) for name in sentences if name in known)]
    try:
        moves = len(read_json(save)["moves"]) if save else 0
    except (ValueError, LookupError, TypeError):  # a damaged game must not hold up the answers
        moves = 0
    if moves:
        return [say("It was left unfinished after {moves:,} {moves:move|moves}.", moves=moves)]
    return [say("Opened, and not finished.") if activity.token else say("Not played.")]


def _for_others(work: Work) -> Work:
    """Without how a prediction turned out, and without what serves only this browser."""
    responses = {name: structs.replace(given, outcome=None) for name, given in work.responses.items()}
    activities = {name: structs.replace(activity, token="") for name, activity in work.activities.items()}
    return structs.replace(work, responses=responses, activities=activities, postponed=[])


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
