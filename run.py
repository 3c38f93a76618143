"""Install cryptogames into an environment of its own, and run it. Needs Python 3.11 or later and no more.

python run.py [ARGUMENTS]        the `cryptogames` command; with no arguments, the app
python run.py test [ARGUMENTS]   the short tests, or with --all every test; the arguments go to pytest
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
WINDOWS = os.name == "nt"
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)


def find_venv() -> Path:
    """`.venv`, beside this file, except for a new installation on Windows.

    There a path has 259 characters at most, which a OneDrive folder does not leave room for. AppData will
    not do either, since the Store's Python keeps it to itself.
    """
    beside = ROOT / ".venv"
    if WINDOWS and not (beside / "installed-app.txt").is_file():
        return Path.home() / ".cryptogames" / "venv"
    return beside


VENV = find_venv()
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")


def start(
    *command: str | Path, cwd: Path | None = None, stderr: int | None = None
) -> subprocess.Popen[bytes]:
    """Ctrl+C reaches the command directly, and SIGTERM is passed on."""
    process = subprocess.Popen([str(word) for word in command], cwd=cwd, stderr=stderr)
    signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    return process


def run(*command: str | Path, cwd: Path | None = None) -> int:
    process = start(*command, cwd=cwd)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue


def check_python() -> None:
    # PyYAML, which Jupyter needs, has no wheel for 3.11 on ARM Windows.
    oldest = (3, 12) if sysconfig.get_platform() == "win-arm64" else (3, 11)
    if sys.version_info < oldest:
        sys.exit(
            f"cryptogames needs Python {'.'.join(map(str, oldest))} or later on this computer, "
            f"and this is {sys.version.split()[0]}."
        )


def spell_path_in_ascii() -> None:
    """pip writes this folder's path into a .pth file in UTF-8, and Windows reads it in another encoding.

    Under José the path is then lost, and under Álvaro Python does not start at all.
    """
    if str(ROOT).isascii():
        return
    line = f"import sys; sys.path.append({str(ROOT)!a})\n".encode()
    for packages in ("Lib/site-packages", "lib/python*/site-packages"):
        for file in VENV.glob(f"{packages}/*cryptogames.pth"):
            if file.read_bytes() != line:
                file.write_bytes(line)


def make_venv() -> None:
    """Keep the one that is there, unless it is half made or the Python that made it has been removed."""
    spell_path_in_ascii()
    if PYTHON.exists() and any(PYTHON.parent.glob("pip*")) and run(PYTHON, "-S", "-c", "") == 0:
        return
    print(f"Making {VENV}", flush=True)
    if run(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv")


def why_pip_failed(errors: str) -> str:
    if "Retrying" in errors or "Could not fetch URL" in errors:
        return "The package index could not be reached. Installing needs the internet, once."
    if "No matching distribution" in errors or "ResolutionImpossible" in errors:
        return (
            f"A package named above has no ready-made version for Python {sys.version.split()[0]} on "
            f"{sysconfig.get_platform()}. Install a 64-bit Python 3.13, delete {VENV}, and try with that."
        )
    return "pip says why above."


def pip_install(target: str) -> None:
    """Wheels only, so that no compiler is needed: pip takes an older release where the newest has none."""
    options = ("--quiet", "--disable-pip-version-check", "--only-binary=:all:")
    pip = start(PYTHON, "-m", "pip", "install", *options, "-e", target, cwd=ROOT, stderr=subprocess.PIPE)
    errors = ""
    for line in pip.stderr or ():
        errors += line.decode(errors="replace")
        sys.stderr.buffer.write(line)
        sys.stderr.flush()
    failed = pip.wait()
    spell_path_in_ascii()
    if failed:
        sys.exit(f"The installation failed. {why_pip_failed(errors)}")


def install(extra: str = "") -> None:
    """Install the project, unless that was done here with this pyproject.toml. So later runs work offline."""
    make_venv()
    wanted = hashlib.sha256(bytes(VENV.parent) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    receipt = VENV / f"installed-{extra or 'app'}.txt"
    if receipt.is_file() and receipt.read_text(encoding="utf-8") == wanted:
        return
    print("Installing cryptogames. The first time, this takes a few minutes.", flush=True)
    try:
        pip_install(f".[{extra}]" if extra else ".")
    except KeyboardInterrupt:
        sys.exit("The installation was stopped. It goes on at the next start.")
    for done in (receipt, VENV / "installed-app.txt"):
        done.write_text(wanted, encoding="utf-8")


def put_project_on_path() -> None:
    """For every kernel and worker too. pip's .pth file is not enough: in an iCloud folder Python skips it."""
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))


def test(arguments: list[str]) -> int:
    if not any(map(shutil.which, BROWSERS)) and run(PYTHON, "-m", "playwright", "install", "chromium"):
        print("Could not fetch Chromium, so the browser tests will be skipped.", flush=True)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of hundreds of Pythons compiles its imports
    return run(PYTHON, "-m", "pytest", "--numprocesses=2", *arguments, cwd=ROOT)


def main(arguments: list[str]) -> int:
    check_python()
    testing = arguments[:1] == ["test"]
    install("test" if testing else "")
    put_project_on_path()
    return test(arguments[1:]) if testing else run(PYTHON, "-m", "cryptogames", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
