"""A teacher's folder of games, and an installed package's."""

from pathlib import Path

import pytest

from cryptogames import catalog
from tests.classroom.school import School

NIM = Path(__file__).with_name("nim.py").read_text(encoding="utf-8")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CRYPTOGAMES_GAMES", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path / "installed")
    (tmp_path / "nim.py").write_text(NIM, encoding="utf-8-sig")
    return tmp_path


def test_a_broken_file_is_named_and_stops_nothing_else(folder):
    (folder / "a.py").write_text("x = 1\nraise SystemExit(3)")
    (folder / "b.py").write_text("def (")
    (folder / "nim copy.py").write_text(NIM.replace('"nim"', '"half"') + "cg.register(Nim)\n1 / 0")
    (folder / "twin.py").write_text(NIM)
    problems = catalog.load_outside_games()
    assert [problem.partition(" was left out")[0] for problem in problems] == [
        "a.py",
        "b.py",
        "nim copy.py",
        "twin.py",
    ]
    assert "line 2: SystemExit" in problems[0] and "already a game called 'nim'" in problems[3]
    assert catalog.specs().keys() - catalog.BUILT_IN == {"nim"}


def test_an_installed_package_adds_a_game(folder):
    about = folder / "installed" / "stones-1.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text("Name: stones\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[cryptogames.games]\nstones = stones_game:Nim\n")
    (about.parent / "stones_game.py").write_text(NIM.replace('"nim"', '"stones"'))
    assert catalog.new_game("stones").stones == 250


@pytest.mark.parametrize("played", [True, False])
def test_its_debrief_says_who_won_or_who_finished(folder, played):
    school = School(folder / "rooms.sqlite")
    teacher, ana, ben, cy, _ = school.open("nim", ["Ana", "Ben", "Cy", "Di"], size=2)
    for student, count in ((ana, 200), (ben, 1), (cy, 50))[: 3 if played else 2]:
        assert student.play("take", count=count) is None
    teacher.do("end")
    (block,) = teacher.room["debrief"]["blocks"]
    bars = [(bar["label"], bar["students"]) for bar in block["bars"]]
    if played:
        assert block["title"] == "1 of 3 students won at their table"
        assert bars == [("Won", [3]), ("Did not win", [1]), ("Had not finished", [2])]
    else:
        assert (block["title"], bars) == ("0 of 2 students finished", [("Had not finished", [1, 2])])


def test_a_finished_result_outlasts_a_move_to_another_table(folder):
    school = School(folder / "rooms.sqlite")
    teacher, ana, _, cy, _ = school.open("nim", ["Ana", "Ben", "Cy", "Di"], size=2)
    ana.play("take", count=200)
    cy.play("take", count=50)
    teacher.do("place", student=3, table=None)
    for _ in range(2):
        assert cy.play("take", count=1) is None
        school.wait(2)
    teacher.do("end")
    (row,) = (row for row in school.sheet() if row["name"] == "Cy")
    assert (row["table"], row["won"], row["own_moves"]) == ("1", "yes", "3")


def test_a_class_plays_it_and_the_room_stays_whole_while_it_is_missing(folder):
    school = School(folder / "rooms.sqlite")
    _, ana, _ = school.open("nim", ["Ana", "Ben"], size=2)
    assert ana.play("take", count=200) is None
    nim = catalog._registered.pop("nim")
    school.restart()
    assert "needs the game 'nim'" in school.teacher().say("open", code=school.code)
    assert "needs the game 'nim'" in school.try_joining("Cy")
    catalog._registered["nim"] = nim
    assert ana.come_back().screen["view"]["stones"] == 50
