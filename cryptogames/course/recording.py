"""Have a lesson's notebook run once, in a process of its own, and take its steps."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec import Struct

from cryptogames.course.steps import Script

CELL_SECONDS = 30
MOST_STEPS = 200
LARGEST_SCRIPT = 10_000_000  # bytes


class Running(Struct, tag=True):
    cell: int
    cells: int


class Failed(Struct, tag=True):
    cause: str


class Recorded(Struct, tag=True):
    script: Script


def record(notebook: Path, progress: Callable[[Running], object] = lambda running: None) -> Script:
    """This waits for the process. A notebook that fails or hangs raises a ValueError that names its cell."""
    command = [
        sys.executable,
        "-P",
        "-m",
        "cryptogames.course.recorder",
        str(notebook.resolve()),
        str(CELL_SECONDS),
    ]
    cell, since, cause = 0, time.monotonic(), None
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        try:
            for line in process.stdout or ():
                match msgspec.json.decode(line, type=Running | Failed | Recorded):
                    case Recorded(script):
                        return script
                    case Failed() as failed:
                        cause = failed.cause
                        break
                    case Running(cell) as running:
                        since = time.monotonic()
                        progress(running)
        finally:
            process.kill()
    if cause is None:
        hung = time.monotonic() - since > CELL_SECONDS - 1
        cause = f"It ran for more than {CELL_SECONDS} seconds." if hung else "Python stopped there."
    where = f"Cell {cell} of {notebook.name}" if cell else notebook.name
    raise ValueError(f"{where} did not work. {cause}")
