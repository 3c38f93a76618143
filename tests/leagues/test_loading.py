"""The bot that a league gets out of a file has the values that it had for its student."""

import symtable

import pytest

import cryptogames as cg
from cryptogames.leagues.programs import LESSON_CELLS
from tests.leagues.support import BOT, asserting, lesson_cells, notebook, zipped

OWN_VALUES = "n, best, deck, year, results = 40_000, 2, 3, 4, 5\n"
KEPT = asserting("(n, best, deck, year, results) == (40_000, 2, 3, 4, 5)")
SOUND = {
    "lesson.ipynb": notebook(*(lesson_cells() | {"my-bot": OWN_VALUES + KEPT}).items()),
    "lesson without ids.ipynb": notebook(*(lesson_cells() | {"my-bot": OWN_VALUES + KEPT}).values()),
    "earlier lesson.ipynb": notebook(("my-bot", OWN_VALUES + KEPT), ("tune", "best = 35"), ("deck", "n = 5")),
    "earlier lesson without ids.ipynb": notebook(
        OWN_VALUES + KEPT,
        "results = 0\nlesson.reveal_tournament(results)",
        'n = 7\ndeck = [{"upright", *range(n)}]',
    ),
    "moved.ipynb": notebook(("my-bot", asserting("False")), ("tournament", BOT)),
    "guarded.ipynb": notebook("ON = False\n" + asserting("ON"), "if __name__ == '__main__':\n    ON = True"),
    "script.py": "ON = True\n" + asserting("ON") + "if __name__ == '__main__':\n    ON = False\nexit()",
    "ipython.ipynb": notebook(
        "here = %pwd\nA = 1\n!ls",
        "len?\n%time B = 2",
        "%%bash\nA=3",
        "%%time\n" + asserting("(A, B) == (1, 2)"),
    ),
    "untidy.ipynb": notebook(
        "from math import *\nimport no_such_module",
        "def my_bot(:",
        "LIMITS = {}\nprice = 1 / 0\nfor n in (1, 2):\n    LIMITS[n] = n",
        "def fill():\n    LIMITS.update({3: floor(3.5)})\nfill()",
        asserting("[*LIMITS.values()] == [1, 2, 3] and my_bot.seen == [4]"),
        "my_bot.seen = []\nmy_bot.seen.append(4)\nwhile True: my_bot(1, 2, 3)",
        "print('x' * 200_000)",
        "unfinished (",
    ),
    "tuned.ipynb": notebook(
        "import cryptogames as cg",
        "result = cg.tournament('moon', ['cash', 'holder'], games=2, rounds=1)",
        "import builtins\nbuiltins.seeds = getattr(builtins, 'seeds', set()) | {result.seed}",
        asserting("result.games == 2 and len(builtins.seeds) == 1"),
    ),
    "trained.py": "N = []\ndef train(bot): N.append(1)\n" + asserting("N") + "train(my_bot)",
    "pasted.py": BOT.replace(" ", "\xa0"),
    "helped.py": "from sums import TWO\n" + asserting("TWO == 2"),
}
BROKEN = {
    "typo.ipynb": (notebook(BOT, "def my_bot(:"), "in code cell 2, line 1: def my_bot(:"),
    "unread.py": (
        "LIMIT = int(open('limit.txt').read())\n" + asserting("LIMIT"),
        "The line that was to set LIMIT raised FileNotFoundError",
    ),
    "unmade.py": ("my_bot = make(3)", "name 'make' is not defined"),
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    files = SOUND | {name: text for name, (text, _) in BROKEN.items()} | {"sums.py": "TWO = 2"}
    (download := tmp_path_factory.mktemp("class") / "all.zip").write_bytes(zipped(files))
    return {row.file: row for row in cg.league(download, games=4, seed=1, rounds=1, progress=False).rows}


@pytest.mark.parametrize("file", SOUND)
def test_a_bot_plays_with_its_students_values(rows, file):
    assert rows[file].problem == "" and rows[file].place


@pytest.mark.parametrize("file", BROKEN)
def test_a_bot_that_lacks_something_is_told_the_cause(rows, file):
    assert BROKEN[file][1] in rows[file].problem


def test_the_lessons_cells_below_the_bot_are_all_known_and_set_no_variable():
    ids = list(cells := lesson_cells())
    below = ids[ids.index("my-bot") + 1 :]
    assert set(below) <= LESSON_CELLS
    symbols = symtable.symtable("\n".join(cells[name] for name in below), "lesson", "exec").get_symbols()
    assert {symbol.get_name() for symbol in symbols if symbol.is_local()} == {
        "search_the_past",
        "check_match_deck",
    }
