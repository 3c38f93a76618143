"""From the editor's lesson to a script, through the same checks that a notebook's calls go through."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cryptogames.base.words import Refused, Said, phrase
from cryptogames.catalog import spec_for
from cryptogames.course import making, outcomes, steps
from cryptogames.course.activities import hidden_market
from cryptogames.course.activities.coins import best_known
from cryptogames.course.editing import charts, games, texts
from cryptogames.course.editing.document import TITLE, Document, Entry
from cryptogames.course.questions import (
    LONGEST_TEXT,
    MOST_CHOICES,
    Kind,
    OwnQuestion,
    Question,
    is_settled_by_play,
    own_question,
)
from cryptogames.course.recording import MOST_STEPS
from cryptogames.course.steps import LONGEST_TITLE, AnyStep, Script, Section
from cryptogames.market.ponzi import LIMITS
from cryptogames.spec import Note

UNTITLED = phrase("Untitled lesson")
MOST_MINUTES = 999  # of a section
MOST_EXIT_QUESTIONS = 10


class Built(NamedTuple):
    script: Script  # without what is unfinished
    lacks: dict[str, ValueError]  # by entry, why it is unfinished
    made: dict[str, list[AnyStep]]  # by entry


def build(document: Document, name: str = "", revision: int = 1) -> Built:
    title = texts.one_line(document.title)[:LONGEST_TITLE].strip() or UNTITLED
    sections, made, lacks = [Section(title)], dict[str, list[AnyStep]](), dict[str, ValueError]()
    script: list[AnyStep] = []
    extra = False
    for entry in document.outline[1:]:
        extra = extra or bool(entry.section and entry.section.extra)
        if entry.dropped:
            continue
        try:
            if entry.section:
                sections.append(_section(entry.section, extra))
                continue
            found = steps_of(document, entry, title, script)
            if len(script) + len(found) > MOST_STEPS:
                raise Refused("A lesson has at most {n} steps. Drop some others.", n=MOST_STEPS)
        except ValueError as lack:
            lacks[entry.id] = lack
            continue
        for step in found:
            script.append(steps.identified(replace(step, section=len(sections) - 1), script))
            made.setdefault(entry.id, []).append(script[-1])
    if all(isinstance(step, steps.Text) for step in script):  # a notebook is a lesson by its calls
        script.append(steps.Answers(id="answers-1", section=len(sections) - 1, only="alone"))
    if title != texts.one_line(document.title):
        lacks[TITLE] = _no_title()
    unfinished = Note(
        phrase("Left out, since they are unfinished in the editor: {n}."), {"n": str(len(lacks))}
    )
    whole = Script(name, title, tuple(sections), tuple(script), remarks=(unfinished,) if lacks else ())
    as_written = frozenset(lines_of(whole)).difference(document.borrowed)
    return Built(
        replace(whole, revision=revision, copy_of=document.copy_of, as_written=as_written), lacks, made
    )


def lines_of(script: Script) -> Iterator[str]:
    """Its titles, labels, questions and texts of one line, each of which is all ours or all a teacher's."""
    yield from (section.title for section in script.sections)
    for step in script.steps:
        said = [step.note, step.caption, getattr(step, "markdown", ""), getattr(step, "label", "")]
        yield from (text for text in said if text and "\n" not in text and not texts.PICTURE.search(text))
        if not isinstance(step, steps.Gifts):
            yield from (text for question in steps.questions_of(step) for text in question.texts)


def _no_title() -> Refused:
    return Refused("It needs a title of 1 to {n} characters.", n=LONGEST_TITLE)


def _section(section: Section, extra: bool) -> Section:
    if not 0 < len(title := texts.one_line(section.title)) <= LONGEST_TITLE:
        raise _no_title()
    if not 0 <= (section.minutes or 0) <= MOST_MINUTES:
        raise Refused("A section takes at most {n} minutes.", n=MOST_MINUTES)
    return Section(title, section.minutes or None, extra)


def steps_of(document: Document, entry: Entry, title: str, earlier: Sequence[AnyStep]) -> list[AnyStep]:
    """A step's entry makes one, but a long text makes several. A ValueError says what it lacks."""
    assert entry.step
    step = steps.with_questions(entry.step, document.prediction)
    note, only = texts.whole(step.note), "alone" if isinstance(step, steps.Answers) else step.only
    if not isinstance(step, steps.Text):
        made = _checked(step, title, earlier)
        return [replace(made, id="", cell=0, note=note, caption=texts.caption(step.caption), only=only)]
    if not (screens := texts.screens(step.markdown)):
        raise Refused("It has no words or picture yet.")
    cells = [entry.id, *(f"{entry.id}_{number}" for number in range(2, len(screens) + 1))]
    return [
        steps.Text(text, id=f"{cell}.0", note=note, only=only)
        for cell, text in zip(cells, screens, strict=True)
    ]


