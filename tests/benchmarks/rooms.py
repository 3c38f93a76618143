"""A teacher and phones on a server's real sockets, for `everything`.

`python -m tests.benchmarks.rooms` gives the server's memory, with its worker, for a large self-paced class.
"""

import asyncio
import secrets
import sys
import time
from random import Random

from tornado.httpclient import AsyncHTTPClient

from cryptogames.classroom.web.access import TeacherKey
from tests.benchmarks.classroom import Browser, megabytes
from tests.browser.servers import App

PRESS_EVERY = 0.12  # within the limit on a phone's messages
# In a process of its own, it keeps asking for a cached file, and reports its longest wait when told to.
PROBE = """
import http.client, select, sys, time
server, longest = http.client.HTTPConnection(sys.argv[1]), 0
while True:
    began = time.perf_counter()
    server.request("GET", "/cryptogames/classroom/notice.js")
    server.getresponse().read()
    longest = max(longest, time.perf_counter() - began)
    if select.select([sys.stdin], [], [], 0.003)[0]:
        sys.stdin.readline()
        print(longest, flush=True)
        longest = 0
"""


class Teacher(Browser):
    async def ask(self, type, done, **fields):
        """Seconds until the state shows that it is done."""
        began = time.perf_counter()
        self.send(type, **fields)
        await self.until(done)
        return time.perf_counter() - began


class Phone(Browser):
    def __init__(self):
        super().__init__()
        self.deeds, self.rng = 0, Random()

    def hear(self, text):
        if not (text and '"refused"' in text[:20]):  # a move at random may be too early
            super().hear(text)

    def take_part(self):
        lesson, table = self.state["lesson"], self.state["screen"]
        for question in (lesson["screen"] or {}).get("questions", ()) if lesson["stage"] == "open" else ():
            given = self.rng.choice(question["choices"])["id"] if question["choices"] else "Because it can."
            act = {"type": "answer", "step": lesson["screen"]["step"], "question": question["id"]}
            act["answer"] = [given] if lesson["kind"] == "gifts" else given
            self.deeds += 1
            self.send("do", deed={"serial": self.deeds, "teaching": lesson["teaching"], "act": act})
        if table and table["moves"] and lesson["stage"] == "play":
            self.send(
                "move",
                serial=self.state["serial"] + 1,
                deal=table["deal"],
                move=self.rng.choice(table["moves"]),
            )


def cookie(app):
    key = TeacherKey(app.home / "classroom" / "key")
    return {"Cookie": f"{key.cookie}={key.text}"}


async def teacher_at(app):
    teacher = Teacher()
    await teacher.connect(app, "teacher", cookie(app))
    await teacher.ask("open", lambda state: state, code=None)
    return teacher


async def phones_at(app, code, names):
    phones = [Phone() for _ in names]
    for phone, name in zip(phones, names, strict=True):
        await phone.connect(app, "student")
        phone.send("join", code=code, token=secrets.token_hex(16), name=name)
        await phone.until(lambda state: state)
    return phones


async def press_next(teacher, phones):
    at = teacher.state["lesson"]["slide"]["at"]
    await teacher.ask("go", lambda state: state["lesson"]["slide"]["at"] != at, at=at)
    for phone in phones:
        await phone.until(lambda state: state["lesson"]["at"] != at)
    await asyncio.sleep(PRESS_EVERY)


async def take_part(teacher, phones):
    for _ in range(4 if teacher.state["lesson"]["slide"]["stage"] == "play" else 1):
        for phone in phones:
            phone.take_part()
            await asyncio.sleep(0)
        for phone in phones:
            await phone.until(lambda state, phone=phone: state["acted"] == phone.deeds)
        await asyncio.sleep(PRESS_EVERY)


async def begin(teacher, lesson):
    await teacher.ask(
        "teach", lambda state: state["lesson"]["name"] == lesson and not state["busy"], lesson=lesson
    )


async def lead(teacher, phones, lesson):
    await begin(teacher, lesson)
    while teacher.state["lesson"]["slide"]["kind"] != "end":
        await press_next(teacher, phones)
        await take_part(teacher, phones)


async def longest_stall(app, teacher, phones, lesson):
    """The longest that anyone else waits for the server, from a press until every phone has its step."""
    await begin(teacher, lesson)
    pipe, host = asyncio.subprocess.PIPE, app.url.split("/")[2]
    probe = await asyncio.create_subprocess_exec(sys.executable, "-c", PROBE, host, stdin=pipe, stdout=pipe)

    async def longest_since_last_asked():
        probe.stdin.write(b"\n")
        return float(await probe.stdout.readline())

    stalls = []
    while teacher.state["lesson"]["slide"]["kind"] != "end":
        await longest_since_last_asked()
        await press_next(teacher, phones)
        stalls.append(await longest_since_last_asked())
        await take_part(teacher, phones)
    probe.kill()
    await probe.wait()
    return max(stalls)


async def download(app, teacher, name):
    began = time.perf_counter()
    await AsyncHTTPClient().fetch(
        f"{app.url}teach/{teacher.state['room']['code']}/{name}", headers=cookie(app)
    )
    return time.perf_counter() - began


async def play_moon_alone(app, teacher, phones):
    """All play Volatility's first game at their own pace. The most MB, without and with the worker."""

    async def walk(phone):
        await phone.until(lambda state: state["lesson"]["own_pace"])
        while phone.state["phase"] != "ended":
            lesson, table = phone.state["lesson"], phone.state["screen"]
            if lesson["stage"] == "play" and table["moves"]:
                rigs = [move for move in table["moves"] if move["kind"] == "buy_rig"]
                serial, move = phone.state["serial"] + 1, (rigs or table["moves"])[0]
                phone.send("move", serial=serial, deal=table["deal"], move=move)
                await phone.until(lambda state, serial=serial: state["serial"] == serial)
            elif lesson["owes"]:
                phone.take_part()
                await phone.until(lambda state: state["acted"] == phone.deeds)
            else:
                phone.send("go", at=lesson["at"])
                await phone.until(lambda state, at=lesson["at"]: state["lesson"]["at"] != at)
            await asyncio.sleep(PRESS_EVERY)

    await begin(teacher, "volatility")
    teacher.send("pace", own=True)
    walking, most = asyncio.gather(*map(walk, phones)), (0, 0)
    while not (walking.done() and all(phone.state["screen"]["debrief"] for phone in phones)):
        await asyncio.sleep(1)
        most = tuple(map(max, most, megabytes(app)))
        if walking.done():
            walking.result()
    return most


async def main(students=200):
    with App(env={"CRYPTOGAMES_SPEED": "1"}) as app:
        teacher = await teacher_at(app)
        await teacher.ask("newclass", lambda state: state["room"], name="Period 3")
        phones = await phones_at(
            app, teacher.state["room"]["code"], [f"S{number}" for number in range(students)]
        )
        server, with_worker = await play_moon_alone(app, teacher, phones)
        print(
            f"{students} students at their own pace: {server:.0f} MB, or {with_worker:.0f} MB with the worker"
        )


if __name__ == "__main__":
    asyncio.run(main())
