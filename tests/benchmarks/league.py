"""A class's league from the command to its reports: `python -m tests.benchmarks.league [FOLDER]`.

Thirty students, or so many `--entrants`, hand in lesson 4's notebook, each with other numbers in its bot, as
Moodle zips them. The bot buys and sells one coin at a move, so it makes more moves than most. Then the same
bots play as many games in a tournament, in this one process. A FOLDER keeps the files.
"""

import argparse
import json
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

import cryptogames as cg
from cryptogames.base.paths import data_folder
from cryptogames.catalog import spec_for
from cryptogames.experiments.tournament import MOST_BOTS
from cryptogames.leagues.contest import HEAT_GAMES
from cryptogames.leagues.programs import BOT, DEFINES_BOT, notebook_program
from cryptogames.leagues.stage import stage_size

GAMES = 200
MOON = spec_for("moon")


def notebooks(entrants):
    rng = Random(1)
    lesson = json.dumps(json.loads((data_folder("notebooks") / "build-a-bot.ipynb").read_bytes()))
    for _ in range(entrants):
        own = lesson.replace("] < 1 and", f"] < {rng.randint(0, 8)} and")
        own = own.replace("15_000", str(rng.randint(10, 30) * 1000))
        yield own.replace("60_000", str(rng.randint(35, 90) * 1000))


def write_class(path, entrants):
    with zipfile.ZipFile(path, "w") as archive:
        for number, notebook in enumerate(notebooks(entrants)):
            archive.writestr(f"Student {number + 1}_{700 + number}_assignsubmission_file/bot.ipynb", notebook)


def bot_in(notebook):
    cell = next(filter(DEFINES_BOT.search, notebook_program(json.loads(notebook)).cells))
    names = {}
    exec(cell.partition("cg.check_bot")[0], names)
    return names[BOT]


def time_league(folder):
    """Its seconds, the CPU seconds of all its processes, and the most memory that they were seen to hold."""
    command = [sys.executable, "-m", "cryptogames", "league", "class.zip", "-o", "out.csv", "--seed", "1"]
    began, memory = time.perf_counter(), 0
    with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as league:
        while True:
            with suppress(psutil.TimeoutExpired):
                assert league.wait(3) == 0
                break
            with suppress(psutil.NoSuchProcess):
                family = [league, *league.children(recursive=True)]
                memory = max(memory, sum(process.memory_full_info().uss for process in family))
    times = psutil.Process().cpu_times()
    return time.perf_counter() - began, times.children_user + times.children_system, memory


def time_tournament(entrants):
    """The games that such a league has in all, and the CPU seconds of a tournament of as many."""
    bots = [*map(bot_in, notebooks(entrants)), *MOON.benchmarks]
    sizes = [stage_size(MOON, len(bots), games) for games in (HEAT_GAMES, GAMES, GAMES)]
    games = len(bots) * sum(size.shuffles for size in sizes)
    options = MOON.in_league({})
    began = time.process_time()
    cg.tournament("moon", bots[-MOST_BOTS:], games, 1, players=sizes[0].players, progress=False, **options)
    return games, time.process_time() - began


def main(folder, entrants):
    write_class(folder / "class.zip", entrants)
    seconds, work, memory = time_league(folder)
    print(f"{entrants} entrants, {GAMES} games each and {GAMES} again: {seconds:.1f} s")
    print(f"CPU time of all its processes: {work:.1f} s. Their memory: {memory / 1e6:.0f} MB")
    games, alone = time_tournament(entrants)
    print(f"A tournament of the same bots and as many games ({games:,}), in one process: {alone:.1f} s")
    print(f"The league takes {seconds / alone:.1f} times as long, and {work / alone:.1f} times the CPU time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?")
    parser.add_argument("--entrants", type=int, default=30)
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        main(Path(arguments.folder or scratch), arguments.entrants)
