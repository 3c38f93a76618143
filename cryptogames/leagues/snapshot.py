"""A notebook's bot as one program: its code as it was typed, and the values that it reads as they are now."""

import ast
import functools
import io
import math
import pickle
import re
import sys
from collections import defaultdict, deque
from collections.abc import Mapping
from itertools import accumulate
from pathlib import Path
from textwrap import indent
from types import FunctionType, MethodType, ModuleType
from typing import Any

import msgspec

from cryptogames.base.words import Refused
from cryptogames.leagues.programs import BOT
from cryptogames.usercode import sources
from cryptogames.usercode.memories import before_play

LONGEST = 1_000_000  # characters
CONSTANTS = (type(None), bool, int, float, str, bytes, range)
CACHED = type(functools.cache(len))


def snapshot(namespace: Mapping[str, Any]) -> str:
    """The code of a module that defines `my_bot` as it is in this namespace, and needs no other file."""
    if not callable(namespace.get(BOT)):
        raise Refused("There is no function called my_bot yet. Run the cell that defines it.")
    writer = _Writer(namespace)
    writer.wanted.append(BOT)
    while writer.wanted:
        name = writer.wanted.popleft()
        try:
            writer.define(name)
        except Refused:
            raise
        except Exception as error:  # pickling runs the value's own code, which may raise anything
            raise Refused(
                "Your bot uses {name}, which cannot be written into a file ({cause}). "
                "Use functions, numbers, text, lists and dictionaries.",
                name=name,
                cause=str(error)[:200],
            ) from None
        if len(writer.text()) > LONGEST:
            raise Refused(
                "Your bot uses {name}, which makes its file larger than {size} MB. "
                "If it grows as the bot plays, run the cell that sets it again.",
                name=name,
                size=LONGEST // 10**6,
            )
    return writer.text()


