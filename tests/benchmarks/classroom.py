"""Classes playing over real sockets on loopback: `python -m tests.benchmarks.classroom [STUDENTS ...]`.

The server is the `cryptogames` command. Students sit in rooms of 30 and play Bitcoin Moon! at tables of
three, so fast that each makes a move about every two seconds. Halfway, one more room ends its game, so that
its debriefs are computed during play. Then the server is killed, and its store is checked for every move that
was acknowledged. All the browsers are in this one process, whose own delays count against the server,
so those are reported too. Run it on a quiet machine: on a busy one the server waits for a core.
"""

import argparse
import asyncio
import gc
import json
import secrets
import time
from contextlib import closing, suppress
from random import Random
from statistics import median

import psutil
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from cryptogames.app.network import allow_more_sockets
from cryptogames.classroom.storage.rows import MoveRow
from cryptogames.classroom.storage.store import Store
from cryptogames.classroom.web.access import TeacherKey
from tests.browser.servers import App
from tests.classroom.school import changed

CLASS, TABLE, MOVE_EVERY = 30, 3, 2.0
PATIENCE = 120


class Browser:
    def __init__(self):
        self.state, self.news = {}, asyncio.Event()

    async def connect(self, app, role, headers=None):
        url = f"{app.url.replace('http', 'ws')}cryptogames/classroom/{role}"
        self.socket = await websocket_connect(
            HTTPRequest(url, headers=headers, connect_timeout=PATIENCE, request_timeout=PATIENCE),
            on_message_callback=self.hear,
        )
        self.socket.protocol.set_nodelay(True)

    def send(self, type, **fields):
        self.socket.write_message(json.dumps({"type": type, **fields}))

    def hear(self, text):
        message = json.loads(text) if text else {"type": "closed"}
        assert message["type"] not in ("refused", "dismissed"), message
        if message["type"] == "state":
            self.state = changed(self.state, message["changes"])
            self.seen()
            self.news.set()

    def seen(self):
        pass

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (self.state and condition(self.state)):
                self.news.clear()
                await self.news.wait()


class Student(Browser):
    """`moves` is shared: by (room, table, step), when the move was sent and when each seat saw it."""

    def __init__(self, moves):
        super().__init__()
        self.moves, self.step = moves, 0

    async def join(self, app, code, name):
        await self.connect(app, "student")
        self.send("join", code=code, token=secrets.token_hex(16), name=name)
        await self.until(lambda state: state["name"] == name)

    def key(self, step):
        return self.state["code"], self.state["table"], step

    def seen(self):
        if screen := self.state["screen"]:
            for step in range(self.step + 1, screen["step"] + 1):
                self.moves.get(self.key(step), []).append(time.perf_counter())
            self.step = screen["step"]

    async def play(self, rng, pause, most):
        for serial in range(1, most + 1):
            await self.until(
                lambda state, done=serial - 1: state["serial"] == done and state["screen"]["moves"]
            )
            await asyncio.sleep(pause * rng.uniform(0.5, 1.5))
            screen = self.state["screen"]
            move = screen["moves"][0] if rng.random() < 0.4 else rng.choice(screen["moves"])
            self.moves[self.key(screen["step"] + 1)] = [time.perf_counter()]
            self.send("move", serial=serial, deal=screen["deal"], move=move)


async def open_class(app, size, moves):
    """A room whose students are at their tables. Returns the teacher, the students and the seconds taken."""
    key, teacher = TeacherKey(app.home / "classroom" / "key"), Browser()
    await teacher.connect(app, "teacher", {"Cookie": f"{key.cookie}={key.text}"})
    teacher.send("choose", game="moon", size=TABLE, patience=None, answers={"classic": "target 2000000"})
    await teacher.until(lambda state: state["room"])
    began, students = time.perf_counter(), [Student(moves) for _ in range(size)]
    code = teacher.state["room"]["code"]
    await asyncio.gather(*(student.join(app, code, f"Student {n}") for n, student in enumerate(students)))
    teacher.send("start")
    await asyncio.gather(*(student.until(lambda state: state["screen"]) for student in students))
    return teacher, students, time.perf_counter() - began


