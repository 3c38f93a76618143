"""Which of an edited lesson's questions, choices and steps are still those that work is kept under."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TypeVar

from msgspec import structs

from cryptogames.course.questions import BY_WORDS, Question
from cryptogames.course.steps import AnyStep, Exit, Game, questions_of, with_questions

T = TypeVar("T")
ALIKE = 0.6  # the share of its wording that a question must keep, to be the same question


def with_earlier_questions(steps: Sequence[AnyStep], earlier: Iterable[Question]) -> tuple[AnyStep, ...]:
    """The steps, in which a teacher's own question that was only reworded has the ids that it had.

    One that was given an id is known by that alone.
    """
    before = [question for question in earlier if question.id.startswith(BY_WORDS)]
    asked = (question for step in steps for question in questions_of(step))
    now = [*dict.fromkeys(question for question in asked if question.id.startswith(BY_WORDS))]
    pairs, mended = _paired(now, before, _likeness), dict[Question, Question]()
    taken = {question.id for question in before}
    for number, question in enumerate(now):
        if number in pairs:
            mended[question] = _with_ids(question, before[pairs[number]])
        else:
            mended[question] = replace(question, id=_unused(question.id, lambda name: name in taken))
        taken.add(mended[question].id)
    return tuple(with_questions(step, lambda question: mended.get(question, question)) for step in steps)


def with_earlier_steps(
    steps: Sequence[AnyStep], earlier: Sequence[AnyStep], is_anothers: Callable[[str, AnyStep], bool]
) -> tuple[AnyStep, ...]:
    """The steps, in which a game or a ticket has the id that it had, though another was put before it.

    A new one gets no id that `is_anothers`, because a step that was taken out earlier left work under it.
    """
    before = [step for step in earlier if isinstance(step, (Game, Exit))]
    now = {index: step for index, step in enumerate(steps) if isinstance(step, (Game, Exit))}
    pairs, mended = _paired([*now.values()], before, _step_likeness), list(steps)
    taken = {step.id for step in before}

    def new_id(step: AnyStep) -> str:
        return _unused(step.id, lambda name: name in taken or is_anothers(name, step))

    for number, (index, step) in enumerate(now.items()):
        name = before[pairs[number]].id if number in pairs else new_id(step)
        taken.add(name)
        mended[index] = structs.replace(step, id=name)
    return tuple(mended)


def _step_likeness(new: Game | Exit, old: Game | Exit) -> float:
    if isinstance(new, Game) and isinstance(old, Game):
        shared = [new.label == old.label, new.in_class == old.in_class]
        return 1 + shared.count(True) if new.game == old.game else 0
    return len({asked.id for asked in questions_of(new)} & {asked.id for asked in questions_of(old)})


def _paired(now: Sequence[T], before: Sequence[T], likeness: Callable[[T, T], float]) -> dict[int, int]:
    """For places in `now`, the place of the same thing in `before`. The most alike are paired first."""
    scores = {(n, b): likeness(new, old) for n, new in enumerate(now) for b, old in enumerate(before)}
    pairs: dict[int, int] = {}
    for new, old in sorted(scores, key=lambda pair: -scores[pair]):
        if scores[new, old] > 0 and new not in pairs and old not in pairs.values():
            pairs[new] = old
    return pairs


def _likeness(new: Question, old: Question) -> float:
    if new.id == old.id and not old.text:  # format 1 kept only its id
        return 3
    if bool(new.choices) != bool(old.choices) or (new.kind == "prediction") != (old.kind == "prediction"):
        return 0
    if (new.text, new.choices) == (old.text, old.choices):
        return 3 if new.id == old.id else 2
    if new.id == old.id:  # it was reworded in the editor
        return 1.5
    wording = _shared_words(new.text, old.text)
    if new.choices and set(new.choices) == set(old.choices) and len(" ".join(new.choices)) > len(new.text):
        wording = (1 + wording) / 2  # its choices are most of it
    return wording if wording >= ALIKE else 0


def _shared_words(new: str, old: str) -> float:
    return SequenceMatcher(None, new.casefold().split(), old.casefold().split(), autojunk=False).ratio()


def _with_ids(new: Question, old: Question) -> Question:
    """A choice is known by its words. One that was rewritten outright is known by its place."""

    def likeness(text: str, earlier: str) -> float:
        alike = SequenceMatcher(None, text, earlier).ratio()
        return alike if alike >= ALIKE else 0

    pairs = _paired(new.choices, old.choices, likeness)
    if len(new.choices) == len(old.choices):
        free = set(range(len(old.choices))) - {*pairs, *pairs.values()}
        pairs |= {place: place for place in free}
    fresh = (f"{new.id}-{place}" for place in range(len(new.choices)))
    keys = tuple(old.keys[pairs[place]] if place in pairs else key for place, key in enumerate(fresh))
    return replace(new, id=old.id, choice_ids=keys)


def _unused(name: str, is_taken: Callable[[str], bool]) -> str:
    while is_taken(name):
        name += "*"
    return name
