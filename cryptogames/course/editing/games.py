"""A game's step and the game's own form. Nothing that a browser or a data file sends may name a file."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import msgspec

from cryptogames.base.words import Refused
from cryptogames.catalog import spec_for
from cryptogames.course import making
from cryptogames.course.editing.texts import one_line
from cryptogames.course.steps import LONGEST_TITLE, Game
from cryptogames.spec import Answers, Spec, Uploads
from cryptogames.tables.dealer import Player, check_table

PATH_LIKE = re.compile(r"[./\\]")


def class_seats(spec: Spec, seats: int | None) -> int:
    return seats or (1 if spec.one_market else min(spec.size, spec.game.seating[-1]))


def checked(step: Game) -> Game:
    label = one_line(step.label)
    if not 0 < len(label) <= LONGEST_TITLE:
        raise Refused("Its button needs 1 to {n} characters.", n=LONGEST_TITLE)
    return _dealt(msgspec.json.encode(msgspec.structs.replace(step, label=label, note="", caption="")))


@lru_cache(maxsize=64)
def _dealt(encoded: bytes) -> Game:
    step = msgspec.json.decode(encoded, type=Game)
    spec = spec_for(step.game)
    for options in step.options, step.options | step.in_class:
        words = [value for value in options.values() if isinstance(value, str)]
        if spec.load is not dict and any(map(PATH_LIKE.search, words)):
            raise Refused("A game’s options cannot name a file here. Choose the file in its form.")
        seats = class_seats(spec, step.seats)
        try:
            game = spec.game(seats, step.seed, **spec.table_options(dict(options), seats, step.timed))
        except TypeError:  # an option is called `players` or `seed`
            raise Refused("This game’s options are damaged. Fill in its form again.") from None
        check_table(game, [Player("Student")] * seats, step.minutes)
    table = {name: getattr(step, name) for name in making.TABLE_ARGUMENTS}
    made = making.game(step.game, step.label, step.options | table, step.in_class)
    return msgspec.json.decode(msgspec.json.encode(made), type=Game)


def from_form(game: str, answers: Answers, uploads: Uploads, seats: int | None) -> dict[str, Any]:
    """The fields of its step that the form decides."""
    spec = spec_for(game)
    spec.game.check_players(class_seats(spec, seats))
    setting = spec.read_form(answers, uploads, class_seats(spec, seats))
    options = msgspec.json.decode(msgspec.json.encode(setting.options))
    table = {"players": seats, "timed": setting.timed, "minutes": setting.minutes}
    return {"options": options, "in_class": options, **table}


def likeliest_form(step: Game) -> dict[str, str]:
    """A notebook gives options and no form. These are the answers that come closest to them."""
    spec = spec_for(step.game)
    wanted = step.in_class | {"timed": step.timed, "minutes": step.minutes}

    def agreement(answers: Mapping[str, str]) -> int:
        try:
            fields = from_form(step.game, answers, {}, step.seats)
        except ValueError:
            return -1
        given = fields["options"] | fields
        return sum(name in given and given[name] == value for name, value in wanted.items())

    answers: dict[str, str] = {}
    for field in spec.form():
        tried = [answers, *(answers | {field.name: choice} for choice, _ in field.choices)]
        answers = max(tried, key=agreement)
    return answers
