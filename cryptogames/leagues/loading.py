"""`my_bot` out of a student's file, without the experiments that stand around it.

A notebook is a lesson's worth of charts and tournaments, so only what the bot depends on is run. A .py file
runs from top to bottom, but for the lines that try the bot out.
"""

import ast
import dis
import linecache
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from types import CodeType, ModuleType
from typing import NamedTuple

from cryptogames.engine import Bot
from cryptogames.usercode.mistakes import SHAPE, Fault

BOT = "my_bot"
DEFINES = re.compile(rf"\bdef\s+{BOT}\b|\b{BOT}\s*=")
MAGIC = re.compile(r"(?m)^([ \t]*)(%%?[a-z]|![^=]).*")


class Statement(NamedTuple):
    node: ast.stmt
    code: CodeType
    reads: set[str]
    changes: set[str]


def maker(cells: Sequence[str], notebook: bool) -> Callable[[], Bot]:
    """Each call of the result gives a new copy of the bot."""
    statements = _statements(cells, notebook)
    return partial(_run, statements, _needed(statements), notebook)


def _run(statements: list[Statement], kept: set[int], notebook: bool) -> Bot:
    module = sys.modules["entrant"] = ModuleType("entrant")
    module.__file__ = "entrant.py"
    for number, statement in enumerate(statements):
        if number in kept:
            exec(statement.code, vars(module))
        elif not notebook and BOT not in statement.reads:
            with suppress(Exception):
                exec(statement.code, vars(module))
    bot: Bot | None = getattr(module, BOT, None)
    if not callable(bot):
        raise Fault(f"has no function called {BOT}. Begin it, with no indent, like this: {SHAPE}")
    return bot


def _statements(cells: Sequence[str], notebook: bool) -> list[Statement]:
    """Those of every cell that compiles. The last cell to define the bot has to."""
    last = max((n for n, cell in enumerate(cells, 1) if DEFINES.search(cell)), default=0 if notebook else 1)
    found = []
    for number, cell in enumerate(cells, 1):
        name = f"cell {number}"
        linecache.cache[name] = (len(cell), None, [f"{line}\n" for line in cell.split("\n")], name)
        try:
            found += _compiled(cell, name)
        except (SyntaxError, ValueError) as error:
            if number == last:
                line = getattr(error, "lineno", None) or 1
                where = f"code cell {number}, line {line}" if notebook else f"line {line}"
                text = linecache.getline(name, line).strip()
                raise Fault(
                    f"does not compile: {getattr(error, 'msg', error)}\n  in {where}: {text:.200}"
                ) from None
    return found


def _needed(statements: list[Statement]) -> set[int]:
    """The places of those that make or change the bot, or anything that it reads."""
    imports = (it.changes for it in statements if isinstance(it.node, (ast.Import, ast.ImportFrom)))
    constant = {BOT}.union(*imports)  # to call these, or to pass them on, changes nothing that the bot reads
    effects: dict[str, set[str]] = {}  # what a call of each function or class may change
    changes = []
    for each in statements:
        changed = each.changes | (set(_touched(each.node, constant)) & each.reads)
        changed.update(*(effects.get(name, ()) for name in each.reads - {BOT}))
        if isinstance(each.node, (ast.FunctionDef, ast.ClassDef)):
            effects[each.node.name], changed = changed - {each.node.name}, {each.node.name}
        changes.append(changed)
    names, kept = {BOT, "*"}, set[int]()
    while more := {number for number, changed in enumerate(changes) if changed & names} - kept:
        kept |= more
        names.update(*(statements[number].reads for number in more))
    return kept


def _compiled(cell: str, name: str) -> list[Statement]:
    try:
        tree = ast.parse(cell, name)
    except SyntaxError:  # IPython's own lines, or the no-break spaces of code that was pasted from a page
        tree = ast.parse(MAGIC.sub(r"\1pass", cell.replace("\xa0", " ")), name)
    found = []
    for node in tree.body:
        code = compile(ast.Module([node], []), name, "exec")
        steps = [*_instructions(code)]
        reads = {it.argval for it in steps if it.opname in ("LOAD_NAME", "LOAD_GLOBAL")}
        changes = {it.argval for it in steps if it.opname == "STORE_GLOBAL"}
        changes |= {it.argval for it in dis.get_instructions(code) if it.opname == "STORE_NAME"}
        if isinstance(node, ast.ImportFrom):
            changes |= {alias.name for alias in node.names} & {"*"}
        found.append(Statement(node, code, reads, changes))
    return found


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def _touched(statement: ast.stmt, constant: set[str]) -> Iterator[str]:
    """The names whose objects it may change in place: `x[0] = 1`, `x.append(1)`, `shuffle(x)`."""
    for node in ast.walk(statement):
        if isinstance(node, (ast.Subscript, ast.Attribute)) and not isinstance(node.ctx, ast.Load):
            yield _root(node)
        elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            passed = (it for it in call.args if isinstance(it, ast.Name) and _root(call.func) != "print")
            yield from {_root(call.func), *map(_root, passed)} - constant


def _root(node: ast.expr) -> str:
    while isinstance(node, (ast.Subscript, ast.Attribute)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