def _checked(step: AnyStep, title: str, earlier: Sequence[AnyStep]) -> AnyStep:
    revealed = [other.question for other in earlier if isinstance(other, steps.Reveal)]
    match step:
        case steps.Ask(question):
            taken = {asked.id for other in earlier for asked in steps.questions_of(other)}
            while question.id in taken:  # the same question, put again later on
                question = dataclasses.replace(question, id=f"{question.id}+")
            return steps.Ask(checked_question(question, title))
        case steps.Predict(question):
            if question.id in (other.id for other in revealed):
                raise Refused("It comes after its own result. Move it up.")
            return steps.Predict(checked_question(question, title, "prediction"))
        case steps.Reveal(question):
            question = checked_question(question, title, "prediction")
            _check_played(question, earlier)
            asked = any(isinstance(other, steps.Predict) and other.question == question for other in earlier)
            return steps.Reveal(question, asked)
        case steps.Exit(ticket):
            return _exit_ticket(ticket, title)
        case steps.Plot(after=after):
            result = next((other for other in revealed if after and other.id == after.id), None)
            return replace(charts.checked(step), after=result)
        case steps.Game():
            return games.checked(step)
        case steps.Coins(tickers):
            return steps.Coins(best_known(len(tickers)))
        case steps.Gifts(features):
            return making.gifts(features)
        case steps.Ponzi(terms):
            return making.ponzi(dict(zip(LIMITS, terms, strict=False)))
        case steps.Market() | steps.Answers():
            return step
    raise Refused("A lesson cannot have a step of this kind.")


def _exit_ticket(ticket: Sequence[Question], title: str) -> steps.Exit:
    if not 0 < len({question.id for question in ticket}) == len(ticket) <= MOST_EXIT_QUESTIONS:
        raise Refused("An exit ticket needs 1 to {n} questions.", n=MOST_EXIT_QUESTIONS)
    checked = []
    for number, question in enumerate(ticket, 1):
        try:
            checked.append(checked_question(question, title, "exit"))
        except Refused as lack:
            raise Refused("Question {n}: {lack}", n=number, lack=Said(lack.words, **lack.facts)) from None
    return steps.Exit(tuple(checked))


def _check_played(prediction: Question, earlier: Sequence[AnyStep]) -> None:
    for question in prediction, prediction.in_class or prediction:
        game = outcomes.SETTLED_BY.get(question.id)
        if question.answer is not None:
            continue
        if game and not steps.earlier_games(earlier, len(earlier), game):
            raise Refused(
                "Its result comes from {game:phrase}, which must be before it.", game=spec_for(game).title
            )
        if question.id == hidden_market.PREDICTION and not any(step.kind == "market" for step in earlier):
            raise Refused("Its result comes from the hidden market, which must be before it.")


def filled_in(question: Question) -> Question:
    """Without the choices that were left empty."""
    pairs = zip(question.keys, question.choices, strict=False)
    choices = {key: text.strip() for key, text in pairs if text.strip() and question.kind != "written"}
    right = dict(enumerate(question.keys)).get(-1 if question.answer is None else question.answer)
    return dataclasses.replace(
        question,
        choices=tuple(choices.values()),
        choice_ids=tuple(choices),
        answer=[*choices].index(right) if right in choices and question.kind != "poll" else None,
        in_class=question.in_class and filled_in(dataclasses.replace(question.in_class, in_class=None)),
    )


def checked_question(typed: Question, title: str, kind: Kind | None = None) -> Question:
    """With no `kind`, it is one that `Lesson.ask` makes."""
    question = filled_in(typed)
    given = _given(question, kind)
    if kind != "prediction":
        given = dataclasses.replace(given, in_class=None, try_this="")
    if kind != "exit":
        given = dataclasses.replace(given, same_idea="", goal="")
    return own_question(title, given, kind)


def _given(question: Question, kind: Kind | None) -> OwnQuestion:
    choices = question.choices
    if not question.text.strip():
        raise Refused("It needs a question.")
    if (kind or question.kind) != "written" and not 2 <= len(choices) <= MOST_CHOICES:
        raise Refused("It needs 2 to {n} choices.", n=MOST_CHOICES)
    if len(set(choices)) < len(choices):
        raise Refused("Two of its choices are the same.")
    if max(map(len, (question.text, question.explanation, question.try_this, *choices))) > LONGEST_TEXT:
        raise Refused(
            "A question, a choice and an explanation each have at most {n} characters.", n=LONGEST_TEXT
        )
    unmarked = (kind or question.kind) in ("poll", "written") or is_settled_by_play(question)
    if question.answer is None and not unmarked:
        raise Refused("Mark the right choice.")
    return OwnQuestion(
        question.text,
        dict(zip(question.keys, choices, strict=True)),
        question.answer,
        question.explanation,
        id=question.id,
        try_this=question.try_this,
        in_class=_given(question.in_class, kind) if question.in_class else None,
        same_idea=question.same_idea,
        goal=question.goal,
    )
