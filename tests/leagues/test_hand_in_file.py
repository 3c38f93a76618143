"""The one file that lesson 4 makes of a student's bot."""

import ast
import linecache
import sys
from pathlib import Path
from types import ModuleType

import pytest

import cryptogames as cg
from cryptogames.base.words import Refused
from cryptogames.leagues.bot_files import bot_file, read_heading
from cryptogames.leagues.snapshot import snapshot
from tests.leagues.support import BOT, lesson_cells

SAMPLE = Path(__file__).with_name("bot-format-1.txt")


@pytest.fixture
def kernel(monkeypatch):
    """Runs cells in a new `__main__`, keeping their code where IPython does, and gives its names."""

    def run(*cells):
        monkeypatch.setitem(sys.modules, "__main__", module := ModuleType("__main__"))
        module._ih = cells
        for cell in cells:
            name = f"<cell {hash(cell)}>"
            monkeypatch.setitem(linecache.cache, name, (len(cell), None, cell.splitlines(True), name))
            exec(compile(cell, name, "exec"), vars(module))
        return vars(module)

    return run


NOTEBOOKS = {
    "a value that was changed later": ["n = 1\ndef my_bot(): return n", "n = 40_000"],
    "a default that was not": ["n = 1\ndef my_bot(a=n, *, b=[n]): return a, b", "n = 2"],
    "helpers that call each other": [
        "def even(n): return n == 0 or odd(n - 1)\ndef odd(n): return n > 0 and even(n - 1)",
        "RULES = [even, odd]\ndef my_bot(): return [rule(3) for rule in RULES]",
    ],
    "imports": [
        "import numpy as np, xml.dom.minidom\nfrom math import *\nfrom random import random, choice as pick",
        "def my_bot(): return np.mean([floor(pi), inf]), pick([1]), random() < 1, xml.dom.minidom.__name__",
    ],
    "moves": [
        "from cryptogames.games.moon import Buy as B, Sell",
        "MOVES = {'up': (B('BTC', 2),), 'down': {Sell('ALT')}}",
        "Buy = 3\ndef my_bot(): return MOVES, Buy",
    ],
    "a memory with two names": ["a = b = []\ndef my_bot():\n    a.append(1)\n    return len(b)", "my_bot()"],
    "a bot that a function made": [
        "def make(n, seen):\n    def bot():\n        nonlocal n\n        n += 1\n"
        "        return n, seen, bot is my_bot\n"
        "    return bot",
        "my_bot = make(5, [1])",
    ],
    "an earlier version": ["def bot(): return 1\nold = bot", "def bot(): return old() + 1\nmy_bot = bot"],
    "lambdas on one line": [
        "a, b, c = lambda: 1, lambda: 2, lambda x: lambda: x\nd = c(3)",
        "my_bot = lambda: (b(), a(), d())",
    ],
    "decorators": [
        "import functools\ndef twice(f):\n    @functools.wraps(f)\n    def g(): return 2 * f()\n    return g",
        "@functools.cache\ndef fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)",
        "@twice\ndef my_bot(): return fib(80) + my_bot.extra\nmy_bot.extra = 1",
    ],
    "a partial": ["from functools import partial\ndef f(n: int) -> int: return n\nmy_bot = partial(f, n=4)"],
    "classes": [
        "from dataclasses import dataclass\nfrom enum import Enum\nclass Mood(Enum):\n    UP = 1",
        "@dataclass\nclass Plan:\n    mood: Mood\n    size: int = 2",
        "K = 1\nclass Base:\n    k = K\n    def go(self): return self.k + K",
        "class Trader(Base):\n    def go(self): return super().go(), self.plan, self.plan.mood is Mood.UP",
        "K = 5\ntrader = Trader()\ntrader.plan = Plan(Mood.UP)\nmy_bot = trader.go",
    ],
    "a dictionary with a default": [
        "from collections import defaultdict\nseen = defaultdict(lambda: 5, a=1)",
        "def my_bot(): return seen['a'], seen['b']",
    ],
    "values with no plain form": [
        "import collections, random, numpy\nlast = collections.deque([1, 2], 2)\ndice = random.Random(1)",
        "w = numpy.arange(2000.0)\ndef my_bot(): return last, dice.random(), w.sum()",
    ],
}


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_file_does_what_the_notebooks_bot_does(kernel, name):
    names = kernel(*NOTEBOOKS[name])
    code = snapshot(names)
    copy = kernel(code)["my_bot"]
    assert repr([copy(), copy()]) == repr([names["my_bot"](), names["my_bot"]()])


