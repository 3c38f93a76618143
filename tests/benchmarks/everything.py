"""Every feature at its usual size and at ten times that.

    python -m tests.benchmarks.everything [Python] [Command] [Room] [Lesson]

Each is timed by the clock, through what people call: Python, the command or a room's sockets.
Inputs come from a fresh seed in each run. A job that grows no faster than its size has a ratio of at most 10.
Run it on a quiet machine.
"""

import asyncio
import base64
import gc
import os
import secrets
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random

import cryptogames as cg
from cryptogames.course import hand_in
from cryptogames.course.questions import exit_ticket
from cryptogames.course.recording import record
from cryptogames.course.work import Response, Work
from tests.benchmarks import rooms
from tests.browser.servers import App
from tests.course.writing import START, write_lesson

rng = Random()
SCRATCH = Path(tempfile.mkdtemp(prefix="cryptogames-benchmark-"))
BOTS = ["miner", "holder", "dip_buyer", "diversified"]


def timed(work, *arguments, **named):
    gc.collect()  # or it pays for the last job's garbage
    began = time.perf_counter()
    work(*arguments, **named)
    return time.perf_counter() - began


def command(*words):
    home = {"CRYPTOGAMES_HOME": tempfile.mkdtemp(dir=SCRATCH)}
    run = [sys.executable, "-m", "cryptogames", *map(str, words)]
    return timed(subprocess.run, run, check=True, capture_output=True, cwd=SCRATCH, env=os.environ | home)


def word():
    return "".join(rng.choice("bcdfglmnprstv") + rng.choice("aeiou") for _ in range(3)).title()


def names(count):
    return [f"{word()} {word()}" for _ in range(count)]


def replaying(moves):
    game = cg.new_game("moon", 6, rng.getrandbits(32), rounds=1000, target=10**12)
    while len(game.steps) < moves:
        game.play(game.to_move()[0], rng.choice(game.legal_moves(game.to_move()[0])[:3]))
    return timed(cg.replay, game.record())


def price_file(days):
    price, lines = 100.0, ["Datum;Kurs"]
    for back in range(days, 0, -1):
        price *= 1 + rng.gauss(0, 0.01)
        lines.append(f"{date(2025, 1, 1) - timedelta(back):%d.%m.%Y};" + f"{price:.2f} €".replace(".", ","))
    (path := SCRATCH / "prices.csv").write_text("\n".join(lines), encoding="utf-8")
    return path


def class_list(students):
    lines = [f'"{word()}, {word()}",{number},{number:06},x{number},P3' for number in range(students)]
    return timed(cg.read_class_list, "\n".join(["Student,ID,SIS User ID,SIS Login ID,Section", *lines]))


def recording(steps):
    asks = [f'lesson.ask("Is {word()} a coin?", ["Yes", "No"], answer=0)' for _ in range(steps // 2)]
    cells = [cell for ask in asks for cell in (f"md:{' '.join(names(20))}", ask)]
    return timed(record, write_lesson(SCRATCH, START, *cells))


def league(entrants):
    folder = Path(tempfile.mkdtemp(dir=SCRATCH))
    for name in names(entrants):
        (folder / f"{name}.py").write_text(
            f"def my_bot(view, moves, rng):\n    return rng.choice(moves[:{rng.randint(1, 4)}])\n"
        )
    return command("league", folder, "-o", folder / "out.csv", "--games", 20)


def hand_in_of(name):
    responses = {asked.id: Response(True, rng.choice(asked.keys), True) for asked in exit_ticket("Scams")}
    file = hand_in.foot(hand_in.HandIn("Scams", Work(name=name, responses=responses)))
    return {"name": f"{name}.txt", "data": base64.b64encode(file.encode()).decode()}


async def school_year(students):
    """A class list, its slips, ten lessons' marks, hand-ins, the report and the downloads."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH))
    asks = "".join(f'lesson.ask("Is {word()} a coin?", ["Yes", "No"], answer=0)\n' for _ in range(10))
    for number in range(9):
        write_lesson(folder, START.replace("Stablecoins", f"Week {number}") + asks, name=f"week-{number}")
    with App("--notebooks", folder, env={"CRYPTOGAMES_SPEED": "1"}) as app:
        teacher, everyone, found = await rooms.teacher_at(app), names(students), {}
        await teacher.ask("newclass", lambda state: state["room"], name=secrets.token_hex(4))
        found["Read a class list, and keep it"] = await teacher.ask(
            "readlist", lambda state: state["office"]["preview"], text="\n".join(everyone) + "\n"
        ) + await teacher.ask("keeplist", lambda state: state["room"]["students"], keep=True)
        found["Make the slips"] = await teacher.ask(
            "slips", lambda state: state["office"]["slips"], join_url=app.url
        )
        phones = await rooms.phones_at(
            app, teacher, [slip["code"] for slip in teacher.state["office"]["slips"]]
        )
        for number in range(9):
            await rooms.lead(teacher, phones, f"week-{number}")
        found["Mark hand-ins"] = await teacher.ask(
            "handins",
            lambda state: len(state["office"]["hand_ins"]) == students and not state["busy"],
            uploads=[*map(hand_in_of, everyone)],
        )
        found["Open the report, with ten lessons"] = await teacher.ask(
            "report", lambda state: state["office"]["report"]
        )
        for name in ("gradebook.xlsx", "everything.zip"):
            found[f"Download {name}"] = await rooms.download(app, teacher, name)
        return found


async def lessons(students):
    with App(env={"CRYPTOGAMES_SPEED": "1"}) as app:
        teacher, found = await rooms.teacher_at(app), {}
        await teacher.ask("newclass", lambda state: state["room"], name="Period 3")
        phones = await rooms.phones_at(app, teacher, [f"S{number}" for number in range(students)])
        for name in ("bull-and-bear", "volatility", "scams", "bubbles"):
            found[f"Longest stall for a press in {name}"] = await rooms.longest_stall(
                app, teacher, phones, name
            )
        return found


def single(label, measure):
    return lambda size: {label: measure(size)}


JOBS = [
    ("Python", "games", 1000, single("cg.simulate", lambda games: timed(cg.simulate, BOTS, games))),
    (
        "Python",
        "games",
        200,
        single("cg.tournament", lambda games: timed(cg.tournament, "moon", BOTS, games)),
    ),
    ("Python", "moves", 500, single("cg.replay", replaying)),
    ("Python", "days", 1500, single("cg.read_prices", lambda days: timed(cg.read_prices, price_file(days)))),
    ("Python", "students", 20, single("cg.read_class_list", class_list)),
    ("Python", "steps", 20, single("Record a lesson", recording)),
    (
        "Command",
        "days",
        1500,
        single("prices add", lambda days: command("prices", "add", price_file(days), "--name", "XYZ")),
    ),
    ("Command", "entrants", 4, single("league, 20 games each", league)),
    ("Room", "students", 20, lambda students: asyncio.run(school_year(students))),
    ("Lesson", "students", 20, lambda students: asyncio.run(lessons(students))),
]


def main(words):
    print("| Through | Work | Usual size | Time | At ten times | Ratio |\n|---|---|---|---|---|---|")
    for through, unit, size, measure in JOBS:
        if words and through not in words:
            continue
        if through == "Python":
            measure(size)  # the imports are no part of it
        usual, large = measure(size), measure(10 * size)
        for label in usual:
            times = f"{1000 * usual[label]:,.0f} ms | {1000 * large[label]:,.0f} ms"
            print(
                f"| {through} | {label} | {size:,} {unit} | {times} | {large[label] / usual[label]:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
