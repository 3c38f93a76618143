"""Whatever arrives on a socket, the outcome is success or a clear refusal, and the store keeps up."""

import json
from random import Random

import msgspec
import pytest

from cryptogames.catalog import BUILT_IN, spec_for
from cryptogames.classroom.lesson import drawings
from cryptogames.classroom.web.teacher import TeacherConnection
from cryptogames.course.questions import QUESTIONS
from tests.classroom.lessons import teach
from tests.classroom.school import Student

EVENTS = 500
ABSURD = [None, True, -1, 10**6, 2**53, 2**64, 10**400, 1e308, float("nan"), "", "\ud800", "\0", "x" * 300]
RAW = [b"", b"\xff\x00", "[" * 4000, '{"type": "move", "move": ' + "[" * 3000, "null", '{"type": 1}']
MOVES = [move for game in BUILT_IN for move in spec_for(game).game.move_types]
FIELDS = [field.name for game in BUILT_IN for field in spec_for(game).form()]


@pytest.fixture(autouse=True)
def no_slow_work(monkeypatch):
    """It needs a task of its own, and has its own tests."""
    monkeypatch.setattr(TeacherConnection, "_slowly", lambda *_: None)


class Fuzzer:
    """Makes messages with the right fields, most of them holding values that could be meant."""

    def __init__(self, school, seed):
        self.school, self.rng = school, Random(seed)
        self.left_out = {"Delete", "NewClass", "Prices"}  # two leave the room, and one would download

    def junk(self):
        value = self.rng.choice(ABSURD)
        return self.rng.choice([value, value, [value], {"kind": value}])

    def value(self, name, browser):
        rng, screen = self.rng, browser.state.get("screen") or {}
        slide = browser.state.get("lesson") or {}
        slide = slide.get("slide", slide)
        body, at = slide.get("screen") or {}, slide.get("at", [0, 0])
        likely = {
            "at": lambda: at,
            "forward": lambda: rng.random() < 0.8,
            "step": lambda: rng.choice([body.get("step", ""), rng.randrange(45)]),
            "own": lambda: rng.random() < 0.4,
            "setting": lambda: body.get("setting", []),
            "deed": lambda: self.deed(browser, slide, body),
            "deeds": list,
            "game": lambda: rng.choice(BUILT_IN),
            "question": lambda: rng.choice(list(QUESTIONS)),
            "students": lambda: [rng.randrange(12)],
            "name": lambda: "".join(chr(rng.randrange(0x3000)) for _ in range(rng.randrange(6))),
            "coin": lambda: rng.choice(["BTC", "ALT"]),
            "code": lambda: self.school.code,
            "deal": lambda: screen.get("deal", ""),
            "token": lambda: browser.token,
            "invitation": str,
            "serial": lambda: browser.state.get("serial", 0) + rng.randrange(3),
            "patience": lambda: rng.choice([None, 10]),
            "uploads": dict,
            "answers": lambda: rng.choice([{}, {rng.choice(FIELDS): self.junk()}]),
            "move": lambda: rng.choice([*screen.get("moves", ()), self.shaped(MOVES, browser)]),
        } | dict.fromkeys(
            ["paused", "locked", "market", "result", "teacher_releases"], lambda: rng.random() < 0.3
        )
        return self.junk() if rng.random() < 0.08 else likely.get(name, lambda: rng.randrange(5))()

    def deed(self, browser, slide, body):
        question = self.rng.choice([*body.get("questions", ()), {"id": "gifts", "choices": []}])
        answers = [*(choice["id"] for choice in question["choices"]), "Words", ["a", "c"], [], self.junk()]
        act = self.rng.choice(
            [
                {"type": "answer", "question": question["id"], "answer": self.rng.choice(answers)},
                {"type": "trade", "made": body.get("made", 0), "swap": self.rng.random() < 0.3},
                {"type": self.rng.choice(["named", "check"])},
            ]
        )
        serial = browser.state.get("acted", 0) + 1
        return {
            "serial": serial,
            "teaching": slide.get("teaching", 0),
            "act": act | {"step": body.get("step", "")},
        }

    def shaped(self, structs, browser):
        struct = self.rng.choice(structs)
        config = struct.__struct_config__
        return {config.tag_field: config.tag} | {
            name: self.value(name, browser) for name in struct.__struct_fields__
        }

    def message(self, browser):
        if self.rng.random() < 0.05:
            return self.rng.choice(RAW)
        kinds = [
            kind for kind in browser.connection.decoder.type.__args__ if kind.__name__ not in self.left_out
        ]
        text = json.dumps(self.shaped(kinds, browser))
        return text[: self.rng.randrange(len(text))] if self.rng.random() < 0.05 else text


@pytest.mark.parametrize("game", [*BUILT_IN, "market"])
def test_any_messages_end_in_success_or_a_clear_refusal(school, caplog, game):
    plan = {"market": True, "hold": 1} if game == "market" else {"game": game, "size": 2}
    teacher, *students = school.open(names=["Ana", "Ben", "Cy"], **plan)
    fuzzer = Fuzzer(school, game)
    rng, refusals = fuzzer.rng, []
    for _ in range(EVENTS):
        roll, place = rng.random(), rng.randrange(len(students))
        if not students[place].connection.open:
            students[place] = Student(school, students[place].token)
            students[place].say("join", code=school.code, token=students[place].token, name=f"S{place}")
        elif roll < 0.04:
            students[place].leave()
            school.wait(rng.choice([1, 20]))
        else:
            browser = teacher if roll < 0.3 else students[place]
            refusals.append(browser.say_raw(fuzzer.message(browser)))
        if teacher.state["room"] is None:
            teacher.do("open", code=school.code)

    assert not caplog.records, "a fault, not a refusal"
    assert None in refusals and all(0 < len(text) < 400 for text in refusals if text is not None)
    room = school.rooms.get(school.code)
    for rows in room.store.tables(room.code, room.play.row.id) if room.play else ():
        live = room.play.tables[rows.number].game
        assert msgspec.json.encode(rows.game().record()) == msgspec.json.encode(live.record())


@pytest.mark.parametrize("name", ["bull-and-bear", "scams", "own-lesson"])
def test_a_lesson_survives_any_messages_and_restarts(school, caplog, monkeypatch, name):
    monkeypatch.setattr(drawings, "_chart", lambda *_: b"{}")
    teacher, *students = teach(school, name, ["Ana", "Ben", "Cy"])
    fuzzer = Fuzzer(school, name)
    fuzzer.left_out |= {"Choose", "Open", "Lock"}
    for _ in range(3 * EVENTS):
        roll, place = fuzzer.rng.random(), fuzzer.rng.randrange(len(students))
        if roll < 0.005:
            at = school.rooms.get(school.code).teaching.row.at
            school.restart()
            teacher = school.teacher(school.code)
            assert school.rooms.get(school.code).teaching.row.at == at
        if students[place].connection.rooms is not school.rooms or not students[place].connection.open:
            students[place] = Student(school, students[place].token)
            students[place].say("join", code=school.code, token=students[place].token, name=f"S{roll:.5f}")
        elif roll < 0.04:
            students[place].leave()
        else:
            browser = teacher if roll < 0.4 else students[place]
            browser.say_raw(fuzzer.message(browser))
    assert not caplog.records, "a fault, not a refusal"
    assert len(school.sheet("gradebook.csv")) == len(school.rooms.get(school.code).students)
    assert school.download("everything.zip")
