"""A room's everything.zip opens on another server, and a file that is not one does no harm."""

import io
import random
import re
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import msgspec
import pytest

from cryptogames.classroom.results import reports
from cryptogames.classroom.room import moving, pictures
from cryptogames.course.figures.drawing import CHARTS, draw
from tests.app.shared import run, sample, upload, zipped
from tests.classroom import lessons
from tests.classroom.school import School

STORES = Path(__file__).parents[1] / "classroom" / "samples"


def rows(file, kind):
    return [part["data"] for part in file["room"]["parts"] if part["kind"] == kind]


def packed(school):
    room = school.rooms.get(school.code)
    return moving.pack(room.archive(), msgspec.json.encode(room.store.copy_out(room.code)))


def opened(content):
    return msgspec.json.decode(moving.unpack(content), type=moving.Opened)


def moved(content, path):
    """Another server, with that room in it."""
    school, result = School(path), opened(content)
    assert result.problem == ""
    school.code = school.rooms.unused_code(result.file.code)
    school.rooms.adopt(school.code, result.file.room)
    return school


def sheets(school):
    return {name: school.download(name) for name in reports.SHEETS}


def test_a_class_moves_with_its_marks_and_goes_on_with_its_lesson(tmp_path):
    first = School(tmp_path / "first.sqlite")
    teacher, ana, ben = lessons.teach(first, "bull-and-bear", room="Period 3")
    teacher.do("pace", own=True)
    lessons.finish_alone(ana, play=True)
    second = moved(packed(first), tmp_path / "second.sqlite")
    assert sheets(second) == sheets(first) and second.sheet("results.csv")
    assert "Period 3" in str(second.teacher().state["rooms"])
    assert second.try_joining(None, token=ben.token), "a device of the first server has no seat here"
    again = second.join(ben.state["own_code"])
    lessons.finish_alone(again)
    marks = lessons.marks(second, lessons.script("bull-and-bear").title)
    assert marks["Ben"] == marks["Ana"] != ("", "")


def test_the_game_in_play_is_left_out_since_its_seed_tells_what_comes(tmp_path):
    first = School(tmp_path / "first.sqlite")
    first.open("moon", ["Ana"], market=True)
    content = packed(first)
    assert str(first.table().game.seed).encode() not in zipfile.ZipFile(io.BytesIO(content)).read(moving.FILE)
    second = moved(content, tmp_path / "second.sqlite")
    teacher = second.teacher(second.code)
    assert teacher.room["phase"] == "lobby" and teacher.student("Ana")


def test_a_lesson_that_moved_in_mid_game_takes_no_later_game_for_its_own(tmp_path):
    first = School(tmp_path / "first.sqlite")
    teacher, ana = lessons.teach(first, "volatility", ["Ana"])
    lessons.jump_to(teacher, "game")
    second = moved(packed(first), tmp_path / "second.sqlite")
    teacher, ana = second.teacher(second.code), second.join(ana.state["own_code"])
    lessons.teach_next(second, "scams")
    lessons.jump_to(teacher, "game")
    lessons.teach_next(second, "volatility")
    assert (lessons.slide(ana)["stage"], ana.state["game"]) == ("play", "moon")


