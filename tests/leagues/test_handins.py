"""Downloads as the platforms name them, and students' files as they really are."""

import zipfile

import pytest

import cryptogames as cg
from cryptogames.leagues.handins import hand_ins
from tests.leagues.support import BOT, notebook, zipped

MADE = "# A bot for the cryptogames league, format 1\n# Student: {}\n# Made: 2026-11-0{} 10:15:00 UTC\n" + BOT
TITLE = "Lesson 4_ write a bot that trades better than holding does, class 9B"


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
        {"lopezana": True, "liben": True, "oneilcy": False},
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
    entries, _ = hand_ins(tmp_path / "all")
    assert {entry.name: entry.program.has_bot for entry in entries} == expected


# For each file, the student whose entry it is, or None.
ENTRIES = {
    "Blackboard, with a second attempt": {
        f"{TITLE}_a_lopez_attempt_2026-11-02-10-15-00.txt": None,
        f"{TITLE}_a_lopez_attempt_2026-11-02-10-15-00_bot final.py": None,
        f"{TITLE}_a_lopez_attempt_2026-11-03-09-00-00_bot.py": "a_lopez",
        f"{TITLE}_ali_attempt_2026-11-02-10-15-00_bot.py": "ali",
    },
    "Teams, with ten versions and a draft": {
        "9B/Submitted files/Ana/Bots/Version 9/z.py": None,
        "9B/Submitted files/Ana/Bots/Version 10/a.py": "Ana",
        "9B/Submitted files/Ben/Bots/Version 1/moonshot.py": "Ben",
        "9B/Working files/Cy/Bots/bot.py": None,
    },
    "Teams, from inside its folder": {
        "Ana/Bots/Version 9/bot.py": None,
        "Ana/Bots/Version 10/bot.py": "Ana",
        "Ben/Bots/Version 1/moonshot.py": "Ben",
    },
    "nbgrader's course": {
        "source/ps4/problem1.py": None,
        "submitted/ana/ps4/problem1.py": "ana",
        "submitted/ben/ps4/problem1.py": "ben",
        "autograded/ana/ps4/problem1.py": None,
    },
    "nbgrader's exchange": {
        "inbound/ana+ps4+2026-11-02 10:15:00.000000 UTC+zz/problem1.py": None,
        "inbound/ana+ps4+2026-11-02 11:00:00.000000 UTC+aa/problem1.py": "ana",
    },
    "Canvas, with a late resubmission": {
        "liben_3402_9002_z.py": None,
        "liben_LATE_3402_9010_a-1.py": "liben",
    },
    "a folder each": {
        "Ana/strategy.py": "Ana",
        "Ana/strategy_old.py": None,
        "Ben/homework4.py": None,
        "Ben/homework4 (2).py": "Ben",
        "Cy/careful.py": "Cy",
        "Cy/reckless.py": None,
    },
    "a folder each, with the lesson beside the bot": {
        f"{name}/{file}": name if file == "tuned final.py" else None
        for name in ("Ana", "Ben", "Cy")
        for file in ("tuned final.py", "lesson4.py")
    },
    **{
        f"in {folder}": {f"{folder}/ana.py": "ana", f"{folder}/ben.py": "ben"}
        for folder in ("bots_2026_11_02", "Year_9_2026_bots", "bots_02_11_2026_final", "class_9_3_bots")
    },
    "a folder for each class": {
        "9A/ana.py": "ana (9A)",
        "9A/ben.py": "ben",
        "9B/ana.py": "ana (9B)",
        "9B/di.py": "di",
    },
    "a name beside the title": {
        "Ana_build-a-bot.py": None,
        "Ana_build-a-bot_v2.py": "Ana",
        "build-a-bot Ben Li.py": "Ben Li",
        "Copy of build-a-bot (Cy).py": "Cy",
        "Abbott.py": "Abbott",
    },
    "one name for all, numbered by a browser": {
        "work.py": "work",
        "work (1).py": "work (1)",
        "work (2).py": "work (2)",
    },
    "numbers for names": {"Student 1.py": "Student 1", "Student 2.py": "Student 2"},
    "one student": {"Ana/my_bot.py": "Ana"},
}


def entered(tmp_path, files):
    (tmp_path / "all.zip").write_bytes(zipped(files))
    entries, unused = hand_ins(tmp_path / "all.zip")
    return {entry.file: entry.name for entry in entries} | dict.fromkeys(unused)


@pytest.mark.parametrize("layout", ENTRIES)
def test_each_student_is_entered_once_by_name_with_their_latest_file(layout, tmp_path):
    files = {path: "Receipt" if path.endswith(".txt") else BOT for path in ENTRIES[layout]}
    assert entered(tmp_path, files) == ENTRIES[layout]


def test_the_lessons_file_says_whose_it_is_and_which_is_later(tmp_path):
    files = {"a (1).py": MADE.format("Ana", 1), "b.py": MADE.format("Ana", 2), "c.py": MADE.format("Ben", 1)}
    assert entered(tmp_path, files) == {"a (1).py": None, "b.py": "Ana", "c.py": "Ben"}


@pytest.mark.parametrize(("old", "new"), [("\n", "  \n"), (" ", "\xa0"), ("# A bot", "# My bot")])
def test_the_name_in_the_lessons_file_survives_an_editor(old, new, tmp_path):
    assert entered(tmp_path, {"a.py": MADE.format("Ana Li", 1).replace(old, new)}) == {"a.py": "Ana Li"}


def test_a_helper_or_a_test_is_no_entrant(tmp_path):
    files = {
        "ana.py": f"import sums\n{BOT}",
        "sums.py": "",
        "try.py": "from ana import my_bot",
        "utils.py": "",
    }
    assert entered(tmp_path, files) == {"ana.py": "ana", "try.py": None, "utils.py": None}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_is_the_same_code(encoding, tmp_path):
    (tmp_path / "ana.py").write_text(BOT, encoding, newline="\r\n")
    assert hand_ins(tmp_path)[0][0].program.cells == (BOT,)


def test_what_is_no_class_is_refused(tmp_path):
    (tmp_path / "cut.zip").write_bytes(zipped({"a.py": BOT})[:-30])
    (tmp_path / "many.zip").write_bytes(zipped({f"{n}.py": BOT for n in range(101)}))
    (tmp_path / "empty").mkdir()
    causes = {"cut.zip": "whole zip", "many.zip": "up to 100", "empty": "no .py files", "gone": "Cannot open"}
    for name, cause in causes.items():
        with pytest.raises(ValueError, match=cause):
            cg.league(tmp_path / name)
