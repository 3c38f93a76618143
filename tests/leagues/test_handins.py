"""Downloads as the platforms name them, and students' files as they really are."""

import io
import json
import zipfile

import pytest

import cryptogames as cg
from cryptogames.base.paths import data_folder
from cryptogames.leagues.handins import hand_ins
from cryptogames.leagues.loading import maker
from cryptogames.usercode.mistakes import Fault

BOT = "def my_bot(view, legal_moves, rng):\n    return legal_moves[0]  # café\n"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": it.splitlines(True)} for it in cells]})


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


DOWNLOADS = {
    "Moodle": (
        {
            "Ana López_71_assignsubmission_file/build-a-bot.ipynb": notebook(BOT),
            "Ben Li_72_assignsubmission_file_/my_bot.py": BOT,
            "Ben Li_72_assignsubmission_file_/notes.py": "x = 1",
            "Ben Li_72_assignsubmission_onlinetext/onlinetext.html": "Hello",
            "Cy O'Neil_73_assignsubmission_file_bot.zip": zipped({"work/bot.py": BOT}),
            "Di_74_assignsubmission_file/bot.pdf": "%PDF",
        },
        {"Ana López": True, "Ben Li": True, "Cy O'Neil": True, "Di": False},
    ),
    "Canvas": (
        {
            "lopezana_3401_9001_my_bot.py": BOT,
            "liben_LATE_3402_9002_build-a-bot-1.ipynb": notebook(BOT),
            "liben_LATE_3402_9003_bot.py": BOT,
            "oneilcy_3403_link.html": "<a>",
        },
        {"lopezana": True, "liben (build-a-bot-1.ipynb)": True, "liben (bot.py)": True, "oneilcy": False},
    ),
    "Google Classroom": (
        {
            "Bots/Ana López - Build a bot.ipynb": notebook(BOT),
            "Bots/Ben Li - Build a bot.ipynb": notebook(BOT),
            "Bots/Di - Build a bot": notebook(BOT),
            "Bots/my_bot - Cy.py": BOT,
            "Bots/my_bot(1).py": BOT,
        },
        dict.fromkeys(["Ana López", "Ben Li", "Di", "Cy", "my_bot(1)"], True),
    ),
    "by hand": (
        {
            "class/Ana/work/my_bot.py": BOT,
            "class/Ben/my_bot.py": BOT,
            "class/cy.py.txt": BOT,
            "class/di.PY": "",
            "class/ed.ipynb": notebook(BOT)[:-9],
            "class/readme.txt": "Hello",
            "class/.ipynb_checkpoints/ed-checkpoint.ipynb": notebook(BOT),
            "__MACOSX/class/._di.PY": "\0",
        },
        {"Ana": True, "Ben": True, "cy": True, "di": False, "ed": False},
    ),
}


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_a_download_and_its_zip_give_each_student_a_row(platform, tmp_path):
    files, expected = DOWNLOADS[platform]
    (tmp_path / "all.zip").write_bytes(zipped(files))
    zipfile.ZipFile(tmp_path / "all.zip").extractall(tmp_path / "all")
    assert hand_ins(tmp_path / "all") == hand_ins(tmp_path / "all.zip")
    assert {it.name: it.has_bot for it in hand_ins(tmp_path / "all")[0]} == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_is_the_same_code(encoding, tmp_path):
    (tmp_path / "ana.py").write_text(BOT, encoding, newline="\r\n")
    assert hand_ins(tmp_path)[0][0].cells == (BOT,)


def test_what_is_no_class_is_refused(tmp_path):
    (tmp_path / "cut.zip").write_bytes(zipped({"a.py": BOT})[:-30])
    (tmp_path / "many.zip").write_bytes(zipped({f"{n}.py": BOT for n in range(101)}))
    (tmp_path / "empty").mkdir()
    causes = {"cut.zip": "whole zip", "many.zip": "up to 100", "empty": "no .py files", "gone": "Cannot open"}
    for name, cause in causes.items():
        with pytest.raises(ValueError, match=cause):
            cg.league(tmp_path / name)


def test_a_notebook_runs_only_what_its_bot_needs():
    cells = [
        "%pip install nothing\nfrom math import *\nimport no_such_module",
        "def my_bot(:",
        "LIMITS = {}\nprice = 1 / 0\nfor n in (1, 2):\n    LIMITS[n] = n",
        "def fill():\n    global more\n    more = 4\n    LIMITS.update({3: 3})\nfill()",
        "%%time\ndef my_bot(*_):\n    price = floor(more)\n    return [*LIMITS, price]\ncheck(my_bot)",
        "print(LIMITS, 1 / 0)\nwhile True: my_bot(1, 2, 3)",
        "unfinished (",
    ]
    assert maker(cells, True)()() == [1, 2, 3, 4]
    with pytest.raises(Fault, match=r"does not compile.*\n  in code cell 8, line 1: def my_bot\(:"):
        maker([*cells, cells[1]], True)


def test_the_lesson_itself_can_be_handed_in(tmp_path):
    (tmp_path / "ana.ipynb").write_bytes((data_folder("notebooks") / "build-a-bot.ipynb").read_bytes())
    bot = maker(hand_ins(tmp_path)[0][0].cells, True)()
    assert cg.check_bot("moon", bot, rounds=2) and "lesson" not in bot.__globals__


def test_code_that_was_pasted_from_a_page_compiles():
    assert maker([BOT.replace(" ", "\xa0")], False)()(None, ["move"], None) == "move"
