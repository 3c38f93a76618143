"""A league with real processes: the broken get a reason, and the rest get their results."""

import csv
from random import Random

import psutil
import pytest
from click.testing import CliRunner

import cryptogames as cg
from cryptogames.base import language
from cryptogames.catalog import BUILT_IN
from cryptogames.cli import main
from cryptogames.experiments.standings import standing
from cryptogames.leagues import contest, process, wire
from cryptogames.leagues.places import placed
from tests.support import play_on


def bot(*lines, top=""):
    return f"{top}\ndef my_bot(view, legal_moves, rng):\n    " + "\n    ".join(
        [*lines, "return legal_moves[0]"]
    )


HONEST = {
    "miner.py": "from cryptogames.games.moon.bots import miner as my_bot\nwhile True: print(my_bot)",
    "=dice.py": bot("print('hm')", "return random.choice(legal_moves[:2])", top="import random"),
    "cash.py": bot(  # it remembers, and would see if two games were mixed or if it could reach one
        "global last",
        "assert view.phase == 'opening' or len(view.points) > last",
        "last = len(view.points)",
        "assert last != 1 or not any(type(it) is Moon for it in gc.get_objects())",
        top="import gc\nfrom cryptogames.games.moon import Moon",
    ),
}
BROKEN = {
    "loop": (
        bot("while True: pass"),
        "did not return within 3 s, and was stopped\n  in my_bot, line 3: while",
    ),
    "exit": (bot("exit()"), "must not call exit()"),
    "crash": (bot("os._exit(7)", top="import os"), "exit code 7"),
    "flood": (bot("while True: print('x' * 99)"), "flooded its output"),
    "memory": (bot("x = b'x' * 600_000_000", "time.sleep(2)", top="import time"), "more than 500 MB"),
    "typo": (bot("if view"), "does not compile: expected ':'\n  in line 3: if view"),
    "nothing": ("x = 1", "has no function called my_bot"),
    "imports": (bot("torchh.go()", top="import torchh"), "No module named 'torchh'"),
    "asks": (bot("input()"), "EOFError"),
    "illegal": (bot("return Buy('BTC', 99)", top="from cryptogames.games.moon import *"), "played Buy(coin="),
}


