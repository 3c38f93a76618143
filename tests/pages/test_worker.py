import json

import msgspec

from cryptogames.catalog import spec_for
from cryptogames.pages.worker import Worker
from cryptogames.tables.saves import read_save
from tests.support import FakeLoop, finish


def test_a_lessons_second_market_follows_on_from_its_first():
    told = []
    worker = Worker(FakeLoop(), lambda text: told.append(json.loads(text)))

    def table(number, step, saved=None):
        given = {"players": None, "seed": 1, "timed": False, "minutes": None, "options": {}, "speed": 1}
        worker.receive(
            json.dumps({"id": number, "open": {"kind": "table", "game": "bubble", "step": step, **given}})
        )
        worker.receive(
            json.dumps({"id": number, "message": {"type": "resume", "token": "a", "saved": saved}})
        )
        return read_save([news["keep"] for news in told if "keep" in news][-1].encode())[0]

    first = finish(table(0, 3))
    table(1, 3, msgspec.json.encode(first.record()).decode())
    handed = spec_for("bubble").sequel(first)
    assert (
        table(2, 8).options
        == type(first)(first.players, 1, **msgspec.to_builtins(first.options) | handed).options
    )
    assert table(3, 8).options != first.options == table(4, None).options
