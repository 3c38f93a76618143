"""A step as a card on a page, in a notebook or on the site: what widgets/course/card.js starts from."""

from typing import Any

import msgspec

from cryptogames.course.group import Group
from cryptogames.course.prose import picture
from cryptogames.course.reader import READER
from cryptogames.course.screens import screen
from cryptogames.course.steps import AnyStep, Coins, Game, Ponzi, Script


def card_state(script: Script, index: int) -> dict[str, Any]:
    """It holds the screen of a reader who has done nothing, which needs no answer from Python."""
    step, nobody = script.steps[index], Group(script.steps, {}, alone=True)
    first = screen(script, index, nobody, READER, "open")
    return {"lesson": script.title, "first": msgspec.to_builtins(first), "picture": _cover_picture(step)}


def _cover_picture(step: AnyStep) -> str:
    match step:
        case Game(game):
            return picture(game)
        case Coins():
            return picture("glossary")
        case Ponzi():
            return picture("ponzi")
    return ""
