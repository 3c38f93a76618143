"""The code of a function or a class that a notebook's cell defined. `inspect` misses lambdas and classes."""

import ast
import dis
import inspect
import linecache
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any


def global_names(code: CodeType, inside_functions: bool = True) -> Iterator[str]:
    """All that this code looks up in its module."""
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            is_function = inner.co_flags & inspect.CO_OPTIMIZED and not inner.co_name.startswith("<")
            if inside_functions or not is_function:
                yield from global_names(inner, inside_functions)


def function_code(function: FunctionType, name: str, expression: Callable[[object], str]) -> str:
    """A statement that defines it under this name: as it was typed, but with the values of its defaults."""
    cell = "".join(linecache.getlines(function.__code__.co_filename))
    node = _function_node(function.__code__, cell)
    before = ast.dump(node)

    def written(value: object) -> ast.expr:
        return ast.parse(expression(value), mode="eval").body

    keyword_defaults = function.__kwdefaults__ or {}
    node.args.defaults = [written(value) for value in function.__defaults__ or ()]
    node.args.kw_defaults = [
        written(keyword_defaults[argument.arg]) if argument.arg in keyword_defaults else None
        for argument in node.args.kwonlyargs
    ]
    if isinstance(node, ast.Lambda):
        return f"{name} = {ast.unparse(node)}"
    node.name, node.returns = name, None
    node.decorator_list = []  # what a decorator made of it is written by itself
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    if ast.dump(node) == before and node.col_offset == 0:
        return _lines(cell, node.lineno, node.end_lineno)
    return ast.unparse(node)


def class_code(kind: type, namespace: Mapping[str, Any]) -> str:
    """From the cell of one of its methods, or else from the last cell that defines a class of its name."""
    methods = [member for member in vars(kind).values() if isinstance(member, FunctionType)]
    cells = ["".join(linecache.getlines(method.__code__.co_filename)) for method in methods]
    for cell in [*cells, *reversed(namespace.get("_ih", []))]:  # IPython's list of the cells that were run
        with suppress(SyntaxError):
            for node in reversed(ast.parse(cell).body):
                if isinstance(node, ast.ClassDef) and node.name == kind.__name__:
                    return _lines(cell, _first_line(node), node.end_lineno)
    raise LookupError(f"no cell has the line class {kind.__name__}")


def _function_node(code: CodeType, cell: str) -> ast.FunctionDef | ast.Lambda:
    candidates: list[ast.FunctionDef | ast.Lambda] = []
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse(cell)):
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                if _first_line(node) == code.co_firstlineno:
                    return node
            elif isinstance(node, ast.Lambda) and code.co_name == "<lambda>" and _is_body_of(node.body, code):
                candidates.append(node)
    if not candidates:
        raise LookupError(f"the code of {code.co_name} is in no cell")
    return candidates[-1]  # the innermost


def _is_body_of(body: ast.expr, code: CodeType) -> bool:
    """Several lambdas may share a line, so the columns of their instructions tell them apart."""
    start, end = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
    spans = [
        ((line, column or 0), (end_line or line, end_column))
        for line, end_line, column, end_column in code.co_positions()
        if line and end_column
    ]
    return (start, end) in spans or any(start <= first and last <= end for first, last in spans[-2:])


def _first_line(node: ast.FunctionDef | ast.ClassDef) -> int:
    return min(part.lineno for part in (node, *node.decorator_list))


def _lines(cell: str, first: int, last: int | None) -> str:
    return "\n".join(cell.split("\n")[first - 1 : last])
