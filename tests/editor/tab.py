"""A teacher's tab with the editor in it, and no browser."""

import asyncio
import base64
import secrets
from functools import reduce
from operator import getitem

from cryptogames.classroom.room import opening
from tests.classroom.school import Teacher
from tests.editor.lessons import recorded
from tests.support import worded


def record_once(monkeypatch):
    monkeypatch.setattr(opening, "record", lambda path, progress: recorded(path.stem))


class Tab(Teacher):
    def __init__(self, school, language="en"):
        self.language = language
        super().__init__(school)
        self.writer, self.serial = secrets.token_hex(8), 0

    def ask(self, type, **fields):
        """Once all that it set going is done: the words of the refusal, if there is one."""

        async def settle():
            self.say(type, **fields)
            while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
                await asyncio.wait(tasks)

        before = len(self.heard)
        asyncio.run(settle())
        self.school.wait(1)
        return next((worded(heard) for heard in self.heard[before:] if heard["type"] == "refused"), None)

    def must(self, type, **fields):
        assert (refusal := self.ask(type, **fields)) is None, refusal
        return self

    @property
    def editor(self):
        self.school.wait(1)
        return self.state["editor"]

    @property
    def name(self):
        return self.editor["name"]

    def entries(self, kind):
        ordered = sorted(self.editor["entries"].values(), key=lambda entry: entry["place"])
        return [entry for entry in ordered if entry.get("step", {}).get("kind") == kind]

    def change(self, entry, path, was, now):
        self.serial += 1
        return {"serial": self.serial, "entry": entry, "path": path, "was": was, "now": now}

    def save(self, *changes):
        return self.ask("save", lesson=self.name, writer=self.writer, changes=changes)

    def set(self, entry, *path, to):
        was = reduce(getitem, path[:-1], self.editor["entries"][entry])
        was = was.get(path[-1]) if isinstance(was, dict) else was[path[-1]]
        assert self.save(self.change(entry, path, was, to)) is None

    def add(self, step, place=None):
        name = f"added{self.serial}"
        entry = {"id": name, "place": place or 1000 + self.serial, "step": step}
        assert self.save(self.change(name, [], None, entry)) is None
        return name

    def file(self, what):
        self.must("export", what=what)
        return next(heard for heard in reversed(self.heard) if heard["type"] == "file")["text"]

    def take(self, data):
        return self.ask("importlesson", upload={"name": "x.json", "data": base64.b64encode(data).decode()})
