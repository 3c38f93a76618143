"""A server's rooms with no sockets and no real time, and browsers that speak to them."""

import asyncio
import csv
import io
import json
import secrets
from random import Random

from cryptogames.base import language
from cryptogames.classroom.results import reports
from cryptogames.classroom.room.rooms import Rooms
from cryptogames.classroom.web.student import StudentConnection
from cryptogames.classroom.web.teacher import TeacherConnection
from tests.support import FakeLoop, worded


def changed(old, changes):
    """What widgets/classroom/link.js does with a state message."""
    new = dict(old)
    for name, (how, value) in changes.items():
        if how == "add":
            kept, added = value
            new[name] = old[name][-kept:] + added
        else:
            new[name] = value if how == "set" else changed(old[name], value)
    return new


class InlineWorker:
    def __init__(self, loop):
        self.loop = loop

    def stay(self, seconds):
        pass

    def submit(self, function, arguments, done, urgent=False):
        def run(spoken=language.current()):  # noqa: B008
            with language.speaking(spoken):
                result = function(*arguments())
            done(result)

        self.loop.call_later(0, run)


class Browser:
    """The far end of a connection."""

    language = "en"

    def __init__(self, school):
        self.school = school
        self.state, self.heard = {}, []
        self.behind = self.hung_up = False

    def send(self, message):
        self.heard.append(message := json.loads(message))
        if message["type"] == "state":
            self.state = changed(self.state, message["changes"])

    def hang_up(self):
        self.hung_up = True

    cut = hang_up

    def say(self, type, **fields):
        """Send a message, and return the words of the refusal if there is one."""
        return self.say_raw(json.dumps({"type": type, **fields}))

    def say_raw(self, text):
        before = len(self.heard)
        self.connection.receive(text)
        self.school.wait(0.07)
        return next(
            (worded(it) for it in self.heard[before:] if it["type"] in ("refused", "dismissed")), None
        )

    def do(self, type, **fields):
        assert (refusal := self.say(type, **fields)) is None, refusal

    def leave(self):
        self.connection.close()


class Student(Browser):
    def __init__(self, school, token=None, address="school"):
        super().__init__(school)
        self.token = token or secrets.token_hex(16)
        self.connection = StudentConnection(school.rooms, self, address)

    @property
    def screen(self):
        return self.state["screen"]

    @property
    def can_move(self):
        return self.state["phase"] == "playing" and self.screen["moves"]

    def play(self, kind, **fields):
        move = {"kind": kind, **fields}
        return self.say("move", serial=self.state["serial"] + 1, deal=self.screen["deal"], move=move)

    def deed(self, type, **fields):
        lesson = self.state["lesson"]
        act = {"type": type, "step": lesson["screen"]["step"], **fields}
        return {"serial": self.state["acted"] + 1, "teaching": lesson["teaching"], "act": act}

    def act(self, type, **fields):
        return self.say("do", deed=self.deed(type, **fields))

    def come_back(self, **fields):
        again = Student(self.school, self.token)
        again.do("join", code=self.state["code"], token=self.token, **fields)
        return again


class Teacher(Browser):
    def __init__(self, school):
        super().__init__(school)
        self.connection = TeacherConnection(school.rooms, self)

    @property
    def room(self):
        self.school.wait(1)
        return self.state["room"]

    def start(self):
        self.do("start")
        if self.state["room"]["phase"] == "dealt":
            self.do("pause", paused=False)

    @property
    def office(self):
        self.school.wait(1)
        return self.state["office"]

    def slowly(self, type, **fields):
        """A request that the server does in a task of its own."""

        async def ask():
            self.do(type, **fields)
            await self.connection._task

        before = len(self.heard)
        asyncio.run(ask())
        self.school.wait(1)
        assert [worded(heard) for heard in self.heard[before:] if heard["type"] == "refused"] == []

    def slips(self):
        self.slowly("slips", join_url="http://school.test/join")
        return self.office["slips"]

    def keep_list(self, text):
        self.slowly("readlist", text=text)
        assert self.office["preview"], self.office["doubt"]
        self.do("keeplist", keep=True)

    def student(self, name):
        return next(student for student in self.room["students"] if student["name"] == name)


class School:
    def __init__(self, path):
        self.path = path
        self.boot()

    def boot(self):
        self.loop = FakeLoop()
        self.rooms = Rooms(self.path, self.loop, InlineWorker(self.loop))

    def restart(self):
        """Nothing is written on the way out, so this is as good as a kill."""
        self.rooms.store.close()
        self.boot()

    def wait(self, seconds):
        self.loop.advance(seconds)

    def teacher(self, code=None):
        teacher = Teacher(self)
        teacher.do("open", code=code)
        return teacher

    def open(self, game="moon", names=(), start=True, **plan):
        """A room with these students in it. Returns the teacher, and then the students."""
        teacher = self.teacher()
        teacher.do("choose", game=game, **{"patience": None, **plan})
        self.code = teacher.room["code"]
        students = [self.join(name) for name in names]
        if students and start:
            teacher.start()
        return teacher, *students

    def join(self, name):
        student = Student(self)
        student.do("join", code=self.code, token=student.token, name=name)
        return student

    def try_joining(self, name, address="school", **fields):
        student = Student(self, address=address)
        return student.say("join", **{"code": self.code, "token": student.token, "name": name, **fields})

    def table(self, number=1):
        return self.rooms.get(self.code).play.tables[number]

    def download(self, name):
        return reports.DOWNLOADS[name](self.rooms.get(self.code).archive())

    def sheet(self, name="results.csv"):
        """Its rows, with every cell as text."""
        return list(csv.DictReader(io.StringIO(self.download(name).decode("utf-8-sig"))))

    def play_on(self, students, turns=3000, seed=0):
        """Make random moves until the game ends, or for so many turns."""
        rng = Random(seed)
        for _ in range(turns):
            if students[0].state["phase"] == "ended":
                return
            for student in students:
                if student.can_move:
                    student.play(**rng.choice(student.screen["moves"]))
            self.wait(1)
