"""The form that checks a notebook's bot and hands it to the browser as one file."""

import sys
from typing import Any

import msgspec

from cryptogames.base.words import Refused, phrase, told
from cryptogames.catalog import spec_for
from cryptogames.leagues.bot_files import bot_file
from cryptogames.leagues.contest import league_options
from cryptogames.leagues.snapshot import snapshot
from cryptogames.leagues.trial import try_file
from cryptogames.spec import Field
from cryptogames.ui.widget import Widget
from cryptogames.usercode.mistakes import Fault

STUDENT = Field("student", phrase("Your full name"), "text")


class HandInOrder(msgspec.Struct):
    """Its ticket comes back with the answer, so only the view that asked downloads the file."""

    ticket: str
    student: str


class HandInForm(Widget):
    def __init__(self, game: str, options: dict[str, object]) -> None:
        self._spec = spec_for(game)
        self._options = league_options(self._spec, options)
        super().__init__("league/hand-in.js", state=msgspec.to_builtins({"fields": [STUDENT]}))

    def receive(self, message: Any, buffers: list[Any]) -> None:
        order = msgspec.convert(message, HandInOrder)
        try:
            file = bot_file(order.student, snapshot(vars(sys.modules["__main__"])))
            games = try_file(self._spec, self._options, file.text)
        except Refused as refusal:
            self.send({"ticket": order.ticket, "problem": told(refusal)})
        except Fault as fault:
            self.send({"ticket": order.ticket, "mistake": str(fault)})
        else:
            self.send({"ticket": order.ticket, "name": file.name, "text": file.text, "games": games})


def hand_in(game: str = "moon", **options: object) -> HandInForm:
    """A form that downloads the notebook's `my_bot`, as it is at the press, as one .py file for a league.

    The file is first played in a fresh process, with the `options` that the league will have.
    """
    if not isinstance(game, str):
        raise ValueError('Name only the game, as in hand_in("moon"). The bot is the one called my_bot.')
    return HandInForm(game, options)
