"""A backup that is made while a server writes holds all that had been saved, and can be restored."""

import asyncio
import shutil
import sys
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner

from cryptogames.classroom.school import backup
from cryptogames.classroom.storage.rows import FIRST_PLAN, RoomRow, Student
from cryptogames.classroom.storage.store import Store
from cryptogames.cli import main
from tests.app.shared import run


def command(*words):
    return CliRunner().invoke(main, ["backup", *map(str, words)])


def test_a_backup_made_while_students_join_brings_back_the_teacher_her_seats_and_her_lessons(
    tmp_path, monkeypatch
):
    file = tmp_path / "school.zip"

    async def teach(server):
        ana = await server.teacher("Ana")
        code = (await ana.open_room("Period 3")).state["room"]["code"]
        (folder := server.school.rooms_of(ana.id).folder).mkdir()
        (folder / "mine.json").write_text("{}")
        first = await server.person().join(code, "Zoe")
        process = await asyncio.create_subprocess_exec(sys.executable, "-m", "cryptogames", "backup", file)
        for number in range(150):
            await server.person().join(code, f"Pupil {number}")
            await asyncio.sleep(0 if process.returncode is not None else 0.01)
        assert await process.wait() == 0
        return ana, code, first.token

    ana, code, token = run(teach)
    assert "is not empty" in command("--restore", file).output
    monkeypatch.setenv("CRYPTOGAMES_HOME", str(tmp_path / "new"))
    assert command("--restore", file).exit_code == 0

    async def go_on(server):
        again = server.person()
        again.cookies = ana.cookies
        assert await again.rooms() == {"Period 3": code}
        assert (await server.person().join(code, None, token)).state["name"] == "Zoe"
        assert (server.school.rooms_of(ana.id).folder / "mine.json").read_text() == "{}"

    run(go_on)


@pytest.mark.parametrize("checkpoint", ["PASSIVE", "RESTART", "TRUNCATE"])
def test_a_store_that_empties_its_log_in_the_middle_of_the_copy_is_copied_whole(
    checkpoint, home, tmp_path, monkeypatch
):
    store, copy_file = Store(home / "classroom" / "rooms.sqlite"), shutil.copyfile
    store.put(
        "BCDFGH", RoomRow(0, FIRST_PLAN, ""), *(Student(number, "x" * 900, None) for number in range(50))
    )
    interruptions = [checkpoint]

    def interrupted(source, target):
        copy_file(source, target)
        if interruptions:
            store._db.execute(f"PRAGMA wal_checkpoint({interruptions.pop()})")
            store.put("BCDFGH", Student(50, "last", None))

    monkeypatch.setattr(shutil, "copyfile", interrupted)
    with closing(store):
        backup.back_up(home, tmp_path / "school.zip")
    backup.restore(tmp_path / "school.zip", tmp_path / "new")
    with closing(Store(tmp_path / "new" / "classroom" / "rooms.sqlite")) as restored:
        assert len(restored.rows("BCDFGH", Student)) == 51


def test_a_backup_replaces_only_a_backup_and_says_what_is_wrong(home, tmp_path):
    file, essay = home / "school.zip", tmp_path / "essay.txt"
    assert "nothing to back up" in command(file).output
    Store(home / "classroom" / "rooms.sqlite").close()
    essay.write_text("Mine")
    assert "not an earlier backup" in command(essay).output and essay.read_text() == "Mine"
    assert "not a backup" in command("--restore", essay).output
    assert "Cannot use" in command(tmp_path / "missing" / "school.zip").output
    assert [command(file).exit_code for _ in range(2)] == [0, 0]
    assert zipfile.ZipFile(file).namelist() == ["backup.json", "classroom/rooms.sqlite"]
    (home / "classroom" / "rooms.sqlite").write_bytes(b"spoiled" * 1000)
    assert "cannot be read" in command(file).output and zipfile.ZipFile(file).testzip() is None


def test_a_backup_of_format_1_is_restored_inside_the_folder_and_a_later_one_is_refused(home, tmp_path):
    for number in (2, 1):
        with zipfile.ZipFile(tmp_path / "school.zip", "w") as packed:
            packed.writestr("backup.json", f'{{"format": {number}, "made": "2027-01-01T00:00:00+0000"}}')
            packed.writestr("classroom/key", "0" * 32)
            packed.writestr("../outside", "")
        assert ("newer" in command("--restore", tmp_path / "school.zip").output) == (number == 2)
    assert (home / "classroom" / "key").read_text() == "0" * 32 and not (home.parent / "outside").exists()
