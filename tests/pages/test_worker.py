import json

import msgspec

from cryptogames.lessons import Lesson
from cryptogames.pages.in_browser import start
from cryptogames.site.blocks import for_worker
from cryptogames.tables.saves import read_save
from tests.support import FakeLoop, finish

TABLE = {"kind": "table", "game": "bubble", "players": None, "seed": 1, "timed": False, "minutes": None}


class Page:
    def __init__(self):
        self.told = []
        self.worker = start(FakeLoop(), lambda text: self.told.append(json.loads(text)))

    def order(self, number, **order):
        self.worker.receive(msgspec.json.encode({"id": number, **order}).decode())

    def latest(self, name):
        return [news[name] for news in self.told if name in news][-1]

    def table(self, number, saved=None, follows=None):
        self.order(number, open=TABLE | {"options": {}, "speed": 1, "follows": follows or {}})
        self.order(number, message={"type": "resume", "token": "a", "saved": {"a": saved}})
        return read_save(self.latest("keep").encode())[0]


def test_two_markets_of_one_cell_follow_each_other():
    lesson, page = Lesson("Bubbles"), Page()
    lesson.play("bubble"), lesson.play("bubble")
    page.order(0, open={"kind": "lesson", "script": for_worker(lesson._draft.script)})
    first = finish(page.table(1))
    page.table(2, saved=msgspec.json.encode(first.record()).decode())
    acts = [
        {"type": "finish", "step": "game-bubble-1", "played": page.latest("finished")},
        {"type": "open", "step": "game-bubble-2", "token": "b" * 32},
    ]
    page.order(0, message={"type": "sync", "serial": 1, "acts": acts})
    follows = page.latest("say")["screens"]["game-bubble-2"]["follows"]
    assert page.table(3, follows=follows).options.earlier == first.prices
    assert not page.table(4).options.earlier
