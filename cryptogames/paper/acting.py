"""What the Ponzi scheme and the pump share on paper: roles for a few students, and a script on cards."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from cryptogames.base.words import say
from cryptogames.paper.art import BACK, SOFT
from cryptogames.paper.canvas import Box, Canvas, Text
from cryptogames.paper.cards import banner, frame, plain_back, print_cards
from cryptogames.paper.sheets import Sheet


class Cue(NamedTuple):
    """A card: a role, or one step of the script."""

    title: str
    steps: Sequence[str]
    voice: str = ""
    line: str = ""


def print_cues(canvas: Canvas, roles: Sequence[Cue], script: Sequence[Cue]) -> None:
    def back(box: Box, cue: Cue) -> None:
        plain_back(canvas, box, ("offers", "chat"), say("A role") if cue in roles else cue.title)

    print_cards(canvas, [*roles, *script], partial(_face, canvas), back)


def _face(canvas: Canvas, box: Box, cue: Cue) -> None:
    title, rest = frame(canvas, box).split(11)
    name = Text(cue.title, 12, True, banner(canvas, title, BACK), "centre")
    canvas.write(title.inset(1), [name], "centre")
    words, foot = rest.inset(1.5, 0).split(rest.height - 4)
    texts = [Text(step, 10.5, gap=2.5) for step in cue.steps]
    if cue.line:
        texts += [Text(f"{cue.voice}:", 9, True, BACK, gap=3, sinks=True), Text(f"“{cue.line}”", 10.5, True)]
    canvas.write(words, texts)
    canvas.write(foot, [Text(say("Fiction. The money is pretend."), 5.5, colour=SOFT)], "end")


def debrief(sheet: Sheet, *questions: str) -> None:
    sheet.section(
        say("Afterwards"),
        say("Nobody wins, and there is no prize: whoever came out ahead was paid with what others lost."),
        *questions,
    )
    sheet.note(say("This is a simulation, fitted to no real case. The script's length is drawn by chance."))
