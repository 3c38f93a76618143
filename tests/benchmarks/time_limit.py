"""What the time limit costs an honest bot: `python -m tests.benchmarks.time_limit [OLDER_CHECKOUT]`.

Processes take turns at a short tournament, 40 times, so that a busy machine slows all alike. The figure is
the median ratio of CPU time to that of an older checkout with no limit, or else to `move_seconds=None`.
"""

import os
import subprocess
import sys
from contextlib import ExitStack
from statistics import median

from cryptogames.base.paths import PACKAGE

PROGRAM = """
import signal, sys, time, cryptogames as cg
def my_bot(view, legal_moves, rng):
    return legal_moves[0]
{before}
for _ in sys.stdin:
    began = time.process_time()
    cg.tournament("moon", [my_bot, "holder", "miner", "dip_buyer"], 12, 1, progress=False, {options})
    print(time.process_time() - began, flush=True)
"""


def start(folder=PACKAGE.parent, before="", options=""):
    command = [sys.executable, "-c", PROGRAM.format(before=before, options=options)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    return subprocess.Popen(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(folder)}, **pipes)


def seconds(process):
    process.stdin.write(b"\n")
    return float(process.stdout.readline())


def main():
    usual = start(sys.argv[1]) if sys.argv[1:] else start(options="move_seconds=None")
    with ExitStack() as stack:
        ways = [*map(stack.enter_context, (usual, start(), start(before="vars(signal).pop('setitimer', 0)")))]
        turns = [[*map(seconds, ways)] for _ in range(40)]
    for place, name in enumerate(["With the timer", "With the thread that Windows uses"], 1):
        print(f"{name}: {median(turn[place] / turn[0] for turn in turns):.2f} times")


if __name__ == "__main__":
    main()
