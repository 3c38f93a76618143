"""Python for the browser, as pinned archives. npm and pip fetch them, each by its own configuration."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from cryptogames.base.paths import write_whole

PYODIDE = "pyodide-314.0.8.tgz"
PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
PINNED = {
    PYODIDE: "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "msgspec-0.23.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl": (
        "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"
    ),
    "babel-2.19.0-py3-none-any.whl": "6d49734aed1d595b2c065d012174df8c83964692f26fc461702281634dd7555b",
    "segno-1.6.6-py3-none-any.whl": "28c7d081ed0cf935e0411293a465efd4d500704072cdb039778a2ab8736190c7",
    "chardet-7.8.0-py3-none-any.whl": "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11",
    "defusedxml-0.7.1-py2.py3-none-any.whl": (
        "a352e7e428770286cc899e2542b6cdaedb2b4953ff269a210103ec58f6198a61"
    ),
    "et_xmlfile-2.0.0-py3-none-any.whl": "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa",
    "openpyxl-3.1.5-py2.py3-none-any.whl": "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2",
    "tzdata-2026.6-py2.py3-none-any.whl": "0a10eec6e13ef16b627fabed9a5f2ba61a62b1c67f327305f4e7e412a70b4aec",
}
"""By file name, its SHA-256."""
LONGEST_WAIT = 600  # seconds, for one tool


def fetch(cache: Path, report: Callable[[str], object]) -> dict[str, Path]:
    """Each pinned archive by its package's name, checked. Only what the cache lacks is downloaded."""
    if missing := [name for name in PINNED if not _sound(cache / name)]:
        report("Fetching Python for the browser, through npm and pip. It is kept for later builds.")
        with tempfile.TemporaryDirectory() as scratch:
            _download(missing, Path(scratch))
            for name in missing:
                if not _sound(Path(scratch, name)):
                    raise ValueError(
                        f"The download of {name} is not the file that this version pins, so it was not used. "
                        "Check which registry npm and pip are set to use."
                    )
                write_whole(cache / name, Path(scratch, name).read_bytes())
    return {name.partition("-")[0]: cache / name for name in PINNED}


def node_tool(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise ValueError(
        f"Building the site needs Node.js 18 or later, with npm, and there is no `{name}` on the PATH. "
        "Install it from nodejs.org or with your system's package manager. The app itself needs no Node."
    )


def run(command: list[str], folder: Path, failure: str) -> None:
    """If the tool fails, `failure` is raised with the last that it said."""
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=LONGEST_WAIT
        )
    except subprocess.TimeoutExpired:
        raise ValueError(f"{failure} It had not finished after {LONGEST_WAIT // 60} minutes.") from None
    if done.returncode:
        said = [line[:300] for line in done.stderr.strip().splitlines()[-6:]]
        raise ValueError("\n".join([failure, *said]))


def _sound(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == PINNED[path.name]


def _download(names: list[str], folder: Path) -> None:
    offline = "The first build needs the internet."
    if PYODIDE in names:
        package = PYODIDE.removesuffix(".tgz").replace("-", "@")
        command = [node_tool("npm"), "pack", "--loglevel=error", package]
        run(command, folder, f"npm could not fetch {package}. {offline}")
    if wheels := ["==".join(name.split("-")[:2]) for name in names if name != PYODIDE]:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
        command = [*pip, "--no-deps", "--only-binary=:all:", *PLATFORM, *wheels]
        run(command, folder, f"pip could not fetch {', '.join(wheels)}. {offline}")
