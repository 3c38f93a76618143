"""Every feature at its usual size and at ten times that.

    python -m tests.benchmarks.everything [Python] [Command] [Room] [Lesson] [Browser]

Each is timed by the clock, through what people call: Python, the command, a room's sockets or a browser.
Inputs come from a fresh seed in each run. A job that grows no faster than its size has a ratio of at most 10.
Run it on a quiet machine.
"""

import asyncio
import os
import secrets
import subprocess
import sys
from functools import partial

import cryptogames as cg
from cryptogames.course.recording import record
from tests.benchmarks import browsing, rooms
from tests.benchmarks.inputs import (
    deck_file,
    hand_in_of,
    lesson_file,
    long_game,
    names,
    new_folder,
    price_file,
    rng,
    timed,
    word,
)
from tests.browser.servers import App
from tests.course.writing import START, write_lesson

BOTS = ["miner", "holder", "dip_buyer", "diversified"]


def command(*words, home=None):
    env = os.environ | {"CRYPTOGAMES_HOME": str(home or new_folder())}
    run = [sys.executable, "-m", "cryptogames", *map(str, words)]
    return timed(subprocess.run, run, check=True, capture_output=True, cwd=new_folder(), env=env)


def class_list(students):
    lines = [f'"{word()}, {word()}",{number},{number:06},x{number},P3' for number in range(students)]
    return timed(cg.read_class_list, "\n".join(["Student,ID,SIS User ID,SIS Login ID,Section", *lines]))


def league(entrants):
    folder = new_folder()
    for name in names(entrants):
        (folder / f"{name}.py").write_text(
            f"def my_bot(view, moves, rng):\n    return rng.choice(moves[:{rng.randint(1, 4)}])\n"
        )
    return command("league", folder, "-o", folder / "out.csv", "--games", 20)


async def school_year(students):
    """A class list, its slips, ten lessons' marks, hand-ins, the report and the downloads."""
    folder = new_folder()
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
            app, teacher.state["room"]["code"], [slip["code"] for slip in teacher.state["office"]["slips"]]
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
        found["The backup command, meanwhile"] = command("backup", "school.zip", home=app.home)
        return found


async def lessons(students):
    with App(env={"CRYPTOGAMES_SPEED": "1"}) as app:
        teacher, found = await rooms.teacher_at(app), {}
        await teacher.ask("newclass", lambda state: state["room"], name="Period 3")
        phones = await rooms.phones_at(
            app, teacher.state["room"]["code"], [f"S{number}" for number in range(students)]
        )
        for name in ("bull-and-bear", "volatility", "scams", "bubbles"):
            found[f"Longest stall for a press in {name}"] = await rooms.longest_stall(
                app, teacher, phones, name
            )
        return found


def prices(days):
    reading = timed(cg.read_prices, path := price_file(days))
    closes = cg.read_prices(path)
    return {
        "cg.read_prices": reading,
        "cg.max_drawdown and cg.volatility": timed(cg.max_drawdown, closes) + timed(cg.volatility, closes),
        "cg.history_deck": timed(cg.history_deck, closes, closes),
    }


def python(function, *arguments, **options):
    """The last argument makes what the size decides."""
    *fixed, make = arguments
    return lambda size: {f"cg.{function}": timed(getattr(cg, function), *fixed, make(size), **options)}


def single(label, measure):
    return lambda size: {label: measure(size)}


def add_prices(days):
    return command("prices", "add", price_file(days), "--name", "XYZ")


def print_deck(cards):
    return command("print", "moon", "--deck", deck_file(cards))


JOBS = [
    ("Python", "games", 1000, python("simulate", BOTS, int)),
    ("Python", "games", 200, python("tournament", "moon", BOTS, int, progress=False)),
    ("Python", "moves", 500, python("replay", lambda moves: long_game(moves).record())),
    ("Python", "cards", 50, python("read_deck", deck_file)),
    ("Python", "days", 1500, prices),
    ("Python", "students", 20, single("cg.read_class_list", class_list)),
    ("Python", "steps", 20, single("Record a lesson", lambda steps: timed(record, lesson_file(steps - 2)))),
    ("Command", "days", 1500, single("prices add", add_prices)),
    ("Command", "cards", 50, single("print moon", print_deck)),
    ("Command", "entrants", 4, single("league, 20 games each", league)),
    ("Room", "students", 20, lambda students: asyncio.run(school_year(students))),
    ("Lesson", "students", 20, lambda students: asyncio.run(lessons(students))),
    ("Browser", "students", 20, partial(browsing.in_a_browser, browsing.office)),
    ("Browser", "students", 20, partial(browsing.in_a_browser, browsing.projector)),
    ("Browser", "steps", 18, partial(browsing.in_a_browser, browsing.own_lesson)),
    ("Browser", "moves", 300, partial(browsing.in_a_browser, browsing.table)),
    ("Browser", "days", 1500, partial(browsing.in_a_browser, browsing.market_lab)),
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