@pytest.mark.parametrize("name", ["rooms-1", "lesson-2", "term-1"])
def test_a_room_of_an_earlier_release_moves(name, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as db:
        db.executescript((STORES / f"{name}.sql").read_text(encoding="utf-8"))
    first = School(tmp_path / "old.sqlite")
    for code in first.rooms.store.rooms():
        first.code = code
        assert sheets(moved(packed(first), tmp_path / f"{first.code}.sqlite")) == sheets(first)


@pytest.mark.parametrize("name", ["room.json", "BCDFGH-everything/room.json"])
def test_the_sample_of_format_1_opens_with_its_marks_even_if_it_was_zipped_again(name, tmp_path):
    school = moved(zipped(sample(), name), tmp_path / "rooms.sqlite")
    assert [(row["name"], row["answer"]) for row in school.sheet("answers.csv")] == [("Ana", "Down")]
    assert [row["name"] for row in school.sheet("results.csv")] == ["Ana"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a zip"),
        (zipped(b"{}")[:-30], "not a zip"),
        (zipped(b"{}", method=zipfile.ZIP_BZIP2), "not a zip"),
        (zipped(b"a,b", "gradebook.csv"), "holds no room"),
        (zipped(b"[" * 100_000), "damaged"),
        (zipped(bytes(moving.LARGEST_ROOM + 1)), "larger than 30 MB"),
        (zipped({"format": 2, "schema": 3}), "newer"),
        (zipped({"format": 1, "schema": 3, "code": "../x", "room": {"parts": [], "tables": []}}), "code"),
        (
            zipped({"format": 1, "schema": 3, "code": "BCDFGH", "room": {"parts": [], "tables": []}}),
            "damaged",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_room_is_refused_with_its_cause(content, cause):
    assert cause in opened(content).problem


def places(value):
    """Each list or object inside, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def test_a_room_with_any_value_spoiled_is_refused_or_else_its_dashboard_opens(tmp_path):
    rng, refused = random.Random(1), 0
    for number in range(150):
        holder, key = rng.choice(list(places(file := sample())))
        holder[key] = rng.choice([None, -1, 7, 2**70, "", "x", [], {}])
        if opened(zipped(file)).problem:
            refused += 1
        else:
            school = moved(zipped(file), tmp_path / f"{number}.sqlite")
            assert school.teacher(school.code).room["code"] == school.code, (holder, key)
            school.rooms.close()
    assert 0 < refused < 150


def test_a_room_names_no_file_of_the_server_and_brings_no_script(tmp_path):
    file = sample()
    rows(file, "head")[0]["plan"]["options"]["deck"] = str(tmp_path / "private.csv")
    picture = '<svg onload="go()"><script>go()</script><a href="javascript:go()"><path d="M0 0"/></a></svg>'
    rows(file, "steps")[0]["script"]["steps"].insert(
        1, {"kind": "plot", "id": "p", "chart": None, "drawn": {"board": {"svg": picture}, "phone": {}}}
    )
    stored = msgspec.json.encode(opened(zipped(file)).file).decode()
    assert "private.csv" not in stored and "go()" not in stored and "M0 0" in stored


@pytest.mark.parametrize("chart", ["fees", "baskets"])
def test_cleaning_leaves_a_real_chart_as_it_looks(chart):
    def shapes(svg):
        tree = ElementTree.fromstring(re.sub(r"xlink:|&nbsp;", "", svg).replace("\xa0", ""))
        return [
            (
                node.tag,
                (node.text or "").strip(),
                {name: re.sub(r"[\s;'\"]", "", value) for name, value in node.items()},
            )
            for node in tree.iter()
        ]

    svg = draw(CHARTS[chart], {}, "phone").svg
    assert shapes(pictures.cleaned(svg)) == shapes(svg)


def test_a_teacher_uploads_a_room_and_another_opens_her_download_under_a_code_of_its_own(monkeypatch):
    async def test(server):
        ana, ben = await server.teacher("Ana"), await server.teacher("Ben")
        assert b"Period 3 is among your rooms" in (await upload(ana, zipped(sample()))).body
        assert await ana.rooms() == {"Period 3": sample()["code"]}
        download = (await ana.get(f"teach/{sample()['code']}/everything.zip")).body
        assert (await upload(ben, download + bytes(2_000_000))).code == 422
        assert (await upload(ben, download)).code == 200
        code = (await ben.rooms())["Period 3"]
        assert code != sample()["code"] and b"Down" in (await ben.get(f"teach/{code}/answers.csv")).body
        monkeypatch.setattr(moving, "LARGEST_ZIP", 1)
        assert (await upload(ben, bytes(11_000))).code == 413

    run(test)
