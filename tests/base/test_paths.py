"""Where data is kept on Windows, played on a made-up user's folder."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from cryptogames.base import paths

PLAIN = "AppData/Local/cryptogames"
STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.{}_qbz5n2kfra8p0/LocalCache/Local/cryptogames"
ROOMS = "classroom/rooms.db"


@pytest.fixture
def user(tmp_path, monkeypatch):
    user = tmp_path / "José"
    monkeypatch.delenv("CRYPTOGAMES_HOME")
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Path, "home", lambda: user)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: user / PLAIN)
    return user


def keep_rooms(folder, text, changed=1e9):
    paths.write_whole(folder / ROOMS, text.encode())
    os.utime(folder / ROOMS, (changed, changed))


def test_new_data_is_kept_outside_app_data(user):
    assert paths.home() == user / ".cryptogames" / "data"
    assert not user.exists()


@pytest.mark.parametrize("earlier", [PLAIN, STORE.format("3.12")])
def test_data_in_app_data_is_found_and_outlives_the_python_that_kept_it(user, earlier):
    keep_rooms(user / earlier, "Period 3")
    assert (paths.home() / ROOMS).read_text() == "Period 3"
    assert (user / earlier / ROOMS).read_text() == "Period 3"
    shutil.rmtree(user / "AppData")
    assert (paths.home() / ROOMS).read_text() == "Period 3"


def test_of_several_pythons_the_last_used_counts(user):
    keep_rooms(user / PLAIN, "2024", changed=1.1e9)
    keep_rooms(user / STORE.format("3.11"), "2026", changed=1.3e9)
    keep_rooms(user / STORE.format("3.13"), "2025", changed=1.2e9)
    assert (paths.home() / ROOMS).read_text() == "2026"


def test_old_data_neither_replaces_new_data_nor_returns_once_that_is_deleted(user):
    keep_rooms(user / PLAIN, "old")
    keep_rooms(paths.home(), "new")
    assert (paths.home() / ROOMS).read_text() == "new"
    shutil.rmtree(paths.home())
    assert not paths.home().exists()


def test_data_that_cannot_be_copied_is_used_where_it_is(user):
    keep_rooms(user / PLAIN, "Period 3")
    (user / ".cryptogames").write_text("a file is in the way")
    assert paths.home() == user / PLAIN
