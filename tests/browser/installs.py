"""Installing the project outside its checkout, with no network: its dependencies are the test run's own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.servers import PATIENCE

ROOT = Path(__file__).parents[2]
PUBLISHED = ("binder", "cryptogames", "notebooks", "widgets", "LICENSE", "README.md", "pyproject.toml")


def call(*command, cwd=None, env=None):
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(verb, *arguments, cwd=None):
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check")
    call(sys.executable, "-m", "pip", verb, *offline, *arguments, cwd=cwd)


def copy_repository(folder):
    folder.mkdir()
    for name in PUBLISHED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def install(folder, *requirement, cwd=None):
    """Install into `folder`. Returns the environment in which Python finds that copy and not the checkout."""
    pip("install", "--target", folder, *requirement, cwd=cwd)
    env = {"PYTHONPATH": str(folder), "PYTHONSAFEPATH": "1"}
    where = "from cryptogames.base.paths import data_folder; print(data_folder('widgets'))"
    assert Path(call(sys.executable, "-c", where, env=env).strip()).is_relative_to(folder)
    return env


def play_a_move(page):
    """On a new Moon table, make a move and see the kernel answer it."""
    page.locator('.cg-table [data-trade="buy BTC"]').click(timeout=PATIENCE * 1000)
    expect(page.locator(".cg-log")).to_contain_text("bought 1 Bitcoin for $20,000")
