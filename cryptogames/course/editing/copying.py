"""Where a lesson in the editor starts: as a copy of a recorded one, or empty."""

import base64
import re
from html import escape

from msgspec.structs import replace

from cryptogames.base.words import phrase
from cryptogames.course.editing import games
from cryptogames.course.editing.building import lines_of
from cryptogames.course.editing.document import TITLE, Document, Entry
from cryptogames.course.questions import LESSONS
from cryptogames.course.steps import (
    AnyStep,
    Game,
    Plot,
    Script,
    Section,
    Text,
    first_setting,
    questions_of,
    setting_key,
)

PLAY = phrase("Play")
STANDALONE = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="940" '
    'font-family="sans-serif" style="background: white" '
)


def empty(title: str) -> Document:
    return Document(borrowed=(PLAY,), entries=(Entry(TITLE, 0, Section(title)),))


def copy_of(script: Script) -> Document:
    """It has every word itself, so that no update of the original changes it."""
    entries = {TITLE: Entry(TITLE, 0, Section(script.title))}
    for number, section in enumerate(script.sections):
        if number:
            name, begins_extra = f"section-{number}", section.extra and not script.sections[number - 1].extra
            entries[name] = Entry(name, len(entries), replace(section, extra=begins_extra))
        for step in (step for step in script.steps if step.section == number):
            name = re.sub(r"[^A-Za-z0-9_-]", "-", step.id.removesuffix(".0"))[:40]
            while name in entries or not name:
                name = f"{name[:30]}-{len(entries)}"
            form = games.likeliest_form(step) if isinstance(step, Game) else {}
            entries[name] = Entry(name, len(entries), step=_as_data(step), form=form)
    ours = (question for step in script.steps for question in questions_of(step) if not question.own)
    borrowed = (
        lines_of(script) if script.title in LESSONS else (text for asked in ours for text in asked.texts)
    )
    return Document(
        copy_of=script.title, borrowed=(*sorted({PLAY, *borrowed}),), entries=(*entries.values(),)
    )


def _as_data(step: AnyStep) -> AnyStep:
    """A chart that only its notebook's code can draw becomes a picture of it."""
    if isinstance(step, Plot) and step.chart is None:
        drawing = step.drawn[setting_key("board", first_setting(step))]
        data = base64.b64encode(drawing.svg.replace("<svg ", STANDALONE, 1).encode()).decode()
        title = escape(" ".join(drawing.title.split()))
        picture = f'<p><b>{title}</b><img alt="{title}" src="data:image/svg+xml;base64,{data}"></p>'
        markdown = f"{step.caption}\n\n{picture if drawing.svg else drawing.problem}".strip()
        return Text(markdown, note=step.note, only=step.only)
    return replace(step, id="", cell=0, section=0)
