"""A reader's browser, with no page: it keeps their work as JSON, and sends it to Python with each act."""

import secrets

import msgspec

import cryptogames as cg
from cryptogames.course import reader
from cryptogames.course.work import played
from tests.support import finish


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class Browser:
    """`source` is a `Lesson`, whose steps may change, or a `Script`."""

    def __init__(self, source, work=None):
        self.source, self.work = source, work
        self.sync()

    def sync(self, *acts):
        script = self.source._draft.script if hasattr(self.source, "_draft") else self.source
        reply = as_json(reader.sync(script, reader.Sync(1, self.work, as_json(acts))))
        self.work = reply["work"] or self.work
        self.screens, self.problems = reply["screens"], reply["problems"]
        return self

    def act(self, kind, step, **details):
        return self.sync({"type": kind, "step": step, **details})

    def question(self, step, place=0):
        return self.screens[step]["questions"][place]

    def answer(self, step, words, place=0):
        """Choose the choice that starts with these words."""
        question = self.question(step, place)
        (choice,) = (choice["id"] for choice in question["choices"] if choice["text"].startswith(words))
        return self.act("answer", step, question=question["id"], answer=choice)

    def open(self, step):
        """Take the cover off a game, and give the options that are handed on to it."""
        return self.act("open", step, token=secrets.token_hex(16)).screens[step]["follows"]

    def play(self, step, name, seed=1, **options):
        game = finish(cg.new_game(name, 1, seed, **self.open(step) | options))
        self.act("finish", step, played=played(game, 0))
        return game
