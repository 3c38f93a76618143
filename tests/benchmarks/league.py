"""A class's league from the command to its reports: `python -m tests.benchmarks.league [FOLDER]`.

Thirty students hand in lesson 4's notebook, each with other numbers in its bot, as Moodle zips them. The bot
buys and sells one coin at a move, so it makes more moves than most. A FOLDER keeps the files.
"""

import json
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from cryptogames.base.paths import data_folder

ENTRANTS = 30


def write_class(path):
    rng = Random(1)
    lesson = json.dumps(json.loads((data_folder("notebooks") / "build-a-bot.ipynb").read_bytes()))
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(ENTRANTS):
            own = lesson.replace("] < 1 and", f"] < {rng.randint(0, 8)} and")
            own = own.replace("15_000", str(rng.randint(10, 30) * 1000))
            own = own.replace("60_000", str(rng.randint(35, 90) * 1000))
            archive.writestr(f"Student {number + 1}_{700 + number}_assignsubmission_file/bot.ipynb", own)


def main(folder):
    write_class(folder / "class.zip")
    command = [sys.executable, "-m", "cryptogames", "league", "class.zip", "-o", "out.csv", "--seed", "1"]
    began, memory = time.perf_counter(), 0
    with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as league:
        time.sleep(12)
        memory = sum(process.memory_full_info().uss for process in [league, *league.children(recursive=True)])
        assert league.wait() == 0
    work = sum(psutil.Process().cpu_times()[2:4])
    print(f"{ENTRANTS} entrants, 200 games each and 200 again: {time.perf_counter() - began:.1f} s")
    print(f"CPU time of all its processes: {work:.1f} s. Their memory in mid-contest: {memory / 1e6:.0f} MB")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
