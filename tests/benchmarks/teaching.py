"""Lesson 2 for many students over real sockets on loopback: `python -m tests.benchmarks.teaching [STUDENTS]`.

The server is the `cryptogames` command, and the students sit in rooms of 30, or of `--room`. Each teacher
presses Next every two seconds, one after another, and every student answers every question. A step has
reached a student when their phone has all of it, its chart or its table included. All the browsers are in
this one process, whose own delays count against the server. A phone's first load is what Chromium fetches up
to the first step.
"""

import argparse
import asyncio
import gc
import secrets
import time

from cryptogames.app.network import allow_more_sockets
from cryptogames.classroom.web.access import TeacherKey
from tests.benchmarks.classroom import Browser, megabytes, spread
from tests.browser.classroom import join
from tests.browser.pages import Pages, chromium
from tests.browser.servers import App
from tests.browser.teaching import open_lesson, press_next

PRESS_EVERY = 2
LOADED = "performance.getEntries().map((entry) => entry.transferSize ?? 0)"


class Phone(Browser):
    def __init__(self):
        super().__init__()
        self.reached, self.deeds = {}, 0

    def seen(self):
        lesson = self.state["lesson"]
        if lesson["screen"].get("drawing", True):
            self.reached.setdefault(tuple(lesson["at"]), time.perf_counter())

    def answer(self):
        lesson = self.state["lesson"]
        for question in lesson["screen"].get("questions", ()):
            given = question["choices"][1]["id"] if question["choices"] else "Because it can."
            act = {"type": "answer", "step": lesson["screen"]["step"], "question": question["id"]}
            act["answer"] = [given] if lesson["kind"] == "gifts" else given
            self.deeds += 1
            self.send("do", deed={"serial": self.deeds, "teaching": lesson["teaching"], "act": act})


async def open_room(app, lesson, size):
    key, teacher, phones = (
        TeacherKey(app.home / "classroom" / "key"),
        Browser(),
        [Phone() for _ in range(size)],
    )
    await teacher.connect(app, "teacher", {"Cookie": f"{key.cookie}={key.text}"})
    began = time.perf_counter()
    teacher.send("teach", lesson=lesson)
    await teacher.until(lambda state: state["lesson"])
    took = time.perf_counter() - began
    for number, phone in enumerate(phones):
        await phone.connect(app, "student")
        phone.send("join", code=teacher.state["room"]["code"], token=secrets.token_hex(16), name=f"S{number}")
        await phone.until(lambda state: state["lesson"])
    return teacher, phones, took


async def teach(teacher, phones, first, delays):
    await asyncio.sleep(first)
    while (slide := teacher.state["lesson"]["slide"])["kind"] != "end":
        pressed = time.perf_counter()
        teacher.send("go", at=slide["at"])
        await teacher.until(lambda state, at=slide["at"]: state["lesson"]["slide"]["at"] != at)
        await asyncio.sleep(PRESS_EVERY / 2)
        slide = teacher.state["lesson"]["slide"]
        for phone in phones:
            await phone.until(lambda state, at=tuple(slide["at"]), phone=phone: at in phone.reached)
            delays.setdefault(slide["kind"], []).append((phone.reached[tuple(slide["at"])] - pressed) * 1000)
            if slide["stage"] == "open":
                phone.answer()
            await asyncio.sleep(PRESS_EVERY / 4 / len(phones))
        await asyncio.sleep(max(0, pressed + PRESS_EVERY - time.perf_counter()))


async def run(app, count, size):
    rooms = [await open_room(app, "volatility", min(size, count - it)) for it in range(0, count, size)]
    delays, memory = {}, []
    lessons = asyncio.gather(
        *(teach(*room[:2], PRESS_EVERY * n / len(rooms), delays) for n, room in enumerate(rooms))
    )
    while not lessons.done():
        await asyncio.sleep(1)
        memory.append(await asyncio.to_thread(megabytes, app))
    await lessons
    print(
        f"{count} students: a step reaches a phone in {spread(it for kind in delays.values() for it in kind)}"
    )
    for kind, found in delays.items():
        print(f"  {kind}: {spread(found)}")
    print(
        "  peak memory: {:.0f} MB, or {:.0f} MB with the worker".format(*map(max, zip(*memory, strict=True)))
    )
    print(f"Opening volatility: {rooms[0][2]:.1f} s")
    for lesson in ("bull-and-bear", "scams"):
        print(f"Opening {lesson}: {(await open_room(app, lesson, 0))[2]:.1f} s")


def first_load(app):
    with chromium() as browser, Pages(browser) as new_page:
        (teacher,) = open_lesson(app, new_page, "volatility")
        code = teacher.locator(".cr-big-code").inner_text()
        press_next(teacher)
        phone = join(new_page(width=360), app.url, code, "Ana")
        print(f"A phone's first load: {sum(phone.evaluate(LOADED)) / 1000:.0f} KB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("students", nargs="?", type=int, default=300)
    parser.add_argument("--room", type=int, default=30)
    arguments = parser.parse_args()
    allow_more_sockets()
    gc.disable()
    with App(env={"CRYPTOGAMES_SPEED": "1"}) as server:
        asyncio.run(run(server, arguments.students, arguments.room))
        first_load(server)