def test_what_a_bot_remembered_in_its_trials_is_not_handed_in_but_a_students_later_value_is(kernel):
    bot = """import cryptogames as cg
bought, seen, most = False, [], 0
def note(price): seen.append(price)
def my_bot(view, moves, rng):
    global bought, most
    bought, most = bought or True, max(most, view.round)
    note(view.prices["BTC"])
    return moves[0]"""
    trial = 'cg.check_bot("moon", my_bot, rounds=2)'
    names = kernel(bot, trial, trial, "most = 7")
    assert names["bought"] and names["seen"], "the notebook keeps what the bot did"
    handed = kernel(snapshot(names))
    assert (handed["bought"], handed["seen"], handed["most"]) == (False, [], 7)


def test_a_module_beside_the_notebook_is_named(kernel, tmp_path, monkeypatch):
    (tmp_path / "own_sums.py").write_text("def two(): return 2")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(Path.cwd())
    for cell in ("import own_sums as two", "from own_sums import two"):
        with pytest.raises(Refused, match=r"own_sums\.py, a file beside"):
            snapshot(kernel(cell, "def my_bot(): return two"))


def test_the_starter_bot_is_written_as_it_was_typed_with_nothing_else(kernel):
    cell = lesson_cells()["my-bot"].replace("15_000", "n").replace('cg.check_bot("moon", my_bot)', "")
    code = snapshot(kernel("n, unused, prices = 40_000, 1, 2", cell))
    assert "n = 40000\n" in code and "# draw a card, or pay a bill" in code
    assert "from cryptogames.games.moon import BuyRig\n" in code
    assert len(ast.parse(code).body) == 5


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("bot = 1", "no function called my_bot"),
        ("days = (n for n in [1])\ndef my_bot(): return days", "uses days, which cannot be written"),
        ("seen = 'x' * 10**6\ndef my_bot(): return seen", "uses seen, which makes its file larger than 1 MB"),
    ],
)
def test_what_cannot_be_written_is_named(kernel, cell, cause):
    with pytest.raises(Refused, match=cause):
        snapshot(kernel(cell))


def test_a_name_stays_a_comment_and_makes_a_files_name():
    file = bot_file(" ../Ana\nraise  López ", BOT)
    assert file.name == "_Ana raise López - bot.py"
    assert read_heading(file.text).student == "../Ana raise López" and len(ast.parse(file.text).body) == 1
    with pytest.raises(Refused, match="Type your name"):
        bot_file(" \n", BOT)


def test_a_file_of_the_first_format_is_played_under_its_students_name(tmp_path):
    (tmp_path / "download.py").write_bytes(SAMPLE.read_bytes())
    results = cg.league(tmp_path, games=3, seed=1, rounds=2, progress=False)
    assert [row.name for row in results.rows if not row.benchmark] == ["Ana López"] and not results.problems


def test_a_bot_that_works_only_in_its_notebook_gets_no_file(kernel, tmp_path, monkeypatch):
    (tmp_path / "my_sums.py").write_text("FIRST = 0")
    monkeypatch.syspath_prepend(tmp_path)
    kernel("import my_sums\ndef my_bot(view, legal_moves, rng): return legal_moves[my_sums.FIRST]")
    form, sent = cg.hand_in("moon", rounds=1), []
    form.send = sent.append
    form.receive({"ticket": "1", "student": "Ana"}, [])
    assert "No module named 'my_sums'" in sent[0]["mistake"] and "text" not in sent[0]
