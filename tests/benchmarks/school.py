"""A whole school on one shared server: `python -m tests.benchmarks.school [TEACHERS] [--students N]`.

All the teachers open lesson 1 at once, and lead their classes through it over real sockets on loopback. Each
presses Next every `--pace` seconds, and stays three times as long at a game, in which each student moves
about every two seconds. Everyone answers every question. Halfway the server is killed and started again: each
class must come back at its step, with every answer and move that had been acknowledged. A step has reached a
student when their phone has all of it, chart included. All the browsers are in this one process, whose own
delays count against the server. Run it on a quiet machine.
"""

import argparse
import asyncio
import csv
import gc
import io
import json
import secrets
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from random import Random

from cryptogames.app.network import allow_more_sockets
from cryptogames.classroom.school.staff import Staff
from tests.app.shared import Person, Shared
from tests.benchmarks.classroom import Browser, megabytes, spread
from tests.benchmarks.teaching import Phone
from tests.benchmarks.visitors import Player

LESSON, MOVE_EVERY, STOPS_BEFORE_KILL = "bull-and-bear", 2.0, 12
SHORTEST_GAME = 8  # seconds, with its countdown


class Student(Phone):
    def __init__(self, name):
        super().__init__()
        self.name, self.token, self.rng = name, secrets.token_hex(16), Random(name)
        self.answered, self.moving = set(), False

    def hear(self, text):
        """A move may be refused: in Crypto Match, after a wrong call or a rival's faster one."""
        if self.moving and text and json.loads(text)["type"] == "refused":
            self.moving = False
        else:
            super().hear(text)

    async def join(self, server, code, first):
        self.state = {}
        await self.connect(server, "student")
        self.send("join", code=code, token=self.token, name=self.name if first else None)
        await self.until(lambda state: state["lesson"])
        self.deeds = self.state["acted"]

    async def answer_within(self, seconds):
        await asyncio.sleep(self.rng.uniform(0, seconds))
        self.answer()
        await self.until(lambda state: state["acted"] == self.deeds)
        self.answered |= {question["id"] for question in self.state["lesson"]["screen"].get("questions", ())}

    async def play(self, seconds, delays):
        ends = time.perf_counter() + seconds
        while (wait := self.rng.uniform(0.5, 1.5) * MOVE_EVERY) < ends - time.perf_counter():
            await asyncio.sleep(wait)
            if self.state["phase"] == "playing" and (screen := self.state["screen"])["moves"]:
                serial, sent = self.state["serial"] + 1, time.perf_counter()
                self.moving = True
                self.send("move", serial=serial, deal=screen["deal"], move=self.rng.choice(screen["moves"]))
                await self.until(lambda state, serial=serial: state["serial"] == serial)
                if self.moving:
                    delays.append((time.perf_counter() - sent) * 1000)
                self.moving = False

    @property
    def moves(self):
        return (self.state["screen"] or {}).get("step")