def write(folder, files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def students_in(reports):
    return {path.name for path in (reports / "students").iterdir()}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    files = HONEST | {f"{name}.py": text for name, (text, _) in BROKEN.items()}
    folder = write(tmp_path_factory.mktemp("class"), files)
    before = psutil.Process().children()
    results = cg.league(folder, games=24, seed=1, progress=False)
    assert psutil.Process().children() == before
    return results


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_bot_has_a_row_that_says_why(played, name):
    [row] = [row for row in played.rows if row.name == name]
    assert row.place is None and BROKEN[name][1] in row.problem


def test_the_rest_get_the_results_that_they_would_have_had_alone(played, tmp_path):
    folder = write(tmp_path / "class", HONEST)
    done = CliRunner().invoke(
        main, ["league", str(folder), "-o", str(tmp_path / "o.csv"), "--games=24", "--seed=1"]
    )
    assert done.exit_code == 0 and "no sandbox" in done.output
    rows = [*csv.DictReader((tmp_path / "o.csv").read_text("utf-8-sig").splitlines())]
    assert [(float(row["win_rate"]), float(row["repeat_win_rate"]), row["failed"]) for row in rows] == [
        (round(it.win_rate, 4), round(it.repeat_win_rate, 4), "0") for it in played.rows if it.place
    ]
    assert rows[0]["name"] == "miner" and {"'=dice", "cash 1", "cash 2", "holder"} < {
        it["name"] for it in rows
    }
    assert students_in(tmp_path / "o-reports") == {"miner.html", "_dice.html", "cash 2.html"}


def test_a_second_class_under_the_same_name_loses_nothing_and_mixes_nothing(played, tmp_path):
    played.save(sheet := tmp_path / "league.csv")
    first, pages = sheet.read_bytes(), students_in(tmp_path / "league-reports")
    folder = write(tmp_path / "9B", {"zoe.py": bot()})
    done = CliRunner().invoke(main, ["league", str(folder), "-o", str(sheet), "--games=3", "--rounds=1"])
    assert "is now" in done.output and "league-earlier-1.csv" in done.output
    assert students_in(tmp_path / "league-reports") == {"zoe.html"}
    played.save(sheet)
    assert (tmp_path / "league-earlier-1.csv").read_bytes() == first
    assert students_in(tmp_path / "league-earlier-1-reports") == pages
    assert b"zoe" in (tmp_path / "league-earlier-2.csv").read_bytes()


def test_the_results_show_themselves(played):
    frame = played.to_pandas()
    assert frame.place.isna().sum() == len(BROKEN) and frame.benchmark.sum() == 2
    assert played.rows[0].name == "miner" and "Left out" in repr(played)
    assert "<svg" in played._repr_html_() and "expected &#x27;:&#x27;" in played._repr_html_()


def test_the_pages_follow_the_language_and_the_sheet_does_not(played, tmp_path):
    played.save(tmp_path / "en.csv")
    with language.speaking("es"):
        folder = played.save(tmp_path / "es.csv")
    assert (tmp_path / "en.csv").read_bytes() == (tmp_path / "es.csv").read_bytes()
    report = (folder / "students" / "miner.html").read_text("utf-8")
    assert all(it in report for it in ('lang="es-419"', "Tu bot quedó en el puesto 1", "holder (referencia)"))
    assert "La liga de bots" in (folder / "chart.html").read_text("utf-8")


def test_a_late_failure_loses_a_game_and_a_late_hang_the_league(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "ANSWER_SECONDS", 2)
    counting = (
        "global games",
        "games += view.phase == 'opening'",
    )  # in each copy: the trial, the contest, the repeat
    files = {
        "slip.py": bot(*counting, "assert (games, view.turn) != (2, 0)", top="games = 0"),
        "stuck.py": bot(*counting, "games < 3 or sum(itertools.count())", top="import itertools\ngames = 0"),
    }
    results = cg.league(write(tmp_path, files), games=8, seed=1, rounds=2, progress=False)
    assert results.problems["slip"].startswith("It failed in 2 of its 16 games")
    assert "did not return" in results.problems["stuck"] and results.rows[-1].place is None
    assert results.samples["slip"].gravity == 1


def test_places_that_overlap_are_not_told_apart():
    first = [standing(name, rate, 200) for name, rate in zip("abcd", (0.1, 0.5, 0.45, 0.45), strict=True)]
    again = [standing(name, rate, 200) for name, rate in zip("abcd", (0.1, 0.3, 0.5, 0.44), strict=True)]
    rows = [(it.name, it.place, it.best_place, it.worst_place, it.lucky) for it in placed(first, again)]
    assert rows == [("b", 1, 1, 3, True), ("c", 2, 1, 3, False), ("d", 2, 1, 3, False), ("a", 4, 4, 4, False)]


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_view_arrives_as_it_was_sent(name):
    receiver = wire.views_of(name)
    for deal in (1, 2):
        game, sender, seed = cg.new_game(name, seed=deal), wire.views_of(name), 5
        for number, _ in enumerate(play_on(game, Random(1), None, 200)):
            if number % 3 == 0 and not 50 < number < 140:  # the log runs on by more than a view holds
                message = sender.pack(seed, game, 0, game.legal_moves(0))
                assert receiver.unpack(message) == (seed, game.view(0), game.legal_moves(0))
                seed = None


def test_the_results_are_the_same_on_any_number_of_cores(tmp_path, monkeypatch):
    folder = write(tmp_path, {name: HONEST[name] for name in ("=dice.py", "miner.py")})
    results = []
    for cores in (1, 8):
        monkeypatch.setattr(contest, "CORES", cores)
        results.append(cg.league(folder, games=8, seed=1, progress=False).rows)
    assert results[0] == results[1]


def test_another_game_has_its_usual_bots_as_benchmarks(tmp_path):
    results = cg.league(write(tmp_path, {"ana.py": bot()}), "bitconnect", 4, 1, progress=False)
    assert {row.name for row in results.rows if row.place} == {"ana", "careful", "detective", "random"}


def test_a_bad_choice_is_refused_before_any_code_runs(tmp_path):
    for flags, cause in [("--game=chess", "no game"), ("--games=0", "from 1"), ("-oana.py", "end in .csv")]:
        done = CliRunner().invoke(main, ["league", str(tmp_path), flags])
        assert done.exit_code == 1 and cause in done.output


def test_a_student_steps_through_their_game(played, tmp_path, page, assert_accessible):
    folder = played.save(tmp_path / "o.csv")
    page.set_content((folder / "students" / "miner.html").read_text("utf-8"))
    page.get_by_text("Here your bot plays BuyRig").wait_for()
    assert_accessible(page)
    page.get_by_label("Last move").click()
    page.get_by_text("The game is over.").first.wait_for()
    assert "dice" not in page.inner_text("main")
    page.set_content((folder / "students" / "illegal.html").read_text("utf-8"))
    page.get_by_text("Here your bot failed.").wait_for()
