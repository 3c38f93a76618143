"""What the editor shows beside a lesson: what is unfinished, and one step as a class will see it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from cryptogames.base import language
from cryptogames.base.words import told
from cryptogames.classroom.lesson import stops
from cryptogames.course import steps
from cryptogames.course.editing import texts
from cryptogames.course.editing.building import Built, build, filled_in, steps_of
from cryptogames.course.editing.document import Document, Entry
from cryptogames.course.group import Group
from cryptogames.course.screens import screen
from cryptogames.course.steps import AnyStep, Script, Section

STUDENT = 1


class Review(NamedTuple):
    lacks: dict[str, str]  # by entry
    spoken: dict[str, str]  # our words in it, in the teacher's language
    entry: str
    left_out: list[str]  # of that entry's text
    parts: list[dict[str, Any]]  # each of its screens, for the projector and for a phone
    step: AnyStep | None


def review(document: Document, chosen: str) -> Review:
    """This may take a moment."""
    with language.speaking(language.ENGLISH):
        built = build(document)
        entry = next((entry for entry in document.entries if entry.id == chosen and entry.step), None)
        shown = _shown(document, entry, built) if entry else []
    alone = [replace(step, section=0, only=None) for step in shown if not isinstance(step, steps.Answers)]
    script = stops.for_class(replace(built.script, sections=(Section(""),), steps=tuple(alone)))
    has_text = shown and entry and isinstance(entry.step, steps.Text)
    return Review(
        lacks={name: told(lack) for name, lack in built.lacks.items()},
        spoken=_spoken(document, built.script),
        entry=chosen,
        left_out=texts.left_out(getattr(entry.step, "markdown", "")) if entry and has_text else [],
        parts=[part for index in range(1, len(script.steps) - 1) for part in _parts(script, index)],
        step=alone[0] if alone else None,
    )


def _shown(document: Document, entry: Entry, built: Built) -> list[AnyStep]:
    """A question is shown while it is being written, and a prediction with its result."""
    assert entry.step
    try:
        made = built.made.get(entry.id) or steps_of(document, entry, document.title, built.script.steps)
    except ValueError:
        typed = steps.with_questions(entry.step, lambda question: filled_in(document.prediction(question)))
        asks = steps.questions_of(typed) and not isinstance(typed, steps.Gifts)
        made = [replace(typed, caption="", note="")] if asks else []
    return [
        steps.Reveal(step.question, False, id=entry.id, caption=step.caption)
        if isinstance(step, (steps.Predict, steps.Reveal))
        else step
        for step in made
    ]


def _parts(script: Script, index: int) -> Iterator[dict[str, Any]]:
    group, stages = Group(script.steps, {}), stops.stages(script.steps[index])
    for part, stage in enumerate(stages):
        page = part - stages.index(stage)
        board, phone = (screen(script, index, group, student, stage, page) for student in (None, STUDENT))
        if part == 0 and (caption := script.steps[index].caption):
            board["caption"] = phone["caption"] = script.html(caption)
        yield {"board": board, "phone": None if phone == board else phone}


def _spoken(document: Document, script: Script) -> dict[str, str]:
    if not language.catalog().phrases:
        return {}
    found: dict[str, str] = {}
    for entry in document.entries:
        if entry.section:
            found[entry.section.title] = script.words(entry.section.title)
        elif step := entry.step:
            for text in step.note, step.caption, getattr(step, "markdown", ""):
                if text not in found and len(texts.PICTURE.sub("", text)) <= texts.LONGEST:
                    found[text] = script.prose(text)
            if isinstance(step, steps.Game):
                found[step.label] = script.words(step.label)
            for question in steps.questions_of(step):
                found |= {text: script.words_of(question)(text) for text in question.texts}
    return {text: spoken for text, spoken in found.items() if text != spoken}