class Class:
    """One teacher, and their students. `delays` is shared: in milliseconds, by what was waited for."""

    def __init__(self, number, size, delays):
        self.name, self.delays, self.rng = f"Teacher {number}", delays, Random(number)
        self.students = [Student(f"Student {number}-{seat}") for seat in range(size)]

    @property
    def slide(self):
        return self.board.state["lesson"]["slide"]

    async def sign_in(self, server):
        with closing(Staff(server.home / "classroom")) as staff:
            ticket = staff.invite(staff.add(self.name).id)
        self.teacher = Person(server.url)
        await self.teacher.get(f"teach?ticket={ticket}")

    async def open_board(self, server, request, **fields):
        self.board, self.teacher.url = Browser(), server.url
        await self.board.connect(server, "teacher", self.teacher.request(server.url).headers)
        self.board.send(request, **fields)
        await self.board.until(lambda state: state["lesson"])

    async def begin(self, server):
        began = time.perf_counter()
        await self.open_board(server, "teach", lesson=LESSON, room="Period 3")
        self.delays["opening the lesson"].append((time.perf_counter() - began) * 1000)
        self.code = self.board.state["room"]["code"]
        for student in self.students:
            await student.join(server, self.code, first=True)

    async def teach(self, pace, stops=1000):
        await asyncio.sleep(self.rng.uniform(0, pace))
        for _ in range(stops):
            if (before := self.slide)["kind"] == "end":
                return
            pressed = time.perf_counter()
            self.board.send("go", at=before["at"])
            await self.board.until(lambda state, at=before["at"]: state["lesson"]["slide"]["at"] != at)
            at, stage = tuple(self.slide["at"]), self.slide["stage"]
            for student in self.students:
                await student.until(lambda state, at=at, student=student: at in student.reached)
                self.delays["a step"].append((student.reached[at] - pressed) * 1000)
            if stage == "open":
                await asyncio.gather(*(student.answer_within(pace / 2) for student in self.students))
            elif stage == "play":
                await asyncio.gather(
                    *(
                        student.play(max(3 * pace, SHORTEST_GAME), self.delays["a move"])
                        for student in self.students
                    )
                )
            await asyncio.sleep(max(0, pressed + pace - time.perf_counter()))

    async def come_back(self, server):
        at, moves = self.slide["at"], [student.moves for student in self.students]
        await self.open_board(server, "open", code=self.code)
        for student in self.students:
            await student.join(server, self.code, first=False)
        assert self.slide["at"] == at, "The class is at another step"
        assert all(
            student.moves >= made for student, made in zip(self.students, moves, strict=True) if made
        ), "Moves were lost"
        self.board.send("pause", paused=False)

    async def sheet(self, name):
        answer = await self.teacher.get(f"teach/{self.code}/{name}", request_timeout=300)
        return list(csv.DictReader(io.StringIO(answer.body.decode("utf-8-sig"))))

    async def kept(self):
        """How many answers, and how many of the students' own moves, its downloads hold."""
        answers = [row for row in await self.sheet("answers.csv") if row["answer"]]
        return len(answers), len([row for row in await self.sheet("moves.csv") if row["by"] == "student"])


async def measure_memory(server, peaks):
    while True:
        peaks.append((await asyncio.to_thread(megabytes, server))[1])
        await asyncio.sleep(1)


async def during(server, work, companions):
    """`companions` run beside the classes for as long as the work does. Each is called with the server."""
    tasks = [asyncio.create_task(companion(server)) for companion in companions]
    await asyncio.gather(*work)
    for task in tasks:
        if task.done():
            task.result()
        task.cancel()


async def run(home, teachers, students, pace, visitors):
    delays, peaks = defaultdict(list), []
    classes = [Class(number, students, delays) for number in range(teachers)]
    companions = [lambda server: measure_memory(server, peaks)]
    companions += [Player(number, delays["a visitor's move"]).play for number in range(visitors)]
    options = {"home": home, "env": {"CRYPTOGAMES_SPEED": "1"}}
    with Shared(**options) as server:
        for each in classes:
            await each.sign_in(server)

        async def first_half():
            await asyncio.gather(*(each.begin(server) for each in classes))
            halves = (each.teach(pace, STOPS_BEFORE_KILL - number % 8) for number, each in enumerate(classes))
            await asyncio.gather(*halves)

        await during(server, [first_half()], companions)
        server.kill()
    killed = time.perf_counter()
    with Shared(**options) as server:

        async def second_half():
            await asyncio.gather(*(each.come_back(server) for each in classes))
            print(f"All {teachers} classes were back {time.perf_counter() - killed:.1f} s after the kill")
            await asyncio.gather(*(each.teach(pace) for each in classes))

        await during(server, [second_half()], companions)
        answers, moves = map(sum, zip(*[await each.kept() for each in classes], strict=True))
    given = sum(len(student.answered) for each in classes for student in each.students)
    print(f"{teachers} teachers with {students} students each, and {visitors} visitors:")
    for what, found in delays.items():
        print(f"  {what}: {spread(found)}")
    print(f"  peak memory, with the worker: {max(peaks):.0f} MB")
    print(f"  kept: {answers} of {given} answers, and {moves} of {len(delays['a move'])} moves")
    assert moves and (answers, moves) == (given, len(delays["a move"])), "Something was lost"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("teachers", nargs="?", type=int, default=40)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--visitors", type=int, default=500, help="who play alone at /play meanwhile")
    parser.add_argument("--pace", type=float, default=8, help="seconds from one step to the next")
    arguments = parser.parse_args()
    allow_more_sockets()
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(
            run(Path(folder), arguments.teachers, arguments.students, arguments.pace, arguments.visitors)
        )