class _Writer:
    def __init__(self, namespace: Mapping[str, Any]) -> None:
        self.namespace = namespace
        self.wanted: deque[str] = deque()  # names that functions look up when they run
        self._imports: set[str] = set()
        self._constants: list[str] = []
        self._definitions: list[str] = []  # each after those that it needs
        self._defined: set[str] = set()
        self._names: dict[int, str] = {}  # by an object's id, so that two names for one list stay one list

    def text(self) -> str:
        dotted = re.findall(r"\b\w+\.\w+", "\n".join(self._definitions))
        submodules = {  # such as urllib.parse, which importing its package does not bring
            f"import {name}"
            for name in dotted
            if name in sys.modules and f"import {name.partition('.')[0]}" in self._imports
        }
        top = ["\n".join(sorted(self._imports | submodules)), "\n".join(self._constants)]
        return "\n\n\n".join(filter(None, [*top, *self._definitions])) + "\n"

    def define(self, name: str) -> None:
        if name in self._defined or name not in self.namespace:
            return
        self._defined.add(name)
        value = self.namespace[name]
        if isinstance(value, ModuleType):
            self._import_module(value.__name__, name)
            return
        known = id(value) in self._names
        expression = self._expression(value if known else before_play(self.namespace, name))
        if expression != name:
            section = self._constants if _is_literal(expression) else self._definitions
            section.append(f"{name} = {expression}")
        if type(value) not in CONSTANTS:
            self._names.setdefault(id(value), name)

    def _expression(self, value: Any) -> str:
        kind = type(value)
        if kind is float and not math.isfinite(value):
            return f'float("{value}")'
        if kind in CONSTANTS:
            return repr(value)
        if id(value) in self._names:
            return self._names[id(value)]
        if kind is defaultdict:
            return self._call(kind, (value.default_factory, dict(value)), {})
        if kind in (list, tuple, set, dict):
            return self._collection(value)
        if kind is FunctionType and value.__globals__ is self.namespace:
            return self._function(value)
        if isinstance(value, type) and value.__module__ == self.namespace.get("__name__"):
            return self._class(value)
        if kind is CACHED and getattr(value.__wrapped__, "__globals__", None) is self.namespace:
            cache = self._call(functools.lru_cache, (), value.cache_parameters())
            return f"{cache}({self._expression(value.__wrapped__)})"
        if imported := self._import(value):
            return imported
        if kind is MethodType:
            return f"{self._expression(value.__self__)}.{value.__name__}"
        if kind is functools.partial:
            return self._call(kind, (value.func, *value.args), value.keywords)
        if isinstance(value, msgspec.Struct):
            return self._call(kind, (), msgspec.structs.asdict(value))
        return self._pickled(value)

    def _collection(self, value: Any) -> str:
        if isinstance(value, dict):
            pairs = (f"{self._expression(key)}: {self._expression(item)}" for key, item in value.items())
            return "{" + ", ".join(pairs) + "}"
        items = ", ".join(map(self._expression, value))
        if isinstance(value, list):
            return f"[{items}]"
        if isinstance(value, set):
            return "{" + items + "}" if value else "set()"
        return f"({items},)" if len(value) == 1 else f"({items})"

    def _call(self, function: object, arguments: tuple[object, ...], named: Mapping[str, object]) -> str:
        given = [self._expression(argument) for argument in arguments]
        given += [f"{name}={self._expression(value)}" for name, value in named.items()]
        return f"{self._expression(function)}({', '.join(given)})"

    def _function(self, function: FunctionType) -> str:
        own_name = function.__code__.co_name
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        enclosed = {variable: cell.cell_contents for variable, cell in cells}
        keeps_name = self.namespace.get(own_name) is function and not enclosed
        name = self._names[id(function)] = own_name if keeps_name else self._new_name(own_name.strip("<>"))
        code = sources.function_code(function, name, self._expression)
        if enclosed:
            given = {variable: value for variable, value in enclosed.items() if value is not function}
            itself = [f"{variable} = {name}" for variable in enclosed if variable not in given]
            body = indent("\n".join([code, *itself, f"return {name}"]), "    ")
            arguments = ", ".join(map(self._expression, given.values()))
            code = f"def _make{name}({', '.join(given)}):\n{body}\n\n\n{name} = _make{name}({arguments})"
        self._definitions.append(code)
        self._set_attributes(name, vars(function))
        self.wanted.extend(sources.global_names(function.__code__))
        return name

    def _class(self, kind: type) -> str:
        name = kind.__name__
        if self.namespace.get(name) is not kind:
            raise LookupError(f"the class {name} has been defined again since")
        self._names[id(kind)] = name
        code = sources.class_code(kind, self.namespace)
        for needed in sources.global_names(compile(code, name, "exec"), inside_functions=False):
            self.define(needed)
        self._definitions.append(code)
        if type(kind) is type:
            data = (*CONSTANTS, list, tuple, set, dict)
            self._set_attributes(name, {key: item for key, item in vars(kind).items() if type(item) in data})
        self.wanted.extend(sources.global_names(compile(code, name, "exec")))
        return name

    def _set_attributes(self, owner: str, attributes: Mapping[str, object]) -> None:
        for name, value in attributes.items():
            if not name.startswith("__"):
                self._definitions.append(f"{owner}.{name} = {self._expression(value)}")

    def _import_module(self, module: str, name: str) -> None:
        _refuse_own_file(module)
        self._imports.add(f"import {module}" if name == module else f"import {module} as {name}")

    def _import(self, value: Any) -> str | None:
        """From the outermost package that offers it, since inner modules may move."""
        if isinstance(value, ModuleType):
            self._import_module(value.__name__, alias := self._new_name(value.__name__.replace(".", "_")))
            return alias
        name = getattr(value, "__name__", None)
        home = getattr(value, "__module__", None) or type(getattr(value, "__self__", value)).__module__
        for module in accumulate(home.split("."), "{}.{}".format):
            if isinstance(name, str) and getattr(sys.modules.get(module), name, None) is value:
                _refuse_own_file(module)
                if self.namespace.get(name, value) is value:
                    self._imports.add(f"from {module} import {name}")
                    return name
                self._imports.add(f"from {module} import {name} as {(alias := self._new_name(name))}")
                return alias
        return None

    def _pickled(self, value: object) -> str:
        """For what has no plainer form. The notebook's functions and classes in it are defined first."""
        writer = self

        class Pickler(pickle.Pickler):
            def reducer_override(self, part: Any) -> Any:
                if isinstance(part, (type, FunctionType)) and part.__module__ == writer.namespace["__name__"]:
                    writer.define(part.__name__)
                return NotImplemented

        Pickler(data := io.BytesIO(), protocol=4).dump(value)
        self._import_module("pickle", "_pickle_module")
        return f"_pickle_module.loads({data.getvalue()!r})"

    def _new_name(self, stem: str) -> str:
        name = f"_{stem}"
        while name in self.namespace or name in self._defined:
            name += "_"
        self._defined.add(name)
        return name


def _refuse_own_file(module: str) -> None:
    if getattr(sys.modules.get(module), "__file__", None) == str(Path.cwd() / f"{module}.py"):
        raise Refused(
            "Your bot uses {name}.py, a file beside this notebook. You hand in one file, so paste that code "
            "into a cell.",
            name=module,
        )


def _is_literal(expression: str) -> bool:
    try:
        ast.literal_eval(expression)
    except ValueError:
        return False
    return True