def megabytes(app):
    """Resident memory of the server, and of it with the process that computes debriefs."""
    server, children = psutil.Process(app.process.pid), 0
    for child in server.children(recursive=True):
        with suppress(psutil.Error):
            children += child.memory_info().rss
    return server.memory_info().rss / 1e6, (server.memory_info().rss + children) / 1e6


async def lateness(found):
    """Keep noting by how many milliseconds this process is late for a timer."""
    while True:
        due = time.perf_counter() + 0.01
        await asyncio.sleep(0.01)
        found.append((time.perf_counter() - due) * 1000)


def spread(milliseconds):
    if not (found := sorted(milliseconds)):
        return "none"
    return (
        f"median {median(found):.1f} ms, 95% {found[int(len(found) * 0.95)]:.1f} ms, most {found[-1]:.0f} ms"
    )


async def run(app, count, seconds):
    moves, rng = {}, Random(count)
    sizes = [min(CLASS, count - first) for first in range(0, count, CLASS)]
    classes = [await open_class(app, size, moves) for size in sizes]
    other_teacher, others, _ = await open_class(app, CLASS, {})
    students = [student for _, group, _ in classes for student in group]
    late = []
    tasks = [asyncio.create_task(lateness(late))]
    tasks += [asyncio.create_task(student.play(rng, MOVE_EVERY / TABLE, 1000)) for student in students]
    tasks += [asyncio.create_task(student.play(rng, 0.2, 1000)) for student in others]
    memory, debriefing, processes = [], [], (psutil.Process(app.process.pid), psutil.Process())
    for process in processes:
        process.cpu_percent()
    for tick in range(seconds * 4):
        await asyncio.sleep(0.25)
        memory.append(await asyncio.to_thread(megabytes, app))
        if tick == seconds * 2:
            for task in tasks[-CLASS:]:
                task.cancel()
            await asyncio.sleep(0.1)
            other_teacher.send("end")
        if tick >= seconds * 2 and not all(student.state["screen"]["debrief"] for student in others):
            debriefing.append(time.perf_counter())
    busy = [process.cpu_percent() for process in processes]
    for task in tasks:
        task.cancel()
    await asyncio.sleep(2)
    app.kill()
    return moves, students, classes[0][2], memory, debriefing, busy, late


def lost_moves(app, students):
    """Moves that a student saw acknowledged, and that the store lacks."""
    with closing(Store(app.home / "classroom" / "rooms.sqlite")) as store:
        kept = {
            (code, table.number, move.seat, move.serial)
            for code in store.rooms()
            for table in store.tables(code, 1)
            for move in map(MoveRow._make, table.moves)
        }
    return sum(
        (state["code"], state["table"], state["screen"]["seat"], serial) not in kept
        for state in (student.state for student in students)
        for serial in range(1, state["serial"] + 1)
    )


def report(count, seconds):
    with App(env={"CRYPTOGAMES_SPEED": "1"}) as app:
        moves, students, seated, memory, debriefing, busy, late = asyncio.run(run(app, count, seconds))
        lost = lost_moves(app, students) + sum(len(times) == 1 for times in moves.values())

    def delays(since=0, until=float("inf")):
        reached = (times for times in moves.values() if len(times) > 1 and since <= times[0] <= until)
        return spread((max(times) - times[0]) * 1000 for times in reached)

    alone, with_worker = map(max, zip(*memory, strict=True))
    print(f"{count:,} students: {len(moves):,} moves in {seconds} s, {lost} lost")
    began, ended = debriefing[0], debriefing[-1] + 0.25
    print(f"  a move reaches its whole table: {delays()}")
    print(f"  the same in the {ended - began:.1f} s of debriefs: {delays(began, ended)}")
    print(f"  peak memory: {alone:.0f} MB, or {with_worker:.0f} MB with the debriefs' process")
    print(f"  the server used {busy[0]:.0f}% of one core, and this process {busy[1]:.0f}%")
    print(f"  this process was itself late: {spread(late)}")
    print(f"  the first {min(count, CLASS)} joined and were seated in {seated:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("students", nargs="*", type=int, default=[30, 300, 1000])
    parser.add_argument("--seconds", type=int, default=30)
    arguments = parser.parse_args()
    allow_more_sockets()
    gc.disable()  # a collection would stop every browser at once
    for students in arguments.students:
        report(students, arguments.seconds)
