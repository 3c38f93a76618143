"""Running a student's program to get `my_bot`. This is for an entrant's own process, which it changes."""

import ast
import codeop
import linecache
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from cryptogames.engine import Bot
from cryptogames.leagues.programs import BOT, DEFINES_BOT, Program
from cryptogames.usercode.mistakes import SHAPE, Fault, raised

EXPERIMENTS = ("check_bot", "simulate", "tournament")
TRYING_OUT = (BOT, "print", "table", *EXPERIMENTS)


class Compiled(NamedTuple):
    code: CodeType
    sets: set[str]


class Loader:
    """Makes copies of a bot, each by running the whole program. A statement that fails is passed over."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._statements = _statements(program)
        self._failures: dict[str, str] = {}  # for a name, the error in the statement that was to set it
        self._results: list[object] = []  # of the program's experiments, in order
        self._experiments_done = 0  # in this run
        package: Any = sys.modules["cryptogames"]
        for name in EXPERIMENTS:
            setattr(package, name, partial(self._experiment, partial(package.__getattr__, name)))
        sys.modules["cryptogames.lessons"] = None  # type: ignore[assignment]  # lines that use it fail at once
        for helper in program.helpers:
            Path(f"{helper.name}.py").write_text(helper.code, encoding="utf-8")
        sys.path.append(str(Path.cwd()))

    def new_bot(self) -> Bot:
        module = ModuleType("__main__" if self._program.notebook else "entrant")
        module.__file__ = "entrant.py"
        sys.modules["__main__"] = sys.modules["entrant"] = module
        for helper in self._program.helpers:
            sys.modules.pop(helper.name, None)
        self._experiments_done = 0
        for statement in self._statements:
            try:
                exec(statement.code, vars(module))
            except MemoryError:
                raise
            except (Exception, SystemExit) as error:
                if isinstance(error, SystemExit) and not self._program.notebook:
                    break
                self._failures |= dict.fromkeys(statement.sets, raised(error) + self.cause_of(error))
        bot: Bot | None = getattr(module, BOT, None)
        if callable(bot):
            return bot
        if BOT in self._failures:
            raise Fault(f"could not be loaded. It {self._failures[BOT]}")
        raise Fault(f"has no function called {BOT}. Begin it, with no indent, like this: {SHAPE}")

    def cause_of(self, error: BaseException | None) -> str:
        """More lines for the report on an error, if it came of a statement that was passed over."""
        if isinstance(error, NameError) and error.name in self._failures:
            return f"\nThe line that was to set {error.name} {self._failures[error.name]}"
        return ""

    def _experiment(self, find: Callable[[], Any], *arguments: object, **options: object) -> object:
        """A tournament in the program is played in its first run, and the copies are given that result."""
        number = self._experiments_done
        self._experiments_done += 1
        if number == len(self._results):
            self._results.append(None)
            self._results[number] = find()(*arguments, **options)
        return self._results[number]


def _statements(program: Program) -> list[Compiled]:
    """Those of every cell that compiles. The last cell to define the bot has to."""
    defining = [number for number, cell in enumerate(program.cells, 1) if DEFINES_BOT.search(cell)]
    needed = max(defining, default=0) if program.notebook else 1
    compiler: Any = codeop.Compile()  # it remembers a `from __future__`
    found = []
    for number, cell in enumerate(program.cells, 1):
        name = f"cell {number}"
        linecache.cache[name] = (len(cell), None, [f"{line}\n" for line in cell.split("\n")], name)
        try:
            nodes = [node for node in ast.parse(cell, name).body if not _only_tries_bot(node)]
            found += [
                Compiled(compiler(ast.Module([node], []), name, "exec"), _names_set(node)) for node in nodes
            ]
        except (SyntaxError, ValueError) as error:
            if number == needed:
                line = getattr(error, "lineno", None) or 1
                where = f"code cell {number}, line {line}" if program.notebook else f"line {line}"
                text = linecache.getline(name, line).strip()
                raise Fault(
                    f"does not compile: {getattr(error, 'msg', error)}\n  in {where}: {text:.200}"
                ) from None
    return found


def _only_tries_bot(statement: ast.stmt) -> bool:
    """As `check_bot("moon", my_bot)` does: it names the bot, assigns nothing and calls nothing else."""
    if _names_set(statement):
        return False
    names_bot = False
    for node in ast.walk(statement):
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                return False
            case ast.Call(ast.Name(called) | ast.Attribute(attr=called)) if called not in TRYING_OUT:
                return False
            case ast.Name(name) if name == BOT:
                names_bot = True
    return names_bot


def _names_set(statement: ast.stmt) -> set[str]:
    names = set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, asname):
                names.add(asname or name.partition(".")[0])
    return names
